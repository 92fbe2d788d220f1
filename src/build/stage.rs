//! From the finished models of a build to the files of each release.

use super::Model;
use crate::config::{Config, Format};
use crate::diagnostic::Diagnostic;
use crate::diff::Step;
use crate::examples::AuthoredExamples;
use crate::load::stored;
use crate::model::Operation;
use crate::output;
use crate::plan::{Brief, Plan};
use crate::render::{self, Engine, FileSet};
use crate::resolve::Relations;
use crate::text::{self, Markup};
use crate::theme::Theme;
use crate::view::Subject;

/// What rendering any release of one build needs.
pub struct Stage<'a> {
    pub config: &'a Config,
    pub markup: Markup,
    pub theme: &'a Theme,
    pub engine: &'a Engine,
    /// One empty name, on a site without releases.
    pub names: &'a [&'a str],
    pub models: &'a [Model],
    pub steps: &'a [Step<'a>],
}

#[derive(Default)]
pub struct Rendered {
    pub files: FileSet,
    pub warnings: Vec<Diagnostic>,
    pub of_config: Vec<Diagnostic>,
}

impl Stage<'_> {
    fn plan(
        &self,
        index: usize,
        relations: &Relations,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Plan, Engine), Diagnostic> {
        let brief = Brief {
            api: &self.models[index].api,
            relations,
            config: self.config,
            markup: self.markup,
            has_changes: index > 0,
        };
        let plan = Plan::new(brief, warnings)?;
        let site =
            render::site(self.config, self.theme, &plan, Some(self.names[index]).filter(|name| !name.is_empty()));
        Ok((plan, self.engine.clone().for_site(&site)))
    }

    /// The user's examples are written for the newest release, so only there are stale ones reported.
    pub fn release(&self, index: usize, is_newest: bool) -> Result<Rendered, Diagnostic> {
        let (api, name) = (&self.models[index].api, Some(self.names[index]).filter(|name| !name.is_empty()));
        let mut rendered = Rendered { of_config: self.models[index].unmatched.clone(), ..Rendered::default() };
        if self.config.format != Format::Json {
            let has_code = |of: &Operation| !of.code_samples.is_empty() || of.description.contains("```");
            if self.markup == Markup::Html && api.operations.iter().any(has_code) {
                rayon::spawn(text::load_grammars);
            }
            let relations = Relations::of(api);
            let (plan, engine) = self.plan(index, &relations, &mut rendered.of_config)?;
            let authored = AuthoredExamples::read(
                self.config,
                api,
                &self.models[index].hidden,
                is_newest.then_some(&mut rendered.warnings),
            )?;
            let subject = Subject {
                api,
                relations: &relations,
                plan: &plan,
                authored: &authored,
                release: name,
                steps: &self.steps[..index],
            };
            rendered.files = render::release(&subject, self.config, self.theme, &engine)?;
            rendered.warnings.extend(output::check_links(&rendered.files));
        }
        if self.config.format == Format::Json || name.is_some() {
            rendered.files.insert("api.json".into(), stored::write(api));
        }
        if let Some(name) = name {
            rendered.files =
                rendered.files.into_iter().map(|(path, content)| (format!("{name}/{path}"), content)).collect();
        }
        Ok(rendered)
    }

    /// The files at the top of a site of releases.
    pub fn root(&self) -> Result<FileSet, Diagnostic> {
        let newest = self.names.len() - 1;
        if self.names[newest].is_empty() || self.config.format == Format::Json {
            return Ok(FileSet::new());
        }
        let api = &self.models[newest].api;
        let (plan, engine) = self.plan(newest, &Relations::of(api), &mut Vec::new())?;
        render::release_root(self.names, api, &plan, self.config, &engine)
    }
}
