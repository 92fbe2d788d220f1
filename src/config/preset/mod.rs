//! What apiref knows about Kubernetes, as data. Each file is parsed when it is first needed.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Config;
use crate::model::Definition;

/// Categories, introductions, notes and short names.
pub static KUBERNETES: LazyLock<Config> =
    LazyLock::new(|| Config::parse("kubernetes.toml", include_str!("kubernetes.toml")).expect("a valid preset"));

/// Kubernetes' own types that CRDs embed.
pub static BUILT_IN_TYPES: LazyLock<BuiltInTypes> =
    LazyLock::new(|| toml::from_str(include_str!("built_in_types.toml")).expect("a valid preset"));

/// Values for generated examples.
pub static EXAMPLES: LazyLock<ExampleValues> = LazyLock::new(|| from_yaml(include_str!("examples.yaml")));

/// Values for the examples of Kubernetes' own types.
pub static KUBERNETES_EXAMPLES: LazyLock<KubernetesExamples> =
    LazyLock::new(|| from_yaml(include_str!("kubernetes_examples.yaml")));

fn from_yaml<T: DeserializeOwned>(text: &str) -> T {
    let options = serde_saphyr::options! { strict_booleans: true, budget: None };
    serde_saphyr::from_str_with_options(text, options).expect("a valid preset")
}

/// Parses the presets that an API with kinds needs, for a core that has nothing else to do yet.
pub fn warm_up() {
    LazyLock::force(&KUBERNETES);
    LazyLock::force(&KUBERNETES_EXAMPLES);
    LazyLock::force(&EXAMPLES);
}

/// What a schema cannot tell about a valid and plausible value.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExampleValues {
    /// A string for each format.
    pub formats: IndexMap<String, String>,
    /// A value for the fields whose names end in each word, in lower case. The first that fits is taken.
    pub names: IndexMap<String, Value>,
}

/// What makes a manifest valid beyond its schema.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KubernetesExamples {
    /// For Kubernetes' types, by `group/Name`: the fields to set. Null leaves one out.
    types: IndexMap<String, Value>,
    /// The `kubectl` arguments for operations on subresources, by method and subresource.
    pub kubectl: IndexMap<String, String>,
}

impl KubernetesExamples {
    /// The fields to set in a value of this type.
    pub fn of(&self, definition: &Definition) -> Option<&Value> {
        self.types.get(&format!("{}/{}", definition.group_label(), definition.name))
    }
}

/// The types that CRDs embed, by name.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuiltInTypes {
    /// The types of the `meta` group. The others are in `core`.
    pub meta: Vec<String>,
    /// How to know a type that does not stand inside another known one.
    pub signs: IndexMap<String, Signs>,
    /// Each type's fields, as words. `field:Type` gives the type of one that holds objects.
    pub fields: IndexMap<String, String>,
}

/// What tells a built-in type from an operator's own.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Signs {
    /// The fields that it always has, as words.
    pub has: String,
    /// The fields that it always requires, as words.
    pub requires: String,
    /// If given, the shape alone proves nothing: the referring field's name has to end in one of these words.
    pub held_by: String,
    /// Words in its fields' descriptions that prove it when the referring field's name does not.
    pub says: Option<String>,
}
