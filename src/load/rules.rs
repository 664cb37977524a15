//! The `[[asset]]` tables: how the files that a glob matches are treated.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::catalog::Catalog;
use super::document::{Node, Parsed, Table};
use super::level::has_level_format;
use super::model::ModelRule;
use super::placeholder::Placeholder;
use super::quality::Quality;
use super::rule::{AssetKind, CellColors, Fraction, Rule};
use super::source::{Medium, Source};
use super::values::MAX_SIDE;

const KINDS: [(&str, AssetKind); 7] = [
    ("smooth", AssetKind::Smooth),
    ("pixel", AssetKind::Pixel),
    ("mask", AssetKind::Mask),
    ("data", AssetKind::Data),
    ("level", AssetKind::Level),
    ("copy", AssetKind::Copy),
    ("ignore", AssetKind::Ignore),
];

/// Adds the placeholders that the rules declare, then applies each rule to the files it matches.
pub(super) fn apply(mut tables: Vec<Table>, catalog: &mut Catalog) {
    let mut placeholders = Vec::new();
    for rule in &mut tables {
        rule.require("match", Ok);
        placeholders.push(rule.table("placeholder").map(|table| Placeholder::read(rule, table)));
    }
    for placeholder in placeholders.iter().flatten().flatten() {
        if !catalog.sources.iter().any(|source| placeholder.covers(source)) {
            catalog.sources.extend(placeholder.sources());
        }
    }
    catalog.sources.sort_by(|a, b| a.path.cmp(&b.path));

    let mut converting_rules = Vec::new();
    for (mut table, placeholder) in tables.into_iter().zip(placeholders) {
        let matched: BTreeSet<_> = match placeholder {
            Some(placeholder) => (0..catalog.sources.len())
                .filter(|&id| placeholder.iter().any(|it| it.covers(&catalog.sources[id])))
                .collect(),
            None => catalog.select(&mut table, "match").unwrap_or_default(),
        };
        let kind = table.read("kind", |it| it.choice(&KINDS));
        let tile = table.read("tile", Node::screen);
        let solid = table.read("solid", Node::color);
        let anchor = table.read("anchor", anchor);
        let in_atlas = table.read("atlas", Node::flag);
        let font_size = table.read("font_size", |it| it.integer(1..=MAX_SIDE));
        let glyphs = table.read("glyphs", glyphs);
        let quality = Quality::read(&mut table);
        let model = table.table("model").map(ModelRule::read);
        let is_standalone = table.read("standalone", Node::flag);
        let cells = table.read("mask", cell_colors);
        let list = table.read("list", Node::string).map(Arc::from);
        let lacks = |is_meant: fn(&Source) -> bool| {
            !matched.is_empty() && !matched.iter().any(|&id| is_meant(&catalog.sources[id]))
        };
        if model.is_some() && lacks(|it| it.input.format().is_model()) {
            let error = table.place.error("this rule has `model`, but matches no model");
            table.problems.push(error.help("dropfit reads .obj, .gltf and .glb files"));
        }
        if cells.is_some() && lacks(|it| it.input.format().medium() == Medium::Image) {
            let error = table.place.error("this rule has `mask`, but matches no image");
            table.problems.push(error.help(format!("dropfit reads {}", Medium::Image.formats())));
        }
        if kind == Some(AssetKind::Level) && lacks(has_level_format) {
            let error = table.place.error("this rule has kind = \"level\", but matches no level");
            table
                .problems
                .push(error.help("a level is a .toml file, or a .tmx or .tmj file from Tiled"));
        }
        if quality != Quality::default() || tile.is_some() || font_size.is_some() {
            converting_rules.push((table.place.clone(), table.problems, matched.clone()));
        }
        table.finish();

        for id in matched {
            let kind =
                kind.filter(|it| *it != AssetKind::Level || has_level_format(&catalog.sources[id]));
            let rule = &mut catalog.sources[id].rule;
            *rule = Rule {
                kind: kind.unwrap_or(rule.kind),
                states_kind: kind.is_some() || rule.states_kind,
                tile: tile.or(rule.tile),
                solid: solid.or(rule.solid),
                anchor: anchor.unwrap_or(rule.anchor),
                states_anchor: anchor.is_some() || rule.states_anchor,
                loose: in_atlas.map_or(rule.loose, |in_atlas| !in_atlas),
                font_size: font_size.or(rule.font_size),
                glyphs: glyphs.clone().or(rule.glyphs.take()),
                quality: quality.or(rule.quality),
                model: model.map(|it| it.or(rule.model)).or(rule.model),
                is_standalone: is_standalone.unwrap_or(rule.is_standalone),
                cells: cells.or(rule.cells),
                list: list.clone().or(rule.list.take()),
            };
        }
    }

    for (place, problems, matched) in converting_rules {
        catalog.only_data(&matched, &place).into_iter().for_each(|it| problems.push(it));
    }
}

/// Line breaks and tabs only lay a long list out.
fn glyphs(node: &Node) -> Parsed<Arc<str>> {
    Ok(node.exact_text()?.replace(char::is_control, "").into())
}

fn cell_colors(node: &Node) -> Parsed<CellColors> {
    if !(1..=3).contains(&node.items().len()) {
        return Err(node.expected("one to three colours", "[\"#8a5a2b\", \"#555555\"]"));
    }
    let colors = node.items().iter().map(Node::color).collect::<Parsed<Vec<_>>>()?;
    Ok([0, 1, 2].map(|index| colors.get(index).copied()))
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
    let wrong = || node.expected("two parts from 0 to 1, or a name", "[0.5, 1] or \"bottom\"");
    let part = |node: &Node| node.score().ok().filter(|part| *part <= 1.0).ok_or_else(wrong);
    let point = match node.items() {
        [x, y] => [part(x)?, part(y)?],
        _ if node.text().is_ok() => node.choice(&NAMED)?,
        _ => return Err(wrong()),
    };
    Ok(point.map(Fraction::new))
}
