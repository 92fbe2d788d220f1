use crate::project::*;

fn written(flavor: &str, layout: &str) -> Project {
    let project = Project::new();
    project
        .copy("specs/v1.2", "api")
        .run(&format!("build api --strict --format markdown --flavor {flavor} --layout {layout}"))
        .exits(0);
    project
}

#[test]
fn each_flavour_has_its_front_matter_anchors_and_links() {
    let cases: [(&str, &str, &[&str]); 4] = [
        (
            "commonmark",
            "index.md",
            &["<a id=\"gardenbed-v1-garden-example-com\"></a>\n\n## GardenBed", "[ObjectMeta](objectmeta-v1-meta.md)"],
        ),
        (
            "hugo",
            "_index.md",
            &[
                "title: \"Greenhouse\"",
                "weight: 4",
                "## GardenBed {#gardenbed-v1-garden-example-com}",
                "({{< relref \"objectmeta-v1-meta.md\" >}})",
            ],
        ),
        ("mkdocs", "nav.yml", &["title: \"Greenhouse\"", "<a id=\"gardenbed-v1-garden-example-com\"></a>"]),
        (
            "docusaurus",
            "_category_.json",
            &["sidebar_position: 4", "## GardenBed \\{#gardenbed-v1-garden-example-com}"],
        ),
    ];
    for (flavor, own_file, expected) in cases {
        let project = written(flavor, "pages");
        assert!(project.path("public").join(own_file).exists(), "{flavor}");
        assert_has(&project.read("public/greenhouse-v1-garden-example-com.md"), expected);
    }
}

#[test]
fn every_link_leads_to_a_file_and_an_anchor_in_both_layouts() {
    for layout in ["pages", "single"] {
        let project = written("commonmark", layout);
        let mut followed = 0;
        for name in project.files("public").keys().filter(|name| name.ends_with(".md")) {
            for target in
                project.read(&format!("public/{name}")).split("](").skip(1).map(|rest| rest.split(')').next().unwrap())
            {
                let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
                let page = project.read(&format!("public/{}", if file.is_empty() { name } else { file }));
                assert!(anchor.is_empty() || page.contains(&format!("<a id=\"{anchor}\">")), "{name} to {target}");
                followed += 1;
            }
        }
        assert!(followed > 100);
    }
}
