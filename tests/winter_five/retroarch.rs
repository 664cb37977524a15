//! Runs the packages in RetroArch itself, with no display.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use winter_five::rules::Event;
use winter_five::{Choice, Scene};

use crate::frontend::Core;
use crate::observer::{Observer, Sight};
use crate::packages::{DEVICES, Package};
use crate::picture::Picture;
use crate::player::{GOOD, KEYS, Player};
use crate::tour;

/// Enough for RetroArch to load a state in the background, and for a race to wind down.
const FRAMES: usize = 300;

const CONFIG: &str = r#"
video_driver = "null"
input_driver = "null"
audio_driver = "null"
video_gpu_screenshot = "false"
savefiles_in_content_dir = "true"
savestates_in_content_dir = "true"
savestate_auto_load = "true"
savestate_auto_save = "true"
savestate_file_compression = "false"
save_file_compression = "false"
config_save_on_exit = "false"
libretro_directory = "."
libretro_info_path = "."
"#;

/// A package with its own RetroArch settings and saves.
struct Installed(Package);

impl Installed {
    fn new(device: &str) -> Self {
        let installed = Self(Package::of(device));
        fs::write(installed.path("test.cfg"), CONFIG).unwrap();
        installed
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.folder().join(name)
    }

    /// Runs from `state`, or else from the start, and returns the last frame.
    fn run(&self, state: Option<&[u8]>) -> Picture {
        let (folder, auto_state) = (self.0.folder(), self.path("winter-five.state.auto"));
        match state {
            Some(state) => fs::write(auto_state, state).unwrap(),
            None if auto_state.exists() => fs::remove_file(auto_state).unwrap(),
            None => {}
        }
        let run = Command::new("retroarch")
            .current_dir(folder)
            .envs([("HOME", folder), ("XDG_CONFIG_HOME", folder)])
            .args(["--verbose", "-c", "test.cfg", "-L"])
            .args([self.0.core(), self.0.pack()])
            .arg(format!("--max-frames={FRAMES}"))
            .args(["--max-frames-ss", "--max-frames-ss-path=shot.png"])
            .output()
            .expect("retroarch is installed");
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        Picture::open(&self.path("shot.png"))
    }

    /// The state that RetroArch saved as it closed, as it wrote it.
    fn state_file(&self) -> Vec<u8> {
        fs::read(self.path("winter-five.state.auto")).unwrap()
    }

    /// How the last run ended, by the files that it left.
    fn look(&self) -> Sight {
        let file = self.state_file();
        let block = file.strip_prefix(b"RASTATE\x01MEM ").expect("RetroArch's container");
        let (length, state) = block.split_first_chunk().unwrap();
        let state = &state[..u32::from_le_bytes(*length) as usize];
        let save = fs::read(self.path("winter-five.srm")).unwrap();
        Observer::new(fs::read(self.0.pack()).unwrap()).read(&save, state).unwrap()
    }
}

#[test]
#[ignore = "needs RetroArch"]
fn each_class_shows_its_title_screen() {
    for (device, screen) in DEVICES {
        let shot = Installed::new(device).run(None);
        assert_eq!([shot.width, shot.height], screen, "{device}");
        assert!(shot.shows_something(), "{device}");

        // RetroArch tells the real time, so a slow run stands for more than one frame.
        let core = Core::playing(device);
        core.wait(FRAMES - 1);
        assert!((0..11 * FRAMES).any(|_| core.wait(1) == shot), "{device}");
    }
}

#[test]
#[ignore = "needs RetroArch"]
fn records_and_a_half_played_championship_survive_a_restart() {
    // RetroArch has no controls here, so it takes each race over when only the wait is left.
    let player = Player::new("libretro-64k", KEYS);
    let [first, second] = [Choice::NewChampionship, Choice::Continue].map(|choice| {
        player.choose(choice);
        player.show(Scene::Racing);
        player.race_until(GOOD, |race| race.player().time.is_some());
        let state = player.core.state();
        player.finish(GOOD);
        player.show(Scene::Standings);
        (state, player.look().progress)
    });

    let installed = Installed::new("libretro-64k");
    for (state, progress) in [first, second] {
        // No state holds a record, so the first can come to the second save only through a restart.
        installed.run(Some(&state));
        assert_eq!(installed.look().scene, Scene::Results);
        installed.run(None);
        let sight = installed.look();
        assert_eq!((sight.scene, sight.selection), (Scene::Title, Some(Choice::Continue)));
        assert_eq!(sight.progress, progress);
    }
}

#[test]
#[ignore = "needs RetroArch"]
fn a_state_is_loaded_saved_and_loaded_again() {
    let (installed, core) = (Installed::new("r6-full"), Core::playing("r6-full"));
    let paused = tour::state(Scene::Paused, Event::Snowboard);
    core.resume(paused);
    let picture = core.wait(2);
    assert_eq!(installed.run(Some(paused)), picture);
    assert_eq!(installed.look().scene, Scene::Paused);
    assert_eq!(installed.run(Some(&installed.state_file())), picture);
}
