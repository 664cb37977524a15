//! What to say of the devices that are not `ok`, without saying it a thousand times.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Detail, Report, Row, Status, group_by, some_of};
use crate::diagnostic::Diagnostic;
use crate::fit::Limit;
use crate::load::{Profile, Project};
use crate::package::Part;
use crate::text::{counted, grouped};

impl Report {
    /// The errors for the devices that are over a limit. In a fleet, the device that is furthest
    /// over speaks for all that ended with the same package.
    pub fn overruns(
        &self,
        detail: Detail,
        project: &Project,
        profiles: &[&Profile],
    ) -> Vec<Diagnostic> {
        const EXPLAINED: usize = 10;
        let profiles: HashMap<_, _> = profiles.iter().map(|it| (&it.id, it)).collect();
        let overrun = |row: &Row| {
            let profile = profiles.get(&row.id)?;
            let key = match row.over? {
                Limit::Size => "budget",
                Limit::Memory => "memory",
                Limit::Speed => "perf",
            };
            Some(row.overrun(&cheapest_remedy(project, profile))?.at(profile.origins.get(key)?))
        };
        let over = self.devices.iter().filter(|row| row.status == Status::OverBudget);
        if !self.is_grouped(detail) {
            return over.filter_map(overrun).collect();
        }
        let mut groups = group_by(over, |row| {
            (row.over.map(|it| it as u8), &row.class, row.dropped.len(), row.bytes, row.memory)
        });
        groups.sort_by_key(|rows| Reverse(rows.len()));
        let rest = groups.split_off(groups.len().min(EXPLAINED)).concat();

        let explained = groups.into_iter().filter_map(|mut rows| {
            rows.sort_by_key(|row| Reverse(row.excess));
            let (worst, others) = rows.split_first()?;
            let (error, ids) = (overrun(worst)?, some_of(others.iter().map(|row| &row.id)));
            Some(match others {
                [] => error,
                _ => error.note(format!("also over with that package: {ids}")),
            })
        });
        let rest = (!rest.is_empty()).then(|| {
            let ids = some_of(rest.iter().map(|row| &row.id));
            Diagnostic::error(format!("also over a limit: {ids}"))
                .help("the table names them all, and `--each` explains each")
        });
        explained.chain(rest).collect()
    }

    /// Why devices were skipped: each reason once.
    pub fn skip_reasons(&self) -> impl Iterator<Item = String> {
        let skipped = self.devices.iter().filter(|row| row.status == Status::Skipped);
        group_by(skipped, |row| &row.message).into_iter().filter_map(|rows| {
            let ids = some_of(rows.iter().map(|row| &row.id));
            let verb = if rows.len() == 1 { "was" } else { "were" };
            Some(format!("{ids} {verb} skipped: {}", rows[0].message.as_ref()?))
        })
    }
}

/// For a device that is over its budget. Cutting the game comes only after what costs it nothing.
fn cheapest_remedy(project: &Project, profile: &Profile) -> String {
    const CUT: &str =
        "add a [[drop]] for one of them, shorten the profile's `keep`, or raise `budget`";
    let can_slow_down = project.drops.iter().all(|drop| drop.cargo.is_empty());
    match profile {
        _ if profile.platform.uses_engine() => CUT.to_owned(),
        Profile { shrink: false, .. } => {
            "set shrink = true, and for wasm also wasm_opt = true: they cost the player nothing"
                .to_owned()
        }
        _ if can_slow_down => format!(
            "add a [[drop]] with cargo = {{ panic = \"abort\", opt-level = [\"s\", \"z\"] }}, which costs \
             only speed\nafter that, {CUT}"
        ),
        _ => CUT.to_owned(),
    }
}

impl Row {
    /// The error for a device that is over one of its limits.
    fn overrun(&self, remedy_for_size: &str) -> Option<Diagnostic> {
        let (id, excess) = (&self.id, counted(self.excess?, "byte"));
        let variant =
            format!("in class {} with {}", self.class, counted(self.dropped.len(), "drop"));
        let parts = Part::list(&self.largest);
        Some(match self.over? {
            Limit::Size => {
                let (bytes, budget) = (grouped(self.counted_bytes()?), grouped(self.budget?));
                let counted =
                    if self.image.is_some() { " of flash" } else { self.budget_on.suffix() };
                Diagnostic::error(format!("`{id}` is over its budget by {excess}"))
                    .note(format!("its smallest package, {variant}, is {bytes} bytes{counted}; the budget is {budget}"))
                    .note(format!("the largest parts of that package, in bytes:{parts}"))
                    .help(remedy_for_size)
            }
            Limit::Memory => {
                let (bytes, limit) = (grouped(self.memory?), grouped(self.memory_limit?));
                let scenes =
                    if self.image.is_some() { "" } else { " list more `scenes` in [game]," };
                Diagnostic::error(format!("`{id}` is over its memory by {excess}"))
                    .note(format!("its leanest package, {variant}, takes {bytes} bytes as it runs; the device has {limit}"))
                    .note(format!("what takes them:{parts}"))
                    .help(format!("put more drops on the memory axis,{scenes} shorten the profile's `keep`, or raise `memory`"))
            }
            Limit::Speed => {
                let (fps, min_fps, work) = (self.fps?, self.min_fps?, grouped(self.work?));
                Diagnostic::error(format!("`{id}` is too slow: it reaches {fps} frames a second, and needs {min_fps}"))
                    .note(format!("in its fastest package, {variant}, one frame in twenty takes {work} instructions or more"))
                    .help("put more drops on the speed axis, shorten the profile's `keep`, or lower `min_fps`")
            }
        })
    }
}
