//! From the description of a package to its files, and from those to its bytes.

mod paths;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::midlet::MANIFEST;
use super::{Content, Contents, Embedded, File, Memory, Packager, deflate, served, web, zip};
use crate::assets::Job;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::BudgetOn;
use crate::platform::{PAGE, PackageFormat};
use crate::store::{Body, Digest, LargeFile, read_unchanged};

pub struct Package {
    pub body: Body<'static>,
    pub executable: bool,
    pub measure: Measure,
}

/// All that is known of a package without holding it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measure {
    pub digest: Digest,
    /// The end of its file's name, with the dot.
    pub extension: String,
    pub bytes: u64,
    pub unpacked: u64,
    /// The length of the flash image, if that is what it wraps.
    pub image: Option<u64>,
    /// What a server would send, where the budget is on that.
    pub served: Option<u64>,
    /// What it takes while it runs, where that can be known.
    pub memory: Option<Memory>,
    /// Its manifest, if it is a JAR.
    pub manifest: Option<String>,
    /// Whether a file was compressed in pieces, and so might be a little smaller.
    pub is_in_pieces: bool,
}

impl Measure {
    /// The size that a budget applies to.
    pub fn size(&self, budget_on: BudgetOn) -> u64 {
        self.image.unwrap_or_else(|| match budget_on {
            BudgetOn::Package => self.bytes,
            BudgetOn::Unpacked => self.unpacked,
            BudgetOn::Gzip | BudgetOn::Brotli => {
                self.served.expect("it was measured for this budget")
            }
        })
    }
}

impl Packager<'_> {
    pub fn embedded_files(&self, embedded: &Embedded) -> Result<Vec<File>> {
        self.members(&embedded.0)
    }

    /// The files that a user has once the package is installed. An image follows its ELF file,
    /// which is what debuggers and runners take.
    pub fn unpacked(&self, contents: &Contents) -> Result<Vec<File>> {
        let mut files = held(self.installed(self.plain_files(contents)?, contents)?)?;
        if contents.format.is_image() {
            let Package { body, measure, .. } = self.assemble(contents)?;
            let bytes = body.hold()?;
            files.push(File::new(&format!("{}{}", self.name(), measure.extension), bytes, false));
        }
        Ok(files)
    }

    /// The files of a web package that are the game's own.
    pub fn without_page(&self, contents: &Contents) -> Result<Vec<File>> {
        self.members(&contents.items)
    }

    /// The files of a package as the game reads them, in the order of their paths.
    pub(super) fn plain_files(&self, contents: &Contents) -> Result<Vec<File>> {
        Ok(self.files_and_memory(contents)?.0)
    }

    /// The same, and the memory that an engine game takes.
    fn files_and_memory(&self, contents: &Contents) -> Result<(Vec<File>, Option<Memory>)> {
        let mut files = self.members_of_any_size(&contents.items)?;
        if !contents.is_plain_zip() {
            files = held(files)?;
        }
        if let Some(midlet) = &contents.midlet {
            let (files, heap) = midlet.convert(files, self)?;
            let mut files = in_order(files)?;
            // A reader that streams a JAR looks for its manifest at the start.
            files.sort_by_key(|file| file.path != MANIFEST);
            return Ok((files, Some(heap)));
        }
        if let Some(page) = &contents.page {
            files = in_order(page.added_to(files, contents, self.cache)?)?;
        }
        let memory = Memory::of_engine_game(contents, &files);
        Ok((files, memory))
    }

    /// The same `files` as they lie on a disk or a server.
    fn installed(&self, files: Vec<File>, contents: &Contents) -> Result<Vec<File>> {
        let Some(page) = &contents.page else { return Ok(files) };
        if contents.format == PackageFormat::Html {
            return Ok(vec![File::new(
                PAGE,
                web::one_file(&files, contents.effort, self.cache)?,
                false,
            )]);
        }
        let installed = files.into_iter().map(|file| {
            if !page.ships_deflated(&file.path) {
                return Ok(file);
            }
            let bytes = deflate::stream(&file, contents.effort, self.cache)?;
            Ok(File { is_deflated: true, ..File::new(&(file.path + web::DEFLATED), bytes, false) })
        });
        in_order(installed.collect::<Result<_>>()?)
    }

    /// The files that `items` describe, in the order of their paths.
    pub(super) fn members(&self, items: &[Content]) -> Result<Vec<File>> {
        held(self.members_of_any_size(items)?)
    }

    fn members_of_any_size(&self, items: &[Content]) -> Result<Vec<File>> {
        let jobs = items.iter().flat_map(|content| match content {
            Content::Assets { files, .. } => Vec::from_iter(files.iter().map(|it| &it.job)),
            Content::Atlas { atlas, .. } => atlas.jobs().collect(),
            _ => Vec::new(),
        });
        self.converter.prepare(jobs.cloned().collect())?;

        let mut files = Vec::new();
        for content in items {
            files.extend(self.files(content)?);
        }
        in_order(files)
    }

    fn files(&self, content: &Content) -> Result<Vec<File>> {
        let file = File::new;
        Ok(match content {
            Content::Artifact { path, artifact } => {
                vec![file(path, artifact.main.bytes(self.cache)?, artifact.main.executable)]
            }
            Content::Companion(it) => vec![file(&it.name, it.bytes(self.cache)?, it.executable)],
            Content::Text { path, text } => vec![file(path, text.clone().into(), false)],
            Content::Pack { path, pack } => vec![pack.write(path, self)?],
            Content::Extra { path, file: from, digest, executable } => {
                vec![match LargeFile::at(from, || Some(*digest)) {
                    Some(large) => File::large(path, large, *executable),
                    None => file(path, read_unchanged(from, *digest)?, *executable),
                }]
            }
            Content::Assets { folder, files } => {
                let files = files.iter().map(|it| self.converted(folder, &it.job));
                files.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()
            }
            Content::Level { folder, json } => {
                let (source, text) =
                    (json.source(self.project), json.text(self.project, self.converter)?);
                let file = file(&format!("{folder}{}", source.output(".json")), text, false);
                vec![File { asset: Some(source.path.clone()), ..file }]
            }
            Content::Atlas { folder, atlas } => {
                let files = Mutex::new(Vec::new());
                atlas.write(self.converter, |name, bytes| {
                    let page = file(&format!("{folder}{name}"), bytes, false);
                    let page = File { asset: Some(name), ..page };
                    files.lock().unwrap_or_else(PoisonError::into_inner).push(page);
                    Ok(())
                })?;
                files.into_inner().unwrap_or_else(PoisonError::into_inner)
            }
        })
    }

    /// The files that one source becomes, below `folder`.
    fn converted(&self, folder: &str, job: &Job) -> Result<Vec<File>> {
        let source = &self.project.catalog.sources[job.source];
        let path = |suffix: &str| format!("{folder}{}", source.output(suffix));
        let files = match self.converter.large_copy(job) {
            Some(large) => vec![File::large(&path(""), large, false)],
            None => {
                let files = self.converter.fetch(job)?.files.into_iter();
                files.map(|(suffix, it)| File::new(&path(&suffix), it.into_vec(), false)).collect()
            }
        };
        Ok(files.into_iter().map(|it| File { asset: Some(source.path.clone()), ..it }).collect())
    }

    pub fn assemble(&self, contents: &Contents) -> Result<Package> {
        let ((files, mut memory), mut image_bytes) = (self.files_and_memory(contents)?, None);
        let manifest =
            contents.midlet.as_ref().map(|_| String::from_utf8_lossy(&files[0].bytes).into_owned());
        let has_cuts = files.iter().any(|file| !file.cuts.is_empty());
        let mut files = self.installed(files, contents)?;
        let mut unpacked = files.iter().map(File::length).sum();
        let is_in_pieces = contents.effort == deflate::Effort::InPieces && has_cuts;
        let served = contents.encoding.map(|encoding| {
            files
                .par_iter()
                .map(|file| served::bytes(&file.bytes, encoding, self.cache))
                .sum::<Result<u64>>()
        });
        let (body, executable, extension) = match contents.format {
            PackageFormat::Zip => {
                let extension = if manifest.is_some() { ".jar" } else { ".zip" };
                (zip::write(&files, contents.effort, self.cache)?, false, extension.to_owned())
            }
            PackageFormat::Image(format) => {
                let image = self.image(&contents.artifact().main)?;
                let (bytes, extension) = image.wrapped(format, contents.uf2_family)?;
                unpacked = image.bytes.len() as u64;
                (memory, image_bytes) = (Some(Memory::new(image.ram)), Some(unpacked));
                (Body::Held(bytes.into()), false, extension.to_owned())
            }
            PackageFormat::Raw if files.len() > 1 => {
                let names = Vec::from_iter(files.iter().map(|file| &*file.path)).join(" and ");
                let error = Diagnostic::error(format!("a `raw` package cannot hold both {names}"));
                return Err(Error::input(error.help("use package = \"zip\"")));
            }
            PackageFormat::Raw | PackageFormat::Html => {
                let File { path, bytes, executable, .. } = files.remove(0);
                let extension = path.rfind('.').map_or("", |dot| &path[dot..]);
                (Body::Held(bytes.into()), executable, extension.to_owned())
            }
        };
        let measure = Measure {
            digest: body.digest(),
            extension,
            bytes: body.length(),
            unpacked,
            image: image_bytes,
            served: served.transpose()?,
            memory,
            manifest,
            is_in_pieces,
        };
        Ok(Package { body, executable, measure })
    }
}

fn held(files: Vec<File>) -> Result<Vec<File>> {
    files.into_iter().map(File::held).collect()
}

/// Sorts `files`, and fails if their paths cannot stand side by side.
fn in_order(mut files: Vec<File>) -> Result<Vec<File>> {
    files.sort_by_cached_key(|file| file.path.to_lowercase());
    paths::check(&files).map_err(Error::input)?;
    Ok(files)
}
