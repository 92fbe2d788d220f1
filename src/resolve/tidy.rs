//! Small rewrites that make a model read as its author meant it.

use foldhash::HashMap;

use super::edit;
use crate::model::{Api, DefId, Keyword, Part, Provenance, Reference, Role, Schema, Text};

/// Replaces references to plain values that were never meant as named types by the values themselves.
///
/// These are the strings and numbers that a spec of many files shares through `$ref`, and the leaves of
/// a generated schema that names a definition after every field's path.
pub fn inline_fragments(api: &mut Api) {
    let mut named_after_their_field = vec![false; api.definitions.len()];
    for holder in &api.definitions {
        for field in &holder.schema.fields {
            let path = |id: &DefId| api[*id].full_name.strip_prefix(holder.full_name.as_str())?.strip_prefix('.');
            if let Some(id) = field.schema.target().filter(|id| path(id) == Some(field.name.as_str())) {
                named_after_their_field[id.0] = true;
            }
        }
    }
    let is_leaf = |schema: &Schema| schema.refs.is_empty() && schema.children().next().is_none();
    let is_plain =
        |schema: &Schema| schema.refs.is_empty() && schema.fields.is_empty() && schema.children().all(is_leaf);
    let mut plain: HashMap<DefId, Schema> = HashMap::default();
    for (id, definition) in api.each_definition() {
        if (definition.provenance == Provenance::Fragment || named_after_their_field[id.0])
            && is_plain(&definition.schema)
        {
            plain.insert(id, definition.schema.clone());
        }
    }
    if plain.is_empty() {
        return;
    }
    for outermost in api.schemas_mut() {
        outermost.walk_mut(&mut |schema| {
            for id in schema.targets().filter(|id| plain.contains_key(id)).collect::<Vec<_>>() {
                schema.refs.retain(|reference| *reference != Reference::To(id));
                schema.absorb(plain[&id].clone());
            }
        });
    }
    let keep: Vec<bool> = api.each_definition().map(|(id, _)| !plain.contains_key(&id)).collect();
    edit::retain_definitions(api, &keep);
}

/// A type with a discriminator and no listed alternatives has as its subtypes those that extend it.
pub fn list_subtypes(api: &mut Api) {
    let lacks_subtypes = |schema: &Schema| {
        let is_choice = |part: &Part| matches!(part.role, Role::OneOf | Role::AnyOf | Role::Subtypes);
        schema.keyword(&Keyword::Discriminator).is_some() && !schema.parts.iter().any(is_choice)
    };
    let mut subtypes: HashMap<DefId, Vec<(DefId, Text)>> = HashMap::default();
    for (id, definition) in api.each_definition() {
        for parent in definition.schema.targets().filter(|parent| lacks_subtypes(&api[*parent].schema)) {
            subtypes.entry(parent).or_default().push((id, definition.full_name.clone()));
        }
    }
    for (parent, children) in subtypes {
        let selected_by_name = |(id, name): (DefId, Text)| {
            let mut schema = Schema::to(id);
            schema.keywords.set(Keyword::DiscriminatorValues, [name.as_str()]);
            schema
        };
        api[parent]
            .schema
            .parts
            .push(Part { role: Role::Subtypes, schemas: children.into_iter().map(selected_by_name).collect() });
    }
}

/// Drops what was supplied for custom resources and is not needed by these.
pub fn drop_unused_derived(api: &mut Api) {
    if api.definitions.iter().any(|definition| definition.provenance == Provenance::Derived) {
        let stated = api.each_definition().filter(|(_, definition)| definition.provenance != Provenance::Derived);
        let keep = edit::reachable(api, stated.map(|(id, _)| id));
        edit::retain_definitions(api, &keep);
    }
}
