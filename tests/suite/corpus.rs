//! Real specs from `../shared`. `tests/shared/run` runs these.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use apiref::build::model;
use apiref::config::Config;
use apiref::examples::{AuthoredExamples, Examples, Purpose};
use apiref::load::Input;
use apiref::model::{Definition, Provenance};
use apiref::text::Markup;
use jsonschema::{Draft, Retrieve, Uri};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

use crate::project::*;

fn kubernetes(minor: u8) -> String {
    own(&format!("../shared/corpus/swagger2/kubernetes/v1.{minor}.json"))
}

fn documents(path: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap();
    let as_yaml = || serde_saphyr::from_multiple_with_options(&text, serde_saphyr::options! { strict_booleans: true });
    serde_json::from_str(&text).map_or_else(|_| as_yaml().unwrap_or_default(), |document| vec![document])
}

const NOT_IN_URI: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'[').add(b']').add(b'|');

/// Says in strict JSON Schema what Kubernetes, OpenAPI 3.0 and others say in ways of their own.
fn in_plain_json_schema(mut value: Value) -> Value {
    if value["format"] == "int-or-string" {
        value["type"] = json!(["integer", "string"]);
    } else if value["type"].is_string() && (value["nullable"] == true || value["x-nullable"] == true) {
        value["type"] = json!([value["type"], "null"]);
    }
    if let Some(entries) = value.as_object_mut() {
        entries.retain(|key, entry| key != "required" || !entry.is_boolean());
        if let Some(Value::String(target)) = entries.get_mut("$ref") {
            *target = utf8_percent_encode(target, NOT_IN_URI).to_string();
        }
    }
    match value {
        Value::Object(entries) => entries.into_iter().map(|(key, entry)| (key, in_plain_json_schema(entry))).collect(),
        Value::Array(items) => items.into_iter().map(in_plain_json_schema).collect(),
        other => other,
    }
}

struct Files;

impl Retrieve for Files {
    fn retrieve(&self, uri: &Uri<String>) -> Result<Value, Box<dyn Error + Send + Sync>> {
        let is_file = uri.scheme().as_str() == "file" && Path::new(uri.path().as_str()).exists();
        let document = is_file.then(|| documents(uri.path().as_str()).pop()).flatten();
        document.map(in_plain_json_schema).ok_or_else(|| "not a document".into())
    }
}

/// The definition's schema as its source has it, found without apiref's reader.
fn source_schema(definition: &Definition, documents: &[Value], address: &str) -> Option<Value> {
    if definition.custom_resource().is_some() {
        let crd = documents.iter().find(|crd| crd["spec"]["names"]["kind"] == *definition.name)?;
        let versions = crd["spec"]["versions"].as_array().into_iter().flatten();
        let own = versions.filter(|version| version["name"] == definition.version()).map(|version| &version["schema"]);
        return own
            .chain([&crd["spec"]["validation"]])
            .find_map(|schema| schema.get("openAPIV3Schema"))
            .cloned()
            .map(in_plain_json_schema);
    }
    let document = documents.first().filter(|_| !definition.is_recovered())?;
    let key = definition.full_name.as_str().replace('~', "~0").replace('/', "~1");
    let pointers = ["/definitions/", "/components/schemas/", "/$defs/", "/"].map(|table| format!("{table}{key}"));
    let pointer = pointers.into_iter().find(|pointer| document.pointer(pointer).is_some());
    let is_whole_file = definition.provenance == Provenance::Root
        || (document.get("$defs").is_none() && ["properties", "allOf"].iter().any(|key| document.get(key).is_some()));
    let pointer = pointer.or_else(|| is_whole_file.then(String::new))?;
    Some(json!({"$ref": format!("{address}#{}", utf8_percent_encode(&pointer, NOT_IN_URI))}))
}

#[test]
#[ignore = "needs ../shared"]
fn generated_examples_satisfy_their_sources() {
    let (mut valid, mut tried) = (0, 0);
    for line in own_text("../shared/corpus/sets.tsv").lines() {
        let (name, path) = line.split_once('\t').unwrap();
        let input = Input::Path(own(&format!("../shared/corpus/{path}")).into());
        let (api, authored) = (model(&[input], &Config::default()).unwrap().api, AuthoredExamples::default());
        let examples = Examples::new(&api, &authored, Markup::Html);
        let mut by_file = HashMap::<_, Vec<_>>::new();
        api.definitions.iter().for_each(|definition| by_file.entry(&definition.origin).or_default().push(definition));
        let (mut checked, mut failed) = (0, Vec::new());
        for (file, definitions) in by_file {
            let Ok(file) = Path::new(file.as_str()).canonicalize() else { continue };
            let (documents, address) = (documents(file.to_str().unwrap()), format!("file://{}", file.display()));
            let first = documents.first().unwrap_or(&Value::Null);
            let is_modern = first["openapi"].as_str().is_some_and(|version| !version.starts_with("3.0"));
            let draft = if is_modern { Draft::Draft202012 } else { Draft::Draft4 }.detect(first);
            let draft = if draft == Draft::Unknown { Draft::Draft4 } else { draft };
            // One validator a file, with a property for each definition, reads that file once.
            let schemas: serde_json::Map<_, _> = definitions
                .iter()
                .filter_map(|own| Some((own.full_name.to_string(), source_schema(own, &documents, &address)?)))
                .collect();
            let options = jsonschema::options().with_draft(draft).with_retriever(Files).should_validate_formats(true);
            let validator = match options.build(&json!({"properties": schemas})) {
                Ok(validator) => validator,
                Err(error) => {
                    println!("{name}: the validator refuses {}: {error:.200}", file.display());
                    continue;
                }
            };
            for definition in definitions.iter().filter(|own| schemas.contains_key(own.full_name.as_str())) {
                let purpose = if definition.kind.is_some() { Purpose::Manifest } else { Purpose::Response };
                let example = json!({definition.full_name.as_str(): examples.generate(&definition.schema, purpose)});
                checked += 1;
                failed.extend(
                    validator.validate(&example).err().map(|error| format!("{} {error}", error.instance_path())),
                );
            }
        }
        println!("{name}: {} of {checked}", checked - failed.len());
        failed.iter().for_each(|failure| println!("  {failure:.200}"));
        (valid, tried) = (valid + checked - failed.len(), tried + checked);
    }
    println!("{valid} of {tried} are valid");
    assert!(tried > 3_000 && valid * 100 >= tried * 99);
}

#[test]
#[ignore = "needs ../shared"]
fn the_changes_from_1_31_to_1_32_are_counted() {
    let run =
        Project::new().run(&format!("diff {} {} --format json --fail-on breaking", kubernetes(31), kubernetes(32)));
    let report: Value = serde_json::from_str(&run.exits(1).stdout).unwrap();
    let of = |sort: &'static str| {
        report["changes"].as_array().unwrap().iter().filter(move |change| change["change"] == sort)
    };
    let sorts = ["field-added", "field-removed", "operation-added", "operation-removed"];
    assert_eq!(sorts.map(|sort| of(sort).count()), [6, 5, 77, 74]);
    assert!(of("field-added").any(|change| change["definition"] == "PodSpec" && change["field"] == "resources"));
}

#[test]
#[ignore = "needs ../shared"]
fn kubernetes_shuffled_or_as_yaml_has_no_change() {
    let shuffled = crate::properties::shuffled(&documents(&kubernetes(32))[0], &mut fastrand::Rng::with_seed(1));
    let project = Project::new();
    project.write("shuffled.json", shuffled.to_string());
    let to_yaml = "import json, sys, yaml; yaml.safe_dump(json.load(sys.stdin), sys.stdout)";
    project.shell(&format!("python3 -c '{to_yaml}' <shuffled.json >shuffled.yaml")).exits(0);
    for name in ["shuffled.json", "shuffled.yaml"] {
        project.run(&format!("diff {} {name} --fail-on any", kubernetes(32))).exits(0);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn five_releases_one_at_a_time_give_the_same_pages() {
    let project = Project::new();
    let flags = [30, 31, 32, 33, 34].map(|minor| format!("--release v1.{minor}={}", kubernetes(minor)));
    project.run(&format!("build {} -o together", flags.join(" "))).exits(0);
    for flag in &flags {
        project.run(&format!("build {flag} -o apart")).exits(0);
    }
    assert!(project.files("together/v1.34") == project.files("apart/v1.34"));
    project.shell(&format!("{} links together", own("../shared/tools/sitecheck"))).exits(0);
}

#[test]
#[ignore = "needs ../shared"]
fn one_thread_or_two_give_the_same_bytes() {
    let project = Project::new();
    for threads in [1, 2] {
        project.shell(&format!("RAYON_NUM_THREADS={threads} apiref build {} -o {threads}", kubernetes(32))).exits(0);
    }
    assert!(project.files("1") == project.files("2"));
}

#[test]
#[ignore = "needs ../shared"]
fn stencils_give_what_tera_does() {
    for line in own_text("../shared/corpus/sets.tsv").lines() {
        let spec = own(&format!("../shared/corpus/{}", line.split_once('\t').unwrap().1));
        Project::new().assert_stencils_change_nothing(&spec);
    }
}
