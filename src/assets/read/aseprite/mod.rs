//! Aseprite files, flattened to frames.
//!
//! The format is read here because the crates for it either don't draw, or leave out flipped
//! tiles and the order of cels, and panic on damaged files.

mod blend;
mod draw;
mod fields;
mod sprite;

use super::Animation;
use sprite::Sprite;

pub fn aseprite(bytes: &[u8]) -> Result<Animation, String> {
    let sprite = Sprite::parse(bytes)?;
    let frames = sprite.frames.iter().map(|it| Ok((draw::frame(&sprite, it)?, it.millis)));
    let frames = frames.collect::<Result<_, String>>()?;
    Ok(Animation { tags: sprite.tags, ..Animation::timed(frames) })
}

fn damaged(cause: &str) -> String {
    super::damaged("Aseprite", cause)
}
