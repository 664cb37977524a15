//! `dropfit plan` and `dropfit report`.

use std::fs;

use clap::{Args, ValueEnum};

use super::{Session, print, select};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load;
use crate::plan::Plan;
use crate::report::{self, Report, Row};

#[derive(Args)]
pub struct PlanArgs {
    /// Ids, or globs such as 'nokia-*' [default: every device]
    #[arg(value_name = "DEVICE")]
    devices: Vec<String>,
    /// Print JSON, in the shape of the report
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct ReportArgs {
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
}

pub fn plan(args: PlanArgs, session: &Session) -> Result<()> {
    let inputs = session.load()?;
    let project = &inputs.project;
    let devices = select::devices(&inputs, &args.devices)?.into_iter();
    let report =
        Report::new(project, devices.map(|it| Row::planned(project, it, &Plan::new(project, it))));
    print(&if args.json { report.json() } else { report.plan_table() })
}

pub fn report(args: ReportArgs, session: &Session) -> Result<()> {
    let out = load::layout(&session.root)?.out;
    let report = Report::read(&out.join(report::FILE))?;
    print(&match args.format {
        Format::Table => report.sizes_table(),
        Format::Json => report.json(),
    })?;

    let lost = report.devices.iter().filter_map(|row| {
        let package = row.package.as_ref()?;
        let length = fs::metadata(out.join(package)).ok().map(|file| file.len());
        (length != row.bytes).then(|| {
            let error =
                Diagnostic::error(format!("{package}, of `{}`, is missing or was changed", row.id));
            Error::failed(error.help(format!("run `dropfit build {}`", row.id)))
        })
    });
    Error::join(lost).map_or(Ok(()), Err)
}
