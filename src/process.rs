//! A command that can be both run and printed, so that what we show is what we ran.

use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::diagnostic::Diagnostic;

pub struct Process(Command);

impl Process {
    pub fn new(program: impl AsRef<OsStr>, folder: &Path) -> Self {
        let mut command = Command::new(program);
        command.current_dir(folder).stdin(Stdio::null());
        Self(command)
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
        self.0.args(args);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    /// Runs the command and gives its standard output. `failure` says what it means if it fails.
    pub fn output(mut self, failure: &str) -> Result<String, Diagnostic> {
        let error = Diagnostic::error(failure);
        let output = self.0.output().map_err(|cause| {
            let program = self.0.get_program().display();
            error
                .clone()
                .note(format!("cannot run {program}: {cause}"))
                .help(format!("install {program}, or add its folder to PATH"))
        })?;
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        Err(error
            .note(String::from_utf8_lossy(&output.stderr).trim())
            .help(format!("it ended with {}; to repeat it, run\n{self}", output.status)))
    }
}

/// A line that can be pasted into a POSIX shell.
impl Display for Process {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let quote = |word: &OsStr| shell_words::quote(&word.to_string_lossy()).into_owned();
        if let Some(folder) = self.0.get_current_dir() {
            write!(f, "cd {} && ", quote(folder.as_os_str()))?;
        }
        for (name, value) in self.0.get_envs() {
            let value = quote(value.unwrap_or_default());
            // Cargo separates encoded flags with a control code, which a terminal would swallow.
            write!(f, "{}={} ", name.display(), value.replace('\x1f', r#"'"$(printf '\037')"'"#))?;
        }
        write!(f, "{}", quote(self.0.get_program()))?;
        self.0.get_args().try_for_each(|arg| write!(f, " {}", quote(arg)))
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
