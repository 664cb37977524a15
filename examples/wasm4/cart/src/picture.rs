//! The embedded pictures, and text.

include!(concat!(env!("OUT_DIR"), "/pictures.rs"));

/// The four colours. A world's darkest is its rock, and a sprite's is clear.
pub const DARKEST: u8 = 0;
pub const LIGHT: u8 = 2;
pub const LIGHTEST: u8 = 3;

/// The side of a letter, and the step to the next.
const LETTER: i32 = 5;
const ADVANCE: i32 = LETTER + 1;

pub struct Picture {
    /// The file's stem, in capitals.
    pub name: &'static str,
    pub width: i32,
    pub height: i32,
    pub palette: [u32; 4],
    /// As in a PNG: each row starts a byte, and a byte starts with its high bits.
    pixels: &'static [u8],
}

impl Picture {
    pub fn get(&self, x: i32, y: i32) -> Option<u8> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        let index = y * ((self.width + 3) / 4) + x / 4;
        inside.then(|| self.pixels[index as usize] >> (6 - x % 4 * 2) & 3)
    }

    /// The place and colour of each pixel that is not the darkest, with the corner at `left`, `top`.
    pub fn placed(&self, left: i32, top: i32) -> impl Iterator<Item = (i32, i32, u8)> {
        area(self.width, self.height).filter_map(move |(x, y)| {
            Some((left + x, top + y, self.get(x, y).filter(|it| *it != DARKEST)?))
        })
    }

    /// The console clears the screen to the darkest colour before each frame.
    pub fn draw(&self, left: i32, top: i32) {
        self.placed(left, top).for_each(|(x, y, color)| w4::plot(x, y, color));
    }
}

fn area(width: i32, height: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

pub fn fill(left: i32, top: i32, width: i32, height: i32, color: u8) {
    area(width, height).for_each(|(x, y)| w4::plot(left + x, top + y, color));
}

/// Writes with a shadow, in a font of square letters that runs from `-` to `Z`.
pub struct Pen {
    pub x: i32,
    pub y: i32,
    pub zoom: i32,
}

impl Pen {
    pub fn centered(text: &str, y: i32, zoom: i32) {
        let width = (ADVANCE * text.len() as i32 - 1) * zoom;
        Self { x: (w4::SIDE - width) / 2, y, zoom }.write(text);
    }

    pub fn write(&mut self, text: &str) {
        for letter in text.bytes() {
            let cell = LETTER * (i32::from(letter) - i32::from(b'-'));
            let is_inked = |&(x, y): &_| FONT.get(cell + x, y) == Some(LIGHTEST);
            for (x, y) in area(LETTER, LETTER).filter(is_inked) {
                let (left, top) = (self.x + x * self.zoom, self.y + y * self.zoom);
                fill(left + 1, top + 1, self.zoom, self.zoom, DARKEST);
                fill(left, top, self.zoom, self.zoom, LIGHTEST);
            }
            self.x += ADVANCE * self.zoom;
        }
    }
}

impl core::fmt::Write for Pen {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        self.write(text);
        Ok(())
    }
}
