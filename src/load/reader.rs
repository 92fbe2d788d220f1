//! The state that every format's reader shares: the model so far, and which node became what.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::document::{At, places};
use super::formats::Format;
use super::library::Library;
use super::node::Node;
use crate::diagnostic::Diagnostic;
use crate::model::{
    Api, DefId, Definition, GroupVersion, Kind, MAX_DEPTH, ParamId, Parameter, Provenance, Reference, Text,
};

pub struct Reader<'a> {
    pub library: &'a Library,
    pub api: Api,
    /// They get their places in the end, all at once.
    warnings: Vec<(At<'a>, Diagnostic)>,
    /// The `models` of every Swagger 1 declaration, which refer to each other by bare name.
    pub models: Vec<At<'a>>,
    /// By the address of the schema's node.
    definition_ids: HashMap<usize, DefId>,
    /// Queued rather than read at once, so that no chain of references deepens the stack.
    unread: VecDeque<(DefId, At<'a>)>,
    parameter_ids: HashMap<Parameter, ParamId>,
    /// What each reference has led to, by the address of its document's root.
    targets: HashMap<(usize, Text), At<'a>>,
    /// By the address of the parameter's node, so that a shared one is read once.
    pub parameters_read: HashMap<usize, ParamId>,
}

impl<'a> Reader<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            api: Api::default(),
            warnings: Vec::new(),
            models: Vec::new(),
            definition_ids: HashMap::default(),
            unread: VecDeque::new(),
            parameter_ids: HashMap::default(),
            targets: HashMap::default(),
            parameters_read: HashMap::default(),
        }
    }

    /// The model, and the warnings about it.
    pub fn finish(self) -> (Api, Vec<Diagnostic>) {
        let (nodes, warnings): (Vec<At>, Vec<Diagnostic>) = self.warnings.into_iter().unzip();
        (self.api, warnings.into_iter().zip(places(&nodes)).map(|(warning, place)| warning.at(place)).collect())
    }

    pub fn warn(&mut self, at: At<'a>, code: &'static str, message: impl Into<String>) {
        self.warnings.push((at, Diagnostic::warning(code, message)));
    }

    /// Warns unless the node is an object, and says whether it is.
    pub fn expect_object(&mut self, at: At<'a>, what: &str) -> bool {
        if !at.node.is_object() && *at.node != Node::Null {
            self.warn(at, "malformed", format!("expected {what}, which is an object; this is left out"));
        }
        at.node.is_object()
    }

    /// The definition that a schema's node is, named `name` unless it already has a better name.
    pub fn define(&mut self, at: At<'a>, name: impl FnOnce() -> Text, provenance: Provenance) -> DefId {
        let known = self.definition_ids.get(&at.node.address()).copied();
        let id = known.unwrap_or_else(|| {
            let origin = at.document.name.clone();
            let id =
                self.add_definition(Definition { origin, provenance: Provenance::Fragment, ..Definition::default() });
            self.definition_ids.insert(at.node.address(), id);
            self.unread.push_back((id, at));
            id
        });
        let definition = &mut self.api[id];
        if known.is_none() || (definition.provenance == Provenance::Fragment && provenance != Provenance::Fragment) {
            definition.name = name();
            definition.full_name = definition.name.clone();
            definition.provenance = provenance;
        }
        id
    }

    /// Makes a definition of each schema in a map of them.
    pub fn declare_all(&mut self, schemas: Option<At<'a>>) {
        let Some(schemas) = schemas.and_then(|at| self.follow(at)) else { return };
        for (name, schema) in schemas.entries() {
            // An entry that only points into another file gives that schema its name.
            let only_reference = schema.get("$ref").filter(|_| schema.node.entries().len() == 1);
            let elsewhere = only_reference.and_then(|at| at.node.as_str()).filter(|to| !to.starts_with('#'));
            let target = elsewhere.and_then(|reference| self.library.resolve(schema, reference).ok());
            let is_unnamed = |at: &At| {
                let known = self.definition_ids.get(&at.node.address());
                known.is_none_or(|id| self.api[*id].provenance == Provenance::Fragment || self.api[*id].name == *name)
            };
            let target =
                target.filter(is_unnamed).filter(|_| !self.definition_ids.contains_key(&schema.node.address()));
            let id = self.define(target.unwrap_or(schema), || name.clone(), Provenance::Declared);
            self.definition_ids.insert(schema.node.address(), id);
        }
    }

    pub fn add_definition(&mut self, definition: Definition) -> DefId {
        self.api.definitions.push(definition);
        DefId(self.api.definitions.len() - 1)
    }

    pub fn add_parameter(&mut self, parameter: Parameter) -> ParamId {
        *self.parameter_ids.entry(parameter).or_insert_with_key(|parameter| {
            self.api.parameters.push(parameter.clone());
            ParamId(self.api.parameters.len() - 1)
        })
    }

    /// Reads the schema of every definition that has been named so far, and of those that they name.
    pub fn read_definitions(&mut self) {
        while let Some((id, at)) = self.unread.pop_front() {
            self.api[id].schema = self.schema(at);
            let claim = at.get("x-kubernetes-group-version-kind").map(|claims| claims.items().next().unwrap_or(claims));
            if let Some(claim) = claim.filter(|claim| claim.has("kind")) {
                self.mark_kind(id, GroupVersion::new(claim.text("group"), claim.text("version")), claim.text("kind"));
            }
        }
    }

    /// Records that a definition says which kind it is. A list only takes the group and version.
    pub fn mark_kind(&mut self, id: DefId, group_version: GroupVersion, kind: Text) {
        let definition = &mut self.api[id];
        let is_list = kind.ends_with("List") && definition.schema.field("items").is_some();
        definition.kind = (!is_list).then(Kind::default);
        definition.group_version = Some(group_version);
        definition.name = kind;
    }

    /// Documents repeat their references. Where no `$id` changes their meaning, each is resolved once.
    fn resolve(&mut self, holder: At<'a>, reference: &Text) -> Result<At<'a>, Diagnostic> {
        if !holder.document.index.scopes.is_empty() {
            return self.library.resolve(holder, reference);
        }
        match self.targets.entry((holder.document.root.address(), reference.clone())) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => Ok(*new.insert(self.library.resolve(holder, reference)?)),
        }
    }

    /// What a `$ref` in a schema names. `holder` is the object that has it.
    pub fn schema_reference(&mut self, holder: At<'a>, reference: At<'a>) -> Reference {
        let written = reference.node.to_text();
        match self.resolve(holder, &written).and_then(|target| self.as_schema(target, holder, &written)) {
            Ok(target) => Reference::To(self.define(target, || fragment_name(target, &written), Provenance::Fragment)),
            Err(warning) => {
                self.warnings.push((reference, warning));
                Reference::Unresolved(written)
            }
        }
    }

    /// An OpenAPI document is no schema. In a schema that was pasted into one, `#` means the `$recursiveAnchor` around it.
    fn as_schema(&self, target: At<'a>, holder: At<'a>, written: &str) -> Result<At<'a>, Diagnostic> {
        if !std::ptr::eq(target.node, &*target.document.root) || Format::of(target) != Some(Format::OpenApi) {
            return Ok(target);
        }
        let anchor = holder.document.index.recursions.get(&holder.node.address());
        anchor
            .and_then(|pointer| self.library.follow(holder.document.top(), pointer))
            .ok_or_else(|| Diagnostic::warning("unresolved-ref", format!("`{written}` is a whole API, not a schema")))
    }

    /// The node itself or, if it is a reference, what it ends at. Warns when that is nothing.
    pub fn follow(&mut self, start: At<'a>) -> Option<At<'a>> {
        let mut at = start;
        for _ in 0..MAX_DEPTH {
            let Some(reference @ At { node: Node::String(written), .. }) = at.get("$ref") else {
                return Some(at);
            };
            match self.resolve(at, written) {
                Ok(target) => at = target,
                Err(warning) => {
                    self.warnings.push((reference, warning));
                    return None;
                }
            }
        }
        self.warn(start, "circular-ref", format!("these references form a cycle, or a chain longer than {MAX_DEPTH}"));
        None
    }

    /// Like [`follow`](Self::follow), for the node under a key.
    pub fn follow_key(&mut self, at: At<'a>, key: &str) -> Option<At<'a>> {
        self.follow(at.get(key)?)
    }

    /// The text under a key. Large specs keep their prose in other files, behind a reference.
    pub fn prose(&mut self, at: At<'a>, key: &str) -> Text {
        self.follow_key(at, key).map(|found| found.node.to_text()).unwrap_or_default()
    }

    /// The description of something that may be a reference: the one beside the `$ref` wins.
    pub fn description(&mut self, written: At<'a>, target: At<'a>) -> Text {
        self.prose(if written.has("description") { written } else { target }, "description")
    }
}

/// A name for a schema that only a reference singles out: the author's words in the pointer, or else the file's name.
fn fragment_name(target: At, reference: &str) -> Text {
    const STRUCTURE: [&str; 14] = [
        "components",
        "schemas",
        "definitions",
        "$defs",
        "properties",
        "schema",
        "items",
        "allOf",
        "oneOf",
        "anyOf",
        "content",
        "responses",
        "paths",
        "requestBody",
    ];
    let fragment = reference.split_once('#').map_or("", |(_, fragment)| fragment);
    let fragment = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
    let is_name = |step: &&str| !step.is_empty() && !STRUCTURE.contains(step) && !step.starts_with("application~1");
    let names: Vec<&str> = fragment.split('/').filter(is_name).collect();
    if names.is_empty() { target.document.stem() } else { names.join(".").replace("~1", "/").replace("~0", "~").into() }
}
