//! The cargo commands for one request.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};

use super::build_std;
use super::given::{Given, Supplier};
use super::linker::Linker;
use super::midlet;
use super::request::{PLAIN_LOOPS, PLAIN_LOOPS_AND_INLINING, Product, Request};
use super::toolchain::Toolchain;
use crate::diagnostic::{Context, Result};
use crate::load::{ArtifactKind, IMMEDIATE_ABORT, Manifest};
use crate::process::Process;
use crate::store::Digest;

/// An engine game's Cargo profile. It is given on the command line, so that no manifest is edited.
const HOSTED_PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level='z'",
    "lto='fat'",
    "codegen-units=1",
    "panic='abort'",
    "strip=true",
];

/// No debugger has to match a core with its symbols, and for so few symbols the older kind of hash
/// table is the smaller.
const LINKER_FLAGS: [&str; 2] = ["--build-id=none", "--hash-style=sysv"];

/// On 32-bit ARM, the unwind tables of Rust's arithmetic routines name a function of `std`, and a
/// loader refuses a core that lacks it. Nothing in a core unwinds, so any function will do.
const ARM_32_LINKER_FLAG: &str = "--defsym=rust_eh_personality=retro_init";

/// The version of the rules for a compile's inputs. A result that was keyed by others is not used.
const INPUT_RULES: u32 = 2;

pub struct Invocation<'a> {
    pub manifest: &'a Manifest,
    pub toolchain: &'a Toolchain,
    request: &'a Request,
}

impl<'a> Invocation<'a> {
    pub fn new(manifest: &'a Manifest, toolchain: &'a Toolchain, request: &'a Request) -> Self {
        Self { manifest, toolchain, request }
    }

    /// Covers all that decides the artifact, but for what the compile reads. It holds no absolute
    /// path, so that a cache can move with its project.
    pub fn key(&self) -> Digest {
        Digest::of((
            (env!("CARGO_PKG_VERSION"), INPUT_RULES),
            self.manifest.folder.strip_prefix(&self.manifest.workspace).ok(),
            self.toolchain.key,
            self.arguments(Vec::new()),
            self.given(),
            self.is_in_page(),
        ))
    }

    /// Names the builds that can share compiled dependencies, and that one `cargo clean` reaches.
    /// The workspace's path is among the flags, so two checkouts share none.
    pub fn family(&self) -> String {
        format!("{:.8}", Digest::of((&self.manifest.workspace, self.profile_and_target())))
    }

    pub fn artifact(&self) -> &ArtifactKind {
        match &self.request.product {
            Product::Own { kind, .. } => kind,
            Product::Hosted(_) => &ArtifactKind::Cdylib,
        }
    }

    pub fn given(&self) -> &Given {
        &self.request.given
    }

    /// Where the linker writes its map. Each compile has its own, as cargo may reuse an old link.
    pub fn map(&self, target_dir: &Path) -> PathBuf {
        maps_folder(target_dir).join(format!("{:.16}.map", self.key()))
    }

    /// Makes `target_dir` ready for [`Self::build`].
    pub fn prepare(&self, target_dir: &Path, assets: Supplier) -> Result<()> {
        let maps = maps_folder(target_dir);
        fs::create_dir_all(&maps).cannot("make", &maps)?;
        self.given().lay_out(target_dir, assets)
    }

    pub fn build(&self, target_dir: &Path) -> Process {
        let plain = self.given().tell(Process::cargo(&self.manifest.folder), target_dir);
        let plain = plain.args(["rustc"]).args(self.arguments(Vec::new()));
        let map_args = self.linker().map_arguments(&self.map(target_dir));
        self.given()
            .tell(self.cargo("rustc", target_dir), target_dir)
            .env("CARGO_ENCODED_RUSTFLAGS", self.rustflags(target_dir).join("\x1f"))
            .args(["--quiet", "--color=never", "--message-format=json-render-diagnostics"])
            .args(self.arguments(map_args))
            .repeated_by(&plain)
    }

    /// Deletes what was built of `packages`.
    pub fn clean(&self, target_dir: &Path, packages: &BTreeSet<String>) -> Process {
        let packages = packages.iter().map(|name| format!("--package={name}"));
        self.cargo("clean", target_dir).args(self.profile_and_target()).args(packages)
    }

    /// Prints, one a line after its depth, what turns on each feature of `package`.
    pub fn tree(&self, package: &str) -> Process {
        Process::cargo(&self.manifest.folder)
            .args([
                "tree",
                "--edges=features,no-dev",
                "--prefix=depth",
                "--no-dedupe",
                "--invert",
                package,
            ])
            .args(["--target", &self.toolchain.triple])
            .args(self.features())
    }

    fn cargo(&self, command: &str, target_dir: &Path) -> Process {
        Process::cargo(&self.manifest.folder)
            .env("CARGO_TARGET_DIR", target_dir)
            .env("CARGO_BUILD_BUILD_DIR", target_dir)
            .args([command])
    }

    fn arguments(&self, link_args: Vec<String>) -> Vec<String> {
        let mut arguments = vec![format!("--package={}", self.manifest.name)];
        arguments.extend(match self.artifact() {
            ArtifactKind::Bin(name) => vec![format!("--bin={name}")],
            ArtifactKind::Cdylib => vec!["--lib".into(), "--crate-type=cdylib".into()],
            ArtifactKind::Example { name, .. } => vec![format!("--example={name}")],
        });
        arguments.extend(self.profile_and_target());
        arguments.extend(self.features());
        let mut flags = Vec::from_iter(link_args.iter().map(|it| format!("-Clink-arg={it}")));
        if self.is_linux_core() {
            flags.extend(self.linux_core_flags());
        }
        let llvm_options =
            self.engine_llvm_options().into_iter().chain(self.request.llvm_options.iter().copied());
        flags.extend(llvm_options.map(|it| format!("-Cllvm-args={it}")));
        flags.extend(self.undated().map(|it| format!("-Clink-arg={it}")));
        if self.request.midlet.is_some() {
            // The stack gets its place and its size once the calls are known.
            flags.extend(
                ["-zstack-size=16", "--export=__heap_base"].map(|it| format!("-Clink-arg={it}")),
            );
        } else if self.links_wasm_directly() && (self.is_hosted() || self.is_stripped_by_us()) {
            flags.extend(self.is_hosted().then(|| "-Clink-arg=--strip-debug".into()));
            // The linker otherwise pads every address and index to five bytes.
            flags.push("-Clink-arg=--compress-relocations".into());
        }
        if self.is_in_page() && self.linker() == Linker::Direct {
            // miniquad's plugins name no module for their imports, which Rust 1.96 and later refuse.
            flags.push("-Clink-arg=--allow-undefined".into());
        }
        if !flags.is_empty() {
            arguments.push("--".into());
            arguments.extend(flags);
        }
        arguments
    }

    /// Optimised loops cost an engine game bytes. On x86-64 they save no time, and a browser
    /// optimises them anyway.
    fn engine_llvm_options(&self) -> Vec<&'static str> {
        if self.is_linux_core() && self.toolchain.triple.starts_with("x86_64-") {
            PLAIN_LOOPS.into()
        } else if let Some(kind) = self.request.midlet {
            midlet::llvm_options(kind)
        } else if self.is_hosted() && self.links_wasm_directly() {
            PLAIN_LOOPS_AND_INLINING.into()
        } else {
            Vec::new()
        }
    }

    fn links_wasm_directly(&self) -> bool {
        self.toolchain.is_wasm() && self.linker() == Linker::Direct
    }

    /// What keeps the time of the link out of a Windows file.
    fn undated(&self) -> Option<&'static str> {
        match self.toolchain.triple.split_once("-windows-")?.1 {
            "msvc" => Some("/Brepro"),
            _ => Some("-Wl,--no-insert-timestamp"),
        }
    }

    fn linux_core_flags(&self) -> Vec<String> {
        let mut link_args = Vec::from(LINKER_FLAGS.map(String::from));
        if self.toolchain.triple.contains("-gnueabi") {
            link_args.push(ARM_32_LINKER_FLAG.into());
        }
        if self.linker() != Linker::Direct {
            // A core has no C runtime to start.
            link_args = vec!["-nostartfiles".into(), format!("-Wl,{}", link_args.join(","))];
        }
        let mut flags = Vec::from_iter(link_args.iter().map(|it| format!("-Clink-arg={it}")));
        flags.extend(self.needs_lld().then(|| "-Clinker=rust-lld".into()));
        flags
    }

    /// The host's C compiler cannot link for another processor, and a core needs nothing of one.
    fn needs_lld(&self) -> bool {
        self.is_linux_core() && self.toolchain.lacks_cross_linker
    }

    fn linker(&self) -> Linker {
        if self.needs_lld() { Linker::Direct } else { self.toolchain.linker }
    }

    fn profile_and_target(&self) -> Vec<String> {
        let (profile, mut settings) = match &self.request.product {
            Product::Own { profile, .. } => (profile.as_str(), Vec::new()),
            Product::Hosted(_) => ("dropfit", HOSTED_PROFILE.map(String::from).into()),
        };
        settings.extend(
            self.request.midlet.map(|kind| format!("opt-level={}", midlet::opt_level(kind))),
        );
        // Naming the only strategy that a target has would rebuild every dependency for nothing.
        let panic = self.request.overrides.get("panic").map(String::as_str);
        let is_idle = self.toolchain.always_aborts() && panic != Some(IMMEDIATE_ABORT);
        let overrides =
            self.request.overrides.iter().filter(|(key, _)| **key != "panic" || !is_idle);
        settings.extend(overrides.map(|(key, value)| format!("{key}={value}")));
        if self.request.strip {
            let level = if self.is_stripped_by_us() { "debuginfo" } else { "symbols" };
            settings.push(format!("strip='{level}'"));
        }
        let settings = settings.iter().map(|it| format!("--config=profile.{profile}.{it}"));
        let target = &self.toolchain.triple;
        let build_std = self.request.build_std.then(|| build_std::arguments(self.toolchain, panic));
        [format!("--target={target}"), format!("--profile={profile}")]
            .into_iter()
            .chain(settings)
            .chain(build_std.into_iter().flatten())
            .collect()
    }

    /// Whether the link keeps its symbols, so that one compile gives a copy for debugging too. A
    /// `post` command, or a program that links to a library, may need more than we would leave.
    pub fn is_stripped_by_us(&self) -> bool {
        let triple = &self.toolchain.triple;
        let is_linux_program = self.artifact().program().is_some()
            && (triple.contains("-linux-gnu") || triple.contains("-linux-musl"));
        self.request.strip
            && self.request.post.is_empty()
            && (is_linux_program || self.toolchain.is_wasm())
    }

    fn features(&self) -> [String; 2] {
        let mut features = Vec::from_iter(self.request.features.on.iter().cloned());
        if let Product::Hosted(host) = &self.request.product {
            features.extend(host.iter().cloned());
        }
        ["--no-default-features".into(), format!("--features={}", features.join(","))]
    }

    /// The user's flags, then those that keep this machine's paths out of every crate. Cargo takes
    /// flags from one source only, so the two have to be joined here.
    fn rustflags(&self, target_dir: &Path) -> Vec<String> {
        let mut paths = vec![
            (&*self.manifest.workspace, "."),
            (&self.toolchain.sysroot, "/rust"),
            (target_dir, "/target"),
        ];
        paths.extend(self.toolchain.cargo_home.as_deref().map(|home| (home, "/cargo")));
        // The last match wins, and one of these folders may hold another.
        paths.sort_by_key(|(path, _)| path.components().count());
        let remaps =
            paths.iter().map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display()));
        self.toolchain.rustflags.iter().cloned().chain(remaps).collect()
    }

    /// Whether it is a core for one of Rust's glibc targets.
    pub fn is_linux_core(&self) -> bool {
        self.is_hosted() && self.toolchain.triple.contains("-linux-gnu")
    }

    pub fn is_in_page(&self) -> bool {
        self.request.in_page
    }

    fn is_hosted(&self) -> bool {
        matches!(self.request.product, Product::Hosted(_))
    }
}

pub fn maps_folder(target_dir: &Path) -> PathBuf {
    target_dir.join("dropfit-maps")
}

/// Names the variant by what it lacks, a target other than the host, and what it is told.
impl Display for Invocation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let off = Vec::from_iter(self.request.features.off.iter().map(String::as_str));
        match off[..] {
            [] => write!(f, "{} in full", self.manifest.name),
            _ => write!(f, "{} without {}", self.manifest.name, off.join(", ")),
        }?;
        if !self.toolchain.is_host {
            write!(f, ", for {}", self.toolchain.triple)?;
        }
        let Given { constants, assets } = self.given();
        constants.iter().try_for_each(|(name, value)| write!(f, ", {name}={value}"))?;
        assets.iter().try_for_each(|digest| write!(f, ", with the assets {digest:.6}"))
    }
}
