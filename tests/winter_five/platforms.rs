//! The web and ARM packages. A player plays the x86-64 core, and they must do the same with what it
//! pressed.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use dropfit_engine::Action;
use object::LittleEndian as LE;
use object::elf::{self, FileHeader32, FileHeader64};
use object::read::elf::{Dyn, FileHeader, ProgramHeader};
use winter_five::rules::Event;
use winter_five::{Choice, Scene};

use crate::chromium::visit;
use crate::frontend::Core;
use crate::packages::Package;
use crate::picture::Picture;
use crate::played::{Played, on_our_clock};
use crate::player::{GOOD, Hands, KEYS, Player, THUMBS};
use crate::qemu::{ARM_32, ARM_64, SYSTEMS};
use crate::sample::{ABLE, Sample};

/// The most that the 64 KB build may lose.
const DROPS_OF_64K: &str = "lettering birds fringe confetti rich-color sun tricks effects spray clouds \
    cauldron faces cabins flags ghost banners shadows icons tweens crowd portraits";

/// The whole game for one screen, as `core`, `arm-64`, `arm-32`, `zip` and `html`. For an upright
/// touch screen, it is `upright`, a core, and `ad` and `phone`, the sample's own in a smaller class.
/// The sample's `web-64k` is here as `zip-64k` and `core-64k`, with its drops named, which saves the
/// search.
pub static BUILT: LazyLock<Sample> = LazyLock::new(|| {
    let sample = Sample::kept("platforms");
    sample.copy("profiles");
    for (id, keys) in [
        ("core", ""),
        (ARM_64.device, &format!("target = '{}'", ARM_64.target)),
        (ARM_32.device, &format!("target = '{}'", ARM_32.target)),
        ("zip", "platform = 'web'"),
        ("html", "platform = 'web'\npackage = 'html'"),
    ] {
        sample.device(id, &format!("screen = '240x176'\n{ABLE}\n{keys}"), &[]);
    }
    for (id, parent) in [("upright", "_smartphone"), ("ad", "playable-ad"), ("phone", "nokia-1")] {
        sample.device(id, &format!("inherits = '{parent}'\nscreen = '176x352'\n{ABLE}"), &[]);
    }
    let drops = Vec::from_iter(DROPS_OF_64K.split_whitespace().map(String::from));
    sample.device("zip-64k", "inherits = 'web-64k'", &drops);
    let keys = "inherits = 'web-64k'\nplatform = 'libretro'\nbudget = 'unlimited'\nshrink = false";
    sample.device("core-64k", keys, &drops);
    sample.build_only(
        &["core", "arm-*", "zip", "html", "upright", "ad", "phone", "zip-64k", "core-64k"],
        0,
    );
    sample
});

#[test]
#[ignore = "needs Rust's wasm32 and ARM targets"]
fn the_parts_add_up_and_name_modules_on_every_platform() {
    for id in ["arm-64", "arm-32", "zip", "html", "zip-64k"] {
        let parts = BUILT.parts(id);
        assert!(parts["code"]["dropfit_engine::graphics::pixels"] > 300, "{id}: {parts:?}");
        assert!(parts["container"].values().sum::<u64>() < 3000, "{id}: {parts:?}");
    }
}

/// Handhelds have older C libraries than the ones that load these cores under qemu.
#[test]
#[ignore = "needs Rust's wasm32 and ARM targets"]
fn an_arm_core_asks_for_no_library_and_no_version_of_one() {
    fn assert_is_unbound<Elf: FileHeader<Endian = LE>>(device: &str) {
        let core = &*fs::read(Package::from(&BUILT, device).core()).unwrap();
        let segments = Elf::parse(core).unwrap().program_headers(LE, core).unwrap();
        let entries = segments.iter().find_map(|it| it.dynamic(LE, core).unwrap()).unwrap();
        let has = |tag| entries.iter().any(|it| it.tag(LE) == tag);
        assert!(has(elf::DT_HASH), "{device}");
        assert_eq!(
            [elf::DT_NEEDED, elf::DT_VERNEED, elf::DT_RELR].map(has),
            [false; 3],
            "{device}"
        );
    }
    assert_is_unbound::<FileHeader64<LE>>(ARM_64.device);
    assert_is_unbound::<FileHeader32<LE>>(ARM_32.device);
}

pub fn player(device: &str, hands: Hands) -> Player {
    Player::at(Core::running(Package::from(&BUILT, device)), hands)
}

pub fn championship(device: &str) -> Played {
    let player = player(device, KEYS);
    let choices = [Choice::NewChampionship].into_iter().chain([Choice::Continue; 4]);
    let events = choices.map(|choice| player.play_round(choice, GOOD).setup.event);
    assert_eq!(Vec::from_iter(events), Event::ALL);
    player.choose(Choice::Continue);
    player.wait(60);
    assert_eq!(player.look().scene, Scene::Ceremony);
    Played::of(&player)
}

/// Plays `event`, loads the page again, and looks at the records. Gives the page's requests.
fn sets_a_record_that_survives(page: PathBuf, hands: Hands, event: Event) -> Vec<String> {
    let racer = player("core", hands);
    racer.start(event);
    racer.finish(GOOD);
    let race = Played::of(&racer);
    drop(racer);
    let [records, no_records] = [&race.save[..], &[]].map(|save| {
        let reader = player("core", hands);
        reader.core.restart_with(save);
        reader.press(Action::Back);
        reader.show(Scene::Records);
        Played::of(&reader)
    });
    assert_ne!(records.picture, no_records.picture);

    let visit = visit(page, on_our_clock(&[&race, &records]));
    race.assert_is(&visit.looks[0]);
    records.assert_is(&visit.looks[1]);
    visit.requests
}

#[test]
#[ignore = "needs Chromium, `npm ci`, and Rust's wasm32 and ARM targets"]
fn the_zip_is_played_by_keys_and_by_touch() {
    let package = Package::from(&BUILT, "zip");
    for (hands, event) in [(KEYS, Event::Biathlon), (THUMBS, Event::ALL[0])] {
        let requests = sets_a_record_that_survives(package.folder().into(), hands, event);
        assert!(requests.iter().all(|it| it.contains("/game/winter-five.")), "{requests:?}");
    }
}

#[test]
#[ignore = "needs Chromium, `npm ci`, and Rust's wasm32 and ARM targets"]
fn the_single_file_is_played_from_disk_by_keys_and_by_touch_and_makes_no_request() {
    for (hands, event) in [(KEYS, Event::Snowboard), (THUMBS, Event::Moguls)] {
        assert_eq!(sets_a_record_that_survives(BUILT.zip("html"), hands, event), [""; 0]);
    }
}

#[test]
#[ignore = "needs Chromium, `npm ci`, and Rust's wasm32 and ARM targets"]
fn all_five_events_are_played_from_a_zip_of_64_kb() {
    assert!(BUILT.zip("zip-64k").metadata().unwrap().len() <= 65_536);
    let dropped = BUILT.row("zip-64k")["dropped"].as_array().unwrap().len();
    assert_eq!(dropped, DROPS_OF_64K.split_whitespace().count());
    let (played, package) = (championship("core-64k"), Package::from(&BUILT, "zip-64k"));
    played.assert_is(&visit(package.folder(), on_our_clock(&[&played])).looks[0]);
}

#[test]
#[ignore = "needs Chromium, `npm ci`, qemu-user, glibc and musl for ARM, and Rust's targets"]
fn one_recording_gives_the_same_results_and_frame_on_x86_64_wasm_and_arm() {
    let played = championship("core");

    BUILT.write("championship.toml", played.recording());
    BUILT.run(&["shot", "core", "--recording", "championship.toml"], 0);
    assert_eq!(Picture::open(&BUILT.path("out/shots/core.png")), played.picture);

    played.assert_is(&visit(BUILT.zip("html"), on_our_clock(&[&played])).looks[0]);

    for system in SYSTEMS {
        let (save, picture) =
            system.replay(&Package::from(&BUILT, system.processor.device), &played);
        assert_eq!(save, played.save, "{system:?}");
        assert_eq!(picture, played.picture.masked(system.format.mask()), "{system:?}");
    }
}
