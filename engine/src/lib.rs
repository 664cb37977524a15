//! A small `no_std` runtime that hides the platform from a game built by dropfit.
//!
//! A game implements [`Game`] and names itself with [`export!`]. It is stepped
//! [`STEPS_PER_SECOND`] times a second whatever the frame rate, learns about the device from a
//! [`Context`], and draws each frame on a [`Canvas`].
//!
//! ```
//! use dropfit_engine::{Action, Canvas, Color, Context, Fixed, Game};
//!
//! struct Lamp {
//!     lit: bool,
//! }
//!
//! impl Game for Lamp {
//!     const STAMP: u32 = 0; // `art::STAMP` in a game that dropfit builds
//!
//!     fn start(_: &mut Context) -> Self {
//!         Self { lit: false }
//!     }
//!
//!     fn step(&mut self, context: &mut Context) {
//!         self.lit ^= context.input.pressed(Action::Fire);
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas, context: &Context) {
//!         let screen = &context.screen;
//!         canvas.rect(screen.bounds(), Color::BLACK);
//!         if self.lit {
//!             canvas.circle(screen.at(Fixed::ZERO, Fixed::ZERO), screen.px(100), Color::WHITE);
//!         }
//!     }
//! }
//!
//! dropfit_engine::export!(Lamp);
//! ```

#![no_std]

#[cfg(any(test, feature = "harness"))]
extern crate std;

mod clock;
mod graphics;
#[cfg(feature = "harness")]
pub mod harness;
#[doc(hidden)]
pub mod host;
mod input;
#[cfg(feature = "keys")]
mod keys;
mod level;
mod mask;
mod menu;
mod numbers;
#[allow(dead_code, reason = "the tool compiles this file too, and only it writes packs")]
mod pack;
mod resources;
mod runtime;
mod screen;
mod sound;
mod storage;
mod tape;
#[cfg(test)]
mod testing;
mod vector;

pub use clock::{Clock, STEPS_PER_SECOND};
pub use graphics::{Align, Canvas, Color, DrawList, DrawListOf, Label, Lettering, TextStyle};
pub use input::{Action, Controller, Controls, Input, MAX_POINTERS};
#[cfg(feature = "keys")]
pub use keys::{Bindings, Button, Key, MAX_PADS};
pub use level::{Level, LevelObject, Parameters};
pub use mask::{Mask, mask_words};
pub use menu::{Menu, MenuEvent, MenuStyle};
pub use numbers::{Fixed, Rng};
pub use resources::{Data, Group, Resources, Sprite};
pub use runtime::{Content, Context, Game, LoadError, Runtime, Tuning};
pub use screen::{Point, Rect, Screen};
pub use sound::{SAMPLE_RATE, Sound};
pub use storage::{STORAGE_BYTES, Save, Storage};
pub use tape::{StoreError, Tape};
pub use vector::Vector;
