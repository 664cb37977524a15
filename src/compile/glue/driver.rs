//! The wasm-bindgen that `--install` builds into the cache.
//!
//! It is a few lines over the library that does the real program's work. That leaves out the test
//! runner, with its web server and its TLS, which take most of the time to compile.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use crate::compile::toolchain::Rustc;
use crate::console::Console;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::process::Process;
use crate::store::{Cache, Digest, write_file};

/// Rust would take a package named `wasm-bindgen` for an old version of that crate, and refuse it.
const MANIFEST: &str = r#"
[package]
name = "wasm-bindgen-driver"
version = "0.0.0"
edition = "2021"
resolver = "3"

[dependencies]
wasm-bindgen-cli-support = "=VERSION"

[profile.driver]
inherits = "release"
opt-level = 0
panic = "abort"
strip = true

[workspace]
"#;

const MAIN: &str = r#"
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path("game.wasm").web(true)?.typescript(false);
    bindgen.omit_default_module_path(true).generate("out")?;
    Ok(())
}
"#;

#[derive(Clone)]
pub struct Driver {
    version: String,
}

impl Driver {
    pub fn of(version: &str) -> Self {
        Self { version: version.to_owned() }
    }

    /// It outlasts an update of dropfit or of Rust, neither of which changes what it writes. The
    /// program is linked for this machine, so no remote cache has it.
    pub fn key(&self) -> Digest {
        Digest::of((MANIFEST, MAIN, &self.version, OS, ARCH))
    }

    pub fn is_in(&self, cache: &Cache) -> bool {
        cache.local.get(self.key()).is_some()
    }

    /// Cargo runs in the crate's `folder`, for its toolchain and its registries. The target and the
    /// flags that are set there are the game's.
    pub fn install(&self, folder: &Path, cache: &Cache, console: &Console) -> Result<()> {
        let scratch = cache.scratch()?;
        let [manifest, main, target] =
            ["Cargo.toml", "src/main.rs", "target"].map(|it| scratch.path().join(it));
        write_file(&manifest, MANIFEST.replace("VERSION", &self.version).as_bytes(), false)?;
        write_file(&main, MAIN.as_bytes(), false)?;
        let rustc = Rustc::find(folder)?;
        let cargo = Process::cargo(folder)
            .env("CARGO_TARGET_DIR", &target)
            .env("CARGO_BUILD_BUILD_DIR", &target)
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .args(["build", "--quiet", "--profile=driver", "--target", rustc.host()])
            .args(["--manifest-path".as_ref(), manifest.as_os_str()]);
        console.detail("Running", &cargo);
        let whole = Process::cargo(folder).args([
            "install",
            "wasm-bindgen-cli",
            "--version",
            &self.version,
        ]);
        let failure = format!("cannot install wasm-bindgen {}", self.version);
        cargo.repeated_by(&whole).output(&failure).map_err(Error::failed)?;
        let program = program_in(&target.join(rustc.host()).join("driver"));
        cache.local.put(self.key(), &fs::read(&program).cannot("read", &program)?)
    }

    /// Puts the program in `folder`, ready to run.
    pub fn write_to(&self, folder: &Path, cache: &Cache) -> Result<PathBuf> {
        let bytes = cache.local.get(self.key()).ok_or_else(|| {
            let error = Diagnostic::error("wasm-bindgen vanished from the cache");
            Error::failed(error.help("run the command again, with `--install`"))
        })?;
        let program = program_in(folder);
        write_file(&program, &bytes, true)?;
        Ok(program)
    }
}

fn program_in(folder: &Path) -> PathBuf {
    folder.join(format!("wasm-bindgen-driver{EXE_SUFFIX}"))
}
