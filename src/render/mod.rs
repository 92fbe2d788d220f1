//! Views through Tera to an in-memory set of files. Only this module knows Tera.

mod data;
mod engine;
mod extras;
mod releases;
mod shape;
mod stencil;

use std::collections::BTreeMap;

use ecow::eco_format;
pub use engine::Engine;
use rayon::prelude::*;
pub use releases::release_root;

use crate::config::{Config, Flavor, Layout};
use crate::diagnostic::Diagnostic;
use crate::model::Text;
use crate::plan::{Entry, Plan};
use crate::search::Findable;
use crate::text::Markup;
use crate::theme::Theme;
use crate::view::{self, Head, Page, Partial, Row, Section, Subject, Tree, Views};

/// The content of each file, by its path from the top of the output, with `/` between the steps.
pub type FileSet = BTreeMap<String, Vec<u8>>;

/// What rendering an entry leaves for the files that all pages share.
#[derive(Default)]
struct Leftover {
    rows: Vec<Findable>,
    /// The markup of its tree, if other pages can open it.
    tree: String,
}

impl Leftover {
    fn new(rows: &[Row], tree: String) -> Self {
        Self { rows: rows.iter().map(Findable::from).collect(), tree }
    }
}

struct Renderer<'a> {
    subject: &'a Subject<'a>,
    plan: &'a Plan,
    config: &'a Config,
    views: Views<'a>,
    engine: &'a Engine,
}

/// What all pages of a release share.
pub fn site(config: &Config, theme: &Theme, plan: &Plan, release: Option<&str>) -> view::Site {
    view::Site {
        title: plan.title.clone(),
        release: release.unwrap_or_default().into(),
        layout: config.layout,
        flavor: config.flavor,
        home: plan.page_href(0),
        logo: theme.logo.as_deref().map(|name| theme.url(name)).unwrap_or_default(),
        styles: theme.styles.iter().map(|name| theme.url(name)).collect(),
        asset_version: theme.version_of(&["apiref.js", "early.js", "search.js"]).into(),
        links: config.theme.links.iter().map(|(label, url)| view::Span::link(label, url.into())).collect(),
        copyright: config.theme.copyright.as_deref().unwrap_or_default().into(),
        source: config.theme.source.as_deref().unwrap_or_default().into(),
    }
}

/// The full URL of a file of a release, if the site's is known.
fn public_url(config: &Config, release: Option<&str>, file: &str) -> Option<Text> {
    let folder = release.map(|name| format!("{name}/")).unwrap_or_default();
    let file =
        percent_encoding::utf8_percent_encode(if file == "index.html" { "" } else { file }, percent_encoding::CONTROLS);
    Some(eco_format!("{}/{folder}{file}", config.base_url.as_ref()?.trim_end_matches('/')))
}

/// Every file of one release. Pages are rendered in parallel.
pub fn release(subject: &Subject, config: &Config, theme: &Theme, engine: &Engine) -> Result<FileSet, Diagnostic> {
    let plan = subject.plan;
    let paint = |markup: &mut String, partial: Partial| match partial {
        Partial::Row(row) => engine.append(markup, "row", "row", row),
        Partial::Link(link) => engine.append(markup, "link", "link", link),
        Partial::Line(spans) => engine.append(markup, "line", "spans", &spans),
        Partial::Facts(facts) => engine.append(markup, "facts", "facts", &facts),
    };
    let renderer = Renderer { subject, plan, config, views: Views::new(subject, &paint), engine };
    let chapters = renderer.chapters()?;
    let page = |index: usize| {
        let entries = plan.pages[index].entries.par_iter().enumerate().with_min_len(8);
        let rendered: Result<Vec<_>, Diagnostic> =
            entries.map(|(position, entry)| renderer.entry(index, position, entry)).collect();
        let (mut markups, leftovers): (Vec<String>, Vec<Leftover>) = rendered?.into_iter().unzip();
        let file = (plan.layout == Layout::Pages)
            .then(|| renderer.page(index, std::mem::take(&mut markups), &chapters))
            .transpose()?;
        Ok((file, markups, leftovers))
    };
    let pages: Vec<Result<_, Diagnostic>> = (0..plan.pages.len()).into_par_iter().with_max_len(4).map(page).collect();
    let (mut files, mut whole, mut leftovers) = (FileSet::new(), Vec::new(), Vec::new());
    for (index, page) in pages.into_iter().enumerate() {
        let (file, markups, of_page) = page?;
        files.extend(file);
        whole.extend(markups);
        leftovers
            .extend(plan.pages[index].entries.iter().zip(of_page).map(|(entry, leftover)| (index, entry, leftover)));
    }
    let single = || (plan.layout == Layout::Single).then(|| renderer.page(0, whole, &chapters)).transpose();
    let ((single, extras), data) = rayon::join(
        || (single(), renderer.extras()),
        || if plan.markup == Markup::Html { renderer.data(&leftovers) } else { Vec::new() },
    );
    files.extend(single?.into_iter().chain(data).chain(extras?));
    files.extend(theme.assets.iter().map(|(name, content)| (format!("assets/{name}"), content.to_vec())));
    rayon::join(|| drop(renderer), || drop(leftovers));
    Ok(files)
}

impl Renderer<'_> {
    /// The sidebar's chapters as they are when the reader is in another.
    fn chapters(&self) -> Result<Vec<Option<String>>, Diagnostic> {
        let is_listed = |index| self.plan.markup == Markup::Html && self.views.is_always_listed(index);
        (0..self.plan.chapters.len())
            .map(|index| is_listed(index).then(|| self.chapter(index, None)).transpose())
            .collect()
    }

    fn chapter(&self, index: usize, current: Option<usize>) -> Result<String, Diagnostic> {
        self.engine.render("chapter", "chapter", &self.views.chapter(index, current)?)
    }

    fn entry(&self, page: usize, position: usize, entry: &Entry) -> Result<(String, Leftover), Diagnostic> {
        let own = &self.plan.pages[page];
        // In one file, the overview has the top rank, and the pages of a chapter rank below it.
        let top = match self.plan.layout {
            Layout::Single if page > 0 => 2 + usize::from(self.plan.chapters[own.chapter].page != page),
            _ => 1,
        };
        let is_under_heading =
            own.entries[..position].iter().rev().any(|earlier| matches!(earlier, Entry::Heading { .. }));
        let level =
            top + usize::from(position > 0) + usize::from(is_under_heading && !matches!(entry, Entry::Heading { .. }));
        let definition = |(view, tree): (view::Definition, Tree)| {
            Ok((self.engine.render("definition", "entry", &view)?, Leftover::new(&tree.rows, view.tree_markup)))
        };
        let section = |view: Section| Ok((self.engine.render("section", "entry", &view)?, Leftover::default()));
        match entry {
            Entry::Type(id) => definition(self.views.definition(*id, level)?),
            Entry::ParameterSet(index) => definition(self.views.parameter_set(*index, level)?),
            Entry::Section(index) => section(self.views.section(*index, page, level)?),
            Entry::Heading { anchor, title } => section(Section {
                head: Head { anchor: anchor.clone(), title: title.clone(), level },
                blocks: Vec::new(),
            }),
            Entry::Operation(id) => {
                let (view, rows) = self.views.operation(*id, level)?;
                Ok((self.engine.render("operation", "entry", &view)?, Leftover::new(&rows, String::new())))
            }
        }
    }

    fn page(
        &self,
        index: usize,
        entries_markup: Vec<String>,
        chapters: &[Option<String>],
    ) -> Result<(String, Vec<u8>), Diagnostic> {
        let (own, file) = (&self.plan.pages[index], self.plan.file(index));
        let is_paged = self.plan.layout == Layout::Pages;
        let current = (is_paged && self.plan.markup == Markup::Html)
            .then(|| self.chapter(own.chapter, Some(index)))
            .transpose()?;
        let in_sidebar = |at: usize| current.as_deref().filter(|_| at == own.chapter).or(chapters[at].as_deref());
        let has_aliases =
            is_paged && self.config.gen_apidocs_aliases && self.plan.markup == Markup::Markdown(Flavor::Hugo);
        let page = Page {
            title: if index == 0 {
                self.plan.sections[0].title.clone()
            } else {
                eco_format!("{} {}", own.title, own.qualifier).trim_end().into()
            },
            description: Some(self.views.page_summary(index))
                .filter(|summary| !summary.is_empty())
                .unwrap_or_else(|| eco_format!("{} in the reference of {}.", own.title, self.plan.title)),
            canonical: public_url(self.config, self.subject.release, &file).unwrap_or_default(),
            position: index + 1,
            parent: self.views.parent(index),
            aliases: has_aliases
                .then(|| self.plan.gen_apidocs_path(self.subject.api, index))
                .flatten()
                .into_iter()
                .collect(),
            chapters_markup: (0..chapters.len()).filter_map(in_sidebar).collect::<Vec<_>>().concat(),
            contents: if is_paged { self.views.contents(index) } else { Vec::new() },
            entries_markup,
            file,
        };
        Ok((page.file.to_string(), self.engine.file("page", "page", &page)?))
    }
}
