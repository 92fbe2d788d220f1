//! Parts a description's prose from the notes that its implementers left for each other.

use std::borrow::Cow;

use super::Dialect;

/// The prose and the notes: `+marker` lines and, in a Go comment, TODO lines and all that follows `---`.
pub fn split(description: &str, dialect: Dialect) -> (Cow<'_, str>, String) {
    let is_go = dialect == Dialect::GoComment;
    if !(description.contains('+') || (is_go && (description.contains("---") || description.contains("TODO")))) {
        return (description.into(), String::new());
    }
    let (mut prose, mut notes) = (String::new(), String::new());
    let (mut in_fence, mut past_rule) = (false, false);
    for line in description.split_inclusive('\n') {
        in_fence ^= line.matches("```").count() % 2 == 1;
        let cut = match () {
            () if past_rule => Some(0),
            () if in_fence => None,
            () if is_marker(line) || (is_go && line.trim_start().starts_with("TODO")) => Some(0),
            () if is_go => rule_in(line).inspect(|_| past_rule = true),
            () => None,
        };
        let (kept, note) = line.split_at(cut.unwrap_or(line.len()));
        prose.push_str(kept);
        notes.push_str(note);
    }
    let notes = notes.trim();
    (prose.into(), notes.strip_prefix("---").unwrap_or(notes).trim().to_owned())
}

fn is_marker(line: &str) -> bool {
    let Some(marker) = line.trim().strip_prefix('+') else { return false };
    let name = marker.split('=').next().unwrap_or_default();
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || ":./-_".contains(c))
}

/// Where a lone `---` stands. Older generators join a comment's lines, so it may be in the middle of one.
fn rule_in(line: &str) -> Option<usize> {
    let stands_alone = |at: &usize| {
        let (before, after) = (&line[..*at], &line[at + 3..]);
        (before.is_empty() || before.ends_with(' ')) && (after.is_empty() || after.starts_with(char::is_whitespace))
    };
    let is_table_or_code = line.contains('|') && line.chars().all(|c| "|-: \r\n".contains(c))
        || line.starts_with(['\t'])
        || line.starts_with("    ");
    line.match_indices("---").map(|(at, _)| at).find(stands_alone).filter(|_| !is_table_or_code)
}
