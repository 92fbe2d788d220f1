//! Translates a work directory of gen-apidocs, the generator of the official Kubernetes reference.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Draft, quoted, quoted_path};
use crate::build;
use crate::config::{self, Config, Flavor, preset};
use crate::diagnostic::{Diagnostic, Place};
use crate::files;
use crate::load::{Input, parse};
use crate::model::{Action, Api, Definition};
use crate::plan::slug;
use crate::text::markdown::code_block;
use crate::walk;

/// The files of operation examples that gen-apidocs shows.
const VERBS: [(&str, Action); 7] = [
    ("create", Action::Create),
    ("patch", Action::Patch),
    ("replace", Action::Replace),
    ("delete", Action::Delete),
    ("read", Action::Read),
    ("list", Action::List),
    ("watch", Action::Watch),
];

struct Import {
    /// The work directory's `config/`.
    folder: PathBuf,
    /// The `config.yaml` of the newest release, and that release.
    settings: Value,
    api: Api,
    toml: String,
    draft: Draft,
}

fn text<'v>(value: &'v Value, key: &str) -> &'v str {
    value[key].as_str().unwrap_or_default()
}

fn list<'v>(value: &'v Value, key: &str) -> &'v [Value] {
    value[key].as_array().map_or(&[], Vec::as_slice)
}

fn read_yaml(path: &Path) -> Result<Value, Diagnostic> {
    Ok(parse::yaml(&path.display().to_string(), &files::read_text(path)?)?.pop().unwrap_or_default())
}

fn toml_list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("[\n{}]", items.into_iter().map(|item| format!("  {},\n", quoted(item))).collect::<String>())
}

/// The equivalent configuration, with copies of the specs, sections and examples that it names.
pub fn from_gen_apidocs(workdir: &Path) -> Result<Draft, Diagnostic> {
    let folder = workdir.join("config");
    let mut releases: BTreeMap<(u32, u32), Vec<PathBuf>> = BTreeMap::new();
    for path in walk::files(&folder)?.into_iter().filter(|path| files::has_extension(path, &["json"])) {
        let top = path
            .strip_prefix(&folder)
            .ok()
            .and_then(|below| below.iter().next()?.to_str()?.strip_prefix('v')?.split_once('_'));
        if let Some((Ok(major), Ok(minor))) = top.map(|(major, minor)| (major.parse(), minor.parse())) {
            releases.entry((major, minor)).or_default().push(path);
        }
    }
    let Some(((major, minor), specs)) = releases.last_key_value() else {
        return Err(Diagnostic::error("unreadable", "no release is here, such as `v1_32/swagger.json`")
            .at(Place::file(folder.display())));
    };
    let inputs: Vec<Input> = specs.iter().cloned().map(Input::Path).collect();
    let api = build::model(&inputs, &Config::default()).map_err(|mut failure| failure.0.remove(0))?.api;
    let settings = Some(folder.join(format!("v{major}_{minor}/config.yaml"))).filter(|path| path.exists());
    let settings = settings.as_deref().map(read_yaml).transpose()?.unwrap_or_default();
    let toml =
        "# Translated from the configuration of gen-apidocs.\ntitle = \"Kubernetes API\"\ngen_apidocs_aliases = true\n"
            .into();
    let mut import = Import { folder, settings, api, toml, draft: Draft::default() };

    let operation_examples = import.examples()?;
    import.exclusions();
    for ((major, minor), specs) in &releases {
        let copy = |spec: &PathBuf| {
            Ok(quoted_path(
                &import.copy(spec, Path::new("specs").join(spec.strip_prefix(&import.folder).unwrap_or(spec)))?,
            ))
        };
        let inputs = specs.iter().map(copy).collect::<Result<Vec<_>, Diagnostic>>()?;
        import.toml += &format!("\n[[releases]]\nname = \"v{major}.{minor}\"\ninputs = [{}]\n", inputs.join(", "));
    }
    import.sections()?;
    import.categories()?;
    import.operation_categories();
    import.toml += &operation_examples;
    if releases.len() > 1 {
        import.not_carried("the config.yaml of earlier releases: one configuration serves them all".into());
    }
    import.draft.files.insert(0, (config::FILE_NAME.into(), import.toml.into_bytes()));
    Ok(import.draft)
}

impl Import {
    fn not_carried(&mut self, what: String) {
        self.draft.remarks.push(format!("not carried over: {what}"));
    }

    fn copy(&mut self, from: &Path, to: PathBuf) -> Result<PathBuf, Diagnostic> {
        self.draft.files.push((to.clone(), files::read_bytes(from.display(), from)?));
        Ok(to)
    }

    /// The `file` key for one of its section files, if that exists.
    fn section_file(&mut self, stem: &str) -> Result<String, Diagnostic> {
        let from = self.folder.join(format!("sections/_{stem}.html"));
        let to = from.exists().then(|| self.copy(&from, format!("sections/{}.html", slug(stem)).into())).transpose()?;
        Ok(to.map(|to| format!("file = {}\n", quoted_path(&to))).unwrap_or_default())
    }

    fn sections(&mut self) -> Result<(), Diagnostic> {
        for (stem, id) in [
            ("overview", "api-overview"),
            ("operations", "other-operations"),
            ("definitions", "definitions"),
            ("oldversions", "old-api-versions"),
        ] {
            let file = self.section_file(stem)?;
            if !file.is_empty() {
                self.toml += &format!("\n[[sections]]\nid = \"{id}\"\n{file}");
            }
        }
        Ok(())
    }

    /// The type that an entry of `resources` names by its short group.
    fn resource(&self, entry: &Value) -> Option<&Definition> {
        let is_in_group = |found: &Definition| found.full_name.rsplit('.').nth(2) == Some(text(entry, "group"));
        self.api.definitions.iter().find(|found| {
            found.name == text(entry, "name") && found.version() == text(entry, "version") && is_in_group(found)
        })
    }

    /// Kinds are named without their versions, so that the next release needs no edit.
    fn categories(&mut self) -> Result<(), Diagnostic> {
        let mut notes = String::new();
        for category in list(&self.settings.clone(), "resource_categories") {
            let mut kinds = Vec::new();
            for entry in list(category, "resources") {
                let Some(selector) =
                    self.resource(entry).map(|found| format!("{}/{}", found.group_label(), found.name))
                else {
                    self.not_carried(format!(
                        "{} {}/{}, which the spec does not have",
                        text(entry, "name"),
                        text(entry, "group"),
                        text(entry, "version")
                    ));
                    continue;
                };
                let boxes = [("warning", "description_warning"), ("note", "description_note")]
                    .into_iter()
                    .filter(|(_, key)| entry[key].is_string());
                let boxes: String =
                    boxes.map(|(name, key)| format!("{name} = {}\n", quoted(text(entry, key)))).collect();
                if !boxes.is_empty() {
                    notes += &format!("\n[[notes]]\nkind = {}\n{boxes}", quoted(&selector));
                }
                kinds.push(selector);
            }
            let file = self.section_file(text(category, "include"))?;
            self.toml += &format!(
                "\n[[categories]]\nname = {}\n{file}kinds = {}\n",
                quoted(text(category, "name")),
                toml_list(kinds)
            );
        }
        self.toml += &notes;
        Ok(())
    }

    /// gen-apidocs matches ids by template; the end of each template is the subresource.
    fn operation_categories(&mut self) {
        for category in list(&self.settings.clone(), "operation_categories") {
            let ends = list(category, "operation_types")
                .iter()
                .filter_map(|entry| text(entry, "match").rsplit_once("${resource}"));
            let subresources: BTreeSet<&str> =
                ends.map(|(_, end)| end.trim_end_matches("WithPath")).filter(|end| !end.is_empty()).collect();
            self.toml += &format!(
                "\n[[operation_categories]]\nname = {}\nsubresources = {}\n",
                quoted(text(category, "name")),
                toml_list(subresources)
            );
        }
        if self.settings["operation_categories"].is_array() {
            self.not_carried("the `name` of each operation type: titles follow from the method and the subresource, and are the same as before".into());
        }
    }

    /// There, an exclusion hides only the operations that no pattern claims. These are the ones on no usual subresource.
    fn exclusions(&mut self) {
        let is_usual = |subresource: &str| {
            subresource.is_empty()
                || preset::KUBERNETES
                    .operation_categories
                    .iter()
                    .flat_map(|known| &known.subresources)
                    .any(|known| known.eq_ignore_ascii_case(subresource) && known != "Proxy")
        };
        let mut patterns = Vec::new();
        for part in list(&self.settings.clone(), "excluded_operations").iter().filter_map(Value::as_str) {
            let matching: Vec<_> = self.api.operations.iter().filter(|operation| operation.id.contains(part)).collect();
            if matching.is_empty()
                || matching.iter().any(|found| found.owner.as_ref().is_some_and(|owner| is_usual(&owner.subresource)))
            {
                self.not_carried(format!("the exclusion `{part}`, which hides nothing in the newest release"));
            } else {
                patterns.push(format!("*{part}*"));
            }
        }
        if !patterns.is_empty() {
            self.toml += &format!("exclude_operations = {}\n", toml_list(patterns));
        }
    }

    /// Writes the examples as ordinary files, and returns the entries for those that are no manifests.
    fn examples(&mut self) -> Result<String, Diagnostic> {
        let folder = self.folder.join(self.settings["example_location"].as_str().unwrap_or("examples"));
        let mut entries = String::new();
        let mut has_manifests = false;
        for path in if folder.is_dir() { walk::files(&folder)? } else { Vec::new() } {
            let name_of = |path: Option<&Path>| {
                path.and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned()).unwrap_or_default()
            };
            let (kind, stem, example) = (name_of(path.parent()), name_of(Some(&path)), read_yaml(&path)?);
            let owned = self.api.operations.iter().filter_map(|operation| Some((operation, operation.owner.as_ref()?)));
            let action = VERBS.iter().find(|(verb, _)| *verb == stem).map(|(_, action)| *action);
            let is_meant = |(_, owner): &(_, &crate::model::Owner)| {
                Some(owner.action) == action
                    && owner.subresource.is_empty()
                    && self.api[owner.kind].name.eq_ignore_ascii_case(&kind)
            };
            let ids: Vec<_> = owned.filter(is_meant).map(|(operation, _)| operation.id.clone()).collect();
            let is_its_type = |definition: &&Definition| stem == kind && definition.name.eq_ignore_ascii_case(&stem);
            if stem == kind && text(&example, "sample").contains("apiVersion") {
                let caption: String = text(&example, "note").lines().map(|line| format!("# {line}\n")).collect();
                self.draft.files.push((
                    format!("examples/{kind}.yaml").into(),
                    format!("{caption}{}", text(&example, "sample")).into_bytes(),
                ));
                has_manifests = true;
            } else if let Some(definition) = self.api.definitions.iter().find(is_its_type) {
                // A part of a manifest cannot be matched by its kind, so it becomes a note on its type.
                let sample = code_block(text(&example, "sample"), "yaml", Flavor::Commonmark);
                let note = quoted(format!("{}\n\n{sample}", text(&example, "note")));
                entries += &format!("\n[[notes]]\nkind = {}\nnote = {note}\n", quoted(&definition.name));
            } else if ids.is_empty() {
                self.not_carried(format!("{}, which is no manifest and belongs to no operation", path.display()));
            } else {
                let keys = self.exchange(&example, &format!("operations/{kind}-{stem}"));
                entries.extend(
                    ids.iter().map(|id| format!("\n[[operation_examples]]\noperation = {}\n{keys}", quoted(id))),
                );
            }
        }
        if has_manifests {
            self.toml += "examples = [\"examples\"]\n";
        }
        Ok(entries)
    }

    /// The keys of one entry of `operation_examples`.
    fn exchange(&mut self, example: &Value, stem: &str) -> String {
        let given = ["name", "namespace"].into_iter().filter(|key| !text(example, key).is_empty());
        let mut keys = format!(
            "parameters = {{ {} }}\n",
            given.map(|key| format!("{key} = {}", quoted(text(example, key)))).collect::<Vec<_>>().join(", ")
        );
        for key in ["request", "response"].into_iter().filter(|key| !text(example, key).trim().is_empty()) {
            let body = text(example, key);
            let path =
                format!("{stem}-{key}.{}", if body.trim_start().starts_with(['{', '[']) { "json" } else { "yaml" });
            if key == "request" && parse::yaml::<Value>(&path, body).is_err() {
                self.not_carried(format!("the request for {stem}, which is neither JSON nor YAML"));
                continue;
            }
            keys += &format!("{key} = {}\n", quoted(&path));
            self.draft.files.push((path.into(), body.into()));
        }
        keys
    }
}
