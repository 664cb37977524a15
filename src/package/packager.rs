//! From a variant's settings to the description of its package.

use std::sync::{Arc, Mutex};

use super::contents::{Content, Contents, Embedded, Keyed};
use super::deflate::{self, Effort};
use super::midlet::{Attributes, Midlet};
use super::pack_writer::{self, PackContents};
use super::wanted::Wanted;
use super::web::Page;
use super::{Image, icon, loose, served};
use crate::assets::{Converter, Job, Purpose, Requirements};
use crate::compile::{Artifact, ArtifactFile};
use crate::diagnostic::{Context, Error, Result};
use crate::load::{Asset, BudgetOn, Manifest, Medium, Project, SourceId, SourceText};
use crate::plan::{AssetSettings, Counting, PageSettings, Settings};
use crate::platform::{Game, Member, MidletKind, PackageFormat, Start};
use crate::store::{Cache, Digest, Memo, is_executable};
use crate::threads::lock;

pub struct Packager<'a> {
    pub project: &'a Project,
    pub manifest: &'a Manifest,
    pub converter: &'a Converter<'a>,
    pub cache: &'a Cache,
    pub(super) assets: Assets,
    /// Whether the game reads more than one pad.
    pub(super) has_pads: bool,
    /// By [`AssetSettings`].
    pub(super) groups: Memo<Digest, Arc<pack_writer::Groups>>,
    /// By source. Few of the many variants ask something new of one.
    keyed: Vec<Mutex<Vec<Asked>>>,
}

/// What a variant has asked of a source, and the job that this comes to.
type Asked = (Requirements, Arc<Keyed>);

/// What a package asks of a source, if it has it.
pub fn requirements(
    project: &Project,
    assets: &AssetSettings,
    source: SourceId,
) -> Option<Requirements> {
    let wanted = Wanted::new(project, assets);
    match assets.for_engine {
        true => pack_writer::requirements(&wanted, source),
        false => wanted.of(source, Purpose::Original),
    }
}

/// The sources, gathered by name. A list is empty if no device needs it.
pub struct Assets {
    pub for_engine: Vec<Asset>,
    pub for_atlas: Vec<Asset>,
}

impl<'a> Packager<'a> {
    pub fn new(
        project: &'a Project,
        manifest: &'a Manifest,
        assets: Assets,
        converter: &'a Converter,
        cache: &'a Cache,
    ) -> Self {
        let keyed = project.catalog.sources.iter().map(|_| Mutex::default()).collect();
        let has_pads = manifest.has_engine_feature("keys");
        Self {
            project,
            manifest,
            converter,
            cache,
            assets,
            has_pads,
            groups: Memo::default(),
            keyed,
        }
    }

    pub fn name(&self) -> &str {
        self.project.name.as_ref().unwrap_or(&self.manifest.name)
    }

    fn title(&self) -> &str {
        self.project.title.as_deref().unwrap_or(self.name())
    }

    /// What a report calls the engine's asset with this `id`.
    pub(super) fn engine_asset_name(&self, id: u32) -> &str {
        let asset = &self.assets.for_engine[id as usize];
        let is_one_file = asset.sources().count() == 1;
        if is_one_file { &self.project.catalog.sources[asset.first()].path } else { &asset.name }
    }

    /// What `artifact` adds to the size that a budget applies to.
    pub fn code_bytes(&self, artifact: &Artifact, counting: Counting) -> Result<u64> {
        let counted = |file: &ArtifactFile| -> Result<u64> {
            let bytes = file.bytes(self.cache)?;
            let deflated = || deflate::whole(&bytes, self.cache).map(|it| it.len());
            if let Some(encoding) =
                counting.budget_on.encoding().filter(|_| !counting.format.is_image())
            {
                return served::bytes(&bytes, encoding, self.cache);
            }
            Ok(match (counting.format, counting.budget_on) {
                (PackageFormat::Zip, BudgetOn::Package) => deflated()?,
                (PackageFormat::Html, _) => deflated()?.div_ceil(3) * 4,
                (PackageFormat::Image(_), _) => self.image(file)?.bytes.len(),
                (PackageFormat::Zip | PackageFormat::Raw, _) => bytes.len(),
            } as u64)
        };
        let key = Digest::of_our_work(("code", artifact, counting));
        self.cache.record_or(key, || artifact.files().map(counted).sum())
    }

    pub(super) fn image(&self, file: &ArtifactFile) -> Result<Image> {
        Image::of(&file.name, &file.untrimmed(self.cache)?)
    }

    /// The conversions that these `variants` need.
    pub fn jobs<'s>(&self, variants: impl IntoIterator<Item = &'s AssetSettings<'s>>) -> Vec<Job> {
        let (project, sources) = (self.project, &self.project.catalog.sources);
        let mut asked = vec![Vec::new(); sources.len()];
        for assets in variants {
            let wanted = Wanted::new(project, assets);
            for (id, asked) in asked.iter_mut().enumerate() {
                let requirements = match assets.for_engine {
                    true => pack_writer::requirements(&wanted, id),
                    false => loose::requirements(project, &wanted, id),
                };
                asked.extend(requirements.filter(|it| !asked.contains(it)));
            }
        }
        let asked =
            asked.into_iter().enumerate().filter(|(id, _)| sources[*id].medium() != Medium::Level);
        asked
            .flat_map(|(id, all)| all.into_iter().map(move |it| Job::new(project, id, it)))
            .collect()
    }

    pub fn describe(&self, settings: &Settings, artifact: Artifact) -> Result<Contents> {
        let Settings { platform, code, assets, device, format, uf2_family, files, page, squeezed } =
            settings;
        let (name, version) = (self.name(), &self.manifest.version);
        let mut items = Vec::from_iter(artifact.companions.iter().cloned().map(Content::Companion));
        let game =
            Game { name, version, artifact: &artifact.main.name, glue: artifact.glue.as_ref() };
        let mut start = None;
        for member in platform.rules().members(game) {
            match member {
                Member::Page(it) => start = Some(it),
                Member::Artifact(path) => {
                    items.push(Content::Artifact { path, artifact: artifact.clone() });
                }
                Member::Text { path, text } => items.push(Content::Text { path, text }),
                Member::Pack(path) => {
                    let device = device.as_ref().expect("only the engine has a pack");
                    items.push(Content::Pack {
                        path,
                        pack: PackContents::describe(self, assets, device),
                    });
                }
                Member::Assets if code.embedded.is_some() => {}
                Member::Assets => {
                    items.extend(loose::describe(
                        self,
                        assets,
                        &self.project.layout.assets_in_package,
                    ));
                }
            }
        }
        for (path, file) in *files {
            let (digest, executable) =
                (Digest::of_file(file).cannot("read", file)?, is_executable(file));
            items.push(Content::Extra {
                path: path.clone(),
                file: file.clone(),
                digest,
                executable,
            });
        }
        let embedded = code.embedded.as_ref().map_or_else(Vec::new, |it| self.embedded(it).0);
        let encoding = code.counting.budget_on.encoding();
        // A server that compresses does it best from the plain files.
        let may_deflate = *format == PackageFormat::Zip && encoding.is_none();
        Ok(Contents {
            encoding,
            page: start.map(|start| self.page(start, page, &items, may_deflate)).transpose()?,
            midlet: code.midlet.map(|kind| self.midlet(kind, page)).transpose()?,
            format: *format,
            uf2_family: *uf2_family,
            effort: if *squeezed { Effort::Squeezed } else { Effort::InPieces },
            items,
            embedded,
        })
    }

    /// An engine game's pack alone, which takes no compile.
    pub fn pack(&self, settings: &Settings) -> Result<Vec<u8>> {
        let device = settings.device.as_ref().expect("only the engine has a pack");
        self.converter.prepare(self.jobs([&settings.assets]))?;
        Ok(PackContents::describe(self, &settings.assets, device).write("", self)?.bytes)
    }

    fn midlet(&self, kind: MidletKind, settings: &PageSettings) -> Result<Midlet> {
        let (title, version) = (self.title().to_owned(), self.manifest.version.clone());
        let vendor = self.manifest.author.clone().unwrap_or_else(|| title.clone());
        Ok(Midlet {
            kind,
            attributes: Attributes { title, vendor, version },
            icon: icon::describe(settings.icon)?,
        })
    }

    fn page(
        &self,
        start: Start,
        settings: &PageSettings,
        items: &[Content],
        may_deflate: bool,
    ) -> Result<Page> {
        let &PageSettings { template, installable, icon } = settings;
        let (mut wasm, mut pack) = (String::new(), None);
        for item in items {
            match item {
                Content::Artifact { path, .. } => wasm.clone_from(path),
                Content::Pack { path, .. } => pack = Some(path.clone()),
                _ => {}
            }
        }
        let template = template.map(|path| SourceText::read(path, &self.project.layout.root));
        Ok(Page {
            name: self.name().to_owned(),
            title: self.title().to_owned(),
            template: template.transpose().map_err(Error::input)?.map(|SourceText(file)| file),
            installable,
            icon: icon::describe(icon)?,
            deflates: may_deflate && start == Start::Engine,
            has_pads: self.has_pads,
            start,
            wasm,
            pack,
        })
    }

    pub fn embedded(&self, assets: &AssetSettings) -> Embedded {
        Embedded(loose::describe(self, assets, ""))
    }

    pub(super) fn keyed(&self, source: SourceId, requirements: Requirements) -> Arc<Keyed> {
        let known = &self.keyed[source];
        if let Some((_, keyed)) = lock(known).iter().find(|(it, _)| *it == requirements) {
            return keyed.clone();
        }
        let job = Job::new(self.project, source, requirements);
        let key =
            Digest::of((self.converter.key(&job), &self.project.catalog.sources[source].path));
        let keyed = Arc::new(Keyed { job, key });
        lock(known).push((requirements, keyed.clone()));
        keyed
    }
}
