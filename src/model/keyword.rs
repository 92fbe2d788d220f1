//! The schema keywords whose value is plain data, under one spelling for every format.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::Text;

/// A keyword, named as in JSON Schema 2020-12. Older spellings are translated when loading.
#[derive(Clone, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::AsRefStr)]
#[strum(serialize_all = "camelCase")]
#[allow(missing_docs, reason = "each is the keyword of its name")]
pub enum Keyword {
    Default,
    Enum,
    Const,
    /// Always a list; `example` becomes a list of one.
    Examples,
    Minimum,
    /// Always a number, never draft 4's flag.
    ExclusiveMinimum,
    Maximum,
    ExclusiveMaximum,
    MultipleOf,
    MinLength,
    MaxLength,
    Pattern,
    MinItems,
    MaxItems,
    UniqueItems,
    MinContains,
    MaxContains,
    MinProperties,
    MaxProperties,
    /// Only ever `false`: no fields but those listed. A schema for them is [`Schema::values`](super::Schema::values).
    AdditionalProperties,
    /// Only ever `false`: no items after the tuple.
    AdditionalItems,
    /// From a field's name to the names that it needs beside it.
    DependentRequired,
    Deprecated,
    ReadOnly,
    WriteOnly,
    /// The name of the field that tells the alternatives apart.
    Discriminator,
    /// On an alternative: the values of the discriminator that select it.
    DiscriminatorValues,
    /// The schema `false`: no value is valid.
    Never,
    JavaType,
    #[strum(serialize = "x-kubernetes-list-type")]
    ListType,
    #[strum(serialize = "x-kubernetes-list-map-keys")]
    ListMapKeys,
    #[strum(serialize = "x-kubernetes-map-type")]
    MapType,
    #[strum(serialize = "x-kubernetes-patch-strategy")]
    PatchStrategy,
    #[strum(serialize = "x-kubernetes-patch-merge-key")]
    PatchMergeKey,
    #[strum(serialize = "x-kubernetes-preserve-unknown-fields")]
    PreserveUnknownFields,
    #[strum(serialize = "x-kubernetes-embedded-resource")]
    EmbeddedResource,
    #[strum(serialize = "x-kubernetes-unions")]
    Unions,
    /// Any other, kept so that it can be shown.
    #[strum(default, transparent)]
    Other(Text),
}

impl Keyword {
    /// The keyword of that spelling.
    pub fn named(name: &str) -> Self {
        name.parse().unwrap_or_else(|_| Self::Other(name.into()))
    }

    /// Whether it narrows the valid values, rather than saying something about them.
    pub fn is_constraint(&self) -> bool {
        use Keyword::*;
        matches!(self, Enum | Const | Minimum | ExclusiveMinimum | Maximum | ExclusiveMaximum | MultipleOf | Pattern)
            || matches!(self, MinLength | MaxLength | MinItems | MaxItems | MinContains | MaxContains | UniqueItems)
            || matches!(self, MinProperties | MaxProperties | AdditionalProperties | AdditionalItems)
            || matches!(self, DependentRequired | Never)
    }
}

/// Keywords and their values in the order of the source, each at most once. A schema has few, so a list beats a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keywords(Vec<(Keyword, Value)>);

impl Keywords {
    /// The value of one keyword.
    pub fn get(&self, keyword: &Keyword) -> Option<&Value> {
        self.iter().find(|(key, _)| key == keyword).map(|(_, value)| value)
    }

    /// Sets a keyword, replacing its value.
    pub fn set(&mut self, keyword: Keyword, value: impl Into<Value>) {
        match self.0.iter_mut().find(|(key, _)| *key == keyword) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((keyword, value.into())),
        }
    }

    /// Takes a keyword out.
    pub fn remove(&mut self, keyword: &Keyword) -> Option<Value> {
        let at = self.0.iter().position(|(key, _)| key == keyword)?;
        Some(self.0.remove(at).1)
    }

    /// Each keyword and its value.
    pub fn iter(&self) -> std::slice::Iter<'_, (Keyword, Value)> {
        self.0.iter()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl IntoIterator for Keywords {
    type Item = (Keyword, Value);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// The keywords must be distinct, as those of one JSON object are.
impl FromIterator<(Keyword, Value)> for Keywords {
    fn from_iter<I: IntoIterator<Item = (Keyword, Value)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl Serialize for Keywords {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(keyword, value)| (keyword.as_ref(), value)))
    }
}

impl<'de> Deserialize<'de> for Keywords {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = serde_json::Map::deserialize(deserializer)?;
        Ok(entries.into_iter().map(|(name, value)| (Keyword::named(&name), value)).collect())
    }
}
