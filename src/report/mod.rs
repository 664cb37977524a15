//! The report: one row a device, as `out/report.json` holds it.

mod effects;
mod failure;
mod faults;
mod fleet;
mod groups;
mod html;
mod inputs;
mod markdown;
mod merge;
mod packages;
mod parts;
mod summary;
mod table;
mod thumbnails;

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use failure::note_failure;
pub use groups::{first_of, group_by, some_of};
pub use merge::Merged;
pub use packages::{debug_folder, package_name, rejected_name, write_descriptor};
pub use table::Detail;
pub use thumbnails::{screenshot_name, thumbnail_name};

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::fit::{Answer, Fit, Limit, Overrun};
use crate::load::{BudgetOn, Inputs, Profile, Project};
use crate::package::{Measure, Memory, Part, Parts};
use crate::plan::{Levels, Plan, Reason, Shard, Variant};
use crate::store::Digest;

pub const FILE: &str = "report.json";
const FORMAT: u32 = 1;
/// Stands for the inputs of a report whose rows were built from different ones.
const MIXED: &str = "mixed";

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    format: u32,
    /// The fingerprint of what was built. A plan has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    inputs: Option<String>,
    /// What the compiles read beyond that, with a digest of each.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    sources: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<Split>,
    /// The game's name in its packages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    /// The ladder, the least valued first.
    #[serde(default)]
    drops: Vec<String>,
    /// What each of them does. A plan has none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    effects: BTreeMap<String, effects::Effect>,
    pub devices: Vec<Row>,
    /// Where the bytes of each package are, by its path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub parts: BTreeMap<String, Parts>,
    /// The same for the packages that were over a limit, by their rows' `rejected`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    rejected_parts: BTreeMap<String, Parts>,
    /// The parts of both before compression, under the same keys, where a package is compressed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    unpacked_parts: BTreeMap<String, Parts>,
    /// The assets that have no art yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    placeholders: Vec<String>,
    /// The errors of the last run, a line for each, where the rows don't show that it failed.
    #[serde(skip)]
    failure: Option<String>,
    /// Whether a shard or a package was found to be missing.
    #[serde(skip)]
    pub is_incomplete: bool,
}

/// Which part of which devices a shard's report holds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Split {
    part: Shard,
    /// A digest of the ids that were divided.
    selection: String,
}

impl Split {
    pub fn new(part: Shard, selection: &[&Profile]) -> Self {
        let ids = Vec::from_iter(selection.iter().map(|profile| &profile.id));
        Self { part, selection: format!("{:.16}", Digest::of(ids)) }
    }
}

/// `docs/reference.md` describes the fields.
#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub id: String,
    name: Option<String>,
    screen: Option<String>,
    pub status: Status,
    class: String,
    levels: Levels,
    dropped: Vec<Dropped>,
    /// By drop, for those that the fit tried to put back.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    saves: BTreeMap<String, Saves>,
    pub package: Option<String>,
    pub bytes: Option<u64>,
    unpacked: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    image: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    served: Option<u64>,
    budget: Option<u64>,
    #[serde(default)]
    budget_on: BudgetOn,
    memory: Option<u64>,
    memory_limit: Option<u64>,
    /// These four only where speed was counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    work: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    work_limit: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fps: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    min_fps: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    over: Option<Limit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    excess: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    largest: Vec<Part>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rejected: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_package: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Planned,
    Ok,
    OverBudget,
    Failed,
    Skipped,
}

/// As the report spells it.
impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Dropped {
    name: String,
    reason: Reason,
}

/// What the device's variant would take more with one drop undone, as far as the fit found out.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Saves {
    bytes: i64,
    /// By how much `bytes` may be off, if these figures are estimates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    margin: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    memory: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    work: Option<i64>,
    /// Not a saving, but the frame rate with the drop undone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fps: Option<u64>,
}

impl Report {
    pub fn new(project: &Project, rows: impl IntoIterator<Item = Row>) -> Self {
        let placeholders = project.catalog.placeholders().into_iter().map(String::from).collect();
        Self {
            format: FORMAT,
            inputs: None,
            sources: BTreeMap::new(),
            shard: None,
            game: project.name.clone(),
            drops: project.drops.iter().map(|drop| drop.name.clone()).collect(),
            effects: BTreeMap::new(),
            devices: by_id(rows),
            parts: BTreeMap::new(),
            rejected_parts: BTreeMap::new(),
            unpacked_parts: BTreeMap::new(),
            placeholders,
            failure: None,
            is_incomplete: false,
        }
    }

    /// The report of a build, whose compiles read these `sources`.
    pub fn built(
        inputs: &Inputs,
        sources: BTreeMap<String, Digest>,
        shard: Option<Split>,
        rows: Vec<Row>,
    ) -> Self {
        let krate = inputs.manifest.as_ref().map(|manifest| manifest.name.clone());
        Self {
            game: inputs.project.name.clone().or(krate),
            inputs: Some(inputs::fingerprint(inputs)),
            sources: inputs::beyond_fingerprint(sources),
            shard,
            effects: effects::of(&inputs.project),
            ..Self::new(&inputs.project, rows)
        }
    }

    /// This report with the rows of the other `profiles` from the one in `folder`, if there are
    /// any whose packages are intact. A shard's report stands alone.
    pub fn with_earlier(&self, folder: &Path, profiles: &[Profile]) -> Option<Self> {
        if self.shard.is_some() || self.devices.len() == profiles.len() {
            return None;
        }
        let mut others: HashSet<_> = profiles.iter().map(|profile| &profile.id).collect();
        for row in &self.devices {
            others.remove(&row.id);
        }
        let mut earlier = Self::read(&folder.join(FILE)).ok()?;
        earlier.devices.retain(|row| others.contains(&row.id));
        earlier.forget_lost(folder);
        let kept = HashSet::<_>::from_iter(earlier.devices.iter().flat_map(|row| &row.package));
        earlier.parts.retain(|package, _| kept.contains(package));
        let kept = HashSet::<_>::from_iter(earlier.devices.iter().flat_map(|row| &row.rejected));
        earlier.rejected_parts.retain(|package, _| kept.contains(package));
        earlier.unpacked_parts.retain(|package, _| {
            earlier.parts.contains_key(package) || earlier.rejected_parts.contains_key(package)
        });
        let is_alike = earlier.inputs == self.inputs && self.differing_source(&earlier).is_none();
        (!earlier.devices.is_empty()).then(|| Self {
            inputs: if is_alike { earlier.inputs } else { Some(MIXED.into()) },
            sources: earlier.sources.into_iter().chain(self.sources.clone()).collect(),
            devices: by_id(earlier.devices.into_iter().chain(self.devices.iter().cloned())),
            parts: earlier.parts.into_iter().chain(self.parts.clone()).collect(),
            rejected_parts: earlier
                .rejected_parts
                .into_iter()
                .chain(self.rejected_parts.clone())
                .collect(),
            unpacked_parts: earlier
                .unpacked_parts
                .into_iter()
                .chain(self.unpacked_parts.clone())
                .collect(),
            ..self.clone()
        })
    }

    /// One that the compiles of both reports read, with different contents.
    fn differing_source(&self, other: &Self) -> Option<&String> {
        let differs =
            |name: &&String| other.sources.get(*name).is_some_and(|it| *it != self.sources[*name]);
        self.sources.keys().find(differs)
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
        let report = serde_json::from_str(&text).map_err(|it| error(it.to_string(), rebuild))?;
        Ok(Self { failure: failure::read(path), ..report })
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report is plain data") + "\n"
    }
}

impl Row {
    pub fn planned(project: &Project, profile: &Profile, plan: &Plan) -> Self {
        Self {
            id: profile.id.clone(),
            name: profile.name.clone(),
            screen: Some(profile.screen.to_string()),
            status: Status::Planned,
            class: project.classes[plan.variant.class].name.clone(),
            levels: plan.levels,
            dropped: dropped(project, &plan.variant),
            saves: BTreeMap::new(),
            package: None,
            bytes: None,
            unpacked: None,
            image: None,
            served: None,
            budget: profile.budget,
            budget_on: profile.budget_on,
            memory: None,
            memory_limit: profile.memory,
            work: None,
            work_limit: None,
            fps: None,
            min_fps: plan.min_fps(),
            over: None,
            excess: None,
            largest: Vec::new(),
            rejected: None,
            message: None,
            last_package: None,
        }
    }

    /// The row of the variant that the fit ended with.
    pub fn measured(self, project: &Project, fit: &Fit, measure: &Measure) -> Self {
        let (size, memory) =
            (measure.size(self.budget_on), measure.memory.as_ref().map(Memory::bytes));
        let more = |with: Option<u64>, without: Option<u64>| with?.checked_signed_diff(without?);
        let saves = fit.undone.iter().filter_map(|(&id, step)| {
            let (with, margin) = match step.answer {
                Answer::Measured(size) => (size, None),
                Answer::Estimated(it) => (it.bytes, Some(it.margin)),
                Answer::Unbuilt(_) => return None,
            };
            let saves = Saves {
                bytes: with.checked_signed_diff(size)?,
                margin,
                memory: more(step.memory, memory),
                work: more(step.speed.map(|it| it.work), fit.speed.map(|it| it.work)),
                fps: step.speed.map(|it| it.fps),
            };
            Some((project.drops[id].name.clone(), saves))
        });
        Self {
            class: project.classes[fit.variant.class].name.clone(),
            levels: Levels { memory: Some(fit.memory_level), size: Some(fit.level), ..self.levels },
            dropped: dropped(project, &fit.variant),
            saves: saves.collect(),
            work: fit.speed.map(|it| it.work),
            work_limit: fit.speed.map(|it| it.work_limit),
            fps: fit.speed.map(|it| it.fps),
            bytes: Some(measure.bytes),
            unpacked: Some(measure.unpacked),
            image: measure.image,
            served: measure.served,
            memory,
            ..self
        }
    }

    pub fn shipped(self, package: String) -> Self {
        Self { status: Status::Ok, package: Some(package), ..self }
    }

    pub fn over(
        self,
        Overrun { limit, excess }: Overrun,
        measure: &Measure,
        largest: Vec<Part>,
    ) -> Self {
        Self {
            status: Status::OverBudget,
            over: Some(limit),
            excess: Some(excess),
            largest,
            rejected: Some(rejected_name(measure)),
            ..self
        }
    }

    pub fn skipped(self, fault: &str, remedy: &str) -> Self {
        Self { status: Status::Skipped, message: Some(format!("{fault}; {remedy}")), ..self }
    }

    pub fn failed(self, error: &Error) -> Self {
        let message = error.diagnostics.first().map(|it| it.message.clone());
        Self { status: Status::Failed, message, ..self }
    }

    /// The size that the budget applies to.
    fn counted_bytes(&self) -> Option<u64> {
        self.image.or(match self.budget_on {
            BudgetOn::Package => self.bytes,
            BudgetOn::Unpacked => self.unpacked,
            BudgetOn::Gzip | BudgetOn::Brotli => self.served,
        })
    }
}

fn by_id(rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
    let mut rows = Vec::from_iter(rows);
    rows.sort_by_cached_key(|row| row.id.to_lowercase());
    rows
}

fn dropped(project: &Project, variant: &Variant) -> Vec<Dropped> {
    let drops = variant.drops.iter();
    drops.map(|(&id, &reason)| Dropped { name: project.drops[id].name.clone(), reason }).collect()
}
