//! Reading `apiref.toml`, and finding the files that it names.

use std::path::{Path, PathBuf};

use super::Config;
use crate::diagnostic::{Diagnostic, Place};
use crate::files;

/// The configuration that is read when no input is given.
pub const FILE_NAME: &str = "apiref.toml";

impl Config {
    /// Reads a configuration file.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let config = Self::parse(&path.display().to_string(), &files::read_text(path)?)?;
        Ok(Self { path: Some(path.to_owned()), ..config })
    }

    /// Reads a configuration's text, which diagnostics call `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        toml::from_str(text).map_err(|error| {
            let place = error.span().map_or_else(|| Place::file(name), |span| Place::offset(name, text, span.start));
            // serde words these as "unknown field `x`, expected one of `a`, `b`".
            let mut quoted = error.message().split('`').skip(1).step_by(2);
            match quoted.next().filter(|_| error.message().starts_with("unknown ")) {
                Some(wrong) => {
                    let what = if error.message().starts_with("unknown field") { "key" } else { "value" };
                    let known: Vec<&str> = quoted.collect();
                    let error = Diagnostic::error("config", format!("unknown {what} `{wrong}`")).at(place);
                    error.help(format!("the choices are {}", known.join(", "))).suggest(wrong, known)
                }
                None => Diagnostic::error("config", error.message().trim()).at(place),
            }
        })
    }

    /// The folder that the configuration's paths start from.
    pub fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// Where a path of the configuration leads.
    pub fn locate(&self, path: &Path) -> PathBuf {
        self.folder().join(path)
    }

    /// The folder to write to.
    pub fn output_folder(&self) -> PathBuf {
        self.locate(self.output.as_deref().unwrap_or(Path::new("public")))
    }

    /// The place of an entry, for a diagnostic: where the file first has this text.
    pub fn place_of(&self, entry: &str) -> Place {
        let path = self.path.as_deref().unwrap_or(Path::new(FILE_NAME));
        let text = self.path.as_deref().and_then(|path| files::read_text(path).ok()).unwrap_or_default();
        match text.find(&format!("\"{entry}\"")).or_else(|| text.find(entry)) {
            Some(offset) => Place::offset(path.display(), &text, offset),
            None => Place::file(path.display()),
        }
    }

    /// The warning for an entry that matches nothing in the API.
    pub fn unmatched(&self, key: &str, entry: &str) -> Diagnostic {
        Diagnostic::warning("unmatched-config", format!("`{entry}` in `{key}` matches nothing"))
            .at(self.place_of(entry))
    }

    /// The JSON Schema of the configuration file, for editors.
    pub fn json_schema() -> String {
        format!("{:#}\n", schemars::schema_for!(Self).to_value())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_key_or_value_suggests_the_right_one() {
        let cases = [
            (
                "title = 'x'\ninptus = []",
                "error[config]: unknown key `inptus`\n  --> a.toml:2:1\n  help: did you mean `inputs`?",
            ),
            (
                "layout = 'singel'",
                "error[config]: unknown value `singel`\n  --> a.toml:1:10\n  help: did you mean `single`?",
            ),
        ];
        for (text, expected) in cases {
            assert_eq!(Config::parse("a.toml", text).unwrap_err().to_string(), expected);
        }
    }
}
