//! The benchmark as a game: it shows its progress, and then the lines for the profile.

use dropfit_engine::{Action, Align, Canvas, Color, Context, Game, Point, Rect, TextStyle};

use crate::lettering::{self, ADVANCE};
use crate::{Benchmark, Scores, art, system};

const BACKDROP: Color = Color::rgb(0x14_171c);
const DIM: Color = Color::rgb(0xb4_bdca);
const ACCENT: Color = Color::rgb(0x7c_d4fd);
/// The page, in the font's dots. Its longest line has 20 characters.
const PAGE: [i32; 2] = [21 * ADVANCE, 7 * LINE];
const LINE: i32 = 13;

#[derive(Default)]
pub struct Probe {
    benchmark: Benchmark,
    scores: Option<Scores>,
}

impl Game for Probe {
    const STAMP: u32 = art::STAMP;

    fn start(_: &mut Context) -> Self {
        Self::default()
    }

    fn step(&mut self, context: &mut Context) {
        if self.scores.is_some() {
            if context.input.pressed(Action::Fire) {
                *self = Self::default();
            }
        } else if self.benchmark.percent_done() == 100 {
            let scores = self.benchmark.scores(system::available_memory());
            scores.lines().iter().for_each(|line| system::log(line.as_ref()));
            self.scores = Some(scores);
        } else if system::micros().is_some() {
            self.benchmark.advance(|| system::micros().unwrap_or(u64::MAX));
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let screen = context.screen.bounds();
        let pitch = (screen.width / PAGE[0]).min(screen.height / PAGE[1]).max(1);
        let page = Rect::around(screen.center(), (PAGE[0] - ADVANCE) * pitch, PAGE[1] * pitch);
        let line = |row: i32| Point::new(page.x.max(0), page.y + (2 * row + 1) * LINE * pitch / 2);
        let style = |color| TextStyle::new(pitch, color).aligned(Align::Left);
        canvas.rect(screen, BACKDROP);
        canvas.text("DROPFIT PROBE", line(0), style(ACCENT));

        let Some(scores) = self.scores else {
            let status = if system::micros().is_some() { "MEASURING" } else { "THERE IS NO CLOCK" };
            canvas.text(status, line(3), style(DIM));
            let done = page.width * self.benchmark.percent_done() as i32 / 100;
            return canvas.rect(Rect::new(line(4).x, line(4).y, done, 2 * pitch), ACCENT);
        };
        for (row, name, score) in
            [(2, "PROCESSOR", scores.processor), (3, "DRAWING", scores.drawing)]
        {
            canvas.text(name, line(row), style(DIM));
            let score = Scores::label("", score);
            canvas.text(score, line(row).offset(11 * ADVANCE * pitch, 0), style(DIM));
        }
        let [_, _, perf, memory] = scores.lines();
        lettering::write(canvas, perf.as_ref(), line(5), pitch, Color::WHITE);
        lettering::write(canvas, memory.as_ref(), line(6), pitch, Color::WHITE);
    }
}

dropfit_engine::export!(Probe);
