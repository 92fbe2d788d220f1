//! Turns the one anonymous tree of a CRD back into named types, each kept once.

use ecow::eco_format;
use indexmap::IndexMap;

use super::built_in::{Catalogue, TypeName};
use super::naming::{self, Sighting};
use crate::model::{
    Api, DefId, Definition, GroupVersion, Keyword, Provenance, Reference, Schema, Text, Type, compare_versions,
};

/// Two objects are one type if they are equal and have the same scope.
#[derive(PartialEq, Eq, Hash)]
enum Scope {
    /// A kind's `spec` and `status` are its own, even where another version has the same.
    Field(DefId, Text),
    Group(Text),
    BuiltIn(TypeName),
}

struct Recovery {
    catalogue: Catalogue,
    first_id: usize,
    types: IndexMap<(Scope, Schema), Vec<Sighting>, foldhash::fast::RandomState>,
}

pub fn recover_types(api: &mut Api) {
    let has_anonymous_objects = |kind: &Definition| kind.schema.fields.iter().any(|field| holds_object(&field.schema));
    let kinds: Vec<DefId> = api.kinds().filter(|(_, kind)| has_anonymous_objects(kind)).map(|(id, _)| id).collect();
    if kinds.is_empty() {
        return;
    }
    let mut recovery =
        Recovery { catalogue: Catalogue::new(), first_id: api.definitions.len(), types: IndexMap::default() };
    for kind in kinds {
        let group = api[kind].group_version.as_ref().map(|at| at.group.clone()).unwrap_or_default();
        recovery.lift_fields(&mut api[kind].schema, &mut Walk { kind, group, path: Vec::new() }, None);
    }
    let mut sightings = Vec::new();
    for ((scope, mut schema), mut seen) in recovery.types {
        seen.sort_by(|a, b| {
            let (kind_a, kind_b) = (&api[a.kind], &api[b.kind]);
            let by_version = compare_versions(kind_a.version(), kind_b.version());
            by_version.then(a.path.len().cmp(&b.path.len())).then((&kind_a.name, &a.path).cmp(&(&kind_b.name, &b.path)))
        });
        schema.description = naming::description(&seen);
        let home = &api[seen[0].kind];
        let mut definition = Definition { schema, origin: home.origin.clone(), ..Definition::default() };
        if let Scope::BuiltIn(name) = scope {
            let group_version = Catalogue::group_version(name);
            let first_seen = eco_format!("{}/{}.{}", home.group_label(), home.name, seen[0].path.join("."));
            definition.full_name =
                eco_format!("{}.{name} as in {first_seen}", GroupVersion::group_label(&group_version));
            (definition.name, definition.group_version) = (name.into(), Some(group_version));
            definition.provenance = Provenance::Recognised;
        } else {
            (definition.group_version, definition.provenance) = (home.group_version.clone(), Provenance::Recovered);
            sightings.push((DefId(api.definitions.len()), seen));
        }
        api.definitions.push(definition);
    }
    naming::name_types(api, sightings);
}

/// Where in a kind the recovery is.
struct Walk {
    kind: DefId,
    group: Text,
    path: Vec<Text>,
}

fn is_anonymous_object(schema: &Schema) -> bool {
    !schema.fields.is_empty() && schema.refs.is_empty()
}

fn holds_object(schema: &Schema) -> bool {
    is_anonymous_object(schema) || schema.items.iter().chain(&schema.values).any(|inner| holds_object(inner))
}

impl Recovery {
    fn lift_fields(&mut self, object: &mut Schema, walk: &mut Walk, built_in: Option<TypeName>) {
        for field in &mut object.fields {
            walk.path.push(field.name.clone());
            self.lift(&mut field.schema, walk, built_in, false);
            walk.path.pop();
        }
    }

    /// Replaces the object in a field's schema, however deep in arrays and maps, by a reference to its type.
    fn lift(&mut self, schema: &mut Schema, walk: &mut Walk, holder: Option<TypeName>, is_member: bool) {
        for inner in schema.items.iter_mut().chain(&mut schema.values) {
            self.lift(inner, walk, holder, true);
        }
        if !is_anonymous_object(schema) {
            return;
        }
        let held_by = walk.path.last().cloned().unwrap_or_default();
        let sighting =
            Sighting { kind: walk.kind, path: walk.path.clone(), is_member, description: schema.description.clone() };
        let is_top = walk.path.len() == 1 && !is_member;
        let built_in = self.catalogue.recognise(schema, &held_by, holder, sighting.stated_name()).filter(|_| !is_top);
        self.lift_fields(schema, walk, built_in);
        let scope = match built_in {
            Some(name) => Scope::BuiltIn(name),
            None if is_top => Scope::Field(walk.kind, held_by),
            None => Scope::Group(walk.group.clone()),
        };
        let entry = self.types.entry((scope, take_type(schema)));
        schema.refs.push(Reference::To(DefId(self.first_id + entry.index())));
        entry.or_default().push(sighting);
    }
}

/// Takes out what describes the object, and leaves what describes this use of it.
fn take_type(field: &mut Schema) -> Schema {
    let mut object = std::mem::take(field);
    field.description = std::mem::take(&mut object.description);
    field.title = std::mem::take(&mut object.title);
    if object.types.contains(&Type::Null) {
        field.types.push(Type::Null);
    }
    object.types = vec![Type::Object];
    for keyword in [Keyword::Default, Keyword::Examples, Keyword::Deprecated, Keyword::MapType] {
        if let Some(value) = object.keywords.remove(&keyword) {
            field.keywords.set(keyword, value);
        }
    }
    object
}
