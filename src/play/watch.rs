//! Tells when a build's sources have changed.
//!
//! It looks at dates and lengths, which works on every file system and with every editor. A false
//! alarm costs only a build that finds nothing to do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use crate::compile::files_at;

type Snapshot = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

#[derive(Default)]
pub struct Watch {
    paths: BTreeSet<PathBuf>,
    /// As the last build found them.
    built: Snapshot,
    /// As they were a moment ago.
    latest: Snapshot,
}

impl Watch {
    /// Adds files and folders. What is new among them counts as changed, for it may have been saved
    /// while the build that named it ran.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.paths.extend(paths);
    }

    /// Waits a moment, and says whether files have changed and have then come to rest.
    pub fn has_changed(&mut self) -> bool {
        let started = Instant::now();
        let now = self.snapshot();
        let has_changed = now == self.latest && now != self.built;
        if has_changed {
            self.built = now.clone();
        } else {
            // Even in a huge folder, looking takes only a fifth of one processor.
            thread::sleep((4 * started.elapsed()).max(Duration::from_millis(100)));
        }
        self.latest = now;
        has_changed
    }

    fn snapshot(&self) -> Snapshot {
        let files = self.paths.iter().flat_map(|path| files_at(path)).map(|file| {
            let facts = file.metadata().and_then(|it| Ok((it.modified()?, it.len())));
            (file, facts.ok())
        });
        files.collect()
    }
}
