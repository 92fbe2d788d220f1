//! `apiref.toml`, and the built-in Kubernetes preset, which is data in the same form.
//!
//! The doc comments here are also the descriptions in the JSON Schema that editors use.

mod file;
pub mod preset;
mod selector;

use std::path::PathBuf;

pub use file::FILE_NAME;
use indexmap::IndexMap;
use schemars::JsonSchema;
pub use selector::{Selector, glob};
use serde::{Deserialize, Serialize};

/// How to build a reference. Paths are relative to the configuration file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The site's name. Defaults to the API's own title.
    pub title: Option<String>,
    /// Files, folders, URLs, `git:REF:PATH` or `-`, which together describe one API.
    pub inputs: Vec<String>,
    /// Several releases of the API, instead of `inputs`.
    pub releases: Vec<Release>,
    /// A further folder that `$ref`s may read.
    pub root: Option<PathBuf>,
    /// The folder to write to. Defaults to `public`.
    pub output: Option<PathBuf>,
    /// A page for each kind, or one page for all.
    pub layout: Layout,
    /// What to write.
    pub format: Format,
    /// The site generator that Markdown is written for.
    pub flavor: Flavor,
    /// Whether to minify pages and style sheets.
    pub minify: bool,
    /// Where the site is published. It gives canonical links and a sitemap.
    pub base_url: Option<String>,
    /// Groups of kinds in the navigation, in order. Kinds in none are grouped by the preset, or by API group.
    pub categories: Vec<Category>,
    /// Pages of your own, and introductions for the built-in ones.
    pub sections: Vec<Section>,
    /// Boxes to show above a type's fields.
    pub notes: Vec<Note>,
    /// Headings for the operations on a kind's subresources. Others go under "Misc Operations".
    pub operation_categories: Vec<OperationCategory>,
    /// Files and folders of manifests, which are shown on their kinds' pages and checked against the schema.
    pub examples: Vec<PathBuf>,
    /// Requests and responses of your own for operations.
    pub operation_examples: Vec<OperationExample>,
    /// If set, only these types are documented, with what they refer to.
    pub include: Vec<Selector>,
    /// Types and fields to leave out, such as `apps/*` or `Widget.spec.debug`.
    pub exclude: Vec<Selector>,
    /// Operations to leave out, by id or path. `*` matches any text.
    pub exclude_operations: Vec<String>,
    /// New names for the types that apiref has recovered from a CRD, by their old names.
    pub rename: IndexMap<String, String>,
    /// Types to link to elsewhere instead of showing. `{anchor}` and `{name}` in the URL are filled in.
    pub external: IndexMap<Selector, String>,
    /// Names that search and `kubectl` accept for a kind, beside those that its CRD gives.
    pub short_names: IndexMap<Selector, Vec<String>>,
    /// Whether Hugo pages also answer at the URLs that gen-apidocs gives them.
    pub gen_apidocs_aliases: bool,
    /// How the site looks.
    pub theme: Theme,
    /// The file that this was read from.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

/// How a reference is divided into pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// A page for each kind, definition and tag.
    #[default]
    Pages,
    /// One page.
    Single,
}

/// What a build writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// A site.
    #[default]
    Html,
    /// Pages for an existing docs site.
    Markdown,
    /// The model, as `api.json`.
    Json,
}

/// What reads the Markdown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Flavor {
    /// GitHub and other plain renderers.
    #[default]
    Commonmark,
    /// Hugo.
    Hugo,
    /// MkDocs.
    Mkdocs,
    /// Docusaurus, or anything else that reads MDX.
    Docusaurus,
}

/// One release, by `name` and `inputs`; or one for each git tag, by `tags` and `path`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Release {
    /// Its name, which is also its folder.
    pub name: Option<String>,
    /// What describes it.
    pub inputs: Vec<String>,
    /// A pattern of git tags, such as `v*`.
    pub tags: Option<String>,
    /// The file or folder to read from each tag.
    pub path: Option<String>,
}

/// A group of kinds in the navigation.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Category {
    /// Its heading.
    pub name: String,
    /// Its types, in order. A type that is no kind has to be named without `*`.
    #[serde(default)]
    pub kinds: Vec<Selector>,
    /// The API groups whose other kinds it takes. `*` matches any text.
    #[serde(default)]
    pub groups: Vec<String>,
    /// Its introduction, in Markdown.
    pub text: Option<String>,
    /// Its introduction, as a Markdown or HTML file.
    pub file: Option<PathBuf>,
}

/// A page of your own. With the `id` of a built-in page, it is that page's introduction.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    /// Its heading. Defaults to the heading that its text starts with.
    pub title: Option<String>,
    /// Its anchor. Defaults to one made from the title. The overview's is `api-overview`.
    pub id: Option<String>,
    /// Its content, in Markdown.
    pub text: Option<String>,
    /// Its content, as a Markdown or HTML file.
    pub file: Option<PathBuf>,
}

/// Boxes above a type's fields.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Note {
    /// The types to show it on.
    pub kind: Selector,
    /// Something worth knowing, in Markdown.
    pub note: Option<String>,
    /// Something to beware of, in Markdown.
    pub warning: Option<String>,
}

/// A heading for operations on subresources.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OperationCategory {
    /// The heading, such as `Status Operations`.
    pub name: String,
    /// The subresources, as their operations' titles spell them: `Status`, `EphemeralContainers`.
    pub subresources: Vec<String>,
}

/// A request and a response of your own.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OperationExample {
    /// The operation: its id, or its method and path, as in `GET /pets`. `*` matches any text.
    pub operation: String,
    /// Values for its parameters, by name.
    #[serde(default)]
    pub parameters: IndexMap<String, String>,
    /// A JSON or YAML file with the request's body.
    pub request: Option<PathBuf>,
    /// A file with the response's body.
    pub response: Option<PathBuf>,
}

/// How the site looks.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    /// An image to show beside the title.
    pub logo: Option<PathBuf>,
    /// The CSS colour of links and highlights.
    pub accent: Option<String>,
    /// The same in the dark theme. Defaults to a lighter `accent`.
    pub accent_dark: Option<String>,
    /// Links in the header, by their labels.
    pub links: IndexMap<String, String>,
    /// A line for the footer.
    pub copyright: Option<String>,
    /// Where the API's source is, for a link in the footer.
    pub source: Option<String>,
    /// Style sheets to add after the built-in one.
    pub css: Vec<PathBuf>,
    /// A folder whose files are copied to `assets/`, replacing built-in ones of the same name.
    #[serde(rename = "static")]
    pub static_files: Option<PathBuf>,
    /// A folder of templates that replace the built-in ones of the same name.
    pub templates: Option<PathBuf>,
}
