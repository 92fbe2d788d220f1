//! Inputs that would be endless, or exponentially large, if they were spelled out.

use apiref::build::{Sources, build, model};
use apiref::config::Config;
use apiref::load::Input;
use serde_json::{Value, json};

use crate::project::*;

/// Builds in both markups and compares with a renamed copy, under caps on memory and processor time.
fn survives(definitions: impl Iterator<Item = Value>) -> Project {
    let definitions: Value =
        definitions.enumerate().map(|(number, schema)| (format!("Type{number}"), schema)).collect();
    let content = json!({"schema": link(0)});
    let spec = json!({"swagger": "2.0", "definitions": definitions, "paths": {"/a": {"get": {"responses": {"200": content}}}}}).to_string();
    let project = Project::new();
    project.write("spec", &spec).write("renamed", spec.replace("Type", "Other"));
    let script = "ulimit -d 4000000 -t 120; apiref build spec; apiref build spec --format markdown -o md; apiref diff spec renamed; apiref check spec";
    project.shell(script).exits(0);
    let (read, written) = (spec.len(), project.files("public").values().map(Vec::len).sum::<usize>());
    assert!(written < 1_000_000 + 300 * read, "{read} bytes became {written}");
    project
}

fn link(number: usize) -> Value {
    json!({"$ref": format!("#/definitions/Type{number}")})
}

#[test]
fn a_cycle_of_bare_references_builds() {
    assert_has(&survives([link(1), link(0)].into_iter()).page("type0"), &["Type Type1"]);
    let project = Project::new();
    project
        .write("spec", "{openapi: 3.0.0, paths: {/a: {$ref: '#/paths/~1b'}, /b: {$ref: '#/paths/~1a'}}}")
        .run("build spec")
        .exits(0)
        .says(&["circular-ref"]);
}

#[test]
fn long_chains_of_references_build() {
    survives((1..=2_000).map(|next| json!({"required": ["next"], "properties": {"next": link(next % 2_000)}})));
    survives((1..=2_000).map(|next| link(next % 2_000)));
}

#[test]
fn what_is_inherited_many_times_over_is_pointed_at() {
    let own = |number: usize| json!({"properties": {format!("field{number}"): {}}});
    let chain = survives((1..500).map(|next| json!({"allOf": [link(next), own(next)]})).chain([own(500)]));
    assert_has(&chain.page("type0"), &["field25 any", "all of Type25"]);
    assert_lacks(&chain.page("type0"), &["field26"]);

    let fields: Value = (0..2_000).map(|number| (format!("field{number}"), json!({}))).collect();
    let values: Value = (0..9_000).map(|number| format!("value{number}")).collect();
    let large = [json!({"properties": fields}), json!({"type": "string", "enum": values})];
    let heirs =
        survives(large.into_iter().chain((0..500).map(|_| json!({"allOf": [link(0)], "properties": {"a": link(1)}}))));
    assert_has(&heirs.page("type2"), &["all of Type0", "2000 fields", "a Type1"]);
    assert_has(&heirs.page("type1"), &["value8999"]);

    let fields: Value = (0..900).map(|number| (format!("field{number}"), json!({}))).collect();
    let crowd = survives([json!({"properties": fields})].into_iter().chain((0..3_000).map(|_| link(0))));
    assert_has(&crowd.page("type1"), &["all of Type0", "900 fields"]);

    let heavy = json!({"properties": {"a": {"example": "x".repeat(1 << 20)}}});
    assert_has(&survives([heavy].into_iter().chain((0..3_000).map(|_| link(0)))).page("type1"), &["all of Type0"]);
}

#[test]
fn schemas_that_double_at_each_level_build() {
    let levels = |double: fn(Value) -> Value| {
        (1..=40).map(move |next| double(link(next))).chain([json!({"properties": {"end": {"type": "string"}}})])
    };
    survives(levels(|next| json!({"required": ["a", "b"], "properties": {"a": next, "b": next}})));
    survives(levels(|next| json!({"oneOf": [next, next], "anyOf": [next, next]})));
    survives(levels(
        |next| json!({"properties": {"a": {"allOf": [next, {"properties": {"x": {}}}]}, "b": {"allOf": [next, {"properties": {"y": {}}}]}}}),
    ));
    assert_has(&survives(levels(|next| json!({"allOf": [next, next]}))).page("type20"), &["end string"]);
}

#[test]
fn the_example_generator_is_bounded() {
    let fields = yaml(
        "{a: {type: string, pattern: '(a{1000}){1000}'}, b: {type: array, minItems: 1e15, items: {type: array, minItems: 1e15}}, c: {type: string, minLength: 1e15}, d: {minProperties: 1e15}}",
    );
    let project = survives([json!({"required": ["a", "b", "c", "d"], "properties": fields})].into_iter());
    assert_has(&project.page("type0"), &["min items 1000000000000000"]);
}

#[test]
fn deep_nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let nested = |levels: usize| format!("{}{{}}{}", "{\"items\": ".repeat(levels), "}".repeat(levels));
    let project = Project::built(nested(125));
    project.shell("apiref build --release a=spec -o r; apiref build --release b=spec -o r").exits(0);
    for text in [nested(100_000), format!("properties: {}", nested(100_000)), "- ".repeat(100_000)] {
        project.write("deep", text).run("build deep").exits(2).says(&["limit of 128 levels"]);
    }
    for description in [
        "> ".repeat(50_000),
        "- ".repeat(50_000),
        "<b>".repeat(20_000) + "</b>",
        "[".repeat(50_000),
        "*a ".repeat(50_000),
    ] {
        survives([json!({"description": description})].into_iter());
    }
}

#[test]
fn the_library_needs_no_large_stack_from_its_caller() {
    let nested = |end: &str| format!("items: {}{end}{}", "{items: ".repeat(124), "}".repeat(124));
    let (project, config) = (Project::new(), Config::default());
    let inputs = |name: &str, end: &str| vec![Input::Path(project.write(name, nested(end)).path(name))];
    let old = model(&inputs("old", "{type: string}"), &config).unwrap();
    let new = build(&config, &Sources::new(inputs("old", "{type: number}"), []).unwrap()).unwrap();
    assert_eq!(apiref::diff::diff(&old.api, &new.api).len(), 1);
}

#[test]
fn aliases_that_multiply_are_refused() {
    let levels: String =
        (1..30).map(|level| format!("l{level}: &l{level} [*l{0}, *l{0}, *l{0}]\n", level - 1)).collect();
    Project::new()
        .write("spec", format!("swagger: '2.0'\nl0: &l0 x\n{levels}"))
        .run("build spec")
        .exits(2)
        .says(&["YAML aliases expand past the limit"]);
}

#[cfg(unix)]
#[test]
fn an_oversized_file_or_stream_is_refused_and_a_link_loop_is_not_followed() {
    let project = Project::new();
    std::fs::File::create(project.path("huge.json")).unwrap().set_len(300 << 20).unwrap();
    project.run("build huge.json").exits(2).says(&["limit of 256 MiB"]);
    project.shell("yes | apiref build -").exits(2).says(&["limit of 256 MiB"]);
    std::os::unix::fs::symlink(".", project.copy("specs/v1.0", "api").path("api/loop")).unwrap();
    project.run("build api --strict").exits(0).says(&["2 kinds"]);
}
