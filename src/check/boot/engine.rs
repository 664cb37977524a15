//! Starts a libretro core or a MIDlet in dropfit's own player.

use crate::build::Builder;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{Profile, Recording};
use crate::package::File;
use crate::plan::Variant;
use crate::play::GameFiles;
use crate::play::core_process::{CRASH_HELP, CoreProcess, Stop, has_crashed};

/// The seconds of play after which we look for a picture, until there is one.
const LOOKS: [u32; 3] = [3, 10, 30];
const FRAMES_A_SECOND: u32 = 60;

/// The player cannot load a core for another target, so this machine's code stands in for it.
pub fn start(
    builder: &Builder,
    profile: &Profile,
    variant: &Variant,
    files: &[File],
) -> Result<Option<Diagnostic>> {
    let Some(triple) = builder.foreign_target(profile)? else {
        return play(&GameFiles::core(builder.name(), files), profile).map(|()| None);
    };
    play(&builder.game_files(profile, variant)?, profile)?;
    let warning = Diagnostic::warning(format!("its core is for {triple}, and was not started"))
        .note("the same variant started when it was compiled for this machine")
        .help("to start the core itself, give `smoke` a command that runs it in an emulator");
    Ok(Some(warning))
}

pub fn play(game: &GameFiles, profile: &Profile) -> Result<()> {
    let (limit, idle) = (profile.time_limit, Recording::default());
    for seconds in LOOKS {
        let frames = seconds * FRAMES_A_SECOND;
        let error = match CoreProcess::shoot_within(limit, game.clone(), &idle, frames)? {
            Ok(shot) if shot.picture.is_blank() => continue,
            Ok(_) => return Ok(()),
            Err(Stop::Ended(status)) if has_crashed(status) => {
                Diagnostic::error(format!("it crashed, with {status}")).help(CRASH_HELP)
            }
            Err(Stop::Ended(_)) if profile.midlet().is_some() => Diagnostic::error("it stopped"),
            Err(Stop::Ended(_)) => Diagnostic::error("the player cannot load it"),
            Err(Stop::OutOfTime) => {
                let limit = limit.as_secs_f32();
                Diagnostic::error(format!("it has not played {frames} frames after {limit} s"))
                    .help("look for a loop that never ends, or raise `time_limit`")
            }
        };
        return Err(Error::failed(error));
    }
    let [.., last] = LOOKS;
    let error = Diagnostic::error(format!("its picture is blank after {last} s of play"));
    Err(Error::failed(error.help("`dropfit run DEVICE` shows it")))
}
