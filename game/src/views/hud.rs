//! What is drawn over a race: the clock, the standings, the calls and the signs.

use dropfit_engine::{
    Action, Align, Canvas, Context, Fixed, Point, Rect, STEPS_PER_SECOND, Screen,
};

use super::signs::{self, Sign};
use super::{GhostPlace, figure, stage};
use crate::rules::{Event, Moment, Race, State, biathlon, skating};
use crate::theme;

/// How long a remark stays.
const REMARK_STEPS: i32 = 14;
/// The furthest that a cue is from the athlete on a wide screen, in world units.
const CUE_REACH: i32 = 170;

pub fn draw(
    canvas: &mut Canvas,
    context: &Context,
    race: &Race,
    ghost: GhostPlace,
    is_replay: bool,
) {
    let screen = &context.screen;
    #[cfg(feature = "touch")]
    touch_controls(canvas, context);
    let bar = status(canvas, context, race, ghost);
    asks(canvas, context, race);

    let (call, size) = if is_replay { ("REPLAY", 5) } else { call(race) };
    let style = theme::heading(screen, size, call.as_bytes());
    let mut at = screen.at(Fixed::ZERO, Fixed::percent(if size > 5 { 42 } else { 64 }));
    // On a screen too flat to have room under the bar, the call goes under the racers.
    if at.y < bar.y + bar.height + 4 * style.pitch {
        at.y = screen.height - 5 * style.pitch;
    }
    theme::text(canvas, call, at, style);
}

/// What the announcer says, and how large.
fn call(race: &Race) -> (&'static str, i32) {
    let player = race.player();
    let is_last_lap = (skating::LAP..skating::LAP + 20).contains(&player.distance.of(1));
    let remark = match (race.steps.div_euclid(STEPS_PER_SECOND), player.moment) {
        (second @ -3..=0, _) => return (["3", "2", "1", "GO!"][(second + 3) as usize], 11),
        (_, Moment::Finished) => return ("FINISH", 11),
        _ if is_last_lap && race.setup.event == Event::Skating => "LAST LAP",
        _ if player.since_moment > REMARK_STEPS => "",
        (_, Moment::Missed) => "MISS +5",
        (_, Moment::Pushed | Moment::Leapt) if player.strength == Fixed::ZERO => "TOO LATE",
        #[cfg(feature = "praise")]
        (_, Moment::Pushed | Moment::Leapt) => match player.strength.of(100) {
            88.. => "PERFECT!",
            80.. => "GREAT",
            _ => "",
        },
        #[cfg(feature = "praise")]
        (_, Moment::Fell) => "OOPS!",
        _ => "",
    };
    (remark, 5)
}

/// Draws a bar with the time, and a dot for each racer on the way to the finish.
fn status(canvas: &mut Canvas, context: &Context, race: &Race, ghost: GhostPlace) -> Rect {
    let Context { screen, input, .. } = context;
    let style = theme::body(screen).aligned(Align::Right);
    let (unit, player) = (style.pitch, race.player());
    let right = if input.has_touch() { input.back_zone().x } else { screen.width };
    let bar = Rect::new(2 * unit, 2 * unit, right - 4 * unit, 13 * unit);
    canvas.round_rect(bar, 5 * unit, theme::PANEL);

    let y = bar.center().y;
    let running = race.steps.max(0) * 100 / STEPS_PER_SECOND + biathlon::penalty(player);
    theme::text(
        canvas,
        theme::clock(player.time.or(Some(running))),
        Point::new(34 * unit, y),
        style,
    );

    let (start, length) = (Point::new(41 * unit, y), bar.width - 46 * unit);
    canvas.line(start, start.offset(length, 0), unit, theme::SHADE);
    #[cfg(feature = "ghost")]
    if let Some([distance, _]) = ghost {
        let progress = distance / race.setup.event.length();
        canvas.circle(start.offset(progress.of(length), 0), 3 * unit, theme::HAZE);
    }
    for (index, racer) in race.racers().iter().enumerate().rev() {
        let progress = (racer.distance / race.setup.event.length()).min(Fixed::ONE);
        let dot = start.offset(progress.of(length), 0);
        canvas.circle(dot, 4 * unit, theme::SNOW);
        canvas.circle(dot, 3 * unit, figure::suit(race, index));
    }
    bar
}

/// Draws the signs for what the player is to press. A range's arrow is on its target instead.
fn asks(canvas: &mut Canvas, context: &Context, race: &Race) {
    let player = race.player();
    for Sign { center, radius, action } in cues(&context.screen, race) {
        if player.state == State::Prompted(action) {
            signs::prompt(canvas, center, radius, action);
        } else {
            let fill = (player.state == State::Winding(action))
                .then(|| player.phase(context.clock.fraction()));
            signs::gauge(canvas, center, radius, action, fill);
        }
    }
}

/// The prompts and gauges that show: at the screen's sides, or beside the athlete if it is wide.
pub fn cues(screen: &Screen, race: &Race) -> impl Iterator<Item = Sign> {
    let (player, width) = (race.player(), screen.width);
    let radius = screen.px(50).min(width / 5);
    let (inset, eye) = (radius * 5 / 4, stage::eye(screen).x);
    let reach = if width > screen.height { screen.px(CUE_REACH) } else { width };
    let places = [
        (Action::Left, inset.max(eye - reach)),
        (Action::Right, (width - inset).min(eye + reach)),
        (Action::Fire, (width * 2 / 3).min(eye + reach)),
    ];
    let has_legs = race.setup.event == Event::Skating && player.time.is_none();
    places.into_iter().filter_map(move |(action, x)| {
        let is_asked =
            matches!(player.state, State::Prompted(it) | State::Winding(it) if it == action);
        let center = Point::new(x, screen.height * 2 / 5);
        (is_asked || has_legs && action != Action::Fire).then_some(Sign { center, radius, action })
    })
}

/// The pause button, and for one who plays by touch, a place for each thumb.
#[cfg(feature = "touch")]
fn touch_controls(canvas: &mut Canvas, context: &Context) {
    use dropfit_engine::Controller;

    use crate::art::controls::{PAD, PAUSE};

    let Context { screen, input, .. } = context;
    if input.has_touch() {
        canvas.sprite(PAUSE, input.back_zone().center());
    }
    if input.controller() == Controller::Touch {
        let inset = screen.px(64);
        for x in [inset, screen.width - inset] {
            canvas.sprite(PAD, Point::new(x, screen.height - inset));
        }
    }
}
