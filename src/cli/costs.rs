//! `dropfit costs`: what each drop saves, as a table.

use clap::Args;

use super::{Session, cores, print, select};
use crate::build::{Builder, Bytes, Saving};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::Axis;
use crate::plan::Plan;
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
    let (whole, savings) =
        Builder::with(&inputs, &[profile], session.console, cores(), |builder| {
            builder.costs(profile, class)
        })?;

    let is_counted = whole.work.is_some();
    let row = |name: &str, bytes: Option<Bytes>, note: &str| {
        let figures =
            bytes.map_or([None; 4], |it| [Some(it.code), Some(it.assets), it.memory, it.work]);
        let [code, assets, memory, work] = figures.map(|it| it.map_or("-".to_owned(), signed));
        let work = if is_counted { work } else { String::new() };
        [name.to_owned(), code, assets, memory, work, note.to_owned()]
    };
    let rows = project.drops.iter().zip(&savings).map(|(drop, saving)| match *saving {
        Saving::Alone(bytes) => row(&drop.name, Some(bytes), ""),
        Saving::AfterTheOthers(bytes) => {
            row(&drop.name, Some(bytes), "only after the drops above it")
        }
        Saving::Nothing(bytes) => row(&drop.name, Some(bytes), "saves nothing"),
        Saving::AlwaysMade => row(&drop.name, None, "the profile always makes it"),
        Saving::Failed(_) => row(&drop.name, None, "does not build alone"),
    });
    let title = format!("{} in class {}", profile.id, project.classes[class].name);
    let columns = [
        ("drop", Left),
        ("code", Right),
        ("assets", Right),
        ("memory", Right),
        (if is_counted { "work" } else { "" }, Right),
        ("", Left),
    ];
    print(&text::table(columns, rows.chain([row("(the whole game)", Some(whole), &title)])))?;

    let mut errors = Vec::new();
    for (drop, saving) in project.drops.iter().zip(savings) {
        match saving {
            Saving::Nothing(_) if drop.axes.contains(&Axis::Size) => {
                let message = format!("the drop `{}` saves nothing on `{}`", drop.name, profile.id);
                let help = "check that its features gate code, or take it off the size axis";
                session.console.diagnostics([&Diagnostic::warning(message).help(help)]);
            }
            Saving::Failed(error) => errors.push(error),
            _ => {}
        }
    }
    Error::all(errors)
}
