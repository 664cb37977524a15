//! Gathers the frames and views that share a name into assets.

use std::collections::BTreeMap;

use super::catalog::Catalog;
use super::name::Name;
use super::source::{Medium, Source, SourceId};
use crate::diagnostic::{Diagnostic, Problems};

/// What a game refers to by one name.
#[derive(Debug)]
pub struct Asset {
    /// A path without extension, frame or angle.
    pub name: String,
    pub medium: Medium,
    /// Whether only levels refer to it, so that code has no name for it.
    pub is_for_level: bool,
    /// The sources of each view's frames, in order, by its angle clockwise from straight up.
    pub views: BTreeMap<Option<u32>, Vec<SourceId>>,
}

impl Asset {
    /// The top-level folder that it lies in, or `""`.
    pub fn group(&self) -> &str {
        self.name.split_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn sources(&self) -> impl Iterator<Item = SourceId> {
        self.views.values().flatten().copied()
    }

    /// The source whose rule stands for all of them.
    pub fn first(&self) -> SourceId {
        self.sources().next().expect("an asset is made from its sources")
    }
}

/// Gathers the `wanted` sources into assets, in the order of their names. Those that only levels use
/// come last, so that editing a level changes the number of no other.
pub fn group_assets(
    catalog: &Catalog,
    wanted: fn(&Source) -> bool,
    problems: &Problems,
) -> Vec<Asset> {
    let sources = || catalog.sources.iter().enumerate().filter(|(_, source)| wanted(source));
    let mut namesakes: BTreeMap<&str, usize> = BTreeMap::new();
    for (_, source) in sources() {
        *namesakes.entry(Name::of(source).asset).or_default() += 1;
    }
    let mut members: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (id, source) in sources() {
        let Name { asset, angle, frame } = Name::of(source);
        // `theme.wav` and `theme.ogg` are two assets, which only their extensions tell apart.
        let needs_extension = source.medium() != Medium::Image && namesakes[asset] > 1;
        members
            .entry(if needs_extension { &source.path } else { asset })
            .or_default()
            .push((angle, frame, id));
    }

    let assets = members.into_iter().map(|(name, mut members)| {
        members.sort();
        for &[(angle, frame, id), (next_angle, next_frame, next_id)] in members.array_windows() {
            let [path, next_path] = [id, next_id].map(|id| catalog.sources[id].path.as_str());
            match (frame, next_frame) {
                _ if angle != next_angle && angle.is_some() => {}
                (Some(a), Some(b)) if angle == next_angle && b - a == 1 => {}
                (Some(a), Some(b)) if angle == next_angle && b > a => problems.push(
                    Diagnostic::error(format!(
                        "frame {} is missing between {path} and {next_path}",
                        a + 1
                    ))
                    .help("add it, or number the frames without a gap"),
                ),
                _ => problems.push(clash([path, next_path], &format!("the asset `{name}`"))),
            }
        }
        let mut views: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(angle, _, id) in &members {
            views.entry(angle).or_default().push(id);
        }
        let first = &catalog.sources[members[0].2];
        Asset {
            name: name.to_owned(),
            medium: first.medium(),
            is_for_level: first.is_for_level(),
            views,
        }
    });
    let mut assets = Vec::from_iter(assets);
    assets.sort_by_key(|it| it.is_for_level);
    assets
}

/// The error for two sources that would both become `result`.
pub fn clash(mut paths: [&str; 2], result: &str) -> Diagnostic {
    paths.sort();
    let [first, second] = paths;
    let pattern = toml::Value::from(globset::escape(second));
    Diagnostic::error(format!("{first} and {second} would both be {result}")).help(format!(
        "rename one, or leave one out in dropfit.toml:\n[[asset]]\nmatch = {pattern}\nkind = \"ignore\""
    ))
}
