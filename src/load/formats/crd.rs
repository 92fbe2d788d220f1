//! CustomResourceDefinitions, v1 and v1beta1, and Crossplane's CompositeResourceDefinitions.

use ecow::eco_format;

use super::custom_operations::Templates;
use crate::diagnostic::Diagnostic;
use crate::load::document::At;
use crate::load::helm;
use crate::load::reader::Reader;
use crate::model::{
    CustomResource, Definition, GroupVersion, Keyword, Kind, PrinterColumn, ScalePaths, Scope, Text, Type,
};

const COMPOSITE: &str = "CompositeResourceDefinition";

/// The CRDs that a manifest is or lists. A patch for one, which has neither group nor names, is none.
pub fn definitions_in(manifest: At<'_>) -> Vec<At<'_>> {
    let is_whole = |crd: &At| crd.get("spec").is_some_and(|spec| spec.has("group") || spec.has("names"));
    match manifest.text("kind").as_str() {
        "CustomResourceDefinition" | COMPOSITE => [manifest].into_iter().filter(is_whole).collect(),
        // The API server leaves `kind` off the items of a typed list.
        "CustomResourceDefinitionList" => manifest.items_of("items").filter(is_whole).collect(),
        list if list.ends_with("List") => manifest.items_of("items").flat_map(definitions_in).collect(),
        _ => manifest.items().flat_map(definitions_in).collect(),
    }
}

impl<'a> Reader<'a> {
    pub(super) fn read_crds(&mut self, top: At<'a>, templates: &Templates) -> Result<(), Diagnostic> {
        for crd in definitions_in(top) {
            let spec = crd.get("spec").unwrap_or(crd);
            let is_composite = crd.text("kind") == COMPOSITE;
            let scope = match spec.text("scope").as_str() {
                "Cluster" | "LegacyCluster" => Scope::Cluster,
                "" if is_composite && crd.text("apiVersion").ends_with("/v1") => Scope::Cluster,
                _ => Scope::Namespaced,
            };
            let mut versions: Vec<At> = spec.items_of("versions").collect();
            if versions.is_empty() {
                identifier(spec, "version")?;
                versions.push(spec);
            }
            let names = spec.get("names").ok_or_else(|| missing(spec, "names"))?;
            let claim = spec.get("claimNames").map(|names| (names, Scope::Namespaced));
            for (names, scope) in [(names, scope)].into_iter().chain(claim) {
                for version in &versions {
                    let mut definition = self.custom_kind(spec, names, *version, scope)?;
                    if let Some(custom) = definition.kind.as_mut().and_then(|kind| kind.custom.as_mut()) {
                        custom.status |= is_composite;
                    }
                    let id = self.add_definition(definition);
                    self.derive_what_is_served(id, templates);
                }
            }
        }
        Ok(())
    }

    /// In v1beta1, `spec` may say for all versions what a version otherwise says for itself.
    fn custom_kind(
        &mut self,
        spec: At<'a>,
        names: At<'a>,
        version: At<'a>,
        scope: Scope,
    ) -> Result<Definition, Diagnostic> {
        let holder = |key| if version.has(key) { version } else { spec };
        let is_sole_version = std::ptr::eq(version.node, spec.node);
        let (group, name) = (identifier(spec, "group")?, identifier(names, "kind")?);
        let version_name = identifier(version, if is_sole_version { "version" } else { "name" })?;

        let written = version.dig(&["schema", "openAPIV3Schema"]).or(spec.dig(&["validation", "openAPIV3Schema"]));
        let mut schema = written.map(|at| self.schema(at)).unwrap_or_default();
        schema.types = vec![Type::Object];
        if written.is_none() || spec.flag("preserveUnknownFields") {
            schema.keywords.set(Keyword::PreserveUnknownFields, true);
        }
        if version.flag("deprecated") {
            schema.keywords.set(Keyword::Deprecated, true);
        }

        let subresources = holder("subresources").get("subresources");
        let custom = CustomResource {
            served: !version.has("served") || version.flag("served"),
            storage: is_sole_version || version.flag("storage") || version.flag("referenceable"),
            deprecation_warning: version.text("deprecationWarning"),
            list_kind: names.get("listKind").map_or_else(|| eco_format!("{name}List"), |at| at.node.to_text()),
            printer_columns: holder("additionalPrinterColumns")
                .items_of("additionalPrinterColumns")
                .map(printer_column)
                .collect(),
            selectable_fields: holder("selectableFields")
                .items_of("selectableFields")
                .map(|at| at.text("jsonPath"))
                .collect(),
            status: subresources.is_some_and(|at| at.has("status")),
            scale: subresources.and_then(|at| at.get("scale")).map(|at| ScalePaths {
                spec_replicas: at.text("specReplicasPath"),
                status_replicas: at.text("statusReplicasPath"),
                label_selector: at.text("labelSelectorPath"),
            }),
            conversion: spec
                .get("conversion")
                .map(|at| at.text("strategy"))
                .filter(|how| how != "None")
                .unwrap_or_default(),
        };
        let kind = Kind {
            plural: identifier(names, "plural")?,
            scope: Some(scope),
            short_names: names.texts("shortNames"),
            categories: names.texts("categories"),
            custom: Some(Box::new(custom)),
        };
        // The name that the API server gives it in its own OpenAPI document.
        let package = group.rsplit('.').collect::<Vec<_>>().join(".");
        Ok(Definition {
            full_name: eco_format!("{package}.{version_name}.{name}"),
            name,
            group_version: Some(GroupVersion::new(group, version_name)),
            kind: Some(kind),
            schema,
            origin: spec.document.name.clone(),
            ..Definition::default()
        })
    }
}

/// A name that the kind cannot do without.
fn identifier(at: At, key: &str) -> Result<Text, Diagnostic> {
    match at.text(key) {
        name if name.is_empty() => Err(missing(at, key)),
        name if name.contains("{{") => Err(helm::needs_values(&name).at(at.get(key).unwrap_or(at).place())),
        name => Ok(name),
    }
}

fn missing(at: At, key: &str) -> Diagnostic {
    Diagnostic::error("malformed", format!("this custom resource definition has no `{key}`")).at(at.place())
}

fn printer_column(at: At) -> PrinterColumn {
    let (value_type, format) = (at.text("type"), at.text("format"));
    PrinterColumn {
        name: at.text("name"),
        value_type: if format.is_empty() { value_type } else { eco_format!("{value_type} ({format})") },
        json_path: at.first_text(&["jsonPath", "JSONPath"]),
        description: at.text("description"),
        wide: !matches!(at.text("priority").as_str(), "" | "0"),
    }
}
