//! What the configuration includes, hides, renames and links elsewhere.
//!
//! This edits the model itself, so that nothing later can show what was hidden.

use super::edit;
use super::hide::{HiddenFields, hide_fields};
use crate::config::{Config, Selector, glob};
use crate::model::{Api, DefId, Definition, Operation, Provenance, Schema, Text};

/// Applies `include`, `exclude`, `exclude_operations`, `rename` and `external`.
pub fn select(api: &mut Api, config: &Config) -> HiddenFields {
    for definition in api.definitions.iter_mut().filter(|definition| definition.is_recovered()) {
        if let Some(name) = config.rename.get(definition.name.as_str()) {
            definition.full_name = definition.full_name.replace(&definition.name, name);
            definition.name = name.as_str().into();
        }
    }
    if config.include.is_empty()
        && config.exclude.is_empty()
        && config.exclude_operations.is_empty()
        && config.external.is_empty()
    {
        return HiddenFields::default();
    }
    let is_in =
        |selectors: &[Selector], definition: &Definition| selectors.iter().any(|selector| selector.matches(definition));
    let roots = roots(api);
    let used_tags: Vec<Text> = api.operations.iter().flat_map(|operation| operation.tags.clone()).collect();
    let hidden: Vec<bool> = api.definitions.iter().map(|definition| is_in(&config.exclude, definition)).collect();
    let wanted = |id: DefId| !hidden[id.0] && (config.include.is_empty() || is_in(&config.include, &api[id]));
    let kept_operations: Vec<bool> = api
        .operations
        .iter()
        .map(|operation| {
            let is_of_wanted = match &operation.owner {
                Some(owner) => wanted(owner.kind),
                None => !serves_unwanted_group(api, operation, &wanted),
            };
            is_of_wanted && !config.exclude_operations.iter().any(|pattern| names_operation(pattern, operation))
        })
        .collect();
    let is_root = |id: &DefId| wanted(*id) && (roots[id.0] || !config.include.is_empty());
    let roots: Vec<DefId> = (0..api.definitions.len()).map(DefId).filter(is_root).collect();
    let mut kept_operations = kept_operations.into_iter();
    api.operations.retain(|_| kept_operations.next() == Some(true));
    edit::drop_unused_parameters(api);
    api.tags.retain(|tag| {
        !used_tags.contains(&tag.name) || api.operations.iter().any(|operation| operation.tags.contains(&tag.name))
    });

    let hidden_fields = hide_fields(api, &config.exclude, &hidden);
    for definition in &mut api.definitions {
        if let Some((_, url)) = config.external.iter().find(|(selector, _)| selector.matches(definition)) {
            definition.schema = Schema { types: definition.schema.types.clone(), ..Schema::default() };
            definition.external_url = url.as_str().into();
        }
    }
    api.operations.retain(|operation| {
        operation.owner.as_ref().is_none_or(|owner| api.definitions[owner.kind.0].external_url.is_empty())
    });
    let owners = api.operations.iter().filter_map(|operation| Some(operation.owner.as_ref()?.kind));
    let keep = edit::reachable(api, roots.into_iter().chain(owners));
    edit::drop_unused_parameters(api);
    edit::retain_definitions(api, &keep);
    hidden_fields
}

/// The entries of those keys that match nothing in this API, which has not been through [`select`].
pub fn unmatched_selectors(api: &Api, config: &Config) -> Vec<(&'static str, String)> {
    let names_type = |selector: &Selector| api.definitions.iter().any(|definition| selector.matches(definition));
    let names_field = |selector: &Selector| {
        api.each_definition().any(|(id, definition)| {
            selector.field_path(definition).is_some_and(|path| api.holder_of(id, &path).is_some())
        })
    };
    let mut unmatched = Vec::new();
    unmatched.extend(config.include.iter().filter(|s| !names_type(s)).map(|s| ("include", s.to_string())));
    unmatched.extend(
        config.exclude.iter().filter(|s| !names_type(s) && !names_field(s)).map(|s| ("exclude", s.to_string())),
    );
    unmatched.extend(config.external.keys().filter(|s| !names_type(s)).map(|s| ("external", s.to_string())));
    let is_unused = |pattern: &&String| !api.operations.iter().any(|operation| names_operation(pattern, operation));
    unmatched.extend(
        config.exclude_operations.iter().filter(is_unused).map(|pattern| ("exclude_operations", pattern.clone())),
    );
    let is_unknown =
        |name: &&String| !api.definitions.iter().any(|found| found.is_recovered() && found.name == name.as_str());
    unmatched.extend(config.rename.keys().filter(is_unknown).map(|name| ("rename", name.clone())));
    unmatched
}

/// Whether a pattern of the configuration names an operation: by its id, its path, or its method and path.
pub fn names_operation(pattern: &str, operation: &Operation) -> bool {
    let path = pattern.strip_prefix(operation.method.as_str()).and_then(|rest| rest.strip_prefix(' '));
    glob(pattern, &operation.id) || glob(path.unwrap_or(pattern), &operation.path)
}

/// The definitions that stand for themselves. The others are kept only while something refers to them.
fn roots(api: &Api) -> Vec<bool> {
    let mut is_used = edit::reachable(api, []);
    for (id, definition) in api.each_definition() {
        edit::referenced(&definition.schema)
            .into_iter()
            .filter(|target| *target != id)
            .for_each(|target| is_used[target.0] = true);
    }
    // A list goes with its kind, and is reached from the kind's operations.
    api.each_definition()
        .map(|(id, found)| found.kind.is_some() || found.provenance == Provenance::Root || !is_used[id.0])
        .collect()
}

/// Whether it is a discovery call for a group or version of which every kind is left out.
fn serves_unwanted_group(api: &Api, operation: &Operation, wanted: &impl Fn(DefId) -> bool) -> bool {
    let Some(asked) = operation.path.strip_prefix("/apis/").map(|rest| rest.trim_end_matches('/')) else {
        return false;
    };
    let is_asked = |kind: &Definition| {
        kind.group_version.as_ref().is_some_and(|at| at.group == asked || at.api_version() == asked)
    };
    let kinds: Vec<DefId> = api.kinds().filter(|(_, kind)| is_asked(kind)).map(|(id, _)| id).collect();
    !kinds.is_empty() && !kinds.into_iter().any(wanted)
}
