//! `dropfit run`.

use std::path::PathBuf;

use clap::Args;

use super::{Session, print, select};
use crate::build::Builder;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{Inputs, Manifest, PROJECT_FILE, Profile};
use crate::package::Memory;
use crate::platform::{PAGE, Player};
use crate::play::{Playable, Program, Simulation, Viewer, Watch, lacks_display};
use crate::probe;
use crate::store::Digest;

#[derive(Args)]
#[command(after_help = "\
Keys: arrows or WASD; Space, Enter or X to fire; Esc to go back; < and > to tilt. The mouse touches.

Examples:
  dropfit run nokia-3200 --watch
  dropfit run nokia-3200 --record race.toml && dropfit shot --recording race.toml")]
pub struct RunArgs {
    /// The device's id
    device: String,
    /// Build and reload whenever art, code or a profile changes
    #[arg(short, long)]
    watch: bool,
    /// Write what you press to a new file, for `dropfit shot`
    #[arg(long, value_name = "FILE", conflicts_with = "watch")]
    record: Option<PathBuf>,
    /// Don't hold the frame rate to the device's `perf`
    #[arg(long)]
    full_speed: bool,
    /// Add what is missing: Rust targets through rustup, and wasm-bindgen into the cache
    #[arg(long)]
    install: bool,
    /// The port on 127.0.0.1 for a web page; 0 takes any that is free
    #[arg(long, default_value_t = 8000)]
    port: u16,
}

pub fn run(args: &RunArgs, session: &Session) -> Result<()> {
    let inputs = session.load()?;
    let profile = select::device(&inputs, &args.device)?;
    let record = args.record.as_ref().map(|path| session.root.join(path));
    check(profile, record.as_ref())?;

    let mut viewer = Viewer::new(&profile.id, args.port, args.watch);
    let mut run = Run { args, session, record, watch: Watch::default(), perf: None, shown: None };
    let mut outcome = run.show(&inputs, &mut viewer);
    loop {
        match outcome {
            Err(error) if args.watch => {
                session.console.diagnostics(&error.diagnostics);
                session.console.status("Waiting", "for a change");
            }
            outcome => outcome?,
        }
        outcome = match viewer.ending() {
            Some(Ok(())) => return Ok(()),
            Some(crash) => crash,
            None if run.watch.has_changed() => {
                session.load().and_then(|inputs| run.show(&inputs, &mut viewer))
            }
            None => Ok(()),
        };
    }
}

/// Refuses what is bound to fail, before anything is built.
fn check(profile: &Profile, record: Option<&PathBuf>) -> Result<()> {
    let has_window = matches!(profile.platform.rules().player(), Player::Window | Player::Handset);
    Err(match record {
        Some(_) if !has_window => Error::input(
            Diagnostic::error(format!("`{}` does not play in dropfit's window", profile.id))
                .help("record on a `libretro` or `midp` device; a recording plays on any other"),
        ),
        Some(path) if path.exists() => Error::input(
            Diagnostic::error(format!("{} exists already", path.display()))
                .help("name a new file, or delete that one"),
        ),
        _ if has_window && lacks_display(&["DISPLAY"]) => Error::failed(
            Diagnostic::error("there is no display to open a window on: DISPLAY is not set")
                .help(format!("`dropfit shot {}` takes a screenshot without one", profile.id)),
        ),
        _ => return Ok(()),
    })
}

struct Run<'a> {
    args: &'a RunArgs,
    session: &'a Session<'a>,
    record: Option<PathBuf>,
    watch: Watch,
    /// This machine's score, once it has been needed.
    perf: Option<f64>,
    shown: Option<Digest>,
}

impl Run<'_> {
    /// Builds the device's variant, and shows it unless it is being shown already.
    fn show(&mut self, inputs: &Inputs, viewer: &mut Viewer) -> Result<()> {
        let (console, layout) = (self.session.console, &inputs.project.layout);
        let profile = select::device(inputs, &self.args.device)?;
        if self.args.watch {
            self.watch.add([&layout.krate, &layout.assets, &layout.profiles].map(PathBuf::clone));
            self.watch.add(profile.own_files().cloned().chain([layout.root.join(PROJECT_FILE)]));
            self.watch.add(inputs.project.recording_files());
        }
        let (game, work) = Builder::with(inputs, &[profile], console, super::cores(), |builder| {
            let game = self.playable(builder, inputs, profile);
            if self.args.watch {
                self.watch.add(builder.code_sources());
            }
            Ok((game?, builder.summary()))
        })?;

        let digest = Digest::of(&game);
        match self.shown.replace(digest) {
            Some(shown) if shown == digest => return Ok(()),
            Some(_) => console.status("Reloading", format_args!("{}: {work}", profile.id)),
            None => console.status("Playing", format_args!("{}: {work}", profile.id)),
        }
        viewer.show(game)?.map_or(Ok(()), |url| print(&format!("{url}\n")))
    }

    fn playable(
        &mut self,
        builder: &Builder,
        inputs: &Inputs,
        profile: &Profile,
    ) -> Result<Playable> {
        if self.args.install {
            builder.install_targets(&[profile]);
        }
        let player = profile.platform.rules().player();
        let is_page = player == Player::Browser || profile.files.contains_key(PAGE);
        let is_firmware = builder.is_firmware(profile)?;
        if is_page || is_firmware {
            builder.require_target(profile)?;
        }
        let program = (!is_page && player == Player::Itself).then(|| program(inputs, profile));
        let program = program.transpose()?;
        let runner = is_firmware.then(|| builder.runner(profile)).transpose()?;
        let layout = &inputs.project.layout;
        builder.build_playable(&[profile], |built| {
            let (variant, measure) = built[0].measured()?;
            if is_page {
                let files = builder.measurer.unpacked(profile, variant)?;
                return Ok(Playable::Page(
                    files.into_iter().map(|it| (it.path, it.bytes)).collect(),
                ));
            }
            if let Some((name, runner)) = program.as_ref().zip(runner) {
                let files = builder.measurer.unpacked(profile, variant)?;
                let program = Program::new(name, files, &layout.out).run_by(runner, &layout.krate);
                return Ok(Playable::Program(program));
            }
            if let Some(name) = &program {
                let files = builder.unpacked_for_host(profile, variant)?;
                return Ok(Playable::Program(Program::new(name, files, &layout.out)));
            }
            let class = &inputs.project.classes[variant.class].name;
            // The time that our JVM takes says nothing of a handset's.
            let perf = profile.perf.filter(|_| !self.args.full_speed && player != Player::Handset);
            Ok(Playable::Window(Simulation {
                files: builder.game_files(built[0].profile, variant)?,
                title: format!(
                    "{} on {} ({class}, {})",
                    builder.name(),
                    profile.id,
                    profile.screen
                ),
                memory: (measure.memory.as_ref().map_or(0, Memory::bytes), profile.memory),
                slowdown_percent: perf.map(|it| self.slowdown(inputs, it)).transpose()?,
                record: self.record.clone(),
            }))
        })
    }

    /// In percent, for a device with this `perf`.
    fn slowdown(&mut self, inputs: &Inputs, perf: f64) -> Result<u32> {
        let own = match self.perf {
            Some(own) => own,
            None => probe::here(Some(&inputs.project.layout), self.session.console)?.perf,
        };
        Ok((100.0 * *self.perf.insert(own) / perf) as u32)
    }
}

/// The name of the program in the package of a device on the `cargo` platform.
fn program(Inputs { project, manifest, .. }: &Inputs, profile: &Profile) -> Result<String> {
    let manifest = manifest.as_ref().ok_or_else(|| Error::input(Manifest::missing(project)))?;
    manifest.artifact(project, profile).map_err(Error::input)?.program().ok_or_else(|| {
        let error = Diagnostic::error(format!("the package of `{}` is a library", profile.id));
        let help = format!(
            "build it, and run it in its own host; or give it a page: files.\"{PAGE}\" = …"
        );
        Error::input(error.help(help))
    })
}
