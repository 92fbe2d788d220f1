//! The documents of the inputs, between being parsed and being read into the model.

use rayon::prelude::*;

use super::Loaded;
use super::document::{At, Document};
use super::formats::{self, Format};
use super::library::Library;
use super::reader::Reader;
use crate::diagnostic::Diagnostic;

/// The JSON and YAML documents of one API, with all that they refer to.
pub struct Parsed {
    pub(super) library: Library,
    /// Those of the library's documents that describe an API.
    pub(super) entries: Vec<(Format, usize)>,
}

impl Parsed {
    fn tops(&self) -> impl Iterator<Item = (Format, At<'_>)> {
        self.entries.iter().map(|(format, index)| (*format, self.library.documents[*index].top()))
    }

    /// Adds what they describe.
    pub fn read_into(&self, loaded: &mut Loaded) -> Result<(), Diagnostic> {
        let cluster = self.tops().any(|(format, _)| format == Format::Crd).then(formats::served_by_every_cluster);
        let mut reader = Reader::new(&self.library);
        formats::read_all(&mut reader, &self.tops().collect::<Vec<_>>(), cluster.as_ref().map(Document::top))?;
        let (api, warnings) = reader.finish();
        loaded.api = api;
        loaded.warnings.extend(warnings);
        Ok(())
    }

    /// Whether any of them says that it has Kubernetes kinds.
    pub fn has_kinds(&self) -> bool {
        self.tops().any(|(format, top)| {
            let schemas = top.get("definitions").or(top.dig(&["components", "schemas"])).into_iter();
            format == Format::Crd
                || schemas.flat_map(At::entries).any(|(_, schema)| schema.has("x-kubernetes-group-version-kind"))
        })
    }

    /// Every text that is called a description, in no order.
    pub fn descriptions(&self) -> impl ParallelIterator<Item = &str> {
        let objects = self.library.documents.par_iter().flat_map(|document| {
            rayon::iter::walk_tree(&*document.root, |node| node.children().filter(|child| child.has_children()))
        });
        objects.filter_map(|node| node.get("description")?.as_str())
    }
}
