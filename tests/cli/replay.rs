//! Plays one recording on an engine game's core, in Chromium and on the test handset.

use image::RgbImage;
use serde_json::json;

use crate::chromium::visit;
use crate::handset::Script;
use crate::support::Project;

const FRAME_MICROS: usize = 16_667;
/// The engine makes up for no more at once.
const MOST_FRAMES: usize = 10;

/// What presses each button in a page: of the one pad, or of the two on the keyboard.
pub const ONE_PAD: &[&str] =
    &["KeyZ KeyV Backspace Escape ArrowUp ArrowDown ArrowLeft ArrowRight Space KeyC KeyQ KeyE"];
pub const TWO_PADS: &[&str] = &[
    "Period KeyN Backspace Escape ArrowUp ArrowDown ArrowLeft ArrowRight Enter Comma KeyK KeyL",
    "KeyC KeyX KeyZ KeyP KeyW KeyS KeyA KeyD Space KeyV KeyQ KeyE",
];
const NUMBER_PAD: &[u8] = b"07*#28465913";

/// What a recording came to.
pub struct Ending {
    pub save: Vec<u8>,
    pub picture: RgbImage,
}

/// A project whose devices are built, and the path of a recording that uses only keys.
pub struct Replay<'a>(pub &'a Project, pub &'a str);

impl Replay<'_> {
    /// On a core, or on a JAR in the tool's own JVM.
    pub fn in_the_tool(&self, id: &str) -> Ending {
        let Self(project, recording) = self;
        project.run(&format!("shot {id} --saves --recording {recording}"), 0);
        let path = project.root.join(format!("out/shots/{id}.png"));
        let save = std::fs::read(path.with_extension("srm")).unwrap();
        assert!(save.iter().any(|it| *it != 0), "{recording} saves nothing on {id}");
        Ending { save, picture: image::open(path).unwrap().into_rgb8() }
    }

    pub fn in_chromium(&self, id: &str, keyboard: &[&str]) -> Ending {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in self.0.unzipped(id) {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        let mut script = vec![json!(["clock"]), json!(["open"]), json!(["frames", [0]])];
        for (pads, runs) in self.stretches(id) {
            let down = keyboard.iter().zip(pads).flat_map(|(keys, pad)| of(pad, keys.split(' ')));
            let micros = Vec::from_iter(runs.iter().map(|frames| frames * FRAME_MICROS));
            script.extend([json!(["keys", Vec::from_iter(down)]), json!(["frames", micros])]);
        }
        script.push(json!(["look"]));
        let look = visit(folder.path(), script).looks.remove(0);
        Ending { picture: look.canvas(), save: look.save }
    }

    pub fn on_java(&self, id: &str, settings: &str) -> Ending {
        let (mut script, mut held, mut micros) = (Script::default(), 0, 0);
        for ([pad, ..], runs) in self.stretches(id) {
            for (change, keys) in [("up", held & !pad), ("down", pad & !held)] {
                of(keys, NUMBER_PAD).for_each(|code| _ = script.then(format!("{change} {code}")));
            }
            held = pad;
            for frames in runs {
                let before = micros;
                micros += frames * FRAME_MICROS;
                script.then(format!("frame {}", micros / 1000 - before / 1000));
            }
        }
        let shot = self.0.root.join(format!("out/{id}-on-java.png"));
        let look = script.shot(&shot).then("look").on(&self.0.package_path(id), settings).remove(0);
        let hex = look["records"][0].as_str().unwrap();
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        let save = (0..hex.len()).step_by(2).map(byte).collect();
        Ending { save, picture: image::open(shot).unwrap().into_rgb8() }
    }

    /// The buttons of each pad, with the frames of each run for which they stay so.
    fn stretches(&self, id: &str) -> Vec<([u32; 4], Vec<usize>)> {
        let Self(project, recording) = self;
        let output =
            project.command(&format!("harness controls {id} {recording}")).output().unwrap();
        let words =
            Vec::from_iter(output.stdout.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)));
        let stretches = words.as_chunks::<8>().0.chunk_by(PartialEq::eq).map(|frames| {
            let runs = frames.chunks(MOST_FRAMES).map(<[_]>::len).collect();
            (*frames[0].first_chunk().unwrap(), runs)
        });
        stretches.collect()
    }
}

/// Those of `keys` whose bits are set in `pad`.
fn of<T>(pad: u32, keys: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    keys.into_iter().zip(0..).filter(move |(_, bit)| pad >> bit & 1 != 0).map(|(key, _)| key)
}
