//! Records when each piece of work ran, for `--timings`, in the Trace Event Format that Perfetto opens.

use std::sync::Mutex;
use std::time::Instant;

use serde_json::{Value, json};

use crate::threads::lock;

/// Each kind has tracks of its own, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    Stage,
    Compile,
    Convert,
    Package,
    Count,
    Device,
    Remote,
}

#[derive(Default)]
pub struct Timings(Mutex<Vec<Event>>);

struct Event {
    work: Work,
    name: String,
    start: Instant,
    end: Instant,
}

/// Work that is under way. It ends when this is dropped.
#[must_use]
pub struct Span<'a> {
    timings: &'a Timings,
    work: Work,
    name: String,
    start: Instant,
}

impl Drop for Span<'_> {
    fn drop(&mut self) {
        let (name, end) = (std::mem::take(&mut self.name), Instant::now());
        lock(&self.timings.0).push(Event { work: self.work, name, start: self.start, end });
    }
}

impl Timings {
    pub fn start(&self, work: Work, name: String) -> Span<'_> {
        Span { timings: self, work, name, start: Instant::now() }
    }

    /// Times count from `origin`. A track is not a thread: each kind of work has as many as ever ran
    /// at once, so a gap in the compiles' tracks is an idle core.
    pub fn json(&self, origin: Instant) -> String {
        let mut events = lock(&self.0);
        events.sort_by_key(|it| (it.work, it.start));
        let micros = |time: Instant| (time - origin).as_micros() as u64;
        let mut trace = vec![name_of("process_name", 1, "dropfit")];
        let mut first_track = 1;
        for events in events.chunk_by(|a, b| a.work == b.work) {
            let kind = format!("{:?}", events[0].work).to_lowercase();
            let mut busy_until = Vec::new();
            for Event { name, start, end, .. } in events {
                let track = busy_until.iter().position(|it| it <= start).unwrap_or_else(|| {
                    trace.push(name_of("thread_name", first_track + busy_until.len(), &kind));
                    busy_until.push(*end);
                    busy_until.len() - 1
                });
                busy_until[track] = *end;
                trace.push(json!({
                    "ph": "X", "pid": 1, "tid": first_track + track, "cat": kind, "name": name,
                    "ts": micros(*start), "dur": micros(*end) - micros(*start),
                }));
            }
            first_track += busy_until.len();
        }
        format!("{}\n", json!({ "traceEvents": trace }))
    }
}

fn name_of(what: &str, track: usize, name: &str) -> Value {
    json!({ "ph": "M", "pid": 1, "tid": track, "name": what, "args": { "name": name } })
}
