//! What the Rust toolchain lacks for a device, and `--install`, which adds it.

use std::collections::BTreeSet;

use super::builder::Builder;
use super::speed::interpretable;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::Profile;
use crate::platform::Target;
use crate::process::Process;

/// Why a device cannot be built for. For all but the last, its target has no standard library.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Missing {
    Target(String),
    /// Cargo is to build the library, and lacks its sources.
    Sources,
    /// Cargo is to build the library, which a stable one does not do.
    Nightly,
    /// The target is a file, for which only cargo can build the library.
    BuildStd,
    /// The device cannot run a MIDlet.
    Midp,
}

impl Missing {
    pub fn fault(&self) -> &'static str {
        match self {
            Self::Target(_) => "the target is not installed",
            Self::Sources => "`build-std` needs the sources of the standard library",
            Self::Nightly => "`build-std` needs nightly Rust",
            Self::BuildStd => "a JSON target has no standard library",
            Self::Midp => "the device has no MIDP",
        }
    }

    pub fn remedy(&self) -> String {
        match self {
            Self::Target(triple) => format!("run `rustup target add {triple}`"),
            Self::Sources => "run `rustup component add rust-src`".to_owned(),
            Self::Nightly => "run `rustup override set nightly` in the crate's folder".to_owned(),
            Self::BuildStd => {
                "set build-std = [\"core\"] under [unstable] in .cargo/config.toml".to_owned()
            }
            Self::Midp => "give it another `platform`, or delete its profile".to_owned(),
        }
    }

    /// For a command that cannot skip the device.
    pub(super) fn error(&self, profile: &Profile) -> Error {
        let error =
            Diagnostic::error(format!("`{}` cannot be built: {}", profile.id, self.fault()));
        Error::failed(error.help(self.remedy()))
    }
}

impl Builder<'_> {
    pub(super) fn missing(&self, profile: &Profile) -> Result<Option<Missing>> {
        Ok(self.all_missing(profile)?.into_iter().next())
    }

    fn all_missing(&self, profile: &Profile) -> Result<Vec<Missing>> {
        if profile.lacks_midp() {
            return Ok(vec![Missing::Midp]);
        }
        let counted = profile.counted_perf().map(|_| interpretable(profile).rust_target());
        let targets = [profile.rust_target()].into_iter().chain(counted);
        targets.filter_map(|target| self.missing_for(&target).transpose()).collect()
    }

    fn missing_for(&self, target: &Target) -> Result<Option<Missing>> {
        let Some(triple) = self.measurer.compiler.missing_target(target)? else {
            return Ok(None);
        };
        let rustc = self.rustc()?;
        Ok(Some(match (rustc.asks_for_build_std(), rustc.allows_unstable()) {
            (true, true) => Missing::Sources,
            (true, false) => Missing::Nightly,
            (false, _) if triple.ends_with(".json") => Missing::BuildStd,
            (false, _) => Missing::Target(triple),
        }))
    }

    /// For a command that is about one device, which cannot be skipped.
    pub fn require_target(&self, profile: &Profile) -> Result<()> {
        self.missing(profile)?.map_or(Ok(()), |missing| Err(missing.error(profile)))
    }

    /// A failure is only a warning: its devices then fare as they would without the flag.
    pub fn install_targets(&self, devices: &[&Profile]) {
        self.measurer.compiler.install_tools_when_needed();
        let missing =
            devices.iter().flat_map(|profile| self.all_missing(profile).unwrap_or_default());
        for missing in &BTreeSet::from_iter(missing) {
            let (kind, name) = match missing {
                Missing::Target(triple) => ("target", triple.as_str()),
                Missing::Sources => ("component", "rust-src"),
                // These are choices of the project's.
                Missing::Nightly | Missing::BuildStd | Missing::Midp => continue,
            };
            self.console.status("Installing", name);
            // In the crate's folder, rustup chooses the toolchain that cargo will use.
            let folder = &self.measurer.packager.manifest.folder;
            let rustup = Process::new("rustup", folder).args([kind, "add", name]);
            if let Err(cause) = rustup.output(&format!("cannot install the {kind} {name}")) {
                self.console.diagnostics([&Diagnostic { is_error: false, ..cause }]);
            }
        }
    }
}
