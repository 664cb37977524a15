//! The hosts, one for each platform, and the macro that joins a game to the chosen one.
//!
//! Only code in here holds a global or is `unsafe`. It is public for the macro's sake alone.

#![allow(unsafe_code, reason = "a host speaks its platform's C interface")]

#[cfg(feature = "libretro")]
pub mod libretro;

/// Makes a [`Game`](crate::Game) the one that this package runs.
///
/// dropfit chooses a host when it builds a package. In any other build this expands to nothing.
#[cfg(not(feature = "libretro"))]
#[macro_export]
macro_rules! export {
    ($game:ty) => {};
}
