//! Remembers recent events for as long as they are shown. Nothing here reaches the rules.

use dropfit_engine::{Point, STEPS_PER_SECOND};

use crate::rules::{Achievement, Event};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Blast,
    Pop,
    Dirt,
    Splat,
}

/// Its whole look follows from its place and its age, so no particle is stored.
#[derive(Clone, Copy)]
pub struct Burst {
    pub kind: Kind,
    pub at: Point,
    pub age: i32,
}

impl Burst {
    pub const LIFE: i32 = 20;
}

#[derive(Default)]
pub struct Effects {
    pub bursts: [Option<Burst>; 12],
    /// The steps for which the screen still shakes.
    pub shake: i32,
    /// An achievement, and the steps for which it is still shown.
    pub news: Option<(Achievement, i32)>,
    /// The place of the oldest burst, which the next replaces.
    next: usize,
}

impl Effects {
    pub fn add(&mut self, event: &Event) {
        let (kind, at) = match *event {
            Event::Blast { at, radius: 10.. } | Event::KnockedOut(at) => (Kind::Blast, at),
            Event::Blast { at, .. } | Event::BaseHit(at) => (Kind::Pop, at),
            Event::Dug(at) => (Kind::Dirt, at),
            Event::Squashed(at) => (Kind::Splat, at),
            Event::Earned(achievement) => {
                self.news = Some((achievement, 3 * STEPS_PER_SECOND));
                return;
            }
            _ => return,
        };
        self.bursts[self.next] = Some(Burst { kind, at, age: 0 });
        self.next = (self.next + 1) % self.bursts.len();
        if kind == Kind::Blast {
            self.shake = 4;
        }
    }

    pub fn step(&mut self) {
        for burst in &mut self.bursts {
            burst.take_if(|it| {
                it.age += 1;
                it.age == Burst::LIFE
            });
        }
        self.shake = (self.shake - 1).max(0);
        self.news = self.news.filter(|it| it.1 > 0).map(|(news, left)| (news, left - 1));
    }
}
