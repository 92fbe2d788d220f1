//! Shields the characters of a description that Markdown would take for markup and so lose.
//!
//! Each is swapped for a Unicode noncharacter, which the parser passes through in prose and in code
//! alike, and [`restore`] swaps it back.

use std::borrow::Cow;

use super::Dialect;

const SHIELDED: [char; 7] = ['<', '\\', '[', '|', '>', '*', '#'];
const FIRST_STAND_IN: u32 = 0xFDD0;

/// The elements that authors really use. Any other `<word>` is a placeholder.
pub const ELEMENTS: [&str; 44] = [
    "a",
    "abbr",
    "b",
    "blockquote",
    "br",
    "code",
    "dd",
    "del",
    "details",
    "div",
    "dl",
    "dt",
    "em",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "hr",
    "i",
    "img",
    "ins",
    "kbd",
    "li",
    "mark",
    "ol",
    "p",
    "pre",
    "s",
    "samp",
    "small",
    "span",
    "strong",
    "sub",
    "summary",
    "sup",
    "table",
    "tbody",
    "td",
    "th",
    "thead",
    "tr",
    "ul",
];

fn shield(c: char) -> char {
    let position = SHIELDED.iter().position(|shielded| *shielded == c);
    position.and_then(|at| char::from_u32(FIRST_STAND_IN + at as u32)).unwrap_or(c)
}

fn shielded(stand_in: char) -> Option<char> {
    SHIELDED.get((stand_in as u32).checked_sub(FIRST_STAND_IN)? as usize).copied()
}

/// The text with its shielded characters back, each as `write` spells it.
pub fn restore_with(text: &str, write: impl Fn(&mut String, char)) -> Cow<'_, str> {
    // Every stand-in starts with this byte.
    if memchr::memchr(0xEF, text.as_bytes()).is_none() {
        return text.into();
    }
    let mut restored = String::with_capacity(text.len());
    for c in text.chars() {
        match shielded(c) {
            Some(original) => write(&mut restored, original),
            None => restored.push(c),
        }
    }
    restored.into()
}

pub fn restore(text: &str) -> Cow<'_, str> {
    restore_with(text, String::push)
}

pub fn prepare(description: &str, dialect: Dialect) -> Cow<'_, str> {
    let may_need_it = |byte: u8| matches!(byte, b'<' | b'\\' | b'[' | b'|' | b'>' | b'*' | 0xEF);
    // A fold, unlike `any`, compiles to vector instructions.
    let has_candidate = description.bytes().fold(false, |found, byte| found | may_need_it(byte));
    let has_heading =
        || description.contains('#') && description.lines().any(|line| line.trim_start().starts_with('#'));
    if !has_candidate && !description.contains("```") && !has_heading() {
        return description.into();
    }
    let text = separate_fences(description);
    let context = Context::of(&text, dialect);
    let mut prepared = String::with_capacity(text.len() + 16);
    let mut follows_text = false;
    for line in text.split_inclusive('\n') {
        let start = line.len() - line.trim_start().len();
        let (mut in_code, mut copied) = (false, 0);
        let may_change = |(at, byte): &(usize, u8)| *at == start || matches!(byte, b'`' | b'<' | b'\\' | b'|' | 0xEF);
        for (at, _) in line.bytes().enumerate().filter(may_change) {
            let rest = &line[at..];
            let Some(c) = rest.chars().next() else { break };
            in_code ^= c == '`';
            let is_prose = match c {
                '<' => !context.is_html(rest),
                '\\' => !context.is_escape(&line[..at], rest),
                // In a table it would end the cell, and what overflows the last cell is dropped.
                '|' => in_code && !line[..at].ends_with('\\'),
                _ => at == start && context.is_prose_at_line_start(rest, follows_text),
            };
            prepared.push_str(&line[copied..at]);
            prepared.push(match c {
                _ if shielded(c).is_some() => char::REPLACEMENT_CHARACTER,
                _ if is_prose => shield(c),
                _ => c,
            });
            copied = at + c.len_utf8();
        }
        prepared.push_str(&line[copied..]);
        follows_text = !line.trim().is_empty();
    }
    prepared.into()
}

/// What the whole description says about one character of it.
struct Context {
    is_go: bool,
    /// The elements that it both opens and closes.
    paired: Vec<&'static str>,
    has_comment_end: bool,
    star_bullets: usize,
    /// The labels in square brackets that are no definitions, in lower case.
    labels: foldhash::HashSet<String>,
}

impl Context {
    fn of(text: &str, dialect: Dialect) -> Self {
        let lower = if text.contains("</") { text.to_ascii_lowercase() } else { String::new() };
        let opens = |name: &str| ['>', ' ', '\n'].iter().any(|end| lower.contains(&format!("<{name}{end}")));
        let is_paired = |name: &&str| !lower.is_empty() && lower.contains(&format!("</{name}>")) && opens(name);
        let labels = text
            .split('[')
            .skip(1)
            .filter_map(|rest| rest.split_once(']'))
            .filter(|(_, after)| !after.starts_with(':'));
        Self {
            is_go: dialect == Dialect::GoComment,
            paired: ELEMENTS.into_iter().filter(is_paired).collect(),
            has_comment_end: text.contains("-->"),
            star_bullets: text.lines().filter(|line| line.trim_start().starts_with("* ")).count(),
            labels: if text.contains("]:") {
                labels.map(|(label, _)| label.to_lowercase()).collect()
            } else {
                Default::default()
            },
        }
    }

    /// Whether the `<` that starts `rest` starts a real element, a comment or a link.
    fn is_html(&self, rest: &str) -> bool {
        let inside = rest[1..].strip_prefix('/').unwrap_or(&rest[1..]);
        let (name, after) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(inside.len()));
        let is = |element: &&str| name.eq_ignore_ascii_case(element);
        if after.starts_with("://") {
            let url = after.split(['<', '>', ' ']).next().unwrap_or_default();
            return super::is_safe_url(&rest[1..]) && after[url.len()..].starts_with('>');
        }
        if rest.starts_with("<!--") {
            return self.has_comment_end && !self.is_go;
        }
        let needs_no_end = ["br", "hr"].iter().any(is)
            || (is(&"img") && after.starts_with(' '))
            || (!self.is_go && ["p", "li"].iter().any(is));
        after.starts_with(['>', ' ', '/', '\n']) && (needs_no_end || self.paired.iter().any(is))
    }

    /// Whether the backslash that starts `rest` is meant as Markdown's, rather than as a pattern's or a path's.
    fn is_escape(&self, before: &str, rest: &str) -> bool {
        const MARKDOWN: [char; 9] = ['_', '*', '|', '`', '[', ']', '#', '>', '~'];
        if self.is_go || !rest[1..].starts_with(MARKDOWN) {
            return false;
        }
        let near =
            |text: &mut dyn Iterator<Item = char>| text.take(80).take_while(|c| !c.is_whitespace()).collect::<String>();
        let word = near(&mut before.chars().rev()).chars().rev().collect::<String>() + &near(&mut rest.chars());
        let is_pattern =
            word.starts_with('^') || word.split('\\').skip(1).any(|escaped| !escaped.starts_with(MARKDOWN));
        !is_pattern
    }

    /// Wrapping a comment can bring anything to the start of a line.
    fn is_prose_at_line_start(&self, line: &str, follows_text: bool) -> bool {
        match line.as_bytes() {
            [b'>', b'=', ..] | [b'>', b'0'..=b'9', ..] => true,
            [b'>', b' ', b'0'..=b'9', ..] => self.is_go,
            [b'*', b' ', ..] => self.is_go && self.star_bullets == 1,
            [b'#', ..] => self.is_go && follows_text,
            // It would be read as a link's definition, and vanish if no link uses it.
            [b'[', ..] => line[1..]
                .split_once("]:")
                .is_some_and(|(label, _)| !label.contains(']') && !self.labels.contains(&label.to_lowercase())),
            _ => false,
        }
    }
}

/// Puts a closing fence back on a line of its own where re-wrapping glued it to the code.
fn separate_fences(text: &str) -> Cow<'_, str> {
    if !text.contains("```") {
        return text.into();
    }
    let mut separated = String::with_capacity(text.len() + 8);
    let mut is_open = false;
    for line in text.lines() {
        let after_fence = line.trim().trim_start_matches('`');
        let is_fence = line.trim().starts_with("```");
        match line.trim_end().strip_suffix("```").filter(|_| is_open && !after_fence.is_empty()) {
            Some(code) => separated.extend([code.trim_end(), "\n```\n"]),
            None => separated.extend([line, "\n"]),
        }
        is_open = if is_open { !line.trim_end().ends_with("```") } else { is_fence && !after_fence.contains('`') };
    }
    separated.into()
}
