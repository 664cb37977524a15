//! The keys of a profile that contradict each other, which only shows once all are inherited.

use super::profile::{PackageFormat, Platform, Profile, Target, WASM};
use super::project::Project;
use crate::diagnostic::{Diagnostic, Problems};

impl Profile {
    pub(super) fn check(&self, project: &Project, problems: &Problems) {
        for &id in self.keep.intersection(&self.drop) {
            let name = &project.drops[id].name;
            problems.push(
                self.origins["keep"]
                    .error(format!("`{name}` is in both `keep` and `drop`"))
                    .note(format!("`drop` is set at {}", self.origins["drop"]))
                    .help("take it out of one; a profile's own list replaces an inherited one"),
            );
        }
        problems.check(self.check_package(project));
        problems.check(self.check_target());
    }

    fn check_package(&self, project: &Project) -> Result<(), Diagnostic> {
        use {PackageFormat::*, Platform::*};
        let has_assets = self.exclude.len() < project.catalog.sources.len();
        let zip = "use package = \"zip\"";
        let (message, help) = match (self.package, self.platform) {
            (Raw, Libretro | Web) => {
                ("a `raw` package is the artifact alone, but an engine game needs its pack", zip)
            }
            (Html, Cargo | Libretro) => (
                "an `html` package is a page of the `web` platform",
                "use package = \"zip\", or platform = \"web\" for an engine game",
            ),
            (Raw | Html, _) if !self.files.is_empty() => {
                ("this kind of package is one file, but `files` adds more", zip)
            }
            (Raw, Cargo) if has_assets && !self.embed => (
                "a `raw` package is the artifact alone, but the game has assets",
                "use package = \"zip\", compile them in with embed = true, or leave them out with exclude = [\"**\"]",
            ),
            _ => return Ok(()),
        };
        Err(self.origins["package"].error(message).help(help))
    }

    fn check_target(&self) -> Result<(), Diagnostic> {
        let is_wasm = matches!(self.rust_target(), Target::Triple(it) if it.starts_with("wasm32"));
        let (message, help) = match self.platform {
            Platform::Web if !is_wasm => {
                ("a browser runs only wasm32", format!("set target = \"{WASM}\" in this profile"))
            }
            Platform::Libretro if is_wasm => {
                ("a libretro core cannot be wasm32", "use platform = \"web\"".to_owned())
            }
            _ => return Ok(()),
        };
        let note = format!("the platform is set at {}", self.origins["platform"]);
        Err(self.origins["target"].error(message).note(note).help(help))
    }
}
