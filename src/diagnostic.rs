//! A finding about the user's input: what is wrong, where, and what to do.

use std::fmt;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// A part could not be understood; the rest is built.
    Warning,
    /// Nothing can be built.
    Error,
}

/// A place in the user's input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// The file, URL or stream, as the user would name it.
    pub source: String,
    /// Where in that source.
    pub position: Position,
}

/// A position within one source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Position {
    /// The source as a whole.
    #[default]
    Whole,
    /// A line and a column, both counted from 1.
    LineColumn(usize, usize),
    /// A JSON pointer into the parsed document.
    Pointer(String),
}

impl Place {
    /// A source as a whole.
    pub fn file(source: impl fmt::Display) -> Self {
        Self { source: source.to_string(), position: Position::Whole }
    }

    /// A line and column of a source.
    pub fn line(source: impl fmt::Display, line: usize, column: usize) -> Self {
        Self { source: source.to_string(), position: Position::LineColumn(line, column) }
    }

    /// The line and column at which a byte of `text` stands.
    pub fn offset(source: impl fmt::Display, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self::line(source, before.matches('\n').count() + 1, line.chars().count() + 1)
    }

    /// A node of a parsed source.
    pub fn pointer(source: impl fmt::Display, pointer: impl Into<String>) -> Self {
        Self { source: source.to_string(), position: Position::Pointer(pointer.into()) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.position {
            Position::LineColumn(line, column) => write!(f, "{}:{line}:{column}", self.source),
            Position::Pointer(pointer) if !pointer.is_empty() => write!(f, "{} at {pointer}", self.source),
            _ => f.write_str(&self.source),
        }
    }
}

/// One finding. Its `Display` form is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// Whether the run can go on.
    pub severity: Severity,
    /// A stable name for this kind of finding, such as `unresolved-ref`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// Boxed to keep `Result<_, Diagnostic>` small.
    pub place: Option<Box<Place>>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// A finding that ends the run.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, message: message.into(), place: None, help: None }
    }

    /// A finding that the run survives.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    /// Says where.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.place = Some(Box::new(place));
        self
    }

    /// Says what to do.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Suggests the candidate that `wrong` is most likely a misspelling of, if any is close.
    #[must_use]
    pub fn suggest<'a>(self, wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let scored = candidates.into_iter().map(|name| (strsim::jaro_winkler(wrong, name), name));
        match scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, name)) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = match self.severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        write!(f, "{severity}[{}]: {}", self.code, printable(&self.message))?;
        if let Some(place) = &self.place {
            write!(f, "\n  --> {}", printable(&place.to_string()))?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  help: {}", printable(help))?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

/// Why a run could not finish: one error or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(pub Vec<Diagnostic>);

impl Failure {
    /// Every value, or else every error, so that one run reports them all.
    pub fn gather<T, E: Into<Self>>(results: impl IntoIterator<Item = Result<T, E>>) -> Result<Vec<T>, Self> {
        let (mut values, mut errors) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(error) => errors.extend(error.into().0),
            }
        }
        if errors.is_empty() { Ok(values) } else { Err(Self(errors)) }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Failure {}

/// Spells out control characters, so that text from a spec cannot drive a terminal or forge a line.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders_text {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagnostic_cannot_drive_the_terminal() {
        let shown = Diagnostic::warning("x", "a\u{1b}[2J\nb").at(Place::line("f", 2, 3)).to_string();
        assert_eq!(shown, "warning[x]: a\\u{1b}[2J\\nb\n  --> f:2:3");
    }

    #[test]
    fn columns_count_characters() {
        assert_eq!(Place::offset("f", "a\néé=", 6), Place::line("f", 2, 3));
    }
}
