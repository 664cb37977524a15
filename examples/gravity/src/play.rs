//! A try at a level, with what the view needs to remember about it.

use dropfit_engine::{Fixed, Vector};

use crate::rules::{Event, Layout, Side, World};

/// The steps for which an event can still be seen.
pub const EVENT_STEPS: i32 = 18;
/// The most degrees a step by which the plum turns upright.
const RIGHTING: i32 = 25;

pub struct Play {
    pub world: World,
    /// The latest event that is worth showing, where the plum was then, and the steps since.
    pub highlight: Option<(Event, Vector)>,
    pub highlight_age: i32,
    /// How far the plum has rolled clockwise, in degrees.
    pub roll: i32,
}

impl Play {
    pub fn new(layout: &Layout) -> Self {
        Self { world: World::new(layout), highlight: None, highlight_age: 0, roll: 0 }
    }

    pub fn step(&mut self, layout: &Layout, side: Option<Side>) -> Option<Event> {
        let event = self.world.step(layout, side);
        let plum = self.world.bodies[0];
        self.highlight_age = self.highlight_age.saturating_add(1);
        if let Some(event) = event.filter(|&it| it >= Event::Sprang) {
            (self.highlight, self.highlight_age) = (Some((event, plum.at)), 0);
        }

        // It rolls as it moves across gravity, and otherwise rights itself like a weighted toy.
        let down = self.world.gravity.direction(&layout.law, plum.at - layout.middle);
        let rolled = (plum.before - plum.at).dot(down.right()).of(4);
        let head = Vector::heading(self.roll);
        let tipped = head.dot(down.right());
        let righting = match head.dot(down) > Fixed::ZERO {
            true if tipped < Fixed::ZERO => -RIGHTING,
            true => RIGHTING,
            false => tipped.of(RIGHTING),
        };
        self.roll = (self.roll + if rolled.abs() > 3 { rolled } else { righting }) % 360;
        event
    }
}
