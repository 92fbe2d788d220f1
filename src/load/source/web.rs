//! Documents behind a URL. References stay on that URL's origin.

use std::time::Duration;

use anyhow::{bail, ensure};
use ureq::{Agent, Body};
use url::{Origin, Url};

use super::{Contents, Opened, Source};
use crate::diagnostic::Diagnostic;
use crate::files::{self, unreadable};

const SECONDS_TO_ANSWER: u64 = 30;
const MAX_REDIRECTS: u32 = 10;

struct Web {
    agent: Agent,
    origin: Origin,
}

pub fn open(url: &Url) -> Result<Opened, Diagnostic> {
    let seconds = std::env::var("APIREF_TIMEOUT").ok().and_then(|text| text.parse().ok());
    let patience = Duration::from_secs(seconds.unwrap_or(SECONDS_TO_ANSWER));
    let agent: Agent = Agent::config_builder()
        .user_agent(concat!("apiref/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(patience))
        .timeout_recv_response(Some(patience))
        .timeout_recv_body(Some(patience.saturating_mul(4)))
        .max_redirects(0)
        .build()
        .into();
    let (address, bytes) = fetch(&agent, url, None)?;
    Ok(Opened { source: Box::new(Web { agent, origin: address.origin() }), contents: Contents::File(address, bytes) })
}

/// The address that answered and its body.
fn fetch(agent: &Agent, url: &Url, origin: Option<&Origin>) -> Result<(Url, Vec<u8>), Diagnostic> {
    let name = without_secrets(url);
    let (address, body) = follow(agent, url.clone(), origin).map_err(|cause| unreadable(&name, cause))?;
    let size = body.content_length().unwrap_or_default();
    Ok((address, files::read_stream(name, body.into_reader(), size)?))
}

/// Redirects are followed here, so that each is held to the origin.
fn follow(agent: &Agent, mut address: Url, origin: Option<&Origin>) -> anyhow::Result<(Url, Body)> {
    for _ in 0..=MAX_REDIRECTS {
        let is_at_home = origin.is_none_or(|origin| *origin == address.origin());
        ensure!(is_at_home, "a spec from a URL may refer only to its own origin");
        let request = agent.get(address.as_str()).header("accept", "application/json, application/yaml, */*;q=0.5");
        let response = request.call()?;
        match response.headers().get("location").filter(|_| response.status().is_redirection()) {
            Some(location) => address = address.join(location.to_str()?)?,
            None => return Ok((address, response.into_body())),
        }
    }
    bail!("more than {MAX_REDIRECTS} redirects")
}

/// A URL without its password and query, where tokens go.
pub fn without_secrets(url: &Url) -> String {
    match url.origin() {
        origin @ Origin::Tuple(..) => format!("{}{}", origin.ascii_serialization(), url.path()),
        Origin::Opaque(_) => url.to_string(),
    }
}

impl Source for Web {
    fn name(&self, address: &Url) -> String {
        without_secrets(address)
    }

    fn read(&self, address: &Url) -> Result<Vec<u8>, Diagnostic> {
        fetch(&self.agent, address, Some(&self.origin)).map(|(_, bytes)| bytes)
    }
}
