//! The `libretro` platform: a core, its content, and the file that describes it to a frontend.

use super::pak::Pak;
use super::{Content, Edition, Packager};
use crate::compile::Artifact;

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
        Content::Artifact { path: format!("{name}_libretro.{extension}"), artifact: core },
        Content::Text { path: format!("{name}_libretro.info"), text: info },
        Content::Pak { path: format!("{name}.pak"), pak: Pak::describe(packager, edition) },
    ]
}
