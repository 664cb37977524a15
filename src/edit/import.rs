//! Copies a dropped model into the assets, with the files that it names, and mends their paths.
//!
//! The model becomes `FOLDER/NAME.obj`, and its parts go into `FOLDER/NAME/`.

use std::collections::BTreeMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::art::Art;
use super::http::Reply;
use super::{among_assets, refusal};
use crate::assets::model::{Model, Staged};
use crate::assets::{Folder, Fonts, scene};
use crate::diagnostic::Result;
use crate::load::{Format, Layout, SETTINGS_SUFFIX, is_file_name, links};
use crate::store::write_file;
use crate::text::is_reserved_by_windows;

const ESCAPED_IN_URIS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Deserialize)]
pub struct Import {
    /// The asset that it is to be, with its folder.
    name: String,
    /// Its own path among the `files`.
    model: String,
    /// All that was dropped, in base 64.
    files: BTreeMap<String, String>,
}

/// The files that are to be written beside the model.
struct Parts<'a> {
    dropped: &'a BTreeMap<String, Vec<u8>>,
    folder: &'a str,
    /// By their names in that folder, each with its path among the dropped ones.
    taken: BTreeMap<String, (&'a str, Vec<u8>)>,
    missing: Vec<String>,
}

pub fn import(Import { name, model, files }: Import, layout: &Layout, art: &Art) -> Result<Reply> {
    let is_plain = |it: &str| is_file_name(it) && !is_reserved_by_windows(it) && !it.contains('.');
    if !name.split('/').all(is_plain) {
        return Err(refusal(
            "a name is made of letters, digits, `-` and `_`, with `/` after its folder",
        ));
    }
    let decoded = files.into_iter().map(|(path, it)| Ok((path, BASE64_STANDARD.decode(it)?)));
    let dropped = decoded
        .collect::<Result<BTreeMap<_, _>, base64::DecodeError>>()
        .map_err(|it| refusal(it.to_string()))?;
    let (format, extension) =
        (Format::of(&model), model.rsplit('.').next().unwrap_or_default().to_lowercase());
    let bytes = dropped
        .get(&model)
        .filter(|_| format.is_model())
        .ok_or_else(|| refusal("drop an OBJ, glTF or GLB file"))?;

    let [path, settings, folder] = [&format!(".{extension}"), SETTINGS_SUFFIX, ""]
        .map(|it| among_assets(layout, format!("{name}{it}")));
    let (path, settings, folder) = (path?, settings?, folder?);
    if art.asset(&name).is_ok() || [&path, &settings, &folder].iter().any(|it| it.exists()) {
        return Err(refusal(format!("the assets have a `{name}` already; choose another name")));
    }

    let (taken, missing) = Default::default();
    let mut parts = Parts { dropped: &dropped, folder: links::file_name(&name), taken, missing };
    let bytes = if format == Format::Obj {
        parts.mend_text(&model, bytes, true)
    } else {
        parts.mend_gltf(&model, bytes)
    };
    if let Err(reason) =
        Model::read(&bytes, format, &parts).and_then(|it| Staged::new(it, Default::default()))
    {
        let problem =
            json!({ "problem": format!("cannot use {model}: {reason}"), "missing": parts.missing });
        return Ok(Reply { status: 422, ..Reply::json(&problem) });
    }
    for (name, (_, bytes)) in &parts.taken {
        write_file(&folder.join(name), bytes, false)?;
    }
    // A level has each turn that it uses rendered, so more views would only cost bytes.
    write_file(&settings, b"views = 1\n", false)?;
    write_file(&path, &bytes, false)?;
    Ok(Reply::json(&json!({ "name": name })))
}

impl Parts<'_> {
    /// The new name of what `link` means in the dropped file `origin`, if that was dropped too.
    fn take(&mut self, origin: &str, link: &str, is_library: bool) -> Option<String> {
        // Of the files with its name, it is the one whose folders agree furthest.
        let steps = |path: &str| {
            Vec::from_iter(path.rsplit(['/', '\\']).filter(|it| *it != ".").map(str::to_lowercase))
        };
        let wanted = steps(&format!("{}/{link}", origin.rsplit_once('/').unwrap_or_default().0));
        let likeness = |path| steps(path).iter().zip(&wanted).take_while(|(a, b)| a == b).count();
        let found = self
            .dropped
            .iter()
            .filter(|(path, _)| likeness(path) > 0)
            .max_by_key(|(path, _)| likeness(path));
        let Some((path, bytes)) = found else {
            self.missing.push(links::file_name(link).to_owned());
            return None;
        };
        if let Some((name, _)) = self.taken.iter().find(|(_, (it, _))| it == path) {
            return Some(name.clone());
        }
        let bytes = if is_library { self.mend_text(path, bytes, false) } else { bytes.clone() };
        let (stem, extension) =
            links::file_name(path).rsplit_once('.').unwrap_or((links::file_name(path), "bin"));
        let plain = |text: &str| {
            text.replace(|it: char| !it.is_alphanumeric() && it != '_', "-")
                .trim_matches('-')
                .to_owned()
        };
        let (stem, extension) =
            (plain(stem), if is_library { "mtl".to_owned() } else { plain(extension) });
        let names = (1..).map(|it| {
            if it == 1 { format!("{stem}.{extension}") } else { format!("{stem}_{it}.{extension}") }
        });
        let is_free =
            |name: &String| !self.taken.keys().any(|it| it.to_lowercase() == name.to_lowercase());
        let name =
            names.filter(|it| is_file_name(it) && !is_reserved_by_windows(it)).find(is_free)?;
        self.taken.insert(name.clone(), (path, bytes));
        Some(name)
    }

    /// An OBJ names material libraries in the parts' folder, and those name textures beside them.
    fn mend_text(&mut self, path: &str, bytes: &[u8], is_model: bool) -> Vec<u8> {
        let (text, mut mended, mut done) = (links::text(bytes), String::new(), 0);
        let named = if is_model {
            Vec::from_iter(links::in_obj(&text))
        } else {
            Vec::from_iter(links::in_mtl(&text))
        };
        for link in named {
            let Some(name) = self.take(path, link, is_model) else { continue };
            let start = links::offset_in(&text, link);
            mended += &text[std::mem::replace(&mut done, start + link.len())..start];
            mended += &if is_model { format!("{}/{name}", self.folder) } else { name };
        }
        (mended + &text[done..]).into()
    }

    fn mend_gltf(&mut self, path: &str, bytes: &[u8]) -> Vec<u8> {
        let chunks =
            links::gltf_chunks(bytes).filter(|_| !links::all(Path::new(path), bytes).is_empty());
        let Some((Ok(mut json), binary)) =
            chunks.map(|(json, binary)| (serde_json::from_str::<Value>(&json), binary))
        else {
            return bytes.to_vec();
        };
        for list in ["buffers", "images"] {
            for item in json.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
                let link = item["uri"].as_str().and_then(links::path_of_uri);
                if let Some(name) = link.and_then(|it| self.take(path, &it, false)) {
                    item["uri"] =
                        utf8_percent_encode(&format!("{}/{name}", self.folder), ESCAPED_IN_URIS)
                            .to_string()
                            .into();
                }
            }
        }
        if bytes.starts_with(links::GLB_MAGIC) {
            scene::glb_file(&json, binary)
        } else {
            format!("{json:#}\n").into()
        }
    }
}

impl Folder for Parts<'_> {
    fn fonts(&self) -> &Fonts {
        static NONE: Fonts = Fonts::NONE;
        &NONE
    }

    fn linked(&self, path: &str) -> Option<Vec<u8>> {
        Some(self.taken.get(path.strip_prefix(self.folder)?.strip_prefix('/')?)?.1.clone())
    }
}
