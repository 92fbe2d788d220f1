//! Checks a set of files, and writes it into a folder that is the user's.
//!
//! Only what the manifest lists is ever replaced or removed. The manifest names a file before that
//! is created, so a run that is killed leaves nothing that the next cannot mend.

mod links;
#[cfg(feature = "minify")]
mod minify;
mod survey;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub use links::check_links;
#[cfg(feature = "minify")]
pub use minify::minify;
use rayon::prelude::*;
use survey::{State, Survey};

use crate::diagnostic::{Diagnostic, Failure};
use crate::files::unwritable;
use crate::manifest::{self, Manifest};
use crate::render::FileSet;

/// Where the next manifest is written before it takes the old one's place.
const NEXT_MANIFEST: &str = "apiref-manifest.next";

/// An output folder, held against other runs for as long as this lives.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    manifest: Manifest,
    adopt: bool,
    lock: Option<File>,
}

/// What is to be in a folder.
#[derive(Clone, Copy)]
pub struct Contents<'a> {
    /// The files that were rendered.
    pub files: &'a FileSet,
    /// Every release, oldest first. Those without a file among `files` stay as they are.
    pub releases: &'a [String],
    /// The files that were read, which are never removed.
    pub inputs: &'a [PathBuf],
}

/// What writing did.
#[derive(Debug, Default)]
pub struct Written {
    /// How many files were created or replaced.
    pub changed: usize,
    /// How many of apiref's files were no longer needed.
    pub removed: usize,
    /// Files that were left alone.
    pub warnings: Vec<Diagnostic>,
}

impl Folder {
    /// Waits for any other run, and reads the manifest. With `adopt`, files that apiref did not write may be replaced.
    pub fn open(path: &Path, adopt: bool) -> Result<Self, Diagnostic> {
        // Where a folder cannot be locked, as on Windows and some network drives, runs must not overlap.
        let lock = File::open(path).ok().filter(|folder| folder.lock().is_ok());
        let manifest = match Manifest::read(path) {
            Err(error) if adopt && error.code == "damaged-manifest" => Manifest::default(),
            other => other?,
        };
        let mut folder = Self { path: path.to_owned(), manifest, adopt, lock };
        if adopt {
            folder.adopt_releases();
        }
        Ok(folder)
    }

    /// Takes back the releases that a lost or damaged manifest no longer lists.
    fn adopt_releases(&mut self) {
        let folders = fs::read_dir(&self.path)
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.file_type().is_ok_and(|own| own.is_dir()));
        for name in folders.filter_map(|entry| entry.file_name().into_string().ok()) {
            let is_release = crate::files::read_text(&self.path.join(&name).join("api.json"))
                .is_ok_and(|text| crate::load::stored::looks_like(&text));
            if is_release && !self.manifest.releases.contains(&name) {
                self.manifest.releases.push(name);
            }
        }
    }

    /// The releases that the folder holds.
    pub fn releases(&self) -> &[String] {
        &self.manifest.releases
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the folder and holds it, unless it was there already. Says whether another run got there first with releases.
    pub fn create(&mut self) -> Result<bool, Diagnostic> {
        if self.lock.is_some() {
            return Ok(false);
        }
        fs::create_dir_all(&self.path).map_err(|cause| unwritable(&self.path, &cause))?;
        let before = std::mem::replace(self, Self::open(&self.path, self.adopt)?);
        Ok(before.manifest.releases != self.manifest.releases)
    }

    /// The files that writing would create, replace or remove.
    pub fn differences(&self, contents: Contents) -> Result<Vec<String>, Failure> {
        let survey = Survey::of(self, contents)?;
        Ok(survey.changed().into_iter().chain(survey.stale).collect())
    }

    /// Writes what differs, and removes apiref's files that are no longer needed. Call [`create`](Self::create) first.
    pub fn write(&mut self, contents: Contents) -> Result<Written, Failure> {
        let survey = Survey::of(self, contents)?;
        survey.refuse_obstacles(self)?;
        let changed = survey.changed();
        if !changed.is_empty() || !survey.stale.is_empty() {
            let mut during = self.manifest.clone();
            during.unfinished.extend(changed.iter().cloned());
            during.unfinished.sort_unstable();
            during.unfinished.dedup();
            during.releases.retain(|name| contents.releases.contains(name));
            self.replace_manifest(during)?;
        }
        // What gives way goes first: on some file systems a new name differs from an old one only in case.
        for name in &survey.stale {
            let path = self.path.join(name);
            fs::remove_file(&path).map_err(|cause| unwritable(&path, &cause))?;
        }
        for folder in survey.stale_folders.iter().rev() {
            // A folder that still holds something stays, which is the failure that is ignored here.
            fs::remove_dir(self.path.join(folder)).ok();
        }
        for folder in &survey.missing_folders {
            fs::create_dir_all(self.path.join(folder)).map_err(|cause| unwritable(&self.path.join(folder), &cause))?;
        }
        let write = |&(name, state): &(&str, State)| {
            let (path, content) = (self.path.join(name), &contents.files[name]);
            let hash = manifest::hash(content);
            if state != State::Same {
                put(&path, content, state).map_err(|cause| unwritable(&path, &cause))?;
            }
            Ok((name.to_owned(), hash))
        };
        let hashes: Result<Vec<_>, Diagnostic> = survey.files.par_iter().with_max_len(16).map(write).collect();

        let mut after = Manifest::default();
        after.releases = contents.releases.to_vec();
        after.files = survey.kept.into_iter().chain(hashes?).collect();
        if after != self.manifest {
            self.replace_manifest(after)?;
        }
        Ok(Written { changed: changed.len(), removed: survey.stale.len(), warnings: survey.warnings })
    }

    fn replace_manifest(&mut self, manifest: Manifest) -> Result<(), Diagnostic> {
        let (next, path) = (self.path.join(NEXT_MANIFEST), self.path.join(manifest::FILE_NAME));
        let state = if next.symlink_metadata().is_ok() { State::Link } else { State::Missing };
        let replaced = put(&next, &manifest.to_bytes(), state).and_then(|()| fs::rename(&next, &path));
        replaced.inspect_err(|_| _ = fs::remove_file(&next)).map_err(|cause| unwritable(&path, &cause))?;
        self.manifest = manifest;
        Ok(())
    }
}

/// Writes a file. A link in its place is replaced, never followed.
fn put(path: &Path, content: &[u8], state: State) -> io::Result<()> {
    use io::Write;
    if state == State::Link {
        fs::remove_file(path)?;
    }
    if state != State::Different {
        return File::create_new(path)?.write_all(content);
    }
    // Overwriting before cutting to length needs no new space, and spares the flush that ext4 adds after a truncation.
    let mut file = File::options().write(true).open(path)?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)
}
