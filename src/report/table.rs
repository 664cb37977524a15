//! The report as a table for a terminal.

use super::{Report, Row, Status, fleet};
use crate::fit::Limit;
use crate::plan::Levels;
use crate::text::Align::{Left, Right};
use crate::text::{self, grouped};

pub(super) const NOTHING: &str = "-";
const LEVELS: &str = "levels";

/// The most devices that get a row each without being asked.
const FEW_DEVICES: usize = 50;

/// How much is said of each device.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Many devices are grouped.
    Readable,
    Each,
}

impl Report {
    pub(super) fn is_grouped(&self, detail: Detail) -> bool {
        detail == Detail::Readable && self.devices.len() > FEW_DEVICES
    }

    /// What was built, and how large it is.
    pub fn sizes_table(&self, detail: Detail) -> String {
        let mut table =
            if self.is_grouped(detail) { fleet::sizes_table(self) } else { sizes(&self.devices) };
        if !self.is_grouped(detail) {
            table.extend(static_ram(&self.devices));
            table.extend(speeds(&self.devices));
        }
        if !self.placeholders.is_empty() {
            let names = text::printable(&self.placeholders.join(", "));
            table += &format!("\nplaceholders: {names}\n");
        }
        if let Some(shard) = &self.shard {
            table += &format!("\nshard: {}\n", shard.part);
        }
        table
    }

    /// What each device loses before the fit.
    pub fn plan_table(&self, detail: Detail) -> String {
        if self.is_grouped(detail) {
            return fleet::plan_table(self);
        }
        let columns = [
            ("device", Left),
            ("class", Left),
            (LEVELS, Right),
            ("budget", Right),
            ("drops", Left),
        ];
        let rows = self.devices.iter().map(|row| {
            [row.id.clone(), row.class.clone(), levels(row.levels), budget(row), drop_names(row)]
        });
        text::table(columns, rows)
    }
}

pub(super) fn sizes<'a>(rows: impl IntoIterator<Item = &'a Row>) -> String {
    let columns = [
        ("device", Left),
        ("class", Left),
        (LEVELS, Right),
        ("drops", Right),
        ("bytes", Right),
        ("budget", Right),
        ("status", Left),
        ("package", Left),
    ];
    let rows = rows.into_iter().map(|row| {
        [
            row.id.clone(),
            row.class.clone(),
            levels(row.levels),
            row.dropped.len().to_string(),
            row.counted_bytes().map_or(NOTHING.into(), grouped),
            budget(row),
            status(row),
            row.package.clone().unwrap_or_default(),
        ]
    });
    text::table(columns, rows)
}

/// After a blank line, if any of `rows` is a flash image.
fn static_ram(rows: &[Row]) -> Option<String> {
    let rows = Vec::from_iter(rows.iter().filter(|row| row.image.is_some()).map(|row| {
        let [taken, limit] =
            [row.memory, row.memory_limit].map(|it| it.map_or(NOTHING.into(), grouped));
        [row.id.clone(), taken, limit]
    }));
    let columns = [("device", Left), ("static RAM", Right), ("memory", Right)];
    (!rows.is_empty()).then(|| format!("\n{}", text::table(columns, rows)))
}

/// After a blank line, if the speed of any of `rows` was counted.
fn speeds(rows: &[Row]) -> Option<String> {
    let rows = Vec::from_iter(rows.iter().filter(|row| row.fps.is_some()).map(|row| {
        let [taken, limit, work, fps, min_fps] =
            [row.memory, row.memory_limit, row.work, row.fps, row.min_fps]
                .map(|it| it.map_or(NOTHING.into(), grouped));
        [row.id.clone(), taken, limit, work, fps, min_fps]
    }));
    let columns = [
        ("device", Left),
        ("memory", Right),
        ("of", Right),
        ("work", Right),
        ("fps", Right),
        ("min_fps", Right),
    ];
    (!rows.is_empty()).then(|| format!("\n{}", text::table(columns, rows)))
}

pub(super) fn drop_names(row: &Row) -> String {
    let names: Vec<_> = row.dropped.iter().map(|drop| drop.name.as_str()).collect();
    if names.is_empty() { NOTHING.into() } else { names.join(", ") }
}

fn levels(Levels { memory, speed, size }: Levels) -> String {
    let [memory, size] = [memory, size].map(|it| it.map_or("?".into(), |level| level.to_string()));
    format!("{memory:>2} {speed:>2} {size:>2}")
}

pub(super) fn budget(row: &Row) -> String {
    row.budget.map_or(NOTHING.into(), |bytes| grouped(bytes) + row.budget_on.suffix())
}

fn status(row: &Row) -> String {
    match row.status {
        Status::OverBudget => {
            let limit = match row.over {
                Some(Limit::Memory) => " of memory",
                Some(Limit::Speed) => " fps",
                Some(Limit::Size) | None => "",
            };
            format!("over-budget by {}{limit}", grouped(row.excess.unwrap_or(0)))
        }
        status => status.to_string(),
    }
}
