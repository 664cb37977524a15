//! Takes requests from the one page that has this run's address, and from no other.

use std::sync::mpsc::{self, Receiver};

use include_dir::{Dir, include_dir};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::refusal;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::http::{self, Request};
use crate::store::Digest;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/edit/page");
const MAX_BODY_MEGABYTES: u64 = 400;
const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'; base-uri 'none'";

pub struct Server {
    http: http::Server,
    /// Every path starts with it. No other page can guess it.
    secret: String,
    calls: Receiver<Call>,
}

/// A request, whose path has lost the secret.
pub struct Call(Request);

pub struct Reply {
    pub status: u16,
    pub media_type: String,
    pub body: Vec<u8>,
    /// What the page has to know of a picture.
    pub facts: Value,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn open(port: u16) -> Result<Self> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|it| {
            Error::failed(Diagnostic::error(format!("cannot get random numbers: {it}")))
        })?;
        let (secret, (caller, calls)) = (format!("{:.32}", Digest(secret)), mpsc::channel());
        let expected = blake3::hash(secret.as_bytes());
        let http = http::Server::open(port, move |mut request| {
            let (secret, path) = request.path.split_once('/').unwrap_or_default();
            // Hashes take as long to compare however much of a guess is right.
            let has_secret = blake3::hash(secret.as_bytes()) == expected;
            request.path = path.to_owned();
            let call = Call(request);
            if has_secret && call.is_from_this_origin() {
                let _ = caller.send(call);
            } else {
                call.answer(Ok(Reply::problem(
                    403,
                    "open the address that `dropfit edit` printed",
                )));
            }
        })?;
        Ok(Self { http, secret, calls })
    }

    pub fn url(&self) -> String {
        format!("{}{}/", self.http.url(), self.secret)
    }

    /// Waits for the page's next request.
    pub(super) fn next(&self) -> Call {
        self.calls.recv().expect("the server listens for as long as it lives")
    }
}

impl Call {
    /// Another site may only link to the page, even if it has learnt the secret.
    fn is_from_this_origin(&self) -> bool {
        let Self(request) = self;
        let is_own_site =
            request.header("Sec-Fetch-Site").is_none_or(|it| matches!(it, "same-origin" | "none"));
        request
            .header("Origin")
            .is_none_or(|it| it.strip_prefix("http://") == request.header("Host"))
            && (is_own_site || request.path.is_empty())
    }

    /// Whether it is a POST, and its path.
    pub fn route(&self) -> (bool, &str) {
        (self.0.method == "POST", &self.0.path)
    }

    /// It is JSON, with its special characters escaped.
    pub fn query<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&percent_decode_str(&self.0.query).decode_utf8_lossy())
            .map_err(malformed)
    }

    pub fn body<T: DeserializeOwned>(&mut self) -> Result<T> {
        if self.0.body_length() > MAX_BODY_MEGABYTES << 20 {
            return Err(refusal(format!("this is past the limit of {MAX_BODY_MEGABYTES} MB")));
        }
        serde_json::from_slice(&self.0.body().map_err(malformed)?).map_err(malformed)
    }

    pub fn answer(self, reply: Result<Reply>) {
        let reply = reply.unwrap_or_else(|error| Reply::problem(422, &in_words(&error)));
        let headers = [
            ("Content-Type", &*reply.media_type),
            ("X-Facts", &reply.facts.to_string()),
            ("Content-Security-Policy", POLICY),
            ("Cross-Origin-Resource-Policy", "same-origin"),
            ("Referrer-Policy", "same-origin"),
            ("X-Content-Type-Options", "nosniff"),
        ];
        self.0.respond(reply.status, &headers, &reply.body);
    }
}

impl Reply {
    pub fn new(media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            media_type: media_type.to_owned(),
            body: body.into(),
            facts: Value::Null,
        }
    }

    pub fn json(json: &Value) -> Self {
        Self::new("application/json", json.to_string())
    }

    pub fn problem(status: u16, message: &str) -> Self {
        Self { status, ..Self::json(&json!({ "problem": message })) }
    }
}

/// One of the page's own. They are laid out as in the sources, so that their imports hold.
pub fn file(path: &str) -> Reply {
    let path = if path.is_empty() { "edit/page/index.html" } else { path };
    let bytes = match path.strip_prefix("edit/page/") {
        Some(name) => PAGE.get_file(name).map(|it| it.contents()),
        None => (path == "report/html/page/dom.js")
            .then_some(&include_bytes!("../report/html/page/dom.js")[..]),
    };
    let media_type = mime_guess::from_path(path).first_or_octet_stream();
    bytes.map_or_else(
        || Reply::problem(404, "the editor has no such file"),
        |it| Reply::new(media_type.as_ref(), it),
    )
}

/// The first few diagnostics, with no picture of their source.
pub fn in_words(error: &Error) -> String {
    let lines = error.diagnostics.iter().filter(|it| it.is_error).take(3).map(|it| {
        let place = it.place.as_ref().map(|it| format!("{it}: ")).unwrap_or_default();
        let help = it.help.as_ref().map(|it| format!("\n{it}")).unwrap_or_default();
        format!("{place}{}{help}", it.message)
    });
    Vec::from_iter(lines).join("\n")
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    refusal(format!("the request is malformed: {cause}"))
}
