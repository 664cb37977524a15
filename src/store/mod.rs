//! What outlives one piece of work: the output folder, the cache in it, and results in memory.

mod cache;
mod digest;
mod memo;
mod out;

use std::fs;
use std::io::Write;
use std::path::Path;

pub use cache::Cache;
pub use digest::Digest;
pub use memo::Memo;
pub use out::Out;

use crate::diagnostic::{Context, Result};

/// Writes a file whole or not at all, and makes its folder if need be.
pub fn write_file(path: &Path, bytes: &[u8], executable: bool) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode(executable)));
        let mut file = builder.prefix(".dropfit").tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().cannot("write", path)
}

/// The Unix permissions of a file that we write.
pub fn mode(executable: bool) -> u32 {
    if executable { 0o755 } else { 0o644 }
}

/// Whether the file at `path` has its run bit set.
pub fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return fs::metadata(path)
        .is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o100 != 0);
    #[cfg(not(unix))]
    return path.extension().is_some_and(|extension| extension == "exe");
}
