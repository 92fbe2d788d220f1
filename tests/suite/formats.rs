use crate::project::*;

#[test]
fn a_rest_api_is_shown_in_its_own_terms() {
    let project = Project::built(
        "
openapi: 3.2.0
info: {title: Shop, version: '7'}
servers: [{url: 'https://{zone}.example.com', variables: {zone: {default: eu, enum: [eu, us]}}}]
x-tagGroups: [{name: Selling, tags: [orders]}]
tags: [{name: orders, x-displayName: Orders, description: 'See [placing](#operation/place).'}]
paths:
  /orders/{id}:
    parameters: [{name: id, in: path, description: Inherited.}, {name: v, in: query, description: Replaced.}]
    query: {tags: [orders], responses: {}}
    post:
      operationId: place
      summary: Place an order
      tags: [orders]
      security: [{oauth: [write]}]
      parameters: [{name: v, in: query, description: Own.}]
      requestBody:
        content:
          multipart/form-data: {schema: {properties: {photo: {type: string, format: binary}}}, encoding: {photo: {contentType: image/png}}}
      responses:
        201: {description: Placed., headers: {Left: {description: Calls left.}}, links: {again: {operationId: place, parameters: {id: $response.body#/id}}}}
      callbacks:
        shipped: {'{$request.body#/url}': {post: {description: It left.}}}
webhooks:
  closed: {post: {description: We shut.}}
components:
  securitySchemes:
    oauth: {type: oauth2, flows: {implicit: {authorizationUrl: 'https://example.com/a', scopes: {write: Change things.}}}}",
    );
    assert_has(
        &project.page("index"),
        &["Version 7", "zone eu or us", "oauth OAuth 2", "scope write Change things.", "Selling Orders"],
    );
    let place = visible(&project.entry("tag-orders", "place"));
    assert_has(
        &place,
        &[
            "Place an order POST /orders/{id}",
            "authentication oauth write",
            "Inherited.",
            "Own.",
            "contentType image/png",
            "Calls left.",
            "link again place id = $response.body#/id",
        ],
    );
    assert_lacks(&place, &["Replaced."]);
    assert_has(
        &project.page("tag-orders"),
        &["QUERY /orders/{id}", "shipped callback POST {$request.body#/url} It left."],
    );
    assert_has(&project.read("public/tag-orders.html"), &["<a href=\"tag-orders.html#place\">placing</a>"]);
    assert_has(&project.page("tag-webhooks"), &["closed webhook", "We shut."]);
    assert_lacks(&project.page("index"), &["API Groups"]);
}

#[test]
fn documents_merge_where_they_agree_and_both_stay_where_they_do_not() {
    let project = Project::new();
    let document = |words| {
        format!(
            "{{openapi: 3.0.0, components: {{schemas: {{Same: {{properties: {{next: {{$ref: '#/components/schemas/Same'}}}}}}, Other: {{description: {words}}}}}}}}}"
        )
    };
    project.write("api/a.yaml", document("First.")).write("api/b.yaml", document("Second."));
    project.run("build api").exits(0).says(&[
        "3 definitions",
        "warning[conflicting-definition]: `Other` is also defined, differently, in api/a.yaml",
    ]);
    assert_has(&project.page("definitions"), &["First.", "Second."]);
}

const EARLY_KUBERNETES: &str = r#"{"swaggerVersion": "1.2", "resourcePath": "/api/v1beta1", "apis": [
  {"path": "/api/v1beta1/pods/{name}", "operations": [{"method": "GET", "nickname": "pod", "type": "v1beta1.Pod"}]},
  {"path": "/api/v1beta1/proxy/pods/{name}/{path:*}", "operations": [{"method": "GET", "nickname": "pod", "type": "void"}]}],
  "models": {"v1beta1.Pod": {"properties": {"kind": {"type": "string"}, "args": {"type": "array", "items": [{"$ref": "string"}]},
    "phase": {"type": "v1beta1.Phase"}}}}}"#;

#[test]
fn swagger_1_gives_kinds_from_its_paths_whichever_way_it_is_named() {
    let project = Project::new();
    project
        .write("api/v1beta1.json", EARLY_KUBERNETES)
        .write("api/listing.json", r#"{"swaggerVersion": "1.2", "apis": [{"path": "/api/v1beta1"}]}"#);
    for input in ["api", "api/listing.json", "api/v1beta1.json"] {
        project
            .run(&format!("build {input}"))
            .exits(0)
            .says(&["1 kind, 1 definition, 2 operations", "the model `v1beta1.Phase` is not defined"]);
        assert_has(
            &project.page("pod-v1beta1-core"),
            &[
                "args []string",
                "phase v1beta1.Phase",
                "Get Connect Proxy Path GET /api/v1beta1/proxy/pods/{name}/{path:*}",
            ],
        );
    }
}

#[test]
fn swagger_1_1_and_subtypes_are_read() {
    let project = Project::built(
        r#"{"swaggerVersion": "1.1", "resourcePath": "/pets", "apis": [{"path": "/pets", "operations": [{"httpMethod": "GET", "responseClass": "List[Pet]",
          "errorResponses": [{"code": 404, "reason": "None."}],
          "parameters": [{"name": "sort", "paramType": "query", "dataType": "string", "allowableValues": {"values": ["up"]}}]}]}],
          "models": {"Pet": {"subTypes": ["Cat"], "properties": {"age": {"type": "long", "required": true}}}, "Cat": {"properties": {"lives": {"type": "int"}}}}}"#,
    );
    assert_has(&project.page("tag-pets"), &["sort string one of up", "200 array of Pet", "404 None."]);
    assert_has(&project.page("cat"), &["age integer required", "lives integer"]);
}

#[test]
fn fabric8_s_schema_gives_kinds_and_java_types() {
    let project = Project::built(
        r##"{"$schema": "http://json-schema.org/draft-07/schema#", "definitions": {
          "kubernetes_shop_v1_Till": {"existingJavaType": "com.example.Till", "properties": {
            "apiVersion": {"default": "shop.example.com/v1", "required": true}, "kind": {"default": "Till"}, "spec": {"$ref": "#/definitions/kubernetes_shop_v1_TillSpec"}}},
          "kubernetes_shop_v1_TillSpec": {"properties": {"float": {"type": "integer"}}}},
          "resources": {"till": {"properties": {"kind": {}}}, "drawer": {"properties": {"apiVersion": {"default": "shop.example.com/v1"}, "kind": {"default": "Drawer"}}}}}"##,
    );
    assert_has(
        &project.page("till-v1-shop-example-com"),
        &["Java type com.example.Till", "apiVersion any required", "float integer"],
    );
    assert_has(&project.page("api-groups"), &["shop.example.com v1 Drawer, Till"]);
}

const GO: &str = r#"package v1

var map_Pet = map[string]string{
	"":     "A \"pet\".",
	"name": "What it " + `answers to.`,
	"age":  "From Go.",
}

func (Pet) SwaggerDoc() map[string]string {
	return map_Pet
}
"#;

#[test]
fn go_maps_stand_alone_or_fill_the_gaps_of_another_input() {
    assert_has(&Project::built(GO).page("pet"), &["A \"pet\".", "name any What it answers to."]);
    let project = Project::new();
    project.write("docs.go", GO).write("api.yaml", "{swagger: '2.0', definitions: {Pet: {properties: {name: {type: string}, age: {description: From the spec.}}}}}");
    project.run("build api.yaml docs.go --strict").exits(0);
    assert_has(&project.page("pet"), &["name string What it answers to.", "age any From the spec."]);
    project
        .write("docs.go", GO.replace("return map_Pet", "return (("))
        .run("build docs.go")
        .exits(2)
        .says(&["not valid Go", "docs.go:"]);
}

#[test]
fn a_go_map_that_repeats_a_key_is_refused_as_go_refuses_it() {
    let repeated = GO.replace("map[string]string{\n", "map[string]string{\n\"a\": \"x\",\n\"a\": \"y\",\n");
    Project::new().write("docs.go", repeated).run("build docs.go").exits(2).says(&["repeats the key `a`", "docs.go:"]);
}

#[test]
fn a_bare_version_keeps_its_spelling() {
    for spec in ["openapi: 3.0.0\ninfo:\n  version: 1.10\npaths: {}", "openapi: 3.0.0\n'info': {version: 1.10}"] {
        assert_has(&Project::built(spec).page("index"), &["1.10"]);
    }
}
