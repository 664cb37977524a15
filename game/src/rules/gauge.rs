//! The round gauge of skating and of the moguls' jumps.

use dropfit_engine::Fixed;

use super::Racer;

/// The strength of a press now: the most just short of a full turn, and none past it.
pub fn strength(racer: &Racer) -> Fixed {
    if racer.timer > racer.duration + racer.grace {
        return Fixed::ZERO;
    }
    let fill = racer.phase(Fixed::ZERO).min(Fixed::ONE);
    fill * fill * fill
}
