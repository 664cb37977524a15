//! The small notations inside TOML strings: sizes, screens, names and commands.

use std::fmt::{self, Display};

use super::document::{Node, Parsed, Value};

/// The longest side of a screen, a class or a tile, in pixels.
pub const MAX_SIDE: u32 = 16_384;

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
}

impl Screen {
    pub fn shorter_side(self) -> u32 {
        self.width.min(self.height)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let side = |text: &str| text.trim().parse().ok().filter(|it| (1..=MAX_SIDE).contains(it));
        let (width, height) = text.split_once(['x', 'X', '×', '*'])?;
        Some(Self { width: side(width)?, height: side(height)? })
    }
}

impl Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Whether `name` can be part of a file's name on any system.
pub fn is_file_name(name: &str) -> bool {
    name.chars().all(|letter| letter.is_alphanumeric() || "-_.+".contains(letter))
        && name.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_')
}

/// `64 KB` as bytes. A fraction of a byte is rounded down.
pub fn parse_size(text: &str) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit: u128 = match unit.to_ascii_lowercase().as_str() {
        "" | "b" | "byte" | "bytes" => 1,
        "k" | "kb" | "kib" => 1 << 10,
        "m" | "mb" | "mib" => 1 << 20,
        "g" | "gb" | "gib" => 1 << 30,
        _ => return None,
    };
    let (whole, fraction) = number.trim().split_once('.').unwrap_or((number.trim(), ""));
    if unit == 1 && !fraction.is_empty() {
        return None; // "65.536" is more likely grouped digits than half a byte.
    }
    let digits: u64 = format!("{whole}{fraction}").parse().ok()?;
    let divisor = 10_u128.checked_pow(fraction.len().try_into().ok()?)?;
    (u128::from(digits) * unit / divisor).try_into().ok()
}

impl Node {
    pub fn screen(&self) -> Parsed<Screen> {
        self.text().ok().and_then(Screen::parse).ok_or_else(|| {
            let what = format!("a width and a height, each from 1 to {MAX_SIDE} pixels");
            self.expected(&what, if self.key == "screen" { "\"240x320\"" } else { "\"64x64\"" })
        })
    }

    pub fn size(&self) -> Parsed<u64> {
        let bytes = match &self.value {
            Value::Integer(bytes) => u64::try_from(*bytes).ok(),
            Value::Text(text) => parse_size(text.trim()),
            _ => None,
        };
        bytes.filter(|bytes| *bytes > 0).ok_or_else(|| {
            let error = self.expected("a size above zero", "65536, \"64 KB\" or \"1.5 MB\"");
            if self.place.text().contains(',') {
                error.note("a comma could mark thousands or decimals; leave it out or use a point")
            } else {
                error.note("the units are B, KB, MB and GB")
            }
        })
    }

    /// A speed score.
    pub fn score(&self) -> Parsed<f64> {
        let score = match &self.value {
            Value::Integer(score) => Some(*score as f64),
            Value::Float(score) => Some(*score),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        score
            .filter(|score| score.is_finite() && *score >= 0.0)
            .ok_or_else(|| self.expected("a number, zero or more", "25"))
    }

    /// What `parse` gives, or `None` for `"unlimited"`.
    pub fn limit<T>(&self, parse: fn(&Self) -> Parsed<T>) -> Parsed<Option<T>> {
        if self.text().is_ok_and(|text| text.eq_ignore_ascii_case("unlimited")) {
            return Ok(None);
        }
        parse(self).map(Some).map_err(|error| error.note("\"unlimited\" clears a limit"))
    }

    /// A name that will be part of a file's name.
    pub fn name(&self) -> Parsed<String> {
        let what = "made of letters, digits and `-_.+`";
        self.string()
            .ok()
            .filter(|it| is_file_name(it))
            .ok_or_else(|| self.expected(what, "\"my-name\""))
    }

    /// A program and its arguments: a list of words, or one line that is split as a shell would.
    pub fn command(&self) -> Parsed<Vec<String>> {
        let words = match self.items() {
            [line] => line.command_line()?,
            words => words.iter().map(Self::string).collect::<Parsed<_>>()?,
        };
        Ok(words.into_iter().map(lower_placeholders).collect())
    }

    /// No shell runs it, so an operator would be taken for an argument, and what follows never run.
    fn command_line(&self) -> Parsed<Vec<String>> {
        let words = shell_words::split(self.text()?).map_err(|cause| {
            self.place.error(format!("cannot split this command: {cause}")).help("close the quote")
        })?;
        let operator = words.iter().find_map(|word| match word.as_str() {
            "&&" | "||" | "|" => Some(word.as_str()),
            _ => (word.ends_with(';') && !word.contains(' ')).then_some(";"),
        });
        match operator {
            None => Ok(words),
            Some(operator) => Err(self
                .place
                .error(format!("`{operator}` needs a shell, and none runs `{}`", self.key))
                .help("name one, as in \"sh -c 'first; second'\", or write a list of words")),
        }
    }
}

/// `{OUT}` as `{out}`. In a word with a `$`, it may be a shell's variable.
fn lower_placeholders(word: String) -> String {
    let spellings = ["{IN}", "{In}", "{OUT}", "{Out}"];
    if word.contains('$') {
        return word;
    }
    spellings.iter().fold(word, |word, it| word.replace(it, &it.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_count_as_handset_makers_do() {
        for text in
            ["65536", "64KB", "64 kb", "64 KiB", "64k", "0.0625 MB", "65536 bytes", "64\u{a0}Kb"]
        {
            assert_eq!(parse_size(text), Some(65_536), "{text}");
        }
        assert_eq!(parse_size("1.15 MB"), Some(1_205_862));
    }

    #[test]
    fn doubtful_sizes_are_refused() {
        for text in [
            "",
            "KB",
            "1,5 MB",
            "65,536",
            "65.536",
            "-1",
            "1e3",
            "64 kbit",
            "1.2.3 KB",
            "99999999999 GB",
        ] {
            assert_eq!(parse_size(text), None, "{text}");
        }
    }

    #[test]
    fn placeholders_ignore_letter_case_and_variables_do_not() {
        let words = ["{In}", "--to={OUT}", "echo ${OUT}"].map(|it| lower_placeholders(it.into()));
        assert_eq!(words, ["{in}", "--to={out}", "echo ${OUT}"]);
    }

    #[test]
    fn screens_are_read_as_people_type_them() {
        for text in ["176x220", "176 X 220", "176×220", "176*220"] {
            assert_eq!(Screen::parse(text), Some(Screen { width: 176, height: 220 }), "{text}");
        }
        for text in ["176", "0x220", "176x", "176x220x16", "99999x1"] {
            assert_eq!(Screen::parse(text), None, "{text}");
        }
    }
}
