//! Finding the user's files in a folder.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::diagnostic::Diagnostic;
use crate::files::unreadable;
use crate::manifest::{self, Manifest};

/// The files below a folder in a fixed order, without what is hidden and without apiref's own output.
/// A link to a file counts as that file; a link to a folder is not followed.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    files_except(folder, &[])
}

/// Like [`files`], without anything of these names.
pub fn files_except(folder: &Path, names: &[&str]) -> Result<Vec<PathBuf>, Diagnostic> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".")
            || names.iter().any(|name| entry.file_name() == *name);
        let is_output = entry.file_type().is_dir() && entry.path().join(manifest::FILE_NAME).exists();
        entry.depth() == 0 || !(is_hidden || is_output)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|cause| unreadable(folder.display(), cause))?;
        if entry.file_type().is_file() || (entry.path_is_symlink() && entry.path().is_file()) {
            files.push(entry.into_path());
        }
    }
    // The folder itself may be an output too.
    let written: foldhash::HashSet<PathBuf> =
        Manifest::read(folder).unwrap_or_default().paths().map(|path| folder.join(path)).collect();
    files.retain(|path| !written.contains(path) && !path.ends_with(manifest::FILE_NAME));
    Ok(files)
}
