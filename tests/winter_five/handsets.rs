//! Two of the sample's handsets with their drops pinned, and the work that their JVMs do.

use std::sync::LazyLock;

use serde_json::Value;
use winter_five::rules::Event;

use crate::frontend::{Core, FRAME, Touching};
use crate::handset::{ACTION_KEYS, Script};
use crate::packages::Package;
use crate::player::{GOOD, KEYS, Player};
use crate::sample::Sample;

pub struct Handset {
    pub id: &'static str,
    /// For the Java handset.
    pub settings: &'static str,
    drops: &'static str,
    /// The most bytecodes and calls of `Graphics` that an event may take in an average frame.
    pub limits: [u64; 2],
}

pub const NOKIA_3200: Handset = Handset {
    id: "nokia-3200",
    settings: "width=128 height=128 midp=1.0 memory=215040",
    drops: "true-color crisp-sound lettering glass birds fringe confetti rich-color snowfall sun tricks \
            effects spray clouds cauldron faces cabins flags ghost shadows tweens crowd praise trees mountains",
    limits: [150_000, 1000],
};

pub const NOKIA_6300: Handset = Handset {
    id: "nokia-6300",
    settings: "width=240 height=320 midp=2.0 memory=2097152",
    drops: "true-color crisp-sound lettering glass birds fringe confetti rich-color snowfall sun tricks \
            effects spray clouds",
    limits: [800_000, 4000],
};

/// Each handset as `ID-midlet`, as `ID-exact` with the engine's drawing, and as `ID-core`.
pub static BUILT: LazyLock<Sample> = LazyLock::new(|| {
    let sample = Sample::kept("handsets");
    sample.copy("profiles");
    let mut ids = Vec::new();
    for Handset { id, drops, .. } in [NOKIA_3200, NOKIA_6300] {
        let drops = Vec::from_iter(drops.split_whitespace().map(String::from));
        let pinned = "levels = { memory = 0, speed = 0, size = 0 }";
        let kinds = [
            ("midlet", ""),
            ("exact", "drawing = 'engine'\nmemory = '9 MB'\nbudget = '9 MB'"),
            ("core", "platform = 'libretro'"),
        ];
        for (kind, keys) in kinds {
            ids.push(format!("{id}-{kind}"));
            sample.device(
                &ids[ids.len() - 1],
                &format!("inherits = '{id}'\n{pinned}\n{keys}"),
                &drops,
            );
        }
    }
    sample.build_only(&Vec::from_iter(ids.iter().map(String::as_str)), 0);
    sample
});

/// Presses the same keys, and calls `after` with the number of each frame.
pub fn script(history: &[(Touching, usize)], mut after: impl FnMut(usize, &mut Script)) -> Script {
    let (mut script, mut held, mut now) = (Script::default(), None, 0);
    for (number, &(touching, steps)) in history.iter().enumerate() {
        let key = KEYS.iter().position(|it| *it == touching).map(|action| ACTION_KEYS[action]);
        if key != held {
            held.inspect(|code| _ = script.then(format!("up {code}")));
            key.inspect(|code| _ = script.then(format!("down {code}")));
            held = key;
        }
        let before = now;
        now += 2 * FRAME * steps as i64;
        let millis = now / 1000 - before / 1000;
        after(number, script.then(format!("frame {millis}")));
    }
    script
}

impl Handset {
    pub fn player(&self) -> Player {
        Player::at(Core::running(Package::from(&BUILT, &format!("{}-core", self.id))), KEYS)
    }

    #[track_caller]
    pub fn play(&self, kind: &str, script: &Script) -> Vec<Value> {
        script.on(&BUILT.zip(&format!("{}-{kind}", self.id)), self.settings)
    }

    /// The bytecodes up to the first frame of the title.
    pub fn start_up(&self) -> u64 {
        let looks = self.play("midlet", Script::default().frames(2).then("look"));
        looks[0]["bytecodes"].as_u64().unwrap()
    }

    /// The bytecodes and the calls of `Graphics` in an average frame of a good race, at a frame a step.
    pub fn work(&self, event: Event) -> [u64; 2] {
        let player = self.player();
        player.start(event);
        let menus = player.history.take();
        player.race_until(GOOD, |race| race.player().time.is_some());
        let steps = player.history.take().into_iter().flat_map(|(it, steps)| vec![(it, 1); steps]);
        let history = Vec::from_iter(menus.iter().copied().chain(steps));
        let ends = [menus.len() - 1, history.len() - 1];
        let script = script(&history, |frame, script| {
            if ends.contains(&frame) {
                script.then("look");
            }
        });
        let looks = self.play("midlet", &script);
        let counted = |look: usize, name: &str| looks[look][name].as_u64().unwrap();
        ["bytecodes", "graphics_calls"]
            .map(|it| (counted(1, it) - counted(0, it)) / (ends[1] - ends[0]) as u64)
    }
}
