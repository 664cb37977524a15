//! Chooses the game among a workspace's crates, and its artifact among the crate's targets.

use std::path::Path;

use cargo_metadata::{DependencyKind, Metadata, Package, Target};

use super::path_from;
use crate::diagnostic::Diagnostic;
use crate::load::{ArtifactKind, ENGINE, cargo_workspace};

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

pub fn depends_on(package: &Package, name: &str) -> bool {
    package.dependencies.iter().any(|it| it.kind == DependencyKind::Normal && it.name == name)
}

/// The crate that `wanted` names by its folder from `root` or by its name, or else the only game.
pub fn choose_crate(root: &Path, wanted: Option<&str>) -> Result<(Package, Metadata), Diagnostic> {
    let named_folder = wanted.and_then(|it| dunce::canonicalize(root.join(it)).ok());
    let named_folder = named_folder.filter(|it| it.join("Cargo.toml").is_file());
    let folder = named_folder.as_deref().unwrap_or(root);
    if !folder.join("Cargo.toml").is_file() {
        let folder = wanted.map_or(root.to_owned(), |it| root.join(it));
        let error = Diagnostic::error(format!("there is no Cargo.toml in {}", folder.display()));
        let help = "name a crate's folder with `--crate`, or start a game with `dropfit new DIR`";
        return Err(error.help(help));
    }
    let metadata = cargo_workspace(folder)?;
    let members = &metadata.packages;
    let in_named_folder = members.iter().find(|it| Some(folder_of(it)) == named_folder.as_deref());
    let package = match (wanted, in_named_folder) {
        (_, Some(member)) => member,
        (Some(name), None) if named_folder.is_none() => {
            members.iter().find(|it| it.name == name).ok_or_else(|| {
                Diagnostic::error(format!("there is no crate `{name}` in this workspace"))
                    .suggest(name, members.iter().map(|it| it.name.as_str()))
            })?
        }
        _ => only_game(&metadata, folder, root)?,
    };
    Ok((package.clone(), metadata))
}

/// Looks among the crates that `cargo build` builds in `folder`, and then among all below it.
/// Examples are the last resort.
fn only_game<'a>(
    metadata: &'a Metadata,
    folder: &Path,
    root: &Path,
) -> Result<&'a Package, Diagnostic> {
    // By convention, `xtask` holds a workspace's own scripts.
    let is_game = |it: &&Package| depends_on(it, ENGINE) || it.name != "xtask" && has_product(it);
    let below = || metadata.packages.iter().filter(|it| folder_of(it).starts_with(folder));
    let rounds = [
        Vec::from_iter(metadata.workspace_default_packages().into_iter().filter(is_game)),
        Vec::from_iter(below().filter(is_game)),
        Vec::from_iter(below().filter(|it| it.targets.iter().any(Target::is_example))),
    ];
    match rounds.iter().find(|it| !it.is_empty()).map_or(&[][..], Vec::as_slice) {
        [] => Err(nothing_to_build("there is no crate with a bin, a cdylib or an example here")),
        [only] => Ok(only),
        several => {
            let folders = several.iter().map(|it| path_from(root, folder_of(it)));
            Err(ambiguous("more than one crate here could be the game", "crate", folders))
        }
    }
}

/// What `wanted` names as the key `artifact` does, or else the only one, and its target.
pub fn choose_artifact<'a>(
    package: &'a Package,
    wanted: Option<&str>,
) -> Result<(ArtifactKind, &'a Target), Diagnostic> {
    let name = &package.name;
    let names = || artifacts(package).map(|(kind, _)| kind.to_string());
    if let Some(wanted) = wanted {
        let found = artifacts(package).find(|(it, _)| it.to_string().eq_ignore_ascii_case(wanted));
        return found.ok_or_else(|| {
            Diagnostic::error(format!("`{name}` has no artifact `{wanted}`"))
                .suggest(wanted, names())
        });
    }
    let only_examples = !has_product(package);
    let mut candidates =
        Vec::from_iter(artifacts(package).filter(|(it, _)| it.is_example() == only_examples));
    if let Some(default_run) = package.default_run.clone().map(ArtifactKind::Bin) {
        candidates.retain(|(it, _)| *it == default_run);
    }
    match &candidates[..] {
        [] => Err(nothing_to_build(format!("`{name}` has no bin, cdylib or example"))),
        [only] => Ok(only.clone()),
        _ => Err(ambiguous(
            format!("`{name}` can be built as more than one artifact"),
            "artifact",
            names(),
        )),
    }
}

fn artifacts(package: &Package) -> impl Iterator<Item = (ArtifactKind, &Target)> {
    package.targets.iter().filter_map(|target| Some((ArtifactKind::of(target)?, target)))
}

/// Whether it has a bin or a cdylib.
fn has_product(package: &Package) -> bool {
    artifacts(package).any(|(it, _)| !it.is_example())
}

fn nothing_to_build(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message)
        .help("add a src/main.rs, or set crate-type = [\"cdylib\"] in [lib] of its Cargo.toml")
}

fn ambiguous(
    message: impl Into<String>,
    flag: &str,
    candidates: impl Iterator<Item = String>,
) -> Diagnostic {
    let lines = candidates.map(|it| format!("\n--{flag} {}", shell_words::quote(&it)));
    Diagnostic::error(message).help(format!("add one of these flags:{}", String::from_iter(lines)))
}
