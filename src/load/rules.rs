//! The `[[asset]]` tables: how the files that a glob matches are treated.

use super::catalog::Catalog;
use super::document::{Node, Parsed, Table};

/// All that the rules say about one file. Where several set a key, the last one wins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rule {
    pub kind: Kind,
    /// The point of a sprite that lands where it is drawn, from its left and from its top.
    pub anchor: [Fraction; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    #[default]
    Smooth,
    Copy,
    Ignore,
}

/// A part of a length, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fraction(u32);

impl Fraction {
    const WHOLE: u32 = 1_000_000;

    fn new(part: f64) -> Self {
        Self((part * f64::from(Self::WHOLE)).round() as u32)
    }

    /// This part of `length`, rounded half up.
    pub fn of(self, length: u32) -> u32 {
        let whole = u64::from(Self::WHOLE);
        ((u64::from(length) * u64::from(self.0) + whole / 2) / whole) as u32
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Self::new(0.5)
    }
}

pub(super) fn apply(mut table: Table, catalog: &mut Catalog) {
    const KINDS: [(&str, Kind); 3] =
        [("smooth", Kind::Smooth), ("copy", Kind::Copy), ("ignore", Kind::Ignore)];

    table.require("match", |_| Ok(()));
    let matched = catalog.select(&mut table, "match").unwrap_or_default();
    let kind = table.read("kind", |node| node.choice(&KINDS));
    let anchor = table.read("anchor", anchor);
    table.finish();

    for id in matched {
        let rule = &mut catalog.sources[id].rule;
        rule.kind = kind.unwrap_or(rule.kind);
        rule.anchor = anchor.unwrap_or(rule.anchor);
    }
}

fn anchor(node: &Node) -> Parsed<[Fraction; 2]> {
    const NAMED: [(&str, [f64; 2]); 9] = [
        ("top-left", [0.0, 0.0]),
        ("top", [0.5, 0.0]),
        ("top-right", [1.0, 0.0]),
        ("left", [0.0, 0.5]),
        ("center", [0.5, 0.5]),
        ("right", [1.0, 0.5]),
        ("bottom-left", [0.0, 1.0]),
        ("bottom", [0.5, 1.0]),
        ("bottom-right", [1.0, 1.0]),
    ];
    let part = |node: &Node| {
        let wrong = || node.expected("two parts from 0 to 1, or a name", "[0.5, 1] or \"bottom\"");
        node.score().ok().filter(|part| *part <= 1.0).ok_or_else(wrong)
    };
    let point = match node.items() {
        [x, y] => [part(x)?, part(y)?],
        _ => node.choice(&NAMED)?,
    };
    Ok(point.map(Fraction::new))
}
