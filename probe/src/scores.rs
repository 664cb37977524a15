//! Times the work, and puts the result into words.

use dropfit_engine::Label;

use crate::work;

const WORK: [fn(); 2] = [work::processor, work::drawing];
/// The best of these counts: whatever else the device does can only slow one down.
const SLICES_EACH: usize = 8;
/// Long against a browser's coarse clock, and short enough for the screen to stay alive.
const SLICE_MICROS: u64 = 40_000;

/// A Java handset takes seconds for a round, so a score is kept in hundredths.
const POINT: u64 = 100;

/// A measurement that is made a slice at a time.
#[derive(Default)]
pub struct Benchmark {
    slices: usize,
    /// For each kind of work, the best score so far.
    best: [u64; WORK.len()],
}

/// What a device was found to have.
#[derive(Clone, Copy)]
pub struct Scores {
    /// Rounds of computing in a hundred seconds.
    pub processor: u64,
    /// The same for drawing.
    pub drawing: u64,
    /// Available bytes.
    pub memory: u64,
}

impl Benchmark {
    /// Works for one slice, by a clock that counts microseconds.
    pub fn advance(&mut self, mut micros: impl FnMut() -> u64) {
        let kind = self.slices % WORK.len();
        let (started, mut rounds, mut elapsed) = (micros(), 0, 0);
        while elapsed < SLICE_MICROS {
            WORK[kind]();
            (rounds, elapsed) = (rounds + 1, micros().saturating_sub(started));
        }
        self.best[kind] = self.best[kind].max(POINT * rounds * 1_000_000 / elapsed);
        self.slices += 1;
    }

    /// From 0 to 100.
    pub fn percent_done(&self) -> usize {
        100 * self.slices / (SLICES_EACH * WORK.len())
    }

    /// The scores so far, for a device with this much `memory`.
    pub fn scores(&self, memory: u64) -> Scores {
        let [processor, drawing] = self.best.map(|it| it.max(1));
        Scores { processor, drawing, memory }
    }
}

impl Scores {
    /// The harmonic mean, because a frame takes the sum of the two times.
    fn perf(self) -> u64 {
        2 * self.processor * self.drawing / (self.processor + self.drawing)
    }

    /// `text`, and then a `score` in points. Fewer than ten have two decimals.
    pub fn label(text: &str, score: u64) -> Label {
        let label = Label::new().text(text).number((score / POINT) as i32, 1);
        if score < 10 * POINT { label.text(".").number((score % POINT) as i32, 2) } else { label }
    }

    /// Two comments, and the two lines for a profile.
    pub fn lines(self) -> [Label; 4] {
        let (shift, unit) = if self.memory < 10 << 20 { (10, " KB\"") } else { (20, " MB\"") };
        [
            Self::label("# processor ", self.processor),
            Self::label("# drawing ", self.drawing),
            Self::label("perf = ", self.perf()),
            Label::new().text("memory = \"").number((self.memory >> shift) as i32, 1).text(unit),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a device that takes so many milliseconds for the two rounds.
    fn lines(millis: [u64; 2]) -> [std::string::String; 4] {
        let (mut benchmark, mut now) = (Benchmark::default(), 0);
        while benchmark.percent_done() < 100 {
            // In its first two slices, something else is running.
            let delay = if benchmark.slices < 2 { 3 } else { 1 };
            let round = delay * 1000 * millis[benchmark.slices % 2];
            benchmark.advance(|| {
                now += round;
                now
            });
        }
        benchmark.scores(300 << 10).lines().map(|it| str::from_utf8(it.as_ref()).unwrap().into())
    }

    #[test]
    fn a_point_is_a_round_a_second_and_a_slow_device_has_fractions() {
        assert_eq!(
            lines([10, 40]),
            ["# processor 100", "# drawing 25", "perf = 40", "memory = \"300 KB\""]
        );
        assert_eq!(
            lines([20_000, 500])[..3],
            ["# processor 0.05", "# drawing 2.00", "perf = 0.09"]
        );
    }
}
