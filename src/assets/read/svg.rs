//! SVG. Nothing outside the project is looked up, so nothing on this machine affects a build.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use image::RgbaImage;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::{self, FontData, FontFamily, FontKey, ImageHrefResolver, ImageKind};

use super::{Fonts, bitmap, check_size, damaged};

pub struct Svg(Box<usvg::Tree>);

impl Svg {
    pub fn parse(bytes: &[u8], fonts: &Fonts) -> Result<Self, String> {
        let supplier = Supplier { fonts, lack: OnceLock::new() };
        let mut resolvers = usvg::Resolvers { font: &supplier, ..Default::default() };
        resolvers.image_href.resolve_string = Box::new(|link, _, _| {
            supplier.refuse(format!("it links to the file {link}; embed the image"))
        });
        resolvers.image_href.resolve_data = Box::new(|mime, data, options, resolvers| {
            let image = ImageHrefResolver::default_data_resolver()(mime, data, options, resolvers);
            check_embedded(image).map_or_else(
                |cause| supplier.refuse(format!("it embeds an image that is unusable: {cause}")),
                Some,
            )
        });
        let options = usvg::Options { font_family: String::new(), ..Default::default() };
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let tree = usvg::Tree::from_str(&text, &options, &resolvers);
        let svg = Self(Box::new(tree.map_err(|cause| damaged("SVG", cause))?));
        check_size(svg.size(), 1)?;
        supplier.lack.get().cloned().map_or(Ok(svg), Err)
    }

    pub fn size(&self) -> (u32, u32) {
        self.0.size().to_int_size().dimensions()
    }

    /// The drawing, stretched to this size, with straight alpha.
    pub fn render(&self, width: u32, height: u32) -> Result<RgbaImage, String> {
        check_size((width, height), 1)?;
        let mut canvas = Pixmap::new(width, height).expect("the size was checked");
        let size = self.0.size();
        let (x, y) = (width as f32 / size.width(), height as f32 / size.height());
        resvg::render(&self.0, usvg::Transform::from_scale(x, y), &mut canvas.as_mut());
        let pixels = canvas.take_demultiplied();
        Ok(RgbaImage::from_raw(width, height, pixels).expect("the canvas has this size"))
    }
}

/// The renderer would leave out a damaged image without a word.
fn check_embedded(image: Option<ImageKind>) -> Result<ImageKind, String> {
    let image = image.ok_or("it is damaged or of an unknown format")?;
    if let ImageKind::PNG(bytes) | ImageKind::JPEG(bytes) | ImageKind::WEBP(bytes) = &image {
        bitmap(bytes)?;
    }
    Ok(image)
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
        let family = match font.families().first() {
            Some(FontFamily::Named(name)) => name.clone(),
            generic => generic.map(ToString::to_string).unwrap_or_default(),
        };
        let held = Vec::from_iter(BTreeSet::from_iter(self.fonts.families())).join(", ");
        let held = if held.is_empty() { held } else { format!(" (the project has {held})") };
        let (problem, remedy) = match family.as_str() {
            "" => ("that names no font".into(), "give it a font-family"),
            _ => (format!("in the font {family}"), "add that font's TTF or OTF file"),
        };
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
