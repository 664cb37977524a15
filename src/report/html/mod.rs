//! The report as one page that makes no request. The scripts in `page/` draw it from `data.rs`.

mod data;

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::{CompressionLevel, compress_to_vec};

use self::data::Data;
use super::Report;

const TEMPLATE: &str = include_str!("page/index.html");

const STYLES: [&str; 5] = [
    include_str!("page/theme.css"),
    include_str!("page/widgets.css"),
    include_str!("page/lists.css"),
    include_str!("page/views.css"),
    include_str!("page/explorer.css"),
];

/// Each module comes after those that it imports.
const MODULES: [&str; 24] = [
    include_str!("page/text.js"),
    include_str!("page/address.js"),
    include_str!("page/limits.js"),
    include_str!("page/data.js"),
    include_str!("page/dom.js"),
    include_str!("page/listing.js"),
    include_str!("page/fields.js"),
    include_str!("page/widgets.js"),
    include_str!("page/picture.js"),
    include_str!("page/headline.js"),
    include_str!("page/faults.js"),
    include_str!("page/devices.js"),
    include_str!("page/tree.js"),
    include_str!("page/squarify.js"),
    include_str!("page/treemap.js"),
    include_str!("page/explorer.js"),
    include_str!("page/losses.js"),
    include_str!("page/device.js"),
    include_str!("page/compare.js"),
    include_str!("page/parts.js"),
    include_str!("page/matrix.js"),
    include_str!("page/drop.js"),
    include_str!("page/gallery.js"),
    include_str!("page/main.js"),
];

impl Report {
    /// The page, with the thumbnails that the reports' `folders` hold.
    ///
    /// The data travels deflated and in base 64, so no name in it can be taken for markup.
    pub fn html(&self, folders: &[&Path]) -> String {
        let json = serde_json::to_vec(&Data::new(self, folders)).expect("a report is plain data");
        let deflated = compress_to_vec(&json, CompressionLevel::DefaultLevel as u8);
        TEMPLATE
            .replace("{style}", &STYLES.concat())
            .replace("{script}", &script())
            .replace("{report}", &BASE64_STANDARD.encode(deflated))
    }
}

/// The modules as one. They then share a scope, so an import must keep its name and fit one line.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}
