//! Seeded property tests over random specs.

use apiref::build::{Sources, build, model};
use apiref::config::{Config, Format};
use apiref::diff::{Change, What, diff};
use apiref::examples::{AuthoredExamples, Examples, Purpose};
use apiref::load::Input;
use apiref::model::Api;
use apiref::text::{Dialect, Markup, describe};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::project::*;

const DEFINITIONS: usize = 5;

/// A schema that some value fits. It refers only to the definitions after `own`.
fn schema(rng: &mut Rng, own: usize, depth: usize) -> Value {
    let low = rng.i32(-50..50);
    match rng.usize(..if depth == 0 { 6 } else { 12 }) {
        0 => json!({"type": "string", "minLength": low.max(0), "maxLength": low.max(0) + rng.i32(0..4)}),
        1 => {
            json!({"type": "string", "pattern": rng.choice(["^[A-Z]{3}-\\d+$", "^(on|off)$", "\\.json$", "^v[1-9]\\d*(beta\\d)?$"])})
        }
        2 => json!({"type": "integer", "exclusiveMinimum": low, "maximum": low + 20, "multipleOf": rng.i32(1..8)}),
        3 => json!({"type": "number", "exclusiveMinimum": low, "exclusiveMaximum": low + 1}),
        4 => json!({"enum": ["a", low, true]}),
        5 if own + 1 < DEFINITIONS => json!({"$ref": format!("#/definitions/T{}", rng.usize(own + 1..DEFINITIONS))}),
        5 => json!({"type": ["boolean", "null"]}),
        6 => json!({"type": "array", "minItems": rng.usize(..3), "items": schema(rng, own, depth - 1)}),
        7 => {
            json!({"type": "object", "minProperties": rng.usize(..3), "additionalProperties": schema(rng, own, depth - 1)})
        }
        8 => json!({"oneOf": [object(rng, own, depth - 1, "p"), object(rng, own, depth - 1, "q")]}),
        9 => json!({"allOf": [object(rng, own, depth - 1, "p"), object(rng, own, depth - 1, "q")]}),
        10 => {
            json!({"type": "array", "minItems": 3, "uniqueItems": true, "items": {"type": rng.choice(["string", "integer"])}})
        }
        _ => object(rng, own, depth - 1, "f"),
    }
}

fn object(rng: &mut Rng, own: usize, depth: usize, prefix: &str) -> Value {
    let fields: Value =
        (0..rng.usize(2..5)).map(|number| (format!("{prefix}{number}"), schema(rng, own, depth))).collect();
    json!({"type": "object", "required": [format!("{prefix}0")], "properties": fields})
}

fn spec(rng: &mut Rng) -> Value {
    let definitions: Value = (0..DEFINITIONS).map(|own| (format!("T{own}"), object(rng, own, 2, "f"))).collect();
    let operation = |own| json!({"get": {"parameters": [{"name": "q", "in": "query"}], "responses": {"200": {"schema": {"$ref": format!("#/definitions/T{own}")}}}}});
    json!({"swagger": "2.0", "definitions": definitions, "paths": Value::from_iter((0..DEFINITIONS).map(|own| (format!("/p{own}"), operation(own))))})
}

fn load(spec: &Value) -> Api {
    let project = Project::new();
    model(&[Input::Path(project.write("spec", spec.to_string()).path("spec"))], &Config::default()).unwrap().api
}

pub fn shuffled(value: &Value, rng: &mut Rng) -> Value {
    match value {
        Value::Object(entries) => {
            let mut entries: Vec<_> = entries.iter().map(|(key, entry)| (key.clone(), shuffled(entry, rng))).collect();
            rng.shuffle(&mut entries);
            entries.into_iter().collect()
        }
        Value::Array(items) => {
            let mut items: Vec<_> = items.iter().map(|item| shuffled(item, rng)).collect();
            rng.shuffle(&mut items);
            items.into()
        }
        other => other.clone(),
    }
}

#[test]
fn generated_examples_satisfy_an_independent_validator() {
    for seed in 0..60 {
        let spec = spec(&mut Rng::with_seed(seed));
        let (api, authored) = (load(&spec), AuthoredExamples::default());
        let examples = Examples::new(&api, &authored, Markup::Html);
        for definition in &api.definitions {
            let validator = jsonschema::validator_for(
                &json!({"$ref": format!("#/definitions/{}", definition.name), "definitions": spec["definitions"]}),
            )
            .unwrap();
            for purpose in [Purpose::Manifest, Purpose::Request, Purpose::Response] {
                let example = examples.generate(&definition.schema, purpose);
                assert!(
                    validator.is_valid(&example),
                    "seed {seed}, {}: {:?}",
                    definition.name,
                    validator.validate(&example)
                );
            }
        }
    }
}

#[test]
fn order_is_no_change() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let spec = spec(rng);
        assert_eq!(diff(&load(&spec), &load(&shuffled(&spec, rng))), [], "seed {seed}");
    }
}

#[test]
fn each_edit_is_found_and_swapping_the_sides_swaps_added_and_removed() {
    use What::*;
    type Edit = fn(&mut Value, &mut Value);
    let edits: [(Edit, What, What); 9] = [
        (|definition, _| definition["properties"]["new"] = json!({}), FieldAdded, FieldRemoved),
        (|definition, _| definition["required"] = json!(["f0", "f1"]), RequiredAdded, RequiredRemoved),
        (
            |definition, _| definition["properties"]["f1"]["deprecated"] = json!(true),
            DeprecationAdded,
            DeprecationRemoved,
        ),
        (|definition, _| definition["properties"]["f1"]["default"] = json!(1), DefaultChanged, DefaultChanged),
        (|definition, _| definition["maxProperties"] = json!(9), LimitChanged, LimitChanged),
        (|definition, _| definition["x-kubernetes-validations"] = json!([{"rule": "true"}]), RuleAdded, RuleRemoved),
        (|_, path| path["put"] = json!({}), OperationAdded, OperationRemoved),
        (|_, path| path["get"]["parameters"] = json!([]), ParameterRemoved, ParameterAdded),
        (|_, path| path["get"]["responses"]["404"] = json!({}), ResponseAdded, ResponseRemoved),
    ];
    for seed in 0..15 {
        let rng = &mut Rng::with_seed(seed);
        let old = spec(rng);
        for (edit, forward, backward) in edits {
            let (name, path) = (format!("T{}", rng.usize(..DEFINITIONS)), format!("/p{}", rng.usize(..DEFINITIONS)));
            let mut new = old.clone();
            let (mut definition, mut item) = (new["definitions"][&name].take(), new["paths"][&path].take());
            edit(&mut definition, &mut item);
            (new["definitions"][&name], new["paths"][&path]) = (definition, item);
            let (old, new) = (load(&old), load(&shuffled(&new, rng)));
            let sorts = |changes: Vec<Change>| changes.iter().map(|change| change.change).collect::<Vec<_>>();
            assert_eq!(
                (sorts(diff(&old, &new)), sorts(diff(&new, &old))),
                (vec![forward], vec![backward]),
                "seed {seed}"
            );
        }
    }
}

/// Puts something else in the place of one random value.
fn damage(value: &mut Value, rng: &mut Rng) {
    let mut children: Vec<&mut Value> = match value {
        Value::Object(entries) => entries.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    if !children.is_empty() && rng.usize(..12) > 0 {
        let chosen = rng.usize(..children.len());
        return damage(children[chosen], rng);
    }
    *value = rng
        .choice(
            yaml(
                "[null, true, -1, 1e300, '', 'é/~.{', [], [null], {}, {$ref: '#'}, {$ref: 1}, {properties: {'': {}}}]",
            )
            .as_array()
            .unwrap(),
        )
        .unwrap()
        .clone();
}

#[test]
fn a_damaged_spec_is_built_without_a_broken_link_or_is_refused_with_a_place() {
    let names = [
        "specs/v1.2/greenhouse.yaml",
        "specs/v1.2/sensors.yaml",
        "specs/v1.2/settings.schema.json",
        "tests/fixtures/cluster.yaml",
    ];
    let specs = names.map(|name| yaml(&own_text(name)));
    let project = Project::new();
    for seed in 0..160 {
        let rng = &mut Rng::with_seed(seed);
        let mut spec = specs[seed as usize % specs.len()].clone();
        (0..4).for_each(|_| damage(&mut spec, rng));
        let sources =
            Sources::new(vec![Input::Path(project.write("spec", spec.to_string()).path("spec"))], []).unwrap();
        match build(
            &Config { format: if rng.bool() { Format::Html } else { Format::Markdown }, ..Config::default() },
            &sources,
        ) {
            Ok(built) => assert!(
                built.warnings.iter().all(|warning| !["broken-link", "repeated-id"].contains(&warning.code)),
                "seed {seed}: {:?}",
                built.warnings
            ),
            Err(failure) => assert!(
                failure.0.iter().all(|error| error.place.is_some() && error.code != "template"),
                "seed {seed}: {failure}"
            ),
        }
    }
}

#[test]
fn a_description_loses_no_word_and_gains_no_script() {
    let pieces = [
        "<", ">", "*", "_", "`", "```", "[", "]", "(", ")", "\\", "\n", "\n\n", "\n- ", " ", "    ", "|", "#", "---",
        "<script>", "é", "!", "+", ":",
    ];
    for seed in 0..4_000 {
        let rng = &mut Rng::with_seed(seed);
        let mut words = Vec::new();
        let mut piece = |number| {
            if rng.usize(..3) == 0 {
                format!(" {} ", words.push_mut(format!("w{number}x")))
            } else {
                rng.choice(pieces).unwrap().to_owned()
            }
        };
        let text: String = (0..24).map(&mut piece).collect();
        let html =
            describe(&text, if seed % 2 == 0 { Dialect::Markdown } else { Dialect::GoComment }, Markup::Html, &|_| {
                None
            });
        assert!(
            !html.contains("<script") && words.iter().all(|word| html.contains(word)),
            "seed {seed}: {text:?} became {html:?}"
        );
    }
}
