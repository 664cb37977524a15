//! Reads an OBJ's materials. Only those that a face has are looked at.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage, imageops};

use super::material::light;
use super::words::{line, numbers};
use super::{Blending, Image, Material, Texture, Wrap, linked};
use crate::assets::read::Folder;
use crate::load::links;

pub struct Libraries<'a> {
    folder: &'a dyn Folder,
    /// By name: its library, and where the text after its `newmtl` begins.
    materials: HashMap<String, (Rc<Library>, usize)>,
    /// By path.
    images: HashMap<String, Arc<Image>>,
}

struct Library {
    path: String,
    text: String,
}

impl<'a> Libraries<'a> {
    pub fn new(folder: &'a dyn Folder) -> Self {
        Self { folder, materials: HashMap::new(), images: HashMap::new() }
    }

    pub fn add(&mut self, link: &str) -> Result<(), String> {
        let (path, bytes) = linked(link, |it| self.folder.linked(it))?;
        let library = Rc::new(Library { path, text: links::text(&bytes).into_owned() });
        for (_, name) in
            links::statements(&library.text).filter(|(it, _)| it.eq_ignore_ascii_case("newmtl"))
        {
            let start = links::offset_in(&library.text, name) + name.len();
            self.materials.insert(name.to_owned(), (library.clone(), start));
        }
        Ok(())
    }

    pub fn material(&mut self, name: &str) -> Result<Option<Material>, String> {
        let Some((library, start)) = self.materials.get(name).cloned() else { return Ok(None) };
        let statements = links::statements(&library.text[start..])
            .map(|(it, rest)| (it.to_ascii_lowercase(), rest));
        let keys = HashMap::<_, _>::from_iter(statements.take_while(|(it, _)| it != "newmtl"));
        let placed = |rest: &str, fault| {
            format!("line {} of {} {fault}", line(&library.text, rest), library.path)
        };
        let values = |key| {
            let grey =
                |(it, count): ([f32; 3], _)| if count < 3 { Vec3::splat(it[0]) } else { it.into() };
            let read = |&rest: &&_| numbers(rest, 1).map(grey).map_err(|it| placed(rest, it));
            keys.get(key)
                .map(read)
                .transpose()
                .map(|it| it.map(|it| it.clamp(Vec3::ZERO, Vec3::ONE)))
        };
        // Blender writes amounts of light, and other tools what a colour picker shows.
        let as_light = |color: Vec3| {
            if library.text.starts_with("# Blender") { color } else { color.map(light) }
        };
        let mut map = |key| {
            let rest = keys.get(key).filter(|it| !it.is_empty());
            rest.map(|&rest| self.texture(rest, &library).map_err(|it| placed(rest, it)))
                .transpose()
        };

        let texture = match (map("map_kd")?, map("map_d")?) {
            (colors, Some(alpha)) => Some(with_alpha(colors, alpha)),
            (colors, None) => colors,
        };
        let mut material = Material::default();
        // A map takes the place of the colour.
        let color =
            if keys.contains_key("map_kd") { Some(Vec3::ONE) } else { values("kd")?.map(as_light) };
        // Exporters disagree on what `Tr 1` means, and none means a surface that cannot be seen.
        let transparency = values("tr")?.map(|it| it.x).filter(|it| *it < 1.0);
        let alpha = values("d")?.map(|it| it.x).or(transparency.map(|it| 1.0 - it)).unwrap_or(1.0);
        material.color = Vec4::from((color.unwrap_or(material.color.truncate()), alpha));
        if !keys.contains_key("map_ke") {
            material.glow = as_light(values("ke")?.unwrap_or_default());
        }
        if alpha < 1.0 || texture.as_ref().is_some_and(|it| !it.image.is_opaque()) {
            material.blending = Blending::Blend;
        }
        Ok(Some(Material { texture, ..material }))
    }

    fn texture(&mut self, rest: &str, library: &Library) -> Result<Texture, String> {
        let (options, link) = links::texture(rest);
        let folder = library.path.rfind('/').map_or("", |end| &library.path[..=end]);
        let image = match self.images.get(&format!("{folder}{link}")) {
            Some(image) => image.clone(),
            None => {
                let found = linked(link, |it| self.folder.linked(&format!("{folder}{it}")));
                let (_, file) = found.map_err(|it| format!("names the texture {it}"))?;
                let image = Image::decode(file, link)
                    .map_err(|it| format!("names the texture `{link}`, but {it}"))?;
                self.images.entry(format!("{folder}{link}")).or_insert(Arc::new(image)).clone()
            }
        };
        let pair = |name, usual| {
            let values = options.iter().find(|(it, _)| *it == name).map_or(&[][..], |(_, it)| it);
            let value = |at: usize| {
                values.get(at).and_then(|it| it.parse().ok()).filter(|it: &f32| it.is_finite())
            };
            Vec2::from([0, 1].map(|at| value(at).unwrap_or(usual)))
        };
        // The options count `v` from the bottom.
        let (scale, offset) = (pair("-s", 1.0), pair("-o", 0.0));
        let shift = Vec2::new(offset.x, 1.0 - scale.y - offset.y);
        let wrap =
            if options.contains(&("-clamp", vec!["on"])) { Wrap::Clamp } else { Wrap::Repeat };
        let placement = Affine2::from_scale_angle_translation(scale, 0.0, shift);
        Ok(Texture { image, wrap: [wrap; 2], is_sharp: false, placement })
    }
}

/// The `alpha` map counts by its own alpha if it has any, or else by how light it is.
fn with_alpha(colors: Option<Texture>, alpha: Texture) -> Texture {
    let (mask, channel) = (alpha.image.pixels(), if alpha.image.is_opaque() { 1 } else { 3 });
    let mut pixels = match &colors {
        Some(colors) if Arc::ptr_eq(&colors.image, &alpha.image) => return alpha,
        Some(colors) => colors.image.pixels().clone(),
        None => RgbaImage::from_pixel(mask.width(), mask.height(), Rgba([u8::MAX; 4])),
    };
    let mask = imageops::resize(mask, pixels.width(), pixels.height(), imageops::Nearest);
    pixels.pixels_mut().zip(mask.pixels()).for_each(|(pixel, mask)| pixel[3] = mask[channel]);
    Texture { image: Arc::new(Image::new(pixels)), ..colors.unwrap_or(alpha) }
}
