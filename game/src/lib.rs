//! Winter Five.
#![no_std]
