//! Markdown events as HTML.

use std::borrow::Cow;
use std::sync::LazyLock;

use ammonia::{Builder, UrlRelative, UrlRelativeEvaluate};
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};
use regex_lite::{Captures, Regex};

use super::events::IMAGE_WORDS;
use super::prepare::ELEMENTS;
use super::{Links, Token, escape, highlight, is_safe_url};

/// The events of a description as safe HTML. Only one that holds HTML of its own pays for sanitising.
pub fn write(events: Vec<Event>, links: Links) -> String {
    if !has_html(&events) {
        return write_trusted(events, &|target| if is_safe_url(target) { Some(target.into()) } else { links(target) });
    }
    let html = write_trusted(events, &|target| Some(target.into()));
    if nests_too_deep(&html) {
        return format!("<p>{}</p>", escape(&html));
    }
    let clean = Builder::default()
        .tags(ELEMENTS.into_iter().filter(|name| !["h1", "h2", "h3"].contains(name)).collect())
        .add_allowed_classes("span", Token::CLASSES)
        .add_tag_attributes("pre", ["tabindex"])
        .url_schemes(["http", "https", "mailto", "ftp", "tel"].into())
        .url_relative(UrlRelative::Custom(Box::new(Relative(links))))
        .link_rel(None)
        .clean(&demote_headings(&html))
        .to_string();
    images_as_links(&clean).into_owned()
}

/// An HTML parser's time grows with the square of the depth, and walking its tree takes stack.
fn nests_too_deep(html: &str) -> bool {
    let mut depth = 0_usize;
    html.split('<').skip(1).any(|tag| {
        let has_no_end = ["br", "hr", "img", "p>", "li>", "td", "tr", "!"]
            .iter()
            .any(|name| tag.trim_start_matches('/').starts_with(name));
        depth = if has_no_end {
            depth
        } else if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + 1
        };
        depth > crate::model::MAX_DEPTH
    })
}

pub fn has_html(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Html(_) | Event::InlineHtml(_)))
}

/// Writes events as they are, with code highlighted. A link that `links` does not know keeps its target as a tooltip.
pub fn write_trusted(events: Vec<Event>, links: Links) -> String {
    let size = |event: &Event| if let Event::Text(text) | Event::Code(text) = event { text.len() + 16 } else { 16 };
    let mut html = String::with_capacity(events.iter().map(size).sum());
    let mut open_links = Vec::new();
    let mut events = events.into_iter();
    let written = std::iter::from_fn(|| {
        Some(match events.next()? {
            Event::Start(Tag::Link { dest_url, link_type, title, id }) => {
                let target = links(&dest_url);
                open_links.push(target.is_some());
                match target {
                    Some(target) => Event::Start(Tag::Link { dest_url: target.into(), link_type, title, id }),
                    None => Event::InlineHtml(format!("<span title=\"{}\">", escape(&dest_url)).into()),
                }
            }
            Event::End(TagEnd::Link) if open_links.pop() == Some(false) => Event::InlineHtml("</span>".into()),
            Event::Start(Tag::CodeBlock(kind)) => {
                let code: String = events
                    .by_ref()
                    .map_while(|inside| if let Event::Text(text) = inside { Some(text.into_string()) } else { None })
                    .collect();
                let language = if let CodeBlockKind::Fenced(info) = &kind {
                    info.split(' ').next().unwrap_or_default()
                } else {
                    ""
                };
                Event::Html(
                    format!("<pre tabindex=\"0\"><code>{}</code></pre>", highlight(code.trim_end(), language)).into(),
                )
            }
            other => other,
        })
    });
    pulldown_cmark::html::push_html(&mut html, written);
    html.truncate(html.trim_end().len());
    html
}

pub fn notes(notes: &str) -> String {
    if notes.is_empty() {
        return String::new();
    }
    format!("<details class=\"notes\"><summary>Implementers’ notes</summary><p>{}</p></details>", escape(notes))
}

struct Relative<'a>(Links<'a>);

impl<'a> UrlRelativeEvaluate<'a> for Relative<'a> {
    fn evaluate<'url>(&self, target: &'url str) -> Option<Cow<'url, str>> {
        self.0(target).map(Cow::Owned)
    }
}

fn demote_headings(html: &str) -> String {
    let mut demoted = String::with_capacity(html.len());
    for piece in html.split_inclusive('<') {
        let name = usize::from(piece.starts_with('/'));
        match piece.as_bytes()[name..] {
            [b'h' | b'H', b'1'..=b'3', next, ..] if !demoted.is_empty() && !next.is_ascii_alphanumeric() => {
                demoted.extend([&piece[..name], "h4", &piece[name + 2..]]);
            }
            _ => demoted.push_str(piece),
        }
    }
    demoted
}

/// A page loads nothing from elsewhere. `html` is sanitised, so its attributes are quoted and escaped.
fn images_as_links(html: &str) -> Cow<'_, str> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"<(a|/a|img)((?: [a-z]+="[^"]*")*)>"#).expect("a valid pattern"));
    if !html.contains("<img") {
        return html.into();
    }
    let mut is_in_link = false;
    TAG.replace_all(html, |tag: &Captures| {
        if &tag[1] != "img" {
            is_in_link = &tag[1] == "a";
            return tag[0].to_owned();
        }
        let attribute =
            |name: &str| Some(tag[2].split_once(&format!(" {name}=\""))?.1.split('"').next()?.replace('<', "&lt;"));
        let label = attribute("alt").filter(|alt| !alt.trim().is_empty()).unwrap_or(IMAGE_WORDS.into());
        let source = attribute("src").filter(|_| !is_in_link);
        source.map_or(label.clone(), |source| format!("<a href=\"{source}\">{label}</a>"))
    })
}
