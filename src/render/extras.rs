//! The files beside the pages that other programs read: crawlers, language models and site generators.

use serde_json::{Value, json};

use super::{Renderer, public_url};
use crate::config::{Flavor, Layout};
use crate::diagnostic::Diagnostic;
use crate::text::{Markup, escape, markdown};

/// A sitemap, or an index of sitemaps, with these URLs.
pub fn sitemap(outer: &str, inner: &str, urls: impl Iterator<Item = impl AsRef<str>>) -> (String, Vec<u8>) {
    let entries: String = urls.map(|url| format!("<{inner}><loc>{}</loc></{inner}>\n", escape(url.as_ref()))).collect();
    let head = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{outer} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">"
    );
    ("sitemap.xml".into(), format!("{head}\n{entries}</{outer}>\n").into_bytes())
}

impl Renderer<'_> {
    pub(super) fn extras(&self) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
        let release = self.subject.release;
        let pages = if self.plan.layout == Layout::Pages { self.plan.pages.len() } else { 1 };
        let mut files = Vec::new();
        match self.plan.markup {
            Markup::Html => {
                files.push(("llms.txt".into(), self.llms().into_bytes()));
                let urls = (0..pages).filter_map(|page| public_url(self.config, release, &self.plan.file(page)));
                files.extend(self.config.base_url.is_some().then(|| sitemap("urlset", "url", urls)));
                if release.is_none() {
                    files.push(super::releases::not_found(self.config, self.engine)?);
                }
            }
            Markup::Markdown(Flavor::Mkdocs) if pages > 1 => {
                files.push(("nav.yml".into(), self.mkdocs_navigation().into_bytes()))
            }
            Markup::Markdown(Flavor::Docusaurus) => {
                let label = release.unwrap_or(&self.plan.title);
                files.push(("_category_.json".into(), format!("{:#}\n", json!({"label": label})).into_bytes()));
            }
            Markup::Markdown(_) => {}
        }
        Ok(files)
    }

    /// The site's outline, in the form of llmstxt.org.
    fn llms(&self) -> String {
        let line = |page: usize| {
            let own = &self.plan.pages[page];
            let link = format!(
                "{}{}",
                if self.plan.layout == Layout::Single { "index.html" } else { "" },
                self.plan.page_href(page)
            );
            let summary = markdown::escape(&self.views.page_summary(page));
            format!(
                "- [{}]({link}){}{summary}\n",
                markdown::escape(format!("{} {}", own.title, own.qualifier).trim_end()),
                if summary.is_empty() { "" } else { ": " }
            )
        };
        let mut text = format!(
            "# {}\n\n> API reference. {}\n",
            markdown::escape(&self.plan.title),
            markdown::escape(&self.views.page_summary(0))
        );
        for chapter in &self.plan.chapters[1..] {
            text += &format!("\n## {}\n\n", markdown::escape(&self.plan.pages[chapter.page].title));
            text.extend([chapter.page].into_iter().chain(chapter.children.clone()).map(line));
        }
        text
    }

    /// A `nav` for `mkdocs.yml`, with paths from this folder. MkDocs puts titles into HTML as they are.
    fn mkdocs_navigation(&self) -> String {
        let title = |page: usize| {
            Value::from(escape(
                format!("{} {}", self.plan.pages[page].title, self.plan.pages[page].qualifier).trim_end(),
            ))
        };
        let file = |page: usize| Value::from(self.plan.file(page).as_str());
        let mut text = String::from("nav:\n");
        for chapter in &self.plan.chapters {
            if chapter.children.is_empty() {
                text += &format!("  - {}: {}\n", title(chapter.page), file(chapter.page));
            } else {
                text += &format!("  - {}:\n      - {}\n", title(chapter.page), file(chapter.page));
                text.extend(chapter.children.clone().map(|page| format!("      - {}: {}\n", title(page), file(page))));
            }
        }
        text
    }
}
