//! The one schema reader: JSON Schema from draft 3 to 2020-12, and every format's dialect of it.

use serde_json::Value;

use super::document::At;
use super::node::Node;
use super::reader::Reader;
use crate::model::{Field, Keyword, Keywords, Part, Reference, Role, Rule, Schema, Text, Type};

/// Keys that steer tools, or that are read together with another key.
const NOT_CONTENT: [&str; 16] = [
    "$schema",
    "$id",
    "id",
    "$anchor",
    "$dynamicAnchor",
    "$recursiveAnchor",
    "$vocabulary",
    "$comment",
    "nullable",
    "x-nullable",
    "allOf",
    "discriminator",
    "then",
    "else",
    "subTypes",
    "x-kubernetes-group-version-kind",
];

impl<'a> Reader<'a> {
    pub fn schema(&mut self, at: At<'a>) -> Schema {
        self.schema_among(at, &[])
    }

    /// Reads a schema whose keywords stand among the `foreign` keys of something else, such as a parameter.
    pub fn schema_among(&mut self, at: At<'a>, foreign: &[&str]) -> Schema {
        let mut schema = Schema::default();
        match at.node {
            Node::Bool(true) => return schema,
            Node::Bool(false) => schema.keywords.set(Keyword::Never, true),
            _ => _ = self.expect_object(at, "a schema"),
        }
        let mut keywords = Vec::new();
        for (key, value) in at.entries().filter(|(key, _)| !foreign.contains(&key.as_str())) {
            let is_unset = *value.node == Node::Null && !matches!(key.as_str(), "default" | "const" | "type");
            if !is_unset && !self.read_structure(&mut schema, at, key, value) && !NOT_CONTENT.contains(&key.as_str()) {
                keywords.extend(keyword(at, key, value.node));
            }
        }
        if !keywords.is_empty() {
            // What has been set already is another spelling's, and stands.
            keywords.retain(|(keyword, _)| schema.keyword(keyword).is_none());
            schema.keywords = keywords.into_iter().chain(std::mem::take(&mut schema.keywords)).collect();
        }
        for member in at.items_of("allOf") {
            let member = self.schema(member);
            schema.absorb(member);
        }
        if let Some(discriminator) = at.get("discriminator") {
            self.read_discriminator(&mut schema, discriminator);
        }
        simplify_choices(&mut schema);
        settle_types(&mut schema, at);
        schema
    }

    /// Reads a key that is more than plain data, and says whether it was one.
    fn read_structure(&mut self, schema: &mut Schema, at: At<'a>, key: &str, value: At<'a>) -> bool {
        let is_list = matches!(value.node, Node::Array(_));
        match key {
            "description" => schema.description = self.prose(at, key),
            "markdownDescription" if !at.has("description") => schema.description = value.node.to_text(),
            "markdownDescription" if at.node.get("description") == Some(value.node) => {}
            "title" => schema.title = value.node.to_text(),
            "format" => schema.format = value.node.to_text(),
            "type" | "$ref" if self.is_swagger1(at) => self.read_swagger1_type(schema, value),
            "type" if is_list => value.items().for_each(|name| self.read_type(schema, name)),
            "type" => self.read_type(schema, value),
            "$ref" | "$dynamicRef" | "$recursiveRef" => schema.refs.push(self.schema_reference(at, value)),
            "properties" => self.read_fields(schema, value),
            "required" => schema.required.extend(value.items().map(|name| name.node.to_text())),
            // Early Kubernetes wraps the schema of the items in a list.
            "items" if is_list && self.is_swagger1(at) => {
                schema.items = value.items().next().map(|item| self.boxed(item))
            }
            "items" | "prefixItems" if is_list => self.read_part(schema, Role::Tuple, value.items()),
            "additionalItems" if !matches!(at.node.get("items"), Some(Node::Array(_))) => {}
            "items" | "additionalItems" | "unevaluatedItems" => match value.node {
                Node::Bool(false) => schema.keywords.set(Keyword::AdditionalItems, false),
                Node::Bool(true) => {}
                _ => schema.items = Some(self.boxed(value)),
            },
            "additionalProperties" | "unevaluatedProperties" => match value.node {
                Node::Bool(false) => schema.keywords.set(Keyword::AdditionalProperties, false),
                // Beside fields it says only what holds anyway.
                Node::Bool(true) if at.has("properties") => {}
                _ => schema.values = Some(self.boxed(value)),
            },
            "oneOf" => self.read_part(schema, Role::OneOf, value.items()),
            "anyOf" => self.read_part(schema, Role::AnyOf, value.items()),
            "not" => self.read_part(schema, Role::Not, [value]),
            "if" => {
                self.read_part(schema, Role::If, [value]);
                self.read_part(schema, Role::Then, at.get("then"));
                self.read_part(schema, Role::Else, at.get("else"));
            }
            "propertyNames" => self.read_part(schema, Role::Keys, [value]),
            "contains" => self.read_part(schema, Role::Contains, [value]),
            "contentSchema" => self.read_part(schema, Role::Content, [value]),
            "patternProperties" => {
                value.entries().for_each(|(pattern, of)| self.read_part(schema, Role::Pattern(pattern.clone()), [of]));
            }
            "dependencies" | "dependentSchemas" | "dependentRequired" => self.read_dependencies(schema, value),
            "definitions" | "$defs" => self.declare_all(Some(value)),
            "example" => add_examples(schema, [value.node.to_value()]),
            "examples" if is_list => add_examples(schema, value.items().map(|example| example.node.to_value())),
            "x-kubernetes-validations" => schema.rules.extend(value.items().map(rule)),
            "x-kubernetes-int-or-string" => {}
            _ => return false,
        }
        true
    }

    fn boxed(&mut self, at: At<'a>) -> Box<Schema> {
        Box::new(self.schema(at))
    }

    fn read_part(&mut self, schema: &mut Schema, role: Role, members: impl IntoIterator<Item = At<'a>>) {
        let schemas: Vec<Schema> = members.into_iter().map(|member| self.schema(member)).collect();
        if !schemas.is_empty() {
            schema.parts.push(Part { role, schemas });
        }
    }

    fn read_type(&mut self, schema: &mut Schema, name: At<'a>) {
        // An unquoted `null` in a YAML list of types is the value, not the word.
        let written = if *name.node == Node::Null { "null".into() } else { name.node.to_text() };
        match (written.parse(), written.as_str()) {
            (Ok(known), _) => schema.types.push(known),
            (_, "" | "any") => {}
            (_, "file") => (schema.types, schema.format) = (vec![Type::String], "binary".into()),
            _ => {
                self.warn(name, "unknown-type", format!("`{written}` is not a JSON type"));
                schema.refs.push(Reference::Unresolved(written));
            }
        }
    }

    fn read_fields(&mut self, schema: &mut Schema, properties: At<'a>) {
        let Some(properties) = self.follow(properties).filter(|at| self.expect_object(*at, "a map of fields")) else {
            return;
        };
        schema.fields.reserve_exact(properties.node.entries().len());
        for (name, field) in properties.entries() {
            // Draft 3, Swagger 1.1 and fabric8 say it on the field.
            if field.flag("required") {
                schema.required.push(name.clone());
            }
            schema.fields.push(Field { name: name.clone(), schema: self.schema(field) });
        }
    }

    fn read_dependencies(&mut self, schema: &mut Schema, dependencies: At<'a>) {
        let mut required = serde_json::Map::new();
        for (name, dependency) in dependencies.entries() {
            match dependency.node {
                Node::Array(_) => _ = required.insert(name.to_string(), dependency.node.to_value()),
                Node::String(other) => _ = required.insert(name.to_string(), [other.as_str()].into()),
                _ => self.read_part(schema, Role::Dependent(name.clone()), [dependency]),
            }
        }
        if !required.is_empty() {
            schema.keywords.set(Keyword::DependentRequired, required);
        }
    }

    /// Marks each alternative with the values that select it. Mapped schemas that are no alternatives are subtypes.
    fn read_discriminator(&mut self, schema: &mut Schema, discriminator: At<'a>) {
        let field = discriminator.get("propertyName").unwrap_or(discriminator).node.to_text();
        schema.keywords.set(Keyword::Discriminator, field.as_str());
        for (value, target) in discriminator.entries_of("mapping") {
            let schemas = discriminator.document.top().dig(&["components", "schemas"]);
            let by_name = schemas.and_then(|schemas| self.library.child(schemas, target.node.as_str()?));
            let reference = match by_name {
                Some(at) => Reference::To(self.define(at, || target.node.to_text(), Default::default())),
                None => self.schema_reference(discriminator, target),
            };
            let is_choice = |part: &&mut Part| matches!(part.role, Role::OneOf | Role::AnyOf | Role::Subtypes);
            let mut options = schema.parts.iter_mut().filter(is_choice).flat_map(|part| &mut part.schemas);
            if let Some(option) = options.find(|option| option.refs.contains(&reference)) {
                append(&mut option.keywords, Keyword::DiscriminatorValues, [value.as_str().into()]);
                continue;
            }
            let mut subtype = Schema { refs: vec![reference], ..Schema::default() };
            subtype.keywords.set(Keyword::DiscriminatorValues, [value.as_str()]);
            match schema.parts.iter_mut().find(|part| part.role == Role::Subtypes) {
                Some(part) => part.schemas.push(subtype),
                None => schema.parts.push(Part { role: Role::Subtypes, schemas: vec![subtype] }),
            }
        }
    }
}

pub fn add_examples(schema: &mut Schema, examples: impl IntoIterator<Item = Value>) {
    append(&mut schema.keywords, Keyword::Examples, examples);
}

fn append(keywords: &mut Keywords, keyword: Keyword, more: impl IntoIterator<Item = Value>) {
    let mut list = if let Some(Value::Array(list)) = keywords.remove(&keyword) { list } else { Vec::new() };
    list.extend(more);
    if !list.is_empty() {
        keywords.set(keyword, list);
    }
}

/// A plain keyword under its one spelling, or nothing when it says only what holds anyway.
fn keyword(schema: At, key: &str, value: &Node) -> Option<(Keyword, Value)> {
    use Keyword::*;
    let keyword = match key {
        "minimum" if schema.flag("exclusiveMinimum") => ExclusiveMinimum,
        "maximum" if schema.flag("exclusiveMaximum") => ExclusiveMaximum,
        "defaultValue" if !schema.has("default") => Default,
        "existingJavaType" if !schema.has("javaType") => JavaType,
        "examples" | "never" | "discriminatorValues" => Other(key.into()),
        _ => Keyword::named(key),
    };
    let is_scalar = || schema.node.get("type").and_then(Node::as_str).is_some_and(|name| name != "array");
    match (&keyword, value) {
        (ExclusiveMinimum | ExclusiveMaximum, Node::Bool(_)) => None,
        (
            UniqueItems | Deprecated | ReadOnly | WriteOnly | PreserveUnknownFields | EmbeddedResource,
            Node::Bool(false),
        ) => None,
        // Kubernetes puts it on every parameter.
        (UniqueItems, _) if is_scalar() => None,
        // Swagger 1.2 writes limits as strings.
        (Minimum | Maximum, Node::String(text)) => {
            Some((keyword, text.parse().map_or_else(|_| value.to_value(), Value::Number)))
        }
        _ => Some((keyword, value.to_value())),
    }
}

fn rule(at: At) -> Rule {
    let options = at.entries().filter(|(key, _)| !matches!(key.as_str(), "rule" | "message"));
    let options = options.map(|(key, value)| (Keyword::Other(key.clone()), value.node.to_value())).collect();
    Rule { rule: at.text("rule"), message: at.text("message"), options }
}

/// Rewrites the choices that are only a roundabout way to list types or to allow null.
fn simplify_choices(schema: &mut Schema) {
    let is_bare_type = |option: &Schema| matches!(option.types[..], [only] if *option == Schema::of(only));
    let is_choice = |part: &Part| matches!(part.role, Role::OneOf | Role::AnyOf);
    let mut position = 0;
    while let Some(part) = schema.parts.get_mut(position) {
        if !is_choice(part) || schema.keywords.get(&Keyword::Discriminator).is_some() {
            position += 1;
            continue;
        }
        let is_null = |option: &Schema| option.types == [Type::Null] && is_bare_type(option);
        if part.schemas.iter().all(is_bare_type) {
            let mut types: Vec<Type> = Vec::new();
            for option in schema.parts.remove(position).schemas {
                types.extend(option.types.first().filter(|only| !types.contains(only)));
            }
            schema.absorb(Schema { types, ..Schema::default() });
        } else if part.schemas.iter().filter(|option| !is_null(option)).count() == 1 {
            let (nulls, others): (Vec<_>, Vec<_>) =
                schema.parts.remove(position).schemas.into_iter().partition(is_null);
            others.into_iter().for_each(|only| schema.absorb(only));
            if !nulls.is_empty() {
                allow_null(schema);
            }
        } else {
            position += 1;
        }
    }
}

fn settle_types(schema: &mut Schema, at: At) {
    if schema.format == "int-or-string" || at.flag("x-kubernetes-int-or-string") {
        schema.types = vec![Type::Integer, Type::String];
        schema.format = Text::new();
    }
    if at.flag("nullable") || at.flag("x-nullable") {
        allow_null(schema);
    }
}

fn allow_null(schema: &mut Schema) {
    if schema.types.is_empty() && schema.refs.is_empty() && schema.parts.is_empty() {
        // Null alone would read as "only null", so the type that is implied is spelled out, if there is one.
        match (schema.fields.is_empty() && schema.values.is_none(), schema.items.is_none()) {
            (false, _) => schema.types.push(Type::Object),
            (_, false) => schema.types.push(Type::Array),
            _ => return,
        }
    }
    if !schema.types.contains(&Type::Null) {
        schema.types.push(Type::Null);
    }
}
