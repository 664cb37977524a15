//! The search for the most game that fits a device. It knows packages only by what they cost.

mod measured;
mod measurements;
mod memory;
mod obstacles;
mod outcome;
mod search;
mod size;
#[cfg(test)]
mod tests;

pub use measurements::{Cost, Estimate, Measurements, Speed, SpeedEstimate, Unbuilt, margin};
pub use outcome::{Answer, Fit, Limit, Overrun, Question, Step};

use crate::plan::Plan;

/// Fits a device, and says how.
pub fn fit<M: Measurements>(plan: &Plan, device: &M) -> Result<(Fit, Vec<Step>), M::Error> {
    // Such a fault is in the game, and no drop should hide it.
    let richest = plan.searching(&[]).variant;
    if let Err(Unbuilt::DoesNotCompile) = device.measure(&richest)? {
        return Ok((Fit::new(plan, richest, Some(Overrun::UNBUILT)), Vec::new()));
    }
    let (mut misses, mut steps) = (Vec::new(), Vec::new());
    for class in (plan.lowest_class..=plan.variant.class).rev() {
        let fit = match plan.measured {
            Some(_) => measured::fit(plan, class, device, &mut steps)?,
            None => memory::fit(plan, class, device, &mut steps)?,
        };
        if fit.fits() {
            return Ok((fit, steps));
        }
        misses.push(fit);
    }
    let nearest = misses.into_iter().min_by_key(|it| it.overrun);
    Ok((nearest.expect("a plan allows its own class"), steps))
}
