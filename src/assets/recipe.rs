//! Decides what is to become of a source. A recipe holds only what matters to its kind of file,
//! so that two requirements with the same result share one conversion.

use std::sync::Arc;

use super::recompress::Keep;
use super::reduce::Look;
use super::scale::Scale;
use super::sound::{self, Container};
use crate::load::{
    Alpha, AssetKind, CellColors, Format, Fraction, Input, Medium, ModelRule, Pose, Project,
    Quality, Screen, SoundFormat, Source, SourceId,
};
use crate::text;

/// What a class and a device ask of a source.
#[derive(Clone, Copy, PartialEq)]
pub struct Requirements {
    /// A position in `Project::classes`.
    pub class: usize,
    /// It takes the place of the class's scale, and of the files drawn for the class.
    pub art_scale: Option<Fraction>,
    /// The source's own rule comes on top of this.
    pub quality: Quality,
    /// Whether silence or a clear image will do.
    pub stub: bool,
    /// Whether time is spent on making files smaller, where that loses nothing.
    pub shrink: bool,
    /// Whether the files go to the compile, and not beside the artifact.
    pub is_embedded: bool,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// A file for code that names it: it keeps its format, unless a format is asked for.
    Original,
    /// Files that any engine reads: images become PNG.
    Portable,
    /// Single frames for an atlas or a pack, which choose palettes themselves, and sounds as the
    /// engine plays them.
    Frames,
}

/// One conversion.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub source: SourceId,
    pub(super) input: Input,
    pub(super) recipe: Recipe,
    /// The keys that would change the source, if it were not copied for its format.
    pub(super) unmet_keys: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    Copy,
    /// A PNG stays the image that it is, in fewer bytes.
    Recompress(Keep),
    Image(ImageRecipe),
    Sound {
        settings: sound::Settings,
        keeps_name: bool,
    },
    Score,
    Cells(CellColors),
    Font(FontRecipe),
    /// A font stays a font, with only these characters, or else with printable ASCII.
    Subset(Option<Arc<str>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageRecipe {
    pub scale: Scale,
    /// Whether the file was drawn for this class, and so has its size already.
    pub is_special: bool,
    pub kind: AssetKind,
    /// Whether the user chose that kind, and so needs no advice on it.
    pub states_kind: bool,
    pub solid: Option<[u8; 3]>,
    pub tile: Option<Screen>,
    pub look: Look,
    pub stub: bool,
    pub form: Form,
    pub recompress: Option<Keep>,
    pub pose: Option<Pose>,
    pub model: Option<ModelRule>,
    /// The one that a rule states, if there is a pose, which may move it.
    pub anchor: Option<[Fraction; 2]>,
    /// Whether it is the view of a model that comes with a file of its anchor.
    pub tells_anchor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// One file in this format, under the source's name.
    File(Format),
    /// A PNG for each frame.
    Pngs,
    /// A PNG and a description for each frame, or for each cell of a sheet.
    Frames,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FontRecipe {
    pub scale: Scale,
    pub size: u32,
    pub glyphs: Arc<str>,
    pub look: Look,
    /// The name of its page's file; `None` for a frame for each glyph.
    pub page: Option<String>,
    pub recompress: Option<Keep>,
}

impl Job {
    pub fn new(project: &Project, id: SourceId, requirements: Requirements) -> Self {
        Self::for_source(project, (id, &project.catalog.sources[id]), requirements)
    }

    /// For a source that the catalog need not have. The id is that of one with the same file.
    pub fn for_source(
        project: &Project,
        (id, source): (SourceId, &Source),
        requirements: Requirements,
    ) -> Self {
        Self::of(
            project,
            (id, source),
            requirements.special(source).unwrap_or(&source.input),
            requirements,
        )
    }

    /// The job that a file drawn for this class takes the place of, if there is such a file.
    pub(super) fn replaced(
        project: &Project,
        id: SourceId,
        requirements: Requirements,
    ) -> Option<Self> {
        let source = &project.catalog.sources[id];
        requirements
            .special(source)
            .map(|_| Self::of(project, (id, source), &source.input, requirements))
    }

    /// The scale that its picture has, beside the source art.
    pub fn scale(&self) -> Scale {
        if let Recipe::Image(recipe) = self.recipe { recipe.scale } else { Scale::ONE }
    }

    /// Whether it shrinks an image as one picture, and not cell by cell.
    pub(super) fn shrinks_whole(&self) -> bool {
        matches!(self.recipe, Recipe::Image(it) if it.shrinks() && it.tile.is_none() && it.pose.is_none())
    }

    /// Its input as the user knows it.
    pub(super) fn name(&self, project: &Project) -> String {
        match &self.input {
            Input::File(path) => text::relative(path, &project.layout.root),
            Input::Placeholder { .. } => project.catalog.sources[self.source].path.clone(),
        }
    }

    /// Why the pixels of its `source` are no longer found where they were, if they are not.
    pub(super) fn change_of_layout(&self, source: &Source) -> Option<&'static str> {
        let Recipe::Image(recipe) = self.recipe else { return None };
        match recipe.form {
            _ if recipe.pose.is_some() => None,
            Form::Frames => Some("packed with other images"),
            _ if recipe.scale != Scale::ONE => Some("scaled"),
            Form::Pngs if source.input.format() != Format::Png => Some("renamed"),
            Form::Pngs | Form::File(_) => None,
        }
    }

    fn of(
        project: &Project,
        (id, source): (SourceId, &Source),
        input: &Input,
        requirements: Requirements,
    ) -> Self {
        let scale = Scale::of(project, requirements.class, requirements.art_scale);
        let quality = source.rule.quality.lowest(requirements.quality);
        let medium = match requirements.purpose {
            // A pack's assets are of the same media on every device.
            Purpose::Frames => source.medium(),
            Purpose::Original | Purpose::Portable => source.medium_at(quality),
        };
        let cells = source.cell_colors().filter(|_| requirements.purpose == Purpose::Frames);
        let recipe = match medium {
            Medium::Data if cells.is_some() => Recipe::Cells(cells.unwrap_or_default()),
            // A placeholder has no file to copy, so one is drawn.
            Medium::Data if matches!(input, Input::Placeholder { .. }) => {
                let requirements = Requirements {
                    quality: Quality::default(),
                    purpose: Purpose::Original,
                    ..requirements
                };
                image(source, input, Scale::ONE, quality, requirements)
            }
            Medium::Data if source.stays_a_font() && quality.subsets() => {
                Recipe::Subset(source.rule.glyphs.clone())
            }
            Medium::Tune if requirements.purpose == Purpose::Frames => Recipe::Score,
            Medium::Data | Medium::Tune | Medium::Level => Recipe::Copy,
            Medium::Image => image(source, input, scale, quality, requirements),
            Medium::Sound => sound(source, input, quality, requirements),
            Medium::Font => font(source, scale, requirements),
        };
        let scaling_key = if requirements.art_scale.is_some() { "art_scale" } else { "art_side" };
        let unmet_keys = match medium {
            Medium::Data => unmet_keys(source, (scaling_key, scale), quality),
            _ => Vec::new(),
        };
        Self { source: id, input: input.clone(), recipe, unmet_keys }
    }
}

impl Recipe {
    /// Whether it needs the source's file alone, and never warns of it.
    pub fn is_passing_on(&self) -> bool {
        matches!(self, Self::Copy | Self::Recompress(_))
    }

    /// What must be kept of the PNGs that it makes, if they are to be compressed again.
    pub fn recompress(&self) -> Option<Keep> {
        match self {
            Self::Recompress(keep) => Some(*keep),
            Self::Image(recipe) => recipe.recompress,
            Self::Font(recipe) => recipe.recompress,
            Self::Copy | Self::Sound { .. } | Self::Score => None,
            Self::Cells(_) | Self::Subset(_) => None,
        }
    }
}

impl ImageRecipe {
    /// Whether what was drawn is shown with fewer pixels.
    pub fn shrinks(&self) -> bool {
        self.scale.for_bitmaps() != Scale::ONE && !self.is_special && !self.stub
    }
}

impl Requirements {
    /// How `source` is to look, with the palette that [`Purpose::Frames`] leaves to its caller.
    pub fn look(self, source: &Source) -> Look {
        let look = Look::new(source.rule.quality.lowest(self.quality));
        match source.rule.kind {
            kind if kind.holds_values() => Look::FULL,
            AssetKind::Pixel => Look { own_colors: look.colors.is_some(), ..look },
            _ => look,
        }
    }

    /// The file that was drawn for this class, if it is to be used.
    fn special(self, source: &Source) -> Option<&Input> {
        source.by_class.get(&self.class).filter(|_| self.art_scale.is_none())
    }

    /// Frames are never shipped as they are, so they gain nothing.
    fn recompress(self, source: &Source) -> Option<Keep> {
        let keep = match source.rule.kind {
            kind if kind.holds_values() => Keep::Samples,
            AssetKind::Smooth if source.rule.states_kind => Keep::Colors,
            _ if self.is_embedded => Keep::UnusualSamples,
            _ => Keep::Colors,
        };
        (self.shrink && self.purpose != Purpose::Frames).then_some(keep)
    }

    fn own_look(self, source: &Source) -> Look {
        let look = self.look(source);
        if self.purpose == Purpose::Frames {
            Look { colors: None, own_colors: false, ..look }
        } else {
            look
        }
    }
}

fn unmet_keys(
    source: &Source,
    (scaling_key, scale): (&'static str, Scale),
    quality: Quality,
) -> Vec<&'static str> {
    let keys: &[_] = match source.foreign_medium() {
        Some(Medium::Image) => &[
            (scaling_key, scale.for_bitmaps() != Scale::ONE),
            ("tile", source.rule.tile.is_some()),
            ("colors", quality.colors.is_some()),
            ("color_bits", quality.color_bits() < 24),
            ("alpha", quality.alpha() != Alpha::Full),
            ("image_format", quality.image_format.is_some()),
        ],
        Some(Medium::Sound) => &[
            ("sound_format", quality.sound_format.is_some()),
            ("sample_rate", quality.sample_rate.is_some()),
            ("channels", quality.channels.is_some()),
            ("bits", quality.bits.is_some()),
            ("vorbis_quality", quality.vorbis_quality.is_some()),
        ],
        Some(Medium::Font) => &[
            ("font_size", source.rule.font_size.is_some()),
            ("glyphs", source.rule.glyphs.is_some()),
            ("subset", quality.subsets()),
        ],
        Some(Medium::Tune | Medium::Level | Medium::Data) | None => &[],
    };
    keys.iter().filter(|(_, is_set)| *is_set).map(|(key, _)| *key).collect()
}

fn image(
    source: &Source,
    input: &Input,
    scale: Scale,
    quality: Quality,
    requirements: Requirements,
) -> Recipe {
    let (format, is_special) = (source.input.format(), *input != source.input);
    let is_bitmap =
        matches!(input, Input::File(path) if Format::of(path) != Format::Svg) && !format.is_model();
    let scale = if is_bitmap && !is_special { scale.for_bitmaps() } else { scale };
    let is_editable = matches!(format, Format::Svg | Format::Aseprite);
    let form = match requirements.purpose {
        Purpose::Frames => Form::Frames,
        _ if source.posed.is_some() => Form::Pngs,
        Purpose::Original if quality.image_format.is_none() || format == Format::Png => {
            Form::File(format)
        }
        _ if quality.keeps_name() => Form::File(Format::Png),
        Purpose::Original | Purpose::Portable => Form::Pngs,
    };
    let look = match form {
        // A JPEG only grows from a palette or from banding.
        Form::File(Format::Jpeg) => Look::FULL,
        _ => requirements.own_look(source),
    };
    let is_unchanged = is_editable || (scale == Scale::ONE || is_special) && look == Look::FULL;
    let is_own_file = matches!(input, Input::File(_)) && form == Form::File(input.format());
    let is_png = matches!(form, Form::File(Format::Png) | Form::Pngs);
    let recompress = requirements.recompress(source).filter(|_| is_png);
    if is_own_file && is_unchanged && !requirements.stub {
        return recompress.map_or(Recipe::Copy, Recipe::Recompress);
    }
    let (rule, stub) = (&source.rule, requirements.stub);
    Recipe::Image(ImageRecipe {
        scale,
        is_special,
        kind: rule.kind,
        states_kind: rule.states_kind,
        solid: rule.solid,
        tile: rule.tile,
        look,
        stub,
        form,
        recompress,
        pose: source.pose(),
        model: source.model(),
        anchor: (rule.states_anchor && source.posed.is_some()).then_some(rule.anchor),
        tells_anchor: source.model().is_some() && source.is_first_of_its_file(),
    })
}

fn sound(source: &Source, input: &Input, quality: Quality, requirements: Requirements) -> Recipe {
    let quality = if requirements.purpose == Purpose::Frames { playable(quality) } else { quality };
    let own = |format| if format == Format::Ogg { Container::Ogg } else { Container::Wav };
    let container = match quality.sound_format {
        Some(SoundFormat::Ogg) => Container::Ogg,
        Some(SoundFormat::Wav) => Container::Wav,
        None => own(source.input.format()),
    };
    let settings = sound::Settings {
        container,
        sample_rate: quality.sample_rate,
        channels: quality.channels,
        bits: quality.bits.filter(|_| container == Container::Wav),
        vorbis_quality: quality.vorbis_quality.filter(|_| container == Container::Ogg),
        silent: requirements.stub,
        repack: requirements.shrink && container == Container::Ogg,
    };
    let unchanged = sound::Settings {
        container: own(input.format()),
        sample_rate: None,
        channels: None,
        bits: None,
        vorbis_quality: None,
        silent: false,
        ..settings
    };
    let is_written = input.format().medium() == Medium::Sound;
    if requirements.purpose == Purpose::Original && is_written && settings == unchanged {
        Recipe::Copy
    } else {
        Recipe::Sound { settings, keeps_name: quality.keeps_name() }
    }
}

/// Within what the engine's mixer plays, whatever format a rule asks for.
fn playable(quality: Quality) -> Quality {
    let mixer = Quality {
        sound_format: Some(SoundFormat::Wav),
        sample_rate: Some(crate::score::SAMPLE_RATE),
        channels: Some(1),
        bits: Some(16),
        ..Quality::default()
    };
    mixer.lowest(quality)
}

fn font(source: &Source, scale: Scale, requirements: Requirements) -> Recipe {
    let name = source.stem().rsplit('/').next().unwrap_or_default();
    Recipe::Font(FontRecipe {
        scale,
        size: source.rule.font_size.unwrap_or_default(),
        glyphs: source.rule.glyphs.clone().unwrap_or_else(|| String::from_iter(' '..='~').into()),
        look: requirements.own_look(source),
        page: (requirements.purpose != Purpose::Frames).then(|| format!("{name}.png")),
        recompress: requirements.recompress(source),
    })
}
