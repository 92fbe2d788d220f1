//! Bytes to model. Only this module knows formats.
//!
//! Inputs are read and parsed in parallel, then all that their references reach. One reader then
//! takes each document in order, over one schema reader and one resolver.

mod document;
mod formats;
mod helm;
mod library;
mod node;
pub(crate) mod parse;
mod parsed;
mod pieces;
mod reader;
mod recognise;
mod schema;
mod source;

use std::path::{Path, PathBuf};

use formats::Format;
pub use formats::stored;
use library::Library;
pub use parsed::Parsed;
use rayon::prelude::*;
use recognise::Found;
pub use recognise::describes_an_api;
use source::{Contents, Opened, Source};
pub use source::{Input, git_tags};

use crate::diagnostic::{Diagnostic, Failure, Place};
use crate::model::{Api, Definition};

/// What the inputs say, before anything is worked out from the whole.
#[derive(Debug, Default)]
pub struct Loaded {
    /// What the specs describe.
    pub api: Api,
    /// Finished models, from `api.json` files.
    pub stored: Vec<Api>,
    /// Types with nothing but descriptions, from Go files.
    pub descriptions: Vec<Definition>,
    /// The parts that could not be understood.
    pub warnings: Vec<Diagnostic>,
    /// How many files in folders describe no API.
    pub skipped: usize,
    /// The local files that were read or looked for, referenced ones included.
    pub files: Vec<PathBuf>,
}

/// Parses inputs that together describe one API. Those that are no documents are loaded at once.
/// `root` is a further folder that references may read.
pub fn parse_all(inputs: &[Input], root: Option<&Path>) -> Result<(Parsed, Loaded), Failure> {
    let opened = inputs.par_iter().map(|input| {
        let Opened { source, contents } = input.open(root)?;
        let found = recognise_all(input, &*source, &contents)?;
        Ok::<_, Failure>((source, contents, found))
    });
    let mut loaded = Loaded::default();
    let mut library = Library::default();
    let mut entries: Vec<(Format, usize)> = Vec::new();
    let mut to_follow = Vec::new();
    for (source, contents, found) in Failure::gather(opened.collect::<Vec<_>>())? {
        let first = entries.len();
        let mut unused = Vec::new();
        for (address, found) in contents.addresses().iter().zip(found) {
            if matches!(found, Found::Stored(_) | Found::Descriptions(_)) {
                loaded.files.extend(address.to_file_path());
            }
            match found {
                Found::Nothing => unused.push(address.clone()),
                Found::Stored(api) => loaded.stored.push(api),
                Found::Descriptions(definitions) => loaded.descriptions.extend(definitions),
                // Named twice, it is read once.
                Found::Documents(..) if library.position(address).is_some() => {}
                Found::Documents(documents, warnings) => {
                    loaded.warnings.extend(warnings);
                    entries.extend(documents.into_iter().map(|(format, document)| (format, library.add(document))));
                }
            }
        }
        to_follow.push((source, matches!(contents, Contents::File(..)), first..entries.len(), unused));
    }
    for (source, is_one_file, own, unused) in to_follow {
        let mut starts: Vec<usize> = entries[own].iter().map(|(_, index)| *index).collect();
        if is_one_file {
            let listed = read_listed_declarations(&mut library, &*source, &starts, &mut loaded.warnings);
            entries.extend(
                listed
                    .into_iter()
                    .map(|index| (Format::Swagger1, index))
                    .filter(|new| !entries.contains(new))
                    .collect::<Vec<_>>(),
            );
        }
        // Swagger 1 refers by bare names, which are no files.
        starts.retain(|index| !library.documents[*index].top().has("swaggerVersion"));
        library.read_referenced(&*source, starts, &mut loaded.warnings);
        loaded.skipped += unused.iter().filter(|address| library.position(address).is_none()).count();
    }
    loaded.files.extend(library.addresses().filter_map(|address| address.to_file_path().ok()));
    Ok((Parsed { library, entries }, loaded))
}

/// What each file of an input is. It is an error if none describes an API.
fn recognise_all(input: &Input, source: &dyn Source, contents: &Contents) -> Result<Vec<Found>, Failure> {
    let found = match contents {
        Contents::File(address, bytes) => vec![recognise::named_file(&input.to_string(), address, bytes)?],
        Contents::Folder(addresses) => recognise::folder(source, addresses)?,
    };
    if found.iter().any(|found| !matches!(found, Found::Nothing)) {
        return Ok(found);
    }
    let (message, place) = match contents {
        Contents::File(..) => ("this is no API description", Place::line(input, 1, 1)),
        Contents::Folder(_) => ("no file in this folder is an API description", Place::file(input)),
    };
    let help = "apiref reads Swagger, OpenAPI, CustomResourceDefinitions, JSON Schema, Go SwaggerDoc maps and its own api.json";
    Err(Diagnostic::error("not-an-api", message).at(place).help(help).into())
}

/// Reads the declarations that a Swagger 1 resource listing names.
fn read_listed_declarations(
    library: &mut Library,
    source: &dyn Source,
    documents: &[usize],
    warnings: &mut Vec<Diagnostic>,
) -> Vec<usize> {
    let listings =
        documents.iter().map(|index| library.documents[*index].top()).filter(|top| top.has("swaggerVersion"));
    let (entries, addresses): (Vec<_>, Vec<_>) = listings.flat_map(formats::swagger1_declarations).unzip();
    let mut declarations = Vec::new();
    for (place, addresses) in document::places(&entries).into_iter().zip(addresses) {
        let found = addresses.into_iter().find_map(|address| {
            library.read_all(source, vec![address.clone()], warnings);
            library.position(&address).filter(|index| library.documents[*index].top().has("swaggerVersion"))
        });
        match found {
            Some(index) => declarations.push(index),
            None => warnings.push(
                Diagnostic::warning("unresolved-ref", "the declaration of this resource was not found")
                    .at(place)
                    .help("name the folder that holds the listing and its declarations"),
            ),
        }
    }
    declarations
}
