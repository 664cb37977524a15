//! Puts an artifact and assets together as a device's package.
//!
//! A package is first described as [`Contents`]: plain data that says what goes in, and that is
//! cheap to make and to hash. Only a description that the cache has not seen is assembled.

mod libretro;
mod names;
mod pak;
mod plain;
mod zip;

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use names::update as update_names;

use crate::assets::{Converter, Depth, Job, Look, Scale};
use crate::compile::Artifact;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::load::{Asset, Manifest, PackageFormat, Platform, Profile, Project, SourceId};
use crate::plan::Variant;
use crate::store::{Cache, Digest, is_executable};

pub struct Packager<'a> {
    pub project: &'a Project,
    pub manifest: &'a Manifest,
    /// The engine's view of the sources; empty if no device needs it.
    pub assets: &'a [Asset],
    pub converter: &'a Converter<'a>,
    pub cache: &'a Cache,
}

/// What a package holds.
#[derive(Hash)]
pub struct Contents {
    format: PackageFormat,
    /// In the order of their paths.
    files: Vec<(String, Content)>,
}

#[derive(Hash)]
enum Content {
    Artifact(Artifact),
    Asset(Keyed),
    Pak(pak::Pak),
    Text(String),
    /// One of the profile's `files`.
    Extra {
        file: PathBuf,
        digest: Digest,
        executable: bool,
    },
}

/// A job with the key of its result, so that a description changes when a source does.
#[derive(Clone, Copy, Hash)]
struct Keyed {
    job: Job,
    key: Digest,
}

/// A file of a package.
pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
    pub executable: bool,
}

pub struct Package {
    pub bytes: Vec<u8>,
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
    /// Its largest files, the largest first.
    pub largest: Vec<Part>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    /// What it takes in the package.
    pub bytes: u64,
}

/// One variant of the game on one device.
#[derive(Clone, Copy)]
struct Edition<'a> {
    project: &'a Project,
    profile: &'a Profile,
    variant: &'a Variant,
}

impl Edition<'_> {
    fn scale(self) -> Scale {
        let class_side = self.project.classes[self.variant.class].side;
        Scale { class_side, art_side: self.project.art_side.unwrap_or(class_side) }
    }

    /// How `source` is to look, or `None` if it is left out.
    fn look(self, source: SourceId) -> Option<Look> {
        let drops = || self.variant.drops.keys().map(|&id| &self.project.drops[id]);
        if self.profile.exclude.contains(&source) || drops().any(|it| it.assets.contains(&source)) {
            return None;
        }
        let scale = self.scale();
        Some(Look {
            scale: if scale.class_side == scale.art_side { Scale::ONE } else { scale },
            depth: Depth { color_bits: self.profile.color_bits.min(24), alpha: self.profile.alpha },
            colors: drops().filter(|it| it.lowers(source)).filter_map(|it| it.colors).min(),
        })
    }
}

impl Packager<'_> {
    pub fn name(&self) -> &str {
        self.project.name.as_ref().unwrap_or(&self.manifest.name)
    }

    /// The conversions that this variant's package needs.
    pub fn jobs(&self, profile: &Profile, variant: &Variant) -> Vec<Job> {
        let edition = Edition { project: self.project, profile, variant };
        let job = match profile.platform {
            Platform::Cargo => plain::job,
            Platform::Libretro => pak::job,
        };
        (0..self.project.catalog.sources.len()).filter_map(|source| job(edition, source)).collect()
    }

    pub fn describe(
        &self,
        profile: &Profile,
        variant: &Variant,
        artifact: Artifact,
    ) -> Result<Contents> {
        let edition = Edition { project: self.project, profile, variant };
        let mut files = match profile.platform {
            Platform::Cargo => plain::files(self, edition, artifact),
            Platform::Libretro => libretro::files(self, edition, artifact),
        };
        for (path, file) in &profile.files {
            let (digest, executable) =
                (Digest::of_file(file).cannot("read", file)?, is_executable(file));
            files.push((path.clone(), Content::Extra { file: file.clone(), digest, executable }));
        }

        // Some systems that will unpack this ignore letter case.
        files.sort_by_cached_key(|(path, _)| path.to_lowercase());
        if let Some([(a, _), (b, _)]) =
            files.array_windows().find(|[a, b]| a.0.eq_ignore_ascii_case(&b.0))
        {
            let error = Diagnostic::error(format!("{a} and {b} would be one file in the package"));
            return Err(Error::input(error.help("rename one of them")));
        }
        Ok(Contents { format: profile.package, files })
    }

    /// The files that `contents` describes.
    pub fn unpacked(&self, contents: &Contents) -> Result<Vec<File>> {
        let jobs = contents.files.iter().flat_map(|(_, content)| match content {
            Content::Asset(asset) => vec![asset.job],
            Content::Pak(pak) => pak.jobs().collect(),
            _ => Vec::new(),
        });
        self.converter.prepare(jobs)?;

        let files = contents.files.iter().map(|(path, content)| {
            let (bytes, executable) = match content {
                Content::Artifact(artifact) => (artifact.bytes(self.cache)?, artifact.executable),
                Content::Asset(asset) => (self.converter.fetch(asset.job)?, false),
                Content::Pak(pak) => (pak.write(self.converter)?, false),
                Content::Text(text) => (text.clone().into_bytes(), false),
                Content::Extra { file, executable, .. } => {
                    (fs::read(file).cannot("read", file)?, *executable)
                }
            };
            Ok(File { path: path.clone(), bytes, executable })
        });
        files.collect()
    }

    pub fn assemble(&self, contents: &Contents) -> Result<Package> {
        const PARTS_KEPT: usize = 5;
        let mut files = self.unpacked(contents)?;
        let unpacked = files.iter().map(|file| file.bytes.len() as u64).sum();
        let (bytes, executable, extension, mut largest) = match contents.format {
            PackageFormat::Zip => {
                let (bytes, parts) = zip::write(&files, self.cache)?;
                (bytes, false, ".zip".to_owned(), parts)
            }
            PackageFormat::Raw => {
                let File { path, bytes, executable } = files.remove(0);
                let extension = path.rfind('.').map_or("", |dot| &path[dot..]).to_owned();
                (bytes, executable, extension, vec![Part { name: path, bytes: unpacked }])
            }
        };
        largest.sort_by_key(|part| std::cmp::Reverse(part.bytes));
        largest.truncate(PARTS_KEPT);
        let digest = Digest::of_bytes(&bytes);
        let measure = Measure { digest, extension, bytes: bytes.len() as u64, unpacked, largest };
        Ok(Package { bytes, executable, measure })
    }

    fn keyed(&self, job: Job) -> Keyed {
        Keyed { job, key: self.converter.key(job) }
    }
}
