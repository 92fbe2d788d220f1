use serde_json::{Value, json};

use crate::project::*;

const CAT: &str = "{swagger: '2.0', definitions: {Cat: {}}}";
const DOG: &str = "{swagger: '2.0', definitions: {Dog: {}}}";
const MANIFEST: &str = "public/apiref-manifest.json";

fn edit_manifest(project: &Project, edit: impl FnOnce(&mut Value)) {
    let mut manifest: Value = serde_json::from_str(&project.read(MANIFEST)).unwrap();
    edit(&mut manifest);
    project.write(MANIFEST, manifest.to_string());
}

#[test]
fn only_apiref_s_own_files_are_replaced_or_removed_and_only_when_they_differ() {
    let project = Project::built(CAT);
    project.write("public/CNAME", "mine").write("public/assets/mine.css", "mine");
    project.run("build spec").exits(0).says(&["wrote 0 of"]);
    project.write("spec", DOG).run("build spec").exits(0).says(&["removed 1"]);
    assert!(!project.path("public/cat.html").exists());
    assert_eq!((project.read("public/CNAME"), project.read("public/assets/mine.css")), ("mine".into(), "mine".into()));
}

#[test]
fn a_foreign_file_in_the_way_stops_the_run_until_it_is_adopted() {
    let project = Project::new();
    project.write("spec", CAT).write("public/index.html", "mine");
    project.run("build spec").exits(2).says(&["public/index.html", "--adopt"]);
    assert_eq!(project.files("public").len(), 1);
    project.run("build spec --adopt").exits(0);
    assert_has(&project.page("index"), &["Cat"]);
}

#[cfg(unix)]
#[test]
fn links_are_not_followed_out_of_the_folder() {
    use std::os::unix::fs::symlink;
    let project = Project::built(CAT);
    project.write("private/file", "mine");
    std::fs::remove_file(project.path("public/cat.html")).unwrap();
    symlink(project.path("private/file"), project.path("public/cat.html")).unwrap();
    symlink(project.path("private"), project.path("public/linked")).unwrap();
    edit_manifest(&project, |manifest| manifest["unfinished"] = json!(["linked/file"]));
    project.run("build spec").exits(0);
    std::fs::remove_dir_all(project.path("public/data")).unwrap();
    symlink(project.path("private"), project.path("public/data")).unwrap();
    project.run("build spec --adopt").exits(2).says(&["does not follow links"]);
    assert_eq!(project.everything("private"), "file\nmine");
}

#[test]
fn a_tampered_manifest_costs_the_user_nothing() {
    let project = Project::built(CAT);
    project.write("public/notes.txt", "mine");
    edit_manifest(&project, |manifest| manifest["files"]["notes.txt"] = json!("0"));
    project.run("build spec").exits(0).says(&["edited-output"]);
    edit_manifest(&project, |manifest| manifest["files"]["../spec"] = json!(apiref::manifest::hash(CAT.as_bytes())));
    project.run("build spec").exits(2).says(&["`../spec` is not inside the folder", "--adopt"]);
    project.run("build spec --adopt").exits(0);
    assert_eq!((project.read("public/notes.txt"), project.read("spec")), ("mine".into(), CAT.into()));
    edit_manifest(&project, |manifest| manifest["format"] = json!(99));
    project.run("build spec --adopt").exits(2).says(&["format 99", "upgrade apiref"]);
}

#[test]
fn a_manifest_is_read_like_any_other_file() {
    let project = Project::built(CAT);
    project.write(MANIFEST, format!("\u{feff}{}", project.read(MANIFEST).replace('\n', "\r\n")));
    project.run("build spec").exits(0).says(&["wrote 0 of"]);
    std::fs::File::create(project.path(MANIFEST)).unwrap().set_len(300 << 20).unwrap();
    project.run("build spec").exits(2).says(&["limit of 256 MiB", "--adopt"]);
}

#[cfg(unix)]
#[test]
fn the_run_after_one_that_was_cut_short_leaves_a_whole_site_and_no_strays() {
    // The system kills a process that writes past this limit on a file's size, or fails the write if that signal is ignored.
    for (cut, status) in [("", 153), ("trap '' XFSZ;", 2)] {
        let project = Project::built(CAT);
        project.copy("specs/v1.2", "other");
        project.shell(&format!("{cut} ulimit -f 20; apiref build --release v1=other || exit $?")).exits(status);
        project.write("spec", DOG).run("build spec --strict").exits(0);
        assert!(project.files("public") == Project::built(DOG).files("public"));
        assert!(!project.path("public/v1").exists());
    }
}

#[test]
fn builds_into_one_folder_at_once_take_turns() {
    let project = Project::new();
    project.write("cat", CAT).write("dog", DOG);
    project
        .shell("apiref build --release v1=cat & a=$!; apiref build --release v2=dog & b=$!; wait $a; wait $b")
        .exits(0);
    assert_has(&project.read("public/releases.js"), &[r#"["v2","v1"]"#]);
    assert!(project.path("public/v1/cat.html").exists() && project.path("public/v2/dog.html").exists());
}

#[test]
fn an_output_folder_may_hold_the_inputs() {
    let project = Project::new();
    project.write("spec.yaml", CAT);
    for format in ["json", "json", "html"] {
        project.run(&format!("build . -o . --strict --format {format}")).exits(0).says(&["1 definition"]);
    }
    project.run("build spec.yaml -o model --format json").exits(0);
    project.run("build model/api.json -o model").exits(0);
    assert!(project.path("model/api.json").exists() && project.path("spec.yaml").exists());
    project
        .write("own/api.json", CAT)
        .run("build own/api.json -o own --format json --adopt")
        .exits(2)
        .says(&["this input is in the way"]);
}

#[test]
fn a_place_that_cannot_be_written_is_named() {
    let project = Project::new();
    project.write("spec", CAT).run("build spec -o spec/public").exits(2).says(&["cannot be written", "spec/public"]);
    project.run("build spec -o spec").exits(2).says(&["cannot be written"]);
    assert_eq!(project.read("spec"), CAT);
}

#[cfg(feature = "minify")]
#[test]
fn minifying_shrinks_pages_and_styles() {
    let project = Project::built(own_text("specs/v1.2/greenhouse.yaml"));
    project.run("build spec --minify -o small").exits(0);
    for name in ["greenhouse-v1-garden-example-com.html", "assets/apiref.css"] {
        assert!(project.read(&format!("small/{name}")).len() < project.read(&format!("public/{name}")).len());
    }
}
