//! A server that holds entries for many machines. It has the very files that a cache has, under the
//! same names. Whatever is wrong with it costs one warning and some time, and never a result.

mod fault;
mod server;
mod settings;

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use super::entries::value_in;
use super::{Digest, Entries, Memo};
use crate::console::Console;
use crate::diagnostic::Result;
use crate::text::grouped;
use crate::threads::lock;
use crate::timings::Work;
use server::{Server, State, Traffic};
use settings::Settings;
pub use settings::TOKEN_VARIABLE;

/// How many requests are worth having under way at once.
pub(super) const READERS: usize = 32;
const WRITERS: usize = 16;

/// Dropping it waits for the entries that are still to be sent.
pub struct Remote {
    server: Arc<Server>,
    /// The server is asked for each key once, and this has whether it had the entry.
    fetched: Memo<Digest, bool>,
    /// `None` once the writers have been told to end.
    queue: Option<Sender<(Digest, PathBuf)>>,
    writers: Vec<JoinHandle<()>>,
}

impl Remote {
    /// The one that the variables name, if they name one.
    pub fn from_variables(console: &Console) -> Result<Option<Self>> {
        let Some(settings) = Settings::from_variables()? else { return Ok(None) };
        let server = Arc::new(Server::new(settings, console.clone()));
        let (queue, waiting) = mpsc::channel::<(Digest, PathBuf)>();
        let waiting = Arc::new(Mutex::new(waiting));
        let writers = (0..WRITERS).map(|_| {
            let (server, waiting) = (server.clone(), waiting.clone());
            let next = move || lock(&waiting).recv().ok();
            thread::spawn(move || {
                std::iter::from_fn(next).for_each(|(key, path)| server.put(key, &path));
            })
        });
        let writers = writers.collect();
        Ok(Some(Self { server, fetched: Memo::default(), queue: Some(queue), writers }))
    }

    /// Copies the server's entry to `local`, and tells whether there was one.
    pub(super) fn fetch(&self, key: Digest, local: &Entries) -> bool {
        let fetch = || {
            let staged = self.server.get(key, local);
            staged.is_some_and(|it| local.place(key, it, || local.get(key).is_some()).is_ok())
        };
        self.server.may_read() && self.fetched.get(key, fetch)
    }

    /// The server's value as it is now, whatever `local` has.
    pub(super) fn peek(&self, key: Digest, local: &Entries) -> Option<Vec<u8>> {
        value_in(self.server.get(key, local)?.as_file(), key)
    }

    /// Has the entry in `local` sent, while the build goes on.
    pub(super) fn send(&self, key: Digest, local: &Entries) {
        if let Some(queue) = self.queue.as_ref().filter(|_| self.server.may_write()) {
            queue.send((key, local.path(key))).expect("the writers last as long as the queue");
        }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        let console = &self.server.console;
        let _span = console.timed(Work::Stage, "send the last entries");
        self.queue = None;
        self.writers.drain(..).for_each(|writer| drop(writer.join()));

        let State { read, written, .. } = self.server.state();
        if read.entries + written.entries > 0 {
            let [read, written] = [read, written].map(|Traffic { entries, bytes }| {
                format!("{} ({} bytes)", grouped(entries as u64), grouped(bytes))
            });
            console.status("Remote", format_args!("entries read: {read}; written: {written}"));
        }
    }
}
