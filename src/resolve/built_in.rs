//! Knowing Kubernetes' own types when a CRD has copied them in without their names.
//!
//! Shape alone misleads, as several types share one. A type is named only on further evidence:
//! the type that holds it, the name of the field that holds it, or words of its own.

use foldhash::HashMap;

use crate::config::preset::{BUILT_IN_TYPES, Signs};
use crate::model::{GroupVersion, Schema};

pub type TypeName = &'static str;

pub struct Catalogue {
    /// For each type, its fields and the types of those that hold objects.
    fields: HashMap<TypeName, HashMap<&'static str, Option<TypeName>>>,
    /// The types that can be known on their own, by a field that they always have.
    by_field: HashMap<&'static str, Vec<(TypeName, &'static Signs)>>,
}

impl Catalogue {
    pub fn new() -> Self {
        let field = |word: &'static str| word.split_once(':').map_or((word, None), |(name, of)| (name, Some(of)));
        let fields = BUILT_IN_TYPES
            .fields
            .iter()
            .map(|(name, words)| (name.as_str(), words.split_whitespace().map(field).collect()));
        let mut by_field: HashMap<_, Vec<_>> = HashMap::default();
        for (name, signs) in &BUILT_IN_TYPES.signs {
            by_field.entry(certain_fields(signs).next().unwrap_or_default()).or_default().push((name.as_str(), signs));
        }
        Self { fields: fields.collect(), by_field }
    }

    pub fn group_version(name: TypeName) -> GroupVersion {
        GroupVersion::new(
            if BUILT_IN_TYPES.meta.iter().any(|meta| meta == name) { GroupVersion::META } else { "" },
            "v1",
        )
    }

    /// The type of `object`, which the field `held_by` of a type `holder` holds. `stated` is what its description calls it.
    pub fn recognise(
        &self,
        object: &Schema,
        held_by: &str,
        holder: Option<TypeName>,
        stated: Option<&str>,
    ) -> Option<TypeName> {
        let expected = holder.and_then(|holder| *self.fields[holder].get(held_by)?);
        // A later release may have added fields.
        if let Some(name) = expected.filter(|name| self.unknown_fields(name, object) * 2 <= object.fields.len()) {
            return Some(name);
        }
        let fits = |(name, signs): &&(TypeName, &'static Signs)| {
            certain_fields(signs).all(|field| object.field(field).is_some())
                && signs
                    .requires
                    .split_whitespace()
                    .all(|field| object.required.iter().any(|required| required == field))
                && self.unknown_fields(name, object) * 12 <= object.fields.len()
                && stated.is_none_or(|stated| stated == *name)
        };
        let candidates: Vec<_> = object
            .fields
            .iter()
            .filter_map(|field| self.by_field.get(field.name.as_str()))
            .flatten()
            .filter(fits)
            .collect();
        let held_by = held_by.to_ascii_lowercase();
        let by_name = |signs: &Signs| {
            signs.held_by.is_empty() || signs.held_by.split_whitespace().any(|end| held_by.ends_with(end))
        };
        let says =
            |words: &str| object.fields.iter().any(|field| field.schema.description.replace("\n", " ").contains(words));
        let by_words = |signs: &Signs| signs.says.as_deref().is_some_and(says);
        let proven_by = |proof: &dyn Fn(&Signs) -> bool| {
            let proven = candidates.iter().filter(|(_, signs)| proof(signs));
            proven.map(|(name, _)| *name).min_by_key(|name| self.unknown_fields(name, object))
        };
        proven_by(&|signs| by_name(signs) && by_words(signs))
            .or_else(|| proven_by(&by_words))
            .or_else(|| proven_by(&by_name))
    }

    fn unknown_fields(&self, name: TypeName, object: &Schema) -> usize {
        object.fields.iter().filter(|field| !self.fields[name].contains_key(field.name.as_str())).count()
    }
}

fn certain_fields(signs: &'static Signs) -> impl Iterator<Item = &'static str> {
    signs.has.split_whitespace().chain(signs.requires.split_whitespace())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_preset_names_only_types_and_fields_that_it_lists() {
        let catalogue = Catalogue::new();
        for (name, signs) in &BUILT_IN_TYPES.signs {
            for field in certain_fields(signs) {
                assert!(catalogue.fields[name.as_str()].contains_key(field), "{name}.{field}");
            }
        }
        for held in catalogue.fields.values().flat_map(|fields| fields.values().flatten()) {
            assert!(catalogue.fields.contains_key(held), "{held}");
        }
    }
}
