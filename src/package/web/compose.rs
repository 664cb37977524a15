//! Puts a game into a page: the project's own, or ours.

use std::ops::Range;

use serde_json::json;

use super::template::{Outline, outline};
use super::{DEFLATED, Page, install, one_file, url};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::package::{Contents, File, deflate};
use crate::platform::{Glue, PAGE, PackageFormat, Start};
use crate::store::{Cache, Digest};

/// In a one-file page the game's script is packed like any other file, under this name.
const SCRIPT: &str = "dropfit.js";

impl Page {
    /// The other `files` of the package, with the page and all else that it brings.
    pub fn added_to(
        &self,
        mut files: Vec<File>,
        contents: &Contents,
        cache: &Cache,
    ) -> Result<Vec<File>> {
        let is_one_file = contents.format == PackageFormat::Html;
        let html = self.template.as_ref().map_or_else(|| self.own_template(), |it| it.text.clone());
        let outline = outline(&html);
        let place = self.place_of_game(&html, &outline)?;
        // An engine game asks for nothing but its module and its pack.
        let redirects = self.start != Start::Engine || files.len() > 2;
        if self.installable {
            files.extend(install::files(self, cache)?);
        }
        let all = Vec::from_iter(files.iter().map(|file| (&file.path, &file.bytes)));
        let build = format!("{:.8}", Digest::of((&html, self.script(), all)));

        let mut edits = Vec::new();
        for reference in &outline.references {
            let file = files.iter().find(|file| file.path == reference.path);
            edits.extend(file.map(|file| match is_one_file {
                true => (reference.span.clone(), one_file::data_url(file)),
                false => (reference.span.clone(), format!("{}?v={build}", url(&file.path))),
            }));
        }
        if is_one_file {
            let is_in_page = |path: &str| outline.references.iter().any(|it| it.path == path);
            files.retain(|file| file.asset.is_some() || !is_in_page(&file.path));
        }
        if self.installable {
            let head = outline.head.unwrap_or(place.start);
            edits.push((head..head, install::head(&build)));
        }

        let mut told = self.told(&files, contents, cache)?;
        told["build"] = build.into();
        if redirects || self.installable {
            let listed = files.iter().filter(|file| file.path != install::WORKER);
            told["files"] = listed.map(|file| self.shipped_url(&file.path)).collect();
        }
        let scripts = [
            redirects.then_some(include_str!("dist/redirect.js")),
            self.installable.then_some(include_str!("dist/install.js")),
            (!is_one_file).then_some(self.script()),
        ];
        let scripts = String::from_iter(scripts.into_iter().flatten());
        let markup = self.markup(&outline);
        edits.push((place, format!("{markup}{}<script>{scripts}</script>", told_script(told))));

        if is_one_file && self.start != Start::Own {
            files.push(File::new(SCRIPT, self.script().into(), false));
        }
        files.push(File::new(PAGE, edited(html, edits).into(), false));
        Ok(files)
    }

    fn own_template(&self) -> String {
        // Without an icon, a browser would ask for one that is not there.
        let icon = if self.installable { install::SMALL_ICON } else { "data:," };
        let html = include_str!("markup/page.html").replace("{icon}", icon);
        html.replace("{title}", &html_escape::encode_text(&self.title))
    }

    fn place_of_game(&self, html: &str, outline: &Outline) -> Result<Range<usize>> {
        let name = self.template.as_ref().map_or("the page", |it| &it.name);
        let (message, help) = match (&outline.markers[..], &self.start) {
            (_, Start::Own) if self.template.is_none() => (
                format!("dropfit does not know how to start {}", self.wasm),
                "it knows wasm-bindgen, miniquad and macroquad\n\
                 for any other module, write a page that loads it, and set page = \"web/index.html\"",
            ),
            ([marker], _) => return Ok(marker.clone()),
            ([], Start::Own) => {
                let place = outline.first_script.unwrap_or(html.len());
                return Ok(place..place);
            }
            ([], _) => {
                (format!("{name} has no place for the game"), "put <!-- dropfit --> in its body")
            }
            ([_, second, ..], _) => {
                let line = html[..second.start].matches('\n').count() + 1;
                (format!("{name}:{line} has a second <!-- dropfit -->"), "keep only one")
            }
        };
        Err(Error::input(Diagnostic::error(message).help(help)))
    }

    fn markup(&self, outline: &Outline) -> String {
        let canvas = match &self.start {
            Start::Own => return String::new(),
            Start::Engine => include_str!("markup/engine.html"),
            Start::Glue(_) if outline.has_canvas => "",
            Start::Glue(Glue::Miniquad { .. }) => include_str!("markup/miniquad.html"),
            Start::Glue(Glue::WasmBindgen { .. }) => include_str!("markup/bindgen.html"),
        };
        canvas.lines().chain(include_str!("markup/notice.html").lines()).map(str::trim).collect()
    }

    fn script(&self) -> &'static str {
        match &self.start {
            Start::Own => include_str!("dist/own.js"),
            Start::Engine if self.has_pads => include_str!("dist/pads.js"),
            Start::Engine => include_str!("dist/engine.js"),
            Start::Glue(Glue::Miniquad { .. }) => include_str!("dist/miniquad.js"),
            Start::Glue(Glue::WasmBindgen { .. }) => include_str!("dist/bindgen.js"),
        }
    }

    /// Most of what `scripts/dropfit.d.ts` describes.
    fn told(
        &self,
        files: &[File],
        contents: &Contents,
        cache: &Cache,
    ) -> Result<serde_json::Value> {
        let mut bytes = 0;
        for file in files {
            if self.ships_deflated(&file.path) {
                bytes += deflate::stream(file, contents.effort, cache)?.len();
            } else if file.path == self.wasm || self.pack.as_ref() == Some(&file.path) {
                bytes += file.bytes.len();
            }
        }
        let mut told =
            json!({ "name": self.name, "wasm": self.shipped_url(&self.wasm), "bytes": bytes });
        if let Some(pack) = &self.pack {
            told["pack"] = self.shipped_url(pack).into();
        }
        if let Start::Glue(Glue::Miniquad { script } | Glue::WasmBindgen { script }) = &self.start {
            told["glue"] = url(script).into();
        }
        if contents.format == PackageFormat::Html {
            told["blobs"] = serde_json::Value::Null;
        }
        Ok(told)
    }

    fn shipped_url(&self, path: &str) -> String {
        url(path) + if self.ships_deflated(path) { DEFLATED } else { "" }
    }
}

fn told_script(told: serde_json::Value) -> String {
    format!("<script>dropfit={}</script>", told.to_string().replace('<', "\\u003c"))
}

/// The `text` with each of its ranges, which do not overlap, replaced.
fn edited(mut text: String, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    for (range, replacement) in edits.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    text
}
