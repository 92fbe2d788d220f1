//! A schema as the rows of a tree, in the shape of the YAML or JSON that it describes.
//!
//! Anonymous objects nest in place. A named type is never entered: its row opens it on demand, which
//! keeps a tree as small as its source, however recursive the schema.

use ecow::eco_format;
use foldhash::HashSet;

use super::members::{self, Member};
use super::{Fact, Opening, Row, Span, Style, Views, facts};
use crate::model::{DefId, Keyword, Part, Role, Schema, Text, Type, concat};
use crate::plan::field_key;

/// Until a tree has this many rows and levels, what a nested `allOf` inherits is merged in rather than pointed at.
const MERGE_ROWS: usize = 150;
const MERGE_LEVELS: usize = 3;

/// Where the ids of a tree's rows come from.
#[derive(Clone)]
pub enum Parent {
    /// The rows have none.
    Nothing,
    /// They are a type's own fields.
    Type(DefId),
    /// They follow this id.
    Id(Text),
}

pub struct RowWriter<'v, 'a> {
    views: &'v Views<'a>,
    style: Style,
    /// The type whose history the rows are marked with.
    holder: Option<DefId>,
    pub rows: Vec<Row>,
    ids: HashSet<Text>,
    /// The names of the fields above the next row.
    path: Vec<Text>,
    pub depth: usize,
    /// The definitions that are being merged in, which are not merged in again.
    merging: Vec<DefId>,
}

impl<'v, 'a> RowWriter<'v, 'a> {
    pub fn new(views: &'v Views<'a>, style: Style, holder: Option<DefId>) -> Self {
        Self {
            views,
            style,
            holder,
            rows: Vec::new(),
            ids: HashSet::default(),
            path: Vec::new(),
            depth: 0,
            merging: holder.into_iter().collect(),
        }
    }

    pub fn write(&mut self, members: Vec<Member>, parent: &Parent) {
        self.rows.reserve(members.len());
        self.ids.reserve(members.len());
        for member in members {
            match member {
                Member::Field { name, required, schema } => self.field(name, required, &schema, parent),
                Member::Part { words, pattern, schema } => {
                    let mut row = self.row(words, "part", &schema);
                    row.label.splice(
                        ..0,
                        pattern.into_iter().flat_map(|pattern| [Span::code(pattern.clone()), Span::text(" ")]),
                    );
                    self.push(row, &schema, parent, pattern.is_none());
                }
                Member::Choice(choice) => self.choice(choice, parent),
            }
        }
    }

    pub fn field(&mut self, name: &Text, required: bool, schema: &Schema, parent: &Parent) {
        let id = match parent {
            Parent::Nothing => Text::new(),
            Parent::Type(holder) => self.views.plan.field_id(*holder, name),
            Parent::Id(above) => concat([above, ".", &field_key(name)]),
        };
        self.path.push(name.clone());
        let mut row = Row { required, ..self.row(name.clone(), "field", schema) };
        let history = &self.views.history.types;
        let mark = self
            .holder
            .filter(|_| !history.is_empty())
            .and_then(|holder| history.get(&(holder, self.path.join(".").into())));
        row.badges.splice(..0, facts::marks(schema.is_deprecated(), mark));
        // Alternatives often repeat a field. The first has the permalink.
        let free = |id: &Text| self.ids.insert(id.clone());
        row.id = if id.is_empty() {
            id.clone()
        } else {
            [id.clone()]
                .into_iter()
                .chain((self.rows.len()..).map(|n| eco_format!("{id}~~{n}")))
                .find(free)
                .unwrap_or_default()
        };
        self.push(row, schema, &if id.is_empty() { Parent::Nothing } else { Parent::Id(id) }, false);
        self.path.pop();
    }

    fn choice(&mut self, choice: &Part, parent: &Parent) {
        let name = match choice.role {
            Role::OneOf => "exactly one of",
            Role::AnyOf => "one or more of",
            _ => "subtypes",
        };
        self.caption(name);
        for (position, option) in choice.schemas.iter().enumerate() {
            let has_title = !option.title.is_empty() && crate::plan::is_title(&option.title);
            let name = if has_title { option.title.clone() } else { eco_format!("option {}", position + 1) };
            let mut row = self.row(name, "part", option);
            row.badges.extend(facts::marks(option.is_deprecated(), None));
            self.push(row, option, parent, choice.schemas.len() <= 3 && self.depth <= 1);
        }
    }

    /// Adds a heading for the rows that follow.
    fn caption(&mut self, words: &str) {
        self.rows.push(Row { name: words.into(), role: "caption", depth: self.depth, ..Row::default() });
    }

    /// Adds a row, and below it those that `inside` writes.
    pub fn nest(&mut self, row: Row, inside: impl FnOnce(&mut Self)) {
        let at = self.rows.len();
        self.rows.push(row);
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        match &mut self.rows[at..] {
            [only] => only.holds = Text::new(),
            [.., last] => last.closes += 1,
            [] => {}
        }
    }

    /// Adds a row with whatever its schema holds.
    pub fn push(&mut self, mut row: Row, schema: &Schema, parent: &Parent, is_open: bool) {
        let api = self.views.api;
        row.opens = schema.held_type().and_then(|id| self.views.opening(id));
        let (mut inside, mut merged) = (Vec::new(), Vec::new());
        for level in
            schema.levels().filter(|level| !level.fields.is_empty() || !level.parts.is_empty() || level.refs.len() > 1)
        {
            let extends = level.target().is_none();
            let has_room = self.rows.len() < MERGE_ROWS && self.depth < MERGE_LEVELS;
            let merges = extends && has_room && !level.targets().any(|id| self.merging.contains(&id));
            if merges {
                merged.extend(level.targets());
                inside.extend(self.views.inheritance.merged(level).1);
            } else {
                inside.extend(level.targets().filter(|_| extends).map(members::pointer));
                inside.extend(members::of(&api.flatten_where(level, |_| false)));
            }
        }
        (row.holds, row.is_open) = (members::summary(&inside), is_open);
        let outer = self.merging.len();
        self.merging.extend(merged);
        self.nest(row, |writer| writer.write(inside, parent));
        self.merging.truncate(outer);
    }

    /// A row with a schema's type, description and facts, and none of its members.
    pub fn row(&self, name: Text, role: &'static str, schema: &Schema) -> Row {
        let (views, api) = (self.views, self.views.api);
        let mut row = Row { name, role, depth: self.depth, label: views.label(schema, self.style), ..Row::default() };
        if !schema.refs.is_empty() && !schema.fields.is_empty() && self.style.notation == crate::model::Notation::Words
        {
            row.label.push(Span::text(" and more"));
        }
        // A name for a plain value says little, so the row says what is behind it.
        let is_plain_value =
            |id: &DefId| views.is_plain_name(*id) && api[*id].schema.types.iter().any(|own| *own != Type::Object);
        let alias = schema.target().filter(is_plain_value);
        if let Some(id) = alias {
            row.label.push(Span::muted(eco_format!(" ({})", api.label_text(&api[id].schema, self.style.notation))));
        }
        let flat = api.flatten_where(schema, |id| Some(id) == alias && api[id].group_version.is_none());
        flat.layers.iter().for_each(|layer| facts::add(&mut row.facts, layer, ""));
        if role == "part" && schema.keyword(&Keyword::Const).is_some() && schema.types.is_empty() {
            row.facts.retain(|fact| fact.label != "always");
        }
        let inner = schema.levels().last().unwrap_or(schema);
        let is_container = !std::ptr::eq(inner, schema);
        if is_container {
            views.add_member_facts(&mut row.facts, schema);
        }
        let required = inner.required.iter().filter(|name| inner.refs.is_empty() && inner.field(name).is_none());
        row.facts.extend(
            Some(Fact::new("needs", required.map(|name| Span::code(name.clone()))))
                .filter(|fact| !fact.values.is_empty()),
        );
        for (keyword, text) in [(Keyword::ReadOnly, "read-only"), (Keyword::WriteOnly, "write-only")] {
            row.badges.extend(flat.flag(&keyword).then(|| facts::badge(text, "plain")));
        }

        let held = schema.held_type().map(|id| &api[id]);
        let is_news = |text: &&Text| held.is_none_or(|held| held.schema.description != **text);
        let of_members = schema.levels().skip(1).flat_map(words_of).map(|text| text.filter(is_news));
        let title = Some(&schema.title).filter(|title| !title.eq_ignore_ascii_case(&row.name));
        row.source = joined([title, Some(&schema.description)].into_iter().chain(of_members));
        if let Some(held) =
            held.filter(|held| row.source.is_empty() && (held.group_version.is_none() || held.is_recovered()))
        {
            row.source = if alias.is_some() {
                held.schema.description.clone()
            } else {
                crate::text::first_paragraph(&held.schema.description).into()
            };
        }
        row
    }
}

/// What the items of a list or the values of a map say of themselves.
pub fn words_of(member: &Schema) -> [Option<&Text>; 2] {
    [Some(&member.title), Some(&member.description)]
}

/// The texts that say something of their own, a paragraph each.
pub fn joined<'t>(texts: impl IntoIterator<Item = Option<&'t Text>>) -> Text {
    texts.into_iter().flatten().fold(Text::new(), |whole, text| match () {
        () if whole.is_empty() => text.clone(),
        () if text.is_empty() || whole.contains(text.as_str()) => whole,
        () if text.starts_with(whole.as_str()) => text.clone(),
        () => concat([&whole, "\n\n", text]),
    })
}

impl Views<'_> {
    /// Whether a type has no members, and says little enough for each row of that type to repeat it.
    fn is_plain_name(&self, id: DefId) -> bool {
        self.contents[id.0].is_empty() && self.inheritance.is_worth_repeating(id)
    }

    pub(super) fn opening(&self, id: DefId) -> Option<Opening> {
        let place = &self.plan.types[id.0];
        (!self.contents[id.0].is_empty()).then(|| Opening {
            summary: self.contents[id.0].clone(),
            name: self.api[id].name.clone(),
            href: place.href.clone(),
            anchor: place.anchor.clone(),
            chunk: self.chunk_of(&place.anchor),
            target: Some(id),
        })
    }

    /// The facts of a list's items or a map's values, at any depth.
    pub(super) fn add_member_facts(&self, facts: &mut Vec<Fact>, schema: &Schema) {
        for (inner, prefix) in [(&schema.items, "item "), (&schema.values, "value ")] {
            if let Some(inner) = inner.as_deref().filter(|_| schema.fields.is_empty()) {
                let is_plain_name = |id: DefId| self.is_plain_name(id) && self.api[id].group_version.is_none();
                self.api
                    .flatten_where(inner, is_plain_name)
                    .layers
                    .iter()
                    .for_each(|layer| facts::add(facts, layer, prefix));
                self.add_member_facts(facts, inner);
            }
        }
    }
}
