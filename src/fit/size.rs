//! Fits one class to the budget, and a measured device to its other limits too: down the ladder to
//! the first variant that fits, and then back up it, putting back what there is room for.
//!
//! A drop may make a package larger, so the end of the ladder says nothing of the steps before it.

use std::cmp::Reverse;

use super::measurements::Measurements;
use super::obstacles::{changes, first_to_break, most_growing};
use super::outcome::{Fit, Overrun, Question, Step};
use super::search::Search;
use crate::load::Range;
use crate::plan::{Plan, Variant, level};

pub fn fit<M: Measurements>(
    plan: &Plan,
    class: usize,
    device: &M,
    steps: &mut Vec<Step>,
) -> Result<Fit, M::Error> {
    let mut search = Search::new(device, plan, steps);
    let budget = search.budget;
    let [full, bare] = [0, plan.ladder.len()].map(|steps| plan.after(class, steps));

    let full_size = search.measure(Question::Full, &full)?;
    if search.fits(Question::Full, &full)? {
        return Ok(ending_with(full, plan, &search));
    }
    let bare_size = search.measure(Question::Bare, &bare)?;

    let mut found = richest(plan, class, &mut search)?;
    if found.is_none() && bare_size.is_some_and(|size| search.is_worth_squeezing((size, size))) {
        let squeezed = Variant { squeezed: true, ..bare };
        search.measure(Question::Squeezed, &squeezed)?;
        found = search.fits(Question::Squeezed, &squeezed)?.then_some(squeezed);
    }

    let sizes = full_size.zip(bare_size.or(search.measured().map(|(_, size)| size).min()));
    let sizes = sizes.map(|(full, bare)| Range { full: full as f64, bare: bare as f64 });
    let level = plan.levels.size.unwrap_or(sizes.map_or(10, |it| level(budget as f64, it)));
    let measured = search.measured().map(|(step, _)| step);
    let nearest = measured.min_by_key(|it| (it.overrun(plan), Reverse(it.variant.drops.len())));
    let variant = found.or(nearest.map(|it| it.variant.clone()));
    let variant = variant.unwrap_or_else(|| plan.after(class, plan.ladder.len()));
    let sizes = sizes.filter(|it| it.full > budget as f64);
    Ok(Fit { level, sizes, ..ending_with(variant, plan, &search) })
}

/// With all that the `search` has found out about the variant.
fn ending_with<M: Measurements>(variant: Variant, plan: &Plan, search: &Search<M>) -> Fit {
    let step = search.latest(&variant);
    let overrun = step.map_or(Some(Overrun::UNBUILT), |it| it.overrun(plan));
    let undone = variant.drops.keys().filter(|_| overrun.is_none());
    let undone =
        undone.filter_map(|&id| Some((id, search.latest(&plan.undone(&variant, id)?)?.clone())));
    let (undone, speed) = (undone.collect(), step.and_then(|it| it.speed));
    let squeezed = variant.squeezed || step.is_some_and(|it| it.was_squeezed);
    let variant = Variant { squeezed, ..variant };
    Fit { undone, speed, ..Fit::new(plan, variant, overrun) }
}

/// The best variant that was measured to fit. Where a drop stands in the way of those after it, the
/// ladder is also tried without that one.
fn richest<M: Measurements>(
    plan: &Plan,
    class: usize,
    search: &mut Search<M>,
) -> Result<Option<Variant>, M::Error> {
    let [full, bare] = [0, plan.ladder.len()].map(|steps| plan.after(class, steps));
    let mut found = descend(plan, class, search)?;
    if !search.confirm(&full, [found.as_ref().unwrap_or(&bare), &bare])? {
        found = descend(plan, class, search)?;
    }
    let obstacle = match &found {
        // Only a drop before the most valued one that was made can have stood in the way.
        Some(found) => first_to_break(&changes(plan, class, search))
            .filter(|id| found.drops.keys().next_back().is_some_and(|last| id <= last)),
        None => {
            let changes = changes(plan, class, search);
            first_to_break(&changes).or_else(|| most_growing(&changes, search.budget))
        }
    };
    let Some(id) = obstacle else { return Ok(found) };
    let other = richest(&plan.never_making(id), class, search)?;
    Ok(found.into_iter().chain(other).reduce(|a, b| if b.is_richer_than(&a) { b } else { a }))
}

fn descend<M: Measurements>(
    plan: &Plan,
    class: usize,
    search: &mut Search<M>,
) -> Result<Option<Variant>, M::Error> {
    let prefixes = (1..=plan.ladder.len()).map(|it| (Question::Prefix(it), plan.after(class, it)));
    let prefixes = Vec::from_iter(prefixes);

    // Giving up the least valued drops first is the best that can be done where each one saves.
    let sparing = plan.optional().into_iter().map(|last| {
        let variant = plan.keeping(class, |id| id > last);
        let prefix = prefixes.iter().find(|(_, prefix)| *prefix == variant);
        (prefix.map_or(Question::Sparing(last), |(question, _)| *question), variant)
    });
    let best = best_after(plan, &Vec::from_iter(sparing), search)?;

    // A prefix also takes along later drops that need its own, and so may lose one that adds bytes.
    let is_better = |prefix: &Variant| best.as_ref().is_none_or(|best| prefix.is_richer_than(best));
    let better = prefixes.iter().filter(|(_, prefix)| is_better(prefix)).cloned();
    Ok(best_after(plan, &Vec::from_iter(better), search)?.or(best))
}

/// The first of the `candidates` that fits, with all put back that there is room for.
fn best_after<M: Measurements>(
    plan: &Plan,
    candidates: &[(Question, Variant)],
    search: &mut Search<M>,
) -> Result<Option<Variant>, M::Error> {
    let first = search.first_that_fits(candidates)?;
    first.map(|variant| put_back(plan, variant.clone(), search)).transpose()
}

/// Undoes drops, the most valued first, until none is left that could be undone. Undoing one can
/// make another cheaper, so the ladder is gone through until nothing changes.
fn put_back<M: Measurements>(
    plan: &Plan,
    mut variant: Variant,
    search: &mut Search<M>,
) -> Result<Variant, M::Error> {
    let made = Vec::from_iter(variant.drops.keys().rev().copied());
    let mut unchanged = 0;
    for &id in made.iter().cycle() {
        if unchanged == made.len() {
            break;
        }
        unchanged += 1;
        if let Some(candidate) = plan.undone(&variant, id)
            && search.fits(Question::PutBack(id), &candidate)?
        {
            (variant, unchanged) = (candidate, 0);
        }
    }
    Ok(variant)
}
