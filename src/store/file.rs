//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir, TempPath};

use crate::diagnostic::{Context, Diagnostic, Error, Result};

const TEMPORARY_PREFIX: &str = ".dropfit-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// A new folder among the system's temporary files, which is removed when it is dropped.
pub fn scratch_folder() -> Result<TempDir> {
    tempfile::tempdir().cannot("write to", &std::env::temp_dir())
}

/// Writes a file whole or not at all, and makes its folder if need be. If `path` is a link, the
/// link stays and its target is written.
pub fn write_file(path: &Path, bytes: &[u8], executable: bool) -> Result<()> {
    let target = link_target(path);
    let staged = stage(&target, bytes, executable);
    staged.and_then(|it| replace(it, &target)).map_err(|cause| cannot_write(path, cause))
}

/// The end of the chain of links that starts at `path`, whether or not a file is there.
fn link_target(path: &Path) -> PathBuf {
    /// As many as Linux follows before it reports a loop.
    const MAX_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    successors(next(&path.to_owned()), next).take(MAX_LINKS).last().unwrap_or(path.to_owned())
}

/// Writes `bytes` to a temporary file beside `path`, from where a rename can put them in place.
pub(super) fn stage(path: &Path, bytes: &[u8], executable: bool) -> io::Result<TempPath> {
    let mut file = staged_beside(path, executable)?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}

/// An empty temporary file beside `path`. Its folder is made if need be.
pub(super) fn staged_beside(path: &Path, executable: bool) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let create = || temporary_file(executable).tempfile_in(folder);
    create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))
}

/// On Windows the standard rename can replace a file that is being read, and `persist` cannot.
pub(super) fn replace(staged: TempPath, path: &Path) -> io::Result<()> {
    let staged = staged.keep()?;
    fs::rename(&staged, path).inspect_err(|_| drop(fs::remove_file(&staged)))
}

#[cfg(unix)]
fn temporary_file(executable: bool) -> tempfile::Builder<'static, 'static> {
    let mut builder = temporary();
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode(executable)));
    builder
}

#[cfg(not(unix))]
fn temporary_file(_executable: bool) -> tempfile::Builder<'static, 'static> {
    temporary()
}

/// It has a remedy for a full disk.
pub fn cannot_write(path: &Path, cause: io::Error) -> Error {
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

/// Deletes the file or the folder at `path`, if there is one. It follows no link in that folder.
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

/// The [`children`] that may be deleted: none is a link, or is reached through one.
pub(super) fn unlinked_children(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    let entries = (!folder.is_symlink()).then(|| children(folder)).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_ok_and(|it| !it.is_symlink()))
}

/// Opens a file and waits for its `lock`, and does so again if `clean` deleted it meanwhile.
pub(super) fn wait_for_lock(
    folder: &Path,
    name: &str,
    lock: fn(&File) -> io::Result<()>,
) -> io::Result<File> {
    loop {
        let file = open_lock(folder, name)?;
        lock(&file)?;
        if folder.join(name).exists() {
            return Ok(file);
        }
    }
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
    return path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
}
