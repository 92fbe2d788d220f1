//! How the configuration names types and fields.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use wildmatch::WildMatch;

use crate::model::Definition;

/// `Name`, `group/Name` or `group/version/Name`, where `*` matches any text and the core group is `core`.
/// In `exclude`, a field path may follow the name: `Widget.spec.debug`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Selector(pub String);

impl Selector {
    /// Whether it names this type.
    pub fn matches(&self, definition: &Definition) -> bool {
        // Most types are told apart by this alone, which spares taking the selector apart for each.
        if !self.0.ends_with(definition.name.as_str())
            && !self.0.contains('*')
            && self.0 != definition.full_name.as_str()
        {
            return false;
        }
        let (group, version, name) = self.parts();
        (glob(name, &definition.name) && is_in(group, version, definition)) || self.0 == definition.full_name.as_str()
    }

    /// The field path that it names in this type, if it names one.
    pub fn field_path(&self, definition: &Definition) -> Option<Vec<&str>> {
        let (group, version, rest) = self.parts();
        let (dot, _) = rest.match_indices('.').find(|(dot, _)| glob(&rest[..*dot], &definition.name))?;
        is_in(group, version, definition).then(|| rest[dot + 1..].split('.').collect())
    }

    /// Whether it spells a type's name out.
    pub fn is_exact(&self) -> bool {
        !self.parts().2.contains('*')
    }

    /// Whether it spells a version out.
    pub fn has_version(&self) -> bool {
        self.parts().1 != "*"
    }

    fn parts(&self) -> (&str, &str, &str) {
        let Some((rest, name)) = self.0.rsplit_once('/') else { return ("*", "*", &self.0) };
        let (group, version) = rest.split_once('/').unwrap_or((rest, "*"));
        (group, version, name)
    }
}

fn is_in(group: &str, version: &str, definition: &Definition) -> bool {
    glob(group, definition.group_label()) && glob(version, definition.version())
}

/// Whether the text matches a pattern in which `*` stands for any text.
pub fn glob(pattern: &str, text: &str) -> bool {
    pattern == "*" || pattern == text || (pattern.contains('*') && WildMatch::new(pattern).matches(text))
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
