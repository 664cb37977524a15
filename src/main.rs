//! The `dropfit` command.

fn main() -> std::process::ExitCode {
    dropfit::run(std::env::args_os())
}
