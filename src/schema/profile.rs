//! The keys of a profile.

use serde_json::Value;

use super::values::*;
use crate::pack::{ACTIONS, BUTTONS};
use crate::platform::UF2_FAMILIES;

pub fn file() -> Value {
    let inherits = ("inherits", text(), "The id of the profile to take missing values from.");
    table(keys().into_iter().chain([format(), inherits]))
}

/// Those that `[defaults]` takes too.
#[rustfmt::skip]
pub fn keys() -> Vec<Key> {
    let command = || list(text());
    let levels = ["memory", "speed", "size"]
        .map(|axis| (axis, integer(0..=10), "0 loses nothing, and 10 all that can go."));
    let bindings = ACTIONS.map(|action| (action, list(choice(&BUTTONS)), "This action's buttons."));
    let own = [
        ("name", text(), "The device's name, for people."),
        ("screen", dimensions("240x320"), "Width and height in pixels. Required, or inherited."),
        ("class", text(), "Pins the resolution class, such as `R2`. Default: from the screen."),
        ("art_scale", serde_json::json!({ "type": "number", "minimum": 0.01, "maximum": 1 }),
            "Scales the art by exactly this, whatever the class. Not for a game on the engine."),
        ("touch", either(choice(&["none", "single", "multi"]), flag()),
            "How many fingers the screen senses. Default: `none`."),
        ("keypad", flag(), "Whether the device has keys. Default: true."),
        ("tilt", flag(), "Whether it senses how it is held. Default: false."),
        ("sound", flag(), "Whether it plays sound. Default: true."),
        ("memory", limit(size()), "The memory that a game may use. Default: no limit."),
        ("perf", limit(score()), "The score that `dropfit probe` gives. Default: no limit."),
        ("measured", flag(),
            "For an engine game: chooses the drops for memory and speed by measuring, and not by \
             their levels. Default: false."),
        ("min_fps", integer(1..=240), "With `measured`: the fewest frames a second. Default: 15."),
        ("budget", limit(size()), "The largest package. A KB is 1,024 bytes. Default: no limit."),
        ("budget_on", choice(&["package", "unpacked", "gzip", "brotli"]),
            "Whether the budget is for the package, or for the sum of its files as they are or as a \
             server would send them. Default: `package`."),
        ("levels", table(levels), "Pins levels, in place of the interpolated ones."),
        ("keep", list(text()), "Drops that never apply to this device."),
        ("drop", list(text()), "Drops that always apply to this device."),
        ("platform", choice(&["cargo", "libretro", "web", "midp"]),
            "`cargo` and `web` for any crate; `libretro` and `midp` for a game on the engine. \
             Default: `cargo`."),
        ("midp", choice(&["1.0", "2.0", "none"]), "On `midp`: the handset's Java. Default: `1.0`."),
        ("drawing", choice(&["handset", "engine"]),
            "On `midp`: who sets the pixels. `engine` is exact, and very slow. Default: `handset`."),
        ("target", text(),
            "`host`, a Rust target triple, or a target's JSON file. Default: what cargo would use."),
        ("artifact", artifact(), "What the `cargo` platform builds. Default: as in [game]."),
        ("cargo_profile", text(), "The Cargo profile to compile with. Default: `release`."),
        ("package", choice(&["zip", "raw", "html", "bin", "hex", "uf2"]),
            "`raw` is the bare artifact, and `html` one page for the web. The last three are the \
             flash image of firmware. Default: `zip`."),
        ("uf2_family", either(choice(&UF2_FAMILIES.map(|(name, _)| name)), integer(0..=u32::MAX.into())),
            "For `uf2`: the kind of chip, by which its bootloader knows the file. 0 is none."),
        ("embed", flag(),
            "Gives the assets to the compile, in the folder that DROPFIT_ASSETS names, and leaves \
             them out of the package. Default: false."),
        ("shrink", flag(), "Makes every saving that costs the player nothing. Default: false."),
        ("wasm_opt", flag(), "Runs Binaryen's wasm-opt on a wasm module. Default: false."),
        ("constants", list(choice(&["class", "scale", "screen"])),
            "What the compile is told of the device, in DROPFIT_* environment variables."),
        ("features", list(text()), "Cargo features to add to the defaults."),
        ("exclude", list(text()), "Globs of assets that this device never gets."),
        ("files", map(text()), "More files: \"path in the package\" = \"path in the project\"."),
        ("post", either(array(command()), text()),
            "Commands run on the artifact before it is measured, with {in} and {out}."),
        ("page", text(), "On `web`: your own page, in which <!-- dropfit --> stands for the game."),
        ("installable", flag(), "On `web`: the game installs, and starts offline. Default: false."),
        ("icon", text(), "The picture of an installed game, by its path in the project."),
        ("smoke", command(), "A command that `check` runs in the unpacked package."),
        ("boot", flag(), "Whether `check` starts the package. Default: false."),
        ("time_limit", integer(1..=86_400), "The seconds that `smoke` or `boot` may take. Default: 60."),
        ("keys", table(bindings), "For an engine game: the buttons of each action."),
        ("tuning", map(integer(i32::MIN.into()..=i32::MAX.into())),
            "For an engine game: whole numbers that it reads by name."),
    ];
    own.into_iter().chain(quality()).collect()
}
