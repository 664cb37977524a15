//! A handset's screen, or an image that can be drawn on, with as much of MIDP's `Graphics` as the engine's host calls.

use crate::pack::Device;
use crate::play::Picture;
use crate::shades::Shades;

/// Rows of `0xAARRGGBB`.
pub struct Image {
    pub size: [i32; 2],
    pub pixels: Vec<u32>,
}

pub struct Screen {
    picture: Picture,
    color_bits: u32,
    pub color: u32,
    /// Where its coordinates begin.
    pub origin: [i32; 2],
    /// Left, top, right and bottom.
    clip: [i32; 4],
    /// Whether nothing is drawn, to save time.
    pub is_off: bool,
}

impl Screen {
    pub fn new(device: &Device) -> Self {
        Self {
            picture: Picture::filled(device.width, device.height, 0),
            color_bits: device.color_bits,
            color: 0,
            origin: [0; 2],
            clip: [0; 4],
            is_off: false,
        }
    }

    /// A white image for this screen.
    pub fn image(&self, [width, height]: [i32; 2]) -> Self {
        let picture = Picture::filled(width as u32, height as u32, u32::MAX);
        let mut image = Self { picture, color: 0, origin: [0; 2], ..*self };
        image.set_clip([0, 0, width, height]);
        image
    }

    /// As `0xAARRGGBB`.
    pub fn pixel(&self, x: i32, y: i32) -> u32 {
        self.picture.pixels[(y * self.size()[0] + x) as usize] | 0xff00_0000
    }

    fn moved(&self, [x, y, width, height]: [i32; 4]) -> [i32; 4] {
        [x.wrapping_add(self.origin[0]), y.wrapping_add(self.origin[1]), width, height]
    }

    pub fn size(&self) -> [i32; 2] {
        [self.picture.width as i32, self.picture.height as i32]
    }

    pub fn set_clip(&mut self, area: [i32; 4]) {
        let [x, y, width, height] = self.moved(area);
        let [right, bottom] = if self.is_off { [0; 2] } else { self.size() };
        self.clip = [
            x.max(0),
            y.max(0),
            x.saturating_add(width).min(right),
            y.saturating_add(height).min(bottom),
        ];
    }

    /// Lays over a box the colours that `source` gives for its columns and rows.
    pub fn draw(&mut self, area: [i32; 4], source: impl Fn(i32, i32) -> u32) {
        let [x, y, width, height] = self.moved(area);
        let [left, top, right, bottom] = self.clip;
        for row in y.max(top)..y.saturating_add(height).min(bottom) {
            for column in x.max(left)..x.saturating_add(width).min(right) {
                self.picture.lay_over([column as u32, row as u32], source(column - x, row - y));
            }
        }
    }

    pub fn fill(&mut self, area: [i32; 4]) {
        let color = self.color | 0xff00_0000;
        self.draw(area, |_, _| color);
    }

    pub fn line(&mut self, [x, y, to_x, to_y]: [i32; 4]) {
        let [right, down] =
            [(x, to_x), (y, to_y)].map(|(from, to)| i64::from(to) - i64::from(from));
        let moves = right.abs().max(down.abs());
        for done in 0..=moves {
            let share = |whole: i64| (2 * whole * done + moves).div_euclid(2 * moves.max(1)) as i32;
            self.fill([x.wrapping_add(share(right)), y.wrapping_add(share(down)), 1, 1]);
        }
    }

    /// In the nearest colours that the screen has.
    pub fn picture(&self) -> Picture {
        let mut picture = self.picture.clone();
        if let Some(shades) = Shades::new(self.color_bits) {
            shades.reduce(&mut picture.pixels);
        }
        picture
    }
}
