//! Aseprite's blend modes, with its own rounding, so that results match its exports exactly.

use std::array;

type Pixel = [i32; 4];
type Colour = [f64; 3];

/// How the colour behind and the colour in front are mixed, in that order.
#[derive(Clone, Copy)]
pub enum Mode {
    Normal,
    ByChannel(fn(i32, i32) -> i32),
    ByColour(fn(Colour, Colour) -> Colour),
}

impl Mode {
    pub fn from_code(code: u32) -> Option<Self> {
        Some(match code {
            0 => Self::Normal,
            1 => Self::ByChannel(times),
            2 => Self::ByChannel(screen),
            3 => Self::ByChannel(overlay),
            4 => Self::ByChannel(i32::min),
            5 => Self::ByChannel(i32::max),
            6 => Self::ByChannel(dodge),
            7 => Self::ByChannel(burn),
            8 => Self::ByChannel(hard_light),
            9 => Self::ByChannel(soft_light),
            10 => Self::ByChannel(|back, front| (back - front).abs()),
            11 => Self::ByChannel(|back, front| back + front - 2 * times(back, front)),
            12 => Self::ByColour(|back, front| with_light(with_saturation(front, back), back)),
            13 => Self::ByColour(|back, front| with_light(with_saturation(back, front), back)),
            14 => Self::ByColour(|back, front| with_light(front, back)),
            15 => Self::ByColour(with_light),
            16 => Self::ByChannel(|back, front| (back + front).min(255)),
            17 => Self::ByChannel(|back, front| (back - front).max(0)),
            18 => Self::ByChannel(divide),
            _ => return None,
        })
    }

    pub fn blend(self, back: [u8; 4], front: [u8; 4], opacity: i32) -> [u8; 4] {
        let (back, front) = (back.map(i32::from), front.map(i32::from));
        let alpha = times(front[3], opacity);
        let plain = over(back, [front[0], front[1], front[2], alpha]);
        let [red, green, blue] = match self {
            Self::ByChannel(mix) if back[3] != 0 => array::from_fn(|at| mix(back[at], front[at])),
            Self::ByColour(mix) if back[3] != 0 => {
                let colour = |pixel: Pixel| array::from_fn(|at| f64::from(pixel[at]) / 255.0);
                mix(colour(back), colour(front)).map(|it| (it * 255.0) as i32)
            }
            _ => return plain.map(|it| it as u8),
        };
        // The mode counts only as far as there is something behind.
        let mixed = over(back, [red, green, blue, alpha]);
        towards(towards(plain, mixed, back[3]), mixed, times(back[3], alpha)).map(|it| it as u8)
    }
}

fn over(back: Pixel, front: Pixel) -> Pixel {
    if front[3] == 0 {
        return back;
    }
    let alpha = back[3] + front[3] - times(back[3], front[3]);
    let channel = |at: usize| back[at] + (front[at] - back[at]) * front[3] / alpha;
    [channel(0), channel(1), channel(2), alpha]
}

fn towards(from: Pixel, to: Pixel, share: i32) -> Pixel {
    array::from_fn(|at| from[at] + times(to[at] - from[at], share))
}

/// A product in which 255 stands for one.
pub fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

fn divide(back: i32, front: i32) -> i32 {
    match back {
        0 => 0,
        _ if back >= front => 255,
        _ => (back * 255 + front / 2) / front,
    }
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - times(back, front)
}

fn overlay(back: i32, front: i32) -> i32 {
    hard_light(front, back)
}

fn dodge(back: i32, front: i32) -> i32 {
    divide(back, 255 - front)
}

fn burn(back: i32, front: i32) -> i32 {
    255 - divide(255 - back, front)
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front < 128 { times(back, 2 * front) } else { screen(back, 2 * front - 255) }
}

fn soft_light(back: i32, front: i32) -> i32 {
    let (back, front) = (f64::from(back) / 255.0, f64::from(front) / 255.0);
    let lit = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let mixed = if front <= 0.5 {
        back - (1.0 - 2.0 * front) * back * (1.0 - back)
    } else {
        back + (2.0 * front - 1.0) * (lit - back)
    };
    (mixed * 255.0 + 0.5) as i32
}

fn light([red, green, blue]: Colour) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Colour) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// `colour`, as light as `model`.
fn with_light(colour: Colour, model: Colour) -> Colour {
    let shift = light(model) - light(colour);
    let mut colour = colour.map(|it| it + shift);
    let (light, (low, high)) = (light(colour), extremes(colour));
    if low < 0.0 {
        colour = colour.map(|it| light + (it - light) * light / (light - low));
    }
    if high > 1.0 {
        colour = colour.map(|it| light + (it - light) * (1.0 - light) / (high - light));
    }
    colour
}

/// `colour`, as saturated as `model`. Where channels are equal, Aseprite can take one of them
/// for two ranks and leave another as it was; so does this.
fn with_saturation(mut colour: Colour, model: Colour) -> Colour {
    let saturation = extremes(model).1 - extremes(model).0;
    let [red, green, blue] = colour;
    let low = if red < green.min(blue) { 0 } else { 2 - usize::from(green < blue) };
    let high = if red > green.max(blue) { 0 } else { 2 - usize::from(green > blue) };
    let middle = match (red > green, green > blue) {
        (true, true) | (false, false) => 1,
        (true, false) if red > blue => 2,
        (false, true) if blue > red => 2,
        _ => 0,
    };
    let range = colour[high] - colour[low];
    (colour[middle], colour[high]) = if range > 0.0 {
        ((colour[middle] - colour[low]) * saturation / range, saturation)
    } else {
        (0.0, 0.0)
    };
    colour[low] = 0.0;
    colour
}
