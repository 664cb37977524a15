//! From a source file to pixels, at any scale.

use std::io::Cursor;
use std::sync::OnceLock;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbaImage};
use resvg::{tiny_skia, usvg};

use super::scale::{self, Scale};
use crate::load::Format;

/// The most pixels that an image may have: 8,192 × 8,192.
const MAX_PIXELS: u64 = 1 << 26;

pub enum Picture {
    /// With straight alpha.
    Bitmap(RgbaImage),
    Vector(Box<usvg::Tree>),
}

/// The picture in `bytes`, or why there is none.
pub fn picture(bytes: &[u8], format: Format) -> Result<Picture, String> {
    match format {
        Format::Svg => read_svg(bytes).map(|tree| Picture::Vector(Box::new(tree))),
        _ => read_png(bytes).map(Picture::Bitmap),
    }
}

pub fn read_png(bytes: &[u8]) -> Result<RgbaImage, String> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    reader.limits(Limits::default());
    let decoder = reader.into_decoder().map_err(|cause| cause.to_string())?;
    check_size(decoder.dimensions())?;
    DynamicImage::from_decoder(decoder).map(DynamicImage::into_rgba8).map_err(|it| it.to_string())
}

fn read_svg(bytes: &[u8]) -> Result<usvg::Tree, String> {
    let lacking = Lacking::default();
    let mut resolvers = usvg::Resolvers { font: &lacking, ..Default::default() };
    resolvers.image_href.resolve_string = Box::new(|link, _, _| {
        lacking.0.get_or_init(|| format!("it links to the file {link}; embed the image"));
        None
    });
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let tree = usvg::Tree::from_str(&text, &usvg::Options::default(), &resolvers);
    let tree = tree.map_err(|cause| cause.to_string())?;
    check_size(tree.size().to_int_size().dimensions())?;
    lacking.0.get().cloned().map_or(Ok(tree), Err)
}

/// The first thing outside the project that an SVG asked for. It is never looked up, so that
/// nothing on this machine affects a build.
#[derive(Default)]
struct Lacking(OnceLock<String>);

impl usvg::FontResolver for Lacking {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        let family = font.families().first().map(ToString::to_string).unwrap_or_default();
        self.0
            .get_or_init(|| format!("it has text in the font {family}; turn the text into paths"));
        None
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        None
    }
}

fn check_size((width, height): (u32, u32)) -> Result<(), String> {
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(format!("at {width}x{height} it is past the limit of {MAX_PIXELS} pixels"));
    }
    Ok(())
}

impl Picture {
    pub fn at(&self, scale: Scale) -> RgbaImage {
        match self {
            Self::Bitmap(image) => scale::shrink(image, scale),
            Self::Vector(tree) => {
                let size = tree.size();
                let (width, height) = size.to_int_size().dimensions();
                let (width, height) = (scale.apply(width), scale.apply(height));
                let mut canvas = tiny_skia::Pixmap::new(width, height).expect("no side is zero");
                let (x, y) = (width as f32 / size.width(), height as f32 / size.height());
                resvg::render(tree, usvg::Transform::from_scale(x, y), &mut canvas.as_mut());
                RgbaImage::from_raw(width, height, canvas.take_demultiplied())
                    .expect("the canvas has this size")
            }
        }
    }
}
