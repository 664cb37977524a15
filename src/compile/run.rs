//! One run of cargo, and what is kept of it.

use std::sync::PoisonError;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::Compiler;
use super::artifact::Artifact;
use super::failure::CANNOT_COMPILE;
use super::given::Supplier;
use super::glue;
use super::inputs::{self, Collected, Inputs, Snapshot};
use super::invocation::Invocation;
use super::messages::Messages;
use super::results::{Compiled, Results};
use super::workers::{Added, Worker};
use crate::diagnostic::{Diagnostic, Result};
use crate::timings::Work;

impl Compiler<'_> {
    pub(super) fn run(&self, results: &Results, assets: Supplier) -> Result<(Compiled, Inputs)> {
        let invocation = results.invocation;
        let mut worker = self.workers.take(invocation)?;
        self.console.activity("Compiling", invocation);
        self.compiles.fetch_add(1, Ordering::Relaxed);

        let is_checked = worker.prepare(&self.scanner)?;
        let before = self.scanner.snapshot(worker.built_from());
        let mut messages = self.cargo(invocation, &worker, assets);
        if messages.is_err() && !is_checked {
            worker.empty()?;
            messages = self.cargo(invocation, &worker, assets);
        }
        match messages {
            Ok(messages) => match self.keep(messages, &before, worker, results)? {
                Some(kept) => Ok(kept),
                None => self.run(results, assets),
            },
            Err(error) => {
                let read = inputs::of_dependencies(invocation, worker.target_dir());
                let dependencies = self.scanner.since(&before, &read, false).contents;
                worker.finish(Added { dependencies, ..Added::default() }).and(Err(error))
            }
        }
    }

    fn cargo(
        &self,
        invocation: &Invocation,
        worker: &Worker,
        assets: Supplier,
    ) -> Result<Messages> {
        invocation.prepare(worker.target_dir(), assets)?;
        let cargo = invocation.build(worker.target_dir());
        self.console.detail("Running", &cargo);
        let _span = self.console.timed(Work::Compile, invocation);
        let started = Instant::now();
        let output = worker.run(cargo, &format!("{CANNOT_COMPILE} {invocation}"));
        *self.time.lock().unwrap_or_else(PoisonError::into_inner) += started.elapsed();
        Messages::parse(&output?, invocation, worker.target_dir())
    }

    /// Stores the artifact. Later runs can find it only if it is certain what it was made from.
    ///
    /// Gives `None` if the compile has to be done again, by itself: a build script writes into its
    /// package, and so another variant's script may have replaced what this one wrote.
    fn keep(
        &self,
        messages: Messages,
        before: &Snapshot,
        worker: Worker,
        results: &Results,
    ) -> Result<Option<(Compiled, Inputs)>> {
        let (invocation, target_dir) = (results.invocation, worker.target_dir());
        let Collected { mut inputs, library_folders, unknown } =
            inputs::collect(&messages, invocation, target_dir, &self.scanner);
        let map = invocation.map(target_dir);
        let artifact = Artifact::store(&messages.files, &map, &library_folders, self.cache)?;
        inputs.depends_on_place |= artifact.spells(&self.manifest.workspace, self.cache)?;
        results.remember(&inputs)?;

        let packages = messages.local_packages().map(|it| it.name.clone()).collect();
        let ran_local_code = messages.local_packages().any(|it| it.build_code().next().is_some());
        let glue = invocation.is_in_page().then(|| glue::Sources::of(&messages));
        let compiled = Compiled { artifact, features: messages.features, glue, ran_local_code };
        let read = self.scanner.since(before, inputs.all(), ran_local_code);
        let writes_sources = ran_local_code && read.was_written;
        if writes_sources {
            self.workers.go_one_at_a_time();
        }
        let is_spoilt = writes_sources && !worker.has_been_alone();
        if is_spoilt {
            self.console.detail("Repeating", format_args!("{invocation}, by itself"));
        } else if let Some(unknown) = &unknown {
            let help = "a later dropfit may know where this version of cargo keeps it";
            self.warn_uncached(&format!("{unknown} cannot be found"), help);
        } else if let Some(input) = &read.changed {
            let help = "if each build writes a file there, such as a log, move it elsewhere";
            self.warn_uncached(&format!("{input} changed while cargo ran"), help);
        } else {
            results.add(&compiled, &inputs, &read.contents)?;
        }

        let mut dependencies = read.contents.clone();
        dependencies.retain(|input, _| inputs.of_dependencies.contains(input));
        let sources = (unknown.is_none() && !is_spoilt).then_some(read.contents);
        worker.finish(Added { dependencies, packages, sources })?;
        Ok((!is_spoilt).then_some((compiled, inputs)))
    }

    fn warn_uncached(&self, why: &str, help: &str) {
        let warning = Diagnostic::warning(format!("a compile is not cached, because {why}"));
        self.warned.get(why.to_owned(), || self.console.diagnostics([&warning.help(help)]));
    }
}
