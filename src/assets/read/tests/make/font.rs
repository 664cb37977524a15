use super::big_endian as words;

/// A TrueType font of a space and two boxes. At 10 pixels to the em:
/// - a line is 10 high, with its baseline at 8, and every letter advances by 6;
/// - `A` is 3×7, or 4×7 in bold, and starts 1 from the left;
/// - `B` is 2×6, hangs 2 below the baseline, and is kerned by -2 after `A`.
pub fn file(family: &str, is_bold: bool) -> Vec<u8> {
    let a_width = if is_bold { 400 } else { 300 };
    let boxes = [[100, 0, 100 + a_width, 700], [0, -200, 200, 400]].map(glyph);
    let half = boxes[0].len() as i32 / 2;
    let name = Vec::from_iter(family.encode_utf16().flat_map(u16::to_be_bytes));
    let head = [
        words(&[1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000]),
        vec![0; 16],
        words(&[0, -200, 500, 700, is_bold.into(), 8, 2, 0, 0]),
    ];
    let cmap = [
        words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 40, 0, 0, 0, 2]),
        words(&[0, 0x20, 0, 0x20, 0, 1, 0, 0x41, 0, 0x42, 0, 2]),
    ];
    tables(&[
        (b"cmap", cmap.concat()),
        (b"glyf", boxes.concat()),
        (b"head", head.concat()),
        (b"hhea", [words(&[1, 0, 800, -200, 0, 600]), vec![0; 22], words(&[4])].concat()),
        (b"hmtx", words(&[600, 0, 600, 0, 600, 100, 600, 0])),
        (b"kern", words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 2, 3, -200])),
        (b"loca", words(&[0, 0, 0, half, 2 * half])),
        // Declaring instructions keeps the automatic hinter from moving the boxes.
        (b"maxp", words(&[1, 0, 4, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0])),
        (b"name", [words(&[0, 1, 18, 3, 1, 0x409, 1, name.len() as i32, 0]), name].concat()),
    ])
}

fn glyph([left, bottom, right, top]: [i32; 4]) -> Vec<u8> {
    let (across, up) = ([left, 0, right - left, 0], [bottom, top - bottom, 0, bottom - top]);
    [words(&[1, left, bottom, right, top, 3, 0]), vec![1; 4], words(&across), words(&up)].concat()
}

fn tables(tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut directory = words(&[1, 0, tables.len() as i32, 0, 0, 0]);
    let mut offset = 12 + 16 * tables.len() as i32;
    for (tag, table) in tables {
        directory.extend(*tag);
        directory.extend(words(&[0, 0, 0, offset, 0, table.len() as i32]));
        offset += table.len() as i32;
    }
    directory.into_iter().chain(tables.iter().flat_map(|(_, table)| table.clone())).collect()
}
