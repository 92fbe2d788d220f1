//! Generated code, written with its highlighting as it goes, which is far cheaper than highlighting it afterwards.

use super::Markup;

/// Code is full of quotes, which need no escaping between tags.
fn escape_content(html: &mut String, text: &str) {
    pulldown_cmark_escape::escape_html_body_text(html, text).expect("a string takes any text");
}

/// What a piece of code is, for its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the token of its name")]
pub enum Token {
    Key,
    String,
    Constant,
    Comment,
    Keyword,
    Variable,
}

impl Token {
    /// The CSS class of each token, in the order of the variants.
    pub const CLASSES: [&str; 6] = ["k", "s", "n", "c", "w", "v"];
}

/// Code under construction: HTML for a site, and plain text for Markdown, which fences it.
#[derive(Debug)]
pub struct Code {
    written: String,
    is_html: bool,
}

impl Code {
    /// Empty code for that destination.
    pub fn new(markup: Markup) -> Self {
        Self { written: String::with_capacity(256), is_html: markup == Markup::Html }
    }

    /// Appends text that has no colour.
    pub fn plain(&mut self, text: &str) {
        if self.is_html { escape_content(&mut self.written, text) } else { self.written.push_str(text) }
    }

    /// Appends a token.
    pub fn token(&mut self, token: Token, text: &str) {
        if self.is_html {
            self.written.extend(["<span class=\"", Token::CLASSES[token as usize], "\">"]);
            escape_content(&mut self.written, text);
            self.written.push_str("</span>");
        } else {
            self.written.push_str(text);
        }
    }

    /// Appends code that was finished for the same destination.
    pub fn finished(&mut self, code: &str) {
        self.written.push_str(code);
    }

    /// Starts a line with this many spaces.
    pub fn line(&mut self, indent: usize) {
        self.written.push('\n');
        self.written.extend(std::iter::repeat_n(' ', indent));
    }

    /// The code.
    pub fn finish(self) -> String {
        self.written
    }
}
