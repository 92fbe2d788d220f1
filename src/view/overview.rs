//! The first page: what the API says about itself, and the way into each chapter.

use ecow::eco_format;

use super::{Block, Fact, Row, Span, Style, Tree, Views, facts};
use crate::diagnostic::Diagnostic;
use crate::model::{Authentication, Info, Keywords, SecurityScheme, Server, Text};
use crate::plan::{Content, Entry, field_key};
use crate::text::{Authored, Markup};

/// A chapter with more pages than this is only linked.
const PAGES_LISTED: usize = 120;

pub fn server_line(server: &Server) -> Vec<Span> {
    let mut line = vec![Span::code(server.url.clone())];
    line.extend((!server.description.is_empty()).then(|| Span::muted(eco_format!(" {}", server.description))));
    line
}

impl Views<'_> {
    pub(super) fn overview(&self, introduction: Option<&Authored>) -> Result<Vec<Block>, Diagnostic> {
        let style = Style::of(false);
        let about = |info: &Info| {
            let version = Some(&info.version).filter(|version| !version.is_empty() && *version != "unversioned");
            let version = version.map(|version| Fact::new("Version", [Span::text(version.clone())]));
            let title = if info.title == self.plan.title || self.api.infos.len() == 1 {
                Text::new()
            } else {
                info.title.clone()
            };
            let facts = version.into_iter().chain(info.links.iter().map(facts::external)).collect();
            Block { title, facts, text_markup: self.describe(&info.description, style), ..Block::default() }
        };
        let mut blocks: Vec<Block> = self
            .api
            .infos
            .iter()
            .map(about)
            .filter(|block| !block.facts.is_empty() || !block.text_markup.is_empty())
            .collect();
        // Most readers come for a kind, so the way to those goes before any long introduction.
        let (opening, rest) = introduction.map(Authored::split_at_heading).unzip();
        blocks.extend(opening.map(|text| self.prose(&text)));
        // Where the document itself follows, the chapters are only its parts.
        if self.plan.pages[0].entries.len() == 1 || self.plan.markup != Markup::Html {
            blocks.extend(self.plan.chapters[1..].iter().filter_map(|chapter| self.way_into(chapter)));
        }
        blocks.extend(rest.map(|text| self.prose(&text)));
        let servers = self.api.servers.iter().map(|server| self.server_row(server));
        let schemes = self.api.security_schemes.iter().enumerate().map(|(at, scheme)| self.scheme_row(scheme, at));
        for (title, rows) in [("Servers", servers.collect::<Vec<_>>()), ("Authentication", schemes.collect())] {
            if !rows.is_empty() {
                blocks.push(Block {
                    title: title.into(),
                    tree_markup: self.paint_tree(&mut Tree { facts: Vec::new(), rows }, style)?,
                    ..Block::default()
                });
            }
        }
        Ok(blocks)
    }

    /// A site has a sidebar for its other chapters. Markdown may have none, so there each is linked.
    fn way_into(&self, chapter: &crate::plan::Chapter) -> Option<Block> {
        let page = &self.plan.pages[chapter.page];
        let is_listed = !chapter.children.is_empty() && !chapter.is_appendix && chapter.children.len() <= PAGES_LISTED;
        let is_only_content = chapter.is_appendix && self.plan.chapters.len() == 2;
        let link = |child: usize| {
            let page = &self.plan.pages[child];
            Span::link(eco_format!("{} {}", page.title, page.qualifier).trim_end(), self.plan.page_href(child))
        };
        let mut block =
            Block { title: page.title.clone(), href: self.plan.page_href(chapter.page), ..Block::default() };
        match page.entries.first().map(|entry| {
            if let Entry::Section(index) = entry { &self.plan.sections[*index].content } else { &Content::Prose }
        }) {
            // A few kinds have room for a sentence each.
            Some(Content::Types(ids))
                if (is_listed && self.api.kinds().count() <= 40) || (is_only_content && ids.len() <= PAGES_LISTED) =>
            {
                block = Block { title: block.title, href: block.href, ..self.type_table(ids) };
            }
            _ if is_listed => block.links = chapter.children.clone().map(link).collect(),
            _ if self.plan.markup == Markup::Html
                && !is_only_content
                && (chapter.is_appendix || chapter.children.is_empty()) =>
            {
                return None;
            }
            _ => {}
        }
        Some(block)
    }

    fn server_row(&self, server: &Server) -> Row {
        let variable = |variable: &crate::model::ServerVariable| {
            let choices = variable
                .choices
                .iter()
                .filter(|choice| **choice != variable.default)
                .flat_map(|choice| [Span::muted("or"), Span::code(choice.clone())]);
            let spans = [Span::code(variable.default.clone())]
                .into_iter()
                .chain(choices)
                .chain([Span::text(variable.description.clone())]);
            Fact { wide: true, ..Fact::new(variable.name.clone(), spans) }
        };
        let facts = server.variables.iter().map(variable).collect();
        Row { name: server.url.clone(), role: "field", source: server.description.clone(), facts, ..Row::default() }
    }

    fn scheme_id(&self, name: &Text) -> Text {
        eco_format!("{}.{}", self.plan.pages[0].anchor, field_key(name))
    }

    pub(super) fn security_href(&self, name: &Text) -> Text {
        match self.api.security_schemes.iter().find(|scheme| scheme.name == *name) {
            Some(_) if self.plan.markup == Markup::Html => self.plan.id_href(0, &self.scheme_id(name)),
            Some(_) => self.plan.page_href(0),
            None => Text::new(),
        }
    }

    fn scheme_row(&self, scheme: &SecurityScheme, position: usize) -> Row {
        let label = match &scheme.method {
            Authentication::Http(name) => eco_format!("HTTP {name}"),
            Authentication::ApiKey { name, location } => {
                eco_format!("API key, in the {} {name}", <&str>::from(location))
            }
            Authentication::Oauth2 => "OAuth 2".into(),
            Authentication::OpenIdConnect => "OpenID Connect".into(),
            Authentication::MutualTls => "client certificate".into(),
            Authentication::Unknown => Text::new(),
        };
        let mut facts: Vec<Fact> = scheme
            .details
            .iter()
            .filter_map(|(name, said)| facts::of_keyword(name, said, &Keywords::default()))
            .collect();
        let mut scopes_shown = foldhash::HashSet::default();
        for flow in &scheme.flows {
            let urls = flow.urls.iter().flat_map(|(name, url)| [Span::muted(name.clone()), Span::code(url.clone())]);
            facts.push(Fact {
                wide: true,
                ..Fact::new("flow", [Span::text(flow.name.clone())].into_iter().chain(urls))
            });
            let scopes = flow.scopes.iter().filter(|scope| scopes_shown.insert(*scope));
            facts.extend(scopes.map(|(scope, words)| Fact {
                wide: true,
                ..Fact::new("scope", [Span::code(scope.clone()), Span::text(words.clone())])
            }));
        }
        let is_first = !self.api.security_schemes[..position].iter().any(|earlier| earlier.name == scheme.name);
        Row {
            id: if is_first { self.scheme_id(&scheme.name) } else { Text::new() },
            name: scheme.name.clone(),
            role: "field",
            label: vec![Span::text(label)],
            source: scheme.description.clone(),
            facts,
            ..Row::default()
        }
    }
}
