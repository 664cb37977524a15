//! Small screenshots beside a report. Each is named after its package, whose name holds a digest,
//! so the picture of an earlier build is never taken for that of this one.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::Report;
use crate::diagnostic::Result;
use crate::store::Out;

const FOLDER: &str = "thumbnails/";

/// The path from a report to the full screenshot of the device `id`.
pub fn screenshot_name(id: &str) -> String {
    format!("shots/{id}.png")
}

/// The path from a report to the thumbnail of `package`.
pub fn thumbnail_name(package: &str) -> String {
    let file = package.rsplit_once('/').map_or(package, |(_, file)| file);
    format!("{FOLDER}{file}.png")
}

/// The thumbnail of `package`, from the first of the reports' `folders` that has one.
pub(super) fn read(package: &str, folders: &[&Path]) -> Option<Vec<u8>> {
    folders.iter().find_map(|folder| fs::read(folder.join(thumbnail_name(package))).ok())
}

impl Report {
    /// The devices that have a screenshot, but of another package than the one in this report.
    pub(super) fn with_outdated_screenshots(&self, folders: &[&Path]) -> Vec<&str> {
        let is_there = |name: String| folders.iter().any(|folder| folder.join(&name).is_file());
        let mut packages = self.packages();
        packages.retain(|package, _| !is_there(thumbnail_name(package)));
        let ids = packages.into_values().flatten().map(|row| row.id.as_str());
        let mut ids = Vec::from_iter(ids.filter(|id| is_there(screenshot_name(id))));
        ids.sort();
        ids
    }

    /// Copies the thumbnails of this report's packages.
    pub(super) fn gather_thumbnails(&self, folders: &[&Path], out: &Out) -> Result<()> {
        let mut found = self.packages().into_keys().filter_map(|it| Some((it, read(it, folders)?)));
        found.try_for_each(|(it, png)| out.write(&thumbnail_name(it), &png, false))
    }

    /// Deletes the thumbnails of all other packages.
    pub(super) fn prune_thumbnails(&self, out: &mut Out) -> Result<()> {
        let wanted = HashSet::<_>::from_iter(self.packages().into_keys().map(thumbnail_name));
        out.prune(|name| name.starts_with(FOLDER) && !wanted.contains(name))
    }
}
