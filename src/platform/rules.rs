//! The questions that each platform answers.

use serde::{Deserialize, Serialize};

use super::ImageFormat;

pub const WASM: &str = "wasm32-unknown-unknown";
/// The file of a package that a browser opens.
pub const PAGE: &str = "index.html";
/// The script that an ad network puts beside a page, and that no package holds.
pub const MRAID: &str = "mraid.js";

/// No method has a default, so a new platform has to answer each.
pub trait Rules {
    /// The engine's feature for this platform's host. `None` where the crate needs no engine.
    fn engine_host(&self) -> Option<&'static str>;

    /// What to do in its place, for a crate that lacks an engine that it needs.
    fn advice_without_engine(&self) -> Option<String>;

    /// The target of a profile that names none.
    fn default_target(&self) -> Target;

    fn check_target(&self, target: &Target) -> Result<(), Refusal>;

    fn check_format(&self, format: PackageFormat) -> Result<(), Refusal>;

    /// What its package holds, beside the profile's `files`.
    fn members(&self, game: Game) -> Vec<Member>;

    fn player(&self) -> Player;
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Target {
    /// What the crate's cargo configuration says, or else the host.
    #[default]
    Configured,
    Host,
    Triple(String),
}

impl Target {
    pub fn is_wasm(&self) -> bool {
        matches!(self, Self::Triple(triple) if triple.starts_with("wasm32"))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PackageFormat {
    #[default]
    Zip,
    Raw,
    Html,
    /// What an ELF artifact puts into flash.
    Image(ImageFormat),
}

impl PackageFormat {
    pub fn is_image(self) -> bool {
        matches!(self, Self::Image(_))
    }
}

/// Why a platform cannot do what a profile asks, and the remedy.
pub struct Refusal {
    pub message: &'static str,
    pub help: String,
}

impl Refusal {
    pub fn new(message: &'static str, help: impl Into<String>) -> Self {
        Self { message, help: help.into() }
    }

    pub(super) fn needs_pack() -> Self {
        let message =
            "this kind of package is the artifact alone, but an engine game needs its pack";
        Self::new(message, "use package = \"zip\"")
    }

    pub(super) fn has_no_page() -> Self {
        let help = "use package = \"zip\", or platform = \"web\"";
        Self::new("an `html` package is a page of the `web` platform", help)
    }
}

#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub name: &'a str,
    pub version: &'a str,
    /// Cargo's name for the artifact's main file.
    pub artifact: &'a str,
    pub glue: Option<&'a Glue>,
}

/// The script that a wasm module's own dependencies bring to load it, by its name in the artifact.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Glue {
    /// A plain script that defines `load`.
    Miniquad { script: String },
    /// An ES module whose default export takes the wasm.
    WasmBindgen { script: String },
}

/// What starts the game in a page.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Start {
    Engine,
    Glue(Glue),
    /// The project's own page.
    Own,
}

/// A part of a package, with its path there.
pub enum Member {
    /// The artifact's main file. Any others lie beside it.
    Artifact(String),
    Text {
        path: String,
        text: String,
    },
    /// The engine's pack of assets and settings.
    Pack(String),
    /// The assets as files, where the project has them.
    Assets,
    Page(Start),
}

/// Where a package holds the pack of the game `name`.
pub fn pack_path(name: &str) -> String {
    format!("{name}.pak")
}

/// What `dropfit run` plays a package in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Player {
    /// dropfit's own libretro frontend.
    Window,
    /// dropfit's own Java handset, in the same window.
    Handset,
    Browser,
    /// The artifact is a program, unless the package has a page.
    Itself,
}
