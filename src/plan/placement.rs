//! Which part of the reference each type belongs to.

use foldhash::HashMap;

use super::{Brief, slug};
use crate::config::{Category, glob, preset};
use crate::diagnostic::Diagnostic;
use crate::model::{Api, DefId, Definition, Provenance, compare_versions};

/// The names of the types that belong with a kind `X`, in their order on its page.
const COMPANIONS: [(&str, &str); 7] = [
    ("", "Spec"),
    ("", "Status"),
    ("", "List"),
    ("", "Strategy"),
    ("", "Rollback"),
    ("RollingUpdate", ""),
    ("", "EventSource"),
];

/// Where a type is described.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// On a page of its own, in the category of this index.
    Category(usize),
    /// On this kind's page.
    With(DefId),
    /// On a page of its own, among the definitions.
    Definitions,
    /// On a page of its own, among the versions that have a better one.
    OldVersions,
    /// On the overview: it is the document that the whole reference describes.
    Overview,
    /// On another site.
    External,
}

pub struct Placed {
    /// By [`DefId`].
    pub placements: Vec<Placement>,
    /// Each with its types in order. Some are empty.
    pub categories: Vec<(Category, Vec<DefId>)>,
    /// For each kind, the types on its page: its companions first, then what was recovered from it.
    pub guests: HashMap<DefId, Vec<DefId>>,
}

/// Whether the API is Kubernetes' own, or has a part of it.
pub fn has_built_in_kinds(api: &Api) -> bool {
    let is_known = |group: &str| {
        preset::KUBERNETES.categories.iter().flat_map(|category| &category.groups).any(|known| known == group)
    };
    api.kinds().any(|(_, kind)| kind.custom_resource().is_none() && is_known(kind.group_label()))
}

pub fn by_name(api: &Api, ids: &mut [DefId]) {
    ids.sort_by_cached_key(|id| api[*id].name.to_lowercase());
    for same in ids.chunk_by_mut(|a, b| api[*a].name.eq_ignore_ascii_case(&api[*b].name)) {
        let key = |id: &DefId| (api[*id].group_label(), &api[*id].full_name);
        same.sort_by(|a, b| compare_versions(api[*a].version(), api[*b].version()).then(key(a).cmp(&key(b))));
    }
}

pub fn place(brief: Brief, warnings: &mut Vec<Diagnostic>) -> Placed {
    let Brief { api, relations, config, .. } = brief;
    let is_current = |id: DefId| relations.versions[id.0][0] == id;
    let roots: Vec<DefId> =
        api.each_definition().filter(|(_, found)| found.provenance == Provenance::Root).map(|(id, _)| id).collect();
    let is_one_document = roots.len() == 1 && api.operations.is_empty() && api.kinds().next().is_none();
    let default = |(id, definition): (DefId, &Definition)| match () {
        () if !definition.external_url.is_empty() => Placement::External,
        () if is_one_document && id == roots[0] => Placement::Overview,
        () if !is_current(id) => Placement::OldVersions,
        () => Placement::Definitions,
    };
    let mut placed = Placed {
        placements: api.each_definition().map(default).collect(),
        categories: Vec::new(),
        guests: HashMap::default(),
    };

    let mut sorted: Vec<DefId> = (0..api.definitions.len()).map(DefId).collect();
    by_name(api, &mut sorted);
    // A kind that has no paths of its own, such as Scale, is looked up rather than browsed.
    let has_paths = api.kinds().any(|(_, kind)| kind.kind.as_ref().is_some_and(|kind| !kind.plural.is_empty()));
    let is_browsed =
        |id: DefId| is_current(id) && api[id].kind.as_ref().is_some_and(|kind| !has_paths || !kind.plural.is_empty());
    let of_preset = if has_built_in_kinds(api) { &preset::KUBERNETES.categories[..] } else { &[] };
    for (categories, is_preset) in [(&config.categories[..], false), (of_preset, true)] {
        let is_eligible = |id: DefId| !is_preset || (api[id].custom_resource().is_none() && !api[id].is_recovered());
        for category in categories {
            let index = placed.category(category);
            for selector in &category.kinds {
                let matching: Vec<DefId> = sorted.iter().copied().filter(|id| selector.matches(&api[*id])).collect();
                if matching.is_empty() && !is_preset {
                    warnings.push(config.unmatched("categories", selector.as_str()));
                }
                let is_meant = |id: DefId| {
                    if selector.is_exact() { is_current(id) || selector.has_version() } else { is_browsed(id) }
                };
                matching
                    .into_iter()
                    .filter(|id| is_meant(*id) && is_eligible(*id))
                    .for_each(|id| placed.put(id, index));
            }
        }
        for category in categories {
            let index = placed.category(category);
            for group in &category.groups {
                let matching: Vec<DefId> = sorted
                    .iter()
                    .copied()
                    .filter(|id| is_browsed(*id) && glob(group, api[*id].group_label()))
                    .collect();
                if matching.is_empty() && !is_preset {
                    warnings.push(config.unmatched("categories", group));
                }
                matching.into_iter().filter(|id| is_eligible(*id)).for_each(|id| placed.put(id, index));
            }
        }
    }
    placed
        .categories
        .iter_mut()
        .filter(|(category, _)| !config.categories.iter().any(|own| own.name == category.name))
        .for_each(|(_, ids)| by_name(api, ids));

    let mut rest: Vec<DefId> = sorted
        .iter()
        .copied()
        .filter(|id| is_browsed(*id) && placed.placements[id.0] == Placement::Definitions)
        .collect();
    rest.sort_by_key(|id| api[*id].group_label());
    for same_group in rest.chunk_by(|a, b| api[*a].group_label() == api[*b].group_label()) {
        placed
            .categories
            .push((Category { name: api[same_group[0]].group_label().into(), ..Category::default() }, Vec::new()));
        same_group.iter().for_each(|id| placed.put(*id, placed.categories.len() - 1));
    }
    if !is_one_document && !roots.is_empty() && api.kinds().next().is_none() {
        let index = placed.category(&Category { name: "Documents".into(), ..Category::default() });
        roots.into_iter().for_each(|id| placed.put(id, index));
    }
    placed.seat_companions(api);
    placed.seat_recovered(brief);
    placed
}

impl Placed {
    /// The index of the category of that name, which is added if it is new.
    fn category(&mut self, category: &Category) -> usize {
        self.categories.iter().position(|(known, _)| slug(&known.name) == slug(&category.name)).unwrap_or_else(|| {
            self.categories.push((category.clone(), Vec::new()));
            self.categories.len() - 1
        })
    }

    fn is_free(&self, id: DefId) -> bool {
        matches!(self.placements[id.0], Placement::Definitions | Placement::OldVersions)
    }

    /// The first category to ask for a type gets it.
    fn put(&mut self, id: DefId, category: usize) {
        if self.is_free(id) {
            self.placements[id.0] = Placement::Category(category);
            self.categories[category].1.push(id);
        }
    }

    fn seat(&mut self, guest: DefId, kind: DefId) {
        self.placements[guest.0] = Placement::With(kind);
        self.guests.entry(kind).or_default().push(guest);
    }

    fn seat_companions(&mut self, api: &Api) {
        let helpers = api.each_definition().filter(|(_, found)| found.kind.is_none() && !found.is_recovered());
        let helpers: HashMap<_, DefId> =
            helpers.map(|(id, found)| ((&found.group_version, found.name.as_str()), id)).collect();
        for (kind, definition) in api.kinds().filter(|(_, kind)| kind.external_url.is_empty()) {
            let by_convention = COMPANIONS.iter().map(|(before, after)| format!("{before}{}{after}", definition.name));
            for name in by_convention.chain(definition.custom_resource().map(|custom| custom.list_kind.to_string())) {
                if let Some(&id) =
                    helpers.get(&(&definition.group_version, name.as_str())).filter(|id| self.is_free(**id))
                {
                    self.seat(id, kind);
                }
            }
        }
    }

    /// A recovered type that one kind uses goes with the best version of that kind that uses it.
    fn seat_recovered(&mut self, Brief { api, .. }: Brief) {
        let mut kinds: Vec<DefId> =
            api.kinds().filter(|(_, kind)| kind.external_url.is_empty()).map(|(id, _)| id).collect();
        by_name(api, &mut kinds);
        // The first kind to reach each type, and whether another kind does too.
        let mut users: Vec<Option<(DefId, bool)>> = vec![None; api.definitions.len()];
        let mut in_order = Vec::new();
        for kind in kinds {
            let mut stack = vec![kind];
            while let Some(id) = stack.pop() {
                match &mut users[id.0] {
                    Some((first, is_shared))
                        if *is_shared
                            || (api[*first].name == api[kind].name
                                && api[*first].group_label() == api[kind].group_label()) =>
                    {
                        continue;
                    }
                    Some((_, is_shared)) => *is_shared = true,
                    vacant => {
                        *vacant = Some((kind, false));
                        in_order.push(id);
                    }
                }
                let mut inner = Vec::new();
                api[id]
                    .schema
                    .walk(&mut |schema| inner.extend(schema.targets().filter(|target| api[*target].is_recovered())));
                stack.extend(inner.into_iter().rev());
            }
        }
        for id in in_order.into_iter().filter(|id| api[*id].is_recovered()) {
            match users[id.0] {
                Some((kind, false)) if self.is_free(id) => self.seat(id, kind),
                _ => {}
            }
        }
        // The operator's own types come first, and Kubernetes' last.
        for guests in self.guests.values_mut() {
            guests.sort_by_key(|id| match api[*id].provenance {
                Provenance::Derived => 1,
                Provenance::Recognised => 2,
                _ => 0,
            });
        }
    }
}
