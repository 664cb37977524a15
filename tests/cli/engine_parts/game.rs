//! Two diggers on a mask, which the bitmap shows. The save says how much ground is left.

#![no_std]

mod art;

use dropfit_engine::Button::{Left, Right, X};
use dropfit_engine::{Bindings, Canvas, Color, Context, Game, Mask, Point, Rect, Save, Tape, mask_words};

const KEYS: [Bindings<3>; 2] = [Bindings::new(0, [Left, Right, X]), Bindings::new(1, [Left, Right, X])];
const COLORS: [Color; 3] = [Color::rgb(0x00_00ff), Color::rgb(0x00_ff00), Color::WHITE];

/// It lies beyond the end of a small save.
#[derive(Default)]
pub struct Tally(pub i32);

impl Save for Tally {
    const VERSION: u8 = 1;

    fn fields(&mut self, tape: &mut Tape) {
        tape.bytes(&mut [0; 1995]);
        tape.number(&mut self.0, 0..10_000);
    }
}

pub struct Quarry {
    pub ground: Mask<{ mask_words(100, 60) }>,
    diggers: [i32; 2],
}

impl Quarry {
    fn repaint(&self, context: &mut Context, area: Rect) {
        context.paint(area, |canvas| {
            // Whole rows, so that the area has something to cut off.
            for y in -1..area.height + 1 {
                let mut x = 0;
                while x < self.ground.width() {
                    let (end, cell) = (self.ground.run(x, area.y + y, 100), self.ground.get(x, area.y + y));
                    canvas.rect(Rect::new(x - area.x, y, end - x, 1), COLORS[usize::from(cell)]);
                    x = end;
                }
            }
            canvas.sprite(art::things::MARK.mirrored(true), Point::new(1, 1));
        });
    }
}

impl Game for Quarry {
    const STAMP: u32 = art::STAMP;

    fn start(context: &mut Context) -> Self {
        context.resources.load(art::things::GROUP);
        let mut game = Self { ground: Mask::EMPTY, diggers: [0, 70] };
        let (_, map) = art::MAPS[art::MAPS.len() - 1];
        assert!(game.ground.load(context.resources.data(map).unwrap()));
        game.repaint(context, Rect { height: 50, ..context.bitmap_bounds() });
        game
    }

    fn step(&mut self, context: &mut Context) {
        for (player, keys) in KEYS.iter().enumerate() {
            let held = keys.held(&context.input) as i32;
            self.diggers[player] += (held >> 1 & 1) - (held & 1);
            if held & 4 != 0 {
                let hole = Rect::new(self.diggers[player] - 5, 25, 10, 10);
                (25..35).for_each(|y| self.ground.fill(hole.x..hole.x + 10, y, 0));
                self.repaint(context, hole);
                let cells = (0..6000).filter(|it| self.ground.get(it % 100, it / 100) != 0);
                context.storage.save(&mut Tally(cells.count() as i32));
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        canvas.rect(context.screen.bounds(), Color::rgb(0xff_00ff));
        canvas.sprite(art::things::MARK, Point::new(9, 9));
        canvas.bitmap(Point::new(-2, 80));
        canvas.bitmap(Point::new(40, -10));
        canvas.rect(Rect::new(self.diggers[0], 70, 3, 3), Color::BLACK);
    }
}

dropfit_engine::export!(Quarry);
