//! The level editor's server. The scripts in `page/` are the editor.
//!
//! It holds no part of the level: the page has that, and sends all of it to be saved.

mod art;
mod device;
mod http;
mod import;
mod resize;
mod rewrite;
mod save;

use std::path::{Path, PathBuf};
use std::thread;

use serde_json::json;

pub use http::Server;

use crate::assets::Converter;
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{self, Inputs, Layout, resolve_path};
use art::Art;
use http::{Call, Reply};

/// Answers the page until the program is stopped.
pub fn serve(server: &Server, level: &Path, mut inputs: Inputs, console: &Console) -> Result<()> {
    let root = &inputs.project.layout.root.clone();
    thread::scope(|scope| {
        loop {
            let cache = inputs.project.layout.open_cache()?;
            let converter = Converter::new(&inputs.project, &cache, console)?;
            let (art, layout) = (Art::new(&inputs, &converter), &inputs.project.layout);
            // Asking for the project has it loaded again, since any of its files may have changed.
            let (call, loaded) = loop {
                let mut call = server.next();
                let reply = match call.route() {
                    (false, "project") => match reload(root, console) {
                        Ok(loaded) => break (call, loaded),
                        Err(error) => Err(error),
                    },
                    (false, "build") => {
                        scope.spawn(move || {
                            let built =
                                call.query().and_then(|it| device::build(root, &it, console));
                            call.answer(built);
                        });
                        continue;
                    }
                    _ => answer(&mut call, level, layout, &art),
                };
                call.answer(reply);
            };
            drop(art);
            drop(converter);
            inputs = loaded;
            call.answer(Ok(summary(&inputs)));
        }
    })
}

/// Fails too where the assets could not be converted, so that the last good project stays.
fn reload(root: &Path, console: &Console) -> Result<Inputs> {
    let inputs = load::inputs(root, Vec::new())?;
    Converter::new(&inputs.project, &inputs.project.layout.open_cache()?, console)?;
    Ok(inputs)
}

fn answer(call: &mut Call, level: &Path, layout: &Layout, art: &Art) -> Result<Reply> {
    match call.route() {
        (false, "level") => save::open(level, layout),
        (true, "level") => save::save(level, call.body()?, layout, art),
        (false, "facts") => art.facts(&call.query()?),
        (false, "sprite") => art.sprite(&call.query()?),
        (false, "shape") => art.shape(&call.query()?),
        (false, "plan") => device::plan(art.inputs, &call.query()?),
        (true, "import") => import::import(call.body()?, layout, art),
        (true, "resize") => resize::resize(&call.body()?, art),
        (_, path) => Ok(http::file(path)),
    }
}

fn summary(inputs: &Inputs) -> Reply {
    let devices = inputs
        .profiles
        .iter()
        .map(|it| json!({ "id": it.id, "screen": [it.screen.width, it.screen.height] }));
    let (assets, stamp) = art::list(&inputs.project);
    Reply::json(&json!({ "assets": assets, "stamp": stamp, "devices": Vec::from_iter(devices) }))
}

/// The file at `path` from the assets' folder, unless that or a link on the way leads out of it.
pub fn among_assets(layout: &Layout, path: impl AsRef<Path>) -> Result<PathBuf> {
    let file = resolve_path(&layout.assets, path.as_ref());
    // A link that leads nowhere is not resolved, but would be followed by a write.
    if file.starts_with(&layout.assets) && !file.ancestors().any(Path::is_symlink) {
        return Ok(file);
    }
    let error =
        Diagnostic::error(format!("{} leads out of the assets' folder", path.as_ref().display()));
    Err(Error::input(
        error.help("the editor writes only inside that folder, and follows no link out of it"),
    ))
}

fn refusal(message: impl Into<String>) -> Error {
    Error::input(Diagnostic::error(message))
}
