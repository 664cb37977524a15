//! Adding, listing and showing profiles, and what they inherit.

use crate::support::{Project, drops};

/// The row of `profile show` for `key`, with single spaces.
fn shown(project: &Project, id: &str, key: &str) -> String {
    let table = project.run(&format!("profile show {id}"), 0).stdout;
    let row = table.lines().find(|line| line.split(' ').next() == Some(key)).unwrap();
    row.split_whitespace().skip(1).collect::<Vec<_>>().join(" ")
}

#[test]
fn own_values_win_then_the_chain_then_the_defaults() {
    let project = Project::new();
    project
        .file("dropfit.toml", "[defaults]\nperf = 1\nbudget = 10\nsound = false\n")
        .device("_root", "perf = 2\nmemory = '1 MB'\nlevels = { speed = 7, memory = 1 }")
        .file("profiles/_middle.toml", "inherits = '_root'\nperf = 3\n")
        .file(
            "profiles/phone.toml",
            "inherits = '_middle'\nbudget = 'unlimited'\nlevels.memory = 2\n",
        );

    assert_eq!(shown(&project, "phone", "budget"), "'unlimited' profiles/phone.toml:2");
    assert_eq!(shown(&project, "phone", "perf"), "3 profiles/_middle.toml:2");
    assert_eq!(shown(&project, "phone", "memory"), "'1 MB' profiles/_root.toml:3");
    assert_eq!(shown(&project, "phone", "sound"), "false dropfit.toml:4");
    assert_eq!(shown(&project, "phone", "color_bits"), "24 built-in default");
    assert_eq!(shown(&project, "phone", "class"), "\"R4\" the screen");

    let row = project.planned("phone");
    assert_eq!(row["levels"], serde_json::json!({ "memory": 2, "speed": 7, "size": 0 }));
    assert!(row["budget"].is_null() && project.planned("_middle").is_null());
}

#[test]
fn a_list_replaces_the_inherited_one() {
    let project = Project::game();
    project
        .device("_base", "drop = ['snow', 'crowd']")
        .device("phone", "inherits = '_base'\ndrop = ['trees']");
    assert_eq!(drops(&project.planned("phone")), "trees:profile");
}

#[test]
fn unless_follows_each_capability() {
    let project = Project::new();
    for name in ["touch", "multi-touch", "keypad", "tilt", "sound", "alpha"] {
        project.append("dropfit.toml", &format!("[[drop]]\nname = '{name}'\nunless = '{name}'\n"));
    }
    project.device("all", "touch = 'multi'\ntilt = true").device(
        "some",
        "touch = true\nkeypad = false\nsound = false\nalpha = 'binary'\nkeep = ['tilt']",
    );
    assert_eq!(drops(&project.planned("all")), "");
    assert_eq!(
        drops(&project.planned("some")).replace(":capability", ""),
        "multi-touch keypad sound alpha"
    );
}

#[test]
fn a_project_may_have_classes_and_ranges_of_its_own() {
    let project = Project::new();
    project
        .file(
            "dropfit.toml",
            "[classes]\nhd = 720\nsd = 200\n[levels]\nspeed = { full = 20, bare = 0 }",
        )
        .device("phone", "perf = 15")
        .device("pinned", "class = 'HD'");
    let row = project.planned("phone");
    assert!(row["class"] == "sd" && row["levels"]["speed"] == 3, "{row}");
    assert_eq!(project.planned("pinned")["class"], "hd");
}

#[test]
fn add_writes_a_readable_profile_and_never_overwrites() {
    let project = Project::new();
    project.run(
        r#"profile add e71 --screen 320x240 --budget 64KB --tilt --perf 40 --name 'E "71"'"#,
        0,
    );
    let saved =
        "name = 'E \"71\"'\nscreen = \"320x240\"\ntilt = true\nperf = 40\nbudget = \"64KB\"\n";
    assert_eq!(project.read("profiles/e71.toml"), saved);
    assert_eq!(
        project.run("profile list", 0).stdout,
        "device   screen  class  controls   memory  perf  budget  name\n\
         e71     320x240  R4     keys+tilt       -    40  65,536  E \"71\"\n"
    );

    project.run("profile add E71 --screen 1x1", 2).says(&["already exists"]);
    assert_eq!(project.read("profiles/e71.toml"), saved);
}

#[test]
fn add_saves_nothing_that_would_not_load() {
    let project = Project::new();
    project.run("profile add a --screen wide", 2).says(&["a width and a height"]);
    project.run("profile add a --inherits _nothing", 2).says(&["no profile `_nothing`"]);
    project.run("profile add a", 2).says(&["has no `screen`"]);
    project.run("profile add ../a --screen 1x1", 2).says(&["cannot be an id"]);
    assert_eq!(project.tree(".").len(), 1);
}

#[test]
fn a_device_argument_is_a_glob_that_must_match() {
    let project = Project::new();
    project.device("nokia-1", "").device("nokia-2", "").device("razr", "").device("_base", "");
    assert_eq!(project.run("plan 'Nokia-*' nokia-1", 0).stdout.lines().count(), 3);
    project.run("check 'siemens-*'", 2).says(&["no device matches `siemens-*`"]);
    project.run("build razr rzar", 2).says(&["no device matches `rzar`", "did you mean `razr`?"]);
    project.run("build _base", 2).says(&["never built"]);
    project.run("build", 2).says(&["DEVICE"]);
}
