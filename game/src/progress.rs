//! What is saved: the chosen athlete, the records and the championship.

use dropfit_engine::{Save, Tape};

use crate::athletes::ROSTER;
use crate::rules::{Event, FIELD, Race};

/// The points for gold, silver and bronze.
const POINTS: [i32; FIELD] = [5, 3, 1];

/// All that outlives a run of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The player's place in the roster.
    pub athlete: usize,
    /// The last one that was begun.
    pub championship: Championship,
    /// By event.
    pub records: [Record; Event::ALL.len()],
}

/// The player's best result in an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// In hundredths of a second; 0 if there is none yet.
    pub time: i32,
    /// Who they played as.
    pub athlete: usize,
}

/// All five events, against the same rivals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Championship {
    /// The player's place in the roster.
    pub athlete: usize,
    /// The events that are behind them.
    pub round: usize,
    /// The golds, silvers and bronzes of each of the field.
    pub medals: [[i32; FIELD]; FIELD],
}

impl Progress {
    /// Takes note of a race that is over.
    pub(crate) fn note_record(&mut self, race: &Race) {
        let record = &mut self.records[race.setup.event as usize];
        if let Some(time) =
            race.player().time.filter(|&time| record.time == 0 || time < record.time)
        {
            *record = Record { time, athlete: race.setup.athlete };
        }
    }

    /// A save state holds these too. It holds no record, so that loading an old one loses none.
    pub(crate) fn fields_but_records(&mut self, tape: &mut Tape) {
        let (Championship { athlete, round, medals }, rounds) =
            (&mut self.championship, Event::ALL.len());
        tape.index(&mut self.athlete, ROSTER.len());
        tape.index(athlete, ROSTER.len());
        tape.index(round, rounds + 1);
        for count in medals.as_flattened_mut() {
            tape.number(count, 0..*round as i32 + 1);
        }
    }
}

impl Save for Progress {
    const VERSION: u8 = 1;

    fn fields(&mut self, tape: &mut Tape) {
        self.fields_but_records(tape);
        for record in &mut self.records {
            tape.number(&mut record.time, 0..100_000);
            tape.index(&mut record.athlete, ROSTER.len());
        }
    }
}

impl Championship {
    /// `None` once it is over.
    pub fn next_event(&self) -> Option<Event> {
        Event::ALL.get(self.round).copied()
    }

    /// Whether it has been begun and can be resumed.
    pub fn is_under_way(&self) -> bool {
        self.round > 0 && self.next_event().is_some()
    }

    /// Each one's points.
    pub fn points(&self) -> [i32; FIELD] {
        self.medals
            .map(|medals| medals.iter().zip(POINTS).map(|(count, points)| count * points).sum())
    }

    /// Each one's place, from 0: by points, then by golds, and then the player goes first.
    pub fn places(&self) -> [usize; FIELD] {
        let points = self.points();
        let merit = |index: usize| (points[index] * 8 + self.medals[index][0]) * 4 - index as i32;
        core::array::from_fn(|own| (0..FIELD).filter(|&it| merit(it) > merit(own)).count())
    }

    /// Hands out the medals of the next event.
    pub(crate) fn award(&mut self, race: &Race) {
        if self.next_event() == Some(race.setup.event) {
            self.round += 1;
            for (medals, place) in self.medals.iter_mut().zip(race.places()) {
                medals[place] += 1;
            }
        }
    }
}
