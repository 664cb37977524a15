//! The base colour of a glTF material. A sprite is lit as drawn art is, so metal and gloss are left out.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};
use gltf_json::material::AlphaMode;
use gltf_json::texture::{Info, MagFilter, WrappingMode};
use gltf_json::validation::Checked::{self, Valid};
use gltf_json::{Index, Root};

use super::accessor::{Buffers, fault, resource};
use crate::assets::model::{Blending, Image, Material, Texture, Wrap};
use crate::assets::read::Folder;
use crate::load::links;

/// Glass that lets all light through still has to be seen.
const MOST_TRANSMITTED: f32 = 0.7;

pub struct Materials<'a> {
    root: &'a Root,
    buffers: &'a Buffers<'a>,
    folder: &'a dyn Folder,
    images: HashMap<usize, Arc<Image>>,
}

impl<'a> Materials<'a> {
    pub fn new(root: &'a Root, buffers: &'a Buffers, folder: &'a dyn Folder) -> Self {
        Self { root, buffers, folder, images: HashMap::new() }
    }

    /// With the number of the texture coordinates that it uses.
    pub fn read(
        &mut self,
        index: Option<Index<gltf_json::Material>>,
    ) -> Result<(Material, u32), String> {
        let Some(index) = index else {
            return Ok((
                Material { color: Vec4::ONE, is_two_sided: false, ..Material::default() },
                0,
            ));
        };
        let json =
            self.root.get(index).ok_or_else(|| fault(format!("it has no material {index}")))?;
        let (extensions, usual) =
            (json.extensions.clone().unwrap_or_default(), &json.pbr_metallic_roughness);
        let (color, info) = match &extensions.pbr_specular_glossiness {
            Some(it) => (it.diffuse_factor.0, it.diffuse_texture.as_ref()),
            None => (usual.base_color_factor.0, usual.base_color_texture.as_ref()),
        };
        let mut color = Vec4::from(color).clamp(Vec4::ZERO, Vec4::ONE);
        let transmitted =
            extensions.transmission.map_or(0.0, |it| it.transmission_factor.0.clamp(0.0, 1.0));
        color.w *= 1.0 - transmitted * MOST_TRANSMITTED;
        let (texture, uv_set) = info.map(|it| self.texture(it)).transpose()?.unzip();
        let glow = if json.emissive_texture.is_some() {
            Vec3::ZERO
        } else {
            json.emissive_factor.0.into()
        };
        let material = Material {
            color,
            glow: glow.clamp(Vec3::ZERO, Vec3::ONE),
            is_lit: extensions.unlit.is_none(),
            is_two_sided: json.double_sided,
            blending: match json.alpha_mode {
                _ if transmitted > 0.0 => Blending::Blend,
                Valid(AlphaMode::Blend) => Blending::Blend,
                Valid(AlphaMode::Mask) => {
                    Blending::Cutout(json.alpha_cutoff.map_or(0.5, |it| it.0.max(0.0)))
                }
                _ => Blending::Opaque,
            },
            texture,
        };
        Ok((material, uv_set.unwrap_or(0)))
    }

    fn texture(&mut self, info: &Info) -> Result<(Texture, u32), String> {
        let json = self
            .root
            .get(info.index)
            .ok_or_else(|| fault(format!("it has no texture {}", info.index)))?;
        let webp = json
            .extensions
            .as_ref()
            .and_then(|it| it.others.get("EXT_texture_webp")?["source"].as_u64());
        let image = self.image(webp.map_or(json.source.value(), |it| it as usize))?;
        let sampler = json.sampler.and_then(|it| self.root.get(it));
        let wrap = |mode: Checked<WrappingMode>| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let transform = info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref());
        let texture = Texture {
            image,
            wrap: sampler.map_or([Wrap::Repeat; 2], |it| [it.wrap_s, it.wrap_t].map(wrap)),
            is_sharp: sampler.is_some_and(|it| it.mag_filter == Some(Valid(MagFilter::Nearest))),
            placement: transform.map_or(Affine2::IDENTITY, |it| {
                Affine2::from_scale_angle_translation(
                    it.scale.0.into(),
                    -it.rotation.0,
                    it.offset.0.into(),
                )
            }),
        };
        Ok((texture, transform.and_then(|it| it.tex_coord).unwrap_or(info.tex_coord)))
    }

    fn image(&mut self, number: usize) -> Result<Arc<Image>, String> {
        if let Some(image) = self.images.get(&number) {
            return Ok(image.clone());
        }
        let lacking = || fault(format!("it has no image {number}"));
        let json = self.root.images.get(number).ok_or_else(lacking)?;
        let file = match &json.uri {
            Some(uri) => resource(uri, "texture", self.folder)?,
            None => json
                .buffer_view
                .and_then(|it| self.buffers.view(it))
                .ok_or_else(lacking)?
                .0
                .to_vec(),
        };
        let name =
            json.uri.as_deref().and_then(links::path_of_uri).unwrap_or_else(|| number.to_string());
        let image = Image::decode(file, &name)
            .map_err(|it| format!("it has the texture `{name}`, but {it}"))?;
        Ok(self.images.entry(number).or_insert(Arc::new(image)).clone())
    }
}
