//! Every document of one API, and the one resolver of references between them.
//!
//! All that references can reach is read beforehand, in parallel. A file that cannot be read is
//! remembered with its cause, and reported only if a reference is really followed to it.

use std::borrow::Cow;
use std::sync::Mutex;

use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use rayon::prelude::*;
use url::Url;

use super::document::{At, Document};
use super::node::Node;
use super::parse;
use super::source::Source;
use crate::diagnostic::{Diagnostic, Place};
use crate::files;
use crate::model::Text;

/// Past this many files, a server that invents references without end is not followed further.
const MAX_FILES: usize = 200_000;

#[derive(Default)]
pub struct Library {
    pub documents: Vec<Document>,
    /// The first document of each file.
    by_address: HashMap<Url, Result<usize, Diagnostic>>,
    /// The document and the pointer of each `$id` and anchor.
    by_id: HashMap<Url, (usize, String)>,
    /// For each large object that a pointer has passed through, the position of each key.
    key_positions: Mutex<HashMap<usize, HashMap<Text, usize>>>,
}

/// Parsed documents of one file, with a warning for each value that a repeated key replaces.
pub fn into_documents(name: &str, address: &Url, roots: Vec<Node>) -> (Vec<Document>, Vec<Diagnostic>) {
    let mut warnings = Vec::new();
    let mut documents = Vec::new();
    for mut root in roots {
        for pointer in root.drop_repeated_keys() {
            let warning = Diagnostic::warning("repeated-key", "this key is repeated, and only its last value is read");
            warnings.push(warning.at(Place::pointer(name, pointer)));
        }
        documents.push(Document::new(name.into(), address.clone(), root));
    }
    (documents, warnings)
}

impl Library {
    /// Adds a document, and returns its index.
    pub fn add(&mut self, document: Document) -> usize {
        let index = self.documents.len();
        let known = self.by_address.entry(document.address.clone()).or_insert(Ok(index));
        if known.is_err() {
            *known = Ok(index);
        }
        for (id, pointer) in &document.index.identified {
            self.by_id.entry(id.clone()).or_insert((index, pointer.clone()));
        }
        self.documents.push(document);
        index
    }

    /// The index of a file's first document, if it has been read.
    pub fn position(&self, address: &Url) -> Option<usize> {
        self.by_address.get(address)?.as_ref().ok().copied()
    }

    /// The address of every file that was read or looked for.
    pub fn addresses(&self) -> impl Iterator<Item = &Url> {
        self.by_address.keys()
    }

    /// Reads what these documents refer to, and what that refers to, to the end.
    pub fn read_referenced(&mut self, source: &dyn Source, mut wave: Vec<usize>, warnings: &mut Vec<Diagnostic>) {
        while !wave.is_empty() {
            let documents = &self.documents;
            let outward = |index: &usize| {
                let document = &documents[*index];
                document.index.outward.iter().filter_map(|file| document.address.join(file).ok())
            };
            let addresses: Vec<Url> = wave.par_iter().flat_map_iter(outward).collect();
            wave = self.read_all(source, addresses, warnings);
        }
    }

    /// Reads those of these files that are new, and returns their documents' indexes.
    pub fn read_all(
        &mut self,
        source: &dyn Source,
        mut addresses: Vec<Url>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Vec<usize> {
        addresses.retain(|address| !self.by_address.contains_key(address) && !self.by_id.contains_key(address));
        addresses.sort_unstable();
        addresses.dedup();
        let is_full = self.by_address.len() + addresses.len() > MAX_FILES;
        let read = |address: &Url| {
            let name = source.name(address);
            if is_full {
                return Err(files::unreadable(name, format!("references lead past the limit of {MAX_FILES} files")));
            }
            let bytes = source.read(address)?;
            let text = files::decode(&name, &bytes)?;
            let roots = if files::has_extension(address.path(), &["md", "markdown", "txt"]) {
                vec![Node::String(text.as_ref().into())]
            } else {
                parse::documents(&name, &text)?
            };
            Ok(into_documents(&name, address, roots))
        };
        let results: Vec<_> = addresses.par_iter().map(read).collect();
        let mut added = Vec::new();
        for (address, result) in addresses.into_iter().zip(results) {
            match result {
                Ok((documents, repeated_keys)) => {
                    warnings.extend(repeated_keys);
                    added.extend(documents.into_iter().map(|document| self.add(document)));
                }
                Err(cause) => _ = self.by_address.insert(address, Err(cause)),
            }
        }
        added
    }

    /// The node that a reference names. `holder` is the object that has it.
    pub fn resolve<'a>(&'a self, holder: At<'a>, reference: &str) -> Result<At<'a>, Diagnostic> {
        let (file, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let scope = holder.document.index.scopes.get(&holder.node.address());
        let base = scope.map_or(&holder.document.address, |(base, _)| base);
        let undefined = || Diagnostic::warning("unresolved-ref", format!("`{reference}` is not defined"));
        let identified = |url: &Url| {
            let (index, pointer) = self.by_id.get(url)?;
            self.follow(self.documents[*index].top(), pointer)
        };
        if !fragment.is_empty() && !fragment.starts_with('/') {
            let anchored = |base: &Url| identified(&base.join(reference).ok()?);
            if let Some(found) = anchored(base).or_else(|| anchored(&holder.document.address)) {
                return Ok(found);
            }
        }
        let pointer = percent_decode_str(fragment).decode_utf8_lossy();
        let top = holder.document.top();
        let found = if file.is_empty() {
            // Bundlers often leave an `$id` on a schema whose references mean the whole document.
            let in_scope = scope.and_then(|(_, resource)| self.follow(self.follow(top, resource)?, &pointer));
            in_scope.or_else(|| self.follow(top, &pointer))
        } else if let Some(resource) =
            base.join(file).ok().filter(|_| !self.by_id.is_empty()).and_then(|url| identified(&url))
        {
            self.follow(resource, &pointer)
        } else {
            match holder.document.address.join(file).ok().and_then(|address| self.by_address.get(&address)) {
                Some(Ok(index)) => self.follow(self.documents[*index].top(), &pointer),
                Some(Err(cause)) => {
                    let place = cause.place.as_deref().cloned().unwrap_or_default();
                    let message = format!("`{reference}` cannot be followed: {place}: {}", cause.message);
                    return Err(Diagnostic { help: cause.help.clone(), message, ..undefined() });
                }
                None => None,
            }
        };
        found.ok_or_else(undefined)
    }

    /// Follows a JSON pointer. One that lacks its leading slash, as authors write it, is followed too.
    pub fn follow<'a>(&self, start: At<'a>, pointer: &str) -> Option<At<'a>> {
        if pointer.is_empty() || (pointer == "/" && !start.has("")) {
            return Some(start);
        }
        pointer.strip_prefix('/').unwrap_or(pointer).split('/').try_fold(start, |at, step| {
            let key =
                if step.contains('~') { Cow::Owned(step.replace("~1", "/").replace("~0", "~")) } else { step.into() };
            match at.node {
                Node::Array(items) => items.get(key.parse::<usize>().ok()?).map(|item| at.with(item)),
                _ => self.child(at, &key),
            }
        })
    }

    /// Like [`At::get`], but in constant time however large the object.
    pub fn child<'a>(&self, at: At<'a>, key: &str) -> Option<At<'a>> {
        let entries = at.node.entries();
        if entries.len() <= 16 {
            return at.get(key);
        }
        let mut tables = self.key_positions.lock().expect("looking a key up does not panic");
        let number_keys = || entries.iter().enumerate().map(|(position, (key, _))| (key.clone(), position)).collect();
        let position = *tables.entry(at.node.address()).or_insert_with(number_keys).get(key)?;
        Some(at.with(&entries[position].1))
    }
}
