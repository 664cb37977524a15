//! Runs a profile's `post` command on an artifact.

use std::fs;
use std::path::Path;

use super::Artifact;
use crate::console::Console;
use crate::diagnostic::{Context, Error, Result};
use crate::process::Process;
use crate::store::{Cache, Digest, write_file};

/// The command reads `{in}` and writes `{out}`; one without `{out}` changes `{in}` in place.
pub fn run(
    command: &[String],
    artifact: Artifact,
    root: &Path,
    cache: &Cache,
    console: &Console,
) -> Result<Artifact> {
    // A word that names a file, such as a script, is an input too.
    let files: Vec<_> = command.iter().map(|word| Digest::of_file(&root.join(word)).ok()).collect();
    let key = Digest::of(("post", &artifact, command, files));
    let bytes = cache.get_or(key, || {
        let folder = cache.scratch()?;
        let input = folder.path().join(&artifact.name);
        let is_in_place = !command.iter().any(|word| word.contains("{out}"));
        let output = if is_in_place {
            input.clone()
        } else {
            folder.path().join(format!("out-{}", artifact.name))
        };
        write_file(&input, &artifact.bytes(cache)?, artifact.executable)?;

        let words = command.iter().map(|word| {
            word.replace("{in}", &input.to_string_lossy())
                .replace("{out}", &output.to_string_lossy())
        });
        let process = Process::from_words(words, root);
        console.detail("Running", &process);
        process.output("a `post` command failed").map_err(Error::failed)?;
        fs::read(&output).cannot("read the result of `post` at", &output)
    })?;
    artifact.with_bytes(bytes, cache)
}
