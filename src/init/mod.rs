//! A first `apiref.toml`: for the specs in a folder, or from another tool's configuration.

mod gen_apidocs;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use gen_apidocs::from_gen_apidocs;
use rayon::prelude::*;

use crate::diagnostic::Diagnostic;
use crate::walk;
use crate::{config, files, load};

/// Folders that hold other people's specs, or copies for tests.
const NOT_OWN: [&str; 6] = ["node_modules", "vendor", "target", "third_party", "testdata", "fixtures"];

/// Files to write into the working directory, and what their author should know.
#[derive(Debug, Default)]
pub struct Draft {
    /// Each path and its content.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// A line each.
    pub remarks: Vec<String>,
}

fn quoted(text: impl AsRef<str>) -> String {
    toml::Value::from(text.as_ref()).to_string()
}

fn quoted_path(path: &Path) -> String {
    quoted(path.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

/// A configuration for the specs below the working directory.
pub fn for_this_folder() -> Result<Draft, Diagnostic> {
    let all = walk::files_except(Path::new("."), &NOT_OWN)?;
    let is_spec =
        |path: &&PathBuf| files::has_extension(path, &["json", "yaml", "yml", "go"]) && load::describes_an_api(path);
    let specs: Vec<&Path> = all.par_iter().filter(is_spec).map(|path| path.strip_prefix(".").unwrap_or(path)).collect();
    let mut by_folder: BTreeMap<&Path, Vec<&Path>> = BTreeMap::new();
    specs.iter().for_each(|path| by_folder.entry(path.parent().unwrap_or(path)).or_default().push(path));
    // A folder of several is named itself, so that the next spec in it is found too.
    let inputs = by_folder
        .into_iter()
        .flat_map(|(folder, files)| if files.len() > 1 && folder != Path::new("") { vec![folder] } else { files });
    let inputs: String = inputs.map(|path| format!("  {},\n", quoted_path(path))).collect();
    let samples = ["config/samples", "examples", "samples"].into_iter().find(|folder| Path::new(folder).is_dir());
    let examples =
        samples.map_or("# examples = [\"config/samples\"]".into(), |folder| format!("examples = [{}]", quoted(folder)));
    let text = format!(
        "# `apiref config-schema` prints every key that this file can have.

# Files, folders or URLs, which together describe one API.
inputs = [\n{inputs}]

# Manifests to show on their kinds' pages. They are checked against the schema.
{examples}

# title = \"My API\"
# output = \"public\"
# base_url = \"https://example.com/api/\"

# Pages for an existing docs site, instead of a site of their own:
# format = \"markdown\"
# flavor = \"hugo\"  # or commonmark, mkdocs, docusaurus
"
    );
    let remark = match specs.len() {
        0 => "found no spec below this folder; add yours to `inputs`".to_owned(),
        1 => format!("found {}", specs[0].display()),
        found => format!("found {found} specs; take out of `inputs` any that is not part of this API"),
    };
    Ok(Draft { files: vec![(config::FILE_NAME.into(), text.into_bytes())], remarks: vec![remark] })
}
