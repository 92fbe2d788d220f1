//! Builds a reference through the library: `cargo run --example embed -- SPEC FOLDER`.

use std::path::PathBuf;

use anyhow::Context;
use apiref::build::{Sources, build};
use apiref::config::Config;
use apiref::load::Input;
use apiref::output::Folder;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let (spec, output) = arguments.next().zip(arguments.next()).context("name a spec and a folder")?;

    let built = build(&Config::default(), &Sources::new(vec![Input::Path(spec)], [])?)?;
    built.warnings.iter().for_each(|warning| eprintln!("{warning}"));

    let mut folder = Folder::open(&output, false)?;
    folder.create()?;
    folder.write(built.contents())?;
    Ok(())
}
