//! Writes the packages that fit and the report, and removes what they replace.

use std::collections::{BTreeMap, BTreeSet};

use super::{Builder, Built, Outcome};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::Profile;
use crate::package::Measure;
use crate::plan::Variant;
use crate::report::{self, Report, Row};
use crate::store::{Digest, Out};

const PACKAGES: &str = "packages/";

impl Builder<'_> {
    /// Gives the report of `built`. The one on disk also keeps the rows of the other devices.
    ///
    /// Packages come first and deleting last, so that a report never names a file that is not there.
    pub fn publish(&self, built: &[Built]) -> Result<Report> {
        let project = &self.inputs.project;
        let mut out = Out::lock(&project.layout.out)?;
        let mut written = BTreeMap::new();
        let mut rows = Vec::new();
        for Built { profile, plan, outcome } in built {
            let row = Row::planned(project, profile, plan);
            rows.push(match outcome {
                Outcome::Measured(fit, measure) if fit.fits() => {
                    let name = match written.get(&measure.digest) {
                        Some(name) => String::clone(name),
                        None => self.write_package(&out, profile, &fit.variant, measure)?,
                    };
                    written.insert(measure.digest, name.clone());
                    row.fitted(project, fit, measure, Some(name))
                }
                Outcome::Measured(fit, measure) => row.fitted(project, fit, measure, None),
                Outcome::Skipped(triple) => row.skipped(triple),
                Outcome::Failed(error) => row.failed(error),
            });
        }

        let ids: BTreeSet<_> = self.inputs.profiles.iter().map(|profile| &profile.id).collect();
        let mut earlier = Report::read(&out.path(report::FILE)).map_or(Vec::new(), |it| it.devices);
        earlier.retain(|row| ids.contains(&row.id));
        earlier.retain(|row| row.package.as_ref().is_none_or(|name| out.path(name).is_file()));
        let whole = Report::new(project, earlier.into_iter().chain(rows.iter().cloned()));
        out.write(report::FILE, whole.json().as_bytes(), false)?;

        let wanted: BTreeSet<_> =
            whole.devices.iter().filter_map(|row| row.package.as_deref()).collect();
        out.prune(|name| name.starts_with(PACKAGES) && !wanted.contains(name))?;
        Ok(Report::new(project, rows))
    }

    /// Gives the package's path from the output folder. It is named by its contents.
    fn write_package(
        &self,
        out: &Out,
        profile: &Profile,
        variant: &Variant,
        measure: &Measure,
    ) -> Result<String> {
        let Measure { digest, extension, .. } = measure;
        let name = format!("{PACKAGES}{}-{digest:.12}{extension}", self.packager.name());
        if Digest::of_file(&out.path(&name)).is_ok_and(|found| found == *digest) {
            return Ok(name);
        }
        let package = self.packager.assemble(&self.settle(profile, variant)?.0)?;
        if package.measure.digest != *digest {
            let error = Diagnostic::error(format!(
                "the files of `{}` changed during the build",
                profile.id
            ));
            return Err(Error::failed(error.help("run the command again")));
        }
        out.write(&name, &package.bytes, package.executable)?;
        Ok(name)
    }
}
