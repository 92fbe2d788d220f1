//! The view of an operation.

use ecow::eco_format;

use super::rows::{Parent, RowWriter, joined};
use super::{Fact, Head, Opening, Operation, OperationPart, Row, Span, Style, Tree, Views, facts, members};
use crate::diagnostic::Diagnostic;
use crate::model::{self, Body, Content, Keywords, Location, OpId, ParamId, Response, Text, Trigger};
use crate::plan::{is_title, slug};

/// A piece of an operation. One without ids is the same wherever it stands, and is rendered once.
#[derive(Hash)]
pub enum Piece<'a> {
    Parameters(Vec<ParamId>),
    ParameterSet(usize),
    Body(&'a Body),
    /// What all responses have in common, said once above them.
    MediaTypes(&'a [Text]),
    Response(&'a Response, Shown),
    Headers(&'a [ParamId]),
}

/// How much of a body is shown.
#[derive(Clone, Copy, Hash)]
pub struct Shown {
    /// Whether it is the request's or the first success's, whose fields are shown in place.
    is_main: bool,
    with_media_types: bool,
}

impl<'a> Views<'a> {
    /// The view of an operation, and the rows of it that have a permalink.
    pub fn operation(&self, id: OpId, level: usize) -> Result<(Operation, Vec<Row>), Diagnostic> {
        let (operation, place) = (&self.api[id], &self.plan.operations[id.0]);
        let style = Style::of(place.is_kubernetes);
        let mut linkable = Vec::new();
        let mut parts = Vec::new();
        let mark_of = |name: &Text| self.history.operations.get(&(id, name.clone()));
        let has_marks = !self.history.operations.is_empty()
            && operation.parameters.iter().any(|id| mark_of(&self.api[*id].name).is_some());
        for (title, key, pieces) in self.parts(id) {
            let mut tree_markup = String::new();
            for piece in pieces {
                let has_own_fields =
                    |content: &Content| content.schema.as_ref().is_some_and(|schema| schema.held_type().is_none());
                let has_ids = match &piece {
                    Piece::Parameters(_) => has_marks || !place.is_kubernetes,
                    Piece::Body(_) => !place.is_kubernetes,
                    Piece::Response(response, shown) => {
                        !place.is_kubernetes && (shown.is_main || response.contents.iter().any(has_own_fields))
                    }
                    _ => false,
                };
                if !has_ids {
                    let paint = || {
                        self.paint_tree(&mut self.piece_tree(&piece, style, &Parent::Nothing), style).map(Into::into)
                    };
                    self.append_block(&mut tree_markup, &self.operation_pieces.try_get(&piece, paint)?);
                    continue;
                }
                let mut tree = self.piece_tree(&piece, style, &Parent::Id(eco_format!("{}.{key}", place.anchor)));
                for row in tree.rows.iter_mut().filter(|row| matches!(piece, Piece::Parameters(_)) && row.depth == 0) {
                    row.badges.extend(facts::marks(false, mark_of(&row.name)));
                }
                self.append_tree(&mut tree_markup, &mut tree, style)?;
                if !matches!(piece, Piece::Response(..)) {
                    linkable.append(&mut tree.rows);
                }
            }
            parts.push(OperationPart { title, tree_markup });
        }
        let summary = Some(&operation.summary).filter(|summary| operation.owner.is_some() || !is_title(summary));
        let trigger = match &operation.trigger {
            Trigger::Client => None,
            Trigger::Webhook => Some("webhook"),
            Trigger::Callback { .. } => Some("callback"),
        };
        let mut badges = facts::marks(
            operation.deprecated || model::announces_deprecation(&operation.description),
            mark_of(&Text::new()),
        );
        badges.extend(trigger.map(|text| facts::badge(text, "plain")));
        let exchange = self.examples.of_operation(id);
        let view = Operation {
            head: Head { anchor: place.anchor.clone(), title: place.title.clone(), level },
            method: operation.method.clone(),
            path: operation.path.clone(),
            is_folded: place.is_kubernetes,
            badges,
            description_markup: self.describe(&joined([summary, Some(&operation.description)]), style),
            facts: self.operation_facts(operation, place.is_kubernetes),
            parts,
            requests: exchange.requests,
            responses: exchange.responses,
        };
        Ok((view, linkable))
    }

    /// Each part: its heading, the word for it in ids, and its pieces.
    fn parts(&self, id: OpId) -> Vec<(&'static str, &'static str, Vec<Piece<'a>>)> {
        let operation = &self.api[id];
        let locations = [
            (Location::Path, "Path parameters"),
            (Location::Query, "Query parameters"),
            (Location::Header, "Headers"),
            (Location::Cookie, "Cookies"),
        ];
        let mut parts = Vec::new();
        for (location, title) in locations {
            let ids: Vec<ParamId> =
                operation.parameters.iter().copied().filter(|id| self.api[*id].location == location).collect();
            match self.plan.operations[id.0].parameter_set.filter(|_| location == Location::Query) {
                Some(set) => parts.push((title, "query", vec![Piece::ParameterSet(set)])),
                None if ids.is_empty() => {}
                None => parts.push((title, location.into(), vec![Piece::Parameters(ids)])),
            }
        }
        parts.extend(operation.body.as_ref().map(|body| ("Request body", "body", vec![Piece::Body(body)])));

        let responses = &operation.responses;
        let mut lists =
            responses.iter().flat_map(|response| &response.contents).map(|content| &content.media_types[..]);
        let common = lists.next().filter(|first| lists.all(|other| other == *first));
        let main =
            responses.iter().position(|response| response.status.starts_with('2') && !response.contents.is_empty());
        let mut pieces: Vec<Piece> = common.map(Piece::MediaTypes).into_iter().collect();
        for (position, response) in responses.iter().enumerate() {
            let shown = Shown { is_main: Some(position) == main, with_media_types: common.is_none() };
            pieces.push(Piece::Response(response, shown));
            pieces.extend((!response.headers.is_empty()).then(|| Piece::Headers(&response.headers)));
        }
        parts.extend((!pieces.is_empty()).then_some(("Responses", "response", pieces)));
        parts
    }

    fn piece_tree(&self, piece: &Piece, style: Style, parent: &Parent) -> Tree {
        let mut writer = RowWriter::new(self, style, None);
        let write_parameters = |writer: &mut RowWriter, ids: &[ParamId]| {
            ids.iter()
                .map(|id| &self.api[*id])
                .for_each(|found| writer.field(&found.name, found.required, &found.schema, parent));
        };
        match piece {
            Piece::Parameters(ids) => write_parameters(&mut writer, ids),
            Piece::ParameterSet(index) => writer.rows.push(self.pointer_to_set(*index)),
            Piece::Body(body) => {
                let head = Row {
                    name: "body".into(),
                    role: "part",
                    required: body.required,
                    source: body.description.clone(),
                    ..Row::default()
                };
                let shown = Shown { is_main: true, with_media_types: true };
                self.write_contents(&mut writer, head, &body.contents, shown, parent);
            }
            Piece::MediaTypes(media_types) => {
                return Tree { facts: media_type_fact(media_types).into_iter().collect(), rows: Vec::new() };
            }
            Piece::Response(response, shown) => self.write_response(&mut writer, response, *shown, parent),
            Piece::Headers(ids) => {
                let holds = crate::text::count(ids.len(), "header").into();
                writer.nest(Row { role: "headers", holds, ..Row::default() }, |writer| write_parameters(writer, ids));
            }
        }
        Tree { facts: Vec::new(), rows: writer.rows }
    }

    fn pointer_to_set(&self, index: usize) -> Row {
        let set = &self.plan.parameter_sets[index];
        let names: Vec<&str> = set.parameters.iter().map(|id| self.api[*id].name.as_str()).collect();
        let href = self.plan.anchor_href(&set.anchor).unwrap_or_default();
        let opens = Opening {
            summary: eco_format!("{} parameters", names.len()),
            name: "Common Parameters".into(),
            href: href.clone(),
            anchor: set.anchor.clone(),
            chunk: self.chunk_of(&set.anchor),
            target: None,
        };
        Row {
            role: "part",
            label: vec![Span { class: "builtin", ..Span::link(names.join(", "), href) }],
            opens: Some(opens),
            ..Row::default()
        }
    }

    fn write_response(&self, writer: &mut RowWriter, response: &Response, shown: Shown, parent: &Parent) {
        let parent = match parent {
            Parent::Id(above) => Parent::Id(eco_format!("{above}.{}", slug(&response.status))),
            other => other.clone(),
        };
        let mut head = Row {
            name: response.status.clone(),
            role: "status",
            source: response.description.clone(),
            ..Row::default()
        };
        for link in &response.links {
            let href = self.plan.resolve(self.api, &format!("#operation/{}", link.operation)).unwrap_or_default();
            let arguments = link.arguments.iter().map(|(name, value)| Span::code(eco_format!("{name} = {value}")));
            let words = (!link.description.is_empty()).then(|| Span::muted(link.description.clone()));
            let spans = [Span::link(link.operation.clone(), href.into())].into_iter().chain(arguments).chain(words);
            head.facts.push(Fact { wide: true, ..Fact::new(eco_format!("link {}", link.name), spans) });
        }
        self.write_contents(writer, head, &response.contents, shown, &parent);
    }

    /// A row for each form of a body, the first under `head`. The main body of a REST operation shows its fields in place.
    fn write_contents(
        &self,
        writer: &mut RowWriter,
        mut head: Row,
        forms: &[Content],
        Shown { is_main, with_media_types }: Shown,
        parent: &Parent,
    ) {
        let no_body = [Content::default()];
        for content in if forms.is_empty() { &no_body } else { forms } {
            let mut row = content
                .schema
                .as_ref()
                .map(|schema| writer.row(head.name.clone(), head.role, schema))
                .unwrap_or_default();
            let own_words = content
                .schema
                .as_ref()
                .filter(|schema| !schema.description.is_empty() || !schema.title.is_empty() || schema.refs.is_empty());
            let source = joined([Some(&std::mem::take(&mut head.source)), own_words.map(|_| &row.source)]);
            let media_types = with_media_types.then(|| media_type_fact(&content.media_types)).flatten();
            row.facts.splice(..0, media_types.into_iter().chain(std::mem::take(&mut head.facts)));
            row.facts.retain(|fact| fact.label != "example" || !is_main);
            row = Row { name: head.name.clone(), role: head.role, required: head.required, source, ..row };
            let in_place = content
                .schema
                .as_ref()
                .filter(|schema| matches!(parent, Parent::Id(_)) && (is_main || schema.held_type().is_none()));
            if in_place.is_none() {
                row.opens = content.schema.as_ref().and_then(model::Schema::held_type).and_then(|id| self.opening(id));
            }
            let fields = content.schema.as_ref().filter(|_| row.opens.is_none());
            let members = fields.map(|schema| self.inheritance.outer_members(schema)).unwrap_or_default();
            row.holds = members::summary(&members);
            row.is_open = is_main && in_place.is_some();
            writer.nest(row, |writer| writer.write(members, parent));
        }
    }

    fn operation_facts(&self, operation: &model::Operation, is_kubernetes: bool) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Trigger::Callback { name, after } = &operation.trigger {
            facts.push(Fact::new(
                "callback",
                [Span::code(name.clone()), Span::muted("after"), Span::code(after.clone())],
            ));
        }
        facts.push(Fact::new("id", (!operation.id.is_empty()).then(|| Span::code(operation.id.clone()))));
        if !is_kubernetes {
            let mut ways = Vec::new();
            for requirement in &operation.security {
                ways.extend((!ways.is_empty()).then(|| Span::muted("or")));
                ways.extend(requirement.is_empty().then(|| Span::text("none")));
                for (position, (scheme, scopes)) in requirement.iter().enumerate() {
                    ways.extend((position > 0).then(|| Span::muted("and")));
                    ways.push(Span::link(scheme.clone(), self.security_href(scheme)));
                    ways.extend(scopes.iter().cloned().map(Span::code));
                }
            }
            facts.push(Fact::new("authentication", ways));
            let own_servers = operation.servers.iter().filter(|_| operation.servers != self.api.servers);
            facts.push(Fact::new("server", own_servers.flat_map(super::overview::server_line)));
        }
        facts.extend(operation.links.iter().map(facts::external));
        facts.extend(
            operation.extensions.iter().filter_map(|(name, said)| facts::of_keyword(name, said, &Keywords::default())),
        );
        facts.retain(|fact| !fact.values.is_empty());
        facts
    }
}

fn media_type_fact(media_types: &[Text]) -> Option<Fact> {
    (!media_types.is_empty()).then(|| Fact::new("media type", media_types.iter().cloned().map(Span::code)))
}
