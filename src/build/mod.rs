//! Runs the pipeline for many devices at once, with the fit asking it for measurements.

mod builder;
mod code;
mod costs;
mod device;
mod explanation;
mod firmware;
mod install;
mod measurer;
mod outcome;
mod playable;
mod publish;
mod speed;
mod tuning;

pub use builder::Builder;
pub use costs::{Bytes, NOISE, Saving};
pub use explanation::Explanation;
pub use outcome::{Built, Outcome};
pub use tuning::StepSaving;
