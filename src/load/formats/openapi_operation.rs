//! Swagger 2.0 and OpenAPI 3: one operation, with its parameters, body and responses.

use super::openapi_service::{external_docs, location, paragraphs, requirements, servers};
use crate::load::document::At;
use crate::load::reader::Reader;
use crate::load::schema::add_examples;
use crate::model::{
    Body, CodeSample, Content, Example, Field, Keyword, Location, Operation, ParamId, Parameter, Reference, Response,
    ResponseLink, Schema, Text, Type,
};

/// A parameter's keys that are no keywords of its schema, in any version of the format.
const PARAMETER_KEYS: [&str; 10] = [
    "name",
    "in",
    "paramType",
    "required",
    "schema",
    "content",
    "examples",
    "description",
    "allowMultiple",
    "dataType",
];

/// Extensions of an operation that are read for what they mean.
const KNOWN_EXTENSIONS: [&str; 5] = [
    "x-codeSamples",
    "x-code-samples",
    "x-kubernetes-action",
    "x-kubernetes-group-version-kind",
    "x-codegen-request-body-name",
];

impl<'a> Reader<'a> {
    /// Fills in `operation`, which holds what it inherits from its document. `items` are its path item.
    pub(super) fn operation(
        &mut self,
        top: At<'a>,
        items: &[At<'a>],
        at: At<'a>,
        mut operation: Operation,
    ) -> Operation {
        let media_types = |key| if at.has(key) { at.texts(key) } else { top.texts(key) };
        let of_path = |key| items.iter().map(|item| item.text(key)).find(|text| !text.is_empty()).unwrap_or_default();
        operation.id = at.text("operationId");
        operation.summary = if at.has("summary") { at.text("summary") } else { of_path("summary") };
        operation.description = paragraphs([self.prose(at, "description"), of_path("description")]);
        operation.deprecated = at.flag("deprecated");
        operation.links = external_docs(at);
        if operation.tags.is_empty() {
            operation.tags = at.texts("tags");
        }
        if let Some(own) = requirements(at) {
            operation.security = own;
        }
        if let Some(nearest) = [at].iter().chain(items).find(|holder| holder.items_of("servers").next().is_some()) {
            operation.servers = servers(*nearest);
        }
        let lists: Vec<At> =
            items.iter().rev().chain([&at]).filter_map(|holder| self.follow_key(*holder, "parameters")).collect();
        self.read_parameters(&mut operation, lists.into_iter().flat_map(At::items), || media_types("consumes"));
        if let Some(written) = at.get("requestBody") {
            operation.body = Some(self.request_body(written));
        }
        let produces = media_types("produces");
        let responses = self.follow_key(at, "responses").into_iter().flat_map(At::entries);
        for (status, written) in responses.filter(|(status, _)| !status.starts_with("x-")) {
            operation.responses.push(self.response(status, written, &produces));
        }
        for written in at.items_of("x-codeSamples").chain(at.items_of("x-code-samples")) {
            if let Some(sample) = self.follow(written) {
                let source = self.prose(sample, "source");
                operation.code_samples.push(CodeSample {
                    language: sample.text("lang"),
                    label: sample.text("label"),
                    source,
                });
            }
        }
        let extensions =
            at.entries().filter(|(key, _)| key.starts_with("x-") && !KNOWN_EXTENSIONS.contains(&key.as_str()));
        operation.extensions =
            extensions.map(|(key, value)| (Keyword::Other(key.clone()), value.node.to_value())).collect();
        operation
    }

    /// A later parameter replaces an earlier one of its name and location. Swagger's body and form become the body.
    pub(super) fn read_parameters(
        &mut self,
        operation: &mut Operation,
        list: impl Iterator<Item = At<'a>>,
        consumes: impl Fn() -> Vec<Text>,
    ) {
        let mut form = Schema::of(Type::Object);
        for written in list {
            let Some(at) = self.follow(written) else {
                let schema = unresolved(written);
                let name = written.text("$ref").rsplit('/').next().unwrap_or_default().into();
                operation.parameters.push(self.add_parameter(Parameter { name, schema, ..Parameter::default() }));
                continue;
            };
            match at.first_text(&["in", "paramType"]).as_str() {
                "body" => {
                    let mut schema = self.schema_of_value(at);
                    let examples = self.examples(at);
                    let description = self.description(written, at);
                    schema.description =
                        if schema.description == description { Text::new() } else { schema.description };
                    let contents = vec![Content { media_types: consumes(), schema: Some(schema), examples }];
                    operation.body = Some(Body { description, required: at.flag("required"), contents });
                }
                "formData" | "form" => {
                    let id = self.parameter(written, at, at.text("name"), Location::Query);
                    let Parameter { name, required, schema, .. } = self.api[id].clone();
                    form.fields.retain(|field| field.name != name);
                    form.required.extend(required.then(|| name.clone()));
                    form.fields.push(Field { name, schema });
                }
                other => {
                    let location = location(other).unwrap_or_else(|| {
                        self.warn(
                            at,
                            "malformed",
                            format!("`{other}` is no place for a parameter; it is shown in the query"),
                        );
                        Location::Query
                    });
                    let id = self.parameter(written, at, at.text("name"), location);
                    let is_same = |known: &&mut ParamId| {
                        self.api[**known].location == location && self.api[**known].name == self.api[id].name
                    };
                    match operation.parameters.iter_mut().find(is_same) {
                        Some(inherited) => *inherited = id,
                        None => operation.parameters.push(id),
                    }
                }
            }
        }
        if !form.fields.is_empty() {
            let has_file = form.fields.iter().any(|field| field.schema.format == "binary");
            let mut media_types = consumes();
            media_types.retain(|media_type| media_type.contains("form"));
            if media_types.is_empty() {
                media_types
                    .push(if has_file { "multipart/form-data" } else { "application/x-www-form-urlencoded" }.into());
            }
            let body = operation.body.get_or_insert_default();
            body.required |= !form.required.is_empty();
            body.contents.push(Content { media_types, schema: Some(form), examples: Vec::new() });
        }
    }

    /// The schema of a parameter or header: under `schema` or `content`, or among its own keys.
    fn schema_of_value(&mut self, at: At<'a>) -> Schema {
        let mut schema = if self.is_swagger1(at) {
            self.swagger1_value(at, &PARAMETER_KEYS)
        } else {
            self.schema_among(at, &PARAMETER_KEYS)
        };
        if let Some(own) = at.get("schema") {
            let own = self.schema(own);
            schema.absorb(own);
        }
        for content in self.contents(at) {
            schema.keywords.set(Keyword::named("contentMediaType"), content.media_types.join(", "));
            add_examples(&mut schema, content.examples.into_iter().filter_map(|example| example.value));
            schema.absorb(content.schema.unwrap_or_default());
        }
        schema
    }

    fn parameter(&mut self, written: At<'a>, at: At<'a>, name: Text, location: Location) -> ParamId {
        // A header takes its name from where it is used, and a reference may bring its own description.
        let is_shareable = at.has("name") && (std::ptr::eq(written.node, at.node) || !written.has("description"));
        if let Some(id) = self.parameters_read.get(&at.node.address()).filter(|_| is_shareable) {
            return *id;
        }
        let mut schema = self.schema_of_value(at);
        schema.description = paragraphs([self.description(written, at), schema.description]);
        add_examples(&mut schema, self.named_examples(at).into_iter().filter_map(|example| example.value));
        let required = at.flag("required") || location == Location::Path;
        let id = self.add_parameter(Parameter { name, location, required, schema });
        if is_shareable {
            self.parameters_read.insert(at.node.address(), id);
        }
        id
    }

    fn request_body(&mut self, written: At<'a>) -> Body {
        let Some(at) = self.follow(written) else {
            return Body { contents: vec![unresolved_content(written)], ..Body::default() };
        };
        Body { description: self.description(written, at), required: at.flag("required"), contents: self.contents(at) }
    }

    fn response(&mut self, status: &Text, written: At<'a>, produces: &[Text]) -> Response {
        let mut response = Response { status: status.clone(), ..Response::default() };
        let Some(at) = self.follow(written) else {
            return Response { contents: vec![unresolved_content(written)], ..response };
        };
        response.description = paragraphs([at.text("summary"), self.description(written, at)]);
        response.contents = self.contents(at);
        if at.has("schema") || at.has("examples") {
            let example = |(media_type, value): (&Text, At)| Example {
                name: media_type.clone(),
                value: Some(value.node.to_value()),
                ..Example::default()
            };
            let examples = at.entries_of("examples").map(example).collect();
            let schema = at.get("schema").map(|schema| self.schema(schema));
            response.contents.push(Content { media_types: produces.to_vec(), schema, examples });
        }
        for (name, written) in self.follow_key(at, "headers").into_iter().flat_map(At::entries) {
            let id = match self.follow(written) {
                Some(header) => self.parameter(written, header, name.clone(), Location::Header),
                None => self.add_parameter(Parameter {
                    name: name.clone(),
                    location: Location::Header,
                    required: false,
                    schema: unresolved(written),
                }),
            };
            response.headers.push(id);
        }
        for (name, written) in at.entries_of("links") {
            let Some(link) = self.follow(written) else { continue };
            let parameters = link.entries_of("parameters").map(|(name, value)| (name.clone(), value.node.to_text()));
            response.links.push(ResponseLink {
                name: name.clone(),
                operation: link.first_text(&["operationId", "operationRef"]),
                description: self.description(written, link),
                arguments: parameters
                    .chain(link.get("requestBody").map(|body| ("body".into(), body.node.to_text())))
                    .collect(),
            });
        }
        response
    }

    /// The entries of a `content` map. Media types that say the same share one.
    fn contents(&mut self, holder: At<'a>) -> Vec<Content> {
        let mut contents: Vec<(At<'a>, Content)> = Vec::new();
        for (media_type, written) in self.follow_key(holder, "content").into_iter().flat_map(At::entries) {
            let Some(at) = self.follow(written) else { continue };
            if let Some((_, same)) = contents.iter_mut().find(|(known, _)| known.node == at.node) {
                same.media_types.push(media_type.clone());
                continue;
            }
            let mut schema = at.get("schema").map(|schema| self.schema(schema));
            if let Some(item) = at.get("itemSchema") {
                schema.get_or_insert(Schema::of(Type::Array)).items = Some(Box::new(self.schema(item)));
            }
            for (name, encoding) in at.entries_of("encoding") {
                self.read_encoding(schema.get_or_insert_default(), name, encoding);
            }
            contents.push((at, Content { media_types: vec![media_type.clone()], schema, examples: self.examples(at) }));
        }
        contents.into_iter().map(|(_, content)| content).collect()
    }

    /// Puts the encoding on its field. For an inherited field, that adds to what the definition says.
    fn read_encoding(&mut self, form: &mut Schema, name: &Text, encoding: At<'a>) {
        let mut schema = self.schema_among(encoding, &["headers"]);
        for (header, written) in encoding.entries_of("headers") {
            let description = self.follow(written).map(|at| at.text("description")).unwrap_or_default();
            schema.keywords.set(Keyword::Other(ecow::eco_format!("header {header}")), description.as_str());
        }
        form.absorb(Schema { fields: vec![Field { name: name.clone(), schema }], ..Schema::default() });
    }

    fn examples(&mut self, at: At<'a>) -> Vec<Example> {
        let mut examples = self.named_examples(at);
        examples.extend(at.get("example").map(|at| Example { value: Some(at.node.to_value()), ..Example::default() }));
        examples
    }

    fn named_examples(&mut self, holder: At<'a>) -> Vec<Example> {
        let mut examples = Vec::new();
        for (key, written) in self.follow_key(holder, "examples").into_iter().flat_map(At::entries) {
            let Some(at) = self.follow(written) else { continue };
            let value = ["value", "dataValue", "serializedValue"].iter().find_map(|key| at.get(key));
            // Some authors put the value itself where the example object belongs.
            let is_bare = !["summary", "description", "externalValue"].iter().any(|key| at.has(key));
            examples.push(Example {
                name: if at.has("summary") { at.text("summary") } else { key.clone() },
                description: paragraphs([self.prose(at, "description"), at.text("externalValue")]),
                value: value.or(is_bare.then_some(at)).map(|value| value.node.to_value()),
            });
        }
        examples
    }
}

/// Marks the spot of a reference that leads nowhere.
fn unresolved(written: At) -> Schema {
    Schema { refs: vec![Reference::Unresolved(written.text("$ref"))], ..Schema::default() }
}

fn unresolved_content(written: At) -> Content {
    Content { schema: Some(unresolved(written)), ..Content::default() }
}
