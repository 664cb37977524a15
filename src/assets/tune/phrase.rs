//! Reads the words of a track or a phrase, and writes out the phrases that they name.

use std::collections::BTreeMap;

use super::instrument::{self, KEYS, Setting, WAVES};
use super::{Parsed, number};
use crate::diagnostic::Place;

/// Phrases of phrases grow fast, and must not fill the memory.
const MAX_ITEMS: usize = 100_000;

/// All but a setting take one step.
#[derive(Clone, Copy)]
pub enum Item {
    Key(i32),
    Hold,
    Rest,
    Set(Setting),
}

pub struct Phrases {
    /// The steps from one bar line to the next.
    pub bar: usize,
    /// One that has a mistake is `None`.
    known: BTreeMap<String, Option<Vec<Item>>>,
}

impl Phrases {
    pub fn new() -> Self {
        Self { bar: 16, known: BTreeMap::new() }
    }

    pub fn define(&mut self, name: &Place, words: &[Place]) -> Parsed<()> {
        let text = name.text();
        if !text.starts_with(char::is_uppercase) || !text.chars().all(char::is_alphanumeric) {
            let error = name.error(format!("a phrase cannot be called `{text}`"));
            return Err(error.help("use letters and digits, and begin with a capital"));
        }
        if self.known.contains_key(text) {
            let error = name.error(format!("there is already a phrase called `{text}`"));
            return Err(error.help("rename one of them"));
        }
        let items = self.read(words);
        self.known.insert(text.to_owned(), items.as_ref().ok().cloned());
        items.map(drop)
    }

    pub fn read(&self, words: &[Place]) -> Parsed<Vec<Item>> {
        let (mut items, mut steps) = (Vec::new(), 0_usize);
        for word in words {
            if word.text() == "|" {
                if !steps.is_multiple_of(self.bar) {
                    let error = word.error(format!("this bar has {steps} steps, not {}", self.bar));
                    return Err(error.help("a note, a `-` and a `.` are one step each"));
                }
                steps = 0;
                continue;
            }
            let (text, times) = word.text().split_once('*').unwrap_or((word.text(), "1"));
            // The mistake in a phrase is reported where it is, and nothing follows from it.
            let Some(once) = self.word(word, text)? else { return Ok(vec![Item::Rest]) };
            let times = number(word, times, 1..=999)? as usize;
            if items.len() + once.len() * times > MAX_ITEMS {
                let error =
                    word.error(format!("this makes more than {MAX_ITEMS} steps and settings"));
                return Err(error.help("write it once: music goes round by itself"));
            }
            steps += times * once.iter().filter(|it| !matches!(it, Item::Set(_))).count();
            items.extend(once.repeat(times));
        }
        Ok(items)
    }

    /// What `text` stands for, which is `word` without its count; `None` for a faulty phrase.
    fn word(&self, word: &Place, text: &str) -> Parsed<Option<Vec<Item>>> {
        if let Some((name, value)) = text.split_once('=') {
            return Ok(Some(vec![Item::Set(Setting::read(word, name, value)?)]));
        }
        let (head, marks) = text.split_at(text.trim_end_matches(['-', '.']).len());
        let moved = head.strip_suffix(')').and_then(|it| it.split_once('('));
        let (name, semitones) = moved.unwrap_or((head, "0"));
        let semitones = number(word, semitones, -48..=48)?;

        let mut items = if name.is_empty() {
            Vec::new()
        } else if let Some(key) = instrument::key(name) {
            vec![Item::Key(key)]
        } else if let Some((_, wave)) = WAVES.iter().find(|(known, _)| *known == name) {
            vec![Item::Set(Setting::Wave(*wave))]
        } else if let Some(phrase) = self.known.get(name) {
            let Some(phrase) = phrase else { return Ok(None) };
            phrase.clone()
        } else {
            let error = word.error(format!("`{name}` is no note, wave or phrase from above"));
            let waves = WAVES.map(|(name, _)| name);
            let known = self.known.keys().map(String::as_str).chain(waves);
            return Err(error.note("notes look like `c4`, `f#5` and `bb2`").suggest(name, known));
        };
        for item in &mut items {
            if let Item::Key(key) = item {
                *key += semitones;
                if !KEYS.contains(key) {
                    let error = word.error(format!("`{head}` is too high or too low"));
                    return Err(error.help("keep each note from c0 to b8"));
                }
            }
        }
        items.extend(marks.chars().map(|mark| if mark == '-' { Item::Hold } else { Item::Rest }));
        Ok(Some(items))
    }
}
