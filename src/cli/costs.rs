//! `dropfit costs`: what each drop saves, by building the game with it and without it.

use clap::Args;

use super::{Session, cores, print, select};
use crate::build::{Builder, Device, map_on_threads};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::fit::Scales;
use crate::load::{Axis, BudgetOn, DropId};
use crate::package::Kind;
use crate::plan::{Plan, Variant};
use crate::text::Align::{Left, Right};
use crate::text::{self, signed};

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit costs
  dropfit costs my-phone")]
pub struct CostsArgs {
    /// The device whose class, colours and platform to measure [default: one of the highest class]
    device: Option<String>,
}

/// The bytes of code, of assets and of memory.
type Bytes = [Option<i64>; 3];

const SAVES_NOTHING: &str = "saves nothing";

pub fn run(args: &CostsArgs, session: &Session) -> Result<()> {
    let inputs = session.load()?;
    let project = &inputs.project;
    let class_of = |profile| Plan::new(project, profile).variant.class;
    let profile = match &args.device {
        Some(id) => select::device(&inputs, id)?,
        None => {
            let highest =
                select::devices(&inputs, &[])?.into_iter().rev().max_by_key(|it| class_of(it));
            highest.expect("selecting nothing is an error")
        }
    };
    let class = class_of(profile);

    Builder::with(&inputs, &[profile], session.console, cores(), |builder| {
        builder.require_target(profile)?;
        let device = Device { builder, profile };
        let weigh = |drops: &[DropId]| -> Result<Bytes> {
            let variant =
                Variant::without(project, class, profile.drop.iter().chain(drops).copied());
            let (cost, mut code) = (device.measure(&variant)?, device.code_bytes(&variant)?);
            if profile.embeds() && profile.budget_on == BudgetOn::Package {
                code = code.saturating_sub(builder.weigh(profile, &variant)?.1.total(Kind::Asset));
            }
            Ok([Some(code), Some(cost.size.saturating_sub(code)), cost.memory]
                .map(|it| it.map(u64::cast_signed)))
        };
        let saving = |id, others: &[DropId]| -> Result<Bytes> {
            let (before, after) = (weigh(others)?, weigh(&[others, &[id]].concat())?);
            Ok([0, 1, 2].map(|it| Some(before[it]? - after[it]?)))
        };

        let whole = weigh(&[])?;
        let ids = Vec::from_iter(0..project.drops.len());
        let savings = map_on_threads(&ids, cores(), |&id| -> Result<_> {
            if Variant::without(project, class, profile.drop.iter().copied())
                .drops
                .contains_key(&id)
            {
                return Ok(([None; 3], "the profile always makes it"));
            }
            let alone = saving(id, &[])?;
            // Such a drop may be of a stand-in, which only the drops above it bring into play.
            let later =
                if is_nothing(alone) && id > 0 { Some(saving(id, &ids[..id])?) } else { None };
            Ok(match later {
                Some(later) if !is_nothing(later) => (later, "only after the drops above it"),
                _ if is_nothing(alone) => (alone, SAVES_NOTHING),
                _ => (alone, ""),
            })
        });
        let failure = Error::join(savings.iter().filter_map(|it| it.as_ref().err().cloned()));
        let savings = Vec::from_iter(
            savings.into_iter().map(|it| it.unwrap_or(([None; 3], "does not build alone"))),
        );

        let row = |name: &str, bytes: Bytes, note: &str| {
            let [code, assets, memory] = bytes.map(|it| it.map_or("-".to_owned(), signed));
            [name.to_owned(), code, assets, memory, note.to_owned()]
        };
        let title = format!("{} in class {}", profile.id, project.classes[class].name);
        let rows = project
            .drops
            .iter()
            .zip(&savings)
            .map(|(drop, (bytes, note))| row(&drop.name, *bytes, note));
        let columns =
            [("drop", Left), ("code", Right), ("assets", Right), ("memory", Right), ("", Left)];
        print(&text::table(columns, rows.chain([row("(the whole game)", whole, &title)])))?;

        for (drop, (_, note)) in project.drops.iter().zip(&savings) {
            if *note == SAVES_NOTHING && drop.axes.contains(&Axis::Size) {
                let warning = Diagnostic::warning(format!(
                    "the drop `{}` saves nothing on `{}`",
                    drop.name, profile.id
                ));
                session.console.diagnostics([&warning
                    .help("check that its features gate code, or take it off the size axis")]);
            }
        }
        failure.map_or(Ok(()), Err)
    })
}

/// Turning off a feature that gates nothing still moves the code's size by a few bytes.
fn is_nothing([code, assets, memory]: Bytes) -> bool {
    const NOISE: i64 = 32;
    code.unwrap_or(0) + assets.unwrap_or(0) <= NOISE && memory.unwrap_or(0) <= 0
}
