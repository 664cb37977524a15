//! Asks whether variants fit: by an estimate where that leaves no doubt, and never twice.

use super::measurements::Measurements;
use super::outcome::{Answer, Limit, Overrun, Question, Step};
use crate::load::Axis;
use crate::plan::{Plan, Variant};

/// Drops that only remove are taken to add no more memory or work than one part in so many.
const MOST_ADDED_SHARE: u64 = 16;
/// More than the stronger compression has been seen to save.
const SQUEEZE_PERCENT: u64 = 3;

pub struct Search<'a, M> {
    device: &'a M,
    plan: &'a Plan,
    pub budget: u64,
    steps: &'a mut Vec<Step>,
    /// Where the steps of this search start.
    first_step: usize,
    trusts_estimates: bool,
    /// Whether any variant was judged without being built.
    has_estimated: bool,
}

impl<'a, M: Measurements> Search<'a, M> {
    pub fn new(device: &'a M, plan: &'a Plan, steps: &'a mut Vec<Step>) -> Self {
        let (budget, first_step) = (plan.budget.unwrap_or(u64::MAX), steps.len());
        Self {
            device,
            plan,
            budget,
            first_step,
            steps,
            trusts_estimates: true,
            has_estimated: false,
        }
    }

    pub fn fits(&mut self, question: Question, variant: &Variant) -> Result<bool, M::Error> {
        if self.known(variant).is_none() {
            match self.estimate(question, variant)? {
                Some(step) => {
                    self.has_estimated = true;
                    self.steps.push(step);
                }
                None => drop(self.ask(question, variant)?),
            }
        }
        Ok(self.latest(variant).is_some_and(|step| step.overrun(self.plan).is_none()))
    }

    /// The first that fits of some `candidates`, each of which makes the drops of the one before.
    pub fn first_that_fits<'c>(
        &mut self,
        candidates: &'c [(Question, Variant)],
    ) -> Result<Option<&'c Variant>, M::Error> {
        let (device, may_skip) = (self.device, self.trusts_estimates);
        let runs = candidates.chunk_by(|(_, a), (_, b)| {
            may_skip && a.differences(b).all(|it| device.only_removes(it))
        });
        runs.map(|run| self.bisect(run)).find_map(Result::transpose).transpose()
    }

    /// As [`Self::first_that_fits`], where the drops between the candidates only remove. If the last
    /// is well over a limit, so are the others.
    fn bisect<'c>(
        &mut self,
        run: &'c [(Question, Variant)],
    ) -> Result<Option<&'c Variant>, M::Error> {
        let ((_, first), (question, last)) = (&run[0], &run[run.len() - 1]);
        let fits = self.fits(*question, last)?;
        if run.len() == 1 {
            return Ok(fits.then_some(last));
        }
        let is_hopeless = |Overrun { limit, excess }| match limit {
            Limit::Size => false,
            Limit::Memory => self.plan.memory.is_some_and(|it| excess > it / MOST_ADDED_SHARE),
            // A frame rate is rounded down, and so may seem short by one more than it is.
            Limit::Speed => {
                self.plan.min_fps().is_some_and(|it| excess > 1 + it / MOST_ADDED_SHARE)
            }
        };
        if self.latest(last).and_then(|it| it.overrun(self.plan)).is_some_and(is_hopeless) {
            return Ok(None);
        }
        if let Some((least, _)) = self.known(last).and_then(Answer::bounds)
            && least > self.budget
            && let Some(added) = self.device.most_added(&Vec::from_iter(first.differences(last)))
            && least > self.budget.saturating_add(added)
        {
            self.has_estimated = true;
            return Ok(None);
        }
        let (left, right) = run.split_at(run.len() / 2);
        self.bisect(left)?.map_or_else(|| self.bisect(right), |found| Ok(Some(found)))
    }

    /// The variant's real size, if it builds.
    pub fn measure(
        &mut self,
        question: Question,
        variant: &Variant,
    ) -> Result<Option<u64>, M::Error> {
        let answer = match self.known(variant) {
            None | Some(Answer::Estimated(_)) => self.ask(question, variant)?,
            Some(answer) => answer,
        };
        Ok(answer.bounds().map(|(size, _)| size))
    }

    /// The latest answer about a variant, unless that is an estimate that is not trusted any more.
    pub fn known(&self, variant: &Variant) -> Option<Answer> {
        let answer = self.latest(variant)?.answer;
        (self.trusts_estimates || !matches!(answer, Answer::Estimated(_))).then_some(answer)
    }

    pub fn latest(&self, variant: &Variant) -> Option<&Step> {
        self.steps().rev().find(|step| step.variant == *variant)
    }

    /// The steps that built a package, each with its size.
    pub fn measured(&self) -> impl DoubleEndedIterator<Item = (&Step, u64)> {
        self.steps().filter_map(|step| match step.answer {
            Answer::Measured(size) => Some((step, size)),
            Answer::Estimated(_) | Answer::Unbuilt(_) => None,
        })
    }

    /// Builds the `result` of a search, and tells whether it and the `bare` package bear out the
    /// estimates. If they do not, no estimate is used again.
    pub fn confirm(
        &mut self,
        full: &Variant,
        [result, bare]: [&Variant; 2],
    ) -> Result<bool, M::Error> {
        if !(self.trusts_estimates && self.has_estimated) {
            return Ok(true);
        }
        let was_said_to_fit = self.fits(Question::Proof, result)?;
        self.trusts_estimates = self.measure(Question::Proof, result)?.is_some()
            && was_said_to_fit == self.fits(Question::Proof, result)?
            && self.adds_up(full, result)?
            && self.adds_up(full, bare)?;
        Ok(self.trusts_estimates)
    }

    /// Whether a variant is as the estimates from the `full` package have it, where both are known.
    fn adds_up(&self, full: &Variant, variant: &Variant) -> Result<bool, M::Error> {
        let (Self { plan, device, .. }, sizes) = (self, [full, variant].map(|it| self.known(it)));
        let ([Some(Answer::Measured(_)), Some(Answer::Measured(size))], Some(step)) =
            (sizes, self.latest(variant))
        else {
            return Ok(true);
        };
        let holds = |bounds: Option<(u64, u64)>, real| {
            bounds.is_none_or(|(least, most)| (least..=most).contains(&real))
        };
        let as_packed = Variant { squeezed: step.was_squeezed, ..variant.clone() };
        let Some(estimate) = device.estimate(full, &as_packed)? else { return Ok(true) };
        let mut adds_up = holds(Some(estimate.bounds()), size);
        if let Some(memory) = step.memory.filter(|_| plan.searches(Axis::Memory)) {
            adds_up &= holds(device.estimate_memory(full, variant)?.map(|it| it.bounds()), memory);
        }
        if let Some(speed) = step.speed.filter(|_| plan.searches(Axis::Speed)) {
            adds_up &= holds(device.estimate_speed(full, variant)?.map(|it| it.fps), speed.fps);
        }
        Ok(adds_up)
    }

    /// From the most similar variant that was measured, if that leaves no doubt whether it fits.
    /// Drops are taken not to break a limit that the whole game holds.
    fn estimate(&self, question: Question, variant: &Variant) -> Result<Option<Step>, M::Error> {
        let measured =
            self.measured().rev().map(|(it, _)| &it.variant).filter(|_| self.trusts_estimates);
        let Some(nearest) = measured.min_by_key(|it| it.differences(variant).count()) else {
            return Ok(None);
        };
        let Some(mut size) = self.device.estimate(nearest, variant)? else { return Ok(None) };
        if let Some(squeezed) = self.squeezed(variant, size.bounds()) {
            size = self.device.estimate(nearest, &squeezed)?.unwrap_or(size);
        }
        let mut step = Step::new(question, variant.clone(), Answer::Estimated(size));
        let mut is_in_doubt = spans(size.bounds(), self.budget);

        let (Self { plan, device, .. }, is_open) =
            (self, |it: &Step| it.overrun(self.plan).is_none());
        if let Some(limit) = plan.memory.filter(|_| plan.searches(Axis::Memory) && is_open(&step)) {
            let memory = device.estimate_memory(nearest, variant)?;
            step.memory = memory.filter(|it| !spans(it.bounds(), limit)).map(|it| it.bytes);
            is_in_doubt |= step.memory.is_none();
        }
        if let Some(fps) = plan.min_fps().filter(|_| plan.searches(Axis::Speed) && is_open(&step)) {
            let speed = device.estimate_speed(nearest, variant)?;
            step.speed = speed.filter(|it| !spans(it.fps, fps - 1)).map(|it| it.likely);
            is_in_doubt |= step.speed.is_none();
        }
        Ok(Some(step).filter(|it| !(is_in_doubt && is_open(it))))
    }

    fn ask(&mut self, question: Question, variant: &Variant) -> Result<Answer, M::Error> {
        let mut cost = self.device.measure(variant)?;
        let squeezed = cost.ok().and_then(|it| self.squeezed(variant, (it.size, it.size)));
        if let Some(squeezed) = &squeezed {
            cost = self.device.measure(squeezed)?;
        }
        let answer = cost.map_or_else(Answer::Unbuilt, |cost| Answer::Measured(cost.size));
        let mut step = Step::new(question, variant.clone(), answer);
        step.was_squeezed = squeezed.is_some();
        step.memory = cost.ok().and_then(|it| it.memory).filter(|_| self.plan.measured.is_some());
        if self.plan.min_fps().is_some() && step.overrun(self.plan).is_none() {
            step.speed = Some(self.device.speed(variant)?);
        }
        self.steps.push(step);
        Ok(answer)
    }

    /// Whether a package within these bounds may be over the budget by what stronger compression saves.
    pub fn is_worth_squeezing(&self, (least, most): (u64, u64)) -> bool {
        let is_near = least.saturating_sub(self.budget) <= least * SQUEEZE_PERCENT / 100;
        self.plan.may_squeeze && most > self.budget && is_near
    }

    /// A measured device does not lose a drop that stronger compression would make room for.
    fn squeezed(&self, variant: &Variant, size: (u64, u64)) -> Option<Variant> {
        let is_tried = self.plan.measured.is_some() && self.is_worth_squeezing(size);
        is_tried.then(|| Variant { squeezed: true, ..variant.clone() })
    }

    fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.steps[self.first_step..].iter()
    }
}

/// Whether a figure within these bounds may be above `limit`, and may not be.
fn spans((least, most): (u64, u64), limit: u64) -> bool {
    (least..most).contains(&limit)
}
