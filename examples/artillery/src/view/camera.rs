//! Chooses the part of the map to show, on a screen that has no room for all of it.

use dropfit_engine::{Context, Fixed, Point, Rect, Screen, Vector};

use crate::map::CELL;
use crate::rules::Battle;

/// The place that it looks at, which glides after the action.
#[derive(Default)]
pub struct Camera {
    focus: Vector,
    moved: Vector,
}

/// How cells become pixels in one frame.
pub struct Lens {
    pub screen: Screen,
    /// Where the bitmap lies on the screen.
    pub map: Rect,
    /// The part of the last step that has not happened yet in this frame.
    pub early: Fixed,
    pub millis: i32,
}

impl Camera {
    pub fn on(battle: &Battle) -> Self {
        Self { focus: interest(battle).unwrap_or_default(), moved: Vector::ZERO }
    }

    pub fn follow(&mut self, battle: &Battle) {
        self.moved = interest(battle).map_or(Vector::ZERO, |it| (it - self.focus) / 10);
        self.focus += self.moved;
    }

    pub fn lens(&self, context: &Context, shake: i32, has_gauges: bool) -> Lens {
        let (screen, mut map) = (context.screen, context.bitmap_bounds());
        let early = Fixed::ONE - context.clock.fraction();
        let mut lens = Lens { screen, map, early, millis: context.clock.millis() };
        let focus = lens.moving(self.focus, self.moved);
        map.x = match screen.width - map.width {
            spare @ 0.. => spare / 2,
            spare => (screen.width / 2 - focus.x).clamp(spare, 0),
        };
        // The gauges go above the map if they all fit there. A tall screen leaves room for pads too.
        let gauges = super::hud::HEIGHT * super::dot(&screen);
        map.y = match screen.height - map.height {
            spare if spare >= 3 * gauges => spare / 3,
            spare if spare >= gauges && has_gauges => gauges,
            0.. => 0,
            spare => (screen.height / 2 - focus.y).clamp(spare, 0),
        };
        map.y += screen.px(shake) * (shake % 2);
        lens.map = map;
        lens
    }
}

impl Lens {
    pub fn at(&self, cell: Point) -> Point {
        let Self { screen, map, .. } = self;
        Point::new(map.x + screen.px(cell.x * CELL), map.y + screen.px(cell.y * CELL))
    }

    /// The pixel of a thing that the last step `moved` to `place`.
    pub fn moving(&self, place: Vector, moved: Vector) -> Point {
        let Vector { x, y } = place - moved * self.early;
        let px = |cells: Fixed| self.screen.px(cells.of(CELL));
        Point::new(self.map.x + px(x), self.map.y + px(y))
    }
}

/// The middle of the people, each a little towards where they aim. With none, it is the first rival.
fn interest(battle: &Battle) -> Option<Vector> {
    let (mut sum, mut count) = (Vector::ZERO, 0);
    let mut add = |place: Point| (sum, count) = (sum + place.into(), count + 1);
    match battle {
        Battle::Duel(duel) => {
            let watched = duel.diggers().iter().take(duel.people.max(1)).filter(|it| it.is_alive());
            watched.for_each(|it| add(it.middle().offset(40 * it.facing, 0)));
        }
        Battle::Defence(defence) => {
            let lead = |angle: i32| (3 * angle).clamp(-96, 96);
            defence.guns().iter().for_each(|it| add(it.pivot.offset(lead(it.angle), 40)));
        }
    }
    (count > 0).then(|| sum / count)
}
