//! Finished compiles in the cache.
//!
//! One is found in two steps. Its settings lead to the lists of inputs that it has lately had; the
//! settings with the present state of one of those lists lead to the result.

use std::slice;

use serde::{Deserialize, Serialize};

use super::artifact::Artifact;
use super::glue;
use super::inputs::{Contents, Inputs, Scanner};
use super::invocation::Invocation;
use super::messages::ActiveFeatures;
use crate::diagnostic::Result;
use crate::store::{Cache, Digest};

/// How many lists of inputs are kept for one compile. Branches and checkouts differ in theirs.
const LISTS_KEPT: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Compiled {
    pub artifact: Artifact,
    pub features: ActiveFeatures,
    /// For a page.
    pub glue: Option<glue::Sources>,
    /// Whether code of the user's ran in the build, and so may have read any input.
    pub ran_local_code: bool,
}

/// The results of one invocation.
pub struct Results<'a> {
    pub invocation: &'a Invocation<'a>,
    pub cache: &'a Cache,
}

impl Results<'_> {
    /// The one for the inputs as they are now.
    pub fn find(&self, scanner: &Scanner) -> Option<(Compiled, Inputs)> {
        let result_for = |inputs: Inputs| {
            let key = self.key(&inputs, &scanner.contents(inputs.all()));
            let compiled: Compiled = self.cache.get_record(key)?;
            compiled.artifact.is_in(self.cache).then_some((compiled, inputs))
        };
        let found = self.lists().into_iter().find_map(result_for);
        found.or_else(|| self.learn_remote_lists().into_iter().find_map(result_for))
    }

    pub fn add(&self, compiled: &Compiled, inputs: &Inputs, contents: &Contents) -> Result<()> {
        self.cache.put_record(self.key(inputs, contents), compiled)
    }

    /// Puts `inputs` first among the lists.
    pub fn remember(&self, inputs: &Inputs) -> Result<()> {
        self.cache.put(self.invocation.key(), &self.lists_after(slice::from_ref(inputs)))
    }

    /// The lists of other machines that are new here. They join ours, so that what we send later
    /// does not take their place.
    fn learn_remote_lists(&self) -> Vec<Inputs> {
        let (key, known) = (self.invocation.key(), self.lists());
        let mut new = parse(self.cache.get_remote(key));
        new.retain(|list| !known.contains(list));
        if !new.is_empty() {
            // Without this, the next run merely asks again.
            let _ = self.cache.local.put(key, &self.lists_after(&new));
        }
        new
    }

    fn lists(&self) -> Vec<Inputs> {
        parse(self.cache.local.get(self.invocation.key()))
    }

    /// The entry that has the lists `first`, and then the others.
    fn lists_after(&self, first: &[Inputs]) -> Vec<u8> {
        let known = self.lists();
        let lists = first.iter().chain(known.iter().filter(|list| !first.contains(list)));
        serde_json::to_vec(&Vec::from_iter(lists.take(LISTS_KEPT))).unwrap_or_default()
    }

    fn key(&self, inputs: &Inputs, contents: &Contents) -> Digest {
        let state = inputs.state(contents, &self.invocation.manifest.workspace);
        Digest::of((self.invocation.key(), state))
    }
}

fn parse(entry: Option<Vec<u8>>) -> Vec<Inputs> {
    entry.and_then(|it| serde_json::from_slice(&it).ok()).unwrap_or_default()
}
