//! What is kept when the game is closed.

use dropfit_engine::{Save, Tape};

use crate::levels;

/// Room for levels to come, so that adding one leaves old saves whole.
const SLOTS: usize = 64;
const _: () = assert!(levels::COUNT <= SLOTS);

/// The best result in each level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// 0 for a level that is not solved, and otherwise one more than its stars.
    results: [u8; SLOTS],
}

impl Default for Progress {
    fn default() -> Self {
        Self { results: [0; _] }
    }
}

impl Save for Progress {
    const VERSION: u8 = 1;

    fn fields(&mut self, tape: &mut Tape) {
        tape.bytes(&mut self.results);
    }
}

impl Progress {
    /// The most stars with which `level` was solved, if it was.
    pub fn stars(&self, level: usize) -> Option<u8> {
        self.results.get(level)?.checked_sub(1)
    }

    /// Those of all levels.
    pub fn total_stars(&self) -> i32 {
        self.results.iter().map(|result| i32::from(result.saturating_sub(1))).sum()
    }

    /// Solving a level opens the next two, so that no single one can stop a player.
    pub fn is_open(&self, level: usize) -> bool {
        level < levels::COUNT
            && (level < 2 || self.stars(level - 1).is_some() || self.stars(level - 2).is_some())
    }

    /// The first level that is not solved, or else the last.
    pub fn next_level(&self) -> usize {
        (0..levels::COUNT).find(|&level| self.stars(level).is_none()).unwrap_or(levels::COUNT - 1)
    }

    pub(crate) fn record(&mut self, level: usize, stars: u8) {
        self.results[level] = self.results[level].max(stars + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worse_result_does_not_replace_a_better_one() {
        let mut progress = Progress::default();
        progress.record(0, 2);
        progress.record(0, 0);
        assert_eq!((progress.stars(0), progress.total_stars()), (Some(2), 2));
    }

    #[test]
    fn one_level_can_be_passed_over_but_not_two() {
        let mut progress = Progress::default();
        progress.record(1, 0);
        assert_eq!([2, 3, 4].map(|level| progress.is_open(level)), [true, true, false]);
        assert_eq!(progress.next_level(), 0);
    }
}
