//! `dropfit edit` and `dropfit export`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Session, print};
use crate::assets::{Converter, scene};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::edit::{self, Server, among_assets};
use crate::load::{self, Layout, Level, LevelFile, PROJECT_FILE, Project, resolve_path};
use crate::play::lacks_display;
use crate::store::{Out, write_file};
use crate::text;

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit edit levels/harbour --new
  dropfit edit harbour")]
pub struct EditArgs {
    /// The level's name, or the path of its file
    level: String,
    /// Start an empty level of this name, from the assets' folder
    #[arg(long)]
    new: bool,
    /// Only print the editor's address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, default_value_t = 0)]
    port: u16,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit export harbour
  dropfit export levels/town.tmx --to ../godot/town.glb")]
pub struct ExportArgs {
    /// The level's name, or the path of its file
    level: String,
    /// The .glb file to write [default: in out/scenes]
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
}

pub fn edit(args: &EditArgs, session: &Session) -> Result<()> {
    if args.new {
        create(&args.level, session)?;
    }
    let inputs = session.load()?;
    let project = &inputs.project;
    let source = &project.catalog.sources[find(project, &args.level)?.source];
    if !source.extension().eq_ignore_ascii_case(".toml") {
        let error = Diagnostic::error(format!("{} is a map from Tiled", source.path));
        return Err(Error::input(
            error.help("edit it in Tiled; `dropfit run --watch` shows each save"),
        ));
    }
    among_assets(&project.layout, &source.path)?;

    let (server, path) = (Server::open(args.port)?, project.layout.assets.join(&source.path));
    session.console.status("Editing", format_args!("{}; Ctrl+C stops the editor", source.path));
    print(&format!("{}\n", server.url()))?;
    if !args.no_open && !lacks_display(&["DISPLAY", "WAYLAND_DISPLAY"]) {
        // The address has been printed, for where no browser opens.
        let _ = open::that_detached(server.url());
    }
    edit::serve(&server, &path, inputs, session.console)
}

/// The file stays only if a rule makes a level of it.
fn create(name: &str, session: &Session) -> Result<()> {
    let layout = load::layout(&session.root)?;
    let name = from_assets(&layout, name);
    let name = format!("{}.toml", name.trim_end_matches(".toml"));
    let path = among_assets(&layout, &name)?;
    if path.exists() {
        let error =
            Diagnostic::error(format!("{} exists already", text::relative(&path, &layout.root)));
        return Err(Error::input(error.help("leave `--new` out to edit it")));
    }
    write_file(&path, LevelFile::NEW.as_bytes(), false)?;
    let found =
        load::project(&session.root).and_then(|(project, _)| find(&project, &name).map(drop));
    found.inspect_err(|_| drop(fs::remove_file(&path)))
}

pub fn export(args: &ExportArgs, session: &Session) -> Result<()> {
    let (project, warnings) = load::project(&session.root)?;
    session.console.diagnostics(&warnings);
    if let Some(path) = args
        .to
        .as_ref()
        .filter(|it| it.extension().is_none_or(|it| !it.eq_ignore_ascii_case("glb")))
    {
        let error =
            Diagnostic::error(format!("{} is not the name of a binary glTF file", path.display()));
        return Err(Error::input(error.help("end it in .glb")));
    }
    let (level, cache) = (find(&project, &args.level)?, project.layout.open_cache()?);
    let file =
        scene::of_level(&project, level, &Converter::new(&project, &cache, session.console)?)?;
    let path = match &args.to {
        Some(path) => {
            write_file(&session.root.join(path), &file, false).map(|()| session.root.join(path))?
        }
        None => {
            let (out, name) = (
                Out::lock(&project.layout.out)?,
                format!("scenes/{}.glb", project.catalog.sources[level.source].stem()),
            );
            out.write(&name, &file, false).map(|()| out.path(&name))?
        }
    };
    print(&format!("{}\n", text::relative(&path, &session.root)))
}

/// A path may also be given from the project's folder.
fn from_assets(layout: &Layout, name: &str) -> String {
    let (name, root) = (name.replace('\\', "/"), &layout.root);
    let path = resolve_path(root, Path::new(&name));
    if path.starts_with(&layout.assets) { text::relative(&path, &layout.assets) } else { name }
}

/// By its path, with or without the extension, or else by the last part of that alone.
fn find<'a>(project: &'a Project, name: &str) -> Result<&'a Level> {
    let (sources, name) = (&project.catalog.sources, from_assets(&project.layout, name));
    let has_path = |source: &load::Source| {
        [&*source.path, source.stem()].iter().any(|it| it.eq_ignore_ascii_case(&name))
    };
    let has_name =
        |source: &load::Source| load::links::file_name(source.stem()).eq_ignore_ascii_case(&name);
    let matching = |test: &dyn Fn(_) -> bool| {
        Vec::from_iter(project.levels.iter().filter(|it| test(&sources[it.source])))
    };
    let paths = |levels: &[&Level]| {
        Vec::from_iter(levels.iter().map(|it| sources[it.source].path.as_str()))
    };
    let found = Some(matching(&has_path))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| matching(&has_name));
    Err(Error::input(match (&found[..], sources.iter().find(|it| has_path(it))) {
        ([level], _) => return Ok(level),
        ([_, ..], _) => {
            Diagnostic::error(format!("`{name}` may be {}", paths(&found).join(" or ")))
                .help("give its path")
        }
        ([], Some(source)) => {
            let glob =
                source.path.rsplit_once('/').map_or(globset::escape(&source.path), |(it, _)| {
                    format!("{}/*", globset::escape(it))
                });
            let rule = format!(
                "add to {PROJECT_FILE}:\n[[asset]]\nmatch = {}\nkind = \"level\"",
                toml::Value::from(glob)
            );
            Diagnostic::error(format!("no rule makes a level of {}", source.path)).help(rule)
        }
        ([], None) => {
            let error = Diagnostic::error(format!("there is no level `{name}`"))
                .note("`dropfit edit PATH --new` starts one");
            if project.levels.is_empty() {
                error
            } else {
                error.suggest(&name, paths(&matching(&|_| true)))
            }
        }
    }))
}
