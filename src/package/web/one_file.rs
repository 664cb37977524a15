//! The `html` format: a page with the other files of its package within it.

use base64::prelude::{BASE64_STANDARD, Engine};
use mime_guess::Mime;

use super::url;
use crate::diagnostic::Result;
use crate::package::File;
use crate::package::deflate::{self, Effort};
use crate::platform::PAGE;
use crate::store::Cache;

/// The page, followed by the other `files`. They are deflated, and then in Base64, so that the page
/// survives whatever treats it as text.
pub fn one_file(files: &[File], effort: Effort, cache: &Cache) -> Result<Vec<u8>> {
    let (page, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.path == PAGE);
    let mut html = page[0].bytes.clone();
    for file in others {
        let text = BASE64_STANDARD.encode(deflate::stream(file, effort, cache)?);
        let (url, kind) = (url(&file.path), kind(file));
        let attributes = format!("type=text/plain data-file=\"{url}\" data-type=\"{kind}\"");
        html.extend(format!("<script {attributes}>{text}</script>\n").bytes());
    }
    html.extend(format!("<script>{}</script>\n", include_str!("dist/unpack.js")).bytes());
    Ok(html)
}

/// What takes the place of a file's name in a tag of the page.
pub fn data_url(file: &File) -> String {
    format!("data:{};base64,{}", kind(file), BASE64_STANDARD.encode(&file.bytes))
}

fn kind(file: &File) -> Mime {
    mime_guess::from_path(&file.path).first_or_octet_stream()
}
