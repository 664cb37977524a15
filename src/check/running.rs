//! What a measured device's game takes as it runs, then and now.

use std::fmt::{self, Display};

use super::DEFAULT_GROWTH;
use crate::load::Growth;
use crate::text::grouped;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Running {
    Memory([u64; 2]),
    Work([u64; 2]),
}

impl Running {
    pub fn has_changed(self) -> bool {
        let (Self::Memory([before, now]) | Self::Work([before, now])) = self;
        before != now
    }

    /// The limit that it has grown past, if any. One in bytes says nothing of work.
    pub fn outgrown(self, limit: Growth) -> Option<Growth> {
        let (limit, [before, now]) = match (self, limit) {
            (Self::Work(figures), Growth::Bytes(_)) => (DEFAULT_GROWTH, figures),
            (Self::Memory(figures) | Self::Work(figures), _) => (limit, figures),
        };
        (now.saturating_sub(before) > limit.allowance(before)).then_some(limit)
    }

    pub fn figures(self) -> String {
        let (unit, [before, now]) = match self {
            Self::Memory(figures) => ("bytes of memory", figures.map(grouped)),
            Self::Work(figures) => ("instructions a frame", figures.map(grouped)),
        };
        format!("{before} {unit} became {now}")
    }
}

/// As `+3.1% work`.
impl Display for Running {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, [before, now]) = match *self {
            Self::Memory(figures) => ("memory", figures),
            Self::Work(figures) => ("work", figures),
        };
        write!(f, "{:+.1}% {name}", 100.0 * (now as f64 / before.max(1) as f64 - 1.0))
    }
}
