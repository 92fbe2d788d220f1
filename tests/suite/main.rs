//! The binary and the library on small inputs of our own. Nothing here needs the network or a corpus.

mod commands;
mod configuration;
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
