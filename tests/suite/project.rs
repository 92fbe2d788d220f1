//! A scratch folder to run the binary in.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

pub struct Project {
    folder: tempfile::TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A file of this repository.
pub fn own(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).to_str().unwrap().to_owned()
}

pub fn own_text(path: &str) -> String {
    fs::read_to_string(own(path)).unwrap()
}

pub fn yaml(text: &str) -> Value {
    serde_saphyr::from_str_with_options(text, serde_saphyr::options! { strict_booleans: true }).unwrap()
}

/// A namespaced CRD in `example.com/v1` with this schema, in YAML, for its spec.
pub fn crd(kind: &str, spec: &str) -> Value {
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": yaml(spec)}}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": format!("{}s", kind.to_lowercase())},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })
}

/// What a reader sees of some HTML, with single spaces.
pub fn visible(html: &str) -> String {
    let inline = ["a", "b", "i", "code", "span", "em", "strong", "small"];
    let mut text = String::new();
    for piece in html.split('<').skip(1) {
        let (tag, after) = piece.split_once('>').unwrap();
        let name = tag.trim_start_matches('/').split(' ').next().unwrap();
        text += if inline.contains(&name) { "" } else { " " };
        text += after;
    }
    apiref::text::unescape(&text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The code of each example in some HTML.
pub fn code_blocks(html: &str) -> Vec<String> {
    let code = |block: &str| {
        let inside = block.split("</pre>").next().unwrap();
        let text: String = inside.split('<').map(|piece| piece.split_once('>').unwrap().1).collect();
        apiref::text::unescape(&text).into_owned()
    };
    html.split("<pre").skip(1).map(code).collect()
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &[&str]) {
    for piece in wanted {
        assert!(text.contains(piece), "`{piece}` is missing from:\n{text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, unwanted: &[&str]) {
    for piece in unwanted {
        assert!(!text.contains(piece), "`{piece}` is in:\n{text}");
    }
}

impl Project {
    pub fn new() -> Self {
        Self { folder: tempfile::Builder::new().prefix("apiref").tempdir().unwrap() }
    }

    /// A project with this as `spec`, built into `public` without a warning.
    #[track_caller]
    pub fn built(spec: impl ToString) -> Self {
        let project = Self::new();
        project.write("spec", spec.to_string()).run("build spec --strict").exits(0);
        project
    }

    /// Builds with the built-in theme, and with a copy of a template that makes Tera render every view in full.
    #[track_caller]
    pub fn assert_stencils_change_nothing(&self, arguments: &str) {
        let copy: String = own_text("templates/html/span.html").lines().map(str::trim_start).collect();
        self.write("copies/html/span.html", copy).write("copies.toml", "theme.templates = 'copies'");
        self.run(&format!("build {arguments} -o stencilled")).exits(0);
        self.run(&format!("build {arguments} -c copies.toml -o in-full")).exits(0);
        assert!(self.files("stencilled") == self.files("in-full"), "{arguments}");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Copies a folder of this repository.
    pub fn copy(&self, from: &str, to: &str) -> &Self {
        for path in apiref::walk::files(Path::new(&own(from))).unwrap() {
            self.write(&format!("{to}/{}", path.strip_prefix(own(from)).unwrap().display()), fs::read(&path).unwrap());
        }
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|_| panic!("no {name} among {:?}", self.files("").keys()))
    }

    /// What a reader sees of the content of a page in `public`.
    #[track_caller]
    pub fn page(&self, stem: &str) -> String {
        let html = self.read(&format!("public/{stem}.html"));
        visible(&html[html.find("<main").unwrap()..html.find("</main>").unwrap()])
    }

    /// The HTML of one entry of a page in `public`.
    #[track_caller]
    pub fn entry(&self, stem: &str, anchor: &str) -> String {
        let html = self.read(&format!("public/{stem}.html"));
        let found =
            html.split("<section").find(|entry| entry.split('>').next().unwrap().contains(&format!("id=\"{anchor}\"")));
        format!(
            "<section{}",
            found.unwrap_or_else(|| panic!("no {anchor} in {html}")).split("</section>").next().unwrap()
        )
    }

    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries =
            walkdir::WalkDir::new(self.path(folder)).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let name = |path: &Path| path.strip_prefix(self.path(folder)).unwrap().display().to_string();
        entries.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
    }

    /// Every file below a folder, as one text.
    pub fn everything(&self, folder: &str) -> String {
        self.files(folder)
            .iter()
            .map(|(name, content)| format!("{name}\n{}", String::from_utf8_lossy(content)))
            .collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_apiref"));
        command.current_dir(self.folder.path()).args(arguments.split_whitespace()).env("NO_PROXY", "127.0.0.1");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), b"")
    }

    /// Runs a script with `apiref` on its path.
    pub fn shell(&self, script: &str) -> Run {
        let binaries = Path::new(env!("CARGO_BIN_EXE_apiref")).parent().unwrap();
        let path = format!("{}:{}:{}", self.path("bin").display(), binaries.display(), std::env::var("PATH").unwrap());
        Run::of(Command::new("bash").args(["-ec", script]).env("PATH", path).current_dir(self.folder.path()), b"")
    }

    /// Commits everything, and tags the commit.
    pub fn commit(&self, tag: &str) {
        let git = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false -c tag.gpgsign=false";
        self.shell(&format!("git init -qb main; git add -A; {git} commit -qm {tag} --allow-empty; {git} tag {tag}"))
            .exits(0);
    }
}

impl Run {
    pub fn of(command: &mut Command, stdin: &[u8]) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, wanted: &[&str]) -> Self {
        assert_has(&self.stderr, wanted);
        self
    }
}
