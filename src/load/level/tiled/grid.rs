//! Where the cells of a Tiled map lie in its picture, and which tile each has.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::element::Element;
use crate::load::document::Parsed;
use crate::load::level::MAX_CELL;

/// Of one layer or chunk, empty ones too.
const MAX_CELLS: u64 = 4096 * 4096;

pub struct Grid {
    /// Columns and rows.
    size: [u32; 2],
    pub cell: [u32; 2],
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Orthogonal,
    Isometric,
    /// Every second line along this `axis` is shifted by half a cell. A hexagon has a `side`.
    Staggered {
        axis: usize,
        shifts_even: bool,
        side: u32,
    },
}

impl Grid {
    pub fn read(map: &Element) -> Parsed<Self> {
        let staggered = |side| Shape::Staggered {
            axis: usize::from(map.get("staggeraxis") != Some("x")),
            shifts_even: map.get("staggerindex") == Some("even"),
            side,
        };
        let shape = match map.get("orientation").unwrap_or("orthogonal") {
            "orthogonal" => Shape::Orthogonal,
            "isometric" => Shape::Isometric,
            "staggered" => staggered(0),
            "hexagonal" => staggered(map.sizes(["hexsidelength"], 0, MAX_CELL)?[0]),
            other => {
                return Err(map.error(format!("dropfit cannot lay out a map that is `{other}`")));
            }
        };
        let size = map.sizes(["width", "height"], 0, 1 << 16)?;
        Ok(Self { size, cell: map.sizes(["tilewidth", "tileheight"], 1, MAX_CELL)?, shape })
    }

    pub fn is_isometric(&self) -> bool {
        self.shape == Shape::Isometric
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.shape, Shape::Staggered { side: 1.., .. })
    }

    /// How many cells cover its picture, across and down.
    pub fn extent(&self) -> [u32; 2] {
        let mut extent = self.size;
        match self.shape {
            Shape::Orthogonal => {}
            Shape::Isometric => extent = [(self.size[0] + self.size[1]).div_ceil(2); 2],
            Shape::Staggered { axis, side, .. } => {
                let (cell, step) = (self.cell[axis], (self.cell[axis] + side) / 2);
                extent[axis] = (self.size[axis].saturating_sub(1) * step + cell).div_ceil(cell);
                extent[1 - axis] += 1;
            }
        }
        extent
    }

    /// The bottom left corner of the box around a cell.
    pub fn corner(&self, at: [i32; 2]) -> [f64; 2] {
        let (cell, [column, row]) = (self.cell.map(f64::from), at.map(f64::from));
        let mut corner = [column * cell[0], row * cell[1]];
        match self.shape {
            Shape::Orthogonal => {}
            Shape::Isometric => {
                let [x, y] = self.point([column * cell[1], row * cell[1]]);
                corner = [x - cell[0] / 2.0, y];
            }
            Shape::Staggered { axis, shifts_even, side } => {
                corner[axis] = f64::from(at[axis]) * f64::from((self.cell[axis] + side) / 2);
                if (at[axis] & 1 == 0) == shifts_even {
                    corner[1 - axis] += f64::from(self.cell[1 - axis] / 2);
                }
            }
        }
        [corner[0], corner[1] + cell[1]]
    }

    /// Where an object's coordinates lie. On an isometric map they run along its sides.
    pub fn point(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, height] = self.cell.map(f64::from);
        match self.shape {
            Shape::Isometric => {
                [((x - y) / height + f64::from(self.size[1])) * width / 2.0, (x + y) / 2.0]
            }
            _ => [x, y],
        }
    }
}

/// Each cell of a layer that has a tile, with the tile's id and flags.
pub fn tiles(layer: &Element) -> impl Iterator<Item = Parsed<Vec<([i32; 2], u32)>>> {
    let data = layer.child("data").unwrap_or(layer);
    let chunks = Vec::from_iter(data.all("chunk").map(|it| (it, it)));
    let is_empty = data.text.trim().is_empty() && data.child("tile").is_none();
    let chunks = if chunks.is_empty() && !is_empty { vec![(layer, data)] } else { chunks };
    chunks.into_iter().map(move |(area, holder)| {
        let ([width, height], corner) =
            (area.sizes(["width", "height"], 1, 1 << 16)?, area.point(["x", "y"])?);
        let cells = u64::from(width) * u64::from(height);
        if cells > MAX_CELLS {
            return Err(area.error(format!("this layer has more than {MAX_CELLS} cells")));
        }
        let ids = ids(data, holder, cells as usize)?.filter(|it| it.len() as u64 == cells);
        let ids = ids.ok_or_else(|| {
            holder.error(format!("these are not the tiles of {width}x{height} cells"))
        })?;
        let at = |index: u32| {
            [
                (corner[0] + f64::from(index % width)) as i32,
                (corner[1] + f64::from(index / width)) as i32,
            ]
        };
        Ok((0..).zip(ids).filter(|(_, id)| *id != 0).map(|(index, id)| (at(index), id)).collect())
    })
}

/// Those in a `holder`, whose encoding its `data` states. `None` if they are damaged.
fn ids(data: &Element, holder: &Element, count: usize) -> Parsed<Option<Vec<u32>>> {
    if holder.child("tile").is_some() {
        return holder.all("tile").map(|it| Ok(Some(it.number("gid")?.unwrap_or(0)))).collect();
    }
    if data.get("encoding") != Some("base64") {
        return Ok(holder.text.split(',').map(|it| it.trim().parse().ok()).collect());
    }
    let Ok(mut bytes) = BASE64_STANDARD.decode(holder.text.replace(char::is_whitespace, "")) else {
        return Ok(None);
    };
    if let Some(compression) = data.get("compression") {
        let (mut decompressor, mut plain) = (libdeflater::Decompressor::new(), vec![0; 4 * count]);
        let length = match compression {
            "zlib" => decompressor.zlib_decompress(&bytes, &mut plain),
            "gzip" => decompressor.gzip_decompress(&bytes, &mut plain),
            _ => {
                let error = data
                    .place
                    .error(format!("dropfit cannot read tiles that {compression} has compressed"));
                return Err(
                    error.help("in the map's properties, set Tile Layer Format to CSV or zlib")
                );
            }
        };
        plain.truncate(length.unwrap_or(0));
        bytes = plain;
    }
    Ok(Some(bytes.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)).collect()))
}
