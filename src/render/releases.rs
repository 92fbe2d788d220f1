//! The files at the top of a site of releases. They are all that a new release changes outside its own folder.

use serde::Serialize;

use super::{Engine, FileSet, data, extras, public_url};
use crate::config::{Config, Flavor, Layout};
use crate::diagnostic::Diagnostic;
use crate::model::Api;
use crate::plan::{Entry, Plan};
use crate::text::Markup;
use crate::theme;
use crate::view::Span;

/// What `forward.html` gets as `forward`.
#[derive(Serialize)]
struct Forward<'a> {
    /// The page that it leads to.
    target: &'a str,
    /// The way from it to the top of the site.
    root: &'a str,
}

pub fn not_found(config: &Config, engine: &Engine) -> Result<(String, Vec<u8>), Diagnostic> {
    let home = public_url(config, None, "index.html").unwrap_or("index.html".into());
    Ok(("404.html".into(), engine.file("404", "home", &home)?))
}

/// `names` are oldest first, and `api` and `plan` are the newest's.
pub fn release_root(
    names: &[&str],
    api: &Api,
    plan: &Plan,
    config: &Config,
    engine: &Engine,
) -> Result<FileSet, Diagnostic> {
    let newest_first: Vec<&str> = names.iter().rev().copied().collect();
    let (mut files, newest) = (FileSet::new(), newest_first[0]);
    if let Markup::Markdown(flavor) = plan.markup {
        let links: Vec<Span> =
            newest_first.iter().map(|name| Span::link(*name, ecow::eco_format!("{name}/{}", plan.file(0)))).collect();
        let name = if flavor == Flavor::Hugo { "_index.md" } else { "index.md" };
        files.insert(name.into(), engine.file("releases", "releases", &links)?);
        return Ok(files);
    }
    let forward = |root: &str, page: usize| {
        let fragment =
            if plan.layout == Layout::Single && page > 0 { plan.page_href(page) } else { Default::default() };
        let target = format!("{root}{newest}/{}{fragment}", plan.file(page));
        engine.file("forward", "forward", &Forward { target: &target, root })
    };
    files.insert("index.html".into(), forward("", 0)?);
    for (index, page) in plan.pages.iter().enumerate() {
        let is_helper_type = matches!(page.entries[0], Entry::Type(id) if api[id].kind.is_none() && plan.chapters[page.chapter].is_appendix);
        if !is_helper_type || api.kinds().next().is_none() {
            files.insert(
                format!("latest/{}.html", if index == 0 { "index" } else { &page.anchor }),
                forward("../", index)?,
            );
        }
    }
    files.insert("forward.js".into(), theme::built_in("forward.js").into());
    files.insert("releases.js".into(), data::script("releases", &newest_first));
    files.extend([not_found(config, engine)?]);
    let sitemaps = newest_first.iter().filter_map(|name| public_url(config, Some(name), "sitemap.xml"));
    files.extend(config.base_url.is_some().then(|| extras::sitemap("sitemapindex", "sitemap", sitemaps)));
    Ok(files)
}
