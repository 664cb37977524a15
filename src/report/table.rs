//! The report as a table for a terminal.

use super::{Report, Row, Status};
use crate::fit::Limit;
use crate::load::BudgetOn;
use crate::plan::Levels;
use crate::text::Align::{Left, Right};
use crate::text::{self, grouped};

const NOTHING: &str = "-";
const LEVELS: &str = "levels";

impl Report {
    /// What was built, and how large it is.
    pub fn sizes_table(&self) -> String {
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
        let rows = self.devices.iter().map(|row| {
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
        let mut table = text::table(columns, rows);
        if !self.placeholders.is_empty() {
            table += &format!("\nplaceholders: {}\n", self.placeholders.join(", "));
        }
        table
    }

    /// What each device loses before the fit.
    pub fn plan_table(&self) -> String {
        let columns = [
            ("device", Left),
            ("class", Left),
            (LEVELS, Right),
            ("budget", Right),
            ("drops", Left),
        ];
        let rows = self.devices.iter().map(|row| {
            let names: Vec<_> = row.dropped.iter().map(|drop| drop.name.as_str()).collect();
            let drops = if names.is_empty() { NOTHING.into() } else { names.join(", ") };
            [row.id.clone(), row.class.clone(), levels(row.levels), budget(row), drops]
        });
        text::table(columns, rows)
    }
}

fn levels(Levels { memory, speed, size }: Levels) -> String {
    format!("{memory:>2} {speed:>2} {:>2}", size.map_or("?".into(), |level| level.to_string()))
}

fn budget(row: &Row) -> String {
    match (row.budget, row.budget_on) {
        (None, _) => NOTHING.into(),
        (Some(bytes), BudgetOn::Package) => grouped(bytes),
        (Some(bytes), BudgetOn::Unpacked) => format!("{} unpacked", grouped(bytes)),
    }
}

fn status(row: &Row) -> String {
    match row.status {
        Status::Planned => "planned".into(),
        Status::Ok => "ok".into(),
        Status::OverBudget => {
            let limit = if row.over == Some(Limit::Memory) { " of memory" } else { "" };
            format!("over-budget by {}{limit}", grouped(row.excess.unwrap_or(0)))
        }
        Status::Failed => "failed".into(),
        Status::Skipped => "skipped".into(),
    }
}
