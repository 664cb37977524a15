//! Each test writes a small project, runs the real binary on it, and reads what comes out.

mod assets;
#[cfg(target_os = "linux")]
mod boot;
mod cache;
mod cargo;
mod check;
#[path = "../browser/chromium.rs"]
#[allow(dead_code, reason = "part of it serves the tests of the sample")]
mod chromium;
mod compiled_in;
mod cores;
mod docs;
mod editors;
#[cfg(unix)]
mod engine_parts;
#[cfg(target_os = "linux")]
mod examples;
mod explain;
#[cfg(target_os = "linux")]
mod firmware;
mod fit;
mod fleets;
mod formats;
#[cfg(unix)]
mod glue;
#[cfg(unix)]
#[path = "../handset/mod.rs"]
mod handset;
mod help;
mod import;
mod init;
mod input;
#[cfg(unix)]
mod large;
mod levels;
mod measured;
#[cfg(unix)]
mod midlets;
mod new;
mod output;
mod packages;
mod parts;
#[cfg(target_os = "linux")]
mod play;
mod profiles;
#[cfg(unix)]
mod recovery;
#[cfg(unix)]
mod released;
#[cfg(unix)]
mod remote;
#[cfg(unix)]
mod replay;
mod scaling;
mod shards;
mod sharing;
#[cfg(target_os = "linux")]
mod shrink;
mod suggest;
mod support;
#[cfg(unix)]
mod timings;
mod web;
