//! Serves a site from memory on the loopback address, and rebuilds it when its sources change.

mod http;
mod watch;

use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

use watch::Watcher;

use crate::build::{self, Built, Sources};
use crate::config::{Config, Format};
use crate::diagnostic::{Diagnostic, Failure};
use crate::files;
use crate::load::Input;
use crate::manifest::Manifest;
use crate::render::FileSet;

/// What a server tells its caller.
pub enum Event<'a> {
    /// A build succeeded, in this time.
    Built(&'a Built, Duration),
    /// A build failed, and the last good site stays up.
    Failed(&'a Failure),
    /// Requests are being answered.
    Ready,
}

/// What requests are answered from.
#[derive(Clone, Default)]
struct Snapshot {
    files: Arc<FileSet>,
    /// Whether pages get the script that reloads them.
    is_live: bool,
    /// Changes with each good build, also from one server to the next.
    site: u64,
    /// Why the last build failed, if it did.
    error: String,
}

#[derive(Default)]
struct Shared {
    snapshot: Mutex<Snapshot>,
    changed: Condvar,
}

impl Shared {
    fn update(&self, change: impl FnOnce(&mut Snapshot)) {
        change(&mut self.snapshot.lock().expect("no holder panics"));
        self.changed.notify_all();
    }
}

/// A port that is held.
pub struct Server {
    listener: tiny_http::Server,
    shared: Arc<Shared>,
}

impl Server {
    /// Takes a port on 127.0.0.1, or any free one for 0.
    pub fn bind(port: u16) -> Result<Self, Diagnostic> {
        let listener = tiny_http::Server::http(("127.0.0.1", port)).map_err(|cause| {
            let is_busy = cause
                .downcast_ref::<std::io::Error>()
                .is_some_and(|cause| cause.kind() == std::io::ErrorKind::AddrInUse);
            let message = if is_busy {
                format!("port {port} is already in use")
            } else {
                format!("port {port} cannot be used: {cause}")
            };
            Diagnostic::error("port", message).help("choose another with `--port`, or any free one with `--port 0`")
        })?;
        Ok(Self { listener, shared: Arc::default() })
    }

    /// Where the site is.
    pub fn url(&self) -> String {
        format!("http://{}/", self.listener.server_addr())
    }

    /// Serves the files that apiref wrote into a folder, as they are now, until the process ends.
    pub fn serve_folder(self, folder: &Path, tell: impl Fn(Event)) -> Result<(), Failure> {
        let real = folder.canonicalize().map_err(|cause| files::unreadable(folder.display(), cause))?;
        let read = |name: &String| {
            let path = real.join(name).canonicalize().ok().filter(|path| path.starts_with(&real))?;
            Some((name.clone(), std::fs::read(path).ok()?))
        };
        let files = Manifest::read(folder)?.paths().filter_map(read).collect();
        self.shared.update(|snapshot| snapshot.files = Arc::new(files));
        tell(Event::Ready);
        http::answer_all(&self.listener, &self.shared);
        Ok(())
    }

    /// Builds, serves and rebuilds until the process ends. It fails only if the first build does.
    ///
    /// `configure` is called before each build, and `config_file` is the file that it reads.
    pub fn serve_sources(
        self,
        config_file: Option<&Path>,
        configure: impl Fn() -> Result<(Config, Sources), Diagnostic>,
        tell: impl Fn(Event),
    ) -> Result<(), Failure> {
        let mut watcher = Watcher::new()?;
        watcher.add(config_file.map(Path::to_owned));
        let rebuild = |watcher: &mut Watcher| {
            let started = Instant::now();
            let (config, sources) = configure()?;
            watcher.add(watch::paths(&config, &sources));
            let mut built = build::build(&Config { format: Format::Html, minify: false, ..config }, &sources)?;
            watcher.add(built.inputs.clone());
            let files = Arc::new(std::mem::take(&mut built.files));
            let site = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros() as u64);
            self.shared.update(|snapshot| *snapshot = Snapshot { files, is_live: true, site, error: String::new() });
            tell(Event::Built(&built, started.elapsed()));
            Ok::<_, Failure>(sources.inputs().any(|input| *input == Input::Stdin))
        };
        // Standard input can be read only once.
        let is_fixed = rebuild(&mut watcher)?;
        std::thread::scope(|scope| {
            scope.spawn(|| http::answer_all(&self.listener, &self.shared));
            tell(Event::Ready);
            while !is_fixed && watcher.wait() {
                if let Err(failure) = rebuild(&mut watcher) {
                    self.shared.update(|snapshot| snapshot.error = failure.to_string());
                    tell(Event::Failed(&failure));
                }
            }
        });
        Ok(())
    }
}
