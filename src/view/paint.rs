//! The small views that go into others as markup. What takes long and repeats is rendered once.

use super::{Fact, Markup, Partial, Span, Style, Tree, Views};
use crate::diagnostic::Diagnostic;
use crate::memo::Memo;
use crate::text;

/// A description longer than this is cut short until it is asked for.
const LONG_DESCRIPTION: usize = 650;
/// About what a row's markup takes beside its description.
const ROW_BYTES: usize = 400;

/// Appends the markup of a partial view.
pub type Paint<'a> = &'a (dyn Fn(&mut String, Partial) -> Result<(), Diagnostic> + Sync);

pub(super) struct Painted {
    of_threads: Vec<OfThread>,
}

/// What is quick to render and asked for at every row. Sharing it between cores costs more than it saves.
#[derive(Default)]
struct OfThread {
    lines: Memo<[Span], Markup>,
    facts: Memo<[Fact], Markup>,
    /// By the page, and whether it is the reader's.
    links: Memo<(usize, bool), Markup>,
}

impl Painted {
    pub(super) fn new() -> Self {
        let of_threads = std::iter::repeat_with(OfThread::default).take(rayon::current_num_threads()).collect();
        Self { of_threads }
    }

    fn of_thread(&self) -> &OfThread {
        &self.of_threads[rayon::current_thread_index().unwrap_or_default() % self.of_threads.len()]
    }
}

impl Views<'_> {
    pub(super) fn describe(&self, description: &str, style: Style) -> Markup {
        if description.is_empty() {
            return Markup::default();
        }
        self.subject.descriptions.get(description, style.dialect, &|target| self.plan.resolve(self.api, target))
    }

    fn paint_alone(&self, partial: Partial) -> Result<Markup, Diagnostic> {
        let mut markup = String::new();
        (self.paint)(&mut markup, partial).map(|()| markup.into())
    }

    pub(super) fn paint_link(&self, page: usize, current: Option<usize>) -> Result<Markup, Diagnostic> {
        let paint = || self.paint_alone(Partial::Link(&self.nav_link(page, current)));
        self.painted.of_thread().links.try_get(&(page, current == Some(page)), paint)
    }

    fn paint_facts(&self, facts: &[Fact]) -> Result<Markup, Diagnostic> {
        if facts.is_empty() {
            return Ok(Markup::default());
        }
        self.painted.of_thread().facts.try_get(facts, || self.paint_alone(Partial::Facts(facts)))
    }

    pub(super) fn paint_tree(&self, tree: &mut Tree, style: Style) -> Result<String, Diagnostic> {
        let mut markup = String::new();
        self.append_tree(&mut markup, tree, style).map(|()| markup)
    }

    pub(super) fn append_tree(&self, markup: &mut String, tree: &mut Tree, style: Style) -> Result<(), Diagnostic> {
        self.append_block(markup, &self.paint_facts(&tree.facts)?);
        markup.reserve(tree.rows.iter().map(|row| ROW_BYTES + row.source.len()).sum());
        for row in &mut tree.rows {
            row.label_markup =
                self.painted.of_thread().lines.try_get(&row.label, || self.paint_alone(Partial::Line(&row.label)))?;
            row.facts_markup = self.paint_facts(&row.facts)?;
            row.description_markup = self.describe(&row.source, style);
            row.is_long = row.source.len() > LONG_DESCRIPTION;
            self.start_block(markup);
            (self.paint)(markup, Partial::Row(row))?;
        }
        Ok(())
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
