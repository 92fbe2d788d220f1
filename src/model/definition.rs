//! Named types, and what makes one a Kubernetes kind.

use serde::{Deserialize, Serialize};

use super::{Schema, Text, record};

record! {
    /// A named type, such as `DeploymentSpec`.
    pub struct Definition {
        /// The short name that readers know.
        pub name: Text,
        /// The name in the source, such as `io.k8s.api.apps.v1.DeploymentSpec`. Unique in its API.
        pub full_name: Text,
        /// Only Kubernetes-style types have one.
        pub group_version: Option<GroupVersion>,
        /// Where the name comes from.
        pub provenance: Provenance,
        /// Set for an object that stands alone in a manifest. Lists of them are not kinds.
        pub kind: Option<Kind>,
        /// Its shape and its description.
        pub schema: Schema,
        /// Set when it is documented elsewhere instead. May hold `{anchor}` and `{name}`.
        pub external_url: Text,
        /// The file that it was read from, for diagnostics. Never published.
        #[serde(skip)]
        pub origin: Text,
    }
}

impl Definition {
    /// The group as anchors and readers spell it, or nothing for a type without one.
    pub fn group_label(&self) -> &str {
        self.group_version.as_ref().map_or("", GroupVersion::group_label)
    }

    /// The API version, or nothing for a type without one.
    pub fn version(&self) -> &str {
        self.group_version.as_ref().map_or("", |at| &at.version)
    }

    /// Whether the name is apiref's, for an object that the source leaves anonymous.
    pub fn is_recovered(&self) -> bool {
        matches!(self.provenance, Provenance::Recovered | Provenance::Recognised)
    }

    /// What a CustomResourceDefinition says about this version of the kind.
    pub fn custom_resource(&self) -> Option<&CustomResource> {
        self.kind.as_ref()?.custom.as_deref()
    }
}

/// Where a definition's name comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Provenance {
    /// The source lists it under that name.
    #[default]
    Declared,
    /// It is a whole JSON Schema document.
    Root,
    /// A `$ref` reaches it, and it is named after the file or key where it lies.
    Fragment,
    /// An anonymous object inside a kind, named after the fields that hold it.
    Recovered,
    /// An anonymous object inside a kind that is one of Kubernetes' own types, under its real name.
    Recognised,
    /// In no source: the API server adds it to every custom resource, as it does `ObjectMeta`.
    Derived,
}

record! {
    /// An API group and one of its versions.
    pub struct GroupVersion {
        /// In full. Empty for the core group, and `meta` for the types that all groups share.
        pub group: Text,
        /// Such as `v1beta1`.
        pub version: Text,
    }
}

impl GroupVersion {
    /// The group of the types that all groups share.
    pub const META: &str = "meta";

    /// From its two parts.
    pub fn new(group: impl Into<Text>, version: impl Into<Text>) -> Self {
        Self { group: group.into(), version: version.into() }
    }

    /// From the `apiVersion` of a manifest.
    pub fn parse(api_version: &str) -> Self {
        let (group, version) = api_version.rsplit_once('/').unwrap_or(("", api_version));
        Self::new(group, version)
    }

    /// The core group has no name in the API, but has one for readers.
    pub fn group_label(&self) -> &str {
        if self.group.is_empty() { "core" } else { &self.group }
    }

    /// What a manifest has as its `apiVersion`.
    pub fn api_version(&self) -> Text {
        match self.group.as_str() {
            "" | Self::META => self.version.clone(),
            group => ecow::eco_format!("{group}/{}", self.version),
        }
    }
}

record! {
    /// How a kind is addressed.
    pub struct Kind {
        /// Its name in paths. Empty for a kind without paths of its own, such as `Scale`.
        pub plural: Text,
        /// Unknown for a kind without paths of its own.
        pub scope: Option<Scope>,
        /// What `kubectl` accepts for it.
        pub short_names: Vec<Text>,
        /// The collections that `kubectl get` finds it in, such as `all`.
        pub categories: Vec<Text>,
        /// Set when a CustomResourceDefinition describes it.
        pub custom: Option<Box<CustomResource>>,
    }
}

/// Where the objects of a kind live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
pub enum Scope {
    /// In a namespace.
    Namespaced,
    /// In the cluster as a whole.
    Cluster,
}

record! {
    /// What a CustomResourceDefinition says about one version, beside its schema.
    pub struct CustomResource {
        /// Whether the API server answers for this version.
        pub served: bool,
        /// Whether objects are stored in this version.
        pub storage: bool,
        /// What the server tells clients of a deprecated version.
        pub deprecation_warning: Text,
        /// The name of its list type.
        pub list_kind: Text,
        /// What `kubectl get` prints.
        pub printer_columns: Vec<PrinterColumn>,
        /// The JSON paths that a field selector may name.
        pub selectable_fields: Vec<Text>,
        /// Whether it has the `status` subresource.
        pub status: bool,
        /// Set when it has the `scale` subresource.
        pub scale: Option<ScalePaths>,
        /// How objects are converted between versions, when not by renaming alone.
        pub conversion: Text,
    }
}

record! {
    /// A column that `kubectl get` prints.
    pub struct PrinterColumn {
        /// Its heading.
        pub name: Text,
        /// Its type, and its format if it has one.
        pub value_type: Text,
        /// Where its value comes from.
        pub json_path: Text,
        /// The author's words on it.
        pub description: Text,
        /// Whether it is printed only with `-o wide`.
        pub wide: bool,
    }
}

record! {
    /// The JSON paths behind a `scale` subresource.
    pub struct ScalePaths {
        /// The wanted number of replicas.
        pub spec_replicas: Text,
        /// The observed number of replicas.
        pub status_replicas: Text,
        /// The selector of the replicas.
        pub label_selector: Text,
    }
}
