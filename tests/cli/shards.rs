//! A fleet built on several machines: `--shard`, and the merge of the reports.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Project, noise};

/// Twelve devices in two classes and two feature sets, of which one cannot fit.
pub fn fleet() -> Project {
    let project = Project::game();
    fs::remove_file(project.root.join("profiles/phone.toml")).unwrap();
    for n in 0..12 {
        let drop = if n % 2 == 0 { "'snow', 'crowd', 'trees'" } else { "" };
        let budget = if n == 0 { "1 KB" } else { "9 MB" };
        let (class, size) = (2 + n / 2 % 2, if n % 2 == 0 { 10 } else { 0 });
        let keys = format!("drop = [{drop}]\nclass = 'R{class}'\nbudget = '{budget}'");
        project.device(&format!("d{n}"), &format!("{keys}\nlevels.size = {size}"));
    }
    project
}

/// Builds a shard, and keeps its report and packages in `folder`, as CI would.
pub fn ship(from: &Project, arguments: &str, to: &Project, folder: &str) -> Vec<Value> {
    let status = from.command(arguments).output().unwrap().status;
    assert!(matches!(status.code(), Some(0 | 1)));
    let report = from.read("out/report.json");
    to.file(&format!("{folder}/report.json"), &report);
    for (name, bytes) in from.tree("out/packages") {
        to.file(&format!("{folder}/packages/{name}"), bytes);
    }
    serde_json::from_str::<Value>(&report).unwrap()["devices"].as_array().unwrap().clone()
}

#[test]
fn four_shards_merged_give_the_report_and_packages_of_one_run() {
    let whole = fleet();
    let table = whole.run("build --all", 1).stdout;
    let mut ids = Vec::new();
    for k in 1..=4 {
        let rows = ship(&fleet(), &format!("build --all --shard {k}/4"), &whole, &format!("s{k}"));
        let variants = rows.iter().map(|row| format!("{} {}", row["class"], row["dropped"]));
        assert_eq!(BTreeSet::from_iter(variants).len(), 1, "like devices stay together");
        ids.extend(rows.iter().map(|row| row["id"].to_string()));
    }
    assert_eq!((ids.len(), BTreeSet::from_iter(&ids).len()), (12, 12));

    assert!(whole.run("report s3 s1/report.json s4 s2 --into all", 0).stdout.starts_with(&table));
    assert_eq!(whole.read("all/report.json"), whole.read("out/report.json"));
    assert!(whole.tree("all/packages") == whole.tree("out/packages"));

    let merged = whole.run("report s1 s2 s3 s4 --format json", 0).stdout;
    let merged: Value = serde_json::from_str(&merged).unwrap();
    let row = &merged["devices"][1];
    let package = fs::read(whole.root.join(row["package"].as_str().unwrap())).unwrap();
    assert!(package == whole.package(row["id"].as_str().unwrap()));
}

#[test]
fn a_merge_that_is_incomplete_or_inconsistent_fails() {
    let project = Project::new().program("fn main() {}");
    project.device("tablet", "").file("assets-src/a.bin", noise(0, 10));
    let shard = |arguments: &str, folder| ship(&project, arguments, &project, folder).len();
    assert_eq!(shard("check --shard 1/3", "a") + shard("check --shard 2/3", "b"), 2);
    assert!(project.run("report", 0).stdout.contains("\nshard: 2/3\n"));
    project.run("check --shard 3/3", 0).says(&["3/3: 0 of 2 devices"]);
    assert_eq!(shard("check --shard 3/3", "c"), 0);
    project.run("report a b c a", 0);

    project.run("report a c", 1).says(&["shard `2/3` is missing"]);
    project.run("report a --into all", 1).says(&["shards `2/3` and `3/3` are missing"]);
    assert!(!project.root.join("all").exists());
    project.run("report a b typo", 2).says(&["cannot read the report"]);

    for arguments in ["check --shard 1/2", "check phone --shard 1/3"] {
        shard(arguments, "other");
        project.run("report other b c", 2).says(&["not shards of one split"]);
    }
    let report = project.read("a/report.json");
    project.file("other/report.json", report.replace("R4", "R3"));
    project.run("report a b c other", 2).says(&["disagree about `phone`"]);
    project.file("other/report.json", report.replace("packages/", "packages/../../"));
    project.run("report other b c --into all", 2).says(&["not in `packages`"]);

    for path in ["assets-src/a.bin", "src/main.rs", "dropfit.toml", "profiles/phone.toml"] {
        let before = fs::read(project.root.join(path)).unwrap();
        let more = if path.starts_with("profiles") { "tilt = true\n" } else { "\n\n" };
        project.file(path, [&before, more.as_bytes()].concat());
        shard("check --shard 2/3", "other");
        project.run("report a other c", 2).says(&["different projects or inputs"]);
        project.file(path, before);
    }

    let (name, mut bytes) = project.tree("b/packages").pop_first().unwrap();
    bytes[100] ^= 1;
    project.file(&format!("b/packages/{name}"), bytes);
    project.run("report a b c --into all", 1).says(&["of `tablet`, is missing or was changed"]);
}

#[test]
fn a_report_with_rows_from_before_a_change_is_not_merged() {
    let project = Project::new().program("fn main() {}");
    ship(project.device("tablet", ""), "build --all", &project, "a");
    ship(project.device("tablet", "tilt = true"), "build phone", &project, "b");
    project.run("report a b", 2).says(&["holds rows from before a change"]);
}

#[test]
fn a_bad_shard_is_a_usage_error() {
    let project = Project::new();
    for (shard, remedy) in [
        ("2", "write K/N"),
        ("a/b", "write K/N"),
        ("0/4", "1 to 4"),
        ("5/4", "1 to 4"),
        ("1/0", "N must"),
    ] {
        project.run(&format!("build --all --shard {shard}"), 2).says(&[remedy]);
    }
}

#[test]
fn shards_that_compiled_different_versions_of_a_file_are_not_merged() {
    let project =
        Project::new().program(r#"fn main() { print!(include_str!("../levels/1.txt")) }"#);
    project.device("tablet", "");
    let shard = |part, level| {
        let arguments = format!("build --all --shard {part}/2");
        ship(project.file("levels/1.txt", level), &arguments, &project, &format!("s{part}{level}"));
    };
    [(1, "a"), (2, "a"), (2, "b")].into_iter().for_each(|(part, level)| shard(part, level));
    project.run("report s1a s2a", 0);
    project.run("report s1a s2b", 2).says(&["different versions of levels/1.txt"]);
}
