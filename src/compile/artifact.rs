//! What a compile made: a set of named files, and what is known of them. All are in the cache, under
//! their digests.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use object::Object;
use serde::{Deserialize, Serialize};

use super::modules::{self, Modules};
use super::trim::trim;
use super::{midlet, unwind_tables, wasm};
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::platform::Glue;
use crate::store::{Cache, Digest};

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Artifact {
    /// The program or the library.
    pub main: ArtifactFile,
    /// What `main` loads, such as the module of Emscripten's script.
    pub companions: Vec<ArtifactFile>,
    /// Which of those starts a wasm module in a page.
    pub glue: Option<Glue>,
    /// The shared libraries that it needs, other than this machine's own.
    pub needs: BTreeMap<String, Origin>,
    /// The main file with its symbols, if we took them out.
    unstripped: Option<Digest>,
    /// The main file as it was before its data was compressed, if it was.
    uncompressed: Option<Digest>,
    modules: Digest,
}

/// Where a shared library was found.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Origin {
    /// The compile made it, or it is Rust's standard library. No device has it.
    Build,
    /// In a folder of the user's, which may hold a copy of what the device has.
    SearchFolder,
}

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct ArtifactFile {
    /// Cargo's name for it, or the path of a script of the glue.
    pub name: String,
    /// It does not come from the file system, since Windows keeps no run bit.
    pub executable: bool,
    digest: Digest,
    untrimmed: Digest,
}

impl Artifact {
    /// Takes in the `files` that cargo built, the main one first, and the link `map` if there is
    /// one. A shared library that lies in one of the `library_folders` is not the system's.
    pub(super) fn store(
        files: &[PathBuf],
        map: &Path,
        library_folders: &[(PathBuf, Origin)],
        cache: &Cache,
    ) -> Result<Self> {
        let mut files = files.iter().map(|path| ArtifactFile::store(path, cache));
        let main = files.next().expect("cargo's messages named a file")?;
        let bytes = main.bytes(cache)?;
        let map = fs::read(map).unwrap_or_default();
        let modules = modules::weigh(&bytes, &String::from_utf8_lossy(&map));
        let needs = shared_libraries(&bytes).into_iter().filter_map(|name| {
            let (_, origin) = library_folders.iter().find(|(it, _)| it.join(&name).is_file())?;
            Some((name, *origin))
        });
        Ok(Self {
            main: ArtifactFile { executable: true, ..main },
            companions: files.collect::<Result<_>>()?,
            glue: None,
            needs: needs.collect(),
            unstripped: None,
            uncompressed: None,
            modules: share(&serde_json::to_vec(&modules).expect("it is plain data"), cache)?,
        })
    }

    pub fn files(&self) -> impl Iterator<Item = &ArtifactFile> {
        [&self.main].into_iter().chain(&self.companions)
    }

    pub(super) fn is_in(&self, cache: &Cache) -> bool {
        let mut keys = self.files().map(|file| file.digest).chain([self.modules]);
        keys.all(|key| cache.get(key).is_some())
    }

    /// Whether the text of `path` stands in it.
    pub(super) fn spells(&self, path: &Path, cache: &Cache) -> Result<bool> {
        Ok(String::from_utf8_lossy(&self.main.bytes(cache)?).contains(&*path.to_string_lossy()))
    }

    /// The same, with other `bytes` in its main file.
    pub(super) fn with_bytes(mut self, bytes: Vec<u8>, cache: &Cache) -> Result<Self> {
        // A tool may have linked a library in, or packed the file so that its needs are hidden.
        if !self.needs.is_empty() {
            let still_needed = shared_libraries(&bytes);
            self.needs.retain(|name, _| still_needed.contains(name));
        }
        let digest = put(bytes, cache)?;
        (self.main.digest, self.main.untrimmed) = (digest, digest);
        Ok(self)
    }

    /// The same, with the `scripts` of its `glue` beside it, each under its path.
    pub(super) fn with_glue(
        mut self,
        glue: Glue,
        scripts: impl IntoIterator<Item = (String, String)>,
        cache: &Cache,
    ) -> Result<Self> {
        for (name, code) in scripts {
            self.companions.push(ArtifactFile::new(name, code.into_bytes(), cache)?);
        }
        Ok(Self { glue: Some(glue), ..self })
    }

    pub(super) fn trimmed(mut self, cache: &Cache) -> Result<Self> {
        self.main.digest = put(trim(self.main.bytes(cache)?), cache)?;
        Ok(self)
    }

    pub(super) fn stripped(self, cache: &Cache) -> Result<Self> {
        let unstripped = Some(self.main.digest);
        let bytes = self.main.bytes(cache)?;
        let stripped = match wasm::stripped(&bytes) {
            Some(module) => self.with_bytes(module, cache)?,
            None => self.with_bytes(unwind_tables::cut_if_unused(bytes), cache)?.trimmed(cache)?,
        };
        Ok(Self { unstripped, ..stripped })
    }

    pub(super) fn self_unpacking(self, cache: &Cache) -> Result<Self> {
        let (plain, module) = (self.main.digest, self.main.bytes(cache)?);
        let pack = || Ok(wasm::self_unpacking(&module).unwrap_or(module));
        let packed = cache.get_or(Digest::of_our_work(("self-unpacking", plain)), pack)?;
        let packed = self.with_bytes(packed, cache)?;
        Ok(Self { uncompressed: (packed.main.digest != plain).then_some(plain), ..packed })
    }

    /// The classes of a MIDlet, made of this wasm module; see [`midlet::translate`].
    pub(super) fn translated(
        self,
        cache: &Cache,
        with_debug_info: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let translate = || midlet::translate(&self.main.bytes(cache)?, with_debug_info);
        let translated =
            cache.record_or(Digest::of_our_work(("midlet", self.main.digest)), translate)?;
        let files = translated
            .0
            .into_iter()
            .map(|(name, it)| ArtifactFile::new(name, it.into_vec(), cache));
        let mut companions: Vec<_> = files.collect::<Result<_>>()?;
        Ok(Self { main: companions.remove(0), companions, ..self })
    }

    /// The same with its data in plain view, if we compressed that.
    pub fn uncompressed(&self) -> Option<Self> {
        Some(Self { uncompressed: None, ..self.with_main(self.uncompressed?) })
    }

    /// The same as it was linked, if we took its symbols out.
    pub fn unstripped(&self) -> Option<Self> {
        Some(Self { unstripped: None, uncompressed: None, ..self.with_main(self.unstripped?) })
    }

    fn with_main(&self, digest: Digest) -> Self {
        Self {
            main: ArtifactFile { digest, untrimmed: digest, ..self.main.clone() },
            ..self.clone()
        }
    }

    /// Its code as it was linked, before any `post` command.
    pub fn modules(&self, cache: &Cache) -> Result<Modules> {
        cache.get_record(self.modules).ok_or_else(|| self.main.vanished())
    }
}

impl ArtifactFile {
    fn store(path: &Path, cache: &Cache) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let bytes = fs::read(path).cannot("read", path)?;
        if bytes.is_empty() {
            let error = Diagnostic::error(format!("the linker left {name} empty"));
            return Err(Error::failed(error.help("check the linker that cargo is set to use")));
        }
        let digest = share(&bytes, cache)?;
        Ok(Self { name, executable: false, digest, untrimmed: digest })
    }

    fn new(name: String, bytes: Vec<u8>, cache: &Cache) -> Result<Self> {
        let digest = put(bytes, cache)?;
        Ok(Self { name, executable: false, digest, untrimmed: digest })
    }

    pub fn bytes(&self, cache: &Cache) -> Result<Vec<u8>> {
        cache.get(self.digest).ok_or_else(|| self.vanished())
    }

    /// The file with its section headers. Trimming moves nothing, so they still hold.
    pub fn untrimmed(&self, cache: &Cache) -> Result<Vec<u8>> {
        cache.get(self.untrimmed).ok_or_else(|| self.vanished())
    }

    fn vanished(&self) -> Error {
        let error = Diagnostic::error(format!("{} vanished from the cache", self.name));
        Error::failed(error.help("run the command again"))
    }
}

/// The file names of the libraries that an ELF, Mach-O or PE file asks its loader for.
fn shared_libraries(bytes: &[u8]) -> Vec<String> {
    let Ok(file) = object::File::parse(bytes) else { return Vec::new() };
    let libraries = file.import_libraries().into_iter().flatten().flatten();
    let paths = libraries.map(|library| String::from_utf8_lossy(library.name()).into_owned());
    paths.filter_map(|path| path.rsplit('/').next().map(String::from)).collect()
}

/// Stores what cargo made, for other machines too.
fn share(bytes: &[u8], cache: &Cache) -> Result<Digest> {
    let digest = Digest::of_bytes(bytes);
    cache.put(digest, bytes).map(|()| digest)
}

/// Stores what each run makes of that anew.
fn put(bytes: Vec<u8>, cache: &Cache) -> Result<Digest> {
    let digest = Digest::of_bytes(&bytes);
    if cache.local.get(digest).is_none() {
        cache.local.put(digest, &bytes)?;
    }
    Ok(digest)
}
