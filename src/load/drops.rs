//! The `[[drop]]` tables: what a device can do without.

use std::collections::BTreeSet;

use super::cargo_settings::{self, CargoSetting};
use super::catalog::Catalog;
use super::document::{Node, Table};
use super::quality::Quality;
use super::rule::AssetKind;
use super::source::{Medium, Source, SourceId};
use crate::diagnostic::{Diagnostic, Place};

const MAX_DROPS: usize = 1000;

/// A drop's position on the ladder.
pub type DropId = usize;

#[derive(Clone, Debug, Default)]
pub struct Drop {
    pub name: String,
    /// Of its table.
    pub place: Option<Place>,
    pub axes: Vec<Axis>,
    /// It is made wherever the device lacks this.
    pub unless: Option<Capability>,
    /// The Cargo features that it turns off.
    pub features: Vec<(String, Place)>,
    /// What it changes in the Cargo profile.
    pub cargo: Vec<CargoSetting>,
    /// The other drops that are made with it, because their features need one of these.
    pub takes: BTreeSet<DropId>,
    /// The files that it leaves out.
    pub assets: BTreeSet<SourceId>,
    /// The files that it replaces with silence or a clear image.
    pub stub: BTreeSet<SourceId>,
    pub quality: Quality,
    /// The files whose quality it lowers; `None` for all.
    pub only: Option<BTreeSet<SourceId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    Memory,
    Speed,
    Size,
}

impl Axis {
    pub(super) const NAMES: [(&str, Self); 3] =
        [("memory", Self::Memory), ("speed", Self::Speed), ("size", Self::Size)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Capability {
    Touch,
    MultiTouch,
    Keypad,
    Tilt,
    Sound,
    FullAlpha,
    /// The game can read and write the pixels of its frame.
    Pixels,
}

impl Capability {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(_, capability)| capability)
    }

    /// As `unless` spells it.
    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, it)| *it == self).map_or("", |(name, _)| name)
    }

    const NAMES: [(&str, Self); 7] = [
        ("touch", Self::Touch),
        ("multi-touch", Self::MultiTouch),
        ("keypad", Self::Keypad),
        ("tilt", Self::Tilt),
        ("sound", Self::Sound),
        ("alpha", Self::FullAlpha),
        ("pixels", Self::Pixels),
    ];
}

pub(super) fn read(file: &mut Table, catalog: &Catalog) -> Vec<Drop> {
    let mut drops = Vec::new();
    for table in file.tables("drop") {
        if drops.len() == MAX_DROPS {
            let error = table.place.error(format!("there are more than {MAX_DROPS} drops"));
            table.problems.push(error.help("join some: one drop can name many features and files"));
            break;
        }
        drops.push(Drop::read(table, catalog, &drops));
    }
    drops
}

impl Drop {
    pub fn shares_a_feature(&self, other: &Self) -> bool {
        self.features.iter().any(|(name, _)| other.features.iter().any(|(it, _)| it == name))
    }

    /// Whether it takes out code that a MIDlet would be refused for.
    pub fn is_for_pixels(&self) -> bool {
        self.unless == Some(Capability::Pixels)
    }

    pub fn changes_code(&self) -> bool {
        !self.features.is_empty() || !self.cargo.is_empty()
    }

    pub fn changes_assets(&self) -> bool {
        !self.assets.is_empty() || !self.stub.is_empty() || self.quality != Quality::default()
    }

    /// The warning for a drop that may leave code looking for a file as it runs. A level does without
    /// what it loses, so a file that is `in_a_level` does not count.
    pub(super) fn orphaned_code(
        &self,
        in_a_level: impl Fn(SourceId) -> bool,
    ) -> Option<Diagnostic> {
        let is_orphaning =
            self.features.is_empty() && !self.assets.iter().all(|&it| in_a_level(it));
        let place = self.place.as_ref().filter(|_| is_orphaning)?;
        let warning =
            place.warning(format!("the drop `{}` removes files but no feature", self.name));
        Some(warning.help(
            "code that still loads them will not find them: list them in `stub`, or name its feature in `features`",
        ))
    }

    fn read(mut table: Table, catalog: &Catalog, earlier: &[Self]) -> Self {
        let name = table.require("name", |node| {
            let name = node.string()?;
            if name.is_empty() {
                return Err(node.expected("a name", "\"trees\""));
            }
            if earlier.iter().any(|drop| drop.name.eq_ignore_ascii_case(&name)) {
                let error = node.place.error(format!("there is already a drop named `{name}`"));
                return Err(error.help("rename one of them, or join them"));
            }
            Ok(name)
        });
        let unless = table.read("unless", |node| node.choice(&Capability::NAMES));
        let default_axes = if unless.is_some() { vec![] } else { vec![Axis::Size] };
        let drop = Self {
            name: name.unwrap_or_default(),
            place: Some(table.place.clone()),
            axes: table.list("axes", |node| node.choice(&Axis::NAMES)).unwrap_or(default_axes),
            unless,
            features: table.list("features", Node::located).unwrap_or_default(),
            cargo: table.table("cargo").map_or_else(Vec::new, cargo_settings::read),
            takes: BTreeSet::new(),
            assets: catalog.select(&mut table, "assets").unwrap_or_default(),
            stub: catalog.select(&mut table, "stub").unwrap_or_default(),
            quality: Quality::read(&mut table),
            only: catalog.select(&mut table, "only"),
        };

        drop.check(&table, catalog);
        table.finish();
        drop
    }

    fn check(&self, table: &Table, catalog: &Catalog) {
        let Table { place, problems, .. } = table;
        let name = &self.name;
        if self.features.is_empty()
            && !self.quality.keeps_name()
            && (self.quality.image_format.is_some() || self.quality.sound_format.is_some())
        {
            problems.push(place.warning(format!("the drop `{name}` renames files but turns off no feature")).help(
                "code cannot tell which name to load: add keep_name = true, set the format in an [[asset]] rule, or name a feature",
            ));
        }
        let mut stubs = self.stub.iter().map(|&id| &catalog.sources[id]);
        if let Some(source) = stubs.find(|it| !matches!(it.medium(), Medium::Image | Medium::Sound))
        {
            let error =
                place.error(format!("the drop `{name}` cannot make a stub of {}", source.path));
            problems.push(error.help(remedy_for_stub(source)));
        }
        if let Some(warning) = self.only.as_ref().and_then(|only| catalog.only_data(only, place)) {
            problems.push(warning);
        }
    }

    /// Whether the quality that this drop sets is in force for `source`.
    pub fn lowers(&self, source: SourceId) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&source))
    }
}

fn remedy_for_stub(source: &Source) -> String {
    if let Some(setting) = source.input.format().setting_to_convert() {
        return format!("set {setting} for it in an [[asset]] rule, or leave it out with `assets`");
    }
    match source.foreign_medium() {
        Some(medium @ (Medium::Image | Medium::Sound)) => format!(
            "dropfit cannot write {} files: save it as {}, or leave it out with `assets`",
            source.extension(),
            if medium == Medium::Image { "PNG" } else { medium.formats() },
        ),
        _ if source.rule.kind == AssetKind::Copy => {
            "its [[asset]] rule has kind = \"copy\": change that, or take it out of `stub`".into()
        }
        _ => "narrow `stub` to images and sounds".into(),
    }
}
