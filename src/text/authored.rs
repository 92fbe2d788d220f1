//! Text that the user wrote for the site. It is trusted, and its links to anchors work in any layout.

use std::sync::LazyLock;

use pulldown_cmark::{Options, Parser};
use regex_lite::{Captures, Regex};

use super::{Links, Markup, escape, html, markdown};

/// A section page, an introduction or a note, held as HTML.
#[derive(Clone, Debug, Default)]
pub struct Authored {
    html: String,
}

impl Authored {
    /// From Markdown, where `## Heading {#id}` sets an anchor.
    pub fn from_markdown(source: &str) -> Self {
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_GFM
            | Options::ENABLE_HEADING_ATTRIBUTES
            | Options::ENABLE_STRIKETHROUGH;
        let events = pulldown_cmark::TextMergeStream::new(Parser::new_ext(source, options)).collect();
        Self { html: html::write_trusted(events, &|target| Some(target.into())) }
    }

    /// From a fragment of HTML. It is parsed once, so that tags are in lower case, balanced and quoted alike.
    pub fn from_html(source: &str) -> Self {
        let extra_tags = ["section", "iframe", "video", "source", "picture", "tfoot", "main", "label", "button"];
        let html = ammonia::Builder::default()
            .add_tags(extra_tags)
            .add_generic_attributes([
                "id", "class", "style", "name", "src", "width", "height", "controls", "open", "role", "target",
            ])
            .link_rel(None)
            .clean(source)
            .to_string();
        Self { html: html.trim().to_owned() }
    }

    /// Takes away the top-level heading that the text starts with, and returns its words and its id.
    pub fn take_title(&mut self) -> Option<(String, Option<String>)> {
        let (heading, rest) = self.html.strip_prefix("<h1")?.split_once("</h1>")?;
        let heading = format!("<h1{heading}");
        let title = (plain_text(&heading), attribute_values(&heading, "id").next().map(|(_, id)| id.to_owned()));
        self.html = rest.trim_start().to_owned();
        Some(title)
    }

    /// What stands before its first heading, and the rest.
    pub fn split_at_heading(&self) -> (Self, Self) {
        let (opening, rest) = self.html.split_at(self.html.find("\n<h2").unwrap_or(self.html.len()));
        let is_inside_element = ["div", "section", "details"].iter().any(|tag| opening.contains(&format!("<{tag}")));
        let (opening, rest) = if is_inside_element { (self.html.as_str(), "") } else { (opening, rest) };
        (Self { html: opening.into() }, Self { html: rest.trim().into() })
    }

    /// The anchors that it sets.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        attribute_values(&self.html, "id").map(|(_, id)| id)
    }

    /// Gives up an anchor that something else on the site has.
    pub fn drop_id(&mut self, id: &str) {
        self.html = self.html.replace(&format!(" id=\"{id}\""), "");
    }

    /// The anchors that it links to.
    pub fn linked_anchors(&self) -> impl Iterator<Item = &str> {
        attribute_values(&self.html, "href").filter_map(|(_, target)| target.strip_prefix('#'))
    }

    /// Its words.
    pub fn text(&self) -> String {
        plain_text(&self.html)
    }

    /// As markup. A link to an anchor that `links` does not know becomes plain text.
    pub fn write(&self, markup: Markup, links: Links) -> String {
        static LINK: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r##"(?s)<a ([^>]*?)href="(#[^"]*)"([^>]*)>(.*?)</a>"##).expect("a valid pattern")
        });
        if let Markup::Markdown(flavor) = markup {
            return markdown::from_html(&self.html, flavor, &|target| {
                if target.starts_with('#') { links(target) } else { Some(target.into()) }
            });
        }
        if !self.html.contains("href=\"#") {
            return self.html.clone();
        }
        let resolved = |link: &Captures| match links(&link[2]) {
            Some(target) => format!("<a {}href=\"{}\"{}>{}</a>", &link[1], escape(&target), &link[3], &link[4]),
            None => link[4].to_owned(),
        };
        LINK.replace_all(&self.html, resolved).into_owned()
    }
}

/// Tells a search which bytes to look out for. Left alone it takes `="`, which every attribute has.
struct InAttributes;

impl memchr::arch::all::packedpair::HeuristicFrequencyRank for InAttributes {
    fn rank(&self, byte: u8) -> u8 {
        match byte {
            b'=' => 0,
            b'a'..=b'z' => 1,
            _ => 2,
        }
    }
}

/// The position and the still escaped value of each attribute of that name, in HTML that quotes with `"`.
pub fn attribute_values<'a>(html: &'a str, name: &str) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
    let start = format!(" {name}=\"");
    let finder = memchr::memmem::FinderBuilder::new().build_forward_with_ranker(InAttributes, &start).into_owned();
    let bytes = html.as_bytes();
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let at = from + finder.find(&bytes[from..])?;
            from = at + finder.needle().len();
            // The same characters may stand in text, where a tag was last closed rather than opened.
            if memchr::memrchr2(b'<', b'>', &bytes[..at]).is_some_and(|bracket| bytes[bracket] == b'<') {
                return Some((at, &html[from..from + memchr::memchr(b'"', &bytes[from..])?]));
            }
        }
    })
}

fn plain_text(html: &str) -> String {
    let words: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    unescape(words.trim()).into_owned()
}

/// Undoes the escapes that apiref and its libraries write.
pub fn unescape(html: &str) -> std::borrow::Cow<'_, str> {
    if !html.contains('&') {
        return html.into();
    }
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&#x27;", "'"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    entities.iter().fold(html.to_owned(), |text, (entity, character)| text.replace(entity, character)).into()
}
