//! Tera, set up for one kind of markup.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::Serialize;
use tera::{Context, ErrorKind, Kwargs, State, Tera, Value};

use super::stencil;
use crate::config::Flavor;
use crate::diagnostic::{Diagnostic, Place};
use crate::text::{Markup, markdown};
use crate::theme::Theme;
use crate::view::Site;

/// Compiled templates. Text is escaped unless a template says `safe`.
#[derive(Clone)]
pub struct Engine {
    tera: Tera,
    markup: Markup,
    /// What diagnostics call each of the user's templates.
    paths: BTreeMap<String, String>,
    /// Not where the user has replaced one of their templates, which may then do anything with a text.
    has_stencils: bool,
}

impl Engine {
    /// Compiles a theme's templates.
    pub fn new(theme: &Theme, markup: Markup) -> Result<Self, Diagnostic> {
        let paths = theme
            .templates
            .iter()
            .filter_map(|(name, template)| Some((name.clone(), template.path.as_ref()?.display().to_string())));
        let paths: BTreeMap<String, String> = paths.collect();
        let is_built_in = |stem: &&str| !paths.contains_key(&format!("{stem}.html"));
        let has_stencils = markup == Markup::Html && stencil::TEMPLATES.iter().all(is_built_in);
        let mut engine = Self { tera: Tera::default(), markup, paths, has_stencils };
        // Tera's own copies the text, which for a page is most of it.
        engine.tera.register_filter("safe", |markup: Value, _: Kwargs, _: &State| markup.mark_safe());
        if let Markup::Markdown(flavor) = markup {
            set_up_markdown(&mut engine.tera, flavor);
        }
        // The built-in HTML is indented for its readers, which pages need not pay for.
        let sources = theme.templates.iter().map(|(name, template)| match template.path {
            None if markup == Markup::Html => (name, template.source.lines().map(str::trim_start).collect()),
            _ => (name, template.source.to_string()),
        });
        match engine.tera.add_raw_templates(sources) {
            Ok(()) => Ok(engine),
            Err(error) => Err(engine.diagnostic(&error)),
        }
    }

    /// Gives every template the `site`.
    #[must_use]
    pub fn for_site(mut self, site: &Site) -> Self {
        self.tera.global_context().insert("site", site);
        self
    }

    /// Appends a part of a page, rendered with the template of this stem, which gets the view under `name`.
    pub fn append(
        &self,
        markup: &mut String,
        stem: &str,
        name: &'static str,
        view: &impl Serialize,
    ) -> Result<(), Diagnostic> {
        let has_stencil = self.has_stencils && stencil::TEMPLATES.contains(&stem);
        if has_stencil && stencil::fill(markup, stem, view, |into, blank| self.append_in_full(into, stem, name, blank))?
        {
            return Ok(());
        }
        self.append_in_full(markup, stem, name, view)
    }

    /// Like [`append`](Self::append), for a part that stands alone.
    pub fn render(&self, stem: &str, name: &'static str, view: &impl Serialize) -> Result<String, Diagnostic> {
        let mut markup = String::new();
        self.append(&mut markup, stem, name, view).map(|()| markup)
    }

    /// Like [`append`](Self::append), for a whole file.
    pub fn file(&self, stem: &str, name: &'static str, view: &impl Serialize) -> Result<Vec<u8>, Diagnostic> {
        match self.markup {
            Markup::Html => self.with_output(stem, name, view, <[u8]>::to_vec),
            Markup::Markdown(_) => Ok((self.render(stem, name, view)? + "\n").into_bytes()),
        }
    }

    fn append_in_full(
        &self,
        markup: &mut String,
        stem: &str,
        name: &'static str,
        view: &impl Serialize,
    ) -> Result<(), Diagnostic> {
        self.with_output(stem, name, view, |output| {
            let output = encoding_rs::UTF_8.decode_without_bom_handling(output).0;
            if self.markup == Markup::Html { markup.push_str(&output) } else { markup.push_str(&tidy(&output)) }
        })
    }

    fn with_output<T>(
        &self,
        stem: &str,
        name: &'static str,
        view: &impl Serialize,
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Diagnostic> {
        thread_local! {
            /// Reused, so that results are allocated once, at their final size.
            static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
        }
        let mut context = Context::new();
        context.insert(name, view);
        let template = [stem, if self.markup == Markup::Html { ".html" } else { ".md" }].concat();
        BUFFER.with_borrow_mut(|buffer| {
            buffer.clear();
            self.tera.render_to(&template, &context, &mut *buffer).map_err(|error| self.diagnostic(&error))?;
            Ok(take(buffer))
        })
    }

    fn diagnostic(&self, error: &tera::Error) -> Diagnostic {
        let name = |template: &str| self.paths.get(template).cloned().unwrap_or_else(|| format!("built-in {template}"));
        if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind() {
            let place = Place::line(name(report.filename()), report.span().start_line, report.span().start_col + 1);
            return Diagnostic::error("template", report.message()).at(place);
        }
        // Unknown filters and components come as a finished report, whose first place is taken out.
        let report = error.to_string();
        let place = report.lines().find_map(|line| {
            let (template, position) = line.trim().strip_prefix("--> ")?.split_once(':')?;
            let (line, column) = position.split_once(':')?;
            Some(Place::line(name(template), line.parse().ok()?, column.parse().ok()?))
        });
        let message = report.lines().next().unwrap_or_default().trim_start_matches("error: ");
        Diagnostic { place: place.map(Box::new), ..Diagnostic::error("template", message) }
    }
}

fn set_up_markdown(tera: &mut Tera, flavor: Flavor) {
    tera.autoescape_on([".md"]);
    tera.set_escape_fn(|text, out| out.write_all(markdown::escape(text).as_bytes()));
    let mut filter = |name: &'static str, write: fn(&str, &Kwargs, Flavor) -> String| {
        tera.register_filter(name, move |text: &str, arguments: Kwargs, _: &State| {
            Value::safe_string(&write(text, &arguments, flavor))
        });
    };
    filter("code", |text, _, flavor| markdown::code_span(text, flavor));
    filter("target", |url, _, flavor| markdown::link_target(url, flavor));
    filter("fenced", |code, arguments, flavor| {
        markdown::code_block(code, arguments.get("language").ok().flatten().unwrap_or(""), flavor)
    });
    filter("nested", |markup, arguments, _| {
        markdown::indent(markup, &"    ".repeat(arguments.get("depth").ok().flatten().unwrap_or(0)))
    });
    // A pipe can only be left in code, where it would end a table's cell.
    filter("cell", |markup, _, _| markup.replace('|', "\\|"));
    filter("quoted", |markup, _, _| markdown::indent(markup, "> "));
    // A JSON string is a YAML string. Braces are spelled out, as some generators expand templates in front matter.
    filter("yaml", |text, _, _| serde_json::Value::from(text).to_string().replace('{', "\\u007b"));
}

/// Templates leave blank lines wherever a part is missing. Outside fenced code, one is enough.
fn tidy(markdown: &str) -> String {
    let mut tidied = String::with_capacity(markdown.len());
    let mut fence = 0;
    for line in markdown.lines() {
        let content = line.trim();
        let ticks = content.len() - content.trim_start_matches('`').len();
        if ticks >= 3 && !content[ticks..].contains('`') && (fence == 0 || (ticks >= fence && ticks == content.len())) {
            fence = if fence == 0 { ticks } else { 0 };
        }
        if fence > 0 || !content.is_empty() || !(tidied.is_empty() || tidied.ends_with("\n\n")) {
            tidied.extend([if fence > 0 { line } else { line.trim_end() }, "\n"]);
        }
    }
    tidied.truncate(tidied.trim_end().len());
    tidied
}
