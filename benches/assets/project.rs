//! A project filled with a Debian package's art, and timed runs on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use tempfile::TempDir;
use walkdir::WalkDir;

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

pub const ROUNDS: usize = 3;

pub struct Project(TempDir);

pub struct Run {
    pub seconds: f64,
    pub peak_kb: u64,
    /// The last line on standard error.
    pub last_words: String,
}

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir_in(SCRATCH).unwrap());
        project.write("dropfit.toml", "[game]\nart_side = 480\n");
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Copies the `package`'s files with this `extension` to `folder`, and counts them.
    pub fn add_art(
        &self,
        package: &str,
        extension: &str,
        folder: &str,
        alter: impl Fn(Vec<u8>) -> Vec<u8>,
    ) -> usize {
        let source = unpacked(package);
        let is_wanted = |name: &PathBuf| name.extension() == Some(extension.as_ref());
        let names: Vec<_> = files_in(&source).filter(is_wanted).collect();
        for name in &names {
            let path = Path::new("assets-src").join(folder).join(name);
            self.write(path, alter(fs::read(source.join(name)).unwrap()));
        }
        names.len()
    }

    /// `dropfit assets` with no cache and no earlier output.
    pub fn cold(&self, flags: &str) -> Run {
        self.set_aside("out");
        self.warm(flags)
    }

    pub fn warm(&self, flags: &str) -> Run {
        self.time([env!("CARGO_BIN_EXE_dropfit"), "assets"].into_iter().chain(flags.split(' ')))
    }

    pub fn build(&self, device: &str) -> Run {
        self.time([env!("CARGO_BIN_EXE_dropfit"), "build", device])
    }

    /// Writes the folder that is named for the `encoding`.
    pub fn sharp(&self, encoding: &str) -> Run {
        self.set_aside(encoding);
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/assets/sharp.mjs");
        self.time(["node", script, "assets-src", encoding, encoding])
    }

    /// Deleting thousands of files would slow the next run: ext4 avoids inodes that were just freed.
    fn set_aside(&self, folder: &str) {
        if self.path(folder).exists() {
            let bin = tempfile::tempdir_in(&self.0).unwrap().keep();
            fs::rename(self.path(folder), bin.join(folder)).unwrap();
        }
    }

    fn time<'a>(&self, command: impl IntoIterator<Item = &'a str>) -> Run {
        run(&mut Command::new("sync"));
        let started = Instant::now();
        let stderr =
            run(Command::new("time").args(["-f", "%M"]).args(command).current_dir(&self.0));
        let seconds = started.elapsed().as_secs_f64();
        let mut lines = stderr.lines().rev().map(str::trim);
        let peak_kb = lines.next().unwrap().parse().unwrap();
        Run { seconds, peak_kb, last_words: lines.next().unwrap_or_default().to_owned() }
    }
}

pub fn best_of(run: impl Fn() -> Run) -> Run {
    (0..ROUNDS).map(|_| run()).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

/// By their paths from `folder`.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = folder.to_owned();
    let entries = WalkDir::new(&folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries
        .filter(|it| it.file_type().is_file())
        .map(move |it| it.path().strip_prefix(&folder).unwrap().to_owned())
}

pub fn bytes_in(folder: &Path) -> u64 {
    files_in(folder).map(|name| fs::metadata(folder.join(name)).unwrap().len()).sum()
}

/// The game data of a Debian package, downloaded on first use.
fn unpacked(package: &str) -> PathBuf {
    let folder = Path::new(SCRATCH).join(package);
    if !folder.exists() {
        let download = tempfile::tempdir_in(SCRATCH).unwrap();
        run(Command::new("apt-get").args(["download", package]).current_dir(&download));
        let deb = files_in(download.path()).next().unwrap();
        run(Command::new("dpkg-deb").arg("-x").arg(deb).arg("files").current_dir(&download));
        fs::rename(download.path().join("files"), &folder).unwrap();
    }
    folder
}

/// Gives the command's standard error.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?} failed:\n{stderr}");
    stderr
}
