//! Checks that each link within a release's pages leads to a file and an id that exist.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet, HashSetExt};
use percent_encoding::percent_decode_str;
use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Place};
use crate::render::FileSet;
use crate::text::{attribute_values, unescape};

/// What one page has and needs. A page is gone through at once, while it is in the processor's cache.
struct Scanned<'a> {
    name: &'a str,
    ids: HashSet<&'a str>,
    repeated_ids: Vec<&'a str>,
    /// Without those that plainly lead to one of its own ids, to a page, or off the site.
    targets: Vec<&'a str>,
}

fn scan<'a>(name: &'a str, content: &'a [u8], pages: &HashSet<&str>) -> Option<Scanned<'a>> {
    let Cow::Borrowed(html) = encoding_rs::UTF_8.decode_without_bom_handling(content).0 else { return None };
    let mut repeated_ids: Vec<&str> = attribute_values(html, "id").map(|(_, id)| id).collect();
    let mut ids = HashSet::with_capacity(repeated_ids.len());
    repeated_ids.retain(|id| !ids.insert(*id));
    let is_settled = |target: &str| match target.strip_prefix('#') {
        Some(id) => ids.contains(id),
        None => pages.contains(target) || target.starts_with("https://"),
    };
    let targets = attribute_values(html, "href").map(|(_, target)| target).filter(|to| !is_settled(to)).collect();
    Some(Scanned { name, ids, repeated_ids, targets })
}

/// A warning for each dead link and each repeated id, on the first page that has it.
pub fn check_links(files: &FileSet) -> Vec<Diagnostic> {
    let pages = files.iter().filter(|(name, _)| name.ends_with(".html") && !name.contains('/')).collect::<Vec<_>>();
    let names = pages.iter().map(|(name, _)| name.as_str()).collect();
    let pages: Vec<Scanned> =
        pages.into_par_iter().with_max_len(8).filter_map(|(name, content)| scan(name, content, &names)).collect();
    let ids: HashMap<&str, &HashSet<&str>> = pages.iter().map(|page| (page.name, &page.ids)).collect();
    let leads_somewhere = |page: &str, target: &str| {
        let (file, fragment) = target.split_once('#').unwrap_or((target, ""));
        let file = if file.is_empty() { page } else { file };
        if ids.get(file).is_some_and(|ids| fragment.is_empty() || ids.contains(fragment)) {
            return true;
        }
        let decoded = |part: &str| percent_decode_str(&unescape(part)).decode_utf8_lossy().into_owned();
        let file = decoded(file.split('?').next().unwrap_or_default().trim_start_matches("./"));
        match ids.get(file.as_str()) {
            Some(ids) => fragment.is_empty() || ids.contains(decoded(fragment).as_str()),
            // What lies outside the release, or is no page, may be the user's own.
            None => {
                file.contains([':', '/'])
                    || !(file.ends_with(".html") || file.ends_with(".md"))
                    || files.contains_key(&file)
            }
        }
    };
    let dead = pages.par_iter().flat_map_iter(|page| {
        let targets = page.targets.iter().filter(|target| !leads_somewhere(page.name, target));
        targets.map(|target| (page.name, "broken-link", format!("the link to `{target}` leads nowhere")))
    });
    let dead: Vec<_> = dead.collect();
    let repeated = pages.iter().flat_map(|page| {
        page.repeated_ids.iter().map(|id| (page.name, "repeated-id", format!("the id `{id}` is used twice")))
    });
    let mut seen = HashSet::default();
    let first_of_each = dead.into_iter().chain(repeated).filter(|(_, _, message)| seen.insert(message.clone()));
    first_of_each.map(|(page, code, message)| Diagnostic::warning(code, message).at(Place::file(page))).collect()
}
