//! What an output folder holds now, set against what it is to hold. Nothing is changed here.

use std::collections::BTreeSet;
use std::fs::{self, FileType};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Contents, Folder};
use crate::diagnostic::{Diagnostic, Failure, Place};
use crate::manifest::hash;

const OBSTACLES_NAMED: usize = 10;

/// What is where a file is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Missing,
    Same,
    Different,
    /// A symbolic link, or anything else that is neither file nor folder.
    Link,
    Folder,
}

pub struct Survey<'a> {
    /// Each file to be, and what is in its place.
    pub files: Vec<(&'a str, State)>,
    pub missing_folders: Vec<&'a str>,
    /// apiref's files that are no longer needed.
    pub stale: Vec<String>,
    /// The folders of those files, and of files that a run cut short never wrote. Parents come first.
    pub stale_folders: BTreeSet<String>,
    /// apiref's files that stay as they are, with their hashes.
    pub kept: Vec<(String, String)>,
    pub warnings: Vec<Diagnostic>,
    inputs: HashSet<String>,
}

fn folders_of(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(at, _)| &name[..at])
}

impl<'a> Survey<'a> {
    pub fn of(folder: &Folder, contents: Contents<'a>) -> Result<Self, Failure> {
        let is_rebuilt = |release: &str| contents.files.contains_key(&format!("{release}/api.json"));
        let kept_releases: HashSet<&str> =
            contents.releases.iter().map(String::as_str).filter(|name| !is_rebuilt(name)).collect();
        let leftover: BTreeSet<&String> =
            folder.manifest.paths().filter(|name| !contents.files.contains_key(*name)).collect();
        let (kept, leftover): (Vec<&String>, Vec<&String>) = leftover
            .into_iter()
            .partition(|name| folders_of(name).next().is_some_and(|top| kept_releases.contains(top)));

        let needed: BTreeSet<&str> = contents.files.keys().flat_map(|name| folders_of(name)).collect();
        let present =
            list(folder, needed.iter().copied().chain(leftover.iter().flat_map(|name| folders_of(name))).collect());
        if let Some(blocked) = needed.iter().find(|name| present.get(**name).is_some_and(|found| !found.is_dir())) {
            let error = Diagnostic::error(
                "foreign-file",
                "apiref needs a folder here, and does not follow links out of the output",
            );
            return Err(error.at(Place::file(folder.path.join(blocked).display())).help("move it away").into());
        }
        let state = |name: &str, content: &[u8]| match present.get(name) {
            None => State::Missing,
            Some(found) if found.is_dir() => State::Folder,
            Some(found) if !found.is_file() => State::Link,
            Some(_) if fs::read(folder.path.join(name)).is_ok_and(|old| old == content) => State::Same,
            Some(_) => State::Different,
        };
        let real = folder.path.canonicalize().unwrap_or_default();
        let inputs =
            contents.inputs.iter().filter_map(|path| Some(path.strip_prefix(&real).ok()?.to_str()?.replace('\\', "/")));
        let recorded = |name: &String| folder.manifest.files.get(name).cloned().unwrap_or_default();
        let is_spent = |name: &&str| !needed.contains(name) && present.get(*name).is_some_and(FileType::is_dir);
        let mut survey = Self {
            stale_folders: leftover.iter().flat_map(|name| folders_of(name)).filter(is_spent).map(Into::into).collect(),
            files: contents.files.par_iter().map(|(name, content)| (name.as_str(), state(name, content))).collect(),
            missing_folders: needed.into_iter().filter(|name| !present.contains_key(*name)).collect(),
            stale: Vec::new(),
            kept: kept.into_iter().map(|name| (name.clone(), recorded(name))).collect(),
            warnings: Vec::new(),
            inputs: inputs.collect(),
        };
        let unfinished: HashSet<&String> = folder.manifest.unfinished.iter().collect();
        for name in leftover.into_iter().filter(|name| present.get(*name).is_some_and(FileType::is_file)) {
            let path = folder.path.join(name);
            if survey.inputs.contains(name) {
                survey.kept.push((name.clone(), recorded(name)));
            } else if unfinished.contains(name) || fs::read(&path).is_ok_and(|content| hash(&content) == recorded(name))
            {
                survey.stale.push(name.clone());
            } else {
                let message =
                    "this file is no longer part of the site, but is not as apiref wrote it, so it is left to you";
                survey.warnings.push(Diagnostic::warning("edited-output", message).at(Place::file(path.display())));
            }
        }
        Ok(survey)
    }

    /// The files that are to be created or replaced.
    pub fn changed(&self) -> Vec<String> {
        self.files.iter().filter(|(_, state)| *state != State::Same).map(|(name, _)| (*name).to_owned()).collect()
    }

    /// An error for each file in the way that is not apiref's to replace.
    pub fn refuse_obstacles(&self, folder: &Folder) -> Result<(), Failure> {
        let own: HashSet<&str> = folder.manifest.paths().map(String::as_str).collect();
        let obstacle = |(name, state): &(&str, State)| {
            let (message, help) = match state {
                State::Missing | State::Same => return None,
                State::Folder => ("a folder is where apiref needs a file", "move it away"),
                _ if self.inputs.contains(*name) && !own.contains(name) => {
                    ("this input is in the way of the output", "choose another output folder")
                }
                _ if folder.adopt || own.contains(name) => return None,
                _ => (
                    "apiref did not write this file, and it is in the way",
                    "move it away, or let this run replace it with `--adopt`",
                ),
            };
            Some(
                Diagnostic::error("foreign-file", message).at(Place::file(folder.path.join(name).display())).help(help),
            )
        };
        let obstacles: Vec<Diagnostic> = self.files.iter().filter_map(obstacle).take(OBSTACLES_NAMED).collect();
        if obstacles.is_empty() { Ok(()) } else { Err(Failure(obstacles)) }
    }
}

/// What is in the output folder and in these below it, by path. A link to a folder is not entered.
fn list(folder: &Folder, below: BTreeSet<&str>) -> HashMap<String, FileType> {
    let mut present: HashMap<String, FileType> = HashMap::default();
    // Parents sort before their children.
    for name in [""].into_iter().chain(below) {
        if name.is_empty() || present.get(name).is_some_and(FileType::is_dir) {
            let entries = fs::read_dir(folder.path.join(name)).into_iter().flatten().flatten();
            let path_of = |file: &str| if name.is_empty() { file.to_owned() } else { format!("{name}/{file}") };
            present.extend(
                entries.filter_map(|entry| Some((path_of(entry.file_name().to_str()?), entry.file_type().ok()?))),
            );
        }
    }
    present
}
