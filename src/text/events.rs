//! A prepared description as Markdown events, without the markup that is really prose.

use std::ops::Range;

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{CodeBlockKind, CowStr, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::prepare::{restore, restore_with};
use super::{Dialect, is_safe_url};

/// What stands for an image that has no words of its own.
pub const IMAGE_WORDS: &str = "image";

/// The events, with shielded characters restored and bare URLs linked. Link targets are still unchecked.
pub fn parse(text: &str, dialect: Dialect) -> Vec<Event<'_>> {
    let mut events = Events { done: Vec::with_capacity(16), ..Events::default() };
    // For each open emphasis or link that was refused, the source text that closes it.
    let mut refused: Vec<Option<&str>> = Vec::new();
    let mut list_depth = 0;
    let mut parser = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_GFM).into_offset_iter();
    while let Some((event, range)) = parser.next() {
        match event {
            Event::Start(tag @ (Tag::Emphasis | Tag::Strong)) => {
                let width = if tag == Tag::Strong { 2 } else { 1 };
                let is_real = is_emphasis(text, &range, width, dialect);
                refused.push((!is_real).then(|| &text[range.end - width..range.end]));
                events.push(if is_real { Event::Start(tag) } else { Event::Text(text[range][..width].into()) });
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => {
                events.push(refused.pop().flatten().map_or(event, |delimiter| Event::Text(delimiter.into())));
            }
            // `[a-z]([-a-z0-9]*)` is a pattern.
            Event::Start(Tag::Link { ref dest_url, .. }) if !is_address(dest_url) => {
                parser.find(|(event, _)| *event == Event::End(TagEnd::Link));
                events.push(Event::Text(text[range].into()));
            }
            Event::Start(Tag::Link { dest_url, title, .. }) => events.push(link(&dest_url, &title)),
            // An image would be a load from another site, so its words link to it, unless they are a link's already.
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let inside = parser.by_ref().take_while(|(_, own)| *own != range);
                let words: String = inside.map(|(event, _)| words_of(event)).collect();
                let words = Event::Text(if words.trim().is_empty() { IMAGE_WORDS.into() } else { words.into() });
                if events.verbatim > 0 {
                    events.push(words);
                } else {
                    for event in [link(&dest_url, &title), words, Event::End(TagEnd::Link)] {
                        events.push(event);
                    }
                }
            }
            // Re-wrapping glues the first line of code to its fence, where only a language's name belongs.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                let info = text[range].lines().next().unwrap_or_default().trim_start_matches(['`', '~']);
                let (first, rest) = info.trim().split_once(' ').unwrap_or((info.trim(), ""));
                let is_word = first.chars().all(|c| c.is_ascii_alphabetic()) && rest.is_empty();
                let is_attached =
                    !info.starts_with(' ') && first.chars().all(|c| c.is_ascii_alphanumeric() || "+#-_".contains(c));
                let (language, code) = if is_word || is_attached { (first, rest) } else { ("", info.trim()) };
                events.push(Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language.into()))));
                if !code.is_empty() {
                    events.push(Event::Text(format!("{code}\n").into()));
                }
            }
            Event::Start(Tag::Heading { level, .. }) => {
                events.push(Event::Start(Tag::Heading {
                    level: demoted(level),
                    id: None,
                    classes: Vec::new(),
                    attrs: Vec::new(),
                }));
            }
            Event::End(TagEnd::Heading(level)) => events.push(Event::End(TagEnd::Heading(demoted(level)))),
            // In a Go comment, an indented line was meant to start there.
            Event::SoftBreak
                if dialect == Dialect::GoComment && list_depth == 0 && text[range.end..].starts_with(['\t', ' ']) =>
            {
                events.push(Event::HardBreak);
            }
            Event::Code(code) => events.push(Event::Code(restore(&code).into_owned().into())),
            Event::Html(html) => events.push(Event::Html(restore_in_html(&html))),
            Event::InlineHtml(html) => events.push(Event::InlineHtml(restore_in_html(&html))),
            Event::Start(Tag::List(_)) | Event::End(TagEnd::List(_)) => {
                list_depth += if matches!(event, Event::Start(_)) { 1 } else { -1 };
                events.push(event);
            }
            other => events.push(other),
        }
    }
    events.flush();
    events.done
}

fn link(target: &str, title: &str) -> Event<'static> {
    let [dest_url, title] = [target, title].map(|text| restore(text).into_owned().into());
    Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, title, id: "".into() })
}

fn words_of(event: Event) -> String {
    match event {
        Event::Text(text) | Event::Code(text) => text.into_string(),
        Event::SoftBreak | Event::HardBreak => " ".into(),
        _ => String::new(),
    }
}

fn restore_in_html(html: &str) -> CowStr<'static> {
    let write = |restored: &mut String, c: char| super::escape_into(restored, c.encode_utf8(&mut [0; 4]));
    restore_with(html, write).into_owned().into()
}

/// A description's headings rank below those of the page.
fn demoted(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from((level as usize + 2).clamp(4, 6)).unwrap_or(HeadingLevel::H6)
}

/// Real emphasis wraps whole words. `a*b*c`, `'*'`, `*/*` and `__init__` do not.
fn is_emphasis(text: &str, range: &Range<usize>, width: usize, dialect: Dialect) -> bool {
    let inner = &text[range.start + width..range.end - width];
    let (before, after) = (text[..range.start].chars().next_back(), text[range.end..].chars().next());
    let stands_apart = before.is_none_or(|c| c.is_whitespace() || !c.is_ascii() || "([*_>|;".contains(c))
        && after.is_none_or(|c| !c.is_ascii_alphanumeric() && c != '/');
    let starts_with_word = inner.starts_with(|c: char| c.is_alphanumeric() || "[`\"(*_".contains(c));
    let is_capitalised = inner.starts_with(char::is_uppercase) && inner.contains(char::is_lowercase);
    let is_prose = inner.contains(' ') || is_capitalised;
    let is_likely = match (text[range.start..].starts_with('_'), width, dialect) {
        (true, 1, Dialect::Markdown) | (false, 2, _) => true,
        (true, _, _) => is_prose && dialect == Dialect::Markdown,
        (false, _, Dialect::Markdown) => {
            !inner.ends_with(['/', '-', '_', '[', '(', '\'']) && (is_prose || !inner.ends_with('.'))
        }
        (false, _, Dialect::GoComment) => false,
    };
    stands_apart && starts_with_word && is_likely
}

/// Whether a link's target reads as an address at all, be it one that will not be linked.
fn is_address(target: &str) -> bool {
    let target = restore(target);
    let is_path = target.chars().all(|c| c.is_alphanumeric() || "/._-#?=&%:~".contains(c));
    is_safe_url(&target) || target.starts_with(['#', '/']) || (is_path && target.contains(['/', '.', '#']))
}

/// Joins the pieces of text that the parser splits, so that a URL is found whole.
#[derive(Default)]
struct Events<'a> {
    done: Vec<Event<'a>>,
    text: Option<CowStr<'a>>,
    /// How many links and code blocks are open.
    verbatim: usize,
}

impl<'a> Events<'a> {
    fn push(&mut self, event: Event<'a>) {
        if let Event::Text(more) = event {
            self.text = Some(match self.text.take() {
                Some(text) => (text.into_string() + &more).into(),
                None => more,
            });
            return;
        }
        self.flush();
        match &event {
            Event::Start(Tag::Link { .. } | Tag::CodeBlock(_)) => self.verbatim += 1,
            Event::InlineHtml(html) if html.starts_with("<a ") => self.verbatim += 1,
            Event::End(TagEnd::Link | TagEnd::CodeBlock) => self.verbatim = self.verbatim.saturating_sub(1),
            Event::InlineHtml(html) if html.starts_with("</a>") => self.verbatim = self.verbatim.saturating_sub(1),
            _ => {}
        }
        self.done.push(event);
    }

    fn flush(&mut self) {
        let Some(shielded) = self.text.take() else { return };
        let text: CowStr = match restore(&shielded) {
            std::borrow::Cow::Owned(restored) => restored.into(),
            std::borrow::Cow::Borrowed(_) => shielded,
        };
        if self.verbatim > 0 || !text.contains("://") {
            return self.done.push(Event::Text(text));
        }
        for span in LinkFinder::new().kinds(&[LinkKind::Url]).spans(&text) {
            let piece = || CowStr::from(span.as_str().to_owned());
            // `https://<host>/path` and `https://{host}` are placeholders.
            let is_whole = !span.as_str().contains(['{', '$', '*']) && !text[span.end()..].starts_with('<');
            if span.kind().is_some() && is_safe_url(span.as_str()) && is_whole {
                let link =
                    Tag::Link { link_type: LinkType::Autolink, dest_url: piece(), title: "".into(), id: "".into() };
                self.done.extend([Event::Start(link), Event::Text(piece()), Event::End(TagEnd::Link)]);
            } else {
                self.done.push(Event::Text(piece()));
            }
        }
    }
}
