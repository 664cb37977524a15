//! From a device's variant to its compiled file.

use super::Builder;
use crate::compile::{Artifact, Constants, Given, Product, Request};
use crate::diagnostic::{Error, Result};
use crate::load::{Platform, Profile};
use crate::package;
use crate::plan::{Features, Variant};
use crate::store::Digest;

impl Builder<'_> {
    pub(super) fn artifact(&self, profile: &Profile, variant: &Variant) -> Result<Artifact> {
        let (project, manifest) = (self.packager.project, self.packager.manifest);
        self.artifacts.get(self.code_key(profile, variant), || {
            let embedded = self.packager.embedded(profile, variant);
            let request = Request {
                product: self.product(profile)?,
                target: profile.rust_target(),
                features: Features::of(variant, project, profile, manifest),
                given: Given {
                    constants: self.constants(profile, variant),
                    assets: embedded.as_ref().map(Digest::of_our_work),
                },
                post: profile.post.clone(),
            };
            self.compiler.compile(&request, &|| {
                let files = embedded.as_ref().map(|it| self.packager.embedded_files(it));
                Ok(files.transpose()?.into_iter().flatten().map(|it| (it.path, it.bytes)).collect())
            })
        })
    }

    /// Within a run, all that decides a variant's compiled file. It is quicker to make than a request.
    pub(super) fn code_key(&self, profile: &Profile, variant: &Variant) -> Digest {
        let Profile { platform, target, post, artifact, cargo_profile, .. } = profile;
        Digest::of((
            (platform, target, post, artifact.as_ref().map(|(name, _)| name), cargo_profile),
            Vec::from_iter(profile.features.iter().map(|(name, _)| name)),
            Vec::from_iter(variant.drops.keys().copied()),
            self.constants(profile, variant),
            profile.embeds().then(|| self.packager.assets_key(profile, variant)),
        ))
    }

    fn product(&self, profile: &Profile) -> Result<Product> {
        let (project, manifest) = (self.packager.project, self.packager.manifest);
        Ok(match manifest.engine().zip(profile.platform.host()) {
            Some((engine, host)) => Product::Hosted(format!("{engine}/{host}")),
            None => Product::Own {
                kind: manifest.artifact(project, profile).map_err(Error::input)?.clone(),
                profile: profile.cargo_profile.clone(),
            },
        })
    }

    /// An engine game is told nothing: it reads its device from its pack.
    fn constants(&self, profile: &Profile, variant: &Variant) -> Constants {
        match profile.platform {
            Platform::Cargo => package::constants(self.packager.project, profile, variant.class),
            Platform::Libretro | Platform::Web => Constants::new(),
        }
    }
}
