//! The Google Play Console's device catalog. Its columns differ by year, so they are found by name.

use std::sync::Arc;

use csv::{Reader, ReaderBuilder, StringRecord, Trim};

use super::device::{self, Device, Figure, MB, plain};
use super::entry::{Entry, MAX_ENTRIES};
use super::skip::Skip;
use super::source::Lines;
use crate::diagnostic::{Error, Place, Result, SourceFile};
use crate::load::{Screen, parse_size};

/// How many rows may stand above the header.
const MAX_TITLE_ROWS: usize = 20;
/// Less RAM than this is a fault in the catalog: Android never ran in it.
const MIN_RAM: u64 = 64 * MB;
/// How far a figure may lie above a power of two and still stand for it. Some exports count in
/// decimal units, in which 4 GiB is `4294MB` or `4.3GB`.
const DECIMAL_EXCESS_PERCENT: u64 = 8;

/// Where the header has each column that we read.
struct Columns {
    separator: u8,
    count: usize,
    brand: Option<usize>,
    manufacturer: Option<usize>,
    code: Option<usize>,
    model: Option<usize>,
    ram: Option<usize>,
    form_factor: Option<usize>,
    screens: usize,
}

pub fn read(file: &Arc<SourceFile>) -> Result<Vec<Entry>> {
    let fault = |at, message: &str, help: &str| {
        Error::input(Place { file: file.clone(), span: at..at }.error(message).help(help))
    };
    let (columns, reader) = header(&file.text).ok_or_else(|| {
        let message =
            "found no header with `Screen Sizes` and `Device`, `Model Code` or `Model Name`";
        fault(0, message, "export the Play Console's device catalog as CSV, with English headings")
    })?;

    let (mut entries, mut lines) = (Vec::new(), Lines::new(&file.text));
    for row in rows(reader).take(MAX_ENTRIES + 1) {
        // The reader counts the line ends before a row as part of it.
        let rest = &file.text[row.position().map_or(0, |it| it.byte() as usize)..];
        let start = file.text.len() - rest.trim_start_matches(['\r', '\n']).len();
        if columns.has_open_quote(&row) {
            let message = "a quote in this row is not closed, and swallows the rows after it";
            return Err(fault(start, message, "close the quote, or remove it"));
        }
        entries.push(columns.entry(&row, lines.at(start)));
    }
    Ok(entries)
}

/// The columns, and a reader of the rows below them, for whichever separator gives a header.
fn header(text: &str) -> Option<(Columns, Reader<&[u8]>)> {
    b",;\t|".iter().find_map(|&separator| {
        let mut reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(text.as_bytes());
        let top = reader.records().take(MAX_TITLE_ROWS + 1);
        let columns = top.flatten().find_map(|row| Columns::find(&row, separator))?;
        Some((columns, reader))
    })
}

/// The rows that hold anything. A flexible reader of valid text has no way to fail.
fn rows(reader: Reader<&[u8]>) -> impl Iterator<Item = StringRecord> {
    reader.into_records().flatten().filter(|row| row.iter().any(|cell| !cell.is_empty()))
}

impl Columns {
    fn find(header: &StringRecord, separator: u8) -> Option<Self> {
        let letters =
            |cell: &str| cell.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        let headings = Vec::from_iter(header.iter().map(letters));
        let column = |names: &[&str]| headings.iter().position(|it| names.contains(&it.as_str()));
        let columns = Self {
            separator,
            count: header.len(),
            brand: column(&["brand"]),
            manufacturer: column(&["manufacturer"]),
            code: column(&["device", "modelcode"]),
            model: column(&["modelname"]),
            ram: column(&["ramtotalmem", "ram"]),
            form_factor: column(&["formfactor"]),
            screens: column(&["screensizes", "screensize"])?,
        };
        columns.code.or(columns.model).map(|_| columns)
    }

    fn entry(&self, row: &StringRecord, line: usize) -> Entry {
        let cell = |column: Option<usize>| column.and_then(|it| row.get(it)).unwrap_or_default();
        let [brand, manufacturer, code, model, ram, form_factor] =
            [self.brand, self.manufacturer, self.code, self.model, self.ram, self.form_factor]
                .map(cell);

        // Google keys a device by brand and code. Exports without a brand need the model too.
        let identity = if brand.is_empty() || code.is_empty() {
            format!("{}/{code}/{model}", or(brand, manufacturer))
        } else {
            format!("{brand}/{code}")
        };
        let id = format!("{} {}", or(brand, manufacturer), or(code, model));
        let name = full_name(or(manufacturer, brand), or(model, code));
        let device = if !self.lines_up(row) {
            Err(Skip::Misaligned)
        } else if or(code, model).is_empty() {
            Err(Skip::NoName)
        } else {
            device(cell(Some(self.screens)), ram, form_factor)
        };
        Entry { form_factor: plain(form_factor), ..Entry::new(&identity, &id, &name, line, device) }
    }

    /// A cell may have several lines, but not if that upsets its row or they hold another.
    fn has_open_quote(&self, row: &StringRecord) -> bool {
        let holds_row = |cell: &str| cell.split(char::from(self.separator)).count() >= self.count;
        let mut long_cells = row.iter().filter(|cell| cell.contains(['\r', '\n']));
        long_cells.any(|cell| row.len() != self.count || holds_row(cell))
    }

    /// A row may lack its last cells, unless it may have been cut within one that we read.
    fn lines_up(&self, row: &StringRecord) -> bool {
        let last_read = self.ram.unwrap_or_default().max(self.screens);
        let is_whole = row.len() >= self.count || row.len() > last_read + 1;
        is_whole && row.iter().skip(self.count).all(str::is_empty)
    }
}

fn or<'a>(text: &'a str, fallback: &'a str) -> &'a str {
    if text.is_empty() { fallback } else { text }
}

/// Some models' names start with their maker's, and some don't.
fn full_name(maker: &str, model: &str) -> String {
    let has_maker = model.to_lowercase().starts_with(&maker.to_lowercase());
    if has_maker { model.to_owned() } else { format!("{maker} {model}") }
}

fn device(screens: &str, ram: &str, form_factor: &str) -> Result<Device, Skip> {
    let screens: Option<Vec<_>> = values(screens, &[';']).map(Screen::parse).collect();
    let screen = match screens.ok_or(Skip::Unreadable("Screen Sizes"))? {
        screens if screens.is_empty() => return Err(Skip::NoScreen),
        screens => device::narrowest(screens)?,
    };
    let ram = fitted_ram(ram)?;
    // The catalog puts the short side first, whichever way up the screen is used.
    let Screen { width, height } = screen;
    let landscape = Screen { width: width.max(height), height: width.min(height) };
    let (screen, touch, keypad) = match form_factor.to_lowercase().as_str() {
        "tv" | "google play games on pc" => (landscape, "none", true),
        "chromebook" => (landscape, "multi", true),
        "android automotive" => (landscape, "single", false),
        "wearable" => (screen, "single", false),
        _ => (screen, "multi", false),
    };
    Ok(Device {
        screen,
        touch: Some(touch),
        keypad: Some(keypad),
        midp: None,
        memory: ram.map(|ram| Figure::Estimated(ram / 16)),
        perf_tenths: match ram.unwrap_or_default() / MB {
            ..=1024 => 2500,
            1025..=4096 => 10_000,
            _ => 40_000,
        },
        ..Device::default()
    })
}

/// The least RAM in a cell such as `3618-7825MB`. The catalog gives what the kernel leaves, so the
/// next power of two is nearer to what the device has.
fn fitted_ram(cell: &str) -> Result<Option<u64>, Skip> {
    let unit = cell.trim_start_matches(|it: char| !it.is_alphabetic());
    let unit = or(unit.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default(), "MB");
    let bytes = |amount: &str| {
        let has_unit = amount.ends_with(char::is_alphabetic);
        let bytes = parse_size(&format!("{amount}{}", if has_unit { "" } else { unit }))?;
        (bytes / (100 + DECIMAL_EXCESS_PERCENT) * 100).checked_next_power_of_two()
    };
    let amounts: Option<Vec<_>> = values(cell, &[';', '-', '–']).map(bytes).collect();
    Ok(amounts.ok_or(Skip::Unreadable("RAM"))?.into_iter().filter(|&ram| ram >= MIN_RAM).min())
}

fn values<'a>(cell: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    cell.split(separators).map(str::trim).filter(|value| !value.is_empty())
}
