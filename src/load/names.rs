//! What file names mean: `hero_f0.png` and `hero_f1.png` are the frames of the one asset `hero`.

use std::collections::BTreeMap;

use super::catalog::{Catalog, Source, SourceId};
use crate::diagnostic::{Diagnostic, Problems};

/// What a game refers to by one name.
#[derive(Debug)]
pub struct Asset {
    /// A path without extension or frame number.
    pub name: String,
    pub kind: AssetKind,
    /// Its frames in order, or its only file.
    pub sources: Vec<SourceId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AssetKind {
    Sprite,
    Data,
}

impl Asset {
    /// The top-level folder that it lies in, or `""`.
    pub fn group(&self) -> &str {
        self.name.split_once('/').map_or("", |(folder, _)| folder)
    }
}

/// Gathers the sources into assets, in the order of their names.
pub fn group_assets(catalog: &Catalog, problems: &Problems) -> Vec<Asset> {
    let mut by_name: BTreeMap<&str, Vec<(Option<u32>, SourceId)>> = BTreeMap::new();
    for (id, source) in catalog.sources.iter().enumerate() {
        let (name, frame) = name_and_frame(source);
        by_name.entry(name).or_default().push((frame, id));
    }

    let assets = by_name.into_iter().map(|(name, mut frames)| {
        frames.sort();
        for pair in frames.windows(2) {
            let [first, second] = [0, 1].map(|at| &catalog.sources[pair[at].1].path);
            match (pair[0].0, pair[1].0) {
                (Some(a), Some(b)) if b - a == 1 => {}
                (Some(a), Some(b)) if b > a => problems.push(
                    Diagnostic::error(format!("frame {} is missing between {first} and {second}", a + 1))
                        .help("add it, or number the frames without a gap"),
                ),
                _ => problems.push(
                    Diagnostic::error(format!("{first} and {second} are both the asset `{name}`")).help(
                        format!("rename one, or add [[asset]] with match = {second:?} and kind = \"ignore\""),
                    ),
                ),
            }
        }
        let sources: Vec<_> = frames.into_iter().map(|(_, id)| id).collect();
        let is_sprite = catalog.sources[sources[0]].is_image();
        let kind = if is_sprite { AssetKind::Sprite } else { AssetKind::Data };
        Asset { name: name.to_owned(), kind, sources }
    });
    assets.collect()
}

fn name_and_frame(source: &Source) -> (&str, Option<u32>) {
    let stem = source.stem();
    let numbered = stem
        .rsplit_once('_')
        .filter(|_| source.is_image())
        .and_then(|(name, tag)| Some((name, Some(tag.strip_prefix(['f', 'F'])?.parse().ok()?))));
    numbered.unwrap_or((stem, None))
}
