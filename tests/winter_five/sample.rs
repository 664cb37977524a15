//! A copy of the sample project, to give other devices to and build.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
pub const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/winter-five");

/// The profile of a device that loses nothing for lack of an ability.
pub const ABLE: &str = "touch = 'multi'\ntilt = true";

/// The game, its art and the engine, without the tool and without profiles.
pub struct Sample {
    folder: PathBuf,
    _temporary: Option<TempDir>,
    /// Keeps another run of the tests out of a kept copy.
    _lock: Option<File>,
}

impl Sample {
    /// A copy that has never been built.
    pub fn fresh() -> Self {
        let folder = TempDir::new().unwrap();
        Self { folder: folder.path().into(), _temporary: Some(folder), _lock: None }.filled()
    }

    /// A copy that keeps the tool's cache from the last run that used this `name`.
    pub fn kept(name: &str) -> Self {
        let folder = Path::new(SCRATCH).join(name);
        fs::create_dir_all(&folder).unwrap();
        let lock = File::create(folder.with_extension("lock")).unwrap();
        lock.lock().unwrap();
        for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() && !path.ends_with("out") {
                fs::remove_dir_all(path).unwrap();
            }
        }
        Self { folder, _temporary: None, _lock: Some(lock) }.filled()
    }

    fn filled(self) -> Self {
        for part in ["engine", "game", "probe", "starter", "assets-src", "web", "dropfit.toml"] {
            self.copy(part);
        }
        // Most tests name their drops, and their devices are not to be refitted.
        self.write("dropfit.toml", self.read("dropfit.toml").replace("measured = true", ""));
        let manifest = include_str!("../../Cargo.toml");
        let workspace = manifest.find("[workspace]").unwrap()..manifest.find("[profile.").unwrap();
        self.write("Cargo.toml", &manifest[workspace]);
        self
    }

    /// With `measured = true`, as the sample has it.
    pub fn measured(self) -> Self {
        self.copy("dropfit.toml");
        self
    }

    /// The `[[drop]]` tables of the project file.
    pub fn drops() -> Vec<toml::Value> {
        let mut project: toml::Table = include_str!("../../dropfit.toml").parse().unwrap();
        project.remove("drop").unwrap().try_into().unwrap()
    }

    pub fn drop_names() -> Vec<String> {
        Self::drops().iter().map(|drop| drop["name"].as_str().unwrap().into()).collect()
    }

    /// Copies a file or a folder from the checkout.
    pub fn copy(&self, part: &str) {
        for entry in WalkDir::new(Path::new(CHECKOUT).join(part)) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                self.write(path.strip_prefix(CHECKOUT).unwrap(), fs::read(&path).unwrap());
            }
        }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn device(&self, id: &str, profile: &str, drops: &[String]) {
        self.write(format!("profiles/{id}.toml"), format!("drop = {drops:?}\n{profile}"));
    }

    /// Builds every device, and gives what was printed on standard error.
    pub fn build(&self, status: i32) -> String {
        self.build_only(&["--all"], status)
    }

    pub fn build_only(&self, devices: &[&str], status: i32) -> String {
        self.run(&[&["build"], devices].concat(), status)
    }

    pub fn run(&self, arguments: &[&str], status: i32) -> String {
        let mut dropfit = Command::new(env!("CARGO_BIN_EXE_dropfit"));
        let Output { status: found, stderr, .. } =
            dropfit.current_dir(&self.folder).args(arguments).output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert_eq!(found.code(), Some(status), "{stderr}");
        stderr
    }

    /// The devices of the report.
    pub fn rows(&self) -> Vec<Value> {
        let mut report: Value = serde_json::from_str(&self.read("out/report.json")).unwrap();
        serde_json::from_value(report["devices"].take()).unwrap()
    }

    pub fn row(&self, id: &str) -> Value {
        let row = self.rows().into_iter().find(|row| row["id"] == id);
        row.unwrap_or_else(|| panic!("{id} was not built"))
    }

    /// Where the bytes of the device's package are. They must add up to its file.
    pub fn parts(&self, id: &str) -> BTreeMap<String, BTreeMap<String, u64>> {
        let report: Value = serde_json::from_str(&self.read("out/report.json")).unwrap();
        let parts = &report["parts"][self.row(id)["package"].as_str().unwrap()];
        let parts: BTreeMap<_, BTreeMap<_, u64>> = serde_json::from_value(parts.clone()).unwrap();
        let length = fs::metadata(self.zip(id)).unwrap().len();
        assert_eq!(parts.values().flat_map(BTreeMap::values).sum::<u64>(), length);
        parts
    }

    pub fn zip(&self, id: &str) -> PathBuf {
        self.folder.join("out").join(self.row(id)["package"].as_str().unwrap())
    }
}
