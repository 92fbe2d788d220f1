//! One difference between two APIs. Serialised, it is an entry of `apiref diff --format json`.

use serde::Serialize;
use serde_json::Value;

use crate::model::{Definition, Operation, Provenance, Text, Trigger};

/// The sort of a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "docs/diff.md describes each")]
pub enum What {
    GroupAdded,
    GroupRemoved,
    VersionAdded,
    VersionRemoved,
    KindAdded,
    KindRemoved,
    DefinitionAdded,
    DefinitionRemoved,
    FieldAdded,
    FieldRemoved,
    OperationAdded,
    OperationRemoved,
    ParameterAdded,
    ParameterRemoved,
    BodyAdded,
    BodyRemoved,
    ResponseAdded,
    ResponseRemoved,
    HeaderAdded,
    HeaderRemoved,
    MediaTypeAdded,
    MediaTypeRemoved,
    AlternativeAdded,
    AlternativeRemoved,
    RequiredAdded,
    RequiredRemoved,
    EnumAdded,
    EnumRemoved,
    EnumValueAdded,
    EnumValueRemoved,
    RuleAdded,
    RuleRemoved,
    DeprecationAdded,
    DeprecationRemoved,
    TypeChanged,
    FormatChanged,
    DefaultChanged,
    LimitChanged,
    PatternChanged,
    SemanticsChanged,
    ServedChanged,
    StorageChanged,
    ScopeChanged,
    SecurityChanged,
    #[default]
    DescriptionChanged,
}

/// What identifies a definition from release to release.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeKey {
    /// As readers spell it; empty for a type without one.
    pub group: Text,
    /// Empty for a type without one.
    pub version: Text,
    /// The short name, or for a type without a group the full one.
    pub name: Text,
}

impl TypeKey {
    /// Nothing for a type whose name is not its author's, as that may change when nothing else does.
    pub fn of(definition: &Definition) -> Option<Self> {
        let name = if definition.group_version.is_some() { &definition.name } else { &definition.full_name };
        let key = || Self {
            group: definition.group_label().into(),
            version: definition.version().into(),
            name: name.clone(),
        };
        matches!(definition.provenance, Provenance::Declared | Provenance::Root | Provenance::Derived).then(key)
    }
}

/// What identifies an operation from release to release. The names of path parameters do not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OperationKey(Text, String, Trigger);

impl OperationKey {
    /// The key of an operation.
    pub fn of(operation: &Operation) -> Self {
        let unnamed = operation.path.split('{').map(|piece| piece.split_once('}').map_or(piece, |(_, after)| after));
        let trigger = match &operation.trigger {
            Trigger::Callback { name, after } => {
                Trigger::Callback { name: name.clone(), after: after.split('{').next().unwrap_or_default().into() }
            }
            other => other.clone(),
        };
        Self(operation.method.clone(), unnamed.collect::<Vec<_>>().join("{}"), trigger)
    }
}

/// A kind that a change in one of its types reaches, and the path there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Affected {
    /// The kind's `apiVersion`.
    #[serde(rename = "apiVersion")]
    pub api_version: Text,
    /// The kind's name.
    pub kind: Text,
    /// The shortest path from the kind to the change.
    pub field: Text,
    /// The kind.
    #[serde(skip)]
    pub key: TypeKey,
}

/// One difference. Only the places that apply to it are set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Change {
    /// Its sort.
    pub change: What,
    /// Whether a client that worked may now fail.
    pub breaking: bool,
    /// Whether it is in an alpha version, which promises nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alpha: bool,
    /// The API group, which is empty for the core group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<Text>,
    /// The API version.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub version: Text,
    /// The short name of the kind or definition.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub definition: Text,
    /// The path of the field within the definition, body or parameter.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub field: Text,
    /// The operation's method.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub method: Text,
    /// The operation's path.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub path: Text,
    /// The name of the parameter or header.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub parameter: Text,
    /// The status of the response.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub response: Text,
    /// The value before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old: Option<Value>,
    /// The value after.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new: Option<Value>,
    /// What happened, in words that follow the place's name.
    pub summary: String,
    /// The kinds that hold the definition.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub affects: Vec<Affected>,
    /// The definition or, for an operation, its kind.
    #[serde(skip)]
    pub type_key: Option<TypeKey>,
    /// The operation.
    #[serde(skip)]
    pub operation_key: Option<OperationKey>,
    /// Whether a larger change says it already, as a new kind does its operations.
    #[serde(skip)]
    pub implied: bool,
    /// Whether it is one of the enums that a whole release gained or lost.
    #[serde(skip)]
    pub wholesale: bool,
}

impl Change {
    pub(super) fn order(&self) -> impl Ord + use<'_> {
        let place = (&self.group, &self.version, &self.definition, &self.path, &self.method);
        (place, &self.response, &self.parameter, &self.field, self.change, &self.summary, &self.type_key)
    }

    /// The `apiVersion` that it is in, or nothing.
    pub fn api_version(&self) -> Text {
        match self.group.as_deref() {
            Some("") | None => self.version.clone(),
            Some(group) if self.version.is_empty() => group.into(),
            Some(group) => ecow::eco_format!("{group}/{}", self.version),
        }
    }
}
