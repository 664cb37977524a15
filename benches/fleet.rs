//! Measures builds of Winter Five for fleets of real devices. docs/benchmarks.md gives the method.

#![allow(dead_code, reason = "the frontend and the sample are shared with the tests")]

#[path = "../tests/winter_five/frontend/mod.rs"]
mod frontend;
#[path = "../tests/handset/java.rs"]
mod java;
#[path = "../tests/cli/remote/nginx.rs"]
mod nginx;
#[path = "../tests/winter_five/packages.rs"]
mod packages;
#[path = "../tests/winter_five/picture.rs"]
mod picture;
#[path = "../tests/winter_five/sample.rs"]
mod sample;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs, thread};

use serde_json::Value;

use frontend::Core;
use packages::Package;
use sample::Sample;

const ALONE: usize = 20;

fn main() {
    // Cargo adds `--bench`; any other argument picks the parts to run.
    let wanted: Vec<_> = env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let parts: [(&str, fn()); _] = [
        ("handsets", handsets),
        ("remote", remote),
        ("midlets", midlets),
        ("measured", measured),
        ("play", play),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("\n== {name}");
            part();
        }
    }
}

/// The handsets of J2ME Polish and our own devices, all as cores for this machine.
fn cores() -> Sample {
    let sample = Sample::fresh();
    sample.copy("profiles");
    // These need other Rust targets, and their packages would not boot here.
    fs::remove_dir_all(sample.path("profiles/web")).unwrap();
    sample.write("profiles/smartphones/_installable.toml", "inherits = '_smartphone'");
    for (path, old, new) in [
        ("profiles/handhelds/_handheld.toml", "aarch64-unknown-linux-gnu", "host"),
        ("profiles/handhelds/funkey-s.toml", "armv7-unknown-linux-gnueabihf", "host"),
        ("profiles/handhelds/miyoo-mini-plus.toml", "armv7-unknown-linux-gnueabihf", "host"),
        ("profiles/handsets/_handset.toml", "\"midp\"", "\"libretro\""),
        ("profiles/smartphones/nokia-5800.toml", "\"midp\"", "\"libretro\""),
    ] {
        sample.write(path, sample.read(path).replace(old, new));
    }
    import(&sample, &data("j2mepolish/devices.xml"));
    sample
}

fn handsets() {
    let sample = cores();
    let cold = run(&sample, &["build", "--all"]);
    let rows = sample.rows();
    let cores = thread::available_parallelism().unwrap().get() as f64;
    let floor = cold.compiler_seconds() / cores;
    cold.print(
        "cold",
        &format!("{:.2} x its compiler time over {cores} cores", cold.seconds / floor),
    );
    check(&sample, &rows);

    let again = best_of_three(&sample, &["build", "--all"]);
    again.print("no change", &format!("{:.2}% of cold", 100.0 * again.seconds / cold.seconds));

    let sprite = "assets-src/scenery/cabins/lodge.svg";
    sample.write(
        sprite,
        sample.read(sprite).replace("</svg>", "<circle cx='60' cy='60' r='9'/></svg>"),
    );
    let redrawn = run(&sample, &["build", "--all"]);
    let fit = |row: &Value| (row["class"].clone(), row["dropped"].clone());
    let refitted = rows.iter().zip(sample.rows()).filter(|(a, b)| fit(a) != fit(b)).count();
    redrawn.print("one sprite", &format!("{refitted} fits changed"));

    // Cargo's folders stay, so the dependencies are already built.
    let alone = (0..ALONE).map(|index| {
        fs::remove_dir_all(sample.path("out/cache/entries")).unwrap();
        let row = &rows[(2 * index + 1) * rows.len() / (2 * ALONE)];
        run(&sample, &["build", row["id"].as_str().unwrap()]).seconds
    });
    let each = alone.sum::<f64>() / ALONE as f64;
    println!(
        "{:12}{each:8.2} s a device: {:.1} x cold for all",
        "alone",
        each * rows.len() as f64 / cold.seconds
    );
}

/// Checkouts of those cores that share nginx on the loopback.
fn remote() {
    let (nginx, [first, second]) = (nginx::Nginx::start(), [(); 2].map(|()| cores()));
    let cold = run_with(&first, &["build", "--all"], &nginx.variables());
    cold.print("cold", &format!("{} entries sent", nginx.entries().len()));
    second.write("Cargo.lock", first.read("Cargo.lock"));
    let fresh = run_with(&second, &["build", "--all"], &nginx.variables());
    fresh.print("fresh", &format!("{:.1}% of cold", 100.0 * fresh.seconds / cold.seconds));
    assert!(fresh.summary.contains(" 0 compiles, 0 conversions"));
    // It names each package by its digest, and `report` holds the files to those.
    assert!(first.read("out/report.json") == second.read("out/report.json"));
    second.run(&["report"], 0);
}

/// The handsets alone, as MIDlets and as cores.
fn midlets() {
    let [(sample, midlets), (_, cores)] = ["midp", "libretro"].map(|platform| {
        let (sample, defaults) = (Sample::fresh(), format!("platform = '{platform}'\nboot = true"));
        sample.write(
            "dropfit.toml",
            sample.read("dropfit.toml").replace("platform = \"libretro\"", &defaults),
        );
        import(&sample, &data("j2mepolish/devices.xml"));
        let cold = run(&sample, &["build", "--all"]);
        (sample, cold)
    });
    cores.print("cores", "");
    midlets.print("MIDlets", &format!("{:.2} x", midlets.seconds / cores.seconds));

    let rows = Vec::from_iter(sample.rows().into_iter().filter(|row| row["status"] != "skipped"));
    check_able(&rows);
    let built = Vec::from_iter(rows.iter().filter(|row| row["status"] == "ok"));
    let jars = BTreeMap::from_iter(
        built.iter().map(|row| (row["package"].as_str().unwrap(), row["id"].as_str().unwrap())),
    );
    sample.run(&[&["check"], &Vec::from_iter(jars.values().copied())[..]].concat(), 0);
    for version in ["1.0", "2.0"] {
        let paths = jars.keys().map(|it| sample.path("out").join(it)).filter(|jar| {
            fs::read_to_string(jar.with_extension("jad"))
                .unwrap()
                .contains(&format!("MIDP-{version}"))
        });
        let paths = Vec::from_iter(paths.map(|it| it.display().to_string()));
        java::run(
            "Check",
            &Vec::from_iter([version].into_iter().chain(paths.iter().map(String::as_str))),
            "",
        )
        .unwrap();
    }
    let able = rows.iter().filter(|row| is_able(row)).count();
    println!("{:?}, of {} with MIDP and {able} able", outcomes(&rows), rows.len());
    println!("all {} distinct JARs boot, and pass the frame check", jars.len());
}

/// The handsets as MIDlets, fitted by their levels and by measuring.
fn measured() {
    let [(_, by_levels), (sample, measured)] =
        [Sample::fresh(), Sample::fresh().measured()].map(|sample| {
            sample.write(
                "dropfit.toml",
                sample.read("dropfit.toml").replace("\"libretro\"", "'midp'"),
            );
            import(&sample, &data("j2mepolish/devices.xml"));
            let cold = run(&sample, &["build", "--all"]);
            (sample, cold)
        });
    by_levels.print("by levels", "");
    measured.print("measured", &format!("{:.2} x", measured.seconds / by_levels.seconds));
    run(&sample, &["build", "--all"]).print("no change", "");
    let rows = sample.rows();
    let jars = BTreeSet::from_iter(rows.iter().filter_map(|row| row["package"].as_str()));
    println!("{:?}, in {} JARs", outcomes(&rows), jars.len());
}

fn play() {
    let sample = Sample::fresh();
    let catalogs = fs::read_dir(data("play-catalog")).unwrap().map(|entry| entry.unwrap().path());
    import(&sample, &catalogs.max_by_key(|path| fs::metadata(path).unwrap().len()).unwrap());
    let tenth = Sample::fresh();
    let profiles = walkdir::WalkDir::new(sample.path("profiles")).sort_by_file_name().into_iter();
    for entry in profiles.flatten().filter(|it| it.file_type().is_file()).step_by(10) {
        tenth.write(Path::new("profiles").join(entry.file_name()), fs::read(entry.path()).unwrap());
    }
    let plan = |sample| best_of_three(sample, &["plan", "--json"]);
    let (few, all) = (plan(&tenth), plan(&sample));
    few.print("plan, 1/10", "");
    all.print("plan", &format!("{:.1} x", all.seconds / few.seconds));
    run(&sample, &["build", "--all"]).print("build", "");
    println!("{:?}", outcomes(&sample.rows()));
}

fn is_able(row: &Value) -> bool {
    let at_least = |limit: &Value, kb: u64| limit.as_u64().is_none_or(|it| it >= kb * 1024);
    at_least(&row["budget"], 64) && at_least(&row["memory_limit"], 200)
}

fn check_able(rows: &[Value]) {
    for row in rows.iter().filter(|row| row["status"] != "ok") {
        assert!(
            !is_able(row) && row["status"] == "over-budget" && row["over"].is_string(),
            "{row}"
        );
    }
}

/// Fails unless every able device has a package, and each distinct one draws its title screen.
fn check(sample: &Sample, rows: &[Value]) {
    check_able(rows);
    let packages = BTreeMap::from_iter(
        rows.iter().filter_map(|row| Some((row["package"].as_str()?, &row["id"]))),
    );
    for (package, id) in &packages {
        let picture = Core::running(Package::unzip(&sample.path("out").join(package))).wait(2);
        // The menu's button is dark letters on a light plate, even on a screen of two colours.
        let foot = &picture.pixels[picture.pixels.len() * 3 / 4..];
        assert!(foot.windows(2).filter(|pair| pair[0] != pair[1]).count() > 50, "{id}");
    }
    println!("{:?}; all {} distinct packages boot", outcomes(rows), packages.len());
}

fn outcomes(rows: &[Value]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for row in rows {
        let over = row["over"].as_str().map(|over| format!("over in {over}"));
        *counts
            .entry(over.unwrap_or_else(|| row["status"].as_str().unwrap().into()))
            .or_default() += 1;
    }
    counts
}

fn data(name: &str) -> PathBuf {
    let folder =
        env::var_os("DROPFIT_TEST_DATA").expect("DROPFIT_TEST_DATA names the public test files");
    Path::new(&folder).join("devices").join(name)
}

fn import(sample: &Sample, file: &Path) {
    run(sample, &["profile", "import", file.to_str().unwrap()]);
}

struct Run {
    seconds: f64,
    peak_kb: u64,
    /// The work that it says it did.
    summary: String,
}

fn best_of_three(sample: &Sample, arguments: &[&str]) -> Run {
    (0..3).map(|_| run(sample, arguments)).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

fn run(sample: &Sample, arguments: &[&str]) -> Run {
    run_with(sample, arguments, &[])
}

/// A device that is over its budget is a result like any other.
fn run_with(sample: &Sample, arguments: &[&str], variables: &[(&str, String)]) -> Run {
    let mut command = Command::new("time");
    command
        .envs(variables.iter().cloned())
        .args(["-qf", "%M", env!("CARGO_BIN_EXE_dropfit")])
        .args(arguments)
        .current_dir(sample.path(""));
    let started = Instant::now();
    let output = command.output().expect("GNU time is installed");
    let (seconds, stderr) =
        (started.elapsed().as_secs_f64(), String::from_utf8(output.stderr).unwrap());
    assert!(matches!(output.status.code(), Some(0 | 1)), "{stderr}");
    let summary = stderr.lines().find_map(|line| line.trim().strip_prefix("Finished "));
    Run {
        seconds,
        peak_kb: stderr.lines().last().unwrap().parse().unwrap(),
        summary: summary.unwrap_or_default().into(),
    }
}

impl Run {
    fn compiler_seconds(&self) -> f64 {
        let (_, rest) = self.summary.split_once("; the compiles took ").unwrap();
        rest.trim_end_matches(" s").parse().unwrap()
    }

    fn print(&self, name: &str, remark: &str) {
        println!(
            "{name:12}{:8.2} s{:6} MB  {remark}\n{:12}{}",
            self.seconds,
            self.peak_kb / 1024,
            "",
            self.summary
        );
    }
}
