//! Descriptions from Go files, which fill the gaps of the other inputs.

use foldhash::HashMap;

use crate::diagnostic::{Diagnostic, Place};
use crate::model::{Api, DefId, Definition, Text};

/// Matches by type and field. A type that the API lacks is added as it is.
pub fn fill_in(api: &mut Api, described: Vec<Definition>, warnings: &mut Vec<Diagnostic>) {
    if described.is_empty() {
        return;
    }
    let mut by_name: HashMap<Text, Vec<DefId>> = HashMap::default();
    for (id, definition) in api.each_definition() {
        by_name.entry(definition.name.rsplit('.').next().unwrap_or_default().into()).or_default().push(id);
    }
    for source in described {
        let Some(mut targets) = by_name.get(&source.name).cloned() else {
            api.definitions.push(source);
            continue;
        };
        // Go packages are named after API versions.
        let is_same_version = |id: &DefId| source.full_name.split('.').next() == Some(api[*id].version());
        if targets.iter().any(is_same_version) {
            targets.retain(is_same_version);
        }
        let is_known = |name: &Text| {
            targets.iter().any(|id| api.flatten(&api[*id].schema).fields().iter().any(|f| f.name == name))
        };
        let unknown: Vec<&str> =
            source.schema.fields.iter().filter(|f| !is_known(&f.name)).map(|f| f.name.as_str()).collect();
        if !unknown.is_empty() {
            let message =
                format!("the API's `{}` has no field for these descriptions: {}", source.name, unknown.join(", "));
            warnings.push(Diagnostic::warning("unmatched-description", message).at(Place::file(&source.origin)));
        }
        for id in targets {
            let schema = &mut api[id].schema;
            let of_fields = schema
                .fields
                .iter_mut()
                .filter_map(|own| Some((&mut own.schema.description, source.schema.field(&own.name)?)));
            for (own, theirs) in of_fields.chain([(&mut schema.description, &source.schema)]) {
                if own.is_empty() {
                    own.clone_from(&theirs.description);
                }
            }
        }
    }
}
