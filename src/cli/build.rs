//! `dropfit build` and `dropfit check`.

use std::collections::HashSet;
use std::num::NonZero;
use std::time::Instant;

use clap::Args;

use super::report::Listing;
use super::{Session, placeholders, print, select};
use crate::build::{Builder, Built, Outcome};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::Profile;
use crate::plan::{Shard, Variant};
use crate::process::Process;
use crate::report::{Split, group_by, some_of};
use crate::store::{scratch_folder, write_file};
use crate::text::{counted, grouped};

#[derive(Args)]
pub struct BuildArgs {
    /// Ids, or globs such as 'nokia-*'
    #[arg(value_name = "DEVICE", required_unless_present = "all")]
    devices: Vec<String>,
    /// Build every device
    #[arg(long, conflicts_with = "devices")]
    all: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Ids, or globs such as 'nokia-*' [default: every device]
    #[arg(value_name = "DEVICE")]
    devices: Vec<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
struct Options {
    /// How many compiles may run at once [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<u16>>,
    /// Take only the Kth of N parts of the devices; `dropfit report` merges the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    listing: Listing,
}

#[derive(Clone, Copy, PartialEq)]
enum Demand {
    /// A device whose target is not installed may be skipped.
    Possible,
    All,
    /// Every package must also pass its `smoke` command, and hold no placeholder.
    Tested,
}

pub fn build(args: BuildArgs, session: &Session) -> Result<()> {
    let demand = if args.all { Demand::Possible } else { Demand::All };
    run(&args.devices, &args.options, demand, session)
}

pub fn check(args: CheckArgs, session: &Session) -> Result<()> {
    run(&args.devices, &args.options, Demand::Tested, session)
}

fn run(patterns: &[String], options: &Options, demand: Demand, session: &Session) -> Result<()> {
    let started = Instant::now();
    let console = session.console;
    let inputs = session.load()?;
    let selection = select::devices(&inputs, patterns)?;
    let devices = match options.shard {
        Some(shard) => {
            let devices = shard.select(&inputs.project, &selection);
            let (taken, all) = (grouped(devices.len() as u64), counted(selection.len(), "device"));
            console.status("Shard", format_args!("{shard}: {taken} of {all}"));
            devices
        }
        None => selection.clone(),
    };
    let detail = options.listing.detail();
    let jobs = options.jobs.map_or_else(super::cores, |jobs| jobs.get().into());

    // Every shard is set up for the whole selection, so that all generate the same names.
    Builder::with(&inputs, &selection, console, jobs, |builder| {
        let built = builder.build(&devices)?;
        let report = builder.publish(&built, options.shard.map(|it| Split::new(it, &selection)))?;
        let (devices, seconds) = (counted(built.len(), "device"), started.elapsed().as_secs_f32());
        console
            .status("Finished", format_args!("{devices} in {seconds:.1} s: {}", builder.summary()));
        print(&report.sizes_table(detail))?;

        let mut errors = failures(&built);
        errors.extend(report.overruns(detail).into_iter().map(Error::failed));
        for why in report.skip_reasons() {
            match demand {
                Demand::Possible => console.diagnostics([&Diagnostic::warning(why)]),
                _ => errors.push(Error::failed(Diagnostic::error(why))),
            }
        }
        if demand == Demand::Tested {
            let help = "draw them, or remove their [[asset]] rules";
            errors.extend(
                placeholders(&inputs.project)
                    .map(|it| Error::failed(Diagnostic::error(it).help(help))),
            );
            errors.extend(smoke_tests(builder, &built, session));
        }
        Error::join(errors).map_or(Ok(()), Err)
    })
}

/// Each error once, however many devices it stopped.
fn failures(built: &[Built]) -> Vec<Error> {
    let mut seen = HashSet::new();
    let errors = built.iter().filter_map(|built| match &built.outcome {
        Outcome::Failed(error) => Some(error),
        _ => None,
    });
    let text = |error: &Error| String::from_iter(error.diagnostics.iter().map(Diagnostic::render));
    errors.filter(|error| seen.insert(text(error))).cloned().collect()
}

/// Runs each `smoke` command once on each package.
fn smoke_tests(builder: &Builder, built: &[Built], session: &Session) -> Vec<Error> {
    let tests = Vec::from_iter(built.iter().filter_map(|built| match &built.outcome {
        Outcome::Measured(fit, measure) if fit.fits() && !built.profile.smoke.is_empty() => {
            Some((built.profile, &fit.variant, measure.digest))
        }
        _ => None,
    }));
    let alike = group_by(&tests, |(profile, _, package)| (&profile.smoke, package));
    let failures = alike.into_iter().filter_map(|tests| {
        let (profile, variant, _) = tests[0];
        let ids = some_of(tests.iter().map(|(profile, ..)| &profile.id));
        smoke_test(builder, profile, variant, &ids, session).err()
    });
    failures.collect()
}

/// Runs the profile's `smoke` command, for the devices `ids`, among the package's files.
fn smoke_test(
    builder: &Builder,
    profile: &Profile,
    variant: &Variant,
    ids: &str,
    session: &Session,
) -> Result<()> {
    let folder = scratch_folder()?;
    for file in builder.unpacked(profile, variant)? {
        write_file(&folder.path().join(&file.path), &file.bytes, file.executable)?;
    }
    let process = Process::from_words(profile.smoke.iter(), folder.path());
    session.console.detail("Running", &process);
    let failure = format!("the `smoke` command of {ids} failed");
    process.output(&failure).map(drop).map_err(Error::failed)
}
