//! `dropfit build`, which `dropfit check` also starts with.

use std::num::NonZero;

use clap::Args;

use super::report::Listing;
use super::{Session, print, select};
use crate::build::{Builder, Built, Outcome};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::Inputs;
use crate::plan::Shard;
use crate::report::{Report, Split};
use crate::text::{counted, grouped};

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit build --all
  dropfit build desktop 'nokia-*'
  dropfit build --all --shard 2/4")]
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
pub(super) struct Options {
    /// How many compiles may run at once [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<u16>>,
    /// Take only the Kth of N parts of the devices; `dropfit report` merges the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Add what is missing: Rust targets through rustup, and wasm-bindgen into the cache
    #[arg(long)]
    install: bool,
    #[command(flatten)]
    listing: Listing,
}

/// What comes of a device whose target is not installed.
#[derive(Clone, Copy)]
pub(super) enum Skips {
    Warn,
    Fail,
}

/// A build whose packages and report are written.
pub(super) struct Finished<'a> {
    pub builder: &'a Builder<'a>,
    pub built: &'a [Built<'a>],
    pub report: Report,
    /// For the devices that have no package.
    pub errors: Vec<Error>,
}

pub fn run(args: &BuildArgs, session: &Session) -> Result<()> {
    let skips = if args.all { Skips::Warn } else { Skips::Fail };
    let mut rows_show_failure = false;
    let result = session.load().and_then(|inputs| {
        args.options.build(&inputs, &args.devices, skips, session, |it| {
            rows_show_failure = it.report.has_failed_rows();
            Error::all(it.errors)
        })
    });
    if let (Err(error), false) = (&result, rows_show_failure) {
        session.note_failure(error);
    }
    result
}

impl Options {
    /// Builds the devices that `patterns` name, prints their table, and leaves the verdict to `judge`.
    pub(super) fn build(
        &self,
        inputs: &Inputs,
        patterns: &[String],
        skips: Skips,
        Session { console, .. }: &Session,
        judge: impl FnOnce(Finished) -> Result<()>,
    ) -> Result<()> {
        let selection = select::devices(inputs, patterns)?;
        let devices = match self.shard {
            Some(shard) => {
                let devices = shard.select(&inputs.project, &selection);
                let (taken, all) =
                    (grouped(devices.len() as u64), counted(selection.len(), "device"));
                console.status("Shard", format_args!("{shard}: {taken} of {all}"));
                devices
            }
            None => selection.clone(),
        };
        let detail = self.listing.detail();
        let jobs = self.jobs.map_or_else(super::cores, |jobs| jobs.get().into());

        // Every shard is set up for the whole selection, so that all generate the same names.
        Builder::with(inputs, &selection, console, jobs, |builder| {
            if self.install {
                builder.install_targets(&devices);
            }
            let built = &builder.build(&devices)?;
            let report = builder.publish(built, self.shard.map(|it| Split::new(it, &selection)))?;
            let (count, seconds) =
                (counted(built.len(), "device"), console.elapsed().as_secs_f32());
            console.status(
                "Finished",
                format_args!("{count} in {seconds:.1} s: {}", builder.summary()),
            );
            print(&report.sizes_table(detail))?;

            let mut errors =
                Vec::from_iter(built.iter().filter_map(|built| match &built.outcome {
                    Outcome::Failed(error) => Some(error.clone()),
                    _ => None,
                }));
            errors.extend(
                report.overruns(detail, &inputs.project, &devices).into_iter().map(Error::failed),
            );
            for why in report.skip_reasons() {
                match skips {
                    Skips::Warn => console.diagnostics([&Diagnostic::warning(why)]),
                    Skips::Fail => errors.push(Error::failed(Diagnostic::error(why))),
                }
            }
            judge(Finished { builder, built, report, errors })
        })
    }
}
