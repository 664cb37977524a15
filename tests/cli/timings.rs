//! `--timings`, and the trace that it writes.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::{Project, png};

#[test]
fn the_trace_has_each_piece_of_work_on_a_named_track_even_if_the_build_fails() {
    let project = Project::new().program("fn main() {}");
    project.file("assets-src/\"hero\".png", png(0, 8, 8));
    project.device("phone", "color_bits = 12").device("tiny", "budget = 1");
    project.run("build --all --timings", 1).says(&["timings.json"]);

    let trace: Value = serde_json::from_str(&project.read("out/timings.json")).unwrap();
    let (mut tracks, mut found) = (HashMap::new(), Vec::new());
    for event in trace["traceEvents"].as_array().unwrap() {
        let number = |key: &str| event[key].as_u64().unwrap();
        if event["name"] == "thread_name" {
            tracks.insert(number("tid"), (event["args"]["name"].as_str().unwrap(), 0));
        } else if event["ph"] == "X" {
            let (track, end) = tracks.get_mut(&number("tid")).unwrap();
            assert!(*end <= number("ts"), "Perfetto leaves out slices that overlap");
            *end = number("ts") + number("dur");
            found.push(format!("{track}: {}", event["name"].as_str().unwrap()));
        }
    }
    for work in [
        "stage: load",
        "compile: my-game in full",
        "convert: assets-src/\"hero\".png",
        "package: measure",
        "device: tiny",
    ] {
        assert!(found.iter().any(|it| it == work), "{work} is not in {found:?}");
    }

    project.run("clean", 0);
    assert!(!project.root.join("out").exists());
}
