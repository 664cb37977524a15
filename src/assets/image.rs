//! Converts a picture: scales each frame as its kind demands, reduces it, and encodes it.

use std::borrow::Cow;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, RgbaImage, imageops};
use image_webp::{ColorType, WebPEncoder};
use serde_json::json;

use super::hazards::Hazards;
use super::model::{Model, Staged};
use super::raster::{self, Shrinker};
use super::read::{self, Animation, Folder, Svg, Tag};
use super::recipe::{Form, ImageRecipe};
use super::reduce::Effort;
use super::{Area, Converted, FrameInfo, Look, Warning, kinds, posed};
use crate::load::{Alpha, AssetKind, Format, Pose, Screen};
use crate::store::Digest;

const JPEG_QUALITY: u8 = 88;

/// Converts the picture in `file` by each of `recipes`, decoding it once.
pub fn convert(
    file: &[u8],
    format: Format,
    recipes: &[ImageRecipe],
    folder: &dyn Folder,
) -> Result<Vec<Converted>, String> {
    let animation = match format {
        Format::Svg => {
            let is_smooth = matches!(recipes[0].kind, AssetKind::Smooth | AssetKind::Data);
            let svg = Svg::parse(file, folder, is_smooth)?;
            let convert = |recipe| {
                let mut result = finish(recipe, &[Art::Vector(&svg)], None)?;
                result.warn(svg.warning());
                Ok(result)
            };
            return recipes.iter().map(convert).collect();
        }
        Format::Obj | Format::Gltf => return models(file, format, recipes, folder),
        _ => read::frames(file, format)?,
    };
    let frames: Vec<_> =
        animation.frames.iter().map(|it| Art::Bitmap(it, Shrinker::new(it))).collect();
    let original = Original { file, format, animation: &animation };
    let is_animated = frames.len() > 1;
    let hazards = Hazards::of(&animation.frames[0]);
    let convert = |recipe: &ImageRecipe| {
        let mut result = finish(recipe, &frames, Some(original))?;
        result.can_warn = is_animated || hazards.any();
        result.warn(animation.warning.clone());
        result.warn(hazards.warnings(recipe));
        let is_one_file = matches!(recipe.form, Form::File(_));
        if is_animated && is_one_file && !recipe.stub && result.files[0].1 != file {
            result.warn([Warning::new(
                "only its first frame is kept, since it has to stay one file",
                "add an [[asset]] rule with kind = \"copy\" to keep it whole",
            )]);
        }
        Ok(result)
    };
    recipes.iter().map(convert).collect()
}

fn models(
    file: &[u8],
    format: Format,
    recipes: &[ImageRecipe],
    folder: &dyn Folder,
) -> Result<Vec<Converted>, String> {
    let model =
        Staged::new(Model::read(file, format, folder)?, recipes[0].model.unwrap_or_default())?;
    recipes
        .iter()
        .map(|it| posed::of_model(&model, it, it.pose.unwrap_or(Pose::AS_DRAWN)))
        .collect()
}

/// A source that is no vector.
#[derive(Clone, Copy)]
struct Original<'a> {
    file: &'a [u8],
    /// What its name says that it is.
    format: Format,
    animation: &'a Animation,
}

impl Original<'_> {
    /// Whether its frame of this `number` already looks like `image`, and has few enough colours.
    fn shows(self, number: usize, image: &RgbaImage, look: Look) -> bool {
        let ours = &self.animation.frames[number];
        let fits = |limit: u16| {
            raster::Indexed::exact(ours.as_chunks().0)
                .is_some_and(|it| it.palette.len() <= limit.into())
        };
        ours.dimensions() == image.dimensions()
            && ours.pixels().zip(image.pixels()).all(|(a, b)| a == b || a[3] == 0 && b[3] == 0)
            && look.colors.is_none_or(fits)
    }

    /// Whether it is a PNG from which any decoder gets the pixels that we did.
    fn is_plain_png(self) -> bool {
        !self.animation.is_corrected
            && image::guess_format(self.file).is_ok_and(|it| it == ImageFormat::Png)
    }
}

pub enum Art<'a> {
    Bitmap(&'a RgbaImage, Shrinker<'a>),
    Vector(&'a Svg<'a>),
}

/// The sizes of one picture in one class. One that is no sheet is a grid of one cell.
#[derive(Clone, Copy)]
pub struct Grid {
    /// Columns and rows.
    count: [u32; 2],
    /// A cell in the file.
    pub drawn: [u32; 2],
    /// A cell in this class.
    scaled: [u32; 2],
    /// A cell in the source art.
    pub logical: [u32; 2],
}

impl Grid {
    pub fn new(art: &Art, recipe: &ImageRecipe) -> Result<Self, String> {
        let ImageRecipe { scale, is_special, .. } = *recipe;
        let (width, height) = match art {
            Art::Bitmap(image, _) => image.dimensions(),
            Art::Vector(svg) => svg.size(),
        };
        let tile = recipe.tile.map(|Screen { width, height }| [width, height]);
        let drawn = tile.map_or([width, height], |tile| {
            if is_special { tile.map(|it| scale.apply(it)) } else { tile }
        });
        if width % drawn[0] != 0 || height % drawn[1] != 0 {
            return Err(format!(
                "at {width}x{height} it is not a whole number of {}x{} tiles",
                drawn[0], drawn[1]
            ));
        }
        let scaled = drawn.map(|side| match art {
            _ if is_special => side,
            Art::Bitmap(..) => scale.apply(side).min(side),
            Art::Vector(_) => scale.apply(side),
        });
        let logical =
            if is_special { tile.unwrap_or(drawn.map(|side| scale.undo(side))) } else { drawn };
        Ok(Self { count: [width / drawn[0], height / drawn[1]], drawn, scaled, logical })
    }

    /// The whole picture's width and height, with cells of this `size`.
    fn whole(self, size: [u32; 2]) -> (u32, u32) {
        (self.count[0].saturating_mul(size[0]), self.count[1].saturating_mul(size[1]))
    }

    /// Row by row.
    pub fn cells(self, [w, h]: [u32; 2]) -> impl Iterator<Item = Area> {
        let [columns, rows] = self.count;
        (0..rows).flat_map(move |row| {
            (0..columns).map(move |column| Area { x: column * w, y: row * h, w, h })
        })
    }
}

impl Art<'_> {
    /// Scaled and reduced. A bitmap that this leaves as it is takes no copy.
    fn image(&self, grid: Grid, recipe: &ImageRecipe) -> Result<Cow<'_, RgbaImage>, String> {
        let mut image = match self {
            Self::Bitmap(image, _) if grid.scaled == grid.drawn => Cow::Borrowed(*image),
            _ => Cow::Owned(self.scaled(grid, recipe)?),
        };
        if recipe.stub {
            image.to_mut().fill(0);
        }
        if recipe.look.reduces() {
            recipe.look.reduce(image.to_mut());
        }
        Ok(image)
    }

    fn scaled(&self, grid: Grid, recipe: &ImageRecipe) -> Result<RgbaImage, String> {
        let (width, height) = grid.whole(grid.scaled);
        let rendered;
        let (image, shrinker) = match self {
            // A mask is shrunk from its full size, because a renderer blurs what is thin.
            Self::Vector(svg) if recipe.kind == AssetKind::Mask && grid.scaled < grid.drawn => {
                let (width, height) = grid.whole(grid.drawn);
                rendered = svg.render(width, height)?;
                (&rendered, &Shrinker::new(&rendered))
            }
            Self::Vector(svg) => return svg.render(width, height),
            Self::Bitmap(image, shrinker) => (*image, shrinker),
        };
        let smooth = |image: &RgbaImage, shrinker: &Shrinker| match (recipe.kind, grid.scaled) {
            (AssetKind::Data, [w, h]) => raster::shrink_numbers(image, w, h),
            (_, [w, h]) => shrinker.to(w, h),
        };
        match recipe.kind {
            // These two never reach past the edge of a cell.
            AssetKind::Pixel => Ok(kinds::pixel_art(image, width, height)),
            AssetKind::Mask => Ok(kinds::mask(image, width, height, recipe.solid)),
            _ if grid.count == [1, 1] => Ok(smooth(image, shrinker)),
            _ => {
                let mut sheet = RgbaImage::new(width, height);
                for (from, to) in grid.cells(grid.drawn).zip(grid.cells(grid.scaled)) {
                    let cell = imageops::crop_imm(image, from.x, from.y, from.w, from.h).to_image();
                    let cell = smooth(&cell, &Shrinker::new(&cell));
                    imageops::replace(&mut sheet, &cell, to.x.into(), to.y.into());
                }
                Ok(sheet)
            }
        }
    }
}

/// Scales, reduces and encodes `frames`.
fn finish(
    recipe: &ImageRecipe,
    frames: &[Art],
    original: Option<Original>,
) -> Result<Converted, String> {
    if let Some(pose) = recipe.pose {
        let millis = original.map_or(&[][..], |it| &it.animation.millis);
        return posed::of_picture(frames, millis, recipe, pose);
    }
    let grid = Grid::new(&frames[0], recipe)?;
    let (look, effort) = (recipe.look, Effort::new(recipe.recompress.is_some()));
    let image = |number: usize| frames[number].image(grid, recipe);
    let (millis, tags) =
        original.map_or((&[][..], &[][..]), |it| (&it.animation.millis, &it.animation.tags));

    match (recipe.form, frames) {
        (Form::File(Format::Svg), _) if recipe.stub => {
            let (width, height) = grid.whole(grid.logical);
            let svg = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"/>"#
            );
            Ok(Converted::file("", svg.into()))
        }
        (Form::File(format), _) => {
            let first = image(0)?;
            let unchanged = original.filter(|it| {
                let shows = |number| image(number).is_ok_and(|ours| it.shows(number, &ours, look));
                it.format == format && it.shows(0, &first, look) && (1..frames.len()).all(shows)
            });
            let file = match unchanged {
                Some(original) => original.file.to_vec(),
                None => encode(first, format, look, effort)?,
            };
            Ok(Converted::file("", file))
        }
        (Form::Pngs, [_]) => {
            let image = image(0)?;
            let file = look.png(&image, effort);
            let smaller = original.filter(|it| {
                it.file.len() < file.len() && it.is_plain_png() && it.shows(0, &image, look)
            });
            Ok(Converted::file(".png", smaller.map_or(file, |it| it.file.to_vec())))
        }
        (Form::Pngs, _) => {
            let tags = Vec::from_iter(tags.iter().map(Tag::json));
            let mut result = Converted::file(
                ".json",
                format!("{:#}\n", json!({ "durations": millis, "tags": tags })).into(),
            );
            for number in 0..frames.len() {
                result
                    .files
                    .push((format!("_f{number}.png"), look.png(&*image(number)?, effort).into()));
            }
            Ok(result)
        }
        (Form::Frames, _) => {
            let mut result = Converted { tags: tags.to_vec(), ..Converted::default() };
            for number in 0..frames.len() {
                let sheet = image(number)?;
                for cell in grid.cells(grid.scaled) {
                    result.push_frame(
                        &crop(&sheet, cell),
                        grid.logical,
                        millis.get(number).copied(),
                    );
                }
            }
            Ok(result)
        }
    }
}

fn encode(
    image: Cow<RgbaImage>,
    format: Format,
    look: Look,
    effort: Effort,
) -> Result<Vec<u8>, String> {
    let mut file = Vec::new();
    let written = match format {
        Format::Png => return Ok(look.png(&image, effort)),
        Format::Jpeg => {
            let mut image = image.into_owned();
            Look { alpha: Alpha::None, ..Look::FULL }.reduce(&mut image);
            let encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
            DynamicImage::from(image)
                .into_rgb8()
                .write_with_encoder(encoder)
                .map_err(|it| it.to_string())
        }
        Format::WebP => {
            let mut image = image.into_owned();
            if let Some(indexed) = look.palette(image.as_chunks().0, image.width()) {
                image
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(indexed.pixels())
                    .for_each(|(pixel, new)| *pixel = new);
            }
            let encoder = WebPEncoder::new(&mut file);
            let written = encoder.encode(&image, image.width(), image.height(), ColorType::Rgba8);
            written.map_err(|it| it.to_string())
        }
        _ => {
            return Err(
                "it cannot be written in its own format; set image_format = \"png\" for it".into(),
            );
        }
    };
    written.map(|()| file)
}

impl Converted {
    pub(super) fn push_frame(
        &mut self,
        image: &RgbaImage,
        logical_size: [u32; 2],
        millis: Option<u32>,
    ) {
        let visible = visible_area(image);
        let digest = Digest::of((visible.w, crop(image, visible).as_raw()));
        self.frames.push(FrameInfo {
            size: image.dimensions().into(),
            logical_size,
            visible,
            digest,
            millis,
        });
        self.files.push((String::new(), raster::quick_png(image).into()));
    }
}

/// A copy of `area`, in which every clear pixel is the same.
pub fn crop(image: &RgbaImage, Area { x, y, w, h }: Area) -> RgbaImage {
    let mut part = imageops::crop_imm(image, x, y, w, h).to_image();
    part.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| pixel.0 = [0; 4]);
    part
}

fn visible_area(image: &RgbaImage) -> Area {
    let points =
        image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, y, _)| [x, y, x, y]);
    let corners =
        points.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    corners.map_or(Area::default(), |[x, y, right, bottom]| Area {
        x,
        y,
        w: right + 1 - x,
        h: bottom + 1 - y,
    })
}
