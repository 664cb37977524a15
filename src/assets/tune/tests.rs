use proptest::prelude::*;

use super::*;
use crate::score::wave;

fn compiled(text: &str) -> Result<Vec<u8>> {
    compile(SourceFile { name: "a.tune".into(), text: text.into() })
}

/// The first track's step and notes.
fn track(text: &str) -> (u16, Vec<Note>) {
    let score = compiled(text).unwrap();
    let Track { step, notes } = Track::take(&mut &score[..]).unwrap();
    (step, notes.iter().copied().map(Note::from_bytes).collect())
}

fn errors(text: &str) -> Vec<String> {
    let plain = |it: &Diagnostic| anstream::adapter::strip_str(&it.render()).to_string();
    compiled(text).unwrap_err().diagnostics.iter().map(plain).collect()
}

#[test]
fn notes_have_their_pitch_and_length() {
    let (step, notes) = track("\u{feff}tempo 150 # quick\r\ntrack a4-- . .\r\n  a5 -");
    assert_eq!(step, 2400);
    let notes = Vec::from_iter(notes.iter().map(|it| (it.pitch, it.steps)));
    assert_eq!(notes, [(2403, 3), (0, 2), (4806, 2)]);
}

#[test]
fn phrases_are_moved_repeated_and_held() {
    assert_eq!(
        track("Up = c4 e4\ntrack Up(-2)*2 Up(+2)-."),
        track("track bb3 d4 a#3 d4 d4 f#4- .")
    );
}

#[test]
fn settings_last_until_the_next_wave() {
    let (_, notes) = track("track saw volume=9 decay=100 slide=-4 vibrato=20 a4 a4 noise a4\nonce");
    let plain = Note { pitch: 2403, ..instrument::PLAIN };
    let set = Note { wave: wave::SAW, volume: 9, decay: 38, slide: -15, vibrato: 24, ..plain };
    assert_eq!(notes, [set, set, Note { wave: wave::NOISE, ..plain }, Note::default()]);
}

#[test]
fn each_mistake_is_shown_once_with_its_line() {
    let cases = [
        ("track c4\ntrack h4", "a.tune:2:7", "`h4` is no note"),
        ("Verse = c4\ntrack Vrese", "a.tune:2:7", "did you mean `Verse`?"),
        ("A = c4 x\ntrack A | A", "a.tune:1:8", "`x` is no note"),
        ("bar 4\ntrack c4--- |\n c4-- |", "a.tune:3:7", "has 3 steps, not 4"),
        ("track volume=101 c4", "a.tune:1:7", "from 0 to 100"),
        ("track volum=1 c4", "a.tune:1:7", "did you mean `volume`?"),
        ("track c8(+12)", "a.tune:1:7", "too high or too low"),
        ("track c4 -*255", "a.tune:1:1", "more than 255 steps"),
        ("track c4--\ntrack c4-", "a.tune:2:1", "do not go evenly"),
        ("track c4\nc4 d4", "a.tune:2:1", "indent the line"),
        ("track saw", "a.tune:1:1", "has 0 notes"),
        ("", "a.tune:1:1", "no track"),
        ("A = c4*999\ntrack A*999", "a.tune:2:7", "more than 100000"),
        (&"track c4\n".repeat(5), "a.tune:5:1", "at most 4 tracks"),
    ];
    for (text, place, message) in cases {
        let errors = errors(text);
        assert!(
            matches!(&errors[..], [it] if it.contains(place) && it.contains(message)),
            "{errors:?}"
        );
    }
    assert_eq!(errors("tempo 0\nbar x\ntrack q").len(), 3);
}

proptest! {
    #[test]
    fn no_text_crashes(text in "((track|A =|tempo|once|)( [Aa-hé#0-9|.*()=+-]{1,5}){0,5}\n){0,4}") {
        compiled(&text).map_err(|it| it.diagnostics.iter().map(Diagnostic::render).collect::<String>()).ok();
    }
}
