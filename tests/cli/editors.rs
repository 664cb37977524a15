//! The JSON Schemas agree with the loader, and the files that we write lead editors to them.

use std::collections::BTreeSet;
use std::io::Seek;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::init::folder;
use crate::support::{Project, manifest};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// Each kind of file, by the name of its schema.
const FILES: [(&str, &str); 2] = [("project", "dropfit.toml"), ("profile", "profiles/phone.toml")];

fn schema(name: &str) -> Value {
    serde_json::from_str(&Project::new().run(&format!("schema {name}"), 0).stdout).unwrap()
}

/// Every schema within `schema`, each with an inline table that has `@` in place of its value.
fn parts<'a>(schema: &'a Value, slot: &str) -> Vec<(String, &'a Value)> {
    let mut all = vec![(slot.to_owned(), schema)];
    for (key, value) in schema["properties"].as_object().into_iter().flatten() {
        let needed = if key == "placeholder" { "match = 'a.png', " } else { "" };
        all.extend(parts(value, &slot.replace('@', &format!("{{ {needed}{key} = @ }}"))));
    }
    for choice in schema["anyOf"].as_array().into_iter().flatten() {
        all.extend(parts(choice, slot));
    }
    all.extend(schema.get("items").into_iter().flat_map(|it| parts(it, &slot.replace('@', "[@]"))));
    all
}

/// The words that the loader offers for the stranger `qqq` in `file`, which is an inline table.
fn offered(path: &str, file: &str) -> Option<BTreeSet<String>> {
    let table: toml::Table = format!("file = {file}").parse().unwrap();
    let project = Project::new();
    let output =
        project.file(path, table["file"].as_table().unwrap().to_string()).command("plan").output();
    let errors = String::from_utf8(output.unwrap().stderr).unwrap();
    let (_, words) = errors.lines().find_map(|line| line.split_once("choose from "))?;
    Some(words.split('`').skip(1).step_by(2).map(String::from).collect())
}

#[test]
fn each_table_has_the_loaders_keys_and_each_key_a_description() {
    for (name, path) in FILES {
        for (slot, part) in parts(&schema(name), "@") {
            let Some(keys) = part["properties"].as_object() else { continue };
            let known = offered(path, &slot.replace('@', "{ qqq = 1 }"));
            assert_eq!(Some(keys.keys().cloned().collect()), known, "{name}: {slot}");
            assert!(keys.values().all(|key| key["description"].is_string()));
        }
    }
}

#[test]
fn each_choice_has_the_loaders_values() {
    let mut compared = 0;
    for (name, path) in FILES {
        for (slot, part) in parts(&schema(name), "@") {
            let Some(values) = part["enum"].as_array() else { continue };
            // A word beside a notation, such as `unlimited`, gets no list.
            let Some(mut known) = offered(path, &slot.replace('@', "'qqq'")) else { continue };
            known.retain(|it| it.parse::<bool>().is_err());
            let values = values.iter().map(|it| it.to_string().replace('"', ""));
            assert_eq!(BTreeSet::from_iter(values), known, "{name}: {slot}");
            compared += 1;
        }
    }
    assert!(compared > 30);
}

/// A game from `new` and a crate after `init`, each with a profile added.
fn started() -> [Project; 2] {
    let game = folder(&[]);
    game.run("new . --name demo", 0);
    let adopted = folder(&[("Cargo.toml", &manifest("game")), ("src/main.rs", "")]);
    adopted.run("init", 0);
    [game, adopted].map(|project| {
        project.run("profile add phone --screen 240x320 --touch --budget 1MB", 0);
        project
    })
}

/// The project file and the profiles in `root`, each with the name of its schema.
fn files(root: &Path) -> Vec<(&'static str, std::path::PathBuf)> {
    let profiles = walkdir::WalkDir::new(root.join("profiles")).into_iter().flatten();
    let profiles = profiles.map(|it| ("profile", it.into_path()));
    let profiles = profiles.filter(|(_, path)| path.extension().is_some_and(|it| it == "toml"));
    profiles.chain([("project", root.join("dropfit.toml"))]).collect()
}

#[test]
fn every_file_that_we_write_starts_with_the_way_to_its_schema() {
    for project in started() {
        for (name, path) in files(&project.root) {
            let text = std::fs::read_to_string(&path).unwrap();
            let (first, _) = text.split_once("\n\n").unwrap();
            let copy = path.with_file_name(first.strip_prefix("#:schema ").unwrap());
            let copy: Value = serde_json::from_slice(&std::fs::read(copy).unwrap()).unwrap();
            assert_eq!(copy, schema(name), "{}", path.display());
        }
    }
}

/// What Ajv finds wrong with each TOML text, by the schema of that name.
fn faults(texts: &[(&str, String)]) -> Vec<String> {
    const VALIDATE: &str = "
        const { schemas, files } = JSON.parse(require('fs').readFileSync(0));
        const ajv = new (require('ajv'))({ strictKeywords: true });
        const fault = ([name, data]) => ajv.validate(schemas[name], data) ? '' : ajv.errorsText();
        console.log(JSON.stringify(files.map(fault)));";
    let files =
        texts.iter().map(|(name, text)| json!([name, text.parse::<toml::Table>().unwrap()]));
    let schemas = json!({ "project": schema("project"), "profile": schema("profile") });
    let mut input = tempfile::tempfile().unwrap();
    serde_json::to_writer(&input, &json!({ "schemas": schemas, "files": Vec::from_iter(files) }))
        .unwrap();
    input.rewind().unwrap();
    let mut node = Command::new("node");
    let output = node.args(["-e", VALIDATE]).current_dir(REPOSITORY).stdin(input).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs Node.js and `npm ci`"]
fn our_own_files_are_valid_and_slips_are_not() {
    let started = started();
    let walk = walkdir::WalkDir::new(REPOSITORY).max_depth(3).into_iter();
    let walk = walk.filter_entry(|it| {
        !["target", "out", "node_modules"].map(Some).contains(&it.file_name().to_str())
    });
    let roots =
        walk.flatten().map(|it| it.into_path()).filter(|it| it.join("dropfit.toml").exists());
    let roots = roots.chain(started.iter().map(|it| it.root.clone()));
    let files = Vec::from_iter(roots.flat_map(|it| files(&it)));
    assert!(files.len() > 50);
    let texts = files.iter().map(|(name, path)| (*name, std::fs::read_to_string(path).unwrap()));
    for (fault, (_, path)) in faults(&Vec::from_iter(texts)).iter().zip(&files) {
        assert_eq!(fault, "", "{}", path.display());
    }

    let slips = [
        ("profile", "budgte = 1"),
        ("profile", "budget = '64 kbit'"),
        ("profile", "screen = '240'"),
        ("profile", "artifact = 'game'"),
        ("project", "defaults.inherits = 'phone'"),
        ("project", "check.max_growth = 'two'"),
        ("project", "[[drop]]\nfeatures = ['trees']"),
    ];
    for (fault, slip) in
        faults(&slips.map(|(name, text)| (name, text.to_owned()))).iter().zip(slips)
    {
        assert_ne!(fault, "", "{slip:?}");
    }
}
