//! Puts an artifact and assets together as a device's package.
//!
//! A package is first described as [`Contents`]: plain data that says what goes in, and that is
//! cheap to make and to hash. Only a description that the cache has not seen is assembled.

mod assemble;
mod libretro;
mod memory;
mod names;
mod pak;
mod parts;
mod plain;
mod web;
mod zip;

use std::path::PathBuf;
use std::sync::Arc;

pub use assemble::{File, Measure, Package};
pub use libretro::path as core_path;
pub use memory::Memory;
pub use names::update as update_names;
pub use pak::path as pack_path;
pub use parts::{Kind, Part, Parts};
pub use plain::constants;
pub use web::PAGE;

use crate::assets::atlas::Atlas;
use crate::assets::{Converter, Job, Purpose, Wish};
use crate::compile::Artifact;
use crate::diagnostic::{Context, Error, Result};
use crate::load::{
    Asset, BudgetOn, Manifest, PackageFormat, Platform, Profile, Project, Quality, SourceId,
};
use crate::plan::Variant;
use crate::store::{Cache, Digest, Memo, is_executable};

pub struct Packager<'a> {
    pub project: &'a Project,
    pub manifest: &'a Manifest,
    pub assets: Assets,
    pub converter: &'a Converter<'a>,
    pub cache: &'a Cache,
    /// By [`Self::assets_key`].
    pub groups: Memo<Digest, Arc<pak::Groups>>,
}

/// The sources, gathered by name. A list is empty if no device needs it.
pub struct Assets {
    pub for_engine: Vec<Asset>,
    pub for_atlas: Vec<Asset>,
}

/// What a package holds.
#[derive(Hash)]
pub struct Contents {
    format: PackageFormat,
    /// Whether to spend far more time on a slightly smaller zip.
    pub squeezed: bool,
    items: Vec<Content>,
    /// What the artifact's compile was given.
    embedded: Vec<Content>,
}

/// The assets that a compile is given to embed.
#[derive(Hash)]
pub struct Embedded(Vec<Content>);

#[derive(Hash)]
enum Content {
    Artifact {
        path: String,
        artifact: Artifact,
    },
    Text {
        path: String,
        text: String,
    },
    Pak {
        path: String,
        pak: pak::Pak,
    },
    /// The files that one source becomes. A `folder` ends with a slash, unless it is empty.
    Asset {
        folder: String,
        source: String,
        keyed: Keyed,
    },
    Atlas {
        folder: String,
        atlas: Atlas,
    },
    /// One of the profile's `files`.
    Extra {
        path: String,
        file: PathBuf,
        digest: Digest,
        executable: bool,
    },
}

/// A job with the key of its result, so that a description changes when a source does.
struct Keyed {
    job: Job,
    key: Digest,
}

impl std::hash::Hash for Keyed {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

/// One variant of the game on one device.
#[derive(Clone, Copy)]
struct Edition<'a> {
    project: &'a Project,
    profile: &'a Profile,
    variant: &'a Variant,
}

impl Edition<'_> {
    /// What is wanted of `source`, or `None` if it is left out.
    fn wish(self, source: SourceId, purpose: Purpose) -> Option<Wish> {
        let drops = || self.variant.drops.keys().map(|&id| &self.project.drops[id]);
        if self.profile.exclude.contains(&source) || drops().any(|it| it.assets.contains(&source)) {
            return None;
        }
        // A drop further down the ladder overrides an earlier one, and any drop the profile.
        let qualities = drops().rev().filter(|it| it.lowers(source)).map(|it| it.quality);
        let quality =
            qualities.fold(Quality::default(), Quality::lowest).lowest(self.profile.quality);
        let stub = drops().any(|it| it.stub.contains(&source));
        Some(Wish { class: self.variant.class, quality, stub, purpose })
    }
}

impl Packager<'_> {
    pub fn name(&self) -> &str {
        self.project.name.as_ref().unwrap_or(&self.manifest.name)
    }

    /// Within a run, all that decides what becomes of a variant's assets.
    pub fn assets_key(&self, profile: &Profile, variant: &Variant) -> Digest {
        let drops =
            variant.drops.keys().copied().filter(|&id| self.project.drops[id].changes_assets());
        Digest::of((
            profile.platform,
            profile.quality,
            &profile.exclude,
            variant.class,
            Vec::from_iter(drops),
        ))
    }

    /// What `artifact` adds to the size that the profile's budget applies to.
    pub fn code_bytes(&self, profile: &Profile, artifact: &Artifact) -> Result<u64> {
        let counting = (profile.package, profile.budget_on);
        self.cache.record_or(Digest::of_our_work(("code", artifact, counting)), || {
            let bytes = artifact.bytes(self.cache)?;
            let deflated = || Ok::<_, Error>(zip::deflated(&bytes, 0, self.cache)?.len());
            Ok(match counting {
                (PackageFormat::Zip, BudgetOn::Package) => deflated()?,
                (PackageFormat::Html, _) => deflated()?.div_ceil(3) * 4,
                _ => bytes.len(),
            } as u64)
        })
    }

    /// The conversions that this variant's package needs.
    pub fn jobs(&self, profile: &Profile, variant: &Variant) -> Vec<Job> {
        let edition = Edition { project: self.project, profile, variant };
        let job = match profile.platform {
            Platform::Cargo => plain::job,
            Platform::Libretro | Platform::Web => pak::job,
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
        let mut items = match profile.platform {
            Platform::Cargo => plain::contents(self, edition, artifact),
            Platform::Libretro => libretro::contents(self, edition, artifact),
            Platform::Web => web::contents(self, edition, artifact),
        };
        for (path, file) in &profile.files {
            let (digest, executable) =
                (Digest::of_file(file).cannot("read", file)?, is_executable(file));
            items.push(Content::Extra {
                path: path.clone(),
                file: file.clone(),
                digest,
                executable,
            });
        }
        let embedded = self.embedded(profile, variant).map_or_else(Vec::new, |it| it.0);
        Ok(Contents { format: profile.package, squeezed: false, items, embedded })
    }

    /// `None` unless the profile embeds its assets.
    pub fn embedded(&self, profile: &Profile, variant: &Variant) -> Option<Embedded> {
        let edition = Edition { project: self.project, profile, variant };
        profile.embeds().then(|| Embedded(plain::assets(self, edition, "")))
    }

    fn keyed(&self, job: Job) -> Keyed {
        Keyed { key: self.converter.key(&job), job }
    }
}
