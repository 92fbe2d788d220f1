use serde_json::{Value, json};

use crate::project::*;

const WIDGET: &str = "widget-v1-example-com";

fn manifest_spec(spec: &str) -> Value {
    yaml(&code_blocks(&Project::built(crd("Widget", spec)).entry(WIDGET, WIDGET))[0])["spec"].clone()
}

#[test]
fn values_come_from_the_spec_then_from_format_pattern_limits_and_name() {
    let spec = "
required: [a, b, c, d, e, f, port, list]
properties:
  a: {type: string, example: given, default: other}
  b: {type: string, enum: ['NO', other]}
  c: {type: string, format: email}
  d: {type: string, pattern: '^[A-F]{3}$'}
  e: {type: integer, minimum: 11, multipleOf: 5}
  f: {type: string, default: ''}
  port: {type: integer}
  list: {type: array, minItems: 2, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id], items: {properties: {id: {type: string}}}}
  optional: {type: string}";
    let expected = json!({"a": "given", "b": "NO", "c": "user@example.com", "d": "AAA", "e": 15, "f": "example", "port": 80, "list": [{"id": "example"}, {"id": "example-2"}]});
    assert_eq!(manifest_spec(spec), expected);
}

#[test]
fn rules_are_honoured() {
    let fields = "properties: {sort: {type: string, enum: [Disk, Net]}, disk: {type: string}, net: {type: string}}";
    let cases = [
        ("[has(self.disk), has(self.net)].filter(x, x).size() == 1", json!({"sort": "Disk", "disk": "example"})),
        ("self.sort != 'Disk' || has(self.disk)", json!({"sort": "Disk", "disk": "example"})),
        ("self.sort == 'Net' && has(self.net)", json!({"sort": "Net", "net": "example"})),
        ("self == oldSelf", json!({"sort": "Disk"})),
    ];
    for (rule, expected) in cases {
        assert_eq!(
            manifest_spec(&format!("{{required: [sort], {fields}, x-kubernetes-validations: [{{rule: \"{rule}\"}}]}}")),
            expected,
            "{rule}"
        );
    }
}

#[test]
fn what_cannot_be_made_valid_is_said() {
    let project =
        Project::built(crd("Widget", "{required: [a], properties: {a: {type: integer, minimum: 5, maximum: 4}}}"));
    assert_has(&project.page(WIDGET), &["Manifest generated", "Left to fill in: `spec.a` does not satisfy"]);
}

#[test]
fn the_preset_is_kept_only_as_far_as_the_release_has_its_fields() {
    let project = Project::built(own_text("tests/fixtures/cluster.yaml"));
    let examples =
        |anchor: &str| code_blocks(&project.entry("deployment-v1-apps", &format!("{anchor}deployment-v1-apps")));
    assert_eq!(
        yaml(&examples("")[0])["spec"],
        json!({"replicas": 2, "containers": [{"name": "app", "image": "nginx:1.27"}]})
    );
    assert_has(
        &examples("patch-")[0],
        &["/namespaces/default/deployments/example-deployment\"", "application/merge-patch+json"],
    );
    assert_eq!(examples("list-all-namespaces-")[1], "kubectl get deployments.v1.apps --all-namespaces");
    assert_eq!(yaml(&examples("list-")[2])["items"][0]["kind"], "Deployment");
    assert_eq!(yaml(&examples("watch-")[2])["type"], "ADDED");
}

#[test]
fn read_only_fields_are_only_in_responses_and_an_author_s_sample_comes_first() {
    let project = Project::built(
        "
openapi: 3.0.3
servers: [{url: 'https://example.com/v1/'}]
security: [{key: []}]
paths:
  /users/{id}:
    put:
      operationId: put
      x-codeSamples: [{lang: Python, source: 'put(7)  # mine'}]
      parameters: [{name: id, in: path, example: a b}]
      requestBody: {content: &content {application/json: {schema: {$ref: '#/components/schemas/User'}}}}
      responses: {200: {content: *content}}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
  schemas:
    User: {properties: {id: {type: integer, readOnly: true}, password: {type: string, writeOnly: true}}}",
    );
    let entry = project.entry("tag-users", "put");
    let curl = "curl -X PUT 'https://example.com/v1/users/a%20b' \\\n  -H \"X-Key: $API_KEY\" \\\n  -H 'Content-Type: application/json' \\\n  -d '{\"password\": \"change-me\"}'";
    assert_eq!(code_blocks(&entry), ["put(7)  # mine", curl, "{\n  \"id\": 1\n}"]);
    assert_has(&entry, &["<span class=\"c\"># mine</span>"]);
}

#[test]
fn the_summary_of_a_lone_example_and_the_title_of_a_list_s_items_are_shown() {
    let project = Project::built(
        "
openapi: 3.0.3
paths:
  /seeds:
    post:
      requestBody: {content: {application/json: {examples: {a: {summary: Sow three, value: 3}}}}}
      responses:
        200: {content: {application/json: {examples: {b: {summary: All sown, value: []}}}}}
        400: {content: {application/json: {schema: {items: {title: A bad seed}}, examples: {lonekey: {value: []}}}}}",
    );
    assert_has(&project.page("tag-seeds"), &["Sow three", "All sown", "A bad seed"]);
    assert_lacks(&project.page("tag-seeds"), &["lonekey"]);
}

#[test]
fn the_user_s_manifest_wins_keeps_its_comments_and_is_checked() {
    let project = Project::new();
    project.copy("specs/v1.2", "api").copy("site/examples", "samples").write("reply.json", "{\"own\": true}");
    project.write("apiref.toml", "inputs = ['api']\nexamples = ['samples']\noperation_examples = [{operation = 'listReadings', parameters = {limit = '3'}, response = 'reply.json'}]");
    project.run("build --strict").exits(0);
    assert_has(
        &project.page("greenhouse-v1-garden-example-com"),
        &["# tomatoes stop growing below this", "greenhouses/kitchen-garden"],
    );
    assert_has(&project.page("tag-readings"), &["readings?limit=3", "{\"own\": true}"]);

    let stale = own_text("site/examples/greenhouse.yaml")
        .replace("crop: Tomato", "crop: Rice\n    - name: north\n      crop: Basil\n      colour: red");
    project.write("samples/greenhouse.yaml", format!("kind: Secret\napiVersion: v1\n---\n{stale}"));
    project.run("check").exits(1).says(&[
        "`spec.beds.0.crop` does not satisfy",
        "greenhouse.yaml:14:7",
        "`spec.beds.1.colour` is not a known field",
        "greenhouse.yaml:17:7",
        "2 warnings",
    ]);
}

#[test]
fn a_described_field_that_can_only_be_null_is_null() {
    let project = Project::built(yaml("{required: [a], properties: {a: {type: 'null', description: Unset.}}}"));
    assert_has(&code_blocks(&project.read("public/index.html"))[0], &["\"a\": null"]);
}
