//! Writes the packages that fit and the report, and removes what they replace.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::builder::Builder;
use super::outcome::{Built, Outcome};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::fit::{Fit, Limit};
use crate::load::Profile;
use crate::package::{Breakdown, Measure, Part};
use crate::plan::Variant;
use crate::report::{
    Report, Row, Split, debug_folder, group_by, package_name, rejected_name, write_descriptor,
};
use crate::store::{Digest, Out};
use crate::threads::map_on_threads;
use crate::timings::Work;

impl Builder<'_> {
    /// Gives the report of `built`. Unless that is a `shard`, the one on disk also keeps the rows
    /// of the other devices.
    ///
    /// Packages come first and deleting last, so that a report never names a file that is not there.
    pub fn publish(&self, built: &[Built], shard: Option<Split>) -> Result<Report> {
        let _span = self.console.timed(Work::Stage, "publish");
        let folder = &self.inputs.project.layout.out;
        let rows = map_on_threads(built, self.jobs, |built| self.row(built));
        let rows = rows.into_iter().collect::<Result<_>>()?;
        let mut report = Report::built(self.inputs, self.measurer.compiler.sources(), shard, rows);
        let mut out = Out::lock(folder)?;
        report.add_parts(&self.write_packages(&out, built)?, &self.rejected_parts(built)?);
        report.keep_last_packages(folder);
        let whole = report.with_earlier(folder, &self.inputs.profiles);
        whole.as_ref().unwrap_or(&report).save(&mut out)?;
        Ok(report)
    }

    fn row(&self, Built { profile, plan, outcome }: &Built) -> Result<Row> {
        let project = &self.inputs.project;
        let row = Row::planned(project, profile, plan);
        Ok(match outcome {
            Outcome::Measured(fit, measure) => {
                let row = row.measured(project, fit, measure);
                match fit.overrun {
                    None => row.shipped(package_name(self.name(), measure)),
                    Some(overrun) => {
                        row.over(overrun, measure, self.largest(profile, fit, measure)?)
                    }
                }
            }
            Outcome::Skipped(missing) => row.skipped(missing.fault(), &missing.remedy()),
            Outcome::Failed(error) => row.failed(error),
        })
    }

    /// The largest parts of whatever is over its limit.
    fn largest(&self, profile: &Profile, fit: &Fit, measure: &Measure) -> Result<Vec<Part>> {
        Ok(match (fit.overrun.map(|it| it.limit), &measure.memory) {
            (Some(Limit::Speed), _) => Vec::new(),
            (Some(Limit::Memory), Some(memory)) => memory.parts(),
            _ => self.measurer.parts(profile, &fit.variant)?.by_crate().largest(),
        })
    }

    /// The parts of each package that came nearest for a device, and was still over a limit.
    fn rejected_parts(&self, built: &[Built]) -> Result<BTreeMap<String, Arc<Breakdown>>> {
        let over = built.iter().filter(|built| built.shipped().is_none());
        let over = Vec::from_iter(over.filter_map(|it| Some((it.profile, it.measured().ok()?))));
        let packages = group_by(&over, |(_, (_, measure))| measure.digest).into_iter();
        let parts = packages.map(|sharers| {
            let (profile, (variant, measure)) = sharers[0];
            Ok((rejected_name(measure), self.measurer.breakdown(profile, variant)?))
        });
        parts.collect()
    }

    /// Writes each package once, however many devices share it, and gives its parts by its name.
    fn write_packages(
        &self,
        out: &Out,
        built: &[Built],
    ) -> Result<BTreeMap<String, Arc<Breakdown>>> {
        let shipped = built.iter().filter_map(|built| Some((built.profile, built.shipped()?)));
        let shipped = Vec::from_iter(shipped);
        let packages = group_by(&shipped, |(_, (_, measure))| (measure.digest, &measure.extension));
        let results = map_on_threads(&packages, self.jobs, |sharers| {
            let (profile, (variant, measure)) = sharers[0];
            self.write_package(out, profile, variant, measure)?;
            let name = package_name(self.name(), measure);
            write_descriptor(out, &name, measure)?;
            if let Some((file, bytes)) = self.for_debugger(profile, variant)? {
                out.write(&format!("{}{file}", debug_folder(&name)), &bytes, true)?;
            }
            Ok((name, self.measurer.breakdown(profile, variant)?))
        });
        results.into_iter().collect()
    }

    /// The name and the bytes of the artifact, if the package has lost what a debugger needs of it.
    fn for_debugger(
        &self,
        profile: &Profile,
        variant: &Variant,
    ) -> Result<Option<(String, Vec<u8>)>> {
        match self.measurer.unstripped(profile, variant)? {
            None if profile.package.is_image() => {
                let elf = self.measurer.unpacked(profile, variant)?.into_iter().next();
                Ok(elf.map(|it| (it.path, it.bytes)))
            }
            unstripped => Ok(unstripped),
        }
    }

    /// Leaves a file that is right already, which it knows by its contents and not by its date.
    fn write_package(
        &self,
        out: &Out,
        profile: &Profile,
        variant: &Variant,
        measure: &Measure,
    ) -> Result<()> {
        let name = package_name(self.name(), measure);
        if Digest::of_file(&out.path(&name)).is_ok_and(|found| found == measure.digest) {
            return Ok(());
        }
        let _span = self.console.timed(Work::Package, format_args!("write {name}"));
        let package = self.measurer.package(profile, variant)?;
        if package.measure.digest != measure.digest {
            let error = Diagnostic::error(format!(
                "the files of `{}` changed during the build",
                profile.id
            ));
            return Err(Error::failed(error.help("run the command again")));
        }
        out.write_body(&name, &package.body, package.executable)
    }
}
