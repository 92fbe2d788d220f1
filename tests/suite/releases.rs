use crate::project::*;

const GREENHOUSE: &str = "greenhouse-v1-garden-example-com";
const ALL: &str = "build --strict --release v1.10=api/v1.2 --release v1.8=api/v1.0 --release v1.9=api/v1.1";

fn project() -> Project {
    let project = Project::new();
    project.copy("specs", "api");
    project
}

#[test]
fn badges_say_since_when_and_nothing_about_the_time_before_the_first_release() {
    let project = project();
    project.run(ALL).exits(0);
    let page = project.page(&format!("v1.10/{GREENHOUSE}"));
    assert_has(
        &page,
        &[
            "humidity integer added in v1.9",
            "mulch boolean added in v1.10",
            "crop string required changed in v1.9",
            "v1.10 Greenhouse.spec.heater field removed breaking",
        ],
    );
    assert_lacks(&page, &["in v1.8"]);
    assert_has(&project.page(&format!("v1.9/{GREENHOUSE}")), &["heater string deprecated in v1.9"]);
    assert_has(&project.page("v1.10/tag-readings"), &["Add a reading added in v1.9", "since string added in v1.9"]);
    assert_has(&project.page("v1.10/wateringplan-v1-garden-example-com"), &["added in v1.10"]);
    assert_has(
        &project.page("v1.10/whats-changed"),
        &["From v1.9 to v1.10", "Breaking changes Greenhouse.spec.heater", "API version v1.8 v1.9 v1.10"],
    );
    assert_has(&project.read(&format!("public/latest/{GREENHOUSE}.html")), &[&format!("../v1.10/{GREENHOUSE}.html")]);
}

#[test]
fn adding_releases_one_at_a_time_gives_the_same_site_and_rewrites_no_old_page() {
    let project = project();
    project.run(&format!("{ALL} -o at-once")).exits(0);
    project.run("build --release v1.8=api/v1.0").exits(0);
    let first = project.files("public/v1.8");
    project.shell("rm -r api/v1.0; apiref build --release v1.9=api/v1.1; rm -r api/v1.1; apiref build --release v1.10=api/v1.2").exits(0);
    assert!(project.files("public/v1.8") == first);
    assert!(project.files("public") == project.files("at-once"));
}

#[test]
fn releases_that_are_added_in_any_order_give_the_same_site() {
    let project = project();
    project.run(&format!("{ALL} -o at-once")).exits(0);
    let releases = ["v1.8=api/v1.0", "v1.9=api/v1.1", "v1.10=api/v1.2"];
    for order in [[0, 2, 1], [2, 1, 0], [1, 2, 0]] {
        project.shell("rm -rf public").exits(0);
        for at in order {
            project.run(&format!("build --strict --release {}", releases[at])).exits(0);
        }
        assert!(project.files("public") == project.files("at-once"), "{order:?}");
    }
}

#[test]
fn a_release_that_is_built_again_changes_the_history_of_later_ones() {
    let project = project();
    project.run(&format!("{ALL} -o at-once")).exits(0);
    project.run(&ALL.replace("v1.9=api/v1.1", "v1.9=api/v1.0")).exits(0);
    assert_has(&project.page(&format!("v1.10/{GREENHOUSE}")), &["humidity integer added in v1.10"]);
    project.run("build --strict --release v1.9=api/v1.1").exits(0);
    assert!(project.files("public") == project.files("at-once"));
}

#[test]
fn a_later_release_with_other_settings_or_an_edit_is_left_and_named() {
    let advice = "--release v1.10=public/v1.10/api.json";
    for (edit, flags) in [("true", "--layout single"), ("echo edited >> public/v1.10/index.html", "")] {
        let project = project();
        project.run("build --strict --release v1.8=api/v1.0 --release v1.10=api/v1.2").exits(0);
        project.shell(edit).exits(0);
        let later = project.files("public/v1.10");
        project.run(&format!("build --release v1.9=api/v1.1 {flags}")).exits(0).says(&["outdated-history", advice]);
        assert!(project.files("public/v1.10") == later);
        project.run(&format!("build --strict {advice}")).exits(0);
        assert_has(&project.page(&format!("v1.10/{GREENHOUSE}")), &["humidity integer added in v1.9"]);
    }
}

#[test]
fn a_later_release_that_a_run_left_unfinished_is_mended_by_the_next() {
    let project = project();
    project.run(ALL).exits(0);
    let whole = project.files("public");
    let manifest = project.read("public/apiref-manifest.json");
    project.write("public/apiref-manifest.json", manifest.replacen('{', r#"{"unfinished": ["v1.10/index.html"],"#, 1));
    project.write("public/v1.10/index.html", "<!doctype");
    project.run("build --strict --release v1.9=api/v1.1").exits(0);
    assert!(project.files("public") == whole);
}

#[test]
fn only_prune_removes_a_release() {
    let project = project();
    project.run(ALL).exits(0);
    project.run("build api/v1.2").exits(2).says(&["holds the releases v1.8, v1.9, v1.10", "--prune"]);
    project.run("build --release v1.9=api/v1.1 --release v1.10=api/v1.2 --prune").exits(0).says(&["2 releases"]);
    assert!(!project.path("public/v1.8").exists());
    project.write("public/apiref-manifest.json", "<<<<<<< ours");
    project.run("build --release v1.10=api/v1.2 --adopt").exits(0).says(&["2 releases"]);
    project.run("build --release ../x=api/v1.2").exits(2).says(&["cannot be the name of a release"]);
}

#[test]
fn releases_can_come_from_git_tags() {
    let project = Project::new();
    project.commit("v0.1");
    project.copy("specs/v1.0", "crds").commit("v0.9");
    project.copy("specs/v1.1", "crds").commit("v0.10");
    project.write("apiref.toml", "releases = [{tags = 'v*', path = 'crds'}]").run("build --strict").exits(0);
    assert_has(&project.read("public/releases.js"), &[r#"["v0.10","v0.9"]"#]);
}

#[test]
fn a_stored_model_is_as_good_as_its_specs_and_holds_no_path() {
    let project = project();
    project.run(&format!("build {} --format json -o model", project.path("api/v1.2").display())).exits(0);
    assert_lacks(&project.read("model/api.json"), &[project.path("").to_str().unwrap(), ".yaml"]);
    project.shell("apiref build model/api.json -o a; apiref build api/v1.2 -o b").exits(0);
    assert!(project.files("a") == project.files("b"));
    assert_eq!(project.run("diff model/api.json api/v1.2").exits(0).stdout, "No changes.\n");
    project
        .write("next.json", r#"{"apirefFormat": 2, "shape": []}"#)
        .run("build next.json")
        .exits(2)
        .says(&["format 2", "upgrade apiref"]);
    project
        .write("bad.json", r#"{"apirefFormat": 1, "api": {"definitions": [{"schema": {"refs": [7]}}]}}"#)
        .run("build bad.json")
        .exits(2)
        .says(&["points at nothing"]);
}

/// These files stay as they are: they are what users have stored.
#[test]
fn every_format_version_opens_whole() {
    let project = project();
    let stored = own_text("tests/fixtures/format-1/api.json");
    project
        .write("public/v1/api.json", &stored)
        .write("public/apiref-manifest.json", own_text("tests/fixtures/format-1/manifest.json"));
    project.run("build public/v1/api.json --format json -o again").exits(0);
    assert_eq!(yaml(&project.read("again/api.json")), yaml(&stored));
    project.copy("site/examples", "examples").write("apiref.toml", own_text("tests/fixtures/format-1/apiref.toml"));
    project.run("build --strict").exits(0).says(&["2 releases"]);
}
