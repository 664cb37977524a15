//! The `libretro` platform: a core, its content, and the file that describes it to a frontend.

use super::pak::{self, Pak};
use super::{Content, Edition, Packager};
use crate::compile::Artifact;

/// Where a package holds the core of the game `name`, or the file that describes it.
pub fn path(name: &str, extension: &str) -> String {
    format!("{name}_libretro.{extension}")
}

pub fn contents(packager: &Packager, edition: Edition, core: Artifact) -> Vec<Content> {
    let (name, version) = (packager.name(), &packager.manifest.version);
    let extension = core.name.rsplit('.').next().unwrap_or_default();
    let info = format!(
        "display_name = \"{name}\"\n\
         corename = \"{name}\"\n\
         display_version = \"{version}\"\n\
         categories = \"Game\"\n\
         supported_extensions = \"pak\"\n"
    );
    vec![
        Content::Artifact { path: path(name, extension), artifact: core },
        Content::Text { path: path(name, "info"), text: info },
        Content::Pak { path: pak::path(name), pak: Pak::describe(packager, edition) },
    ]
}
