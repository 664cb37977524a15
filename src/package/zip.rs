//! Writes a zip that is the same on every machine: fixed dates, a fixed order, Unix permissions.

use std::io::{self, Write};
use std::path::Path;

use libdeflater::Crc;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};
use rayon::prelude::*;

use super::File;
use super::deflate::{self, Effort};
use crate::diagnostic::{Context, Result};
use crate::store::{Body, Cache, LargeFile, cannot_write, mode};

pub fn write(files: &[File], effort: Effort, cache: &Cache) -> Result<Body<'static>> {
    if files.iter().any(|file| file.large.is_some()) {
        let fill = |to: &mut dyn Write, path: &Path| write_to(to, path, files, effort, cache);
        return LargeFile::new(cache, fill).map(Body::Large);
    }
    let mut bytes = Vec::new();
    write_to(&mut bytes, Path::new("the zip"), files, effort, cache)?;
    Ok(Body::Held(bytes.into()))
}

/// Every file is deflated, even one that doesn't shrink: the sizes follow the data, and readers
/// that stream can only find the end of data that marks its own.
fn write_to(
    to: &mut dyn Write,
    path: &Path,
    files: &[File],
    effort: Effort,
    cache: &Cache,
) -> Result<()> {
    const START_OF_1980: i64 = 315_532_800;
    const REGULAR_FILE: u32 = 0o100_000;
    let failed = |cause: io::Error| cannot_write(path, cause);

    let mut zip = ZipArchiveWriter::new(to);
    let streams: Vec<_> = files.par_iter().map(|it| deflate::stream(it, effort, cache)).collect();
    for (file, stream) in files.iter().zip(streams) {
        let (mut entry, _) = zip
            .new_file(file.path.as_str())
            .compression_method(CompressionMethod::DEFLATE)
            .last_modified(UtcDateTime::from_unix(START_OF_1980))
            .unix_permissions(REGULAR_FILE | mode(file.executable))
            .start()
            .cannot("zip", Path::new(&file.path))?;
        let mut checksum = Crc::new();
        let mut add = |plain: &[u8], deflated: &[u8]| {
            checksum.update(plain);
            entry.write_all(deflated).map_err(failed)
        };
        match &file.large {
            Some(large) => deflate::stream_large(large, cache, add)?,
            None => add(&file.bytes, &stream?)?,
        }
        let description = DataDescriptorOutput::new(checksum.sum(), file.length());
        entry.finish(description).cannot("write", path)?;
    }
    zip.finish().cannot("write", path).map(drop)
}
