//! The descriptions of one build, each rendered once for all its pages and releases.

use std::sync::Mutex;

use ecow::EcoVec;

use super::{Dialect, Links, Markup, describe};
use crate::memo::Memo;
use crate::model::Text;

/// Rendered descriptions, for any thread.
pub struct Descriptions {
    markup: Markup,
    /// By [`Dialect`].
    known: [Memo<str, Described>; 2],
}

#[derive(Clone)]
struct Described {
    markup: Text,
    /// Each relative target in it, and where that led. In another release it may lead elsewhere.
    links: EcoVec<(String, Option<String>)>,
}

impl Descriptions {
    /// For pages in that markup.
    pub fn new(markup: Markup) -> Self {
        Self { markup, known: Default::default() }
    }

    /// What [`describe`] gives.
    pub fn get(&self, description: &str, dialect: Dialect, links: Links) -> Text {
        let still_holds = |known: &Described| known.links.iter().all(|(target, href)| links(target) == *href);
        let render = || {
            let asked = Mutex::new(EcoVec::new());
            let noting = |target: &str| {
                let href = links(target);
                asked.lock().expect("pushing does not panic").push((target.to_owned(), href.clone()));
                href
            };
            let markup = describe(description, dialect, self.markup, &noting).into();
            Described { markup, links: asked.into_inner().expect("pushing does not panic") }
        };
        self.known[dialect as usize].get_if(description, still_holds, render).markup
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_leads_where_the_asking_release_says() {
        let descriptions = Descriptions::new(Markup::Html);
        for href in [None, Some("a.html"), Some("a.html"), Some("b.html"), None] {
            let links = |_: &str| href.map(String::from);
            let (text, dialect) = ("See [this](#type).", Dialect::Markdown);
            assert_eq!(descriptions.get(text, dialect, &links), describe(text, dialect, Markup::Html, &links));
        }
    }
}
