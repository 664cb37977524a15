//! Puts an artifact and assets together as a device's package.
//!
//! A package is first described as [`Contents`]: plain data that says what goes in, and that is
//! cheap to make and to hash. Only a description that the cache has not seen is assembled.

mod assemble;
mod contents;
mod deflate;
mod file;
mod flaws;
mod icon;
mod image;
mod loose;
mod memory;
mod midlet;
mod names;
mod pack_writer;
mod packager;
mod parts;
mod served;
mod wanted;
pub mod web;
mod zip;

pub use assemble::{Measure, Package};
pub use contents::Contents;
use contents::{Content, Embedded, Keyed};
pub use file::File;
use image::Image;
pub use memory::Memory;
pub use midlet::descriptor;
pub use names::update as update_names;
pub use packager::{Assets, Packager, requirements};
pub use parts::{Breakdown, Part, PartKind, Parts};
