//! `dropfit schema` and `dropfit completions`: what editors and shells need to complete our words.

use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;

use super::{Cli, print};
use crate::diagnostic::Result;
use crate::schema::Schema;

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit schema project > profiles/schemas/project.json
  dropfit schema profile > profiles/schemas/profile.json

An editor finds a schema by a TOML file's first line, such as `#:schema ./schemas/profile.json`.")]
pub struct SchemaArgs {
    /// The kind of file
    #[arg(value_enum, ignore_case = true)]
    file: Schema,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit completions bash > ~/.local/share/bash-completion/completions/dropfit
  dropfit completions zsh > ~/.zfunc/_dropfit
  dropfit completions fish > ~/.config/fish/completions/dropfit.fish")]
pub struct CompletionsArgs {
    /// The shell that is to read the script
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

pub fn schema(args: &SchemaArgs) -> Result<()> {
    print(&args.file.json())
}

pub fn completions(args: &CompletionsArgs) -> Result<()> {
    // The generators would offer hidden commands too.
    let all = Cli::command();
    let mut shown = Command::new("dropfit")
        .version(env!("CARGO_PKG_VERSION"))
        .args(all.get_arguments())
        .subcommands(all.get_subcommands().filter(|it| !it.is_hide_set()));
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut shown, all.get_name(), &mut script);
    print(&String::from_utf8_lossy(&script))
}
