//! What cargo says of the game's crate.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand};

use super::artifact_kind::ArtifactKind;
use super::project::Project;
use crate::diagnostic::Diagnostic;
use crate::process::Process;

pub const ENGINE: &str = "dropfit-engine";

#[derive(Debug, Default)]
pub struct Manifest {
    pub name: String,
    pub version: String,
    /// The first of its `authors`, without an address.
    pub author: Option<String>,
    pub folder: PathBuf,
    pub workspace: PathBuf,
    /// The workspace's own, and those of its members. Cargo resolves them all together.
    pub workspace_manifests: BTreeSet<PathBuf>,
    /// Each feature, with what it turns on.
    pub features: BTreeMap<String, Vec<String>>,
    /// The package behind each name that the crate uses for a dependency.
    pub dependencies: BTreeMap<String, String>,
    /// The optional dependencies by those names, and whether every target has each.
    pub optional: BTreeMap<String, bool>,
    /// The `features` on its line for the engine.
    pub(super) engine_features: Vec<String>,
    pub artifacts: Vec<ArtifactKind>,
    /// The `required-features` of the artifacts.
    pub(super) required: HashMap<ArtifactKind, Vec<String>>,
    pub(super) default_run: Option<String>,
}

impl Manifest {
    /// Asks cargo, which neither compiles nor fetches anything for this.
    pub(super) fn read(project: &Project) -> Result<Option<Self>, Diagnostic> {
        let folder = &project.layout.krate;
        let named_feature = project.drops.iter().flat_map(|drop| &drop.features).next();
        if folder.join("Cargo.toml").is_file() {
            return Self::ask_cargo(folder.clone()).map(Some);
        } else if let Some((name, place)) = named_feature {
            let note = format!("{place} names the feature `{name}`");
            return Err(Self::missing(project).note(note));
        }
        Ok(None)
    }

    /// The error for a project that needs a crate and has none.
    pub fn missing(project: &Project) -> Diagnostic {
        Diagnostic::error(format!("there is no Cargo.toml in {}", project.layout.krate.display()))
            .help("set `crate` in [game] to the folder of the game's crate")
    }

    fn ask_cargo(folder: PathBuf) -> Result<Self, Diagnostic> {
        let path = folder.join("Cargo.toml");
        let metadata = cargo_workspace(&folder)?;
        let Some(package) = metadata.packages.iter().find(|it| it.manifest_path == path) else {
            let members = metadata.packages.iter().filter_map(|it| it.manifest_path.parent());
            let members: Vec<_> =
                members.map(|it| crate::text::relative(it.as_ref(), &folder)).collect();
            return Err(Diagnostic::error(format!(
                "{} is a workspace, not a crate",
                path.display()
            ))
            .help(format!("set `crate` in [game] to one of its members: {}", members.join(", "))));
        };
        let dependencies =
            package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
        let mut optional = BTreeMap::new();
        for dependency in package.dependencies.iter().filter(|it| it.optional) {
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
            *optional.entry(name.clone()).or_default() |= dependency.target.is_none();
        }
        let members = metadata.packages.iter().map(|it| it.manifest_path.clone());
        let manifests = members.chain([metadata.workspace_root.join("Cargo.toml")]);
        let targets = package.targets.iter();
        let required =
            targets.filter_map(|it| Some((ArtifactKind::of(it)?, it.required_features.clone())));
        Ok(Self {
            workspace_manifests: manifests.map(PathBuf::from).collect(),
            optional,
            required: required.collect(),
            name: package.name.to_string(),
            version: package.version.to_string(),
            author: package.authors.first().and_then(|it| it.split('<').next()).map(String::from),
            folder,
            workspace: metadata.workspace_root.clone().into(),
            features: package.features.clone(),
            engine_features: (dependencies.clone().filter(|it| it.name == ENGINE))
                .flat_map(|it| it.features.clone())
                .collect(),
            dependencies: dependencies
                .map(|it| (it.rename.as_ref().unwrap_or(&it.name).clone(), it.name.clone()))
                .collect(),
            artifacts: package.targets.iter().filter_map(ArtifactKind::of).collect(),
            default_run: package.default_run.clone(),
        })
    }

    /// `features` and all that they turn on, on some target. A dependency's is spelled
    /// `dependency/feature`.
    pub fn expand<'a>(&self, features: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
        self.closure(features, |dependency| self.optional.contains_key(dependency))
    }

    /// As [`Self::expand`], on every target. The rest is for cargo to work out.
    pub fn expand_everywhere<'a>(
        &self,
        features: impl IntoIterator<Item = &'a str>,
    ) -> BTreeSet<String> {
        self.closure(features, |dependency| self.optional.get(dependency) == Some(&true))
    }

    fn closure<'a>(
        &self,
        features: impl IntoIterator<Item = &'a str>,
        is_optional: impl Fn(&str) -> bool,
    ) -> BTreeSet<String> {
        let mut expanded = BTreeSet::new();
        let mut pending: Vec<&str> = features.into_iter().collect();
        while let Some(feature) = pending.pop() {
            // `optional/feature` turns on the dependency, and a feature that is named after it.
            if let Some((dependency, _)) = feature.split_once('/').filter(|it| is_optional(it.0)) {
                expanded.insert(format!("dep:{dependency}"));
                pending.extend(self.features.contains_key(dependency).then_some(dependency));
            }
            if expanded.insert(feature.replace("?/", "/")) {
                pending
                    .extend(self.features.get(feature).into_iter().flatten().map(String::as_str));
            }
        }
        expanded
    }

    /// The name by which the crate knows the engine, if it is an engine game.
    pub fn engine(&self) -> Option<&str> {
        self.dependencies.iter().find(|(_, package)| *package == ENGINE).map(|(name, _)| &**name)
    }

    /// Whether the crate turns on this feature of the engine, always or by one of its own.
    pub fn has_engine_feature(&self, feature: &str) -> bool {
        let forwarded = self.engine().map(|engine| format!("{engine}/{feature}"));
        self.engine_features.iter().any(|it| it == feature)
            || self.features.values().flatten().any(|it| Some(it) == forwarded.as_ref())
    }
}

/// The workspace that `folder` is in. Cargo writes nothing for this, not even a lock file.
pub fn cargo_workspace(folder: &Path) -> Result<Metadata, Diagnostic> {
    let failure = format!("cargo cannot read {}", folder.join("Cargo.toml").display());
    let json = Process::cargo(folder)
        .args(["metadata", "--format-version=1", "--no-deps"])
        .output(&failure)?;
    MetadataCommand::parse(json).map_err(|cause| Diagnostic::error(failure).note(cause.to_string()))
}
