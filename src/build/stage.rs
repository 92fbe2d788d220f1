//! From the finished models of a build to the files of each release.

use rayon::prelude::*;

use super::Model;
use crate::config::{Config, Format};
use crate::diagnostic::Diagnostic;
use crate::diff::{self, Step};
use crate::examples::AuthoredExamples;
use crate::load::stored;
use crate::model::{Api, Operation};
use crate::output;
use crate::plan::{Brief, Plan};
use crate::render::{self, Engine, FileSet};
use crate::resolve::Relations;
use crate::text::{self, Descriptions, Markup};
use crate::theme::Theme;
use crate::view::Subject;

/// What is the same for every release of one build.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub config: &'a Config,
    pub markup: Markup,
    pub theme: &'a Theme,
    pub engine: &'a Engine,
    pub descriptions: &'a Descriptions,
}

/// Releases in order, with the changes from each to the next.
pub struct Stage<'a> {
    pub setting: Setting<'a>,
    /// One with an empty name, on a site without releases.
    releases: Vec<(&'a str, &'a Model)>,
    steps: Vec<Step<'a>>,
}

#[derive(Default)]
pub struct Rendered {
    pub files: FileSet,
    pub warnings: Vec<Diagnostic>,
    pub of_config: Vec<Diagnostic>,
}

impl Setting<'_> {
    fn brief<'b>(&'b self, api: &'b Api, relations: &'b Relations, has_changes: bool) -> Brief<'b> {
        Brief { api, relations, config: self.config, markup: self.markup, has_changes }
    }

    fn engine_for(&self, plan: &Plan, release: Option<&str>) -> Engine {
        self.engine.clone().for_site(&render::site(self.config, self.theme, plan, release))
    }

    fn finish(&self, mut files: FileSet) -> Result<FileSet, Diagnostic> {
        if self.config.minify && self.config.format == Format::Html {
            minify(&mut files)?;
        }
        Ok(files)
    }

    /// The files at the top of a site of releases. `api` is that of the newest.
    pub fn root(&self, names: &[&str], api: &Api) -> Result<FileSet, Diagnostic> {
        let newest = names[names.len() - 1];
        if newest.is_empty() || self.config.format == Format::Json {
            return Ok(FileSet::new());
        }
        let plan = Plan::new(self.brief(api, &Relations::of(api), names.len() > 1), &mut Vec::new())?;
        self.finish(render::release_root(names, api, &plan, self.config, &self.engine_for(&plan, Some(newest)))?)
    }
}

impl<'a> Stage<'a> {
    pub fn new(setting: Setting<'a>, releases: impl Iterator<Item = (&'a str, &'a Model)>) -> Self {
        let releases: Vec<_> = releases.collect();
        let step = |pair: &[(&'a str, &'a Model)]| {
            let ((previous_release, previous), (release, model)) = (pair[0], pair[1]);
            Step { release, previous_release, previous: &previous.api, changes: diff::diff(&previous.api, &model.api) }
        };
        let has_history = setting.config.format != Format::Json;
        let steps = if has_history { releases.par_windows(2).map(step).collect() } else { Vec::new() };
        Self { setting, releases, steps }
    }

    /// The user's examples are written for the newest release, so only there are stale ones reported.
    pub fn release(&self, name: &str, is_newest: bool) -> Result<Rendered, Diagnostic> {
        let Setting { config, markup, theme, descriptions, .. } = self.setting;
        let index = self.releases.iter().position(|(own, _)| *own == name).expect("it is one of these releases");
        let (Model { api, hidden, unmatched, .. }, name) =
            (self.releases[index].1, Some(name).filter(|it| !it.is_empty()));
        let mut rendered = Rendered { of_config: unmatched.clone(), ..Rendered::default() };
        if config.format != Format::Json {
            let has_code = |of: &Operation| !of.code_samples.is_empty() || of.description.contains("```");
            if markup == Markup::Html && api.operations.iter().any(has_code) {
                rayon::spawn(text::load_grammars);
            }
            let relations = Relations::of(api);
            let plan = Plan::new(self.setting.brief(api, &relations, index > 0), &mut rendered.of_config)?;
            let authored = AuthoredExamples::read(config, api, hidden, is_newest.then_some(&mut rendered.warnings))?;
            let subject = Subject {
                api,
                relations: &relations,
                plan: &plan,
                authored: &authored,
                descriptions,
                release: name,
                steps: &self.steps[..index],
            };
            rendered.files = render::release(&subject, config, theme, &self.setting.engine_for(&plan, name))?;
            rendered.warnings.extend(output::check_links(&rendered.files));
        }
        if config.format == Format::Json || name.is_some() {
            rendered.files.insert("api.json".into(), stored::write(api));
        }
        if let Some(name) = name {
            rendered.files =
                rendered.files.into_iter().map(|(path, content)| (format!("{name}/{path}"), content)).collect();
        }
        Ok(Rendered { files: self.setting.finish(rendered.files)?, ..rendered })
    }
}

#[cfg(feature = "minify")]
fn minify(files: &mut FileSet) -> Result<(), Diagnostic> {
    output::minify(files);
    Ok(())
}

#[cfg(not(feature = "minify"))]
fn minify(_: &mut FileSet) -> Result<(), Diagnostic> {
    Err(Diagnostic::error("usage", "this apiref was compiled without the `minify` feature"))
}
