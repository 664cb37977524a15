//! The `libretro` platform: a core, its content, and the file that describes it to a frontend.

use super::pak::Pak;
use super::{Content, Edition, Packager};
use crate::compile::Artifact;

pub fn files(packager: &Packager, edition: Edition, core: Artifact) -> Vec<(String, Content)> {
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
        (format!("{name}_libretro.{extension}"), Content::Artifact(core)),
        (format!("{name}_libretro.info"), Content::Text(info)),
        (format!("{name}.pak"), Content::Pak(Pak::describe(packager, edition))),
    ]
}
