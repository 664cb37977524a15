//! The benchmark: here, in RetroArch and in Chromium.

use std::fs::File;
use std::process::Command;

use serde_json::json;

use crate::chromium::visit;
use crate::support::Project;

/// The `perf` among `lines`, which a profile must accept.
#[track_caller]
fn perf(lines: &str) -> i64 {
    let project = Project::new();
    let shown = project.device("measured", lines).run("profile show measured", 0).stdout;
    assert!(["perf", "memory"].iter().all(|key| lines.contains(key) && shown.contains(key)));
    lines.parse::<toml::Table>().unwrap()["perf"].as_integer().unwrap()
}

#[test]
fn here_it_needs_no_project_and_prints_lines_for_a_profile() {
    let project = Project::new();
    std::fs::remove_file(project.root.join("dropfit.toml")).unwrap();
    assert!(perf(&project.run("probe", 0).stdout) > 0);
    assert!(project.tree("").is_empty());
}

#[test]
#[ignore = "needs RetroArch"]
fn in_retroarch_it_shows_and_logs_its_lines() {
    let project = Project::new();
    let package = project.device("pocket", "platform = 'libretro'").run("probe pocket", 0).stdout;
    let zip = File::open(project.root.join(package.trim())).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(&project.root).unwrap();
    let drivers =
        ["video", "input", "audio"].map(|it| format!("{it}_driver = \"null\"\n")).concat();
    project.file("test.cfg", drivers + "video_gpu_screenshot = \"false\"\n");

    let mut retroarch = Command::new("retroarch");
    retroarch.current_dir(&project.root).env("HOME", &project.root).env_remove("XDG_CONFIG_HOME");
    retroarch.args(["--verbose", "-c", "test.cfg", "-L", "./probe_libretro.so", "probe.pak"]);
    retroarch.args(["--max-frames=120", "--max-frames-ss", "--max-frames-ss-path=shot.png"]);
    let log = String::from_utf8(retroarch.output().expect("it is installed").stderr).unwrap();
    let lines = log.lines().filter_map(|line| line.strip_prefix("[libretro INFO] "));
    assert!(perf(&Vec::from_iter(lines).join("\n")) > 0, "{log}");

    // Only the lines for the profile are white.
    let shot = image::open(project.root.join("shot.png")).unwrap().into_rgb8();
    assert!(shot.pixels().filter(|it| it.0 == [0xff; 3]).count() > 100);
}

#[test]
#[ignore = "needs Chromium, `npm ci` and Rust's wasm32 target"]
fn in_chromium_its_score_falls_when_the_processor_is_throttled() {
    let project = Project::new();
    project.device("site", "platform = 'web'\npackage = 'html'");
    let page = project.root.join(project.run("probe site", 0).stdout.trim());
    let [free, throttled] = [1, 20].map(|rate| {
        let script = json!([["throttle", rate], ["open"], ["logged", "memory"]]);
        perf(&visit(&page, script).log.join("\n"))
    });
    assert!(2 * throttled < free, "{throttled} against {free}");
}
