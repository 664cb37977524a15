//! The sample's MIDlets, on Java's JVM and in wie, beside its cores.

use std::fs;
use std::path::Path;
use std::process::Command;

use winter_five::Choice;
use winter_five::rules::Event;

use crate::frontend::Touching;
use crate::handsets::{BUILT, Handset, NOKIA_3200, NOKIA_6300, script};
use crate::packages::Package;
use crate::picture::Picture;
use crate::platforms::championship;
use crate::played::micros;
use crate::player::GOOD;
use crate::sample::{CHECKOUT, SCRATCH, Sample};
use crate::shades::Shades;

#[test]
#[ignore = "needs Rust's wasm32 target"]
fn the_nokia_3200s_jar_is_small_and_the_same_on_every_build() {
    let row = BUILT.row("nokia-3200-midlet");
    let [bytes, heap] = ["bytes", "memory"].map(|it| row[it].as_u64().unwrap());
    assert!(bytes <= 58_000 && heap <= 200 << 10, "{bytes} bytes and {heap} of heap");

    // The levels of the sample's own profile make the same drops.
    let other = Sample::fresh();
    other.copy("profiles");
    other.build_only(&["nokia-3200"], 0);
    assert!(
        fs::read(other.zip("nokia-3200")).unwrap()
            == fs::read(BUILT.zip("nokia-3200-midlet")).unwrap()
    );
}

/// The percentage of pixels that are alike on a screen of so many `bits`: no channel is further off
/// than the `slack`.
fn alike(mut found: Picture, expected: &Picture, bits: u32, slack: u8) -> f64 {
    Shades::new(bits).inspect(|shades| shades.reduce(&mut found.pixels));
    let is_alike = |(a, b): &(&u32, &u32)| {
        (0..3).all(|it| a.to_le_bytes()[it].abs_diff(b.to_le_bytes()[it]) <= slack)
    };
    let same = found.pixels.iter().zip(&expected.pixels).filter(is_alike);
    100.0 * same.count() as f64 / expected.pixels.len() as f64
}

/// Plays the `history` on a MIDlet of this `kind`, and holds one frame in twenty against the core's.
/// Gives the save, and the percentage of the pixels that matched in the frame where fewest did.
fn beside_the_core(
    handset: &Handset,
    kind: &str,
    bits: u32,
    history: &[(Touching, usize)],
) -> (String, f64) {
    let folder = Path::new(SCRATCH).join(format!("{}-{kind}", handset.id));
    fs::create_dir_all(&folder).unwrap();
    let shot =
        |frame: usize| frame.is_multiple_of(20).then(|| folder.join(format!("{frame:04}.png")));
    let mut script = script(history, |frame, script| _ = shot(frame).map(|it| script.shot(&it)));
    let look = handset.play(kind, script.then("look")).remove(0);

    let id = format!("{}-{kind}", handset.id);
    let class = Package::from(&BUILT, &id).folder().join("Game.class").metadata().unwrap().len();
    let (held, reported) = (class + look["peak_heap"].as_u64().unwrap(), &BUILT.row(&id)["memory"]);
    println!("{id} held {held} bytes, and {reported} are reported");
    assert!(held <= reported.as_u64().unwrap(), "{id}");

    let core = handset.player().core;
    let percentages = history.iter().enumerate().filter_map(|(frame, &(touching, steps))| {
        let expected = core.run_and_look(touching, micros(steps));
        let path = shot(frame)?;
        expected.write(&path.with_extension("core.png"));
        // A handset may round a blend the other way.
        Some(alike(Picture::open(&path), &expected, bits, u8::from(kind != "exact")))
    });
    (look["records"][0].as_str().unwrap().to_owned(), percentages.fold(100.0, f64::min))
}

#[test]
#[ignore = "needs a JDK, ASM, and Rust's wasm32 and ARM targets"]
fn a_championship_gives_the_same_save_and_frames_on_a_jvm() {
    // Another test holds this save against those of wasm and ARM.
    let played = championship("core");
    let save = String::from_iter(played.save.iter().map(|byte| format!("{byte:02x}")));
    for (handset, kind, bits, least) in [
        (NOKIA_3200, "exact", 12, 100.0),
        (NOKIA_3200, "midlet", 12, 90.0),
        (NOKIA_6300, "midlet", 24, 90.0),
    ] {
        let (saved, percent) = beside_the_core(&handset, kind, bits, &played.history);
        println!("{} as {kind}: at least {percent:.1}% of a frame's pixels match", handset.id);
        assert!(saved == save && percent >= least, "{} as {kind}: {percent}%", handset.id);
    }
}

#[test]
#[ignore = "needs a JDK, ASM and Rust's wasm32 target"]
fn the_engines_drawing_is_exact_on_midp_2_as_well() {
    let player = NOKIA_6300.player();
    player.play_round(Choice::NewChampionship, GOOD);
    let (_, percent) = beside_the_core(&NOKIA_6300, "exact", 24, &player.history.take());
    assert_eq!(percent, 100.0);
}

#[test]
#[ignore = "needs a JDK, ASM and Rust's wasm32 target"]
fn no_event_asks_too_much_of_its_handset() {
    assert!(NOKIA_3200.start_up() <= 3_000_000);
    for handset in [NOKIA_3200, NOKIA_6300] {
        for event in Event::ALL {
            let work = handset.work(event);
            assert!(
                work[0] <= handset.limits[0] && work[1] <= handset.limits[1],
                "{event:?} on {}: {work:?}",
                handset.id
            );
        }
    }
}

#[test]
#[ignore = "builds the emulator wie, and needs Rust's wasm32 target"]
fn in_wie_keys_lead_to_a_race() {
    const SNOW: u32 = 0xf7_fbff;
    const PANEL: u32 = 0x1b_2a4e;
    for (id, size) in [("nokia-3200-midlet", "128x128"), ("nokia-6300-midlet", "240x320")] {
        let shots = ["title", "race", "later"]
            .map(|it| Path::new(SCRATCH).join(format!("wie-{id}-{it}.png")));
        let [title, race, later] = shots.each_ref().map(|it| format!("shot:{}", it.display()));
        let output = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--locked", "--manifest-path"])
            .arg(format!("{CHECKOUT}/tests/handset/wie/Cargo.toml"))
            .args(["--target-dir", concat!(env!("CARGO_TARGET_TMPDIR"), "/wie"), "--"])
            .arg(BUILT.zip(id))
            .args([
                size,
                "wait:300",
                &title,
                "press:OK",
                "wait:700",
                "press:NUM5",
                "wait:200",
                &race,
            ])
            .args(["wait:1000", &later])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

        // A race has its bar at the top and snow at the bottom, and its countdown runs.
        let [title, race, later] = shots.map(|it| Picture::open(&it));
        let is_race = |it: &Picture| {
            it.share(PANEL, 55..90, 3..5) > 90 && it.share(SNOW, 60..100, 85..100) > 50
        };
        assert_eq!([&title, &race, &later].map(is_race), [false, true, true], "{id}");
        assert!(title.shows_something() && race != later, "{id}");
    }
}
