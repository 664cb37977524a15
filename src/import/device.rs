//! What a catalog knows of a device, and the profile that says so.

use super::skip::{MIN_SIDE, Skip};
use crate::load::Screen;

const MAX_NAME_LETTERS: usize = 200;

pub const KB: u64 = 1 << 10;
pub const MB: u64 = 1 << 20;

/// A key that is `None` is left to the base and the defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Device {
    pub screen: Screen,
    pub color_bits: Option<Figure>,
    pub alpha: Option<&'static str>,
    pub touch: Option<&'static str>,
    pub keypad: Option<bool>,
    pub midp: Option<&'static str>,
    pub memory: Option<Figure>,
    /// In tenths of a point. It is always an estimate: neither catalog has a speed.
    pub perf_tenths: u32,
    pub min_fps: Option<u32>,
    pub budget: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    Stated(u64),
    Estimated(u64),
}

impl Figure {
    fn toml(self, value: fn(u64) -> String) -> String {
        match self {
            Self::Stated(number) => value(number),
            Self::Estimated(number) => format!("{} # estimate", value(number)),
        }
    }
}

impl Device {
    /// `origin` and `name` must be [`plain`].
    pub fn toml(&self, origin: &str, name: &str, base: Option<&str>) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let number = |figure: Figure| figure.toml(|it| it.to_string());
        let keys = [
            ("name", Some(quoted(name))),
            ("inherits", base.map(quoted)),
            ("screen", Some(quoted(&self.screen.to_string()))),
            ("color_bits", self.color_bits.map(number)),
            ("alpha", self.alpha.map(quoted)),
            ("touch", self.touch.map(quoted)),
            ("keypad", self.keypad.map(|keypad| keypad.to_string())),
            ("midp", self.midp.map(quoted)),
            ("memory", self.memory.map(|memory| memory.toml(size))),
            ("perf", Some(format!("{} # estimate", f64::from(self.perf_tenths) / 10.0))),
            ("min_fps", self.min_fps.map(|fps| fps.to_string())),
            ("budget", self.budget.map(size)),
        ];
        let lines =
            keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)));
        format!("# From {origin}\n{}", String::from_iter(lines))
    }
}

/// The narrowest believable one of `screens`, since a game that fits it fits the others.
pub fn narrowest(screens: impl IntoIterator<Item = Screen>) -> Result<Screen, Skip> {
    let believable = screens.into_iter().filter(|screen| screen.shorter_side() >= MIN_SIDE);
    believable.min_by_key(|screen| (screen.shorter_side(), *screen)).ok_or(Skip::TinyScreen)
}

/// `text` as one short line, fit for a comment or a terminal.
pub fn plain(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || it.is_control());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(MAX_NAME_LETTERS));
    words.join(" ").chars().take(MAX_NAME_LETTERS).collect()
}

/// A TOML value for exactly `bytes`, with a unit where two decimals of one are enough.
fn size(bytes: u64) -> String {
    let in_unit = |(unit, name): (u64, &str)| {
        let number = (bytes as f64 / unit as f64 * 100.0).round() / 100.0;
        let text = format!("{number} {name}");
        (bytes >= unit && crate::load::parse_size(&text) == Some(bytes))
            .then(|| format!("{text:?}"))
    };
    let units = [(MB, "MB"), (KB, "KB")];
    units.into_iter().find_map(in_unit).unwrap_or_else(|| bytes.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_exact_and_have_a_unit_where_one_fits() {
        let sizes = [64 * KB, 2 * MB, 1_205_862, 1100 * KB, 1_048_544, 500].map(size);
        assert_eq!(
            sizes,
            ["\"64 KB\"", "\"2 MB\"", "\"1.15 MB\"", "\"1100 KB\"", "1048544", "500"]
        );
    }
}
