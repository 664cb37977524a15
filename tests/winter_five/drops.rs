//! Each drop on its own: what it takes out, and that the game runs with it and with all but it.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use crate::frontend::Core;
use crate::pack::{Pack, Record};
use crate::packages::Package;
use crate::player::{KEYS, Player};
use crate::sample::{ABLE, Sample};
use crate::tour::TOUR;

/// Has the devices `full`, `only-DROP` and `all-but-DROP`, which are not yet built.
static VARIANTS: LazyLock<Sample> = LazyLock::new(|| {
    let (sample, names) = (Sample::kept("drops"), Sample::drop_names());
    let profile = format!("screen = '128x128'\n{ABLE}");
    sample.device("full", &profile, &[]);
    for name in &names {
        let (only, others): (Vec<_>, Vec<_>) = names.iter().cloned().partition(|it| it == name);
        sample.device(&format!("only-{name}"), &profile, &only);
        sample.device(&format!("all-but-{name}"), &profile, &others);
    }
    sample
});

/// The device's core, and the ids of the assets in its pack.
fn contents(device: &str) -> (Vec<u8>, BTreeSet<u32>) {
    let package = Package::from(&VARIANTS, device);
    let pack = fs::read(package.pack()).unwrap();
    let records = Pack::open(&pack).unwrap().groups().flat_map(|(_, records)| records);
    let ids = records.filter_map(|record| match record {
        Record::Sprite(id, _) | Record::Data(id, _) => Some(id),
        Record::Palette(_) => None,
    });
    (fs::read(package.core()).unwrap(), ids.collect())
}

/// The ids of the assets that have no generated name when `features` are off.
fn unnamed_without(features: &[String]) -> BTreeSet<u32> {
    let is_shut = |gate: &str| {
        gate.split('"').skip(1).step_by(2).all(|feature| features.iter().any(|it| it == feature))
    };
    let items = include_str!("../../game/src/art.rs").split(';');
    let unnamed = items.filter(|it| it.lines().filter(|it| it.contains("#[cfg(")).any(is_shut));
    unnamed
        .map(|it| it.rsplit_once('(').unwrap().1.trim_end_matches(')').parse().unwrap())
        .collect()
}

#[test]
fn drops_remove_code_and_each_exactly_the_assets_whose_names_it_takes_away() {
    VARIANTS.build_only(&["full", "only-*"], 0);
    let (full_core, all_assets) = contents("full");
    let drops =
        Vec::from_iter(Sample::drops().into_iter().filter(|it| it.get("features").is_some()));
    assert!(drops.len() >= 20);
    let mut no_shorter = Vec::new();
    for drop in &drops {
        let name = drop["name"].as_str().unwrap();
        let (core, assets) = contents(&format!("only-{name}"));
        if core.len() >= full_core.len() {
            // One saves only time, and the other is the stand-in for the mountains.
            let is_free = ["glass", "hills"].contains(&name);
            assert!(is_free || assets != all_assets, "`{name}` removes nothing");
            no_shorter.push(name);
        }
        let gated = unnamed_without(&drop["features"].clone().try_into::<Vec<_>>().unwrap());
        assert_eq!(&all_assets - &assets, gated, "`{name}`");
        assert_eq!(gated.is_empty(), drop.get("assets").is_none(), "`{name}`");
    }
    // Padding hides a saving of a few bytes, and code may have to stand in for the art that went.
    assert!(no_shorter.len() <= drops.len() / 4, "these remove no code: {no_shorter:?}");
}

#[test]
#[ignore = "compiles the game twice for each drop, which takes minutes"]
fn each_drop_builds_and_runs_as_the_only_one_made_and_as_the_only_one_not_made() {
    VARIANTS.build(0);
    let names = Sample::drop_names();
    for name in &names {
        for (kind, count) in [("only", 1), ("all-but", names.len() - 1)] {
            let device = format!("{kind}-{name}");
            assert_eq!(VARIANTS.row(&device)["dropped"].as_array().unwrap().len(), count);
            // A core that panics aborts, and then only `--nocapture` tells which one it was.
            eprintln!("{device}");
            let player = Player::at(Core::running(Package::from(&VARIANTS, &device)), KEYS);
            for stop in &*TOUR {
                player.core.resume(&stop.state);
                player.wait(18);
                assert!(player.core.wait(1).shows_something(), "{device}: {}", stop.name);
                assert_eq!(player.look().scene, stop.scene, "{device}: {}", stop.name);
            }
        }
    }
}
