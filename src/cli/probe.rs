//! `dropfit probe`.

use clap::Args;

use super::{Session, print, select};
use crate::diagnostic::Result;
use crate::load::{self, PROJECT_FILE};
use crate::report::write_descriptor;
use crate::store::Out;
use crate::{probe, text};

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit probe             measure this machine
  dropfit probe my-phone    write out/probe/my-phone.zip, to run on that device")]
pub struct ProbeArgs {
    /// Build the benchmark for this device's platform, target and screen [default: run it here]
    device: Option<String>,
}

pub fn run(args: &ProbeArgs, session: &Session) -> Result<()> {
    let Session { root, console } = session;
    let Some(device) = &args.device else {
        let layout = root.join(PROJECT_FILE).exists().then(|| load::layout(root)).transpose()?;
        return print(&probe::here(layout.as_ref(), console)?.lines);
    };
    let inputs = session.load()?;
    let (profile, layout) = (select::device(&inputs, device)?, &inputs.project.layout);
    let package = probe::package(profile, Some(layout), console)?;
    let name = format!("probe/{}{}", profile.id, package.measure.extension);
    let out = Out::lock(&layout.out)?;
    out.write_body(&name, &package.body, package.executable)?;
    write_descriptor(&out, &name, &package.measure)?;
    console.status("Finished", "run this on the device, and copy its lines into the profile");
    print(&format!("{}\n", text::relative(&out.path(&name), root)))
}
