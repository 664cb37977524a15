//! Joins the reports of several machines into the one that a single run would have written.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::packages::{descriptor_name, is_named_for, is_package_name};
use super::{FILE, MIXED, Report, Row, some_of};
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::plan::Shard;
use crate::store::{Digest, Out, is_executable};
use crate::text;

const UNPACK: &str = "bring each report's `packages` folder along, and keep it beside the report";

/// Reports that are known to agree, and so can be read as one.
pub struct Merged {
    parts: Vec<Part>,
    report: Report,
}

struct Part {
    path: PathBuf,
    report: Report,
}

impl Merged {
    /// Reads reports, each named by its file or its folder. There must be at least one.
    pub fn read(paths: impl Iterator<Item = PathBuf>) -> Result<Self> {
        let parts = paths.map(Part::read).collect::<Result<Vec<_>>>()?;
        // An empty shard compiles nothing, so its lock file may lag behind the others'.
        let (full, empty): (Vec<_>, Vec<_>) = parts.iter().partition(|it| it.has_rows());
        let first = full.iter().chain(&empty).next().expect("a merge has a report");
        if full.len() > 1 {
            // Each may have read files that the first did not.
            let mut pairs =
                full.iter().flat_map(|part| full.iter().map(move |other| (part, other)));
            pairs.try_for_each(|(other, part)| part.check_inputs(other))?;
        }
        if let Some(first) = parts.iter().find(|part| part.report.shard.is_some()) {
            parts.iter().try_for_each(|part| part.check_split(first))?;
        }
        let report = Report {
            devices: rows(&parts)?,
            sources: parts.iter().flat_map(|part| part.report.sources.clone()).collect(),
            parts: parts.iter().flat_map(|part| part.report.parts.clone()).collect(),
            rejected_parts: parts.iter().flat_map(|it| it.report.rejected_parts.clone()).collect(),
            unpacked_parts: parts.iter().flat_map(|it| it.report.unpacked_parts.clone()).collect(),
            failure: parts.iter().find_map(|part| part.report.failure.clone()),
            shard: None,
            ..first.report.clone()
        };
        Ok(Self { parts, report })
    }

    /// Fails if a shard or a package is missing.
    pub fn verify(&self) -> Result<()> {
        let lost = self.parts.iter().filter_map(|it| it.report.verify(it.folder(), UNPACK).err());
        Error::all(self.missing_shards().into_iter().chain(lost))
    }

    fn missing_shards(&self) -> Option<Error> {
        let shards = self.parts.iter().filter_map(|part| Some(part.report.shard.as_ref()?.part));
        let count = shards.clone().next()?.count;
        let present = BTreeSet::from_iter(shards.map(|shard| shard.index));
        let missing = (1..=count).filter(|index| !present.contains(index));
        let missing = Vec::from_iter(missing.map(|index| Shard { index, count }.to_string()));
        let message = match missing.len() {
            0 => return None,
            1 => format!("shard {} is missing", some_of(&missing)),
            _ => format!("shards {} are missing", some_of(&missing)),
        };
        let help = format!("name the reports of all {count} shards, the empty ones too");
        Some(Error::failed(Diagnostic::error(message).help(help)))
    }

    /// The report, with the packages where they are. If the parts lie in one folder, its paths
    /// start there, and otherwise at `base`.
    pub fn in_place(&self, base: &Path) -> Report {
        let mut report = self.report.clone();
        if self.parts.iter().any(|part| part.folder() != self.parts[0].folder()) {
            let files = self.files();
            let moved = |name: &str| files.get(name).map(|file| text::relative(file, base));
            for row in &mut report.devices {
                row.package = row.package.as_deref().and_then(moved);
            }
            let parts = report.parts.into_iter();
            report.parts = parts.filter_map(|(name, it)| Some((moved(&name)?, it))).collect();
            // A package that was over a limit has no file, and keeps its key.
            let parts = report.unpacked_parts.into_iter();
            report.unpacked_parts =
                parts.map(|(name, it)| (moved(&name).unwrap_or(name), it)).collect();
        }
        report
    }

    /// Copies the packages into `folder`, and writes the report beside them.
    pub fn gather(&self, folder: &Path) -> Result<Report> {
        self.verify()?;
        let mut out = Out::lock(folder)?;
        self.files().par_iter().try_for_each(|(name, path)| {
            let bytes = fs::read(path).cannot("read", path)?;
            if !is_named_for(name, Digest::of_bytes(&bytes)) {
                return Err("it changed during the merge").cannot("copy", path);
            }
            if let Some(descriptor) = descriptor_name(name) {
                let path = path.with_extension("jad");
                out.write(&descriptor, &fs::read(&path).cannot("read", &path)?, false)?;
            }
            out.write(name, &bytes, is_executable(path))
        })?;
        let mut report = self.report.clone();
        report.keep_last_packages(folder);
        report.gather_thumbnails(&self.folders(), &out)?;
        report.save(&mut out)?;
        Ok(report)
    }

    /// Where the reports lie.
    pub fn folders(&self) -> Vec<&Path> {
        self.parts.iter().map(Part::folder).collect()
    }

    /// One file for each package's name.
    fn files(&self) -> BTreeMap<&str, PathBuf> {
        let files = self.parts.iter().flat_map(|part| {
            part.report.packages().into_keys().map(|name| (name, part.folder().join(name)))
        });
        files.collect()
    }
}

impl Part {
    fn read(path: PathBuf) -> Result<Self> {
        let path = if path.is_dir() { path.join(FILE) } else { path };
        if !path.exists() {
            let error = Diagnostic::error(format!(
                "cannot read the report {}: it is not there",
                path.display()
            ));
            let help =
                "name a report.json or its folder; for one device's bytes, use `--parts DEVICE`";
            return Err(Error::input(error.help(help)));
        }
        let mut report = Report::read(&path)?;
        // What an earlier build left on one machine is no part of this one.
        report.devices.iter_mut().for_each(|row| row.last_package = None);
        if let Some(name) = report.packages().into_keys().find(|name| !is_package_name(name)) {
            let message = format!("{} names {name}, which is not in `packages`", path.display());
            let help = "merge the reports that `build`, `check` or `report --into` wrote";
            return Err(Error::input(Diagnostic::error(message).help(help)));
        }
        Ok(Self { path, report })
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    fn has_rows(&self) -> bool {
        !self.report.devices.is_empty()
    }

    fn check_inputs(&self, other: &Self) -> Result<()> {
        if self.report.inputs.as_deref() == Some(MIXED) {
            let message = format!("{} holds rows from before a change", self.path.display());
            let help = "delete it, and build its devices again";
            return Err(Error::input(Diagnostic::error(message).help(help)));
        }
        let fault = match self.report.differing_source(&other.report) {
            _ if self.report.inputs != other.report.inputs => "projects or inputs".to_owned(),
            Some(source) => format!("versions of {}", text::printable(source)),
            None => return Ok(()),
        };
        let help = "build all from one commit, with its Cargo.lock and one version of dropfit";
        Err(other.clash(self, &format!("were built from different {fault}"), help))
    }

    fn check_split(&self, other: &Self) -> Result<()> {
        let [ours, theirs] = [self, other]
            .map(|part| part.report.shard.as_ref().map(|it| (it.part.count, &it.selection)));
        if ours == theirs {
            return Ok(());
        }
        let help = "give every shard the same devices, and the same N in `--shard K/N`";
        Err(other.clash(self, "are not shards of one split", help))
    }

    fn clash(&self, other: &Self, fault: &str, help: &str) -> Error {
        let message = format!("{} and {} {fault}", self.path.display(), other.path.display());
        Error::input(Diagnostic::error(message).help(help))
    }
}

/// Every row once, in the order of the ids. Two for one device must be the same.
fn rows(parts: &[Part]) -> Result<Vec<Row>> {
    let json = |row| serde_json::to_string::<Row>(row).ok();
    let mut rows = BTreeMap::new();
    for part in parts {
        for row in &part.report.devices {
            match rows.entry(row.id.to_lowercase()) {
                Entry::Vacant(entry) => drop(entry.insert((part, row))),
                Entry::Occupied(first) if json(first.get().1) == json(row) => {}
                Entry::Occupied(first) => {
                    let fault = format!("disagree about `{}`", row.id);
                    return Err(first.get().0.clash(part, &fault, "leave the outdated one out"));
                }
            }
        }
    }
    Ok(rows.into_values().map(|(_, row)| row.clone()).collect())
}
