//! Numbers, paths and columns as people read them.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

/// `65536` as `65,536`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `-1024` as `-1,024`.
pub fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { "-" } else { "" }, grouped(number.unsigned_abs()))
}

/// `1 device`, `2 devices`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `path` from `base` if it lies below it, with forward slashes on every system.
pub fn relative(path: &Path, base: &Path) -> String {
    let path = path.strip_prefix(base).unwrap_or(path);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Windows takes these names of files for devices of its own, whatever follows the first dot.
pub fn is_reserved_by_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let port = stem.strip_suffix(|it: char| it.is_ascii_digit());
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

/// `text` with no control code, which could start a line or command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// The runs of letters, digits and underscores, as names in code are.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Lines up `rows` under their headings.
pub fn table<const N: usize>(
    columns: [(&str, Align); N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let heading = columns.map(|(heading, _)| heading.to_owned());
    let rows: Vec<[String; N]> =
        std::iter::once(heading).chain(rows).map(|row| row.map(|cell| printable(&cell))).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).fold(0, Ord::max));

    let mut table = String::new();
    for row in &rows {
        let mut line = String::new();
        let cells = row.iter().zip(widths).zip(columns);
        // A column with no heading and no text is left out.
        for ((cell, width), (_, align)) in cells.filter(|((_, width), _)| *width > 0) {
            let padding = " ".repeat(width - cell.width());
            line += &match align {
                Align::Left => format!("{cell}{padding}  "),
                Align::Right => format!("{padding}{cell}  "),
            };
        }
        table += line.trim_end();
        table.push('\n');
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!([0, 999, 1000, 1_048_076].map(grouped), ["0", "999", "1,000", "1,048,076"]);
    }

    #[test]
    fn wide_letters_line_up_and_control_codes_stay_text() {
        let rows = [["携帯", "5"], ["a\nb", "1,000"]].map(|row| row.map(String::from));
        let table = table([("id", Align::Left), ("n", Align::Right)], rows);
        assert_eq!(table, "id        n\n携帯      5\na\u{fffd}b   1,000\n");
    }
}
