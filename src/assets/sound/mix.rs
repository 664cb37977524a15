//! From one layout of speakers to another.

use std::f64::consts::FRAC_1_SQRT_2 as HALF_POWER;

use super::signal::Block;
use super::speakers::*;

pub struct Mixer {
    /// For each channel out, the gain of each channel in.
    gains: Vec<Vec<f64>>,
}

impl Mixer {
    /// Scaled so that the mix never clips where the source doesn't.
    pub fn new(from: &[Speaker], to: &[Speaker]) -> Self {
        let row = |&target| from.iter().map(|&source| gain(source, target, to)).collect();
        let mut gains: Vec<Vec<f64>> = to.iter().map(row).collect();
        let peak = gains.iter().map(|row| row.iter().sum()).fold(1.0, f64::max);
        gains.iter_mut().flatten().for_each(|gain| *gain /= peak);
        Self { gains }
    }

    pub fn apply(&self, block: &Block) -> Block {
        let mix = |gains: &Vec<f64>| {
            let mut mixed = vec![0.0; block[0].len()];
            for (channel, gain) in block.iter().zip(gains) {
                mixed.iter_mut().zip(channel).for_each(|(sum, sample)| *sum += gain * sample);
            }
            mixed
        };
        self.gains.iter().map(mix).collect()
    }
}

/// How much of `source` the `target` plays. A speaker that `layout` lacks is folded into its
/// neighbours, with the gains of ITU-R BS.775; the bass channel is left out.
fn gain(source: Speaker, target: Speaker, layout: &[Speaker]) -> f64 {
    let has = |speaker| layout.contains(&speaker);
    let via = |speaker| gain(speaker, target, layout);
    match source {
        _ if has(source) => f64::from(source == target),
        BASS => 0.0,
        LEFT | RIGHT => HALF_POWER * via(CENTER),
        CENTER => HALF_POWER * (via(LEFT) + via(RIGHT)),
        BACK_CENTER => HALF_POWER * (via(BACK_LEFT) + via(BACK_RIGHT)),
        BACK_LEFT if has(SIDE_LEFT) => via(SIDE_LEFT),
        BACK_RIGHT if has(SIDE_RIGHT) => via(SIDE_RIGHT),
        SIDE_LEFT if has(BACK_LEFT) => via(BACK_LEFT),
        SIDE_RIGHT if has(BACK_RIGHT) => via(BACK_RIGHT),
        _ if source & ANY_LEFT != 0 => HALF_POWER * via(LEFT),
        _ if source & ANY_RIGHT != 0 => HALF_POWER * via(RIGHT),
        _ => HALF_POWER * via(CENTER),
    }
}
