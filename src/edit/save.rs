//! Opens and saves the level's file.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::art::Art;
use super::http::Reply;
use super::{among_assets, rewrite};
use crate::diagnostic::{Error, Problems, Result, SourceFile};
use crate::load::{Layout, LevelFile, SourceText};
use crate::store::{Digest, write_file};
use crate::text;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Deserialize)]
pub struct Save {
    /// The file as the page opened it. An object's `origin` counts in this.
    base: String,
    /// Of the file as the page last opened or saved it.
    version: String,
    level: Value,
}

pub fn open(path: &Path, layout: &Layout) -> Result<Reply> {
    let SourceText(file) = LevelFile::text(path, &layout.root).map_err(Error::input)?;
    let (name, version) = (text::relative(path, &layout.assets), version(&file.text));
    Ok(Reply::json(
        &json!({ "name": name, "base": file.text, "version": version, "level": read(file)? }),
    ))
}

pub fn save(
    path: &Path,
    Save { base, version: expected, level }: Save,
    layout: &Layout,
    art: &Art,
) -> Result<Reply> {
    let file =
        |text: &str| SourceFile { name: text::relative(path, &layout.root), text: text.to_owned() };
    let text = rewrite::level(&base, &read(file(&base))?, &level)?;
    for object in read(file(&text))?["objects"].as_array().into_iter().flatten() {
        object["asset"].as_str().map(|it| art.asset(it)).transpose()?;
    }

    let path = &among_assets(layout, path)?;
    let on_disk = LevelFile::text(path, &layout.root).ok().map(|it| it.0.text);
    if on_disk.as_deref().is_none_or(|it| version(it) != expected) {
        let conflict = json!({ "problem": "the file has changed on disk", "text": text });
        return Ok(Reply { status: 409, ..Reply::json(&conflict) });
    }
    if on_disk.as_ref() != Some(&text) {
        let has_mark =
            std::fs::read(path).is_ok_and(|it| it.starts_with(BYTE_ORDER_MARK.as_bytes()));
        write_file(
            path,
            [if has_mark { BYTE_ORDER_MARK } else { "" }, &text].concat().as_bytes(),
            false,
        )?;
    }
    Ok(Reply::json(&json!({ "version": version(&text) })))
}

fn read(file: SourceFile) -> Result<Value> {
    let problems = Problems::default();
    let level = LevelFile::read(SourceText(file), &problems);
    problems.finish().map(|_| json!(level))
}

fn version(text: &str) -> String {
    Digest::of_bytes(text.as_bytes()).to_string()
}
