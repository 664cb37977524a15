//! `dropfit assets`: art and sound alone, for any engine.

use std::time::Instant;

use clap::{Args, ValueEnum};

use super::{Session, keys_as_toml, print};
use crate::assets::export::{Folder, Request};
use crate::assets::{Converter, atlas};
use crate::diagnostic::{Diagnostic, Problems, Result, SourceFile};
use crate::load::{self, Project, Quality, SourceText};
use crate::text::Align::{Left, Right};
use crate::text::{self, counted, grouped};

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit assets
  dropfit assets --class R2 --class R6 --layout atlas --colors 256
  dropfit assets --sample-rate 22050 --channels 1 --sound-format ogg")]
pub struct AssetsArgs {
    /// A class to convert for; may be repeated [default: every class]
    #[arg(long = "class", value_name = "CLASS", value_delimiter = ',')]
    classes: Vec<String>,
    /// How to write the images
    #[arg(long, value_enum, ignore_case = true, default_value = "files")]
    layout: Layout,
    /// The most colours in an image, from 2 to 256
    #[arg(long, value_name = "N")]
    colors: Option<String>,
    /// The screen's bits a pixel; 4 or fewer is grey
    #[arg(long, value_name = "BITS")]
    color_bits: Option<String>,
    /// Dither where colours are reduced
    #[arg(long)]
    dither: bool,
    /// none, binary or full
    #[arg(long)]
    alpha: Option<String>,
    // As a doc comment, rustdoc would take this default for a link.
    #[arg(help = "The colour that `--alpha none` flattens on [default: #000000]")]
    #[arg(long, value_name = "#RRGGBB")]
    matte: Option<String>,
    /// The highest sample rate
    #[arg(long, value_name = "HZ")]
    sample_rate: Option<String>,
    /// The most channels in a sound
    #[arg(long, value_name = "N")]
    channels: Option<String>,
    /// The most bits in a WAV's sample: 8, 16, 24 or 32
    #[arg(long)]
    bits: Option<String>,
    /// wav or ogg [default: each sound's own]
    #[arg(long, value_name = "FORMAT")]
    sound_format: Option<String>,
    /// From 0 to 10
    #[arg(long, value_name = "N")]
    vorbis_quality: Option<String>,
    /// Keep the name of a file that changes format
    #[arg(long)]
    keep_name: bool,
    /// Keep only the `glyphs` of each font, or else printable ASCII
    #[arg(long)]
    subset: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Layout {
    /// Each source under its own path, images as PNG
    Files,
    /// Images packed into pages, with TexturePacker's JSON
    Atlas,
}

impl AssetsArgs {
    /// The flags are read as the keys of the same names, so that both are checked alike.
    fn quality(&self) -> Result<Quality> {
        let flag = |is_set: bool| is_set.then(|| "true".to_owned());
        let text = keys_as_toml(
            &[("matte", &self.matte)],
            &[
                ("colors", &self.colors),
                ("color_bits", &self.color_bits),
                ("dither", &flag(self.dither)),
                ("alpha", &self.alpha),
                ("sample_rate", &self.sample_rate),
                ("channels", &self.channels),
                ("bits", &self.bits),
                ("sound_format", &self.sound_format),
                ("vorbis_quality", &self.vorbis_quality),
                ("keep_name", &flag(self.keep_name)),
                ("subset", &flag(self.subset)),
            ],
        );
        load::quality(SourceText(SourceFile { name: "the flags".into(), text }))
    }

    fn classes(&self, project: &Project, problems: &Problems) -> Vec<usize> {
        let names = || project.classes.iter().map(|class| class.name.as_str());
        for name in
            self.classes.iter().filter(|name| !names().any(|it| it.eq_ignore_ascii_case(name)))
        {
            problems.push(
                Diagnostic::error(format!("there is no class `{name}`")).suggest(name, names()),
            );
        }
        let is_wanted = |name: &str| {
            self.classes.is_empty() || self.classes.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        names().enumerate().filter(|(_, name)| is_wanted(name)).map(|(class, _)| class).collect()
    }
}

pub fn run(args: &AssetsArgs, session: &Session) -> Result<()> {
    let (started, console) = (Instant::now(), session.console);
    let (project, warnings) = load::project(&session.root)?;
    console.diagnostics(&warnings);
    let (quality, sources) = (args.quality()?, &project.catalog.sources);

    let problems = Problems::default();
    let classes = args.classes(&project, &problems);
    let packed = (args.layout == Layout::Atlas).then(|| atlas::assets(&project, &problems));
    if sources.is_empty() {
        let folder = text::relative(&project.layout.assets, &session.root);
        let error = Diagnostic::error(format!("there are no assets in {folder}/"));
        problems.push(error.help("set `assets` in [game] to the folder that holds them"));
    } else if project.art_side.is_none() {
        let warning = Diagnostic::warning("art is not scaled, since `art_side` is not set");
        problems.push(
            warning.help("set it in [game] to the shorter screen side that the art was drawn for"),
        );
    }
    console.diagnostics(&problems.finish()?);

    let cache = project.layout.open_cache()?.with_remote(console)?;
    let converter = Converter::new(&project, &cache, console)?;
    let request = Request { classes: &classes, quality, packed: packed.as_deref() };
    let (folders, failure) = request.write(&project, &converter, console)?;

    let (assets, conversions) = (
        counted(sources.iter().filter(|it| it.is_first_of_its_file()).count(), "asset"),
        counted(converter.conversions(), "conversion"),
    );
    console.status(
        "Finished",
        format_args!("{assets} in {:.1} s: {conversions}", started.elapsed().as_secs_f32()),
    );
    console.diagnostics(&super::placeholders(&project).map(Diagnostic::warning));
    let rows = folders.into_iter().map(|Folder { class, path, files, bytes }| {
        let class = project.classes[class].name.clone();
        [class, grouped(files), grouped(bytes), text::relative(&path, &project.layout.root)]
    });
    let columns = [("class", Left), ("files", Right), ("bytes", Right), ("folder", Left)];
    print(&text::table(columns, rows))?;
    failure.map_or(Ok(()), Err)
}
