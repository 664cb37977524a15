//! Makes the sprite for a pose: a view of a model, or a piece of a picture that is turned and scaled.

use image::{RgbaImage, imageops};

use super::image::{Art, Grid, crop};
use super::model::{Shot, Staged};
use super::raster::Shrinker;
use super::recipe::{Form, ImageRecipe};
use super::reduce::Effort;
use super::{Area, Converted, kinds, read};
use crate::load::{AssetKind, Fraction, Piece, Pose, turned};

/// A smooth picture is turned at so many times its size, and then shrunk.
const FINENESS: u32 = 3;

/// The frames of a pose, before they are reduced.
struct Drawn {
    frames: Vec<RgbaImage>,
    /// In the source art.
    logical_size: [u32; 2],
    anchor: [Fraction; 2],
}

pub fn of_model(model: &Staged, recipe: &ImageRecipe, pose: Pose) -> Result<Converted, String> {
    let (logical_size, class_zoom) = (pose.scaled(model.rule.size()), recipe.scale.factor() as f32);
    let picture = model.render(&Shot {
        size: logical_size.map(|it| recipe.scale.apply(it)),
        zoom: class_zoom * pose.percent[0] as f32 / 100.0,
        outline_zoom: class_zoom * (pose.percent[0] as f32 / 100.0).min(1.0),
        turn: pose.turn,
        is_smooth: recipe.kind != AssetKind::Pixel,
    })?;
    let anchor =
        recipe.anchor.unwrap_or(model.anchor.to_array().map(|it| Fraction::new(it.into())));
    let mut result = Drawn { frames: vec![picture], logical_size, anchor }.finish(recipe, &[]);
    if recipe.tells_anchor && recipe.form != Form::Frames {
        let [x, y] = anchor.map(Fraction::value);
        let json =
            serde_json::json!({ "anchor": { "x": x, "y": y }, "scale": recipe.scale.factor() });
        result.files.push((".json".to_owned(), format!("{json:#}\n").into_bytes().into()));
    }
    Ok(result)
}

pub fn of_picture(
    frames: &[Art],
    millis: &[u32],
    recipe: &ImageRecipe,
    pose: Pose,
) -> Result<Converted, String> {
    let is_tile = matches!(pose.piece, Piece::Tile { .. });
    let grid =
        Grid::new(&frames[0], &ImageRecipe { tile: recipe.tile.filter(|_| !is_tile), ..*recipe })?;
    let mut pieces = Vec::from_iter(
        frames.iter().flat_map(|art| grid.cells(grid.drawn).map(move |area| (art, area))),
    );
    let (mut size, mut anchor, mut clear) = (grid.logical, recipe.anchor.unwrap_or_default(), None);
    match pose.piece {
        Piece::Whole => {}
        Piece::Frame(number) => {
            let lacking = || {
                format!(
                    "a level shows its frame {number}, but they count from 0 to {}",
                    pieces.len() - 1
                )
            };
            pieces = vec![*pieces.get(number as usize).ok_or_else(lacking)?];
        }
        Piece::Tile { corner, size: tile_size, clear_color } => {
            // A file that was drawn for this class has other pixels than the map counts.
            let in_file = |at: [u32; 2]| {
                at.map(|it| if recipe.is_special && it > 0 { recipe.scale.apply(it) } else { it })
            };
            let ([x, y], [w, h]) = (in_file(corner), in_file(tile_size));
            if x >= grid.drawn[0] || y >= grid.drawn[1] {
                return Err(format!("a map shows a tile at {x}, {y}, which lies outside it"));
            }
            pieces = vec![(&frames[0], Area { x, y, w, h })];
            (size, anchor, clear) = (tile_size, Default::default(), clear_color);
        }
    }

    let size = pose.scaled(size);
    read::check_size(size.into(), 1)?;
    let in_class = size.map(|it| recipe.scale.apply(it));
    let is_smooth = matches!(recipe.kind, AssetKind::Smooth | AssetKind::Data);
    let fineness = if is_smooth && !pose.turn.is_multiple_of(90) { FINENESS } else { 1 };
    let (turned_size, fine_size) =
        (size_when_turned(in_class, pose.turn), in_class.map(|it| it.saturating_mul(fineness)));
    read::check_size(
        turned_size.map(|it| it.saturating_mul(fineness)).into(),
        pieces.len() as u32,
    )?;
    let draw = |&(art, area): &(&Art, Area)| {
        let mut picture = resized(art, area, fine_size, clear, is_smooth)?;
        for pixel in picture.pixels_mut() {
            pixel[3] = ((u32::from(pixel[3]) * u32::from(pose.opacity) + 50) / 100) as u8;
        }
        if pose.is_mirrored {
            imageops::flip_horizontal_in_place(&mut picture);
        }
        let picture = turn(&picture, pose.turn, turned_size.map(|it| it.saturating_mul(fineness)));
        Ok(if fineness > 1 {
            Shrinker::new(&picture).to(turned_size[0], turned_size[1])
        } else {
            picture
        })
    };
    let from_centre = [0, 1].map(|axis| (anchor[axis].value() - 0.5) * f64::from(in_class[axis]));
    let moved = Pose { percent: [100; 2], ..pose }.moved(from_centre);
    let drawn = Drawn {
        frames: pieces.iter().map(draw).collect::<Result<_, String>>()?,
        logical_size: size_when_turned(size, pose.turn),
        anchor: [0, 1].map(|axis| {
            Fraction::new((0.5 + moved[axis] / f64::from(turned_size[axis])).clamp(0.0, 1.0))
        }),
    };
    Ok(drawn.finish(recipe, if pose.piece == Piece::Whole { millis } else { &[] }))
}

/// An `area` of the art at this size.
fn resized(
    art: &Art,
    area: Area,
    [width, height]: [u32; 2],
    clear: Option<[u8; 3]>,
    is_smooth: bool,
) -> Result<RgbaImage, String> {
    let mut piece = match art {
        Art::Bitmap(image, _) => crop(image, area),
        Art::Vector(svg) => {
            let zoomed = |length: u32, to: u32, from: u32| {
                (u64::from(length) * u64::from(to) / u64::from(from)) as u32
            };
            let whole = svg.render(
                zoomed(svg.size().0, width, area.w),
                zoomed(svg.size().1, height, area.h),
            )?;
            let (x, y) = (zoomed(area.x, width, area.w), zoomed(area.y, height, area.h));
            crop(&whole, Area { x, y, w: width, h: height })
        }
    };
    piece
        .pixels_mut()
        .filter(|it| clear.is_some_and(|color| it.0[..3] == color))
        .for_each(|it| it.0 = [0; 4]);
    Ok(match is_smooth {
        _ if piece.dimensions() == (width, height) => piece,
        true => Shrinker::new(&piece).to(width, height),
        false => kinds::pixel_art(&piece, width, height),
    })
}

fn size_when_turned([width, height]: [u32; 2], degrees: u32) -> [u32; 2] {
    let [a, b] =
        [1.0, -1.0].map(|side| turned([width.into(), side * f64::from(height)], degrees.into()));
    [0, 1].map(|axis| a[axis].abs().max(b[axis].abs()).ceil() as u32)
}

/// About its centre, into a picture of this size. Each pixel is the nearest one.
fn turn(picture: &RgbaImage, degrees: u32, [width, height]: [u32; 2]) -> RgbaImage {
    let [cosine, sine] = turned([1.0, 0.0], degrees.into());
    let (middle, [across, down]) =
        (|side: u32| f64::from(side) / 2.0, [picture.width(), picture.height()]);
    RgbaImage::from_fn(width, height, |x, y| {
        let (x, y) = (f64::from(x) + 0.5 - middle(width), f64::from(y) + 0.5 - middle(height));
        let from = [x * cosine + y * sine + middle(across), y * cosine - x * sine + middle(down)];
        let inside = from
            .iter()
            .all(|it| *it >= 0.0)
            .then(|| picture.get_pixel_checked(from[0] as u32, from[1] as u32));
        inside.flatten().copied().unwrap_or([0; 4].into())
    })
}

impl Drawn {
    fn finish(self, recipe: &ImageRecipe, millis: &[u32]) -> Converted {
        let mut result = Converted { anchor: Some(self.anchor), ..Converted::default() };
        let (count, effort) = (self.frames.len(), Effort::new(recipe.recompress.is_some()));
        for (number, mut frame) in self.frames.into_iter().enumerate() {
            if recipe.stub {
                frame.fill(0);
            }
            recipe.look.reduce(&mut frame);
            if recipe.form == Form::Frames {
                result.push_frame(
                    &frame,
                    self.logical_size,
                    millis.get(number * millis.len() / count).copied(),
                );
            } else {
                let suffix = if count == 1 { ".png".to_owned() } else { format!("_f{number}.png") };
                result.files.push((suffix, recipe.look.png(&frame, effort).into()));
            }
        }
        result
    }
}
