//! The engine's masks, bitmap, pads, large saves, lists and harness, in a game that uses them all.

use crate::replay::{Replay, TWO_PADS};
use crate::support::{ENGINE, Project, manifest};

const PROJECT: &str = "
    game = { bitmap = '100x60', scenes = 'map-*' }
    defaults = { platform = 'libretro', screen = '128x128', shrink = false }
    asset = [{ match = 'map-*/ground.svg', mask = ['#885522', '#888888'], list = 'maps' }]
";

const DIG: &str = "[input]
    4 = { keys = 'x' }
    8 = 'right'
    68 = { keys = ['x'] }
    72 = []
";

/// The cells of the last map that are not air.
const GROUND: i32 = 100 * 30;

fn svg(width: u32, height: u32, shapes: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>{shapes}</svg>"
    )
}

fn quarry() -> Project {
    let project = Project::new();
    let engine =
        |features| format!("dropfit-engine = {{ path = '{ENGINE}', features = {features} }}");
    let tables = format!(
        "[dependencies]\n{}\n[dev-dependencies]\n{}",
        engine("['bitmap', 'keys', 'large-saves']"),
        engine("['harness']")
    );
    let ground = "<path d='M0 30h100v30H0z' fill='#963'/><path d='M0 45h50v15H0z' fill='gray'/>";
    project
        .file("Cargo.toml", manifest("quarry") + &tables)
        .file("src/lib.rs", include_str!("game.rs"))
        .file("dropfit.toml", PROJECT)
        .file("assets-src/map-a/ground.svg", svg(9, 9, ""))
        .file("assets-src/map-b/ground.svg", svg(100, 60, ground))
        .file("assets-src/things/mark.svg", svg(8, 6, "<path d='M0 0h8v2H3v4H0z' fill='red'/>"))
        .file("profiles/core.toml", "")
        .file("dig.toml", DIG)
        .file("both.toml", format!("{DIG}80 = {{ keys = '2:x' }}\n84 = []"));
    project
}

fn tally(save: &[u8]) -> i32 {
    i32::from_le_bytes(*save[2000..].first_chunk().unwrap())
}

#[test]
fn the_bitmap_is_counted_and_a_second_pad_digs_too() {
    let project = quarry();
    project.build();
    let with_bitmap = project.row("core")["memory"].as_u64().unwrap();
    let [one, both] = ["dig.toml", "both.toml"].map(|it| Replay(&project, it).in_the_tool("core"));
    assert_eq!([tally(&one.save), tally(&both.save)], [GROUND - 75, GROUND - 125]);
    let pixel = |x: u32, y: u32| one.picture[(x + 40, y - 10)].0;
    let (sky, soil, rock) = ([0, 0, 255], [0, 255, 0], [255; 3]);
    assert_eq!(
        [pixel(33, 33), pixel(40, 33), pixel(10, 47), pixel(10, 55)],
        [sky, soil, rock, [0; 3]]
    );

    project.file("dropfit.toml", PROJECT.replace("100x60", "100x120")).build();
    assert_eq!(project.row("core")["memory"].as_u64().unwrap() - with_bitmap, 100 * 60 * 4);
}

#[test]
#[ignore = "needs Chromium, `npm ci`, Java, and Rust's wasm32 target"]
fn one_recording_gives_the_same_save_and_frame_on_every_platform() {
    let project = quarry();
    project
        .file("profiles/page.toml", "platform = 'web'")
        .file("profiles/one.toml", "platform = 'midp'")
        .file("profiles/two.toml", "platform = 'midp'\nmidp = 2.0")
        .build();
    let replay = Replay(&project, "dig.toml");
    let core = replay.in_the_tool("core");
    for (name, ending) in [
        ("the tool's MIDP 1.0", replay.in_the_tool("one")),
        ("the tool's MIDP 2.0", replay.in_the_tool("two")),
        ("Java's MIDP 1.0", replay.on_java("one", "midp=1.0")),
        ("Java's MIDP 2.0", replay.on_java("two", "midp=2.0")),
        ("the page", replay.in_chromium("page", TWO_PADS)),
    ] {
        assert!(ending.save == core.save && ending.picture == core.picture, "{name}");
    }
    assert_eq!(
        tally(&Replay(&project, "both.toml").in_chromium("page", TWO_PADS).save),
        GROUND - 125
    );
}

#[test]
fn the_harness_plays_a_recording_and_compares_a_frame() {
    let project = quarry();
    let test = "
        use dropfit_engine::harness::Harness;

        #[test]
        fn it_digs() {
            let mut harness = Harness::<quarry::Quarry>::new(\"core\");
            harness.play(\"both.toml\");
            assert_eq!(harness.game().ground.get(70, 33), 0);
            harness.assert_frame(\"tests/dug.png\");
        }
    ";
    project.file("tests/play.rs", test).run("shot --recording both.toml", 0);
    let cargo_test = |variable, status| {
        project
            .shell(
                &format!(
                    "unset CARGO_TARGET_DIR DROPFIT_BLESS; {variable} cargo test --test play 2>&1"
                ),
                status,
            )
            .stdout
    };
    assert!(cargo_test("", 101).contains("tests/dug.png cannot be read"));
    cargo_test("DROPFIT_BLESS=1", 0);
    cargo_test("", 0);
    assert!(project.tree("tests").keys().eq(["dug.png", "play.rs"]));
    assert_eq!(project.tree("tests")["dug.png"], project.tree("out/shots")["core.png"]);

    let printed =
        (project.file("both.toml", "[input]\n4 = { keys = '2:x' }\n8 = []"), cargo_test("", 101)).1;
    assert!(printed.contains("differs from the frame in"), "{printed}");
    assert!(project.tree("tests").contains_key("dug.actual.png"));
}

#[test]
fn wrong_masks_lists_and_buttons_are_refused_with_a_remedy() {
    let project = quarry();
    project
        .file("assets-src/things/note.txt", "")
        .file("wrong.toml", "[input]\n4 = { keys = '5:x' }");
    project.run("shot --recording wrong.toml", 2).says(&["wrong.toml:2", "unknown button `5:x`"]);
    for (from, to, said) in [
        ("'#888888'", "'#888888', '#000000', '#ffffff'", "one to three colours"),
        ("map-*/ground.svg", "things/note.txt", "has `mask`, but matches no image"),
        ("map-*/ground.svg', mask = ['#885522', '#888888']", "things/*'", "cannot be in one list"),
        ("scenes = 'map-*'", "scenes = 'mop-*'", "unknown folder `mop-*`"),
    ] {
        project.file("dropfit.toml", PROJECT.replace(from, to)).run("build core", 2).says(&[said]);
    }
}
