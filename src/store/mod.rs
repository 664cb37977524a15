//! What outlives one piece of work: the output folder, the cache, and results in memory.

mod cache;
mod digest;
mod entries;
mod file;
mod large;
mod memo;
mod out;
mod remote;
mod tidy;

pub use cache::{Cache, WorkFolder};
pub use digest::Digest;
pub use entries::Entries;
pub use file::{cannot_write, is_executable, mode, remove, scratch_folder, write_file};
pub use large::{Body, LargeFile, read_unchanged};
pub use memo::Memo;
pub use out::Out;
pub use remote::TOKEN_VARIABLE;
