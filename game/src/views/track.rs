//! Cross-country, and what biathlon shares with it: the start, the finish and the skiers.

use dropfit_engine::{Canvas, Context, DrawList, Fixed, Point, Rect, Sprite};

use super::GhostPlace;
use super::figure::{self, cycle};
use super::scenery;
use super::stage::Stage;
use crate::rules::{FIELD, PLAYER, Race, Racer, State};
use crate::{art, theme};

const UNITS_A_METRE: i32 = 40;
const METRES_BETWEEN_MARKERS: i32 = 20;
/// The distance that counts is that of the ski tips, which are this far ahead of the anchor.
const SKI_TIP: i32 = 60;
/// The world units covered in each half frame of a stride.
const STRIDE_FRAME: i32 = 30;
/// Each lane starts this many world units ahead of the nearer one, so that level skiers don't hide
/// each other. As on a running track, the lead is given back before the line.
const STAGGER: i32 = 48;
/// The world units before the finish over which the lanes draw level.
const HOME_STRAIGHT: i32 = 25 * UNITS_A_METRE;
/// How high above the snow the player is named at the start, in world units.
const LABEL: i32 = 156;
/// Where the markers and the gates stand, as a percentage of the ground.
const VERGE: i32 = 34;

pub fn draw(canvas: &mut Canvas, context: &Context, race: &Race, ghost: GhostPlace) {
    let track = Track::new(context, race);
    scenery::behind(canvas, &track.stage);
    track.verge(canvas);
    track.draw(canvas, pose, ghost);
}

/// A race on skis, as this frame sees it.
pub struct Track<'a> {
    pub stage: Stage,
    race: &'a Race,
    fraction: Fixed,
    /// The place of the finish line.
    finish: i32,
}

impl<'a> Track<'a> {
    /// A view that follows the player.
    pub fn new(context: &Context, race: &'a Race) -> Self {
        let fraction = context.clock.fraction();
        let stage = Stage::new(context, tips(race.player(), fraction) - SKI_TIP);
        Self { stage, race, fraction, finish: race.setup.event.length() * UNITS_A_METRE }
    }

    /// Draws all that is in front of the verge, with each skier in their `pose`.
    pub fn draw(&self, canvas: &mut Canvas, pose: fn(&Racer, i32) -> Sprite, ghost: GhostPlace) {
        let Self { stage, race, .. } = self;
        chequered_line(canvas, stage, self.finish, stage.ground(VERGE));
        #[cfg(feature = "cabins")]
        self.mats(canvas, 0);

        let mut list = DrawList::default();
        #[cfg(feature = "ghost")]
        if let Some([distance, _]) = ghost {
            let tips = distance.of(UNITS_A_METRE);
            let feet = stage.point(tips - SKI_TIP, stage.lane(PLAYER));
            list.add(feet.y, art::athletes::ghost::STRIDE.frame(tips / STRIDE_FRAME / 2), feet);
        }
        for (lane, racer) in race.racers().iter().enumerate() {
            let pose = pose(racer, stage.millis).dyed(figure::suit(race, lane));
            let place = self.staggered(tips(racer, self.fraction), lane) - SKI_TIP;
            stage.skier(&mut list, pose, lane, place, racer.speed > Fixed::int(5));
        }
        list.draw(canvas);
        if race.steps < 0 {
            let at = stage.point(-SKI_TIP, stage.lane(PLAYER)).offset(0, -stage.screen.px(LABEL));
            theme::text(canvas, "YOU", at, theme::heading(&stage.screen, 4, b"YOU"));
        }
        #[cfg(feature = "snowfall")]
        scenery::snowfall(canvas, stage);
        #[cfg(feature = "confetti")]
        if race.player().state == State::Finished {
            let millis =
                race.player().phase(self.fraction).of(1000) / dropfit_engine::STEPS_PER_SECOND;
            scenery::confetti(canvas, stage, millis);
        }
    }

    /// Lays a mat in each skier's colour, for skis whose tips are `metres` from the start.
    #[cfg(feature = "cabins")]
    pub fn mats(&self, canvas: &mut Canvas, metres: i32) {
        let Self { stage, race, .. } = self;
        let screen = &stage.screen;
        let (length, depth, edge) = (screen.px(140), screen.size(24), screen.size(2));
        for lane in 0..FIELD {
            let back = self.staggered(metres * UNITS_A_METRE, lane) - 2 * SKI_TIP - 10;
            let color = theme::SNOW.with_alpha(130).over(figure::suit(race, lane));
            for row in 0..depth {
                let Point { x, y } = stage.point(back, stage.lane(lane) - depth * 2 / 3 + row);
                canvas.rect(Rect::new(x, y, length, 1), theme::SLATE);
                if (edge..depth - edge).contains(&row) {
                    canvas.rect(Rect::new(x + edge, y, length - 2 * edge, 1), color);
                }
            }
        }
    }

    /// The place in `lane` that is as far along as `place` is in the nearest one.
    fn staggered(&self, place: i32, lane: usize) -> i32 {
        let to_go = (self.finish - place).clamp(0, HOME_STRAIGHT);
        place + lane as i32 * STAGGER * to_go / HOME_STRAIGHT
    }

    /// The foot of a thing that stands beyond the lanes, level with `metres` from the start.
    pub fn beside(&self, metres: i32) -> Point {
        let place = self.staggered(metres * UNITS_A_METRE, FIELD - 1);
        self.stage.point(place, self.stage.ground(VERGE))
    }

    /// Draws the markers, with a gate at each end.
    pub fn verge(&self, canvas: &mut Canvas) {
        let length = self.race.setup.event.length();
        #[cfg(feature = "signposts")]
        for mark in 0..=length / METRES_BETWEEN_MARKERS {
            let metres = mark * METRES_BETWEEN_MARKERS;
            let (foot, is_end) = (self.beside(metres), metres % length == 0);
            #[cfg(feature = "flags")]
            if is_end {
                canvas.sprite(art::biathlon::flags::BUNTING.frame(self.stage.millis / 300), foot);
            }
            canvas.sprite(if is_end { art::race::GATE } else { art::race::MARKER }, foot);
        }
    }
}

/// The place of a racer's ski tips.
fn tips(racer: &Racer, fraction: Fixed) -> i32 {
    racer.place_at(fraction)[0].of(UNITS_A_METRE)
}

/// Paints a line across the lanes at `place`, from row `top` towards the viewer.
pub fn chequered_line(canvas: &mut Canvas, stage: &Stage, place: i32, top: i32) {
    let side = stage.screen.size(12);
    for y in top..stage.screen.height {
        let left = stage.point(place, y).x - side;
        canvas.rect(Rect::new(left, y, 2 * side, 1), theme::SHADE);
        canvas.rect(Rect::new(left + (y - top) / side % 2 * side, y, side, 1), theme::INK);
    }
}

/// How a skier looks at the time `millis`.
pub fn pose(racer: &Racer, millis: i32) -> Sprite {
    match racer.state {
        State::Fallen => art::athletes::FALL,
        _ if racer.speed < Fixed::ONE => {
            figure::cheer(racer, 1, millis).unwrap_or(art::athletes::READY)
        }
        _ => cycle!(athletes, STRIDE, racer.distance.of(UNITS_A_METRE) / STRIDE_FRAME),
    }
}
