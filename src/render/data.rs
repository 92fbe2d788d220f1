//! The files that script loads on demand, and the inventory for guides that link in.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::{Leftover, Renderer};
use crate::config::Layout;
use crate::plan::{Entry, Placement};
use crate::search;

/// Data as a script, because a page opened from `file://` may run scripts and may fetch nothing.
pub fn script(name: &str, data: &impl serde::Serialize) -> Vec<u8> {
    let mut script = format!("apiref.receive(\"{name}\", ").into_bytes();
    serde_json::to_writer(&mut script, data).expect("it has only string keys");
    script.extend(b");\n");
    script
}

fn data_file(name: &str, data: &impl serde::Serialize) -> (String, Vec<u8>) {
    (format!("data/{name}.js"), script(name, data))
}

/// Markup is full of quotes, so it goes into template literals, where nearly nothing needs escaping.
fn fields_file(number: usize, trees: &BTreeMap<&str, &str>) -> (String, Vec<u8>) {
    let mut script = format!("apiref.receive(\"fields-{number}\", {{\n").into_bytes();
    script.reserve(trees.iter().map(|(anchor, markup)| anchor.len() + markup.len() + 32).sum());
    for (anchor, markup) in trees {
        script.extend(format!("[\"{anchor}\"]: `").as_bytes());
        let mut done = 0;
        for special in memchr::memchr3_iter(b'`', b'\\', b'$', markup.as_bytes()) {
            script.extend(&markup.as_bytes()[done..special]);
            script.push(b'\\');
            done = special;
        }
        script.extend(&markup.as_bytes()[done..]);
        script.extend(b"`,\n");
    }
    script.extend(b"});\n");
    (format!("data/fields-{number}.js"), script)
}

impl Renderer<'_> {
    pub(super) fn data(&self, entries: &[(usize, &Entry, Leftover)]) -> Vec<(String, Vec<u8>)> {
        let search = || {
            let with_rows: Vec<_> =
                entries.iter().map(|(page, entry, leftover)| (*page, *entry, &leftover.rows[..])).collect();
            data_file("search", &search::index(self.subject, &self.views, &with_rows))
        };
        let for_other_pages = || if self.plan.layout == Layout::Pages { self.trees(entries) } else { Vec::new() };
        let ((search, inventory), mut files) =
            rayon::join(|| rayon::join(search, || self.inventory(entries)), for_other_pages);
        files.extend([search, inventory]);
        files
    }

    /// The fields of each type, as the markup that its own page has, and where each anchor lives.
    fn trees(&self, entries: &[(usize, &Entry, Leftover)]) -> Vec<(String, Vec<u8>)> {
        let mut chunks: Vec<BTreeMap<&str, &str>> = vec![BTreeMap::new(); self.views.chunk_count()];
        for (_, entry, leftover) in
            entries.iter().filter(|(_, _, leftover)| !leftover.tree.is_empty() && !leftover.rows.is_empty())
        {
            let anchor = self.plan.anchor_of(entry);
            chunks[self.views.chunk_of(anchor)].insert(anchor, &leftover.tree);
        }
        let anchors: Vec<_> = self
            .plan
            .anchors_by_page()
            .into_iter()
            .enumerate()
            .map(|(page, anchors)| (self.plan.file(page), anchors))
            .collect();
        chunks
            .par_iter()
            .enumerate()
            .map(|(number, chunk)| fields_file(number, chunk))
            .chain([data_file("anchors", &anchors)])
            .collect()
    }

    /// From `group/version/Name`, and from that with a field's path, to the URL.
    fn inventory(&self, entries: &[(usize, &Entry, Leftover)]) -> (String, Vec<u8>) {
        let (api, plan) = (self.subject.api, self.plan);
        let name_of = |id: crate::model::DefId| match &api[id].group_version {
            Some(at) => ecow::eco_format!("{}/{}", at.api_version(), api[id].name),
            None => api[id].full_name.clone(),
        };
        let mut inventory: IndexMap<String, String, foldhash::fast::RandomState> = IndexMap::default();
        for (page, entry, leftover) in entries {
            let Entry::Type(id) = entry else { continue };
            let (file, place) = (plan.file(*page), &plan.types[id.0]);
            let root = if let Placement::With(kind) = place.placement { kind } else { *id };
            let (own_name, root_name) = (name_of(*id), name_of(root));
            inventory.entry(own_name.to_string()).or_insert_with(|| format!("{file}#{}", place.anchor));
            for row in leftover.rows.iter().filter(|row| !row.id.is_empty() && !row.id.contains("~~")) {
                let below = |anchor: &str| row.id.strip_prefix(anchor)?.strip_prefix('.');
                let (name, path) = match below(&place.anchor) {
                    Some(path) => (&own_name, path),
                    None => (&root_name, below(&plan.types[root.0].anchor).unwrap_or(&row.id)),
                };
                inventory.entry([name, ".", path].concat()).or_insert_with(|| [&file, "#", &row.id].concat());
            }
        }
        ("inventory.json".into(), serde_json::to_vec_pretty(&inventory).expect("it has only string keys"))
    }
}
