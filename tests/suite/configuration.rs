use crate::project::*;

const GREENHOUSE: &str = "greenhouse-v1-garden-example-com";

fn configured(config: &str) -> Project {
    let project = Project::new();
    project.copy("specs/v1.2", "api").write("apiref.toml", format!("inputs = ['api']\n{config}"));
    project
}

#[test]
fn paths_start_from_the_configuration_and_flags_win() {
    let project = Project::new();
    project
        .copy("specs/v1.2", "api")
        .write("docs/apiref.toml", "title = 'Mine'\ninputs = ['../api']\noutput = 'out'\nlayout = 'single'");
    project.run("build -c docs/apiref.toml").exits(0);
    assert_has(&project.read("docs/out/index.html"), &["<title>Mine</title>", GREENHOUSE]);
    project.run("build -c docs/apiref.toml --layout pages -o public").exits(0);
    assert_has(&project.page(GREENHOUSE), &["Greenhouse"]);
    project.run("build").exits(2).says(&["there is nothing to read"]);
}

#[test]
fn an_unknown_key_is_an_error_that_suggests_the_right_one() {
    configured("[[categories]]\nname = 'A'\nkind = []").run("build").exits(2).says(&[
        "unknown key `kind`",
        "apiref.toml:4:1",
        "did you mean `kinds`?",
    ]);
}

#[test]
fn categories_sections_and_notes_shape_the_site_in_either_layout() {
    let project = configured(
        "categories = [{name = 'Wet', kinds = ['Water*']}, {name = 'Rest', groups = ['*.example.com'], file = 'rest.html'}]
         sections = [{file = 'guide.md'}]
         notes = [{kind = 'garden.example.com/Greenhouse', note = 'See the [guide](#steps).'}]",
    );
    project
        .write("guide.md", format!("# Guide\n## Steps {{#steps}}\nSet [it](#{GREENHOUSE}.spec.lamps)."))
        .write("rest.html", "<P>All <A HREF='#wet'>else</A>.");
    project.run("build --strict").exits(0);
    assert_has(&project.page("wet"), &["WateringPlan"]);
    assert_has(&project.read("public/rest.html"), &["<a href=\"wet.html\">else</a>"]);
    assert_has(&project.read("public/guide.html"), &[&format!("href=\"{GREENHOUSE}.html#spec.lamps\"")]);
    assert_has(&project.read(&format!("public/{GREENHOUSE}.html")), &["href=\"guide.html#steps\""]);
    project.run("build --strict --layout single").exits(0);
    assert_has(
        &project.read("public/index.html"),
        &[&format!("href=\"#{GREENHOUSE}.spec.lamps\">it"), "href=\"#steps\""],
    );
}

#[test]
fn dead_links_and_entries_that_match_nothing_are_findings() {
    let project =
        configured("exclude = ['Nothing']\nnotes = [{kind = 'Gone', note = 'x'}]\nsections = [{file = 'guide.md'}]");
    project.write("guide.md", "# Guide\n\nSee [this](#greenhouse-v2-garden-example-com) and [that](lost.html).");
    let expected = [
        "`Nothing` in `exclude` matches nothing",
        "apiref.toml:3:",
        "guide.md:3:12",
        "did you mean",
        "`lost.html` leads nowhere",
    ];
    project.run("check").exits(1).says(&expected);
    assert!(!project.path("public").exists());
    project.run("build").exits(0);
    assert_has(&project.read("public/guide.html"), &["See this and"]);
}

#[test]
fn what_is_hidden_leaves_no_trace() {
    let project = Project::new();
    project.copy("specs", "api").copy("site/examples", "examples").write(
        "apiref.toml",
        "releases = [{name = 'v1', inputs = ['api/v1.0']}, {name = 'v2', inputs = ['api/v1.2']}]
         examples = ['examples']
         exclude = ['WateringPlan', 'Greenhouse.spec.climate.maxCelsius', 'Greenhouse.spec.beds.soil', 'Greenhouse.status.celsius', 'Reading.value']
         exclude_operations = ['POST /sensors/*']",
    );
    project.run("build --strict").exits(0);
    let everything = project.everything("public");
    for hidden in [
        "WateringPlan",
        "wateringplan",
        "belowMoisture",
        "maxCelsius",
        "acidity",
        "mulch",
        ".status.celsius",
        "addReading",
        "21.5",
    ] {
        assert!(!everything.contains(hidden), "{hidden}");
    }
    assert_has(&everything, &["minCelsius", "listReadings", "tomatoes stop growing"]);
}

#[test]
fn types_can_be_picked_renamed_and_linked_elsewhere() {
    let project = configured(
        "include = ['Greenhouse']\nrename = {GardenBed = 'Plot'}\nexternal = {'meta/*' = 'https://example.com/k8s#{anchor}'}",
    );
    project.run("build --strict").exits(0).says(&["1 kind,"]);
    assert_has(&project.page(GREENHOUSE), &["beds []Plot"]);
    assert_has(
        &project.read(&format!("public/{GREENHOUSE}.html")),
        &["href=\"https://example.com/k8s#objectmeta-v1-meta\""],
    );
    assert!(!project.path("public/objectmeta-v1-meta.html").exists());
}

#[test]
fn the_theme_takes_the_user_s_branding_and_templates() {
    let project = configured(
        "base_url = 'https://example.com/api/'
         [theme]
         logo = 'logo.svg'
         accent = 'teal'
         links = {Home = 'https://example.com/'}
         copyright = '© Us'
         css = ['more.css']
         templates = 'theme/templates'
         static = 'theme/static'",
    );
    project.write("logo.svg", "<svg/>").write("more.css", "a {}").run("theme").exits(0);
    project
        .write("theme/templates/html/head.html", "<meta name=\"x\" content=\"{{ site.title }}\">")
        .write("theme/static/font.woff2", "f");
    project.run("build --strict").exits(0);
    let expected = [
        "assets/logo.svg",
        "assets/more.css",
        ">Home</a>",
        "© Us",
        "content=\"Allotment\"",
        "rel=\"canonical\" href=\"https://example.com/api/reading.html\"",
    ];
    assert_has(&project.read("public/reading.html"), &expected);
    assert_has(
        &project.everything("public"),
        &["--accent-light: teal", "assets/font.woff2", "<loc>https://example.com/api/reading.html</loc>"],
    );
    for mistake in ["\n{{ site.nothing.here }}", "\n{% if %}", "\n{{ 1 | unheard_of }}"] {
        project
            .write("theme/templates/html/head.html", mistake)
            .run("build")
            .exits(2)
            .says(&["error[template]", "theme/templates/html/head.html:2:"]);
    }
    project.run("theme").exits(2).says(&["nothing was written"]);
}

#[test]
fn a_copy_of_a_built_in_template_gives_the_same_site() {
    let project = Project::new();
    project.copy("specs", "api").assert_stencils_change_nothing("--release a=api/v1.0 --release b=api/v1.2");
}

#[test]
fn the_user_s_template_may_do_anything_with_a_text() {
    let project = configured("theme.templates = 'own'");
    let row = "<p{% if row.id %} id=\"{{ row.id }}\"{% endif %}>{{ row.id | upper }}{% if row.name == 'spec' %}!{% endif %}</p>";
    project.write("own/html/row.html", row).run("build --strict").exits(0);
    assert_has(&project.everything("public"), &[">SPEC!</p>", ">STATUS</p>"]);
}

#[test]
fn guides_get_an_inventory_and_models_an_outline() {
    let project = configured("");
    project.run("build").exits(0);
    let inventory: serde_json::Value = serde_json::from_str(&project.read("public/inventory.json")).unwrap();
    assert_eq!(
        inventory["garden.example.com/v1/Greenhouse.spec.beds.crop"],
        format!("{GREENHOUSE}.html#spec.beds.crop")
    );
    assert_has(&project.read("public/llms.txt"), &[&format!("- [Greenhouse]({GREENHOUSE}.html): A Greenhouse keeps")]);
}
