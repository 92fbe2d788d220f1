//! Waits for a change to any file that a build reads.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use foldhash::HashSet;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::build::Sources;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::load::Input;

/// A save is often several events. They are over when none has come for this long.
const QUIET: Duration = Duration::from_millis(15);

/// The local files and folders that a configuration and its sources name.
pub fn paths(config: &Config, sources: &Sources) -> Vec<PathBuf> {
    let theme = &config.theme;
    let texts = config
        .sections
        .iter()
        .map(|section| &section.file)
        .chain(config.categories.iter().map(|category| &category.file));
    let exchanges = config.operation_examples.iter().flat_map(|example| [&example.request, &example.response]);
    let optional = texts.chain(exchanges).chain([&theme.logo, &theme.static_files, &theme.templates]).flatten();
    let inputs =
        sources.inputs().filter_map(|input| if let Input::Path(path) = input { Some(path.clone()) } else { None });
    optional.chain(&theme.css).chain(&config.examples).map(|path| config.locate(path)).chain(inputs).collect()
}

pub struct Watcher {
    inner: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    /// The files and the whole folders that matter.
    wanted: HashSet<PathBuf>,
    watched: HashSet<(PathBuf, bool)>,
}

impl Watcher {
    pub fn new() -> Result<Self, Diagnostic> {
        let (sender, events) = channel();
        let inner = notify::recommended_watcher(sender)
            .map_err(|cause| Diagnostic::error("watch", format!("files cannot be watched: {cause}")))?;
        Ok(Self { inner, events, wanted: HashSet::default(), watched: HashSet::default() })
    }

    /// A file is watched through its folder, because editors save by putting a new file in its place.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            let in_real_folder =
                || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
            let both: HashSet<PathBuf> = path.canonicalize().ok().into_iter().chain(in_real_folder()).collect();
            for path in both {
                let whole = path.is_dir().then_some((path.as_path(), true));
                for (folder, is_whole) in path.parent().map(|parent| (parent, false)).into_iter().chain(whole) {
                    let is_covered = folder.ancestors().any(|above| self.watched.contains(&(above.to_owned(), true)));
                    let mode = if is_whole { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
                    if !is_covered
                        && !self.watched.contains(&(folder.to_owned(), is_whole))
                        && self.inner.watch(folder, mode).is_ok()
                    {
                        self.watched.insert((folder.to_owned(), is_whole));
                    }
                }
                self.wanted.insert(path);
            }
        }
    }

    /// Blocks until something has changed. Returns false if nothing can any more.
    pub fn wait(&mut self) -> bool {
        let mut is_changed = false;
        while let Some(event) = if is_changed { self.events.recv_timeout(QUIET).ok() } else { self.events.recv().ok() }
        {
            let Some(event) = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_))) else { continue };
            is_changed |= event.need_rescan() || event.paths.iter().any(|path| self.matters(path));
            // A folder that is made anew, as generators do, has to be watched anew.
            if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(notify::event::ModifyKind::Name(_))) {
                self.watched.retain(|(folder, _)| !event.paths.iter().any(|gone| folder.starts_with(gone)));
            }
        }
        is_changed
    }

    /// Editors' swap files and backups do not.
    fn matters(&self, path: &Path) -> bool {
        let is_scratch = |step: &Path| {
            step.file_name()
                .map(|name| name.to_string_lossy())
                .is_some_and(|name| name.starts_with(['.', '#']) || name.ends_with('~'))
        };
        path.ancestors()
            .find(|above| self.wanted.contains(*above) || is_scratch(above))
            .is_some_and(|above| self.wanted.contains(above))
    }
}
