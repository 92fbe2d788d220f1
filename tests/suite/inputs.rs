use std::sync::{Arc, Mutex};

use tiny_http::{Header, Response, Server};

use crate::project::*;

const PETS: &str =
    "swagger: '2.0'\ninfo: {title: Café}\ndefinitions:\n  Pet:\n    description: |\n      One.\n      Two.\n";

fn refers_to(reference: &str) -> String {
    format!("{{swagger: '2.0', definitions: {{Car: {{properties: {{spare: {{$ref: '{reference}'}}}}}}}}}}")
}

#[test]
fn a_file_as_people_save_it_gives_the_same_site() {
    let clean = Project::built(PETS).files("public");
    let utf16: Vec<u8> = format!("\u{feff}{PETS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{PETS}"),
        PETS.replace('\n', "\r\n"),
        format!("# ours\n---\n{PETS}"),
        PETS.replace("'2.0'", "2.0"),
        yaml(PETS).to_string(),
    ];
    for variant in texts.into_iter().map(String::into_bytes).chain([utf16]) {
        let project = Project::new();
        Run::of(project.write("my spécs/API.YAML", &variant).command("build").arg("my spécs"), b"").exits(0);
        assert!(project.files("public") == clean, "{}", String::from_utf8_lossy(&variant));
        Run::of(&mut project.command("build - -o piped"), &variant).exits(0);
        assert!(project.files("piped") == clean);
    }
}

#[test]
fn a_large_yaml_file_gives_the_same_site_as_its_json() {
    let definitions: String = (0..900)
        .map(|number| format!("  T{number}:\n    description: Type number {number}, in a few words.\n"))
        .collect();
    let paths: String =
        (0..900).map(|number| format!("  /things/{number}:\n    get: {{description: Thing {number}.}}\n")).collect();
    // The second has a line at the margin that only looks like a key.
    for middle in ["x-note: plain", "x-note: \"quoted\nlooks: like a key\""] {
        let text = format!("swagger: '2.0'\ndefinitions:\n{definitions}{middle}\npaths:\n{paths}");
        let project = Project::new();
        project.write("a", &text).write("b", yaml(&text).to_string());
        project.run("build a --format json -o x").exits(0).says(&["900 definitions, 900 operations"]);
        project.run("build b --format json -o y").exits(0);
        assert!(project.files("x") == project.files("y"));
    }
}

#[test]
fn an_input_that_cannot_be_read_is_named_and_the_old_site_stays() {
    let project = Project::built(PETS);
    let before = project.files("public");
    let cases: [(&[u8], &[&str]); 7] = [
        (b"{\n  \"swagger\": \"2.0\",\n  \"paths\": {", &["the JSON ends too early", "bad:3:12"]),
        (b"swagger: '2.0'\npaths:\n  a: [\n", &["not valid YAML", "bad:"]),
        (b"name: a chart\n", &["this is no API description", "bad:1:1"]),
        (b"{\"properties\": {\n  // A note\n  \"a\": {}}}", &["it has a comment", "bad:2:3"]),
        (b"/* A note */\n{\"properties\": {}}", &["it has a comment", "bad:1:1"]),
        (b"swagger:\xc2\xa0'2.0'\npaths: {}", &["line 1 has a no-break space"]),
        (b"swagger: '2.0'\ninfo: {title: Caf\xe9}", &["not valid UTF-8", "bad:2:18"]),
    ];
    for (content, expected) in cases {
        project.write("bad", content).run("build bad").exits(2).says(expected);
    }
    project.run("build missing.json").exits(2).says(&["cannot be read", "--> missing.json"]);
    assert!(project.files("public") == before);
}

#[test]
fn a_dangling_reference_is_a_warning_with_its_place_and_a_mark_on_the_page() {
    let project = Project::new();
    let warning = "warning[unresolved-ref]: `#/definitions/Wheel` is not defined\n  --> car.yaml at /definitions/Car/properties/spare/$ref\n";
    project.write("car.yaml", refers_to("#/definitions/Wheel")).run("build car.yaml").exits(0).says(&[warning]);
    assert_has(&project.read("public/car.html"), &["<span class=\"unresolved\">#/definitions/Wheel</span>"]);
    project.run("build car.yaml --strict").exits(1);
}

#[test]
fn a_repeated_key_is_reported() {
    let project = Project::new();
    project
        .write("a.yaml", "{swagger: '2.0', definitions: {A: {title: x}, A: {title: y}}}")
        .run("build a.yaml")
        .exits(0)
        .says(&["repeated-key", "/definitions/A"]);
}

#[test]
fn a_folder_s_other_files_are_counted_and_its_fragments_read_through_references() {
    let project = Project::new();
    project
        .write("api/car.yaml", refers_to("parts/spare%20wheel.yaml"))
        .write("api/parts/spare wheel.yaml", "properties: {size: {}}");
    project
        .write("api/unused.yaml", "properties: {stray: {}}")
        .write("api/README.md", "About swagger: [")
        .write("api/.old/pets.yaml", PETS);
    for _ in 0..2 {
        project.run("build api -o api/public --strict").exits(0).says(&["2 definitions, 2 other files skipped"]);
    }
    project.write("api/cut.json", "{\"definitions\": {").run("build api").exits(2).says(&["cut.json:1:"]);
}

#[test]
fn a_reference_reads_nothing_outside_the_allowed_folders() {
    let (project, outside) = (Project::new(), Project::new());
    outside.write("wheel.yaml", "{description: Kept elsewhere., properties: {size: {}}}");
    let mut references = vec![outside.path("wheel.yaml").display().to_string()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path("wheel.yaml"), project.path("link.yaml")).unwrap();
        references.push("link.yaml".into());
    }
    for reference in references {
        project
            .write("car.yaml", refers_to(&reference))
            .run("build car.yaml")
            .exits(0)
            .says(&["outside the working directory", "--root"]);
        assert_lacks(&project.everything("public"), &["Kept elsewhere."]);
        project.run(&format!("build car.yaml --strict --root {}", outside.path("").display())).exits(0);
        assert_has(&project.page("car"), &["Kept elsewhere."]);
    }
}

/// A server of our own on the loopback address, and the paths that it has been asked for.
fn serve(answer: impl Fn(tiny_http::Request) + Send + 'static) -> (String, Arc<Mutex<Vec<String>>>) {
    let server = Server::http("127.0.0.1:0").unwrap();
    let (url, asked) = (format!("http://{}", server.server_addr()), Arc::new(Mutex::new(Vec::new())));
    let log = Arc::clone(&asked);
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            log.lock().unwrap().push(request.url().to_owned());
            answer(request);
        }
    });
    (url, asked)
}

#[test]
fn a_url_is_followed_through_redirects_and_its_references_stay_on_its_origin() {
    let project = Project::new();
    let (other, asked_of_other) = serve(|request| request.respond(Response::from_string("{}")).unwrap());
    let local =
        url::Url::from_file_path(project.write("local.yaml", "description: Private.").path("local.yaml")).unwrap();
    let spec = format!(
        "{{swagger: '2.0', definitions: {{A: {{$ref: a.yaml}}, B: {{$ref: '{other}/b'}}, C: {{$ref: '{local}'}}, D: {{$ref: away}}}}}}"
    );
    let elsewhere = other.clone();
    let (url, _) = serve(move |request| {
        let redirect = |to: &str| {
            Response::from_string("").with_status_code(302).with_header(Header::from_bytes("Location", to).unwrap())
        };
        let response = match request.url() {
            "/latest" => redirect("/v2/spec"),
            "/loop" => redirect("/loop"),
            "/v2/away" => redirect(&elsewhere),
            "/v2/spec" => Response::from_string(spec.as_str()),
            "/v2/a.yaml" => Response::from_string("description: Beside it."),
            "/large" => Response::from_string(format!("{PETS}{}", "# padding\n".repeat(1_200_000))),
            _ => Response::from_string("").with_status_code(404),
        };
        request.respond(response).ok();
    });
    project.run(&format!("build {url}/latest")).exits(0).says(&["only to its own origin", "3 warnings"]);
    assert_has(&project.page("a"), &["Beside it."]);
    assert_lacks(&project.everything("public"), &["Private."]);
    project
        .write("car.yaml", refers_to(&format!("{other}/c")))
        .run("build car.yaml")
        .exits(0)
        .says(&["causes no network request"]);
    assert!(asked_of_other.lock().unwrap().is_empty());

    project.run(&format!("build {url}/large")).exits(0).says(&["1 definition"]);
    project.run(&format!("build {url}/loop")).exits(2).says(&["more than 10 redirects"]);
    assert_lacks(
        &project.run(&format!("build {url}/gone?token=hush")).exits(2).says(&["404", "/gone"]).stderr,
        &["hush"],
    );
}

#[test]
fn a_server_that_stalls_or_promises_too_much_is_given_up_on() {
    let (url, _) = serve(std::mem::forget);
    let project = Project::new();
    Run::of(project.command(&format!("build {url}/stall")).env("APIREF_TIMEOUT", "1"), b"").exits(2).says(&["timeout"]);
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let answer = std::thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        std::io::Write::write_all(&mut stream, b"HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n").unwrap();
        stream
    });
    project.run(&format!("build http://{address}/huge")).exits(2).says(&["limit of 256 MiB"]);
    answer.join().unwrap();
}

#[test]
fn a_commit_is_read_without_touching_the_work_tree() {
    let project = Project::new();
    project
        .write("api/car.yaml", refers_to("../wheel.yaml"))
        .write("wheel.yaml", "properties: {size: {}}")
        .commit("v1");
    project.write("wheel.yaml", "properties: {}");
    assert_has(&project.run("diff git:v1:api api").exits(0).stdout, &["Car.spare"]);
    project.run("build git:main:api/car.yaml --strict").exits(0);
    assert_has(&project.page("wheel"), &["size"]);
    assert_eq!(project.read("wheel.yaml"), "properties: {}");
    project.run("build git:v1:nowhere").exits(2).says(&["`v1` has no such file or folder"]);
    project.run("build git:--output=x:api").exits(2);
    assert!(!project.path("x").exists());
}

#[test]
fn every_kind_of_line_end_is_read_as_a_line_feed() {
    let project = Project::new();
    assert_eq!(apiref::files::read_text(&project.write("text", "a\r\nb\rc\n").path("text")).unwrap(), "a\nb\nc\n");
}
