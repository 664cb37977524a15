//! The `[[asset]]` tables: how the files that a glob matches are treated.

use std::sync::Arc;

use super::catalog::Catalog;
use super::document::{Node, Parsed, Table};
use super::names::Name;
use super::quality::Quality;
use super::source::{Input, Source};
use super::values::{MAX_SIDE, Screen};

const MAX_PLACEHOLDER_FRAMES: u32 = 1000;

/// All that the rules say about one file. Where several set a key, the last one wins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rule {
    pub kind: Kind,
    /// The size of a sheet's cells.
    pub tile: Option<Screen>,
    /// The colour of a mask's walls.
    pub solid: Option<[u8; 3]>,
    /// The point of a sprite that lands where it is drawn, from its left and from its top.
    pub anchor: [Fraction; 2],
    /// Whether it stays a file of its own when the others go into an atlas.
    pub loose: bool,
    /// A font's pixels to the em, in the source art. Without it, a font is copied.
    pub font_size: Option<u32>,
    pub glyphs: Option<Arc<str>>,
    pub quality: Quality,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    #[default]
    Smooth,
    Pixel,
    Mask,
    Copy,
    Ignore,
}

const KINDS: [(&str, Kind); 5] = [
    ("smooth", Kind::Smooth),
    ("pixel", Kind::Pixel),
    ("mask", Kind::Mask),
    ("copy", Kind::Copy),
    ("ignore", Kind::Ignore),
];

/// A part of a length, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fraction(u32);

impl Fraction {
    const WHOLE: u32 = 1_000_000;

    fn new(part: f64) -> Self {
        Self((part * f64::from(Self::WHOLE)).round() as u32)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE)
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

/// Adds the placeholders that the rules declare, then applies each rule to the files it matches.
pub(super) fn apply(mut tables: Vec<Table>, catalog: &mut Catalog) {
    let declared: Vec<_> = tables.iter_mut().map(|table| add_placeholder(table, catalog)).collect();
    catalog.sources.sort_by(|a, b| a.path.cmp(&b.path));

    for (mut table, declared) in tables.into_iter().zip(declared) {
        let matched = match declared {
            Some(name) => (0..catalog.sources.len())
                .filter(|&id| is_of(&catalog.sources[id], &name))
                .collect(),
            None => catalog.select(&mut table, "match").unwrap_or_default(),
        };
        let kind = table.read("kind", |it| it.choice(&KINDS));
        let tile = table.read("tile", Node::screen);
        let solid = table.read("solid", Node::color);
        let anchor = table.read("anchor", anchor);
        let in_atlas = table.read("atlas", Node::flag);
        let font_size = table.read("font_size", |it| it.integer(1..=MAX_SIDE));
        let glyphs = table.read("glyphs", |it| it.exact_text().map(Arc::from));
        let quality = Quality::read(&mut table);
        table.finish();

        for id in matched {
            let rule = &mut catalog.sources[id].rule;
            *rule = Rule {
                kind: kind.unwrap_or(rule.kind),
                tile: tile.or(rule.tile),
                solid: solid.or(rule.solid),
                anchor: anchor.unwrap_or(rule.anchor),
                loose: in_atlas.map_or(rule.loose, |in_atlas| !in_atlas),
                font_size: font_size.or(rule.font_size),
                glyphs: glyphs.clone().or(rule.glyphs.take()),
                quality: quality.or(rule.quality),
            };
        }
    }
}

fn is_of(source: &Source, asset: &str) -> bool {
    Name::of(source).asset.eq_ignore_ascii_case(asset)
}

/// If the rule has a `placeholder`, gives the asset that it names, and stands in for that asset
/// unless it has been drawn.
fn add_placeholder(rule: &mut Table, catalog: &mut Catalog) -> Option<String> {
    let pattern = rule.require("match", Ok)?;
    let mut table = rule.table("placeholder")?;
    let size = table.require("size", Node::screen);
    let frames = table.read("frames", |it| it.integer(1..=MAX_PLACEHOLDER_FRAMES)).unwrap_or(1);
    table.finish();

    let is_plain = |path: &&str| path.split('/').all(super::is_file_name);
    let Some(path) = pattern.text().ok().filter(is_plain) else {
        rule.problems.push(
            pattern.expected("one plain path in a rule with a placeholder", "\"enemies/boss.png\""),
        );
        return Some(String::new());
    };
    let asset = Source::new(path.to_owned(), Input::File(path.into())).stem().to_owned();
    if let Some(size) = size.filter(|_| !catalog.sources.iter().any(|source| is_of(source, &asset)))
    {
        catalog.sources.extend((0..frames).map(|frame| {
            let path =
                if frames == 1 { format!("{asset}.png") } else { format!("{asset}_f{frame}.png") };
            Source::new(path, Input::Placeholder { size, frame, frames })
        }));
    }
    Some(asset)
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
