//! Checkouts that share their work through a server.

mod faults;
mod nginx;

use std::{fs, thread};

use crate::shards::{fleet, ship};
use crate::support::{Output, Project, noise, png};
use nginx::Nginx;

const NOTHING: &[&str] = &[": 0 compiles, 0 conversions, 0 packages measured"];
/// A checkout has its lock file, which is an input of every compile.
const LOCK: &str = "cargo generate-lockfile --offline";

/// It needs a compile and a conversion, and has an entry of many pieces.
fn checkout() -> Project {
    let project = Project::new().program("fn main() {}");
    project.device("phone", "color_bits = 12").shell(LOCK, 0);
    project.file("assets-src/hero.png", png(0, 8, 8)).file("assets-src/map", noise(0, 1_500_000));
    project
}

fn on(nginx: &Nginx, mut project: Project) -> Project {
    for (name, value) in nginx.variables() {
        project.env(name, value);
    }
    project
}

#[track_caller]
fn warnings(output: &Output) -> usize {
    assert!(!output.stderr.contains("-TOKEN"), "{}", output.stderr);
    output.stderr.matches("warning").count()
}

#[test]
#[ignore = "needs nginx and openssl"]
fn a_fresh_checkout_gets_the_same_bytes_with_no_work_until_its_sources_differ() {
    let nginx = Nginx::start();
    let [first, second, third] = [(); 3].map(|()| on(&nginx, checkout()));
    assert_eq!(warnings(first.build().says(&["1 compile, 1 conversion", "entries read: 0"])), 0);
    assert_eq!(warnings(second.build().says(NOTHING).says(&["written: 0"])), 0);
    assert!(first.tree("out/packages") == second.tree("out/packages"));
    assert_eq!(first.read("out/report.json"), second.read("out/report.json"));

    nginx.requests();
    second.build().says(NOTHING);
    assert_eq!(nginx.requests(), "", "what was fetched is kept");

    // This compile has another list of inputs, which the first checkout has not seen.
    for project in [&second, &first] {
        project.file("src/main.rs", "fn main() { print!(include_str!(\"../assets-src/text\")) }");
        project.file("assets-src/text", "edited");
    }
    second.build().says(&["1 compile, 0 conversions"]);
    first.build().says(NOTHING);
    assert_eq!(first.output("phone"), "edited");
    third.build().says(NOTHING);
    assert_eq!(third.output("phone"), "");
}

#[test]
#[ignore = "needs nginx and openssl"]
fn a_server_that_refuses_or_has_damaged_entries_costs_one_warning() {
    let nginx = Nginx::start();
    let clean = on(&nginx, checkout());
    clean.build();
    let build = |token: &str, said: &[&str]| {
        let mut project = on(&nginx, checkout());
        let output = project.env("DROPFIT_REMOTE_TOKEN", token).run("-v build --all", 0);
        assert!(project.tree("out/packages") == clean.tree("out/packages"));
        warnings(output.says(said))
    };
    assert_eq!(build("WRONG-TOKEN", &["answers GET with 403", "1 compile"]), 1);

    let entries = nginx.entries();
    let contents = Vec::from_iter(entries.iter().map(|path| fs::read(path).unwrap()));
    for (number, (path, mut bytes)) in entries.iter().zip(contents.clone()).enumerate() {
        match number % 3 {
            0 => bytes[0] ^= 1,
            1 => bytes.truncate(bytes.len() / 2),
            _ => bytes.clone_from(&contents[number - 1]),
        }
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(build("WRITE-TOKEN", &["damaged entry", "1 compile, 1 conversion"]), 1);
    assert_eq!(build("READ-TOKEN", NOTHING), 0, "the entries were replaced");

    // A record is no use without the artifact that it names.
    let is_program = |path: &_| fs::read(path).unwrap().starts_with(b"\x7fELF");
    entries.iter().filter(|it| is_program(it)).for_each(|it| fs::remove_file(it).unwrap());
    assert_eq!(build("READ-TOKEN", &["answers PUT with 403", "1 compile, 0 conversions"]), 1);
}

#[test]
#[ignore = "needs nginx and openssl"]
fn reading_writes_nothing_and_the_token_follows_no_redirect() {
    let nginx = Nginx::start();
    let art = |name: &str, value: String| {
        let mut project = on(&nginx, checkout());
        project.env(name, value).file("dropfit.toml", "game.art_side = 480").run("assets", 0)
    };
    assert_eq!(warnings(art("DROPFIT_REMOTE_MODE", "Read".into()).says(&["5 conversions"])), 0);
    assert!(!nginx.requests().contains("PUT") && nginx.entries().is_empty());

    let moved = || art("DROPFIT_REMOTE_CACHE", nginx.url("moved/"));
    assert_eq!(warnings(moved().says(&["answers PUT with 302"])), 1);
    art("DROPFIT_REMOTE_MODE", "write".into());
    assert_eq!(warnings(moved().says(&["0 conversions"])), 0);
    let requests = nginx.requests();
    let elsewhere = Vec::from_iter(requests.lines().filter(|it| it.starts_with("127.0.0.2")));
    assert!(!elsewhere.is_empty() && elsewhere.iter().all(|it| it.ends_with(" -")), "{requests}");

    // Nor does it go to a server that cannot prove its name.
    let stranger = Nginx::start().variables()[2].1.clone();
    assert_eq!(warnings(art("SSL_CERT_FILE", stranger).says(&["cannot be reached"])), 1);
    assert_eq!(nginx.requests(), "");
}

#[test]
#[ignore = "needs nginx and openssl"]
fn four_shards_at_once_merge_to_the_report_of_one_run() {
    let (nginx, whole) = (Nginx::start(), fleet());
    let checkout = || {
        let project = on(&nginx, fleet());
        project.shell(LOCK, 0);
        project
    };
    whole.run("build --all", 1);
    thread::scope(|scope| {
        for k in 1..=4 {
            let (project, whole) = (checkout(), &whole);
            scope.spawn(move || {
                ship(&project, &format!("build --all --shard {k}/4"), whole, &format!("s{k}"))
            });
        }
    });
    whole.run("report s1 s2 s3 s4 --into all", 0);
    assert_eq!(whole.read("all/report.json"), whole.read("out/report.json"));
    assert!(whole.tree("all/packages") == whole.tree("out/packages"));
    checkout().run("build --all", 1).says(NOTHING);
}
