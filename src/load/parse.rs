//! JSON or YAML text to documents, within the limits on nesting and alias expansion.

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde_saphyr::DuplicateKeyPolicy;
use serde_saphyr::budget::BudgetBreach;

use super::node::Node;
use crate::diagnostic::{Diagnostic, Place};
use crate::model::MAX_DEPTH;

/// The most YAML nodes that the aliases of one document may stand for.
const MAX_ALIAS_NODES: usize = 2_000_000;

/// Every document in the text. JSON is told from YAML by the text itself.
pub fn documents(name: &str, text: &str) -> Result<Vec<Node>, Diagnostic> {
    if !text.trim_start().starts_with(['{', '[']) {
        return yaml_in_parallel(name, text);
    }
    let parsed: Result<_, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    parsed.or_else(|error: serde_json::Error| {
        let json_error = json_error(name, &error);
        if error.is_eof() || json_error.code != "syntax" {
            return Err(json_error);
        }
        // YAML's flow style starts the same way.
        yaml(name, text).map_err(|_| json_error)
    })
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

/// Each line of a text that starts a YAML document, as the parts between them and their byte offsets.
pub fn split_documents(text: &str) -> Vec<(usize, &str)> {
    let is_marker = |at: &usize| text[at + 3..].chars().next().is_none_or(char::is_whitespace);
    let markers = memchr::memmem::find_iter(text.as_bytes(), "\n---").map(|at| at + 1).filter(is_marker);
    let bounds: Vec<usize> = std::iter::once(0).chain(markers).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| (pair[0], &text[pair[0]..pair[1]])).collect()
}

/// YAML is slow to parse, so its documents, and the entries at the top of a large one, are parsed side by side.
/// A cut in a wrong place, such as inside quotes, fails to parse; the text is then parsed whole.
fn yaml_in_parallel(name: &str, text: &str) -> Result<Vec<Node>, Diagnostic> {
    let document = |(_, document): &(usize, &str)| {
        let pieces = split_mapping(document);
        if pieces.len() == 1 {
            return yaml(name, document).ok();
        }
        let entries = |piece: &&str| match <[Node; 1]>::try_from(yaml(name, piece).ok()?) {
            Ok([Node::Object(entries)]) => Some(entries.into_vec()),
            _ => None,
        };
        let parsed: Vec<_> = pieces.par_iter().with_max_len(1).map(entries).collect::<Option<_>>()?;
        Some(vec![Node::Object(parsed.into_iter().flatten().collect())])
    };
    // An alias may reach across a cut, and aliases are capped for the file as a whole.
    let parsed: Option<Vec<Vec<Node>>> =
        if has_alias(text) { None } else { split_documents(text).par_iter().map(document).collect() };
    parsed.map_or_else(|| yaml(name, text), |parsed| Ok(parsed.into_iter().flatten().collect()))
}

/// Cuts a large document before keys at its margin.
fn split_mapping(document: &str) -> Vec<&str> {
    const WORTH_A_THREAD: usize = 32 << 10;
    let mut cuts = vec![0];
    for line in memchr::memchr_iter(b'\n', document.as_bytes()).map(|at| at + 1) {
        let is_key = document.as_bytes().get(line).is_some_and(u8::is_ascii_alphabetic);
        if is_key && line - cuts[cuts.len() - 1] > WORTH_A_THREAD && document.len() - line > WORTH_A_THREAD {
            cuts.push(line);
        }
    }
    cuts.push(document.len());
    cuts.windows(2).map(|pair| &document[pair[0]..pair[1]]).collect()
}

fn has_alias(text: &str) -> bool {
    let bytes = text.as_bytes();
    let starts_a_name = |at: usize| bytes.get(at + 1).is_some_and(|next| !b" &\r\n".contains(next));
    let starts_a_value = |at: usize| {
        let before = &text[..at];
        before.is_empty() || before.ends_with([' ', '\t', '\n', '[', '{', ','])
    };
    memchr::memchr_iter(b'&', bytes).any(|at| starts_a_name(at) && starts_a_value(at))
}

/// Every document of a YAML 1.2 text, with merge keys applied.
pub fn yaml<T: DeserializeOwned>(name: &str, text: &str) -> Result<Vec<T>, Diagnostic> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        legacy_octal_numbers: true,
        null_as_string: true,
        allow_numeric_underscores: false,
        with_snippet: false,
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::AsString,
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_ALIAS_NODES },
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_documents: usize::MAX,
            max_aliases: usize::MAX,
            max_anchors: usize::MAX,
            max_merge_keys: usize::MAX,
            max_total_scalar_bytes: crate::files::MAX_BYTES as usize,
            enforce_alias_anchor_ratio: false,
        },
    };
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
        diagnostic.at(error.location().map_or_else(|| Place::file(name), place))
    })
}
