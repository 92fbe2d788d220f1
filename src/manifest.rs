//! The file that marks a folder as apiref's output, and lists what apiref wrote there.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Place};
use crate::files;

/// Its name has no leading dot, so that deploy steps keep it.
pub const FILE_NAME: &str = "apiref-manifest.json";

/// The version of the format that is written. Every earlier one must stay readable.
const FORMAT: u32 = 1;

/// What apiref wrote into a folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// The releases that are whole, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub releases: Vec<String>,
    /// The hash of each file, by its path below the folder.
    pub files: BTreeMap<String, String>,
    /// The files that a run set out to write. They are listed until it has finished, as any may be cut short.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<String>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self { format: FORMAT, releases: Vec::new(), files: BTreeMap::new(), unfinished: Vec::new() }
    }
}

impl Manifest {
    /// The manifest of a folder, or an empty one if it has none.
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(FILE_NAME);
        let damaged = |cause: &dyn std::fmt::Display| {
            Diagnostic::error("damaged-manifest", format!("this list of apiref's files cannot be used: {cause}"))
                .at(Place::file(path.display()))
                .help("run again with `--adopt` to write a new one")
        };
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = files::read_text(&path).map_err(|error| damaged(&error.message))?;
        let document: serde_json::Value = serde_json::from_str(&text).map_err(|cause| damaged(&cause))?;
        if let Some(newer) = document["format"].as_u64().filter(|format| *format > FORMAT.into()) {
            let message = format!("this manifest has format {newer}, and this apiref reads formats up to {FORMAT}");
            return Err(Diagnostic::error("newer-format", message)
                .at(Place::file(path.display()))
                .help("upgrade apiref"));
        }
        let manifest: Self = serde_json::from_value(document).map_err(|cause| damaged(&cause))?;
        if let Some(listed) = manifest.paths().chain(&manifest.releases).find(|listed| !stays_inside(listed)) {
            return Err(damaged(&format!("`{listed}` is not inside the folder")));
        }
        Ok(manifest)
    }

    /// Every file that is apiref's.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.keys().chain(&self.unfinished)
    }

    /// As the text of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec_pretty(self).expect("it has only string keys");
        bytes.push(b'\n');
        bytes
    }
}

fn stays_inside(path: &str) -> bool {
    !path.is_empty()
        && path != FILE_NAME
        && Path::new(path).components().all(|step| matches!(step, Component::Normal(_)))
}

/// What the manifest records of a file's content.
pub fn hash(content: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(content))
}
