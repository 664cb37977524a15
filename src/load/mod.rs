//! Reads the project file, the profiles, the list of assets and the crate's manifest, and checks
//! them against each other. Every fault is reported in one run; what comes out is plain data.

mod artifact;
mod artifact_kind;
mod asset;
mod cargo_settings;
mod catalog;
mod class;
mod conflicts;
mod document;
mod drops;
mod gate;
mod inherit;
mod layout;
mod level;
mod manifest;
mod manifest_check;
mod model;
mod name;
mod needs;
mod placeholder;
mod pose;
mod profile;
mod project;
mod quality;
mod recording;
mod recordings;
mod rule;
mod rules;
mod source;
mod values;

use std::collections::{HashMap, HashSet};
use std::panic::resume_unwind;
use std::path::Path;
use std::thread;

pub use artifact_kind::ArtifactKind;
pub use asset::{Asset, clash, group_assets};
pub use cargo_settings::{BUILD_STD, IMMEDIATE_ABORT};
pub use catalog::{Catalog, files_in};
pub use document::SourceText;
pub use drops::{Axis, Capability, Drop, DropId};
pub use gate::{Gate, Growth};
pub use layout::{Layout, resolve_path};
pub use level::{Frames, Level, LevelFile, Parameters, Picture, Subject, Subjects};
pub use manifest::{ENGINE, Manifest, cargo_workspace};
pub use model::{MAX_MODEL_SIDE, ModelRule, SETTINGS_SUFFIX, links};
pub use pose::{Piece, Pose, turned};
pub use profile::{BudgetOn, Constant, Encoding, Profile, Touch};
pub use project::{Atlas, Project, Range};
pub use quality::{Alpha, Quality, SoundFormat};
pub use recording::{Held, Pads, Recording};
pub use rule::{AssetKind, CellColors, Fraction};
pub use source::{Format, Input, Medium, Source, SourceId};
pub use values::{MAX_SIDE, Screen, is_file_name, parse_size};

use crate::diagnostic::{Diagnostic, Error, Problems, Result};
use crate::text::counted;
use document::{Node, Table};

pub const PROJECT_FILE: &str = "dropfit.toml";

/// All that a build is made from.
pub struct Inputs {
    pub project: Project,
    /// `None` where there is no crate, which only a build needs.
    pub manifest: Option<Manifest>,
    /// The devices, by id. Bases are left out.
    pub profiles: Vec<Profile>,
    pub bases: Vec<Profile>,
    pub warnings: Vec<Diagnostic>,
}

/// Loads the project in the folder `root`, as it would be with the profiles in `unsaved` added.
pub fn inputs(root: &Path, unsaved: Vec<SourceText>) -> Result<Inputs> {
    inputs_from(root, project_text(root)?, unsaved)
}

/// As [`inputs`], with `text` in place of the project file.
pub fn inputs_from(root: &Path, text: SourceText, unsaved: Vec<SourceText>) -> Result<Inputs> {
    let problems = Problems::default();
    let document = text.parse().map_err(Error::input)?;
    let mut table = Table::new(&document, &problems);
    let mut project = Project::read(root, &mut table);
    let defaults = table.table("defaults");
    table.finish();

    let (manifest, files) = thread::scope(|scope| {
        let cargo = scope.spawn(|| Manifest::read(&project));
        let files = inherit::read_files(&project, unsaved, &problems);
        (cargo.join().unwrap_or_else(|panic| resume_unwind(panic)), files)
    });
    let manifest = problems.check(manifest).flatten();
    let lacks_engine = manifest.as_ref().is_some_and(|it| it.engine().is_none());
    let (bases, mut profiles): (Vec<_>, Vec<_>) =
        inherit::profiles(&project, defaults, files, lacks_engine, &problems)
            .partition(Profile::is_base);
    // Code that needs a missing file does not compile where the assets are embedded.
    if profiles.is_empty() || !profiles.iter().all(Profile::embeds) {
        let path = |id: SourceId| &project.catalog.sources[id].path;
        let pictures = project.levels.iter().flat_map(|it| &it.pictures);
        let placed =
            HashSet::<_>::from_iter(pictures.flat_map(|it| &it.sources).map(|&id| path(id)));
        project
            .drops
            .iter()
            .filter_map(|it| it.orphaned_code(|id| placed.contains(path(id))))
            .for_each(|it| problems.push(it));
    }
    profiles.iter().filter_map(|it| it.needless_scaling(&project)).for_each(|it| problems.push(it));
    if let Some(manifest) = &manifest {
        manifest.check(&project, &profiles, &problems);
        needs::link(&mut project.drops, manifest);
        for profile in &mut profiles {
            needs::keep_what_is_required(profile, &project, manifest, &problems);
            needs::keep_what_is_needed(profile, &project.drops, &problems);
        }
    }
    match problems.finish() {
        Ok(warnings) => Ok(Inputs { project, manifest, profiles, bases, warnings: fold(warnings) }),
        Err(error) => Err(folded(error)),
    }
}

fn folded(error: Error) -> Error {
    Error { diagnostics: fold(error.diagnostics), ..error }
}

/// Keeps the first few of the diagnostics that share a message, and counts the rest.
fn fold(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    const SHOWN: usize = 10;
    let mut totals: HashMap<String, usize> = HashMap::new();
    let ranks = Vec::from_iter(diagnostics.iter().map(|diagnostic| {
        *totals.entry(diagnostic.message.clone()).and_modify(|total| *total += 1).or_insert(1)
    }));
    let shown = diagnostics.into_iter().zip(ranks).filter(|(_, rank)| *rank <= SHOWN);
    let folded = shown.map(|(diagnostic, rank)| match totals[&diagnostic.message] - rank {
        more @ 1.. if rank == SHOWN => {
            diagnostic.note(format!("the same goes for {}", counted(more, "more place")))
        }
        _ => diagnostic,
    });
    folded.collect()
}

/// Loads the project file and lists the assets, which needs no crate and no profile.
pub fn project(root: &Path) -> Result<(Project, Vec<Diagnostic>)> {
    let problems = Problems::default();
    let document = project_file(root)?;
    let mut table = Table::new(&document, &problems);
    let project = Project::read(root, &mut table);
    table.get("defaults");
    table.finish();
    Ok((project, problems.finish()?))
}

/// Reads quality keys that come from elsewhere than a file.
pub fn quality(keys: SourceText) -> Result<Quality> {
    let problems = Problems::default();
    let document = keys.parse().map_err(Error::input)?;
    let quality = Quality::read(&mut Table::new(&document, &problems));
    problems.finish().map(|_| quality)
}

/// Loads only the project's folders, for commands that must work while the rest is broken.
pub fn layout(root: &Path) -> Result<Layout> {
    let problems = Problems::default();
    let document = project_file(root)?;
    let mut table = Table::new(&document, &problems);
    table.check_format();
    let layout = Layout::read(root, &mut table.table_or_empty("game"));
    problems.finish().map(|_| layout)
}

fn project_file(root: &Path) -> Result<Node> {
    project_text(root)?.parse().map_err(Error::input)
}

fn project_text(root: &Path) -> Result<SourceText> {
    let path = root.join(PROJECT_FILE);
    if !path.exists() {
        return Err(Error::input(
            Diagnostic::error(format!("there is no {PROJECT_FILE} in {}", root.display())).help(
                "name the project's folder with `-C DIR`, or run `dropfit init` in your crate; \
                 for `dropfit assets`, an empty file will do",
            ),
        ));
    }
    SourceText::read(&path, root).map_err(Error::input)
}
