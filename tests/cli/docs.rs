//! The manual's examples are run as they are printed.

use crate::support::{Project, png};

/// The fenced blocks of a page that are in `language`.
fn blocks(page: &'static str, language: &str) -> impl Iterator<Item = &'static str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn the_worked_examples_give_the_levels_and_drops_that_the_page_shows() {
    let page = include_str!("../../docs/fitting.md");
    let project = Project::new();
    for block in blocks(page, "toml") {
        let path = block.lines().next().unwrap().strip_prefix("# ").unwrap();
        project.file(path, block);
    }
    let sessions: Vec<_> = blocks(page, "console").collect();
    assert!(!sessions.is_empty());
    for session in sessions {
        let (command, expected) = session.split_once('\n').unwrap();
        assert_eq!(project.run(command.strip_prefix("$ dropfit ").unwrap(), 0).stdout, expected);
    }
}

#[test]
fn the_commands_and_rules_of_the_assets_page_are_accepted() {
    let page = include_str!("../../docs/assets.md");
    let project = Project::new();
    for name in ["hero/run_f0", "tiles", "maps/cave_collision", "backgrounds/sky"] {
        project.file(&format!("assets-src/{name}.png"), png(0, 64, 64));
    }
    project.file("dropfit.toml", blocks(page, "toml").next().unwrap());
    for line in blocks(page, "sh").flat_map(str::lines) {
        project.run(line.strip_prefix("dropfit ").unwrap(), 0);
    }
    assert!(project.read("out/assets/R4/atlas-0.json").contains("hero/run_f0.png"));

    // A plan reads the rules, but not the files.
    project.file("assets-src/music/theme.wav", "").file("assets-src/fonts/score.ttf", "");
    project.file("dropfit.toml", String::from_iter(blocks(page, "toml"))).device("phone", "");
    assert_eq!(project.run("plan", 0).stderr, "");
}

#[test]
fn the_reference_names_every_flag_of_assets() {
    let page = include_str!("../../docs/reference.md");
    let help = Project::new().run("assets -h", 0).stdout;
    // The flags that every command has start with their short form.
    let flags = help.lines().filter_map(|line| line.split_whitespace().next());
    let flags = Vec::from_iter(flags.filter(|word| word.starts_with("--")));
    assert!(flags.contains(&"--layout"));
    for flag in flags {
        let spellings = [format!("`{flag}`"), format!("[{flag} ")];
        assert!(spellings.iter().any(|it| page.contains(it)), "`{flag}` is not in the reference");
    }
}

#[test]
fn the_reference_names_every_key() {
    let page = include_str!("../../docs/reference.md");
    let project = Project::new();
    // An unknown key that resembles none is answered with the list of all.
    let tables = "
        qqq = 1
        game = { qqq = 1 }
        atlas = { qqq = 1 }
        check = { qqq = 1 }
        drop = [{ qqq = 1 }]
        asset = [{ qqq = 1, match = 'a.png', placeholder = { qqq = 1 } }]
    ";
    let errors =
        project.file("dropfit.toml", tables).device("phone", "qqq = 1").run("plan", 2).stderr;
    let lists: Vec<_> = errors.lines().filter_map(|line| line.split_once("choose from ")).collect();
    assert_eq!(lists.len(), 8);
    assert!(lists.iter().all(|(_, keys)| !keys.ends_with(" more")), "a list is cut short");
    for key in lists.iter().flat_map(|(_, keys)| keys.split('`').skip(1).step_by(2)) {
        let spellings = [format!("`{key}`"), format!("[{key}]")];
        assert!(spellings.iter().any(|it| page.contains(it)), "`{key}` is not in the reference");
    }
}

#[cfg(unix)]
#[test]
fn the_steps_of_the_github_workflow_check_in_shards_and_merge_them() {
    let workflow = include_str!("../../docs/github-workflow.yml");
    let (check, report) = workflow.split_once("\n  report:").unwrap();
    let project = Project::new().program("fn main() {}");
    project.device("tablet", "package = 'raw'").run("check --update-baseline", 0);
    let run = |job: &str, shard: &str| {
        let steps = job.lines().filter_map(|line| Some(line.split_once(" run: ")?.1));
        for step in steps.filter(|step| !step.contains(" install")) {
            let variables = format!("export K={shard} N=2 GITHUB_STEP_SUMMARY=summary.md");
            project.shell(&format!("{variables}; {step}"), 0);
        }
    };
    run(check, "1");
    run(check, "2");
    run(report, "");
    assert_eq!(project.tree("dist/packages").len(), 2);
    project.shell(
        "mkdir got; tar -C got -xf packages.tar; find got/packages -type f -perm -u+x | grep .",
        0,
    );
    assert!(project.read("summary.md").contains("tablet"));
    assert!(project.read("dist/report.html").starts_with("<!doctype html>"));
}

/// A line without what depends on the compiler: sizes, digests and the width of columns.
fn gist(line: &str) -> String {
    let is_number =
        |word: &str| word.contains(|it: char| it.is_ascii_digit()) && !word.starts_with('R');
    let words = line.split_whitespace().map(|word| if is_number(word) { "#" } else { word });
    Vec::from_iter(words).join(" ")
}

#[cfg(unix)]
#[test]
#[ignore = "needs Rust's wasm32 target"]
fn the_tutorials_commands_print_what_it_shows() {
    let page = include_str!("../../docs/tutorial.md");
    let project = Project::new();
    let steps = Vec::from_iter(blocks(page, "console").flat_map(|it| it.split("$ ").skip(1)));
    assert!(steps.len() > 10);
    let mut folder = ".".to_owned();
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap();
        let status = i32::from(shown.contains("error:"));
        let printed = project.shell(&format!("cd {folder}; exec 2>&1; {command}"), status).stdout;
        folder.extend(command.strip_prefix("cd ").map(|it| format!("/{it}")));

        let mut lines = printed.lines().map(gist);
        for line in shown.lines().filter(|line| line.trim() != "…") {
            assert!(lines.any(|it| it == gist(line)), "`{command}` lacks {line:?}:\n{printed}");
        }
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Rust's wasm32 target"]
fn the_first_game_is_made_as_its_page_says() {
    let (project, mut folder, mut printed) = (Project::new(), ".", String::new());
    for block in include_str!("../../docs/engine/first-game.md").split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        let heading = text.lines().next().unwrap();
        let path = format!("{folder}/{}", heading.rsplit(' ').next().unwrap());
        match language {
            "sh" => {
                let script = format!("unset CARGO_TARGET_DIR; cd {folder}; exec 2>&1; {text}");
                printed += &project.shell(&script, 0).stdout;
                folder = text.lines().find_map(|it| it.strip_prefix("cd ")).unwrap_or(folder);
            }
            _ if heading.contains("At the end of") => {
                _ = project.append(&path, &format!("\n{text}"))
            }
            _ => _ = project.file(&path, text),
        }
    }
    assert!(
        printed.contains("collects_both_stars ... ok") && !printed.contains("warning"),
        "{printed}"
    );
    assert!(project.tree("starry/out/packages").keys().any(|it| it.ends_with(".jar")));
    let shot = image::open(project.root.join("starry/out/shots/handset.png")).unwrap().into_rgb8();
    let is_star = |&&image::Rgb([red, green, blue]): &&_| red > 230 && green > 180 && blue < 150_u8;
    assert!(shot.pixels().filter(is_star).count() > 50);
}
