//! Results go to standard output, and everything else to standard error.

use std::io::{self, IsTerminal, Write};

use crate::diagnostic::{Diagnostic, Severity, printable};
use crate::text::count;

/// Past this many diagnostics with one code and message, the others are only counted.
const REPEATS_SHOWN: usize = 5;

/// A reader that has seen enough and closed the pipe is no trouble.
pub fn result(text: &str) -> Result<(), Diagnostic> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error("unwritable", format!("the result cannot be written: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Where even standard error fails, there is nobody left to tell.
fn tell(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

pub fn status(line: &str) {
    tell(&format!("{}\n", printable(line)));
}

pub fn diagnostics(all: &[Diagnostic]) {
    let has_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut alike: indexmap::IndexMap<(&str, &str), Vec<&Diagnostic>> = indexmap::IndexMap::new();
    all.iter().for_each(|diagnostic| alike.entry((diagnostic.code, &diagnostic.message)).or_default().push(diagnostic));
    let mut text = String::new();
    for same in alike.values() {
        for diagnostic in same.iter().take(REPEATS_SHOWN) {
            let shown = diagnostic.to_string();
            let colour = if diagnostic.severity == Severity::Error { 31 } else { 33 };
            text += &match shown.split_once(':').filter(|_| has_colour) {
                Some((label, rest)) => format!("\x1b[1;{colour}m{label}\x1b[0m:{rest}\n"),
                None => shown + "\n",
            };
        }
        if same.len() > REPEATS_SHOWN {
            text += &format!("  and the same in {} more\n", count(same.len() - REPEATS_SHOWN, "place"));
        }
    }
    tell(&text);
}
