//! The benchmark as a program, for devices that have a console.

use std::io::{self, Write};
use std::time::Instant;

use dropfit_probe::{Benchmark, available_memory};

fn main() -> io::Result<()> {
    let started = Instant::now();
    let mut benchmark = Benchmark::default();
    while benchmark.percent_done() < 100 {
        benchmark.advance(|| started.elapsed().as_micros() as u64);
    }
    for line in benchmark.scores(available_memory()).lines() {
        io::stdout().write_all(&[line.as_ref(), b"\n"].concat())?;
    }
    Ok(())
}
