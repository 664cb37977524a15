//! One source of an asset: a file in the assets' folder, or a placeholder for one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::model::ModelRule;
use super::pose::Posed;
use super::quality::Quality;
use super::rule::{AssetKind, Rule};
use super::values::Screen;

/// The extensions of the art and sound that dropfit cannot write. It reads only a few of them.
const FOREIGN: [(Medium, &str); 3] = [
    (
        Medium::Image,
        "avif bmp dds exr gif hdr heic heif jfif jpe jxl kra ktx ktx2 pcx psd qoi svgz tga tif tiff xcf",
    ),
    (
        Medium::Sound,
        "aac aif aifc aiff amr au caf flac it m4a mid midi mod mp2 mp3 opus qoa s3m weba wma wv xm",
    ),
    (Medium::Font, "otc ttc"),
];

/// A source's position in the catalog.
pub type SourceId = usize;

#[derive(Clone, Debug)]
pub struct Source {
    /// From the assets' folder, with forward slashes.
    pub path: String,
    pub input: Input,
    /// The files that were drawn for one class, such as `hero@R2.png`, by that class's position.
    pub by_class: BTreeMap<usize, Input>,
    pub rule: Rule,
    pub posed: Option<Posed>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Input {
    File(PathBuf),
    Placeholder { size: Screen, frame: u32, frames: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Png,
    Jpeg,
    WebP,
    Gif,
    Svg,
    Aseprite,
    Font,
    Wav,
    Ogg,
    Mp3,
    Flac,
    Tune,
    Obj,
    Gltf,
    Other,
}

/// What a source is converted as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Medium {
    Image,
    Sound,
    /// Notes for the engine's synthesiser.
    Tune,
    Font,
    Level,
    /// It is copied.
    Data,
}

impl Format {
    pub fn of(path: impl AsRef<Path>) -> Self {
        match path.as_ref().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png" | "apng") => Self::Png,
            Some("jpg" | "jpeg") => Self::Jpeg,
            Some("webp") => Self::WebP,
            Some("gif") => Self::Gif,
            Some("svg") => Self::Svg,
            Some("aseprite" | "ase") => Self::Aseprite,
            Some("ttf" | "otf" | "woff" | "woff2") => Self::Font,
            Some("wav") => Self::Wav,
            Some("ogg" | "oga") => Self::Ogg,
            Some("mp3") => Self::Mp3,
            Some("flac") => Self::Flac,
            Some("tune") => Self::Tune,
            Some("obj") => Self::Obj,
            Some("gltf" | "glb") => Self::Gltf,
            _ => Self::Other,
        }
    }

    /// What it is converted as when nothing is asked of it.
    pub fn medium(self) -> Medium {
        match self {
            Self::Png | Self::Jpeg | Self::WebP | Self::Svg | Self::Aseprite => Medium::Image,
            Self::Wav | Self::Ogg => Medium::Sound,
            Self::Tune => Medium::Tune,
            Self::Font => Medium::Font,
            Self::Gif | Self::Mp3 | Self::Flac | Self::Obj | Self::Gltf | Self::Other => {
                Medium::Data
            }
        }
    }

    pub fn is_model(self) -> bool {
        matches!(self, Self::Obj | Self::Gltf)
    }

    /// For a format that is read but not written: the setting that says what it is to become.
    pub fn setting_to_convert(self) -> Option<&'static str> {
        match self {
            Self::Gif => Some("image_format = \"png\""),
            Self::Mp3 | Self::Flac => Some("sound_format = \"ogg\""),
            _ => None,
        }
    }
}

impl Medium {
    /// The formats that dropfit reads, as a phrase for a remedy.
    pub fn formats(self) -> &'static str {
        match self {
            Self::Image => "PNG, JPEG, WebP, SVG or Aseprite",
            Self::Sound | Self::Tune => "WAV or Ogg Vorbis",
            Self::Font => "TTF, OTF or WOFF",
            Self::Level | Self::Data => "any format",
        }
    }
}

impl Input {
    /// The most pixels that an image may have, in all its frames together.
    pub const MAX_PIXELS: u64 = 8192 * 8192;

    pub fn format(&self) -> Format {
        match self {
            Self::File(path) => Format::of(path),
            Self::Placeholder { .. } => Format::Png,
        }
    }
}

impl Source {
    pub(super) fn new(path: String, input: Input) -> Self {
        Self { path, input, by_class: BTreeMap::new(), rule: Rule::default(), posed: None }
    }

    /// What it is converted as on every device.
    pub fn medium(&self) -> Medium {
        self.medium_at(self.rule.quality)
    }

    /// A format that dropfit cannot write is converted only where `quality` names another.
    pub fn medium_at(&self, quality: Quality) -> Medium {
        match self.input.format() {
            _ if self.rule.kind == AssetKind::Copy => Medium::Data,
            _ if self.rule.kind == AssetKind::Level => Medium::Level,
            _ if self.model().is_some() => Medium::Image,
            _ if self.cell_colors().is_some() => Medium::Data,
            Format::Gif if quality.image_format.is_some() => Medium::Image,
            Format::Mp3 | Format::Flac if quality.sound_format.is_some() => Medium::Sound,
            Format::Font if self.rule.font_size.is_none() => Medium::Data,
            format => format.medium(),
        }
    }

    /// How it is rendered, if it is a model that a rule makes into sprites.
    pub fn model(&self) -> Option<ModelRule> {
        self.rule
            .model
            .filter(|_| self.input.format().is_model() && self.rule.kind != AssetKind::Copy)
    }

    /// Those of the mask that it becomes, if it is a picture that a rule makes into one.
    pub fn cell_colors(&self) -> Option<super::CellColors> {
        let is_picture = self.input.format().medium() == Medium::Image;
        self.rule.cells.filter(|_| is_picture && self.rule.kind != AssetKind::Copy)
    }

    /// Whether it is a font that ships as one, and not as a bitmap font.
    pub fn stays_a_font(&self) -> bool {
        self.input.format() == Format::Font
            && self.rule.font_size.is_none()
            && self.rule.kind != AssetKind::Copy
    }

    /// Whether it is copied only because of its format.
    pub(super) fn is_unread(&self) -> bool {
        self.input.format().medium() == Medium::Data
            && self.medium() == Medium::Data
            && !matches!(self.rule.kind, AssetKind::Copy | AssetKind::Ignore)
    }

    /// What it would be converted as, if it is art or sound that is copied for its format.
    pub fn foreign_medium(&self) -> Option<Medium> {
        let extension = self.extension().strip_prefix('.').filter(|_| self.is_unread())?;
        let is_listed = |list: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(extension));
        FOREIGN.iter().find(|(_, list)| is_listed(list)).map(|(medium, _)| *medium)
    }

    /// Its path without the extension, and with its pose if it has one.
    pub fn stem(&self) -> &str {
        self.posed.as_ref().map_or_else(|| self.file_stem(), |it| &it.stem)
    }

    pub fn file_stem(&self) -> &str {
        let extension = Path::new(&self.path).extension().map_or(0, |it| it.len() + 1);
        &self.path[..self.path.len() - extension]
    }

    /// With the dot.
    pub fn extension(&self) -> &str {
        &self.path[self.file_stem().len()..]
    }

    /// The path of a result whose name ends in `suffix`. One in the source's own format keeps the
    /// source's spelling, such as `.PNG` or `.jpeg`.
    pub fn output(&self, suffix: &str) -> String {
        // One description stands for all the views of a model.
        let path =
            format!("{}{suffix}", if suffix == ".json" { self.file_stem() } else { self.stem() });
        let format = Format::of(&path);
        let keeps_format =
            suffix.starts_with('.') && format != Format::Other && format == self.input.format();
        if self.posed.is_none() && (suffix.is_empty() || keeps_format) {
            self.path.clone()
        } else {
            path
        }
    }
}
