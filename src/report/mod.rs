//! The report: one row a device, as `out/report.json` holds it.

mod table;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::fit::{Fit, Limit, Overrun};
use crate::load::{BudgetOn, Profile, Project};
use crate::package::{Measure, Memory, Part};
use crate::plan::{Levels, Plan, Reason, Variant};
use crate::text::{counted, grouped};

pub const FILE: &str = "report.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: u32,
    pub devices: Vec<Row>,
    /// The assets that have no art yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    placeholders: Vec<String>,
}

/// `docs/reference.md` describes the fields.
#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub id: String,
    pub status: Status,
    class: String,
    levels: Levels,
    dropped: Vec<Dropped>,
    pub package: Option<String>,
    pub bytes: Option<u64>,
    unpacked: Option<u64>,
    budget: Option<u64>,
    #[serde(default)]
    budget_on: BudgetOn,
    memory: Option<u64>,
    memory_limit: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    over: Option<Limit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    excess: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    largest: Vec<Part>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Planned,
    Ok,
    OverBudget,
    Failed,
    Skipped,
}

#[derive(Clone, Serialize, Deserialize)]
struct Dropped {
    name: String,
    reason: Reason,
}

impl Report {
    /// In the order of the ids. Of two rows for one device, the later counts.
    pub fn new(project: &Project, rows: impl IntoIterator<Item = Row>) -> Self {
        let rows: BTreeMap<_, _> =
            rows.into_iter().map(|row| (row.id.to_lowercase(), row)).collect();
        let placeholders = project.catalog.placeholders().into_iter().map(String::from).collect();
        Self { format: FORMAT, devices: rows.into_values().collect(), placeholders }
    }

    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let error = |cause: String, help| {
            let error =
                Diagnostic::error(format!("cannot read the report {}: {cause}", path.display()));
            Error::input(error.help(help))
        };
        let rebuild = "`dropfit build --all` writes a new one";
        let bytes = fs::read(path).map_err(|cause| error(cause.to_string(), rebuild))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        if let Ok(Header { format }) = serde_json::from_str(&text)
            && format > FORMAT
        {
            return Err(error(format!("it has format {format}"), "install a newer dropfit"));
        }
        serde_json::from_str(&text).map_err(|cause| error(cause.to_string(), rebuild))
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report is plain data") + "\n"
    }
}

impl Row {
    pub fn planned(project: &Project, profile: &Profile, plan: &Plan) -> Self {
        Self {
            id: profile.id.clone(),
            status: Status::Planned,
            class: project.classes[plan.variant.class].name.clone(),
            levels: plan.levels,
            dropped: dropped(project, &plan.variant),
            package: None,
            bytes: None,
            unpacked: None,
            budget: profile.budget,
            budget_on: profile.budget_on,
            memory: None,
            memory_limit: profile.memory,
            over: None,
            excess: None,
            largest: Vec::new(),
            message: None,
        }
    }

    /// The row after the fit, with a `package` if one fits.
    pub fn fitted(
        self,
        project: &Project,
        fit: &Fit,
        measure: &Measure,
        package: Option<String>,
    ) -> Self {
        let row = Self {
            status: Status::Ok,
            class: project.classes[fit.variant.class].name.clone(),
            levels: Levels { size: Some(fit.level), ..self.levels },
            dropped: dropped(project, &fit.variant),
            package,
            bytes: Some(measure.bytes),
            unpacked: Some(measure.unpacked),
            memory: measure.memory.as_ref().map(Memory::bytes),
            ..self
        };
        let Some(Overrun { limit, excess }) = fit.overrun else { return row };
        let largest = match (limit, &measure.memory) {
            (Limit::Memory, Some(memory)) => memory.parts(),
            _ => measure.largest.clone(),
        };
        Self { status: Status::OverBudget, over: Some(limit), excess: Some(excess), largest, ..row }
    }

    pub fn skipped(self, triple: &str) -> Self {
        let message = format!("its target is not installed; run `rustup target add {triple}`");
        Self { status: Status::Skipped, message: Some(message), ..self }
    }

    pub fn failed(self, error: &Error) -> Self {
        let message = error.diagnostics.first().map(|it| it.message.clone());
        Self { status: Status::Failed, message, ..self }
    }

    /// The size that the budget applies to.
    fn counted_bytes(&self) -> Option<u64> {
        match self.budget_on {
            BudgetOn::Package => self.bytes,
            BudgetOn::Unpacked => self.unpacked,
        }
    }

    /// The error for a device that is over its budget or its memory.
    pub fn overrun(&self) -> Option<Diagnostic> {
        let (id, excess) = (&self.id, counted(self.excess?, "byte"));
        let variant =
            format!("in class {} with {}", self.class, counted(self.dropped.len(), "drop"));
        let parts =
            self.largest.iter().map(|it| format!("\n{:>11}  {}", grouped(it.bytes), it.name));
        let parts = String::from_iter(parts);
        Some(match self.over? {
            Limit::Size => {
                let (bytes, budget) = (grouped(self.counted_bytes()?), grouped(self.budget?));
                let unpacked = if self.budget_on == BudgetOn::Unpacked { " unpacked" } else { "" };
                Diagnostic::error(format!("`{id}` is over its budget by {excess}"))
                    .note(format!("its smallest package, {variant}, is {bytes} bytes{unpacked}; the budget is {budget}"))
                    .note(format!("the largest parts of that package, in bytes:{parts}"))
                    .help("add a [[drop]] for one of them, shorten the profile's `keep`, or raise `budget`")
            }
            Limit::Memory => {
                let (bytes, limit) = (grouped(self.memory?), grouped(self.memory_limit?));
                Diagnostic::error(format!("`{id}` is over its memory by {excess}"))
                    .note(format!("its leanest package, {variant}, takes {bytes} bytes as it runs; the device has {limit}"))
                    .note(format!("what takes them:{parts}"))
                    .help("put more drops on the memory axis, list more `scenes` in [game], shorten the profile's `keep`, or raise `memory`")
            }
        })
    }

    /// Why a device was skipped.
    pub fn skip_reason(&self) -> Option<String> {
        let message = self.message.as_ref().filter(|_| self.status == Status::Skipped)?;
        Some(format!("`{}` was skipped: {message}", self.id))
    }
}

fn dropped(project: &Project, variant: &Variant) -> Vec<Dropped> {
    let drops = variant.drops.iter();
    drops.map(|(&id, &reason)| Dropped { name: project.drops[id].name.clone(), reason }).collect()
}
