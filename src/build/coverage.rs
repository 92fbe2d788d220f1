//! How much of an API has descriptions.

use foldhash::HashSet;

use crate::model::{Api, DefId, Provenance, Schema, Text};

/// The documentation of one kind or, in an API without kinds, of one definition.
#[derive(Debug)]
pub struct Coverage {
    /// Its name, with its `apiVersion` if it has one.
    pub name: String,
    /// The file that it was read from.
    pub origin: Text,
    /// How many fields it has. A type that it uses twice counts once.
    pub fields: usize,
    /// The paths of those without a description.
    pub undocumented: Vec<String>,
}

/// By name. A kind's figures include the types that it is made of, but for those that it borrows from Kubernetes.
pub fn coverage(api: &Api) -> Vec<Coverage> {
    let has_kinds = api.kinds().next().is_some();
    let subjects = api.each_definition().filter(|(_, found)| {
        found.kind.is_some() || (found.group_version.is_none() && !found.origin.is_empty() && !has_kinds)
    });
    let measure = |(id, definition): (DefId, &crate::model::Definition)| {
        let api_version =
            definition.group_version.as_ref().map(|at| format!(" ({})", at.api_version())).unwrap_or_default();
        let mut coverage = Coverage {
            name: format!("{}{api_version}", definition.name),
            origin: definition.origin.clone(),
            fields: 0,
            undocumented: Vec::new(),
        };
        let mut seen: HashSet<DefId> = [id].into_iter().collect();
        let mut queue = std::collections::VecDeque::from([(String::new(), &definition.schema)]);
        while let Some((path, schema)) = queue.pop_front() {
            let is_own = |inner: &DefId| {
                has_kinds && !matches!(api[*inner].provenance, Provenance::Recognised | Provenance::Derived)
            };
            queue.extend(
                schema
                    .targets()
                    .filter(|inner| is_own(inner) && seen.insert(*inner))
                    .map(|inner| (path.clone(), &api[inner].schema)),
            );
            queue.extend(schema.items.iter().chain(&schema.values).map(|inner| (path.clone(), &**inner)));
            // Alternatives without a type only name fields that are described beside them.
            let alternatives =
                schema.parts.iter().flat_map(|part| &part.schemas).filter(|option| !option.types.is_empty());
            queue.extend(alternatives.map(|option| (path.clone(), option)));
            for field in &schema.fields {
                let path = if path.is_empty() { field.name.to_string() } else { format!("{path}.{}", field.name) };
                coverage.fields += 1;
                coverage.undocumented.extend((!is_described(api, &field.schema)).then(|| path.clone()));
                queue.push_back((path, &field.schema));
            }
        }
        coverage
    };
    let mut all: Vec<Coverage> = subjects.map(measure).filter(|coverage| coverage.fields > 0).collect();
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

fn is_described(api: &Api, field: &Schema) -> bool {
    let has_words = |schema: &Schema| !schema.description.is_empty() || !schema.title.is_empty();
    has_words(field)
        || field.items.as_deref().is_some_and(has_words)
        || field.target().is_some_and(|id| !api[id].is_recovered() && has_words(&api[id].schema))
}
