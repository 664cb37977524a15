//! `dropfit profile import`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;

use crate::cli::{Session, print};
use crate::diagnostic::{Diagnostic, Result};
use crate::import::{Catalog, Filter, Import, Outcome, Step};
use crate::load;
use crate::text::Align::{Left, Right};
use crate::text::{self, counted, grouped};

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit profile import devices.xml --filter nokia --dry-run
  dropfit profile import catalog.csv --into profiles/android --inherits _android")]
pub struct ImportArgs {
    /// devices.xml, with its group, vendor and platform files beside it; or the Play Console's CSV
    file: PathBuf,
    /// The folder for new profiles [default: the project's profiles]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// The profile that each one takes missing values from
    #[arg(long, value_name = "BASE")]
    inherits: Option<String>,
    /// Only devices whose id, name or form factor holds this text or matches this glob; repeatable
    #[arg(long, value_name = "PATTERN")]
    filter: Vec<String>,
    /// Say what would happen, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: &ImportArgs, session: &Session) -> Result<()> {
    let Session { root, console } = session;
    let layout = load::layout(root)?;
    let filter = Filter::new(&args.filter)?;
    let catalog = Catalog::read(&root.join(&args.file), root)?;
    console.diagnostics(&catalog.warnings);

    let into = args.into.as_ref().map_or(layout.profiles.clone(), |folder| root.join(folder));
    let import = Import::plan(&catalog, &layout, &into, args.inherits.as_deref(), &filter)?;
    if !args.dry_run {
        import.write()?;
    }

    let mut counts = BTreeMap::<Outcome, u64>::new();
    for step in &import.steps {
        *counts.entry(step.outcome).or_default() += 1;
        let Step { entry, outcome, file } = step;
        if let (Outcome::Edited, Some(file)) = (outcome, file) {
            console.status("Kept", text::relative(&file.path, root));
        } else if let Outcome::Skipped(reason) = outcome {
            let place = format!("{}:{}", catalog.file, entry.line);
            console.detail("Skipped", format_args!("{place}: {}: {reason}", entry.label));
        }
    }
    if import.suffixed > 0 {
        let ids = counted(import.suffixed, "new id");
        console.status("Suffixed", format_args!("{ids} that would have clashed"));
    }
    if args.dry_run {
        console.diagnostics([&Diagnostic::warning("nothing was written: this is a dry run")]);
    }

    let rows = counts.iter().map(|(outcome, count)| [grouped(*count), outcome.to_string()]);
    let total = [grouped(import.steps.len() as u64), "in all".to_owned()];
    print(&text::table([("devices", Right), ("result", Left)], rows.chain([total])))
}
