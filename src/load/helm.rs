//! A Helm chart template made into YAML, without the chart's values.
//!
//! A template engine would need those values and the chart's helpers. CRDs seldom do: their actions
//! switch the file on and add labels. So every condition is taken to hold, and an action is an
//! error only where it would write a part of the API itself. Line numbers are kept.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::diagnostic::{Diagnostic, Place};

static ACTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)\{\{-? *(/\*.*?\*/|(?:"(?:[^"\\]|\\.)*"|`[^`]*`|[^"`])*?) *-?\}\}"#).expect("a valid pattern")
});

const HELP: &str = "render the chart first: `helm template RELEASE CHART --include-crds | apiref build -`";

/// The error for a part of a CRD that only the chart's values can fill.
pub fn needs_values(action: &str) -> Diagnostic {
    Diagnostic::error("helm-values", format!("`{action}` cannot be read without the chart's values")).help(HELP)
}

/// The template as YAML, and warnings for the branches that were left out of the API.
pub fn to_yaml(name: &str, template: &str) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
    let mut yaml = Output::default();
    let mut warnings = Vec::new();
    // For each open block, whether its text is left out.
    let mut blocks: Vec<bool> = Vec::new();
    let mut done = 0;
    for found in ACTION.captures_iter(template) {
        let (whole, action) = (found.get(0).expect("the whole match"), found[1].trim());
        let place = || Place::offset(name, template, whole.start());
        let skipping = blocks.contains(&true);
        yaml.push(&template[done..whole.start()], skipping);
        done = whole.end();
        match action.split_whitespace().next().unwrap_or_default() {
            "range" if !skipping && yaml.is_in_api() => return Err(needs_values(whole.as_str()).at(place())),
            "if" | "with" => blocks.push(false),
            "define" | "range" | "block" => blocks.push(true),
            "else" => {
                if !skipping && yaml.is_in_api() {
                    let message = "the first branch was read, and this one was left out";
                    warnings.push(Diagnostic::warning("helm-branch", message).at(place()).help(HELP));
                }
                blocks.pop();
                blocks.push(true);
            }
            "end" => _ = blocks.pop(),
            _ if skipping || action.starts_with("/*") || (action.starts_with('$') && action.contains(":=")) => {}
            _ => match (string_literal(action), yaml.line().trim()) {
                (Some(text), _) => yaml.push(&text, false),
                (None, before) if before.is_empty() || before.ends_with([':', '-']) => {
                    if yaml.is_in_api() {
                        return Err(needs_values(whole.as_str()).at(place()));
                    }
                }
                // Inside a scalar it does no harm as text.
                (None, _) => yaml.push(&whole.as_str().replace(['"', '\'', '\n', ':', '#'], ""), false),
            },
        }
        yaml.push(whole.as_str(), true);
    }
    yaml.push(&template[done..], false);
    Ok((yaml.text, warnings))
}

/// The text of an action that is only a string, which is how a template writes braces.
fn string_literal(action: &str) -> Option<String> {
    match action.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
        Some(raw) => Some(raw.to_owned()),
        None => serde_json::from_str(action).ok(),
    }
}

/// The YAML so far, and where in a manifest it has got to.
#[derive(Default)]
struct Output {
    text: String,
    line_start: usize,
    is_other_kind: bool,
    in_spec: bool,
    conversion_indent: Option<usize>,
}

impl Output {
    fn push(&mut self, text: &str, line_ends_only: bool) {
        for piece in text.split_inclusive('\n') {
            if !line_ends_only {
                self.text.push_str(piece.trim_end_matches('\n'));
            }
            if piece.ends_with('\n') {
                self.follow_line();
                self.text.push('\n');
                self.line_start = self.text.len();
            }
        }
    }

    fn line(&self) -> &str {
        &self.text[self.line_start..]
    }

    fn follow_line(&mut self) {
        let line = self.text[self.line_start..].trim_end();
        let content = line.trim_start();
        let indent = line.len() - content.len();
        if content.is_empty() || content.starts_with('#') {
            return;
        }
        if indent == 0 {
            self.in_spec = content.starts_with("spec:");
            if content.starts_with("kind:") || content.starts_with("---") {
                self.is_other_kind = content.starts_with("kind:") && !content.contains("ResourceDefinition");
            }
        }
        self.conversion_indent = self.conversion_indent.filter(|opened| indent > *opened);
        if content == "conversion:" && indent <= 4 {
            self.conversion_indent.get_or_insert(indent);
        }
    }

    /// Under a CRD's `spec`, but for its conversion webhook, whose address is no part of the reference.
    fn is_in_api(&mut self) -> bool {
        self.follow_line();
        self.in_spec && !self.is_other_kind && self.conversion_indent.is_none()
    }
}
