//! Drives cargo: one compile for each distinct request, in parallel, behind the cache.
//!
//! A compile is found in the cache in two steps. Its settings lead to the list of all that it
//! read the last time; the settings with the present contents of that list lead to the artifact.

mod inputs;
mod invocation;
mod messages;
mod post;
mod revived;
mod toolchain;
mod trim;
mod workers;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::console::Console;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::load::{ArtifactKind, Manifest, Target};
use crate::plan::Features;
use crate::store::{Cache, Digest, Memo, is_executable};
use inputs::Inputs;
use invocation::Invocation;
use messages::{ActiveFeatures, Messages};
use toolchain::Toolchain;
use workers::Workers;

/// All that can differ between two compiles of one project.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub product: Product,
    pub target: Target,
    pub features: Features,
    pub post: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Product {
    /// One of the crate's own targets, in its release profile.
    Own(ArtifactKind),
    /// An engine game as a libretro core. This is the crate's name for the engine.
    Core(String),
}

/// A compiled file, whose bytes are in the cache.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Artifact {
    /// Cargo's name for the file.
    pub name: String,
    pub digest: Digest,
    pub executable: bool,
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
    workers: Workers,
    toolchains: Memo<Target, Result<Arc<Toolchain>>>,
    compiled: Memo<Digest, Result<Arc<Record>>>,
    finished: Memo<Request, Result<Artifact>>,
    compiles: AtomicUsize,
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
        let workers = Workers::new(cache.folder().join("cargo"), jobs);
        let (toolchains, compiled, finished, compiles) = Default::default();
        Self { root, manifest, cache, console, workers, toolchains, compiled, finished, compiles }
    }

    /// How many times cargo was run to build something.
    pub fn compiles(&self) -> usize {
        self.compiles.load(Ordering::Relaxed)
    }

    /// The name of `target`, if its standard library is not installed.
    pub fn missing_target(&self, target: &Target) -> Result<Option<String>> {
        let toolchain = self.toolchain(target)?;
        Ok((!toolchain.is_installed).then(|| toolchain.triple.clone()))
    }

    pub fn compile(&self, request: &Request) -> Result<Artifact> {
        self.finished.get(request.clone(), || {
            let toolchain = self.toolchain(&request.target)?;
            let invocation = Invocation::new(self.manifest, &toolchain, request);
            let record = self.compiled.get(invocation.key(), || {
                self.find(&invocation).map_or_else(|| self.run(&invocation), Ok).map(Arc::new)
            })?;
            revived::check(&invocation, &request.features, &record.features, self.console)?;
            let mut artifact = record.artifact.clone();
            // The tools that `post` runs may need what trimming takes out.
            if invocation.is_linux_core() && request.post.is_empty() {
                let bytes = trim::trim(artifact.bytes(self.cache)?);
                artifact = artifact.with_bytes(bytes, self.cache)?;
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
        let inputs: Inputs = self.cache.get_record(invocation.key())?;
        let state = inputs.state(self.manifest, self.cache.folder());
        let record: Record = self.cache.get_record(Digest::of((invocation.key(), state)))?;
        self.cache.get(record.artifact.digest).and(Some(record))
    }

    fn run(&self, invocation: &Invocation) -> Result<Record> {
        let worker = self.workers.take(invocation)?;
        self.console.activity("Compiling", invocation);
        self.compiles.fetch_add(1, Ordering::Relaxed);

        let started = SystemTime::now();
        let mut seen = worker.forget_stale(invocation, self.cache.folder())?;
        let cargo = invocation.build(worker.target_dir());
        self.console.detail("Running", &cargo);
        let output =
            cargo.output(&format!("cannot compile {invocation}")).map_err(Error::failed)?;

        let messages = Messages::parse(&output, invocation, worker.target_dir())?;
        let file = &messages.artifact;
        let bytes = fs::read(file).cannot("read", file)?;
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let artifact =
            Artifact { name, digest: Digest::of_bytes(&bytes), executable: is_executable(file) };
        self.cache.put(artifact.digest, &bytes)?;

        let inputs = Inputs::collect(&messages, self.manifest, worker.target_dir())?;
        let state = inputs.state(self.manifest, self.cache.folder());
        let record = Record { artifact, features: messages.features };
        // Cargo may have read a file before it was saved, or after: such a result has no key.
        if !inputs.were_saved_since(started, self.manifest, self.cache.folder()) {
            self.cache.put_record(Digest::of((invocation.key(), &state)), &record)?;
            self.cache.put_record(invocation.key(), &inputs)?;
            seen.extend(state.files);
            worker.remember(&seen)?;
        }
        Ok(record)
    }
}

impl Artifact {
    fn with_bytes(self, bytes: Vec<u8>, cache: &Cache) -> Result<Self> {
        let digest = Digest::of_bytes(&bytes);
        cache.get_or(digest, || Ok(bytes))?;
        Ok(Self { digest, ..self })
    }

    pub fn bytes(&self, cache: &Cache) -> Result<Vec<u8>> {
        cache.get(self.digest).ok_or_else(|| {
            let error = Diagnostic::error(format!("{} vanished from the cache", self.name));
            Error::failed(error.help("run the command again"))
        })
    }
}
