//! What the page is told. `page/data.js` describes the fields.
//!
//! Whatever many devices or packages have in common is listed once, and named by its position.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::fit::Limit;
use crate::load::BudgetOn;
use crate::package::{Part, PartKind, Parts};
use crate::plan::{Levels, Reason};
use crate::report::effects::Effect;
use crate::report::{Report, Row, Saves, Status, thumbnails};

/// The most bytes of thumbnails in a page.
const THUMBNAIL_BYTES: usize = 2 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Data<'a> {
    game: Option<&'a str>,
    verdict: String,
    caveats: Vec<String>,
    drops: &'a [String],
    effects: Vec<(&'a String, &'a Effect)>,
    faults: Vec<Vec<Device<'a>>>,
    variants: Vec<Vec<Device<'a>>>,
    losses: Vec<Losses<'a>>,
    saves: Vec<Vec<(&'a String, &'a Saves)>>,
    packages: Vec<Package<'a>>,
    parts: Vec<(PartKind, &'a str)>,
    thumbnails_left_out: usize,
    outdated_screenshots: Vec<&'a str>,
}

type Losses<'a> = Vec<(&'a str, Reason)>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Device<'a> {
    id: &'a str,
    name: Option<&'a str>,
    screen: Option<&'a str>,
    class: &'a str,
    status: Status,
    levels: Levels,
    dropped: usize,
    saves: usize,
    package: Option<usize>,
    bytes: Option<u64>,
    budget: Option<u64>,
    budget_on: BudgetOn,
    memory: Option<u64>,
    memory_limit: Option<u64>,
    work: Option<u64>,
    work_limit: Option<u64>,
    fps: Option<u64>,
    min_fps: Option<u64>,
    over: Option<Limit>,
    largest: &'a [Part],
    fault: Option<String>,
}

#[derive(Serialize)]
struct Package<'a> {
    path: Option<&'a str>,
    bytes: u64,
    parts: Vec<usize>,
    sizes: Vec<u64>,
    unpacked: Option<Vec<u64>>,
    thumbnail: Option<String>,
}

/// How a row refers to its package.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PackageKey<'a> {
    Shipped(&'a str),
    Rejected(&'a str),
    /// A report of dropfit 0.1.0 has no key for a package that was over a limit, so the id of the
    /// device stands for one.
    Unrecorded(&'a str),
}

/// What devices refer to by position.
#[derive(Default)]
struct Shared<'a> {
    losses: List<Losses<'a>>,
    saves: List<&'a BTreeMap<String, Saves>>,
    packages: List<(PackageKey<'a>, u64)>,
}

impl<'a> Data<'a> {
    pub fn new(report: &'a Report, folders: &[&Path]) -> Self {
        let (mut shared, mut parts) = (Shared::default(), List::default());
        let [faults, variants] = [report.faults(), report.variants()].map(|groups| {
            let mut device = |row| Device::new(row, &mut shared);
            groups.into_iter().map(|rows| rows.into_iter().map(&mut device).collect()).collect()
        });
        let packages = shared.packages.items.into_iter();
        let mut packages = Vec::from_iter(
            packages.map(|(key, bytes)| Package::new(report, key, bytes, &mut parts)),
        );
        Self {
            game: report.game.as_deref(),
            verdict: report.verdict(),
            caveats: report.caveats(),
            drops: &report.drops,
            effects: report.effects.iter().collect(),
            faults,
            variants,
            losses: shared.losses.items,
            saves: shared.saves.items.into_iter().map(Vec::from_iter).collect(),
            thumbnails_left_out: illustrate(&mut packages, folders),
            outdated_screenshots: report.with_outdated_screenshots(folders),
            packages,
            parts: parts.items,
        }
    }
}

impl<'a> Device<'a> {
    fn new(row: &'a Row, shared: &mut Shared<'a>) -> Self {
        let losses = row.dropped.iter().map(|it| (&*it.name, it.reason)).collect();
        let key = match (&row.package, &row.rejected) {
            (Some(path), _) => PackageKey::Shipped(path),
            (_, Some(key)) => PackageKey::Rejected(key),
            _ => PackageKey::Unrecorded(&row.id),
        };
        Self {
            id: &row.id,
            name: row.name.as_deref(),
            screen: row.screen.as_deref(),
            class: &row.class,
            status: row.status,
            levels: row.levels,
            dropped: shared.losses.position(losses),
            saves: shared.saves.position(&row.saves),
            package: row.image.or(row.bytes).map(|bytes| shared.packages.position((key, bytes))),
            bytes: row.counted_bytes(),
            budget: row.budget,
            budget_on: row.budget_on,
            memory: row.memory,
            memory_limit: row.memory_limit,
            work: row.work,
            work_limit: row.work_limit,
            fps: row.fps,
            min_fps: row.min_fps,
            over: row.over,
            largest: &row.largest,
            fault: row.fault(),
        }
    }
}

impl<'a> Package<'a> {
    fn new(
        report: &'a Report,
        key: PackageKey<'a>,
        bytes: u64,
        all_parts: &mut List<(PartKind, &'a str)>,
    ) -> Self {
        let (path, stored, unpacked) = match key {
            PackageKey::Shipped(path) => {
                (Some(path), report.parts.get(path), report.unpacked_parts.get(path))
            }
            PackageKey::Rejected(key) => {
                (None, report.rejected_parts.get(key), report.unpacked_parts.get(key))
            }
            PackageKey::Unrecorded(_) => (None, None, None),
        };
        // A part may compress to nothing, and a zip's own headers are nothing once it is unpacked.
        let names = stored.into_iter().chain(unpacked).flat_map(Parts::iter);
        let names = BTreeSet::from_iter(names.map(|(kind, name, _)| (kind, name)));
        let sizes =
            |parts: &Parts| names.iter().map(|&(kind, name)| parts.bytes(kind, name)).collect();
        Self {
            path,
            bytes,
            parts: names.iter().map(|&name| all_parts.position(name)).collect(),
            sizes: stored.map(sizes).unwrap_or_default(),
            unpacked: unpacked.map(sizes),
            thumbnail: None,
        }
    }
}

/// Gives `packages` their thumbnails, or an even sample of them if there is no room for all.
/// Returns how many are left out.
fn illustrate(packages: &mut [Package], folders: &[&Path]) -> usize {
    let found =
        packages.iter_mut().filter_map(|it| Some((thumbnails::read(it.path?, folders)?, it)));
    let found = Vec::from_iter(found);
    let all = found.iter().map(|(png, _)| png.len()).sum::<usize>();
    let (mut room, mut left_out) = (THUMBNAIL_BYTES, found.len());
    for (png, package) in found.into_iter().step_by(all.div_ceil(THUMBNAIL_BYTES).max(1)) {
        if let Some(rest) = room.checked_sub(png.len()) {
            package.thumbnail = Some(BASE64_STANDARD.encode(png));
            (room, left_out) = (rest, left_out - 1);
        }
    }
    left_out
}

/// A list that holds each item once.
struct List<T> {
    items: Vec<T>,
    positions: HashMap<T, usize>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), positions: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> List<T> {
    /// Where `item` is, after adding it if it is new.
    fn position(&mut self, item: T) -> usize {
        *self.positions.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
