//! `api.json`: the model itself, as `--format json` writes it and each release keeps it.

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Place};
use crate::load::parse::json_error;
use crate::model::{Api, Operation};

/// The version of the format that is written. Every earlier one must stay readable.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored<T> {
    apiref_format: u32,
    api: T,
}

/// Whether a text sets out to be an `api.json`.
pub fn looks_like(text: &str) -> bool {
    let start = text.trim_start().strip_prefix('{');
    // Tools that sort keys put the version last.
    let ends = [
        start.map(|rest| &rest[..rest.floor_char_boundary(64)]),
        start.map(|rest| &rest[rest.floor_char_boundary(rest.len().saturating_sub(64))..]),
    ];
    ends.into_iter().flatten().any(|end| end.contains("\"apirefFormat\""))
}

/// The model as the text of an `api.json`.
pub fn write(api: &Api) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(&Stored { apiref_format: FORMAT, api }).expect("the model has only string keys");
    bytes.push(b'\n');
    bytes
}

/// The model in the text of an `api.json`, which diagnostics call `name`.
pub fn read(name: &str, text: &str) -> Result<Api, Diagnostic> {
    // The model wraps each level of a schema in a few of its own, so JSON's usual limit is too tight for it.
    let mut parser = serde_json::Deserializer::from_str(text);
    parser.disable_recursion_limit();
    let stored =
        if nests_too_deep(text) { serde_json::from_str(text) } else { Stored::<Api>::deserialize(&mut parser) };
    let format = match &stored {
        Ok(stored) => Some(stored.apiref_format),
        Err(_) => {
            serde_json::from_str::<Stored<Option<serde::de::IgnoredAny>>>(text).ok().map(|found| found.apiref_format)
        }
    };
    if let Some(newer) = format.filter(|format| *format > FORMAT) {
        let message = format!("this file has format {newer}, and this apiref reads formats up to {FORMAT}");
        return Err(Diagnostic::error("newer-format", message).at(Place::file(name)).help("upgrade apiref"));
    }
    let mut api = stored.map_err(|error| json_error(name, &error))?.api;
    if !ids_are_in_range(&mut api) {
        return Err(Diagnostic::error("malformed", "an index in this file points at nothing").at(Place::file(name)));
    }
    api.definitions.iter_mut().for_each(|definition| definition.origin = name.into());
    Ok(api)
}

fn nests_too_deep(text: &str) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    text.bytes().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > 4 * crate::model::MAX_DEPTH + 16
    })
}

fn ids_are_in_range(api: &mut Api) -> bool {
    let (definitions, parameters) = (api.definitions.len(), api.parameters.len());
    let mut in_range = api.operations.iter_mut().flat_map(Operation::parameters_mut).all(|id| id.0 < parameters);
    in_range &=
        api.operations.iter().filter_map(|operation| operation.owner.as_ref()).all(|owner| owner.kind.0 < definitions);
    for outermost in api.schemas_mut() {
        outermost.walk(&mut |schema| in_range &= schema.targets().all(|id| id.0 < definitions));
    }
    in_range
}
