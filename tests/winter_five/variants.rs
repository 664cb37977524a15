//! Builds copies of the sample, to see what a drop takes out and that a build can be repeated.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::pack::{Pack, Record};

/// The sample and the engine, without the tool and without profiles.
struct Copy(TempDir);

impl Copy {
    fn new() -> Self {
        let (checkout, copy) =
            (Path::new(env!("CARGO_MANIFEST_DIR")), Self(TempDir::new().unwrap()));
        let parts =
            ["engine", "game", "assets-src", "dropfit.toml"].map(|part| checkout.join(part));
        for entry in parts.iter().flat_map(WalkDir::new).flatten().filter(|it| it.path().is_file())
        {
            copy.write(
                entry.path().strip_prefix(checkout).unwrap(),
                fs::read(entry.path()).unwrap(),
            );
        }
        let manifest = include_str!("../../Cargo.toml");
        copy.write("Cargo.toml", &manifest[manifest.find("[workspace]").unwrap()..]);
        copy
    }

    fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn device(&self, id: &str, drops: &[&str]) {
        self.write(
            format!("profiles/{id}.toml"),
            format!("screen = '128x128'\ntouch = true\ndrop = {drops:?}"),
        );
    }

    /// Builds every device, and gives what was printed on standard error.
    fn build(&self, status: i32) -> String {
        let mut dropfit = Command::new(env!("CARGO_BIN_EXE_dropfit"));
        let Output { status: found, stderr, .. } =
            dropfit.current_dir(&self.0).args(["build", "--all"]).output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert_eq!(found.code(), Some(status), "{stderr}");
        stderr
    }

    fn package(&self, id: &str) -> PathBuf {
        let report: Value = serde_json::from_str(&self.read("out/report.json")).unwrap();
        let row = report["devices"].as_array().unwrap().iter().find(|row| row["id"] == id).unwrap();
        self.path("out").join(row["package"].as_str().unwrap())
    }

    /// The length of the device's core, and the ids of the sprites in its pack.
    fn contents(&self, id: &str) -> (u64, BTreeSet<u32>) {
        let mut zip = zip::ZipArchive::new(File::open(self.package(id)).unwrap()).unwrap();
        let core = format!("winter-five_libretro.{}", std::env::consts::DLL_EXTENSION);
        let core = zip.by_name(&core).unwrap().size();
        let mut pak = Vec::new();
        zip.by_name("winter-five.pak").unwrap().read_to_end(&mut pak).unwrap();
        let records = Pack::open(&pak).unwrap().groups().flat_map(|(_, records)| records);
        (
            core,
            records
                .filter_map(|it| if let Record::Sprite(id, _) = it { Some(id) } else { None })
                .collect(),
        )
    }
}

#[test]
fn each_drop_removes_code_and_exactly_the_sprites_whose_names_it_takes_away() {
    let copy = Copy::new();
    let project: toml::Table = copy.read("dropfit.toml").parse().unwrap();
    let drops =
        project["drop"].as_array().unwrap().iter().filter(|drop| drop.get("assets").is_some());
    let drops: Vec<_> =
        drops.map(|it| (it["name"].as_str().unwrap(), &it["features"][0])).collect();
    let is_sound = |name| ["sound", "effects", "music", "beeps"].contains(&name);
    let drops = Vec::from_iter(drops.into_iter().filter(|(name, _)| !is_sound(name)));
    assert!(drops.len() > 8);
    copy.device("full", &[]);
    for (name, _) in &drops {
        copy.device(name, &[name]);
    }
    copy.build(0);

    let names = copy.read("game/src/art.rs");
    assert_eq!(names, include_str!("../../game/src/art.rs"), "the committed names are out of date");
    let (full_core, all_sprites) = copy.contents("full");
    for (name, feature) in drops {
        let gate = format!("#[cfg(feature = {feature})]");
        let gated = names.split(&gate).skip(1).map(|rest| rest.split_once("::new(").unwrap().1);
        let gated: BTreeSet<u32> =
            gated.map(|it| it.split_once(')').unwrap().0.parse().unwrap()).collect();
        let (core, sprites) = copy.contents(name);
        // Without their art, the mountains are drawn by code, which is no shorter.
        assert!(core < full_core || name == "mountains", "`{name}` removes no code");
        assert!(!gated.is_empty() && &all_sprites - &sprites == gated, "`{name}`");
    }
}

#[test]
fn two_paths_give_one_package_and_redrawn_art_causes_no_compile() {
    let copies = [Copy::new(), Copy::new()];
    let packages = copies.each_ref().map(|copy| {
        copy.device("phone", &["rich-color", "trees"]);
        copy.build(0);
        fs::read(copy.package("phone")).unwrap()
    });
    assert!(packages[0] == packages[1]);

    let copy = &copies[0];
    assert!(copy.build(0).contains(": 0 compiles, 0 conversions, 0 packages"));
    copy.write("assets-src/race/marker.svg", copy.read("assets-src/race/gate.svg") + " ");
    assert!(copy.build(0).contains(": 0 compiles, 1 conversion, 1 package"));
}

#[test]
fn code_that_uses_a_dropped_asset_does_not_compile() {
    let copy = Copy::new();
    let usage = "const _: dropfit_engine::Sprite = art::scenery::trees::PINE;";
    copy.write("game/src/lib.rs", copy.read("game/src/lib.rs") + usage);
    copy.device("phone", &["trees"]);
    assert!(copy.build(1).contains("cannot find value `PINE`"));
}

#[test]
fn a_sound_is_made_playable_or_else_explained() {
    let copy = Copy::new();
    copy.device("phone", &[]);
    // A second of two channels, at 48,000 Hz and 24 bits.
    let fields = [16, 0x2_0001, 48_000, 288_000, 0x18_0006].map(u32::to_le_bytes);
    let wav = [b"RIFF\xff\xff\xff\xffWAVEfmt ", fields.as_flattened(), b"data\xff\xff\xff\xff"];
    copy.write("assets-src/studio.wav", [wav.concat(), vec![0; 288_000]].concat());
    let rule = "[[asset]]\nmatch = 'studio.wav'\nsound_format = 'ogg'";
    copy.write("dropfit.toml", copy.read("dropfit.toml") + rule);
    copy.build(0);
    let zip = zip::ZipArchive::new(File::open(copy.package("phone")).unwrap());
    let mut pak = Vec::new();
    zip.unwrap().by_name("winter-five.pak").unwrap().read_to_end(&mut pak).unwrap();
    let fields = [16, 0x1_0001, 24_000, 48_000, 0x10_0002].map(u32::to_le_bytes);
    let header = [fields.as_flattened(), b"data", &48_000_u32.to_le_bytes()].concat();
    assert!(pak.windows(header.len()).any(|it| it == header));

    copy.write("assets-src/sound/music/win.tune", "tempo 90\ntrack c4 h4");
    assert!(copy.build(2).contains("assets-src/sound/music/win.tune:2:10"));

    copy.write("assets-src/sound/music/win.tune", "track c4");
    copy.device("phone", &["effects"]);
    assert!(copy.build(1).contains("needs the feature `dropfit-engine/samples`"));
}

#[test]
fn names_that_clash_and_a_module_in_the_way_are_refused() {
    let copy = Copy::new();
    copy.device("phone", &[]);
    copy.write("game/src/art.rs", "// mine");
    assert!(copy.build(2).contains("holds other code"));
    assert_eq!(copy.read("game/src/art.rs"), "// mine");

    copy.write("assets-src/race/gate.png", "");
    copy.write("assets-src/athletes/spray_f9.png", "");
    let errors = copy.build(2);
    assert!(
        errors.contains("race/gate.png and race/gate.svg") && errors.contains("\"ignore\""),
        "{errors}"
    );
    assert!(errors.contains("frame 3 is missing"), "{errors}");
}
