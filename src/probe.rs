//! Builds the benchmark in `probe/` as a project of its own, through the same pipeline as a game.

use std::env::consts::EXE_SUFFIX;

use crate::build::Builder;
use crate::console::Console;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::kit;
use crate::load::{self, Layout, Profile};
use crate::package::Package;
use crate::platform::{PackageFormat, Platform, Target, WASM};
use crate::process::Process;
use crate::store::{scratch_folder, write_file};

/// What the benchmark found on this machine.
pub struct Scores {
    /// For a profile.
    pub lines: String,
    pub perf: f64,
}

/// Runs the benchmark as a program. It is compiled only once if there is a project's `layout`.
pub fn here(layout: Option<&Layout>, console: &Console) -> Result<Scores> {
    let package = build(layout, console, |profile| Profile {
        target: Target::Host,
        package: PackageFormat::Raw,
        ..profile
    })?;
    let folder = scratch_folder()?;
    let program = folder.path().join(format!("probe{EXE_SUFFIX}"));
    write_file(&program, &package.body.hold()?, true)?;
    console.status("Measuring", "this machine");
    let lines = Process::new(program, folder.path()).output("the benchmark failed");
    let lines = lines.map_err(Error::failed)?;
    let perf = lines.lines().find_map(|line| line.strip_prefix("perf = ")?.parse().ok());
    let perf = perf.ok_or_else(|| Diagnostic::error("the benchmark gave no score").note(&lines));
    Ok(Scores { perf: perf.map_err(Error::failed)?, lines })
}

/// The benchmark as a package for `device`. A wasm target has no console, so it gets a web page.
pub fn package(device: &Profile, layout: Option<&Layout>, console: &Console) -> Result<Package> {
    let is_bare_wasm =
        !device.platform.uses_engine() && device.target == Target::Triple(WASM.into());
    let (platform, package) = match is_bare_wasm {
        true => (Platform::Web, PackageFormat::Html),
        false => (device.platform, device.package),
    };
    // The probe has a feature for each of the engine's hosts, under the same name.
    let host = platform
        .rules()
        .engine_host()
        .map(|name| (name.to_owned(), device.origins["platform"].clone()));
    build(layout, console, |profile| Profile {
        id: device.id.clone(),
        screen: device.screen,
        target: device.target.clone(),
        platform,
        package,
        midp: device.midp,
        keypad: device.keypad,
        touch: device.touch,
        features: Vec::from_iter(host),
        ..profile
    })
}

/// Builds it for the device that `adapt` makes of one with no limits.
fn build(
    layout: Option<&Layout>,
    console: &Console,
    adapt: impl FnOnce(Profile) -> Profile,
) -> Result<Package> {
    let folder = scratch_folder()?;
    let root = dunce::canonicalize(folder.path()).cannot("enter", folder.path())?;
    kit::write_probe(&root)?;
    let mut inputs = load::inputs(&root, Vec::new())?;
    if let Some(layout) = layout {
        inputs.project.layout.share_cache(layout);
    }
    let profile = adapt(inputs.profiles.remove(0));
    Builder::with(&inputs, &[&profile], console, 1, |builder| {
        let built = builder.build(&[&profile])?;
        builder.measurer.package(&profile, built[0].measured()?.0)
    })
}
