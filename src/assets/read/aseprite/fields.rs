//! Takes the format's little-endian fields off the front of a slice.

use super::damaged;

pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..count).ok_or_else(|| damaged("it ends too soon"))
    }

    pub fn skip(&mut self, count: usize) -> Result<&mut Self, String> {
        self.take(count)?;
        Ok(self)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        Ok(self.take(N)?.try_into().expect("the slice has this length"))
    }

    pub fn byte(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u32, String> {
        self.array().map(u16::from_le_bytes).map(u32::from)
    }

    pub fn short(&mut self) -> Result<i64, String> {
        self.array().map(i16::from_le_bytes).map(i64::from)
    }

    pub fn dword(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn size(&mut self) -> Result<(u32, u32), String> {
        Ok((self.word()?, self.word()?))
    }

    pub fn string(&mut self) -> Result<String, String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length as usize)?).into_owned())
    }

    /// A frame or a chunk, which opens with a length that counts its own four bytes.
    pub fn block(&mut self) -> Result<Self, String> {
        let length = self.dword()?.saturating_sub(4);
        self.take(length as usize).map(Self)
    }
}
