//! A static API reference generator for Kubernetes, CRDs, OpenAPI, Swagger and JSON Schema.
//!
//! [`build::build`] runs every stage and returns the site's files, which [`output::Folder`] writes.
//! [`build::model`] stops at the [`model`], and [`diff::diff`] compares two of those.
//!
//! ```
//! use apiref::build::{Sources, build};
//! use apiref::config::Config;
//! use apiref::load::Input;
//! use apiref::output::Folder;
//!
//! # fn main() -> anyhow::Result<()> {
//! let scratch = tempfile::tempdir()?;
//! let spec = scratch.path().join("pets.yaml");
//! std::fs::write(&spec, "swagger: '2.0'\ndefinitions: {Pet: {properties: {name: {type: string}}}}")?;
//!
//! let config = Config { title: Some("Pets".into()), ..Config::default() };
//! let built = build(&config, &Sources::new(vec![Input::Path(spec)], [])?)?;
//! assert!(built.warnings.is_empty());
//! assert_eq!(built.api.definitions[0].name, "Pet");
//!
//! let mut folder = Folder::open(&scratch.path().join("public"), false)?;
//! folder.create()?;
//! folder.write(built.contents())?;
//! assert!(folder.path().join("pet.html").exists());
//! # Ok(())
//! # }
//! ```
//!
//! Data flows one way: each module below imports only from those above it.

#![warn(missing_docs)]

pub mod diagnostic;
mod memo;
mod threads;

pub mod files;

pub mod manifest;

pub mod walk;

pub mod model;

pub mod config;

pub mod load;

pub mod resolve;

pub mod text;

pub mod diff;
pub mod examples;

pub mod theme;

pub mod plan;

pub mod view;

mod search;

pub mod render;

pub mod output;

pub mod build;

pub mod init;
pub mod serve;

pub mod cli;
