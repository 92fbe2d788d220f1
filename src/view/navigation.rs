//! The sidebar and "On this page". Both stay small however large the API, or every page would grow with it.

use super::{Chapter, NavLink, Views};
use crate::config::Layout;
use crate::diagnostic::Diagnostic;
use crate::plan::{Entry, Placement};

/// The most pages that the sidebar lists for chapters that the reader is not in, all together.
const PAGES_ELSEWHERE: usize = 160;
/// The most that it lists around the reader's own page.
const PAGES_NEARBY: usize = 80;
/// With more chapters than this, it has only the reader's own among those that list kinds or operations.
const CHAPTERS: usize = 60;
/// With no more pages than this, every chapter starts open.
const PAGES_ALL_OPEN: usize = 28;

impl Views<'_> {
    pub(super) fn nav_link(&self, page: usize, current: Option<usize>) -> NavLink {
        let own = &self.plan.pages[page];
        NavLink {
            title: own.title.clone(),
            qualifier: own.qualifier.clone(),
            href: self.plan.page_href(page),
            is_current: current == Some(page),
            ..NavLink::default()
        }
    }

    /// Whether the sidebar has a chapter when the reader is in another.
    pub fn is_always_listed(&self, index: usize) -> bool {
        let chapter = &self.plan.chapters[index];
        self.plan.chapters.len() <= CHAPTERS
            || self.plan.layout == Layout::Single
            || chapter.is_appendix
            || chapter.children.is_empty()
    }

    /// A chapter in the sidebar. `current` is the reader's page, if it is in this chapter.
    pub fn chapter(&self, index: usize, current: Option<usize>) -> Result<Chapter, Diagnostic> {
        let chapter = &self.plan.chapters[index];
        let all = chapter.children.clone();
        let browsed = || {
            self.plan
                .chapters
                .iter()
                .filter(|other| !other.is_appendix)
                .map(|other| other.children.len())
                .sum::<usize>()
        };
        let shown = match current {
            _ if self.plan.layout == Layout::Single || all.len() <= PAGES_ALL_OPEN / 2 => all,
            Some(page) if chapter.is_appendix && all.len() > PAGES_NEARBY / 2 => page.max(all.start)..page + 1,
            Some(page) => {
                let start =
                    page.saturating_sub(PAGES_NEARBY / 2).min(all.end.saturating_sub(PAGES_NEARBY)).max(all.start);
                start..all.end.min(start + PAGES_NEARBY)
            }
            None if chapter.is_appendix || browsed() > PAGES_ELSEWHERE => 0..0,
            None => all,
        };
        let is_open = current.is_some()
            || (!chapter.is_appendix
                && (browsed() <= PAGES_ALL_OPEN
                    || self
                        .plan
                        .chapters
                        .iter()
                        .filter(|other| !other.is_appendix && !other.children.is_empty())
                        .count()
                        == 1));
        let children_markup = shown.map(|page| self.paint_link(page, current)).collect::<Result<_, _>>()?;
        Ok(Chapter { link: self.nav_link(chapter.page, current), children_markup, is_open })
    }

    /// The chapter that a page is below.
    pub fn parent(&self, page: usize) -> Option<NavLink> {
        Some(self.plan.chapters[self.plan.pages[page].chapter].page)
            .filter(|parent| *parent != page)
            .map(|parent| self.nav_link(parent, None))
    }

    /// "On this page". A kind's operations are under their headings, and its borrowed types under theirs.
    pub fn contents(&self, page: usize) -> Vec<NavLink> {
        let link = |entry: &Entry| {
            let (title, method) = match entry {
                Entry::Section(_) => return None,
                Entry::Type(id)
                    if self.api[*id].provenance == crate::model::Provenance::Recognised
                        && matches!(self.plan.types[id.0].placement, Placement::With(_)) =>
                {
                    return None;
                }
                Entry::Operation(id) if self.plan.operations[id.0].is_kubernetes => return None,
                Entry::Type(id) => (&self.api[*id].name, None),
                Entry::Heading { title, .. } => (title, None),
                Entry::Operation(id) => (&self.plan.operations[id.0].title, Some(self.api[*id].method.clone())),
                Entry::ParameterSet(index) => (&self.plan.parameter_sets[*index].title, None),
            };
            let href = ecow::eco_format!("#{}", self.plan.anchor_of(entry));
            Some(NavLink { title: title.clone(), method: method.unwrap_or_default(), href, ..NavLink::default() })
        };
        Some(self.plan.pages[page].entries.iter().filter_map(link).collect::<Vec<_>>())
            .filter(|links| links.len() > 1)
            .unwrap_or_default()
    }
}
