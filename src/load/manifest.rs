//! What cargo says of the game's crate, and the checks of the project against it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::path::PathBuf;

use cargo_metadata::{DependencyKind, MetadataCommand};

use super::profile::{Platform, Profile, WASM};
use super::project::Project;
use crate::diagnostic::{Diagnostic, Place, Problems};
use crate::process::Process;

const ENGINE: &str = "dropfit-engine";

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
    artifacts: Vec<ArtifactKind>,
    default_run: Option<String>,
}

/// One of the things that a crate can be built as.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ArtifactKind {
    Bin(String),
    Cdylib,
}

impl ArtifactKind {
    /// The name of its file on this machine, if it is a program.
    pub fn program(&self) -> Option<String> {
        match self {
            Self::Bin(name) => Some(format!("{name}{}", std::env::consts::EXE_SUFFIX)),
            Self::Cdylib => None,
        }
    }
}

/// As the key `artifact` spells it.
impl Display for ArtifactKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bin(name) => write!(f, "bin:{name}"),
            Self::Cdylib => f.write_str("cdylib"),
        }
    }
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
        let failure = format!("cargo cannot read {}", path.display());
        let json = Process::cargo(&folder)
            .args(["metadata", "--format-version=1", "--no-deps"])
            .output(&failure)?;
        let metadata = MetadataCommand::parse(json)
            .map_err(|cause| Diagnostic::error(failure).note(cause.to_string()))?;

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
        let artifacts = package.targets.iter().filter_map(|target| match target {
            _ if target.is_bin() => Some(ArtifactKind::Bin(target.name.clone())),
            _ => target.is_cdylib().then_some(ArtifactKind::Cdylib),
        });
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
            artifacts: artifacts.collect(),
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

    /// What the `cargo` platform builds.
    pub fn artifact(&self, project: &Project) -> Result<&ArtifactKind, Diagnostic> {
        let names = || self.artifacts.iter().map(ToString::to_string);
        let find = |name: &str| names().position(|it| it.eq_ignore_ascii_case(name));
        let default_run = self.default_run.as_ref().and_then(|name| find(&format!("bin:{name}")));
        let chosen = match (&project.artifact, &self.artifacts[..]) {
            (Some((name, place)), _) => find(name).ok_or_else(|| {
                place
                    .error(format!("`{}` has no artifact `{name}`", self.name))
                    .suggest(name, names())
            }),
            (None, []) => Err(Diagnostic::error(format!(
                "`{}` has no bin or cdylib to build",
                self.name
            ))
            .help("add one, or, for an engine game, set platform = \"libretro\" in [defaults]")),
            (None, [_]) => Ok(0),
            (None, _) => default_run.ok_or_else(|| {
                let choices: Vec<_> =
                    names().map(|name| format!("artifact = \"{name}\"")).collect();
                Diagnostic::error(format!("`{}` can be built as more than one artifact", self.name))
                    .help(format!("add one of these lines to [game]:\n{}", choices.join("\n")))
            }),
        };
        chosen.map(|index| &self.artifacts[index])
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
