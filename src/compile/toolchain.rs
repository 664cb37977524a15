//! The compiler, target and flags that cargo would use in the crate's folder.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_config2::{Config, Walk};

use super::linker::{self, Linker};
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::load::{Manifest, Target};
use crate::process::Process;
use crate::store::Digest;

pub struct Toolchain {
    /// As `rustc -V` prints it.
    pub version: String,
    pub triple: String,
    pub is_host: bool,
    pub is_installed: bool,
    /// The user's own, from the environment or from cargo's configuration.
    pub rustflags: Vec<String>,
    pub linker: Linker,
    /// Whether the target is not this machine's, and the user has named no linker for it.
    pub lacks_cross_linker: bool,
    pub cargo_home: Option<PathBuf>,
    pub sysroot: PathBuf,
    /// Changes when anything outside the crate does that could change an artifact.
    pub key: Digest,
}

impl Toolchain {
    pub fn find(manifest: &Manifest, target: &Target) -> Result<Self> {
        let folder = &manifest.folder;
        let verb = "read cargo's configuration for";
        let config = Config::load_with_cwd(folder).cannot(verb, folder)?;
        let configured = config.build_target_for_cli(None::<&str>).cannot(verb, folder)?;
        let host = config.host_triple().cannot(verb, folder)?;
        let triple = match (target, &configured[..]) {
            (Target::Triple(triple), _) | (Target::Configured, [triple]) => triple.clone(),
            (Target::Host, _) | (Target::Configured, []) => host.to_owned(),
            (Target::Configured, several) => {
                return Err(Error::input(
                    Diagnostic::error("cargo's configuration names more than one target").help(
                        format!("set `target` in the profile to one of {}", several.join(", ")),
                    ),
                ));
            }
        };

        let rustc = |args: &[&str], failure: &str| {
            let rustc = config.rustc();
            Process::new(&rustc.path, folder).args(&rustc.args).args(args).output(failure)
        };
        let version = rustc(&["-vV"], "cannot run rustc").map_err(Error::failed)?;
        let query = ["--print=sysroot", "--print=target-libdir", "--target", &triple];
        let answer = rustc(&query, &format!("rustc does not know the target `{triple}`"))
            .map_err(|it| Error::input(it.help("`rustc --print target-list` lists the targets")))?;
        let (sysroot, libraries) = answer.trim().split_once('\n').unwrap_or_default();

        let rustflags = config.rustflags(&*triple).cannot(verb, folder)?.unwrap_or_default().flags;
        let linker = config.linker(&*triple).cannot(verb, folder)?;
        let linker = linker::named(linker.as_deref(), &rustflags);
        let config_files: Vec<_> = Walk::new(folder).map(|file| fs::read(file).ok()).collect();
        let mut variables: Vec<_> = std::env::vars_os()
            .filter(|(name, _)| name.to_str().is_some_and(changes_code))
            .collect();
        variables.sort();
        Ok(Self {
            key: Digest::of((&version, &triple, &rustflags, config_files, variables)),
            version: version.lines().next().unwrap_or_default().to_owned(),
            is_host: triple == host,
            is_installed: Path::new(libraries).is_dir(),
            linker: Linker::of(linker, &triple),
            lacks_cross_linker: linker.is_none() && triple != host,
            cargo_home: config.cargo_home().map(Path::to_owned),
            sysroot: sysroot.trim().into(),
            triple,
            rustflags,
        })
    }
}

/// Whether this environment variable is a cargo setting, beside the flags, that changes code.
fn changes_code(name: &str) -> bool {
    name.starts_with("CARGO_PROFILE_")
        || name.starts_with("CARGO_UNSTABLE_")
        || name.starts_with("CARGO_TARGET_") && name.ends_with("_LINKER")
        || name == "RUSTC_BOOTSTRAP"
}
