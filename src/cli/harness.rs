//! `dropfit harness`, which the engine's test harness calls. `engine/src/harness.rs` is the other side.
//!
//! A project may hold an older engine than the tool, so a request and its answer never change.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, slice};

use clap::Subcommand;

use super::{Session, select};
use crate::build::Builder;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::load::{Held, Inputs, Profile, Recording};
use crate::play::Picture;
use crate::store::write_file;
use crate::text::counted;

/// Paths start in the folder that the test runs in.
#[derive(Subcommand)]
pub enum Request {
    /// Print a device's pack, with no drop made.
    Pack { device: String },
    /// Print eight little-endian words for each frame of a recording: the buttons of the four pads,
    /// the tilt, whether a finger is down, and its x and y. The last four are the engine's `Fixed`.
    Controls { device: String, recording: PathBuf },
    /// Fail unless the input, a word for each pixel, shows the same as a PNG file.
    Compare { picture: PathBuf, width: u32, height: u32 },
}

pub fn run(request: Request, session: &Session) -> Result<()> {
    let answer = match request {
        Request::Pack { device } => with_device(device, session, |inputs, profile| {
            Builder::with(inputs, &[profile], session.console, 1, |it| it.whole_pack(profile))
        })?,
        Request::Controls { device, recording } => with_device(device, session, |_, profile| {
            let recording = Recording::read(&session.root.join(recording), &session.root)?;
            let stretches = recording.stretches(recording.length().unwrap_or(0));
            let frames =
                stretches.map(|(held, frames)| controls(held, profile).repeat(frames as usize));
            Ok(frames.flatten().flat_map(u32::to_le_bytes).collect())
        })?,
        Request::Compare { picture, width, height } => {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).cannot("read", Path::new("standard input"))?;
            let mut pixels =
                Vec::from_iter(bytes.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)));
            pixels.resize(width as usize * height as usize, 0);
            return compare(&Picture { width, height, pixels }, &picture, &session.root);
        }
    };
    io::stdout().write_all(&answer).cannot("write to", Path::new("standard output"))
}

/// A test runs in its crate's folder, which may lie below the project's.
fn with_device(
    id: String,
    session: &Session,
    work: impl FnOnce(&Inputs, &Profile) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let root = session.root.ancestors().find(|it| it.join("dropfit.toml").is_file());
    let inputs = Session { root: root.unwrap_or(&session.root).into(), ..*session }.load()?;
    match select::devices(&inputs, slice::from_ref(&id))?[..] {
        [profile] if profile.platform.uses_engine() => work(&inputs, profile),
        _ => Err(Error::input(
            Diagnostic::error(format!("the harness cannot play `{id}`"))
                .help("name one device whose platform is libretro, web or midp"),
        )),
    }
}

fn controls(held: Held, profile: &Profile) -> [u32; 8] {
    let fixed = |share: f64| ((share * 65_536.0) as i32).cast_unsigned();
    let [first, second, third, fourth] = held.pads(&profile.bindings);
    let [x, y] = held.touch_from_middle().unwrap_or_default();
    let tilt = fixed(f64::from(held.tilt) / 100.0);
    [first, second, third, fourth, tilt, held.touch.is_some().into(), fixed(x), fixed(-y)]
}

fn compare(frame: &Picture, name: &Path, folder: &Path) -> Result<()> {
    let (path, actual) = (folder.join(name), name.with_extension("actual.png"));
    let file = fs::read(&path).map_err(|cause| cause.to_string());
    let problem = match file.and_then(|it| crate::assets::pixels(&it)) {
        Err(cause) => Some(format!("cannot be read: {cause}")),
        Ok(it) if it.dimensions() != (frame.width, frame.height) => Some(format!(
            "is {}x{}, and the frame is {}x{}",
            it.width(),
            it.height(),
            frame.width,
            frame.height
        )),
        Ok(it) => match it.pixels().zip(frame.image().pixels()).filter(|(a, b)| a != b).count() {
            0 => None,
            count => Some(format!("differs from the frame in {}", counted(count, "pixel"))),
        },
    };
    // It is there only after a failure.
    let _ = fs::remove_file(folder.join(&actual));
    match problem {
        None => Ok(()),
        Some(_) if env::var_os("DROPFIT_BLESS").is_some() => write_file(&path, &frame.png(), false),
        Some(problem) => {
            write_file(&folder.join(&actual), &frame.png(), false)?;
            let error = Diagnostic::error(format!("{} {problem}", name.display()));
            let help = format!(
                "look at {}; if that is right, run the test with DROPFIT_BLESS=1",
                actual.display()
            );
            Err(Error::failed(error.help(help)))
        }
    }
}
