//! A level as JSON, for a game that is not on the engine. `docs/levels.md` gives the format.

use std::hash::{Hash, Hasher};

use serde_json::{Value, json};

use super::{Converter, Job, Scale, atlas};
use crate::diagnostic::Result;
use crate::load::{Fraction, Level, Picture, Project, Source, SourceId};
use crate::store::Digest;

/// A level on one device.
pub struct LevelJson {
    /// Its place among the project's.
    number: usize,
    scale: Scale,
    /// The conversions of each picture's frames. One that is left out has none.
    jobs: Vec<Vec<Job>>,
    key: Digest,
}

/// A job names its file by an absolute path, which must stay out of keys.
impl Hash for LevelJson {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

impl LevelJson {
    /// `job` gives `None` for a source that is left out.
    pub fn new(
        project: &Project,
        number: usize,
        scale: Scale,
        converter: &Converter,
        job: impl Fn(SourceId) -> Option<Job>,
    ) -> Self {
        let (level, sources) = (&project.levels[number], &project.catalog.sources);
        let jobs = level
            .pictures
            .iter()
            .map(|it| Vec::from_iter(it.sources.iter().filter_map(|&id| job(id))));
        let jobs = Vec::from_iter(jobs);
        let frame = |job: &Job| {
            let source = &sources[job.source];
            (converter.key(job), &source.path, source.stem(), source.rule.anchor)
        };
        let frames = Vec::from_iter(jobs.iter().map(|it| Vec::from_iter(it.iter().map(frame))));
        let key = Digest::of((&sources[level.source].path, level, scale, frames));
        Self { number, scale, jobs, key }
    }

    pub fn source<'p>(&self, project: &'p Project) -> &'p Source {
        &project.catalog.sources[project.levels[self.number].source]
    }

    pub fn text(&self, project: &Project, converter: &Converter) -> Result<Vec<u8>> {
        let level = &project.levels[self.number];
        let (mut sprites, mut places) = (Vec::new(), Vec::new());
        for (picture, jobs) in level.pictures.iter().zip(&self.jobs) {
            places.push((!jobs.is_empty()).then_some(sprites.len()));
            sprites.extend(sprite(picture, jobs, project, converter)?);
        }
        let objects = level.objects.iter().filter_map(|it| {
            let sprite = it.picture.map_or(Some(Value::Null), |at| places[at].map(Value::from))?;
            let scale = f64::from(it.percent) / 100.0;
            let json = json!({ "sprite": sprite, "at": it.at, "turn": it.turn, "scale": scale, "layer": it.layer, "parameters": it.parameters });
            Some(json)
        });
        let Level { size, cell, parameters, .. } = level;
        let json = json!({
            "format": 1,
            "size": size,
            "cell": cell,
            "cell_pixels": cell.map(|it| self.scale.apply(it)),
            "parameters": parameters,
            "sprites": sprites,
            "objects": Vec::from_iter(objects),
        });
        Ok(format!("{json}\n").into())
    }
}

fn sprite(
    picture: &Picture,
    jobs: &[Job],
    project: &Project,
    converter: &Converter,
) -> Result<Option<Value>> {
    let Some(first) = jobs.first() else { return Ok(None) };
    let sources = &project.catalog.sources;
    let (mut frames, mut anchor) = (Vec::new(), sources[first.source].rule.anchor);
    for job in jobs {
        let (source, result) = (&sources[job.source], converter.fetch(job)?);
        let count = result.frames.len();
        frames.extend((0..count).map(|index| atlas::frame_name(source.stem(), index, count)));
        let files = result.files.iter().filter(|(suffix, _)| count == 0 && suffix != ".json");
        frames.extend(files.map(|(suffix, _)| source.output(suffix)));
        anchor = result.anchor.unwrap_or(anchor);
    }
    Ok(Some(json!({
        "asset": picture.asset,
        "frames": frames,
        "anchor": anchor.map(Fraction::value),
        "scale": first.scale().factor(),
        "mirrored": picture.is_mirrored,
    })))
}
