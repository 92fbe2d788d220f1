//! JSON Schema documents, and fabric8's dialect, which describes Kubernetes kinds in one.

use foldhash::HashMap;

use super::merge;
use crate::load::document::At;
use crate::load::reader::Reader;
use crate::model::{DefId, GroupVersion, Info, Keyword, Provenance, Text};

impl<'a> Reader<'a> {
    pub(super) fn declare_json_schema(&mut self, top: At<'a>) {
        self.declare_all(top.get("definitions"));
        self.declare_all(top.get("$defs"));
        let describes_a_value = |(key, _): (&Text, At)| {
            !matches!(
                key.as_str(),
                "$schema" | "$id" | "id" | "$comment" | "title" | "description" | "definitions" | "$defs"
            )
        };
        if top.entries().any(describes_a_value) {
            self.define(top, || root_name(top), Provenance::Root);
        }
    }

    pub(super) fn read_json_schema(&mut self, top: At<'a>) {
        let info = Info { title: root_name(top), description: top.text("description"), ..Info::default() };
        merge(&mut self.api.infos, [info]);
        if top.entries_of("definitions").any(|(_, at)| at.has("javaType") || at.has("existingJavaType")) {
            self.read_fabric8(top);
        }
    }

    /// Definitions are named `package_Type`, and a kind has its `apiVersion` and `kind` as defaults.
    fn read_fabric8(&mut self, top: At<'a>) {
        let mut by_lower_name: HashMap<Text, Vec<DefId>> = HashMap::default();
        for (key, at) in top.entries_of("definitions") {
            let id = self.define(at, || key.clone(), Provenance::Declared);
            self.api[id].name = key.rsplit('_').next().unwrap_or(key).into();
            self.mark_kind_by_defaults(id, at);
            by_lower_name.entry(self.api[id].name.to_lowercase()).or_default().push(id);
        }
        // This map repeats definitions under lower-case names. Any that it alone has are added.
        for (key, at) in top.entries_of("resources") {
            let has_all_fields =
                |id: &DefId| at.entries_of("properties").all(|(name, _)| self.api[*id].schema.field(name).is_some());
            if !by_lower_name.get(key).is_some_and(|known| known.iter().any(has_all_fields)) {
                let id = self.define(at, || key.clone(), Provenance::Declared);
                self.read_definitions();
                self.mark_kind_by_defaults(id, at);
            }
        }
        if top.has("resources") {
            let root = self.define(top, || root_name(top), Provenance::Root);
            self.api[root].schema.keywords.remove(&Keyword::named("resources"));
        }
    }

    fn mark_kind_by_defaults(&mut self, id: DefId, at: At) {
        let default = |field| at.dig(&["properties", field, "default"]).map(|value| value.node.to_text());
        if let (Some(api_version), Some(kind)) = (default("apiVersion"), default("kind")) {
            self.mark_kind(id, GroupVersion::parse(&api_version), kind);
        }
    }
}

fn root_name(top: At) -> Text {
    let title = top.first_text(&["title", "$module"]);
    match top.document.stem() {
        _ if !title.is_empty() => title,
        stem if stem.starts_with('<') => "Schema".into(),
        stem => stem,
    }
}
