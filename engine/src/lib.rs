//! The dropfit runtime.
#![no_std]

pub mod pack;
