//! What one variant on one device asks of each stage.
//!
//! A stage sees its settings and never the profile, and its work is keyed by their hash. So whatever
//! can change a result is in its key.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::variant::Variant;
use crate::load::{
    Alpha, BudgetOn, Capability, Constant, Drop, DropId, Fraction, Profile, Project, Quality,
    Screen, SourceId,
};
use crate::pack::ACTIONS;
use crate::platform::{MidletKind, PackageFormat, Platform, Target};

#[derive(Hash)]
pub struct Settings<'a> {
    pub platform: Platform,
    pub code: CodeSettings<'a>,
    pub assets: AssetSettings<'a>,
    /// `None` unless the game is on the engine, which reads them from its pack.
    pub device: Option<DeviceSettings<'a>>,
    pub format: PackageFormat,
    pub uf2_family: Option<u32>,
    pub files: &'a BTreeMap<String, PathBuf>,
    pub page: PageSettings<'a>,
    pub squeezed: bool,
}

/// A platform that has no page ignores them, but for a MIDlet's icon.
#[derive(Hash)]
pub struct PageSettings<'a> {
    pub template: Option<&'a Path>,
    pub installable: bool,
    pub icon: Option<&'a Path>,
}

#[derive(Clone, Hash)]
pub struct CodeSettings<'a> {
    pub engine_host: Option<&'static str>,
    pub midlet: Option<MidletKind>,
    /// Whether the artifact needs the glue that starts it in a page.
    pub in_page: bool,
    pub target: Target,
    pub artifact: Option<&'a str>,
    pub cargo_profile: &'a str,
    /// Beside the defaults.
    pub features: Vec<&'a str>,
    /// Those that turn features off, or change the Cargo profile.
    pub drops: Vec<DropId>,
    pub constants: Vec<ConstantValue>,
    /// The assets, if they go to the compile and not beside the artifact.
    pub embedded: Option<AssetSettings<'a>>,
    pub post: &'a [Vec<String>],
    pub shrink: bool,
    pub wasm_opt: bool,
    /// By which the smallest of several settings is chosen.
    pub counting: Counting,
}

impl CodeSettings<'_> {
    /// The build on which settings are searched: the whole game, with every drop that changes only
    /// the Cargo profile if this makes any such drop. A MIDlet must also leave the pixels alone.
    pub fn reference(&self, project: &Project) -> Self {
        let changes_profile = |&id: &DropId| !project.drops[id].cargo.is_empty();
        let makes_any = self.drops.iter().any(changes_profile);
        let drops = (0..project.drops.len()).filter(changes_profile).filter(|id| {
            self.drops.contains(id) || makes_any && project.drops[*id].features.is_empty()
        });
        let needed = self
            .drops
            .iter()
            .copied()
            .filter(|&id| project.drops[id].is_for_pixels() && self.midlet.is_some());
        let embedded = self.embedded.clone().map(|it| AssetSettings { drops: Vec::new(), ..it });
        Self {
            drops: Vec::from_iter(BTreeSet::from_iter(drops.chain(needed))),
            embedded,
            ..self.clone()
        }
    }

    /// The same with every feature and embedded file gone that can go.
    pub fn leanest(&self, project: &Project) -> Self {
        let ids = || 0..project.drops.len();
        let drops =
            ids().filter(|id| self.drops.contains(id) || !project.drops[*id].features.is_empty());
        let embedded = self.embedded.clone().map(|assets| {
            let drops = ids().filter(|id| project.drops[*id].changes_assets());
            AssetSettings { drops: drops.collect(), ..assets }
        });
        Self { drops: drops.collect(), embedded, ..self.clone() }
    }
}

/// What a compile is told of its device.
#[derive(Clone, Copy, Hash)]
pub enum ConstantValue {
    Class(usize),
    /// That of this class, unless there is an `art_scale`.
    Scale(usize, Option<Fraction>),
    Screen(Screen),
}

#[derive(Clone, Hash)]
pub struct AssetSettings<'a> {
    /// Whether they go into the engine's pack.
    pub for_engine: bool,
    pub class: usize,
    pub art_scale: Option<Fraction>,
    pub quality: Quality,
    /// Whether files are compressed again, where that loses nothing.
    pub shrink: bool,
    pub is_embedded: bool,
    pub exclude: &'a BTreeSet<SourceId>,
    /// Those that change assets.
    pub drops: Vec<DropId>,
}

#[derive(Hash)]
pub struct DeviceSettings<'a> {
    pub screen: Screen,
    pub capabilities: Vec<Capability>,
    pub is_short_of_memory: bool,
    pub bindings: [u32; ACTIONS.len()],
    pub tuning: &'a BTreeMap<String, i32>,
}

/// How a package is wrapped, and which of its sizes the budget applies to.
#[derive(Clone, Copy, Hash)]
pub struct Counting {
    pub format: PackageFormat,
    pub budget_on: BudgetOn,
}

impl<'a> Settings<'a> {
    pub fn of(project: &'a Project, profile: &'a Profile, variant: &Variant) -> Self {
        // Every field is named, so that a new one does not compile until it has its place.
        let Profile {
            screen,
            art_scale,
            quality,
            memory,
            budget_on,
            platform,
            package,
            uf2_family,
            artifact,
            cargo_profile,
            shrink,
            wasm_opt,
            constants,
            features,
            exclude,
            files,
            post,
            bindings,
            tuning,
            page,
            installable,
            icon,
            // These are read through methods.
            target: _,
            embed: _,
            midp: _,
            drawing: _,
            budget: _,
            touch: _,
            keypad: _,
            tilt: _,
            sound: _,
            // These only choose the variant.
            class: _,
            perf: _,
            measured: _,
            min_fps: _,
            levels: _,
            keep: _,
            drop: _,
            // These change no package.
            id: _,
            name: _,
            smoke: _,
            boot: _,
            time_limit: _,
            origins: _,
        } = profile;
        let Variant { class, drops, squeezed } = variant;

        let for_engine = platform.uses_engine();
        let drops_that = |matter: fn(&Drop) -> bool| {
            Vec::from_iter(drops.keys().copied().filter(|&id| matter(&project.drops[id])))
        };
        let loses_alpha = quality.alpha() == Alpha::Full && !profile.has(Capability::FullAlpha);
        let alpha = if loses_alpha { Some(Alpha::Binary) } else { quality.alpha };
        let assets = AssetSettings {
            for_engine,
            class: *class,
            art_scale: *art_scale,
            quality: Quality { alpha, ..*quality },
            shrink: *shrink,
            is_embedded: profile.embeds(),
            exclude,
            drops: drops_that(Drop::changes_assets),
        };
        let constants = constants.iter().filter(|_| !for_engine).map(|constant| match constant {
            Constant::Class => ConstantValue::Class(*class),
            Constant::Scale => ConstantValue::Scale(*class, *art_scale),
            Constant::Screen => ConstantValue::Screen(*screen),
        });
        let counting = Counting { format: *package, budget_on: *budget_on };
        let code = CodeSettings {
            engine_host: platform.rules().engine_host(),
            midlet: profile.midlet(),
            in_page: platform.has_page() && !for_engine,
            target: profile.rust_target(),
            artifact: artifact
                .as_ref()
                .or(project.artifact.as_ref())
                .map(|(name, _)| name.as_str()),
            cargo_profile,
            features: features.iter().map(|(name, _)| name.as_str()).collect(),
            drops: drops_that(Drop::changes_code),
            constants: constants.collect(),
            embedded: profile.embeds().then(|| assets.clone()),
            post,
            shrink: *shrink,
            wasm_opt: *wasm_opt,
            counting,
        };
        let device = for_engine.then(|| DeviceSettings {
            screen: *screen,
            capabilities: Capability::all().filter(|it| profile.has(*it)).collect(),
            is_short_of_memory: memory.is_some_and(|it| (it as f64) < project.memory.full),
            bindings: *bindings,
            tuning,
        });
        let (platform, format) = (*platform, *package);
        Self {
            platform,
            code,
            assets,
            device,
            format,
            uf2_family: *uf2_family,
            files,
            page: PageSettings {
                template: page.as_deref(),
                installable: *installable,
                icon: icon.as_deref(),
            },
            squeezed: *squeezed || *shrink,
        }
    }
}
