//! The comment for a pull request.

use std::collections::BTreeSet;

use serde_json::json;

use super::reports::{self, Draft, dropped};
use crate::support::Project;

const COMMENT_LIMIT: usize = 65_536;

fn comment(project: &Project, reports: &str) -> String {
    project.run(&format!("report {reports} --format markdown"), 0).stdout
}

#[test]
fn the_verdict_comes_first_and_the_faults_next() {
    let project = Project::new();
    reports::mixed(&mut Draft::new(&project, "out"));
    assert_eq!(comment(&project, ""), include_str!("mixed.md"));
}

#[test]
fn a_shard_says_that_it_is_one_until_it_is_merged() {
    let project = Project::new();
    for (folder, part, bytes) in [("out", "1/2", 111), ("other", "2/2", 222)] {
        let mut draft = Draft::new(&project, folder);
        draft.report["shard"] = json!({ "part": part, "selection": "all" });
        let package = draft.package(json!({ "code": { "game": bytes } }));
        draft.device(folder, [&package, &json!({ "class": folder })]).save();
    }
    assert!(comment(&project, "").starts_with("## ✅ The device fits\n\n> This is shard 1/2"));
    let merged = comment(&project, "out other");
    assert!(merged.starts_with("## ✅ All 2 devices fit\n\n### Variants"), "{merged}");
    assert!(merged.contains("| `other` | 222 | 0 | 0 | 0 | 0 |\n| `out` | 111 |"), "{merged}");
}

#[test]
fn a_plan_and_an_empty_report_claim_no_fit() {
    let project = Project::new();
    Draft::new(&project, "out").save();
    assert_eq!(comment(&project, ""), "## ⚠️ No devices\n");
    project.file("plan.json", project.device("phone", "").run("plan --json", 0).stdout);
    assert!(comment(&project, "plan.json").starts_with("## ⚠️ 0 of 1 device fit: 1 planned\n"));
}

#[test]
fn any_name_stays_text() {
    let project = Project::new();
    reports::hostile(&mut Draft::new(&project, "out"));
    let comment = comment(&project, "");
    assert!(comment.contains(r#"| &lt;script&gt;\|"x" | &lt;script&gt;\|"x" | 1 | 500 | - | - |"#));
    let tags = comment.split('<').skip(1).filter_map(|it| it.split('>').next());
    assert!(tags.eq(["details", "summary", "/summary", "/details"]), "{comment}");
    for markup in ["@octocat", "#1", "[a]", "`a`", "\n# two", "\r", "\u{1b}"] {
        assert!(!comment.contains(markup), "{markup:?} is in:\n{comment}");
    }
    for table in comment.split("\n\n").filter(|it| it.starts_with('|')) {
        let widths = table.lines().map(|line| line.replace(r"\|", "").matches('|').count());
        assert_eq!(BTreeSet::from_iter(widths).len(), 1, "{table}");
    }
}

#[test]
fn it_fits_a_comment_whatever_the_fleet_and_says_what_it_left_out() {
    // An ampersand has the longest escape.
    for (count, letters) in [(1000, 1), (60, 2000)] {
        let project = Project::new();
        let long = |index: usize| format!("{index}|{}", "&".repeat(letters));
        let mut draft = Draft::new(&project, "out");
        draft.report["game"] = json!(long(0));
        draft.report["placeholders"] = (0..count).map(long).collect();
        let modules = serde_json::Map::from_iter((0..count).map(|it| (long(it), json!(1))));
        let package = draft.package(json!({ "code": modules }));
        for name in (0..count).map(long) {
            let drops = dropped([format!("{name}:size")]);
            draft.device(&name, [&package, &drops, &json!({ "class": name })]);
            draft.device(&format!("-{name}"), [&json!({ "status": "failed", "message": name })]);
        }
        draft.save();

        let comment = comment(&project, "");
        assert!(comment.len() < COMMENT_LIMIT && comment.ends_with("</details>\n"));
        let left_out = count - comment.matches("- **failed**").count();
        assert!(comment.contains(&format!("Left out: {left_out} more faults.")), "{comment}");
        assert_eq!(comment.matches("roomier variants.").count(), 2);
    }
}
