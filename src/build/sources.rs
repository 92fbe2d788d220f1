//! What a build reads: the inputs of one API, or those of each of its releases.

use std::path::Path;

use super::versions;
use crate::config::{self, Config};
use crate::diagnostic::Diagnostic;
use crate::load::{self, Input};

/// Names at the top of a site of releases that are not free for one.
const RESERVED: [&str; 6] = ["latest", "index.html", "404.html", "releases.js", "forward.js", "sitemap.xml"];

/// The inputs of one release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    /// Its name, which is also its folder. Empty on a site without releases.
    pub name: String,
    /// What describes it.
    pub inputs: Vec<Input>,
}

impl Release {
    /// One that has been published into a folder, read from the model that it stored there.
    pub(super) fn stored(folder: &Path, name: &str) -> Self {
        Self { name: name.into(), inputs: vec![Input::Path(folder.join(name).join("api.json"))] }
    }
}

/// What to build from. There is at least one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    releases: Vec<Release>,
}

impl Sources {
    /// Inputs that describe one API, or else releases, of which a repeated name adds to that release.
    pub fn new(inputs: Vec<Input>, named: impl IntoIterator<Item = Release>) -> Result<Self, Diagnostic> {
        let mut releases: Vec<Release> = Vec::new();
        for release in named {
            check_name(&release.name)?;
            match releases.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&release.name)) {
                Some(known) => known.inputs.extend(release.inputs),
                None => releases.push(release),
            }
        }
        match (inputs.is_empty(), releases.is_empty()) {
            (true, true) => Err(Diagnostic::error("usage", "there is nothing to read")
                .help(format!("name a spec, or list `inputs` in {}, which `apiref init` writes", config::FILE_NAME))),
            (false, false) => Err(Diagnostic::error("usage", "there are both releases and inputs that belong to none")
                .help("give each input to a release; a repeated name adds to that release")),
            (false, true) => Ok(Self { releases: vec![Release { name: String::new(), inputs }] }),
            (true, false) => Ok(Self { releases }),
        }
    }

    /// The `inputs` or the `releases` of a configuration.
    pub fn of_config(config: &Config) -> Result<Self, Diagnostic> {
        let inputs =
            |written: &[String]| written.iter().map(|text| Input::parse(text, config.folder())).collect::<Vec<_>>();
        let mut releases = Vec::new();
        for entry in &config.releases {
            match (&entry.name, entry.inputs.is_empty(), &entry.tags, &entry.path) {
                (Some(name), false, None, None) => {
                    releases.push(Release { name: name.clone(), inputs: inputs(&entry.inputs) })
                }
                (None, true, Some(pattern), Some(path)) => releases.extend(tagged(config, pattern, path)?),
                _ => {
                    let error =
                        Diagnostic::error("config", "a release has `name` and `inputs`, or else `tags` and `path`");
                    return Err(error.at(
                        config.place_of(entry.name.as_ref().or(entry.tags.as_ref()).map_or("releases", String::as_str))
                    ));
                }
            }
        }
        Self::new(inputs(&config.inputs), releases)
    }

    /// Every input.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.releases.iter().flat_map(|release| &release.inputs)
    }

    /// These releases and the published ones, oldest first, each with whether it is to be built.
    pub(super) fn beside(&self, folder: &Path, published: &[String]) -> Result<Vec<(Release, bool)>, Diagnostic> {
        if self.releases[0].name.is_empty() && !published.is_empty() {
            let message =
                format!("{} holds the releases {}, and this build is of none", folder.display(), published.join(", "));
            return Err(Diagnostic::error("usage", message)
                .help("name it with `--release NAME=INPUT`, or remove the others with `--prune`"));
        }
        let kept = published.iter().filter(|name| !self.releases.iter().any(|own| own.name == **name));
        let stored = |name: &String| (Release::stored(folder, name), false);
        let mut releases: Vec<_> =
            self.releases.iter().map(|release| (release.clone(), true)).chain(kept.map(stored)).collect();
        releases.sort_by_cached_key(|(release, _)| versions::sort_key(&release.name));
        Ok(releases)
    }
}

fn check_name(name: &str) -> Result<(), Diagnostic> {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "._+-".contains(c));
    if is_plain && !RESERVED.contains(&name.to_lowercase().as_str()) {
        return Ok(());
    }
    Err(Diagnostic::error("usage", format!("`{name}` cannot be the name of a release"))
        .help("it is a folder's name too: use letters, digits and `._+-`, and not `latest`"))
}

/// A release for each tag that matches. Tags from before the path existed are passed over.
fn tagged(config: &Config, pattern: &str, path: &str) -> Result<Vec<Release>, Diagnostic> {
    let release = |tag: String| {
        let name = tag.replace('/', "-");
        Release {
            name,
            inputs: vec![Input::Git { folder: config.folder().to_owned(), revision: tag, path: path.into() }],
        }
    };
    let releases: Vec<Release> = load::git_tags(config.folder(), pattern, path)?.into_iter().map(release).collect();
    if releases.is_empty() {
        let error = Diagnostic::error("config", format!("no git tag that matches `{pattern}` has `{path}`"))
            .at(config.place_of(pattern));
        return Err(error.help("in a shallow clone, fetch the tags first"));
    }
    Ok(releases)
}
