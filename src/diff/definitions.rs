//! Compares groups, versions, kinds and definitions.

use std::collections::{BTreeMap, VecDeque};

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::direction::{self, Direction};
use super::schemas::Site;
use super::{Affected, Change, Comparison, TypeKey, What};
use crate::model::{Api, DefId, Definition, GroupVersion, Maturity, Provenance, Text, compare_versions, maturity};
use crate::resolve::Relations;

/// A change that is in this group and version.
pub fn in_version(at: Option<&GroupVersion>) -> Change {
    let version = at.map(|at| at.version.clone()).unwrap_or_default();
    Change {
        group: at.map(|at| at.group.clone()),
        alpha: maturity(&version) == Some(Maturity::Alpha),
        version,
        ..Change::default()
    }
}

fn in_definition(definition: &Definition) -> Change {
    Change {
        definition: definition.name.clone(),
        type_key: TypeKey::of(definition),
        ..in_version(definition.group_version.as_ref())
    }
}

fn is_served(definition: &Definition) -> bool {
    definition.custom_resource().is_none_or(|custom| custom.served)
}

impl Comparison<'_> {
    pub fn pair_definitions(&mut self) {
        let keyed = || self.new.api.each_definition().filter_map(|(id, found)| Some((TypeKey::of(found)?, id)));
        let by_key: HashMap<TypeKey, DefId> = keyed().collect();
        // Inputs may give one name two meanings, which only their full names tell apart.
        let by_full_name: HashMap<(TypeKey, &Text), DefId> =
            keyed().map(|(key, id)| ((key, &self.new.api[id].full_name), id)).collect();
        let namesake = |definition: &Definition| {
            let key = TypeKey::of(definition)?;
            by_full_name.get(&(key.clone(), &definition.full_name)).or(by_key.get(&key)).copied()
        };
        // A schema's file may be renamed with each release.
        let sole_root = |api: &Api| {
            let roots: Vec<DefId> = api
                .each_definition()
                .filter(|(_, found)| found.provenance == Provenance::Root)
                .map(|(id, _)| id)
                .collect();
            if let [only] = roots[..] { Some(only) } else { None }
        };
        let roots = sole_root(self.old.api).zip(sole_root(self.new.api));
        for (id, definition) in self.old.api.each_definition() {
            let as_root = roots.filter(|(old, _)| *old == id).map(|(_, new)| new);
            self.counterparts[id.0] = as_root.or_else(|| namesake(definition));
        }
    }

    pub fn compare_definitions(&mut self) {
        let directions = direction::of_definitions(self.new.api);
        for (old_id, before) in self.old.api.each_definition() {
            let Some(new_id) = self.counterparts[old_id.0] else { continue };
            (self.old.paired[old_id.0], self.new.paired[new_id.0]) = (true, true);
            let after = &self.new.api[new_id];
            // What apiref supplies for custom resources is no part of what their author changed.
            if before.provenance != Provenance::Derived && after.provenance != Provenance::Derived {
                let place = in_definition(after);
                let site = Site { is_kind: after.kind.is_some(), ..Site::new(&place, directions[new_id.0]) };
                self.compare_schemas(&before.schema, &after.schema, site);
                self.compare_kinds(before, after, site);
            }
        }
    }

    fn compare_kinds(&mut self, before: &Definition, after: &Definition, site: Site) {
        let scope = |definition: &Definition| definition.kind.as_ref()?.scope.map(<&str>::from).map(Value::from);
        if let (Some(was), Some(is)) = (scope(before), scope(after))
            && was != is
        {
            self.report_value(site, What::ScopeChanged, true, "scope", Some(&was), Some(&is));
        }
        let (Some(was), Some(is)) = (before.custom_resource(), after.custom_resource()) else { return };
        let flags = [
            (What::ServedChanged, was.served, is.served, "served"),
            (What::StorageChanged, was.storage, is.storage, "the storage version"),
        ];
        for (what, was, is, words) in flags.into_iter().filter(|(_, was, is, _)| was != is) {
            let summary = format!("is {} {words}", if is { "now" } else { "no longer" });
            let change = self.report(site, what, what == What::ServedChanged && !is, summary);
            (change.old, change.new) = (Some(was.into()), Some(is.into()));
        }
    }

    /// What is left over once everything that has a counterpart, by name or by place, has been compared.
    pub fn report_unpaired(&mut self) {
        for is_added in [false, true] {
            let (own, other) = if is_added { (&self.new, &self.old) } else { (&self.old, &self.new) };
            let changes = only_in(own.api, &own.paired, other.api, is_added);
            self.changes.extend(changes);
        }
    }
}

/// The changes for what only `own` has.
fn only_in(own: &Api, paired: &[bool], other: &Api, is_added: bool) -> Vec<Change> {
    let pick = |added, removed| if is_added { added } else { removed };
    let verb = if is_added { "added" } else { "removed" };
    let mut others: HashMap<(&str, &str), Vec<&str>> = HashMap::default();
    other
        .kinds()
        .for_each(|(_, kind)| others.entry((kind.group_label(), &kind.name)).or_default().push(kind.version()));
    let other_versions: HashSet<_> = other.kinds().filter_map(|(_, kind)| kind.group_version.as_ref()).collect();
    let mut is_used = vec![false; paired.len()];
    let of_operations = own.operations.iter().flat_map(|op| own.request_schemas(op).chain(own.response_schemas(op)));
    for outermost in own.definitions.iter().map(|found| &found.schema).chain(of_operations) {
        outermost.walk(&mut |schema| schema.targets().for_each(|id| is_used[id.0] = true));
    }

    let mut changes = Vec::new();
    let mut lone_versions: BTreeMap<(&str, &str), (Change, Vec<String>)> = BTreeMap::new();
    for (id, definition) in own.each_definition() {
        if definition.provenance != Provenance::Declared && definition.provenance != Provenance::Root {
            continue;
        }
        let (Some(at), true) = (&definition.group_version, definition.kind.is_some()) else {
            if !paired[id.0] {
                let (change, implied) = (
                    pick(What::DefinitionAdded, What::DefinitionRemoved),
                    is_used[id.0] || definition.group_version.is_some(),
                );
                changes.push(Change {
                    change,
                    implied,
                    summary: format!("definition {verb}"),
                    ..in_definition(definition)
                });
            }
            continue;
        };
        let versions = others.get(&(definition.group_label(), &definition.name)).map_or(&[][..], Vec::as_slice);
        if versions.contains(&definition.version()) {
            continue;
        }
        let best_other = versions.iter().copied().min_by(|a, b| compare_versions(a, b));
        let context = best_other.map(|best| match (is_added, compare_versions(&at.version, best).is_lt()) {
            (true, true) => format!(" (promoted from {best})"),
            (true, false) => format!(" (beside {best})"),
            (false, _) => format!(" (use {best})"),
        });
        let context = context.unwrap_or_default() + if is_served(definition) { "" } else { " (not served)" };
        let breaking = !is_added && is_served(definition);
        let implied = !other_versions.contains(at);
        let change = Change {
            change: pick(What::KindAdded, What::KindRemoved),
            breaking,
            implied,
            summary: format!("kind {verb}{context}"),
            ..in_definition(definition)
        };
        changes.push(Change { old: best_other.filter(|_| is_added).map(Value::from), ..change });
        if implied {
            let (version, kinds) =
                lone_versions.entry((&at.group, &at.version)).or_insert_with(|| (in_version(Some(at)), Vec::new()));
            version.breaking |= breaking;
            kinds.push(format!("{}{context}", definition.name));
        }
    }
    for ((group, _), (place, mut kinds)) in lone_versions {
        let is_whole_group = !other_versions.iter().any(|at| at.group == group);
        if is_whole_group {
            let (change, summary) = (pick(What::GroupAdded, What::GroupRemoved), format!("group {verb}"));
            changes.push(Change { change, summary, version: Text::new(), implied: true, ..place.clone() });
        }
        kinds.sort();
        let summary = format!("{} {verb}, with {}", if is_whole_group { "group" } else { "version" }, kinds.join(", "));
        changes.push(Change { change: pick(What::VersionAdded, What::VersionRemoved), summary, ..place });
    }
    changes
}

/// Tells each change in a helper type which kinds it reaches.
pub fn add_affected(changes: &mut [Change], api: &Api) {
    let helpers = api.each_definition().filter(|(_, found)| found.kind.is_none() && found.group_version.is_some());
    let helpers: HashMap<TypeKey, DefId> = helpers.filter_map(|(id, found)| Some((TypeKey::of(found)?, id))).collect();
    let relations = std::cell::LazyCell::new(|| Relations::of(api));
    let mut known: HashMap<DefId, Vec<(DefId, Vec<Text>)>> = HashMap::default();
    for change in changes.iter_mut().filter(|change| !change.implied && change.change != What::DescriptionChanged) {
        let Some(&id) = change.type_key.as_ref().and_then(|key| helpers.get(key)) else { continue };
        for (kind, path) in known.entry(id).or_insert_with(|| kinds_holding(api, &relations, id)).iter() {
            let steps: Vec<&str> =
                path.iter().chain([&change.field]).map(Text::as_str).filter(|step| !step.is_empty()).collect();
            let api_version = api[*kind].group_version.as_ref().map(GroupVersion::api_version).unwrap_or_default();
            let key = TypeKey::of(&api[*kind]).unwrap_or_default();
            change.affects.push(Affected {
                api_version,
                kind: api[*kind].name.clone(),
                field: steps.join(".").into(),
                key,
            });
        }
    }
}

/// Each kind that holds a definition, with the shortest path to it, the nearest first.
pub fn kinds_holding(api: &Api, relations: &Relations, id: DefId) -> Vec<(DefId, Vec<Text>)> {
    let mut seen: HashSet<DefId> = [id].into_iter().collect();
    let mut queue = VecDeque::from([(id, Vec::new())]);
    let mut kinds = Vec::new();
    while let Some((inner, path)) = queue.pop_front() {
        if api[inner].kind.is_some() {
            kinds.push((inner, path));
            continue;
        }
        for found in relations.appears_in[inner.0]
            .iter()
            .filter(|found| path.len() < crate::model::MAX_DEPTH && seen.insert(found.holder))
        {
            queue.push_back((found.holder, [found.path.as_slice(), &path].concat()));
        }
    }
    kinds
}

/// For changes that concern no value.
pub fn neutral(place: &Change) -> Site<'_> {
    Site::new(place, Direction::BOTH)
}
