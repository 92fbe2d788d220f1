//! What an example is for, and which fields that leaves out.

use serde_json::Value;

use crate::model::{Api, Flat, Keyword, Schema};

/// What an example is for, which decides its optional fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// The least that is valid.
    Manifest,
    /// What a client sends: no read-only fields, and optional ones where the spec has an example.
    Request,
    /// What a server returns: no write-only fields, and the optional ones near the top.
    Response,
    /// A type on its own: a few optional fields.
    Document,
}

impl Purpose {
    /// Whether a field only goes the other way.
    pub(super) fn leaves_out(self, api: &Api, field: &Schema) -> bool {
        match self {
            Self::Manifest | Self::Request => api.flatten(field).flag(&Keyword::ReadOnly),
            Self::Response => api.flatten(field).flag(&Keyword::WriteOnly),
            Self::Document => false,
        }
    }

    /// An author's example without such fields.
    pub(super) fn trimmed(self, api: &Api, flat: &Flat, example: &Value) -> Value {
        let inner = |schema: Option<&Schema>, value: &Value| {
            schema.map_or_else(|| value.clone(), |schema| self.trimmed(api, &api.flatten(schema), value))
        };
        let field = |name: &str| flat.layers.iter().find_map(|layer| layer.field(name));
        match example {
            _ if self == Self::Document => example.clone(),
            Value::Object(entries) => {
                let kept = entries.iter().filter(|(name, _)| !field(name).is_some_and(|of| self.leaves_out(api, of)));
                kept.map(|(name, entry)| (name.clone(), inner(field(name), entry))).collect()
            }
            Value::Array(items) => items.iter().map(|item| inner(flat.items(), item)).collect(),
            _ => example.clone(),
        }
    }
}
