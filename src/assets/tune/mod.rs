//! Turns a tune's text into a score for the synthesiser. docs/engine/sound.md has the notation.

mod instrument;
mod phrase;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, Problems, Result, SourceFile};
use crate::score::{MAX_TRACKS, Note, SAMPLE_RATE, Track};
use phrase::{Item, Phrases};

const STEPS_PER_BEAT: u32 = 4;

type Parsed<T> = Result<T, Diagnostic>;

/// The score of `file`, or the first mistake in each of its statements.
pub fn compile(file: SourceFile) -> Result<Vec<u8>> {
    let (file, problems) = (Arc::new(file), Problems::default());
    let mut tune = Tune { tempo: 120, once: false, phrases: Phrases::new(), tracks: Vec::new() };
    let statements = statements(&file);
    for (head, words) in &statements {
        problems.check(tune.read(head, words));
    }
    if !statements.iter().any(|(head, _)| head.text() == "track") {
        let error = Place { file, span: 0..0 }.error("this tune has no track");
        problems.push(error.help("add a line such as `track c4 e4 g4`"));
    }
    problems.finish()?;

    let problems = Problems::default();
    tune.check_lengths(&problems);
    problems.finish()?;
    Ok(tune.score())
}

/// Each statement's first word and its others. An indented line goes on with the one before it.
fn statements(file: &Arc<SourceFile>) -> Vec<(Place, Vec<Place>)> {
    let mut statements: Vec<(Place, Vec<Place>)> = Vec::new();
    for line in file.text.trim_start_matches('\u{feff}').lines() {
        for word in line.split_whitespace().take_while(|word| !word.starts_with('#')) {
            let start = word.as_ptr().addr() - file.text.as_ptr().addr();
            let place = Place { file: file.clone(), span: start..start + word.len() };
            match statements.last_mut() {
                Some((_, words)) if word.as_ptr() != line.as_ptr() => words.push(place),
                _ => statements.push((place, Vec::new())),
            }
        }
    }
    statements
}

struct Tune {
    tempo: u32,
    once: bool,
    phrases: Phrases,
    tracks: Vec<(Place, Vec<Note>)>,
}

impl Tune {
    fn read(&mut self, head: &Place, words: &[Place]) -> Parsed<()> {
        match (head.text(), words) {
            (_, [equals, words @ ..]) if equals.text() == "=" => {
                self.phrases.define(head, words)?
            }
            ("tempo", [beats]) => self.tempo = number(beats, beats.text(), 20..=2000)? as u32,
            ("bar", [steps]) => self.phrases.bar = number(steps, steps.text(), 1..=255)? as usize,
            ("once", []) => self.once = true,
            ("track", _) if self.tracks.len() == MAX_TRACKS => {
                let error = head.error(format!("a tune has at most {MAX_TRACKS} tracks"));
                return Err(error.help("let one track change its instrument between notes"));
            }
            ("track", _) => {
                let notes = perform(head, &self.phrases.read(words)?)?;
                self.tracks.push((head.clone(), notes));
            }
            _ => {
                return Err(head.error("this line is no statement of a tune").help(
                    "write `tempo N`, `bar N`, `once`, `track …` or `Name = …`, \
                     or indent the line to go on with the one above",
                ));
            }
        }
        Ok(())
    }

    /// Each track goes round by itself, so one that does not fit the longest would drift.
    fn check_lengths(&self, problems: &Problems) {
        let steps = |notes: &[Note]| notes.iter().map(|it| usize::from(it.steps)).sum::<usize>();
        let longest = self.tracks.iter().map(|(_, notes)| steps(notes)).max().unwrap_or(0);
        for (place, notes) in &self.tracks {
            let own = steps(notes);
            if !self.once && !longest.is_multiple_of(own) {
                let error = place.error(format!(
                    "this track has {own} steps, which do not go evenly into the longest's {longest}"
                ));
                problems.push(error.help("fill it with rests, or add the line `once`"));
            }
        }
    }

    fn score(self) -> Vec<u8> {
        let step = SAMPLE_RATE * 60 / (self.tempo * STEPS_PER_BEAT);
        let mut score = Vec::new();
        for (_, mut notes) in self.tracks {
            notes.extend(self.once.then(Note::default));
            Track::write(&mut score, step as u16, &notes);
        }
        score
    }
}

/// The notes of the `track` that is made of `items`.
fn perform(track: &Place, items: &[Item]) -> Parsed<Vec<Note>> {
    let mut instrument = instrument::PLAIN;
    let mut notes: Vec<Note> = Vec::new();
    for item in items {
        match (*item, notes.last_mut()) {
            (Item::Set(setting), _) => setting.apply(&mut instrument),
            (Item::Key(key), _) => notes.push(Note { pitch: instrument::pitch(key), ..instrument }),
            (Item::Rest | Item::Hold, Some(last)) if last.volume == 0 && last.steps < u8::MAX => {
                last.steps += 1;
            }
            (Item::Hold, Some(last)) if last.volume > 0 => {
                last.steps = last.steps.checked_add(1).ok_or_else(|| {
                    let error = track.error("this track holds a note for more than 255 steps");
                    error.help("strike it again, or lower the tempo")
                })?;
            }
            (Item::Rest | Item::Hold, _) => notes.push(Note { steps: 1, ..Note::default() }),
        }
    }
    if !(1..Track::MAX_NOTES).contains(&notes.len()) {
        let error = track.error(format!("this track has {} notes", notes.len()));
        return Err(error.help(format!("give it from 1 to {}", Track::MAX_NOTES - 1)));
    }
    Ok(notes)
}

/// Reads `digits`, which are a part of `word`.
fn number(word: &Place, digits: &str, range: std::ops::RangeInclusive<i32>) -> Parsed<i32> {
    digits.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let help = format!("write a whole number from {} to {}", range.start(), range.end());
        word.error(format!("`{digits}` will not do here")).help(help)
    })
}
