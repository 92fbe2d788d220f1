//! Makes a value for a schema: candidates in order of plausibility, and the first that passes the check.

use serde_json::{Map, Value};

use super::check::{Checker, has_type};
use super::{Purpose, pattern, scalar};
use crate::config::preset::KUBERNETES_EXAMPLES;
use crate::model::{Flat, FlatField, Keyword, Part, Provenance, Role, Schema, Type};

/// How many schemas one example may look at, checks included. Past this it is left incomplete.
const FUEL: usize = 30_000;
const MAX_VALUES: usize = 1_000;
const MAX_NESTING: usize = 24;
const MAX_ITEMS: usize = 20;
const MAX_OPTIONS_TRIED: usize = 8;

/// `hint` says which fields to set and to what, as far as the schema allows.
pub fn generate(checker: &Checker, schema: &Schema, name: &str, purpose: Purpose, hint: Option<&Value>) -> Value {
    let optional_left = if purpose == Purpose::Response { 60 } else { 12 };
    let mut generator = Generator { checker, purpose, fuel: FUEL, optional_left, open: Vec::new() };
    generator.value(schema, Slot { name, hint, variant: 0 })
}

pub struct Generator<'c, 'a> {
    pub checker: &'c Checker<'a>,
    purpose: Purpose,
    pub fuel: usize,
    optional_left: usize,
    /// The schemas that the values being made stand for, by address, so that recursion is not entered by choice.
    open: Vec<usize>,
}

/// Where a value goes.
#[derive(Clone, Copy)]
pub struct Slot<'s> {
    pub name: &'s str,
    pub hint: Option<&'s Value>,
    /// Its position among the items of a list.
    pub variant: usize,
}

impl<'s> Slot<'s> {
    pub fn named(name: &'s str) -> Self {
        Self { name, hint: None, variant: 0 }
    }
}

fn address(schema: &Schema) -> usize {
    std::ptr::from_ref(schema).addr()
}

impl Generator<'_, '_> {
    pub fn count_problems(&mut self, schema: &Schema, value: &Value) -> usize {
        let (problems, work) = self.checker.count(schema, value);
        self.fuel = self.fuel.saturating_sub(work);
        problems
    }

    pub fn value(&mut self, schema: &Schema, slot: Slot) -> Value {
        if self.fuel == 0 || self.open.len() == MAX_NESTING {
            return Value::Object(Map::new());
        }
        self.fuel = self.fuel.saturating_sub(FUEL / MAX_VALUES);
        let flat = self.checker.api.flatten(schema);
        let hint = merged(self.preset(&flat), slot.hint);
        let slot = Slot { hint: hint.as_ref(), ..slot };
        if let Some(given) = self.given(&flat, slot) {
            return given;
        }
        self.open.push(flat.layers.last().map_or(0, |layer| address(layer)));
        let value = self.best_of_alternatives(&flat, slot);
        let value = if flat.layers.iter().any(|layer| !layer.rules.is_empty()) {
            self.repair(schema, value, slot.name)
        } else {
            value
        };
        self.open.pop();
        value
    }

    /// What the preset knows about one of Kubernetes' own types.
    fn preset(&self, flat: &Flat) -> Option<&'static Value> {
        let definition = &self.checker.api[flat.layers[0].target()?];
        let is_built_in = definition.group_version.is_some() && definition.provenance != Provenance::Recovered;
        is_built_in.then(|| KUBERNETES_EXAMPLES.of(definition))?
    }

    /// The first value that the hint or the schema itself offers and that fits.
    fn given(&mut self, flat: &Flat, slot: Slot) -> Option<Value> {
        let list = |keyword| flat.keyword(&keyword).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let is_structure = |value: &&Value| value.is_object() || value.is_array();
        if slot.hint.is_some_and(|hint| is_structure(&hint)) {
            return None;
        }
        // Generators of Go specs give every field its zero value as a default.
        let says_something = |value: &&Value| {
            !value.is_null() && **value != "" && **value != 0 && !value.as_object().is_some_and(Map::is_empty)
        };
        let suggested = list(Keyword::Examples)
            .iter()
            .chain(flat.keyword(&Keyword::Default))
            .filter(says_something)
            .filter(|_| slot.variant == 0);
        let allowed = list(Keyword::Enum).iter().filter(says_something).skip(slot.variant).chain(list(Keyword::Enum));
        let mut offered = slot
            .hint
            .into_iter()
            .chain(flat.keyword(&Keyword::Const))
            .chain(suggested)
            .chain(allowed)
            .take(MAX_OPTIONS_TRIED);
        offered
            .find(|value| self.count_problems(flat.layers[0], value) == 0)
            .map(|value| self.purpose.trimmed(self.checker.api, flat, value))
    }

    fn best_of_alternatives(&mut self, flat: &Flat, slot: Slot) -> Value {
        let is_plain = |layer: &&Schema| {
            layer.parts.is_empty()
                && layer.keyword(&Keyword::MaxProperties).is_none()
                && layer.keyword(&Keyword::DependentRequired).is_none()
        };
        if flat.layers.iter().all(is_plain) {
            return self.of_one_shape(flat, slot, true);
        }
        let mut best: Option<(usize, Value)> = None;
        let optional_left = self.optional_left;
        for (shape, with_optional) in self.shapes(flat).iter().flat_map(|shape| [(shape, true), (shape, false)]) {
            self.optional_left = optional_left;
            let offered = if shape.layers.len() > flat.layers.len() { self.given(shape, slot) } else { None };
            let mut value = offered.unwrap_or_else(|| self.of_one_shape(shape, slot, with_optional));
            set_discriminator(shape, &mut value);
            let problems = self.count_problems(flat.layers[0], &value);
            if best.as_ref().is_none_or(|(fewest, _)| problems < *fewest) {
                best = Some((problems, value));
            }
            if problems == 0 || self.fuel == 0 {
                break;
            }
        }
        best.map(|(_, value)| value).unwrap_or_default()
    }

    /// The schema together with one option of each of its choices, in a few combinations; then with its conditions.
    fn shapes<'s>(&self, flat: &Flat<'s>) -> Vec<Flat<'s>>
    where
        Self: 's,
    {
        let api = self.checker.api;
        let with = |shape: &Flat<'s>, more: &'s Schema| {
            let mut layers = shape.layers.clone();
            layers.extend(
                api.flatten(more)
                    .layers
                    .into_iter()
                    .filter(|layer| !shape.layers.iter().any(|known| std::ptr::eq(*known, *layer))),
            );
            Flat { layers }
        };
        let mut finished = Vec::new();
        // Each shape, with how many of its choices have been made.
        let mut pending = vec![(flat.clone(), 0)];
        while let Some((shape, made)) = pending.pop().filter(|_| finished.len() < MAX_OPTIONS_TRIED) {
            let choice = shape.parts().filter(|part| matches!(part.role, Role::OneOf | Role::AnyOf)).nth(made);
            let Some(Part { schemas, .. }) = choice.filter(|_| made < MAX_NESTING) else {
                finished.push(shape);
                continue;
            };
            let mut options: Vec<&Schema> = schemas.iter().collect();
            options.sort_by_key(|option| option.types == [Type::Null] || self.is_open(option));
            pending.extend(
                options.into_iter().take(MAX_OPTIONS_TRIED).rev().map(|option| (with(&shape, option), made + 1)),
            );
        }
        let conditional = flat
            .parts()
            .filter(|part| matches!(part.role, Role::Then | Role::Else | Role::Contains | Role::Dependent(_)));
        let extended: Vec<Flat> = conditional
            .flat_map(|part| &part.schemas)
            .take(MAX_OPTIONS_TRIED)
            .map(|branch| with(&finished[0], branch))
            .collect();
        finished.extend(extended);
        finished
    }

    fn is_open(&self, schema: &Schema) -> bool {
        let flat = self.checker.api.flatten(schema);
        let inner = flat.items().or(flat.values()).map(|inner| self.checker.api.flatten(inner));
        inner.unwrap_or(flat).layers.last().is_some_and(|layer| self.open.contains(&address(layer)))
    }

    fn of_one_shape(&mut self, flat: &Flat, slot: Slot, with_optional: bool) -> Value {
        match type_of(flat, slot.hint) {
            Type::Object => self.object(flat, slot, with_optional),
            Type::Array => self.array(flat, slot),
            Type::Null => Value::Null,
            wanted => {
                let mut candidates = scalar::candidates(flat, wanted, slot.name, slot.variant).peekable();
                let first = candidates.peek().cloned().unwrap_or_default();
                let is_free = flat
                    .layers
                    .iter()
                    .all(|layer| layer.keywords.is_empty() && layer.rules.is_empty() && layer.parts.is_empty());
                if is_free {
                    first
                } else {
                    candidates.find(|value| self.count_problems(flat.layers[0], value) == 0).unwrap_or(first)
                }
            }
        }
    }

    fn array(&mut self, flat: &Flat, slot: Slot) -> Value {
        let tuple = flat.parts().find(|part| part.role == Role::Tuple).map_or(&[][..], |part| &part.schemas);
        let contained = flat.parts().find(|part| part.role == Role::Contains).and_then(|part| part.schemas.first());
        let hints = slot.hint.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let fewest = scalar::limit(flat, &Keyword::MinItems, f64::max).unwrap_or_default() as usize;
        let most =
            scalar::limit(flat, &Keyword::MaxItems, f64::min).map_or(MAX_ITEMS, |most| MAX_ITEMS.min(most as usize));
        let wanted = usize::from(flat.items().or(contained).is_some_and(|items| !self.is_open(items)));
        let anything = Schema::default();
        // The items of a list that is really a map need their keys.
        let keys = flat.keyword(&Keyword::ListMapKeys).and_then(Value::as_array).filter(|_| hints.is_empty());
        let keyed = keys.zip(flat.items()).map(|(keys, items)| {
            let fields = self.checker.api.flatten(items).fields();
            let needs_value = |field: &&FlatField| {
                keys.contains(&field.name.as_str().into()) && field.schema.keyword(&Keyword::Default).is_none()
            };
            Schema {
                required: fields
                    .iter()
                    .filter(needs_value)
                    .map(|field| field.name.clone())
                    .chain(items.required.clone())
                    .collect(),
                ..items.clone()
            }
        });
        let item = |variant| {
            let schema = tuple.get(variant).or(keyed.as_ref()).or(flat.items()).or(contained).unwrap_or(&anything);
            self.value(schema, Slot { name: slot.name, hint: hints.get(variant), variant })
        };
        (0..wanted.max(fewest).max(tuple.len()).max(hints.len()).min(most)).map(item).collect()
    }

    fn object(&mut self, flat: &Flat, slot: Slot, with_optional: bool) -> Value {
        let fields = flat.fields();
        let hints = slot.hint.and_then(Value::as_object);
        let mut entries = Map::new();
        for (name, hint) in hints.into_iter().flatten().filter(|(_, hint)| !hint.is_null()) {
            let field = fields.iter().find(|field| field.name == name).map(|field| &*field.schema);
            match field.or(flat.values()) {
                Some(schema) => {
                    entries.insert(name.clone(), self.value(schema, Slot { name, hint: Some(hint), variant: 0 }))
                }
                None if fields.is_empty() => entries.insert(name.clone(), hint.clone()),
                None => None,
            };
        }
        let depth = self.open.len();
        for (position, field) in fields.iter().enumerate() {
            let is_wanted =
                field.required || (with_optional && hints.is_none() && self.takes_optional(field, position, depth));
            if is_wanted
                && !entries.contains_key(field.name.as_str())
                && !self.purpose.leaves_out(self.checker.api, &field.schema)
            {
                self.optional_left = self.optional_left.saturating_sub(usize::from(!field.required));
                entries.insert(
                    field.name.to_string(),
                    self.value(&field.schema, Slot { name: field.name, hint: None, variant: slot.variant }),
                );
            }
        }
        self.complete(flat, &fields, &mut entries, with_optional && hints.is_none());
        Value::Object(entries)
    }

    fn takes_optional(&self, field: &FlatField, position: usize, depth: usize) -> bool {
        let has_example = || self.checker.api.flatten(&field.schema).keyword(&Keyword::Examples).is_some();
        let is_welcome = match self.purpose {
            Purpose::Manifest => false,
            Purpose::Response => depth <= 4,
            Purpose::Request | Purpose::Document => depth <= 3 && (position < [0, 5, 3, 2][depth] || has_example()),
        };
        is_welcome
            && self.optional_left > 0
            && !field.schema.is_deprecated()
            && !field.schema.flag(&Keyword::Never)
            && !self.is_open(&field.schema)
    }

    /// Adds the required names that are no fields, what present fields depend on, and entries up to the least size.
    fn complete(&mut self, flat: &Flat, fields: &[FlatField], entries: &mut Map<String, Value>, show_a_key: bool) {
        let anything = Schema::default();
        let by_pattern = flat.parts().find_map(|part| {
            if let Role::Pattern(pattern) = &part.role { Some((pattern, part.schemas.first()?)) } else { None }
        });
        let dependencies = flat.keyword(&Keyword::DependentRequired).and_then(Value::as_object).into_iter().flatten();
        let needed = dependencies
            .filter(|(name, _)| entries.contains_key(*name))
            .filter_map(|(_, names)| names.as_array())
            .flatten();
        let unlisted =
            flat.required().map(|name| name.as_str()).filter(|name| !fields.iter().any(|field| field.name == name));
        let mut names: Vec<String> = unlisted.chain(needed.filter_map(Value::as_str)).map(str::to_owned).collect();

        let is_map = fields.is_empty()
            && flat.values().or(by_pattern.map(|(_, of)| of)).is_some_and(|values| !self.is_open(values));
        let fewest = scalar::limit(flat, &Keyword::MinProperties, f64::max).unwrap_or_default() as usize;
        let missing =
            fewest.max(usize::from(is_map && show_a_key)).min(MAX_ITEMS).saturating_sub(entries.len() + names.len());
        let spare_fields = fields.iter().map(|field| field.name.to_string()).filter(|name| !entries.contains_key(name));
        let keys = flat.parts().find(|part| part.role == Role::Keys).and_then(|part| part.schemas.first());
        let made_up_key = |variant: usize| match (by_pattern.filter(|_| flat.values().is_none()), keys) {
            (Some((pattern, _)), _)
                if variant == 0 && self.checker.patterns.matches(pattern, "example") == Some(true) =>
            {
                "example".into()
            }
            (Some((pattern, _)), _) => pattern::sample(pattern, 3 + variant).unwrap_or_default(),
            (None, Some(keys)) => {
                self.value(keys, Slot { variant, ..Slot::named("") }).as_str().unwrap_or("key").to_owned()
            }
            (None, None) => {
                if variant == 0 {
                    "key".into()
                } else {
                    format!("key{}", variant + 1)
                }
            }
        };
        names.extend(spare_fields.chain((0..).map(made_up_key)).take(missing).collect::<Vec<_>>());
        for name in names {
            let field = fields.iter().find(|field| *field.name == *name).map(|field| &*field.schema);
            let of_pattern =
                by_pattern.filter(|(pattern, _)| self.checker.patterns.matches(pattern, &name) != Some(false));
            let schema = field.or(of_pattern.map(|(_, of)| of)).or(flat.values()).unwrap_or(&anything);
            if !entries.contains_key(&name) {
                entries.insert(name.clone(), self.value(schema, Slot::named(&name)));
            }
        }
    }
}

/// The preset's value with a nearer hint laid over it.
pub fn merged(preset: Option<&Value>, hint: Option<&Value>) -> Option<Value> {
    match (preset, hint) {
        (Some(Value::Object(preset)), Some(Value::Object(hint))) => {
            let mut entries = hint.clone();
            for (name, value) in preset {
                entries.insert(name.clone(), merged(Some(value), hint.get(name))?);
            }
            Some(Value::Object(entries))
        }
        _ => hint.or(preset).cloned(),
    }
}

/// The type that every layer allows, or else the one that the keywords imply.
fn type_of(flat: &Flat, hint: Option<&Value>) -> Type {
    let typed = || flat.layers.iter().map(|layer| &layer.types).filter(|types| types.iter().any(|t| *t != Type::Null));
    let all_allow = |wanted: &Type| {
        typed().all(|types| types.contains(wanted) || (*wanted == Type::Integer && types.contains(&Type::Number)))
    };
    let mut allowed: Vec<Type> = typed().flatten().copied().filter(|t| *t != Type::Null).filter(all_allow).collect();
    allowed.sort_by_key(|wanted| !hint.is_some_and(|hint| has_type(hint, *wanted)));
    let has = |keywords: &[Keyword]| keywords.iter().any(|keyword| flat.keyword(keyword).is_some());
    let has_members =
        |layer: &&Schema| !layer.fields.is_empty() || !layer.required.is_empty() || layer.values.is_some();
    match allowed.first().or(typed().flatten().next()) {
        Some(wanted) => *wanted,
        None if flat.layers.iter().any(has_members)
            || flat.parts().any(|part| matches!(part.role, Role::Pattern(_))) =>
        {
            Type::Object
        }
        None if flat.items().is_some() || flat.parts().any(|part| part.role == Role::Tuple) => Type::Array,
        None if has(&[Keyword::PreserveUnknownFields, Keyword::MinProperties])
            || hint.is_some_and(Value::is_object) =>
        {
            Type::Object
        }
        None if has(&[Keyword::Minimum, Keyword::Maximum, Keyword::MultipleOf]) => Type::Number,
        None if flat
            .layers
            .iter()
            .any(|layer| layer.types == [Type::Null] && layer.refs.is_empty() && layer.parts.is_empty()) =>
        {
            Type::Null
        }
        None => Type::String,
    }
}

fn set_discriminator(shape: &Flat, value: &mut Value) {
    let field = shape.keyword(&Keyword::Discriminator).and_then(Value::as_str);
    let selecting = shape.keyword(&Keyword::DiscriminatorValues).and_then(|values| values.get(0));
    if let (Some(field), Some(selecting), Value::Object(entries)) = (field, selecting, value) {
        entries.insert(field.to_owned(), selecting.clone());
    }
}
