//! What each command does with its arguments, and what it says.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::Outcome;
use super::args::{BuildArgs, CheckArgs, DiffArgs, FailOn, ServeArgs};
use super::terminal;
use crate::build::{self, Built, Coverage};
use crate::diagnostic::{Diagnostic, Failure, Place, printable};
use crate::diff::{self, What, report};
use crate::load::Input;
use crate::output::Folder;
use crate::serve::{Event, Server};
use crate::text::count;
use crate::{init, manifest, theme};

/// What was read, in words.
fn contents(built: &Built) -> String {
    let kinds = built.api.kinds().count();
    let figures = [
        (built.releases.len(), "release", ""),
        (kinds, "kind", ""),
        (built.api.definitions.len(), "definition", ""),
        (built.api.operations.len(), "operation", ""),
        (built.skipped, "other file", " skipped"),
        (built.warnings.len(), "warning", ""),
    ];
    let said: Vec<String> = figures
        .into_iter()
        .filter(|(number, ..)| *number > 0)
        .map(|(number, noun, verb)| count(number, noun) + verb)
        .collect();
    if said.is_empty() { "no definitions and no operations".into() } else { said.join(", ") }
}

pub fn build(args: &BuildArgs) -> Result<Outcome, Failure> {
    let started = Instant::now();
    let (mut config, sources) = args.sources.resolve()?;
    let mut folder = Folder::open(&args.output.apply(&mut config), args.adopt)?;
    let beside = |folder: &Folder| {
        build::build_beside(&config, &sources, folder.path(), if args.output.prune { &[] } else { folder.releases() })
    };
    let mut built = beside(&folder)?;
    if folder.create()? {
        built = beside(&folder)?;
    }
    let mut written = folder.write(built.contents()).inspect_err(|_| terminal::diagnostics(&built.warnings))?;
    built.warnings.append(&mut written.warnings);
    terminal::diagnostics(&built.warnings);
    let removed = if written.removed > 0 { format!(", removed {}", written.removed) } else { String::new() };
    let (files, place, milliseconds) =
        (count(built.files.len(), "file"), folder.path().display(), started.elapsed().as_millis());
    terminal::status(&format!(
        "{}; wrote {} of {files} to {place}{removed} in {milliseconds} ms",
        contents(&built),
        written.changed
    ));
    let outcome = Outcome::findings_if(args.strict && !built.warnings.is_empty());
    // The process is about to end, which frees it all at once.
    std::mem::forget(built);
    Ok(outcome)
}

pub fn check(args: &CheckArgs) -> Result<Outcome, Failure> {
    let (mut config, sources) = args.sources.resolve()?;
    let output = args.output.apply(&mut config);
    let folder = args.up_to_date.then(|| Folder::open(&output, false)).transpose()?;
    let published = folder.as_ref().filter(|_| !args.output.prune).map_or(&[][..], Folder::releases);
    let mut built = build::build_beside(&config, &sources, &output, published)?;
    let coverage = build::coverage(&built.api);
    for name in folder.as_ref().map(|folder| folder.differences(built.contents())).transpose()?.unwrap_or_default() {
        let warning = Diagnostic::warning("out-of-date", "a build would change this file")
            .help("run `apiref build`, and commit the result");
        built.warnings.push(warning.at(Place::file(output.join(name).display())));
    }
    for subject in coverage.iter().filter(|_| args.strict) {
        let warning = |path| {
            Diagnostic::warning("undocumented", format!("`{path}` of {} has no description", subject.name))
                .at(Place::file(&subject.origin))
        };
        built.warnings.extend(subject.undocumented.iter().map(warning));
    }
    terminal::result(&coverage_table(&coverage))?;
    terminal::diagnostics(&built.warnings);
    terminal::status(&format!("checked {}", contents(&built)));
    Ok(Outcome::findings_if(!built.warnings.is_empty()))
}

fn coverage_table(coverage: &[Coverage]) -> String {
    let line = |name: &str, fields: usize, missing: usize| {
        format!("{:>4}%  {:>6}  {:>12}  {}\n", 100 * (fields - missing) / fields, fields, missing, printable(name))
    };
    let rows: String =
        coverage.iter().map(|subject| line(&subject.name, subject.fields, subject.undocumented.len())).collect();
    let (fields, missing) = coverage
        .iter()
        .fold((0, 0), |(fields, missing), subject| (fields + subject.fields, missing + subject.undocumented.len()));
    if fields == 0 {
        String::new()
    } else {
        format!(" docs  fields  undocumented\n{rows}{}", line("in all", fields, missing))
    }
}

pub fn diff(args: &DiffArgs) -> Result<Outcome, Failure> {
    let config = args.config.read(None)?;
    if args.old == "-" && args.new == "-" {
        return Err(Diagnostic::error("usage", "only one side can be standard input").into());
    }
    let load = |input: &str| build::model(&[Input::parse(input, Path::new(""))], &config);
    let (old, new) = rayon::join(|| load(&args.old), || load(&args.new));
    let models = Failure::gather([old, new])?;
    models.iter().for_each(|model| terminal::diagnostics(&model.warnings));
    let changes = diff::diff(&models[0].api, &models[1].api);
    terminal::result(&report::write(&changes, args.format, args.descriptions))?;
    let fails = |change: &diff::Change| match args.fail_on {
        Some(FailOn::Breaking) => change.breaking,
        Some(FailOn::Any) => args.descriptions || change.change != What::DescriptionChanged,
        None => false,
    };
    std::mem::forget(models);
    Ok(Outcome::findings_if(changes.iter().any(fails)))
}

pub fn serve(args: &ServeArgs) -> Result<(), Failure> {
    let server = Server::bind(args.port)?;
    let url = server.url();
    // Nothing is written while serving, so there is nothing to finish.
    ctrlc::set_handler(|| std::process::exit(0)).ok();
    let tell = |event: Event| match event {
        Event::Built(built, took) => {
            terminal::diagnostics(&built.warnings);
            terminal::status(&format!("{}; built in {} ms", contents(built), took.as_millis()));
        }
        Event::Failed(Failure(errors)) => terminal::diagnostics(errors),
        Event::Ready => {
            terminal::result(&format!("{url}\n")).ok();
            terminal::status("serving; press Ctrl-C to stop");
            if args.open && open::that_detached(&url).is_err() {
                terminal::status("no browser could be opened");
            }
        }
    };
    match &args.sources.inputs[..] {
        [folder]
            if Path::new(folder).join(manifest::FILE_NAME).exists()
                && Path::new(folder).join("index.html").exists() =>
        {
            server.serve_folder(Path::new(folder), tell)
        }
        _ => server.serve_sources(args.sources.config_file(), || args.sources.resolve(), tell),
    }
}

pub fn init(workdir: Option<&Path>) -> Result<(), Failure> {
    let draft = workdir.map_or_else(init::for_this_folder, init::from_gen_apidocs)?;
    write_new(&draft.files)?;
    draft.remarks.iter().for_each(|remark| terminal::status(remark));
    terminal::status(&format!(
        "wrote {}; next, run `apiref serve` or `apiref build`",
        count(draft.files.len(), "file")
    ));
    Ok(())
}

pub fn theme(folder: &Path) -> Result<(), Failure> {
    let files: Vec<_> =
        theme::built_in_files().into_iter().map(|(path, content)| (folder.join(path), content)).collect();
    write_new(&files)?;
    let folder = folder.display();
    terminal::status(&format!(
        "wrote {}; keep those that you change, and add to apiref.toml:",
        count(files.len(), "file")
    ));
    Ok(terminal::result(&format!("[theme]\ntemplates = \"{folder}/templates\"\nstatic = \"{folder}/static\"\n"))?)
}

/// Writes all of these files or, if any is there already, none.
fn write_new(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Diagnostic> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::error("exists", "this file is there already, so nothing was written")
            .at(Place::file(path.display())));
    }
    files.iter().try_for_each(|(path, content)| {
        let written =
            std::fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| std::fs::write(path, content));
        written.map_err(|cause| crate::files::unwritable(path, &cause))
    })
}
