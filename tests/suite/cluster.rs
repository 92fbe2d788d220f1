//! The pages against a real, empty API server, which `tests/shared/run` starts.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::project::*;

/// The variables that the examples name, for the server that the run was given.
const ENVIRONMENT: &str = r#"
setting() { kubectl config view --raw --minify -o "jsonpath={$1}"; }
export SERVER=$(setting .clusters[0].cluster.server) TOKEN=$(setting .users[0].user.token)
export CURL_CA_BUNDLE=$(setting .clusters[0].cluster.certificate-authority)
curl() { command curl --silent --show-error --fail-with-body "$@"; }
"#;

/// These tests install and delete things, so they take no cluster but a scratch one.
fn on_cluster(project: &Project, script: &str) -> Run {
    let server =
        project.shell("kubectl config view --minify -o jsonpath={.clusters[0].cluster.server}").exits(0).stdout;
    assert!(std::env::var("APIREF_SCRATCH_CLUSTER").is_ok() && server.starts_with("https://127.0.0.1:"));
    let run = project.shell(&format!("{ENVIRONMENT}\ncd \"$(dirname \"$KUBECONFIG\")\"\n{script}"));
    assert_eq!(run.status, 0, "{script}\n{}{}", run.stdout, run.stderr);
    run
}

fn install(project: &Project, crds: &str) {
    on_cluster(
        project,
        &format!("kubectl apply --server-side -f {crds}; kubectl wait --for condition=established -f {crds}"),
    );
}

#[test]
#[ignore = "needs an API server"]
fn the_commands_on_a_page_run() {
    let project = Project::new();
    let (kubernetes, crd) = (own("../shared/corpus/swagger2/kubernetes/v1.34.json"), own("specs/v1.2/greenhouse.yaml"));
    install(&project, &crd);
    project.run(&format!("build {kubernetes} {crd}")).exits(0);
    for kind in ["configmap-v1-core", "deployment-v1-apps", "greenhouse-v1-garden-example-com"] {
        let page = project.read(&format!("public/{kind}.html"));
        let steps = "create read list list-all-namespaces patch replace read-status patch-status replace-status \
                     read-scale patch-scale replace-scale delete create delete-collection";
        for program in ["curl", "kubectl"] {
            let commands: Vec<String> = steps
                .split_whitespace()
                .filter(|step| page.contains(&format!("id=\"{step}-{kind}\"")))
                .flat_map(|step| code_blocks(&project.entry(kind, &format!("{step}-{kind}"))))
                .filter(|code| code.starts_with(program))
                .collect();
            assert!(commands.len() >= 9, "{kind}: {commands:?}");
            on_cluster(&project, &commands.join("\n"));
        }
    }
}

#[test]
#[ignore = "needs an API server"]
fn derived_operations_are_those_that_the_server_has() {
    for crds in [own("specs/v1.2/greenhouse.yaml"), own("../shared/corpus/crd/gateway-api-v1.3.0")] {
        let project = Project::new();
        install(&project, &crds);
        let operations = |input: &str| -> BTreeSet<String> {
            project.run(&format!("build {input} --format json")).exits(0);
            let api: Value = serde_json::from_str(&project.read("public/api.json")).unwrap();
            let line = |operation: &Value| format!("{} {} {}", operation["path"], operation["method"], operation["id"]);
            api["api"]["operations"].as_array().unwrap().iter().map(line).collect()
        };
        let derived = operations(&crds);
        let group = derived.first().unwrap().split('/').nth(2).unwrap();
        // The server publishes a new CRD a moment after it is established.
        let agrees = |_| {
            project.write("served.json", on_cluster(&project, "sleep 1; kubectl get --raw /openapi/v2").stdout);
            let mut served = operations("served.json");
            served.retain(|line| line.contains(&format!("/apis/{group}/")));
            served.symmetric_difference(&derived).for_each(|line| println!("{line}"));
            served == derived
        };
        assert!((0..5).any(agrees));
    }
}
