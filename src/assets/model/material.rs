//! What a model's surface looks like. Colours are amounts of light, with straight alpha.

use std::sync::{Arc, LazyLock, OnceLock};

use glam::{Affine2, Vec2, Vec3, Vec4};
use image::{ImageFormat, RgbaImage};

use crate::assets::{Shrinker, read};

/// A larger texture is shrunk as it is read. No sprite shows more.
const MAX_TEXTURE_SIDE: u32 = 2048;

#[derive(Clone)]
pub struct Material {
    pub color: Vec4,
    pub glow: Vec3,
    pub is_lit: bool,
    pub is_two_sided: bool,
    pub blending: Blending,
    pub texture: Option<Texture>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Blending {
    Opaque,
    /// A pixel is clear below this alpha, and otherwise opaque.
    Cutout(f32),
    Blend,
}

#[derive(Clone)]
pub struct Texture {
    pub image: Arc<Image>,
    /// From a model's coordinates to the image's.
    pub placement: Affine2,
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Whether its pixels keep hard edges when they are enlarged.
    pub is_sharp: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

pub struct Image {
    /// Each is half as large as the one before. The first is always there.
    levels: Vec<OnceLock<RgbaImage>>,
    /// The PNG or JPEG that has just these pixels, if there is one.
    file: Option<Vec<u8>>,
}

impl Default for Material {
    fn default() -> Self {
        let (glow, blending) = (Vec3::ZERO, Blending::Opaque);
        Self {
            color: Vec4::new(0.6, 0.6, 0.6, 1.0),
            glow,
            is_lit: true,
            is_two_sided: true,
            blending,
            texture: None,
        }
    }
}

impl Image {
    pub fn new(pixels: RgbaImage) -> Self {
        let smaller = (0..pixels.width().max(pixels.height()).ilog2()).map(|_| OnceLock::new());
        Self { levels: [pixels.into()].into_iter().chain(smaller).collect(), file: None }
    }

    /// An error is a clause for "a texture that cannot be used: …".
    pub(super) fn decode(file: Vec<u8>, name: &str) -> Result<Self, String> {
        let format = image::guess_format(&file).or_else(|_| ImageFormat::from_path(name)).ok();
        let (pixels, is_plain) = match format {
            Some(format @ (ImageFormat::Bmp | ImageFormat::Tga)) => {
                let image = image::load_from_memory_with_format(&file, format);
                (image.map_err(|it| read::damaged("image", it))?.into_rgba8(), false)
            }
            _ => {
                let mut animation = read::bitmap(&file)?;
                let is_plain = matches!(format, Some(ImageFormat::Png | ImageFormat::Jpeg));
                (animation.frames.swap_remove(0), is_plain && !animation.is_corrected)
            }
        };
        let pixels = match [pixels.width(), pixels.height()] {
            [0, _] | [_, 0] => return Err("it has no pixels".into()),
            [..=MAX_TEXTURE_SIDE, ..=MAX_TEXTURE_SIDE] => pixels,
            [width, height] => {
                Shrinker::new(&pixels).to(width.min(MAX_TEXTURE_SIDE), height.min(MAX_TEXTURE_SIDE))
            }
        };
        Ok(Self { file: is_plain.then_some(file), ..Self::new(pixels) })
    }

    pub fn pixels(&self) -> &RgbaImage {
        self.level(0)
    }

    /// As a PNG or a JPEG.
    pub fn file(&self) -> Vec<u8> {
        self.file.clone().unwrap_or_else(|| crate::assets::png(self.pixels()))
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels().pixels().all(|it| it[3] == u8::MAX)
    }

    fn level(&self, number: usize) -> &RgbaImage {
        self.levels[number].get_or_init(|| {
            let larger = self.level(number - 1);
            Shrinker::new(larger).to((larger.width() / 2).max(1), (larger.height() / 2).max(1))
        })
    }
}

impl Texture {
    /// Gives the colour at a place, for samples of which each covers so much of the whole texture.
    pub(super) fn sampler(&self, share: f32) -> impl Fn(Vec2) -> Vec4 {
        let (width, height) = self.image.pixels().dimensions();
        let pixels_a_sample = (share * width as f32 * height as f32) as u32;
        let level = (pixels_a_sample.max(1).ilog2() as usize / 2).min(self.image.levels.len() - 1);
        let (image, light) = (self.image.level(level), &*LIGHT);
        let size = Vec2::new(image.width() as f32, image.height() as f32);
        let pixel = move |at: Vec2| {
            let [x, y] =
                [0, 1].map(|axis| self.wrap[axis].apply(at[axis] as i64, size[axis] as i64));
            let [color @ .., alpha] = image.get_pixel(x, y).0;
            Vec3::from(color.map(|it| light[usize::from(it)])).extend(f32::from(alpha) / 255.0)
        };
        move |uv| {
            if self.is_sharp {
                return pixel((uv * size).floor());
            }
            let at = uv * size - 0.5;
            let (corner, part) = (at.floor(), at - at.floor());
            let [top, bottom] =
                [corner, corner + Vec2::Y].map(|it| pixel(it).lerp(pixel(it + Vec2::X), part.x));
            top.lerp(bottom, part.y)
        }
    }
}

impl Wrap {
    fn apply(self, at: i64, side: i64) -> u32 {
        (match self {
            _ if (0..side).contains(&at) => at,
            Self::Repeat => at.rem_euclid(side),
            Self::Mirror => at.rem_euclid(2 * side).min((!at).rem_euclid(2 * side)),
            Self::Clamp => at.clamp(0, side - 1),
        }) as u32
    }
}

static LIGHT: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|it| light(it as f32 / 255.0)));

/// The amount of light for a value of sRGB from 0 to 1.
pub(super) fn light(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) }
}

/// The byte of sRGB that is nearest to an amount of light.
pub(super) fn code(light: f32) -> u8 {
    let above = LIGHT.partition_point(|it| *it < light).clamp(1, 255);
    (above - usize::from(light - LIGHT[above - 1] < LIGHT[above] - light)) as u8
}
