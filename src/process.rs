//! A command that can be both run and printed, so that what we show is what we ran.

mod tree;

use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::diagnostic::Diagnostic;
use crate::store::TOKEN_VARIABLE;
pub use tree::{Ending, Tree};

const POLL: Duration = Duration::from_millis(10);

pub struct Process {
    command: Command,
    /// The line that an error offers in place of this command's own.
    repeat: Option<String>,
}

impl Process {
    pub fn new(program: impl AsRef<OsStr>, folder: &Path) -> Self {
        let mut command = Command::new(program);
        // A build script or a user's command could print the token.
        command.current_dir(folder).stdin(Stdio::null()).env_remove(TOKEN_VARIABLE);
        Self { command, repeat: None }
    }

    /// A user's command: the program, then its arguments. No shell is involved.
    pub fn from_words(mut words: impl Iterator<Item: AsRef<OsStr>>, folder: &Path) -> Self {
        let program = words.next();
        Self::new(program.as_ref().map_or(OsStr::new(""), AsRef::as_ref), folder).args(words)
    }

    /// Cargo, run in `folder` so that the crate's own configuration applies.
    pub fn cargo(folder: &Path) -> Self {
        Self::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), folder)
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Gives the program a locked, empty file as its input, so that the lock lasts as long as it does.
    pub fn holding(mut self, lock: File) -> Self {
        self.command.stdin(lock);
        self
    }

    /// Has an error offer `plain`, which does the same in a way that suits a person.
    pub fn repeated_by(self, plain: &Self) -> Self {
        Self { repeat: Some(plain.to_string()), ..self }
    }

    /// Starts the command, which prints where we do unless its `output` is piped.
    pub fn spawn(mut self, input: Stdio, output: Stdio) -> Result<Child, Diagnostic> {
        self.command.stdin(input).stdout(output).spawn().map_err(|cause| {
            Diagnostic::error(format!(
                "cannot run {}: {cause}",
                self.command.get_program().display()
            ))
        })
    }

    /// Runs the command and gives its standard output. `failure` says what it means if it fails.
    pub fn output(mut self, failure: &str) -> Result<String, Diagnostic> {
        let error = Diagnostic::error(failure);
        let output = once_free(|| self.command.output())
            .map_err(|cause| self.cannot_run(failure, &cause))?;
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        let repeat = self.repeat.take().unwrap_or_else(|| self.to_string());
        Err(error
            .note(String::from_utf8_lossy(&output.stderr).trim())
            .help(format!("it ended with {}; to repeat it, run\n{repeat}", output.status)))
    }

    fn cannot_run(&self, failure: &str, cause: &io::Error) -> Diagnostic {
        let program = self.command.get_program().display();
        Diagnostic::error(failure)
            .note(format!("cannot run {program}: {cause}"))
            .help(format!("install {program}, or add its folder to PATH"))
    }
}

/// A program that we just wrote is busy until each child that another thread has forked is running.
fn once_free<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const TRIES: usize = 200;
    for _ in 1..TRIES {
        match start() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => thread::sleep(POLL),
            result => return result,
        }
    }
    start()
}

/// A line that can be pasted into a POSIX shell.
impl Display for Process {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let quote = |word: &OsStr| shell_words::quote(&word.to_string_lossy()).into_owned();
        if let Some(folder) = self.command.get_current_dir() {
            write!(f, "cd {} && ", quote(folder.as_os_str()))?;
        }
        for (name, value) in self.command.get_envs() {
            let Some(value) = value.map(quote) else { continue };
            // Cargo separates encoded flags with a control code, which a terminal would swallow.
            write!(f, "{}={} ", name.display(), value.replace('\x1f', r#"'"$(printf '\037')"'"#))?;
        }
        write!(f, "{}", quote(self.command.get_program()))?;
        self.command.get_args().try_for_each(|arg| write!(f, " {}", quote(arg)))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_printed_line_does_what_the_command_does() {
        let process = Process::new("sh", Path::new("/")).env("FLAGS", "--cfg=a b\x1f-C'x'").args([
            "-c",
            r#"printf '%s|%s' "$FLAGS" "$0""#,
            "$(not run) 'quoted'",
        ]);
        let pasted = Process::new("sh", Path::new(".")).args(["-c", &process.to_string()]);
        let expected = "--cfg=a b\x1f-C'x'|$(not run) 'quoted'";
        assert_eq!(process.output("failed").unwrap(), expected);
        assert_eq!(pasted.output("failed").unwrap(), expected);
    }
}
