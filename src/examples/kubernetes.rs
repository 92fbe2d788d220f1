//! Manifests, and the requests and responses of operations on kinds.

use std::sync::{Arc, OnceLock};

use heck::ToKebabCase;
use serde_json::{Map, Value, json};

use super::check::Problem;
use super::curl::Payload;
use super::exchange::Exchange;
use super::generate::generate;
use super::shell::Command;
use super::{Examples, Purpose, Sample, generated};
use crate::config::preset::{EXAMPLES, KUBERNETES_EXAMPLES};
use crate::model::{Action, Content, DefId, GroupVersion, Keyword, OpId, Owner, Schema, Scope, literal};

const NAMESPACE: &str = "default";
const MERGE_PATCH: &str = "application/merge-patch+json";

/// The example object of one kind.
pub struct Manifest {
    pub value: Value,
    pub problems: Vec<Problem>,
    /// As the server returns it, written once for all the operations that do.
    stored: OnceLock<Arc<str>>,
}

impl Examples<'_> {
    /// The least that is valid and useful as an object of this kind.
    pub fn generated_manifest(&self, id: DefId) -> Value {
        let definition = &self.api[id];
        let mut head = Map::new();
        head.insert(
            "apiVersion".into(),
            definition.group_version.as_ref().map(GroupVersion::api_version).as_deref().into(),
        );
        head.insert("kind".into(), definition.name.as_str().into());
        let mut hint = head.clone();
        let name: String =
            format!("example-{}", definition.name.to_kebab_case()).chars().filter(char::is_ascii).take(52).collect();
        let preset = KUBERNETES_EXAMPLES.of(definition);
        hint.insert(
            "metadata".into(),
            preset.and_then(|preset| preset.get("metadata")).cloned().unwrap_or(json!({"name": name})),
        );
        if definition.schema.field("spec").is_some() && preset.is_none() {
            hint.insert("spec".into(), Value::Null);
        }
        let mut schema = Schema::to(id);
        schema.required.extend(hint.contains_key("spec").then(|| "spec".into()));
        let Value::Object(mut body) = generate(&self.checker, &schema, "", Purpose::Manifest, Some(&hint.into()))
        else {
            return head.into();
        };
        if !definition.schema.required.iter().any(|name| name == "status") {
            body.shift_remove("status");
        }
        head.append(&mut body);
        let mut manifest = Value::Object(head);
        if let Some(spec) =
            definition.schema.field("spec").filter(|_| preset.is_none() && manifest["spec"] == json!({}))
        {
            self.make_useful(&schema, spec, &mut manifest);
        }
        manifest
    }

    /// An empty spec teaches nothing, so a few fields that keep the object valid are added.
    fn make_useful(&self, kind: &Schema, spec: &Schema, manifest: &mut Value) {
        let mut fields = self.api.flatten(spec).fields();
        fields.retain(|field| !field.schema.is_deprecated());
        let is_familiar = |name: &str| {
            EXAMPLES.names.contains_key(name.trim_end_matches('s')) || name.ends_with("Refs") || name.ends_with("Ref")
        };
        fields.sort_by_key(|field| (field.schema.keyword(&Keyword::Examples).is_none(), !is_familiar(field.name)));
        let mut added = 0;
        for field in fields.iter().take(12) {
            let value = generate(&self.checker, &field.schema, field.name, Purpose::Manifest, None);
            let says_something = value != json!({}) && value != json!([{}]) && value != json!([]);
            let mut fuller = manifest.clone();
            fuller["spec"][field.name.as_str()] = value;
            if says_something
                && (added == 0 || is_familiar(field.name))
                && self.checker.problems(kind, &fuller).is_empty()
            {
                *manifest = fuller;
                added += 1;
            }
            if added == 2 {
                break;
            }
        }
    }

    /// The user's first, or else a generated one.
    pub(super) fn manifest(&self, id: DefId) -> &Manifest {
        self.manifests[id.0].get_or_init(|| {
            let of_user = self.authored.manifests(id).first().map(|file| file.value.clone());
            let value = of_user.unwrap_or_else(|| self.generated_manifest(id));
            Manifest { problems: self.checker.problems(&self.api[id].schema, &value), value, stored: OnceLock::new() }
        })
    }

    /// The object with the metadata that the server sets.
    fn stored(&self, id: DefId) -> Value {
        let mut object = self.manifest(id).value.clone();
        if let Some(Value::Object(metadata)) = object.get_mut("metadata") {
            if self.is_namespaced(id) {
                metadata.entry("namespace").or_insert(NAMESPACE.into());
            }
            metadata.insert("uid".into(), EXAMPLES.formats["uuid"].as_str().into());
            metadata.insert("resourceVersion".into(), "4021".into());
            metadata.insert("creationTimestamp".into(), EXAMPLES.formats["date-time"].as_str().into());
        }
        object
    }

    fn is_namespaced(&self, id: DefId) -> bool {
        self.api[id].kind.as_ref().is_some_and(|kind| kind.scope == Some(Scope::Namespaced))
    }

    /// The object of another kind that a subresource takes or returns, such as a Scale, under its parent's name.
    fn companion(&self, id: DefId, name: &str) -> Value {
        let mut object = self.manifest(id).value.clone();
        if let Some(metadata) = object.get_mut("metadata") {
            *metadata = json!({"name": name});
        }
        object
    }

    pub(super) fn kubernetes_exchange(&self, id: OpId, owner: &Owner) -> Exchange {
        let (operation, own) = (&self.api[id], self.authored.exchange(id));
        let manifest = &self.manifest(owner.kind).value;
        let given = |key: &str| {
            own.and_then(|own| own.parameters.get(key)).map(String::as_str).or(manifest["metadata"][key].as_str())
        };
        let (name, namespace) = (given("name").unwrap_or("example"), given("namespace").unwrap_or(NAMESPACE));
        let contents = operation.body.as_ref().map_or(&[][..], |body| &body.contents);
        let made_up = match (owner.action, target(contents)) {
            (Action::Patch, _) => Some(self.patch(owner)),
            (Action::Create | Action::Replace, Some(taken)) if taken != owner.kind => Some(self.companion(taken, name)),
            _ => None,
        };
        // An update of a custom resource or of a subresource has to carry the current resourceVersion.
        let is_plain = owner.subresource.is_empty()
            && (owner.action == Action::Create || self.api[owner.kind].custom_resource().is_none());
        let whole = matches!(owner.action, Action::Create | Action::Replace).then_some(manifest);
        let of_user = own.and_then(|own| own.request.as_ref());
        let body = of_user.or(made_up.as_ref()).or(whole.filter(|_| is_plain || owner.action == Action::Create));

        let known = [("name", name), ("namespace", namespace), ("namespaces", namespace), ("path", "healthz")];
        let known = if operation.path.contains("{path") { &known[..] } else { &known[..3] };
        let mut curl = Command::new(self.markup, "curl");
        let payload = match (body, owner.action) {
            (Some(body), Action::Patch) => {
                Payload::Value(if body.is_array() { "application/json-patch+json" } else { MERGE_PATCH }, body)
            }
            (Some(body), _) => Payload::Value("application/json", body),
            (None, Action::Replace) => {
                self.curl(&mut curl, id, "GET", known, &Payload::Nothing);
                curl.option("-o object.json");
                curl.then("Edit object.json, then send it back.", "curl");
                Payload::File("application/json", "object.json")
            }
            (None, _) => Payload::Nothing,
        };
        self.curl(&mut curl, id, &operation.method, known, &payload);
        let mut requests = vec![generated("curl", "shell", curl.finish(), &[])];
        let kubectl = self.kubectl(id, owner, name, namespace, body.or(whole));
        requests.extend(kubectl.map(|command| generated("kubectl", "shell", command.finish(), &[])));
        Exchange { requests, responses: self.response(id, owner, name).into_iter().collect() }
    }

    fn patch(&self, owner: &Owner) -> Value {
        let status = self.api[owner.kind].schema.field("status").filter(|_| owner.subresource == "status");
        let fields = status.map(|status| self.api.flatten(status).fields()).unwrap_or_default();
        let is_simple = |schema: &Schema| schema.refs.is_empty() && schema.items.is_none() && schema.values.is_none();
        let reported = fields
            .iter()
            .filter(|field| is_simple(&field.schema))
            .min_by_key(|field| field.name != "observedGeneration");
        match (owner.subresource.as_str(), reported) {
            ("scale", _) => json!({"spec": {"replicas": 3}}),
            (_, Some(field)) => {
                json!({"status": {field.name.as_str(): generate(&self.checker, &field.schema, field.name, Purpose::Manifest, None)}})
            }
            ("status", None) => json!({"status": {}}),
            _ => json!({"metadata": {"labels": {"tier": "web"}}}),
        }
    }

    fn response(&self, id: OpId, owner: &Owner, name: &str) -> Option<Sample> {
        let response = self.api[id].responses.iter().find(|response| response.status.starts_with('2'))?;
        let returned = target(&response.contents)?;
        let code = match owner.action {
            Action::Watch | Action::WatchList | Action::WatchListAllNamespaces => {
                self.json(&json!({"type": "ADDED", "object": self.stored(owner.kind)}))
            }
            Action::List | Action::ListAllNamespaces => self.json(&json!({
                "apiVersion": self.manifest(owner.kind).value["apiVersion"],
                "kind": self.api[returned].name.as_str(),
                "metadata": {"resourceVersion": "4022"},
                "items": [self.stored(owner.kind)],
            })),
            _ if returned == owner.kind => {
                Arc::clone(self.manifest(returned).stored.get_or_init(|| self.json(&self.stored(returned))))
            }
            Action::Delete | Action::DeleteCollection => {
                self.json(&self.generate(&Schema::to(returned), Purpose::Manifest))
            }
            _ => self.json(&self.companion(returned, name)),
        };
        Some(generated(&response.status, "json", code, &[]))
    }

    /// Nothing where `kubectl` has no verb, or where a name could be taken for an option.
    fn kubectl(&self, id: OpId, owner: &Owner, name: &str, namespace: &str, body: Option<&Value>) -> Option<Command> {
        let definition = &self.api[owner.kind];
        let (plural, at) = (&definition.kind.as_ref()?.plural, definition.group_version.as_ref()?);
        let resource = if at.group.is_empty() {
            plural.to_lowercase().into()
        } else {
            format!("{plural}.{}.{}", at.version, at.group)
        };
        if [&resource, name, namespace].iter().any(|word| word.starts_with('-')) {
            return None;
        }
        let special = KUBERNETES_EXAMPLES.kubectl.get(&format!("{} {}", self.api[id].method, owner.subresource));
        let arguments = match (owner.action, owner.subresource.as_str()) {
            _ if special.is_some() => special?,
            (Action::Create, "") => "create -f -",
            (Action::Replace, "") => "replace -f -",
            (Action::Patch, "" | "status" | "resize") => "patch RESOURCE NAME",
            (Action::Read, "" | "status" | "scale") => "get RESOURCE NAME -o yaml",
            (Action::Delete, "") => "delete RESOURCE NAME",
            (Action::DeleteCollection, "") => "delete RESOURCE --all",
            (Action::List | Action::ListAllNamespaces, "") => "get RESOURCE",
            (Action::Watch, "") => "get RESOURCE NAME --watch",
            (Action::WatchList | Action::WatchListAllNamespaces, "") => "get RESOURCE --watch",
            _ => return None,
        };
        let mut kubectl = Command::new(self.markup, "kubectl");
        if namespace != NAMESPACE && self.is_namespaced(owner.kind) {
            kubectl.argument("-n").argument(namespace);
        }
        for word in arguments.split(' ') {
            kubectl.argument(if word == "RESOURCE" {
                &resource
            } else if word == "NAME" {
                name
            } else {
                word
            });
        }
        if special.is_some() {
            return Some(kubectl);
        }
        if !owner.subresource.is_empty() {
            kubectl.argument(&format!("--subresource={}", owner.subresource));
        }
        match (owner.action, body) {
            (Action::ListAllNamespaces | Action::WatchListAllNamespaces, _) => _ = kubectl.argument("--all-namespaces"),
            (Action::Patch, Some(patch)) => {
                _ = kubectl
                    .option(if patch.is_array() { "--type json -p" } else { "--type merge -p" })
                    .argument(&literal(patch))
            }
            (Action::Create | Action::Replace, Some(manifest)) => {
                kubectl.here_document(Some(manifest).filter(|manifest| manifest.is_object())?)
            }
            _ => {}
        }
        Some(kubectl)
    }
}

fn target(contents: &[Content]) -> Option<DefId> {
    contents.iter().find_map(|content| content.schema.as_ref()?.target())
}
