//! The user's own examples: read, matched to their kinds and operations, and checked against the schema.

use std::path::Path;

use foldhash::HashMap;
use indexmap::IndexMap;
use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser};

use super::check::{Checker, Problem};
use crate::config::{Config, OperationExample};
use crate::diagnostic::{Diagnostic, Place};
use crate::files;
use crate::load::parse;
use crate::model::{Api, DefId, GroupVersion, OpId, Text};
use crate::resolve::{HiddenFields, names_operation};
use crate::text::{Code, Markup};
use crate::walk;

/// One document of one of the user's files.
#[derive(Debug)]
pub struct ManifestFile {
    pub name: Text,
    /// As written, comments included.
    pub text: String,
    pub value: Value,
    is_stale: bool,
}

#[derive(Clone, Debug)]
pub struct AuthoredExchange {
    pub parameters: IndexMap<String, String>,
    pub request: Option<Value>,
    pub response: Option<ResponseFile>,
}

#[derive(Clone, Debug)]
pub struct ResponseFile {
    pub language: &'static str,
    pub text: String,
}

/// What `examples` and `operation_examples` give for one API.
#[derive(Debug, Default)]
pub struct AuthoredExamples {
    manifests: HashMap<DefId, Vec<ManifestFile>>,
    exchanges: HashMap<OpId, AuthoredExchange>,
}

impl AuthoredExamples {
    /// Reads them. A stale one is shown with a warning or, where no warnings are wanted, as in an old release, left out.
    pub fn read(
        config: &Config,
        api: &Api,
        hidden: &HiddenFields,
        warnings: Option<&mut Vec<Diagnostic>>,
    ) -> Result<Self, Diagnostic> {
        let (keeps_stale, mut unwanted) = (warnings.is_some(), Vec::new());
        let warnings = warnings.unwrap_or(&mut unwanted);
        let mut authored = Self::default();
        let checker = Checker::new(api);
        for path in config.examples.iter().map(|path| config.locate(path)) {
            let is_manifest = |file: &std::path::PathBuf| files::has_extension(file, &["yaml", "yml", "json"]);
            let found =
                if path.is_dir() { walk::files(&path)?.into_iter().filter(is_manifest).collect() } else { vec![path] };
            for file in found {
                authored.read_manifests(&file, &checker, config, hidden, warnings)?;
            }
        }
        authored.manifests.values_mut().for_each(|files| files.retain(|file| keeps_stale || !file.is_stale));
        for entry in &config.operation_examples {
            let exchange = read_exchange(config, entry)?;
            let matching: Vec<OpId> = api
                .each_operation()
                .filter(|(_, found)| names_operation(&entry.operation, found))
                .map(|(id, _)| id)
                .collect();
            if matching.is_empty() {
                warnings.push(config.unmatched("operation_examples", &entry.operation));
            }
            for id in matching {
                authored.exchanges.entry(id).or_insert_with(|| exchange.clone());
            }
        }
        Ok(authored)
    }

    pub(super) fn manifests(&self, kind: DefId) -> &[ManifestFile] {
        self.manifests.get(&kind).map_or(&[], Vec::as_slice)
    }

    pub(super) fn exchange(&self, operation: OpId) -> Option<&AuthoredExchange> {
        self.exchanges.get(&operation)
    }

    fn read_manifests(
        &mut self,
        file: &Path,
        checker: &Checker,
        config: &Config,
        hidden: &HiddenFields,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (name, text) = (file.display().to_string(), files::read_text(file)?);
        if let Err(error) = parse::yaml::<Value>(&name, &text) {
            warnings.push(Diagnostic { place: error.place, ..Diagnostic::warning("stale-example", error.message) });
            return Ok(());
        }
        for (offset, document) in parse::split_documents(&text) {
            let Some(value) = parse::yaml::<Value>(&name, document).ok().and_then(|mut values| values.pop()) else {
                continue;
            };
            let (Some(api_version), Some(kind)) = (value["apiVersion"].as_str(), value["kind"].as_str()) else {
                continue;
            };
            let at = GroupVersion::parse(api_version);
            let mut warn = |problem: &Problem| {
                let (line, column) = locate(document, &problem.path);
                let place = Place::line(&name, text[..offset].matches('\n').count() + line, column);
                warnings.push(Diagnostic::warning("stale-example", format!("in this {kind}, {problem}")).at(place));
            };
            let api = checker.api;
            match api.kinds().find(|(_, known)| known.name == kind && known.group_version.as_ref() == Some(&at)) {
                Some((id, definition)) => {
                    let mut value = value.clone();
                    let removed = hidden.remove_from(api, &definition.schema, &mut value);
                    let problems = checker.manifest_problems(&definition.schema, &value);
                    problems.iter().for_each(&mut warn);
                    let text = without(document, &removed, &value).trim_start_matches("---").trim().to_owned();
                    let name = file.file_name().unwrap_or_default().to_string_lossy().as_ref().into();
                    self.manifests.entry(id).or_default().push(ManifestFile {
                        name,
                        text,
                        value,
                        is_stale: !problems.is_empty(),
                    });
                }
                // Samples come with Secrets and the like, which belong to other APIs.
                None if !api.kinds().any(|(_, known)| known.group_label() == at.group_label()) => {}
                None if !config.include.is_empty() || !config.exclude.is_empty() => {}
                None => warn(&Problem {
                    path: vec!["apiVersion".into()],
                    message: format!("is `{api_version}`, which has no such kind"),
                }),
            }
        }
        Ok(())
    }
}

/// The document without the lines of these fields. Where they share a line with others, it is written anew from `value`.
fn without(document: &str, fields: &[Vec<Text>], value: &Value) -> String {
    let starts: Vec<(usize, usize)> = fields.iter().map(|path| locate(document, path)).collect();
    let mut inside = None;
    let is_kept = |(index, line): &(usize, &str)| {
        let column = line.len() - line.trim_start_matches([' ', '-']).len() + 1;
        inside = starts
            .iter()
            .find(|(start, _)| *start == index + 1)
            .map(|(_, column)| *column)
            .or(inside.filter(|key| column > *key));
        inside.is_none()
    };
    let text: String = document.split_inclusive('\n').enumerate().filter(is_kept).map(|(_, line)| line).collect();
    if fields.is_empty() || parse::yaml::<Value>("", &text).is_ok_and(|values| values.last() == Some(value)) {
        return text;
    }
    let mut plain = Code::new(Markup::Markdown(Default::default()));
    super::write::yaml(&mut plain, value);
    plain.finish()
}

fn read_exchange(config: &Config, entry: &OperationExample) -> Result<AuthoredExchange, Diagnostic> {
    let mut exchange = AuthoredExchange { parameters: entry.parameters.clone(), request: None, response: None };
    if let Some(path) = entry.request.as_ref().map(|path| config.locate(path)) {
        exchange.request = parse::yaml(&path.display().to_string(), &files::read_text(&path)?)?.pop();
    }
    if let Some(path) = entry.response.as_ref().map(|path| config.locate(path)) {
        let language =
            ["json", "yaml"].into_iter().find(|extension| files::has_extension(&path, &[extension])).unwrap_or("text");
        exchange.response = Some(ResponseFile { language, text: files::read_text(&path)? });
    }
    Ok(exchange)
}

/// The line and column of the key or item at a path or, if the document lacks it, of the nearest one above.
fn locate(document: &str, wanted: &[Text]) -> (usize, usize) {
    enum Level {
        /// The key whose value is being read, if one is.
        Map(Option<String>),
        List(usize),
    }
    let (mut best, mut best_depth) = ((1, 1), 0);
    let mut levels: Vec<Level> = Vec::new();
    for (event, span) in Parser::new_from_str(document).map_while(Result::ok) {
        let is_key = matches!(levels.last(), Some(Level::Map(None))) && event.is_node();
        if let (true, Some(Level::Map(key))) = (is_key, levels.last_mut()) {
            *key = Some(event.scalar().map(|(text, _)| text.to_owned()).unwrap_or_default());
        }
        let is_on_path = |(level, step): (&Level, &Text)| match level {
            Level::Map(key) => key.as_deref() == Some(step.as_str()),
            Level::List(position) => step.parse() == Ok(*position),
        };
        if event.is_node()
            && (best_depth + 1..=wanted.len()).contains(&levels.len())
            && levels.iter().zip(wanted).all(is_on_path)
        {
            (best, best_depth) = ((span.start.line(), span.start.col() + 1), levels.len());
        }
        match event {
            Event::MappingStart { .. } => levels.push(Level::Map(None)),
            Event::SequenceStart { .. } => levels.push(Level::List(0)),
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } | Event::Scalar { .. } | Event::Alias { .. }
                if !is_key =>
            {
                if !event.is_node() {
                    levels.pop();
                }
                match levels.last_mut() {
                    Some(Level::Map(key)) => *key = None,
                    Some(Level::List(position)) => *position += 1,
                    None => {}
                }
            }
            _ => {}
        }
    }
    best
}
