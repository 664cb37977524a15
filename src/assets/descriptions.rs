//! Finds the files from other tools that describe an image in pixels: bitmap fonts, sprite sheets
//! and tile sets. They are copied, so they no longer suit an image that has been scaled or moved.

use std::collections::HashMap;
use std::path::PathBuf;

use super::files::Files;
use crate::load::{AssetKind, Format, Input, Medium, Project, Source, SourceId};

/// The extensions of BMFont, and of libGDX and Spine.
const ALWAYS: [&str; 2] = [".fnt", ".atlas"];
/// A file with one of these extensions is a description if it holds one of the [`MARKS`].
const SOMETIMES: [&str; 10] =
    [".json", ".xml", ".plist", ".txt", ".font", ".tsx", ".tmx", ".tsj", ".tmj", ".ldtk"];
/// Of BMFont, TexturePacker and Aseprite, Cocos, Starling, libGDX, Tiled and LDtk.
const MARKS: [&str; 8] = [
    "xadvance",
    "\"frames\"",
    "<key>frames</key>",
    "<TextureAtlas",
    " xy: ",
    "bounds:",
    "tilewidth",
    "tileGridSize",
];

/// Each image that is described, with the source that describes it. A description that a rule asks
/// to copy is passed over, as its user knows that it stays as it is.
pub fn find(project: &Project, files: &Files) -> HashMap<PathBuf, SourceId> {
    let mut described = HashMap::new();
    for (id, source) in project.catalog.sources.iter().enumerate() {
        let (Input::File(path), Some(text)) = (&source.input, description(source, files)) else {
            continue;
        };
        let words = text.split(|it: char| it.is_control() || "\"'<>=".contains(it)).map(str::trim);
        let images = words.filter(|word| Format::of(word).medium() == Medium::Image);
        described
            .extend(images.filter_map(|link| Some((files.linked(path, link)?.to_owned(), id))));
    }
    described
}

fn description(source: &Source, files: &Files) -> Option<String> {
    let Input::File(path) = &source.input else { return None };
    let is_in = |list: &[&str]| list.iter().any(|it| it.eq_ignore_ascii_case(source.extension()));
    if matches!(source.rule.kind, AssetKind::Copy | AssetKind::Level)
        || !is_in(&ALWAYS) && !is_in(&SOMETIMES)
    {
        return None;
    }
    // A file that cannot be read is an error where it is copied.
    let text = encoding_rs::UTF_8.decode(&files.read(path).ok()?).0.into_owned();
    (is_in(&ALWAYS) || MARKS.iter().any(|mark| text.contains(mark))).then_some(text)
}
