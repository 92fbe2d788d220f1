//! The search index. `static/search/index.js` reads it, and has the same shapes as types.

use foldhash::HashMap;
use serde::Serialize;

use crate::model::{DefId, Provenance, Text};
use crate::plan::{Entry, Placement};
use crate::view::{Row, Subject, Views};

const REQUIRED: u8 = 1;
const NOT_A_FIELD: u8 = 2;
const DEPRECATED: u8 = 4;

/// Sort, title, link, where it lives, text, rank, other names, anchor, rows.
#[derive(Serialize)]
struct Item<'a>(&'static str, Text, Text, Text, usize, u8, Vec<Text>, &'a str, Vec<RowItem<'a>>);

/// Name, id, depth, type, flags, text, and the position of the item that it opens, or -1.
#[derive(Serialize)]
struct RowItem<'a>(&'a str, &'a str, usize, &'a str, u8, usize, isize);

#[derive(Default, Serialize)]
struct Index<'a> {
    /// Each distinct description once.
    texts: indexmap::IndexSet<Text, foldhash::fast::RandomState>,
    items: Vec<Item<'a>>,
}

/// What is kept of a row once it has been rendered.
pub struct Findable {
    pub id: Text,
    name: Text,
    depth: usize,
    label: Text,
    flags: u8,
    description: Text,
    opens: Option<DefId>,
}

impl From<&Row> for Findable {
    fn from(row: &Row) -> Self {
        let flags = [
            (row.required, REQUIRED),
            (row.role != "field", NOT_A_FIELD),
            (row.badges.iter().any(|badge| badge.class == "deprecated"), DEPRECATED),
        ];
        Self {
            id: row.id.clone(),
            name: row.name.clone(),
            depth: row.depth,
            label: row.label.iter().map(|span| span.text.as_str()).collect(),
            flags: flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum(),
            description: row.source.clone(),
            opens: row.opens.as_ref().and_then(|opening| opening.target),
        }
    }
}

/// The index. `entries` has each entry of each page, with its page and its rows.
pub fn index<'a>(
    subject: &Subject<'a>,
    views: &Views,
    entries: &[(usize, &'a Entry, &'a [Findable])],
) -> impl Serialize + use<'a> {
    let Subject { api, plan, .. } = *subject;
    let listed: Vec<_> = entries.iter().filter(|(_, entry, _)| !matches!(entry, Entry::Heading { .. })).collect();
    let position_of = |(position, (_, entry, _)): (usize, &&(usize, &Entry, &[Findable]))| {
        if let Entry::Type(id) = entry { Some((*id, position as isize)) } else { None }
    };
    let positions: HashMap<DefId, isize> = listed.iter().enumerate().filter_map(position_of).collect();
    let mut index = Index::default();
    for &(page, entry, rows) in listed {
        let own_page = &plan.pages[page];
        let (sort, title, place, text, rank, names) = match entry {
            Entry::Type(id) => {
                let (definition, place) = (&api[*id], &plan.types[id.0]);
                let plural = definition.kind.iter().map(|kind| kind.plural.clone()).filter(|plural| !plural.is_empty());
                let names = place.short_names.iter().cloned().chain(plural).collect();
                let sort = if definition.kind.is_some() { "kind" } else { "type" };
                (
                    sort,
                    definition.name.clone(),
                    views.qualifier(*id),
                    definition.schema.description.clone(),
                    type_rank(subject, *id),
                    names,
                )
            }
            Entry::Operation(id) => {
                let (operation, title) = (&api[*id], &plan.operations[id.0].title);
                let kind = operation.owner.as_ref().map(|owner| owner.kind);
                let title = kind.map_or_else(|| title.clone(), |kind| ecow::eco_format!("{title} {}", api[kind].name));
                let names =
                    [&operation.id, &operation.path].into_iter().filter(|name| !name.is_empty()).cloned().collect();
                let place = ecow::eco_format!("{} {}", operation.method, operation.path);
                let rank = kind.map_or(60, |kind| type_rank(subject, kind) / 2) + u8::from(operation.method == "GET");
                ("operation", title, place, operation.description.clone(), rank, names)
            }
            Entry::Section(at) => {
                let parent = views.parent(page).map(|parent| parent.title).unwrap_or_default();
                ("page", own_page.title.clone(), parent, views.section_text(&plan.sections[*at]).into(), 70, Vec::new())
            }
            Entry::ParameterSet(at) => (
                "parameters",
                plan.parameter_sets[*at].title.clone(),
                own_page.title.clone(),
                Text::new(),
                0,
                Vec::new(),
            ),
            Entry::Heading { .. } => continue,
        };
        let mut row_item = |row: &'a Findable| {
            let opens = row.opens.and_then(|id| positions.get(&id)).copied().unwrap_or(-1);
            let text = index.texts.insert_full(row.description.clone()).0;
            RowItem(&row.name, &row.id, row.depth, &row.label, row.flags, text, opens)
        };
        let rows = rows.iter().map(&mut row_item).collect();
        let anchor = plan.anchor_of(entry);
        index.items.push(Item(
            sort,
            title,
            plan.id_href(page, anchor),
            place,
            index.texts.insert_full(text).0,
            rank,
            names,
            anchor,
            rows,
        ));
    }
    index
}

/// From 0 to 100. The current version of a kind comes first.
fn type_rank(subject: &Subject, id: DefId) -> u8 {
    let definition = &subject.api[id];
    let is_current = subject.relations.versions[id.0][0] == id;
    match subject.plan.types[id.0].placement {
        _ if !is_current => {
            if definition.kind.is_some() {
                40
            } else {
                10
            }
        }
        Placement::Category(_) | Placement::Overview
            if definition.group_label() == "core" && definition.kind.is_some() =>
        {
            100
        }
        Placement::Category(_) | Placement::Overview
            if definition.kind.is_some() || definition.provenance == Provenance::Root =>
        {
            98
        }
        Placement::Category(_) => 80,
        _ if matches!(definition.provenance, Provenance::Recognised | Provenance::Derived) => 45,
        _ => 55,
    }
}
