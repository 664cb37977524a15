//! `dropfit build` and `dropfit check`.

use std::collections::HashSet;
use std::num::NonZero;
use std::thread;
use std::time::Instant;

use clap::Args;

use super::{Session, placeholders, print, select};
use crate::build::{Builder, Built, Outcome};
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::process::Process;
use crate::store::write_file;
use crate::text::counted;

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
    let devices = select::devices(&inputs, patterns)?;
    let jobs = options.jobs.map(NonZero::from).or(thread::available_parallelism().ok());

    Builder::with(&inputs, &devices, console, jobs.map_or(1, NonZero::get), |builder| {
        let built = builder.build(&devices)?;
        let report = builder.publish(&built)?;
        let (devices, seconds) = (counted(built.len(), "device"), started.elapsed().as_secs_f32());
        console
            .status("Finished", format_args!("{devices} in {seconds:.1} s: {}", builder.summary()));
        print(&report.sizes_table())?;

        let mut errors = failures(&built);
        for row in &report.devices {
            errors.extend(row.overrun().map(Error::failed));
            match row.skip_reason() {
                Some(why) if demand == Demand::Possible => {
                    console.diagnostics([&Diagnostic::warning(why)])
                }
                why => errors.extend(why.map(Diagnostic::error).map(Error::failed)),
            }
        }
        if demand == Demand::Tested {
            let help = "draw them, or remove their [[asset]] rules";
            errors.extend(
                placeholders(&inputs.project)
                    .map(|it| Error::failed(Diagnostic::error(it).help(help))),
            );
            errors
                .extend(built.iter().filter_map(|built| smoke_test(builder, built, session).err()));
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

/// Runs the profile's `smoke` command in a folder that holds the package's files.
fn smoke_test(
    builder: &Builder,
    Built { profile, outcome, .. }: &Built,
    session: &Session,
) -> Result<()> {
    let fit = match outcome {
        Outcome::Measured(fit, _) if fit.fits() && !profile.smoke.is_empty() => fit,
        _ => return Ok(()),
    };
    let folder = tempfile::tempdir().cannot("write to", &std::env::temp_dir())?;
    for file in builder.unpacked(profile, &fit.variant)? {
        write_file(&folder.path().join(&file.path), &file.bytes, file.executable)?;
    }
    let process = Process::from_words(profile.smoke.iter(), folder.path());
    session.console.detail("Running", &process);
    let failure = format!("the `smoke` command of `{}` failed", profile.id);
    process.output(&failure).map(drop).map_err(Error::failed)
}
