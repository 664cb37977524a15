//! Fits one class to the budget, the memory and the frame rate together. The search is the one for
//! size, on the drops of each axis whose limit the whole game breaks.

use super::measurements::{Measurements, Unbuilt};
use super::outcome::{Answer, Fit, Limit, Step};
use super::size;
use crate::load::Axis;
use crate::plan::{Plan, Reason};

pub fn fit<M: Measurements>(
    plan: &Plan,
    class: usize,
    device: &M,
    steps: &mut Vec<Step>,
) -> Result<Fit, M::Error> {
    let broken = broken_limits(plan, class, device)?;
    let plan = plan.searching(&Vec::from_iter(broken.iter().map(|&it| Axis::from(it))));
    let mut fit = size::fit(&plan, class, device, steps)?;

    // A drop was made for the limit that undoing it breaks, or else as the one that holds it was.
    let made = fit.variant.drops.keys().filter(|id| !plan.variant.drops.contains_key(id));
    for id in Vec::from_iter(made.rev().copied()) {
        let undone = fit.undone.get(&id).and_then(|step| match step.answer {
            Answer::Unbuilt(Unbuilt::OverflowsRam) => Some(Limit::Memory),
            Answer::Unbuilt(Unbuilt::DoesNotCompile) => None,
            _ => step.overrun(&plan).map(|it| it.limit),
        });
        let held = plan.holder(&fit.variant, id).map(|by| fit.variant.drops[&by]);
        let reason = undone.map(Reason::from).or(held).or(broken.first().map(|&it| it.into()));
        fit.variant.drops.extend(reason.map(|reason| (id, reason)));
    }
    Ok(fit)
}

/// Those that the game breaks with no drop but the ones that the device always makes.
fn broken_limits<M: Measurements>(
    plan: &Plan,
    class: usize,
    device: &M,
) -> Result<Vec<Limit>, M::Error> {
    let whole = plan.searching(&[]).after(class, 0);
    let Ok(cost) = device.measure(&whole)? else { return Ok(vec![Limit::Size, Limit::Memory]) };
    let speed = plan.min_fps().map(|_| device.speed(&whole)).transpose()?;
    let limits = [
        (Limit::Size, plan.budget.is_some_and(|budget| cost.size > budget)),
        (Limit::Memory, plan.memory.zip(cost.memory).is_some_and(|(limit, taken)| taken > limit)),
        (Limit::Speed, plan.min_fps().zip(speed).is_some_and(|(least, it)| it.fps < least)),
    ];
    Ok(limits.into_iter().filter_map(|(limit, is_broken)| is_broken.then_some(limit)).collect())
}

impl From<Limit> for Axis {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Speed => Self::Speed,
            Limit::Memory => Self::Memory,
            Limit::Size => Self::Size,
        }
    }
}

impl From<Limit> for Reason {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Speed => Self::Speed,
            Limit::Memory => Self::Memory,
            Limit::Size => Self::Size,
        }
    }
}
