//! The views of history: what a release changed, and what happened to one kind.

use std::collections::BTreeMap;

use ecow::eco_format;
use foldhash::HashMap;

use super::{Block, Span, Views};
use crate::diff::{Change, Note, OperationKey, TypeKey, What, notes, report};
use crate::model::{Api, DefId, Text, compare_versions};

/// Finds what a change is about in this release.
struct Targets<'v, 'a> {
    views: &'v Views<'a>,
    types: HashMap<TypeKey, DefId>,
    operations: HashMap<OperationKey, Text>,
}

impl Targets<'_, '_> {
    /// A field that is gone leads to what held it.
    fn href(&self, change: &Change) -> Option<Text> {
        if let Some(key) = &change.operation_key {
            return self.operations.get(key).cloned();
        }
        let id = *self.types.get(change.type_key.as_ref()?)?;
        self.views.nearest_href(id, &change.field)
    }
}

fn line(note: &Note, href: Option<Text>) -> Vec<Span> {
    let mut line = vec![Span { href: href.unwrap_or_default(), ..Span::code(note.subject.as_str()) }];
    line.extend((!note.context.is_empty()).then(|| Span::muted(eco_format!(" {}", note.context))));
    line.push(Span::text(eco_format!(" {}", note.summary)));
    if !note.places.is_empty() {
        let rest = if note.unnamed > 0 { format!(" and {} more", note.unnamed) } else { String::new() };
        line.push(Span::muted(eco_format!(" — {} {}{rest}", note.relation, note.places.join(", "))));
    }
    line
}

impl Views<'_> {
    fn nearest_href(&self, id: DefId, field: &str) -> Option<Text> {
        let path: Vec<&str> = field.split('.').filter(|step| !step.is_empty()).collect();
        (0..=path.len()).rev().find_map(|length| self.plan.path_href(self.api, id, &path[..length]))
    }

    pub(super) fn changes(&self) -> Vec<Block> {
        let Some(step) = self.subject.steps.last() else { return Vec::new() };
        let targets = Targets {
            views: self,
            types: self.api.each_definition().filter_map(|(id, found)| Some((TypeKey::of(found)?, id))).collect(),
            operations: self
                .api
                .each_operation()
                .map(|(id, found)| (OperationKey::of(found), self.plan.operations[id.0].href.clone()))
                .collect(),
        };
        let (reworded, changed): (Vec<&Change>, Vec<&Change>) =
            step.changes.iter().partition(|change| change.change == What::DescriptionChanged);
        let notes = notes(changed);
        let totals = eco_format!(
            "From {} to {}: {}",
            step.previous_release,
            step.release,
            report::totals(&notes, reworded.len())
        );
        let mut blocks = vec![Block { text_markup: self.plain_paragraph(&totals), ..Block::default() }];
        blocks.extend(notes.chunk_by(|a, b| a.heading == b.heading).map(|section| Block {
            title: <&str>::from(section[0].heading).into(),
            items: section.iter().map(|note| line(note, targets.href(note.change))).collect(),
            ..Block::default()
        }));
        blocks.extend(self.versions_by_release());
        blocks
    }

    fn plain_paragraph(&self, words: &str) -> super::Markup {
        match self.plan.markup {
            crate::text::Markup::Html => crate::text::escape(words).into(),
            crate::text::Markup::Markdown(_) => crate::text::markdown::escape(words).into(),
        }
    }

    /// Which API versions each release up to this one serves.
    fn versions_by_release(&self) -> Option<Block> {
        let earlier = self.subject.steps.iter().map(|step| (step.previous_release, step.previous));
        let releases: Vec<(&str, &Api)> = earlier.chain([(self.subject.release?, self.api)]).collect();
        let mut served: BTreeMap<(&str, &str), Vec<bool>> = BTreeMap::new();
        for (position, (_, api)) in releases.iter().enumerate() {
            for (_, kind) in api.kinds().filter(|(_, kind)| kind.custom_resource().is_none_or(|custom| custom.served)) {
                served.entry((kind.group_label(), kind.version())).or_insert_with(|| vec![false; releases.len()])
                    [position] = true;
            }
        }
        let mut rows: Vec<_> = served.into_iter().collect();
        rows.sort_by(|(a, _), (b, _)| a.0.cmp(b.0).then(compare_versions(a.1, b.1)));
        let cell = |is_served: bool| {
            vec![if is_served { Span { class: "served", ..Span::text("served") } } else { Span::muted("–") }]
        };
        let row = |((group, version), cells): ((&str, &str), Vec<bool>)| {
            [vec![Span::code(eco_format!("{group}/{version}"))]]
                .into_iter()
                .chain(cells.into_iter().map(cell))
                .collect()
        };
        let columns =
            ["API version"].into_iter().chain(releases.iter().map(|(name, _)| *name)).map(Text::from).collect();
        (!rows.is_empty()).then(|| Block {
            title: "API versions by release".into(),
            columns,
            table: rows.into_iter().map(row).collect(),
            ..Block::default()
        })
    }

    /// Each change that reached a kind, by its path there, the newest release first.
    pub(super) fn kind_history(&self, id: DefId) -> Option<Block> {
        let key = TypeKey::of(&self.api[id])?;
        let mut releases: Vec<(&str, Vec<Change>)> = Vec::new();
        for (release, change) in self.history.of_kinds.get(&id)? {
            let field = change
                .affects
                .iter()
                .find(|found| found.key == key)
                .map_or(&change.field, |found| &found.field)
                .clone();
            let definition = if change.path.is_empty() { self.api[id].name.clone() } else { Text::new() };
            let own = Change {
                field,
                definition,
                affects: Vec::new(),
                implied: false,
                version: Text::new(),
                group: None,
                ..(*change).clone()
            };
            match releases.last_mut() {
                Some((last, changes)) if last == release => changes.push(own),
                _ => releases.push((release, vec![own])),
            }
        }
        let mut table = Vec::new();
        for (release, changes) in releases.iter().rev() {
            for note in notes(changes) {
                let href = note.change.path.is_empty().then(|| self.nearest_href(id, &note.change.field)).flatten();
                let breaking = note.change.breaking.then(|| Span { class: "breaking", ..Span::text(" breaking") });
                table.push(vec![vec![Span::text(*release)], line(&note, href).into_iter().chain(breaking).collect()]);
            }
        }
        Some(Block {
            title: "History".into(),
            columns: vec!["Release".into(), "Change".into()],
            table,
            ..Block::default()
        })
    }
}
