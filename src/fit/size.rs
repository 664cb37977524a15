//! Fits one class to the budget: down the ladder to a prefix that fits, and then back up it,
//! putting back what there is room for.

use super::{Answer, Fit, Limit, Overrun, Question, Scales, Step};
use crate::load::Range;
use crate::plan::{Plan, Variant, level, prefix_len};

pub fn fit<S: Scales>(
    plan: &Plan,
    class: usize,
    scales: &S,
    steps: &mut Vec<Step>,
) -> Result<Fit, S::Error> {
    let (budget, last) = (plan.budget.unwrap_or(u64::MAX), plan.ladder.len());
    let mut search =
        Search { plan, class, budget, scales, steps, measured: Vec::new(), is_bold: true };
    let result = |variant, sizes: Option<Range>, overrun| {
        let level =
            plan.levels.size.unwrap_or(sizes.map_or(0, |sizes| level(budget as f64, sizes)));
        Ok(Fit { variant, level, sizes, overrun })
    };

    let full = search.measure(Question::Full, &plan.after(class, 0))?;
    if full <= budget {
        return result(plan.after(class, 0), None, None);
    }
    let bare = search.measure(Question::Bare, &plan.after(class, last))?;
    let sizes = Range { full: full as f64, bare: bare as f64 };
    if bare > budget {
        let (bytes, drops) = if full < bare { (full, 0) } else { (bare, last) };
        let overrun = Overrun { limit: Limit::Size, excess: bytes - budget };
        return result(plan.after(class, drops), Some(sizes), Some(overrun));
    }

    let guess = prefix_len(level(budget as f64, sizes), last);
    let mut variant = search.run(guess)?;
    if search.measure(Question::Proof, &variant)? > budget {
        search.is_bold = false;
        variant = search.run(guess)?;
    }
    result(variant, Some(sizes), None)
}

struct Search<'a, S> {
    plan: &'a Plan,
    class: usize,
    budget: u64,
    scales: &'a S,
    steps: &'a mut Vec<Step>,
    measured: Vec<(Variant, u64)>,
    /// Whether an estimate may accept a variant. It may always rule one out.
    is_bold: bool,
}

impl<S: Scales> Search<'_, S> {
    fn run(&mut self, guess: usize) -> Result<Variant, S::Error> {
        let prefix = self.prefix(guess)?;
        self.put_back(self.plan.after(self.class, prefix))
    }

    /// A prefix that fits while the next shorter one does not. Both walks end, since the bare
    /// package was measured to fit and the full one not to.
    fn prefix(&mut self, guess: usize) -> Result<usize, S::Error> {
        let mut fits =
            |drops| self.fits(Question::Prefix(drops), &self.plan.after(self.class, drops));
        let mut drops = guess;
        while !fits(drops)? {
            drops += 1;
        }
        while drops <= guess && fits(drops - 1)? {
            drops -= 1;
        }
        Ok(drops)
    }

    /// Undoes drops, the most valued first, until none is left that could be undone alone. Undoing
    /// one can make another cheaper, so the ladder is gone through until nothing changes.
    fn put_back(&mut self, mut variant: Variant) -> Result<Variant, S::Error> {
        let made = Vec::from_iter(variant.drops.keys().rev().copied());
        let mut unchanged = 0;
        for &id in made.iter().cycle() {
            if unchanged == made.len() {
                break;
            }
            unchanged += 1;
            if let Some(candidate) = self.plan.undone(&variant, id)
                && self.fits(Question::PutBack(id), &candidate)?
            {
                (variant, unchanged) = (candidate, 0);
            }
        }
        Ok(variant)
    }

    /// Goes by an estimate from the most similar variant that was measured, where that leaves no doubt.
    fn fits(&mut self, question: Question, variant: &Variant) -> Result<bool, S::Error> {
        let nearest = self
            .measured
            .iter()
            .rev()
            .map(|(it, _)| it)
            .min_by_key(|it| it.differences(variant).count());
        let nearest = nearest.expect("the full package was measured");
        if nearest != variant
            && let Some(estimate) = self.scales.estimate(nearest, variant)?
        {
            let is_over = estimate.size.saturating_sub(estimate.margin) > self.budget;
            if is_over || self.is_bold && estimate.size + estimate.margin <= self.budget {
                self.steps.push(Step {
                    question,
                    variant: variant.clone(),
                    answer: Answer::Estimated(estimate),
                });
                return Ok(!is_over);
            }
        }
        Ok(self.measure(question, variant)? <= self.budget)
    }

    fn measure(&mut self, question: Question, variant: &Variant) -> Result<u64, S::Error> {
        if let Some((_, size)) = self.measured.iter().find(|(it, _)| it == variant) {
            return Ok(*size);
        }
        let size = self.scales.measure(variant)?.size;
        self.measured.push((variant.clone(), size));
        self.steps.push(Step {
            question,
            variant: variant.clone(),
            answer: Answer::Measured(size),
        });
        Ok(size)
    }
}
