//! The shower that a caught star leaves.

use std::f32::consts::TAU;

use macroquad::prelude::*;
use macroquad::rand::gen_range;

use crate::art::Art;

#[derive(Default)]
pub struct Sparks(Vec<Spark>);

struct Spark {
    place: Vec2,
    velocity: Vec2,
    /// The seconds that it has left, and so its size.
    life: f32,
}

impl Sparks {
    pub fn burst(&mut self, center: Vec2) {
        self.0.extend((0..16).map(|_| {
            let way = Vec2::from_angle(gen_range(0.0, TAU));
            let velocity = way * gen_range(60.0, 180.0);
            Spark { place: center + way * 40.0, velocity, life: gen_range(0.3, 0.6) }
        }));
    }

    pub fn step_and_draw(&mut self, seconds: f32, art: &Art) {
        for spark in &mut self.0 {
            art.star.draw_zoomed(spark.place, spark.life);
            spark.place += spark.velocity * seconds;
            spark.life -= seconds;
        }
        self.0.retain(|spark| spark.life > 0.0);
    }
}
