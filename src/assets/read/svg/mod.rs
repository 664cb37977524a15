//! SVG. Nothing outside the project is looked up, so nothing on this machine affects a build.

mod xml;

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use image::{ImageFormat, RgbaImage};
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{self, FontData, FontFamily, FontKey, ImageKind, Node, Paint, Transform};

use super::{Fonts, MAX_PIXELS, bitmap, check_size, damaged};
use xml::MAX_NESTING;

pub struct Svg(Box<usvg::Tree>);

impl Svg {
    /// Unless it is to be `smooth`, edges are hard wherever the drawing does not say otherwise.
    pub fn parse(bytes: &[u8], fonts: &Fonts, smooth: bool) -> Result<Self, String> {
        let svg = Self(Box::new(tree(bytes, fonts, MAX_NESTING, smooth)?));
        check_size(svg.size(), 1)?;
        Ok(svg)
    }

    pub fn size(&self) -> (u32, u32) {
        self.0.size().to_int_size().dimensions()
    }

    /// The drawing, stretched to this size, with straight alpha.
    pub fn render(&self, width: u32, height: u32) -> Result<RgbaImage, String> {
        check_size((width, height), 1)?;
        let size = self.0.size();
        let scale =
            Transform::from_scale(width as f32 / size.width(), height as f32 / size.height());
        if largest_tile(self.0.root(), scale) > MAX_PIXELS as f32 {
            return Err(format!("a tile of its patterns is past the limit of {MAX_PIXELS} pixels"));
        }
        let mut canvas = Pixmap::new(width, height).expect("the size was checked");
        resvg::render(&self.0, scale, &mut canvas.as_mut());
        let pixels = canvas.take_demultiplied();
        Ok(RgbaImage::from_raw(width, height, pixels).expect("the canvas has this size"))
    }
}

/// `room` is how many levels deep the drawing may go.
fn tree(bytes: &[u8], fonts: &Fonts, room: usize, smooth: bool) -> Result<usvg::Tree, String> {
    let text = xml::decode(bytes);
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(&text, options).map_err(|it| damaged("SVG", it))?;
    let depth = xml::nesting(&document, room)
        .ok_or_else(|| format!("its elements are nested more than {MAX_NESTING} deep"))?;
    xml::check_content(&document)?;

    let supplier = Supplier { fonts, lack: OnceLock::new() };
    let mut resolvers = usvg::Resolvers { font: &supplier, ..Default::default() };
    resolvers.image_href.resolve_string = Box::new(|link, _, _| {
        supplier.refuse(format!("it links to the file {link}; embed the image"))
    });
    resolvers.image_href.resolve_data = Box::new(|mime, data, _, _| {
        embedded(mime, data, fonts, room - depth).map_or_else(
            |cause| supplier.refuse(format!("it embeds an image that is unusable: {cause}")),
            Some,
        )
    });
    let mut options = usvg::Options { font_family: String::new(), ..Default::default() };
    if !smooth {
        options.shape_rendering = usvg::ShapeRendering::CrispEdges;
        options.text_rendering = usvg::TextRendering::OptimizeSpeed;
        options.image_rendering = usvg::ImageRendering::Pixelated;
    }
    let tree = usvg::Tree::from_xmltree(&document, &options, &resolvers);
    let tree = tree.map_err(|cause| damaged("SVG", cause))?;
    supplier.lack.get().cloned().map_or(Ok(tree), Err)
}

/// A bitmap is read here and handed on as a PNG, because the renderer would leave out one that is
/// damaged or mislabelled without a word.
fn embedded(
    mime: &str,
    data: Arc<Vec<u8>>,
    fonts: &Fonts,
    room: usize,
) -> Result<ImageKind, String> {
    match (image::guess_format(&data), mime) {
        (Ok(ImageFormat::Gif), _) => Ok(ImageKind::GIF(data)),
        (Err(_), "image/svg+xml" | "text/plain") => {
            tree(&data, fonts, room, true).map(ImageKind::SVG)
        }
        _ => {
            let mut png = Cursor::new(Vec::new());
            bitmap(&data)?.frames[0].write_to(&mut png, ImageFormat::Png).expect("it is in memory");
            Ok(ImageKind::PNG(png.into_inner().into()))
        }
    }
}

/// In pixels. The renderer allocates the whole tile of a pattern, however little of it shows.
fn largest_tile(group: &usvg::Group, outer: Transform) -> f32 {
    let transform = outer.pre_concat(group.transform());
    let tile = |paint: &Paint| {
        let Paint::Pattern(pattern) = paint else { return 0.0 };
        let (x, y) = transform.pre_concat(pattern.transform()).get_scale();
        pattern.rect().width() * x * pattern.rect().height() * y
    };
    let largest_in = |node: &Node| {
        let mut largest = match node {
            Node::Group(group) => largest_tile(group, transform),
            Node::Path(path) => f32::max(
                path.fill().map_or(0.0, |fill| tile(fill.paint())),
                path.stroke().map_or(0.0, |stroke| tile(stroke.paint())),
            ),
            Node::Image(_) | Node::Text(_) => 0.0,
        };
        node.subroots(|root| largest = largest.max(largest_tile(root, transform)));
        largest
    };
    group.children().iter().map(largest_in).fold(0.0, f32::max)
}

/// Hands the project's fonts to the parser, and notes the first thing that it cannot supply.
struct Supplier<'a> {
    fonts: &'a Fonts,
    lack: OnceLock<String>,
}

impl Supplier<'_> {
    fn refuse<T>(&self, reason: String) -> Option<T> {
        self.lack.get_or_init(|| reason);
        None
    }

    fn no_such_family(&self, font: &usvg::Font) -> String {
        let (problem, remedy) = match font.families().first() {
            Some(FontFamily::Named(name)) if !name.is_empty() => {
                (format!("in the font {name}"), "add that font's TTF or OTF file")
            }
            Some(FontFamily::Named(_)) | None => {
                ("that names no font".into(), "give it a font-family")
            }
            Some(generic) => {
                (format!("in the generic font {generic}"), "give it a font-family by name")
            }
        };
        let held = Vec::from_iter(BTreeSet::from_iter(self.fonts.families())).join(", ");
        let held = if held.is_empty() { held } else { format!(" (the project has {held})") };
        format!("it has text {problem}{held}; {remedy}, or turn the text into paths")
    }
}

impl usvg::FontResolver for Supplier<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        self.fonts.select(font).or_else(|| self.refuse(self.no_such_family(font)))
    }

    fn select_fallback(
        &self,
        letter: char,
        font: &usvg::Font,
        used: &[FontKey],
    ) -> Option<FontKey> {
        let holders = self.fonts.holding(letter, font);
        if holders.is_empty() {
            let letter = super::font::spell(letter);
            return self.refuse(format!("its text has {letter}, which no font of the project has"));
        }
        holders.into_iter().find(|key| !used.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.fonts.data(key)
    }
}
