//! A device's variant in a form that runs on this machine.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;

use super::builder::Builder;
use super::outcome::{Built, Outcome};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::Profile;
use crate::package::File;
use crate::plan::{Plan, Settings, Variant};
use crate::platform::{PackageFormat, Target};
use crate::play::GameFiles;
use crate::report::{group_by, some_of};

impl Builder<'_> {
    /// The pack that an engine game's device would get with no drop made.
    pub fn whole_pack(&self, profile: &Profile) -> Result<Vec<u8>> {
        let project = self.project();
        let whole = Variant::new(Plan::new(project, profile).variant.class, Default::default());
        self.measurer.packager.pack(&Settings::of(project, profile, &whole))
    }

    /// Fits `devices` as a build would. Where a target is missing, the host stands in for it.
    pub fn build_playable<T>(
        &self,
        devices: &[&Profile],
        work: impl FnOnce(&[Built]) -> Result<T>,
    ) -> Result<T> {
        let (mut profiles, mut missing) = (Vec::new(), Vec::new());
        for &profile in devices {
            let lack = self.missing(profile)?.filter(|_| !profile.lacks_midp());
            let stand_in = lack.as_ref().map(|_| Cow::Owned(on_host(profile)));
            profiles.push(stand_in.unwrap_or(Cow::Borrowed(profile)));
            missing.extend(lack.map(|lack| (lack, &profile.id)));
        }
        for alike in group_by(&missing, |(lack, _)| lack) {
            let (lack, ids) = (&alike[0].0, some_of(alike.iter().map(|(_, id)| id)));
            let message = format!("sizes and drops are those of this machine's code for {ids}");
            let help = format!("for the real ones, {}", lack.remedy());
            self.console.diagnostics([&Diagnostic::warning(message).help(help)]);
        }

        let built = self.build(&Vec::from_iter(profiles.iter().map(Cow::as_ref)))?;
        let over = Vec::from_iter(built.iter().filter_map(|it| match &it.outcome {
            Outcome::Measured(fit, _) if !fit.fits() => Some(&it.profile.id),
            _ => None,
        }));
        if let [first, ..] = over[..] {
            let message = format!("no variant fits {}, so this is the nearest", some_of(&over));
            let help = format!("`dropfit explain {first}` shows what was tried");
            self.console.diagnostics([&Diagnostic::warning(message).help(help)]);
        }
        work(&built)
    }

    /// The files of a variant's package, with its code compiled for this machine.
    pub fn unpacked_for_host(&self, profile: &Profile, variant: &Variant) -> Result<Vec<File>> {
        self.measurer.unpacked(&on_host(profile), variant)
    }

    /// An engine game's variant. Only a MIDlet is the package itself.
    pub fn game_files(&self, profile: &Profile, variant: &Variant) -> Result<GameFiles> {
        Ok(match profile.midlet() {
            Some(_) => GameFiles::midlet(self.measurer.unpacked(profile, variant)?, profile.memory),
            None => GameFiles::core(self.name(), &self.unpacked_for_host(profile, variant)?),
        })
    }

    /// The device's target, unless it is this machine's.
    pub fn foreign_target(&self, profile: &Profile) -> Result<Option<String>> {
        let rustc = self.rustc()?;
        let (triple, host) = (rustc.triple(&profile.rust_target())?, rustc.triple(&Target::Host)?);
        Ok((triple != host).then_some(triple))
    }

    /// The path of the program in a variant's package. `None` if the artifact is a library.
    pub fn program(&self, profile: &Profile, variant: &Variant) -> Result<Option<String>> {
        let kind = self.measurer.packager.manifest.artifact(self.project(), profile);
        let name = self.measurer.artifact_name(profile, variant)?;
        Ok(kind.map_err(Error::input)?.program().map(|_| name))
    }

    /// The command to which `cargo run` would give the device's program, if there is one.
    pub fn configured_runner(&self, profile: &Profile) -> Result<Option<Vec<String>>> {
        let rustc = self.rustc()?;
        rustc.runner(&rustc.triple(&profile.rust_target())?)
    }

    /// The files and folders that this run's compiles depend on.
    pub fn code_sources(&self) -> BTreeSet<PathBuf> {
        self.measurer.compiler.inputs()
    }
}

/// The same device, but with this machine's processor. An engine game becomes a libretro core.
fn on_host(profile: &Profile) -> Profile {
    let is_unchanged = !profile.platform.uses_engine() && profile.target == Target::Host;
    Profile {
        platform: profile.platform.on_host(),
        target: Target::Host,
        package: PackageFormat::Zip,
        // Counting needs the target for wasm, which may be the one that is missing.
        measured: false,
        // The commands are meant for the device's own kind of file.
        post: if is_unchanged { profile.post.clone() } else { Vec::new() },
        ..profile.clone()
    }
}
