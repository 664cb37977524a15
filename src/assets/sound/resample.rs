//! Lowers the sample rate with a windowed sinc filter. The filter is centred on each frame that it
//! makes, so nothing shifts in time.

use std::f64::consts::PI;

use super::signal::Block;

/// How far the filter reaches to each side, in frames of the output.
const REACH: u64 = 32;
/// As a share of the new rate. The filter's slope then ends at one half, where aliasing begins.
const CUTOFF: f64 = 0.457;
/// The finest steps into which the filter's position within an output frame is divided.
const STEPS: u64 = 8192;
/// Sums kept side by side, so that they are vectorised.
const LANES: usize = 8;

pub struct Resampler {
    from: u64,
    to: u64,
    /// The filter, at evenly spaced positions between two input frames.
    phases: Vec<Vec<f64>>,
    /// The input still needed, which begins with silence for the first frames to reach into.
    pending: Block,
    /// Counts of frames: dropped from `pending`, taken in, and given out.
    dropped: u64,
    taken: u64,
    given: u64,
}

impl Resampler {
    pub fn new(from: u32, to: u32, channels: usize) -> Self {
        let (from, to) = (u64::from(from), u64::from(to));
        let reach = ((REACH * from).div_ceil(to) as usize).next_multiple_of(LANES / 2);
        let count = (to / gcd(from, to)).min((STEPS * to).div_ceil(from));
        let cutoff = CUTOFF * to as f64 / from as f64;
        let phases = (0..count).map(|it| filter(reach, cutoff, it as f64 / count as f64)).collect();
        let pending = vec![vec![0.0; reach - 1]; channels];
        Self { from, to, phases, pending, dropped: 0, taken: 0, given: 0 }
    }

    /// The frames that `block` completes, which may be none.
    pub fn push(&mut self, block: &Block) -> Block {
        self.pending.iter_mut().zip(block).for_each(|(pending, new)| pending.extend(new));
        self.taken += block[0].len() as u64;
        let covered = self.taken.saturating_sub(self.reach() as u64);
        self.give_until((covered * self.to).div_ceil(self.from))
    }

    /// The remaining frames.
    pub fn finish(mut self) -> Block {
        let silence = vec![0.0; self.reach()];
        self.pending.iter_mut().for_each(|pending| pending.extend(&silence));
        self.give_until((self.taken * self.to + self.from / 2) / self.from)
    }

    fn reach(&self) -> usize {
        self.phases[0].len() / 2
    }

    fn give_until(&mut self, end: u64) -> Block {
        let resample =
            |input: &Vec<f64>| (self.given..end).map(|n| self.sample(input, n)).collect();
        let block = self.pending.iter().map(resample).collect();
        let spent = (end * self.from / self.to).min(self.taken) - self.dropped;
        self.pending.iter_mut().for_each(|pending| drop(pending.drain(..spent as usize)));
        self.dropped += spent;
        self.given = end;
        block
    }

    fn sample(&self, input: &[f64], frame: u64) -> f64 {
        let (whole, fraction) = (frame * self.from / self.to, frame * self.from % self.to);
        let taps = &self.phases[(fraction * self.phases.len() as u64 / self.to) as usize];
        let input = &input[(whole - self.dropped) as usize..][..taps.len()];
        let mut sums = [0.0; LANES];
        for (input, taps) in input.as_chunks::<LANES>().0.iter().zip(taps.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                sums[lane] += input[lane] * taps[lane];
            }
        }
        sums.iter().sum()
    }
}

/// A low-pass filter under a Blackman window, centred `offset` after tap `reach - 1`.
fn filter(reach: usize, cutoff: f64, offset: f64) -> Vec<f64> {
    let tap = |index| {
        let distance = index as f64 - (reach - 1) as f64 - offset;
        let (wave, edge) = (2.0 * PI * cutoff * distance, PI * distance / reach as f64);
        let sinc = if wave == 0.0 { 1.0 } else { wave.sin() / wave };
        sinc * (0.42 + 0.5 * edge.cos() + 0.08 * (2.0 * edge).cos())
    };
    let taps: Vec<f64> = (0..2 * reach).map(tap).collect();
    let sum: f64 = taps.iter().sum();
    taps.into_iter().map(|tap| tap / sum).collect()
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
