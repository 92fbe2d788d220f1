//! From the inputs of one release to its finished model.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::config::{Config, preset};
use crate::diagnostic::{Diagnostic, Failure};
use crate::load::{self, Input};
use crate::model::Api;
use crate::text::{Descriptions, Dialect};
use crate::{resolve, threads};

/// One release's model, with what the configuration hides taken out.
#[derive(Debug, Default)]
pub struct Model {
    /// The API.
    pub api: Api,
    /// The fields that the configuration hides.
    pub hidden: resolve::HiddenFields,
    /// The parts of its inputs that could not be understood.
    pub warnings: Vec<Diagnostic>,
    /// The entries of the configuration that match nothing in it.
    pub unmatched: Vec<Diagnostic>,
    /// How many files in folders describe no API.
    pub skipped: usize,
    /// The local files that were read or looked for.
    pub files: Vec<PathBuf>,
}

/// Loads inputs into one finished model.
pub fn model(inputs: &[Input], config: &Config) -> Result<Model, Failure> {
    threads::run(|| load_and_resolve(inputs, config, None))
}

/// Reading and resolving take one core. For a release that gets pages, and so has `descriptions`, the others meanwhile
/// make a start on what those need.
pub fn load_and_resolve(
    inputs: &[Input],
    config: &Config,
    descriptions: Option<&Descriptions>,
) -> Result<Model, Failure> {
    let (parsed, mut loaded) =
        load::parse_all(inputs, config.root.as_ref().map(|root| config.locate(root)).as_deref())?;
    let is_resolved = AtomicBool::new(false);
    let read = || {
        let api = parsed.read_into(&mut loaded).map(|()| resolve::resolve(&mut loaded));
        is_resolved.store(true, Ordering::Relaxed);
        api
    };
    let work_ahead = || {
        let Some(descriptions) = descriptions else { return };
        let has_kinds = parsed.has_kinds();
        if has_kinds {
            preset::warm_up();
        }
        let dialect = if has_kinds { Dialect::GoComment } else { Dialect::Markdown };
        let in_time = parsed.descriptions().take_any_while(|_| !is_resolved.load(Ordering::Relaxed));
        in_time.for_each(|text| drop(descriptions.get(text, dialect, &|_| None)));
    };
    let mut api = rayon::join(read, work_ahead).0?;
    // Freeing the documents takes as long as reading them, and nothing has to wait for it.
    rayon::spawn(move || drop(parsed));
    let unmatched = resolve::unmatched_selectors(&api, config)
        .into_iter()
        .map(|(key, entry)| config.unmatched(key, &entry))
        .collect();
    let hidden = resolve::select(&mut api, config);
    Ok(Model { api, hidden, unmatched, warnings: loaded.warnings, skipped: loaded.skipped, files: loaded.files })
}
