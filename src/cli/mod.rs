//! Arguments in, exit status out. Only this module prints.

mod args;
mod commands;
mod terminal;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};

use crate::config::Config;
use crate::diagnostic::Failure;
use crate::threads;

/// How a command that did its work ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Done,
    Findings,
}

impl Outcome {
    fn findings_if(has_findings: bool) -> Self {
        if has_findings { Self::Findings } else { Self::Done }
    }
}

/// Runs the command that the process was given.
pub fn run() -> ExitCode {
    match dispatch(Cli::parse().command) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        Err(Failure(errors)) => {
            terminal::diagnostics(&errors);
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command) -> Result<Outcome, Failure> {
    match command {
        // On one of the pool's threads, the stages follow each other without a hand-over.
        Command::Build(args) => return threads::run(|| commands::build(&args)),
        Command::Check(args) => return threads::run(|| commands::check(&args)),
        Command::Diff(args) => return threads::run(|| commands::diff(&args)),
        Command::Serve(args) => commands::serve(&args)?,
        Command::Init { from_gen_apidocs } => threads::run(|| commands::init(from_gen_apidocs.as_deref()))?,
        Command::Theme { folder } => commands::theme(&folder)?,
        Command::ConfigSchema => terminal::result(&Config::json_schema())?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "apiref", &mut script);
            terminal::result(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(Outcome::Done)
}
