//! How one device's build ended.

use std::sync::Arc;

use super::install::Missing;
use crate::diagnostic::{Error, Result};
use crate::fit::Fit;
use crate::load::Profile;
use crate::package::Measure;
use crate::plan::{Plan, Variant};

pub struct Built<'a> {
    pub profile: &'a Profile,
    pub plan: Plan,
    pub outcome: Outcome,
}

pub enum Outcome {
    Measured(Box<Fit>, Arc<Measure>),
    Skipped(Missing),
    Failed(Error),
}

impl Built<'_> {
    /// The variant and its package, if one fits.
    pub fn shipped(&self) -> Option<(&Variant, &Measure)> {
        match &self.outcome {
            Outcome::Measured(fit, measure) if fit.fits() => Some((&fit.variant, measure)),
            _ => None,
        }
    }

    /// The variant that the fit chose, and its package.
    pub fn measured(&self) -> Result<(&Variant, &Measure)> {
        match &self.outcome {
            Outcome::Measured(fit, measure) => Ok((&fit.variant, measure)),
            Outcome::Skipped(missing) => Err(missing.error(self.profile)),
            Outcome::Failed(error) => Err(error.clone()),
        }
    }
}
