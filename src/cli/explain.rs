//! `dropfit explain`: what the plan and the fit recorded about one device, in words.

use clap::Args;

use super::{Session, cores, print, select};
use crate::build::{Builder, Explanation, StepSaving};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::fit::{Answer, Cost, Estimate, Fit, Limit, Overrun, Question, Speed, Step, Unbuilt};
use crate::load::{Axis, DropId, Profile, Project, Range};
use crate::plan::{Plan, Reason, Variant, prefix_len};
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
    let explanation =
        Builder::with(&inputs, &[profile], session.console, cores(), |it| it.explain(profile))?;
    let Explanation { plan, fit, steps, features_off, savings, size, next } = explanation;
    let story = Story { project, profile, plan: &plan, fit: &fit };
    let sections = [
        ("Class", story.class()),
        ("Levels", story.levels()),
        ("Drops", story.drops()),
        (
            "Cargo features turned off, with those that would turn one back on",
            Vec::from_iter(features_off).join(", "),
        ),
        ("Shrinking the code", shrinking(&savings)),
        ("The fit", story.steps(&steps)),
        ("Result", story.result(size, next)),
        ("Speed", story.speed().unwrap_or_default()),
    ];
    let sections = sections.iter().filter(|(_, text)| !text.is_empty()).map(|(title, text)| {
        format!("{title}\n{}", String::from_iter(text.lines().map(|line| format!("  {line}\n"))))
    });
    print(&Vec::from_iter(sections).join("\n"))?;
    match fit.fits() {
        true => Ok(()),
        false => Err(Error::failed(Diagnostic::error(format!("`{}` is over-budget", profile.id)))),
    }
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
                fit.memory_level,
                profile.memory.map(|it| it as f64),
                plan.levels.memory.map_or(fit.memories, |_| Some(project.memory)),
            ),
            ("speed", Axis::Speed, plan.levels.speed, profile.perf, Some(project.speed)),
            ("size", Axis::Size, fit.level, profile.budget.map(|it| it as f64), fit.sizes),
        ];
        let rows = axes.map(|(name, axis, level, value, range)| {
            let why = match (value, range) {
                _ if profile.levels.contains_key(&axis) => "the profile pins it".to_owned(),
                (None, _) => "no limit".to_owned(),
                (_, None) if level == 0 => "the full package fits".to_owned(),
                (_, None) => "the full game cannot be built".to_owned(),
                (_, Some(Range { full, bare })) if full <= bare => {
                    "nothing can be saved".to_owned()
                }
                (Some(value), Some(Range { full, bare })) => {
                    let exact = 10.0 * (full - value) / (full - bare);
                    let [full, value, bare] = [full, value, bare].map(figure);
                    format!("10 × ({full} − {value}) ÷ ({full} − {bare}) = {exact:.2}")
                }
            };
            let is_guess = axis != Axis::Size
                && profile.measures(axis)
                && value.is_some()
                && !profile.levels.contains_key(&axis);
            let why = if is_guess { format!("{why}, which is only a guess") } else { why };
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
        let floor = self.plan.searching(&[]).variant;
        let rows = self.project.drops.iter().enumerate().map(|(id, drop)| {
            let planned = floor.drops.get(&id);
            let drops = &self.project.drops;
            let taker = self.fit.variant.drops.keys().find(|&&by| drops[by].takes.contains(&id));
            let mut overridden = self.plan.overridden.iter();
            let overrider =
                overridden.find(|(it, by)| *it == id && self.fit.variant.drops.contains_key(by));
            let by_fit = |otherwise: &str| match (overrider, self.fit.undone.get(&id)) {
                (Some((_, by)), _) => format!("{} goes further", drops[*by].name),
                (None, step) => {
                    step.and_then(|it| self.with_it(it)).unwrap_or(otherwise.to_owned())
                }
            };
            let why = match self.fit.variant.drops.get(&id) {
                Some(Reason::Profile) => "it is in the profile's `drop`".to_owned(),
                Some(Reason::Capability) if drop.is_for_pixels() => {
                    "the handset does the drawing".to_owned()
                }
                Some(Reason::Capability) => {
                    format!("the device has no {}", drop.unless.map_or("", |it| it.name()))
                }
                Some(_) if planned.is_none() && self.plan.measured.is_some() => {
                    by_fit("nothing fits with it")
                }
                Some(Reason::Memory) if planned != Some(&Reason::Memory) => {
                    "the measured memory was over the limit".to_owned()
                }
                Some(Reason::Memory) => format!("level {}", self.fit.memory_level),
                Some(Reason::Speed) => format!("level {}", self.plan.levels.speed),
                Some(Reason::Size) if planned.is_some() => {
                    format!("level {}", self.fit.level)
                }
                Some(Reason::Size) => by_fit("there is no room for it"),
                None if self.profile.keep.contains(&id) => {
                    "the profile keeps it, or a drop that needs it".to_owned()
                }
                None => String::new(),
            };
            let made = self.fit.variant.drops.get(&id).map_or("-", |it| it.name());
            let why =
                taker.map_or(why, |&by| format!("its features need those of {}", drops[by].name));
            [drop.name.clone(), made.to_owned(), why]
        });
        text::table([("drop", Left), ("made for", Left), ("because", Left)], rows)
    }

    /// Why a drop stays, by the `step` that tried to put it back.
    fn with_it(&self, step: &Step) -> Option<String> {
        let Plan { budget, memory, .. } = self.plan;
        let about = if matches!(step.answer, Answer::Estimated(_)) { "about " } else { "" };
        let of = |figure: Option<u64>, limit: Option<u64>| {
            Some(format!("{about}{} bytes, and the limit is {}", grouped(figure?), grouped(limit?)))
        };
        Some(match (step.answer, step.overrun(self.plan)?.limit) {
            (Answer::Unbuilt(Unbuilt::DoesNotCompile), _) => {
                "with it, the game does not compile".to_owned()
            }
            (Answer::Unbuilt(_), _) => "with it, the game is too large to link".to_owned(),
            (_, Limit::Speed) => format!(
                "with it, a frame's work is {about}{}: {} a second, and it needs {}",
                grouped(step.speed?.work),
                counted(step.speed?.fps, "frame"),
                self.plan.min_fps()?
            ),
            (_, Limit::Memory) => {
                format!("with it, the game takes {}", of(step.memory, *memory)?)
            }
            (
                Answer::Measured(size) | Answer::Estimated(Estimate { bytes: size, .. }),
                Limit::Size,
            ) => {
                format!("with it, the package has {}", of(Some(size), *budget)?)
            }
        })
    }

    fn steps(&self, steps: &[Step]) -> String {
        let is_measured = self.plan.measured.is_some();
        let rows =
            steps.iter().map(|step @ Step { question, variant, answer, memory, speed, .. }| {
                let tried = match *question {
                    Question::Full if is_measured => "no drop that can be undone".to_owned(),
                    Question::Bare if is_measured => "every drop that may help".to_owned(),
                    Question::Full => "no drop for size".to_owned(),
                    Question::Bare => "every drop for size".to_owned(),
                    Question::Prefix(drops) => format!("the ladder's first {drops}"),
                    Question::Sparing(id) => {
                        format!(
                            "up to {}, but for what later ones need",
                            self.project.drops[id].name
                        )
                    }
                    Question::PutBack(id) => format!("put back {}", self.project.drops[id].name),
                    Question::Proof => "the result".to_owned(),
                    Question::Squeezed => "every drop, compressed harder".to_owned(),
                    Question::Memory => "its memory".to_owned(),
                };
                let limit =
                    if *question == Question::Memory { self.plan.memory } else { self.plan.budget };
                let cells =
                    |bytes: u64, how: String| match limit.and_then(|it| bytes.checked_sub(it)) {
                        Some(excess @ 1..) => {
                            [grouped(bytes), how, format!("{} over", grouped(excess))]
                        }
                        _ => [grouped(bytes), how, "fits".to_owned()],
                    };
                let [bytes, how, verdict] = match *answer {
                    Answer::Measured(bytes) if step.was_squeezed => {
                        cells(bytes, "by Zopfli".to_owned())
                    }
                    Answer::Measured(bytes) => cells(bytes, "measured".to_owned()),
                    Answer::Estimated(it) => cells(it.bytes, format!("± {}", grouped(it.margin))),
                    Answer::Unbuilt(Unbuilt::TooLargeToLink) => {
                        ["-", "", "too large to link"].map(String::from)
                    }
                    Answer::Unbuilt(Unbuilt::OverflowsRam) => {
                        ["-", "", "too much RAM to link"].map(String::from)
                    }
                    Answer::Unbuilt(Unbuilt::DoesNotCompile) => {
                        ["-", "", "does not compile"].map(String::from)
                    }
                };
                let verdict = match step.overrun(self.plan).filter(|_| is_measured) {
                    Some(Overrun { limit: Limit::Memory, excess }) => {
                        format!("{} over in memory", grouped(excess))
                    }
                    Some(Overrun { limit: Limit::Speed, .. }) => "too slow".to_owned(),
                    _ => verdict,
                };
                let [memory, fps] =
                    [*memory, speed.map(|it| it.fps)].map(|it| it.map(grouped).unwrap_or_default());
                let (class, drops) = (self.class_of(variant).to_owned(), variant.drops.len());
                [class, tried, drops.to_string(), bytes, how, memory, fps, verdict]
            });
        text::table(
            [
                ("class", Left),
                ("tried", Left),
                ("drops", Right),
                ("bytes", Right),
                ("", Left),
                (if is_measured { "memory" } else { "" }, Right),
                (if self.plan.min_fps().is_some() { "fps" } else { "" }, Right),
                ("", Left),
            ],
            rows,
        )
    }

    fn result(&self, size: u64, next: Option<(DropId, Result<Cost, Unbuilt>)>) -> String {
        if let Some(overrun) = self.fit.overrun {
            let (unit, limit) = match overrun.limit {
                Limit::Size => ("byte", "over the budget"),
                Limit::Memory => ("byte", "over the memory"),
                Limit::Speed => ("frame", "a second too slow"),
            };
            return format!(
                "Nothing fits. The nearest is {} {limit}.",
                counted(overrun.excess, unit)
            );
        }
        let Some(budget) = self.plan.budget else {
            return format!("{}, with no budget.", counted(size, "byte"));
        };
        let (bytes, left) = (counted(size, "byte"), grouped(budget - size));
        let mut text = format!("{bytes} of {}: {left} left.", grouped(budget));
        if let Some((id, cost)) = next {
            let need = match cost {
                Ok(Cost { size, memory: Some(memory) })
                    if size <= budget && self.plan.memory.is_some_and(|it| it < memory) =>
                {
                    format!("It needs {} of memory", counted(memory, "byte"))
                }
                Ok(Cost { size, .. }) => {
                    let more = counted(size.saturating_sub(budget), "byte");
                    format!("It needs a budget of {}: {more} more", grouped(size))
                }
                Err(Unbuilt::TooLargeToLink | Unbuilt::OverflowsRam) => {
                    "With it, the game is too large to link".to_owned()
                }
                Err(Unbuilt::DoesNotCompile) => {
                    "With it alone, the game does not compile".to_owned()
                }
            };
            text += &format!("\nThe next feature is {}. {need}.", self.project.drops[id].name);
        }
        text
    }

    fn speed(&self) -> Option<String> {
        let (Speed { work, work_limit, fps }, perf) = (self.fit.speed?, self.profile.perf?);
        let unit = if self.profile.midlet().is_some() { "bytecodes" } else { "wasm instructions" };
        Some(format!(
            "The slowest frame in twenty takes {} {unit}.\n\
             With a `perf` of {perf}, that is {} a second, and a `min_fps` of {} allows {}.",
            grouped(work),
            counted(fps, "frame"),
            self.profile.min_fps,
            grouped(work_limit)
        ))
    }

    fn class_of(&self, variant: &Variant) -> &str {
        &self.project.classes[variant.class].name
    }
}

fn shrinking(savings: &[StepSaving]) -> String {
    if savings.is_empty() {
        return String::new();
    }
    let rows = savings.iter().map(|StepSaving { step, bytes }| {
        [step.clone(), bytes.map_or("nothing, so it is left out".to_owned(), grouped)]
    });
    text::table([("step", Left), ("saves", Right)], rows)
}

fn figure(value: f64) -> String {
    if value.fract() == 0.0 { grouped(value as u64) } else { value.to_string() }
}
