//! A device profile, and how one file's keys change it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::class::Class;
use super::document::{Node, Parsed, Table};
use super::drops::{Axis, Capability, Drop, DropId};
use super::layout::resolve;
use super::project::Project;
use super::quality::{Alpha, Quality};
use super::rule::Fraction;
use super::source::SourceId;
use super::values::Screen;
use crate::diagnostic::Place;
use crate::pack::{ACTIONS, BUTTONS};
use crate::platform::{
    Drawing, ImageFormat, MidletKind, MidpVersion, PackageFormat, Platform, Target, UF2_FAMILIES,
};

/// The values of a profile that nothing else sets. They are read like any other file, so that
/// `profile show` can print them.
pub(super) const BUILT_IN: &str = r#"
color_bits = 24
alpha = "full"
touch = "none"
keypad = true
tilt = false
sound = true
memory = "unlimited"
perf = "unlimited"
measured = false
min_fps = 15
budget = "unlimited"
budget_on = "package"
platform = "cargo"
midp = "1.0"
drawing = "handset"
package = "zip"
cargo_profile = "release"
embed = false
shrink = false
wasm_opt = false
installable = false
boot = false
time_limit = 60

[keys]
left = ["left", "l"]
right = ["right", "r"]
up = ["up"]
down = ["down"]
fire = ["a", "b"]
back = ["start", "select"]
"#;

/// A device, with all that it inherits. `docs/reference.md` describes the keys.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub id: String,
    pub name: Option<String>,
    pub screen: Screen,
    /// A pinned class, as its position in [`Project::classes`].
    pub class: Option<usize>,
    pub art_scale: Option<Fraction>,
    pub quality: Quality,
    pub touch: Touch,
    pub keypad: bool,
    pub tilt: bool,
    pub sound: bool,
    pub memory: Option<u64>,
    pub perf: Option<f64>,
    pub measured: bool,
    pub min_fps: u64,
    pub budget: Option<u64>,
    pub budget_on: BudgetOn,
    /// The pinned levels.
    pub levels: BTreeMap<Axis, u8>,
    pub platform: Platform,
    pub midp: MidpVersion,
    pub drawing: Drawing,
    pub target: Target,
    pub package: PackageFormat,
    pub uf2_family: Option<u32>,
    pub artifact: Option<(String, Place)>,
    pub cargo_profile: String,
    pub embed: bool,
    pub shrink: bool,
    pub wasm_opt: bool,
    pub constants: BTreeSet<Constant>,
    pub keep: BTreeSet<DropId>,
    pub drop: BTreeSet<DropId>,
    pub features: Vec<(String, Place)>,
    pub exclude: Arc<BTreeSet<SourceId>>,
    /// More files for the package, by their path in it.
    pub files: BTreeMap<String, PathBuf>,
    pub post: Vec<Vec<String>>,
    pub page: Option<PathBuf>,
    pub installable: bool,
    pub icon: Option<PathBuf>,
    pub smoke: Vec<String>,
    pub boot: bool,
    /// For `smoke` and `boot`.
    pub time_limit: Duration,
    /// For each action, a set of buttons.
    pub bindings: [u32; ACTIONS.len()],
    pub tuning: BTreeMap<String, i32>,
    /// Where each key that is set got its value.
    pub origins: BTreeMap<String, Place>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Touch {
    #[default]
    None,
    Single,
    Multi,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum BudgetOn {
    #[default]
    Package,
    Unpacked,
    Gzip,
    Brotli,
}

/// How a web server compresses what it sends.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Encoding {
    Gzip,
    Brotli,
}

impl BudgetOn {
    pub fn encoding(self) -> Option<Encoding> {
        match self {
            Self::Package | Self::Unpacked => None,
            Self::Gzip => Some(Encoding::Gzip),
            Self::Brotli => Some(Encoding::Brotli),
        }
    }

    /// What follows a number of bytes, with its space.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Package => "",
            Self::Unpacked => " unpacked",
            Self::Gzip => " with gzip",
            Self::Brotli => " with brotli",
        }
    }
}

/// What a compile can be told of the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constant {
    Class,
    Scale,
    Screen,
}

const CONSTANTS: [(&str, Constant); 3] =
    [("class", Constant::Class), ("scale", Constant::Scale), ("screen", Constant::Screen)];
const TOUCHES: [(&str, Touch); 5] = [
    ("none", Touch::None),
    ("single", Touch::Single),
    ("multi", Touch::Multi),
    ("false", Touch::None),
    ("true", Touch::Single),
];
const MEASURES: [(&str, BudgetOn); 4] = [
    ("package", BudgetOn::Package),
    ("unpacked", BudgetOn::Unpacked),
    ("gzip", BudgetOn::Gzip),
    ("brotli", BudgetOn::Brotli),
];
const FORMATS: [(&str, PackageFormat); 6] = [
    ("zip", PackageFormat::Zip),
    ("raw", PackageFormat::Raw),
    ("html", PackageFormat::Html),
    ("bin", PackageFormat::Image(ImageFormat::Bin)),
    ("hex", PackageFormat::Image(ImageFormat::Hex)),
    ("uf2", PackageFormat::Image(ImageFormat::Uf2)),
];

impl Profile {
    /// A base is only there to be inherited.
    pub fn is_base(&self) -> bool {
        self.id.starts_with('_')
    }

    /// The `target`, or the one that the platform implies.
    pub fn rust_target(&self) -> Target {
        match &self.target {
            Target::Configured => self.platform.rules().default_target(),
            target => target.clone(),
        }
    }

    /// The pinned class, or else the largest that its screen holds.
    pub fn first_class(&self, project: &Project) -> usize {
        let fits = |class: &Class| class.side <= self.screen.shorter_side();
        self.class.or_else(|| project.classes.iter().rposition(fits)).unwrap_or(0)
    }

    /// Whether the size of its art follows from its screen, since no key fixes it.
    pub fn scales_by_screen(&self, project: &Project) -> bool {
        project.art_side.is_some() && self.class.is_none() && self.art_scale.is_none()
    }

    /// The project's files that go into its package, beside the assets.
    pub fn own_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.values().chain(&self.page).chain(&self.icon)
    }

    /// Whether its assets go to the compile, and not beside the artifact. An engine game has its pack.
    pub fn embeds(&self) -> bool {
        self.embed && !self.platform.uses_engine()
    }

    /// Whether the fit measures this axis, so that its level is only a guess.
    pub fn measures(&self, axis: Axis) -> bool {
        match axis {
            Axis::Size => true,
            Axis::Memory => {
                self.measured && (self.platform.uses_engine() || self.package.is_image())
            }
            Axis::Speed => self.measured && self.platform.uses_engine(),
        }
    }

    /// Its `perf`, if its game's work is counted and held against that.
    pub fn counted_perf(&self) -> Option<f64> {
        self.perf.filter(|_| self.measures(Axis::Speed))
    }

    /// `None` on any platform but that of handsets.
    pub fn midlet(&self) -> Option<MidletKind> {
        let is_quick =
            MidletKind::can_be_quick(self.screen.shorter_side(), self.memory, self.budget);
        let kind = MidletKind { version: self.midp, drawing: self.drawing, is_quick };
        self.platform.is_for_handsets().then_some(kind)
    }

    /// Whether it asks for a MIDlet that the device could not run.
    pub fn lacks_midp(&self) -> bool {
        self.midlet().is_some_and(|it| it.version == MidpVersion::None)
    }

    /// The drops without which its package would be refused, however much room it had.
    pub fn required_drops(&self, drops: &[Drop]) -> impl Iterator<Item = DropId> {
        (0..drops.len()).filter(|&id| drops[id].is_for_pixels() && !self.has(Capability::Pixels))
    }

    /// Whether its package can use this. MIDP reaches less than a handset may have.
    pub fn has(&self, capability: Capability) -> bool {
        let midlet = self.midlet();
        let is_midp_1 = midlet.is_some_and(|it| it.version != MidpVersion::Two);
        let handset_draws = midlet.is_some_and(|it| it.drawing == Drawing::Handset);
        match capability {
            Capability::MultiTouch | Capability::Tilt if midlet.is_some() => false,
            Capability::Sound if is_midp_1 => false,
            Capability::FullAlpha if is_midp_1 && handset_draws => false,
            Capability::Pixels => !handset_draws,
            Capability::Touch => self.touch != Touch::None,
            Capability::MultiTouch => self.touch == Touch::Multi,
            Capability::Keypad => self.keypad,
            Capability::Tilt => self.tilt,
            Capability::Sound => self.sound,
            Capability::FullAlpha => self.quality.alpha() == Alpha::Full,
        }
    }

    /// Sets the keys that `table` holds: values and lists replace, and tables merge by key.
    pub(super) fn apply(&mut self, mut table: Table, project: &Project) {
        let class_names = project.classes.iter().map(|class| class.name.as_str());
        let drop_names = project.drops.iter().map(|drop| drop.name.as_str());
        self.quality = Quality::read(&mut table).or(self.quality);
        let set =
            table.read_entries().filter(|it| !["inherits", "format"].contains(&it.key.as_str()));
        self.origins.extend(set.map(|node| (node.key.clone(), node.place.clone())));

        let mut keys = Keys { table, origins: &mut self.origins, prefix: "" };

        keys.value("name", &mut self.name, |it| it.string().map(Some));
        keys.value("screen", &mut self.screen, Node::screen);
        keys.value("class", &mut self.class, |it| it.position_in("class", class_names).map(Some));
        keys.value("art_scale", &mut self.art_scale, |it| art_scale(it).map(Some));
        keys.value("touch", &mut self.touch, |it| it.choice(&TOUCHES));
        keys.value("keypad", &mut self.keypad, Node::flag);
        keys.value("tilt", &mut self.tilt, Node::flag);
        keys.value("sound", &mut self.sound, Node::flag);
        keys.value("memory", &mut self.memory, |it| it.limit(Node::size));
        keys.value("perf", &mut self.perf, |it| it.limit(Node::score));
        keys.value("measured", &mut self.measured, Node::flag);
        keys.value("min_fps", &mut self.min_fps, |it| it.integer(1..=240));
        keys.value("budget", &mut self.budget, |it| it.limit(Node::size));
        keys.value("budget_on", &mut self.budget_on, |it| it.choice(&MEASURES));
        keys.value("platform", &mut self.platform, |it| it.choice(&Platform::NAMES));
        keys.value("midp", &mut self.midp, midp);
        keys.value("drawing", &mut self.drawing, |it| it.choice(&Drawing::NAMES));
        keys.value("target", &mut self.target, |it| target(it, project));
        keys.value("package", &mut self.package, |it| it.choice(&FORMATS));
        keys.value("uf2_family", &mut self.uf2_family, |it| uf2_family(it).map(Some));
        keys.value("artifact", &mut self.artifact, |it| it.located().map(Some));
        keys.value("cargo_profile", &mut self.cargo_profile, Node::name);
        keys.value("embed", &mut self.embed, Node::flag);
        keys.value("shrink", &mut self.shrink, Node::flag);
        keys.value("wasm_opt", &mut self.wasm_opt, Node::flag);
        keys.list("constants", &mut self.constants, |it| it.choice(&CONSTANTS));
        keys.value("page", &mut self.page, |it| file(it, project).map(Some));
        keys.value("installable", &mut self.installable, Node::flag);
        keys.value("icon", &mut self.icon, |it| file(it, project).map(Some));
        keys.value("smoke", &mut self.smoke, Node::command);
        keys.value("boot", &mut self.boot, Node::flag);
        keys.value("time_limit", &mut self.time_limit, |it| {
            it.integer(1..=86_400).map(Duration::from_secs)
        });
        keys.list("keep", &mut self.keep, |it| it.position_in("drop", drop_names.clone()));
        keys.list("drop", &mut self.drop, |it| it.position_in("drop", drop_names.clone()));
        keys.list("features", &mut self.features, Node::located);
        keys.list("post", &mut self.post, post_command);
        if keys.note("exclude").is_some() {
            let excluded = project.catalog.select(&mut keys.table, "exclude");
            self.exclude = Arc::new(excluded.unwrap_or_default());
        }

        let mut levels = keys.nested("levels.");
        for (name, axis) in Axis::NAMES {
            let mut level = None;
            levels.value(name, &mut level, |it| it.integer(0..=10).map(Some));
            self.levels.extend(level.map(|level| (axis, level)));
        }
        levels.table.finish();

        let mut bindings = keys.nested("keys.");
        for (action, buttons) in ACTIONS.into_iter().zip(&mut self.bindings) {
            bindings.value(action, buttons, button_set);
        }
        bindings.table.finish();

        keys.nested("tuning.").merge(&mut self.tuning, |it| it.integer(i32::MIN..=i32::MAX));
        keys.nested("files.").merge(&mut self.files, |it| extra_file(it, project));
        keys.table.finish();
    }
}

/// Reads a table into a profile's fields, and notes where each value came from.
struct Keys<'a, 'p> {
    table: Table<'a>,
    origins: &'p mut BTreeMap<String, Place>,
    prefix: &'static str,
}

impl<'a> Keys<'a, '_> {
    fn note(&mut self, key: &'a str) -> Option<&'a Node> {
        let node = self.table.get(key)?;
        self.origins.insert(format!("{}{key}", self.prefix), node.place.clone());
        Some(node)
    }

    fn value<T>(&mut self, key: &'a str, field: &mut T, parse: impl FnOnce(&Node) -> Parsed<T>) {
        if let Some(value) = self.note(key).and_then(|it| self.table.problems.check(parse(it))) {
            *field = value;
        }
    }

    fn list<T, C>(&mut self, key: &'a str, field: &mut C, parse: impl Fn(&Node) -> Parsed<T>)
    where
        C: FromIterator<T>,
    {
        if let Some(items) = self.note(key).and_then(|_| self.table.list(key, parse)) {
            *field = items;
        }
    }

    fn nested(&mut self, prefix: &'static str) -> Keys<'a, '_> {
        let table = self.table.table_or_empty(prefix.trim_end_matches('.'));
        Keys { table, origins: self.origins, prefix }
    }

    fn merge<T>(self, field: &mut BTreeMap<String, T>, parse: impl Fn(&Node) -> Parsed<T>) {
        let problems = self.table.problems;
        for node in self.table.entries() {
            self.origins.insert(format!("{}{}", self.prefix, node.key), node.place.clone());
            field.extend(problems.check(parse(node)).map(|value| (node.key.clone(), value)));
        }
    }
}

fn target(node: &Node, Project { layout, .. }: &Project) -> Parsed<Target> {
    if let Some(path) = node.text().ok().filter(|it| it.ends_with(".json")) {
        let mut files = [&layout.root, &layout.krate].into_iter().map(|it| resolve(it, path));
        let file = files.find(|it| it.is_file()).ok_or_else(|| {
            let error = node.place.error(format!("there is no file {path}"));
            error.help("give the path of the target's JSON file, from the project's folder")
        })?;
        return Ok(Target::Triple(file.display().to_string()));
    }
    Ok(match node.name()?.to_lowercase() {
        name if name == "host" => Target::Host,
        triple => Target::Triple(triple),
    })
}

/// People also write the version as a number, and a later one runs what 2.0 does.
fn midp(node: &Node) -> Parsed<MidpVersion> {
    let number = node.text().map_or_else(|_| node.score().ok(), |text| text.trim().parse().ok());
    match number {
        Some(1.0) => Ok(MidpVersion::One),
        Some(2.0 | 2.1 | 3.0) => Ok(MidpVersion::Two),
        _ => {
            let none = node.choice(&[("none", MidpVersion::None), ("false", MidpVersion::None)]);
            none.map_err(|_| node.expected("`1.0`, `2.0` or `none`", "\"2.0\""))
        }
    }
}

fn art_scale(node: &Node) -> Parsed<Fraction> {
    let scale = node.score().ok().filter(|it| (0.01..=1.0).contains(it));
    scale.map(Fraction::new).ok_or_else(|| node.expected("a number from 0.01 to 1", "0.5"))
}

/// A name, or a number that may be hexadecimal and in quotes.
fn uf2_family(node: &Node) -> Parsed<u32> {
    let Ok(text) = node.text().map(str::to_lowercase) else { return node.integer(0..=u32::MAX) };
    let number = text.strip_prefix("0x").map_or(text.parse(), |it| u32::from_str_radix(it, 16));
    number.or_else(|_| node.choice(&UF2_FAMILIES))
}

fn button_set(node: &Node) -> Parsed<u32> {
    node.items()
        .iter()
        .map(|it| it.position_in("button", BUTTONS.into_iter()))
        .try_fold(0, |set, button| Ok(set | 1 << button?))
}

fn post_command(node: &Node) -> Parsed<Vec<String>> {
    let words = node.command()?;
    if !words.iter().any(|word| word.contains("{in}")) {
        let example = "post = [\"wasm-opt -Oz {in} -o {out}\"]";
        return Err(node.expected("a list of commands that each name {in}", example));
    }
    Ok(words)
}

fn extra_file(node: &Node, project: &Project) -> Parsed<PathBuf> {
    let is_plain = |part: &str| !["", ".", ".."].contains(&part) && !part.contains(['\\', ':']);
    if !node.key.split('/').all(is_plain) {
        let error =
            node.key_place.error(format!("`{}` is not a path inside the package", node.key));
        return Err(
            error.help("write a relative one with forward slashes, such as \"docs/help.txt\"")
        );
    }
    let help = "make it first, or correct the line: \"path in the package\" = \"path from the project's folder\"";
    file(node, project).map_err(|error| error.help(help))
}

fn file(node: &Node, project: &Project) -> Parsed<PathBuf> {
    let source = resolve(&project.layout.root, node.text()?);
    if !source.is_file() {
        let error = node.place.error(format!("there is no file {}", source.display()));
        return Err(
            error.help("make it first, or correct the path, which is from the project's folder")
        );
    }
    Ok(source)
}
