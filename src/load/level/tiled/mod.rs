//! A map from Tiled as a level: each tile and each object lies where Tiled draws it.

mod element;
mod grid;
mod tileset;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::pictures::too_many_objects;
use super::{Draft, DraftObject, MAX_DISTANCE, MAX_OBJECTS, Parameters, Steps, Subject};
use crate::load::catalog::Catalog;
use crate::load::document::Parsed;
use crate::load::pose::{Pose, turned};
use element::Element;
use grid::Grid;
use tileset::{Links, Tile, Tileset};

/// Of all objects together, each of which repeats those of its layer and its tile.
const MAX_PARAMETER_MEGABYTES: usize = 64;

/// The highest bits of a tile's id.
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
const TURNED_A_THIRD: u32 = 1 << 28;

struct Reader<'a> {
    path: &'a Path,
    links: Links<'a>,
    grid: Grid,
    steps: Steps,
    tilesets: Rc<[Tileset]>,
    /// Each one's object and tilesets, by its link.
    templates: HashMap<String, (Element, Rc<[Tileset]>)>,
    next_layer: i16,
    parameter_bytes: usize,
    objects: Vec<DraftObject>,
}

/// What a layer's objects have from it, and from the groups that it is in.
#[derive(Clone, Default)]
struct Layer {
    number: i16,
    offset: [f64; 2],
    /// 0 if it is hidden.
    opacity: f64,
    parameters: Parameters,
}

/// `None` if the file is a tileset or a template, which thereby joins the `parts`.
pub(super) fn read(
    path: &Path,
    catalog: &Catalog,
    root: &Path,
    parts: &mut BTreeSet<PathBuf>,
) -> Parsed<Option<Draft>> {
    let map = Element::read(path, root)?;
    if matches!(&*map.tag, "tileset" | "template") {
        parts.insert(path.to_owned());
        return Ok(None);
    }
    if map.get("tilewidth").is_none() {
        let error = map.place.error("this is not a map from Tiled");
        return Err(error.help("narrow the rule that has kind = \"level\""));
    }
    let mut parameters = properties(&map)?;
    let mut step = |name, unit: f64, most| {
        parameters.remove(name).map_or(Ok(1), |value| {
            let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
            let step =
                number.map(|it| (it * unit).round() as u32).filter(|it| (1..=most).contains(it));
            step.ok_or_else(|| {
                map.error(format!(
                    "`{name}` must be from {} to {}",
                    1.0 / unit,
                    f64::from(most) / unit
                ))
            })
        })
    };
    let steps =
        Steps { degrees: step("turn_step", 1.0, 360)?, percent: step("scale_step", 100.0, 100)? };
    let mut links = Links::new(catalog, root, parts);
    let (grid, tilesets) = (Grid::read(&map)?, tilesets(path, &map, &mut links)?);
    let (templates, next_layer, parameter_bytes, objects) = Default::default();
    let mut reader = Reader {
        path,
        links,
        grid,
        steps,
        tilesets,
        templates,
        next_layer,
        parameter_bytes,
        objects,
    };
    reader.layers(&map, &Layer { opacity: 1.0, ..Layer::default() })?;
    let Reader { grid, objects, .. } = reader;
    Ok(Some(Draft { size: grid.extent(), cell: grid.cell, parameters, objects }))
}

fn tilesets(origin: &Path, owner: &Element, links: &mut Links) -> Parsed<Rc<[Tileset]>> {
    owner.all("tileset").map(|it| Tileset::read(origin, it, links)).collect()
}

/// Its custom properties, and its class as `class`.
fn properties(owner: &Element) -> Parsed<Parameters> {
    let class = owner.get("class").or(owner.get("type"));
    let mut parameters = Parameters::from_iter(class.map(|it| ("class".to_owned(), it.into())));
    for property in owner.child("properties").unwrap_or(owner).all("property") {
        let text = property.attributes.get("value").unwrap_or(&property.text).as_str();
        let value = match property.get("type") {
            Some("int" | "object") => property.number::<i32>("value")?.unwrap_or(0).into(),
            Some("float") => number(property.number("value")?.unwrap_or(0.0)),
            Some("bool") => (text == "true").into(),
            Some("class" | "list") => continue,
            _ => text.into(),
        };
        parameters.insert(property.get("name").unwrap_or_default().to_owned(), value);
    }
    Ok(parameters)
}

fn number(value: f64) -> Value {
    if value.fract() == 0.0 || !value.is_finite() { (value as i32).into() } else { value.into() }
}

impl Reader<'_> {
    fn layers(&mut self, owner: &Element, outer: &Layer) -> Parsed<()> {
        let tags = ["group", "layer", "objectgroup", "imagelayer"];
        for element in owner.children.iter().filter(|it| tags.contains(&&*it.tag)) {
            let mut layer = Layer { number: self.next_layer, ..outer.clone() };
            layer.offset = sum(outer.offset, element.point(["offsetx", "offsety"])?);
            layer.opacity *= element.opacity()?;
            layer.parameters.extend(properties(element)?);
            layer.parameters.extend(element.get("name").map(|it| ("layer".to_owned(), it.into())));
            self.next_layer = self.next_layer.saturating_add((element.tag != "group").into());
            match &*element.tag {
                "group" => self.layers(element, &layer)?,
                "layer" => self.tile_layer(element, &layer)?,
                "objectgroup" => self.object_layer(element, &layer)?,
                _ => {
                    if let Some((_, image)) = self.links.image(self.path, element)? {
                        let at = image.anchor;
                        self.add(
                            Some(image),
                            Pose::AS_DRAWN,
                            at,
                            Parameters::new(),
                            &layer,
                            element,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    fn tile_layer(&mut self, element: &Element, layer: &Layer) -> Parsed<()> {
        let mut tiles = Vec::new();
        for chunk in grid::tiles(element) {
            tiles.extend(chunk?.into_iter().map(|(cell, id)| (self.grid.corner(cell), id)));
            if tiles.len() > MAX_OBJECTS {
                return Err(too_many_objects(&element.place));
            }
        }
        tiles.sort_by_key(|([x, y], _)| (*y as i64, *x as i64));
        let tilesets = self.tilesets.clone();
        for (corner, id) in tiles {
            let (tileset, tile, pose, parameters) = self.tile(&tilesets, id, element)?;
            let [width, height] = tile.size.map(f64::from);
            let [width, height] =
                if pose.turn % 180 == 90 { [height, width] } else { [width, height] };
            let centre = sum(sum(corner, offset(tileset)?), [width / 2.0, -height / 2.0]);
            let at = sum(centre, pose.moved(tile.anchor_from_centre()));
            self.add(Some(tile), pose, at, parameters, layer, element)?;
        }
        Ok(())
    }

    fn object_layer(&mut self, element: &Element, layer: &Layer) -> Parsed<()> {
        let objects =
            element.all("object").map(|it| Ok((self.grid.point(it.point(["x", "y"])?), it)));
        let mut objects = objects.collect::<Parsed<Vec<_>>>()?;
        if element.get("draworder") != Some("index") {
            objects.sort_by(|([_, a], _), ([_, b], _)| a.total_cmp(b));
        }
        objects.into_iter().try_for_each(|(origin, it)| self.object(it, origin, layer))
    }

    fn object(&mut self, own: &Element, origin: [f64; 2], layer: &Layer) -> Parsed<()> {
        let (mut object, mut tilesets) = match own.get("template") {
            Some(link) => self.template(own, link)?,
            None => (own.clone(), self.tilesets.clone()),
        };
        if own.get("gid").is_some() {
            tilesets = self.tilesets.clone();
        }
        let mut parameters = properties(&object)?;
        parameters.extend(properties(own)?);
        object.attributes.extend(own.attributes.clone());
        parameters.extend(object.get("name").map(|it| ("name".to_owned(), it.into())));
        let layer = &Layer { opacity: layer.opacity * object.opacity()?, ..layer.clone() };
        let (size, rotation) =
            (object.point(["width", "height"])?, object.number("rotation")?.unwrap_or(0.0));

        let Some(id) = object.number("gid")? else {
            let sides = ["width", "height"].into_iter().zip(size).filter(|(_, it)| *it != 0.0);
            parameters.extend(sides.map(|(name, it)| (name.to_owned(), number(it))));
            let points =
                own.children.iter().chain(&object.children).find_map(|it| it.get("points"));
            parameters.extend(points.map(|it| ("points".to_owned(), it.into())));
            let pose = Pose { turn: self.steps.turn(rotation), ..Pose::AS_DRAWN };
            return self.add(None, pose, origin, parameters, layer, own);
        };
        let (tileset, tile, flipped, mut inherited) = self.tile(&tilesets, id, own)?;
        inherited.extend(parameters);
        let own_size = tile.size.map(f64::from);
        let scale =
            [0, 1].map(|axis| if size[axis] > 0.0 { size[axis] / own_size[axis] } else { 1.0 });
        let turn = (self.steps.turn(rotation) + flipped.turn) % 360;
        let pose = Pose { percent: scale.map(|it| self.steps.percent(it)), turn, ..flipped };
        let (held_at, offset) = (self.alignment(tileset), offset(tileset)?);
        let to_centre = [0, 1]
            .map(|axis| ((0.5 - held_at[axis]) * own_size[axis] + offset[axis]) * scale[axis]);
        let at =
            sum(sum(origin, turned(to_centre, rotation)), pose.moved(tile.anchor_from_centre()));
        self.add(Some(tile), pose, at, inherited, layer, own)
    }

    fn template(&mut self, user: &Element, link: &str) -> Parsed<(Element, Rc<[Tileset]>)> {
        if !self.templates.contains_key(link) {
            let (path, template) = self.links.part(self.path, user, link)?;
            let object = template
                .child("object")
                .ok_or_else(|| template.error("this template has no object".into()))?;
            self.templates.insert(
                link.to_owned(),
                (object.clone(), tilesets(path, &template, &mut self.links)?),
            );
        }
        Ok(self.templates[link].clone())
    }

    /// The point of a tile, in parts of its sides, that lies at an object's coordinates.
    fn alignment(&self, tileset: &Tileset) -> [f64; 2] {
        let usual = if self.grid.is_isometric() { "bottom" } else { "bottomleft" };
        let name = tileset
            .element
            .get("objectalignment")
            .filter(|it| *it != "unspecified")
            .unwrap_or(usual);
        [["left", "right"], ["top", "bottom"]]
            .map(|ends| ends.iter().position(|it| name.contains(it)).map_or(0.5, |end| end as f64))
    }

    /// The tile with this id and flags, as the flags pose it.
    fn tile<'t>(
        &self,
        tilesets: &'t [Tileset],
        flagged: u32,
        user: &Element,
    ) -> Parsed<(&'t Tileset, Tile, Pose, Parameters)> {
        let (id, has) = (flagged % TURNED_A_THIRD, |flag| flagged & flag != 0);
        let unknown = || user.error(format!("no tileset has the tile {id}"));
        let tileset = tilesets
            .iter()
            .filter(|it| it.first_id <= id)
            .max_by_key(|it| it.first_id)
            .ok_or_else(unknown)?;
        let tile = tileset.tile(id - tileset.first_id)?.ok_or_else(unknown)?;

        let is_transposed = has(FLIPPED_DIAGONALLY) && !self.grid.is_hexagonal();
        let (mut turn, mut is_mirrored) = if is_transposed { (270, true) } else { (0, false) };
        for (flag, half_turn) in [(FLIPPED_ACROSS, 0), (FLIPPED_DOWN, 180)] {
            if has(flag) {
                (turn, is_mirrored) = ((half_turn + 360 - turn) % 360, !is_mirrored);
            }
        }
        if self.grid.is_hexagonal() {
            turn += 60 * u32::from(has(FLIPPED_DIAGONALLY)) + 120 * u32::from(has(TURNED_A_THIRD));
        }
        let pose = Pose { piece: tile.piece, is_mirrored, turn: turn % 360, ..Pose::AS_DRAWN };
        Ok((tileset, tile, pose, tileset.parameters(id - tileset.first_id)))
    }

    /// What is hidden stays an object with no picture, since a game may read it for its walls.
    fn add(
        &mut self,
        tile: Option<Tile>,
        pose: Pose,
        at: [f64; 2],
        own_parameters: Parameters,
        layer: &Layer,
        element: &Element,
    ) -> Parsed<()> {
        let [x, y] = sum(at, layer.offset).map(|it| (it + 0.5).floor());
        if ![x, y].iter().all(|it| it.abs() <= MAX_DISTANCE.into()) {
            return Err(element.error(format!(
                "this lies more than {MAX_DISTANCE} pixels from the map's corner"
            )));
        }
        if self.objects.len() == MAX_OBJECTS {
            return Err(too_many_objects(&element.place));
        }
        let mut parameters = layer.parameters.clone();
        parameters.extend(own_parameters);
        let sizes =
            parameters.iter().map(|(name, it)| name.len() + it.as_str().map_or(8, str::len));
        self.parameter_bytes += sizes.sum::<usize>();
        if self.parameter_bytes > MAX_PARAMETER_MEGABYTES << 20 {
            let message =
                format!("its objects have more than {MAX_PARAMETER_MEGABYTES} MB of parameters");
            return Err(element
                .place
                .error(message)
                .help("each has its layer's and its tile's; move long ones to the map"));
        }
        self.objects.push(DraftObject {
            subject: tile.filter(|_| layer.opacity > 0.0).map(|it| Subject::File(it.path)),
            pose: Pose { opacity: (layer.opacity * 100.0).round() as u8, ..pose },
            at: [x as i32, y as i32, 0],
            layer: layer.number,
            is_essential: parameters
                .remove("essential")
                .is_some_and(|it| it == true || it == "true"),
            parameters,
            place: element.place.clone(),
        });
        Ok(())
    }
}

fn offset(tileset: &Tileset) -> Parsed<[f64; 2]> {
    tileset.element.child("tileoffset").map_or(Ok([0.0; 2]), |it| it.point(["x", "y"]))
}

fn sum(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}
