//! Turns the PNG files in `DROPFIT_ASSETS` into constants, at two bits a pixel.

use std::error::Error;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::{env, result};

type Result<T> = result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let assets = PathBuf::from(env::var("DROPFIT_ASSETS")?);
    println!("cargo::rerun-if-env-changed=DROPFIT_ASSETS");
    println!("cargo::rerun-if-changed={}", assets.display());

    // The game has whichever worlds are there, so a drop needs no feature to take some away.
    let entries = fs::read_dir(assets.join("worlds"))?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "png"));
    paths.sort();
    let worlds = paths.iter().map(|path| picture(path)).collect::<Result<Vec<_>>>()?;

    let code = format!(
        "pub static WORLDS: &[Picture] = &[{}];\n\
         pub static SHIP: Picture = {};\n\
         static FONT: Picture = {};\n",
        worlds.join(", "),
        picture(&assets.join("ship.png"))?,
        picture(&assets.join("font.png"))?,
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pictures.rs"), code)?)
}

/// The Rust expression for a PNG whose palette has four colours, the darkest first.
fn picture(path: &Path) -> Result<String> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or("a picture is too large")?];
    reader.next_frame(&mut pixels)?;

    let png::Info { width, height, bit_depth, palette, .. } = reader.info();
    let colors = palette.as_deref().unwrap_or_default().as_chunks().0;
    if colors.len() != 4 || *bit_depth != png::BitDepth::Two {
        return Err(format!("{} needs four colours, at two bits a pixel", path.display()).into());
    }
    let palette = Vec::from_iter(colors.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b])));
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
    Ok(format!(
        "Picture {{ name: {name:?}, width: {width}, height: {height}, \
         palette: {palette:?}, pixels: &{pixels:?} }}"
    ))
}
