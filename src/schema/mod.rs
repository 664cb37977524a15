//! JSON Schemas of the project file and of a profile, by which editors complete and explain keys.
//!
//! They give each value's usual spelling. The loader accepts more, such as any letter case, and it
//! alone decides what is valid. A test holds their keys to the loader's.

mod profile;
mod project;
mod values;

use std::path::Path;

use crate::diagnostic::Result;
use crate::store::write_file;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Schema {
    /// dropfit.toml
    Project,
    /// A device's profile
    Profile,
}

impl Schema {
    pub fn json(self) -> String {
        let (title, mut schema) = match self {
            Self::Project => ("dropfit project", project::file()),
            Self::Profile => ("dropfit profile", profile::file()),
        };
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["title"] = title.into();
        format!("{schema:#}\n")
    }

    /// Puts a copy of each schema into a project's folder of `profiles`.
    pub fn write_all(profiles: &Path) -> Result<()> {
        [Self::Project, Self::Profile]
            .into_iter()
            .try_for_each(|it| write_file(&profiles.join(it.path()), it.json().as_bytes(), false))
    }

    /// The start of a TOML file that uses the copy, given the way from that file to the `profiles`.
    /// Tombi needs the blank line.
    pub fn directive(self, profiles: &str) -> String {
        format!("#:schema {profiles}/{}\n\n", self.path())
    }

    /// The start of a new file in the folder of `profiles`, if that has a copy.
    pub fn directive_for_profile_in(profiles: &Path) -> Option<String> {
        profiles.join(Self::Profile.path()).is_file().then(|| Self::Profile.directive("."))
    }

    /// Of its copy, from the folder of profiles.
    fn path(self) -> &'static str {
        match self {
            Self::Project => "schemas/project.json",
            Self::Profile => "schemas/profile.json",
        }
    }
}
