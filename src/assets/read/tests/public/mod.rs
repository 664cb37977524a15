//! Files that other people made, which the repository does not hold.

mod reference;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use image::RgbaImage;
use image::imageops::{flip_horizontal, flip_vertical, rotate180};

use super::super::aseprite;
use super::{CLEAR, Pixel, pixels, still};

/// By name, without the extension.
fn files(folder: &str, extension: &str) -> BTreeMap<String, Vec<u8>> {
    let data = env::var("DROPFIT_TEST_DATA").expect("DROPFIT_TEST_DATA is not set");
    let entries = fs::read_dir(Path::new(&data).join("formats").join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .map(|path| (path.file_stem().unwrap().display().to_string(), fs::read(path).unwrap()))
        .collect()
}

#[test]
#[ignore = "needs the public test data in DROPFIT_TEST_DATA"]
fn pngsuite_matches_a_second_decoder() {
    let files = files("pngsuite", "png");
    assert_eq!(files.len(), 161);
    for (name, file) in &files {
        // The second decoder leaves interlacing to the test of twins.
        if name.as_bytes()[3] != b'i' {
            assert!(still(file) == reference::decode(file), "{name}");
        }
    }
}

#[test]
#[ignore = "needs the public test data in DROPFIT_TEST_DATA"]
fn pngsuite_twins_are_equal() {
    let files = files("pngsuite", "png");
    let twin = |name: &str| match (&name[..2], &name[3..4]) {
        ("bg" | "oi", _) => Some(format!("basn{}", &name[4..])),
        (_, "i") => Some(format!("{}n{}", &name[..3], &name[4..])),
        ("z0", _) => Some("z00n2c08".into()),
        _ => None,
    };
    let twins = Vec::from_iter(files.keys().filter_map(|name| Some((name, twin(name)?))));
    assert_eq!(twins.len(), 53);
    for (name, twin) in twins {
        assert!(still(&files[name]) == still(&files[&twin]), "{name} and {twin}");
    }
}

#[test]
#[ignore = "needs the public test data in DROPFIT_TEST_DATA"]
fn pngsuite_colour_keys_are_clear() {
    let mut files = files("pngsuite", "png");
    files.retain(|name, _| name.starts_with("tb") || name.starts_with("tp"));
    assert_eq!(files.len(), 13);
    for (name, file) in files {
        let (image, corner) = (still(&file), if name.starts_with("tp0") { 255 } else { 0 });
        assert_eq!((image[(0, 0)][3], image[(16, 16)][3]), (corner, 255), "{name}");
    }
}

#[test]
#[ignore = "needs the public test data in DROPFIT_TEST_DATA"]
fn photos_of_every_orientation_are_upright() {
    let files = files("exif-orientation", "jpg");
    assert_eq!(files.len(), 8);
    let upright = still(&files["Landscape_1"]);
    for (name, file) in files {
        let image = still(&file);
        assert_eq!(image.dimensions(), (600, 450), "{name}");
        // Each shows its own number and was compressed anew, so none equals another.
        let distance = |image: &RgbaImage| -> u64 {
            image.iter().zip(upright.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum()
        };
        for turned in [flip_horizontal(&image), flip_vertical(&image), rotate180(&image)] {
            assert!(2 * distance(&image) < distance(&turned), "{name}");
        }
    }
}

#[test]
#[ignore = "needs the public test data in DROPFIT_TEST_DATA"]
fn sprites_match_what_aseprite_exports() {
    let sprites = files("aseprite-asefile", "aseprite");
    let exports = files("aseprite-asefile", "png");
    assert_eq!((sprites.len(), exports.len()), (14, 17));
    let read = |(name, file): (String, Vec<u8>)| {
        let frames = aseprite(&file).unwrap_or_else(|cause| panic!("{name}: {cause}")).frames;
        (name, frames)
    };
    let sprites = BTreeMap::from_iter(sprites.into_iter().map(read));
    for (name, export) in exports {
        let numbered = name.rsplit_once('_').and_then(|(stem, it)| Some((stem, it.parse().ok()?)));
        let (stem, number): (_, usize) = numbered.unwrap_or((&name, 1));
        let (frame, export) = (&sprites[stem][number - 1], still(&export));
        assert_eq!(frame.dimensions(), export.dimensions(), "{name}");
        assert!(visible(frame) == visible(&export), "{name}");
    }
}

fn visible(image: &RgbaImage) -> Vec<Pixel> {
    pixels(image).into_iter().map(|pixel| if pixel[3] == 0 { CLEAR } else { pixel }).collect()
}
