//! Progress and diagnostics on standard error: a bar on a terminal, plain lines elsewhere.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::builder::styling::AnsiColor;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::diagnostic::Diagnostic;
use crate::store::Memo;
use crate::timings::{Span, Timings, Work};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verbosity {
    Quiet,
    Normal,
    Verbose,
}

/// Its clones are one console.
#[derive(Clone)]
pub struct Console {
    verbosity: Verbosity,
    bar: ProgressBar,
    opened: Instant,
    timings: Option<Arc<Timings>>,
    warned: Arc<Memo<&'static str, ()>>,
}

impl Console {
    pub fn new(verbosity: Verbosity, keeps_timings: bool) -> Self {
        Self {
            verbosity,
            bar: ProgressBar::hidden(),
            opened: Instant::now(),
            timings: keeps_timings.then(Arc::default),
            warned: Arc::default(),
        }
    }

    /// Notes for `--timings` how long the result lives.
    #[must_use]
    pub fn timed(&self, work: Work, name: impl Display) -> Option<Span<'_>> {
        Some(self.timings.as_ref()?.start(work, name.to_string()))
    }

    /// The trace of what has been timed, if the user asked for one.
    pub fn trace(&self) -> Option<String> {
        Some(self.timings.as_ref()?.json(self.opened))
    }

    /// Since the command began.
    pub fn elapsed(&self) -> Duration {
        self.opened.elapsed()
    }

    /// Shows a bar of `total` steps while `work` runs, if standard error is a terminal.
    pub fn with_bar<T>(&self, total: usize, work: impl FnOnce() -> T) -> T {
        if self.verbosity != Verbosity::Quiet {
            let template = "{spinner:>12.cyan.bold} [{bar:24}] {pos}/{len} {wide_msg}";
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            self.bar.reset();
            self.bar.set_style(style.progress_chars("=> "));
            self.bar.set_length(total as u64);
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.enable_steady_tick(Duration::from_millis(100));
        }
        let result = work();
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        result
    }

    pub fn step_done(&self) {
        self.bar.inc(1);
    }

    /// Tells of work under way: beside the bar, or on a line of its own where there is none.
    pub fn activity(&self, verb: &str, subject: impl Display) {
        if self.bar.is_hidden() {
            self.status(verb, subject);
        } else {
            self.bar.set_message(format!("{verb} {subject}"));
        }
    }

    /// Prints a line that stays, unless the user asked for quiet.
    pub fn status(&self, verb: &str, subject: impl Display) {
        if self.verbosity != Verbosity::Quiet {
            let style = AnsiColor::Green.on_default().bold();
            self.line(format_args!("{style}{verb:>12}{style:#} {subject}"));
        }
    }

    /// Prints a line that only `-v` shows.
    pub fn detail(&self, verb: &str, subject: impl Display) {
        if self.verbosity == Verbosity::Verbose {
            self.status(verb, subject);
        }
    }

    pub fn diagnostics<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
        for diagnostic in diagnostics {
            self.line(format_args!("{}\n", diagnostic.render()));
        }
    }

    /// Prints only the command's first warning about this `topic`.
    pub fn warn_once(&self, topic: &'static str, warning: &Diagnostic) {
        self.warned.get(topic, || self.diagnostics([warning]));
    }

    fn line(&self, line: impl Display) {
        // With standard error closed there is nobody left to tell.
        let _ = self.bar.suspend(|| writeln!(anstream::stderr(), "{line}"));
    }
}
