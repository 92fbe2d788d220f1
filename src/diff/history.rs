//! Since when each part of a release has been there, from the changes of the releases up to it.

use foldhash::HashMap;

use super::definitions::kinds_holding;
use super::{Change, OperationKey, TypeKey, What};
use crate::model::{Api, DefId, OpId, Text};
use crate::resolve::Relations;

/// What one release changed.
#[derive(Debug)]
pub struct Step<'a> {
    /// Its name.
    pub release: &'a str,
    /// The name of the release before it.
    pub previous_release: &'a str,
    /// That release.
    pub previous: &'a Api,
    /// The changes from that one.
    pub changes: Vec<Change>,
}

/// The releases in which something last happened to a part. Nothing is known of the time before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark<'a> {
    /// When it came.
    pub added: Option<&'a str>,
    /// When it last changed.
    pub changed: Option<&'a str>,
    /// When it was deprecated.
    pub deprecated: Option<&'a str>,
}

/// The history of one release's parts.
#[derive(Debug, Default)]
pub struct History<'a> {
    /// By definition and field path within it. The empty path is the definition itself.
    pub types: HashMap<(DefId, Text), Mark<'a>>,
    /// By operation and the name of one of its parameters. The empty name is the operation itself.
    pub operations: HashMap<(OpId, Text), Mark<'a>>,
    /// For each kind, the changes that reach it, with their releases, oldest first.
    pub of_kinds: HashMap<DefId, Vec<(&'a str, &'a Change)>>,
}

impl<'a> Mark<'a> {
    fn note(&mut self, change: &Change, release: &'a str, is_itself: bool) {
        use What::*;
        match change.change {
            KindAdded | DefinitionAdded | FieldAdded | OperationAdded | ParameterAdded if is_itself => {
                *self = Self { added: Some(release), ..Self::default() }
            }
            DeprecationAdded if is_itself => self.deprecated = Some(release),
            DeprecationRemoved if is_itself => self.deprecated = None,
            _ if self.added != Some(release) => self.changed = Some(release),
            _ => {}
        }
    }
}

impl<'a> History<'a> {
    /// `steps` lead to `api`, oldest first.
    pub fn of(api: &Api, relations: &Relations, steps: &'a [Step]) -> Self {
        let mut history = Self::default();
        if steps.is_empty() {
            return history;
        }
        let by_key = |api: &Api| -> HashMap<TypeKey, DefId> {
            api.each_definition().filter_map(|(id, found)| Some((TypeKey::of(found)?, id))).collect()
        };
        let types = by_key(api);
        let operations: HashMap<OperationKey, OpId> =
            api.each_operation().map(|(id, found)| (OperationKey::of(found), id)).collect();
        for Step { release, previous, changes, .. } in steps {
            let previous_types = std::cell::LazyCell::new(|| by_key(previous));
            for change in changes.iter().filter(|change| change.change != What::DescriptionChanged && !change.wholesale)
            {
                let own = change.type_key.as_ref().and_then(|key| types.get(key)).copied();
                let is_whole_kind = matches!(change.change, What::KindAdded | What::KindRemoved);
                let kinds = own
                    .filter(|id| api[*id].kind.is_some())
                    .into_iter()
                    .chain(change.affects.iter().filter_map(|found| types.get(&found.key).copied()));
                for kind in kinds.filter(|_| !change.implied || is_whole_kind) {
                    history.of_kinds.entry(kind).or_default().push((release, change));
                }
                if let Some(key) = &change.operation_key {
                    let Some(&id) = operations.get(key) else { continue };
                    let is_of_parameter = !change.parameter.is_empty()
                        && change.response.is_empty()
                        && change.change != What::ParameterRemoved;
                    let name = if is_of_parameter { change.parameter.clone() } else { Text::new() };
                    history.operations.entry((id, name)).or_default().note(
                        change,
                        release,
                        change.field.is_empty() && change.response.is_empty(),
                    );
                    continue;
                }
                let Some(id) = own else { continue };
                let path: Vec<&str> = change.field.split('.').filter(|step| !step.is_empty()).collect();
                let Some((holder, rest)) = api.holder_of(id, &path) else { continue };
                // A recovered type may be shared with a kind that had the field all along.
                let had_it_before = |(kind, above): (DefId, Vec<Text>)| {
                    let whole: Vec<&str> = above.iter().map(Text::as_str).chain(rest.iter().copied()).collect();
                    let before = TypeKey::of(&api[kind]).and_then(|key| previous_types.get(&key).copied());
                    before.is_some_and(|kind| previous.holder_of(kind, &whole).is_some())
                };
                let is_shared = change.change == What::FieldAdded && api[holder].is_recovered();
                if !(is_shared && kinds_holding(api, relations, holder).into_iter().any(had_it_before)) {
                    history.types.entry((holder, rest.join(".").into())).or_default().note(change, release, true);
                }
            }
        }
        history
    }
}
