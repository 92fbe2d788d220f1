//! Examples of types and operations: the user's own, the spec's own, or else generated ones.

mod authored;
mod check;
mod curl;
mod exchange;
mod generate;
mod kubernetes;
mod pattern;
mod purpose;
mod repair;
mod rules;
mod scalar;
mod shell;
mod write;

use std::sync::{Arc, OnceLock};

pub use authored::AuthoredExamples;
use check::Checker;
pub use check::Problem;
pub use exchange::Exchange;
pub use purpose::Purpose;
use serde::Serialize;
use serde_json::Value;

use crate::memo::Memo;
use crate::model::{Api, DefId, Keyword, Provenance, Schema, Text};
use crate::text::{self, Code, Markup};

/// One example, ready to be shown.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sample {
    /// What to call it among its alternatives: `curl`, `200`, a file's name.
    pub label: Text,
    /// Such as `yaml`, `json` or `shell`.
    pub language: Text,
    /// Highlighted HTML or, for Markdown, the plain code.
    pub code: Arc<str>,
    /// Whether apiref made it up.
    pub generated: bool,
    /// The author's words on it, or what is left to fill in. Plain text.
    pub note: Text,
}

/// Makes the examples of one API. Each value is generated once, whichever thread asks first.
pub struct Examples<'a> {
    api: &'a Api,
    authored: &'a AuthoredExamples,
    markup: Markup,
    checker: Checker<'a>,
    /// By [`DefId`].
    manifests: Vec<OnceLock<kubernetes::Manifest>>,
    bodies: Memo<(&'a Schema, Purpose), Arc<Value>>,
}

impl<'a> Examples<'a> {
    /// For pages in that markup.
    pub fn new(api: &'a Api, authored: &'a AuthoredExamples, markup: Markup) -> Self {
        let manifests = api.definitions.iter().map(|_| OnceLock::new()).collect();
        Self { api, authored, markup, checker: Checker::new(api), manifests, bodies: Default::default() }
    }

    /// A value that fits the schema as far as one can be found.
    pub fn generate(&self, schema: &Schema, purpose: Purpose) -> Value {
        generate::generate(&self.checker, schema, "", purpose, None)
    }

    /// The examples at the top of a type's page. A type that kinds or operations show in use has only its author's.
    pub fn of_type(&self, id: DefId) -> Vec<Sample> {
        let definition = &self.api[id];
        let of_user =
            self.authored.manifests(id).iter().map(|file| self.as_written(file.name.clone(), "yaml", &file.text));
        let mut samples: Vec<Sample> = of_user.collect();
        if !samples.is_empty() {
            return samples;
        }
        if definition.kind.is_some() {
            let manifest = self.manifest(id);
            return vec![generated("Manifest", "yaml", self.yaml(&manifest.value), &manifest.problems)];
        }
        let own = definition.schema.keyword(&Keyword::Examples).and_then(Value::as_array).into_iter().flatten();
        samples.extend(
            own.filter(|value| value.is_object() || value.is_array()).map(|value| self.of_value("JSON".into(), value)),
        );
        let is_object = !definition.schema.fields.is_empty()
            && definition.group_version.is_none()
            && self.api.operations.is_empty();
        // Go's doc maps give fields and no types, of which no example can be made.
        let has_types = definition
            .schema
            .fields
            .iter()
            .any(|field| !field.schema.types.is_empty() || !field.schema.refs.is_empty());
        if samples.is_empty() && (definition.provenance == Provenance::Root || (is_object && has_types)) {
            let value = self.generate(&definition.schema, Purpose::Document);
            samples.push(generated(
                "JSON",
                "json",
                self.json(&value),
                &self.checker.problems(&definition.schema, &value),
            ));
        }
        samples
    }

    fn json(&self, value: &Value) -> Arc<str> {
        let mut code = Code::new(self.markup);
        write::json(&mut code, value, 0, false);
        code.finish().into()
    }

    fn yaml(&self, value: &Value) -> Arc<str> {
        let mut code = Code::new(self.markup);
        write::yaml(&mut code, value);
        code.finish().into()
    }

    /// A value that an author gave. A string is a body as it goes over the wire.
    fn of_value(&self, label: Text, value: &Value) -> Sample {
        match value {
            Value::String(body) => self.as_written(label, "text", body),
            _ => Sample { label, language: "json".into(), code: self.json(value), ..Sample::default() },
        }
    }

    fn as_written(&self, label: Text, language: &str, code: &str) -> Sample {
        let code =
            if self.markup == Markup::Html { text::highlight(code.trim_end(), language) } else { code.to_owned() };
        Sample { label, language: language.into(), code: code.into(), ..Sample::default() }
    }
}

fn generated(label: &str, language: &str, code: Arc<str>, problems: &[Problem]) -> Sample {
    let listed: Vec<String> = problems.iter().take(5).map(Problem::to_string).collect();
    let note =
        if listed.is_empty() { Text::new() } else { ecow::eco_format!("Left to fill in: {}", listed.join("; ")) };
    Sample { label: label.into(), language: language.into(), code, generated: true, note }
}
