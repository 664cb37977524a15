//! What cargo says of the game's crate, and the checks of the project against it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand};

use super::artifact::ArtifactKind;
use super::profile::{Platform, Profile, WASM};
use super::project::Project;
use crate::diagnostic::{Diagnostic, Place, Problems};
use crate::process::Process;

pub const ENGINE: &str = "dropfit-engine";

#[derive(Debug, Default)]
pub struct Manifest {
    pub name: String,
    pub version: String,
    pub folder: PathBuf,
    pub workspace: PathBuf,
    /// Each feature, with what it turns on.
    pub features: BTreeMap<String, Vec<String>>,
    /// The package behind each name that the crate uses for a dependency.
    pub dependencies: BTreeMap<String, String>,
    pub artifacts: Vec<ArtifactKind>,
    pub(super) default_run: Option<String>,
}

impl Manifest {
    /// Asks cargo, which neither compiles nor fetches anything for this.
    pub(super) fn read(project: &Project, problems: &Problems) -> Option<Self> {
        let folder = &project.layout.krate;
        let named_feature = project.drops.iter().flat_map(|drop| &drop.features).next();
        if folder.join("Cargo.toml").is_file() {
            return problems.check(Self::ask_cargo(folder.clone()));
        } else if let Some((name, place)) = named_feature {
            let note = format!("{place} names the feature `{name}`");
            problems.push(Self::missing(project).note(note));
        }
        None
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
        Ok(Self {
            name: package.name.to_string(),
            version: package.version.to_string(),
            folder,
            workspace: metadata.workspace_root.clone().into(),
            features: package.features.clone(),
            dependencies: dependencies
                .map(|it| (it.rename.as_ref().unwrap_or(&it.name).clone(), it.name.clone()))
                .collect(),
            artifacts: package.targets.iter().filter_map(ArtifactKind::of).collect(),
            default_run: package.default_run.clone(),
        })
    }

    /// `features` and all that they turn on. A dependency's is spelled `dependency/feature`.
    pub fn expand<'a>(&self, features: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
        let mut expanded = BTreeSet::new();
        let mut pending: Vec<&str> = features.into_iter().collect();
        while let Some(feature) = pending.pop() {
            if expanded.insert(feature.replace("?/", "/")) {
                pending
                    .extend(self.features.get(feature).into_iter().flatten().map(String::as_str));
                // `dependency/feature` also turns on a feature that is named after the dependency.
                let dependency = feature.split_once('/').map(|(dependency, _)| dependency);
                pending.extend(dependency.filter(|it| self.features.contains_key(*it)));
            }
        }
        expanded
    }

    /// The name by which the crate knows the engine, if it is an engine game.
    pub fn engine(&self) -> Option<&str> {
        self.dependencies.iter().find(|(_, package)| *package == ENGINE).map(|(name, _)| &**name)
    }

    pub(super) fn check(&self, project: &Project, profiles: &[Profile], problems: &Problems) {
        let added: Vec<_> = profiles.iter().flat_map(|profile| &profile.features).collect();
        for (name, place) in &added {
            problems.check(self.check_feature(name, place));
        }

        let ever_on = self.expand(added.iter().map(|(name, _)| &**name).chain(["default"]));
        let dropped: Vec<_> = project.drops.iter().flat_map(|drop| &drop.features).collect();
        for (name, place) in &dropped {
            if problems.check(self.check_feature(name, place)).is_some() && !ever_on.contains(name)
            {
                let warning =
                    place.warning(format!("`{name}` is off already, so this saves nothing"));
                problems.push(warning.help("add it to the crate's default features"));
            }
        }

        let mut defaults = self.features.get("default").into_iter().flatten();
        if let (Some(entry), Some((_, place))) =
            (defaults.find(|it| it.starts_with("dep:")), dropped.first())
        {
            problems.push(
                place
                    .error(format!("dropping a feature would also turn off `{entry}`"))
                    .note("it is listed in `default`, and cargo has no other way to ask for it")
                    .help(format!(
                        "in Cargo.toml, move \"{entry}\" to a feature that `default` lists"
                    )),
            );
        }

        for platform in [Platform::Libretro, Platform::Web] {
            let profile = profiles.iter().find(|profile| profile.platform == platform);
            if let Some(profile) = profile.filter(|_| self.engine().is_none()) {
                problems.push(self.not_on_the_engine(profile));
            }
        }
    }

    /// The error for a profile that asks for one of the engine's hosts, with the keys that work.
    fn not_on_the_engine(&self, profile: &Profile) -> Diagnostic {
        let (host, name) = (profile.platform.host().unwrap_or_default(), &self.name);
        let recipe = match profile.platform {
            Platform::Web => format!(
                "package the crate's own wasm, with the page and the scripts that load it:\n\
                 platform = \"cargo\"\n\
                 target = \"{WASM}\"\n\
                 files = {{ \"index.html\" = \"web/index.html\" }}"
            ),
            _ => "use platform = \"cargo\", which packages the crate's own bin or cdylib\n\
                  if the crate is a libretro core itself, add artifact = \"cdylib\" to [game]"
                .to_owned(),
        };
        profile.origins["platform"]
            .error(format!("`{host}` builds games made with {ENGINE}, and `{name}` is not one"))
            .help(recipe)
    }

    fn check_feature(&self, name: &str, place: &Place) -> Result<(), Diagnostic> {
        let forwarded = self.features.values().flatten().filter(|it| it.contains('/'));
        let known = self.features.keys().cloned().chain(forwarded.map(|it| it.replace("?/", "/")));
        let known: BTreeSet<_> = known.filter(|it| it != "default").collect();
        if known.contains(name) {
            return Ok(());
        }
        Err(place.error(format!("`{}` has no feature `{name}`", self.name)).suggest(name, known))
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
