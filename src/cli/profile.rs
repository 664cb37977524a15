//! `dropfit profile add`, `list`, `show` and `import`.

mod import;

use std::fs::{self, File};
use std::io::Write;

use clap::{Args, Subcommand};

use super::{Session, keys_as_toml, print};
use crate::diagnostic::{Context, Diagnostic, Error, Result, SourceFile};
use crate::load::{self, Profile, SourceText, Touch};
use crate::plan::Plan;
use crate::schema::Schema;
use crate::text::Align::{Left, Right};
use crate::text::{self, grouped};

#[derive(Subcommand)]
pub enum Command {
    /// Write a new profile; never overwrites one
    Add(Box<AddArgs>),
    /// List the devices
    #[command(after_help = "\
Examples:
  dropfit profile list")]
    List,
    /// Show a profile's values, and where each came from
    #[command(after_help = "\
Examples:
  dropfit profile show my-phone")]
    Show {
        /// The id of a device or a base
        id: String,
    },
    /// Write a profile for each device in J2ME Polish's devices.xml or a Google Play catalog
    Import(import::ImportArgs),
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  dropfit profile add my-phone --screen 240x320 --budget 128KB
  dropfit profile add my-tablet --inherits my-phone --screen 800x480 --touch multi")]
pub struct AddArgs {
    /// The new file's name, without .toml; a base's starts with _
    id: String,
    /// The device's name, for people
    #[arg(long)]
    name: Option<String>,
    /// The profile to take missing values from
    #[arg(long, value_name = "ID")]
    inherits: Option<String>,
    /// In pixels; needed unless it is inherited
    #[arg(long, value_name = "WxH")]
    screen: Option<String>,
    /// Pin the resolution class
    #[arg(long)]
    class: Option<String>,
    /// The screen's bits a pixel
    #[arg(long, value_name = "BITS")]
    color_bits: Option<String>,
    /// none, binary or full
    #[arg(long)]
    alpha: Option<String>,
    /// none, single or multi
    #[arg(long, num_args = 0..=1, default_missing_value = "single")]
    touch: Option<String>,
    /// Whether it has keys
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    keypad: Option<String>,
    /// Whether it senses tilt
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    tilt: Option<String>,
    /// Whether it plays sound
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    sound: Option<String>,
    /// The memory that a game may use, such as 2MB
    #[arg(long, value_name = "SIZE")]
    memory: Option<String>,
    /// The speed score
    #[arg(long, value_name = "SCORE")]
    perf: Option<String>,
    /// The largest package, such as 64KB
    #[arg(long, value_name = "SIZE")]
    budget: Option<String>,
    /// cargo or web for any crate; libretro or midp for a game on the engine
    #[arg(long)]
    platform: Option<String>,
    /// host, or a Rust target triple
    #[arg(long)]
    target: Option<String>,
    /// zip; raw for the bare artifact; html for one page; bin, hex or uf2 for a flash image
    #[arg(long, value_name = "FORMAT")]
    package: Option<String>,
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::Add(args) => add(&args, session),
        Command::List => list(session),
        Command::Show { id } => show(&id, session),
        Command::Import(args) => import::run(&args, session),
    }
}

impl AddArgs {
    fn toml(&self) -> String {
        let words = [("name", &self.name), ("inherits", &self.inherits), ("class", &self.class)];
        let values = [
            ("screen", &self.screen),
            ("color_bits", &self.color_bits),
            ("alpha", &self.alpha),
            ("touch", &self.touch),
            ("keypad", &self.keypad),
            ("tilt", &self.tilt),
            ("sound", &self.sound),
            ("memory", &self.memory),
            ("perf", &self.perf),
            ("budget", &self.budget),
            ("platform", &self.platform),
            ("target", &self.target),
            ("package", &self.package),
        ];
        keys_as_toml(&words, &values)
    }
}

fn add(args: &AddArgs, session: &Session) -> Result<()> {
    let id = &args.id;
    if !load::is_file_name(id) {
        return Err(Error::input(
            Diagnostic::error(format!("`{id}` cannot be an id, which is also a file's name"))
                .help("use letters, digits and `-_.+`, and give the full name with --name"),
        ));
    }
    // The write to `nul.toml` would even succeed, and leave no file.
    if cfg!(windows) && text::is_reserved_by_windows(id) {
        return Err(Error::input(
            Diagnostic::error(format!("Windows allows no file named {id}.toml"))
                .help(format!("choose another id, such as `device-{id}`")),
        ));
    }
    let inputs = session.load()?;
    if find(&inputs, id).is_some() {
        return Err(Error::input(
            Diagnostic::error(format!("the profile `{id}` already exists")).help(format!(
                "choose another id, or edit it; `dropfit profile show {id}` says where it is"
            )),
        ));
    }

    // The new profile is checked like any other, before it is saved.
    let folder = &inputs.project.layout.profiles;
    let path = folder.join(format!("{id}.toml"));
    let name = text::relative(&path, &session.root);
    let text = Schema::directive_for_profile_in(folder).unwrap_or_default() + &args.toml();
    load::inputs(
        &session.root,
        vec![SourceText(SourceFile { name: name.clone(), text: text.clone() })],
    )?;

    fs::create_dir_all(folder)
        .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()))
        .cannot("write", &path)?;
    print(&format!("{name}\n"))
}

fn find<'a>(inputs: &'a load::Inputs, id: &str) -> Option<&'a Profile> {
    inputs.profiles.iter().chain(&inputs.bases).find(|it| it.id.to_lowercase() == id.to_lowercase())
}

fn list(session: &Session) -> Result<()> {
    let inputs = session.load()?;
    let columns = [
        ("device", Left),
        ("screen", Right),
        ("class", Left),
        ("controls", Left),
        ("memory", Right),
        ("perf", Right),
        ("budget", Right),
        ("name", Left),
    ];
    let limit = |text: Option<String>| text.unwrap_or_else(|| "-".into());
    let rows = inputs.profiles.iter().map(|profile| {
        let class = Plan::new(&inputs.project, profile).variant.class;
        let controls = [
            ("keys", profile.keypad),
            ("touch", profile.touch != Touch::None),
            ("tilt", profile.tilt),
        ];
        let controls: Vec<_> =
            controls.iter().filter(|(_, has)| *has).map(|(name, _)| *name).collect();
        [
            profile.id.clone(),
            profile.screen.to_string(),
            inputs.project.classes[class].name.clone(),
            controls.join("+"),
            limit(profile.memory.map(grouped)),
            limit(profile.perf.map(|perf| perf.to_string())),
            limit(profile.budget.map(grouped)),
            profile.name.clone().unwrap_or_default(),
        ]
    });
    print(&text::table(columns, rows))
}

fn show(id: &str, session: &Session) -> Result<()> {
    let inputs = session.load()?;
    let profile = find(&inputs, id).ok_or_else(|| {
        let ids = inputs.profiles.iter().chain(&inputs.bases).map(|profile| &profile.id);
        Error::input(Diagnostic::error(format!("there is no profile `{id}`")).suggest(id, ids))
    })?;

    let rows = profile.origins.iter().map(|(key, place)| {
        let value = place.text().split_whitespace().collect::<Vec<_>>().join(" ");
        let from =
            if place.file.name.is_empty() { "built-in default".into() } else { place.to_string() };
        [key.clone(), value, from]
    });
    let mut rows: Vec<_> = rows.collect();
    if profile.class.is_none() && profile.origins.contains_key("screen") {
        let class = &inputs.project.classes[Plan::new(&inputs.project, profile).variant.class];
        rows.push(["class".into(), format!("{:?}", class.name), "the screen".into()]);
    }
    rows.sort_by_key(|[key, ..]| (key.contains('.'), key.clone()));
    print(&text::table([("key", Left), ("value", Left), ("from", Left)], rows))
}
