//! What an API server adds to a custom resource: its operations, its list type and the standard fields.
//!
//! The facts are data, in `custom_operations.yaml`: a Swagger document about a kind named `KIND`.

use ecow::eco_format;
use heck::ToPascalCase;
use url::Url;

use crate::load::document::{At, Document};
use crate::load::parse;
use crate::load::reader::Reader;
use crate::model::{DefId, Definition, Field, Location, Operation, Provenance, Schema, Scope, Text};

/// The document that [`Templates`] are read from.
pub fn served_by_every_cluster() -> Document {
    let name = "custom_operations.yaml";
    let mut roots = parse::documents(name, include_str!("custom_operations.yaml")).expect("valid YAML");
    Document::new(name.into(), Url::parse("apiref:cluster").expect("a valid URL"), roots.remove(0))
}

pub struct Templates {
    kind: DefId,
    list: DefId,
    operations: Vec<Operation>,
}

impl<'a> Reader<'a> {
    /// To be called on an empty model. Its definitions stay there; those that nothing uses are dropped later.
    pub(super) fn read_operation_templates(&mut self, top: At<'a>) -> Templates {
        self.declare_openapi(top);
        self.read_definitions();
        self.read_openapi(top);
        self.api.definitions.iter_mut().for_each(|definition| definition.provenance = Provenance::Derived);
        let named =
            |name| self.api.each_definition().find(|(_, found)| found.name == name).expect("it is in the data").0;
        Templates { kind: named("KIND"), list: named("KINDList"), operations: std::mem::take(&mut self.api.operations) }
    }

    pub(super) fn derive_what_is_served(&mut self, id: DefId, templates: &Templates) {
        let standard_fields = self.api[templates.kind].schema.fields.clone();
        add_standard_fields(&mut self.api[id].schema, standard_fields);

        let Definition { name, full_name, group_version: Some(at), kind: Some(kind), origin, .. } = &self.api[id]
        else {
            return;
        };
        let Some(custom) = kind.custom.as_deref().filter(|custom| custom.served) else { return };
        let list_id = DefId(self.api.definitions.len());
        let own_id = |template| match template {
            _ if template == templates.kind => id,
            _ if template == templates.list => list_id,
            other => other,
        };
        let mut list = Definition {
            name: custom.list_kind.clone(),
            full_name: eco_format!("{}{}", full_name.trim_end_matches(name.as_str()), custom.list_kind),
            group_version: Some(at.clone()),
            origin: origin.clone(),
            ..self.api[templates.list].clone()
        };
        list.schema.retarget(&own_id);
        list.schema.description = list.schema.description.replace("KIND", name);

        let is_namespaced = kind.scope == Some(Scope::Namespaced);
        let short_group = at.group.strip_suffix(".k8s.io").unwrap_or(&at.group);
        let group_in_id = eco_format!("{}{}", short_group.to_pascal_case(), at.version.to_pascal_case());
        let mut operations = Vec::new();
        for template in &templates.operations {
            let is_served = match template.path.rsplit('/').next() {
                Some("status") => custom.status,
                Some("scale") => custom.scale.is_some(),
                _ => is_namespaced || template.path.contains("{namespace}"),
            };
            if !is_served {
                continue;
            }
            let mut operation = Operation { derived: true, origin: origin.clone(), ..template.clone() };
            if !is_namespaced {
                operation.path = operation.path.replace("/namespaces/{namespace}", "");
                operation.id = operation.id.replace("Namespaced", "");
                operation
                    .parameters
                    .retain(|id| self.api[*id].location != Location::Path || self.api[*id].name != "namespace");
            }
            operation.path =
                eco_format!("/apis/{}{}", at.api_version(), operation.path.replace("PLURAL", &kind.plural));
            operation.id = operation.id.replace("KIND", name).replacen("GROUP", &group_in_id, 1);
            operation.description = operation.description.replace("KIND", name);
            operation.schemas_mut().for_each(|schema| schema.retarget(&own_id));
            operations.push(operation);
        }
        self.add_definition(list);
        self.api.operations.extend(operations);
    }
}

/// A CRD may leave out `apiVersion`, `kind` and `metadata`, and says of `metadata` only that it is an object.
fn add_standard_fields(schema: &mut Schema, standard: Vec<Field>) {
    for (position, field) in standard.into_iter().enumerate() {
        match schema.fields.iter_mut().find(|own| own.name == field.name) {
            Some(own) => {
                let description =
                    if own.schema.description.is_empty() { field.schema.description.clone() } else { Text::new() };
                own.schema.absorb(Schema { description, ..field.schema });
            }
            None => schema.fields.insert(position.min(schema.fields.len()), field),
        }
    }
}
