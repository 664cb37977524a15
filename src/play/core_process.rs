//! The process in which cores run, and the requests that it takes on its standard input.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, iter, thread};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::emulator::{MOST_FRAMES_A_RUN, Output};
use super::{GameFiles, Picture, Simulation, window};
use crate::console::Console;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::load::Recording;
use crate::process::Process;

/// The hidden subcommand that runs [`serve`].
pub const COMMAND: &str = "core-process";

pub const CRASH_HELP: &str = "a core aborts if it panics, and holds no message; a test that drives \
                              the game's `Runtime` shows where";

#[derive(Serialize, Deserialize)]
enum Request {
    /// Play the recording for so many frames, and answer with the last.
    Shoot(GameFiles, Recording, u32),
    /// Open the window, or change the game in it.
    Play(Simulation),
}

/// What a recording came to.
#[derive(Serialize, Deserialize)]
pub struct Shot {
    pub picture: Picture,
    /// All that the game has stored.
    pub save: Vec<u8>,
}

/// Why a game gave no picture.
pub enum Stop {
    Ended(ExitStatus),
    OutOfTime,
}

/// Our end of the process, which ends when this is dropped, or when we are killed.
pub struct CoreProcess(Child);

impl CoreProcess {
    pub fn open() -> Result<Self> {
        let dropfit = env::current_exe().cannot("find", Path::new("dropfit's own file"))?;
        let process = Process::new(dropfit, Path::new(".")).args([COMMAND]);
        process.spawn(Stdio::piped(), Stdio::piped()).map(Self).map_err(Error::failed)
    }

    pub fn play(&mut self, simulation: Simulation) {
        self.request(&Request::Play(simulation));
    }

    /// The picture after `frames` frames of the `recording`, on the device `id`.
    pub fn shoot(game: GameFiles, recording: &Recording, frames: u32, id: &str) -> Result<Shot> {
        Self::shoot_within(Duration::MAX, game, recording, frames)?.map_err(|stop| match stop {
            Stop::Ended(status) => failure(id, status),
            Stop::OutOfTime => unreachable!("there is no limit"),
        })
    }

    /// The same, unless the game stops first or takes longer than `limit`.
    pub fn shoot_within(
        limit: Duration,
        game: GameFiles,
        recording: &Recording,
        frames: u32,
    ) -> Result<Result<Shot, Stop>> {
        let mut process = Self::open()?;
        process.request(&Request::Shoot(game, recording.clone(), frames));
        let (mut output, (sender, answer)) = (process.0.stdout.take(), mpsc::channel());
        thread::spawn(move || sender.send(output.as_mut().and_then(receive)));
        let Ok(shot) = answer.recv_timeout(limit) else {
            process.0.kill().cannot("end", Path::new("the game"))?;
            return Ok(Err(Stop::OutOfTime));
        };
        let status = process.0.wait().cannot("wait for", Path::new("the game"))?;
        Ok(shot.ok_or(Stop::Ended(status)))
    }

    pub fn process(&mut self) -> &mut Child {
        &mut self.0
    }

    fn request(&mut self, request: &Request) {
        // A process that no longer listens has ended, and its status will say why.
        let _ = self.0.stdin.as_mut().map(|pipe| send(pipe, request));
    }
}

impl Drop for CoreProcess {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// The error for a core process that ended with `status`.
pub fn failure(id: &str, status: ExitStatus) -> Error {
    Error::failed(if has_crashed(status) {
        Diagnostic::error(format!("the game crashed on `{id}`, with {status}")).help(CRASH_HELP)
    } else {
        Diagnostic::error(format!("cannot play `{id}`"))
    })
}

/// If not, the process has exited with an error, and has printed its reason.
pub fn has_crashed(status: ExitStatus) -> bool {
    !matches!(status.code(), Some(1 | 2))
}

/// The core process's `main`.
pub fn serve(console: &Console) -> Result<()> {
    match receive(&mut io::stdin()) {
        Some(Request::Shoot(files, recording, frames)) => {
            let shot = shoot(&files, &recording, frames)?;
            send(&mut io::stdout(), &shot).cannot("write to", Path::new("standard output"))
        }
        Some(Request::Play(first)) => {
            let (sender, later) = mpsc::channel();
            thread::spawn(move || {
                while let Some(Request::Play(next)) = receive(&mut io::stdin()) {
                    let _ = sender.send(next);
                }
            });
            window::play(first, &later, console)
        }
        None => Ok(()),
    }
}

/// Drawing cannot change a game, so as few frames are drawn as can be.
fn shoot(files: &GameFiles, recording: &Recording, frames: u32) -> Result<Shot> {
    let mut emulator = files.load(false)?;
    let runs = recording.stretches(frames).flat_map(|(held, frames)| {
        let whole = iter::repeat_n(MOST_FRAMES_A_RUN, (frames / MOST_FRAMES_A_RUN) as usize);
        let rest = Some(frames % MOST_FRAMES_A_RUN).filter(|rest| *rest > 0);
        whole.chain(rest).map(move |frames| (held, frames))
    });
    let (mut runs, mut output) = (runs.peekable(), Output::default());
    while let Some((held, frames)) = runs.next().filter(|_| !emulator.has_quit()) {
        output = if runs.peek().is_some() {
            emulator.skip(held, frames)?
        } else {
            emulator.run(held, frames)?
        };
    }
    Ok(Shot { picture: output.picture, save: emulator.progress().save })
}

fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    pipe.write_all(&(bytes.len() as u64).to_le_bytes())?;
    pipe.write_all(&bytes)?;
    pipe.flush()
}

/// `None` once the other end has gone.
fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> Option<T> {
    let (mut length, mut bytes) = ([0; 8], Vec::new());
    pipe.read_exact(&mut length).ok()?;
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut bytes).ok()?;
    postcard::from_bytes(&bytes).ok()
}
