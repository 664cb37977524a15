//! What is saved: what the player has chosen, their records and titles, and the championship.

use dropfit_engine::{Save, Tape};

use crate::Ghost;
use crate::athletes::{ROSTER, STAR};
use crate::rules::{Difficulty, Event, FIELD, PLAYER, Race};

/// The points for gold, silver and bronze.
const POINTS: [i32; FIELD] = [5, 3, 1];

/// All that outlives a run of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The player's place in the roster.
    pub athlete: usize,
    /// For the next single event or new championship.
    pub difficulty: Difficulty,
    /// The last one that was begun.
    pub championship: Championship,
    /// By event.
    pub records: [Record; Event::ALL.len()],
    /// The run behind each record. One that was set in version 1 has an empty ghost.
    pub ghosts: [Ghost; Event::ALL.len()],
    /// Whether a championship has been won, by difficulty.
    pub titles: [bool; Difficulty::ALL.len()],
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
    /// The same in all its events.
    pub difficulty: Difficulty,
    /// The events that are behind them.
    pub round: usize,
    /// The golds, silvers and bronzes of each of the field.
    pub medals: [[i32; FIELD]; FIELD],
    /// Whether the player has left its podium.
    pub is_closed: bool,
}

impl Progress {
    /// Takes note of a race that is over, and the player's `run` in it.
    pub(crate) fn note_record(&mut self, race: &Race, run: &Ghost) {
        let record = &mut self.records[race.setup.event as usize];
        if let Some(time) =
            race.player().time.filter(|&time| record.time == 0 || time < record.time)
        {
            *record = Record { time, athlete: race.setup.athlete };
            self.ghosts[race.setup.event as usize].clone_from(run);
        }
    }

    /// Whether the player's time in `race` is their record.
    pub(crate) fn is_record(&self, race: &Race) -> bool {
        race.player().time == Some(self.records[race.setup.event as usize].time)
    }

    /// Whether the player has chosen what the championship, which keeps its own, does not have.
    pub(crate) fn has_changed_sides(&self) -> bool {
        (self.athlete, self.difficulty) != (self.championship.athlete, self.championship.difficulty)
    }

    /// Takes note that the player has left the podium.
    pub(crate) fn close_championship(&mut self) {
        let championship = &mut self.championship;
        championship.is_closed = championship.next_event().is_none();
        self.titles[championship.difficulty as usize] |= championship.is_won();
    }

    /// Whether the player may not yet play as this one of the roster.
    pub(crate) fn is_locked(&self, athlete: usize) -> bool {
        let [_, normal, hard] = self.titles;
        athlete == STAR && !normal && !hard
    }

    /// Whether the podium that is due unlocks the star.
    pub(crate) fn is_unlocking(&self) -> bool {
        let championship = &self.championship;
        self.is_locked(STAR) && championship.difficulty != Difficulty::Easy && championship.is_won()
    }

    /// A save state holds these too. It holds no record or title, so that loading an old one loses none.
    pub(crate) fn fields_but_records(&mut self, tape: &mut Tape) {
        let (Championship { athlete, difficulty, round, medals, is_closed }, rounds) =
            (&mut self.championship, Event::ALL.len());
        tape.index(&mut self.athlete, ROSTER.len());
        tape.index(athlete, ROSTER.len());
        tape.index(round, rounds + 1);
        for count in medals.as_flattened_mut() {
            tape.number(count, 0..*round as i32 + 1);
        }
        if tape.version() >= 2 {
            tape.choice(is_closed, &[false, true]);
            tape.choice(difficulty, &Difficulty::ALL);
            tape.choice(&mut self.difficulty, &Difficulty::ALL);
        } else {
            (*is_closed, *difficulty) = (false, Difficulty::Normal);
        }
    }
}

impl Save for Progress {
    const VERSION: u8 = 2;

    fn fields(&mut self, tape: &mut Tape) {
        self.fields_but_records(tape);
        for record in &mut self.records {
            tape.number(&mut record.time, 0..100_000);
            tape.index(&mut record.athlete, ROSTER.len());
        }
        if tape.version() >= 2 {
            self.titles.iter_mut().for_each(|title| tape.choice(title, &[false, true]));
            for (ghost, event) in self.ghosts.iter_mut().zip(Event::ALL) {
                ghost.fields(tape, event);
            }
        }
    }
}

impl Championship {
    /// `None` once it is over.
    pub fn next_event(&self) -> Option<Event> {
        Event::ALL.get(self.round).copied()
    }

    /// Whether it has been begun, and has an event or its podium still to come.
    pub fn is_under_way(&self) -> bool {
        self.round > 0 && !self.is_closed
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

    fn is_won(&self) -> bool {
        self.next_event().is_none() && self.places()[PLAYER] == 0
    }

    /// Hands out the medals of the next event.
    pub(crate) fn award(&mut self, race: &Race) {
        if self.next_event() == Some(race.setup.event) {
            self.round += 1;
            for (medals, medal) in self.medals.iter_mut().zip(race.medals()) {
                if let Some(medal) = medal {
                    medals[medal] += 1;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Setup;

    fn race(event: Event, times: [i32; FIELD]) -> Race {
        let setup = Setup { event, athlete: 4, ..Setup::default() };
        Race::ended(setup, times.map(|time| Some(time).filter(|&it| it > 0)))
    }

    /// A championship whose first events came to these times, where 0 is none.
    fn after(rounds: &[[i32; FIELD]]) -> Championship {
        let mut championship = Championship::default();
        for (event, &times) in Event::ALL.into_iter().zip(rounds) {
            championship.award(&race(event, times));
        }
        championship
    }

    #[test]
    fn a_record_is_the_players_best_time_in_that_event() {
        let mut progress = Progress::default();
        for (time, best) in [(0, 0), (3000, 3000), (3100, 3000), (0, 3000), (2900, 2900)] {
            progress.note_record(&race(Event::Skating, [time, 1000, 1000]), &Ghost::default());
            assert_eq!(progress.records.map(|it| it.time), [0, best, 0, 0, 0]);
        }
        assert_eq!(progress.records[1].athlete, 4);
    }

    #[test]
    fn gold_silver_and_bronze_give_five_three_and_one() {
        assert_eq!(after(&[[20, 30, 10]]).points(), [3, 1, 5]);
        let championship = after(&[[20, 30, 10], [10, 30, 20]]);
        assert_eq!(championship.medals, [[1, 1, 0], [0, 0, 2], [1, 1, 0]]);
        assert_eq!(championship.points(), [8, 2, 8]);
    }

    #[test]
    fn time_up_earns_nothing_but_the_rival_who_sits_out_the_duel_takes_bronze() {
        assert_eq!(after(&[[0, 10, 20]]).medals, [[0, 0, 0], [1, 0, 0], [0, 1, 0]]);
        assert_eq!(race(Event::Moguls, [0, 10, 0]).medals(), [None, Some(0), Some(2)]);
    }

    #[test]
    fn a_dead_heat_gives_both_the_better_medal() {
        assert_eq!(after(&[[10, 10, 20]]).points(), [5, 5, 1]);
    }

    #[test]
    fn places_go_by_points_then_by_golds_and_then_to_the_player() {
        assert_eq!(after(&[[20, 30, 10]]).places(), [1, 2, 0]);
        let level = after(&[[20, 10, 30], [20, 30, 10]]);
        assert_eq!((level.points(), level.places()), ([6; 3], [2, 0, 1]));
        assert_eq!(after(&[[20, 10, 30], [10, 20, 30]]).places(), [0, 1, 2]);

        let golds_against_points = [[0, 5, 0], [2, 0, 3], [3, 0, 2]];
        let championship = Championship { medals: golds_against_points, ..after(&[]) };
        assert_eq!((championship.points(), championship.places()), ([15, 13, 17], [1, 2, 0]));
    }

    #[test]
    fn a_championship_is_each_event_once_in_order() {
        let mut championship = Championship::default();
        for (round, event) in Event::ALL.into_iter().enumerate() {
            assert_eq!(championship.next_event(), Some(event));
            assert_eq!(championship.is_under_way(), round > 0);
            championship.award(&race(event, [10, 20, 30]));
            championship.award(&race(event, [10, 20, 30]));
        }
        assert_eq!((championship.next_event(), championship.is_under_way()), (None, true));
        assert_eq!(championship.points(), [25, 15, 5]);
    }
}
