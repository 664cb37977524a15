//! Writes pixels as a PNG that holds them exactly, in the smallest of the forms that can.

use std::cell::RefCell;
use std::io::Write;

use image::RgbaImage;
use libdeflater::{CompressionLvl, Compressor};
use png::{BitDepth, ColorType, Compression, Encoder, EncodingError, Writer};

use super::{Color, Indexed};

/// A larger image is encoded a row at a time, which takes no copy of it.
const MAX_PIXELS_AT_ONCE: usize = 1 << 22;

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let (pixels, size) = (image.as_chunks().0, image.dimensions());
    let direct = direct(pixels, size, Compression::Balanced);
    let indexed = Indexed::exact(pixels).map(|indexed| with_palette(&indexed, size, zlib));
    indexed.filter(|indexed| indexed.len() < direct.len()).unwrap_or(direct)
}

/// For a file that only the cache will hold.
pub fn quick_png(image: &RgbaImage) -> Vec<u8> {
    direct(image.as_chunks().0, image.dimensions(), Compression::Fast)
}

pub fn indexed_png(indexed: &Indexed, width: u32, height: u32) -> Vec<u8> {
    let file = with_palette(indexed, (width, height), zlib);
    // In a tiny image, a palette can cost more than it saves.
    if indexed.indices.len() > 3 * indexed.palette.len() + 32 {
        return file;
    }
    let direct = direct(&Vec::from_iter(indexed.pixels()), (width, height), Compression::Balanced);
    if direct.len() < file.len() { direct } else { file }
}

/// Its palette is the chunk after the header, and the time goes into making it small.
pub fn palette_png(indexed: &Indexed, width: u32, height: u32) -> Vec<u8> {
    with_palette(indexed, (width, height), |rows| {
        compressed(rows, &mut Compressor::new(CompressionLvl::best()))
    })
}

fn direct(pixels: &[Color], size: (u32, u32), compression: Compression) -> Vec<u8> {
    let is_grey = pixels.iter().all(|[red, green, blue, _]| red == green && green == blue);
    let is_opaque = pixels.iter().all(|pixel| pixel[3] == u8::MAX);
    let (color, samples): (_, fn(&[Color]) -> _) = match (is_grey, is_opaque) {
        (true, true) => (ColorType::Grayscale, |row| only(row, [0])),
        (true, false) => (ColorType::GrayscaleAlpha, |row| only(row, [0, 3])),
        (false, true) => (ColorType::Rgb, |row| only(row, [0, 1, 2])),
        (false, false) => (ColorType::Rgba, |row| only(row, [0, 1, 2, 3])),
    };
    let describe = |encoder: &mut Encoder<_>| {
        encoder.set_color(color);
        encoder.set_compression(compression);
    };
    let mut file = Vec::new();
    write(Encoder::new(&mut file, size.0, size.1), describe, |writer| {
        if pixels.len() <= MAX_PIXELS_AT_ONCE {
            return writer.write_image_data(&samples(pixels));
        }
        let mut rows = writer.stream_writer_with_size(MAX_PIXELS_AT_ONCE)?;
        pixels.chunks(size.0 as usize).try_for_each(|row| rows.write_all(&samples(row)))?;
        rows.finish()
    });
    file
}

fn only<const N: usize>(pixels: &[Color], channels: [usize; N]) -> Vec<u8> {
    Vec::from_iter(pixels.iter().map(|pixel| channels.map(|it| pixel[it]))).into_flattened()
}

fn with_palette(
    indexed: &Indexed,
    (width, height): (u32, u32),
    zlib: fn(&[u8]) -> Vec<u8>,
) -> Vec<u8> {
    const NO_FILTER: u8 = 0;

    let bits = indexed.bits();
    let mut rows = Vec::with_capacity(indexed.indices.len() + height as usize);
    for row in indexed.indices.chunks(width as usize) {
        rows.push(NO_FILTER);
        match bits {
            8 => rows.extend_from_slice(row),
            _ => rows.extend(Indexed::pack(row, bits)),
        }
    }
    let colors = indexed.palette.iter();
    let alphas = Vec::from_iter(colors.clone().map(|it| it[3]).take_while(|&it| it < u8::MAX));
    let describe = |encoder: &mut Encoder<_>| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::from_u8(bits as u8).expect("a PNG has this depth"));
        encoder.set_palette(Vec::from_iter(colors.flat_map(|it| &it[..3]).copied()));
        if !alphas.is_empty() {
            encoder.set_trns(alphas);
        }
    };
    let mut file = Vec::new();
    write(Encoder::new(&mut file, width, height), describe, |writer| {
        writer.write_chunk(png::chunk::IDAT, &zlib(&rows))
    });
    file
}

fn write<W: Write>(
    mut encoder: Encoder<W>,
    describe: impl FnOnce(&mut Encoder<W>),
    fill: impl FnOnce(&mut Writer<W>) -> Result<(), EncodingError>,
) {
    describe(&mut encoder);
    let written = encoder.write_header().and_then(|mut writer| fill(&mut writer));
    written.expect("the samples match the header, and memory takes any write");
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    thread_local! {
        static COMPRESSOR: RefCell<Compressor> = RefCell::new(Compressor::new(CompressionLvl::default()));
    }
    COMPRESSOR.with_borrow_mut(|compressor| compressed(bytes, compressor))
}

fn compressed(bytes: &[u8], compressor: &mut Compressor) -> Vec<u8> {
    let mut packed = vec![0; compressor.zlib_compress_bound(bytes.len())];
    let length = compressor.zlib_compress(bytes, &mut packed).expect("the bound is enough");
    packed.truncate(length);
    packed
}
