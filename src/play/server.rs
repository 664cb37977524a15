//! Serves a package to a browser.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};

use percent_encoding::percent_decode_str;

use crate::diagnostic::Result;
use crate::http::{self, Request};
use crate::platform::PAGE;
use crate::store::Digest;
use crate::threads::lock;

/// Names the build that is being served. A page that is watched asks for it twice a second.
const EDITION: &str = ".dropfit-edition";

const KEPT_MISSES: usize = 100;

/// A package's files, by their paths.
pub type Site = BTreeMap<String, Vec<u8>>;

pub struct Server {
    http: http::Server,
    site: Arc<Mutex<Site>>,
    misses: Receiver<String>,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn open(port: u16) -> Result<Self> {
        let (site, (missed, misses)) =
            (Arc::<Mutex<Site>>::default(), mpsc::sync_channel(KEPT_MISSES));
        let served = site.clone();
        let http = http::Server::open(port, move |request| answer(request, &served, &missed))?;
        Ok(Self { http, site, misses })
    }

    pub fn url(&self) -> String {
        self.http.url()
    }

    /// The paths that were asked for since the last call, and that the site lacks.
    pub fn misses(&self) -> impl Iterator<Item = String> {
        self.misses.try_iter()
    }

    /// Serves `site` from now on. If it `reloads`, its page does so when another takes its place.
    pub fn show(&self, mut site: Site, reloads: bool) {
        if reloads {
            let edition = format!("{:.16}", Digest::of(&site));
            let script = format!(
                "<script>setInterval(async () => {{\n\
                 const now = await fetch('/{EDITION}').then((it) => it.text(), () => '');\n\
                 if (now && now != '{edition}') location.reload();\n\
                 }}, 500)</script>\n"
            );
            site.entry(PAGE.to_owned()).or_default().extend(script.bytes());
            site.insert(EDITION.to_owned(), edition.into());
        }
        *lock(&self.site) = site;
    }
}

fn answer(request: Request, site: &Mutex<Site>, missed: &SyncSender<String>) {
    let path = if request.path.is_empty() { PAGE } else { &request.path };
    let path = percent_decode_str(path).decode_utf8_lossy().into_owned();
    let Some(bytes) = lock(site).get(&path).cloned() else {
        // The channel is full only if nobody asks.
        let _ = missed.try_send(path);
        return request.respond(404, &[("Content-Type", "text/plain")], b"not in the package");
    };
    let kind = mime_guess::from_path(&path).first_or_octet_stream();
    request.respond(200, &[("Content-Type", kind.as_ref())], &bytes);
}
