//! What a document leads with: the verdict, the faults, and the variants that are nearest to one.

use std::cmp::{Ordering, Reverse};

use super::{MIXED, Report, Row, Status, fleet, group_by};
use crate::fit::Limit;
use crate::text::{counted, grouped};

/// The statuses that are faults, the gravest first.
const FAULTS: [Status; 3] = [Status::Failed, Status::OverBudget, Status::Skipped];

impl Report {
    /// "All 39 devices fit", or "36 of 39 devices fit: 2 over-budget, 1 skipped".
    pub(super) fn verdict(&self) -> String {
        let count = |status| self.having(status).count() as u64;
        let others = FAULTS.into_iter().chain([Status::Planned]).filter(|&it| count(it) > 0);
        let others = Vec::from_iter(others.map(|it| format!("{} {it}", grouped(count(it)))));
        let all = counted(self.devices.len(), "device");
        match (count(Status::Ok), others.join(", ").as_str()) {
            (0, "") => "No devices".into(),
            (1, "") => "The device fits".into(),
            (_, "") => format!("All {all} fit"),
            (1, others) => format!("1 of {all} fits: {others}"),
            (ok, others) => format!("{} of {all} fit: {others}", grouped(ok)),
        }
    }

    /// What a reader must know before trusting the verdict.
    pub(super) fn caveats(&self) -> Vec<String> {
        let shard = self.shard.as_ref().map(|it| format!("This is shard {} alone.", it.part));
        let mixed = (self.inputs.as_deref() == Some(MIXED))
            .then(|| "Some devices were built before the last change.".into());
        let placeholders = (!self.placeholders.is_empty())
            .then(|| format!("These assets are placeholders: {}.", self.placeholders.join(", ")));
        let incomplete = self.is_incomplete.then(|| "A shard or a package is missing.".into());
        [self.failure_caveat(), incomplete, shard, mixed, placeholders]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Whether a device failed or is over a limit.
    pub fn has_failed_rows(&self) -> bool {
        self.devices.iter().any(|row| matches!(row.status, Status::Failed | Status::OverBudget))
    }

    /// The devices that have no package, by cause. The one that is furthest over leads its group.
    pub(super) fn faults(&self) -> Vec<Vec<&Row>> {
        let by_status = FAULTS.map(|status| {
            let mut groups = group_by(self.having(status), |row| {
                let smallest = row.over.map(|it| (it as u8, &row.class, row.bytes, row.memory));
                (&row.message, smallest)
            });
            groups.iter_mut().for_each(|rows| rows.sort_by_key(|row| Reverse(row.excess)));
            groups.sort_by_key(|rows| Reverse((rows.len(), rows[0].excess)));
            groups
        });
        by_status.concat()
    }

    /// All other devices, by variant. The one with the least room leads its group.
    pub(super) fn variants(&self) -> Vec<Vec<&Row>> {
        let rows = self.devices.iter().filter(|row| !FAULTS.contains(&row.status));
        let mut variants = fleet::variants(rows);
        variants.iter_mut().for_each(|rows| rows.sort_by(|a, b| tighter(a, b)));
        variants
    }

    fn having(&self, status: Status) -> impl Iterator<Item = &Row> {
        self.devices.iter().filter(move |row| row.status == status)
    }
}

impl Row {
    /// Why this device has no package.
    pub(super) fn fault(&self) -> Option<String> {
        let Some(limit) = self.over else { return self.message.clone() };
        let (excess, drops) = (counted(self.excess?, "byte"), counted(self.dropped.len(), "drop"));
        let fault = match limit {
            Limit::Size => format!("over its budget by {excess}"),
            Limit::Memory => format!("over its memory by {excess}"),
            Limit::Speed => {
                format!("too slow, at {} of {} frames a second", self.fps?, self.min_fps?)
            }
        };
        Some(format!("{fault}, even in class {} with {drops}", self.class))
    }

    /// The share of its budget that this device uses.
    fn fullness(&self) -> Option<f64> {
        Some(self.counted_bytes()? as f64 / self.budget? as f64)
    }
}

/// Puts the fuller budget first, and among devices with no budget the larger package.
pub(super) fn tighter(a: &Row, b: &Row) -> Ordering {
    let fullness = |row: &Row| row.fullness().unwrap_or(0.0);
    fullness(b).total_cmp(&fullness(a)).then(b.bytes.cmp(&a.bytes))
}
