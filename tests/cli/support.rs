//! A project in a temporary folder, and the means to run dropfit on it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use serde_json::Value;
use tempfile::TempDir;

pub const ENGINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/engine/crate");
const DROPFIT: &str = env!("CARGO_BIN_EXE_dropfit");

pub struct Project {
    pub root: PathBuf,
    env: Vec<(String, String)>,
    _folder: TempDir,
}

/// The drops of [`Project::game`]. Each takes away code and a file of [`COST`] bytes apiece.
pub const LADDER: [&str; 3] = ["snow", "crowd", "trees"];
pub const COST: u64 = 5000;

impl Project {
    /// A project with an empty project file.
    pub fn new() -> Self {
        Self::named("project")
    }

    pub fn named(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let project = Self { root: folder.path().join(name), env: Vec::new(), _folder: folder };
        project.file("dropfit.toml", "");
        project
    }

    /// A program with this `main.rs`, and the device `phone`.
    pub fn program(self, main: &str) -> Self {
        self.file("Cargo.toml", manifest("my-game") + "[profile.release]\nstrip = true\n");
        self.file("src/main.rs", main).device("phone", "");
        self
    }

    /// A crate of this `name` on the engine, with this `lib.rs`.
    pub fn on_engine(self, name: &str, lib: &str) -> Self {
        let dependency = format!("[dependencies]\ndropfit-engine.path = '{ENGINE}'\n");
        self.file("Cargo.toml", manifest(name) + &dependency).file("src/lib.rs", lib);
        self
    }

    /// A program with a feature, a file and a drop for each of [`LADDER`].
    pub fn game() -> Self {
        let project = Self::new().program("");
        let mut main = "fn main() {\n".to_owned();
        project
            .append("Cargo.toml", &format!("[features]\ndefault = ['full']\nfull = {LADDER:?}\n"));
        for (seed, name) in (0..).zip(LADDER) {
            main += &format!(
                "#[cfg(feature = {name:?})]\n\
                 println!(\"code-of-{name} {{:?}}\", &include_bytes!(\"{name}.bin\")[..]);\n"
            );
            project
                .append("Cargo.toml", &format!("{name} = []\n"))
                .file(&format!("src/{name}.bin"), noise(seed, COST))
                .file(&format!("assets-src/{name}/data.bin"), noise(seed + 100, COST))
                .append(
                    "dropfit.toml",
                    &format!(
                        "[[drop]]\nname = '{name}'\nfeatures = ['{name}']\nassets = ['{name}/**']\n"
                    ),
                );
        }
        project.file("src/main.rs", main + "}\n");
        project
    }

    pub fn file(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Writes a shell script that can be run, and gives its path.
    #[cfg(unix)]
    pub fn script(&self, path: &str, body: &str) -> PathBuf {
        use std::os::unix::fs::PermissionsExt;
        let path = self.file(path, format!("#!/bin/sh\n{body}\n")).root.join(path);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    pub fn append(&self, path: &str, text: &str) -> &Self {
        self.file(path, self.read(path) + text)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn set_date(&self, path: &str, date: SystemTime) -> &Self {
        fs::File::options()
            .write(true)
            .open(self.root.join(path))
            .unwrap()
            .set_modified(date)
            .unwrap();
        self
    }

    /// A device with a 240x320 screen and these other `keys`.
    pub fn device(&self, id: &str, keys: &str) -> &Self {
        self.file(&format!("profiles/{id}.toml"), format!("screen = '240x320'\n{keys}\n"))
    }

    /// Sets a variable for every later run.
    pub fn env(&mut self, name: &str, value: impl AsRef<Path>) -> &Self {
        self.env.push((name.to_owned(), value.as_ref().display().to_string()));
        self
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program_command(DROPFIT);
        command.arg("-C").arg(&self.root).args(shell_words::split(arguments).unwrap());
        command
    }

    fn program_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS").env("NO_COLOR", "1");
        command.env_remove("DROPFIT_CACHE").env_remove("DROPFIT_CACHE_SIZE");
        command.env_remove("DROPFIT_REMOTE_CACHE").env_remove("DROPFIT_REMOTE_MODE");
        command.env_remove("GITHUB_ACTIONS").envs(self.env.iter().cloned());
        command
    }

    /// Runs dropfit, which must end with `status`.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> Output {
        Output::of(&mut self.command(arguments), status)
    }

    /// Runs a `script` in the project's folder, with dropfit on its path.
    #[track_caller]
    pub fn shell(&self, script: &str, status: i32) -> Output {
        let mut shell = self.program_command("sh");
        let script = format!("PATH=$(dirname \"$0\"):$PATH; {script}");
        Output::of(shell.args(["-ec", &script, DROPFIT]).current_dir(&self.root), status)
    }

    #[track_caller]
    pub fn build(&self) -> Output {
        self.run("build --all", 0)
    }

    /// The device's row in the report on disk.
    pub fn row(&self, id: &str) -> Value {
        row_in(&self.read("out/report.json"), id)
    }

    /// Where the bytes of the device's package are. They must add up to its file.
    #[track_caller]
    pub fn parts(&self, id: &str) -> BTreeMap<String, BTreeMap<String, u64>> {
        let report: Value = serde_json::from_str(&self.read("out/report.json")).unwrap();
        let parts = &report["parts"][self.row(id)["package"].as_str().unwrap()];
        let parts: BTreeMap<_, BTreeMap<_, u64>> = serde_json::from_value(parts.clone()).unwrap();
        let sum: u64 = parts.values().flat_map(BTreeMap::values).sum();
        assert_eq!(sum, self.package(id).len() as u64, "{parts:?}");
        parts
    }

    pub fn planned(&self, id: &str) -> Value {
        row_in(&self.run("plan --json", 0).stdout, id)
    }

    pub fn package_path(&self, id: &str) -> PathBuf {
        self.root.join("out").join(self.row(id)["package"].as_str().unwrap())
    }

    pub fn package(&self, id: &str) -> Vec<u8> {
        fs::read(self.package_path(id)).unwrap()
    }

    pub fn unzipped(&self, id: &str) -> BTreeMap<String, Vec<u8>> {
        let mut zip = zip::ZipArchive::new(Cursor::new(self.package(id))).unwrap();
        let files = (0..zip.len()).map(|index| {
            let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            (String::from_utf8(file.name_raw().to_vec()).unwrap(), bytes)
        });
        files.collect()
    }

    /// Unzips the device's package into a folder of this `name`, beside the project.
    pub fn extract(&self, id: &str, name: &str) -> PathBuf {
        let folder = self.root.with_file_name(name);
        zip::ZipArchive::new(Cursor::new(self.package(id))).unwrap().extract(&folder).unwrap();
        folder
    }

    /// What the program in the device's zip prints.
    pub fn output(&self, id: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        let mut zip = zip::ZipArchive::new(Cursor::new(self.package(id))).unwrap();
        zip.extract(folder.path()).unwrap();
        // A file that was just written stays busy until each child that other tests start is running.
        loop {
            match Command::new(folder.path().join("my-game")).output() {
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => {}
                output => return String::from_utf8(output.unwrap().stdout).unwrap(),
            }
        }
    }

    /// Whether any file in the device's zip holds `text`.
    pub fn ships(&self, id: &str, text: &str) -> bool {
        self.unzipped(id)
            .values()
            .any(|bytes| bytes.windows(text.len()).any(|it| it == text.as_bytes()))
    }

    /// Every file below `folder`, by its path from there.
    pub fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let folder = self.root.join(folder);
        let entries = walkdir::WalkDir::new(&folder).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| {
            let name = entry.path().strip_prefix(&folder).unwrap().display().to_string();
            (name.replace('\\', "/"), fs::read(entry.path()).unwrap())
        });
        files.collect()
    }
}

pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    fn of(command: &mut Command, status: i32) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(status), "{command:?}\n{stdout}\n{stderr}");
        Self { stdout, stderr }
    }

    /// Standard error must hold each of `parts`.
    #[track_caller]
    pub fn says(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(self.stderr.contains(part), "expected {part:?} in:\n{}", self.stderr);
        }
        self
    }
}

fn row_in(report: &str, id: &str) -> Value {
    let report: Value = serde_json::from_str(report).unwrap();
    let mut rows = report["devices"].as_array().unwrap().iter();
    rows.find(|row| row["id"] == id).cloned().unwrap_or_default()
}

/// A row's drops, as `name:reason name:reason`.
pub fn drops(row: &Value) -> String {
    let drops = row["dropped"].as_array().unwrap().iter();
    let drops =
        drops.map(|drop| ["name", "reason"].map(|key| drop[key].as_str().unwrap()).join(":"));
    Vec::from_iter(drops).join(" ")
}

pub fn manifest(name: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n")
}

/// Bytes that do not compress.
pub fn noise(seed: u32, length: u64) -> Vec<u8> {
    let mut bytes = vec![0; length as usize];
    blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof().fill(&mut bytes);
    bytes
}

/// A PNG of opaque noise.
pub fn png(seed: u32, width: u32, height: u32) -> Vec<u8> {
    let pixels = noise(seed, u64::from(width * height * 3));
    let mut file = Cursor::new(Vec::new());
    let image = image::RgbImage::from_raw(width, height, pixels).unwrap();
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn pixels(file: &[u8]) -> image::RgbaImage {
    image::load_from_memory(file).unwrap().into_rgba8()
}
