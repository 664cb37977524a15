//! The command line: its arguments, and the way from each command into the pipeline.

mod assets;
mod build;
mod check;
mod costs;
mod editors;
mod explain;
mod harness;
mod level;
mod probe;
mod profile;
mod report;
mod run;
mod select;
mod shot;
mod start;
mod suggest;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::console::{Console, Verbosity};
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::load::{self, Inputs, Project};
use crate::play::core_process;
use crate::report::note_failure;
use crate::store::{Digest, Out};
use crate::threads::cores;
use crate::timings::Work;

/// Builds one Rust game for many devices, each measured to fit its byte budget.
#[derive(Parser)]
#[command(name = "dropfit", version, after_help = AFTER_HELP)]
struct Cli {
    /// Run in this folder, which holds dropfit.toml
    #[arg(
        short = 'C',
        value_name = "DIR",
        global = true,
        default_value = ".",
        display_order = 100
    )]
    folder: PathBuf,
    /// Print only results, warnings and errors
    #[arg(short, long, global = true, display_order = 101, conflicts_with = "verbose")]
    quiet: bool,
    /// Also print each command that is run, ready to paste
    #[arg(short, long, global = true, display_order = 102)]
    verbose: bool,
    /// Write out/timings.json, a trace of the work that ui.perfetto.dev opens
    #[arg(long, global = true, display_order = 103)]
    timings: bool,
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  dropfit new my-game
  dropfit init
  dropfit profile add my-phone --screen 240x320 --budget 128KB
  dropfit build --all
  dropfit check 'nokia-*'

Exit status: 0 done, 1 a build failed or a limit is broken, 2 bad input or usage.";

#[derive(Subcommand)]
enum Command {
    /// Start a game on dropfit's engine, in a new folder
    New(start::NewArgs),
    /// Write a project file and starter profiles for the crate that is here
    Init(start::InitArgs),
    /// Add, list and inspect devices
    #[command(subcommand)]
    #[command(after_help = "\
Examples:
  dropfit profile add my-phone --screen 240x320 --budget 128KB
  dropfit profile show my-phone")]
    Profile(profile::Command),
    /// Show each device's class, levels and drops before the fit; compiles nothing
    #[command(after_help = "\
Examples:
  dropfit plan
  dropfit plan 'nokia-*' --json")]
    Plan(report::PlanArgs),
    /// Fit and package the game for devices
    Build(build::BuildArgs),
    /// Convert art and sound alone, into out/assets; needs no crate or profile
    Assets(Box<assets::AssetsArgs>),
    /// Edit a level in the browser
    Edit(level::EditArgs),
    /// Write a level and its models as one glTF scene
    Export(level::ExportArgs),
    /// Show the sizes of the last build, or merge the reports of shards
    Report(report::ReportArgs),
    /// Build what is stale, and fail if a device is over its budget, or worse than the baseline
    Check(check::CheckArgs),
    /// Say why a device gets its class and each of its drops, and what the fit measured
    Explain(explain::ExplainArgs),
    /// Measure the code, assets and memory that each drop saves
    Costs(costs::CostsArgs),
    /// Measure drops that the ladder lacks, and list files that may be waste
    Suggest(suggest::SuggestArgs),
    /// Play a device's variant here: in a window, or in a browser
    Run(run::RunArgs),
    /// Write each variant's screenshot, and a contact sheet; needs no display
    Shot(shot::ShotArgs),
    /// Measure a device's speed and memory, for its profile
    Probe(probe::ProbeArgs),
    /// Remove what dropfit wrote to the output folder, and nothing else
    #[command(after_help = "\
Examples:
  dropfit clean
  dropfit -C my-game clean")]
    Clean,
    /// Print the JSON Schema of dropfit.toml or of a profile, for editors
    Schema(editors::SchemaArgs),
    /// Print a script that has a shell complete dropfit's commands and flags
    Completions(editors::CompletionsArgs),
    #[command(name = core_process::COMMAND, alias = "cabinet", hide = true)]
    CoreProcess,
    #[command(subcommand, hide = true)]
    Harness(harness::Request),
}

/// Runs the `dropfit` command, as a shell would with `args`; the first is the program's name.
pub fn run(args: impl IntoIterator<Item: Into<OsString> + Clone>) -> ExitCode {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return ExitCode::from(usage.exit_code() as u8);
        }
    };
    let verbosity = match (cli.quiet, cli.verbose) {
        (true, _) => Verbosity::Quiet,
        (_, true) => Verbosity::Verbose,
        _ => Verbosity::Normal,
    };
    let console = Console::new(verbosity, cli.timings);
    match dispatch(cli, &console) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console.diagnostics(&error.diagnostics);
            ExitCode::from(error.kind as u8)
        }
    }
}

fn dispatch(cli: Cli, console: &Console) -> Result<()> {
    let root = dunce::canonicalize(&cli.folder).map_err(|cause| {
        let error = Diagnostic::error(format!("cannot enter {}: {cause}", cli.folder.display()));
        Error::input(error.help("`-C` takes the folder that holds dropfit.toml"))
    })?;
    let session = Session { root, console };
    let result = run_command(cli.command, &session);
    // A build that fails is worth its trace too.
    let traced = session.write_trace();
    result.and(traced)
}

fn run_command(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::New(args) => start::new(&args, session),
        Command::Init(args) => start::init(args, session),
        Command::Profile(command) => profile::run(command, session),
        Command::Plan(args) => report::plan(args, session),
        Command::Build(args) => build::run(&args, session),
        Command::Assets(args) => assets::run(&args, session),
        Command::Edit(args) => level::edit(&args, session),
        Command::Export(args) => level::export(&args, session),
        Command::Report(args) => report::report(args, session),
        Command::Check(args) => check::run(&args, session),
        Command::Explain(args) => explain::run(&args, session),
        Command::Costs(args) => costs::run(&args, session),
        Command::Suggest(args) => suggest::run(&args, session),
        Command::Run(args) => run::run(&args, session),
        Command::Shot(args) => shot::run(&args, session),
        Command::Probe(args) => probe::run(&args, session),
        Command::Clean => clean(session),
        Command::Schema(args) => editors::schema(&args),
        Command::Completions(args) => editors::completions(&args),
        Command::CoreProcess => core_process::serve(session.console),
        Command::Harness(request) => harness::run(request, session),
    }
}

/// What every command is given.
struct Session<'a> {
    root: PathBuf,
    console: &'a Console,
}

impl Session<'_> {
    fn load(&self) -> Result<Inputs> {
        let _span = self.console.timed(Work::Stage, "load");
        Digest::hash_program_ahead();
        let inputs = load::inputs(&self.root, Vec::new())?;
        self.console.diagnostics(&inputs.warnings);
        Ok(inputs)
    }

    fn write_trace(&self) -> Result<()> {
        const NAME: &str = "timings.json";
        let Some(trace) = self.console.trace() else { return Ok(()) };
        let out = Out::lock(&load::layout(&self.root)?.out)?;
        out.write(NAME, trace.as_bytes(), false)?;
        let path = out.path(NAME);
        self.console.status("Timed", format_args!("open {} at ui.perfetto.dev", path.display()));
        Ok(())
    }

    /// Keeps the report on disk from reading as a pass after a run that ended with `error`.
    fn note_failure(&self, error: &Error) {
        // The run has failed already, perhaps for want of a project or of room on the disk.
        let _ = load::layout(&self.root).and_then(|it| note_failure(&it.out, error));
    }
}

fn clean(session: &Session) -> Result<()> {
    let load::Layout { out, is_out_linked, cache, .. } = load::layout(&session.root)?;
    if Out::is_in_use(&out) || cache.starts_with(&out) && cache.exists() {
        Out::clean(&out, &cache)?;
        // A link would lead nowhere without its target.
        if !is_out_linked {
            // This fails, as it should, when the user keeps files of their own here.
            let _ = std::fs::remove_dir(&out);
        }
        session.console.status("Cleaned", out.display());
    }
    Ok(())
}

/// Says which assets have no art yet, if any.
fn placeholders(project: &Project) -> Option<String> {
    let names = Vec::from_iter(project.catalog.placeholders());
    (!names.is_empty())
        .then(|| format!("these assets are still placeholders: {}", names.join(", ")))
}

/// Flags that were given, as lines of TOML. `words` are always text; `values` may be numbers or
/// truth values.
fn keys_as_toml(words: &[(&str, &Option<String>)], values: &[(&str, &Option<String>)]) -> String {
    let quoted = |text: &String| toml::Value::from(text.as_str());
    let typed = |text: &String| {
        let number = text.parse::<i64>().map(toml::Value::from);
        number
            .or_else(|_| text.parse::<bool>().map(toml::Value::from))
            .unwrap_or_else(|_| quoted(text))
    };
    let words = words.iter().map(|(key, text)| (key, text.as_ref().map(quoted)));
    let values = values.iter().map(|(key, text)| (key, text.as_ref().map(typed)));
    words.chain(values).filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

/// Prints a result. A reader that stops early, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.cannot("write to", Path::new("standard output")),
    }
}
