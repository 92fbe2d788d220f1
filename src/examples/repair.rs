//! Edits a value until its CEL rules hold.
//!
//! Rules are not taken apart. The fields and strings that they mention suggest edits, and an edit stays if
//! fewer rules break. That covers "exactly one of", "required when" and their many spellings.

use serde_json::Value;

use super::generate::{Generator, Slot};
use crate::model::{Keyword, Schema, Text};

const MAX_EDITS: usize = 6;
const MAX_CANDIDATES: usize = 48;

impl Generator<'_, '_> {
    pub fn repair(&mut self, schema: &Schema, mut value: Value, name: &str) -> Value {
        let mut problems = self.count_problems(schema, &value);
        for _ in 0..MAX_EDITS {
            if problems == 0 || self.fuel == 0 {
                break;
            }
            let rules = self.checker.api.flatten(schema).layers.into_iter().flat_map(|layer| &layer.rules);
            let text: String = rules.map(|rule| rule.rule.as_str()).collect::<Vec<_>>().join(" ");
            let edited = self.edits(schema, &value, name, &text, 0);
            let Some((fewer, better)) = self.better(schema, &edited, problems).or_else(|| {
                // Choosing a type often needs its field too, and neither edit helps alone.
                edited.iter().take(MAX_EDITS).find_map(|once| {
                    let twice = self.edits(schema, once, name, &text, 0);
                    self.better(schema, &twice, problems)
                })
            }) else {
                break;
            };
            (problems, value) = (fewer, better);
        }
        value
    }

    fn better(&mut self, schema: &Schema, candidates: &[Value], problems: usize) -> Option<(usize, Value)> {
        let mut scored =
            candidates.iter().map_while(|value| (self.fuel > 0).then(|| (self.count_problems(schema, value), value)));
        scored.find(|(count, _)| *count < problems).map(|(count, value)| (count, value.clone()))
    }

    /// Copies of the value that each differ in one place that the rules mention.
    fn edits(&mut self, schema: &Schema, value: &Value, name: &str, rules: &str, depth: usize) -> Vec<Value> {
        let flat = self.checker.api.flatten(schema);
        let mut edited = Vec::new();
        match value {
            _ if depth > 3 => {}
            Value::Object(entries) => {
                let position = |name: &Text| {
                    rules
                        .match_indices(name.as_str())
                        .map(|(at, _)| at)
                        .find(|at| is_field_access(rules, *at, name.len()))
                };
                let mut fields: Vec<_> =
                    flat.fields().into_iter().filter_map(|field| Some((position(field.name)?, field))).collect();
                fields.sort_by_key(|(at, field)| (entries.contains_key(field.name.as_str()), *at));
                for (_, field) in fields.into_iter().take(MAX_CANDIDATES) {
                    let present = entries.get(field.name.as_str());
                    let base = present.cloned().unwrap_or_else(|| self.value(&field.schema, Slot::named(field.name)));
                    let variants = self.edits(&field.schema, &base, field.name, rules, depth + 1);
                    for variant in present.is_none().then_some(base).into_iter().chain(variants) {
                        let mut copy = entries.clone();
                        copy.insert(field.name.to_string(), variant);
                        edited.push(copy.into());
                    }
                    if present.is_some() && !field.required {
                        edited.push(entries.clone().into_iter().filter(|(key, _)| **key != **field.name).collect());
                    }
                    if edited.len() > MAX_CANDIDATES {
                        break;
                    }
                }
            }
            Value::Array(items) => {
                let Some(of_items) = flat.items() else { return edited };
                for first in
                    items.first().map(|first| self.edits(of_items, first, name, rules, depth + 1)).unwrap_or_default()
                {
                    edited.push([first].into_iter().chain(items[1..].iter().cloned()).collect());
                }
                let another = self.value(of_items, Slot { variant: items.len(), ..Slot::named(name) });
                edited.push(items.iter().cloned().chain([another]).collect());
            }
            Value::Bool(flag) => edited.push((!flag).into()),
            Value::String(_) => match flat.keyword(&Keyword::Enum).and_then(Value::as_array) {
                Some(allowed) => edited.extend(allowed.iter().take(8).cloned()),
                None => edited.extend(
                    quoted(rules)
                        .flat_map(|text| [Some(text.to_owned()), super::pattern::sample(text, 1)])
                        .flatten()
                        .take(12)
                        .map(Value::String),
                ),
            },
            Value::Number(_) => {
                let numbers =
                    rules.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<i32>().ok());
                edited.extend(
                    numbers.take(4).map(i64::from).flat_map(|number| [number, number + 1]).chain([2]).map(Value::from),
                );
            }
            Value::Null => {}
        }
        edited.retain(|candidate| candidate != value);
        edited.dedup();
        edited.truncate(MAX_CANDIDATES);
        edited
    }
}

fn is_field_access(rules: &str, at: usize, length: usize) -> bool {
    rules[..at].ends_with(['.', '?']) && !rules[at + length..].starts_with(char::is_alphanumeric)
}

fn quoted(rules: &str) -> impl Iterator<Item = &str> {
    rules.split(['\'', '"']).skip(1).step_by(2)
}
