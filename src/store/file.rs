//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::TempDir;

use crate::diagnostic::{Context, Diagnostic, Error, Result};

const TEMPORARY_PREFIX: &str = ".dropfit-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// A new folder among the system's temporary files, which is removed when it is dropped.
pub fn scratch_folder() -> Result<TempDir> {
    tempfile::tempdir().cannot("write to", &std::env::temp_dir())
}

/// Writes a file whole or not at all, and makes its folder if need be.
pub fn write_file(path: &Path, bytes: &[u8], executable: bool) -> Result<()> {
    replace(path, bytes, executable).map_err(|cause| cannot_write(path, cause))
}

pub(super) fn replace(path: &Path, bytes: &[u8], executable: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut builder = temporary();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode(executable)));
    let mut file = builder.tempfile_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.persist(path).map(drop).map_err(|error| error.error)
}

pub(super) fn cannot_write(path: &Path, cause: io::Error) -> Error {
    let error = Diagnostic::error(format!("cannot write {}: {cause}", path.display()));
    Error::failed(match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            error.help("make room on the disk and run the command again; finished work is kept")
        }
        _ => error,
    })
}

/// Makes files and folders that [`remove_leftovers`] knows by their names.
pub(super) fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
    builder
}

pub(super) fn is_temporary(name: &str) -> bool {
    name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX)
}

/// Deletes the temporary files of killed runs. No live run may be writing to `folder`.
pub(super) fn remove_leftovers(folder: &Path) {
    for entry in children(folder).filter(|it| is_temporary(&it.file_name().to_string_lossy())) {
        // What stays does no harm, and the next run tries again.
        let _ = remove(&entry.path());
    }
}

/// Deletes the file or the folder at `path`, if there is one.
pub fn remove(path: &Path) -> io::Result<()> {
    match if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) } {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// What can be listed of `folder`.
pub(super) fn children(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Opens a file to be locked, and makes it and its folder if need be.
pub(super) fn open_lock(folder: &Path, name: &str) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    File::options().create(true).truncate(false).read(true).write(true).open(folder.join(name))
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
