//! Builds the packages of one device in each class, once, and unzips them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;
use zip::ZipArchive;

/// Each device's id and screen, from R2 to R6.
pub const DEVICES: [(&str, [usize; 2]); 5] = [
    ("nokia-3200", [128, 128]),
    ("motorola-razr-v3", [176, 220]),
    ("sony-ericsson-c510", [240, 320]),
    ("iphone-3g", [320, 480]),
    ("desktop", [1920, 1080]),
];

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

static REPORT: LazyLock<Value> = LazyLock::new(|| {
    let build = Command::new(env!("CARGO_BIN_EXE_dropfit"))
        .args(["-C", CHECKOUT, "build"])
        .args(DEVICES.map(|(id, _)| id))
        .output()
        .unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    serde_json::from_slice(&fs::read(out().join("report.json")).unwrap()).unwrap()
});

fn out() -> PathBuf {
    Path::new(CHECKOUT).join("out")
}

fn zip_of(device: &str) -> PathBuf {
    let rows = REPORT["devices"].as_array().unwrap();
    let row = rows.iter().find(|row| row["id"] == device).unwrap();
    out().join(row["package"].as_str().unwrap())
}

/// A package unzipped into a folder of its own. A core loaded from there shares its globals with
/// no other test.
pub struct Package(TempDir);

impl Package {
    pub fn of(device: &str) -> Self {
        let folder = TempDir::new().unwrap();
        ZipArchive::new(File::open(zip_of(device)).unwrap()).unwrap().extract(&folder).unwrap();
        Self(folder)
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn core(&self) -> PathBuf {
        self.folder().join("winter-five_libretro").with_extension(std::env::consts::DLL_EXTENSION)
    }

    pub fn pack(&self) -> PathBuf {
        self.folder().join("winter-five.pak")
    }
}

#[test]
fn the_smallest_package_fits_in_64_kb() {
    let bytes = fs::metadata(zip_of("nokia-3200")).unwrap().len();
    assert!(bytes <= 65_536, "{bytes} bytes");
}
