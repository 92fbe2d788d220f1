//! Indented JSON in pieces.

use super::{Entries, Node, Piece, cut, in_parallel, is_large};

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// The object that the text is, unless it has to be parsed whole.
pub fn document(text: &str) -> Option<Node> {
    object(Some(text).filter(|text| is_large(text))?, 0)
}

/// An object that lies within `level` others.
fn object(text: &str, level: usize) -> Option<Node> {
    let inside = text.trim_matches(SPACE).strip_prefix('{')?.strip_suffix('}')?;
    let (before, text) = inside.split_at(inside.find(|c| !SPACE.contains(&c))?);
    let key_start = format!("{}\"", &before[before.rfind('\n')?..]);
    let all = cut(text, memchr::memmem::find_iter(text.as_bytes(), &key_start).map(|at| at + key_start.len() - 1));
    let parse = |Piece { text, is_to_be_opened, is_last }: Piece| {
        let text = if is_last { text } else { text.trim_end_matches(SPACE).strip_suffix(',')? };
        match opened(text).filter(|_| is_to_be_opened) {
            Some((key, value)) => Some(vec![(serde_json::from_str(key).ok()?, object(value, level + 1)?)]),
            None => entries(text, level),
        }
    };
    in_parallel(text, &all, level, parse)
}

/// The key and the value of an entry whose first line opens an object.
fn opened(entry: &str) -> Option<(&str, &str)> {
    let head = entry.split_once('\n')?.0.trim_end_matches(SPACE).strip_suffix('{')?;
    Some((head.trim_end_matches(SPACE).strip_suffix(':')?, &entry[head.len()..]))
}

fn entries(piece: &str, level: usize) -> Option<Entries> {
    // The brackets count towards the limit on nesting, as the objects around the piece would.
    let text = [&"[".repeat(level), "{", piece, "}", &"]".repeat(level)].concat();
    let mut node = serde_json::from_str(&text).ok()?;
    for _ in 0..level {
        let Node::Array(items) = node else { return None };
        [node] = <[Node; 1]>::try_from(items.into_vec()).ok()?;
    }
    let Node::Object(entries) = node else { return None };
    (!entries.is_empty()).then(|| entries.into_vec())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Large enough to be cut at two levels.
    fn large() -> String {
        let entry =
            |number| (format!("Type\"{number}"), json!({"description": "word ".repeat(200), "enum": ["a", {}]}));
        let schemas: serde_json::Map<_, _> = (0..20).map(entry).collect();
        format!("{:#}\n", json!({"components": {"schemas": schemas}, "list": [schemas], "last": {"a": schemas}}))
    }

    #[test]
    fn pieces_give_what_the_whole_does() {
        for text in [large(), large().replace('\n', "\r\n"), large().replace("  ", "\t")] {
            assert_eq!(document(&text), Some(serde_json::from_str(&text).unwrap()));
        }
    }

    #[test]
    fn a_damaged_text_is_never_read_otherwise_than_whole() {
        let whole = large();
        let line_ends = whole.match_indices('\n').map(|(at, _)| at);
        for at in line_ends.filter(|at| !whole[*at..].starts_with("\n       ")).take(50) {
            for (removed, put) in [(1, ""), (0, ","), (0, "}"), (0, "{"), (1, "}, {"), (0, "\n\"a\": 1,")] {
                let text = [&whole[..at - removed], put, &whole[at..]].concat();
                let in_pieces = document(&text);
                assert!(in_pieces.is_none() || in_pieces == serde_json::from_str(&text).ok(), "{put} at {at}");
            }
        }
    }

    #[test]
    fn the_limit_on_nesting_is_that_of_the_whole() {
        for (levels, is_read) in [(123, true), (124, false)] {
            let text = large().replacen("\"a\",", &format!("{}{},", "[".repeat(levels - 1), "]".repeat(levels - 1)), 1);
            assert_eq!(serde_json::from_str::<Node>(&text).is_ok(), is_read);
            assert_eq!(document(&text).is_some(), is_read);
        }
    }
}
