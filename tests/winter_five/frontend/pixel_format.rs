//! The ways in which a core may lay out its pixels.

/// Each has the number that libretro gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PixelFormat {
    Xrgb8888 = 1,
    Rgb565 = 2,
}

impl PixelFormat {
    /// The pixels in `bytes` as `0x??RRGGBB`, with zeros for the bits that this format lacks.
    pub fn decode(self, bytes: &[u8]) -> Vec<u32> {
        let widen = |pixel: u32| (pixel >> 11) << 19 | (pixel >> 5 & 63) << 10 | (pixel & 31) << 3;
        match self {
            Self::Xrgb8888 => {
                bytes.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)).collect()
            }
            Self::Rgb565 => {
                bytes.as_chunks().0.iter().map(|it| widen(u16::from_le_bytes(*it).into())).collect()
            }
        }
    }

    /// The bits of `0xRRGGBB` that it keeps.
    pub fn mask(self) -> u32 {
        match self {
            Self::Xrgb8888 => 0xff_ffff,
            Self::Rgb565 => 0xf8_fcf8,
        }
    }
}
