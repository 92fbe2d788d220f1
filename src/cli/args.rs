//! The command line as it is typed.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::build::{Release, Sources};
use crate::config::{self, Config, Flavor, Format, Layout};
use crate::diagnostic::Diagnostic;
use crate::diff::report::ReportFormat;
use crate::load::Input;

/// Turns API descriptions into a static reference: Kubernetes, CRDs, OpenAPI, Swagger and JSON Schema.
#[derive(Parser)]
#[command(
    name = "apiref",
    version,
    after_help = "\
Examples:
  apiref build swagger.json                  write a site to ./public
  apiref serve config/crd/bases              preview it, and rebuild on every save
  apiref diff git:main:crds crds             tell what a branch changes

Exit status: 0 done, 1 findings, 2 trouble."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write the reference
    #[command(after_help = "\
Examples:
  apiref build openapi.yaml -o site
  kubectl get crd -o yaml | apiref build -
  apiref build crds --format markdown --flavor hugo -o content/api
  apiref build --release v1.0=old.json --release v1.1=new.json")]
    Build(BuildArgs),
    /// Preview the reference on this machine, and rebuild it on every save
    #[command(after_help = "\
Examples:
  apiref serve openapi.yaml --open
  apiref serve public                        serve a built site as it is")]
    Serve(ServeArgs),
    /// Report what a build would warn about, and how much is documented; write nothing
    #[command(after_help = "\
Examples:
  apiref check crds --strict
  apiref check --up-to-date                  fail if the committed output is not what a build would write")]
    Check(CheckArgs),
    /// Tell what changed between two descriptions of an API, and whom it breaks
    #[command(after_help = "\
Examples:
  apiref diff v1.json v2.json --format markdown
  apiref diff git:main:crds crds --fail-on breaking")]
    Diff(DiffArgs),
    /// Write an apiref.toml for the specs below this folder
    Init {
        /// Translate the configuration of gen-apidocs in this work directory instead
        #[arg(long, value_name = "WORKDIR")]
        from_gen_apidocs: Option<PathBuf>,
    },
    /// Write out the built-in templates and assets, to change them
    Theme {
        /// The folder to write to
        #[arg(default_value = "theme")]
        folder: PathBuf,
    },
    /// Print the JSON Schema of apiref.toml, for editors
    ConfigSchema,
    /// Print a completion script
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Clone)]
pub struct ConfigArgs {
    /// The configuration file [default: apiref.toml, when no input is named]
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A further folder that $refs may read
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
}

#[derive(Args, Clone)]
pub struct SourceArgs {
    /// Files, folders, URLs, git:REF:PATH, or - for standard input
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<String>,
    /// An input of a named release; repeat it for more inputs and more releases
    #[arg(long, value_name = "NAME=INPUT", value_parser = release)]
    release: Vec<Release>,
    #[command(flatten)]
    config: ConfigArgs,
    /// A page for each kind, or one page for all
    #[arg(long)]
    layout: Option<Layout>,
}

#[derive(Args)]
pub struct OutputArgs {
    /// The output folder [default: public]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// What to write
    #[arg(long)]
    format: Option<Format>,
    /// The site generator that reads the Markdown
    #[arg(long)]
    flavor: Option<Flavor>,
    /// Minify pages and style sheets
    #[arg(long)]
    minify: bool,
    /// Remove the releases in the output folder that this run does not build
    #[arg(long)]
    pub prune: bool,
}

#[derive(Args)]
pub struct BuildArgs {
    #[command(flatten)]
    pub sources: SourceArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    pub strict: bool,
    /// Replace files in the output folder that apiref did not write
    #[arg(long)]
    pub adopt: bool,
}

#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    pub sources: SourceArgs,
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, default_value_t = 4747)]
    pub port: u16,
    /// Open the site in a browser
    #[arg(long)]
    pub open: bool,
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub sources: SourceArgs,
    /// Report each field without a description too
    #[arg(long)]
    pub strict: bool,
    /// Report the files in the output folder that a build would change
    #[arg(long)]
    pub up_to_date: bool,
    #[command(flatten, next_help_heading = "What a build would be given, for --up-to-date")]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct DiffArgs {
    /// The earlier description: any input that `build` takes
    pub old: String,
    /// The later one
    pub new: String,
    #[command(flatten)]
    pub config: ConfigArgs,
    /// How to write the report
    #[arg(long, default_value = "text")]
    pub format: ReportFormat,
    /// List the changes that are only to descriptions, rather than count them
    #[arg(long)]
    pub descriptions: bool,
    /// Exit with 1 if there is such a change
    #[arg(long, value_name = "CHANGE")]
    pub fail_on: Option<FailOn>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FailOn {
    /// One that breaks clients
    Breaking,
    /// Any that is listed
    Any,
}

fn release(text: &str) -> Result<Release, &'static str> {
    let (name, input) = text
        .split_once('=')
        .filter(|(_, input)| !input.is_empty())
        .ok_or("expected NAME=INPUT, as in v1.2=swagger.json")?;
    Ok(Release { name: name.into(), inputs: vec![Input::parse(input, Path::new(""))] })
}

/// A path from the command line starts from the working directory, wherever the configuration lies.
fn from_here(config: &Config, path: &Path) -> PathBuf {
    if config.folder() == Path::new("") {
        path.to_owned()
    } else {
        std::path::absolute(path).unwrap_or(path.to_owned())
    }
}

impl ConfigArgs {
    pub fn read(&self, file: Option<&Path>) -> Result<Config, Diagnostic> {
        let mut config = self.config.as_deref().or(file).map(Config::read).transpose()?.unwrap_or_default();
        config.root = self.root.as_ref().map(|root| from_here(&config, root)).or(config.root);
        Ok(config)
    }
}

impl SourceArgs {
    /// The configuration file that is read, if any is.
    pub fn config_file(&self) -> Option<&Path> {
        let default = Some(Path::new(config::FILE_NAME))
            .filter(|path| self.inputs.is_empty() && self.release.is_empty() && path.exists());
        self.config.config.as_deref().or(default)
    }

    /// The configuration with these flags laid over it, and the sources.
    pub fn resolve(&self) -> Result<(Config, Sources), Diagnostic> {
        let mut config = self.config.read(self.config_file())?;
        config.layout = self.layout.unwrap_or(config.layout);
        let sources = match self.inputs.is_empty() && self.release.is_empty() {
            true => Sources::of_config(&config)?,
            false => Sources::new(
                self.inputs.iter().map(|text| Input::parse(text, Path::new(""))).collect(),
                self.release.clone(),
            )?,
        };
        Ok((config, sources))
    }
}

impl OutputArgs {
    /// Lays these flags over the configuration, and returns the output folder.
    pub fn apply(&self, config: &mut Config) -> PathBuf {
        config.format = self.format.or(self.flavor.map(|_| Format::Markdown)).unwrap_or(config.format);
        config.flavor = self.flavor.unwrap_or(config.flavor);
        config.minify |= self.minify;
        self.output.clone().unwrap_or_else(|| config.output_folder())
    }
}
