//! Tiled's tilesets, and the files that a map names.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::element::Element;
use super::properties;
use crate::load::catalog::Catalog;
use crate::load::document::Parsed;
use crate::load::level::{MAX_CELL, Parameters};
use crate::load::pose::Piece;
use crate::load::source::{Input, Source};
use crate::load::values::MAX_SIDE;
use crate::text;

/// Finds the files that Tiled's files name.
pub struct Links<'a> {
    pub catalog: &'a Catalog,
    pub root: &'a Path,
    /// Those that are no assets of their own.
    pub parts: &'a mut BTreeSet<PathBuf>,
    pub sources: HashMap<&'a Path, &'a Source>,
}

/// An image, or a box of one.
#[derive(Clone)]
pub struct Tile {
    /// From the assets' folder.
    pub path: String,
    pub piece: Piece,
    pub size: [u32; 2],
    /// From its top left corner.
    pub anchor: [f64; 2],
}

pub struct Tileset {
    pub first_id: u32,
    pub element: Element,
    /// The whole image, if the tiles are cut from one, with its colour that stands for clear.
    sheet: Option<(Tile, Option<[u8; 3]>)>,
    images: HashMap<u32, Tile>,
    parameters: HashMap<u32, Parameters>,
}

impl<'a> Links<'a> {
    pub fn new(catalog: &'a Catalog, root: &'a Path, parts: &'a mut BTreeSet<PathBuf>) -> Self {
        let files = catalog.sources.iter().filter_map(|source| match &source.input {
            Input::File(path) => Some((path.as_path(), source)),
            Input::Placeholder { .. } => None,
        });
        Self { catalog, root, parts, sources: files.collect() }
    }

    fn find(&self, origin: &Path, element: &Element, link: &str) -> Parsed<&'a Path> {
        self.catalog.linked(origin, link).ok_or_else(|| {
            let error = element.place.error(format!("`{link}` is not in the assets' folder"));
            error.help("move it there, and have Tiled find it again")
        })
    }

    /// A tileset or a template.
    pub fn part(
        &mut self,
        origin: &Path,
        element: &Element,
        link: &str,
    ) -> Parsed<(&'a Path, Element)> {
        let path = self.find(origin, element, link)?;
        self.parts.insert(path.to_owned());
        Ok((path, Element::read(path, self.root)?))
    }

    /// The image of a tileset, a tile or a layer, if it has one.
    pub fn image(&self, origin: &Path, owner: &Element) -> Parsed<Option<(&'a Path, Tile)>> {
        let (element, link, size) = match owner.child("image") {
            Some(image) => (image, image.get("source"), ["width", "height"]),
            None => (owner, owner.get("image"), ["imagewidth", "imageheight"]),
        };
        let Some(link) = link else { return Ok(None) };
        let path = self.find(origin, element, link)?;
        let name = text::relative(path, self.root);
        let source = self.sources.get(path).ok_or_else(|| {
            element
                .place
                .error(format!("{name} is ignored"))
                .help("take it out of the rule with kind = \"ignore\"")
        })?;
        // The file's own size counts, since Tiled may not have seen it since it was redrawn.
        let size = match imagesize::size(path) {
            Ok(size) => [size.width, size.height].map(|side| side as u32),
            Err(_) => element.sizes(size, 1, MAX_SIDE)?,
        };
        let anchor = [0, 1].map(|axis| source.rule.anchor[axis].value() * f64::from(size[axis]));
        Ok(Some((path, Tile { path: source.path.clone(), piece: Piece::Whole, size, anchor })))
    }
}

impl Tile {
    pub fn anchor_from_centre(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.anchor[axis] - f64::from(self.size[axis]) / 2.0)
    }

    fn cut(&self, corner: [u32; 2], size: [u32; 2], clear_color: Option<[u8; 3]>) -> Self {
        let (piece, anchor) =
            (Piece::Tile { corner, size, clear_color }, size.map(|it| f64::from(it) / 2.0));
        Self { path: self.path.clone(), piece, size, anchor }
    }
}

impl Tileset {
    pub fn read(origin: &Path, mention: &Element, links: &mut Links) -> Parsed<Self> {
        let (origin, element) = match mention.get("source") {
            Some(link) => links.part(origin, mention, link)?,
            None => (origin, mention.clone()),
        };
        let sheet = links.image(origin, &element)?.map(|(path, sheet)| {
            links.parts.insert(path.to_owned());
            let color = element
                .child("image")
                .and_then(|it| it.get("trans"))
                .or(element.get("transparentcolor"));
            let color =
                color.and_then(|it| u32::from_str_radix(it.trim_start_matches('#'), 16).ok());
            (sheet, color.map(u32::to_be_bytes).map(|[_, color @ ..]| color))
        });
        let (mut images, mut parameters) = (HashMap::new(), HashMap::new());
        for tile in element.all("tile") {
            let id = tile.number("id")?.unwrap_or(0);
            parameters.insert(id, properties(tile)?);
            if let Some((_, image)) = links.image(origin, tile)? {
                let [x, y, width, height] =
                    tile.sizes(["x", "y", "width", "height"], 0, MAX_SIDE)?;
                let is_whole = width.min(height) == 0 || [width, height] == image.size;
                images.insert(
                    id,
                    if is_whole { image } else { image.cut([x, y], [width, height], None) },
                );
            }
        }
        Ok(Self {
            first_id: mention.number("firstgid")?.unwrap_or(1),
            element,
            sheet,
            images,
            parameters,
        })
    }

    pub fn parameters(&self, id: u32) -> Parameters {
        self.parameters.get(&id).cloned().unwrap_or_default()
    }

    pub fn tile(&self, id: u32) -> Parsed<Option<Tile>> {
        let Some((sheet, clear_color)) = &self.sheet else {
            return Ok(self.images.get(&id).cloned());
        };
        let size = self.element.sizes(["tilewidth", "tileheight"], 1, MAX_CELL)?;
        let [margin, spacing] = self.element.sizes(["margin", "spacing"], 0, MAX_CELL)?;
        let [columns, rows] = [0, 1].map(|axis| {
            (sheet.size[axis] + spacing).saturating_sub(margin) / (size[axis] + spacing)
        });
        Ok((id < columns.saturating_mul(rows)).then(|| {
            let corner = [(id % columns, size[0]), (id / columns, size[1])];
            sheet.cut(corner.map(|(at, side)| margin + at * (side + spacing)), size, *clear_color)
        }))
    }
}
