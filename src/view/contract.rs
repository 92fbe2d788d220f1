//! What templates receive. `docs/theming.md` says which template gets which.

use serde::Serialize;

use crate::examples::Sample;
use crate::model::{DefId, Text};

/// HTML or Markdown that is safe to put on a page as it is.
pub type Markup = Text;

/// A piece of a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Span {
    /// Its words.
    pub text: Text,
    /// Where it links to, if anywhere.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub href: Text,
    /// `code`, `builtin`, `unresolved`, `muted`, `served`, `breaking` or nothing.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub class: &'static str,
}

impl Span {
    /// Plain words.
    pub fn text(text: impl Into<Text>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A link.
    pub fn link(text: impl Into<Text>, href: Text) -> Self {
        Self { href, ..Self::text(text) }
    }

    /// A value to be read character by character.
    pub fn code(text: impl Into<Text>) -> Self {
        Self { class: "code", ..Self::text(text) }
    }

    /// Words that matter less.
    pub fn muted(text: impl Into<Text>) -> Self {
        Self { class: "muted", ..Self::text(text) }
    }
}

/// A short labelled statement, such as a default or a limit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Fact {
    /// What it is about.
    pub label: Text,
    /// What it says. Spaces go between them.
    pub values: Vec<Span>,
    /// Whether it wants a line of its own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub wide: bool,
    /// Whether its values are shown only when they are asked for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_folded: bool,
}

impl Fact {
    /// A fact that shares its line if it is short.
    pub fn new(label: impl Into<Text>, values: impl IntoIterator<Item = Span>) -> Self {
        let values: Vec<Span> = values.into_iter().collect();
        Self {
            label: label.into(),
            wide: values.iter().map(|value| value.text.len() + 2).sum::<usize>() > 70,
            values,
            is_folded: false,
        }
    }
}

/// A mark beside a name.
#[derive(Clone, Debug, Serialize)]
pub struct Badge {
    /// Its words.
    pub text: Text,
    /// `required`, `deprecated`, `new`, `changed` or `plain`.
    pub class: &'static str,
}

/// A view that is rendered on its own and then put into others, so that what repeats is rendered once.
#[derive(Clone, Copy, Debug)]
pub enum Partial<'a> {
    /// For `row.html`, as `row`.
    Row(&'a Row),
    /// For `link.html`, as `link`.
    Link(&'a NavLink),
    /// For `line.html`, as `spans`.
    Line(&'a [Span]),
    /// For `facts.html`, as `facts`.
    Facts(&'a [Fact]),
}

/// The fields of a type, or the parameters or responses of an operation. Its markup is that of its facts and rows.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// What holds for the whole.
    pub facts: Vec<Fact>,
    /// Nested rows are flattened, in reading order.
    pub rows: Vec<Row>,
}

/// One line of a tree, with its description.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    /// Its permalink's fragment, if it has one.
    pub id: Text,
    /// A field's name, a status code, or words such as `one of`.
    pub name: Text,
    /// `field`; `status`; `headers` for those of the response above; `caption` for a row that heads those after it; `part` for any other that is no field.
    pub role: &'static str,
    /// Its type.
    #[serde(skip)]
    pub label: Vec<Span>,
    /// That, through `line.html`.
    pub label_markup: Markup,
    /// Whether it must be given.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub required: bool,
    /// Its other marks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub badges: Vec<Badge>,
    /// Its description.
    pub description_markup: Markup,
    /// Whether that is long enough to be cut short until it is asked for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_long: bool,
    /// Its default, limits and rules.
    #[serde(skip)]
    pub facts: Vec<Fact>,
    /// Those, through `facts.html`.
    pub facts_markup: Markup,
    /// The type that opens below it on demand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opens: Option<Opening>,
    /// When the following rows are nested in this one: what they are, such as `3 fields`.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub holds: Text,
    /// Whether those are shown from the start.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_open: bool,
    /// How many rows it is nested in.
    pub depth: usize,
    /// How many of those end with it.
    #[serde(skip_serializing_if = "is_zero")]
    pub closes: usize,
    /// Its description as written.
    #[serde(skip)]
    pub source: Text,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// Fields that are described elsewhere, and that script can bring in.
#[derive(Clone, Debug, Serialize)]
pub struct Opening {
    /// What there is to see, such as `8 fields`.
    pub summary: Text,
    /// The name of the type.
    pub name: Text,
    /// Where it is described.
    pub href: Text,
    /// Its anchor, which is its key in the data file.
    pub anchor: Text,
    /// The number of that file.
    pub chunk: usize,
    /// The type, for search.
    #[serde(skip)]
    pub target: Option<DefId>,
}

/// What every entry of a page has.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Head {
    /// Its id.
    pub anchor: Text,
    /// Its heading.
    pub title: Text,
    /// The rank of that heading, from 1.
    pub level: usize,
}

/// A kind, a definition or a set of parameters. `definition.html` gets it as `entry`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Definition {
    /// Its id and heading.
    pub head: Head,
    /// Further ids that lead to it.
    pub aliases: Vec<Text>,
    /// Its group and version, if it has them.
    pub qualifier: Text,
    /// Its marks.
    pub badges: Vec<Badge>,
    /// Its `apiVersion`, scope, type and the like.
    pub facts: Vec<Fact>,
    /// Its description.
    pub description_markup: Markup,
    /// The boxes above its fields.
    pub notes: Vec<Callout>,
    /// Its examples, as alternatives.
    pub samples: Vec<Sample>,
    /// Whether script may offer a manifest with every field.
    pub has_skeleton: bool,
    /// Its other versions, where it appears, and the operations that take and return it.
    pub appears_in: Vec<Mentions>,
    /// Its [`Tree`].
    pub tree_markup: String,
    /// Whether the tree's controls go above it.
    pub has_controls: bool,
    /// Its printer columns and its history.
    pub blocks: Vec<Block>,
}

/// A note or a warning.
#[derive(Clone, Debug, Serialize)]
pub struct Callout {
    /// Which of the two.
    pub is_warning: bool,
    /// Its words.
    pub text_markup: Markup,
}

/// The places of one sort where a type is named.
#[derive(Clone, Debug, Serialize)]
pub struct Mentions {
    /// `Other Versions`, `Appears In`, `Taken By` or `Returned By`.
    pub label: &'static str,
    /// The places.
    pub places: Vec<Mention>,
    /// Whether there are so many that they start folded.
    pub is_folded: bool,
}

/// One place where a type is named.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Mention {
    /// The name of the other type, or the title of the operation.
    pub name: Text,
    /// The link to that.
    pub href: Text,
    /// The path of the field there, if it is a field that names the type.
    pub field: Text,
    /// The link to that field.
    pub field_href: Text,
    /// The group and version there, unless they are the type's own.
    pub qualifier: Text,
}

/// An operation. `operation.html` gets it as `entry`.
#[derive(Clone, Debug, Serialize)]
pub struct Operation {
    /// Its id and heading.
    pub head: Head,
    /// Its method, in capitals.
    pub method: Text,
    /// Its path.
    pub path: Text,
    /// Whether it starts folded to its heading, as the many operations of a kind do.
    pub is_folded: bool,
    /// Its marks.
    pub badges: Vec<Badge>,
    /// Its description.
    pub description_markup: Markup,
    /// Its id, security, servers and the like.
    pub facts: Vec<Fact>,
    /// Its parameters by location, its body and its responses.
    pub parts: Vec<OperationPart>,
    /// Ways to make the request, as alternatives.
    pub requests: Vec<Sample>,
    /// Bodies that come back, as alternatives.
    pub responses: Vec<Sample>,
}

/// One headed part of an operation.
#[derive(Clone, Debug, Serialize)]
pub struct OperationPart {
    /// Such as `Path parameters`.
    pub title: &'static str,
    /// Its trees, one after another.
    pub tree_markup: String,
}

/// The head of a page that is not about one type, or a bare heading. `section.html` gets it as `entry`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Section {
    /// Its id and heading.
    pub head: Head,
    /// What follows the heading.
    pub blocks: Vec<Block>,
}

/// A part of a section. What is not empty is shown, in this order.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Block {
    /// Its heading.
    pub title: Text,
    /// Where the heading links to.
    pub href: Text,
    /// Labelled statements.
    pub facts: Vec<Fact>,
    /// Prose.
    pub text_markup: Markup,
    /// A [`Tree`].
    pub tree_markup: String,
    /// Links side by side.
    pub links: Vec<Span>,
    /// A list: its items, each a line.
    pub items: Vec<Vec<Span>>,
    /// A table's headings.
    pub columns: Vec<Text>,
    /// A table's rows: their cells, each a line.
    pub table: Vec<Vec<Vec<Span>>>,
}

/// A link in the sidebar or in "On this page".
#[derive(Clone, Debug, Default, Serialize)]
pub struct NavLink {
    /// Its words.
    pub title: Text,
    /// What tells it from a namesake.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub qualifier: Text,
    /// An operation's method.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub method: Text,
    /// Where it leads.
    pub href: Text,
    /// Whether that is this page.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_current: bool,
}

/// A top-level entry of the sidebar. `chapter.html` gets it as `chapter`.
#[derive(Clone, Debug, Serialize)]
pub struct Chapter {
    /// Its own page.
    pub link: NavLink,
    /// The pages below it that the sidebar has room for, each through `link.html`.
    pub children_markup: Vec<Markup>,
    /// Whether they are shown from the start.
    pub is_open: bool,
}

/// One file of the reference. `page.html` gets it as `page`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Page {
    /// Its file's name.
    pub file: Text,
    /// Its own title, without the site's.
    pub title: Text,
    /// One sentence about it.
    pub description: Text,
    /// Its full URL, if the site's is known.
    pub canonical: Text,
    /// Its position in reading order, from 1.
    pub position: usize,
    /// The chapter that it is below, if it is.
    pub parent: Option<NavLink>,
    /// Other URLs that it should answer at, relative to it.
    pub aliases: Vec<String>,
    /// The sidebar: its [`Chapter`]s, one after another.
    pub chapters_markup: String,
    /// "On this page".
    pub contents: Vec<NavLink>,
    /// Each of its entries.
    pub entries_markup: Vec<String>,
}

/// What all pages share. Every template gets it as `site`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Site {
    /// The site's name.
    pub title: Text,
    /// The release's name, on a site of releases.
    pub release: Text,
    /// `pages` or `single`.
    pub layout: crate::config::Layout,
    /// For Markdown, what reads it.
    pub flavor: crate::config::Flavor,
    /// The link to the overview.
    pub home: Text,
    /// The logo's URL, if there is one.
    pub logo: Text,
    /// The URLs of the style sheets.
    pub styles: Vec<Text>,
    /// What to put after a built-in script's URL, so that browsers fetch it again when it has changed.
    pub asset_version: Text,
    /// The user's links for the header.
    pub links: Vec<Span>,
    /// The user's line for the footer.
    pub copyright: Text,
    /// Where the API's source is.
    pub source: Text,
}
