//! JSON or YAML text to documents, within the limits on nesting and alias expansion.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, MergeKeyPolicy};

use super::node::Node;
use super::pieces;
pub use super::pieces::yaml::split_documents;
use crate::diagnostic::{Diagnostic, Place};
use crate::model::{MAX_DEPTH, Text};

/// The most YAML nodes that the aliases of one document may stand for.
const MAX_ALIAS_NODES: usize = 2_000_000;

/// Every document in the text. JSON is told from YAML by the text itself.
pub fn documents(name: &str, text: &str) -> Result<Vec<Node>, Diagnostic> {
    if !text.trim_start().starts_with(['{', '[']) && !starts_a_comment(text.trim_start()) {
        return yaml_documents(name, text);
    }
    if let Some(root) = pieces::json::document(text) {
        return Ok(vec![root]);
    }
    let parsed: Result<_, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    parsed.or_else(|error: serde_json::Error| {
        let json_error = json_error(name, &error);
        if error.is_eof() || json_error.code != "syntax" {
            return Err(json_error);
        }
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        // As YAML, the comment would become a part of the next key.
        if line.get(error.column().saturating_sub(1)..).is_some_and(starts_a_comment) {
            return Err(Diagnostic { message: "not valid JSON: it has a comment".into(), ..json_error }
                .help("remove the comments, or make them `#` comments, which YAML allows"));
        }
        // YAML's flow style starts the same way.
        yaml(name, text).map_err(|_| json_error)
    })
}

fn starts_a_comment(text: &str) -> bool {
    // In YAML, `/*:` may be a path.
    text.starts_with("//") || text.strip_prefix("/*").is_some_and(|rest| !rest.trim_start_matches('*').starts_with(':'))
}

/// A JSON error, with its place apart from its cause.
pub fn json_error(name: &str, error: &serde_json::Error) -> Diagnostic {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let diagnostic = match cause {
        "recursion limit exceeded" => too_deep(),
        _ if error.is_eof() => Diagnostic::error("syntax", format!("the JSON ends too early: {cause}"))
            .help("the file may have been cut short; fetch or generate it again"),
        _ => Diagnostic::error("syntax", format!("not valid JSON: {cause}")),
    };
    diagnostic.at(Place::line(name, error.line(), error.column().max(1)))
}

fn too_deep() -> Diagnostic {
    Diagnostic::error("too-deep", format!("nested deeper than the limit of {MAX_DEPTH} levels"))
}

fn yaml_documents(name: &str, text: &str) -> Result<Vec<Node>, Diagnostic> {
    let mut roots = pieces::yaml::documents(text).map_or_else(|| yaml(name, text), Ok)?;
    if let [root] = &mut roots[..] {
        keep_spelling_of_version(root, text);
    }
    Ok(roots)
}

/// To YAML, a bare `1.10` is the number 1.1. As an API's version it is meant as text, so it is read again as that.
fn keep_spelling_of_version(root: &mut Node, text: &str) {
    #[derive(Deserialize)]
    struct Top {
        info: Info,
    }
    #[derive(Deserialize)]
    struct Info {
        version: Text,
    }
    let Some(version @ Node::Number(_)) = root.get_mut("info").and_then(|info| info.get_mut("version")) else { return };
    let entry = pieces::yaml::split_entries(text, 0).into_iter().find(|(_, entry)| entry.starts_with("info:"));
    if let Some(Top { info }) = yaml("", entry.map_or(text, |(_, entry)| entry)).ok().and_then(|mut tops| tops.pop()) {
        *version = Node::String(info.version);
    }
}

fn yaml_options(max_depth: usize, max_aliases: usize, merge_keys: MergeKeyPolicy) -> serde_saphyr::Options {
    serde_saphyr::options! {
        merge_keys: merge_keys,
        strict_booleans: true,
        legacy_octal_numbers: true,
        null_as_string: true,
        allow_numeric_underscores: false,
        with_snippet: false,
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::AsString,
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_ALIAS_NODES },
        budget: serde_saphyr::budget! {
            max_depth: max_depth,
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_documents: usize::MAX,
            max_aliases: max_aliases,
            max_anchors: usize::MAX,
            max_merge_keys: usize::MAX,
            max_total_scalar_bytes: crate::files::MAX_BYTES as usize,
            enforce_alias_anchor_ratio: false,
        },
    }
}

/// The documents of a piece that lies within `level` mappings, if it needs nothing from outside itself.
pub(super) fn yaml_piece(piece: &str, level: usize) -> Option<Vec<Node>> {
    serde_saphyr::from_multiple_with_options(piece, yaml_options(MAX_DEPTH - level, 0, MergeKeyPolicy::Error)).ok()
}

/// Every document of a YAML 1.2 text, with merge keys applied.
pub fn yaml<T: DeserializeOwned>(name: &str, text: &str) -> Result<Vec<T>, Diagnostic> {
    let options = yaml_options(MAX_DEPTH, usize::MAX, MergeKeyPolicy::Merge);
    serde_saphyr::from_multiple_with_options(text, options).map_err(|error| {
        let message = error.without_snippet().to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let diagnostic = match error.budget_breach() {
            Some(BudgetBreach::Depth { .. }) => too_deep(),
            breach if breach.is_some() || cause.contains("replay") => Diagnostic::error(
                "too-many-aliases",
                format!("YAML aliases expand past the limit of {MAX_ALIAS_NODES} nodes, or past the size of a file"),
            ),
            _ => Diagnostic::error("syntax", format!("not valid YAML: {cause}")),
        };
        let place = |at: serde_saphyr::Location| Place::line(name, at.line() as usize, at.column() as usize);
        let is_mistaken_for_space =
            |line: &str| line.trim_start_matches(' ').starts_with('\u{a0}') || line.contains(":\u{a0}");
        let diagnostic = match text.lines().position(is_mistaken_for_space).filter(|_| diagnostic.code == "syntax") {
            Some(line) => diagnostic.help(format!("line {} has a no-break space where YAML needs a space", line + 1)),
            None => diagnostic,
        };
        diagnostic.at(error.location().map_or_else(|| Place::file(name), place))
    })
}
