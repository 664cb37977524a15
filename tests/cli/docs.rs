//! The manual's examples are run as they are printed.

use crate::support::Project;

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
fn the_reference_names_every_key() {
    let page = include_str!("../../docs/reference.md");
    let project = Project::new();
    // An unknown key that resembles none is answered with the list of all.
    let tables = "qqq = 1\n[game]\nqqq = 1\n[[drop]]\nqqq = 1\n[[asset]]\nqqq = 1";
    let errors =
        project.file("dropfit.toml", tables).device("phone", "qqq = 1").run("plan", 2).stderr;
    let lists: Vec<_> = errors.lines().filter_map(|line| line.split_once("choose from ")).collect();
    assert_eq!(lists.len(), 5);
    for key in lists.iter().flat_map(|(_, keys)| keys.split(", ")).map(|key| key.trim_matches('`'))
    {
        let spellings = [format!("`{key}`"), format!("[{key}]")];
        assert!(spellings.iter().any(|it| page.contains(it)), "`{key}` is not in the reference");
    }
}
