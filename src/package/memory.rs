//! The memory that a game takes, where its package says it all: an engine game has no allocator, and
//! firmware has its static RAM.

use object::{Object, ObjectSegment};
use serde::{Deserialize, Serialize};

use super::{Content, Contents, File, Part};
use crate::pack::Pack;

/// A library is mapped in whole pages, and this is the size that nearly all systems use.
const PAGE: u64 = 4096;
const WORD: usize = size_of::<u32>();

/// What takes it, the largest first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Memory(Vec<Part>);

impl Memory {
    pub(super) fn new(mut parts: Vec<Part>) -> Self {
        parts.sort_by_key(|part| std::cmp::Reverse(part.bytes));
        Self(parts)
    }

    /// The frame buffer counts as the display's, and the stack as the frontend's. `None` for any
    /// other game, whose heap is its own secret.
    pub(super) fn of_engine_game(contents: &Contents, files: &[File]) -> Option<Self> {
        let file = |path: &String| files.iter().find(|it| it.path == *path).map(|it| &it.bytes);
        let (mut core, mut pack) = (None, None);
        for content in &contents.items {
            match content {
                Content::Artifact { path, .. } => core = file(path),
                Content::Pack { path, .. } => pack = file(path),
                _ => {}
            }
        }
        let (core, pack) = core.zip(pack)?;
        let opened = Pack::trusted(pack);
        let core = wasm_bytes(core).unwrap_or_else(|| mapped_bytes(core));
        let parts = [
            ("the core's code and static data", core),
            ("the pack", pack.len().next_multiple_of(WORD) as u64),
            ("decoded sprites", (opened.arena_words * WORD) as u64),
        ];
        let bitmap = Some(("the bitmap", (opened.bitmap_pixels() * WORD) as u64));
        let parts = parts.into_iter().chain(bitmap.filter(|(_, bytes)| *bytes > 0));
        Some(Self::new(parts.map(|(name, bytes)| Part { name: name.to_owned(), bytes }).collect()))
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|part| part.bytes).fold(0, u64::saturating_add)
    }

    pub fn parts(&self) -> Vec<Part> {
        self.0.clone()
    }
}

/// A wasm module's length, and the memory that it starts with above its stack.
fn wasm_bytes(module: &[u8]) -> Option<u64> {
    const PAGE: u64 = 64 << 10;
    /// What rustc gives a module unless it is told otherwise.
    const STACK: u64 = 1 << 20;
    let mut payloads = wasmparser::Parser::new(0).parse_all(module).map_while(Result::ok);
    let memory = payloads.find_map(|payload| match payload {
        wasmparser::Payload::MemorySection(memories) => memories.into_iter().next()?.ok(),
        _ => None,
    })?;
    Some(module.len() as u64 + (memory.initial * PAGE).saturating_sub(STACK))
}

/// The pages that the segments of an ELF, Mach-O or PE library touch. Any other file, such as one
/// that a `post` command packed, counts as its length.
fn mapped_bytes(library: &[u8]) -> u64 {
    let Ok(file) = object::File::parse(library) else { return library.len() as u64 };
    let spans = file.segments().map(|segment| segment.address() % PAGE + segment.size());
    spans.map(|bytes| bytes.next_multiple_of(PAGE)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_of_this_system_takes_whole_pages_and_any_other_file_its_length() {
        let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        let bytes = mapped_bytes(&program);
        assert!(bytes > PAGE && bytes.is_multiple_of(PAGE) && bytes != program.len() as u64);
        assert_eq!(mapped_bytes(b"packed"), 6);
    }
}
