//! The fit, on packages that are really compiled and measured.

use crate::support::{COST, LADDER, Project, drops, pixels, png};

fn bytes(project: &Project, id: &str) -> u64 {
    project.row(id)["bytes"].as_u64().unwrap()
}

#[test]
fn a_dropped_feature_leaves_neither_code_nor_files() {
    let project = Project::game();
    project.device("small", "drop = ['crowd']").build();
    for name in LADDER {
        let has = |id| {
            let has_file =
                project.unzipped(id).contains_key(&format!("assets-src/{name}/data.bin"));
            [project.ships(id, &format!("code-of-{name}")), has_file]
        };
        assert_eq!(has("phone"), [true; 2]);
        assert_eq!(has("small"), [name != "crowd"; 2]);
    }
}

#[test]
fn a_tighter_budget_takes_a_longer_prefix_and_an_impossible_one_fails() {
    let project = Project::game();
    project.build();
    let full = bytes(&project, "phone");
    // Each step saves a little over two costs, so these budgets lie halfway between the steps.
    let budgets = [full, full - COST, full - 3 * COST, full - 5 * COST, full - 7 * COST];
    for (step, budget) in budgets.iter().enumerate() {
        project.device(&format!("step-{step}"), &format!("budget = {budget}"));
    }
    let output = project.run("build --all", 1);

    for (step, budget) in budgets[..4].iter().enumerate() {
        let id = format!("step-{step}");
        let prefix: Vec<_> = LADDER[..step].iter().map(|name| format!("{name}:size")).collect();
        assert_eq!(drops(&project.row(&id)), prefix.join(" "));
        assert_eq!(project.package(&id).len() as u64, bytes(&project, &id));
        assert!(bytes(&project, &id) <= *budget);
    }
    let levels =
        [0, 1, 2, 3, 4].map(|step| project.row(&format!("step-{step}"))["levels"]["size"].clone());
    assert_eq!(levels, [0, 2, 5, 8, 10]);

    let row = project.row("step-4");
    assert!(
        row["status"] == "over-budget" && row["over"] == "size" && row["package"].is_null(),
        "{row}"
    );
    assert_eq!(row["bytes"], bytes(&project, "step-3"));
    output.says(&["`step-4` is over its budget", "largest parts", "code std"]);
    assert_eq!(project.tree("out/packages").len(), 4);
}

#[test]
fn one_byte_over_is_a_failure_with_exact_bytes_and_no_package() {
    let project = Project::new().program("fn main() {}");
    project.build();
    let size = bytes(&project, "phone");
    project.device("phone", &format!("budget = {size}")).run("check", 0);

    let grouped = |bytes: u64| format!("{},{:03}", bytes / 1000, bytes % 1000);
    let output = project.device("phone", &format!("budget = {}", size - 1)).run("check", 1);
    output.says(&["by 1 byte\n", &grouped(size), &grouped(size - 1)]);
    assert_eq!(project.row("phone")["excess"], 1);
    assert!(project.tree("out/packages").is_empty());
}

#[test]
fn keep_and_a_pinned_level_hold_against_the_fit() {
    let project = Project::game();
    project.build();
    let budget = bytes(&project, "phone") - COST;
    project
        .device("keeps", &format!("budget = {budget}\nkeep = ['snow']"))
        .device("pins", &format!("budget = {budget}\nlevels.size = 4"))
        .build();
    assert_eq!(drops(&project.row("keeps")), "crowd:size");
    assert_eq!(drops(&project.row("pins")), "snow:size crowd:size");
    assert_eq!(project.row("pins")["levels"]["size"], 4);
}

#[test]
fn the_class_falls_unless_it_is_pinned_or_art_is_not_scaled() {
    let project = Project::new().program("fn main() {}");
    project
        .file("assets-src/hero.png", png(0, 120, 120))
        .file("dropfit.toml", "game.art_side = 240")
        .build();
    let budget = format!("budget = {}", bytes(&project, "phone") - 1);

    project
        .device("phone", &budget)
        .device("pinned", &format!("{budget}\nclass = 'R4'"))
        .run("build --all", 1);
    assert_eq!(project.row("phone")["class"], "R3");
    assert_eq!(pixels(&project.unzipped("phone")["assets-src/hero.png"]).width(), 88);
    assert!(project.ships("phone", r#""class_side":176"#));
    assert_eq!(project.row("pinned")["status"], "over-budget");

    project
        .file("dropfit.toml", "")
        .device("phone", &format!("budget = {}", bytes(&project, "phone")));
    project.run("build phone", 1);
    assert_eq!(project.row("phone")["class"], "R4");
}

#[test]
fn a_budget_can_apply_to_the_unpacked_files() {
    let project = Project::new().program("fn main() {}");
    project.build();
    let unpacked = project.unzipped("phone").values().map(Vec::len).sum::<usize>();
    assert_eq!(project.row("phone")["unpacked"], unpacked);
    project.device("phone", &format!("budget = {}\nbudget_on = 'unpacked'", unpacked - 3));
    project.run("build --all", 1).says(&["by 3 bytes"]);
}
