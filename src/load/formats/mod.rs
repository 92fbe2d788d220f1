//! The formats, a file each, and how they are told apart.

mod crd;
mod custom_operations;
pub mod go;
mod json_schema;
mod openapi;
mod openapi_operation;
mod openapi_service;
pub mod stored;
mod swagger1;

use super::document::At;
use super::reader::Reader;
use crate::diagnostic::Diagnostic;

pub use custom_operations::served_by_every_cluster;
pub use swagger1::declarations as swagger1_declarations;

/// The format of a JSON or YAML document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Swagger 2.0 or OpenAPI 3.
    OpenApi,
    Swagger1,
    /// A CustomResourceDefinition, a Crossplane XRD, or a list that holds one.
    Crd,
    JsonSchema,
    /// A schema that does not say that it is one. In a folder it may be another document's fragment.
    BareSchema,
}

impl Format {
    pub fn of(top: At) -> Option<Self> {
        let is_version = |key| top.text(key).starts_with(|c: char| c.is_ascii_digit());
        let holds_object = |key: &&str| top.get(key).is_some_and(|at| at.node.is_object());
        let has_schemas = ["properties", "definitions", "$defs", "patternProperties", "items"].iter().any(holds_object);
        if is_version("openapi") || is_version("swagger") {
            Some(Self::OpenApi)
        } else if is_version("swaggerVersion") {
            Some(Self::Swagger1)
        } else if !crd::definitions_in(top).is_empty() {
            Some(Self::Crd)
        } else if top.text("$schema").contains("json-schema.org") {
            Some(Self::JsonSchema)
        } else if top.has("apiVersion") && top.has("kind") {
            None
        } else if holds_object(&"paths") && top.has("info") {
            Some(Self::OpenApi)
        } else {
            (has_schemas || ["oneOf", "anyOf", "allOf"].iter().any(|key| top.has(key))).then_some(Self::BareSchema)
        }
    }
}

/// Reads these documents into the reader's model. `cluster` is [`served_by_every_cluster`], needed with CRDs.
pub fn read_all<'a>(
    reader: &mut Reader<'a>,
    documents: &[(Format, At<'a>)],
    cluster: Option<At<'a>>,
) -> Result<(), Diagnostic> {
    let templates = cluster.map(|top| reader.read_operation_templates(top));
    // Names come first, so that a schema is known by its declared name whichever reference reaches it.
    for &(format, top) in documents {
        match format {
            Format::OpenApi => reader.declare_openapi(top),
            Format::Swagger1 => reader.declare_swagger1(top),
            Format::JsonSchema | Format::BareSchema => reader.declare_json_schema(top),
            Format::Crd => {}
        }
    }
    reader.read_definitions();
    for &(format, top) in documents {
        match (format, &templates) {
            (Format::OpenApi, _) => reader.read_openapi(top),
            (Format::Swagger1, _) => reader.read_swagger1(top),
            (Format::JsonSchema | Format::BareSchema, _) => reader.read_json_schema(top),
            (Format::Crd, Some(templates)) => reader.read_crds(top, templates)?,
            (Format::Crd, None) => unreachable!("the caller supplies the cluster's part with any CRD"),
        }
    }
    reader.read_definitions();
    Ok(())
}

/// Adds the items that the list lacks.
fn merge<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
