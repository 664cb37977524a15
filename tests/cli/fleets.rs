//! Many devices: output that stays readable, and packages that stay true.

use std::fs;

use crate::support::Project;

fn add(project: &Project, stem: &str, count: u32, keys: impl Fn(u32) -> String) {
    for n in 0..count {
        project.device(&format!("{stem}-{n:02}"), &keys(n));
    }
}

#[test]
fn a_plan_of_more_than_fifty_devices_has_a_row_for_each_variant() {
    let project = Project::new();
    project.file("dropfit.toml", "[[drop]]\nname = 'color'\ncolors = 16");
    add(&project, "big", 50, |n| format!("budget = {}", 1000 + n));
    assert_eq!(project.run("plan", 0).stdout.lines().count(), 51);

    project.device("small", "class = 'R2'\ndrop = ['color']");
    let table = "\
devices  class        budget  such as            drops
      1  R2                -  small              color
     50  R4     1,000..1,049  big-00, big-01, …  -

51 devices in 2 variants; --each lists every device
";
    assert_eq!(project.run("plan", 0).stdout, table);
    assert_eq!(project.run("plan --each", 0).stdout.lines().count(), 52);
}

#[test]
fn a_fleet_names_every_device_that_is_not_ok_and_says_each_fault_once() {
    let project = Project::new().program("fn main() {}");
    add(&project, "good", 60, |_| "smoke = ['./absent']".into());
    add(&project, "tight", 20, |n| format!("budget = {}", 1000 + n));
    add(&project, "alien", 20, |_| "target = 'powerpc-unknown-linux-gnu'".into());

    let output = project.run("check", 1);
    for fault in ["is over its budget", "were skipped", "`smoke` command"] {
        assert_eq!(output.stderr.matches(fault).count(), 1, "{}", output.stderr);
    }
    output.says(&["`tight-00` is over", "`tight-03` and 16 more", "`good-02` and 57 more"]);
    let table = output.stdout;
    for id in (0..20).flat_map(|n| [format!("tight-{n:02}"), format!("alien-{n:02}")]) {
        assert!(table.contains(&id), "{table}");
    }
    assert!(!table.contains("good-30"));
    assert!(table.contains("61 ok, 20 over-budget, 20 skipped; 1 variant in 1 package"), "{table}");
    assert_eq!(project.tree("out/packages").len(), 1);
    assert!(project.run("report", 0).stdout.starts_with(&table));

    let each = project.run("build --all --each", 1);
    assert_eq!(each.stderr.matches("is over its budget").count(), 20);
    assert_eq!(each.stdout.lines().count(), 102);
    assert!(project.run("report --each", 0).stdout.starts_with(&each.stdout));
}

#[test]
fn a_fault_that_a_fleet_shares_is_shown_a_few_times_and_counted() {
    let project = Project::new();
    add(&project, "orphan", 60, |_| "inherits = '_gone'".into());
    let output = project.run("plan", 2);
    assert_eq!(output.says(&["50 more places"]).stderr.matches("error").count(), 10);

    let ids = String::from_iter((0..60).map(|n| format!(" typo-{n}")));
    let output = project.device("_gone", "").run(&format!("plan ORPHAN-07{ids}"), 2);
    assert_eq!(output.says(&["and 47 more"]).stderr.matches("error").count(), 11);
}

#[test]
fn a_package_is_written_again_only_if_it_was_damaged() {
    let project = Project::new().program("fn main() {}");
    project.device("raw", "package = 'raw'").build();
    let (path, good) = (project.package_path("phone"), project.package("phone"));
    let date = || fs::metadata(&path).unwrap().modified().unwrap();
    let written = date();
    project.build();
    assert_eq!(date(), written);

    let mut damaged = good.clone();
    damaged[100] ^= 1;
    fs::write(&path, damaged).unwrap();
    project.set_date(path.to_str().unwrap(), written);
    project.run("report", 1).says(&["is missing or was changed"]);
    project.build();
    assert!(project.package("phone") == good);

    fs::write(&path, "damaged").unwrap();
    project.run("build raw", 0);
    assert!(project.row("phone").is_null(), "a row is not kept without its package");
}

#[test]
fn a_package_that_cannot_be_written_leaves_the_last_report_true() {
    let project = Project::new().program("fn main() {}");
    project.file("assets-src/a.txt", "new").build();
    let blocked = project.package_path("phone");
    project.file("assets-src/a.txt", "old").build();
    let report = project.read("out/report.json");

    fs::create_dir(&blocked).unwrap();
    project.file("assets-src/a.txt", "new").run("build --all", 1).says(&["cannot write"]);
    assert_eq!(project.read("out/report.json"), report);
    project.run("report", 0);

    fs::remove_dir(&blocked).unwrap();
    project.build();
    assert_eq!((project.package_path("phone"), project.tree("out/packages").len()), (blocked, 1));
}
