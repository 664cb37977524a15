//! Reads what cargo says it built. No path of an artifact is ever guessed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cargo_metadata::{Message, PackageId};
use serde::{Deserialize, Serialize};

use super::invocation::Invocation;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::ArtifactKind;

/// The features that each package in the artifact was built with.
pub type ActiveFeatures = BTreeMap<String, Built>;

#[derive(Default, Serialize, Deserialize)]
pub struct Built {
    /// Whether it comes from a path, not from a registry or git.
    pub is_local: bool,
    pub features: BTreeSet<String>,
}

pub struct Messages {
    pub artifact: PathBuf,
    pub features: ActiveFeatures,
    /// Of the local packages.
    pub manifests: BTreeSet<PathBuf>,
    pub build_scripts: Vec<BuildScript>,
}

pub struct BuildScript {
    pub out_dir: PathBuf,
    /// Its package's folder, if that is local.
    pub package: Option<PathBuf>,
}

impl Messages {
    pub fn parse(output: &str, invocation: &Invocation, target_dir: &Path) -> Result<Self> {
        let game = invocation.manifest.folder.join("Cargo.toml");
        let mut artifact = None;
        let mut features = ActiveFeatures::new();
        let mut manifests = BTreeMap::new();
        let mut scripts = Vec::new();

        for message in Message::parse_stream(output.as_bytes()).flatten() {
            match message {
                Message::BuildScriptExecuted(script) => scripts.push(script),
                Message::CompilerArtifact(unit) => {
                    let is_local = unit.package_id.repr.starts_with("path+");
                    if is_local {
                        manifests
                            .insert(unit.package_id.clone(), PathBuf::from(&unit.manifest_path));
                    }
                    // Build scripts and macros are built for this machine, with features of their own.
                    let device_dir = target_dir.join(&invocation.toolchain.triple);
                    if unit.filenames.iter().any(|file| file.starts_with(&device_dir)) {
                        let built =
                            features.entry(package_name(&unit.package_id).into()).or_default();
                        built.is_local |= is_local;
                        built.features.extend(unit.features.iter().cloned());
                    }
                    if unit.manifest_path == game {
                        artifact = file_of(unit, invocation.artifact()).or(artifact);
                    }
                }
                _ => {}
            }
        }

        let artifact = artifact.ok_or_else(|| {
            let error = Diagnostic::error(format!("cargo built no `{}`", invocation.artifact()));
            Error::failed(error.help("check that the target supports this kind of artifact"))
        })?;
        let build_scripts = scripts.into_iter().map(|script| BuildScript {
            package: manifests
                .get(&script.package_id)
                .and_then(|it| it.parent())
                .map(Path::to_owned),
            out_dir: script.out_dir.into(),
        });
        let build_scripts = build_scripts.collect();
        Ok(Self { artifact, features, build_scripts, manifests: manifests.into_values().collect() })
    }
}

fn file_of(unit: cargo_metadata::Artifact, kind: &ArtifactKind) -> Option<PathBuf> {
    if ArtifactKind::of(&unit.target).as_ref() != Some(kind) {
        return None;
    }
    let mut files = unit.filenames.into_iter();
    let library =
        files.find(|file| matches!(file.extension(), Some("so" | "dylib" | "dll" | "wasm")));
    unit.executable.or(library).map(PathBuf::from)
}

/// From `URL#name@version`, or from `URL/name#version`.
fn package_name(id: &PackageId) -> &str {
    let (url, fragment) = id.repr.rsplit_once('#').unwrap_or((&id.repr, ""));
    let folder = url.split('?').next().and_then(|path| path.rsplit('/').next());
    fragment.split_once('@').map(|(name, _)| name).or(folder).unwrap_or(url)
}
