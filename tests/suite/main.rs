//! The binary and the library on small inputs of our own. Tests that need more are ignored by default.

mod cluster;
mod commands;
mod configuration;
mod corpus;
mod crds;
mod diff;
mod docs;
mod examples;
mod formats;
mod inputs;
mod kubernetes;
mod limits;
mod markdown;
mod output;
mod project;
mod properties;
mod releases;
mod schemas;
mod serve;
mod untrusted;
