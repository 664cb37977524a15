//! Finds what would keep a package from starting, as far as that shows without running it.

mod names;
mod page;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Contents, Packager};
use crate::diagnostic::{Diagnostic, Place, Result, SourceFile};
use crate::plan::Settings;
use crate::platform::{PAGE, PackageFormat};
use crate::report::some_of;
use crate::store::Digest;

#[derive(Serialize, Deserialize)]
pub enum Flaw {
    /// There is a wasm module, and nothing to start it.
    NoPage { module: String, is_zipped: bool },
    /// The page names a file that the package lacks.
    LackingFile { path: String, page: SourceFile, span: Range<usize> },
    /// No script of the package has the names of these imports, though one from elsewhere may.
    LackingImports { module: String, names: Vec<String>, has_outside_script: bool },
    /// The artifact names files that a drop left out.
    Dropped { artifact: String, paths: Vec<String>, drop: String },
    /// The artifact names files that a new format renamed. Each is given by both its paths.
    Renamed { artifact: String, paths: Vec<[String; 2]> },
}

impl Packager<'_> {
    pub fn flaws(&self, settings: &Settings, contents: Contents) -> Result<Vec<Flaw>> {
        // A core finds its assets by number, and needs nothing else.
        if settings.assets.for_engine && contents.page.is_none() {
            return Ok(Vec::new());
        }
        let assets = names::loose_assets(self.project, settings);
        self.cache.record_or(Digest::of_our_work(("flaws", &contents, &assets)), || {
            // A one-file page has the files of a zip, but out of sight.
            let is_one_file = contents.format == PackageFormat::Html;
            let format = if is_one_file { PackageFormat::Zip } else { contents.format };
            let contents = Contents { format, ..contents };
            let files = self.plain_files(&contents)?.into_iter();
            let files = files.map(|it| if page::is_script(&it) { it.held() } else { Ok(it) });
            let (files, artifact) = (files.collect::<Result<Vec<_>>>()?, contents.artifact());

            let mut flaws = page::flaws(&contents, &files, &self.project.layout.root);
            let code =
                artifact.uncompressed().as_ref().unwrap_or(artifact).main.bytes(self.cache)?;
            flaws.extend(names::flaws(&artifact.main.name, &code, &assets, &files));
            Ok(flaws)
        })
    }
}

impl Flaw {
    /// A certain flaw is an error if the package `must_start` by itself. Any other may be meant for
    /// a host that we know nothing of.
    pub fn diagnostic(self, must_start: bool) -> Option<Diagnostic> {
        let graded = |is_error, message| Diagnostic { is_error, ..Diagnostic::error(message) };
        Some(match self {
            Self::NoPage { is_zipped: false, .. } if !must_start => return None,
            Self::NoPage { module, .. } => {
                graded(must_start, format!("{module} has no page to start it")).help(format!(
                    "set platform = \"web\", or ship a page with files.\"{PAGE}\" = \"PATH\"\n\
                     a module for another host can have package = \"raw\", and `smoke` to test it"
                ))
            }
            Self::LackingFile { path, page, span } => {
                graded(must_start, format!("{} names `{path}`, which the package lacks", page.name))
                    .at(&Place { file: Arc::new(page), span })
                    .help(format!("correct the name, or ship it with files.\"{path}\" = \"PATH\""))
            }
            Self::LackingImports { module, names, has_outside_script } => {
                let names = some_of(names);
                let message =
                    format!("{module} imports {names}, which no script of the package supplies");
                graded(must_start && !has_outside_script, message).help(
                    "ship the loader that was made for this module, or add the imports to yours\n\
                     if a script makes them as it runs, name them in a comment there",
                )
            }
            Self::Dropped { artifact, paths, drop } => {
                let paths = some_of(paths);
                let message =
                    format!("{artifact} names {paths}, which the drop `{drop}` leaves out");
                Diagnostic::warning(message).help(
                    "put the code that loads a file behind a feature of the drop, or list the file \
                     under `stub` in place of `assets`",
                )
            }
            Self::Renamed { artifact, paths } => {
                let [old, new] = [0, 1].map(|side| some_of(paths.iter().map(|it| &it[side])));
                Diagnostic::warning(format!("{artifact} names {old}, but the package has {new}")).help(
                    "load the new name, or keep the format; for a sound, keep_name = true keeps the name",
                )
            }
        })
    }
}
