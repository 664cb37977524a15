//! The project file, `dropfit.toml`.

use std::collections::BTreeSet;
use std::path::Path;

use super::catalog::Catalog;
use super::class::{self, Class};
use super::document::{Node, Parsed, Table};
use super::drops::{self, Drop};
use super::gate::Gate;
use super::layout::Layout;
use super::level::{self, Level};
use super::model;
use super::recordings::RecordingGlob;
use super::rules;
use super::values::{MAX_SIDE, Screen};
use crate::diagnostic::Place;

pub struct Project {
    /// `None` stands for the crate's name.
    pub name: Option<String>,
    /// The game's name for players.
    pub title: Option<String>,
    pub layout: Layout,
    /// Which of the crate's targets to build, where it has several.
    pub artifact: Option<(String, Place)>,
    /// The shorter screen side that the art was drawn for. Without it, art is never scaled.
    pub art_side: Option<u32>,
    /// The size in world units of the picture that an engine game may change.
    pub bitmap: Option<Screen>,
    /// From the smallest up; never empty.
    pub classes: Vec<Class>,
    pub memory: Range,
    /// Whether `[levels]` gives that. The default suits handsets, and no chip.
    pub sets_memory_range: bool,
    pub speed: Range,
    /// The ladder: what comes first is missed least.
    pub drops: Vec<Drop>,
    pub catalog: Catalog,
    pub levels: Vec<Level>,
    /// The top-level folders of assets of which an engine game holds one at a time.
    pub scenes: BTreeSet<String>,
    pub(super) recordings: Vec<RecordingGlob>,
    /// Whether the `cargo` platform ships its images in atlases.
    pub uses_atlas: bool,
    pub atlas: Atlas,
    pub gate: Gate,
}

/// How atlases are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atlas {
    pub max_size: u32,
    /// The clear pixels between two frames.
    pub padding: u32,
    /// The times that each frame's edge is repeated around it.
    pub extrude: u32,
    pub trim: bool,
    pub power_of_two: bool,
}

impl Atlas {
    fn read(mut table: Table) -> Self {
        let power_of_two = table.read("power_of_two", Node::flag).unwrap_or(true);
        let max_size = table.read("max_size", |node| match node.integer(1..=8192_u32)? {
            size if power_of_two && !size.is_power_of_two() => {
                Err(node.expected("a power of two, unless power_of_two = false", "2048"))
            }
            size => Ok(size),
        });
        let atlas = Self {
            max_size: max_size.unwrap_or(2048),
            padding: table.read("padding", |node| node.integer(0..=64)).unwrap_or(2),
            extrude: table.read("extrude", |node| node.integer(0..=64)).unwrap_or(1),
            trim: table.read("trim", Node::flag).unwrap_or(true),
            power_of_two,
        };
        table.finish();
        atlas
    }
}

/// The values at which an axis is at level 0 and at level 10.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub full: f64,
    pub bare: f64,
}

impl Range {
    const MEMORY: Self = Self { full: (4 << 20) as f64, bare: (200 << 10) as f64 };
    const SPEED: Self = Self { full: 100.0, bare: 5.0 };

    fn read(mut table: Table, default: Self, parse: fn(&Node) -> Parsed<f64>) -> Self {
        let full = table.read("full", parse).unwrap_or(default.full);
        let bare = table.read("bare", parse).unwrap_or(default.bare);
        if full <= bare {
            let error = table.place.error(format!("`full` ({full}) must be above `bare` ({bare})"));
            table.problems.push(error.help("`full` is what a device needs to lose nothing"));
        }
        table.finish();
        Self { full, bare }
    }
}

impl Project {
    pub(super) fn read(root: &Path, file: &mut Table) -> Self {
        file.check_format();

        let mut game = file.table_or_empty("game");
        let name = game.read("name", Node::name);
        let title = game.read("title", Node::string);
        let layout = Layout::read(root, &mut game);
        let artifact = game.read("artifact", Node::located);
        let art_side = game.read("art_side", |node| node.integer(1..=MAX_SIDE));
        let bitmap = game.read("bitmap", Node::screen);
        let uses_atlas =
            game.read("layout", |node| node.choice(&[("files", false), ("atlas", true)]));
        let scenes = game.get("scenes").map_or(&[][..], Node::items);
        let recordings = game.list("recordings", RecordingGlob::read).unwrap_or_default();
        game.finish();

        let classes = class::read(file);

        let mut levels = file.table_or_empty("levels");
        let bytes = |node: &Node| node.size().map(|bytes| bytes as f64);
        let sets_memory_range = levels.get("memory").is_some();
        let memory = Range::read(levels.table_or_empty("memory"), Range::MEMORY, bytes);
        let speed = Range::read(levels.table_or_empty("speed"), Range::SPEED, Node::score);
        levels.finish();

        let (uses_atlas, atlas) =
            (uses_atlas == Some(true), Atlas::read(file.table_or_empty("atlas")));
        let mut catalog = Catalog::list(&layout, file.problems);
        rules::apply(file.tables("asset").collect(), &mut catalog);
        model::read_settings(&mut catalog, root, file.problems);
        catalog.finish(&classes, file.problems);
        let levels = level::read_all(&mut catalog, root, file.problems);
        let drops = drops::read(file, &catalog);
        let scenes = scenes
            .iter()
            .filter_map(|it| file.problems.check(catalog.folders(it)))
            .flatten()
            .collect();
        levels
            .iter()
            .filter_map(|it| it.split_art(&catalog, &scenes))
            .for_each(|it| file.problems.push(it));
        Self {
            name,
            title,
            layout,
            artifact,
            art_side,
            bitmap,
            classes,
            memory,
            sets_memory_range,
            speed,
            drops,
            catalog,
            levels,
            scenes,
            recordings,
            uses_atlas,
            atlas,
            gate: Gate::read(root, file.table_or_empty("check")),
        }
    }
}
