//! The `dropfit` command.

/// The work is many small allocations on many threads, which the system's allocator is slower at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    dropfit::run(std::env::args_os())
}
