//! The pictures. Only this module knows their scale: the rest of the game counts in source pixels.

use macroquad::prelude::*;

use crate::SIDE;

/// How far dropfit shrank the art. Outside a package there is no `dropfit.json`, and it is 1.
pub async fn scale() -> f32 {
    let json = load_string("dropfit.json").await.unwrap_or_default();
    let value = json.split_once("\"bitmap_scale\":").and_then(|it| it.1.split([',', '}']).next());
    value.map_or(1.0, |it| it.trim().parse().expect("`bitmap_scale` is a number"))
}

pub struct Art {
    pub sky: Sprite,
    pub mountains: Sprite,
    pub hills: Sprite,
    pub balloon: Sprite,
    pub flame: Sprite,
    pub star: Sprite,
    pub storm: Sprite,
    pub title: Sprite,
    pub key: Sprite,
    digits: Sprite,
}

impl Art {
    pub async fn load(scale: f32) -> Result<Self, macroquad::Error> {
        let sprite = async |name| {
            let texture = load_texture(&format!("assets/art/{name}.png")).await;
            texture.map(|texture| Sprite { size: texture.size() / scale, texture })
        };
        Ok(Self {
            sky: sprite("sky").await?,
            mountains: sprite("mountains").await?,
            hills: sprite("hills").await?,
            balloon: sprite("balloon").await?,
            flame: sprite("flame").await?,
            star: sprite("star").await?,
            storm: sprite("storm").await?,
            title: sprite("title").await?,
            key: sprite("key").await?,
            digits: sprite("digits").await?,
        })
    }

    pub fn draw_number(&self, number: u32, corner: Vec2) {
        let Sprite { texture, size } = &self.digits;
        let [cell, size] = [texture.size(), *size].map(|sheet| sheet / vec2(10.0, 1.0));
        for (place, digit) in (0u8..).zip(number.to_string().bytes()) {
            let source = Rect::new(cell.x * f32::from(digit - b'0'), 0.0, cell.x, cell.y);
            let params = DrawTextureParams {
                source: Some(source),
                dest_size: Some(size),
                ..Default::default()
            };
            draw_texture_ex(texture, corner.x + size.x * f32::from(place), corner.y, WHITE, params);
        }
    }
}

pub struct Sprite {
    texture: Texture2D,
    /// In pixels of the source art.
    size: Vec2,
}

impl Sprite {
    pub fn draw(&self, center: Vec2) {
        self.draw_zoomed(center, 1.0);
    }

    pub fn draw_zoomed(&self, center: Vec2, zoom: f32) {
        let size = self.size * zoom;
        let corner = center - size / 2.0;
        let params = DrawTextureParams { dest_size: Some(size), ..Default::default() };
        draw_texture_ex(&self.texture, corner.x, corner.y, WHITE, params);
    }

    /// Draws a strip as wide as the world along its bottom edge, scrolled left by `distance`.
    pub fn draw_scrolled(&self, distance: f32) {
        for x in [0.5 * SIDE, 1.5 * SIDE] {
            self.draw(vec2(x - distance % SIDE, SIDE - self.size.y / 2.0));
        }
    }
}
