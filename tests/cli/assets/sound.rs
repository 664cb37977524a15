//! Sound's limits reach the codec from flags, rules, profiles and drops.

use super::*;

/// A file's format, rate and channels, and for a WAV its bits.
fn format(file: &[u8]) -> String {
    let rate = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap());
    match &file[..4] {
        b"RIFF" => format!("wav {} {} {}", rate(24), file[22], file[34]),
        b"OggS" => format!("ogg {} {}", rate(40), file[39]),
        other => panic!("{other:?} starts no sound"),
    }
}

#[test]
fn flags_lower_a_sound_but_never_raise_it() {
    let project = Project::art("");
    project.source("a.wav", wav(440.0));
    let cases = [
        ("", "a.wav", "wav 44100 2 16"),
        ("--sample-rate 48000 --channels 6 --bits 24", "a.wav", "wav 44100 2 16"),
        ("--sample-rate 8000 --channels 1 --bits 8", "a.wav", "wav 8000 1 8"),
        ("--sound-format ogg --sample-rate 22050", "a.ogg", "ogg 22050 2"),
    ];
    for (flags, name, expected) in cases {
        project.convert(&format!("--class R2 {flags}"));
        assert_eq!(project.listing("R2"), name);
        assert_eq!(format(&project.converted(&format!("R2/{name}"))), expected);
    }
}

#[test]
fn a_tone_above_the_new_rate_becomes_near_silence() {
    let project = Project::art("");
    project.source("a.wav", wav(10_000.0)).convert("--class R2 --sample-rate 11025 --channels 1");
    let file = project.converted("R2/a.wav");
    let samples = file[44..].as_chunks().0;
    assert!(samples.len().abs_diff(11_025 / 4) <= 1, "{} frames", samples.len());
    assert!(samples[100..2600].iter().all(|&sample| i16::from_le_bytes(sample).abs() < 100));
}

#[test]
fn rules_choose_the_format_and_the_vorbis_quality_file_by_file() {
    let project = Project::art(
        "[[asset]]\nmatch = 'music/*'\nsound_format = 'ogg'\nvorbis_quality = 9\n\
         [[asset]]\nmatch = 'music/rough.wav'\nvorbis_quality = 0",
    );
    for name in ["click.wav", "music/fine.wav", "music/rough.wav"] {
        project.source(name, wav(440.0));
    }
    project.convert("--class R2");
    assert_eq!(project.listing("R2"), "click.wav music/fine.ogg music/rough.ogg");
    assert!(
        project.converted("R2/music/rough.ogg").len()
            < project.converted("R2/music/fine.ogg").len()
    );
}

#[test]
fn profiles_and_drops_lower_or_stub_the_sounds_of_a_package() {
    let project = Project::art(
        "[[drop]]\nname = 'dull'\nsample_rate = 8000\nbits = 8\nonly = ['step.wav']\n\
         [[drop]]\nname = 'music'\nstub = ['theme.wav']",
    )
    .program("fn main() {}");
    let names = ["step.wav", "theme.wav", "voice.wav"];
    for name in names {
        project.source(name, wav(440.0));
    }
    project.device("old", "sample_rate = 22050\nchannels = 1\ndrop = ['dull', 'music']");
    project.device("web", "sound_format = 'ogg'\ndrop = ['music']").build();

    let [phone, old, web] = ["phone", "old", "web"].map(|id| project.shipped(id));
    assert_eq!(phone, project.tree("assets-src"));
    assert_eq!(
        names.map(|it| format(&old[it])),
        ["wav 8000 1 8", "wav 8000 1 8", "wav 22050 1 16"]
    );
    assert_eq!(old["theme.wav"][44..], [128; 32]);
    assert_eq!(
        ["theme.ogg", "voice.ogg"].map(|it| format(&web[it])),
        ["ogg 8000 1", "ogg 44100 2"]
    );
}
