//! A large text is cut between the entries of its outer mappings, and the pieces are parsed side by side.
//!
//! Cuts are told from indentation. One in a wrong place leaves a piece that does not parse, and the caller then parses
//! the text whole, which also gives any error its place.

pub mod json;
pub mod yaml;

use rayon::prelude::*;

use super::node::Node;
use crate::model::Text;

/// The size of a piece that is worth a task of its own.
const PIECE_BYTES: usize = 8 << 10;
/// Enough for `components`, `schemas` and one more.
const MAX_LEVELS: usize = 3;

type Entries = Vec<(Text, Node)>;

/// Some entries of a mapping.
struct Piece<'a> {
    text: &'a str,
    /// Whether it is one entry, whose value is worth cutting again.
    is_to_be_opened: bool,
    is_last: bool,
}

fn is_large(text: &str) -> bool {
    text.len() >= 2 * PIECE_BYTES
}

/// The parts of a text between these places, with their offsets.
fn cut(text: &str, places: impl Iterator<Item = usize>) -> Vec<(usize, &str)> {
    let bounds: Vec<usize> = std::iter::once(0).chain(places).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| (pair[0], &text[pair[0]..pair[1]])).collect()
}

/// Parses a mapping that lies within `level` others, given the text of each entry.
fn in_parallel(
    text: &str,
    all: &[(usize, &str)],
    level: usize,
    parse: impl Fn(Piece) -> Option<Entries> + Sync,
) -> Option<Node> {
    // Small entries go together, and a large one stands alone. What precedes the first key stays with it.
    let mut last = 0;
    let starts_a_piece = |(at, entry): &(usize, &str)| {
        let is_due = at - last >= PIECE_BYTES || (is_large(entry) && *at > 0);
        last = if is_due { *at } else { last };
        is_due
    };
    let pieces = cut(text, all.iter().copied().filter(starts_a_piece).map(|(at, _)| at));
    let piece = |&(at, piece): &(usize, &str)| {
        let first = all.binary_search_by_key(&at, |(start, _)| *start);
        let is_one_entry = first.is_ok_and(|found| all[found].1.len() == piece.len());
        let is_to_be_opened = is_one_entry && is_large(piece) && level < MAX_LEVELS;
        parse(Piece { text: piece, is_to_be_opened, is_last: at + piece.len() == text.len() })
    };
    let parsed: Vec<_> = pieces.par_iter().with_max_len(1).map(piece).collect::<Option<_>>()?;
    Some(Node::Object(parsed.into_iter().flatten().collect()))
}
