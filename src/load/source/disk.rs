//! Files, folders and standard input.

use std::path::{Path, PathBuf};

use url::Url;

use super::{Contents, Opened, Source};
use crate::diagnostic::Diagnostic;
use crate::files::{self, unreadable};
use crate::walk;

pub const STDIN: &str = "<stdin>";

struct Disk {
    working_folder: PathBuf,
    /// Without links, so that no link leads out of them unnoticed.
    readable_folders: Vec<PathBuf>,
    /// The files of a folder that the user named, which may be links to anywhere.
    listed: foldhash::HashSet<Url>,
}

impl Disk {
    fn new(own_folder: Option<&Path>, root: Option<&Path>) -> Result<Self, Diagnostic> {
        let real = |folder: &Path| folder.canonicalize().map_err(|cause| unreadable(folder.display(), cause));
        let working_folder = real(Path::new("."))?;
        let mut readable_folders = own_folder.into_iter().chain(root).map(real).collect::<Result<Vec<_>, _>>()?;
        readable_folders.push(working_folder.clone());
        Ok(Self { working_folder, readable_folders, listed: Default::default() })
    }

    fn address(&self, path: &Path) -> Result<Url, Diagnostic> {
        let url = Url::from_file_path(self.working_folder.join(path));
        // Parsing resolves `..`, so that a file has one address however it is reached.
        url.ok()
            .and_then(|url| Url::parse(url.as_str()).ok())
            .ok_or_else(|| unreadable(path.display(), "not a usable path"))
    }
}

pub fn open(path: &Path, root: Option<&Path>) -> Result<Opened, Diagnostic> {
    if path.is_dir() {
        let mut disk = Disk::new(Some(path), root)?;
        let below =
            |file: &PathBuf| disk.address(&disk.readable_folders[0].join(file.strip_prefix(path).unwrap_or(file)));
        let addresses = walk::files(path)?.iter().map(below).collect::<Result<Vec<_>, _>>()?;
        disk.listed = addresses.iter().cloned().collect();
        return Ok(Opened { source: Box::new(disk), contents: Contents::Folder(addresses) });
    }
    let bytes = files::read_bytes(path.display(), path)?;
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let disk = Disk::new(Some(&folder), root)?;
    let address = disk.address(&disk.readable_folders[0].join(path.file_name().unwrap_or_default()))?;
    Ok(Opened { source: Box::new(disk), contents: Contents::File(address, bytes) })
}

pub fn open_stdin(root: Option<&Path>) -> Result<Opened, Diagnostic> {
    let bytes = files::read_stream(STDIN, std::io::stdin().lock(), 0)?;
    let disk = Disk::new(None, root)?;
    let address = disk.address(Path::new(STDIN))?;
    Ok(Opened { source: Box::new(disk), contents: Contents::File(address, bytes) })
}

impl Source for Disk {
    fn name(&self, address: &Url) -> String {
        match address.to_file_path() {
            Ok(path) => path.strip_prefix(&self.working_folder).unwrap_or(&path).display().to_string(),
            Err(()) => address.to_string(),
        }
    }

    fn read(&self, address: &Url) -> Result<Vec<u8>, Diagnostic> {
        let name = self.name(address);
        let Some(path) = address.to_file_path().ok().filter(|_| address.scheme() == "file") else {
            return Err(unreadable(name, "a reference in a local file causes no network request")
                .help("download the document, and add it to the inputs or refer to the copy"));
        };
        if !self.listed.contains(address) {
            let real = path.canonicalize().map_err(|cause| unreadable(&name, cause))?;
            if !self.readable_folders.iter().any(|folder| real.starts_with(folder)) {
                return Err(unreadable(name, "it is outside the working directory and the input's folder")
                    .help("allow a folder that holds it with `--root`"));
            }
            if !real.is_file() {
                return Err(unreadable(name, "it is not a regular file"));
            }
        }
        files::read_bytes(name, &path)
    }
}
