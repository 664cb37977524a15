//! Measures the processor time of installing the tool, beside its first release.

use std::process::Command;

const FIRST_RELEASE: &str = "fc7ece8";

fn main() {
    let [first, now] = [FIRST_RELEASE, "HEAD"].map(cpu_minutes);
    println!("{first:.1} CPU-minutes at {FIRST_RELEASE}; now {now:.1}, or {:.2} x", now / first);
}

fn cpu_minutes(commit: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let script = "git -C \"$0\" archive \"$1\" | tar -x && cargo fetch --locked && \
                  env time -f '%U %S' cargo install --quiet --locked --path . --root installed";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_MANIFEST_DIR"), commit]).current_dir(&folder);
    let output = shell.env_remove("CARGO_TARGET_DIR").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{stderr}");
    stderr.lines().last().unwrap().split(' ').map(|it| it.parse::<f64>().unwrap() / 60.0).sum()
}
