//! YAML in pieces. An alias or a merge key could reach across a cut, so a piece with one does not parse.

use rayon::prelude::*;

use super::{Entries, Node, Piece, cut, in_parallel, is_large};
use crate::load::parse::yaml_piece;

/// Every document of the text, unless it has to be parsed whole.
pub fn documents(text: &str) -> Option<Vec<Node>> {
    // YAML takes a carriage return alone for the end of a line, which cutting does not.
    if memchr::memchr_iter(b'\r', text.as_bytes()).any(|at| !text[at..].starts_with("\r\n")) {
        return None;
    }
    let document = |(_, document): &(usize, &str)| {
        if is_large(document) && is_one_block_mapping(document) {
            return Some(vec![mapping(document, 0, 0)?]);
        }
        yaml_piece(document, 0)
    };
    let parsed: Vec<_> = split_documents(text).par_iter().map(document).collect::<Option<_>>()?;
    Some(parsed.into_iter().flatten().collect())
}

fn is_one_block_mapping(document: &str) -> bool {
    let has_content =
        |line: &&str| !matches!(line.trim_start_matches(' ').as_bytes(), [] | [b'#', ..]) && *line != "---";
    // After this marker, a key at the margin would start another document.
    document.lines().find(has_content).is_some_and(|first| starts_with_key(first, 0)) && !document.contains("\n...")
}

/// The text of each document, with its byte offset.
pub fn split_documents(text: &str) -> Vec<(usize, &str)> {
    let is_marker = |at: &usize| text[at + 3..].chars().next().is_none_or(|next| " \t\r\n".contains(next));
    cut(text, memchr::memmem::find_iter(text.as_bytes(), "\n---").map(|at| at + 1).filter(is_marker))
}

/// The text of each entry of a block mapping whose keys are indented this far.
pub fn split_entries(text: &str, indent: usize) -> Vec<(usize, &str)> {
    let lines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
    cut(text, lines.filter(|line| starts_with_key(&text[*line..], indent)))
}

fn starts_with_key(line: &str, indent: usize) -> bool {
    let bytes = line.as_bytes();
    bytes.get(indent).is_some_and(|first| first.is_ascii_alphanumeric() || b"/$_\"'".contains(first))
        && bytes[..indent].iter().all(|byte| *byte == b' ')
}

/// A block mapping that lies within `level` others.
fn mapping(text: &str, indent: usize, level: usize) -> Option<Node> {
    let parse = |piece: Piece| match opened(piece.text, indent).filter(|_| piece.is_to_be_opened) {
        Some((head, body, deeper)) => match <[_; 1]>::try_from(entries(head, level)?).ok()? {
            [(key, Node::Null)] => Some(vec![(key, mapping(body, deeper, level + 1)?)]),
            _ => None,
        },
        None => entries(piece.text, level),
    };
    in_parallel(text, &split_entries(text, indent), level, parse)
}

/// An entry that holds a block mapping: its key's line, the rest, and how far that is indented.
fn opened(piece: &str, indent: usize) -> Option<(&str, &str, usize)> {
    let (head, body) = piece.split_once('\n')?;
    let deeper = body.len() - body.trim_start_matches(' ').len();
    let is_key_line = |line: &str, indent| starts_with_key(line, indent) && line.trim_end().ends_with(':');
    let holds_mapping = deeper > indent && is_key_line(head, indent) && is_key_line(body.lines().next()?, deeper);
    holds_mapping.then_some((head, body, deeper))
}

fn entries(piece: &str, level: usize) -> Option<Entries> {
    match yaml_piece(piece, level)?.as_mut_slice() {
        // Only comments precede the first key.
        [] => Some(Vec::new()),
        [Node::Object(entries)] => Some(std::mem::take(entries).into_vec()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::load::parse;
    use crate::load::pieces::PIECE_BYTES;

    /// Entries that are large enough together to be cut at two levels, each followed by `tail`.
    fn large(tail: &str) -> String {
        let entry = |number| format!("    Type{number}:\n      description: {}\n{tail}", "word ".repeat(200));
        format!("---\n# About.\ncomponents:\n  schemas:\n{}last: 1\n", (0..300).map(entry).collect::<String>())
    }

    #[test]
    fn pieces_give_what_the_whole_does() {
        let tails =
            ["", "      a: |+\n        kept\n\n\n", "      a: |2\n          b:\n    # c:\n", "      a:\n      - b\n"];
        for text in tails.into_iter().flat_map(|tail| [large(tail), large(tail).replace('\n', "\r\n")]) {
            assert_eq!(documents(&text), Some(parse::yaml("", &text).unwrap()));
        }
    }

    #[test]
    fn what_only_looks_like_one_mapping_is_read_as_a_small_text_is() {
        let entry = format!("a: {}\n", "x".repeat(4 * PIECE_BYTES));
        let texts = [
            "# A comment.\n".repeat(PIECE_BYTES),
            format!("  indented: 1\n{entry}"),
            format!("{entry}b: 1\r---\n{entry}"),
            "one\n---\u{a0}text".into(),
        ];
        for text in texts {
            assert_eq!(parse::documents("", &text), parse::yaml("", &text));
        }
    }

    #[test]
    fn entries_of_any_size_are_cut_apart() {
        let entry = |size: usize| format!("a{size}:\n  b:\n    c: {}\n", "x".repeat(size * PIECE_BYTES / 32));
        let text: String = [30, 60, 1, 70, 1, 130, 20].map(entry).concat();
        assert_eq!(documents(&text), Some(parse::yaml("", &text).unwrap()));
    }

    #[test]
    fn what_reaches_across_a_cut_is_parsed_whole() {
        let in_quotes = format!("      a: \"{}    b\"\n", "words\n    key:\n".repeat(200));
        for tail in
            [&in_quotes, "      a: &a 1\n      b: *a\n", "    <<: {Type1: 1}\n", "...\nnext:\n  schemas:\n", "  é:\n"]
        {
            let text = large(tail);
            assert_eq!(parse::documents("", &text).unwrap(), parse::yaml::<Node>("", &text).unwrap(), "{tail}");
        }
    }
}
