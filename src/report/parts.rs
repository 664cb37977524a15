//! Where the bytes are: in the report, and as tables for a terminal.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Report, Row, first_of, group_by};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::package::{Breakdown, PartKind, Parts};
use crate::text::Align::{Left, Right};
use crate::text::{self, grouped};

impl Report {
    /// Records the parts of the packages that were `shipped`, by their paths, and of those that
    /// were `rejected`, by their keys.
    pub fn add_parts(
        &mut self,
        shipped: &BTreeMap<String, Arc<Breakdown>>,
        rejected: &BTreeMap<String, Arc<Breakdown>>,
    ) {
        for (packages, stored) in [(shipped, &mut self.parts), (rejected, &mut self.rejected_parts)]
        {
            for (key, breakdown) in packages {
                stored.insert(key.clone(), breakdown.stored.clone());
                self.unpacked_parts.extend(breakdown.unpacked.clone().map(|it| (key.clone(), it)));
            }
        }
    }

    /// Each variant's bytes by kind, after a blank line; nothing if no package has parts.
    pub fn kinds_table(&self) -> String {
        let rows = Vec::from_iter(self.variants().iter().filter_map(|rows| {
            let parts = self.parts_of(rows[0])?;
            let [code, data, assets, files, container] =
                PartKind::ALL.map(|it| grouped(parts.total(it)));
            Some([first_of(&rows[0].id, rows.len()), code, data, assets, files, container])
        }));
        if rows.is_empty() {
            return String::new();
        }
        let columns = [
            ("variant", Left),
            ("code", Right),
            ("data", Right),
            ("assets", Right),
            ("files", Right),
            ("container", Right),
        ];
        format!("\n{}\n--parts DEVICE names each module and asset\n", text::table(columns, rows))
    }

    /// Every part of the package of the device `id`: kind by kind, and the largest first. For
    /// a device that is over a limit, that is the package which came nearest.
    pub fn parts_table(&self, id: &str) -> Result<String> {
        let row = self.devices.iter().find(|row| row.id.to_lowercase() == id.to_lowercase());
        let row = row.ok_or_else(|| {
            let error = Diagnostic::error(format!("the report has no device `{id}`"));
            Error::input(error.suggest(id, self.devices.iter().map(|row| &row.id)))
        })?;
        let rejected = || self.rejected_parts.get(row.rejected.as_ref()?);
        let parts = self.parts_of(row).or_else(rejected).ok_or_else(|| {
            let error = Diagnostic::error(format!("the report has no package of `{}`", row.id));
            let build = format!("`dropfit build {}`", row.id);
            Error::failed(match &row.message {
                Some(why) => error.note(why).help(format!("mend that, and then run {build}")),
                None => error.help(format!("{build} measures one")),
            })
        })?;

        let total: u64 = PartKind::ALL.map(|kind| parts.total(kind)).iter().sum();
        let line = |name: String, bytes: u64| {
            [grouped(bytes), format!("{:.1}%", 100.0 * bytes as f64 / total as f64), name]
        };
        let mut lines = Vec::new();
        for kind in PartKind::ALL.into_iter().filter(|&kind| parts.total(kind) > 0) {
            lines.push(line(kind.to_string(), parts.total(kind)));
            let members = parts.iter().filter(|(it, ..)| *it == kind);
            let members = Vec::from_iter(members.map(|(_, name, bytes)| (name, bytes)));
            let tree = branches(&members, if kind == PartKind::Code { "::" } else { "/" });
            lines.extend(tree.into_iter().map(|(name, bytes)| line(name, bytes)));
        }
        let within = if row.image.is_some() { "the image in " } else { "" };
        let package = row.package.as_ref().map(|name| format!("{within}{name}"));
        lines.push(line(package.or(row.fault()).unwrap_or_default(), total));
        Ok(text::table([("bytes", Right), ("share", Right), ("part", Left)], lines))
    }

    pub(super) fn parts_of(&self, row: &Row) -> Option<&Parts> {
        self.parts.get(row.package.as_ref()?)
    }
}

/// Each crate or top-level folder, indented, and below it its `members` if it has several.
fn branches(members: &[(&str, u64)], separator: &str) -> Vec<(String, u64)> {
    let root = |name: &str| name.split(separator).next().unwrap_or_default().to_owned();
    let sum = |group: &[&(&str, u64)]| group.iter().map(|(_, bytes)| bytes).sum::<u64>();
    let mut groups = group_by(members, |(name, _)| root(name));
    groups.sort_by_key(|group| Reverse(sum(group)));

    let mut lines = Vec::new();
    for mut group in groups {
        group.sort_by_key(|(_, bytes)| Reverse(*bytes));
        let mut indent = "  ";
        if group.len() > 1 {
            lines.push((format!("{indent}{}", root(group[0].0)), sum(&group)));
            indent = "    ";
        }
        lines.extend(group.iter().map(|(name, bytes)| (format!("{indent}{name}"), *bytes)));
    }
    lines
}
