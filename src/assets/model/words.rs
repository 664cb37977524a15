//! The numbers and the corners on a line of an OBJ or MTL file.

use super::{Corner, Model};
use crate::load::links;

/// The line of `text` on which this `part` of it begins.
pub fn line(text: &str, part: &str) -> usize {
    let before = text[..links::offset_in(text, part)].replace("\r\n", "\n");
    1 + before.matches(['\n', '\r']).count()
}

/// The rest of a statement. Numbers are read from it as it is passed, since a large file is little else.
pub struct Words<'a>(pub &'a [u8]);

impl Words<'_> {
    /// Goes to the next word, unless the statement ends or a comment begins.
    pub fn has_next(&mut self) -> bool {
        while let [b'\t'..=b'\r' | b' ' | b'\\', rest @ ..] = self.0 {
            self.0 = rest;
        }
        !matches!(self.0, [] | [b'#', ..])
    }

    fn is_after_a_word(&self) -> bool {
        matches!(self.0, [] | [b'\t'..=b'\r' | b' ' | b'\\' | b'#', ..])
    }

    fn skip(&mut self, byte: u8) -> bool {
        self.0.strip_prefix(&[byte]).map(|rest| self.0 = rest).is_some()
    }

    /// What `read` makes of the whole of the next word, or else that word.
    pub fn word<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T, String> {
        let start = self.0;
        read(self).filter(|_| self.is_after_a_word()).ok_or_else(|| {
            let word = start.split(u8::is_ascii_whitespace).next().unwrap_or_default();
            format!("{:.40}", String::from_utf8_lossy(word))
        })
    }

    fn number(&mut self) -> Option<f32> {
        let (number, length) = fast_float2::parse_partial::<f32, _>(self.0).ok()?;
        self.0 = &self.0[length..];
        number.is_finite().then_some(number)
    }

    /// From `position/uv/normal`.
    pub fn corner(&mut self, model: &Model) -> Option<Corner> {
        let position = self.index(model.positions.len()).filter(|it| *it > 0)?;
        let mut next = |count| if self.skip(b'/') { self.index(count) } else { Some(0) };
        Some(Corner { position, uv: next(model.uvs.len())?, normal: next(model.normals.len())? })
    }

    /// A place in a list of this length, or 0 if there is none. A negative one counts back from the latest.
    fn index(&mut self, length: usize) -> Option<u32> {
        let (is_negative, mut number) = (self.skip(b'-'), 0_u32);
        while let [digit @ b'0'..=b'9', rest @ ..] = self.0 {
            (number, self.0) = (number.checked_mul(10)?.checked_add((digit - b'0').into())?, rest);
        }
        match length as u32 {
            // Some exporters write the indices of a list that they leave out.
            1 => Some(0),
            length if number >= length => None,
            length if is_negative => (number > 0).then(|| length - number),
            _ => Some(number),
        }
    }
}

/// The first `N` numbers, of which there must be `least`, and how many there are.
pub fn numbers<const N: usize>(rest: &str, least: usize) -> Result<([f32; N], usize), String> {
    let (mut words, mut numbers, mut count) = (Words(rest.as_bytes()), [0.0; N], 0);
    while count < N && words.has_next() {
        numbers[count] =
            words.word(Words::number).map_err(|it| format!("has `{it}` where a number belongs"))?;
        count += 1;
    }
    if count < least {
        return Err(format!("has {count} of the {least} numbers that it needs"));
    }
    Ok((numbers, count))
}
