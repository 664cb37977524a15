//! The files in the assets' folder, each as it was when the run first looked at it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use foldhash::HashMap;

use super::read::Fonts;
use super::refuse_lfs_pointer;
use crate::diagnostic::{Context, Error, Result};
use crate::load::{Catalog, Format, Project};
use crate::store::{Digest, read_unchanged};

pub struct Files<'a> {
    root: &'a Path,
    catalog: &'a Catalog,
    /// A file is hashed only once it is needed, since one that is ignored may be of any size.
    digests: HashMap<&'a Path, OnceLock<Result<Digest>>>,
    fonts: OnceLock<Result<Fonts>>,
}

impl<'a> Files<'a> {
    pub fn new(project: &'a Project) -> Self {
        let digests = project.catalog.files.iter().map(|path| (path.as_path(), OnceLock::new()));
        Self {
            root: &project.layout.root,
            catalog: &project.catalog,
            digests: digests.collect(),
            fonts: OnceLock::new(),
        }
    }

    pub fn digest(&self, path: &Path) -> Result<Digest> {
        self.digests[path].get_or_init(|| Digest::of_file(path).cannot("read", path)).clone()
    }

    /// Reads a file, which must still be what its digest says.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        refuse_lfs_pointer(path, self.root)?;
        read_unchanged(path, self.digest(path)?)
    }

    /// The file that the relative path `link` names, when it is written in the file `origin`.
    pub fn linked(&self, origin: &Path, link: &str) -> Option<&'a Path> {
        self.catalog.linked(origin, link)
    }

    pub fn font_paths(&self) -> impl Iterator<Item = &'a Path> {
        let paths = self.catalog.files.iter().map(PathBuf::as_path);
        paths.filter(|path| Format::of(path) == Format::Font)
    }

    pub fn fonts(&self) -> Result<&Fonts> {
        let read = || self.font_paths().map(|path| self.read(path)).collect::<Result<_>>();
        self.fonts.get_or_init(|| read().map(Fonts::new)).as_ref().map_err(Error::clone)
    }
}
