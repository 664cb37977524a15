//! Tables for more devices than anyone reads one by one: a row for each variant.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::table::{NOTHING, drop_names, sizes};
use super::{Report, Row, Status, group_by};
use crate::text::Align::{Left, Right};
use crate::text::{self, counted, grouped};

const HINT: &str = "--each lists every device";

/// The `ok` devices by variant, and then every other device by name.
pub(super) fn sizes_table(report: &Report) -> String {
    let having = |wanted: &'static [Status]| {
        report.devices.iter().filter(move |row| wanted.contains(&row.status))
    };
    let variants = variants(having(&[Status::Ok, Status::Planned]));
    let columns = [
        ("devices", Right),
        ("class", Left),
        ("drops", Right),
        ("bytes", Right),
        ("budget", Right),
        ("packages", Right),
        ("such as", Left),
    ];
    let rows = variants.iter().map(|rows| {
        let packages = BTreeSet::from_iter(rows.iter().filter_map(|row| row.package.as_ref()));
        [
            grouped(rows.len() as u64),
            rows[0].class.clone(),
            rows[0].dropped.len().to_string(),
            range(rows, Row::counted_bytes),
            range(rows, |row| row.budget),
            grouped(packages.len() as u64),
            examples(rows),
        ]
    });

    let mut sections = Vec::new();
    if !variants.is_empty() {
        sections.push(text::table(columns, rows));
    }
    if having(&[Status::OverBudget]).next().is_some() {
        sections.push(sizes(having(&[Status::OverBudget])));
    }
    let stopped = having(&[Status::Failed, Status::Skipped]);
    for rows in group_by(stopped, |row| (row.status, &row.message)) {
        let (count, why) = (counted(rows.len(), "device"), rows[0].message.as_deref());
        let ids = wrapped(rows.iter().map(|row| text::printable(&row.id)));
        let why = text::printable(why.unwrap_or(NOTHING));
        sections.push(format!("{count} {}: {why}\n{ids}", rows[0].status));
    }
    sections.push(totals(report, variants.len()));
    sections.join("\n")
}

pub(super) fn plan_table(report: &Report) -> String {
    let variants = variants(&report.devices);
    let columns = [
        ("devices", Right),
        ("class", Left),
        ("budget", Right),
        ("such as", Left),
        ("drops", Left),
    ];
    let rows = variants.iter().map(|rows| {
        [
            grouped(rows.len() as u64),
            rows[0].class.clone(),
            range(rows, |row| row.budget),
            examples(rows),
            drop_names(rows[0]),
        ]
    });
    let (devices, count) = (counted(report.devices.len(), "device"), variants.len());
    format!("{}\n{devices} in {}; {HINT}\n", text::table(columns, rows), counted(count, "variant"))
}

/// The rows with one class and one set of drops: by class, and then the fullest game first.
pub(super) fn variants<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<Vec<&'a Row>> {
    let names = |row: &'a Row| Vec::from_iter(row.dropped.iter().map(|drop| &drop.name));
    let mut variants = group_by(rows, |row| (&row.class, names(row)));
    variants.sort_by_key(|rows| {
        let class = &rows[0].class;
        // By length first, so that R10 follows R9.
        (class.len(), class, rows[0].dropped.len(), Reverse(rows.len()))
    });
    variants
}

fn totals(report: &Report, variants: usize) -> String {
    let mut statuses = group_by(&report.devices, |row| row.status);
    statuses.sort_by_key(|rows| rows[0].status as u8);
    let counts = statuses.iter().map(|it| format!("{} {}", grouped(it.len() as u64), it[0].status));
    format!(
        "{}: {}; {} in {}; {HINT}\n",
        counted(report.devices.len(), "device"),
        Vec::from_iter(counts).join(", "),
        counted(variants, "variant"),
        counted(report.packages().len(), "package"),
    )
}

/// From the least to the greatest `value`, where `None` is no limit.
fn range(rows: &[&Row], value: impl Fn(&Row) -> Option<u64>) -> String {
    let values = BTreeSet::from_iter(rows.iter().map(|row| value(row)));
    let mut numbers = values.iter().flatten().copied().map(grouped);
    match (numbers.next(), numbers.next_back()) {
        (None, _) => NOTHING.into(),
        (Some(least), _) if values.contains(&None) => format!("{least}..unlimited"),
        (Some(least), Some(greatest)) => format!("{least}..{greatest}"),
        (Some(only), None) => only,
    }
}

fn examples(rows: &[&Row]) -> String {
    const SHOWN: usize = 2;
    let ids = rows.iter().take(SHOWN).map(|row| row.id.as_str());
    Vec::from_iter(ids.chain((rows.len() > SHOWN).then_some("…"))).join(", ")
}

/// Indented lines of `words`.
fn wrapped(words: impl Iterator<Item = String>) -> String {
    const WIDTH: usize = 100;
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => line.extend([" ", &word]),
            None => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n") + "\n"
}
