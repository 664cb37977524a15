//! The web page of an engine game, and the server that `run` starts for a page.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::{DARK, LIT, ONE_FINGER, Running, TILTED, TWO_FINGERS, YELLOW, colors, lamp};
use crate::chromium::visit;
use crate::support::Project;

/// The whole answer of the server at `url`.
fn get(url: &str, path: &str, host: &str) -> String {
    let address = url.trim_start_matches("http://").trim_end_matches('/');
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn a_page_is_served_on_loopback_with_its_package_alone_and_follows_its_sources() {
    let project = Project::new().program("fn main() {}");
    project.file("page.html", "<p>first").file("assets-src/a b.txt", "asset");
    project.device("phone", "files = { 'index.html' = 'page.html' }");
    let dropfit = Running::start(&mut project.command("run phone --watch --port 0"));
    let url = dropfit.says("http://127.0.0.1:");

    let page = get(&url, "/?query", "localhost:1");
    assert!(page.contains("text/html") && page.contains("<p>first"), "{page}");
    assert!(get(&url, "/assets-src/a%20b.txt", "127.0.0.1").ends_with("asset"));
    assert!(get(&url, "/../dropfit.toml", "localhost").starts_with("HTTP/1.1 404"));
    assert!(get(&url, "/", "other.example").starts_with("HTTP/1.1 403"));

    project.file("page.html", "<p>second");
    super::eventually(|| get(&url, "/", "localhost").contains("<p>second"));
    let port = url.rsplit(':').next().unwrap().trim_end_matches('/');
    project.run(&format!("run phone --port {port}"), 1).says(&["cannot serve on port", "`--port`"]);
}

#[test]
#[ignore = "needs Chromium, `npm ci` and Rust's wasm32 target"]
fn the_page_has_fingers_tilt_a_gamepad_sound_after_a_gesture_and_a_pause() {
    let project = lamp();
    project.device("site", "inherits = 'phone'\nplatform = 'web'");
    let dropfit = Running::start(&mut project.command("run site --port 0"));
    let steps = [
        (json!(["frames", [0]]), DARK),
        (json!(["pad", [1]]), LIT),
        (json!(["pad", []]), LIT),
        (json!(["roll", 30]), TILTED),
        (json!(["roll", -30]), LIT),
        (json!(["event", "blur"]), LIT),
        (json!(["pad", [1]]), LIT),
        (json!(["event", "focus"]), DARK),
        (json!(["pad", []]), DARK),
        (json!(["fingers", [[10, 50]]]), ONE_FINGER),
        (json!(["fingers", [[10, 50], [90, 50]]]), TWO_FINGERS),
        (json!(["fingers", []]), DARK),
        (json!(["sleep", 1000]), DARK),
        (json!(["keys", ["Enter"]]), LIT),
    ];
    let look = [json!(["frames", [100_000]]), json!(["look"])];
    let script = steps.iter().flat_map(|(step, _)| [step].into_iter().chain(&look)).cloned();
    let script = Vec::from_iter([json!(["clock"]), json!(["open"])].into_iter().chain(script));
    let looks = visit(dropfit.says("http://127.0.0.1:"), script).looks;

    for ((step, wall), look) in steps.iter().zip(&looks) {
        assert_eq!(colors(&look.canvas()), [*wall, YELLOW], "{step}");
    }
    assert_eq!([4, 5, 6, 7].map(|at| &*looks[at].text), ["", "Paused", "Paused", ""]);
    assert!(looks[8].loudest == 0.0 && looks[13].loudest > 0.01);
}

#[test]
#[ignore = "needs Chromium, `npm ci` and Rust's wasm32 target"]
fn the_budget_holds_for_the_single_file_as_shipped_and_it_runs_by_the_real_clock() {
    let project = lamp();
    let profile = "platform = 'web'\npackage = 'html'";
    project.device("ad", profile).run("build ad", 0);
    let bytes = project.package("ad").len();
    assert_eq!(project.row("ad")["bytes"], bytes);

    let script = json!([["open"], ["sleep", 2000], ["keys", ["KeyX"]], ["sleep", 2000], ["look"]]);
    let visit = visit(project.package_path("ad"), script);
    assert_eq!(colors(&visit.looks[0].canvas()), [LIT, YELLOW]);
    assert!(visit.requests.is_empty() && visit.looks[0].save.is_empty());

    project.device("ad", &format!("{profile}\nbudget = {}", bytes - 1)).run("build ad", 1);
    assert_eq!(project.row("ad")["excess"], 1);
}
