//! Writing Markdown that reads the same in CommonMark, Hugo, Python-Markdown and MDX.
//!
//! No raw HTML is written for a description: Hugo omits it, and MDX would run it. Nor does any text
//! leave in a form that a site generator would take for a template's or a shortcode's.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Links, html, is_safe_url};
use crate::config::Flavor;

/// Text that stays text, on one line.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len() + 8);
    escape_into(&mut escaped, text, true);
    escaped
}

fn escape_into(escaped: &mut String, text: &str, starts_line: bool) {
    let mut previous = None;
    let mut only_digits = starts_line;
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        let next = characters.peek().copied();
        let is_first = starts_line && previous.is_none();
        let is_inside_word = previous.is_some_and(char::is_alphanumeric) && next.is_some_and(char::is_alphanumeric);
        match c {
            '<' => escaped.push_str("&lt;"),
            '&' if next.is_none_or(|next| next != ' ') => escaped.push_str("&amp;"),
            // Liquid and Jinja find `{{` and `{%` even after a backslash.
            '{' if next.is_none_or(|next| "{%#".contains(next)) => escaped.push_str("&#123;"),
            // Python-Markdown knows no backslash for these.
            '|' | '~' | '$' => escaped.push_str(&format!("&#{};", c as u32)),
            '=' | ':' if is_first => escaped.push_str(&format!("&#{};", c as u32)),
            // MDX runs a line that starts with either word.
            'i' | 'e' if is_first && (text.starts_with("import") || text.starts_with("export")) => {
                escaped.push_str(&format!("&#{};", c as u32))
            }
            '_' if is_inside_word => escaped.push(c),
            '\\' | '`' | '*' | '_' | '{' | '}' | '[' | ']' => escaped.extend(['\\', c]),
            '#' | '>' | '-' | '+' | '!' if is_first => escaped.extend(['\\', c]),
            '.' | ')' if only_digits && !is_first && next.is_none_or(char::is_whitespace) => escaped.extend(['\\', c]),
            c if c.is_control() => escaped.push(' '),
            _ => escaped.push(c),
        }
        only_digits &= c.is_ascii_digit();
        previous = Some(c);
    }
}

/// Hugo runs shortcodes even in code, unless they are commented out. One that never closes cannot be.
fn without_shortcodes(code: &str, flavor: Flavor) -> String {
    let mut written = String::new();
    let mut rest = code;
    while let Some(at) = rest.find("{{").filter(|_| flavor == Flavor::Hugo) {
        let (before, after) = rest.split_at(at + 1);
        written.push_str(before);
        rest = after;
        let Some((open, close)) = [("{<", ">}}"), ("{%", "%}}")].into_iter().find(|(open, _)| rest.starts_with(open))
        else {
            continue;
        };
        match rest[2..].split_once(close).filter(|(inside, _)| !inside.contains("*/") && !inside.contains("{{")) {
            Some((inside, after)) => {
                written.extend([open, "/*", inside, "*/", close]);
                rest = after;
            }
            None => written.push('\u{200b}'),
        }
    }
    written + rest
}

/// A run of backticks that is longer than any in the code.
fn fence(code: &str, shortest: usize) -> String {
    "`".repeat(code.split(|c| c != '`').map(|run| run.len() + 1).max().unwrap_or(1).max(shortest))
}

/// Code within a line.
pub fn code_span(code: &str, flavor: Flavor) -> String {
    let code = without_shortcodes(&code.replace(char::is_control, " "), flavor);
    let (fence, padding) =
        (fence(&code, 1), if code.starts_with('`') || code.ends_with('`') || code.is_empty() { " " } else { "" });
    format!("{fence}{padding}{code}{padding}{fence}")
}

/// A block of code, fenced.
pub fn code_block(code: &str, language: &str, flavor: Flavor) -> String {
    let language: String = language.chars().take_while(|c| c.is_ascii_alphanumeric() || "+-".contains(*c)).collect();
    let fence = fence(code, 3);
    format!(
        "{fence}{}\n{}\n{fence}",
        language.to_lowercase(),
        without_shortcodes(&code.trim_end().replace('\r', ""), flavor)
    )
}

/// A link's target. Hugo wants a page of the site named through `relref`.
pub fn link_target(url: &str, flavor: Flavor) -> String {
    const UNSAFE: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'(')
        .add(b')')
        .add(b'<')
        .add(b'>')
        .add(b'{')
        .add(b'}')
        .add(b'\\')
        .add(b'`')
        .add(b'|');
    let is_page = !is_safe_url(url) && url.split('#').next().is_some_and(|path| path.ends_with(".md"));
    match flavor {
        Flavor::Hugo if is_page => format!("{{{{< relref \"{}\" >}}}}", url.replace('"', "")),
        _ if is_page || url.starts_with('#') => url.replace([' ', ')'], ""),
        _ => percent_encoding::utf8_percent_encode(url, UNSAFE).to_string(),
    }
}

/// Puts `prefix` before every line that has text.
pub fn indent(text: &str, prefix: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

pub(super) fn describe(events: Vec<Event>, notes: &str, flavor: Flavor, links: Links) -> String {
    let links = |target: &str| if is_safe_url(target) { Some(target.into()) } else { links(target) };
    let prose = if html::has_html(&events) {
        from_html(&html::write(events, &|target| Some(target.into())), flavor, &links)
    } else {
        Writer { events: &mut events.into_iter(), flavor, links: &links, depth: 0, in_table: false }.blocks()
    };
    if notes.is_empty() {
        prose
    } else {
        format!("{prose}\n\n*Implementers’ notes:* {}", escape(notes)).trim_start().to_owned()
    }
}

pub(super) fn from_html(html: &str, flavor: Flavor, links: Links) -> String {
    let converted = htmd::convert(html).unwrap_or_else(|_| html.to_owned());
    let mut events = pulldown_cmark::TextMergeStream::new(Parser::new_ext(&converted, Options::ENABLE_TABLES));
    Writer { events: &mut events, flavor, links, depth: 0, in_table: false }.blocks()
}

struct Writer<'a, 'e> {
    events: &'a mut dyn Iterator<Item = Event<'e>>,
    flavor: Flavor,
    links: Links<'a>,
    depth: usize,
    in_table: bool,
}

impl Writer<'_, '_> {
    /// Writes up to the end of the open element. A list's item may hold text and blocks side by side.
    fn blocks(&mut self) -> String {
        let mut written = String::new();
        let mut follows_block = false;
        // Past the limit on nesting, elements are passed over and their text is kept.
        let mut passed_over = 0;
        while let Some(event) = self.events.next() {
            let starts_line = written.is_empty() || written.ends_with('\n') || follows_block;
            let (piece, is_block) = match event {
                Event::Start(_) if self.depth > crate::model::MAX_DEPTH => {
                    passed_over += 1;
                    continue;
                }
                Event::End(_) if passed_over > 0 => {
                    passed_over -= 1;
                    continue;
                }
                Event::End(_) => break,
                Event::Start(tag) => {
                    self.depth += 1;
                    let element = self.element(tag);
                    self.depth -= 1;
                    element
                }
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    let mut escaped = String::new();
                    escape_into(&mut escaped, if starts_line { text.trim_start() } else { &text }, starts_line);
                    (escaped, false)
                }
                Event::Code(code) if self.in_table && code.contains('|') => (escape(&code), false),
                Event::Code(code) => (code_span(&code, self.flavor), false),
                Event::HardBreak if !self.in_table => ("\n\n".into(), false),
                Event::Rule => ("***".into(), true),
                _ => (" ".into(), false),
            };
            if (is_block || follows_block) && !written.is_empty() {
                written.push_str("\n\n");
            }
            // `![` would make an image of a link.
            if piece.starts_with('[') && written.ends_with('!') && !written.ends_with("\\!") {
                written.insert(written.len() - 1, '\\');
            }
            written.push_str(&piece);
            follows_block = is_block;
        }
        written
    }

    /// An element that has just opened, and whether it is a block.
    fn element(&mut self, tag: Tag) -> (String, bool) {
        match tag {
            Tag::Emphasis => (format!("*{}*", self.blocks().trim()), false),
            Tag::Strong => (format!("**{}**", self.blocks().trim()), false),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                let label = self.blocks();
                let linked = |url: String| format!("[{label}]({})", link_target(&url, self.flavor));
                ((self.links)(&dest_url).map_or(label.clone(), linked), false)
            }
            Tag::Heading { level, .. } => (format!("{} {}", "#".repeat((level as usize).max(2)), self.blocks()), true),
            Tag::BlockQuote(_) => (indent(&self.blocks(), "> "), true),
            Tag::CodeBlock(kind) => {
                let code: String = self
                    .events
                    .map_while(|event| if let Event::Text(text) = event { Some(text.into_string()) } else { None })
                    .collect();
                let language = if let CodeBlockKind::Fenced(info) = &kind { info.as_ref() } else { "" };
                // Python-Markdown knows no fence inside a list, and a field's description is in one.
                (
                    if self.flavor == Flavor::Mkdocs {
                        indent(code.trim_end(), "    ")
                    } else {
                        code_block(&code, language, self.flavor)
                    },
                    true,
                )
            }
            Tag::List(first) => (self.list(first), true),
            Tag::Table(columns) => (self.table(columns.len()), true),
            _ => (self.blocks(), true),
        }
    }

    fn list(&mut self, first: Option<u64>) -> String {
        let mut items = Vec::new();
        while let Some(Event::Start(Tag::Item)) = self.events.next() {
            let marker = first.map_or("-".into(), |first| format!("{}.", first + items.len() as u64));
            let width = (marker.len() + 1).max(4);
            items.push(format!("{marker:width$}{}", indent(&self.blocks(), &" ".repeat(width)).trim_start()));
        }
        items.join(if items.iter().any(|item| item.contains('\n')) { "\n\n" } else { "\n" })
    }

    fn table(&mut self, columns: usize) -> String {
        self.in_table = true;
        let mut rows = Vec::new();
        while let Some(Event::Start(Tag::TableHead | Tag::TableRow)) = self.events.next() {
            let mut cells = Vec::new();
            while self
                .events
                .next()
                .is_some_and(|event| !matches!(event, Event::End(TagEnd::TableHead | TagEnd::TableRow)))
            {
                cells.push(self.blocks());
            }
            rows.push(format!("| {} |", cells.join(" | ")));
        }
        self.in_table = false;
        rows.insert(rows.len().min(1), format!("|{}", " --- |".repeat(columns)));
        rows.join("\n")
    }
}
