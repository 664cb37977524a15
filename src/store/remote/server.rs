//! GET and PUT, for as long as the server behaves.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;
use ureq::config::RedirectAuthHeaders;
use ureq::http::header::AUTHORIZATION;
use ureq::http::{Method, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, RequestBuilder};

use super::fault::{Fault, Stopped};
use super::settings::{Settings, URL_VARIABLE};
use super::{READERS, WRITERS};
use crate::console::Console;
use crate::store::entries::{KEY_DIGITS, is_whole};
use crate::store::{Digest, Entries};
use crate::threads::lock;
use crate::timings::Work;

/// The longest that the server may be silent.
const SILENCE: Duration = Duration::from_secs(5);
/// A request may take this long, and its bytes' time at the least rate.
const LATENCY: Duration = Duration::from_millis(500);
const LEAST_BYTES_A_SECOND: u32 = 32 << 10;
/// How far the requests together may fall behind that, before doing the work is the quicker way.
const MOST_BEHIND: Duration = Duration::from_secs(20);
/// Twice the largest file that is converted.
const MAX_ENTRY_BYTES: u64 = 2 << 30;

pub struct Server {
    settings: Settings,
    agent: Agent,
    pub console: Console,
    state: Mutex<State>,
}

#[derive(Clone, Copy)]
pub struct State {
    stopped: Stopped,
    behind: Duration,
    pub read: Traffic,
    pub written: Traffic,
}

#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub entries: usize,
    pub bytes: u64,
}

impl Server {
    pub fn new(settings: Settings, console: Console) -> Self {
        #[allow(deprecated, reason = "the other provider takes minutes to compile")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(provider))
            .root_certs(RootCerts::PlatformVerifier);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("dropfit/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .redirect_auth_headers(RedirectAuthHeaders::Never)
            .max_idle_connections(READERS + WRITERS)
            .max_idle_connections_per_host(READERS + WRITERS)
            .timeout_resolve(Some(SILENCE))
            .timeout_connect(Some(SILENCE))
            .timeout_per_read(Some(SILENCE))
            .timeout_per_write(Some(SILENCE))
            .timeout_recv_response(Some(SILENCE));
        let stopped = if settings.may_write { Stopped::Nothing } else { Stopped::Writing };
        let (behind, read, written) = Default::default();
        let state = Mutex::new(State { stopped, behind, read, written });
        Self { settings, agent: config.build().new_agent(), console, state }
    }

    pub fn state(&self) -> State {
        *lock(&self.state)
    }

    pub fn may_read(&self) -> bool {
        self.state().stopped < Stopped::Everything
    }

    pub fn may_write(&self) -> bool {
        self.state().stopped < Stopped::Writing
    }

    /// The whole entry of this `key`, staged in `local`, if the server has one.
    pub fn get(&self, key: Digest, local: &Entries) -> Option<NamedTempFile> {
        self.may_read().then(|| self.attempt(Method::GET, key, || self.try_get(key, local)))??
    }

    /// Sends the entry at `path`.
    pub fn put(&self, key: Digest, path: &Path) {
        if self.may_write()
            && let Ok(file) = File::open(path)
        {
            self.attempt(Method::PUT, key, || self.try_put(key, &file));
        }
    }

    fn attempt<T>(
        &self,
        method: Method,
        key: Digest,
        request: impl Fn() -> Result<T, Fault>,
    ) -> Option<T> {
        let _span = self.console.timed(Work::Remote, format_args!("{method} {key:.12}"));
        let result =
            request().or_else(|fault| if fault.may_pass() { request() } else { Err(fault) });
        result.map_err(|fault| self.note(&fault)).ok()
    }

    fn note(&self, fault: &Fault) {
        let mut state = lock(&self.state);
        state.stopped = state.stopped.max(fault.stops());
        drop(state);
        self.console.warn_once(URL_VARIABLE, &fault.warning(&self.settings));
    }

    /// A disk that will not take the entry is no fault of the server's. It gives a miss, and its
    /// error comes when the result is made and stored.
    fn try_get(&self, key: Digest, local: &Entries) -> Result<Option<NamedTempFile>, Fault> {
        let started = Instant::now();
        let response = self.authorised(self.agent.get(self.url(key))).call()?;
        let (status, body) = (response.status(), response.into_body());
        if status == StatusCode::NOT_FOUND {
            discard(body);
            return self.keep_pace(started, 0).map(|()| None);
        } else if status != StatusCode::OK {
            return Err(Fault::Refused(Method::GET, status));
        }

        let Ok(mut staged) = local.stage(key) else { return Ok(None) };
        let mut body = body.into_with_config().limit(MAX_ENTRY_BYTES).reader();
        let (mut piece, mut bytes) = (vec![0; 1 << 16], 0);
        while let length @ 1.. = body.read(&mut piece).map_err(ureq::Error::from)? {
            bytes += length as u64;
            if started.elapsed() > time_for(bytes) + MOST_BEHIND {
                return Err(Fault::Slow);
            } else if staged.write_all(&piece[..length]).is_err() {
                return Ok(None);
            }
        }
        self.keep_pace(started, bytes)?;
        if !is_whole(staged.as_file(), key).unwrap_or(false) {
            return Err(Fault::Damaged);
        }
        lock(&self.state).read.add(bytes);
        Ok(Some(staged))
    }

    fn try_put(&self, key: Digest, mut file: &File) -> Result<(), Fault> {
        let Ok(metadata) = file.rewind().and_then(|()| file.metadata()) else { return Ok(()) };
        let (started, bytes) = (Instant::now(), metadata.len());
        // Following a redirect would turn it into a GET, which stores nothing.
        let request = self.authorised(self.agent.put(self.url(key))).config().max_redirects(0);
        // A large entry may still be on its way, or on the way to the server's disk.
        let silence = Some((SILENCE + time_for(bytes)).min(MOST_BEHIND));
        let request = request.timeout_per_read(silence).timeout_recv_response(silence);
        let request = request.timeout_global(Some(time_for(bytes) + MOST_BEHIND)).build();
        let response = request.content_type("application/octet-stream").send(file)?;
        if !response.status().is_success() {
            return Err(Fault::Refused(Method::PUT, response.status()));
        }
        discard(response.into_body());
        lock(&self.state).written.add(bytes);
        self.keep_pace(started, bytes)
    }

    /// Counts a finished request. A quick one makes up for a slow one.
    fn keep_pace(&self, started: Instant, bytes: u64) -> Result<(), Fault> {
        let behind = &mut lock(&self.state).behind;
        *behind = (*behind + started.elapsed()).saturating_sub(time_for(bytes));
        if *behind > MOST_BEHIND { Err(Fault::Slow) } else { Ok(()) }
    }

    fn url(&self, key: Digest) -> String {
        format!("{}{key:.KEY_DIGITS$}", self.settings.folder)
    }

    fn authorised<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        self.settings
            .authorization
            .iter()
            .fold(request, |it, value| it.header(AUTHORIZATION, value))
    }
}

impl Traffic {
    fn add(&mut self, bytes: u64) {
        self.entries += 1;
        self.bytes += bytes;
    }
}

fn time_for(bytes: u64) -> Duration {
    LATENCY + Duration::from_secs(bytes) / LEAST_BYTES_A_SECOND
}

/// Reads a short page that has come already, so that its connection serves the next request.
fn discard(body: ureq::Body) {
    let (mut body, mut page) = (body.into_reader(), [0; 1 << 14]);
    // The second read finds the end. A longer or a slower page costs the connection.
    for _ in 0..2 {
        let _ = body.read(&mut page);
    }
}
