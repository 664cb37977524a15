//! `dropfit suggest`: the drops that the ladder lacks, as TOML in which all else is a comment.

use clap::Args;

use super::{Session, cores, print, select};
use crate::diagnostic::{Diagnostic, Result};
use crate::fit::{Limit, Overrun};
use crate::load::{Axis, Inputs, PROJECT_FILE, Profile, Project};
use crate::report::some_of;
use crate::suggest::{self, Advice, Forecast, Listed, ProjectFile, Saving, Tried, Verdict};
use crate::text::{counted, grouped, printable};

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit suggest
  dropfit suggest my-phone --write")]
pub struct SuggestArgs {
    /// The device to measure [default: those with a budget, or a few that stand for many]
    device: Option<String>,
    /// Add the suggested tables to dropfit.toml
    #[arg(long)]
    write: bool,
    /// List every file that is a duplicate or may be unused, and not only the largest
    #[arg(long)]
    all_files: bool,
}

pub fn run(args: &SuggestArgs, session: &Session) -> Result<()> {
    let inputs = session.load()?;
    let file = ProjectFile::read(&session.root)?;
    let device = match &args.device {
        Some(id) => Some(select::device(&inputs, id)?),
        None => select::devices(&inputs, &[]).map(|_| None)?,
    };
    let advice = suggest::advise(&inputs, &file, device, session.console, cores())?;
    print(&text(&advice, &inputs.project, if args.all_files { usize::MAX } else { 10 }))?;

    let count = advice.tried.iter().filter(|it| it.is_suggested()).count();
    if count > 0 {
        let drops = counted(count, "drop");
        if args.write {
            advice.amended.save()?;
            session.console.status("Added", format_args!("{drops} to {PROJECT_FILE}"));
        } else {
            let remedy = format_args!("{drops}, which `--write` adds to {PROJECT_FILE}");
            session.console.status("Suggested", remedy);
        }
        session.console.diagnostics(&pinned_levels(&inputs));
    }
    Ok(())
}

/// A level stands for a share of the ladder, so a longer ladder changes what it drops.
fn pinned_levels(inputs: &Inputs) -> Option<Diagnostic> {
    let is_pinned = |it: &&Profile| it.levels.get(&Axis::Size).is_some_and(|level| *level > 0);
    let ids = Vec::from_iter(inputs.profiles.iter().filter(is_pinned).map(|it| &it.id));
    (!ids.is_empty()).then(|| {
        let message = format!("new drops change what the size level of {} drops", some_of(&ids));
        Diagnostic::warning(message).help("`dropfit plan` shows the drops that each device makes")
    })
}

fn text(advice: &Advice, project: &Project, most_files: usize) -> String {
    let Advice { shrinking, tried, files, .. } = advice;
    let mut paragraphs = Vec::new();
    if !shrinking.is_empty() {
        let lines = shrinking.iter().map(|(profile, saving)| {
            let fits = matches!(*saving, Saving::Bytes { before, after }
                if profile.budget.is_some_and(|it| (after..before).contains(&it)));
            let fits = if fits { ", which alone meets its budget" } else { "" };
            format!("\n  {}{fits}", saved(profile, *saving))
        });
        let advice = "First set shrink = true in [defaults], since it costs the player nothing.";
        paragraphs.push(comment(&format!("{advice}{}", String::from_iter(lines))));
    }

    let (suggested, others): (Vec<_>, Vec<_>) = tried.iter().partition(|it| it.is_suggested());
    paragraphs.push(comment(match suggested[..] {
        [] => "There is no drop to add.",
        _ => "The ladder lacks these, the least noticeable first. Each is measured after those above it.",
    }));
    paragraphs.extend(suggested.into_iter().chain(others).filter_map(|it| table(it, project)));

    let left_out = tried.iter().filter_map(|Tried { candidate, verdict }| {
        let reason = match verdict {
            Verdict::Saves(_) => return None,
            Verdict::SavesNothing => "it saves next to nothing",
            Verdict::Needed => "`required-features` or a profile's `keep` needs the feature",
            Verdict::DoesNotCompile => "the game does not compile with this drop",
            Verdict::DoesNotConvert(reason) => reason,
        };
        Some(format!("{}: {}", candidate.name, printable(reason)))
    });
    paragraphs.extend(list("These were left out:", left_out));

    let heading = "These files have the same content, so the game could load one of each:";
    paragraphs.extend(list(heading, listed(&files.duplicates, most_files)));
    let heading = "These files may be unused, since no string in the code or in another file names them.\n\
                   A name can be built as the game runs, so check before you remove one:";
    paragraphs.extend(list(heading, listed(&files.unnamed, most_files)));

    let heading = match tried.iter().any(Tried::is_suggested) {
        true => "With the suggested drops:",
        false => "With the ladder as it is:",
    };
    let others = (advice.unmeasured > 0).then(|| {
        let others = counted(advice.unmeasured, "other device");
        format!("For {others} with a budget, run `dropfit build --all`.")
    });
    let budgets =
        list(heading, advice.forecasts.iter().map(|it| forecast(it, tried)).chain(others));
    paragraphs.push(budgets.unwrap_or_else(|| {
        comment("No device has a `budget`, so none would make a drop for size.")
    }));
    paragraphs.join("\n")
}

/// `None` for a drop that does not help. A doubtful one is commented out, so that pasting is safe.
fn table(Tried { candidate, verdict }: &Tried, project: &Project) -> Option<String> {
    let Verdict::Saves(savings) = verdict else { return None };
    let mut about = candidate.effect.clone();
    if let Some(next) = project.drops.get(candidate.position) {
        about += &format!("\nIt goes before `{}`.", printable(&next.name));
    }
    about.extend(savings.iter().map(|(profile, it)| format!("\n  {}", saved(profile, *it))));
    let table = format!("[[drop]]\n{}\n", candidate.entries().join("\n"));
    Some(match &candidate.doubt {
        None => comment(&about) + &table,
        Some(doubt) => {
            let warning = "This one may break the game, so `--write` leaves it out.";
            comment(&format!("{warning}\n{}\n{about}\n{table}", printable(doubt)))
        }
    })
}

fn saved(profile: &Profile, saving: Saving) -> String {
    let id = &profile.id;
    match saving {
        Saving::Bytes { before, after } => {
            format!("{id}: saves {} of {} bytes", grouped(before - after), grouped(before))
        }
        Saving::Unlinked => format!("{id}: too large to link without it, so there is no figure"),
    }
}

fn listed(files: &[Listed], most: usize) -> impl Iterator<Item = String> {
    let shown = files.iter().take(most).map(|Listed { bytes, paths }| {
        format!("{:>10} bytes  {}", grouped(*bytes), paths.join(" = "))
    });
    let rest = files.len().saturating_sub(most) as u64;
    shown.chain((rest > 0).then(|| format!("and {} more, which --all-files lists", grouped(rest))))
}

fn forecast(forecast: &Forecast, tried: &[Tried]) -> String {
    let Forecast { profile, size, overrun, drops, lower_class, needs_shrink } = forecast;
    let mut line = format!("{} ", profile.id);
    let budget = grouped(profile.budget.unwrap_or_default());
    line += &match (size.map(grouped), overrun) {
        (None, _) => "is too large to link".to_owned(),
        (Some(size), Some(Overrun { limit: Limit::Size, excess })) => {
            format!("is over its budget by {} bytes, at {size} of {budget}", grouped(*excess))
        }
        (Some(size), _) => {
            let drops = match drops[..] {
                [] => "with no drop for size".to_owned(),
                _ => format!("by dropping {}", printable(&drops.join(", "))),
            };
            format!("meets its budget, at {size} of {budget} bytes, {drops}")
        }
    };
    line.extend(lower_class.iter().map(|class| format!(", with the smaller art of {class}")));
    if let Some(Overrun { limit: Limit::Memory, excess }) = overrun {
        line += &format!(", but is over its memory by {} bytes", grouped(*excess));
    }
    if let Some(Overrun { limit: Limit::Speed, excess }) = overrun {
        line += &format!(", but is too slow by {} a second", counted(*excess, "frame"));
    }
    let is_over = size.is_none() || overrun.is_some_and(|it| it.limit == Limit::Size);
    let doubtful = tried.iter().filter(|it| is_over && it.helps(profile) && !it.is_suggested());
    match some_of(doubtful.map(|it| &it.candidate.name)) {
        _ if *needs_shrink => line + ".\n    With shrink = true it would fit.",
        names if names.is_empty() => line + ".",
        names => format!("{line}.\n    See whether the game allows {names}, above."),
    }
}

/// `None` if there are no `items`.
fn list(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items = String::from_iter(items.map(|it| format!("\n  {it}")));
    (!items.is_empty()).then(|| comment(&format!("{heading}{items}")))
}

fn comment(text: &str) -> String {
    text.lines().map(|line| format!("# {}\n", printable(line))).collect()
}
