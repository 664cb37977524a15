//! Checks the pages of an Ogg file, since the decoder passes over damage and a missing end.

pub const MAGIC: &[u8; 4] = b"OggS";
const HEADER: usize = 27;
const FIRST_PAGE: u8 = 2;
const LAST_PAGE: u8 = 4;

pub struct Stream<'a> {
    /// The file without whatever follows its last page, such as a tag.
    pub pages: &'a [u8],
    /// As the last page has it.
    pub frames: u64,
}

/// The one whole stream in `file`.
pub fn stream(file: &[u8]) -> Result<Stream<'_>, String> {
    let several = || "it holds more than one stream".to_string();
    let mut rest = file;
    loop {
        let page = first_page(rest).ok_or("it is cut short")?;
        if !page.starts_with(MAGIC) || page[22..26] != checksum(page).to_le_bytes() {
            return Err("it is damaged: a page fails its checksum".into());
        }
        let flags = page[5];
        if flags & FIRST_PAGE != 0 && rest.len() < file.len() {
            return Err(several());
        }
        rest = &rest[page.len()..];
        if flags & LAST_PAGE != 0 {
            let frames = u64::from_le_bytes(std::array::from_fn(|byte| page[6 + byte]));
            let stream = Stream { pages: &file[..file.len() - rest.len()], frames };
            return if rest.starts_with(MAGIC) { Err(several()) } else { Ok(stream) };
        }
    }
}

fn first_page(bytes: &[u8]) -> Option<&[u8]> {
    let count = usize::from(*bytes.get(HEADER - 1)?);
    let segments = bytes.get(HEADER..HEADER + count)?;
    bytes.get(..HEADER + count + segments.iter().map(|&it| usize::from(it)).sum::<usize>())
}

/// The page's CRC, for which the CRC's own field counts as zero.
fn checksum(page: &[u8]) -> u32 {
    let bytes = page[..22].iter().chain(&[0; 4]).chain(&page[26..]);
    bytes.fold(0, |crc, &byte| {
        let shift = |crc: u32, _| (crc << 1) ^ ((crc >> 31) * 0x04C1_1DB7);
        (0..8).fold(crc ^ (u32::from(byte) << 24), shift)
    })
}
