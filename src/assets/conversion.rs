//! Makes the results of one source, with no cache: sends each recipe to the code for its medium.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::files::Files;
use super::lookups::Lookups;
use super::model::{Model, Staged};
use super::recipe::{Job, Recipe};
use super::sound::{self, Container};
use super::{Converted, cells, font, image, placeholder, subset, tune};
use crate::diagnostic::{Context, Diagnostic, Error, Result, SourceFile};
use crate::load::{Format, Input, Project, links};
use crate::text;

/// Twice what the largest image takes with no compression. A WAV is limited by its samples instead.
const MAX_FILE_BYTES: u64 = 1 << 30;
/// Room for the chunks that come before a WAV's samples.
const HEAD_BYTES: u64 = 1 << 16;

/// Refuses a source that is past a limit, before it is hashed or held in memory.
pub fn check_size(project: &Project, job: &Job) -> Result<()> {
    let Input::File(path) = &job.input else { return Ok(()) };
    let length = path.metadata().cannot("read", path)?.len();
    let verdict = match Format::of(path) {
        Format::Wav => sound::check_length(&head(path).cannot("read", path)?, length),
        Format::Obj | Format::Gltf
            if length > links::MAX_FILE_BYTES && !job.recipe.is_passing_on() =>
        {
            Err(format!("it is past the limit of {} bytes", text::grouped(links::MAX_FILE_BYTES)))
        }
        _ if length <= MAX_FILE_BYTES => Ok(()),
        _ => Err(format!("it is past the limit of {} bytes", text::grouped(MAX_FILE_BYTES))),
    };
    verdict.map_err(|reason| unusable(&job.name(project), &reason))
}

fn head(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

/// One result for each of `jobs`, which all have one input.
pub fn run(
    project: &Project,
    files: &Files,
    lookups: &Lookups,
    jobs: &[&Job],
) -> Result<Vec<Converted>> {
    let name = jobs[0].name(project);
    let (file, format) = match jobs[0].input {
        Input::File(ref path) => (files.read(path)?, Format::of(path)),
        Input::Placeholder { size, frame, frames } => {
            (placeholder::svg(size, frame, frames).into(), Format::Svg)
        }
    };
    let recipes = Vec::from_iter(jobs.iter().map(|job| &job.recipe));
    let score = recipes.contains(&&Recipe::Score).then(|| {
        let text = String::from_utf8_lossy(&file).into_owned();
        tune::compile(SourceFile { name: name.clone(), text })
    });
    let score = score.transpose()?.unwrap_or_default();
    let results = convert(&file, format, &recipes, &score, lookups);
    lookups.check()?;
    let mut results = results.map_err(|reason| unusable(&name, &reason))?;
    for (result, recipe) in results.iter_mut().zip(recipes) {
        if let Some(keep) = recipe.recompress() {
            result.recompress(&file, keep);
        }
    }
    Ok(results)
}

pub fn model(project: &Project, files: &Files, lookups: &Lookups, job: &Job) -> Result<Staged> {
    check_size(project, job)?;
    let staged = match (&job.input, project.catalog.sources[job.source].model()) {
        (Input::File(path), Some(rule)) => {
            Model::read(&files.read(path)?, Format::of(path), lookups)
                .and_then(|it| Staged::new(it, rule))
        }
        _ => Err("it is not a model".to_owned()),
    };
    lookups.check()?;
    staged.map_err(|reason| unusable(&job.name(project), &reason))
}

/// One result for each of `recipes`. Those for images, or for sounds, are made in one pass.
fn convert(
    file: &[u8],
    format: Format,
    recipes: &[&Recipe],
    score: &[u8],
    lookups: &Lookups,
) -> Result<Vec<Converted>, String> {
    let (mut images, mut sounds) = (Vec::new(), Vec::new());
    for recipe in recipes {
        match recipe {
            Recipe::Image(recipe) => images.push(*recipe),
            Recipe::Sound { settings, .. } => sounds.push(*settings),
            Recipe::Copy | Recipe::Recompress(_) | Recipe::Score => {}
            Recipe::Cells(_) | Recipe::Font(_) | Recipe::Subset(_) => {}
        }
    }
    let images = if images.is_empty() {
        Vec::new()
    } else {
        image::convert(file, format, &images, lookups)?
    };
    let (sounds, sound_warning) =
        if sounds.is_empty() { Default::default() } else { sound::convert(file, &sounds)? };
    let (mut images, mut sounds) = (images.into_iter(), sounds.into_iter());

    let results = recipes.iter().map(|recipe| match recipe {
        Recipe::Copy | Recipe::Recompress(_) => Ok(Converted::file("", file.to_vec())),
        Recipe::Score => Ok(Converted::file("", score.to_vec())),
        Recipe::Cells(colors) => cells::convert(file, format, *colors, lookups),
        Recipe::Image(_) => Ok(images.next().unwrap_or_default()),
        Recipe::Font(recipe) => font::convert(file, recipe),
        Recipe::Subset(letters) => subset::convert(file, letters.as_deref()),
        Recipe::Sound { settings, keeps_name } => {
            let suffix = match settings.container {
                _ if *keeps_name => "",
                Container::Ogg => ".ogg",
                Container::Wav => ".wav",
            };
            let mut result = Converted::file(suffix, sounds.next().unwrap_or_default());
            result.warn(sound_warning.clone());
            Ok(result)
        }
    });
    results.collect()
}

fn unusable(name: &str, reason: &str) -> Error {
    let help = "correct it, or add an [[asset]] rule with kind = \"copy\" or \"ignore\"";
    Error::input(Diagnostic::error(format!("cannot use {name}: {reason}")).help(help))
}
