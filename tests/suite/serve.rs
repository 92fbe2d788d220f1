use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::project::*;

struct Served {
    child: Child,
    host: String,
}

impl Served {
    fn start(project: &Project, arguments: &str) -> Self {
        let mut child = project
            .command(&format!("serve --port 0 {arguments}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: url.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned() }
    }

    fn ask(&self, request: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.ask(&format!("GET {path}"), &self.host)
    }

    /// Makes a change, and returns the state that follows it.
    fn after(&self, change: impl FnOnce()) -> serde_json::Value {
        let state = |seen: &str| yaml(self.get(&format!("/__apiref/next?{seen}")).split("\r\n\r\n").nth(1).unwrap());
        let before = state("");
        change();
        state(before["state"].as_str().unwrap())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn project() -> Project {
    let project = Project::new();
    project
        .write("api.yaml", "{swagger: '2.0', definitions: {Cat: {$ref: parts/cat.yaml}}}")
        .write("parts/cat.yaml", "description: Purrs.");
    project
}

#[test]
fn it_serves_the_site_and_nothing_else() {
    let project = project();
    let served = Served::start(&project, "api.yaml");
    assert_has(&served.get("/cat.html"), &["200 OK", "text/html; charset=utf-8", "Purrs."]);
    assert_has(&served.get("/assets/apiref.css?v=1"), &["text/css"]);
    assert!(served.ask("HEAD /", "localhost").ends_with("\r\n\r\n"));
    for path in ["/api.yaml", "/../api.yaml", "/%2e%2e/api.yaml"] {
        assert_has(&served.get(path), &["404 Not Found", "Page not found"]);
    }
    assert_has(&served.ask("GET /", "example.com"), &["403"]);
    assert_has(&served.ask("POST /", "localhost"), &["405"]);
    project
        .run(&format!("serve api.yaml --port {}", served.host.rsplit(':').next().unwrap()))
        .exits(2)
        .says(&["already in use"]);
    assert!(!project.path("public").exists());
}

#[test]
fn it_follows_referenced_files_saved_by_rename_and_keeps_the_last_good_site() {
    let project = project();
    let served = Served::start(&project, "api.yaml");
    let save = |name: &str, text: &str| {
        std::fs::rename(project.write(".swap", text).path(".swap"), project.path(name)).unwrap()
    };
    for words in ["Naps.", "Hunts."] {
        served.after(|| save("parts/cat.yaml", &format!("description: {words}")));
        assert_has(&served.get("/cat.html"), &[words]);
    }
    assert_has(served.after(|| save("api.yaml", "swagger: ["))["error"].as_str().unwrap(), &["api.yaml:"]);
    assert_has(&served.get("/cat.html"), &["Hunts."]);
}

#[test]
fn a_built_folder_is_served_as_it_is() {
    let project = project();
    project.run("build --release v1=api.yaml").exits(0);
    let served = Served::start(project.write("public/secret.txt", "mine"), "public");
    assert!(served.get("/v1/cat.html").ends_with(&project.read("public/v1/cat.html")));
    assert_has(&served.get("/v1"), &["301", "Location: /v1/"]);
    assert_has(&served.get("/secret.txt"), &["404"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_it_cleanly() {
    let project = project();
    let mut served = Served::start(&project, "api.yaml");
    project.shell(&format!("kill -INT {}", served.child.id())).exits(0);
    assert_eq!(served.child.wait().unwrap().code(), Some(0));
}
