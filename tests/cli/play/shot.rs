//! Screenshots, and the recordings that lead to them.

use super::{DARK, LIT, ONE_FINGER, TILTED, YELLOW, colors, lamp, shot};

const RECORDING: &str = "[input]
    10 = 'fire'
    12 = []
    20 = { tilt = 40 }
    30 = { touch = [10, 50] }
    40 = []
    50 = 'down'
    60 = []
";

#[test]
fn a_recording_is_played_up_to_the_chosen_frame_with_each_devices_controls() {
    let project = lamp();
    project.device("plain", "").file("input.toml", RECORDING);
    for (frame, phone, plain) in
        [(10, DARK, DARK), (20, LIT, LIT), (30, TILTED, LIT), (40, ONE_FINGER, LIT)]
    {
        project.run(&format!("shot --recording input.toml --frame {frame}"), 0);
        let found = ["phone", "plain"].map(|id| colors(&shot(&project, id)));
        assert_eq!(found, [[phone, YELLOW], [plain, YELLOW]], "frame {frame}");
    }

    // A crash on one device costs no other its picture.
    let output = project.run("shot --recording input.toml", 1);
    output.says(&["the game crashed on `plain`", "contact-sheet.png, of 1 variant"]);
    assert_eq!(colors(&shot(&project, "phone")), [LIT, YELLOW]);
}

#[test]
fn each_variant_has_one_screenshot_and_a_place_on_the_contact_sheet() {
    let project = lamp();
    project.device("twin", "inherits = 'phone'").device("other", "platform = 'cargo'");
    project.file("profiles/grey.toml", "screen = '96x64'\ncolor_bits = 2");
    project.device("far", "target = 'riscv64gc-unknown-linux-gnu'\nkeypad = false");
    project.file("src/main.rs", "fn main() {}");
    let output = project.run("shot", 0);
    output.says(&["no screenshot of `other`", "this machine's code for `far`", "of 3 variants"]);
    assert!(output.stdout.contains("phone and 1 more"), "{}", output.stdout);
    assert!(project.tree("out/shots").keys().eq(["far.png", "grey.png", "phone.png"]));

    // A thumbnail is named after its package, and lasts as long as a report names that.
    project.run("build phone", 0);
    let package = project.row("phone")["package"].as_str().unwrap().replace("packages/", "");
    let thumbnails = project.tree("out/thumbnails");
    assert!(thumbnails.keys().eq([&format!("{package}.png")]));
    let thumbnail = image::load_from_memory(thumbnails.values().next().unwrap()).unwrap();
    assert!(thumbnail.into_rgb8() == shot(&project, "phone"));

    let grey = shot(&project, "grey");
    assert!(grey.dimensions() == (96, 64) && grey.pixels().all(|it| it[0] == it[2]));
    let sheet = image::open(project.root.join("out/contact-sheet.png")).unwrap().into_rgb8();
    assert_eq!(sheet.pixels().filter(|it| it.0 == YELLOW).count(), 2 * 40 * 40);

    project.run("clean", 0);
    assert!(project.tree("out").is_empty());
}

#[test]
fn each_fault_of_a_recording_is_shown_at_its_line_before_anything_is_built() {
    let project = lamp();
    let faults =
        "[input]\n1 = 'fier'\n02 = []\n3 = { touch = [5] }\n4 = { tilt = 101 }\n999999 = []";
    let output = project.file("input.toml", faults).run("shot -r input.toml", 2);
    output.says(&["`fire`", "two percentages", "from 0 to 216000"]);
    (2..=6).for_each(|line| _ = output.says(&[&format!("input.toml:{line}:")]));
    assert!(!project.root.join("out").exists());
    project.run("shot -r missing.toml", 2).says(&["missing.toml"]);
    project
        .file("input.toml", "format = 2\n[input]")
        .run("shot -r input.toml", 2)
        .says(&["format"]);
}

#[test]
fn with_no_display_run_points_to_shot_and_it_never_overwrites_a_recording() {
    let mut project = lamp();
    project.env("DISPLAY", "").file("mine.toml", "precious");
    project.run("run phone", 1).says(&["no display", "`dropfit shot phone`"]);
    project.run("run phone --record mine.toml", 2).says(&["mine.toml exists already"]);
    assert_eq!(project.read("mine.toml"), "precious");
}
