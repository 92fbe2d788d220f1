//! A schema seen together with all that it inherits through `$ref` and `allOf`.

use std::borrow::Cow;

use foldhash::{HashSet, HashSetExt};
use indexmap::IndexMap;
use serde_json::Value;

use super::{Api, DefId, Keyword, MAX_DEPTH, Part, Role, Schema, Text, Type};

/// The schemas that apply to one value, the nearest first, each once.
#[derive(Clone, Debug)]
pub struct Flat<'a> {
    /// Starts with the schema that was flattened.
    pub layers: Vec<&'a Schema>,
}

/// A field of a [`Flat`] schema.
#[derive(Clone, Debug)]
pub struct FlatField<'a> {
    /// Its key.
    pub name: &'a Text,
    /// Whether any layer requires it.
    pub required: bool,
    /// Owned only where several layers describe the field.
    pub schema: Cow<'a, Schema>,
}

impl Api {
    /// Follows references to at most [`MAX_DEPTH`] layers. Cycles and repeats end the walk.
    pub fn flatten<'a>(&'a self, schema: &'a Schema) -> Flat<'a> {
        self.flatten_where(schema, |_| true)
    }

    /// Like [`flatten`](Self::flatten), but enters only the definitions that `follow` accepts.
    pub fn flatten_where<'a>(&'a self, schema: &'a Schema, mut follow: impl FnMut(DefId) -> bool) -> Flat<'a> {
        let mut layers = vec![schema];
        let mut next = 0;
        while let Some(&layer) = layers.get(next).filter(|_| next < MAX_DEPTH) {
            let also = layer.parts.iter().filter(|part| part.role == Role::Also).flat_map(|part| &part.schemas);
            for inherited in also.chain(layer.targets().filter(|id| follow(*id)).map(|id| &self[id].schema)) {
                if !layers.iter().any(|known| std::ptr::eq(*known, inherited)) {
                    layers.push(inherited);
                }
            }
            next += 1;
        }
        Flat { layers }
    }

    /// The definition that holds the last field of a path, and the rest of the path within it.
    pub fn holder_of<'p>(&self, start: DefId, path: &'p [&'p str]) -> Option<(DefId, &'p [&'p str])> {
        let (mut holder, mut from, mut schema) = (start, 0, &self[start].schema);
        for (position, name) in path.iter().enumerate() {
            // Each entry is a schema to look in, with the definition that it lies in and where the path entered that.
            let mut queue = vec![(holder, from, schema)];
            let mut entered = Vec::new();
            (holder, from, schema) = loop {
                let (id, since, at) = queue.pop()?;
                if let Some(field) = at.field(name) {
                    break (id, since, field);
                }
                queue.extend(at.children().skip(at.fields.len()).map(|inner| (id, since, inner)));
                for target in at.targets() {
                    if !entered.contains(&target) {
                        entered.push(target);
                        queue.push((target, position, &self[target].schema));
                    }
                }
            };
        }
        Some((holder, &path[from..]))
    }
}

impl<'a> Flat<'a> {
    /// Every field: first those inherited, in the order of the `allOf`, then the schema's own.
    pub fn fields(&self) -> Vec<FlatField<'a>> {
        let mut holders = self.layers.iter().copied().filter(|layer| !layer.fields.is_empty());
        let Some(nearest) = holders.next() else { return Vec::new() };
        let mut required = HashSet::with_capacity(self.required().count());
        required.extend(self.required());
        let flat_field = |name, schema| FlatField { name, required: required.contains(name), schema };
        let inherited: Vec<&Schema> = holders.collect();
        if inherited.is_empty() {
            return nearest.fields.iter().map(|f| flat_field(&f.name, Cow::Borrowed(&f.schema))).collect();
        }
        let nearest_first = || std::iter::once(&nearest).chain(&inherited).flat_map(|layer| &layer.fields);
        let mut merged: IndexMap<&Text, Option<Cow<'a, Schema>>, foldhash::fast::RandomState> = IndexMap::default();
        merged.reserve(nearest_first().count());
        if std::ptr::eq(nearest, self.layers[0]) {
            merged.extend(inherited.iter().flat_map(|layer| &layer.fields).map(|field| (&field.name, None)));
        }
        for field in nearest_first() {
            match merged.entry(&field.name).or_default() {
                Some(nearer) if **nearer != field.schema => nearer.to_mut().absorb(field.schema.clone()),
                Some(_) => {}
                vacant => *vacant = Some(Cow::Borrowed(&field.schema)),
            }
        }
        merged.into_iter().filter_map(|(name, schema)| Some(flat_field(name, schema?))).collect()
    }

    /// The names that any layer requires.
    pub fn required(&self) -> impl Iterator<Item = &'a Text> {
        self.layers.iter().flat_map(|layer| &layer.required)
    }

    /// The nearest types that say more than "may be null".
    pub fn types(&self) -> &'a [Type] {
        let said = self.layers.iter().find(|layer| layer.types.iter().any(|t| *t != Type::Null));
        &said.unwrap_or(&self.layers[0]).types
    }

    /// The nearest format, or nothing.
    pub fn format(&self) -> &'a str {
        self.layers.iter().map(|layer| layer.format.as_str()).find(|format| !format.is_empty()).unwrap_or_default()
    }

    /// The nearest value of a keyword.
    pub fn keyword(&self, keyword: &Keyword) -> Option<&'a Value> {
        self.layers.iter().find_map(|layer| layer.keyword(keyword))
    }

    /// Whether the nearest value of a keyword is `true`.
    pub fn flag(&self, keyword: &Keyword) -> bool {
        self.keyword(keyword) == Some(&Value::Bool(true))
    }

    /// The nearest schema for the items of an array.
    pub fn items(&self) -> Option<&'a Schema> {
        self.layers.iter().find_map(|layer| layer.items.as_deref())
    }

    /// The nearest schema for the values of a map.
    pub fn values(&self) -> Option<&'a Schema> {
        self.layers.iter().find_map(|layer| layer.values.as_deref())
    }

    /// The parts of every layer, but for those that are layers themselves and the subtypes of ancestors.
    pub fn parts(&self) -> impl Iterator<Item = &'a Part> {
        self.layers.iter().enumerate().flat_map(|(depth, layer)| {
            layer
                .parts
                .iter()
                .filter(move |part| part.role != Role::Also && (depth == 0 || part.role != Role::Subtypes))
        })
    }
}
