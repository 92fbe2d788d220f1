use serde_json::{Value, json};

use crate::project::*;

/// Each change as `change definition.field`, with `!` after it if it is breaking.
fn changes(old: impl ToString, new: impl ToString) -> Vec<String> {
    let project = Project::new();
    let run =
        project.write("old", old.to_string()).write("new", new.to_string()).run("diff old new --format json").exits(0);
    let line = |change: &Value| {
        let place: Vec<&str> = ["definition", "method", "response", "parameter", "field"]
            .iter()
            .filter_map(|key| change[key].as_str())
            .collect();
        format!(
            "{} {}{}",
            change["change"].as_str().unwrap(),
            place.join("."),
            if change["breaking"] == true { "!" } else { "" }
        )
    };
    serde_json::from_str::<Value>(&run.stdout).unwrap()["changes"].as_array().unwrap().iter().map(line).collect()
}

fn api(operation: Value) -> Value {
    json!({"openapi": "3.1.0", "paths": {"/a": {"post": operation}}})
}

#[test]
fn what_breaks_depends_on_who_writes_the_value() {
    // Old schema, new schema, the change, and whether it breaks a request and a response.
    let cases = [
        ("properties: {}", "{required: [x], properties: {x: {}}}", "field-added", true, false),
        ("properties: {x: {}}", "properties: {}", "field-removed", true, true),
        ("properties: {x: {}}", "{required: [x], properties: {x: {}}}", "required-added", true, false),
        ("{required: [x], properties: {x: {}}}", "properties: {x: {}}", "required-removed", false, true),
        ("type: integer", "type: number", "type-changed", false, true),
        ("type: [string, 'null']", "type: string", "type-changed", true, false),
        ("enum: [a, b]", "enum: [a]", "enum-value-removed", true, false),
        ("enum: [a]", "enum: [b, a]", "enum-value-added", false, false),
        ("maxLength: 9", "maxLength: 5", "limit-changed", true, false),
        ("minimum: 9", "minimum: 5", "limit-changed", false, false),
        ("pattern: a", "pattern: b", "pattern-changed", true, false),
        ("default: 1", "default: 2", "default-changed", true, false),
        ("{}", "x-kubernetes-validations: [{rule: self > 1}]", "rule-added", true, false),
        ("{}", "deprecated: true", "deprecation-added", false, false),
        (
            "oneOf: [{required: [a]}, {required: [b]}, {required: [c]}]",
            "oneOf: [{required: [b]}, {required: [a]}]",
            "alternative-removed",
            true,
            false,
        ),
    ];
    for (old, new, change, breaks_request, breaks_response) in cases {
        let content = |schema| {
            let mut schema = yaml(schema);
            if schema["properties"].is_object() {
                schema["type"] = json!("object");
            }
            json!({"content": {"application/json": {"schema": schema}}})
        };
        let as_request = changes(api(json!({"requestBody": content(old)})), api(json!({"requestBody": content(new)})));
        let as_response =
            changes(api(json!({"responses": {"200": content(old)}})), api(json!({"responses": {"200": content(new)}})));
        for (found, breaks) in [(as_request, breaks_request), (as_response, breaks_response)] {
            assert!(
                found.len() == 1 && found[0].starts_with(change) && found[0].ends_with('!') == breaks,
                "{old} to {new}: {found:?}"
            );
        }
    }
}

#[test]
fn parameters_responses_and_security_are_compared() {
    let old = api(yaml("{parameters: [{name: a, in: query}], responses: {200: {}, 404: {}}}"));
    let new = api(yaml(
        "{parameters: [{name: b, in: query, required: true}], responses: {200: {}, 429: {}}, security: [{key: []}]}",
    ));
    let expected = [
        "security-changed POST!",
        "parameter-removed POST.a!",
        "parameter-added POST.b!",
        "response-removed POST.404",
        "response-added POST.429",
    ];
    assert_eq!(changes(old, new), expected);
}

#[test]
fn how_a_schema_is_split_and_which_format_has_it_mean_nothing() {
    let inline = "{swagger: '2.0', produces: [a/b], paths: {'/p/{id}': {get: {parameters: [{name: id, in: path, type: string}],
        responses: {200: {schema: {type: object, properties: {a: {type: string}, b: {type: object, properties: {c: {type: integer}}}}}}}}}}}";
    let split = "{openapi: 3.0.0, paths: {'/p/{key}': {get: {parameters: [{name: key, in: path, schema: {type: string}}],
        responses: {200: {content: {a/b: {schema: {allOf: [{$ref: '#/components/schemas/A'}, {properties: {b: {$ref: '#/components/schemas/B'}}}]}}}}}}}},
        components: {schemas: {A: {type: object, properties: {a: {type: string}}}, B: {type: object, properties: {c: {type: integer}}}}}}";
    assert_eq!(changes(inline, split), [""; 0]);
    assert_eq!(changes(split, inline), [""; 0]);
}

#[test]
fn a_crd_is_compared_by_path_whatever_its_types_are_called() {
    let with = |second: &str| {
        crd(
            "Widget",
            &format!("properties: {{first: {{properties: {{x: {{}}}}}}, second: {{properties: {{x: {{}}{second}}}}}}}"),
        )
    };
    assert_eq!(changes(with(""), with(", y: {}")), ["field-added Widget.spec.second.y"]);
    let (mut clustered, mut withdrawn) = (with(""), with(""));
    clustered["spec"]["scope"] = json!("Cluster");
    withdrawn["spec"]["versions"][0]["served"] = json!(false);
    assert!(changes(with(""), clustered).contains(&"scope-changed Widget!".into()));
    assert!(changes(with(""), withdrawn).contains(&"served-changed Widget!".into()));
}

#[test]
fn a_shared_field_is_told_once_with_the_kinds_that_it_reaches() {
    let project = Project::new();
    let old = own_text("tests/fixtures/cluster.yaml");
    project.write("old", &old).write(
        "new",
        old.replace("      image: {type: string, description: What to run.}\n", "")
            .replace("How many copies", "Copies"),
    );
    let expected = "Breaking changes (1)\n  Container.image (v1): field removed\n      seen in Deployment.spec.containers.image\n\n1 change, 1 breaking; 1 description reworded.\n";
    assert_eq!(project.run("diff old new --fail-on breaking").exits(1).stdout, expected);
    assert_has(
        &project.run("diff old new --descriptions --format markdown").exits(0).stdout,
        &["### Descriptions", "- `DeploymentSpec.replicas` (apps/v1)"],
    );
    project.run("diff new old --fail-on breaking").exits(0);
    project.run("diff new old --fail-on any").exits(1);
}

#[test]
fn a_new_version_is_told_as_a_promotion() {
    let report = Project::new().copy("specs", "api").run("diff api/v1.1 api/v1.2").exits(0).stdout;
    assert_has(&report, &["WateringPlan (garden.example.com/v1): kind added (promoted from v1beta1)"]);
    assert_lacks(&report, &["/apis/", "WateringPlanSpec"]);
}

#[test]
fn enums_that_come_wholesale_bury_nothing() {
    let with = |more: Value| json!({"swagger": "2.0", "definitions": Value::from_iter((0..12).map(|number| (format!("T{number}"), more.clone())))});
    let project = Project::new();
    project.write("old", with(json!({})).to_string()).write("new", with(json!({"enum": ["a"]})).to_string());
    assert_has(
        &project.run("diff old new --fail-on breaking").exits(0).stdout,
        &["and 11 other fields now list their allowed values", "1 change, 0 breaking"],
    );
}

#[test]
fn two_meanings_of_one_name_are_each_compared_with_their_own() {
    let both = |second: &str| format!("{}\n{}", crd("Pool", "{properties: {lanes: {}}}"), crd("Pool", second));
    let project = Project::new();
    project.write("old", both("{properties: {cloth: {}}}")).write("new", both("{properties: {cloth: {}, cues: {}}}"));
    assert_eq!(project.run("diff old old").exits(0).stdout, "No changes.\n");
    assert_has(&project.run("diff old new").exits(0).stdout, &["cues", "1 change, 0 breaking"]);
}

#[test]
fn a_status_or_a_media_type_that_is_listed_twice_is_no_change() {
    let reasons = |first: &str, second: &str| {
        let operation = format!(
            "{{method: GET, responseMessages: [{{code: 400, message: {first}}}, {{code: 400, message: {second}}}]}}"
        );
        format!("{{swaggerVersion: '1.2', apis: [{{path: /a, operations: [{operation}]}}]}}")
    };
    let parameters = "[{in: body, name: a, schema: {type: string}}, {in: formData, name: b}]";
    let forms = format!(
        "{{swagger: '2.0', consumes: [multipart/form-data], paths: {{/a: {{post: {{parameters: {parameters}}}}}}}}}"
    );
    let project = Project::new();
    project.write("old", reasons("Early", "Late")).write("new", reasons("Late", "Early")).write("forms", forms);
    for pair in ["old new", "forms forms"] {
        assert_eq!(project.run(&format!("diff {pair} --descriptions")).exits(0).stdout, "No changes.\n");
    }
}
