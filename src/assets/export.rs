//! Writes every source, converted, into a folder for each class: the work of `dropfit assets`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::atlas::{self, Atlas};
use super::{Converter, Job, LevelJson, Purpose, Requirements, Scale};
use crate::console::Console;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::load::{self, Asset, Medium, Project, Quality, Source};
use crate::store::{Body, Out};

pub struct Request<'a> {
    /// Positions in `Project::classes`.
    pub classes: &'a [usize],
    pub quality: Quality,
    /// The assets that go into atlases, if there are to be any.
    pub packed: Option<&'a [Asset]>,
}

/// What was written for one class.
pub struct Folder {
    pub class: usize,
    pub path: PathBuf,
    pub files: u64,
    pub bytes: u64,
}

impl Request<'_> {
    /// A source that fails does not stop the others, so its error comes beside their folders.
    pub fn write(
        &self,
        project: &Project,
        converter: &Converter,
        console: &Console,
    ) -> Result<(Vec<Folder>, Option<Error>)> {
        let jobs = self.loose_jobs(project);
        converter.fetch_remote(jobs.iter().map(|(job, _)| job));
        let writer =
            Writer { project, out: Out::lock(&project.layout.out)?, files: Mutex::default() };
        let results = console.with_bar(jobs.len(), || {
            let loose = Self::write_loose(&jobs, converter, &writer, console);
            [loose, self.write_atlases(converter, &writer), self.write_levels(converter, &writer)]
        });
        let errors = Vec::from_iter(results.into_iter().filter_map(Result::err));
        let could_write = errors.iter().all(|error| error.kind == ErrorKind::Input);
        Ok((writer.finish(self.classes, could_write)?, Error::join(errors)))
    }

    fn requirements(&self, class: usize, purpose: Purpose) -> Requirements {
        let quality = self.quality;
        Requirements {
            class,
            art_scale: None,
            quality,
            stub: false,
            shrink: false,
            is_embedded: false,
            purpose,
        }
    }

    /// For the sources that stay files of their own, each with its class.
    fn loose_jobs(&self, project: &Project) -> Vec<(Job, usize)> {
        let sources = project.catalog.sources.iter().enumerate();
        let loose = sources.filter(|(_, it)| it.medium() != Medium::Level && !self.is_packed(it));
        let pairs = loose.flat_map(|(id, _)| self.classes.iter().map(move |&class| (id, class)));
        let job = |id, class| Job::new(project, id, self.requirements(class, Purpose::Portable));
        pairs.map(|(id, class)| (job(id, class), class)).collect()
    }

    fn is_packed(&self, source: &Source) -> bool {
        self.packed.is_some() && atlas::holds(source)
    }

    fn write_loose(
        jobs: &[(Job, usize)],
        converter: &Converter,
        writer: &Writer,
        console: &Console,
    ) -> Result<()> {
        let write = |job: &Job, class, suffix: &str, body: Body| {
            let source = &writer.project.catalog.sources[job.source];
            writer.write(class, &source.output(suffix), &source.path, body)
        };
        let (mut others, mut errors) = (Vec::new(), Vec::new());
        for (job, class) in jobs {
            match converter.large_copy(job) {
                Some(large) => {
                    errors.extend(write(job, *class, "", Body::Large(large)).err());
                    console.step_done();
                }
                None => others.push((job, *class)),
            }
        }
        let converted = converter.each(others, |job, &class, result| {
            console.step_done();
            let mut files = result.files.iter();
            files.try_for_each(|(suffix, file)| {
                write(job, class, suffix, Body::Held(file[..].into()))
            })
        });
        Error::all(errors.into_iter().chain(converted.err()))
    }

    fn write_levels(&self, converter: &Converter, writer: &Writer) -> Result<()> {
        let project = writer.project;
        let sources = &project.catalog.sources;
        let pairs = (0..project.levels.len())
            .flat_map(|it| self.classes.iter().map(move |&class| (it, class)));
        let written = pairs.map(|(level, class)| {
            let purpose =
                |id| if self.is_packed(&sources[id]) { Purpose::Frames } else { Purpose::Portable };
            let job = |id| Some(Job::new(project, id, self.requirements(class, purpose(id))));
            let json =
                LevelJson::new(project, level, Scale::of(project, class, None), converter, job);
            let source = json.source(project);
            writer.write(
                class,
                &source.output(".json"),
                &source.path,
                Body::Held(json.text(project, converter)?.into()),
            )
        });
        Error::all(written.filter_map(Result::err))
    }

    fn write_atlases(&self, converter: &Converter, writer: &Writer) -> Result<()> {
        let Some(packed) = self.packed else { return Ok(()) };
        let project = writer.project;
        // All classes in one batch first, so that each source is decoded once.
        let pairs = packed.iter().flat_map(Asset::sources).flat_map(|id| {
            self.classes.iter().map(move |&class| (id, self.requirements(class, Purpose::Frames)))
        });
        let jobs = pairs.flat_map(|(id, requirements)| {
            Job::replaced(project, id, requirements).into_iter().chain([Job::new(
                project,
                id,
                requirements,
            )])
        });
        converter.prepare(jobs.collect())?;
        self.classes.iter().try_for_each(|&class| {
            let requirements = |_| Some(self.requirements(class, Purpose::Frames));
            let atlas = Atlas::new(project, packed, class, converter, requirements);
            atlas.write(converter, |name, file| {
                writer.write(class, &name, "the atlas", Body::Held(file.into()))
            })
        })
    }
}

/// Writes into the classes' folders, and refuses two files of one name.
struct Writer<'a> {
    project: &'a Project,
    out: Out,
    /// By path in lower case, as some file systems compare them.
    files: Mutex<BTreeMap<String, Written>>,
}

struct Written {
    path: String,
    origin: String,
    bytes: u64,
}

impl Writer<'_> {
    fn folder(&self, class: usize) -> String {
        format!("assets/{}/", self.project.classes[class].name)
    }

    fn write(&self, class: usize, name: &str, origin: &str, body: Body) -> Result<()> {
        let path = self.folder(class) + name;
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(first) = files.get(&path.to_lowercase()) {
            return Err(Error::input(load::clash([&first.origin, origin], name)));
        }
        files.insert(
            path.to_lowercase(),
            Written { path: path.clone(), origin: origin.into(), bytes: body.length() },
        );
        drop(files);
        self.out.write_body(&path, &body, false)
    }

    /// Sums up what was written to the folders of `classes`. What an earlier run left there is
    /// removed only if this one `could_write`, so that a full disk leaves the last good files.
    fn finish(mut self, classes: &[usize], could_write: bool) -> Result<Vec<Folder>> {
        let folders: Vec<_> = classes.iter().map(|&class| self.folder(class)).collect();
        let files = self.files.into_inner().unwrap_or_else(PoisonError::into_inner);
        let is_current =
            |path: &str| files.get(&path.to_lowercase()).is_some_and(|file| file.path == path);
        self.out.prune(|path| {
            could_write
                && folders.iter().any(|folder| path.starts_with(folder))
                && !is_current(path)
        })?;

        let folders = classes.iter().zip(&folders).map(|(&class, folder)| {
            let sizes =
                files.values().filter(|file| file.path.starts_with(folder)).map(|file| file.bytes);
            let (path, files) = (self.out.path(folder), sizes.clone().count() as u64);
            Folder { class, path, files, bytes: sizes.sum() }
        });
        Ok(folders.collect())
    }
}
