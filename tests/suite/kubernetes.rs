use crate::project::*;

fn cluster() -> Project {
    Project::built(own_text("tests/fixtures/cluster.yaml"))
}

#[test]
fn types_take_the_group_of_their_package() {
    let files = cluster().files("public");
    let anchors = [
        "subject-v1-rbac-authorization-k8s-io",
        "container-v1-core",
        "deleteoptions-v1-meta",
        "quantity-resource-core",
        "intorstring",
    ];
    for anchor in anchors {
        assert!(files.contains_key(&format!("{anchor}.html")), "{anchor}");
    }
}

#[test]
fn a_kind_has_its_spec_its_list_and_its_fields_in_words() {
    let page = cluster().page("deployment-v1-apps");
    assert_has(
        &page,
        &[
            "apiVersion apps/v1 kind Deployment Scope Namespaced Resource deployments Short names deploy",
            "DeploymentList",
            "replicas integer How many copies of the workload. format int32 default 1",
            "maxSurge IntOrString (integer or string)",
            "containers []Container required patch strategy merge patch merge key name list type map items are merged by name",
        ],
    );
}

#[test]
fn operations_go_to_their_kind_under_the_official_anchors() {
    let project = cluster();
    let names = [
        "write-operations",
        "create",
        "list-all-namespaces",
        "watch",
        "misc-operations",
        "read-scale",
        "options-connect-proxy-path",
    ];
    for name in names {
        project.entry("deployment-v1-apps", &format!("{name}-deployment-v1-apps"));
    }
    assert_has(&project.page("other-operations"), &["GET /version/"]);
    assert_has(&project.page("scale-v1-autoscaling"), &["Returned By Read Scale Deployment apps/v1"]);
    assert_has(&project.page("common-parameters"), &["limit integer How many at most."]);
}

#[test]
fn appears_in_names_the_field_and_versions_stay_within_a_group() {
    let project = cluster();
    assert_has(
        &project.page("container-v1-core"),
        &["Appears In Container.sidecars DeploymentSpec.containers apps/v1", "map[string]Quantity"],
    );
    assert_has(&project.read("public/container-v1-core.html"), &["href=\"deployment-v1-apps.html#spec.containers\""]);
    assert_has(&project.page("subject-v1-rbac-authorization-k8s-io"), &["Other Versions v1beta1"]);
    assert_lacks(&project.page("subject-v1-core"), &["Other Versions"]);
    assert_has(&project.page("old-api-versions"), &["Role rbac.authorization.k8s.io/v1beta1"]);
}

#[test]
fn a_kind_that_the_preset_has_never_seen_goes_with_its_group() {
    assert_has(&cluster().page("workloads-apis"), &["Novelty apps/v1"]);
}

#[test]
fn both_layouts_answer_every_anchor_and_the_short_group_forms() {
    let project = cluster();
    project.run("build spec --layout single -o single --strict").exits(0);
    let (single, forwards) = (project.read("single/index.html"), project.read("public/data/anchors.js"));
    for anchor in [
        "role-v1-rbac",
        "quantity-resource-api",
        "deploymentspec-v1-apps",
        "workloads-apis",
        "resource-operations-read",
    ] {
        assert_has(&single, &[&format!("id=\"{anchor}\"")]);
        assert_has(&forwards, &[&format!("\"{anchor}\"")]);
    }
    assert_has(&single, &["id=\"deployment-v1-apps.spec.replicas\""]);
}

#[test]
fn the_same_input_gives_the_same_bytes_wherever_it_lies_and_on_any_number_of_threads() {
    let build = |folder: &str, threads: &str| {
        let project = Project::new();
        project.copy("specs/v1.2", folder).write(&format!("{folder}/z.yaml"), own_text("tests/fixtures/cluster.yaml"));
        Run::of(project.command(&format!("build --release v1={folder}")).env("RAYON_NUM_THREADS", threads), b"")
            .exits(0);
        project.files("public")
    };
    assert!(build("a", "1") == build("b/c", "4"));
}
