//! Opens one page, and watches it until it has drawn and settled, has failed, or is out of time.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{GenericImageView, RgbaImage};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::devtools::{Browser, Silence, Tab};
use super::journal::Journal;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::Screen;
use crate::package::File;
use crate::platform::{MRAID, PAGE};
use crate::play::server::{Server, Site};
use crate::store::{scratch_folder, write_file};

const OBSERVER: &str = include_str!("observer.js");
const MRAID_STAND_IN: &str = include_str!("mraid.js");

const BETWEEN_LOOKS: Duration = Duration::from_millis(250);
/// How long a game must go on after its first picture, and after its last new request.
const SETTLING: Duration = Duration::from_secs(2);
/// After this, a page that has started no wasm is taken to wait for a click.
const BEFORE_CLICK: Duration = Duration::from_secs(2);

pub struct Page {
    pub files: Vec<File>,
    /// Whether it is one file, which must play with no server.
    pub is_from_disk: bool,
    pub screen: Screen,
    pub time_limit: Duration,
}

/// Fails with the cause unless the page starts. Gives the addresses that it had to do without.
pub fn visit(browser: &Browser, page: Page) -> Result<BTreeSet<String>> {
    let Page { files, is_from_disk, screen, time_limit } = page;
    let mut site = Site::from_iter(files.into_iter().map(|it| (it.path, it.bytes)));
    site.entry(MRAID.to_owned()).or_insert_with(|| MRAID_STAND_IN.into());
    let (folder, server) =
        (scratch_folder()?, (!is_from_disk).then(|| Server::open(0)).transpose()?);
    let base = if let Some(server) = &server {
        server.show(site, false);
        server.url()
    } else {
        site.iter().try_for_each(|(path, it)| write_file(&folder.path().join(path), it, false))?;
        folder_url(&folder.path().to_string_lossy())
    };

    let gone = || Error::failed(Diagnostic::error("the browser stopped answering"));
    let (tab, url) = (browser.tab().map_err(|_| gone())?, format!("{base}{PAGE}"));
    let (journal, deadline) = (Journal::new(base), Instant::now() + time_limit);
    let mut visit = Visit {
        tab,
        server,
        journal,
        deadline,
        progress: Progress::NoWasm,
        last_answer: Instant::now(),
    };
    let silence = visit.open(&url, screen).and_then(|()| visit.watch()).err();
    let error = match (visit.journal.failure(), visit.progress) {
        (Some(error), _) => error,
        _ if silence == Some(Silence::BrowserGone) => return Err(gone()),
        _ if visit.last_answer.elapsed() > time_limit / 2 && silence.is_some() => {
            let error = visit.journal.error("its page has stopped responding");
            error.help("look for a loop that never ends, or raise `time_limit`")
        }
        (None, Progress::Drawn(_)) => return Ok(visit.journal.blocked),
        (None, progress) => {
            let cause = match progress {
                Progress::NoWasm => "its page has started no wasm",
                _ => "its picture is blank",
            };
            let error =
                visit.journal.error(&format!("{cause} after {} s", time_limit.as_secs_f32()));
            error.help("`dropfit run DEVICE` shows it; if it only needs longer, raise `time_limit`")
        }
    };
    Err(Error::failed(error))
}

#[derive(Clone, Copy)]
enum Progress {
    NoWasm,
    Blank,
    /// Since when.
    Drawn(Instant),
}

/// What `observer.js` sees.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Look {
    has_wasm: bool,
    /// The left, top, width and height of each canvas, as far as it is in the window.
    canvases: Vec<[u32; 4]>,
    /// Whether a game with no canvas has put something into the document.
    has_elements: bool,
    /// Where a player would click to start.
    button: [f64; 2],
}

struct Visit<'a> {
    tab: Tab<'a>,
    server: Option<Server>,
    journal: Journal,
    deadline: Instant,
    progress: Progress,
    last_answer: Instant,
}

impl Visit<'_> {
    fn open(&mut self, url: &str, Screen { width, height }: Screen) -> Result<(), Silence> {
        for domain in ["Inspector", "Network", "Page", "Runtime"] {
            self.call(&format!("{domain}.enable"), json!({}))?;
        }
        let window =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", window)?;
        self.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}))?;
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": OBSERVER}))?;
        if let Some(cause) = self.call("Page.navigate", json!({"url": url}))?["errorText"].as_str()
        {
            self.journal.crashed(format!("the browser cannot open its page: {cause}"));
        }
        Ok(())
    }

    fn watch(&mut self) -> Result<(), Silence> {
        let mut has_clicked = false;
        loop {
            let has_failed = self.journal.failure().is_some();
            // After a failure, this hears what else the page has to say of it.
            self.wait(BETWEEN_LOOKS)?;
            // A page that hangs after its first picture gives no answer to this.
            let look = Look::deserialize(self.observer("look()")?).unwrap_or_default();
            let quiet = self.journal.last_request.elapsed();
            match self.progress {
                _ if has_failed => return Ok(()),
                Progress::Drawn(since) if since.elapsed().min(quiet) >= SETTLING => return Ok(()),
                Progress::Drawn(_) => continue,
                Progress::NoWasm | Progress::Blank => {}
            }
            if look.has_wasm {
                self.progress = Progress::Blank;
                if look.has_elements || self.has_picture(&look.canvases)? {
                    self.progress = Progress::Drawn(Instant::now());
                }
            } else if !has_clicked && quiet >= BEFORE_CLICK {
                has_clicked = true;
                self.click(look.button)?;
            }
        }
    }

    /// Only a screenshot shows what a WebGL canvas has presented.
    fn has_picture(&mut self, canvases: &[[u32; 4]]) -> Result<bool, Silence> {
        if canvases.is_empty() {
            return Ok(false);
        }
        self.observer("showOnlyCanvases(true)")?;
        let shot = self.call("Page.captureScreenshot", json!({"optimizeForSpeed": true}))?;
        let after = Look::deserialize(self.observer("look()")?).unwrap_or_default();
        self.observer("showOnlyCanvases(false)")?;
        let png = shot["data"].as_str().and_then(|it| BASE64_STANDARD.decode(it).ok());
        let shot = png.and_then(|it| crate::assets::pixels(&it).ok()).unwrap_or_default();
        // The edge of a canvas that moved meanwhile would pass for a picture.
        Ok(canvases.iter().any(|area| after.canvases.contains(area) && has_colors(&shot, *area)))
    }

    fn click(&mut self, [x, y]: [f64; 2]) -> Result<(), Silence> {
        ["mousePressed", "mouseReleased"].into_iter().try_for_each(|kind| {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event).map(drop)
        })
    }

    /// The result of a call of `observer.js`. It is null while the page is being replaced.
    fn observer(&mut self, call: &str) -> Result<Value, Silence> {
        let call = json!({"expression": format!("dropfitObserver.{call}"), "returnByValue": true});
        Ok(self.call("Runtime.evaluate", call)?["result"]["value"].clone())
    }

    /// The answer is null if the page fails first, since a crashed tab gives none.
    fn call(&mut self, method: &str, params: Value) -> Result<Value, Silence> {
        let id = self.tab.send(method, params);
        while self.journal.failure().is_none() {
            let mut message = self.receive(self.deadline)?;
            if message["id"] == id {
                self.last_answer = Instant::now();
                return Ok(message["result"].take());
            }
        }
        Ok(Value::Null)
    }

    fn wait(&mut self, time: Duration) -> Result<(), Silence> {
        let end = self.deadline.min(Instant::now() + time);
        loop {
            match self.receive(end) {
                Err(Silence::OutOfTime) if end < self.deadline => return Ok(()),
                message => _ = message?,
            }
        }
    }

    fn receive(&mut self, deadline: Instant) -> Result<Value, Silence> {
        let message = self.tab.receive(deadline);
        // The server also hears from workers, whose requests are not among the tab's events.
        self.server.iter().flat_map(Server::misses).for_each(|path| self.journal.lacks(&path));
        let message = message?;
        if message["method"] == "Page.javascriptDialogOpening" {
            self.tab.send("Page.handleJavaScriptDialog", json!({"accept": true}));
        }
        self.journal.record(&message);
        Ok(message)
    }
}

/// Whether an area of `image` has more than one colour.
fn has_colors(image: &RgbaImage, [left, top, width, height]: [u32; 4]) -> bool {
    let area = image::imageops::crop_imm(image, left, top, width, height);
    let mut colors = area.pixels().map(|(_, _, color)| color);
    colors.next().is_some_and(|first| colors.any(|it| it != first))
}

/// As the browser spells it.
fn folder_url(path: &str) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'?');
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}/", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}
