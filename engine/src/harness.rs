//! Plays a game in its tests, on its real assets.
//!
//! The harness asks `dropfit` to convert the assets, read recordings and compare pictures. It runs
//! the program that the variable `DROPFIT` names, or else the one on the path.
//!
//! ```no_run
//! # use dropfit_engine::{Game, harness::Harness};
//! # fn test<Puzzle: Game>() {
//! let mut harness = Harness::<Puzzle>::new("desktop");
//! harness.play("recordings/first-level.toml");
//! harness.assert_frame("tests/frames/solved.png");
//! # }
//! ```

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::string::{String, ToString};
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;
use std::{env, vec};

use crate::{Action, Content, Context, Controls, Fixed, Game, Runtime};

/// A frame of a recording.
const FRAME_MICROS: u32 = 16_667;

/// A game that runs on the pack of one device, with none of its drops made.
///
/// Every method panics if it fails, as a test should. The game's memory is never given back.
#[derive(Debug)]
pub struct Harness<G> {
    runtime: Runtime<'static, G>,
    device: String,
    screen_size: [u32; 2],
}

impl<G: Game> Harness<G> {
    /// Starts the game with no save, on the profile with this id.
    #[track_caller]
    pub fn new(device: &str) -> Self {
        let content = Content::open::<G>(pack(device))
            .expect("the names of the assets have changed, so run the tests again");
        let memory = vec![0; content.words_needed()].leak();
        let runtime = Runtime::start(content, memory).expect("it has the memory that it asks for");
        Self { runtime, device: device.into(), screen_size: content.screen_size() }
    }

    /// Plays a recording from where the game is now, to the recording's last line.
    #[track_caller]
    pub fn play(&mut self, recording: impl AsRef<Path>) {
        let request = ["controls".as_ref(), self.device.as_ref(), recording.as_ref().as_os_str()];
        let answer = ask(&request, &[]);
        let words = Vec::from_iter(answer.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)));
        for &[buttons, second, third, fourth, tilt, is_touched, x, y] in words.as_chunks().0 {
            let [tilt, x, y] = [tilt, x, y].map(|bits| Fixed::from_bits(bits.cast_signed()));
            let pointers = [(is_touched != 0).then_some([x, y]), None, None, None];
            self.hold(Controls { buttons, pointers, tilt }, [second, third, fourth]);
            self.runtime.advance(FRAME_MICROS);
        }
    }

    /// Takes one step with these actions held, and no others.
    pub fn step(&mut self, held: &[Action]) {
        let bindings = self.runtime.context.pack.device.bindings;
        let first_button = |action: &Action| {
            let buttons = bindings[*action as usize];
            buttons & buttons.wrapping_neg()
        };
        let buttons = held.iter().map(first_button).fold(0, |all, button| all | button);
        self.hold(Controls { buttons, ..Controls::default() }, [0; _]);
        self.runtime.step();
    }

    /// Takes one step with these keys down, and no others.
    #[cfg(feature = "keys")]
    pub fn step_with_keys(&mut self, down: &[crate::Key]) {
        let mut pads = [0; crate::MAX_PADS];
        down.iter().for_each(|key| pads[key.pad()] |= 1 << key.button());
        let [buttons, others @ ..] = pads;
        self.hold(Controls { buttons, ..Controls::default() }, others);
        self.runtime.step();
    }

    /// Takes one step with a finger down, in percent of the screen from its top left corner, and
    /// then one without.
    pub fn tap(&mut self, x: i32, y: i32) {
        let finger = [2 * x - 100, 100 - 2 * y].map(Fixed::percent);
        let pointers = [Some(finger), None, None, None];
        self.hold(Controls { pointers, ..Controls::default() }, [0; _]);
        self.runtime.step();
        self.step(&[]);
    }

    /// Starts the game over, with the save that it has made.
    pub fn restart(&mut self) {
        self.runtime.restart();
    }

    /// The game, to look into.
    pub fn game(&self) -> &G {
        &self.runtime.game
    }

    /// What the game knows of the world, such as its assets and its save.
    pub fn context(&mut self) -> &mut Context<'static> {
        &mut self.runtime.context
    }

    /// Draws a frame, and panics unless it has the very pixels of a PNG file. The frame is then
    /// written beside that file. If `DROPFIT_BLESS` is set, it replaces the file instead.
    #[track_caller]
    pub fn assert_frame(&mut self, picture: impl AsRef<Path>) {
        let [width, height] = self.screen_size.map(|side| OsString::from(side.to_string()));
        let pixels = self.runtime.draw(|_, _| {}).iter().flat_map(|it| it.to_le_bytes());
        let request = ["compare".as_ref(), picture.as_ref().as_os_str(), &width, &height];
        ask(&request, &Vec::from_iter(pixels));
    }

    fn hold(&mut self, controls: Controls, _other_pads: [u32; 3]) {
        #[cfg(feature = "keys")]
        self.runtime.context.input.pads.hold_others(_other_pads);
        self.runtime.context.input.update(&controls);
    }
}

/// All the tests of a process share it.
#[track_caller]
fn pack(device: &str) -> &'static [u8] {
    static PACKS: Mutex<BTreeMap<String, &[u8]>> = Mutex::new(BTreeMap::new());
    let mut packs = PACKS.lock().unwrap_or_else(PoisonError::into_inner);
    packs.entry(device.into()).or_insert_with(|| ask(&["pack", device].map(OsStr::new), &[]).leak())
}

/// Runs `dropfit harness`, and gives what it prints.
#[track_caller]
fn ask(request: &[&OsStr], input: &[u8]) -> Vec<u8> {
    let mut command = Command::new(env::var_os("DROPFIT").unwrap_or_else(|| "dropfit".into()));
    command.arg("harness").args(request);
    let mut child = (command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))
        .spawn()
        .expect("cannot run dropfit; install it, or set DROPFIT to its path");
    // If it stops reading, its own message says why.
    _ = child.stdin.take().expect("it is piped").write_all(input);
    let output = child.wait_with_output().expect("it has started");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
