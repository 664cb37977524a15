//! The hosts, one for each platform, and the macro that joins a game to the chosen one.
//!
//! Only code in here holds a global or is `unsafe`. It is public only for the macro and the probe.

#![allow(unsafe_code, reason = "a host speaks its platform's C interface")]

#[cfg(all(feature = "libretro", not(target_arch = "wasm32")))]
pub mod libretro;
#[cfg(all(feature = "midp", target_arch = "wasm32"))]
pub mod midp;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub mod web;

/// Whether the host is the web's. What only a page needs is left out of every other build.
pub(crate) const IS_WEB: bool = cfg!(all(feature = "web", target_arch = "wasm32"));
/// Whether the host is a Java handset's.
#[cfg(feature = "keys")]
pub(crate) const IS_MIDP: bool = cfg!(all(feature = "midp", target_arch = "wasm32"));
/// Whether a Java handset draws, and the engine has neither a frame nor decoded sprites.
pub(crate) const HANDSET_DRAWS: bool = cfg!(all(feature = "midp-graphics", target_arch = "wasm32"));

/// Makes a [`Game`](crate::Game) the one that this package runs.
///
/// dropfit chooses a host when it builds a package. In any other build this expands to nothing.
#[cfg(not(any(
    all(feature = "libretro", not(target_arch = "wasm32")),
    all(any(feature = "midp", feature = "web"), target_arch = "wasm32"),
)))]
#[macro_export]
macro_rules! export {
    ($game:ty) => {};
}
