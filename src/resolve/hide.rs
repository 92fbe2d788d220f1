//! Takes fields out of a model, together with whatever would give them away.

use foldhash::HashSet;
use serde_json::Value;

use crate::config::Selector;
use crate::model::{Api, Keyword, Reference, Role, Schema, Text};

/// The names of the fields that were hidden.
#[derive(Debug, Default)]
pub struct HiddenFields(HashSet<Text>);

impl HiddenFields {
    /// Takes them out of a value of this schema, and returns their paths. A namesake that was not hidden stays.
    pub fn remove_from(&self, api: &Api, schema: &Schema, value: &mut Value) -> Vec<Vec<Text>> {
        let (flat, anything) = (api.flatten(schema), Schema::default());
        let mut removed = Vec::new();
        let mut descend = |step: Text, schema: Option<&Schema>, inner: &mut Value| {
            let below = self.remove_from(api, schema.unwrap_or(&anything), inner);
            removed.extend(below.into_iter().map(|path| [step.clone()].into_iter().chain(path).collect::<Vec<_>>()));
        };
        match value {
            _ if self.0.is_empty() => {}
            Value::Array(items) => {
                items.iter_mut().enumerate().for_each(|(at, item)| descend(at.to_string().into(), flat.items(), item))
            }
            Value::Object(entries) => {
                let options = flat.parts().flat_map(|part| &part.schemas).flat_map(|option| api.flatten(option).layers);
                let holders: Vec<&Schema> = flat.layers.iter().copied().chain(options).collect();
                let schema_of = |name: &str| holders.iter().find_map(|holder| holder.field(name)).or(flat.values());
                let gone: Vec<Text> = entries
                    .keys()
                    .filter(|name| self.0.contains(name.as_str()) && schema_of(name).is_none())
                    .map(Text::from)
                    .collect();
                entries.retain(|name, _| !gone.iter().any(|hidden| hidden == name));
                entries.iter_mut().for_each(|(name, entry)| descend(name.into(), schema_of(name), entry));
                removed.extend(gone.into_iter().map(|name| vec![name]));
            }
            _ => {}
        }
        removed
    }
}

/// Removes the fields that the selectors name, and those that hold a hidden type.
/// A field of a shared type is hidden wherever that type is used.
pub fn hide_fields(api: &mut Api, selectors: &[Selector], hidden_types: &[bool]) -> HiddenFields {
    let mut names = HashSet::default();
    for selector in selectors {
        let starts: Vec<_> =
            api.each_definition().filter_map(|(id, found)| Some((id, selector.field_path(found)?))).collect();
        for (start, path) in starts {
            // An `allOf` or a choice may hold the field more than once.
            while let Some((holder, rest)) = api.holder_of(start, &path) {
                remove_field(&mut api[holder].schema, rest);
                names.extend(path.last().copied().map(Text::from));
            }
        }
    }
    api.schemas_mut()
        .for_each(|outermost| outermost.walk_mut(&mut |schema| forget_types(schema, hidden_types, &mut names)));
    let hidden = HiddenFields(names);
    if !hidden.0.is_empty() {
        remove_mentions(api, &hidden);
    }
    hidden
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
}

/// Removes the fields and alternatives that hold a hidden type, and any other reference to one.
fn forget_types(schema: &mut Schema, hidden: &[bool], names: &mut HashSet<Text>) {
    let holds = |schema: &Schema| schema.held_type().is_some_and(|id| hidden[id.0]);
    for field in schema.fields.extract_if(.., |field| holds(&field.schema)).collect::<Vec<_>>() {
        remove_field(schema, &[&field.name]);
        names.insert(field.name);
    }
    for part in schema.parts.iter_mut().filter(|part| matches!(part.role, Role::OneOf | Role::AnyOf | Role::Subtypes)) {
        part.schemas.retain(|option| !holds(option));
    }
    schema.parts.retain(|part| !part.schemas.is_empty());
    schema.refs.retain(|reference| !matches!(reference, Reference::To(id) if hidden[id.0]));
}

/// Rules, sample values and printer columns name fields too.
fn remove_mentions(api: &mut Api, hidden: &HiddenFields) {
    let shapes = api.clone();
    for outermost in api.schemas_mut() {
        outermost.walk_mut(&mut |schema| {
            let is_gone = |word: &str| hidden.0.contains(word) && !schema.fields.iter().any(|field| field.name == word);
            let accessed = |rule: &str| {
                rule.split('.')
                    .skip(1)
                    .any(|rest| is_gone(rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(rest)))
            };
            schema.rules.retain(|rule| !accessed(&rule.rule));
            for keyword in [Keyword::Default, Keyword::Examples] {
                let Some(mut said) = schema.keyword(&keyword).cloned() else { continue };
                let values = match &mut said {
                    Value::Array(examples) if keyword == Keyword::Examples => &mut examples[..],
                    one => std::slice::from_mut(one),
                };
                values.iter_mut().for_each(|value| _ = hidden.remove_from(&shapes, schema, value));
                schema.keywords.set(keyword, said);
            }
        });
    }
    for content in api.operations.iter_mut().flat_map(|operation| operation.contents_mut()) {
        let Some(schema) = &content.schema else { continue };
        content
            .examples
            .iter_mut()
            .filter_map(|example| example.value.as_mut())
            .for_each(|value| _ = hidden.remove_from(&shapes, schema, value));
    }
    for (id, _) in shapes.kinds() {
        let Some(custom) = api[id].kind.as_mut().and_then(|kind| kind.custom.as_mut()) else { continue };
        let is_gone = |json_path: &str| {
            let steps: Vec<&str> = json_path.split('[').next().unwrap_or_default().split('.').skip(1).collect();
            steps.iter().any(|step| hidden.0.contains(*step)) && shapes.holder_of(id, &steps).is_none()
        };
        custom.printer_columns.retain(|column| !is_gone(&column.json_path));
        custom.selectable_fields.retain(|field| !is_gone(field));
        custom.scale = custom.scale.take().map(|paths| {
            if is_gone(&paths.spec_replicas) || is_gone(&paths.status_replicas) { Default::default() } else { paths }
        });
    }
}
