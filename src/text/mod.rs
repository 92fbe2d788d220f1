//! Text from a spec, made safe for its destination with every character kept.
//!
//! Descriptions are read as CommonMark, but most were never written as such: they are Go comments full
//! of globs, patterns and `<placeholders>`. `prepare` shields what Markdown would eat, `events` refuses
//! the markup that is really prose, and `html` or `markdown` writes what is left.

mod authored;
mod code;
mod descriptions;
mod events;
mod highlight;
mod html;
pub mod markdown;
mod notes;
mod prepare;
mod summary;

pub use authored::{Authored, attribute_values, unescape};
pub use code::{Code, Token};
pub use descriptions::Descriptions;
pub use highlight::{highlight, load_grammars};
pub use summary::{first_paragraph, first_sentence};

use crate::config::Flavor;

/// What a description was written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Markdown, as OpenAPI and JSON Schema authors write it.
    Markdown,
    /// A Go comment, as Kubernetes' and CRDs' descriptions are.
    GoComment,
}

/// What text is written into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// A page of a site.
    Html,
    /// A page for a site generator.
    Markdown(Flavor),
}

/// Gives the URL in this reference of a link's relative target, or nothing if there is none.
pub type Links<'a> = &'a (dyn Fn(&str) -> Option<String> + Sync);

/// A description as markup that is safe to put on a page. Implementers' notes are folded away at its end.
pub fn describe(description: &str, dialect: Dialect, markup: Markup, links: Links) -> String {
    let (prose, notes) = notes::split(description, dialect);
    let prepared = prepare::prepare(&prose, dialect);
    let events = events::parse(&prepared, dialect);
    match markup {
        Markup::Html => html::write(events, links) + &html::notes(&notes),
        Markup::Markdown(flavor) => markdown::describe(events, &notes, flavor, links),
    }
}

/// Whether a URL is absolute, and of a kind that is harmless to follow.
pub fn is_safe_url(url: &str) -> bool {
    let starts = |scheme: &&str| url.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    ["https://", "http://", "mailto:", "ftp://", "tel:"].iter().any(starts)
}

/// Appends text to HTML, as content or as an attribute's value.
pub fn escape_into(html: &mut String, text: &str) {
    pulldown_cmark_escape::escape_html(html, text).expect("a string takes any text");
}

/// Text as HTML, for content or for an attribute's value.
pub fn escape(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    escape_into(&mut html, text);
    html
}

/// `1 kind`, `2 kinds`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests;
