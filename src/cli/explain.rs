//! `dropfit explain`: what the plan and the fit recorded about one device, in words.

use clap::Args;

use super::{Session, cores, print, select};
use crate::build::{Builder, Device};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::fit::{Answer, Cost, Fit, Limit, Question, Scales, Step, fit};
use crate::load::{Axis, Profile, Project, Range};
use crate::plan::{Features, Plan, Reason, Variant, prefix_len};
use crate::text::Align::{Left, Right};
use crate::text::{self, counted, grouped};

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit explain my-phone")]
pub struct ExplainArgs {
    /// The device's id
    device: String,
}

pub fn run(args: &ExplainArgs, session: &Session) -> Result<()> {
    let inputs = session.load()?;
    let (project, profile) = (&inputs.project, select::device(&inputs, &args.device)?);
    let plan = Plan::new(project, profile);
    Builder::with(&inputs, &[profile], session.console, cores(), |builder| {
        builder.require_target(profile)?;
        let device = Device { builder, profile };
        let (fit, steps) = fit(&plan, &device)?;
        // If even this variant does not link, the linker's message is the explanation.
        device.code_bytes(&fit.variant)?;
        let story = Story { project, profile, plan: &plan, fit: &fit };
        let features = inputs.manifest.as_ref().map(|manifest| {
            let on = |variant| Features::of(variant, project, profile, manifest).on;
            let off = &on(&Variant { class: 0, drops: [].into() }) - &on(&fit.variant);
            Vec::from_iter(off).join(", ")
        });
        let sections = [
            ("Class", story.class()),
            ("Levels", story.levels()),
            ("Drops", story.drops()),
            (
                "Cargo features turned off, with those that would turn one back on",
                features.unwrap_or_default(),
            ),
            ("The fit", story.steps(&steps)),
            ("Result", story.result(&device)?),
        ];
        let sections = sections.iter().filter(|(_, text)| !text.is_empty()).map(|(title, text)| {
            format!(
                "{title}\n{}",
                String::from_iter(text.lines().map(|line| format!("  {line}\n")))
            )
        });
        print(&Vec::from_iter(sections).join("\n"))?;
        match fit.fits() {
            true => Ok(()),
            false => {
                Err(Error::failed(Diagnostic::error(format!("`{}` is over-budget", profile.id))))
            }
        }
    })
}

struct Story<'a> {
    project: &'a Project,
    profile: &'a Profile,
    plan: &'a Plan,
    fit: &'a Fit,
}

impl Story<'_> {
    fn class(&self) -> String {
        let (planned, screen) =
            (&self.project.classes[self.plan.variant.class], self.profile.screen);
        let why = match self.profile.class {
            Some(_) => "the profile pins it".to_owned(),
            None if planned.side > screen.shorter_side() => {
                format!("the smallest class, since none fits on {screen}")
            }
            None => format!("the largest class whose side, {}, fits on {screen}", planned.side),
        };
        let mut text = format!("{}: {why}", planned.name);
        if self.fit.variant.class != self.plan.variant.class {
            text += &format!(
                "\n{}: no package of a higher class fits",
                self.class_of(&self.fit.variant)
            );
        }
        text
    }

    fn levels(&self) -> String {
        let Self { project, profile, plan, fit } = self;
        let axes = [
            (
                "memory",
                Axis::Memory,
                plan.levels.memory,
                profile.memory.map(|it| it as f64),
                Some(project.memory),
            ),
            ("speed", Axis::Speed, plan.levels.speed, profile.perf, Some(project.speed)),
            ("size", Axis::Size, fit.level, profile.budget.map(|it| it as f64), fit.sizes),
        ];
        let rows = axes.map(|(name, axis, level, value, range)| {
            let why = match (value, range) {
                _ if profile.levels.contains_key(&axis) => "the profile pins it".to_owned(),
                (None, _) => "no limit".to_owned(),
                (_, None) => "the full package fits".to_owned(),
                (_, Some(Range { full, .. })) if full == Cost::UNLINKABLE.size as f64 => {
                    "the full game is too large to link".to_owned()
                }
                (_, Some(Range { full, bare })) if full <= bare => {
                    "nothing can be saved".to_owned()
                }
                (Some(value), Some(Range { full, bare })) => {
                    let exact = 10.0 * (full - value) / (full - bare);
                    let [full, value, bare] = [full, value, bare].map(figure);
                    format!("10 × ({full} − {value}) ÷ ({full} − {bare}) = {exact:.2}")
                }
            };
            let count = project.drops.iter().filter(|drop| drop.axes.contains(&axis)).count();
            [
                name.to_owned(),
                level.to_string(),
                format!("{} of {count}", prefix_len(level, count)),
                why,
            ]
        });
        text::table([("axis", Left), ("level", Right), ("drops", Right), ("because", Left)], rows)
    }

    fn drops(&self) -> String {
        let rows = self.project.drops.iter().enumerate().map(|(id, drop)| {
            let planned = self.plan.variant.drops.get(&id);
            let drops = &self.project.drops;
            let taker = self.fit.variant.drops.keys().find(|&&by| drops[by].takes.contains(&id));
            let (made, why) = match self.fit.variant.drops.get(&id) {
                Some(Reason::Profile) => ("profile", "it is in the profile's `drop`".to_owned()),
                Some(Reason::Capability) => (
                    "capability",
                    format!("the device has no {}", drop.unless.map_or("", |it| it.name())),
                ),
                Some(Reason::Memory) if planned != Some(&Reason::Memory) => {
                    ("memory", "the measured memory was over the limit".to_owned())
                }
                Some(Reason::Memory) => ("memory", format!("level {}", self.plan.levels.memory)),
                Some(Reason::Speed) => ("speed", format!("level {}", self.plan.levels.speed)),
                Some(Reason::Size) if planned.is_some() => {
                    ("size", format!("level {}", self.fit.level))
                }
                Some(Reason::Size) => ("size", "there is no room for it".to_owned()),
                None if self.profile.keep.contains(&id) => {
                    ("-", "the profile keeps it, or a drop that needs it".to_owned())
                }
                None => ("-", String::new()),
            };
            let why =
                taker.map_or(why, |&by| format!("its features need those of {}", drops[by].name));
            [drop.name.clone(), made.to_owned(), why]
        });
        text::table([("drop", Left), ("made for", Left), ("because", Left)], rows)
    }

    fn steps(&self, steps: &[Step]) -> String {
        let rows = steps.iter().map(|Step { question, variant, answer }| {
            let tried = match *question {
                Question::Full => "no drop for size".to_owned(),
                Question::Bare => "every drop for size".to_owned(),
                Question::Prefix(drops) => format!("the ladder's first {drops}"),
                Question::PutBack(id) => format!("put back {}", self.project.drops[id].name),
                Question::Proof => "the result".to_owned(),
                Question::Memory => "its memory".to_owned(),
            };
            let (bytes, how) = match *answer {
                Answer::Measured(bytes) => (bytes, "measured".to_owned()),
                Answer::Estimated(it) => (it.size, format!("± {}", grouped(it.margin))),
            };
            let limit =
                if *question == Question::Memory { self.plan.memory } else { self.plan.budget };
            let verdict = match limit.and_then(|limit| bytes.checked_sub(limit)) {
                Some(excess @ 1..) => format!("{} over", grouped(excess)),
                _ => "fits".to_owned(),
            };
            let [bytes, how, verdict] = match bytes == Cost::UNLINKABLE.size {
                true => ["-", "", "too large to link"].map(String::from),
                false => [grouped(bytes), how, verdict],
            };
            let (class, drops) = (self.class_of(variant).to_owned(), variant.drops.len());
            [class, tried, drops.to_string(), bytes, how, verdict]
        });
        text::table(
            [
                ("class", Left),
                ("tried", Left),
                ("drops", Right),
                ("bytes", Right),
                ("", Left),
                ("", Left),
            ],
            rows,
        )
    }

    fn result(&self, device: &Device) -> Result<String> {
        let variant = &self.fit.variant;
        if let Some(overrun) = self.fit.overrun {
            let limit = if overrun.limit == Limit::Size { "budget" } else { "memory" };
            return Ok(format!(
                "Nothing fits. The nearest is {} over the {limit}.",
                counted(overrun.excess, "byte")
            ));
        }
        let size = device.measure(variant)?.size;
        let Some(budget) = self.plan.budget else {
            return Ok(format!("{}, with no budget.", counted(size, "byte")));
        };
        let mut text = format!(
            "{} of {}: {} left.",
            counted(size, "byte"),
            grouped(budget),
            grouped(budget - size)
        );
        let undone = |&id| Some((id, self.plan.undone(variant, id)?));
        if let Some((next, richer)) = variant.drops.keys().rev().find_map(undone) {
            let needed = device.measure(&richer)?.size;
            let (name, more) =
                (&self.project.drops[next].name, counted(needed.saturating_sub(budget), "byte"));
            let need = match needed == Cost::UNLINKABLE.size {
                true => "With it, the game is too large to link".to_owned(),
                false => format!("It needs a budget of {}: {more} more", grouped(needed)),
            };
            text += &format!("\nThe next feature is {name}. {need}.");
        }
        Ok(text)
    }

    fn class_of(&self, variant: &Variant) -> &str {
        &self.project.classes[variant.class].name
    }
}

fn figure(value: f64) -> String {
    if value.fract() == 0.0 { grouped(value as u64) } else { value.to_string() }
}
