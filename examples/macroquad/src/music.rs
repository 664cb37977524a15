//! Three bars for a music box, played in a random order so that they make no short loop.

use macroquad::audio::{Sound, load_sound, play_sound_once};
use macroquad::rand::gen_range;

const BAR_SECONDS: f32 = 1.6;

pub struct Music {
    bars: [Sound; 3],
    /// The seconds that are left of this bar.
    left: f32,
}

impl Music {
    pub async fn load() -> Result<Self, macroquad::Error> {
        let bar = async |number| load_sound(&format!("assets/music/bar{number}.wav")).await;
        Ok(Self { bars: [bar(0).await?, bar(1).await?, bar(2).await?], left: 0.0 })
    }

    pub fn step(&mut self, seconds: f32) {
        self.left -= seconds;
        if self.left <= 0.0 {
            self.left += BAR_SECONDS;
            play_sound_once(&self.bars[gen_range(0, self.bars.len())]);
        }
    }
}
