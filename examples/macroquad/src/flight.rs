//! The game itself: a balloon, and what the wind brings it.

use macroquad::prelude::*;
use macroquad::rand::gen_range;

use crate::SIDE;
use crate::art::Art;

const START: Vec2 = vec2(120.0, 230.0);
const CEILING: f32 = 45.0;
const GROUND: f32 = 400.0;
/// In pixels a second, each second.
const LIFT: f32 = 520.0;
const GRAVITY: f32 = 380.0;
/// How far the wind blows between one star or storm and the next.
const SPACING: f32 = 170.0;

pub enum Event {
    TookOff,
    Caught,
    Crashed,
}

#[derive(Default)]
enum Phase {
    #[default]
    Waiting,
    Aloft {
        burning: bool,
    },
    Falling,
}

#[derive(Default)]
pub struct Flight {
    phase: Phase,
    /// How far the balloon is below [`START`], and how fast that grows.
    depth: f32,
    sinking: f32,
    /// How far the wind has blown.
    distance: f32,
    stars: Vec<Vec2>,
    storms: Vec<Vec2>,
    score: u32,
}

impl Flight {
    /// The middle of the envelope.
    pub fn balloon(&self) -> Vec2 {
        START + Vec2::Y * self.depth
    }

    pub fn is_aloft(&self) -> bool {
        matches!(self.phase, Phase::Aloft { .. })
    }

    pub fn step(&mut self, seconds: f32, burning: bool) -> Option<Event> {
        self.blow(seconds);
        match self.phase {
            Phase::Waiting if burning => {
                rand::srand(self.distance.to_bits().into());
                (self.phase, self.score) = (Phase::Aloft { burning }, 0);
                return Some(Event::TookOff);
            }
            Phase::Waiting => self.depth = 8.0 * (self.distance / 70.0).sin(),
            Phase::Aloft { .. } => {
                self.phase = Phase::Aloft { burning };
                self.accelerate(seconds, if burning { -LIFT } else { GRAVITY });
                return self.collide();
            }
            Phase::Falling if self.balloon().y > SIDE + 100.0 => {
                *self = Self { distance: self.distance, score: self.score, ..Self::default() };
            }
            Phase::Falling => self.accelerate(seconds, 2.0 * GRAVITY),
        }
        None
    }

    /// The wind rises with the score.
    fn blow(&mut self, seconds: f32) {
        let gust = seconds * (120.0 + 3.0 * self.score as f32);
        for things in [&mut self.stars, &mut self.storms] {
            things.iter_mut().for_each(|thing| thing.x -= gust);
            things.retain(|thing| thing.x > -100.0);
        }
        let [before, now] = [0.0, gust].map(|it| ((self.distance + it) / SPACING) as u32);
        if now != before && self.is_aloft() {
            let things = if now.is_multiple_of(3) { &mut self.storms } else { &mut self.stars };
            things.push(vec2(SIDE + 70.0, gen_range(CEILING + 20.0, GROUND - 50.0)));
        }
        self.distance += gust;
    }

    fn accelerate(&mut self, seconds: f32, pull: f32) {
        let drag = 1.5 * self.sinking;
        self.sinking += (pull - drag) * seconds;
        self.depth += self.sinking * seconds;
        if self.balloon().y < CEILING {
            (self.depth, self.sinking) = (CEILING - START.y, 0.0);
        }
    }

    fn collide(&mut self) -> Option<Event> {
        let balloon = self.balloon();
        if balloon.y > GROUND || self.storms.iter().any(|it| it.distance(balloon) < 78.0) {
            self.phase = Phase::Falling;
            return Some(Event::Crashed);
        }
        let star = self.stars.iter().position(|it| it.distance(balloon) < 62.0)?;
        self.stars.remove(star);
        self.score += 1;
        Some(Event::Caught)
    }

    pub fn draw(&self, art: &Art) {
        let pulse = |depth: f32, length: f32| 1.0 + depth * (self.distance / length).sin();
        art.sky.draw(Vec2::splat(SIDE / 2.0));
        art.mountains.draw_scrolled(0.15 * self.distance);
        self.stars.iter().for_each(|star| art.star.draw_zoomed(*star, pulse(0.1, 20.0)));
        self.storms.iter().for_each(|storm| art.storm.draw(*storm + vec2(0.0, 8.0)));
        art.balloon.draw(self.balloon() + vec2(0.0, 20.0));
        if let Phase::Aloft { burning: true } = self.phase {
            art.flame.draw_zoomed(self.balloon() + vec2(0.0, 57.0), pulse(0.15, 3.0));
        }
        art.hills.draw_scrolled(0.6 * self.distance);

        if let Phase::Waiting = self.phase {
            art.title.draw(vec2(SIDE / 2.0, 105.0));
            art.key.draw_zoomed(vec2(SIDE / 2.0, 225.0), pulse(0.06, 25.0));
        }
        if self.is_aloft() || self.score > 0 {
            art.star.draw(vec2(30.0, 30.0));
            art.draw_number(self.score, vec2(60.0, 7.5));
        }
    }
}
