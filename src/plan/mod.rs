//! Where everything goes: pages, anchors and URLs. Only this module makes a URL.
//!
//! A plan always has pages. The single layout is the same pages, written one after another into one file.

mod anchors;
mod assemble;
mod fields;
mod operations;
mod placement;
mod sections;

pub use anchors::{field_key, slug};
use foldhash::HashMap;
pub use operations::is_title;
pub use placement::Placement;

use crate::config::{Config, Flavor, Layout};
use crate::diagnostic::Diagnostic;
use crate::model::{Api, DefId, OpId, ParamId, Text, concat};
use crate::resolve::Relations;
use crate::text::{Authored, Markup};

/// What a plan is made from.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    /// The API.
    pub api: &'a Api,
    /// Its cross-references.
    pub relations: &'a Relations,
    /// The user's wishes.
    pub config: &'a Config,
    /// What the pages are written in.
    pub markup: Markup,
    /// Whether there is an earlier release to compare with.
    pub has_changes: bool,
}

/// The whole reference, laid out.
#[derive(Debug)]
pub struct Plan {
    /// The site's name.
    pub title: Text,
    /// How pages become files.
    pub layout: Layout,
    /// What the files are written in.
    pub markup: Markup,
    /// In reading order. The first is the overview.
    pub pages: Vec<Page>,
    /// The top level of the navigation.
    pub chapters: Vec<Chapter>,
    /// Indexed by [`Entry::Section`].
    pub sections: Vec<Section>,
    /// Indexed by [`DefId`].
    pub types: Vec<TypePlace>,
    /// Indexed by [`OpId`].
    pub operations: Vec<OperationPlace>,
    /// Indexed by [`Entry::ParameterSet`].
    pub parameter_sets: Vec<ParameterSet>,
    /// For each anchor and alias, its page and the anchor that it stands for.
    anchors: HashMap<Text, (usize, Text)>,
    /// The link targets that OpenAPI authors write for other tools, such as `operation/listPets`.
    foreign_targets: HashMap<String, Text>,
}

/// One page of the paged layout.
#[derive(Debug)]
pub struct Page {
    /// The anchor of its first entry.
    pub anchor: Text,
    /// What the navigation calls it.
    pub title: Text,
    /// What tells it from a namesake there, such as its version.
    pub qualifier: Text,
    /// Its index in [`Plan::chapters`].
    pub chapter: usize,
    /// What is on it.
    pub entries: Vec<Entry>,
}

/// A page at the top of the navigation, and the pages below it.
#[derive(Debug)]
pub struct Chapter {
    /// Its own page.
    pub page: usize,
    /// The pages below it, which follow it directly.
    pub children: std::ops::Range<usize>,
    /// Whether its pages are looked up rather than browsed, as definitions are.
    pub is_appendix: bool,
}

/// One part of a page.
#[derive(Clone, Debug)]
pub enum Entry {
    /// An introduction or a listing.
    Section(usize),
    /// A kind or definition.
    Type(DefId),
    /// A heading over the entries that follow.
    Heading {
        /// Its anchor.
        anchor: Text,
        /// Its words.
        title: Text,
    },
    /// An operation.
    Operation(OpId),
    /// Parameters that many operations share.
    ParameterSet(usize),
}

/// The head of a page that is not about one type.
#[derive(Debug)]
pub struct Section {
    /// Its anchor.
    pub anchor: Text,
    /// Its heading.
    pub title: Text,
    /// The user's or the preset's words.
    pub introduction: Option<Authored>,
    /// What follows them.
    pub content: Content,
}

/// What apiref puts in a section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Nothing.
    Prose,
    /// What the API says about itself, and the way into each chapter.
    Overview,
    /// The API groups, their versions and their kinds.
    Groups,
    /// A list of types.
    Types(Vec<DefId>),
    /// A list of the pages below it.
    Children,
    /// A tag of the API, if it is one, and all its operations, wherever they are described.
    Tag(Option<usize>, Vec<OpId>),
    /// What changed since the release before.
    Changes,
}

/// Where a type is described.
#[derive(Clone, Debug)]
pub struct TypePlace {
    /// Why it is there.
    pub placement: Placement,
    /// Its anchor.
    pub anchor: Text,
    /// Other anchors that lead to it.
    pub aliases: Vec<Text>,
    /// The link to it.
    pub href: Text,
    /// Boxes above its fields: whether each is a warning, and its words.
    pub notes: Vec<(bool, Authored)>,
    /// What `kubectl` and search accept for it.
    pub short_names: Vec<Text>,
    /// What the ids of its fields start with.
    field_prefix: Text,
}

/// Where an operation is described.
#[derive(Clone, Debug, Default)]
pub struct OperationPlace {
    /// Its anchor.
    pub anchor: Text,
    /// Its heading.
    pub title: Text,
    /// The link to it.
    pub href: Text,
    /// Whether it is part of a Kubernetes API, be it on a kind or not.
    pub is_kubernetes: bool,
    /// Set when its query parameters are described once for many operations.
    pub parameter_set: Option<usize>,
}

/// Query parameters that many operations take together.
#[derive(Debug)]
pub struct ParameterSet {
    /// Its anchor.
    pub anchor: Text,
    /// Its heading.
    pub title: Text,
    /// The parameters.
    pub parameters: Vec<ParamId>,
}

impl Plan {
    /// Lays an API out. It fails only if a section's file cannot be read.
    pub fn new(brief: Brief, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        assemble::assemble(brief, warnings)
    }

    /// The file that holds a page.
    pub fn file(&self, page: usize) -> Text {
        let stem = if page == 0 || self.layout == Layout::Single { "index" } else { &self.pages[page].anchor };
        match self.markup {
            Markup::Html => concat([stem, ".html"]),
            Markup::Markdown(Flavor::Hugo) if stem == "index" => "_index.md".into(),
            Markup::Markdown(_) => concat([stem, ".md"]),
        }
    }

    /// The link to a page.
    pub fn page_href(&self, page: usize) -> Text {
        match self.layout {
            Layout::Pages => self.file(page),
            Layout::Single => concat(["#", &self.pages[page].anchor]),
        }
    }

    /// The link to an id on a page.
    pub fn id_href(&self, page: usize, id: &str) -> Text {
        match self.layout {
            Layout::Pages if id == self.pages[page].anchor => self.file(page),
            Layout::Pages => concat([&self.file(page), "#", id]),
            Layout::Single => concat(["#", id]),
        }
    }

    /// The anchor of an entry.
    pub fn anchor_of<'a>(&'a self, entry: &'a Entry) -> &'a Text {
        match entry {
            Entry::Section(index) => &self.sections[*index].anchor,
            Entry::Type(id) => &self.types[id.0].anchor,
            Entry::Heading { anchor, .. } => anchor,
            Entry::Operation(id) => &self.operations[id.0].anchor,
            Entry::ParameterSet(index) => &self.parameter_sets[*index].anchor,
        }
    }

    /// The page that has an anchor.
    pub fn page_of(&self, anchor: &str) -> Option<usize> {
        self.anchors.get(anchor).map(|(page, _)| *page)
    }

    /// The link to an anchor or an alias.
    pub fn anchor_href(&self, anchor: &str) -> Option<Text> {
        let (page, id) = self.anchors.get(anchor)?;
        Some(if id.is_empty() { self.page_href(*page) } else { self.id_href(*page, id) })
    }

    /// Every anchor and alias, by page, in a fixed order.
    pub fn anchors_by_page(&self) -> Vec<Vec<&str>> {
        let mut by_page = vec![Vec::new(); self.pages.len()];
        self.anchors.iter().for_each(|(anchor, (page, _))| by_page[*page].push(anchor.as_str()));
        by_page.iter_mut().for_each(|anchors| anchors.sort_unstable());
        by_page
    }

    /// The link for a target that an author wrote: `#anchor`, `#anchor.field.path`, or another tool's form.
    pub fn resolve(&self, api: &Api, target: &str) -> Option<String> {
        let fragment = percent_encoding::percent_decode_str(target.strip_prefix('#')?).decode_utf8_lossy();
        let by_foreign_form = || self.anchor_href(self.foreign_targets.get(&anchors::foreign_form(&fragment))?);
        self.anchor_href(&fragment)
            .or_else(|| self.resolve_field(api, &fragment))
            .or_else(by_foreign_form)
            .map(Into::into)
    }

    /// Where gen-apidocs' Hugo backend puts a page, relative to the reference's own folder.
    pub fn gen_apidocs_path(&self, api: &Api, page: usize) -> Option<String> {
        anchors::gen_apidocs_path(self, api, page)
    }
}
