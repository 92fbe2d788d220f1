//! What the configuration includes, hides, renames and links elsewhere.
//!
//! This edits the model itself, so that nothing later can show what was hidden.

use serde_json::Value;

use super::edit;
use crate::config::{Config, Selector, glob};
use crate::model::{Api, DefId, Definition, Keyword, Operation, Provenance, Role, Schema, Text};

/// Applies `include`, `exclude`, `exclude_operations`, `rename` and `external`.
pub fn select(api: &mut Api, config: &Config) {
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
        return;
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

    hide_fields(api, &config.exclude);
    api.schemas_mut().for_each(|outermost| outermost.walk_mut(&mut |schema| forget(schema, &hidden)));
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

/// A field of a shared type is hidden wherever that type is used.
fn hide_fields(api: &mut Api, selectors: &[Selector]) {
    for selector in selectors {
        let starts: Vec<_> =
            api.each_definition().filter_map(|(id, found)| Some((id, selector.field_path(found)?))).collect();
        for (start, path) in starts {
            // An `allOf` or a choice may hold the field more than once.
            while let Some((holder, rest)) = api.holder_of(start, &path) {
                remove_field(&mut api[holder].schema, rest);
                forget_mentions(&mut api[start], &path);
            }
        }
    }
}

fn remove_field(schema: &mut Schema, path: &[&str]) {
    let Some((name, below)) = path.split_first() else { return };
    let own_fields = schema.fields.len();
    schema.children_mut().skip(own_fields).for_each(|inner| remove_field(inner, path));
    if below.is_empty() {
        schema.fields.retain(|field| field.name != *name);
        schema.required.retain(|required| required != name);
    } else if let Some(field) = schema.fields.iter_mut().find(|field| field.name == *name) {
        remove_field(&mut field.schema, below);
    }
    forget_in_values_and_rules(schema, path);
}

/// Rules and sample values above a hidden field would give its name away.
fn forget_in_values_and_rules(schema: &mut Schema, path: &[&str]) {
    fn remove(value: &mut Value, path: &[&str]) {
        match (value, path) {
            (Value::Array(items), _) => items.iter_mut().for_each(|item| remove(item, path)),
            (Value::Object(entries), [last]) => _ = entries.shift_remove(*last),
            (Value::Object(entries), [first, below @ ..]) => {
                entries.get_mut(*first).into_iter().for_each(|inner| remove(inner, below))
            }
            _ => {}
        }
    }
    let hidden = path.last().copied().unwrap_or_default();
    schema.rules.retain(|rule| !rule.rule.split(|c: char| !c.is_alphanumeric()).any(|word| word == hidden));
    for keyword in [Keyword::Default, Keyword::Examples] {
        if let Some(mut value) = schema.keywords.remove(&keyword) {
            remove(&mut value, path);
            schema.keywords.set(keyword, value);
        }
    }
}

fn forget_mentions(definition: &mut Definition, path: &[&str]) {
    forget_in_values_and_rules(&mut definition.schema, path);
    if let Some(custom) = definition.kind.as_mut().and_then(|kind| kind.custom.as_mut()) {
        let hidden = format!(".{}", path.join("."));
        let is_below = |json_path: &str| {
            json_path.strip_prefix(&hidden).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        custom.printer_columns.retain(|column| !is_below(&column.json_path));
        custom.selectable_fields.retain(|field| !is_below(field));
    }
}

/// Removes the fields and alternatives that hold a hidden type, and any other reference to one.
fn forget(schema: &mut Schema, hidden: &[bool]) {
    fn holds(schema: &Schema, hidden: &[bool]) -> bool {
        schema.target().is_some_and(|id| hidden[id.0])
            || schema.items.iter().chain(&schema.values).any(|inner| holds(inner, hidden))
    }
    for field in schema.fields.extract_if(.., |field| holds(&field.schema, hidden)).collect::<Vec<_>>() {
        remove_field(schema, &[&field.name]);
    }
    for part in schema.parts.iter_mut().filter(|part| matches!(part.role, Role::OneOf | Role::AnyOf | Role::Subtypes)) {
        part.schemas.retain(|option| !holds(option, hidden));
    }
    schema.parts.retain(|part| !part.schemas.is_empty());
    schema.refs.retain(|reference| !matches!(reference, crate::model::Reference::To(id) if hidden[id.0]));
}
