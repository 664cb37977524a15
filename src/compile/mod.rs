//! Drives cargo: one compile for each distinct request, in parallel, behind the cache.
//!
//! A compile is found in the cache in two steps. Its settings lead to lists of all that it has
//! lately read; the settings with the present contents of one of those lists lead to the artifact.

mod artifact;
mod given;
mod inputs;
mod invocation;
mod linker;
mod messages;
mod modules;
mod post;
mod revived;
mod toolchain;
mod trim;
mod workers;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use crate::console::Console;
use crate::diagnostic::Result;
use crate::load::{ArtifactKind, Manifest, Target};
use crate::plan::Features;
use crate::store::{Cache, Digest, Memo};
pub use artifact::Artifact;
pub use given::{Constants, Given, Supplier};
pub use inputs::files_at;
use inputs::{Inputs, digest_at};
use invocation::Invocation;
pub use linker::is_overflow;
use messages::{ActiveFeatures, Messages};
pub use modules::Modules;
use toolchain::Toolchain;
use workers::{Worker, Workers};

/// How many lists of inputs are kept for one compile. Branches and checkouts differ in theirs.
const LISTS_KEPT: usize = 8;

/// All that can differ between two compiles of one project.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub product: Product,
    pub target: Target,
    pub features: Features,
    pub given: Given,
    pub post: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Product {
    /// One of the crate's own targets, in one of its Cargo profiles.
    Own { kind: ArtifactKind, profile: String },
    /// An engine game as a core or a wasm module. This is the feature that turns its host on.
    Hosted(String),
}

#[derive(Serialize, Deserialize)]
struct Record {
    artifact: Artifact,
    features: ActiveFeatures,
}

pub struct Compiler<'a> {
    root: &'a Path,
    manifest: &'a Manifest,
    cache: &'a Cache,
    console: &'a Console,
    workers: Workers<'a>,
    /// Each input as this run first saw it. These find results; a new one is keyed afresh.
    digests: Memo<PathBuf, Option<Digest>>,
    sources: Mutex<BTreeSet<PathBuf>>,
    toolchains: Memo<Target, Result<Arc<Toolchain>>>,
    compiled: Memo<Digest, Result<Arc<Record>>>,
    finished: Memo<Request, Result<Artifact>>,
    warned: Memo<String, ()>,
    compiles: AtomicUsize,
    time: Mutex<Duration>,
}

impl<'a> Compiler<'a> {
    /// At most `jobs` compiles will run at once.
    pub fn new(
        root: &'a Path,
        manifest: &'a Manifest,
        cache: &'a Cache,
        console: &'a Console,
        jobs: usize,
    ) -> Self {
        Self {
            root,
            manifest,
            cache,
            console,
            workers: Workers::new(cache, jobs),
            digests: Memo::default(),
            sources: Mutex::default(),
            toolchains: Memo::default(),
            compiled: Memo::default(),
            finished: Memo::default(),
            warned: Memo::default(),
            compiles: AtomicUsize::new(0),
            time: Mutex::default(),
        }
    }

    /// How many times cargo was run to build something.
    pub fn compiles(&self) -> usize {
        self.compiles.load(Ordering::Relaxed)
    }

    /// The wall time of those builds, summed.
    pub fn time(&self) -> Duration {
        *self.time.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The files and folders that the artifacts so far were made from.
    pub fn sources(&self) -> BTreeSet<PathBuf> {
        self.sources.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn note_sources(&self, inputs: &Inputs) {
        let paths = inputs.paths.iter().map(|path| self.manifest.workspace.join(path));
        self.sources.lock().unwrap_or_else(PoisonError::into_inner).extend(paths);
    }

    /// The name of `target`, if its standard library is not installed.
    pub fn missing_target(&self, target: &Target) -> Result<Option<String>> {
        let toolchain = self.toolchain(target)?;
        Ok((!toolchain.is_installed).then(|| toolchain.triple.clone()))
    }

    /// Names the compiler and the target, as `rustc 1.95.0 (59807616e 2026-04-14) for TRIPLE`.
    pub fn version(&self, target: &Target) -> Result<String> {
        let toolchain = self.toolchain(target)?;
        Ok(format!("{} for {}", toolchain.version, toolchain.triple))
    }

    pub fn compile(&self, request: &Request, assets: Supplier) -> Result<Artifact> {
        self.finished.get(request.clone(), || {
            let toolchain = self.toolchain(&request.target)?;
            let invocation = Invocation::new(self.manifest, &toolchain, request);
            let record = self.compiled.get(invocation.key(), || {
                self.find(&invocation)
                    .map_or_else(|| self.run(&invocation, assets), Ok)
                    .map(Arc::new)
            })?;
            let (wanted, active) = (&request.features, &record.features);
            revived::check(&invocation, wanted, active, &self.warned, self.console)?;
            let mut artifact = record.artifact.clone();
            // The tools that `post` runs may need what trimming takes out.
            if invocation.is_linux_core() && request.post.is_empty() {
                artifact = artifact.trimmed(self.cache)?;
            }
            request.post.iter().try_fold(artifact, |artifact, command| {
                post::run(command, artifact, self.root, self.cache, self.console)
            })
        })
    }

    fn toolchain(&self, target: &Target) -> Result<Arc<Toolchain>> {
        self.toolchains.get(target.clone(), || Toolchain::find(self.manifest, target).map(Arc::new))
    }

    fn find(&self, invocation: &Invocation) -> Option<Record> {
        let key = invocation.key();
        let digest_once = |path: &Path| self.digests.get(path.to_owned(), || digest_at(path));
        self.cache.get_record::<Vec<Inputs>>(key)?.iter().find_map(|inputs| {
            self.note_sources(inputs);
            let state = inputs.state(&self.manifest.workspace, digest_once);
            let record: Record = self.cache.get_record(Digest::of((key, state)))?;
            record.artifact.is_in(self.cache).then_some(record)
        })
    }

    fn run(&self, invocation: &Invocation, assets: Supplier) -> Result<Record> {
        let worker = self.workers.take(invocation)?;
        self.console.activity("Compiling", invocation);
        self.compiles.fetch_add(1, Ordering::Relaxed);

        let started = SystemTime::now();
        let mut stock = worker.prepare(invocation)?;
        let mut output = self.build(invocation, &worker, assets);
        if output.is_err() && stock.is_doubtful {
            stock = worker.empty()?;
            output = self.build(invocation, &worker, assets);
        }
        let output = match output {
            Ok(output) => output,
            Err(error) => return worker.finish(None).and(Err(error)),
        };

        let messages = Messages::parse(&output, invocation, worker.target_dir())?;
        let map = invocation.map(worker.target_dir());
        let artifact = Artifact::store(&messages.artifact, &map, self.cache)?;

        let inputs = Inputs::collect(&messages, self.manifest, worker.target_dir())?;
        self.note_sources(&inputs);
        let state = inputs.state(&self.manifest.workspace, digest_at);
        let record = Record { artifact, features: messages.features };
        // Cargo may have read a file before it was saved, or after: such a result has no key.
        if inputs.were_saved_since(started, &self.manifest.workspace) {
            worker.finish(None)?;
        } else {
            self.cache.put_record(Digest::of((invocation.key(), &state)), &record)?;
            self.remember(invocation.key(), inputs)?;
            stock.sources.extend(state.files);
            worker.finish(Some(stock.sources))?;
        }
        Ok(record)
    }

    /// Runs cargo, and gives its messages.
    fn build(&self, invocation: &Invocation, worker: &Worker, assets: Supplier) -> Result<String> {
        invocation.prepare(worker.target_dir(), assets)?;
        let cargo = invocation.build(worker.target_dir());
        self.console.detail("Running", &cargo);
        let started = Instant::now();
        let output = worker.run(cargo, &format!("cannot compile {invocation}"));
        *self.time.lock().unwrap_or_else(PoisonError::into_inner) += started.elapsed();
        output
    }

    /// Puts `inputs` first among the lists under `key`.
    fn remember(&self, key: Digest, inputs: Inputs) -> Result<()> {
        let mut lists: Vec<Inputs> = self.cache.get_record(key).unwrap_or_default();
        lists.retain(|list| *list != inputs);
        lists.insert(0, inputs);
        lists.truncate(LISTS_KEPT);
        self.cache.put_record(key, &lists)
    }
}
