//! Where a package's bytes are: each counts towards one part, so the parts add up to the file.
//!
//! Every file is divided into [`Spans`]. In a compressed file, a span costs the bytes that a
//! decoder reads to produce it.

mod artifact;
mod image;
mod pack;
mod spans;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Content, Contents, File, Packager, deflate};
use crate::compile::Modules;
use crate::diagnostic::Result;
use crate::jvm;
use crate::platform::{PAGE, PackageFormat};
use crate::text::grouped;
use spans::Spans;

/// The code that no module is known to have made.
const UNNAMED: &str = "(unnamed)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PartKind {
    /// By module, as `core::fmt`.
    Code,
    /// The artifact's constants and variables, by section.
    Data,
    /// By its path in the assets' folder.
    Asset,
    /// Any other file, by its path in the package.
    File,
    /// The headers and tables of the zip, the artifact and the pack.
    Container,
}

impl PartKind {
    pub const ALL: [Self; 5] = [Self::Code, Self::Data, Self::Asset, Self::File, Self::Container];
}

/// As the report spells it.
impl Display for PartKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// One part, named for people.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub bytes: u64,
}

impl Part {
    /// A new line for each of `parts`.
    pub fn list(parts: &[Self]) -> String {
        parts.iter().map(|it| format!("\n{:>11}  {}", grouped(it.bytes), it.name)).collect()
    }
}

/// Its clones share it until one is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parts(Arc<BTreeMap<PartKind, BTreeMap<String, u64>>>);

impl Parts {
    pub fn iter(&self) -> impl Iterator<Item = (PartKind, &str, u64)> {
        let kinds = self.0.iter();
        kinds.flat_map(|(&kind, it)| it.iter().map(move |(name, &bytes)| (kind, &**name, bytes)))
    }

    /// 0 for a part that is not there.
    pub fn bytes(&self, kind: PartKind, name: &str) -> u64 {
        self.0.get(&kind).and_then(|parts| parts.get(name)).copied().unwrap_or(0)
    }

    pub fn total(&self, kind: PartKind) -> u64 {
        self.0.get(&kind).map_or(0, |parts| parts.values().sum())
    }

    /// The same, with the modules of each crate as one part.
    pub fn by_crate(&self) -> Self {
        let mut crates = Self::default();
        for (kind, name, bytes) in self.iter() {
            let krate = name.split_once("::").filter(|_| kind == PartKind::Code);
            crates.add(kind, krate.map_or(name, |(krate, _)| krate), bytes);
        }
        crates
    }

    /// What each part has beyond its size in `other`.
    pub fn beyond(&self, other: &Self) -> Self {
        let mut more = Self::default();
        for (kind, name, bytes) in self.iter() {
            more.add(kind, name, bytes.saturating_sub(other.bytes(kind, name)));
        }
        more
    }

    /// As many as a message should name, the largest first.
    pub fn largest(&self) -> Vec<Part> {
        const NAMED: usize = 5;
        let part = |(kind, name, bytes)| Part { name: format!("{kind} {name}"), bytes };
        let mut parts = Vec::from_iter(self.iter().map(part));
        parts.sort_by_key(|part| Reverse(part.bytes));
        parts.truncate(NAMED);
        parts
    }

    fn add(&mut self, kind: PartKind, name: &str, bytes: u64) {
        if bytes > 0 {
            let parts = Arc::make_mut(&mut self.0).entry(kind).or_default();
            *parts.entry(name.to_owned()).or_default() += bytes;
        }
    }

    /// Each of `spans` reaches as far as the next of `ends`.
    fn add_spans(&mut self, spans: &Spans, ends: impl IntoIterator<Item = usize>) {
        let mut start = 0;
        for ((kind, name), end) in spans.labels().zip(ends) {
            self.add(kind, name, (end - start) as u64);
            start = end;
        }
    }

    /// Shares the code out in proportion to `modules`, which were weighed before `post` and
    /// compression.
    fn name_code(&mut self, modules: &Modules) {
        let weights = modules.iter().map(|(name, &bytes)| (PartKind::Code, name.as_str(), bytes));
        self.share_out(PartKind::Code, &Vec::from_iter(weights));
    }

    /// Gives all the bytes of one `kind` to other parts, in proportion to their `weights`. Rounding
    /// the running total, and not each share, loses no byte.
    fn share_out(&mut self, kind: PartKind, weights: &[(PartKind, &str, u64)]) {
        let (total, weight) = (self.total(kind), weights.iter().map(|it| it.2).sum::<u64>());
        if weight == 0 {
            return;
        }
        Arc::make_mut(&mut self.0).remove(&kind);
        let (mut weighed, mut shared) = (0, 0);
        for &(kind, name, bytes) in weights {
            weighed += bytes;
            let due = (u128::from(total) * u128::from(weighed) / u128::from(weight)) as u64;
            self.add(kind, name, due - shared);
            shared = due;
        }
    }
}

/// The parts of one package.
#[derive(Serialize, Deserialize)]
pub struct Breakdown {
    /// They add up to the package.
    pub stored: Parts,
    /// What they are before compression. `None` if the package has none.
    pub unpacked: Option<Parts>,
}

impl Packager<'_> {
    /// The parts of the package that `contents` describes, which is `length` bytes long.
    pub fn breakdown(&self, contents: &Contents, length: u64) -> Result<Breakdown> {
        if contents.format.is_image() {
            let (artifact, embedded) = (contents.artifact(), self.members(&contents.embedded)?);
            let (image, modules) = (self.image(&artifact.main)?, artifact.modules(self.cache)?);
            let stored = image::parts(&image, &modules, &embedded);
            return Ok(Breakdown { stored, unpacked: None });
        }
        let (mut parts, mut unpacked) = (Parts::default(), Parts::default());
        let mut modules = Modules::new();
        let compound = Vec::from_iter(
            contents
                .items
                .iter()
                .filter(|it| matches!(it, Content::Artifact { .. } | Content::Pack { .. })),
        );
        for file in self.plain_files(contents)? {
            let length = file.length() as usize;
            let mut spans = match &file.asset {
                Some(name) => Spans::new(length, PartKind::Asset, name),
                None if contents.midlet.is_some() && file.path == jvm::IMAGE => {
                    Spans::new(length, PartKind::Data, &file.path)
                }
                None => Spans::new(length, PartKind::File, &file.path),
            };
            for (name, range) in &file.shares {
                spans.mark(range.clone(), PartKind::Asset, name);
            }
            for content in &compound {
                match content {
                    Content::Artifact { path, artifact } if *path == file.path => {
                        modules = artifact.modules(self.cache)?;
                        artifact::mark_sections(&mut spans, &artifact.main.untrimmed(self.cache)?);
                        let embedded = self.members(&contents.embedded)?;
                        artifact::mark_embedded(&mut spans, &file.bytes, &embedded);
                    }
                    Content::Pack { path, .. } if *path == file.path => {
                        pack::mark(&mut spans, &file.bytes, self);
                    }
                    _ => {}
                }
            }
            parts.add_spans(&spans, self.stored_ends(contents, &file, &spans)?);
            unpacked.add_spans(&spans, spans.ends());
        }
        parts.name_code(&modules);
        unpacked.name_code(&modules);
        if let Some(artifact) = contents.artifact().uncompressed() {
            let plain = self.deflated_parts(&artifact.main.bytes(self.cache)?, contents)?;
            let data = plain.iter().filter(|it| matches!(it.0, PartKind::Data | PartKind::Asset));
            let data = Vec::from_iter(data);
            parts.share_out(PartKind::Data, &data);
            unpacked.share_out(PartKind::Data, &data);
        }
        let wrapper = if contents.format == PackageFormat::Html { "page" } else { "zip" };
        parts.add(PartKind::Container, wrapper, length - parts.iter().map(|it| it.2).sum::<u64>());
        let is_compressed = matches!(contents.format, PackageFormat::Zip | PackageFormat::Html);
        Ok(Breakdown { stored: parts, unpacked: is_compressed.then_some(unpacked) })
    }

    /// What the parts of a `module` would weigh in a zip, which is much what they weigh in data
    /// that unpacks itself.
    fn deflated_parts(&self, module: &[u8], contents: &Contents) -> Result<Parts> {
        let mut spans = Spans::new(module.len(), PartKind::Code, UNNAMED);
        artifact::mark_sections(&mut spans, module);
        artifact::mark_embedded(&mut spans, module, &self.members(&contents.embedded)?);
        let mut parts = Parts::default();
        parts.add_spans(&spans, spans.deflated_ends(&deflate::whole(module, self.cache)?));
        Ok(parts)
    }

    /// Where each span ends in `file` as the package stores it.
    fn stored_ends(&self, contents: &Contents, file: &File, spans: &Spans) -> Result<Vec<usize>> {
        if let Some(large) = &file.large {
            let mut end = 0;
            deflate::stream_large(large, self.cache, |_, stream| {
                end += stream.len();
                Ok(())
            })?;
            return Ok(vec![end]);
        }
        let deflated = || {
            deflate::stream(file, contents.effort, self.cache)
                .map(|stream| spans.deflated_ends(&stream))
        };
        Ok(match contents.format {
            PackageFormat::Zip => deflated()?,
            PackageFormat::Html if file.path != PAGE => {
                // Base64 writes four letters for three bytes.
                deflated()?.into_iter().map(|end| end * 4 / 3).collect()
            }
            PackageFormat::Html | PackageFormat::Raw | PackageFormat::Image(_) => {
                spans.ends().collect()
            }
        })
    }
}
