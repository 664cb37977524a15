//! The search for the most game that fits a device. It knows packages only by what they cost.

mod size;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::load::{DropId, Range};
use crate::plan::{Plan, Variant};

/// What the fit can ask about one device's variants.
pub trait Scales {
    type Error;

    /// Builds a variant. It may be asked twice for one.
    fn measure(&self, variant: &Variant) -> Result<Cost, Self::Error>;

    /// The size that `variant` would have, judged from one that was `measured`, with no compile of
    /// its own. `None` if it cannot be told, or if measuring takes no compile either.
    fn estimate(
        &self,
        measured: &Variant,
        variant: &Variant,
    ) -> Result<Option<Estimate>, Self::Error>;
}

/// A size that is taken to be right to within its margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub size: u64,
    pub margin: u64,
}

/// How far the bytes of a drop's code may be from those that it took in the reference build.
pub fn margin(code_bytes: u64) -> u64 {
    128 + code_bytes / 8
}

/// One thing that the fit found out. They are kept in order, for `explain`.
#[derive(Clone, Debug)]
pub struct Step {
    pub question: Question,
    pub variant: Variant,
    pub answer: Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Does it fit with no drop for size?
    Full,
    /// With all of them?
    Bare,
    /// With so many of the size ladder?
    Prefix(usize),
    /// With this drop undone?
    PutBack(DropId),
    /// Does the variant that estimates led to really fit?
    Proof,
    /// Is it within the device's memory?
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Measured(u64),
    Estimated(Estimate),
}

/// What a variant was measured to take, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub size: u64,
    /// `None` where it cannot be known, which passes any limit.
    pub memory: Option<u64>,
}

impl Cost {
    /// Of a variant that the linker has no room for. It is over every budget.
    pub const UNLINKABLE: Self = Self { size: u64::MAX, memory: None };
}

/// Memory is looked at only once the size fits, so a variant that is over in it came nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Memory,
    Size,
}

/// A limit that is broken. Of two, the lesser is the nearer miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overrun {
    pub limit: Limit,
    pub excess: u64,
}

#[derive(Debug)]
pub struct Fit {
    /// The variant to ship, or the one that came nearest if none fits.
    pub variant: Variant,
    /// The size level in that variant's class: pinned, or interpolated between measurements.
    pub level: u8,
    /// The sizes that it was interpolated between, if the full package did not fit.
    pub sizes: Option<Range>,
    pub overrun: Option<Overrun>,
}

impl Fit {
    pub fn fits(&self) -> bool {
        self.overrun.is_none()
    }
}

/// Fits a device, and says how.
pub fn fit<S: Scales>(plan: &Plan, scales: &S) -> Result<(Fit, Vec<Step>), S::Error> {
    let (mut misses, mut steps) = (Vec::new(), Vec::new());
    for class in (plan.lowest_class..=plan.variant.class).rev() {
        let fit = fit_class(plan, class, scales, &mut steps)?;
        if fit.fits() {
            return Ok((fit, steps));
        }
        misses.push(fit);
    }
    let nearest = misses.into_iter().min_by_key(|it| it.overrun);
    Ok((nearest.expect("a plan allows its own class"), steps))
}

/// Walks the memory ladder. Its drops may leave room in the budget, so each step fits the size anew.
fn fit_class<S: Scales>(
    plan: &Plan,
    class: usize,
    scales: &S,
    steps: &mut Vec<Step>,
) -> Result<Fit, S::Error> {
    let mut attempt = |drops| {
        let mut fit = size::fit(&plan.leaner(drops), class, scales, steps)?;
        if let (None, Some(limit)) = (fit.overrun, plan.memory)
            && let Some(memory) = scales.measure(&fit.variant)?.memory
        {
            let (variant, answer) = (fit.variant.clone(), Answer::Measured(memory));
            steps.push(Step { question: Question::Memory, variant, answer });
            fit.overrun =
                (memory > limit).then(|| Overrun { limit: Limit::Memory, excess: memory - limit });
        }
        Ok(fit)
    };
    let planned = attempt(0)?;
    let last = plan.memory_ladder.len();
    if last == 0 || planned.overrun.is_none_or(|it| it.limit == Limit::Size) {
        return Ok(planned);
    }

    // The end of the ladder tells whether the steps before it are worth building.
    let leanest = attempt(last)?;
    if !leanest.fits() {
        return Ok(std::cmp::min_by_key(leanest, planned, |it| it.overrun));
    }
    for drops in 1..last {
        let fit = attempt(drops)?;
        if fit.fits() {
            return Ok(fit);
        }
    }
    Ok(leanest)
}
