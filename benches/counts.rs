//! Holds the measured fit against real runs. docs/benchmarks.md gives the method.

#![allow(dead_code, reason = "the frontend and the handset are shared with the tests")]

#[path = "../tests/winter_five/frontend/mod.rs"]
mod frontend;
#[path = "../tests/handset/mod.rs"]
mod handset;
#[path = "../tests/winter_five/handsets.rs"]
mod handsets;
#[path = "../tests/winter_five/observer.rs"]
mod observer;
#[path = "../tests/winter_five/packages.rs"]
mod packages;
#[path = "../tests/winter_five/picture.rs"]
mod picture;
#[path = "../tests/winter_five/player.rs"]
mod player;
#[path = "../tests/winter_five/sample.rs"]
mod sample;

use std::collections::BTreeMap;
use std::time::Instant;
use std::{env, fs};

use serde_json::Value;

use frontend::{Core, FRAME, Touching};
use packages::Package;
use player::KEYS;
use sample::Sample;

const VARIANTS: usize = 24;
const ROUNDS: usize = 5;
/// As the tool charges for a call of `Graphics`.
const BYTECODES_A_CALL: u64 = 50;

fn main() {
    let wanted: Vec<_> = env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let parts: [(&str, fn()); _] = [("cores", cores), ("midlets", midlets), ("undo", undo)];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("\n== {name}");
            part();
        }
    }
}

/// All have one screen, or its size would decide their order.
fn cores() {
    let (sample, ids) = variants("counted-cores", |_| "screen = '320x240'");
    let recordings = recordings(&sample);
    let cores = Vec::from_iter(ids.iter().map(|id| Core::running(Package::from(&sample, id))));
    let mut best = vec![vec![f64::MAX; recordings.iter().map(Vec::len).sum()]; cores.len()];
    // The variants take turns, so that a busy spell of the machine slows them all.
    for _ in 0..ROUNDS {
        for (core, best) in cores.iter().zip(&mut best) {
            let micros = recordings.iter().flat_map(|steps| time(core, steps));
            best.iter_mut().zip(micros).for_each(|(best, micros)| *best = best.min(micros));
        }
    }
    let timed = Vec::from_iter(best.into_iter().map(slowest_in_twenty));
    let counted = Vec::from_iter(ids.iter().map(|id| work(&sample, id)));
    println!("{:12}{:>14}{:>14}", "variant", "instructions", "microseconds");
    for ((id, counted), timed) in ids.iter().zip(&counted).zip(&timed) {
        println!("{id:12}{counted:>14}{timed:>14.0}");
    }
    println!("Spearman's correlation is {:.3}", spearman(&counted, &timed));
}

fn midlets() {
    const SCREENS: [&str; 2] = [
        "platform = 'midp'\nscreen = '128x128'\nmidp = '1.0'\nalpha = 'binary'",
        "platform = 'midp'\nscreen = '240x320'\nmidp = '2.0'",
    ];
    const HANDSETS: [&str; 2] = ["width=128 height=128 midp=1.0", "width=240 height=320 midp=2.0"];
    let (sample, ids) = variants("counted-midlets", |number| SCREENS[number % 2]);
    println!("{:12}{:>10}{:>12}{:>8}", "variant", "counted", "on the JVM", "ratio");
    for (number, id) in ids.iter().enumerate() {
        let frames = recordings(&sample).into_iter().flat_map(|steps| {
            let history = Vec::from_iter(steps.into_iter().map(|it| (it, 1)));
            let script = handsets::script(&history, |_, script| _ = script.then("look"));
            let looks = script.on(&sample.zip(id), HANDSETS[number % 2]);
            let so_far = Vec::from_iter(looks.iter().map(|look| {
                let counted = |name: &str| look[name].as_u64().unwrap();
                counted("bytecodes") + BYTECODES_A_CALL * counted("graphics_calls")
            }));
            Vec::from_iter(so_far.windows(2).map(|it| (it[1] - it[0]) as f64))
        });
        let (counted, run) = (work(&sample, id), slowest_in_twenty(frames.collect()));
        println!("{id:12}{counted:>10}{run:>12}{:>8.3}", counted / run);
    }
}

/// Fails if a device of the sample has room for something that it lost. No estimate has a say here.
fn undo() {
    let sample = Sample::kept("undone").measured();
    sample.copy("profiles");
    sample.build(0);
    let fitted = sample.rows();
    let mut undone = BTreeMap::new();
    for row in &fitted {
        let (id, dropped) = (row["id"].as_str().unwrap(), row["dropped"].as_array().unwrap());
        let name = |drop: &Value| drop["name"].as_str().unwrap().to_owned();
        let is_for_a_limit =
            |drop: &&Value| !["profile", "capability"].contains(&drop["reason"].as_str().unwrap());
        for back in dropped.iter().filter(is_for_a_limit).map(name) {
            let (made, kept): (Vec<_>, Vec<_>) = Sample::drop_names()
                .into_iter()
                .partition(|it| *it != back && dropped.iter().any(|drop| name(drop) == *it));
            let profile = format!("inherits = '{id}'\nclass = {}\nkeep = {kept:?}", row["class"]);
            sample.device(&format!("{id}-with-{back}"), &profile, &made);
            undone.insert(format!("{id}-with-{back}"), &row["package"]);
        }
    }
    sample.build(1);
    let rows = sample.rows();
    let rows = rows.iter().filter_map(|row| Some((row, *undone.get(row["id"].as_str()?)?)));
    let (same, others): (Vec<_>, Vec<_>) = rows.partition(|(row, old)| row["package"] == **old);
    let fitting = others.iter().filter(|(row, _)| row["status"] != "over-budget");
    let fitting = Vec::from_iter(fitting.map(|(row, _)| &row["id"]));
    assert!(fitting.is_empty(), "{fitting:?}");
    println!("{} break a limit, and {} change nothing", others.len(), same.len());
}

/// Builds devices that each make their own choice of the drops for speed, and gives their ids.
fn variants(name: &str, profile: fn(usize) -> &'static str) -> (Sample, Vec<String>) {
    let sample = Sample::kept(name).measured();
    let is_for_speed = |drop: &&toml::Value| {
        drop.get("axes").is_some_and(|it| it.as_array().unwrap().contains(&"speed".into()))
    };
    let drops = Sample::drops();
    let drops = drops.iter().filter(is_for_speed).map(|it| it["name"].as_str().unwrap().to_owned());
    let (drops, mut random) = (Vec::from_iter(drops), 1_u32);
    let ids = Vec::from_iter((0..VARIANTS).map(|number| {
        let chosen = drops.iter().filter(|_| {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (random >> 16) as usize % VARIANTS < number
        });
        let (id, chosen) = (format!("variant-{number}"), Vec::from_iter(chosen.cloned()));
        sample.device(&id, &format!("{}\nperf = 1000", profile(number)), &chosen);
        id
    }));
    sample.build(0);
    (sample, ids)
}

fn work(sample: &Sample, id: &str) -> f64 {
    sample.row(id)["work"].as_f64().unwrap()
}

/// What each of the sample's recordings holds in each step.
fn recordings(sample: &Sample) -> Vec<Vec<Touching>> {
    const ACTIONS: [&str; 6] = ["left", "right", "up", "down", "fire", "back"];
    let files = fs::read_dir(sample.path("game/recordings")).unwrap();
    Vec::from_iter(files.map(|file| {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let input = text.parse::<toml::Table>().unwrap().remove("input").unwrap();
        let input: BTreeMap<String, Vec<String>> = input.try_into().unwrap();
        let changes = input.iter().map(|(frame, held)| {
            let action = ACTIONS.iter().position(|it| held.iter().any(|held| held == it));
            (frame.parse::<usize>().unwrap() / 2, action.map_or(Touching::Nothing, |it| KEYS[it]))
        });
        let changes = BTreeMap::from_iter(changes);
        let steps = 0..*changes.keys().next_back().unwrap();
        Vec::from_iter(steps.map(|step| *changes.range(..=step).next_back().unwrap().1))
    }))
}

/// The microseconds of each step and its picture, from the game's start.
fn time(core: &Core, steps: &[Touching]) -> Vec<f64> {
    core.reset();
    Vec::from_iter(steps.iter().map(|&touching| {
        let start = Instant::now();
        core.run(touching, 2 * FRAME);
        start.elapsed().as_secs_f64() * 1e6
    }))
}

fn slowest_in_twenty(mut frames: Vec<f64>) -> f64 {
    frames.sort_by(|a, b| b.total_cmp(a));
    frames[frames.len() / 20]
}

fn spearman(ones: &[f64], others: &[f64]) -> f64 {
    let rank = |all: &[f64], place: usize| all.iter().filter(|it| **it < all[place]).count() as f64;
    let squares: f64 = (0..ones.len()).map(|it| (rank(ones, it) - rank(others, it)).powi(2)).sum();
    let count = ones.len() as f64;
    1.0 - 6.0 * squares / (count * (count * count - 1.0))
}
