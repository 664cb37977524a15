//! Finds a drop that does harm, from what a search learnt about the ladder's prefixes.

use super::measurements::{Measurements, Unbuilt};
use super::outcome::Answer;
use super::search::Search;
use crate::load::DropId;
use crate::plan::Plan;

/// A step down the ladder, with the answers for the prefixes before and after it.
pub struct Change {
    drop: DropId,
    before: Answer,
    after: Answer,
}

pub fn changes<M: Measurements>(plan: &Plan, class: usize, search: &Search<M>) -> Vec<Change> {
    let known = |steps| Some((steps, search.known(&plan.after(class, steps))?));
    let known = Vec::from_iter((0..=plan.ladder.len()).filter_map(known));
    // Where prefixes were skipped, only the first drop among them can have added much.
    let changes = known.array_windows().filter_map(|&[(from, before), (to, after)]| {
        Some(Change { drop: *plan.ladder[from..to].iter().flatten().next()?, before, after })
    });
    changes.collect()
}

pub fn first_to_break(changes: &[Change]) -> Option<DropId> {
    const BROKEN: Answer = Answer::Unbuilt(Unbuilt::DoesNotCompile);
    changes.iter().find(|it| it.before != BROKEN && it.after == BROKEN).map(|it| it.drop)
}

/// The drop that added the most bytes, if the bare package could fit without all that added any.
pub fn most_growing(changes: &[Change], budget: u64) -> Option<DropId> {
    let growth = changes.iter().filter_map(|Change { drop, before, after }| {
        let ((_, most_before), (least_after, _)) = before.bounds().zip(after.bounds())?;
        Some((least_after.checked_sub(most_before)?, *drop))
    });
    let (bare, _) = changes.last()?.after.bounds()?;
    let added: u64 = growth.clone().map(|(bytes, _)| bytes).sum();
    let could_fit = bare > budget && bare <= budget + added;
    growth.max().filter(|_| could_fit).map(|(_, drop)| drop)
}
