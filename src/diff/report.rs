//! Changes written for a terminal, for release notes, or for a program.

use std::fmt::Write;

use super::{Change, Heading, Note, What, notes};
use crate::config::Flavor;
use crate::diagnostic::printable;
use crate::text::count;
use crate::text::markdown::{code_span, escape};

/// How to write a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ReportFormat {
    /// For a terminal.
    #[default]
    Text,
    /// For release notes and pull requests.
    Markdown,
    /// For programs: every change, ungrouped.
    Json,
}

/// The report. Description-only changes are counted, and listed only if `with_descriptions`.
pub fn write(changes: &[Change], format: ReportFormat, with_descriptions: bool) -> String {
    let is_wording = |change: &&Change| change.change == What::DescriptionChanged;
    let reworded = changes.iter().filter(is_wording).count();
    let listed: Vec<&Change> = changes.iter().filter(|change| with_descriptions || !is_wording(change)).collect();
    if format == ReportFormat::Json {
        #[derive(serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Report<'a> {
            changes: Vec<&'a Change>,
            description_changes: usize,
        }
        return serde_json::to_string_pretty(&Report { changes: listed, description_changes: reworded })
            .expect("it has only string keys")
            + "\n";
    }
    let notes = notes(listed);
    let mut report = String::new();
    for section in notes.chunk_by(|a, b| a.heading == b.heading) {
        let heading: &str = section[0].heading.into();
        let is_markdown = format == ReportFormat::Markdown;
        report += &if is_markdown { format!("### {heading}\n\n") } else { format!("{heading} ({})\n", section.len()) };
        section.iter().for_each(|note| report += &if is_markdown { as_markdown(note) } else { as_text(note) });
        report.push('\n');
    }
    report + &totals(&notes, reworded) + "\n"
}

/// One sentence that counts the notes.
pub fn totals(notes: &[Note], reworded: usize) -> String {
    let changed = notes.iter().filter(|note| note.heading != Heading::Descriptions).count();
    let mut sentence = match changed {
        0 => "No changes".to_owned(),
        _ => format!(
            "{}, {} breaking",
            count(changed, "change"),
            notes.iter().filter(|note| note.change.breaking).count()
        ),
    };
    if reworded > 0 {
        write!(sentence, "; {} reworded", count(reworded, "description")).expect("a string takes any text");
    }
    sentence + "."
}

fn line(note: &Note, code: impl Fn(&str) -> String, text: impl Fn(&str) -> String, before_places: &str) -> String {
    let context = if note.context.is_empty() { String::new() } else { format!(" ({})", text(&note.context)) };
    let mut line = format!("{}{context}: {}", code(&note.subject), text(&note.summary));
    if !note.places.is_empty() {
        let places: Vec<String> = note.places.iter().map(|place| code(place)).collect();
        let rest = if note.unnamed > 0 { format!(" and {} more", note.unnamed) } else { String::new() };
        line += &format!("{before_places}{} {}{rest}", note.relation, places.join(", "));
    }
    line + "\n"
}

fn as_text(note: &Note) -> String {
    format!("  {}", line(note, printable, printable, "\n      "))
}

fn as_markdown(note: &Note) -> String {
    format!("- {}", line(note, |code| code_span(code, Flavor::Commonmark), escape, "; "))
}
