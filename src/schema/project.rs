//! The keys of the project file.

use serde_json::{Value, json};

use super::profile;
use super::values::*;
use crate::load::MAX_SIDE;

#[rustfmt::skip]
pub fn file() -> Value {
    table([
        format(),
        ("game", game(), "The game, and the project's folders."),
        ("defaults", table(profile::keys()), "Values for the profiles that don't set them."),
        ("classes", map(side()), "Each class's shorter screen side. Replaces R2 to R6."),
        ("levels", levels(), "The ends of the axes of memory and speed."),
        ("atlas", atlas(), "How atlases are packed."),
        ("check", check(), "What `dropfit check` holds the packages to."),
        ("drop", array(drop()), "The ladder: what is missed least is listed and goes first."),
        ("asset", array(rule()), "Rules for assets. Where several set a key, the last one wins."),
    ])
}

fn side() -> Value {
    integer(1..=MAX_SIDE.into())
}

#[rustfmt::skip]
fn game() -> Value {
    table([
        ("name", text(), "Starts the names of packages and cores. Default: the crate's."),
        ("title", text(), "The game's name for players, in a page and on a home screen."),
        ("crate", text(), "The folder of the game's crate. Default: `.`."),
        ("artifact", artifact(),
            "What the `cargo` platform builds. Default: the only one, or `default-run`."),
        ("assets", text(), "The folder of art and other files. Default: `assets-src`."),
        ("profiles", text(), "The folder of profiles. Default: `profiles`."),
        ("out", text(), "The output folder, which may not hold sources. Default: `out`."),
        ("cache", text(), "The folder of the cache. Default: `cache` in the output folder."),
        ("cache_size", limit(size()), "The cache's size cap. Default: 10 GB."),
        ("art_side", side(),
            "The shorter screen side that the art was drawn for. Unset, art is never scaled."),
        ("bitmap", dimensions("1024x512"),
            "For an engine game: the size in world units of the picture that it may change."),
        ("scenes", list(text()),
            "For an engine game: top-level folders of assets, or globs of them, of which one is loaded at a time."),
        ("recordings", list(text()), "Globs of the recordings by which `measured` counts speed."),
        ("layout", choice(&["files", "atlas"]),
            "How the `cargo` platform ships images. Default: `files`."),
    ])
}

fn levels() -> Value {
    let range = |value: fn() -> Value| {
        table([
            ("full", value(), "What a device needs to lose nothing."),
            ("bare", value(), "Where a device loses all that can go."),
        ])
    };
    table([
        ("memory", range(size), "Default: from 4 MB down to 200 KB."),
        ("speed", range(score), "In points of `perf`. Default: from 100 down to 5."),
    ])
}

fn atlas() -> Value {
    table([
        ("max_size", integer(1..=8192), "The longest side of a page. Default: 2048."),
        ("power_of_two", flag(), "Whether a page's sides are powers of two. Default: true."),
        ("trim", flag(), "Whether a frame's clear border is cut off. Default: true."),
        ("padding", integer(0..=64), "The clear pixels between frames. Default: 2."),
        ("extrude", integer(0..=64), "How often a frame's edge is repeated. Default: 1."),
    ])
}

#[rustfmt::skip]
fn check() -> Value {
    let growth =
        limit(either(pattern(r"[0-9]*\.?[0-9]+ *%", "2%"), either(size(), json!({ "enum": [0] }))));
    table([
        ("baseline", text(), "The file of committed sizes. Default: `dropfit-baseline.json`."),
        ("max_growth", growth, "How much a package may grow over the baseline. Default: 2%."),
        ("strict", flag(),
            "Fails unless the baseline is there and has the project's devices. Default: false."),
    ])
}

#[rustfmt::skip]
fn drop() -> Value {
    let own = [
        ("name", text(), "How profiles and reports refer to it."),
        ("axes", list(choice(&["size", "memory", "speed"])),
            "What it is dropped to save. Default: `size`, or nothing where `unless` is set."),
        ("unless", choice(&["touch", "multi-touch", "keypad", "tilt", "sound", "alpha", "pixels"]),
            "It is dropped wherever the device lacks this."),
        ("features", list(text()), "Cargo features to turn off."),
        ("cargo", cargo(), "What it changes in the Cargo profile. Of a list, the smallest is used."),
        ("assets", list(text()), "Globs of files to leave out."),
        ("stub", list(text()), "Globs of images and sounds to replace with blank ones."),
        ("only", list(text()), "Globs of the files whose quality it lowers. Default: all."),
    ];
    requiring("name", table(own.into_iter().chain(quality())))
}

#[rustfmt::skip]
fn cargo() -> Value {
    let level = either(choice(&["0", "1", "2", "3", "s", "z"]), integer(0..=3));
    table([
        ("build-std", list(flag()), "Rebuilds the standard library for size, on a nightly Rust."),
        ("debug-assertions", list(flag()), "Whether `debug_assert!` is checked."),
        ("lto", list(either(choice(&["fat", "thin", "off"]), flag())), "Link-time optimisation."),
        ("opt-level", list(level), "`s` and `z` optimise for size."),
        ("overflow-checks", list(flag()), "Whether arithmetic that overflows panics."),
        ("panic", list(choice(&["abort", "immediate-abort", "unwind"])),
            "`abort` leaves out the code that unwinds, and `immediate-abort` the messages too."),
    ])
}

#[rustfmt::skip]
fn rule() -> Value {
    let point = json!({
        "type": "array", "minItems": 2, "maxItems": 2,
        "items": { "type": "number", "minimum": 0, "maximum": 1 },
    });
    let named = choice(&[
        "top-left", "top", "top-right", "left", "center", "right",
        "bottom-left", "bottom", "bottom-right",
    ]);
    let placeholder = table([
        ("size", dimensions("96x128"), "Its size in the source art."),
        ("frames", integer(1..=1000), "Its number of frames. Default: 1."),
    ]);
    let model = table([
        ("size", dimensions("96x96"), "The box of each view, in the source art. Default: 96x96."),
        ("views", integer(1..=360), "How many there are around the upright axis. Default: 8."),
        ("pitch", integer(0..=90), "The degrees by which the camera looks down. Default: 30."),
        ("turn", integer(-360..=360), "Degrees clockwise by which it is turned first. Default: 0."),
        ("up", choice(&["y", "z"]), "The file's upright axis. Default: `y`."),
        ("outline", color(), "The colour of a line around it. Default: none."),
        ("outline_width", integer(1..=16), "That line's width in the source art. Default: 2."),
    ]);
    let own = [
        ("match", list(text()), "Globs of the files that the rule is for."),
        ("kind", choice(&["smooth", "pixel", "mask", "data", "level", "copy", "ignore"]),
            "How the files are scaled, if at all. Default: `smooth`."),
        ("tile", dimensions("64x64"), "The size of a sheet's cells, which are scaled one by one."),
        ("solid", color(), "The colour of a mask's walls."),
        ("anchor", either(named, point),
            "The point of a sprite that lands where it is drawn. Default: `center`."),
        ("atlas", flag(), "false keeps an image out of atlases."),
        ("font_size", side(), "Makes a bitmap font, with this many pixels to the em."),
        ("glyphs", text(), "The characters of a bitmap font or a subset. Default: printable ASCII."),
        ("model", model, "Renders OBJ and glTF files into sprites."),
        ("standalone", flag(), "Ships a file even if it is a part of a model or of a map."),
        ("mask", list(color()),
            "For an engine game: makes an image a mask, whose cells from 1 have these colours."),
        ("list", text(), "For an engine game: a generated constant that lists the files."),
        ("placeholder", requiring("size", placeholder), "Stands in for art that is not drawn yet."),
    ];
    requiring("match", table(own.into_iter().chain(quality())))
}
