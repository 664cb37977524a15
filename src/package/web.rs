//! The `web` platform: a page, a wasm module and its pack, side by side or all within the page.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_double_quoted_attribute as escaped;

use super::pak::{self, Pak};
use super::{Content, Edition, File, Packager, zip};
use crate::compile::Artifact;
use crate::diagnostic::Result;
use crate::store::Cache;

pub const PAGE: &str = "index.html";
const TEMPLATE: &str = include_str!("../../engine/src/host/web/page.html");
const SCRIPT: &str = include_str!("../../engine/src/host/web/page.js");

pub fn contents(packager: &Packager, edition: Edition, module: Artifact) -> Vec<Content> {
    let name = packager.name();
    let page = TEMPLATE.replace("{name}", &escaped(name)).replace("{script}", SCRIPT);
    vec![
        Content::Text { path: PAGE.to_owned(), text: shortened(&page) },
        Content::Artifact { path: format!("{name}.wasm"), artifact: module },
        Content::Pak { path: pak::path(name), pak: Pak::describe(packager, edition) },
    ]
}

/// Our own page, without its indentation and its lines of comment.
fn shortened(page: &str) -> String {
    let is_comment =
        |line: &str| line.starts_with("//") || line.starts_with("/**") || line.starts_with('*');
    let lines = page.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The page with the other `files` in it, deflated.
pub fn single_file(files: &[File], cache: &Cache) -> Result<Vec<u8>> {
    let (page, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.path == PAGE);
    let mut html = page[0].bytes.clone();
    for file in others {
        let text = BASE64_STANDARD.encode(zip::stream(file, false, cache)?);
        let id = escaped(&file.path);
        html.extend(format!("<script type=\"text/plain\" id=\"{id}\">{text}</script>\n").bytes());
    }
    Ok(html)
}
