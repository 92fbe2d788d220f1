//! Swagger 1.1 and 1.2: resource listings and API declarations.

use url::Url;

use super::merge;
use super::openapi_service::paragraphs;
use crate::load::document::At;
use crate::load::reader::Reader;
use crate::model::{
    Content, Flow, Keyword, Operation, Provenance, Reference, Requirement, Response, Schema, Server, Tag, Text, Type,
};

/// For each entry of a resource listing, the addresses where its declaration may be, the likeliest first.
pub fn declarations(listing: At<'_>) -> Vec<(At<'_>, Vec<Url>)> {
    let candidates = |entry: At| {
        let path = entry.text("path").replace(".{format}", ".json");
        let path = path.trim_matches('/');
        let last = path.rsplit('/').next().unwrap_or_default();
        let flattened = path.split_once('/').map_or(path, |(_, rest)| rest).replace('/', "_");
        let (own, beside) = (&listing.document.address, listing.document.stem());
        let mut names = vec![format!("{path}.json"), format!("{flattened}.json"), format!("{last}.json")];
        let served = [format!("{beside}/{path}"), path.to_owned()];
        if own.scheme().starts_with("http") {
            drop(names.splice(..0, served))
        } else {
            names.extend(served)
        }
        names.iter().filter_map(|name| own.join(name).ok()).collect()
    };
    listing.items_of("apis").filter(|entry| !entry.has("operations")).map(|entry| (entry, candidates(entry))).collect()
}

impl<'a> Reader<'a> {
    pub fn is_swagger1(&self, at: At) -> bool {
        !self.models.is_empty() && at.document.top().has("swaggerVersion")
    }

    pub(super) fn declare_swagger1(&mut self, top: At<'a>) {
        self.models.push(top.get("models").unwrap_or(top));
        self.declare_all(top.get("models"));
    }

    pub(super) fn read_swagger1(&mut self, top: At<'a>) {
        if let Some(info) = top.get("info").filter(|info| !info.first_text(&["title", "description"]).is_empty()) {
            let mut info = self.info(info, Vec::new());
            info.version = top.text("apiVersion");
            merge(&mut self.api.infos, [info]);
        }
        for (name, at) in top.entries_of("authorizations").filter(|(_, at)| at.has("type")) {
            let mut scheme = self.security_scheme(name, at);
            scheme.flows = at.entries_of("grantTypes").map(|(name, grant)| flow(name, grant, at)).collect();
            merge(&mut self.api.security_schemes, [scheme]);
        }
        for (_, model) in top.entries_of("models") {
            self.read_subtypes(model);
        }
        let server = top.get("basePath").map(|url| Server { url: url.node.to_text(), ..Server::default() });
        for api in top.items_of("apis") {
            if !api.has("operations") {
                let tag =
                    Tag { name: tag_name(&api.text("path")), description: api.text("description"), ..Tag::default() };
                self.api.tags.push(tag);
            }
            for at in api.items_of("operations") {
                merge(&mut self.api.servers, server.clone());
                let operation = self.swagger1_operation(top, api, at);
                self.api.operations.push(Operation { servers: server.iter().cloned().collect(), ..operation });
            }
        }
    }

    /// A model lists the models that extend it; the model says it the other way round.
    fn read_subtypes(&mut self, parent: At<'a>) {
        for name in parent.items_of("subTypes") {
            let parent = self.define(parent, Text::new, Provenance::Declared);
            if let Reference::To(child) = self.model_named(name, &name.node.to_text()) {
                self.api[child].schema.refs.push(Reference::To(parent));
            }
        }
    }

    fn swagger1_operation(&mut self, top: At<'a>, api: At<'a>, at: At<'a>) -> Operation {
        let media_types = |key| if at.has(key) { at.texts(key) } else { top.texts(key) };
        let tag = tag_name(&top.text("resourcePath"));
        if api.has("description") {
            self.api.tags.push(Tag { name: tag.clone(), description: api.text("description"), ..Tag::default() });
        }
        let mut operation = Operation {
            id: at.text("nickname"),
            method: at.first_text(&["method", "httpMethod"]).to_uppercase(),
            path: api.text("path"),
            summary: at.text("summary"),
            description: paragraphs([at.text("notes"), at.text("description")]),
            tags: [tag].into_iter().filter(|tag| !tag.is_empty()).collect(),
            deprecated: at.flag("deprecated"),
            security: requirement(if at.has("authorizations") { at } else { top }).into_iter().collect(),
            origin: top.document.name.clone(),
            ..Operation::default()
        };
        self.read_parameters(&mut operation, at.items_of("parameters"), || media_types("consumes"));
        let contents = |schema: Schema| {
            let is_void = schema == Schema::default();
            let content = Content { media_types: media_types("produces"), schema: Some(schema), examples: Vec::new() };
            if is_void { Vec::new() } else { vec![content] }
        };
        for message in at.items_of("responseMessages").chain(at.items_of("errorResponses")) {
            let mut schema = Schema::default();
            if let Some(model) = message.get("responseModel") {
                self.read_swagger1_type(&mut schema, model);
            }
            let (status, description) = (message.text("code"), message.first_text(&["message", "reason"]));
            operation.responses.push(Response {
                status,
                description,
                contents: contents(schema),
                ..Response::default()
            });
        }
        let is_other_key = |key: &&str| !["type", "$ref", "items", "format", "enum"].contains(key);
        let other_keys: Vec<&str> = at.entries().map(|(key, _)| key.as_str()).filter(is_other_key).collect();
        let returned = contents(self.swagger1_value(at, &other_keys));
        match operation.responses.iter_mut().find(|response| response.status.starts_with('2')) {
            Some(success) if success.contents.is_empty() => success.contents = returned,
            Some(_) => {}
            None => operation
                .responses
                .insert(0, Response { status: "200".into(), contents: returned, ..Response::default() }),
        }
        operation
    }

    /// The schema of a parameter or a result, whose keywords stand among its `foreign` keys.
    pub(super) fn swagger1_value(&mut self, at: At<'a>, foreign: &[&str]) -> Schema {
        let mut schema = self.schema_among(at, foreign);
        if let Some(name) = at.get("dataType").or(at.get("responseClass")) {
            self.read_swagger1_type(&mut schema, name);
        }
        if let Some(allowed) = at.get("allowableValues") {
            schema.keywords.remove(&Keyword::named("allowableValues"));
            for (key, keyword) in [("values", Keyword::Enum), ("min", Keyword::Minimum), ("max", Keyword::Maximum)] {
                allowed
                    .get(key)
                    .into_iter()
                    .for_each(|value| schema.keywords.set(keyword.clone(), value.node.to_value()));
            }
        }
        if at.flag("allowMultiple") {
            return Schema { items: Some(Box::new(schema)), ..Schema::of(Type::Array) };
        }
        schema
    }

    /// A `type` or `$ref`, either of which may name a primitive, a container or a model.
    pub fn read_swagger1_type(&mut self, schema: &mut Schema, at: At<'a>) {
        let written = at.node.to_text();
        let container = written.strip_suffix(']').and_then(|rest| rest.split_once('['));
        let mut named = |name: &str| {
            let primitive = |value_type, format: &str| Schema { format: format.into(), ..Schema::of(value_type) };
            match name.to_lowercase().as_str() {
                _ if self.model(at, name).is_some() => {
                    Schema { refs: vec![self.model_named(at, name)], ..Schema::default() }
                }
                "" | "void" | "any" => Schema::default(),
                "int" | "long" | "int32" | "int64" | "uint" | "uint8" | "uint16" | "uint32" | "uint64" => {
                    primitive(Type::Integer, name)
                }
                "float" | "double" => primitive(Type::Number, name),
                "byte" | "date" | "date-time" | "datetime" => primitive(Type::String, name),
                "file" => primitive(Type::String, "binary"),
                "bool" => Schema::of(Type::Boolean),
                "list" | "set" => Schema::of(Type::Array),
                other => other.parse().map_or_else(
                    |_| Schema { refs: vec![self.model_named(at, name)], ..Schema::default() },
                    Schema::of,
                ),
            }
        };
        schema.absorb(match container {
            Some((_, item)) => Schema { items: Some(Box::new(named(item))), ..Schema::of(Type::Array) },
            None => named(&written),
        });
    }

    /// A model of this declaration, or failing that of another.
    fn model(&self, from: At<'a>, name: &str) -> Option<At<'a>> {
        let mut maps = from.document.top().get("models").into_iter().chain(self.models.iter().copied());
        maps.find_map(|models| self.library.child(models, name).filter(|_| !models.has("swaggerVersion")))
    }

    fn model_named(&mut self, from: At<'a>, name: &str) -> Reference {
        match self.model(from, name) {
            Some(model) => Reference::To(self.define(model, || name.into(), Provenance::Declared)),
            None => {
                self.warn(from, "unresolved-ref", format!("the model `{name}` is not defined"));
                Reference::Unresolved(name.into())
            }
        }
    }
}

fn tag_name(path: &str) -> Text {
    path.trim_end_matches(".{format}").trim_matches('/').into()
}

fn requirement(holder: At) -> Option<Requirement> {
    let scheme =
        |(name, scopes): (&Text, At)| (name.clone(), scopes.items().map(|scope| scope.text("scope")).collect());
    Some(holder.entries_of("authorizations").map(scheme).collect()).filter(|all: &Requirement| !all.is_empty())
}

fn flow(name: &Text, grant: At, scheme: At) -> Flow {
    let endpoints = grant.entries().filter(|(_, endpoint)| endpoint.has("url"));
    Flow {
        name: name.clone(),
        urls: endpoints.map(|(key, endpoint)| (key.clone(), endpoint.text("url"))).collect(),
        scopes: scheme.items_of("scopes").map(|scope| (scope.text("scope"), scope.text("description"))).collect(),
    }
}
