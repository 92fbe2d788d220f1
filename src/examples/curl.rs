//! An operation as a `curl` command.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::shell::{Command, Piece};
use super::{Examples, Purpose, generate};
use crate::model::{Authentication, Keyword, Location, OpId, Operation, Schema, Text, Trigger, literal, unquoted};

const IN_URL: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b':').remove(b',');

/// What a request sends.
pub enum Payload<'p> {
    Nothing,
    Value(&'p str, &'p Value),
    /// A file of apiref's own naming.
    File(&'p str, &'static str),
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, IN_URL).to_string()
}

/// A header's name cut down to what HTTP allows, which also keeps `curl` from taking it for a file's.
fn header_name(name: &str) -> String {
    name.chars().filter(|c| c.is_ascii_alphanumeric() || "-_.".contains(*c)).collect()
}

impl Examples<'_> {
    /// Writes the arguments of `curl`. `known` gives values for parameters, by name.
    pub(super) fn curl(&self, curl: &mut Command, id: OpId, method: &str, known: &[(&str, &str)], payload: &Payload) {
        let operation = &self.api[id];
        let mut path = if operation.trigger == Trigger::Client {
            operation.path.replace(":*}", "}").to_string()
        } else {
            String::new()
        };
        let (mut query, mut headers) = (Vec::new(), Vec::new());
        for parameter in operation.parameters.iter().map(|id| &self.api[*id]) {
            let of_user = self.authored.exchange(id).and_then(|own| own.parameters.get(parameter.name.as_str()));
            let given = of_user
                .map(String::as_str)
                .or(known.iter().find(|(name, _)| *name == parameter.name).map(|(_, value)| *value));
            let values = match given {
                Some(value) => vec![value.to_owned()],
                None if !parameter.required => continue,
                None => {
                    match generate::generate(&self.checker, &parameter.schema, &parameter.name, Purpose::Request, None)
                    {
                        Value::Array(items) => items.iter().map(unquoted).collect(),
                        value => vec![unquoted(&value)],
                    }
                }
            };
            match parameter.location {
                Location::Path => path = path.replace(&format!("{{{}}}", parameter.name), &encoded(&values.join(","))),
                Location::Query => {
                    query.extend(values.iter().map(|value| format!("{}={}", encoded(&parameter.name), encoded(value))))
                }
                Location::Header => {
                    headers.push(format!("{}: {}", header_name(&parameter.name), values.join(",").replace('\n', " ")))
                }
                Location::Cookie => {
                    headers.push(format!("Cookie: {}={}", encoded(&parameter.name), encoded(&values.join(","))))
                }
            }
        }
        match (method, payload) {
            ("GET" | "ANY", Payload::Nothing) => {}
            ("HEAD", _) => _ = curl.argument("--head"),
            _ => _ = curl.argument("-X").argument(method),
        }
        let schemes = self.schemes(operation);
        let key_in_query = schemes.iter().find_map(|scheme| match scheme {
            Authentication::ApiKey { name, location: Location::Query } => Some(format!("{}=", encoded(name))),
            _ => None,
        });
        query.extend(key_in_query.clone());
        let (variable, base) = base_url(operation);
        let url = format!("{base}{path}{}{}", if query.is_empty() { "" } else { "?" }, query.join("&"));
        if url.contains(['[', '{']) {
            curl.argument("--globoff");
        }
        let pieces =
            [variable.map(Piece::Variable), Some(Piece::Text(&url)), key_in_query.map(|_| Piece::Variable("API_KEY"))];
        curl.word(&pieces.into_iter().flatten().collect::<Vec<_>>());
        schemes.into_iter().for_each(|scheme| authenticate(curl, scheme));
        headers.iter().for_each(|header| _ = curl.option("-H").argument(header));
        self.send(curl, operation, payload);
    }

    fn schemes(&self, operation: &Operation) -> Vec<&Authentication> {
        let required = operation.security.iter().find(|requirement| !requirement.is_empty()).into_iter().flatten();
        let named = |name: &Text| {
            self.api.security_schemes.iter().find(|scheme| scheme.name == *name).map(|scheme| &scheme.method)
        };
        let schemes: Vec<_> = required.filter_map(|(name, _)| named(name)).collect();
        // A CRD says nothing of authentication, but every cluster takes a token.
        if schemes.is_empty() && operation.owner.is_some() { vec![&Authentication::Oauth2] } else { schemes }
    }

    fn send(&self, curl: &mut Command, operation: &Operation, payload: &Payload) {
        let (Payload::Value(media_type, _) | Payload::File(media_type, _)) = payload else { return };
        match payload {
            Payload::Value(_, Value::Object(fields)) if media_type.contains("form") => {
                let form =
                    operation.body.iter().flat_map(|body| &body.contents).find_map(|content| content.schema.as_ref());
                let described = form.map(|form| self.api.flatten(form).fields()).unwrap_or_default();
                let is_file = |schema: &Schema| {
                    self.api.flatten(schema).format() == "binary"
                        || schema.keyword(&Keyword::named("contentMediaType")).is_some()
                };
                for (name, value) in fields {
                    let is_file = described.iter().any(|field| field.name == name && is_file(&field.schema));
                    for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                        let (option, text) = match media_type.starts_with("multipart") {
                            true if is_file => ("-F", "@file".to_owned()),
                            true => ("--form-string", unquoted(value)),
                            false => ("--data-urlencode", unquoted(value)),
                        };
                        curl.option(option).argument(&format!("{}={text}", encoded(name)));
                    }
                }
                return;
            }
            _ => curl.option("-H").argument(&format!("Content-Type: {}", media_type.replace('\n', " "))),
        };
        match payload {
            Payload::Value(_, Value::String(text))
                if !media_type.contains("json") || text.trim_start().starts_with(['{', '[']) =>
            {
                curl.option("--data-raw").argument(text);
            }
            Payload::Value(_, value) if literal(value).len() < 60 => _ = curl.option("-d").argument(&literal(value)),
            Payload::Value(_, value) => curl.option("-d").json(value),
            Payload::File(_, file) => _ = curl.option("--data-binary").argument(&format!("@{file}")),
            Payload::Nothing => {}
        }
    }
}

/// The variable that the URL starts with where the spec names no host, and the text after it.
fn base_url(operation: &Operation) -> (Option<&'static str>, String) {
    if operation.trigger != Trigger::Client {
        return (Some("YOUR_URL"), String::new());
    }
    let server = operation.servers.first().filter(|_| operation.owner.is_none());
    let with_defaults = |server: &crate::model::Server| {
        server.variables.iter().fold(server.url.to_string(), |url, variable| {
            url.replace(&format!("{{{}}}", variable.name), &variable.default)
        })
    };
    let url = server.map(with_defaults).unwrap_or_default().trim_end_matches('/').to_owned();
    match url {
        _ if url.starts_with("https://") || url.starts_with("http://") => (None, url),
        _ if url.starts_with('/') && !url.starts_with("//") => (Some("SERVER"), url),
        _ => (Some("SERVER"), String::new()),
    }
}

fn authenticate(curl: &mut Command, scheme: &Authentication) {
    let mut header =
        |start: &str, variable| _ = curl.option("-H").word(&[Piece::Text(start), Piece::Variable(variable)]);
    match scheme {
        Authentication::Http(name) if name == "basic" || name == "digest" => {
            curl.option(if name == "basic" { "-u" } else { "--digest -u" }).word(&[
                Piece::Variable("USERNAME"),
                Piece::Text(":"),
                Piece::Variable("PASSWORD"),
            ]);
        }
        Authentication::Http(name) if name != "bearer" => {
            header(&format!("Authorization: {} ", header_name(name)), "TOKEN")
        }
        Authentication::Http(_) | Authentication::Oauth2 | Authentication::OpenIdConnect => {
            header("Authorization: Bearer ", "TOKEN")
        }
        // Swagger 2.0 has no other way to ask for a bearer token, and Kubernetes spells it so.
        Authentication::ApiKey { name, location: Location::Header } if name == "authorization" => {
            header("Authorization: Bearer ", "TOKEN")
        }
        Authentication::ApiKey { name, location: Location::Header } => {
            header(&format!("{}: ", header_name(name)), "API_KEY")
        }
        Authentication::ApiKey { name, location: Location::Cookie } => {
            header(&format!("Cookie: {}=", encoded(name)), "API_KEY")
        }
        Authentication::MutualTls => _ = curl.option("--cert client.pem --key client-key.pem"),
        Authentication::ApiKey { .. } | Authentication::Unknown => {}
    }
}
