use serde_json::json;

use crate::project::*;

const WIDGET: &str = "widget-v1-example-com";

#[test]
fn a_version_says_all_that_its_crd_says() {
    let mut widget = crd(
        "Widget",
        "{type: object, x-kubernetes-validations: [{rule: self.a > 0, message: be positive}], properties: {a: {type: integer}}}",
    );
    let mut old = widget["spec"]["versions"][0].clone();
    (old["name"], old["served"], old["storage"]) = (json!("v1beta1"), json!(false), json!(false));
    (old["deprecated"], old["deprecationWarning"]) = (json!(true), json!("Move on."));
    old["selectableFields"] = json!([{"jsonPath": ".spec.a"}]);
    old["additionalPrinterColumns"] =
        json!([{"name": "Size", "type": "integer", "jsonPath": ".spec.a", "priority": 1}]);
    widget["spec"]["versions"].as_array_mut().unwrap().push(old);
    let page = Project::built(widget).page("widget-v1beta1-example-com");
    assert_has(
        &page,
        &[
            "deprecated",
            "not served",
            "Move on.",
            "Storage version no",
            "Selectable fields .spec.a",
            "Size with -o wide integer .spec.a",
        ],
    );
    assert_has(&page, &["rule be positive self.a > 0"]);
    assert_lacks(&page, &["Write Operations"]);
}

#[test]
fn operations_follow_from_scope_and_subresources() {
    let mut widget = crd("Widget", "{type: object}");
    widget["spec"]["scope"] = json!("Cluster");
    widget["spec"]["versions"][0]["subresources"] = json!({"scale": {"specReplicasPath": ".spec.n"}});
    let page = Project::built(widget).page(WIDGET);
    assert_has(
        &page,
        &[
            "Create POST /apis/example.com/v1/widgets",
            "Patch Scale PATCH /apis/example.com/v1/widgets/{name}/scale",
            "createExampleComV1Widget",
        ],
    );
    assert_lacks(&page, &["namespaces", "Read Status"]);
}

#[test]
fn equal_objects_are_one_type_and_one_kind_s_types_are_on_its_page() {
    let retry = |words| {
        format!(
            "{{type: object, description: {words}, properties: {{tries: {{type: integer, description: How often.}}}}}}"
        )
    };
    let widget = crd(
        "Widget",
        &format!(
            "properties: {{readRetry: {}, writeRetry: {}, backoffPlan: {{properties: {{x: {{}}}}}}}}",
            retry("In"),
            retry("Out")
        ),
    );
    let project = Project::built(json!([widget, crd("Gadget", &format!("properties: {{retry: {}}}", retry("Any")))]));
    assert_has(
        &project.page("retry-v1-example-com"),
        &["Appears In GadgetSpec.retry WidgetSpec.readRetry WidgetSpec.writeRetry", "How often."],
    );
    assert_has(&project.page(WIDGET), &["readRetry Retry In", "writeRetry Retry Out"]);
    assert_has(&project.entry(WIDGET, "backoffplan-v1-example-com"), &["id=\"spec.backoffPlan.x\""]);
}

#[test]
fn the_referring_field_decides_between_types_of_one_shape() {
    let selector = "{properties: {key: {type: string}, name: {type: string}, optional: {type: boolean}}}";
    let terms = "{properties: {preferredDuringSchedulingIgnoredDuringExecution: {type: array}, requiredDuringSchedulingIgnoredDuringExecution: {type: array}}}";
    let spec = format!(
        "properties: {{tokenSecret: {selector}, caConfigMap: {selector}, bundleSource: {selector}, podAffinity: {terms}, podAntiAffinity: {terms}}}"
    );
    let expected = [
        "tokenSecret SecretKeySelector",
        "caConfigMap ConfigMapKeySelector",
        "bundleSource BundleSource",
        "podAffinity PodAffinity",
        "podAntiAffinity PodAntiAffinity",
    ];
    assert_has(&Project::built(crd("Widget", &spec)).page(WIDGET), &expected);
}

#[test]
fn a_name_survives_new_fields() {
    for more in ["", ", later: {properties: {y: {}}}"] {
        let spec = format!("properties: {{policies: {{type: array, items: {{properties: {{x: {{}}{more}}}}}}}{more}}}");
        assert_has(&Project::built(crd("Widget", &spec)).page(WIDGET), &["policies []WidgetPolicy"]);
    }
}

#[test]
fn v1beta1_and_composite_definitions_are_read() {
    let project = Project::built(
        "
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec:
  group: example.com
  version: v1
  names: {kind: Widget, plural: widgets}
  validation: {openAPIV3Schema: {properties: {size: {description: How big.}}}}
  additionalPrinterColumns: [{name: Size, type: string, JSONPath: .size}]
---
kind: Namespace
apiVersion: v1
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
spec:
  group: example.com
  names: {kind: XBucket, plural: xbuckets}
  claimNames: {kind: Bucket, plural: buckets}
  versions: [{name: v1, referenceable: true, schema: {openAPIV3Schema: {properties: {spec: {properties: {region: {}}}}}}}]",
    );
    assert_has(&project.page(WIDGET), &["How big.", "Size string .size"]);
    assert_has(&project.page("xbucket-v1-example-com"), &["Scope Cluster", "region"]);
    assert_has(&project.page("bucket-v1-example-com"), &["Scope Namespaced", "region"]);
}

const CHART: &str = r#"{{- if .Values.crds }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {{ include "name" . }}
  labels:
    {{- include "labels" . | nindent 4 }}
spec:
  conversion:
    strategy: Webhook
    webhook: {{ toYaml .Values.webhook }}
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          description: Fills in {{ "{{ x }}" }} for you.
          MORE
{{- end }}
"#;

#[test]
fn a_helm_template_is_read_unless_the_api_itself_needs_values() {
    assert_has(
        &Project::built(CHART.replace("MORE", "")).page(WIDGET),
        &["Fills in {{ x }} for you.", "Conversion Webhook"],
    );
    let project = Project::new();
    project.write("chart/crd.yaml", CHART.replace("MORE", "{{- include \"schema\" . | nindent 10 }}"));
    project.run("build chart").exits(2).says(&["crd.yaml:19:11", "helm template", "| apiref build -"]);
}

#[test]
fn a_cluster_s_swagger_with_its_crds_gives_each_kind_once() {
    let project = Project::new();
    project.write("crds.json", json!({"kind": "List", "apiVersion": "v1", "items": [crd("Widget", "properties: {a: {description: From the CRD.}}")]}).to_string());
    project.write(
        "cluster.yaml",
        "
swagger: '2.0'
paths:
  /apis/example.com/v1/namespaces/{namespace}/widgets/{name}:
    get: {description: From the server., responses: {200: {schema: {$ref: '#/definitions/com.example.v1.Widget'}}}}
definitions:
  com.example.v1.Widget: {x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Widget}], properties: {spec: {}}}",
    );
    project.run("build cluster.yaml crds.json --strict").exits(0).says(&["1 kind,", "8 operations"]);
    assert_has(&project.page(WIDGET), &["From the CRD.", "From the server."]);
}

#[test]
fn a_type_with_several_parents_is_named_after_none() {
    let spec = "{properties: {tlsConfig: {properties: {ca: {}}},
        reader: {properties: {a: {}, tlsConfig: {properties: {key: {}}}}},
        writer: {properties: {b: {}, tlsConfig: {properties: {key: {}}}}}}}";
    let page = Project::built(crd("Widget", spec)).page("widget-v1-example-com");
    assert_has(&page, &["tlsConfig TlsConfig", "tlsConfig WidgetTlsConfig"]);
    assert_lacks(&page, &["ReaderTlsConfig"]);
}

#[test]
fn operation_ids_leave_out_k8s_io_as_the_server_does() {
    let project = Project::built(crd("Widget", "{}").to_string().replace("example.com", "parts.k8s.io"));
    assert_has(&project.page("widget-v1-parts-k8s-io"), &["createPartsV1NamespacedWidget"]);
}
