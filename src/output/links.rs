//! Checks that each link within a release's pages leads to a file and an id that exist.

use foldhash::{HashMap, HashSet};
use percent_encoding::percent_decode_str;
use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Place};
use crate::render::FileSet;
use crate::text::{attribute_values, unescape};

/// A warning for each dead link and each repeated id, on the first page that has it.
pub fn check_links(files: &FileSet) -> Vec<Diagnostic> {
    let pages = files.par_iter().filter(|(name, _)| name.ends_with(".html") && !name.contains('/'));
    let pages: Vec<(&str, &str)> =
        pages.filter_map(|(name, content)| Some((name.as_str(), std::str::from_utf8(content).ok()?))).collect();
    let scanned: Vec<(HashSet<&str>, Vec<&str>)> = pages
        .par_iter()
        .map(|(_, html)| {
            let mut ids = HashSet::default();
            let repeated = attribute_values(html, "id").map(|(_, id)| id).filter(|id| !ids.insert(*id)).collect();
            (ids, repeated)
        })
        .collect();
    let ids: HashMap<&str, &HashSet<&str>> =
        pages.iter().zip(&scanned).map(|((name, _), (ids, _))| (*name, ids)).collect();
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
    let dead = pages.par_iter().flat_map_iter(|&(page, html)| {
        attribute_values(html, "href")
            .map(move |(_, target)| (page, target))
            .filter(|(page, target)| !target.starts_with("http") && !leads_somewhere(page, target))
    });
    let dead = dead
        .map(|(page, target)| (page, "broken-link", format!("the link to `{target}` leads nowhere")))
        .collect::<Vec<_>>();
    let repeated = pages.iter().zip(&scanned).flat_map(|((page, _), (_, repeated))| {
        repeated.iter().map(|id| (*page, "repeated-id", format!("the id `{id}` is used twice")))
    });
    let mut seen = HashSet::default();
    let first_of_each = dead.into_iter().chain(repeated).filter(|(_, _, message)| seen.insert(message.clone()));
    first_of_each.map(|(page, code, message)| Diagnostic::warning(code, message).at(Place::file(page))).collect()
}
