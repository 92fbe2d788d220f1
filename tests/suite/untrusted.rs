//! Text from a spec stays text. The browser tests check the same in the tree and in search.

use crate::project::*;

fn built(arguments: &str) -> Project {
    let project = Project::new();
    let payload = own_text("tests/fixtures/hostile.txt");
    let in_json = serde_json::to_string(&format!("{}\u{1b}[2J", payload.trim_end())).unwrap();
    let spec = own_text("tests/fixtures/hostile.json").replace("@@", &in_json[1..in_json.len() - 1]);
    let run = project
        .write("spec", spec)
        .write("empty", "{swagger: '2.0'}")
        .run(&format!("build --release a=empty --release b=spec {arguments}"))
        .exits(0);
    assert_lacks(&run.stderr, &["\u{1b}", "broken-link", "repeated-id"]);
    project
}

#[test]
fn no_page_gains_an_element_a_handler_or_a_script_link_and_no_file_leaves_the_folder() {
    let project = built("");
    assert!(
        project.files("").keys().all(|name| ["spec", "empty"].contains(&name.as_str()) || name.starts_with("public/"))
    );
    for name in project.files("public").keys().filter(|name| name.ends_with(".html")) {
        let html = project.read(&format!("public/{name}"));
        let tags: Vec<&str> = html.split('<').skip(1).map(|piece| piece.split('>').next().unwrap()).collect();
        let outside_quotes = |tag: &str| tag.split('"').step_by(2).collect::<String>();
        for tag in tags {
            assert_lacks(&outside_quotes(tag), &[" on", "img", "svg"]);
            assert!(
                !tag.starts_with("script") || tag.starts_with("script src=\"assets/") || tag.contains("forward.js"),
                "{tag}"
            );
            assert_lacks(tag, &["href=\"javascript"]);
        }
    }
    assert_has(&project.page("b/index"), &["</script><script>pwned()</script>"]);
}

#[test]
fn a_stencil_escapes_what_its_template_does() {
    built("").assert_stencils_change_nothing("--release a=empty --release b=spec");
}

#[test]
fn no_markdown_gains_html_or_template_syntax() {
    for flavor in ["commonmark", "hugo", "mkdocs", "docusaurus"] {
        let project = built(&format!("--flavor {flavor}"));
        for name in project.files("public").keys().filter(|name| name.ends_with(".md")) {
            let page = project.read(&format!("public/{name}"));
            let body = page.strip_prefix("---").map_or(page.as_str(), |rest| rest.split_once("\n---\n").unwrap().1);
            for event in pulldown_cmark::Parser::new_ext(body, pulldown_cmark::Options::ENABLE_TABLES) {
                match event {
                    pulldown_cmark::Event::Html(html) | pulldown_cmark::Event::InlineHtml(html) => {
                        assert!(html.starts_with("<a id=\"") || &*html == "</a>", "{flavor} {name}: {html}");
                    }
                    pulldown_cmark::Event::Start(pulldown_cmark::Tag::Link { dest_url, .. }) => {
                        assert!(!dest_url.starts_with("javascript:"))
                    }
                    _ => {}
                }
            }
            assert!(flavor != "hugo" || !(page.contains("{{< pwned") || page.contains("{{% pwned")), "{name}");
        }
    }
}

#[cfg(unix)]
#[test]
fn no_shell_example_runs_anything_but_its_program() {
    let project = built("");
    for program in ["curl", "kubectl", "pwned"] {
        project.write(&format!("bin/{program}"), format!("#!/bin/sh\necho {program} >>ran\n"));
    }
    let pages = project.files("public/b").into_keys().filter(|name| name.ends_with(".html"));
    let blocks = pages.flat_map(|name| code_blocks(&project.read(&format!("public/b/{name}"))));
    let commands: Vec<String> = blocks.filter(|code| code.starts_with("curl") || code.starts_with("kubectl")).collect();
    assert!(commands.len() > 10);
    for command in &commands {
        assert_lacks(command, &["\u{1b}"]);
        project.shell(&format!("chmod +x bin/*\n{command}")).exits(0);
    }
    assert_lacks(&project.read("ran"), &["pwned"]);
}

#[test]
fn no_report_drives_the_terminal() {
    let project = built("");
    for arguments in ["diff empty spec", "diff spec empty --format markdown", "check spec --strict"] {
        let run = project.run(arguments);
        assert_has(&run.stdout, &["pwned"]);
        assert_lacks(&(run.stdout + &run.stderr), &["\u{1b}"]);
    }
}
