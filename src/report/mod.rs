//! The report: one row a device, as `out/report.json` holds it.

mod table;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::fit::Fit;
use crate::load::{BudgetOn, Profile, Project};
use crate::package::{Measure, Part};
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

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Limit {
    Size,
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
            ..self
        };
        if fit.fits {
            return row;
        }
        Self {
            status: Status::OverBudget,
            over: Some(Limit::Size),
            excess: row.counted_bytes().zip(row.budget).map(|(bytes, budget)| bytes - budget),
            largest: measure.largest.clone(),
            ..row
        }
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

    /// The error for a device that is over its budget.
    pub fn overrun(&self) -> Option<Diagnostic> {
        let (excess, bytes, budget) = (self.excess?, self.counted_bytes()?, self.budget?);
        let unpacked = if self.budget_on == BudgetOn::Unpacked { " unpacked" } else { "" };
        let parts =
            self.largest.iter().map(|part| format!("\n{:>11}  {}", grouped(part.bytes), part.name));
        let error = Diagnostic::error(format!(
            "`{}` is over its budget by {}",
            self.id,
            counted(excess, "byte")
        ))
        .note(format!(
            "its smallest package, in class {} with {}, is {} bytes{unpacked}; the budget is {}",
            self.class,
            counted(self.dropped.len(), "drop"),
            grouped(bytes),
            grouped(budget),
        ))
        .note(format!("the largest parts of that package, in bytes:{}", String::from_iter(parts)))
        .help("add a [[drop]] for one of them, shorten the profile's `keep`, or raise `budget`");
        Some(error)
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
