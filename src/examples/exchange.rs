//! The request and the responses of an operation.

use std::sync::Arc;

use ecow::eco_format;
use serde::Serialize;
use serde_json::Value;

use super::curl::Payload;
use super::shell::Command;
use super::{Examples, Purpose, Sample, generated};
use crate::model::{Content, Example, Keyword, OpId, Operation, Text};

/// The examples of one operation. Each list is a set of alternatives.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Exchange {
    /// Ways to make the request.
    pub requests: Vec<Sample>,
    /// Bodies that come back.
    pub responses: Vec<Sample>,
}

/// The media type to show: JSON where there is a choice.
fn media_type(content: &Content) -> &str {
    let concrete = || content.media_types.iter().map(Text::as_str).filter(|media_type| !media_type.contains('*'));
    concrete().find(|media_type| media_type.contains("json")).or(concrete().next()).unwrap_or("application/json")
}

fn preferred(contents: &[Content]) -> Option<&Content> {
    contents.iter().find(|content| media_type(content).contains("json")).or(contents.first())
}

/// The note on an example that needs no name to tell it apart. A name of one word is only its key.
fn words_on(Example { name, description, .. }: &Example) -> Text {
    match (name.contains(' ') && name != description, description.is_empty()) {
        (true, false) => eco_format!("{name}: {description}"),
        (true, true) => name.clone(),
        (false, _) => description.clone(),
    }
}

impl<'a> Examples<'a> {
    /// The author's own samples come first.
    pub fn of_operation(&self, id: OpId) -> Exchange {
        let operation = &self.api[id];
        let mut exchange = match &operation.owner {
            Some(owner) => self.kubernetes_exchange(id, owner),
            None => Exchange { requests: self.requests(id), responses: self.responses(operation) },
        };
        let of_author = operation.code_samples.iter().map(|sample| {
            let label = if sample.label.is_empty() { &sample.language } else { &sample.label };
            let is_taken = exchange.requests.iter().any(|request| request.label.eq_ignore_ascii_case(label));
            self.as_written(
                if is_taken { eco_format!("{label} (sample)") } else { label.clone() },
                &sample.language,
                &sample.source,
            )
        });
        exchange.requests.splice(..0, of_author.collect::<Vec<_>>());
        if let Some(response) = self.authored.exchange(id).and_then(|own| own.response.as_ref()) {
            exchange.responses = vec![self.as_written("Response".into(), response.language, &response.text)];
        }
        exchange
    }

    /// The example that the body's schema has of itself.
    fn schema_example(&self, content: &Content, purpose: Purpose) -> Option<Value> {
        let flat = self.api.flatten(content.schema.as_ref()?);
        for layer in &flat.layers {
            if let Some(example) = layer.keyword(&Keyword::Examples).and_then(|examples| examples.get(0)) {
                return Some(purpose.trimmed(self.api, &flat, example));
            }
            // What a schema extends has an example of only a part of it.
            layer.target()?;
        }
        None
    }

    /// The body that is generated for a request or a response, unless its media type is not one of JSON's shape.
    pub fn generated_body(&self, content: &'a Content, purpose: Purpose) -> Option<Arc<Value>> {
        let is_structured = ["json", "form", "yaml"].iter().any(|word| media_type(content).contains(word));
        let schema =
            content.schema.as_ref().filter(|schema| is_structured && self.api.flatten(schema).format() != "binary")?;
        Some(self.bodies.get(&(schema, purpose), || Arc::new(self.generate(schema, purpose))))
    }

    fn requests(&self, id: OpId) -> Vec<Sample> {
        let operation = &self.api[id];
        let content = operation.body.as_ref().and_then(|body| preferred(&body.contents));
        let of_user = self.authored.exchange(id).and_then(|own| own.request.as_ref());
        let given = of_user.or_else(|| content?.examples.iter().find_map(|example| example.value.as_ref()));
        let derived = content.filter(|_| given.is_none()).and_then(|content| {
            let of_schema = self.schema_example(content, Purpose::Request);
            of_schema.map(Arc::new).or_else(|| self.generated_body(content, Purpose::Request))
        });
        let payload = match (content.map(media_type), given.or(derived.as_deref())) {
            (media_type, Some(value)) => Payload::Value(media_type.unwrap_or("application/json"), value),
            (Some(media_type), None) => Payload::File(media_type, "body"),
            (None, None) => Payload::Nothing,
        };
        let mut curl = Command::new(self.markup, "curl");
        self.curl(&mut curl, id, &operation.method, &[], &payload);
        let mut samples = vec![generated("curl", "shell", curl.finish(), &[])];
        let all_of_spec =
            || operation.body.iter().flat_map(|body| &body.contents).flat_map(|content| &content.examples);
        if all_of_spec().nth(1).is_some() || all_of_spec().any(|example| !example.description.is_empty()) {
            samples.extend(all_of_spec().map(|example| self.of_example("Body", example, true)));
        } else if let Some(only) = all_of_spec().next().filter(|_| of_user.is_none()) {
            samples[0].note = words_on(only);
        }
        samples
    }

    fn of_example(&self, prefix: &str, example: &Example, is_one_of_several: bool) -> Sample {
        let (label, note) = if is_one_of_several && !example.name.is_empty() {
            (eco_format!("{prefix}: {}", example.name), example.description.clone())
        } else {
            (prefix.into(), words_on(example))
        };
        Sample { note, ..self.of_value(label, example.value.as_ref().unwrap_or(&"".into())) }
    }

    /// All that the spec gives, and a generated one for the first success that has none.
    fn responses(&self, operation: &'a Operation) -> Vec<Sample> {
        let mut samples = Vec::new();
        for response in &operation.responses {
            let examples: Vec<_> = response.contents.iter().flat_map(|content| &content.examples).collect();
            samples
                .extend(examples.iter().map(|example| self.of_example(&response.status, example, examples.len() > 1)));
            let is_success = response.status.starts_with('2') || operation.responses.len() == 1;
            let content = preferred(&response.contents).filter(|_| is_success && samples.is_empty());
            if let Some(example) = content.and_then(|content| self.schema_example(content, Purpose::Response)) {
                samples.push(self.of_value(response.status.clone(), &example));
            } else if let Some(body) = content.and_then(|content| self.generated_body(content, Purpose::Response)) {
                samples.push(generated(&response.status, "json", self.json(&body), &[]));
            }
        }
        samples
    }
}
