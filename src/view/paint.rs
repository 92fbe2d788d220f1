//! Views that repeat, each rendered once. Most rows of a REST API differ from another only in their id.

use std::sync::Arc;

use super::{Fact, Markup, NavLink, Partial, Row, Span, Style, Tree, Views};
use crate::diagnostic::Diagnostic;
use crate::memo::Memo;
use crate::model::Text;
use crate::text::{self, Dialect};

/// What templates get for a row's id. Unicode sets these characters aside for such use.
const ID_STAND_IN: &str = "\u{fdef}id\u{fdef}";

/// A description longer than this is cut short until it is asked for.
const LONG_DESCRIPTION: usize = 650;

/// Turns a partial view into markup.
pub type Paint<'a> = &'a (dyn Fn(Partial) -> Result<Markup, Diagnostic> + Sync);

/// A row's markup, and where the stand-in is in it.
type PaintedRow = Arc<(Markup, Vec<usize>)>;

#[derive(Default)]
pub(super) struct Painted {
    descriptions: Memo<(Text, Dialect), Markup>,
    lines: Memo<[Span], Markup>,
    facts: Memo<[Fact], Markup>,
    links: Memo<NavLink, Markup>,
    /// By [`Dialect`].
    rows: [Memo<Row, PaintedRow>; 2],
}

impl Views<'_> {
    pub(super) fn describe(&self, description: &Text, style: Style) -> Markup {
        if description.is_empty() {
            return Markup::default();
        }
        let links = |target: &str| self.plan.resolve(self.api, target);
        let render = || text::describe(description, style.dialect, self.plan.markup, &links).into();
        self.painted.descriptions.get(&(description.clone(), style.dialect), render)
    }

    pub(super) fn paint_link(&self, link: &NavLink) -> Result<Markup, Diagnostic> {
        self.painted.links.try_get(link, || (self.paint)(Partial::Link(link)))
    }

    fn paint_facts(&self, facts: &[Fact]) -> Result<Markup, Diagnostic> {
        if facts.is_empty() {
            return Ok(Markup::default());
        }
        self.painted.facts.try_get(facts, || (self.paint)(Partial::Facts(facts)))
    }

    pub(super) fn paint_tree(&self, tree: &mut Tree, style: Style) -> Result<String, Diagnostic> {
        let mut markup = String::new();
        self.append_tree(&mut markup, tree, style).map(|()| markup)
    }

    pub(super) fn append_tree(&self, markup: &mut String, tree: &mut Tree, style: Style) -> Result<(), Diagnostic> {
        self.append_block(markup, &self.paint_facts(&tree.facts)?);
        for row in &mut tree.rows {
            let stand_in = if row.id.is_empty() { "" } else { ID_STAND_IN };
            let id = std::mem::replace(&mut row.id, stand_in.into());
            let painted =
                self.painted.rows[style.dialect as usize].try_get(row, || self.paint_row(row.clone(), style))?;
            let ((whole, stand_ins), mut done) = (&*painted, 0);
            self.start_block(markup);
            for at in stand_ins {
                markup.extend([&whole[done..*at], &id]);
                done = at + ID_STAND_IN.len();
            }
            markup.push_str(&whole[done..]);
            row.id = id;
        }
        Ok(())
    }

    fn paint_row(&self, mut row: Row, style: Style) -> Result<PaintedRow, Diagnostic> {
        row.label_markup = self.painted.lines.try_get(&row.label, || (self.paint)(Partial::Line(&row.label)))?;
        row.facts_markup = self.paint_facts(&row.facts)?;
        row.description_markup = self.describe(&row.source, style);
        row.is_long = row.source.len() > LONG_DESCRIPTION;
        let markup = (self.paint)(Partial::Row(&row))?;
        let stand_ins = memchr::memmem::find_iter(markup.as_bytes(), ID_STAND_IN).collect();
        Ok(Arc::new((markup, stand_ins)))
    }

    pub(super) fn append_block(&self, markup: &mut String, block: &str) {
        if !block.is_empty() {
            self.start_block(markup);
            markup.push_str(block);
        }
    }

    fn start_block(&self, markup: &mut String) {
        if self.plan.markup != text::Markup::Html && !markup.is_empty() {
            markup.push_str("\n\n");
        }
    }
}
