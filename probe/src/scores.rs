//! Times the work, and puts the result into words.

use dropfit_engine::Label;

use crate::work;

const WORK: [fn(); 2] = [work::processor, work::drawing];
/// The best of these counts: whatever else the device does can only slow one down.
const SLICES_EACH: usize = 8;
/// Long against a browser's coarse clock, and short enough for the screen to stay alive.
const SLICE_MICROS: u64 = 40_000;

/// A measurement that is made a slice at a time.
#[derive(Default)]
pub struct Benchmark {
    slices: usize,
    /// For each kind of work, the most rounds a second so far.
    best: [u32; WORK.len()],
}

/// What a device was found to have.
#[derive(Clone, Copy)]
pub struct Scores {
    /// Rounds of computing a second.
    pub processor: u32,
    /// Rounds of drawing a second.
    pub drawing: u32,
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
        self.best[kind] = self.best[kind].max((rounds * 1_000_000 / elapsed) as u32);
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
    pub fn perf(self) -> u32 {
        let (processor, drawing) = (u64::from(self.processor), u64::from(self.drawing));
        (2 * processor * drawing / (processor + drawing)) as u32
    }

    /// Two comments, and the two lines for a profile.
    pub fn lines(self) -> [Label; 4] {
        let line = |text: &str, number: u64| Label::new().text(text).number(number as i32, 1);
        let (shift, unit) = if self.memory < 10 << 20 { (10, " KB\"") } else { (20, " MB\"") };
        [
            line("# processor ", self.processor.into()),
            line("# drawing ", self.drawing.into()),
            line("perf = ", self.perf().into()),
            line("memory = \"", self.memory >> shift).text(unit),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_takes_10_and_40_ms_for_the_rounds_has_40_points() {
        let (mut benchmark, mut now) = (Benchmark::default(), 0);
        while benchmark.percent_done() < 100 {
            // In its first two slices, something else is running.
            let delay = if benchmark.slices < 2 { 3 } else { 1 };
            let round = delay * [10_000, 40_000][benchmark.slices % 2];
            benchmark.advance(|| {
                now += round;
                now
            });
        }
        let lines = benchmark.scores(300 << 10).lines();
        let lines = lines.each_ref().map(|it| str::from_utf8(it.as_ref()).unwrap());
        assert_eq!(lines, ["# processor 100", "# drawing 25", "perf = 40", "memory = \"300 KB\""]);
    }
}
