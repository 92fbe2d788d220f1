//! Tera's output for one shape of view, with holes for the texts. A site's thousands of rows have few shapes,
//! and filling holes is several times as fast as rendering.

use std::cell::RefCell;
use std::ops::Range;

use foldhash::HashMap;
use serde::Serialize;
use serde_json::Value;

use super::shape::Split;
use crate::diagnostic::Diagnostic;
use crate::text::escape_into;

/// The built-in HTML templates whose output depends on nothing but their view, with those that they use.
pub const TEMPLATES: [&str; 9] =
    ["chapter", "components", "definition", "facts", "line", "link", "operation", "row", "span"];

/// On each side of a stand-in.
const EDGE: char = '\0';
const MAX_KEPT: usize = 4096;

struct Stencil {
    /// With the stand-ins still in it.
    markup: String,
    pieces: Vec<Piece>,
}

enum Piece {
    Markup(Range<usize>),
    /// The plain value at this position of the view, as it is.
    Safe(usize),
    Escaped(usize),
}

impl Stencil {
    fn cut(markup: String) -> Self {
        let mut start = 0;
        let piece = |(count, text): (usize, &str)| {
            let place = start..start + text.len();
            start = place.end + EDGE.len_utf8();
            if count % 2 == 0 {
                return Piece::Markup(place);
            }
            let stand_in = text.split_once('&').and_then(|(position, escape)| Some((position.parse().ok()?, escape)));
            let (position, escape) = stand_in.expect("the built-in templates put no text through a filter");
            if escape.is_empty() { Piece::Safe(position) } else { Piece::Escaped(position) }
        };
        Self { pieces: markup.split(EDGE).enumerate().map(piece).collect(), markup }
    }
}

#[derive(Default)]
struct Workshop {
    stencils: HashMap<Vec<u8>, Stencil>,
    split: Split,
}

thread_local! {
    static WORKSHOP: RefCell<Workshop> = RefCell::default();
}

/// Appends what `render` would make of the view, and says so, unless the view is too large to have its like.
/// `render` is only called for a shape that this thread has not seen.
pub fn fill(
    output: &mut String,
    template: &str,
    view: &impl Serialize,
    render: impl FnOnce(&mut String, &Value) -> Result<(), Diagnostic>,
) -> Result<bool, Diagnostic> {
    WORKSHOP.with_borrow_mut(|Workshop { stencils, split }| {
        if split.read(template, view).is_err() {
            return Ok(false);
        }
        let stencil = match stencils.get(&split.shape) {
            Some(known) => known,
            None => {
                let (mut blank, mut markup) = (serde_json::json!(view), String::new());
                put_stand_ins(&mut blank, split, &mut 0);
                render(&mut markup, &blank)?;
                if stencils.len() == MAX_KEPT {
                    stencils.clear();
                }
                stencils.entry(split.shape.clone()).or_insert(Stencil::cut(markup))
            }
        };
        output.reserve(stencil.markup.len() + split.filling_bytes());
        for piece in &stencil.pieces {
            match piece {
                Piece::Markup(place) => output.push_str(&stencil.markup[place.clone()]),
                Piece::Safe(position) => output.extend(split.filling(*position)),
                Piece::Escaped(position) => escape_into(output, split.filling(*position).unwrap_or_default()),
            }
        }
        Ok(true)
    })
}

/// A stand-in has its position, and an ampersand that shows whether the template escapes it.
fn put_stand_ins(value: &mut Value, split: &Split, position: &mut usize) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| put_stand_ins(item, split, position)),
        Value::Object(fields) => fields.values_mut().for_each(|field| put_stand_ins(field, split, position)),
        plain => {
            if split.filling(*position).is_some() {
                *plain = format!("{EDGE}{position}&{EDGE}").into();
            }
            *position += 1;
        }
    }
}
