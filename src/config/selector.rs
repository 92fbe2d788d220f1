//! How the configuration names types and fields.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use wildmatch::WildMatch;

use crate::model::Definition;

/// `Name`, `group/Name` or `group/version/Name`, where `*` matches any text and the core group is `core`.
/// In `exclude`, a field path may follow the name: `Widget.spec.debug`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub struct Selector {
    written: String,
    group: String,
    version: String,
    name: String,
}

impl From<String> for Selector {
    fn from(written: String) -> Self {
        let (place, name) = written.rsplit_once('/').unwrap_or(("*", &written));
        let (group, version) = place.split_once('/').unwrap_or((place, "*"));
        Self { group: group.into(), version: version.into(), name: name.into(), written }
    }
}

impl Selector {
    /// As the configuration has it.
    pub fn as_str(&self) -> &str {
        &self.written
    }

    /// Whether it names this type.
    pub fn matches(&self, definition: &Definition) -> bool {
        (glob(&self.name, &definition.name) && self.is_in_place(definition)) || definition.full_name == self.written
    }

    /// The field path that it names in this type, if it names one.
    pub fn field_path(&self, definition: &Definition) -> Option<Vec<&str>> {
        let (dot, _) = self.name.match_indices('.').find(|(dot, _)| glob(&self.name[..*dot], &definition.name))?;
        self.is_in_place(definition).then(|| self.name[dot + 1..].split('.').collect())
    }

    /// Whether it spells a type's name out.
    pub fn is_exact(&self) -> bool {
        !self.name.contains('*')
    }

    /// Whether it spells a version out.
    pub fn has_version(&self) -> bool {
        self.version != "*"
    }

    fn is_in_place(&self, definition: &Definition) -> bool {
        glob(&self.group, definition.group_label()) && glob(&self.version, definition.version())
    }
}

/// Whether the text matches a pattern in which `*` stands for any text.
pub fn glob(pattern: &str, text: &str) -> bool {
    pattern == "*" || pattern == text || (pattern.contains('*') && WildMatch::new(pattern).matches(text))
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}
