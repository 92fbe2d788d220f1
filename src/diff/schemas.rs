//! Compares two schemas for the same place, field by field.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};

use super::direction::Direction;
use super::{Change, Comparison, What};
use crate::model::{
    Api, DefId, Flat, FlatField, Keyword, MAX_DEPTH, Notation, Part, Reference, Role, Schema, Text, Type,
};

/// A recovered type is compared at each of its paths, up to this many.
const MAX_PATHS: usize = 5_000;

/// Where the comparison is.
#[derive(Clone, Copy)]
pub struct Site<'s> {
    /// A change with the definition or operation filled in.
    pub place: &'s Change,
    pub field: &'s str,
    pub direction: Direction,
    /// Whether the schema is a kind's own.
    pub is_kind: bool,
    pub depth: usize,
}

impl<'s> Site<'s> {
    pub fn new(place: &'s Change, direction: Direction) -> Self {
        Self { place, field: "", direction, is_kind: false, depth: 0 }
    }
}

impl Comparison<'_> {
    pub fn report(&mut self, site: Site, change: What, breaking: bool, summary: impl Into<String>) -> &mut Change {
        self.changes.push_mut(Change {
            change,
            breaking,
            summary: summary.into(),
            field: site.field.into(),
            ..site.place.clone()
        })
    }

    pub fn describe(&mut self, site: Site, differs: bool) {
        if differs {
            self.report(site, What::DescriptionChanged, false, "description changed");
        }
    }

    pub fn compare_schemas(&mut self, old: &Schema, new: &Schema, site: Site) {
        let (old_api, new_api) = (self.old.api, self.new.api);
        let (mut old_ids, mut new_ids) = (inherited(old_api, old), inherited(new_api, new));
        // What both inherit under one name is compared under that name, once.
        let shared: Vec<DefId> = old_ids
            .extract_if(.., |id| self.counterparts[id.0].is_some_and(|other| new_ids.contains(&other)))
            .collect();
        new_ids.retain(|id| !shared.iter().any(|old| self.counterparts[old.0] == Some(*id)));
        let mut is_whole = shared.is_empty();
        if !old_ids.is_empty() || !new_ids.is_empty() {
            let address = |api: &Api, ids: &[DefId], own: &Schema| {
                std::ptr::from_ref(ids.first().map_or(own, |id| &api[*id].schema)).addr()
            };
            let visits = self
                .visits
                .entry((address(old_api, &old_ids, old), address(new_api, &new_ids, new), site.direction))
                .or_default();
            *visits += 1;
            let is_by_path = old_ids.iter().all(|id| old_api[*id].is_recovered())
                && new_ids.iter().all(|id| new_api[*id].is_recovered());
            let is_done = *visits > if is_by_path { MAX_PATHS } else { 1 };
            if site.depth > MAX_DEPTH || (is_done && (old_ids.is_empty() || new_ids.is_empty())) {
                return;
            }
            if is_done {
                (old_ids, new_ids, is_whole) = (Vec::new(), Vec::new(), false);
            }
        }
        let old_flat = old_api.flatten_where(old, |id| old_ids.contains(&id));
        let new_flat = new_api.flatten_where(new, |id| new_ids.contains(&id));
        if self.compare_types(&old_flat, &new_flat, site, is_whole) {
            old_ids.iter().for_each(|id| self.old.paired[id.0] = true);
            new_ids.iter().for_each(|id| self.new.paired[id.0] = true);
            self.compare_keywords(&old_flat, &new_flat, site);
            self.compare_members(&old_flat, &new_flat, Site { depth: site.depth + 1, ..site });
        }
    }

    /// Says whether the two have a type in common, so that looking further makes sense.
    fn compare_types(&mut self, old: &Flat, new: &Flat, site: Site, is_whole: bool) -> bool {
        let (before, after) = (type_set(old), type_set(new));
        let only_null = |types: &[Type]| types.iter().all(|own| *own == Type::Null);
        // Where a part is shared, one side may merely repeat the type that it inherits.
        let is_comparable = is_whole || !(only_null(&before) || only_null(&after));
        let differs =
            if is_comparable { before != after } else { before.contains(&Type::Null) != after.contains(&Type::Null) };
        let dangling =
            |flat: &Flat| flat.layers[0].refs.iter().any(|reference| matches!(reference, Reference::Unresolved(_)));
        if !differs || dangling(old) || dangling(new) {
            return true;
        }
        let covers = |wide: &[Type], narrow: &[Type]| {
            let has = |own: &Type| wide.contains(own) || (*own == Type::Integer && wide.contains(&Type::Number));
            if is_whole && (wide.is_empty() || narrow.is_empty()) { wide.is_empty() } else { narrow.iter().all(has) }
        };
        let breaking =
            (site.direction.sent && !covers(&after, &before)) || (site.direction.received && !covers(&before, &after));
        let (was, is) = (label(self.old.api, old, site), label(self.new.api, new, site));
        let summary = match (
            is.strip_suffix(" or null") == Some(was.as_str()),
            was.strip_suffix(" or null") == Some(is.as_str()),
        ) {
            (true, _) => "may now be null".into(),
            (_, true) => "may no longer be null".into(),
            _ => format!("type changed from {was} to {is}"),
        };
        let change = self.report(site, What::TypeChanged, breaking, summary);
        (change.old, change.new) = (Some(was.into()), Some(is.into()));
        only_null(&before) || only_null(&after) || before.iter().any(|own| *own != Type::Null && after.contains(own))
    }

    fn compare_members(&mut self, old: &Flat, new: &Flat, site: Site) {
        self.compare_fields(old, new, site);
        let site = Site { is_kind: false, ..site };
        let anything = Schema::default();
        for (before, after) in [(old.items(), new.items()), (old.values(), new.values())] {
            if before.or(after).is_some() {
                self.compare_schemas(before.unwrap_or(&anything), after.unwrap_or(&anything), site);
            }
        }
        let mut roles: Vec<&Role> = Vec::new();
        for part in old.parts().chain(new.parts()) {
            if !roles.contains(&&part.role) && part.role != Role::Subtypes {
                roles.push(&part.role);
            }
        }
        for role in roles {
            let of_role = |part: &&Part| part.role == *role;
            let (before, after) = (
                old.parts().filter(of_role).flat_map(|part| &part.schemas),
                new.parts().filter(of_role).flat_map(|part| &part.schemas),
            );
            self.compare_parts(role, before.collect(), after.collect(), site);
        }
    }

    fn compare_fields(&mut self, old: &Flat, new: &Flat, site: Site) {
        let (old_fields, new_fields) = (old.fields(), new.fields());
        let mut unmatched: HashMap<&Text, &FlatField> = old_fields.iter().map(|field| (field.name, field)).collect();
        let path_of =
            |name: &str| if site.field.is_empty() { name.to_owned() } else { format!("{}.{name}", site.field) };
        for after in &new_fields {
            let direction = site.direction.of_field(after.name, &after.schema, site.is_kind);
            let site = Site { field: &path_of(after.name), direction, is_kind: false, ..site };
            let must_be_sent = direction.sent && after.schema.keyword(&Keyword::Default).is_none();
            let Some(before) = unmatched.remove(after.name) else {
                let label = label(self.new.api, &self.new.api.flatten(&after.schema), site);
                let summary = format!("{}field added ({label})", if after.required { "required " } else { "" });
                self.report(site, What::FieldAdded, after.required && must_be_sent, summary);
                continue;
            };
            self.compare_required(before.required, after.required, must_be_sent, site);
            self.compare_schemas(&before.schema, &after.schema, site);
        }
        for before in old_fields.iter().filter(|field| unmatched.contains_key(field.name)) {
            self.report(Site { field: &path_of(before.name), ..site }, What::FieldRemoved, true, "field removed");
        }
        // Names that are required here and described elsewhere, as in an alternative or a shared parent.
        if old.required().chain(new.required()).next().is_some() {
            let listed: HashSet<&Text> = old_fields.iter().chain(&new_fields).map(|field| field.name).collect();
            for name in old.required().chain(new.required()).filter(|name| !listed.contains(name)) {
                let requires = |flat: &Flat| flat.required().any(|required| required == name);
                self.compare_required(
                    requires(old),
                    requires(new),
                    site.direction.sent,
                    Site { field: &path_of(name), ..site },
                );
            }
        }
    }

    pub fn compare_required(&mut self, before: bool, after: bool, must_be_sent: bool, site: Site) {
        match (before, after) {
            (false, true) => _ = self.report(site, What::RequiredAdded, must_be_sent, "is now required"),
            (true, false) => {
                _ = self.report(site, What::RequiredRemoved, site.direction.received, "is no longer required")
            }
            _ => {}
        }
    }

    /// Parts have no names, so they are paired by ever looser likeness.
    fn compare_parts(&mut self, role: &Role, mut old: Vec<&Schema>, mut new: Vec<&Schema>, site: Site) {
        for likeness in [Likeness::Exact, Likeness::Name, Likeness::Shape, Likeness::Type] {
            let mut waiting: HashMap<u64, std::collections::VecDeque<usize>> = HashMap::default();
            for (position, schema) in new.iter().enumerate() {
                let key = likeness.key(self.new.api, schema, role);
                key.into_iter().for_each(|key| waiting.entry(key).or_default().push_back(position));
            }
            let mut taken = vec![false; new.len()];
            old.retain(|before| {
                let partner =
                    likeness.key(self.old.api, before, role).and_then(|key| waiting.get_mut(&key)?.pop_front());
                partner.inspect(|at| taken[*at] = true).map(|at| self.compare_schemas(before, new[at], site)).is_none()
            });
            let mut taken = taken.into_iter();
            new.retain(|_| taken.next() == Some(false));
        }
        let is_choice = matches!(role, Role::OneOf | Role::AnyOf | Role::Pattern(_));
        let name = |api: &Api, schema: &Schema| match role {
            Role::Pattern(pattern) => format!("keys matching {pattern}"),
            _ if !schema.title.is_empty() => format!("alternative {}", schema.title),
            Role::OneOf | Role::AnyOf if !schema.required.is_empty() && schema.refs.is_empty() => {
                format!("alternative with {}", schema.required.join(", "))
            }
            Role::OneOf | Role::AnyOf => format!("alternative {}", label(api, &api.flatten(schema), site)),
            _ => "a condition".to_owned(),
        };
        for before in old {
            let what = if is_choice { What::AlternativeRemoved } else { What::RuleRemoved };
            self.report(
                site,
                what,
                is_choice && site.direction.sent,
                format!("{} removed", name(self.old.api, before)),
            );
        }
        for after in new {
            let what = if is_choice { What::AlternativeAdded } else { What::RuleAdded };
            self.report(site, what, !is_choice && site.direction.sent, format!("{} added", name(self.new.api, after)));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    Exact,
    Name,
    Shape,
    Type,
}

impl Likeness {
    fn key(self, api: &Api, schema: &Schema, role: &Role) -> Option<u64> {
        let flat = api.flatten(schema);
        let only_value = flat.keyword(&Keyword::Const);
        match self {
            Self::Exact => Some(fingerprint(api, schema)),
            Self::Name => schema
                .target()
                .map(|id| hash(&api[id].name))
                .or((!schema.title.is_empty()).then(|| hash(&schema.title))),
            Self::Shape => {
                let fields = flat.fields().into_iter().map(|field| {
                    hash((field.name, field.schema.keyword(&Keyword::Const), field.schema.keyword(&Keyword::Enum)))
                });
                Some(hash((type_set(&flat), only_value, any_order(fields), any_order(flat.required().map(hash)))))
            }
            Self::Type if !matches!(role, Role::OneOf | Role::AnyOf) => Some(0),
            // Two named types that share neither name nor shape are two alternatives.
            Self::Type => (schema.refs.is_empty() && only_value.is_none() && !type_set(&flat).is_empty())
                .then(|| hash(type_set(&flat))),
        }
    }
}

fn hash(value: impl std::hash::Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

fn any_order(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

/// The same for schemas that differ only in order. References count by name.
fn fingerprint(api: &Api, schema: &Schema) -> u64 {
    let fields = any_order(schema.fields.iter().map(|field| hash((&field.name, fingerprint(api, &field.schema)))));
    let others = any_order(schema.children().skip(schema.fields.len()).map(|child| fingerprint(api, child)));
    let names = any_order(
        schema
            .targets()
            .map(|id| hash(&api[id].name))
            .chain(schema.required.iter().map(hash))
            .chain(schema.types.iter().map(hash)),
    );
    let keyword = |(keyword, value): &(Keyword, serde_json::Value)| {
        hash((keyword, value.as_array().map_or_else(|| hash(value), |list| any_order(list.iter().map(hash)))))
    };
    hash((
        fields,
        others,
        names,
        any_order(schema.keywords.iter().map(keyword)),
        &schema.format,
        &schema.title,
        &schema.description,
    ))
}

fn inherited(api: &Api, schema: &Schema) -> Vec<DefId> {
    let mut ids = Vec::new();
    if !schema.refs.is_empty() {
        api.flatten_where(schema, |id| {
            !ids.contains(&id) && {
                ids.push(id);
                true
            }
        });
    }
    ids
}

/// Sorted, with the type that fields or items imply. Empty for "any".
fn type_set(flat: &Flat) -> Vec<Type> {
    let mut types = flat.types().to_vec();
    if types.iter().all(|own| *own == Type::Null) {
        if flat.values().is_some() || flat.layers.iter().any(|layer| !layer.fields.is_empty()) {
            types.push(Type::Object);
        } else if flat.items().is_some() {
            types.push(Type::Array);
        }
    }
    types.extend(flat.layers[0].types.iter().find(|own| **own == Type::Null));
    types.sort();
    types.dedup();
    types
}

/// A type's label in which no made-up name appears.
fn label(api: &Api, flat: &Flat, site: Site) -> String {
    let mut schema = flat.layers[0].clone();
    schema.walk_mut(&mut |inner| {
        if let Some(id) = inner.target().filter(|id| api[*id].provenance == crate::model::Provenance::Recovered) {
            inner.refs.clear();
            inner.types.extend(&api[id].schema.types);
        }
    });
    api.label_text(&schema, if site.place.group.is_some() { Notation::Go } else { Notation::Words })
}
