use crate::project::*;

#[test]
fn check_reports_coverage_and_with_strict_each_undocumented_field() {
    let project = Project::new();
    project.write(
        "crd.json",
        crd("Widget", "{description: Wanted., properties: {a: {description: Said.}, b: {type: string}}}").to_string(),
    );
    assert_has(
        &project.run("check crd.json").exits(0).stdout,
        &["  83%       6             1  Widget (example.com/v1)"],
    );
    project.run("check crd.json --strict").exits(1).says(&["`spec.b` of Widget (example.com/v1) has no description"]);
}

#[test]
fn check_can_tell_that_committed_output_is_out_of_date() {
    let project = Project::new();
    project.copy("specs/v1.0", "api").write("apiref.toml", "inputs = ['api']\nformat = 'markdown'\noutput = 'docs'");
    project.run("check --up-to-date").exits(1);
    project.shell("apiref build; apiref check --up-to-date").exits(0);
    let before = project.files("docs");
    project
        .copy("specs/v1.1", "api")
        .run("check --up-to-date")
        .exits(1)
        .says(&["out-of-date", "docs/greenhouse-v1-garden-example-com.md"]);
    assert!(project.files("docs") == before);
}

#[test]
fn init_finds_the_specs_and_overwrites_nothing() {
    let project = Project::new();
    project
        .copy("specs/v1.0", "config/crd")
        .copy("specs/v1.2", "vendor/other")
        .copy("site/examples", "config/samples")
        .write("package.json", "{}");
    project.run("init").exits(0).says(&["found 3 specs"]);
    assert_has(&project.read("apiref.toml"), &["inputs = [\n  \"config/crd\",\n]", "examples = [\"config/samples\"]"]);
    project.run("build --strict").exits(0);
    project.write("apiref.toml", "# mine").run("init").exits(2).says(&["there already"]);
    assert_eq!(project.read("apiref.toml"), "# mine");
}

#[test]
fn init_translates_a_gen_apidocs_work_directory() {
    let project = Project::new();
    project.write("old/config/v1_2/swagger.json", yaml(&own_text("tests/fixtures/cluster.yaml")).to_string()).write(
        "old/config/v1_2/config.yaml",
        r##"
resource_categories:
  - name: Running
    include: running
    resources:
      - {name: Deployment, version: v1, group: apps, description_warning: 'Mind the <a href="#role-v1-rbac">Role</a>.'}
      - {name: Gone, version: v1, group: apps}
operation_categories: [{name: Sizing, operation_types: [{name: Read Scale, match: 'read${group}${version}${resource}Scale'}]}]
excluded_operations: [getCodeVersion]"##,
    );
    project.write(
        "old/config/sections/_running.html",
        "<H1 id=\"running\">Running</H1><P>Things that <a href=\"#gone-v1-apps\">ran</a>.</P>",
    );
    project.write(
        "old/config/examples/deployment/deployment.yaml",
        "note: Two copies.\nsample: |\n  apiVersion: apps/v1\n  kind: Deployment\n  spec: {containers: []}\n",
    );
    project.write("old/config/examples/deployment/read.yaml", "name: web\nresponse: '{\"as\": \"written\"}'");
    project.write("old/config/examples/container/container.yaml", "note: A part.\nsample: 'image: fern'");
    project.run("init --from-gen-apidocs old").exits(0).says(&["not carried over: Gone apps/v1"]);
    project.run("build").exits(0).says(&["`#gone-v1-apps`", "1 warning"]);
    assert_has(&project.page("v1.2/container-v1-core"), &["A part.", "image: fern"]);
    assert_has(&project.page("v1.2/running"), &["Things that ran.", "Deployment"]);
    assert_has(
        &project.page("v1.2/deployment-v1-apps"),
        &["Warning Mind the Role.", "# Two copies.", "deployments/web", "{\"as\": \"written\"}", "Sizing Read Scale"],
    );
    assert!(!project.path("public/v1.2/other-operations.html").exists());
    project.run("build --flavor hugo -o hugo").exits(0);
    assert_has(&project.read("hugo/v1.2/deployment-v1-apps.md"), &["aliases: [\"running/deployment-v1\"]"]);
}

#[test]
fn the_configuration_s_schema_accepts_the_demo_and_refuses_a_typo() {
    let schema = serde_json::from_str(&Project::new().run("config-schema").exits(0).stdout).unwrap();
    let is_valid = |text: &str| jsonschema::is_valid(&schema, &toml::from_str(text).unwrap());
    assert!(is_valid(&own_text("site/apiref.toml")));
    assert!(!is_valid("inptus = []"));
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    let project = Project::new();
    assert_has(&project.run("build --help").exits(0).stdout, &["Examples:"]);
    assert_has(&project.run("completions bash").exits(0).stdout, &["--fail-on"]);
    project.run("build --layout wide").exits(2);
}
