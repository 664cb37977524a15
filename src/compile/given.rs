//! What a compile is told of its variant beside features: constants, and assets to embed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Context, Result};
use crate::process::Process;
use crate::store::{Digest, remove, write_file};

const ASSETS_VARIABLE: &str = "DROPFIT_ASSETS";

/// Environment variables.
pub type Constants = BTreeMap<&'static str, String>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Given {
    pub constants: Constants,
    /// Stands for the files to embed, which are made only if cargo has to run.
    pub assets: Option<Digest>,
}

/// Makes the files that [`Given::assets`] stands for, each with its path.
pub type Supplier<'a> = &'a dyn Fn() -> Result<Vec<(String, Vec<u8>)>>;

impl Given {
    /// Has `cargo` pass it all on, for a compile in `target_dir`.
    pub(super) fn tell(&self, cargo: Process, target_dir: &Path) -> Process {
        let cargo = self.constants.iter().fold(cargo, |it, (name, value)| it.env(name, value));
        match self.assets {
            Some(_) => cargo.env(ASSETS_VARIABLE, assets_folder(target_dir)),
            None => cargo,
        }
    }

    /// Puts the assets where the compile is told to look, and no others.
    pub(super) fn lay_out(&self, target_dir: &Path, supplier: Supplier) -> Result<()> {
        if self.assets.is_none() {
            return Ok(());
        }
        let folder = assets_folder(target_dir);
        remove(&folder).and_then(|()| std::fs::create_dir_all(&folder)).cannot("make", &folder)?;
        supplier()?.iter().try_for_each(|(path, it)| write_file(&folder.join(path), it, false))
    }
}

/// What lies in the target folder is not taken for a source, and its path stays out of the code.
fn assets_folder(target_dir: &Path) -> PathBuf {
    target_dir.join("dropfit-assets")
}
