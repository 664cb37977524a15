//! What GitHub Actions shows of a check: annotations on the pull request, and the job's summary.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Context, Diagnostic, Result};
use crate::text;

/// A job that we run in.
pub struct Job {
    /// The checkout, from which annotations name their files.
    workspace: PathBuf,
    summary: Option<PathBuf>,
}

impl Job {
    pub fn detect() -> Option<Self> {
        let path = |name| env::var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
        let workspace = path("GITHUB_WORKSPACE").and_then(|it| dunce::canonicalize(it).ok());
        env::var_os("GITHUB_ACTIONS").is_some_and(|it| it == "true").then(|| Self {
            workspace: workspace.unwrap_or_default(),
            summary: path("GITHUB_STEP_SUMMARY"),
        })
    }

    /// The line of standard output that makes an annotation of a diagnostic from the project in `root`.
    pub fn annotation(&self, diagnostic: &Diagnostic, root: &Path) -> String {
        let Diagnostic { is_error, message, place, notes, help } = diagnostic;
        let level = if *is_error { "error" } else { "warning" };
        let place = place.as_ref().map_or_else(String::new, |place| {
            let file = text::relative(&root.join(&place.file.name), &self.workspace);
            let file = escaped(&file).replace(':', "%3A").replace(',', "%2C");
            format!("file={file},line={},", place.line())
        });
        let lines = Vec::from_iter([message].into_iter().chain(notes).chain(help).cloned());
        format!("::{level} {place}title=dropfit::{}\n", escaped(&lines.join("\n")))
    }

    /// Adds the verdict with its `diagnostics`, the table of `changes` and the `report`, which is Markdown.
    pub fn summarise(
        &self,
        diagnostics: &[&Diagnostic],
        changes: &str,
        report: &str,
    ) -> Result<()> {
        /// With the length of each, this keeps a summary within GitHub's limit of 1 MiB.
        const QUOTED: usize = 20;
        let Some(path) = &self.summary else { return Ok(()) };
        let has_failed = diagnostics.iter().any(|it| it.is_error);
        let verdict = if has_failed { "failed" } else { "passed" };
        let mut summary = format!("# `dropfit check` {verdict}\n\n");
        for diagnostic in diagnostics.iter().take(QUOTED) {
            summary += &code_block(&anstream::adapter::strip_str(&diagnostic.render()).to_string());
        }
        if diagnostics.len() > QUOTED {
            summary += &format!("The log has {} more.\n\n", diagnostics.len() - QUOTED);
        }
        if !changes.is_empty() {
            summary += &format!("Beside the baseline:\n\n{}", code_block(changes));
        }
        let file = File::options().create(true).append(true).open(path);
        file.and_then(|mut it| writeln!(it, "{summary}{report}")).cannot("write", path)
    }
}

fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

/// An indented block, which unlike a fenced one cannot be ended by what is in it.
fn code_block(text: &str) -> String {
    const LONGEST: usize = 8000;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let lines = text.trim_end().split(['\n', '\r']).map(|line| format!("    {line}\n"));
    String::from_iter(lines) + "\n"
}
