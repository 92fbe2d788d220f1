//! What a file is, told from its content.

use std::path::Path;

use rayon::prelude::*;
use url::Url;

use super::document::Document;
use super::formats::{Format, go, stored};
use super::library::into_documents;
use super::source::Source;
use super::{helm, parse};
use crate::diagnostic::{Diagnostic, Failure};
use crate::files;
use crate::model::{Api, Definition};

/// Words of which every format but a bare schema has one.
const SIGNS: [&str; 7] =
    ["ResourceDefinition", "openapi", "swagger", "json-schema.org", "SwaggerDoc", "apirefFormat", "\"definitions\""];

pub enum Found {
    Nothing,
    Documents(Vec<(Format, Document)>, Vec<Diagnostic>),
    Stored(Api),
    Descriptions(Vec<Definition>),
}

/// A file that the user named, so that whatever is wrong with it is an error.
pub fn named_file(name: &str, address: &Url, bytes: &[u8]) -> Result<Found, Diagnostic> {
    recognise(name, address, &files::decode(name, bytes)?, true)
}

/// The files of a folder. Bare schemas count only if nothing else is there, as they may be fragments.
pub fn folder(source: &dyn Source, addresses: &[Url]) -> Result<Vec<Found>, Failure> {
    let pass = |bare_schemas| {
        let each = |address| file_in_folder(&source.name(address), address, source.read(address), bare_schemas);
        Failure::gather(addresses.par_iter().with_max_len(1).map(each).collect::<Vec<_>>())
    };
    let found = pass(false)?;
    if found.iter().all(|found| matches!(found, Found::Nothing)) { pass(true) } else { Ok(found) }
}

/// Whether a file says that it is an API description, as one in a folder has to.
pub fn describes_an_api(path: &Path) -> bool {
    let Some(address) = std::path::absolute(path).ok().and_then(|path| Url::from_file_path(path).ok()) else {
        return false;
    };
    !matches!(file_in_folder("", &address, files::read_bytes("", path), false), Ok(Found::Nothing) | Err(_))
}

/// A file that cannot be parsed is an error only if it sets out to be an API description.
fn file_in_folder(
    name: &str,
    address: &Url,
    bytes: Result<Vec<u8>, Diagnostic>,
    bare_schemas: bool,
) -> Result<Found, Diagnostic> {
    let is_data = files::has_extension(address.path(), &["json", "yaml", "yml"]);
    let bytes = match bytes {
        Err(_) if !is_data => return Ok(Found::Nothing),
        other => other?,
    };
    let decoded = files::decode(name, &bytes);
    // A file in the wrong encoding still shows what it sets out to be.
    let text = decoded.as_deref().map_or_else(|_| String::from_utf8_lossy(&bytes), Into::into);
    let has_sign = SIGNS.iter().any(|sign| text.contains(sign));
    if !(has_sign || (bare_schemas && is_data)) {
        return Ok(Found::Nothing);
    }
    match decoded.as_ref().map_err(Clone::clone).and_then(|text| recognise(name, address, text, bare_schemas)) {
        Err(_) if !(go::looks_like(&text) || (is_data && sets_out_to_be_an_api(&text))) => Ok(Found::Nothing),
        other => other,
    }
}

fn sets_out_to_be_an_api(text: &str) -> bool {
    let is_yaml_sign = |line: &str| {
        let (key, value) = line.split_once(':').unwrap_or_default();
        matches!(key, "openapi" | "swagger")
            || (key.trim_start_matches([' ', '-']) == "kind" && key.len() <= 6 && value.contains("ResourceDefinition"))
    };
    let json_signs = [
        "\"openapi\"",
        "\"swagger\"",
        "\"swaggerVersion\"",
        "\"definitions\"",
        "\"openAPIV3Schema\"",
        "\"apirefFormat\"",
    ];
    text.contains("json-schema.org/")
        || text.lines().any(is_yaml_sign)
        || json_signs.iter().any(|sign| text.contains(sign))
}

fn recognise(name: &str, address: &Url, text: &str, bare_schemas: bool) -> Result<Found, Diagnostic> {
    if stored::looks_like(text) {
        return stored::read(name, text).map(Found::Stored);
    }
    if !text.starts_with('{') && go::looks_like(text) {
        return go::read(name, text).map(Found::Descriptions);
    }
    let (roots, mut warnings) = match parse::documents(name, text) {
        Err(error) if error.code == "syntax" && is_helm_template(text) => {
            let (yaml, warnings) = helm::to_yaml(name, text)?;
            (parse::documents(name, &yaml)?, warnings)
        }
        other => (other?, Vec::new()),
    };
    let (documents, repeated_keys) = into_documents(name, address, roots);
    warnings.extend(repeated_keys);
    let with_format = |document: Document| Some((Format::of(document.top())?, document));
    let mut documents: Vec<_> = documents.into_iter().filter_map(with_format).collect();
    documents.retain(|(format, _)| bare_schemas || *format != Format::BareSchema);
    Ok(if documents.is_empty() { Found::Nothing } else { Found::Documents(documents, warnings) })
}

fn is_helm_template(text: &str) -> bool {
    text.contains("{{")
        && [".Values", ".Release", ".Chart", ".Capabilities", "{{-", "{{ include"]
            .iter()
            .any(|sign| text.contains(sign))
}
