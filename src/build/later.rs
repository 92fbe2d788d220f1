//! The published releases that follow one that is built, whose history may change with it.

use std::fs;
use std::path::Path;

use super::stage::Stage;
use super::{Built, Model, Release, model};
use crate::diagnostic::Diagnostic;
use crate::manifest::Manifest;

/// Renders them again from their stored models.
///
/// A release may have been built with another configuration. So it is only replaced where this one, given the history
/// that was published, makes the very files that are in the folder; or where a run has left it unfinished.
pub fn renew(
    built: &mut Built,
    after: &Stage,
    releases: &[(Release, bool)],
    models: &[Model],
    (folder, published): (&Path, &[String]),
) -> Result<(), Diagnostic> {
    let later: Vec<&Release> = releases
        .iter()
        .skip_while(|(_, is_built)| !is_built)
        .filter_map(|(release, is_built)| (!is_built).then_some(release))
        .collect();
    if later.is_empty() {
        return Ok(());
    }
    let replaced = |(release, is_built): &(Release, bool)| {
        let was_there = *is_built && published.contains(&release.name);
        was_there.then(|| model(&Release::stored(folder, &release.name).inputs, after.setting.config).ok())?
    };
    let replaced: Vec<Option<Model>> = releases.iter().map(replaced).collect();
    let as_published = releases.iter().zip(models).zip(&replaced).filter_map(|(((release, is_built), own), old)| {
        Some((release.name.as_str(), if *is_built { old.as_ref()? } else { own }))
    });
    let before = Stage::new(after.setting, as_published);
    let unfinished = Manifest::read(folder).unwrap_or_default().unfinished;
    for release in later {
        let (old, new) = rayon::join(|| before.release(&release.name, false), || after.release(&release.name, false));
        let (old, new) = (old?.files, new?.files);
        let is_unfinished = unfinished.iter().any(|file| Path::new(file).starts_with(&release.name));
        let is_in_folder = |(name, content)| fs::read(folder.join(name)).is_ok_and(|found| found == content);
        match () {
            () if is_unfinished => built.files.extend(new),
            () if old == new => {}
            () if old.into_iter().all(is_in_folder) => built.files.extend(new),
            () => built.warnings.push(outdated(release)),
        }
    }
    Ok(())
}

fn outdated(Release { name, inputs }: &Release) -> Diagnostic {
    let message = format!(
        "this build changes the history of {name}, which is left as it is: \
         it has been edited, or was built with other settings or another apiref"
    );
    Diagnostic::warning("outdated-history", message)
        .help(format!("build it again with its own settings, as with `--release {name}={}`", inputs[0]))
}
