//! A level and its pieces.

use dropfit_engine::{Canvas, Color, Context, Fixed, Level, Point, Rect, Screen, Vector};

use super::theme::{GOLD, INK, MUTED};
use super::{Theme, place};
use crate::Plumb;
use crate::art::things;
use crate::flow::Scene;
use crate::play::Play;
use crate::rules::{Kind, Outcome, Piece, Steering};

/// Pieces that are joined show the same one.
const LINK_COLORS: [Color; 3] =
    [Color::rgb(0xff_7a2e), Color::rgb(0x2e_b4ff), Color::rgb(0xb0_6cff)];

/// Where a level lies on the screen.
pub struct Board<'a> {
    pub level: Level<'a>,
    pub rect: Rect,
}

impl<'a> Board<'a> {
    pub fn new(screen: &Screen, level: Level<'a>) -> Self {
        let size = level.px(level.size.x * level.cell.x, level.size.y * level.cell.y, 0);
        // On the smallest screens, the bar above leaves just this much room.
        let down = if has_room_below(screen) { 4 } else { 26 };
        Self { level, rect: Rect::around(place(screen, 0, down), size.x, size.y) }
    }

    /// The pixel of a place in the level.
    #[inline(never)]
    pub fn px(&self, at: Vector) -> Point {
        self.level.px(at.x.of(1), at.y.of(1), 0).offset(self.rect.x, self.rect.y)
    }

    pub fn draw(&self, canvas: &mut Canvas, context: &Context, game: &Plumb) {
        self.frame(canvas, &context.screen, game);
        #[cfg(feature = "effects")]
        super::effects::behind(canvas, context, game, self);
        let fraction = fraction(context, game);
        for (index, piece) in game.layout.pieces().iter().enumerate() {
            self.piece(canvas, context, &game.play, piece, index, fraction);
        }
        #[cfg(feature = "effects")]
        super::effects::burst(canvas, context, game, self);
    }

    /// The edges towards which things fall are lit.
    fn frame(&self, canvas: &mut Canvas, screen: &Screen, game: &Plumb) {
        let (theme, rim) = (Theme::of(game.level), screen.size(7));
        canvas.round_rect(self.rect.grown(rim + screen.size(3)), 2 * rim, INK);
        canvas.round_rect(self.rect.grown(rim), rim * 3 / 2, MUTED);
        if game.layout.law.steering != Steering::Planet {
            let down = game.play.world.gravity.down;
            let Rect { x, y, width, height } = self.rect;
            let lit = Rect::new(x + down.x.of(rim), y + down.y.of(rim), width, height);
            canvas.rect(lit, GOLD);
        }
        canvas.rect(self.rect, theme.board);
    }

    fn piece(
        &self,
        canvas: &mut Canvas,
        context: &Context,
        play: &Play,
        piece: &Piece,
        index: usize,
        fraction: Fixed,
    ) {
        let Some((sprite, lift)) = piece.look else { return };
        let (screen, millis) = (&context.screen, context.clock.millis());
        let (body, is_marked) = (play.world.body(piece), play.world.marks.contains(index));
        let mut middle = body.at;
        if piece.body.is_some() {
            middle = body.before + (body.at - body.before) * fraction;
        } else if lift != Fixed::ZERO {
            middle += piece.shape.up * lift;
        }
        let (at, link) = (self.px(middle), LINK_COLORS[piece.link]);
        let sprite = match piece.kind {
            Kind::Star if is_marked => return,
            Kind::Star => super::swaying_star(millis + index as i32 * 300),
            Kind::Plum if play.world.outcome > Some(Outcome::Stranded) => return,
            Kind::Plum => things::PLUM.facing(play.roll),
            Kind::Spring => sprite.frame(is_marked.into()),
            Kind::Teleporter => {
                canvas.circle(at, screen.px(18), link);
                sprite.frame(millis / 90)
            }
            Kind::Button | Kind::Pedal => {
                let cap = piece.at - piece.shape.up * Fixed::int(if is_marked { 8 } else { 0 });
                canvas.sprite(sprite.frame(is_marked.into()), at);
                return canvas.circle(
                    self.px(cap),
                    screen.size(if is_marked { 3 } else { 5 }),
                    link,
                );
            }
            Kind::Wall if piece.period == 0 => {
                canvas.sprite(sprite, at);
                return canvas.circle(at, screen.px(7), link);
            }
            _ => sprite,
        };
        canvas.sprite(sprite, at);
    }
}

/// Whether a line of help fits below the board.
pub fn has_room_below(screen: &Screen) -> bool {
    screen.height >= screen.px(520)
}

/// Where this frame lies between the last two steps of the level.
pub fn fraction(context: &Context, game: &Plumb) -> Fixed {
    if game.scene == Scene::Playing { context.clock.fraction() } else { Fixed::ONE }
}
