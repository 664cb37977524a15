//! Writes pixels as the smallest PNG that holds them exactly.

use image::RgbaImage;
use png::{BitDepth, ColorType};

use super::palette::Indexed;

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let pixels: &[[u8; 4]] = image.as_chunks().0;
    let is_opaque = pixels.iter().all(|pixel| pixel[3] == u8::MAX);
    let direct = if is_opaque {
        let samples: Vec<u8> = pixels.iter().flat_map(|pixel| &pixel[..3]).copied().collect();
        write(image, &samples, |encoder| encoder.set_color(ColorType::Rgb))
    } else {
        write(image, image, |encoder| encoder.set_color(ColorType::Rgba))
    };
    let indexed = Indexed::exact(pixels).map(|indexed| {
        let bits = indexed.bits();
        let rows = indexed.indices.chunks(image.width() as usize);
        let samples: Vec<u8> = rows.flat_map(|row| Indexed::pack(row, bits)).collect();
        let colors = indexed.palette.iter();
        let alphas: Vec<u8> =
            colors.clone().map(|it| it[3]).take_while(|&it| it < u8::MAX).collect();
        write(image, &samples, |encoder| {
            encoder.set_color(ColorType::Indexed);
            encoder.set_depth(BitDepth::from_u8(bits as u8).expect("a PNG has this depth"));
            encoder.set_filter(png::Filter::NoFilter);
            encoder.set_palette(colors.flat_map(|it| &it[..3]).copied().collect::<Vec<_>>());
            if !alphas.is_empty() {
                encoder.set_trns(alphas);
            }
        })
    });
    indexed.filter(|indexed| indexed.len() < direct.len()).unwrap_or(direct)
}

fn write(
    image: &RgbaImage,
    samples: &[u8],
    describe: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    describe(&mut encoder);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(samples))
        .expect("the samples match the header, and memory takes any write");
    file
}
