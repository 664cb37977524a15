//! `measured = true`: the fit holds the memory and the frame rate against real packages.

use crate::support::{Project, drops, png};

/// Each feature spins for a while in every picture, but `fog` only once Fire is held. Down panics,
/// and Up hangs.
const SPINNER: &str = "
    #![no_std]
    mod art;
    use dropfit_engine::{Action, Canvas, Context, Game};

    fn spin(rounds: u32) {
        (0..rounds).for_each(|round| _ = core::hint::black_box(round));
    }

    struct Spinner;

    impl Game for Spinner {
        const STAMP: u32 = art::STAMP;

        fn start(_: &mut Context) -> Self {
            Self
        }

        fn step(&mut self, context: &mut Context) {
            assert!(!context.input.held(Action::Down));
            while context.input.held(Action::Up) {}
        }

        fn draw(&self, _: &mut Canvas, context: &Context) {
            spin(1000);
            #[cfg(feature = \"rain\")]
            spin(500);
            #[cfg(feature = \"fog\")]
            spin(if context.input.held(Action::Fire) { 9000 } else { 0 });
            _ = context;
        }
    }

    dropfit_engine::export!(Spinner);
";

const PROJECT: &str = "
    game.recordings = 'recordings/*.toml'
    defaults = { platform = 'libretro', measured = true, sound = false }
    drop = [
        { name = 'rain', axes = ['speed'], features = ['rain'] },
        { name = 'mural', axes = ['memory'], assets = ['wall/mural.png'] },
        { name = 'fog', axes = ['speed'], features = ['fog'] },
    ]
";

/// With a screen so small that clearing it is little work.
fn add_phone<'a>(project: &'a Project, keys: &str) -> &'a Project {
    project.file("profiles/phone.toml", format!("screen = '16x16'\n{keys}"))
}

fn spinner() -> Project {
    let project = Project::new().on_engine("spinner", SPINNER);
    project
        .append("Cargo.toml", "[features]\ndefault = ['rain', 'fog']\nrain = []\nfog = []\n")
        .file("dropfit.toml", PROJECT)
        .file("assets-src/wall/mural.png", png(1, 200, 200))
        .file("recordings/walk.toml", "[input]\n60 = 'fire'\n120 = []\n");
    project
}

#[test]
#[ignore = "needs Rust's wasm32 target"]
fn a_device_loses_only_what_its_memory_and_speed_have_no_room_for() {
    let project = spinner();
    add_phone(&project, "perf = 0.15\nmemory = '100 KB'")
        .device("tablet", "perf = 4\nmemory = '1 MB'");
    assert_eq!(drops(&project.planned("tablet")), "rain:speed mural:memory fog:speed");
    assert!(project.run("build --all", 0).stdout.contains("min_fps"));
    let [phone, tablet] = ["phone", "tablet"].map(|id| project.row(id));
    assert_eq!([drops(&phone), drops(&tablet)], ["mural:memory fog:speed", ""]);
    assert!(phone["fps"].as_u64().unwrap() >= 15 && phone["min_fps"] == 15);
    assert_eq!(
        phone["saves"]["fog"]["work"].as_i64().unwrap() / 9000,
        phone["work"].as_i64().unwrap() / 1500
    );

    project.run("build --all", 0).says(&["0 compiles"]);
    assert_eq!(project.row("phone"), phone);
    let story = project.run("explain phone", 0).stdout;
    for part in [
        "frames a second, and it needs 15",
        "bytes, and the limit is 102,400",
        "which is only a guess",
        "wasm instructions",
    ] {
        assert!(story.contains(part), "{story}");
    }
    let costs = project.run("costs tablet", 0).stdout;
    assert!(costs.lines().next().unwrap().ends_with("memory     work"), "{costs}");

    // One frame in twenty may be slow.
    project.file("recordings/walk.toml", "[input]\n60 = 'fire'\n64 = []\n120 = []\n");
    project.run("build phone", 0);
    assert_eq!(drops(&project.row("phone")), "mural:memory");

    add_phone(&project, "perf = 0.15\nlevels.speed = 1").run("build phone", 0);
    assert_eq!(drops(&project.row("phone")), "rain:speed");

    add_phone(&project, "perf = 0.15\nmin_fps = 200");
    project.run("build phone", 1).says(&["`phone` is too slow", "and needs 200", "phone.toml:2"]);
    assert_eq!(project.row("phone")["over"], "speed");
}

#[test]
#[ignore = "needs Rust's wasm32 target"]
fn check_catches_a_game_that_has_become_slower_or_takes_more_memory() {
    let project = spinner();
    project.device("phone", "platform = 'midp'\nperf = 4").run("check --update-baseline", 0);
    project.run("check --max-growth 0", 0);

    project.file("src/lib.rs", SPINNER.replace("9000", "9500"));
    project.run("check", 1).says(&["`phone` takes +4.", "% work, past the limit of 2%"]);
    assert!(project.run("check --max-growth 10%", 0).stdout.contains("% work"));

    let hoard =
        "static mut HOARD: [u8; 40_000] = [0; _]; core::hint::black_box(&raw mut HOARD); Self\n";
    project.file("src/lib.rs", SPINNER.replace("    Self\n", hoard));
    project.run("check", 1).says(&["% memory, past the limit of 2%", "bytes of memory became"]);
}

#[test]
#[ignore = "needs Rust's wasm32 target"]
fn a_recording_that_stops_the_game_is_named_with_the_frame() {
    let project = spinner();
    project
        .device("phone", "platform = 'midp'\nperf = 4")
        .device("page", "platform = 'web'\nperf = 4");
    project.file("recordings/fall.toml", "[input]\n80 = 'down'\n90 = []\n");
    for id in ["phone", "page"] {
        let stop = "the game stopped by frame 82 of recordings/fall.toml: it panicked";
        project.run(&format!("build {id}"), 1).says(&[stop, &format!("the speed of `{id}`")]);
    }
    project.file("recordings/fall.toml", "[input]\n80 = 'up'\n90 = []\n");
    project.run("build page", 1).says(&["endless loop"]);
}

/// The device does 100 rounds a second, and a picture is two.
#[test]
#[ignore = "needs Rust's wasm32 target"]
fn a_point_of_perf_is_one_of_the_probes_rounds_a_second() {
    let project = spinner();
    let game = SPINNER.replace("spin(1000)", "work::processor(); work::drawing()");
    project
        .file("src/lib.rs", game + "mod work;")
        .file("src/work.rs", include_str!("../../probe/src/work.rs"));
    project.file("recordings/walk.toml", "[input]\n4 = 'back'\n60 = []\n");
    let quitting = project
        .read("src/lib.rs")
        .replace("assert!", "if context.input.held(Action::Back) { context.quit() } assert!");
    project.file("src/lib.rs", quitting);
    // A handset's code is compiled for speed only if its screen is large.
    for (platform, side, expected) in [("web", 32, 50), ("midp", 176, 50), ("midp", 32, 40)] {
        let profile = format!("platform = '{platform}'\nscreen = '{side}x{side}'\nperf = 100");
        project.file("profiles/phone.toml", profile).run("build phone", 0);
        let fps = project.row("phone")["fps"].as_u64().unwrap();
        assert!(fps.abs_diff(expected) <= 3, "{} on {platform}", project.row("phone"));
    }
}

#[test]
fn recordings_that_are_missing_or_unfit_are_errors_only_where_they_are_needed() {
    let project = spinner();
    project.device("phone", "perf = 4");
    for (recording, error) in [
        ("[input]\n30 = []", "recordings/walk.toml lasts less than a second"),
        ("[input]\n90 = 'jump'", "walk.toml:2"),
    ] {
        project.file("recordings/walk.toml", recording).run("build phone", 2).says(&[error]);
    }
    project.file("dropfit.toml", PROJECT.replace("recordings/", "recodings/"));
    project.run("build phone", 2).says(&[
        "no recording matches this",
        "dropfit.toml:2",
        "--record",
    ]);
    project.file("dropfit.toml", PROJECT.replace("game.recordings", "# "));
    project.run("build phone", 2).says(&["there are no recordings", "dropfit.toml:3"]);
    project.run("plan", 0);

    project.device("phone", "memory = '1 MB'").run("build phone", 0);
    assert_eq!(
        (drops(&project.row("phone")).as_str(), project.row("phone").get("fps")),
        ("", None)
    );
}

#[test]
fn a_game_that_is_not_on_the_engine_keeps_its_levels_with_a_warning() {
    let project = Project::new().program("fn main() {}");
    project.file("dropfit.toml", "drop = [{ name = 'rain', axes = ['speed'] }]");
    project.device("phone", "measured = true\nperf = 4");
    project.run("build phone", 0).says(&["nothing is measured against `perf`"]);
    assert_eq!(drops(&project.row("phone")), "rain:speed");
}
