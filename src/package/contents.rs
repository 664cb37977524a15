//! The description of a package.

use std::path::PathBuf;
use std::sync::Arc;

use super::deflate::Effort;
use super::midlet::Midlet;
use super::pack_writer;
use super::web::Page;
use crate::assets::atlas::Atlas;
use crate::assets::{Job, LevelJson};
use crate::compile::{Artifact, ArtifactFile};
use crate::load::Encoding;
use crate::platform::PackageFormat;
use crate::store::Digest;

/// What a package holds.
#[derive(Hash)]
pub struct Contents {
    pub(super) format: PackageFormat,
    pub(super) uf2_family: Option<u32>,
    pub(super) effort: Effort,
    /// Set where the budget is on what a server would send.
    pub(super) encoding: Option<Encoding>,
    pub(super) page: Option<Page>,
    pub(super) midlet: Option<Midlet>,
    pub(super) items: Vec<Content>,
    /// What the artifact's compile was given.
    pub(super) embedded: Vec<Content>,
}

impl Contents {
    /// The same, with no file compressed in pieces.
    pub fn whole(self) -> Self {
        let effort = if self.effort == Effort::InPieces { Effort::Whole } else { self.effort };
        Self { effort, ..self }
    }

    /// Whether its files go into a zip as they are, and no step needs one of them whole.
    pub(super) fn is_plain_zip(&self) -> bool {
        self.format == PackageFormat::Zip
            && self.page.is_none()
            && self.midlet.is_none()
            && self.encoding.is_none()
    }

    pub(super) fn artifact(&self) -> &Artifact {
        let artifact = self.items.iter().find_map(|content| match content {
            Content::Artifact { artifact, .. } => Some(artifact),
            _ => None,
        });
        artifact.expect("every platform packages the artifact")
    }
}

/// The assets that a compile is given to embed.
#[derive(Hash)]
pub struct Embedded(pub(super) Vec<Content>);

#[derive(Hash)]
pub(super) enum Content {
    /// Its main file.
    Artifact {
        path: String,
        artifact: Artifact,
    },
    /// One of its other files.
    Companion(ArtifactFile),
    Text {
        path: String,
        text: String,
    },
    Pack {
        path: String,
        pack: pack_writer::PackContents,
    },
    /// The files that these jobs make. A `folder` ends with a slash, unless it is empty.
    Assets {
        folder: String,
        files: Vec<Arc<Keyed>>,
    },
    Level {
        folder: String,
        json: LevelJson,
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

/// A job with a key of its result and its source's name, so that a description changes with either.
pub(super) struct Keyed {
    pub job: Job,
    pub key: Digest,
}

impl std::hash::Hash for Keyed {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.key.0);
    }
}
