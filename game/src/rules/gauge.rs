//! The round gauge of skating and of the moguls' jumps.

use dropfit_engine::Fixed;

use super::Racer;

/// The strength of a press now: the most just short of a full turn, and none past it.
pub fn strength(racer: &Racer) -> Fixed {
    // A press that was made at the full turn arrives this late.
    let full = racer.duration + racer.grace;
    if racer.timer > full {
        return Fixed::ZERO;
    }
    let fill = Fixed::ratio(racer.timer, full);
    fill * fill * fill
}
