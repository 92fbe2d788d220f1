//! Reading the user's files as text, within the size limit.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Place};

/// The most that one file or stream may hold.
pub const MAX_BYTES: u64 = 256 << 20;

/// The error for a source that could not be read.
pub fn unreadable(name: impl Display, cause: impl Display) -> Diagnostic {
    Diagnostic::error("unreadable", format!("cannot be read: {cause}")).at(Place::file(name))
}

/// The error for a file that could not be written.
pub fn unwritable(path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::error("unwritable", format!("cannot be written: {cause}")).at(Place::file(path.display()))
}

/// Refuses a source of this size if it is past the limit.
pub fn check_size(name: impl Display, size: u64) -> Result<(), Diagnostic> {
    if size <= MAX_BYTES {
        return Ok(());
    }
    Err(Diagnostic::error("too-large", format!("larger than the limit of {} MiB", MAX_BYTES >> 20))
        .at(Place::file(name)))
}

/// Reads a stream to its end, or to the limit. `expected` is its size where that is known, and otherwise 0.
pub fn read_stream(name: impl Display, stream: impl Read, expected: u64) -> Result<Vec<u8>, Diagnostic> {
    check_size(&name, expected)?;
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(&name, cause))?;
    check_size(name, bytes.len() as u64).map(|()| bytes)
}

/// Reads a file, which diagnostics call `name`.
pub fn read_bytes(name: impl Display, path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let open = || -> io::Result<_> {
        let file = File::open(path)?;
        Ok((file.metadata()?.len(), file))
    };
    let (size, file) = open().map_err(|cause| unreadable(&name, cause))?;
    read_stream(name, file, size)
}

/// Decodes UTF-8, or UTF-16 that has a byte-order mark.
pub fn decode(name: impl Display, bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, encoding, true) => Err(Diagnostic::error("encoding", format!("not valid {}", encoding.name()))
            .at(Place::offset(name, &text, text.find('\u{fffd}').unwrap_or_default()))
            .help("save the file as UTF-8")),
    }
}

/// Reads a file as text, with `\n` for its line ends.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    Ok(decode(path.display(), &read_bytes(path.display(), path)?)?.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Whether a file's name ends in one of these extensions, in any case.
pub fn has_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    path.as_ref().extension().is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}
