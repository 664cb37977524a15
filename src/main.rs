//! The `dropfit` command.

fn main() {}
