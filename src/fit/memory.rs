//! Fits one class to the memory, by walking its ladder. Those drops may leave room in the budget, so
//! each step fits the size anew.

use super::measurements::{Cost, Measurements, Unbuilt};
use super::outcome::{Answer, Fit, Limit, Overrun, Question, Step};
use super::size;
use crate::load::Range;
use crate::plan::{Plan, level};

pub fn fit<M: Measurements>(
    plan: &Plan,
    class: usize,
    device: &M,
    steps: &mut Vec<Step>,
) -> Result<Fit, M::Error> {
    let last = plan.memory_ladder.len();
    let mut drops = 0;
    // What the linker refuses has no size to fit. At the ladder's end, a drop for size may yet help.
    while drops < last {
        let variant = plan.leaner(drops).after(class, 0);
        let Err(unbuilt @ Unbuilt::OverflowsRam) = device.measure(&variant)? else { break };
        steps.push(Step::new(Question::Memory, variant, Answer::Unbuilt(unbuilt)));
        drops += 1;
    }
    let mut nearest = attempt(&plan.leaner(drops), class, device, steps)?;
    let is_over = |limit| nearest.overrun.is_some_and(|it| it.limit == limit);
    let (is_too_large, lacks_memory) = (is_over(Limit::Size), drops > 0 || is_over(Limit::Memory));
    // A drop may add to the size or the memory, so the ladder's end says nothing of the steps before.
    while drops < last && !nearest.fits() && !is_too_large {
        drops += 1;
        let next = attempt(&plan.leaner(drops), class, device, steps)?;
        nearest = std::cmp::min_by_key(next, nearest, |it| it.overrun);
    }

    if let (None, Some(limit), true) = (plan.levels.memory, plan.memory, lacks_memory) {
        let memory = |drops| {
            let cost = device.measure(&plan.leaner(drops).after(class, 0))?;
            Ok(cost.ok().and_then(|it| it.memory).map(|it| it as f64))
        };
        nearest.memories = match memory(0)? {
            Some(full) => memory(last)?.map(|bare| Range { full, bare }),
            None => None,
        };
        nearest.memory_level = nearest.memories.map_or(10, |it| level(limit as f64, it));
    }
    Ok(nearest)
}

/// Fits the size, and then holds the result against the memory.
fn attempt<M: Measurements>(
    plan: &Plan,
    class: usize,
    device: &M,
    steps: &mut Vec<Step>,
) -> Result<Fit, M::Error> {
    let mut fit = size::fit(plan, class, device, steps)?;
    if let (None, Some(limit)) = (fit.overrun, plan.memory)
        && let Ok(Cost { memory: Some(memory), .. }) = device.measure(&fit.variant)?
    {
        let (variant, answer) = (fit.variant.clone(), Answer::Measured(memory));
        steps.push(Step::new(Question::Memory, variant, answer));
        fit.overrun =
            (memory > limit).then(|| Overrun { limit: Limit::Memory, excess: memory - limit });
    }
    Ok(fit)
}
