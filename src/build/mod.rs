//! Runs the stages: from a configuration and its sources to a set of files and the warnings about them.

mod coverage;
mod later;
mod model;
mod sources;
mod stage;
mod versions;

use std::path::{Path, PathBuf};

pub use coverage::{Coverage, coverage};
use foldhash::HashSet;
use model::load_and_resolve;
pub use model::{Model, model};
use rayon::prelude::*;
pub use sources::{Release, Sources};
use stage::{Setting, Stage};

use crate::config::{Config, Format};
use crate::diagnostic::{Diagnostic, Failure};
use crate::model::Api;
use crate::output::Contents;
use crate::render::{Engine, FileSet};
use crate::text::{Descriptions, Markup};
use crate::theme::Theme;
use crate::threads;

/// A finished build, in memory.
#[derive(Debug, Default)]
pub struct Built {
    /// What to write.
    pub files: FileSet,
    /// What could not be understood, or matches nothing.
    pub warnings: Vec<Diagnostic>,
    /// Every release, oldest first: those that were built and those that were kept.
    pub releases: Vec<String>,
    /// The local specs that were read or looked for.
    pub inputs: Vec<PathBuf>,
    /// How many files in folders describe no API.
    pub skipped: usize,
    /// The model of the newest release that was built.
    pub api: Api,
}

impl Built {
    /// What an output folder is to hold.
    pub fn contents(&self) -> Contents<'_> {
        Contents { files: &self.files, releases: &self.releases, inputs: &self.inputs }
    }
}

/// Builds a reference in memory.
pub fn build(config: &Config, sources: &Sources) -> Result<Built, Failure> {
    build_beside(config, sources, Path::new(""), &[])
}

/// Builds releases to go beside the `published` ones in `folder`, which give their history. Those stay as they are,
/// unless their own history changes.
pub fn build_beside(config: &Config, sources: &Sources, folder: &Path, published: &[String]) -> Result<Built, Failure> {
    let releases = sources.beside(folder, published)?;
    threads::run(|| build_releases(config, &releases, folder, published))
}

/// Each release comes with whether it is to be built.
fn build_releases(
    config: &Config,
    releases: &[(Release, bool)],
    folder: &Path,
    published: &[String],
) -> Result<Built, Failure> {
    let markup = if config.format == Format::Markdown { Markup::Markdown(config.flavor) } else { Markup::Html };
    let descriptions = Descriptions::new(markup);
    let (models, look) = rayon::join(
        || {
            releases
                .par_iter()
                .with_max_len(1)
                .map(|(release, is_built)| load_release(release, *is_built, config, &descriptions))
                .collect::<Vec<_>>()
        },
        || Theme::load(config, markup).and_then(|theme| Ok((Engine::new(&theme, markup)?, theme))),
    );
    let (mut models, (engine, theme)) = (Failure::gather(models)?, look?);
    let names: Vec<&str> = releases.iter().map(|(release, _)| release.name.as_str()).collect();
    let built: Vec<usize> = (0..releases.len()).filter(|index| releases[*index].1).collect();
    let newest_built = *built.last().expect("sources have at least one release");
    let setting = Setting { config, markup, theme: &theme, engine: &engine, descriptions: &descriptions };
    let stage = Stage::new(setting, names.iter().copied().zip(&models));
    let render = |index: &usize| stage.release(names[*index], *index == newest_built);
    let rendered = Failure::gather(built.par_iter().with_max_len(1).map(render).collect::<Vec<_>>())?;

    let mut result = Built {
        files: setting.root(&names, &models[models.len() - 1].api)?,
        releases: names.iter().filter(|name| !name.is_empty()).map(|name| (*name).to_owned()).collect(),
        ..Built::default()
    };
    // A configuration serves all releases, so only what fits none of them is wrong.
    let mut of_config = rendered[0].of_config.clone();
    for (index, release) in built.into_iter().zip(rendered) {
        of_config.retain(|warning| release.of_config.contains(warning));
        result.warnings.extend(models[index].warnings.iter().cloned().chain(release.warnings));
        result.files.extend(release.files);
        result.skipped += models[index].skipped;
        result.inputs.extend(models[index].files.iter().cloned());
    }
    let mut seen = HashSet::default();
    result.warnings.extend(of_config);
    result.warnings.retain(|warning| seen.insert(warning.clone()));
    later::renew(&mut result, &stage, releases, &models, (folder, published))?;
    result.api = models.swap_remove(newest_built).api;
    rayon::spawn(move || drop(descriptions));
    Ok(result)
}

fn load_release(
    release: &Release,
    is_built: bool,
    config: &Config,
    descriptions: &Descriptions,
) -> Result<Model, Failure> {
    let descriptions = Some(descriptions).filter(|_| is_built && config.format != Format::Json);
    load_and_resolve(&release.inputs, config, descriptions).map_err(|Failure(errors)| {
        let help = format!(
            "this is the stored model of {}; build that release again, or drop it with `--prune`",
            release.name
        );
        Failure(
            errors
                .into_iter()
                .map(|error| if is_built || error.code == "newer-format" { error } else { error.help(&help) })
                .collect(),
        )
    })
}
