//! Regular expressions of a spec: whether a text matches one, and a short text that does.

use std::sync::Arc;

use regex_lite::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::memo::Memo;
use crate::model::Text;

/// No example is longer than this.
pub const MAX_LENGTH: usize = 512;

/// Compiles each pattern once, and tries it once on each text: examples repeat a few values many times.
#[derive(Default)]
pub struct Patterns {
    compiled: Memo<str, Option<Arc<Regex>>>,
    verdicts: Memo<(Text, Text), Option<bool>>,
}

impl Patterns {
    /// `None` for a pattern that is too large, or that needs more than plain regular expressions offer.
    pub fn matches(&self, pattern: &str, text: &str) -> Option<bool> {
        let compile = || RegexBuilder::new(pattern).size_limit(1 << 20).build().ok().map(Arc::new);
        self.verdicts.get(&(pattern.into(), text.into()), || Some(self.compiled.get(pattern, compile)?.is_match(text)))
    }
}

/// The shortest text that matches, stretched towards `length` where the pattern allows.
pub fn sample(pattern: &str, length: usize) -> Option<String> {
    let hir = regex_syntax::parse(pattern).ok()?;
    let shortest = hir.properties().minimum_len().filter(|shortest| *shortest <= MAX_LENGTH)?;
    let mut text = String::new();
    write(&hir, &mut text, &mut length.min(MAX_LENGTH).saturating_sub(shortest));
    Some(text)
}

fn write(hir: &Hir, text: &mut String, wanted: &mut usize) {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(class) => text.push(member(class)),
        HirKind::Capture(group) => write(&group.sub, text, wanted),
        HirKind::Concat(parts) => parts.iter().for_each(|part| write(part, text, wanted)),
        HirKind::Alternation(options) => {
            let length = |option: &&Hir| option.properties().minimum_len().unwrap_or(usize::MAX);
            // `0|[0-9]+s` reads better as its second option, and an empty one says nothing.
            let is_telling = |option: &&Hir| (2..=16).contains(&length(option));
            options
                .iter()
                .find(is_telling)
                .or(options.iter().min_by_key(length))
                .into_iter()
                .for_each(|option| write(option, text, wanted));
        }
        HirKind::Repetition(repetition) => {
            for count in 0..repetition.max.unwrap_or(u32::MAX) {
                let (before, is_extra) = (text.len(), count >= repetition.min);
                if is_extra && *wanted == 0 {
                    break;
                }
                if is_extra {
                    *wanted = wanted.saturating_sub(repetition.sub.properties().minimum_len().unwrap_or_default());
                }
                write(&repetition.sub, text, wanted);
                if text.len() == before || text.len() > MAX_LENGTH {
                    break;
                }
            }
        }
    }
}

fn member(class: &Class) -> char {
    let ranges: Vec<(char, char)> = match class {
        Class::Unicode(class) => class.iter().map(|range| (range.start(), range.end())).collect(),
        Class::Bytes(class) => class.iter().map(|range| (range.start().into(), range.end().into())).collect(),
    };
    let is_in = |c: &char| ranges.iter().any(|(start, end)| (*start..=*end).contains(c));
    "a1A0".chars().chain('!'..='~').find(is_in).or(ranges.first().map(|range| range.0)).unwrap_or('a')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_matches_its_pattern_or_is_refused() {
        assert_eq!(sample("^SM[0-9a-f]{4}$", 0).unwrap(), "SMaaaa");
        assert_eq!(sample("^[0-9]+(ms|s)$", 5).unwrap(), "1111ms");
        assert_eq!(sample("(a{1000}){1000}", 0), None);
        assert_eq!(sample("((a*){1000}){1000}", 0).unwrap(), "");
    }
}
