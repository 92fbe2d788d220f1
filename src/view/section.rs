//! The views of pages that introduce and list others.

use ecow::eco_format;

use super::{Block, Head, Section, Span, Style, Views, facts};
use crate::diagnostic::Diagnostic;
use crate::model::{DefId, OpId, Provenance, Text, compare_versions};
use crate::plan::{Content, Entry};
use crate::text::first_sentence;

impl Views<'_> {
    /// The view of a section that heads this page.
    pub fn section(&self, index: usize, page: usize, level: usize) -> Result<Section, Diagnostic> {
        let section = &self.plan.sections[index];

        let head = Head { anchor: section.anchor.clone(), title: section.title.clone(), level };
        let content = match &section.content {
            Content::Overview => return Ok(Section { head, blocks: self.overview(section.introduction.as_ref())? }),
            Content::Prose => Vec::new(),
            Content::Groups => self.groups(),
            Content::Types(ids) => self.type_lists(ids),
            Content::Children => vec![self.children(page)],
            Content::Tag(tag, operations) => self.tag(*tag, operations),
            Content::Changes => self.changes(),
        };
        let introduction = section.introduction.as_ref().map(|text| self.prose(text));
        Ok(Section { head, blocks: introduction.into_iter().chain(content).collect() })
    }

    pub(super) fn prose(&self, text: &crate::text::Authored) -> Block {
        Block { text_markup: self.write_authored(text), ..Block::default() }
    }

    /// One sentence about a page.
    pub fn page_summary(&self, page: usize) -> Text {
        let section = match self.plan.pages[page].entries.first() {
            Some(Entry::Type(id)) => return self.type_summary(*id),
            Some(Entry::Section(index)) => &self.plan.sections[*index],
            _ => return Text::new(),
        };
        first_sentence(&self.section_text(section)).into()
    }

    /// A section's own words, as written.
    pub fn section_text(&self, section: &crate::plan::Section) -> String {
        let of_spec = match &section.content {
            Content::Tag(Some(tag), _) => Some(&self.api.tags[*tag].description),
            Content::Overview => self.api.infos.first().map(|info| &info.description),
            _ => None,
        };
        let written = section.introduction.as_ref().map(|text| text.text());
        of_spec.map(Text::to_string).into_iter().chain(written).collect::<Vec<_>>().join("\n\n")
    }

    fn type_summary(&self, id: DefId) -> Text {
        let schema = &self.api[id].schema;
        let has_only_title = schema.description.is_empty() && schema.title != self.api[id].name;
        self.summaries
            .get(&id, || first_sentence(if has_only_title { &schema.title } else { &schema.description }).into())
    }

    /// An operator's own types stand apart from those that it borrows from Kubernetes.
    fn type_lists(&self, ids: &[DefId]) -> Vec<Block> {
        let is_borrowed = |id: &DefId| matches!(self.api[*id].provenance, Provenance::Recognised | Provenance::Derived);
        let (borrowed, own): (Vec<DefId>, Vec<DefId>) = ids.iter().partition(|id| is_borrowed(id));
        let lists = [("", own), ("Kubernetes Types", borrowed)].into_iter().filter(|(_, ids)| !ids.is_empty());
        lists.map(|(title, ids)| Block { title: title.into(), ..self.type_table(&ids) }).collect()
    }

    pub(super) fn type_table(&self, ids: &[DefId]) -> Block {
        let row = |id: &DefId| {
            let qualifier =
                self.api[*id].group_version.is_some().then(|| Span::muted(eco_format!(" {}", self.qualifier(*id))));
            vec![
                [Span { class: "", ..self.type_link(*id) }].into_iter().chain(qualifier).collect(),
                vec![Span::text(self.type_summary(*id))],
            ]
        };
        Block {
            columns: vec!["Name".into(), "Description".into()],
            table: ids.iter().map(row).collect(),
            ..Block::default()
        }
    }

    fn children(&self, page: usize) -> Block {
        let row = |child: usize| {
            vec![
                vec![Span::link(self.plan.pages[child].title.clone(), self.plan.page_href(child))],
                vec![Span::text(self.page_summary(child))],
            ]
        };
        let children = self.plan.chapters[self.plan.pages[page].chapter].children.clone();
        Block {
            columns: vec!["Name".into(), "Description".into()],
            table: children.map(row).collect(),
            ..Block::default()
        }
    }

    fn tag(&self, tag: Option<usize>, operations: &[OpId]) -> Vec<Block> {
        let about = tag.map(|tag| &self.api.tags[tag]).map(|tag| Block {
            facts: tag.links.iter().map(facts::external).collect(),
            text_markup: self.describe(&tag.description, Style::of(false)),
            ..Block::default()
        });
        let row = |id: &OpId| {
            let (operation, place) = (&self.api[*id], &self.plan.operations[id.0]);
            vec![
                vec![Span::link(place.title.clone(), place.href.clone())],
                vec![Span::code(eco_format!("{} {}", operation.method, operation.path))],
            ]
        };
        let is_described_here = |id: &OpId| {
            tag.is_none_or(|tag| self.api[*id].tags.first().is_none_or(|first| *first == self.api.tags[tag].name))
        };
        let list = Block {
            columns: vec!["Operation".into(), "Request".into()],
            table: operations.iter().map(row).collect(),
            ..Block::default()
        };
        about
            .into_iter()
            .chain((operations.len() > 2 || !operations.iter().all(is_described_here)).then_some(list))
            .collect()
    }

    fn groups(&self) -> Vec<Block> {
        let mut kinds: Vec<DefId> = self.api.kinds().map(|(id, _)| id).collect();
        let at = |id: &DefId| (self.api[*id].group_label(), self.api[*id].version());
        kinds.sort_by(|a, b| {
            at(a)
                .0
                .cmp(at(b).0)
                .then(compare_versions(at(a).1, at(b).1))
                .then(self.api[*a].name.cmp(&self.api[*b].name))
        });
        let row = |same: &[DefId]| {
            let links = same.iter().flat_map(|id| [Span::text(", "), self.type_link(*id)]).skip(1).collect();
            vec![vec![Span::text(at(&same[0]).0)], vec![Span::code(at(&same[0]).1)], links]
        };
        let table = kinds.chunk_by(|a, b| at(a) == at(b)).map(row).collect();
        let mut blocks =
            vec![Block { columns: ["Group", "Version", "Kinds"].map(Text::from).into(), table, ..Block::default() }];
        // Early Kubernetes describes its groups as tags.
        let has_page =
            |name: &Text| self.plan.resolve(self.api, &format!("#tag/{}", crate::plan::slug(name))).is_some();
        let described = self.api.tags.iter().filter(|tag| !tag.description.is_empty() && !has_page(&tag.name));
        let items: Vec<_> = described
            .map(|tag| vec![Span::code(tag.name.clone()), Span::text(eco_format!(" {}", tag.description))])
            .collect();
        blocks.extend((!items.is_empty()).then(|| Block { title: "Paths".into(), items, ..Block::default() }));
        blocks
    }
}
