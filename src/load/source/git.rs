//! Files as a git commit has them, read through the `git` program without touching the work tree.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;

use indexmap::IndexMap;
use percent_encoding::percent_decode_str;
use url::Url;

use super::{Contents, Opened, Source};
use crate::diagnostic::Diagnostic;
use crate::files::{self, unreadable};

/// One commit. A reference can reach any of its files, and nothing else.
struct Commit {
    revision: String,
    /// The object id and size of each file, by its path from the top of the repository.
    blobs: IndexMap<String, (String, u64)>,
    /// A running `git cat-file --batch`.
    reader: Mutex<(Child, BufReader<ChildStdout>)>,
}

fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(arguments);
    command
}

fn output(name: &str, folder: &Path, arguments: &[&str]) -> Result<String, Diagnostic> {
    match git(folder, arguments).output() {
        Ok(done) if done.status.success() => Ok(String::from_utf8_lossy(&done.stdout).into_owned()),
        Ok(done) => Err(unreadable(name, String::from_utf8_lossy(&done.stderr).trim())
            .help("in a shallow clone, fetch the branch or the tags first")),
        Err(cause) => Err(unreadable(name, format!("git cannot be run: {cause}"))),
    }
}

/// The tags that match a pattern and have a path, in the repository that holds `folder`.
pub fn tags(folder: &Path, pattern: &str, path: &str) -> Result<Vec<String>, Diagnostic> {
    let has = |object: String| output(pattern, folder, &["cat-file", "-e", "--end-of-options", &object]).is_ok();
    let has_path = |tag: &&str| has(format!("{tag}:./{path}")) || has(format!("{tag}:{path}"));
    Ok(output(pattern, folder, &["tag", "--list", "--", pattern])?
        .lines()
        .filter(has_path)
        .map(str::to_owned)
        .collect())
}

pub fn open(folder: &Path, revision: &str, path: &str) -> Result<Opened, Diagnostic> {
    let name = format!("git:{revision}:{path}");
    let listing =
        output(&name, folder, &["ls-tree", "-r", "-z", "--long", "--full-tree", "--end-of-options", revision])?;
    let blobs: IndexMap<_, _> = listing.split('\0').filter_map(regular_file).collect();
    let prefix = output(&name, folder, &["rev-parse", "--show-prefix"])?;
    let mut child = git(folder, &["cat-file", "--batch"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|cause| unreadable(&name, cause))?;
    let answers = BufReader::new(child.stdout.take().expect("its output is piped"));
    let commit = Commit { revision: revision.into(), blobs, reader: Mutex::new((child, answers)) };

    // A path starts from the working directory, as it does elsewhere; failing that from the top, as it does in git.
    for start in [prefix.trim_end_matches('\n'), ""] {
        let address = commit.address(&format!("{start}{path}"));
        let wanted = path_of(&address);
        if commit.blobs.contains_key(&wanted) {
            let bytes = commit.read(&address)?;
            return Ok(Opened { source: Box::new(commit), contents: Contents::File(address, bytes) });
        }
        let is_shown = |below: &Path| !below.iter().any(|step| step.as_encoded_bytes().starts_with(b"."));
        let below = commit.blobs.keys().filter(|file| Path::new(file).strip_prefix(&wanted).is_ok_and(is_shown));
        let addresses: Vec<Url> = below.map(|file| commit.address(file)).collect();
        if !addresses.is_empty() {
            return Ok(Opened { source: Box::new(commit), contents: Contents::Folder(addresses) });
        }
    }
    Err(unreadable(name, format!("`{revision}` has no such file or folder")))
}

/// Reads `100644 blob <id> <size>\t<path>`.
fn regular_file(line: &str) -> Option<(String, (String, u64))> {
    let (details, path) = line.split_once('\t')?;
    match details.split_whitespace().collect::<Vec<_>>()[..] {
        [mode, "blob", id, size] if mode.starts_with("100") => Some((path.into(), (id.into(), size.parse().ok()?))),
        _ => None,
    }
}

fn path_of(address: &Url) -> String {
    percent_decode_str(address.path().trim_matches('/')).decode_utf8_lossy().into_owned()
}

impl Commit {
    fn address(&self, path: &str) -> Url {
        // The host keeps the files of two commits apart.
        let host = xxhash_rust::xxh3::xxh3_64(self.revision.as_bytes());
        let mut address = Url::parse(&format!("git://{host:x}/")).expect("a valid URL");
        address.set_path(&path.replace('%', "%25"));
        address
    }

    fn blob(&self, id: &str, size: u64) -> io::Result<Vec<u8>> {
        let (child, answers) = &mut *self.reader.lock().expect("no reader panics");
        writeln!(child.stdin.as_mut().expect("its input is piped"), "{id}")?;
        answers.skip_until(b'\n')?;
        let mut bytes = vec![0; size as usize + 1];
        answers.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

impl Source for Commit {
    fn name(&self, address: &Url) -> String {
        format!("git:{}:{}", self.revision, path_of(address))
    }

    fn read(&self, address: &Url) -> Result<Vec<u8>, Diagnostic> {
        let name = self.name(address);
        let blob = self.blobs.get(&path_of(address)).filter(|_| address.scheme() == "git");
        let (id, size) = blob.ok_or_else(|| unreadable(&name, "the commit has no such file"))?;
        files::check_size(&name, *size)?;
        self.blob(id, *size).map_err(|cause| unreadable(name, cause))
    }
}

impl Drop for Commit {
    fn drop(&mut self) {
        if let Ok((child, _)) = self.reader.get_mut() {
            // Waiting closes its input, which ends it. There is nothing to do if that fails.
            child.wait().ok();
        }
    }
}
