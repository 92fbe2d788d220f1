//! Answers requests from a snapshot. No request ever reaches the disk.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response};

use super::{Shared, Snapshot};
use crate::theme;

const RELOAD_SCRIPT: &str = "/__apiref/reload.js";
/// Answers once the site or its error is no longer the one in the query.
const NEXT_STATE: &str = "/__apiref/next";
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub fn answer_all(listener: &tiny_http::Server, shared: &Arc<Shared>) {
    for request in listener.incoming_requests() {
        let shared = Arc::clone(shared);
        // A browser that has gone away needs no answer.
        std::thread::spawn(move || answer(request, &shared).ok());
    }
}

/// A page elsewhere can point its own name at this address, and then read whatever answers to that name.
fn is_for_this_machine(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host")).map(|header| header.value.as_str());
    let name = host.map(|host| {
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name)
    });
    name.is_some_and(|name| name.eq_ignore_ascii_case("localhost") || name == "127.0.0.1" || name == "[::1]")
}

fn send(request: Request, status: u16, name: &str, body: &[u8], more: Option<(&str, &str)>) -> std::io::Result<()> {
    let media_type = mime_guess::from_path(name).first_or_octet_stream();
    let content_type =
        if media_type.type_() == "text" { format!("{media_type}; charset=utf-8") } else { media_type.to_string() };
    let headers =
        [("Content-Type", content_type.as_str()), ("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")];
    let headers =
        headers.into_iter().chain(more).filter_map(|(name, value)| Header::from_bytes(name, value).ok()).collect();
    request
        .respond(Response::new(status.into(), headers, body, Some(body.len()), None).with_chunked_threshold(usize::MAX))
}

/// What tells one state of the site from the next.
fn state_of(snapshot: &Snapshot) -> String {
    format!("{}-{}", snapshot.site, crate::manifest::hash(snapshot.error.as_bytes()))
}

fn answer(request: Request, shared: &Shared) -> std::io::Result<()> {
    if !is_for_this_machine(&request) {
        return send(request, 403, "message.txt", b"This preview answers only to localhost and 127.0.0.1.\n", None);
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return send(request, 405, "message.txt", b"Only GET and HEAD are served.\n", Some(("Allow", "GET, HEAD")));
    }
    let url = request.url().to_owned();
    let (path, query) = url.split_once('?').unwrap_or((&url, ""));
    let current = shared.snapshot.lock().expect("no holder panics");
    let is_seen = |snapshot: &mut Snapshot| path == NEXT_STATE && state_of(snapshot) == query;
    let snapshot =
        shared.changed.wait_timeout_while(current, LONGEST_WAIT, is_seen).expect("no holder panics").0.clone();
    if snapshot.is_live && path == NEXT_STATE {
        let state = serde_json::json!({"state": state_of(&snapshot), "site": snapshot.site.to_string(), "error": snapshot.error});
        return send(request, 200, "state.json", state.to_string().as_bytes(), None);
    }
    if snapshot.is_live && path == RELOAD_SCRIPT {
        return send(request, 200, path, theme::built_in("reload.js").as_bytes(), None);
    }
    let wanted = percent_decode_str(path.strip_prefix('/').unwrap_or(path)).decode_utf8_lossy();
    let name =
        if wanted.is_empty() || wanted.ends_with('/') { format!("{wanted}index.html") } else { wanted.into_owned() };
    if snapshot.files.contains_key(&format!("{name}/index.html")) {
        return send(request, 301, "message.txt", b"", Some(("Location", &format!("{path}/"))));
    }
    let (status, name) = if snapshot.files.contains_key(&name) { (200, name.as_str()) } else { (404, "404.html") };
    let mut body = Cow::from(snapshot.files.get(name).map_or(&b"Not found"[..], Vec::as_slice));
    if snapshot.is_live && name.ends_with(".html") {
        let end = memchr::memmem::rfind(&body, b"</body>").unwrap_or(body.len());
        body.to_mut().splice(
            end..end,
            format!("<script src=\"{RELOAD_SCRIPT}\" data-site=\"{}\" defer></script>", snapshot.site).into_bytes(),
        );
    }
    send(request, status, name, &body, None)
}
