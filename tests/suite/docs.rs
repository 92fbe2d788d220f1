//! The manual's commands are run, and its configurations read.

use crate::project::*;

/// The fenced blocks of a page in one language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    own_text(page)
        .split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("\n```").next().unwrap().to_owned())
        .collect()
}

fn pages() -> Vec<String> {
    let docs =
        std::fs::read_dir(own("docs")).unwrap().map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    docs.filter(|name| name.ends_with(".md")).chain(["README.md".into()]).collect()
}

/// A repository with every file that the manual's commands name, and stand-ins for `kubectl` and `helm`.
fn reader_s_repository() -> Project {
    let project = Project::new();
    let cluster = yaml(&own_text("tests/fixtures/cluster.yaml")).to_string();
    for name in ["v1.31.json", "v1.32.json", "v1.33.json", "gen-apidocs/config/v1_32/swagger.json"] {
        project.write(name, &cluster);
    }
    project.write("openapi.yaml", own_text("specs/v1.2/sensors.yaml")).copy("site/examples", "config/samples");
    for name in ["greenhouse", "watering-plan"] {
        project.write(&format!("config/crd/bases/{name}.yaml"), own_text(&format!("specs/v1.2/{name}.yaml")));
    }
    for program in ["kubectl", "helm"] {
        project.write(
            &format!("bin/{program}"),
            "#!/bin/sh\ncase \"$*\" in *raw*) cat v1.32.json;; *) cat config/crd/bases/greenhouse.yaml;; esac\n",
        );
    }
    project.shell("chmod +x bin/*").exits(0);
    project.commit("v1.0.0");
    project
}

#[cfg(unix)]
#[test]
fn every_apiref_command_in_the_manual_succeeds() {
    let mut ran = 0;
    for block in pages().iter().flat_map(|page| blocks(page, "sh")) {
        // A preview runs until it is stopped, so its sources are checked instead.
        let lines = block
            .lines()
            .filter(|line| !line.starts_with("cargo") && !line.starts_with("benches/") && !line.starts_with(".ci/"));
        let script = lines
            .map(|line| line.replace("apiref serve", "apiref check").replace(" --open", ""))
            .collect::<Vec<_>>()
            .join("\n");
        if script.contains("apiref") {
            let run = reader_s_repository().shell(&script);
            assert_eq!(run.status, 0, "{script}\n{}", run.stderr);
            ran += 1;
        }
    }
    assert!(ran > 8);
}

#[test]
fn every_configuration_in_the_manual_is_valid_and_every_key_is_in_it() {
    for (page, block) in
        pages().iter().flat_map(|page| blocks(page, "toml").into_iter().map(move |block| (page, block)))
    {
        apiref::config::Config::parse(page, &block).unwrap();
    }
    let (schema, manual) = (
        yaml(&apiref::config::Config::json_schema()),
        ["configuration", "examples", "theming"].map(|page| own_text(&format!("docs/{page}.md"))).concat(),
    );
    for table in schema["$defs"].as_object().unwrap().values().chain([&schema]) {
        for key in table["properties"].as_object().into_iter().flat_map(|keys| keys.keys()) {
            let spellings = [format!("`{key}`"), format!("{key} = "), format!("[{key}]")];
            assert!(spellings.iter().any(|spelling| manual.contains(spelling)), "{key}");
        }
    }
}

#[test]
fn the_demo_site_builds_without_a_warning() {
    Project::new().run(&format!("build --strict -c {} -o out", own("site/apiref.toml"))).exits(0).says(&["3 releases"]);
}

#[test]
fn modules_import_only_from_the_layers_above_them() {
    let order: Vec<String> = own_text("src/lib.rs")
        .lines()
        .filter_map(|line| Some(line.split("mod ").nth(1)?.strip_suffix(';')?.to_owned()))
        .collect();
    for path in apiref::walk::files(own("src").as_ref()).unwrap() {
        let module =
            path.strip_prefix(own("src")).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let Some(rank) = order.iter().position(|name| name == module) else { continue };
        let source = std::fs::read_to_string(&path).unwrap();
        for later in &order[rank + 1..] {
            assert!(!source.contains(&format!("crate::{later}::")), "{} imports {later}", path.display());
        }
    }
}
