//! Finds the assets that an artifact names, and that a drop or a new format took from its package.

use std::collections::{BTreeMap, HashMap, HashSet};

use aho_corasick::AhoCorasick;

use super::Flaw;
use crate::load::Project;
use crate::package::{File, loose};
use crate::plan::Settings;

/// A shorter name could stand in any code by chance.
const SHORTEST_NAME: usize = 5;

/// A source that a game would load by its name.
#[derive(Hash)]
pub struct LooseAsset<'a> {
    /// From the assets' folder.
    source: &'a str,
    /// Where the package has it, if nothing becomes of it.
    path: String,
    /// The drop that leaves it out.
    drop: Option<&'a str>,
}

pub fn loose_assets<'a>(project: &'a Project, settings: &Settings) -> Vec<LooseAsset<'a>> {
    let assets = &settings.assets;
    if assets.for_engine || assets.is_embedded {
        return Vec::new();
    }
    let sources = project.catalog.sources.iter().enumerate();
    let loose = sources.filter(|(id, it)| {
        it.is_first_of_its_file() && !assets.exclude.contains(id) && !loose::is_packed(project, *id)
    });
    let loose = loose.map(|(id, source)| {
        let mut drops = assets.drops.iter().map(|&drop| &project.drops[drop]);
        LooseAsset {
            source: &source.path,
            path: format!("{}{}", project.layout.assets_in_package, source.path),
            drop: drops.find(|drop| drop.assets.contains(&id)).map(|drop| drop.name.as_str()),
        }
    });
    loose.collect()
}

/// `code` is the file of the name `artifact`.
pub fn flaws(artifact: &str, code: &[u8], assets: &[LooseAsset], files: &[File]) -> Vec<Flaw> {
    let shipped = HashSet::from_iter(files.iter().map(|file| file.path.as_str()));
    let lacking = assets.iter().filter(|asset| !shipped.contains(asset.path.as_str()));
    let named = named_in(code, &Vec::from_iter(lacking.map(|it| it.path.as_str())), &shipped);
    let new_paths: HashMap<_, _> =
        files.iter().filter_map(|file| Some((file.asset.as_deref()?, &file.path))).collect();
    let (mut dropped, mut renamed) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for LooseAsset { source, path, drop } in assets.iter().filter(|it| named.contains(&*it.path)) {
        match (drop, new_paths.get(source)) {
            (Some(drop), _) => dropped.entry(*drop).or_default().push(path.clone()),
            (None, Some(&new)) => renamed.push([path.clone(), new.clone()]),
            (None, None) => {}
        }
    }
    let artifact = || artifact.to_owned();
    let dropped = dropped.into_iter().map(|(drop, paths)| Flaw::Dropped {
        artifact: artifact(),
        paths,
        drop: drop.to_owned(),
    });
    let renamed =
        (!renamed.is_empty()).then(|| Flaw::Renamed { artifact: artifact(), paths: renamed });
    dropped.chain(renamed).collect()
}

/// Those of `paths` of which `code` spells out an end that no `shipped` path could account for.
/// Nothing marks where a string starts in code, so `star.wav` may be the end of `bigstar.wav`.
fn named_in<'a>(code: &[u8], paths: &[&'a str], shipped: &HashSet<&str>) -> HashSet<&'a str> {
    let ends =
        Vec::from_iter(paths.iter().flat_map(|&path| ends(path).map(move |end| (path, end))));
    let finder = AhoCorasick::new(ends.iter().map(|(_, end)| end));
    let found = finder.iter().flat_map(|finder| finder.find_overlapping_iter(code));
    let found: HashSet<_> = found.map(|it| ends[it.pattern()]).collect();
    let telling = found.into_iter().filter(|(_, end)| !shipped.iter().any(|it| it.contains(end)));
    telling.map(|(path, _)| path).collect()
}

/// The file's name with ever more of its folders, since a game may join them as it runs.
fn ends(path: &str) -> impl Iterator<Item = &str> {
    let ends = path.rmatch_indices('/').map(|(slash, _)| &path[slash + 1..]).chain([path]);
    ends.filter(|end| end.len() >= SHORTEST_NAME && end.contains(['.', '/']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_only_where_nothing_else_could_be_meant() {
        let shipped = HashSet::from(["art/day/sky.png", "art/bigstar.wav"]);
        let paths = ["art/hum.wav", "art/night/sky.png", "art/star.wav", "art/level"];
        let named = |code: &str| Vec::from_iter(named_in(code.as_bytes(), &paths, &shipped));
        assert_eq!(named("day/sky.pngbigstar.wavlevel"), [""; 0]);
        assert_eq!(named("…hum.wav…"), ["art/hum.wav"]);
        assert_eq!(named("night/sky.png"), ["art/night/sky.png"]);
        assert_eq!(named("art/star.wav"), ["art/star.wav"]);
    }
}
