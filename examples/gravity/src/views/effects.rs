//! Light, shadows and sparks on the board, which a slow device goes without.

use dropfit_engine::{Canvas, Color, Context, Fixed, Point, Rect, Rng, Vector};

use super::Theme;
use super::board::{self, Board};
use super::theme::{GOLD, PAPER, PLUM};
use crate::Plumb;
use crate::play::EVENT_STEPS;
use crate::rules::{Event, Kind, Outcome, Steering};

const MOTES: u32 = 26;
const MOTE_MILLIS: i32 = 1600;

/// All that lies between the board and its pieces.
pub fn behind(canvas: &mut Canvas, context: &Context, game: &Plumb, board: &Board) {
    let theme = Theme::of(game.level);
    tiles(canvas, board, theme);
    glow(canvas, context, game, board);
    motes(canvas, context, game, board);
    shadows(canvas, game, board);
}

/// A chessboard, by which the eye can follow a row or a column.
fn tiles(canvas: &mut Canvas, board: &Board, theme: &Theme) {
    let (size, Rect { x, y, width, .. }) = (board.level.size, board.rect);
    let side = width / size.x;
    for row in 0..size.y {
        let color = theme.trim.with_alpha(6 + row as u8).over(theme.board);
        for column in (row % 2..size.x).step_by(2) {
            canvas.rect(Rect::new(x + column * side, y + row * side, side, side), color);
        }
    }
}

/// Light from the edges towards which things fall. It flares at each turn.
fn glow(canvas: &mut Canvas, context: &Context, game: &Plumb, board: &Board) {
    let gravity = &game.play.world.gravity;
    if game.layout.law.steering == Steering::Planet {
        return;
    }
    let (down, Rect { x, y, width, height }) = (gravity.down, board.rect);
    let reach = context.screen.px(36 + 4 * (8 - gravity.age).max(0));
    for depth in 0..reach {
        let fade = 90 * (reach - depth) * (reach - depth) / (reach * reach);
        let color = |share: Fixed| GOLD.with_alpha(share.abs().of(fade) as u8);
        let inset = |share, length| if share > Fixed::ZERO { length - 1 - depth } else { depth };
        canvas.rect(Rect::new(x + inset(down.x, width), y, 1, height), color(down.x));
        canvas.rect(Rect::new(x, y + inset(down.y, height), width, 1), color(down.y));
    }
}

/// Streaks that drift with gravity, and so show it everywhere.
fn motes(canvas: &mut Canvas, context: &Context, game: &Plumb, board: &Board) {
    let (layout, trim) = (&game.layout, Theme::of(game.level).trim);
    for mote in 0..MOTES {
        let time = context.clock.millis() + mote as i32 * MOTE_MILLIS / MOTES as i32;
        let life = Fixed::ratio(time % MOTE_MILLIS, MOTE_MILLIS);
        let mut rng = Rng::new(mote + MOTES * (time / MOTE_MILLIS) as u32);
        let [x, y] = [layout.middle.x, layout.middle.y].map(|half| rng.range(0..half.of(2)));
        let start = Vector::int(x, y);
        let down = game.play.world.gravity.direction(&layout.law, start - layout.middle);
        let [tail, head] = [50, 64].map(|reach| board.px(start + down * (life * reach)));
        if board.rect.contains(tail) && board.rect.contains(head) {
            let color = trim.with_alpha((life / 2).sin().of(110) as u8);
            canvas.line(tail, head, context.screen.size(2), color);
        }
    }
}

fn shadows(canvas: &mut Canvas, game: &Plumb, board: &Board) {
    let end = Point::new(board.rect.x + board.rect.width, board.rect.y + board.rect.height);
    for piece in game.layout.pieces() {
        let is_upright = piece.shape.up.x * piece.shape.up.y == Fixed::ZERO;
        let is_box = matches!(piece.kind, Kind::Stone | Kind::Ice) && piece.shape.is_sharp();
        if is_box && is_upright && piece.look.is_some() {
            let middle = piece.at + Vector::int(5, 6);
            let from = board.px(middle - piece.shape.extent);
            let to = board.px(middle + piece.shape.extent);
            let (width, height) = (to.x.min(end.x) - from.x, to.y.min(end.y) - from.y);
            canvas.rect(Rect::new(from.x, from.y, width, height), Color::BLACK.with_alpha(70));
        }
    }
}

/// A ring of sparks where something has just happened.
pub fn burst(canvas: &mut Canvas, context: &Context, game: &Plumb, board: &Board) {
    let play = &game.play;
    let Some((event, at)) = play.highlight.filter(|_| play.highlight_age < EVENT_STEPS - 1) else {
        return;
    };
    let (color, reach) = match event {
        Event::TookStar => (GOLD, 48),
        Event::Ended(Outcome::Won) => (Color::rgb(0x6b_f58e), 100),
        Event::Ended(_) => (PLUM, 76),
        _ => (PAPER, 32),
    };
    let age = (Fixed::int(play.highlight_age) + board::fraction(context, game)) / EVENT_STEPS;
    let left = Fixed::ONE - age;
    for spark in 0..14 {
        let flown = Fixed::int(18) + (Fixed::ONE - left * left) * (reach * (3 + spark % 2 * 2) / 5);
        let place = board.px(at + Vector::heading(spark * 360 / 14) * flown);
        canvas.circle(place, context.screen.size(left.of(2 + reach / 20)), color);
    }
}
