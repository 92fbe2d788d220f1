//! Where documents come from, and how far a `$ref` may reach from there.

mod disk;
mod git;
mod web;

use std::fmt;
use std::path::{Path, PathBuf};

pub use git::tags as git_tags;
use url::Url;

use crate::diagnostic::Diagnostic;

/// Something that the user names as an API description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A file or a folder.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// An `http` or `https` URL.
    Url(Url),
    /// A file or a folder as a git commit has it.
    Git {
        /// A folder in the repository, which `path` starts from.
        folder: PathBuf,
        /// A branch, tag or commit.
        revision: String,
        /// The file or folder.
        path: String,
    },
}

impl Input {
    /// Reads the way that users write an input. A relative path starts from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Self {
        if text == "-" {
            Self::Stdin
        } else if let Some((revision, path)) = text.strip_prefix("git:").and_then(|rest| rest.split_once(':')) {
            Self::Git { folder: folder.into(), revision: revision.into(), path: path.into() }
        } else if let Some(url) = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https")) {
            Self::Url(url)
        } else {
            Self::Path(folder.join(text))
        }
    }

    /// Opens the input. `root` is a further folder that its references may read.
    pub(super) fn open(&self, root: Option<&Path>) -> Result<Opened, Diagnostic> {
        match self {
            Self::Path(path) => disk::open(path, root),
            Self::Stdin => disk::open_stdin(root),
            Self::Url(url) => web::open(url),
            Self::Git { folder, revision, path } => git::open(folder, revision, path),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::Stdin => f.write_str(disk::STDIN),
            Self::Url(url) => f.write_str(&web::without_secrets(url)),
            Self::Git { revision, path, .. } => write!(f, "git:{revision}:{path}"),
        }
    }
}

/// An input, ready to be read.
pub(super) struct Opened {
    pub source: Box<dyn Source>,
    pub contents: Contents,
}

pub(super) enum Contents {
    /// One file that the user named, and its bytes.
    File(Url, Vec<u8>),
    /// The files of a folder, of which some may describe no API.
    Folder(Vec<Url>),
}

impl Contents {
    pub fn addresses(&self) -> &[Url] {
        match self {
            Self::File(address, _) => std::slice::from_ref(address),
            Self::Folder(addresses) => addresses,
        }
    }
}

/// A place that holds documents.
pub(super) trait Source: Send + Sync {
    /// What diagnostics call a document.
    fn name(&self, address: &Url) -> String;

    /// Reads a document, unless it lies beyond what this source may reach.
    fn read(&self, address: &Url) -> Result<Vec<u8>, Diagnostic>;
}
