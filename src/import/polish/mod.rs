//! J2ME Polish's device database: `devices.xml`, and the files beside it that devices inherit from.

mod database;
mod xml;

use std::path::Path;
use std::sync::Arc;

use super::device::{self, Device, Figure, MB};
use super::entry::{Entry, MAX_ENTRIES};
use super::skip::Skip;
use crate::diagnostic::{Diagnostic, Result, SourceFile};
use crate::load::{Screen, parse_size};
use database::{Database, Lineage};

/// `file` is the text at `path`.
pub fn read(
    file: &Arc<SourceFile>,
    path: &Path,
    root: &Path,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Entry>> {
    let database = Database::read(file, path, root, warnings)?;
    let entries = database.devices().take(MAX_ENTRIES + 1).map(|(identifier, definition)| {
        let device = match identifier {
            "" => Err(Skip::NoName),
            _ => database.lineage(identifier, definition).and_then(|it| device(&it)),
        };
        Entry::new(identifier, identifier, &identifier.replace('/', " "), definition.line, device)
    });
    Ok(entries.collect())
}

fn device(lineage: &Lineage) -> Result<Device, Skip> {
    let screen = screen(lineage)?;
    let heap = if lineage.get("HeapSize").is_some() { "HeapSize" } else { "TotalMemory" };
    let heap = limit(lineage, heap)?;
    let is_early = is_first_generation(lineage);
    let bits = match number(lineage, "BitsPerPixel")? {
        None => number(lineage, "Colors")?.and_then(u64::checked_ilog2).map(u64::from),
        bits => bits,
    };
    let bits = bits.filter(|it| (1..=32).contains(it)).map(Figure::Stated);
    let blends =
        number(lineage, "AlphaLevels")?.map(|levels| levels > 2).or(is_early.then_some(false));
    let (perf_tenths, min_fps) = speed(screen, heap, is_early);
    Ok(Device {
        screen,
        // The default of 24 would double the heap that its images are thought to take.
        color_bits: bits.or(is_early.then_some(Figure::Estimated(16))),
        alpha: blends.map(|blends| if blends { "full" } else { "binary" }),
        touch: lineage.has_pointer().then_some("single"),
        keypad: None,
        midp: Some(midp(lineage)),
        memory: heap.map(Figure::Stated),
        perf_tenths,
        min_fps: Some(min_fps),
        budget: limit(lineage, "MaxJarSize")?,
    })
}

fn screen(lineage: &Lineage) -> Result<Screen, Skip> {
    let sizes = ["ScreenSize", "FullCanvasSize", "CanvasSize"].into_iter();
    let mut sizes = sizes.filter_map(|name| Some((name, lineage.get(name)?)));
    let (name, size) = sizes.next().ok_or(Skip::NoScreen)?;
    device::narrowest([Screen::parse(size).ok_or(Skip::Unreadable(name))?])
}

fn number(lineage: &Lineage, name: &'static str) -> Result<Option<u64>, Skip> {
    lineage.get(name).map(|text| text.parse().map_err(|_| Skip::Unreadable(name))).transpose()
}

/// A size in bytes, unless there is no fixed one.
fn limit(lineage: &Lineage, name: &'static str) -> Result<Option<u64>, Skip> {
    let is_open =
        |text: &str| ["dynamic", "unlimited"].iter().any(|it| text.eq_ignore_ascii_case(it));
    let Some(text) = lineage.get(name).filter(|text| !is_open(text)) else { return Ok(None) };
    let bytes = parse_size(text).filter(|&bytes| i64::try_from(bytes).is_ok());
    Ok(Some(bytes.ok_or(Skip::Unreadable(name))?).filter(|&bytes| bytes > 0))
}

/// The value of the key `midp`. JTWI, MSA and WIPI 2 each hold MIDP 2.0.
fn midp(lineage: &Lineage) -> &'static str {
    if has_platform(lineage, &["midp/2", "midp/3", "jtwi", "msa", "wipi/2"]) {
        "2.0"
    } else if has_platform(lineage, &["midp/1"]) {
        "1.0"
    } else {
        "none"
    }
}

fn has_platform(lineage: &Lineage, names: &[&str]) -> bool {
    let platforms = lineage.get("JavaPlatform").unwrap_or_default().to_lowercase();
    names.iter().any(|name| platforms.contains(name))
}

/// Whether it has MIDP 1 or DoJa, and nothing newer.
fn is_first_generation(lineage: &Lineage) -> bool {
    has_platform(lineage, &["midp/1", "doja"]) && midp(lineage) != "2.0"
}

/// Its `perf` in tenths, and the frames a second that a plain game reaches with that. Makers matched
/// the processor to the screen. The steps are few, as each can cost compiles.
fn speed(screen: Screen, heap: Option<u64>, is_early: bool) -> (u32, u32) {
    const STEPS: [(u32, u32); 7] = [(2, 4), (3, 5), (5, 8), (8, 10), (12, 12), (16, 12), (20, 12)];
    let step = match screen.shorter_side() {
        ..176 => 2,
        176..240 => 3,
        240..320 => 4,
        320..480 => 5,
        480.. => 6,
    };
    STEPS[step - usize::from(is_early) - usize::from(heap.is_some_and(|heap| heap < MB))]
}
