//! What is inside a value, one level down, with as much of what it inherits as is worth repeating.

use std::borrow::Cow;

use rayon::prelude::*;
use serde_json::Value;

use super::facts;
use crate::model::{Api, DefId, Flat, Part, Role, Schema, Text};
use crate::text::count;

/// How many types, and about how many rows of them, are repeated in a place that inherits them. The rest are pointed
/// at, or the output would grow with the square of the input.
const INHERITED_TYPES: usize = 24;
const INHERITED_ROWS: usize = 1_000;
/// In a very large API, the places share this many rows, down to the least that each gets.
const ALL_INHERITED_ROWS: usize = 2_000_000;
const LEAST_INHERITED_ROWS: usize = 50;

pub enum Member<'s> {
    Field {
        name: &'s Text,
        required: bool,
        schema: Cow<'s, Schema>,
    },
    /// Something that is no field, under a few words that say what it is.
    Part {
        words: Text,
        pattern: Option<&'s Text>,
        schema: Cow<'s, Schema>,
    },
    Choice(&'s Part),
}

pub fn of<'s>(flat: &Flat<'s>) -> Vec<Member<'s>> {
    let fields = flat.fields().into_iter().map(|field| Member::Field {
        name: field.name,
        required: field.required,
        schema: field.schema,
    });
    let mut members: Vec<Member> = fields.collect();
    let part =
        |words: &str, pattern, schema| Member::Part { words: words.into(), pattern, schema: Cow::Borrowed(schema) };
    let others = flat.values().filter(|_| !members.is_empty());
    for found in flat.parts().filter(|found| facts::only_requirements(found).is_none()) {
        let (words, pattern) = match &found.role {
            Role::OneOf | Role::AnyOf | Role::Subtypes => {
                members.push(Member::Choice(found));
                continue;
            }
            Role::Tuple => {
                members.extend(
                    found.schemas.iter().enumerate().map(|(at, item)| part(&format!("item {}", at + 1), None, item)),
                );
                continue;
            }
            Role::Pattern(pattern) => ("keys matching", Some(pattern)),
            Role::Dependent(name) => ("when there is", Some(name)),
            Role::Also => ("and", None),
            Role::Not => ("must not match", None),
            Role::If => ("if", None),
            Role::Then => ("then", None),
            Role::Else => ("otherwise", None),
            Role::Keys => ("each key", None),
            Role::Contains => ("some item", None),
            Role::Content => ("once decoded", None),
        };
        members.extend(found.schemas.iter().map(|schema| part(words, pattern, schema)));
    }
    members.extend(others.map(|values| part("any other key", None, values)));
    members
}

/// A row that leads to a type whose fields are not repeated.
pub fn pointer<'s>(id: DefId) -> Member<'s> {
    Member::Part { words: "all of".into(), pattern: None, schema: Cow::Owned(Schema::to(id)) }
}

pub struct Inheritance<'a> {
    api: &'a Api,
    /// By [`DefId`]: about how many rows it fills.
    sizes: Vec<usize>,
    rows_allowed: usize,
}

impl<'a> Inheritance<'a> {
    pub fn new(api: &'a Api) -> Self {
        let size = |schema: &Schema| {
            let mut rows = 0;
            schema.walk(&mut |inner| {
                let of_keywords: usize = inner.keywords.iter().map(|(_, said)| weight(said)).sum();
                rows += 1 + (inner.description.len() + of_keywords) / 200;
            });
            rows
        };
        let share = ALL_INHERITED_ROWS / (api.definitions.len() + api.operations.len()).max(1);
        Self {
            api,
            sizes: api.definitions.par_iter().map(|definition| size(&definition.schema)).collect(),
            rows_allowed: share.clamp(LEAST_INHERITED_ROWS, INHERITED_ROWS),
        }
    }

    pub fn is_worth_repeating(&self, id: DefId) -> bool {
        self.sizes[id.0] <= self.rows_allowed
    }

    /// A schema with what it inherits, and its members.
    pub fn merged<'s>(&self, schema: &'s Schema) -> (Flat<'s>, Vec<Member<'s>>)
    where
        'a: 's,
    {
        let (mut entered, mut left_out, mut rows) = (Vec::new(), Vec::new(), 0);
        let flat = self.api.flatten_where(schema, |id| {
            let has_room = entered.len() < INHERITED_TYPES && rows + self.sizes[id.0] <= self.rows_allowed;
            if has_room && !entered.contains(&id) {
                entered.push(id);
                rows += self.sizes[id.0];
            }
            left_out.extend((!entered.contains(&id)).then_some(id));
            entered.contains(&id)
        });
        left_out.sort_unstable();
        left_out.dedup();
        let has_members = |id: &DefId| !is_leaf(&self.api[*id].schema);
        let members = left_out.into_iter().filter(has_members).map(pointer).chain(of(&flat)).collect();
        (flat, members)
    }

    /// The members of a type or a body, through every list, map and reference around them.
    pub fn outer_members<'s>(&self, schema: &'s Schema) -> Vec<Member<'s>>
    where
        'a: 's,
    {
        let mut found = Vec::new();
        let mut next = Some(schema);
        // A list may hold itself, so the walk is bounded.
        for _ in 0..4 {
            let Some((flat, members)) = next.map(|schema| self.merged(schema)) else { break };
            found.extend(members);
            next = flat.items().or(flat.values().filter(|_| flat.layers.iter().all(|layer| layer.fields.is_empty())));
            if !found.is_empty() && next.is_none_or(|inner| inner.held_type().is_some()) {
                break;
            }
        }
        found
    }

    /// What opening a value of this schema shows, in words; nothing if it has no members.
    pub fn contents(&self, schema: &Schema) -> Text {
        if is_leaf(schema) { Text::new() } else { summary(&self.outer_members(schema)) }
    }
}

/// About how many bytes a value adds to a page.
fn weight(value: &Value) -> usize {
    /// With its markup, so that four values of an enum count as a row.
    const LEAST: usize = 50;
    match value {
        Value::String(text) => text.len().max(LEAST),
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(entries) => entries.iter().map(|(key, entry)| key.len() + weight(entry)).sum(),
        _ => LEAST,
    }
}

fn is_leaf(schema: &Schema) -> bool {
    schema.refs.is_empty() && schema.children().next().is_none()
}

pub fn summary(members: &[Member]) -> Text {
    match (members.iter().filter(|member| matches!(member, Member::Field { .. })).count(), members) {
        (_, []) => Text::new(),
        (0, [Member::Choice(choice)]) => count(choice.schemas.len(), "option").into(),
        (0, _) => "details".into(),
        (fields, _) => count(fields, "field").into(),
    }
}
