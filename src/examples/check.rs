//! Checks a value against a schema of the model: the generator's candidates, and the user's manifests.

use std::fmt;

use serde_json::{Map, Value};

use super::pattern::Patterns;
use super::rules::Rules;
use crate::model::{Api, Flat, Keyword, Part, Role, Schema, Text, Type, literal};

/// How many schemas one check may look at. Choices within choices multiply, and past this the value passes.
const FUEL: usize = 20_000;
const MAX_NESTING: usize = 64;

/// One way in which a value does not fit its schema.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The keys and array positions that lead to the place.
    pub path: Vec<Text>,
    /// What is wrong there.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.is_empty() {
            write!(f, "the value {}", self.message)
        } else {
            write!(f, "`{}` {}", self.path.join("."), self.message)
        }
    }
}

pub struct Checker<'a> {
    pub api: &'a Api,
    pub patterns: Patterns,
    rules: Rules,
}

impl<'a> Checker<'a> {
    pub fn new(api: &'a Api) -> Self {
        Self { api, patterns: Patterns::default(), rules: Rules::default() }
    }

    /// As a JSON Schema validator would judge, with CEL rules too.
    pub fn problems(&self, schema: &Schema, value: &Value) -> Vec<Problem> {
        self.run(schema, value, Mode::Validator).problems
    }

    /// As an API server would: a field that the schema does not list is a problem too, and null is "not set".
    pub fn manifest_problems(&self, schema: &Schema, value: &Value) -> Vec<Problem> {
        self.run(schema, value, Mode::Server).problems
    }

    /// How many problems a validator finds, and how many schemas it took to find them.
    pub fn count(&self, schema: &Schema, value: &Value) -> (usize, usize) {
        let run = self.run(schema, value, Mode::Counting);
        (run.count, FUEL - run.fuel)
    }

    fn run(&self, schema: &Schema, value: &Value, mode: Mode) -> Run<'_, 'a> {
        let mut run =
            Run { checker: self, path: Vec::new(), problems: Vec::new(), count: 0, fuel: FUEL, nesting: 0, mode };
        run.check(schema, value);
        run
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Server,
    Validator,
    /// As a validator, without putting problems into words, which is most of the work when alternatives are tried.
    Counting,
}

struct Run<'c, 'a> {
    checker: &'c Checker<'a>,
    path: Vec<Text>,
    problems: Vec<Problem>,
    count: usize,
    fuel: usize,
    nesting: usize,
    mode: Mode,
}

pub fn has_type(value: &Value, wanted: Type) -> bool {
    match wanted {
        Type::Object => value.is_object(),
        Type::Array => value.is_array(),
        Type::Integer => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        Type::Number => value.is_number(),
        Type::String => value.is_string(),
        Type::Boolean => value.is_boolean(),
        Type::Null => value.is_null(),
    }
}

impl Run<'_, '_> {
    fn report(&mut self, message: impl fmt::Display) {
        self.count += 1;
        if self.mode != Mode::Counting {
            self.problems.push(Problem { path: self.path.clone(), message: message.to_string() });
        }
    }

    fn inside(&mut self, step: impl Into<Text>, look: impl FnOnce(&mut Self)) {
        if self.mode == Mode::Counting {
            return look(self);
        }
        self.path.push(step.into());
        look(self);
        self.path.pop();
    }

    fn passes(&mut self, schema: &Schema, value: &Value) -> bool {
        let (before, mode) = (self.count, std::mem::replace(&mut self.mode, Mode::Counting));
        self.check(schema, value);
        self.mode = mode;
        std::mem::replace(&mut self.count, before) == before
    }

    fn check(&mut self, schema: &Schema, value: &Value) {
        if self.fuel == 0
            || self.nesting == MAX_NESTING
            || (value.is_null() && (self.mode == Mode::Server || schema.types.contains(&Type::Null)))
        {
            return;
        }
        self.fuel -= 1;
        let flat = self.checker.api.flatten(schema);
        let only_allows_null =
            |layer: &Schema| layer.types == [Type::Null] && !(layer.refs.is_empty() && layer.parts.is_empty());
        let mut typed = flat.layers.iter().filter(|layer| !layer.types.is_empty() && !only_allows_null(layer));
        if let Some(layer) = typed.find(|layer| !layer.types.iter().any(|wanted| has_type(value, *wanted))) {
            let names = || layer.types.iter().map(<&str>::from).collect::<Vec<_>>().join(" or ");
            return self.report(fmt::from_fn(|f| write!(f, "must be of type {}", names())));
        }
        self.nesting += 1;
        for layer in &flat.layers {
            for (keyword, limit) in layer.keywords.iter() {
                if self.breaks(keyword, limit, value) {
                    self.report(fmt::from_fn(|f| {
                        write!(f, "does not satisfy `{}: {}`", keyword.as_ref(), literal(limit))
                    }));
                }
            }
            self.check_parts(&layer.parts, value);
        }
        match value {
            Value::Object(entries) => self.check_object(&flat, entries),
            Value::Array(items) => self.check_array(&flat, items),
            _ => {}
        }
        for rule in self.checker.rules.broken(self.checker.api, &flat, value) {
            self.report(format_args!(
                "breaks the rule: {}",
                if rule.message.is_empty() { &rule.rule } else { &rule.message }
            ));
        }
        self.nesting -= 1;
    }

    fn breaks(&self, keyword: &Keyword, limit: &Value, value: &Value) -> bool {
        use Keyword::*;
        let size = match (keyword, value) {
            (Never, _) => return true,
            (Const, _) => return limit != value,
            (Enum, _) => return limit.as_array().is_some_and(|allowed| !allowed.contains(value)),
            (Pattern, Value::String(text)) => {
                return limit
                    .as_str()
                    .is_some_and(|pattern| self.checker.patterns.matches(pattern, text) == Some(false));
            }
            (UniqueItems, Value::Array(items)) => {
                return items.iter().collect::<foldhash::HashSet<_>>().len() < items.len();
            }
            (DependentRequired, Value::Object(entries)) => {
                let needed = limit.as_object().into_iter().flatten().filter(|(name, _)| entries.contains_key(*name));
                return needed
                    .filter_map(|(_, names)| names.as_array())
                    .flatten()
                    .filter_map(Value::as_str)
                    .any(|name| !entries.contains_key(name));
            }
            (Minimum | ExclusiveMinimum | Maximum | ExclusiveMaximum | MultipleOf, Value::Number(number)) => {
                number.as_f64().unwrap_or_default()
            }
            (MinLength | MaxLength, Value::String(text)) => text.chars().count() as f64,
            (MinItems | MaxItems, Value::Array(items)) => items.len() as f64,
            (MinProperties | MaxProperties, Value::Object(entries)) => entries.len() as f64,
            _ => return false,
        };
        limit.as_f64().is_some_and(|limit| match keyword {
            ExclusiveMinimum => size <= limit,
            ExclusiveMaximum => size >= limit,
            MultipleOf => (size / limit - (size / limit).round()).abs() > 1e-9,
            Minimum | MinLength | MinItems | MinProperties => size < limit,
            _ => size > limit,
        })
    }

    fn check_parts(&mut self, parts: &[Part], value: &Value) {
        let mut condition_holds = false;
        for Part { role, schemas } in parts {
            let Some(first) = schemas.first() else { continue };
            match role {
                Role::AnyOf if !schemas.iter().any(|option| self.passes(option, value)) => {
                    self.report("matches none of its alternatives")
                }
                Role::OneOf => match schemas.iter().filter(|option| self.passes(option, value)).take(2).count() {
                    0 => self.report("matches none of its alternatives"),
                    2 if self.fuel > 0 => self.report("matches more than one of its alternatives"),
                    _ => {}
                },
                Role::Not if self.passes(first, value) && self.fuel > 0 => self.report("matches what it must not"),
                Role::If => condition_holds = self.passes(first, value),
                Role::Then | Role::Else if condition_holds == (*role == Role::Then) => self.check_in_part(first, value),
                Role::Dependent(name) if value.get(name.as_str()).is_some() => self.check_in_part(first, value),
                Role::Keys => value
                    .as_object()
                    .into_iter()
                    .flat_map(Map::keys)
                    .for_each(|key| self.inside(key, |run| run.check(first, &key.as_str().into()))),
                Role::Contains
                    if value.as_array().is_some_and(|items| !items.iter().any(|item| self.passes(first, item))) =>
                {
                    self.report("lacks an item that it must contain");
                }
                _ => {}
            }
        }
    }

    /// A part lists only some of the fields, so the others are not unknown.
    fn check_in_part(&mut self, schema: &Schema, value: &Value) {
        let mode = self.mode;
        self.mode = if mode == Mode::Server { Mode::Validator } else { mode };
        self.check(schema, value);
        self.mode = mode;
    }

    fn check_object(&mut self, flat: &Flat, entries: &Map<String, Value>) {
        let field = |name: &'_ str| flat.layers.iter().find_map(|layer| layer.field(name));
        for name in flat.required().filter(|name| !entries.contains_key(name.as_str())) {
            // The server fills in a default before it checks.
            if !(self.mode == Mode::Server
                && field(name).is_some_and(|field| field.keyword(&Keyword::Default).is_some()))
            {
                self.inside(name.clone(), |run| run.report("is required"));
            }
        }
        let is_strict = self.mode == Mode::Server
            && !flat.flag(&Keyword::PreserveUnknownFields)
            && !flat.flag(&Keyword::EmbeddedResource);
        let is_closed = flat.keyword(&Keyword::AdditionalProperties).is_some()
            || (is_strict && flat.layers.iter().any(|layer| !layer.fields.is_empty()));
        for (name, value) in entries {
            let by_pattern = flat.parts().filter(|part| matches!(&part.role, Role::Pattern(pattern) if self.checker.patterns.matches(pattern, name) != Some(false)));
            let mut schemas: Vec<&Schema> = flat.layers.iter().filter_map(|layer| layer.field(name)).collect();
            // Several layers may each list a part of an object's fields.
            let is_partial = schemas.len() > 1;
            schemas.extend(by_pattern.flat_map(|part| &part.schemas));
            if schemas.is_empty() {
                schemas.extend(flat.values());
            }
            let is_in_a_part = || {
                flat.parts()
                    .flat_map(|part| &part.schemas)
                    .any(|part| self.checker.api.flatten(part).layers.iter().any(|layer| layer.field(name).is_some()))
            };
            let is_unknown = schemas.is_empty() && is_closed && !is_in_a_part();
            self.inside(name, |run| {
                if is_unknown {
                    run.report("is not a known field");
                }
                schemas.into_iter().for_each(|schema| {
                    if is_partial { run.check_in_part(schema, value) } else { run.check(schema, value) }
                });
            });
        }
    }

    fn check_array(&mut self, flat: &Flat, items: &[Value]) {
        let tuple = flat.parts().find(|part| part.role == Role::Tuple).map_or(&[][..], |part| &part.schemas);
        for (position, item) in items.iter().enumerate() {
            match tuple.get(position).or(flat.items()) {
                Some(schema) => self.inside(position.to_string(), |run| run.check(schema, item)),
                None if flat.keyword(&Keyword::AdditionalItems).is_some() => return self.report("has too many items"),
                None => {}
            }
        }
    }
}
