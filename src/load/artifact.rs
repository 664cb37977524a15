//! Which of a crate's targets the `cargo` platform builds.

use std::fmt::{self, Display};

use super::{Manifest, Profile, Project};
use crate::diagnostic::Diagnostic;

/// One of the things that a crate can be built as.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ArtifactKind {
    Bin(String),
    Cdylib,
    Example { name: String, is_cdylib: bool },
}

impl ArtifactKind {
    /// `None` for a target that nobody ships, such as a test.
    pub fn of(target: &cargo_metadata::Target) -> Option<Self> {
        let name = target.name.clone();
        let is_cdylib = target.crate_types.contains(&cargo_metadata::CrateType::CDyLib);
        match target {
            _ if target.is_bin() => Some(Self::Bin(name)),
            _ if target.is_example() => Some(Self::Example { name, is_cdylib }),
            _ => is_cdylib.then_some(Self::Cdylib),
        }
    }

    /// The name of its file on this machine, if it is a program.
    pub fn program(&self) -> Option<String> {
        match self {
            Self::Bin(name) | Self::Example { name, is_cdylib: false } => {
                Some(format!("{name}{}", std::env::consts::EXE_SUFFIX))
            }
            Self::Cdylib | Self::Example { .. } => None,
        }
    }

    pub fn is_example(&self) -> bool {
        matches!(self, Self::Example { .. })
    }
}

/// As the key `artifact` spells it.
impl Display for ArtifactKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bin(name) => write!(f, "bin:{name}"),
            Self::Cdylib => f.write_str("cdylib"),
            Self::Example { name, .. } => write!(f, "example:{name}"),
        }
    }
}

impl Manifest {
    /// The one that the profile names, or else the project, or else the crate's own choice.
    pub fn artifact(
        &self,
        project: &Project,
        profile: &Profile,
    ) -> Result<&ArtifactKind, Diagnostic> {
        let Some((name, place)) = profile.artifact.as_ref().or(project.artifact.as_ref()) else {
            return self.default_artifact().ok_or_else(|| self.no_default_artifact());
        };
        let found = self.artifacts.iter().find(|it| it.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let error = place.error(format!("`{}` has no artifact `{name}`", self.name));
            error.suggest(name, self.artifacts.iter().map(ToString::to_string))
        })
    }

    /// The only bin or cdylib, or the bin that `default-run` names.
    pub fn default_artifact(&self) -> Option<&ArtifactKind> {
        match Vec::from_iter(self.artifacts.iter().filter(|it| !it.is_example()))[..] {
            [only] => Some(only),
            _ => {
                let default_run = ArtifactKind::Bin(self.default_run.clone()?);
                self.artifacts.iter().find(|it| **it == default_run)
            }
        }
    }

    fn no_default_artifact(&self) -> Diagnostic {
        let name = &self.name;
        let error = Diagnostic::error(match self.artifacts.iter().all(ArtifactKind::is_example) {
            true => format!("`{name}` has no bin or cdylib to build"),
            false => format!("`{name}` can be built as more than one artifact"),
        });
        let lines = self.artifacts.iter().map(|it| format!("\nartifact = \"{it}\""));
        error.help(match String::from_iter(lines).as_str() {
            "" => {
                "add one, or, for an engine game, set platform = \"libretro\" in [defaults]".into()
            }
            lines => format!("add one of these lines to [game]:{lines}"),
        })
    }
}
