//! `dropfit shot`.

use std::path::PathBuf;

use clap::Args;

use super::{Session, print, select};
use crate::build::{Builder, Built};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{Inputs, Profile, Recording};
use crate::play::core_process::{CoreProcess, Shot};
use crate::play::{MAX_TILES, Tile, contact_sheet};
use crate::report::{first_of, group_by, package_name, screenshot_name, some_of, thumbnail_name};
use crate::store::Out;
use crate::text::{self, Align, counted, grouped};
use crate::threads::map_on_threads;

const SHEET: &str = "contact-sheet.png";
/// By when a game has drawn its first screen.
const DEFAULT_FRAME: u32 = 60;

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit shot
  dropfit shot 'nokia-*' --recording race.toml --frame 900")]
pub struct ShotArgs {
    /// Ids, or globs such as 'nokia-*' [default: every device]
    #[arg(value_name = "DEVICE")]
    devices: Vec<String>,
    /// What to press: a file from `dropfit run --record` [default: nothing]
    #[arg(short, long, value_name = "FILE")]
    recording: Option<PathBuf>,
    /// How many frames to play, at 60 a second [default: to the recording's end, or else 60]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Recording::MAX_FRAMES)))]
    frame: Option<u32>,
    /// Also write what the game has saved, as ID.srm beside each screenshot
    #[arg(long)]
    saves: bool,
}

pub fn run(args: &ShotArgs, session: &Session) -> Result<()> {
    let Session { root, console } = session;
    let inputs = session.load()?;
    let devices = on_the_engine(select::devices(&inputs, &args.devices)?, session)?;
    let recording = args.recording.as_ref().map(|path| Recording::read(&root.join(path), root));
    let recording = recording.transpose()?.unwrap_or_default();
    let frames = args.frame.or(recording.length().filter(|it| *it > 0)).unwrap_or(DEFAULT_FRAME);

    Builder::with(&inputs, &devices, console, super::cores(), |builder| {
        builder.build_playable(&devices, |built| {
            let mut variants = group_by(built, |it| it.measured().ok().map(|(_, it)| it.digest));
            variants.sort_by_key(|sharers| {
                sharers[0].measured().ok().map(|(variant, measure)| (variant.class, measure.bytes))
            });
            let out = &Out::lock(&inputs.project.layout.out)?;
            let screenshots = Screenshots {
                inputs: &inputs,
                builder,
                out,
                recording: &recording,
                frames,
                saves: args.saves,
            };
            let (mut tiles, mut rows, mut errors) = (Vec::new(), Vec::new(), Vec::new());
            for shot in map_on_threads(&variants, super::cores(), |it| screenshots.take(it)) {
                match shot {
                    Ok((tile, row)) => {
                        tiles.push(tile);
                        rows.push(row);
                    }
                    Err(error) => errors.push(error),
                }
            }
            if !tiles.is_empty() {
                let (left, right) = (Align::Left, Align::Right);
                let columns =
                    [("device", left), ("class", left), ("bytes", right), ("screenshot", left)];
                print(&text::table(columns, rows))?;
                write_sheet(tiles, out, session)?;
            }
            Error::join(errors).map_or(Ok(()), Err)
        })
    })
}

/// Only an engine game can be played with no display.
fn on_the_engine<'a>(devices: Vec<&'a Profile>, session: &Session) -> Result<Vec<&'a Profile>> {
    let (others, devices): (Vec<&Profile>, _) =
        devices.into_iter().partition(|it| !it.platform.uses_engine());
    if !others.is_empty() {
        let ids = some_of(others.iter().map(|it| &it.id));
        let message = format!("there is no screenshot of {ids}, on the `cargo` platform");
        let help = "only a game on the engine plays with no display; `dropfit run` starts a program or a page";
        if devices.is_empty() {
            return Err(Error::input(Diagnostic::error(message).help(help)));
        }
        session.console.diagnostics([&Diagnostic::warning(message).help(help)]);
    }
    // Of many devices, those that a build would skip are left out.
    let has_others = devices.iter().any(|it| !it.lacks_midp());
    Ok(devices.into_iter().filter(|it| !(has_others && it.lacks_midp())).collect())
}

struct Screenshots<'a> {
    inputs: &'a Inputs,
    builder: &'a Builder<'a>,
    out: &'a Out,
    recording: &'a Recording,
    frames: u32,
    saves: bool,
}

impl Screenshots<'_> {
    /// Writes the screenshot of the package that these devices share, under the first one's id,
    /// and its thumbnail for the report.
    fn take(&self, sharers: &[&Built]) -> Result<(Tile, [String; 4])> {
        let (profile, (variant, measure)) = (sharers[0].profile, sharers[0].measured()?);
        let game = self.builder.game_files(profile, variant)?;
        let Shot { picture, save } =
            CoreProcess::shoot(game, self.recording, self.frames, &profile.id)?;
        let name = screenshot_name(&profile.id);
        self.out.write(&name, &picture.png(), false)?;
        if self.saves {
            self.out.write(&format!("shots/{}.srm", profile.id), &save, false)?;
        }
        let package = package_name(self.builder.name(), measure);
        self.out.write(&thumbnail_name(&package), &picture.thumbnail(), false)?;

        let project = &self.inputs.project;
        let (class, bytes) = (project.classes[variant.class].name.clone(), grouped(measure.bytes));
        let devices = first_of(&profile.id, sharers.len());
        let details = format!("{class} · {} · {bytes} bytes", profile.screen);
        let path = text::relative(&self.out.path(&name), &project.layout.root);
        Ok((Tile::new(&picture, devices.clone(), details), [devices, class, bytes, path]))
    }
}

fn write_sheet(tiles: Vec<Tile>, out: &Out, session: &Session) -> Result<()> {
    let step = tiles.len().div_ceil(MAX_TILES);
    if step > 1 {
        let message = format!("the contact sheet shows one variant in {step}");
        let help = format!("it has room for {MAX_TILES}; name fewer devices");
        session.console.diagnostics([&Diagnostic::warning(message).help(help)]);
    }
    let tiles = Vec::from_iter(tiles.into_iter().step_by(step));
    out.write(SHEET, &contact_sheet(&tiles).png(), false)?;
    let path = text::relative(&out.path(SHEET), &session.root);
    session.console.status("Wrote", format_args!("{path}, of {}", counted(tiles.len(), "variant")));
    Ok(())
}
