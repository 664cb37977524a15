//! The podium at the end of a championship.

use dropfit_engine::{Canvas, Color, Context, Label, Point, Rect, Screen, TextStyle};

use super::words;
use crate::athletes::{self, ROSTER};
use crate::rules::PLAYER;
use crate::{Progress, art, theme};

/// For each place: its step's side of the middle, and its metal.
const STEPS: [(i32, Color); 3] = [(0, theme::GOLD), (-1, theme::SHADE), (1, Color::rgb(0xd9_8a4b))];

/// How long the title and the news of an unlock each show before the other takes its turn.
const TURN_MILLIS: i32 = 1500;

pub fn draw(canvas: &mut Canvas, context: &Context, space: &Screen, progress: &Progress) {
    let (screen, millis) = (&context.screen, context.clock.millis());
    let (body, championship) = (theme::body(screen), &progress.championship);
    let (unit, width) = (body.pitch, screen.px(124).min(screen.width / 3));
    let rise = (space.height / 14).min(screen.px(26));

    for (index, place) in championship.places().into_iter().enumerate() {
        let (athlete, (side, metal)) =
            (&ROSTER[athletes::in_field(championship.athlete, index)], STEPS[place]);
        let height = 10 * unit + rise * (2 - place as i32);
        let feet = Point::new(screen.width / 2 + side * width, space.height - 4 * unit - height);
        let step = Rect::new(feet.x - width / 2, feet.y, width, height + 2 * unit);
        theme::plate(canvas, step, unit, metal);
        theme::text(
            canvas,
            [b'1' + place as u8],
            step.center(),
            TextStyle { color: theme::INK, ..body },
        );
        let hop = millis / (220 + 90 * place as i32);
        canvas.sprite(art::athletes::CHEER.frame(hop).dyed(athlete.suit), feet);

        if place == 0 {
            #[cfg(feature = "medals")]
            canvas.sprite(
                art::menu::medals::TROPHY,
                feet.offset(0, -screen.px(186 + 12 * (hop & 1))),
            );
            let title = match index {
                PLAYER if progress.is_unlocking() && millis / TURN_MILLIS % 2 == 1 => {
                    Label::new().text(words::UNLOCKED)
                }
                PLAYER => Label::new().text("CHAMPION!"),
                _ => Label::new().text(athlete.name).text(" WINS"),
            };
            let style = theme::heading(screen, 7, title.as_ref());
            theme::text(canvas, title, Point::new(feet.x, 6 * style.pitch), style);
        }
    }
    #[cfg(feature = "confetti")]
    crate::views::scenery::confetti(canvas, &crate::views::stage::Stage::new(context, 0), millis);
}
