//! Swagger 2.0 and OpenAPI 3: what a document says about the API as a whole.

use ecow::eco_format;

use super::merge;
use crate::load::document::At;
use crate::load::reader::Reader;
use crate::model::{
    Authentication, ExternalLink, Flow, Info, Keyword, Location, Requirement, SecurityScheme, Server, ServerVariable,
    Tag, Text,
};

impl<'a> Reader<'a> {
    pub(super) fn read_service(&mut self, top: At<'a>) {
        if let Some(info) = self.follow_key(top, "info") {
            let info = self.info(info, external_docs(top));
            merge(&mut self.api.infos, [info]);
        }
        let components = self.follow_key(top, "components");
        let schemes = components.and_then(|at| at.get("securitySchemes")).or(top.get("securityDefinitions"));
        for (name, written) in schemes.and_then(|at| self.follow(at)).into_iter().flat_map(At::entries) {
            if let Some(scheme) = self.follow(written) {
                let scheme = self.security_scheme(name, scheme);
                merge(&mut self.api.security_schemes, [scheme]);
            }
        }
        self.read_tags(top);
    }

    /// Serves Swagger 1.2 too, which has plain strings for contact and licence.
    pub(super) fn info(&mut self, at: At<'a>, mut links: Vec<ExternalLink>) -> Info {
        let mut link = |relation: &str, label: Text, url: Text| {
            if !label.is_empty() || !url.is_empty() {
                links.push(ExternalLink { relation: relation.into(), label, url });
            }
        };
        let name =
            |of: At| if of.node.is_object() { of.first_text(&["name", "identifier"]) } else { of.node.to_text() };
        if let Some(contact) = at.get("contact") {
            link("Contact", name(contact), contact.text("url"));
            if let Some(email) = contact.get("email").map(|email| email.node.to_text()) {
                link("Contact", email.clone(), eco_format!("mailto:{email}"));
            }
        }
        if let Some(licence) = at.get("license") {
            link(
                "Licence",
                name(licence),
                licence.get("url").map_or_else(|| at.text("licenseUrl"), |url| url.node.to_text()),
            );
        }
        link("Terms of service", Text::new(), at.first_text(&["termsOfService", "termsOfServiceUrl"]));
        let description = paragraphs([at.text("summary"), self.prose(at, "description")]);
        Info { title: at.text("title"), version: at.text("version"), description, links }
    }

    fn read_tags(&mut self, top: At<'a>) {
        let first = self.api.tags.len();
        for written in self.follow_key(top, "tags").into_iter().flat_map(At::items) {
            let Some(at) = self.follow(written) else { continue };
            let tag = Tag {
                name: at.get("name").unwrap_or(at).node.to_text(),
                title: at.first_text(&["x-displayName", "summary"]),
                description: self.prose(at, "description"),
                group: at.text("parent"),
                links: external_docs(at),
            };
            self.api.tags.push(tag);
        }
        // Groups give the order, and may name tags that are not declared.
        let mut ungrouped = self.api.tags.split_off(first);
        for group in self.follow_key(top, "x-tagGroups").into_iter().flat_map(At::items) {
            for name in group.texts("tags") {
                let declared = ungrouped.iter().position(|tag| tag.name == name).map(|at| ungrouped.remove(at));
                let tag = declared.unwrap_or(Tag { name, ..Tag::default() });
                self.api.tags.push(Tag { group: group.text("name"), ..tag });
            }
        }
        self.api.tags.extend(ungrouped);
    }

    pub(super) fn security_scheme(&mut self, name: &Text, at: At<'a>) -> SecurityScheme {
        let method = match at.text("type").to_lowercase().as_str() {
            "basic" | "basicauth" => Authentication::Http("basic".into()),
            "http" => Authentication::Http(at.text("scheme").to_lowercase()),
            "apikey" => Authentication::ApiKey {
                name: at.first_text(&["name", "keyname"]),
                location: location(&at.first_text(&["in", "passAs"])).unwrap_or(Location::Header),
            },
            "oauth2" => Authentication::Oauth2,
            "openidconnect" => Authentication::OpenIdConnect,
            "mutualtls" => Authentication::MutualTls,
            other => {
                self.warn(at, "malformed", format!("`{other}` is not a type of security scheme"));
                Authentication::Unknown
            }
        };
        let flow = |name: Text, flow: At| Flow {
            name,
            urls: flow
                .entries()
                .filter(|(key, _)| key.ends_with("Url"))
                .map(|(k, url)| (k.clone(), url.node.to_text()))
                .collect(),
            scopes: flow.entries_of("scopes").map(|(scope, words)| (scope.clone(), words.node.to_text())).collect(),
        };
        let mut flows: Vec<Flow> = at.entries_of("flows").map(|(name, at)| flow(name.clone(), at)).collect();
        flows.extend(at.has("flow").then(|| flow(at.text("flow"), at)));
        let details = ["bearerFormat", "openIdConnectUrl", "oauth2MetadataUrl", "deprecated"];
        let details =
            details.iter().filter_map(|key| Some((Keyword::named(key), at.get(key)?.node.to_value()))).collect();
        SecurityScheme { name: name.clone(), method, description: self.prose(at, "description"), flows, details }
    }
}

pub(super) fn location(name: &str) -> Option<Location> {
    match name {
        "path" => Some(Location::Path),
        "query" | "querystring" => Some(Location::Query),
        "header" => Some(Location::Header),
        "cookie" => Some(Location::Cookie),
        _ => None,
    }
}

/// The texts that are there, a paragraph each.
pub(super) fn paragraphs(texts: impl IntoIterator<Item = Text>) -> Text {
    let mut texts: Vec<Text> = texts.into_iter().filter(|text| !text.is_empty()).collect();
    texts.dedup();
    if texts.len() == 1 { texts.remove(0) } else { texts.join("\n\n").into() }
}

pub(super) fn external_docs(at: At) -> Vec<ExternalLink> {
    let link =
        |docs: At| ExternalLink { relation: "See also".into(), label: docs.text("description"), url: docs.text("url") };
    at.get("externalDocs").map(link).into_iter().collect()
}

/// `None` when the object leaves security to its document.
pub(super) fn requirements(at: At) -> Option<Vec<Requirement>> {
    let scheme =
        |(name, scopes): (&Text, At)| (name.clone(), scopes.items().map(|scope| scope.node.to_text()).collect());
    Some(at.get("security")?.items().map(|requirement| requirement.entries().map(scheme).collect()).collect())
}

pub(super) fn servers(at: At) -> Vec<Server> {
    let variable = |(name, at): (&Text, At)| ServerVariable {
        name: name.clone(),
        default: at.text("default"),
        choices: at.texts("enum"),
        description: at.text("description"),
    };
    let server = |at: At| Server {
        url: at.text("url"),
        description: at.first_text(&["description", "name"]),
        variables: at.entries_of("variables").map(variable).collect(),
    };
    let at_url = |url| Server { url, ..Server::default() };
    let (host, base) = (at.text("host"), at.text("basePath"));
    match (host.is_empty(), at.texts("schemes")) {
        (true, _) if base.is_empty() => at.items_of("servers").map(server).collect(),
        (true, _) => vec![at_url(base)],
        (false, schemes) if schemes.is_empty() => vec![at_url(eco_format!("https://{host}{base}"))],
        (false, schemes) => schemes.iter().map(|scheme| at_url(eco_format!("{scheme}://{host}{base}"))).collect(),
    }
}
