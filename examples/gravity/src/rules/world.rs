//! One try at a level: all that moves, and what it runs into.

use dropfit_engine::{Fixed, STEPS_PER_SECOND, Vector};

use super::layout::{LINKS, MAX_BODIES};
use super::shape::Contact;
use super::{Gravity, Kind, Layout, Piece, PieceSet, Side};

const TICKS_PER_STEP: i32 = 2;
/// Less than the plum's radius, so that it passes through nothing in a tick.
const TOP_SPEED: Fixed = Fixed::int(9);
const SPRING_SPEED: Fixed = Fixed::int(9);
/// A softer landing makes no sound and no bounce.
const BUMP_SPEED: Fixed = Fixed::int(3);
const BOUNCE: Fixed = Fixed::percent(18);
/// The share of its speed along stone that a body loses in a tick.
const FRICTION: Fixed = Fixed::percent(5);
/// No fall presses the plum this deep into anything. Only a moving wall can.
const CRUSH_DEPTH: Fixed = Fixed::int(14);
const OPENING_TICKS: i32 = 30;
/// A body that moves less in each of [`REST_STEPS`] steps is at rest.
const REST_SPEED: Fixed = Fixed::percent(30);
const REST_STEPS: i32 = 3;
/// A plum on a spring never rests, so patient gravity waits no longer than this.
const LONGEST_WAIT: i32 = 3 * STEPS_PER_SECOND;

/// Something to be heard or shown. Of several in one step, the last of this list is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Event {
    Bumped,
    Turned,
    Sprang,
    Pressed,
    Teleported,
    TookStar,
    Ended(Outcome),
}

/// How a try ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// The plum lies still, and gravity can be turned no more.
    Stranded,
    /// It met spikes, or a wall crushed it.
    Burst,
    /// It reached the exit.
    Won,
}

/// Where a moving piece is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// Its middle.
    pub at: Vector,
    /// Its middle a step ago.
    pub before: Vector,
    /// In world units a tick.
    pub speed: Vector,
}

/// The state of a try. It is small, so that a search can copy it freely.
#[derive(Clone, Debug)]
pub struct World {
    /// The plum comes first.
    pub bodies: [Body; MAX_BODIES],
    /// Where things fall.
    pub gravity: Gravity,
    /// The turn that patient gravity will make once all is at rest.
    pub wish: Option<Side>,
    /// The stars that are taken, the buttons that are down, the teleporters that the plum has not
    /// yet left, and the springs that have thrown something in this step.
    pub marks: PieceSet,
    /// How many are taken.
    pub stars: u8,
    /// `None` while the try goes on.
    pub outcome: Option<Outcome>,
    /// Since the start.
    pub ticks: i32,
    /// For each link, the ticks for which its walls have opened.
    openings: [i32; LINKS],
    still_steps: i32,
    event: Option<Event>,
}

impl World {
    /// Everything in its place, with gravity pulling down.
    pub fn new(layout: &Layout) -> Self {
        let mut bodies = [Body::default(); _];
        for piece in layout.pieces() {
            if let Some(body) = piece.body {
                bodies[body] = Body { at: piece.at, before: piece.at, ..Body::default() };
            }
        }
        Self {
            bodies,
            gravity: Gravity::START,
            wish: None,
            marks: PieceSet::EMPTY,
            stars: 0,
            outcome: None,
            ticks: 0,
            openings: [0; _],
            still_steps: 0,
            event: None,
        }
    }

    /// Whether gravity would turn at once.
    pub fn is_ready(&self, layout: &Layout) -> bool {
        !layout.law.is_patient || self.is_settled()
    }

    /// Takes a step, in which the player may have asked for a side.
    pub fn step(&mut self, layout: &Layout, side: Option<Side>) -> Option<Event> {
        self.bodies.iter_mut().for_each(|body| body.before = body.at);
        if self.outcome.is_some() {
            return None;
        }
        self.gravity.step(&layout.law);
        self.wish = side.or(self.wish);
        if self.is_ready(layout)
            && let Some(side) = self.wish.take()
            && self.gravity.turn(&layout.law, side)
        {
            self.still_steps = 0;
            self.tell(Event::Turned);
        }
        self.marks = self.marks - layout.all(Kind::Spring);
        for _ in 0..TICKS_PER_STEP {
            self.tick(layout);
        }
        self.touch(layout);

        let is_still = layout.fallers().indices().all(|index| {
            let body = self.body(layout.piece(index));
            (body.at - body.before).longer_side() < REST_SPEED
        });
        self.still_steps = if is_still { self.still_steps + 1 } else { 0 };
        if self.gravity.is_spent(&layout.law) && self.still_steps > STEPS_PER_SECOND {
            self.tell(Event::Ended(Outcome::Stranded));
        }
        if let Some(Event::Ended(outcome)) = self.event {
            self.outcome = Some(outcome);
        }
        self.event.take()
    }

    /// Where a piece is, whether or not it can move.
    #[inline(always)]
    pub fn body(&self, piece: &Piece) -> Body {
        match piece.body {
            Some(body) => self.bodies[body],
            None => Body { at: piece.at, before: piece.at, ..Body::default() },
        }
    }

    fn is_settled(&self) -> bool {
        self.still_steps >= REST_STEPS || self.gravity.age >= LONGEST_WAIT
    }

    fn tick(&mut self, layout: &Layout) {
        self.ticks = self.ticks.wrapping_add(1);
        for index in (layout.fallers() | layout.all(Kind::Wall)).indices() {
            let piece = layout.piece(index);
            match piece.body {
                Some(body) if piece.kind == Kind::Wall => self.slide(piece, body),
                Some(body) => self.fall(layout, piece, body),
                None => {}
            }
        }
        let mut is_open = [false; LINKS];
        for index in (self.marks & (layout.all(Kind::Button) | layout.all(Kind::Pedal))).indices() {
            is_open[layout.piece(index).link] = true;
        }
        for (opening, is_open) in self.openings.iter_mut().zip(is_open) {
            *opening = (*opening + if is_open { 1 } else { -1 }).clamp(0, OPENING_TICKS);
        }
    }

    fn slide(&mut self, wall: &Piece, body: usize) {
        let turns = match wall.period * TICKS_PER_STEP {
            period @ 1.. => Fixed::ratio(self.ticks % period, period),
            _ => Fixed::ratio(self.openings[wall.link], 2 * OPENING_TICKS),
        };
        let at = wall.at + wall.travel * ((Fixed::ONE - turns.cos()) / 2);
        let body = &mut self.bodies[body];
        (body.speed, body.at) = (at - body.at, at);
    }

    fn fall(&mut self, layout: &Layout, piece: &Piece, index: usize) {
        let (law, mut body) = (&layout.law, self.bodies[index]);
        let floats = law.crates_float && piece.kind == Kind::Crate;
        let pull = if floats { -law.strength } else { law.strength };
        let direction = self.gravity.direction(law, body.at - layout.middle);
        let Vector { x, y } = body.speed * (Fixed::ONE - law.drag) + direction * pull;
        let limited = |speed: Fixed| speed.max(-TOP_SPEED).min(TOP_SPEED);
        body.speed = Vector { x: limited(x), y: limited(y) };
        body.at += body.speed;

        // The deepest contact goes first, or a body would trip on the seams of a flat floor.
        // A second one is a corner.
        for _ in 0..2 {
            let Some((other, contact, is_alone)) = self.deepest_contact(layout, piece, body.at)
            else {
                break;
            };
            self.rebound(&mut body, layout, other, contact);
            if piece.kind == Kind::Plum && contact.depth > CRUSH_DEPTH {
                self.tell(Event::Ended(Outcome::Burst));
            }
            if is_alone {
                break;
            }
        }
        self.bodies[index] = body;
    }

    /// The solid that `piece` would be deepest in, and whether it would touch no other.
    fn deepest_contact(
        &self,
        layout: &Layout,
        piece: &Piece,
        at: Vector,
    ) -> Option<(usize, Contact, bool)> {
        let mut deepest: Option<(usize, Contact, bool)> = None;
        for index in (layout.around(piece, at) & layout.solids()).indices() {
            let other = layout.piece(index);
            let offset = at - self.body(other).at;
            if other.body != piece.body
                && other.shape.is_near(&piece.shape, offset)
                && let Some(contact) = other.shape.contact(&piece.shape, offset)
            {
                deepest = Some(match deepest {
                    Some((first, it, _)) if it.depth >= contact.depth => (first, it, false),
                    earlier => (index, contact, earlier.is_none()),
                });
            }
        }
        deepest
    }

    /// Moves `body` out of the piece with this index, which does not give way.
    fn rebound(&mut self, body: &mut Body, layout: &Layout, index: usize, contact: Contact) {
        let (other, Contact { normal, depth }) = (layout.piece(index), contact);
        body.at += normal * depth;
        let carried = self.body(other).speed;
        let relative = body.speed - carried;
        let (impact, mut along) = (-relative.dot(normal), relative.dot(normal.right()));
        if impact <= Fixed::ZERO {
            return;
        }
        let mut away = Fixed::ZERO;
        if other.kind == Kind::Spring && normal.dot(other.shape.up) > Fixed::percent(90) {
            away = SPRING_SPEED;
            self.marks.insert(index);
            self.tell(Event::Sprang);
        } else if other.kind != Kind::Ice {
            along -= along * FRICTION;
            if impact > BUMP_SPEED {
                away = impact * BOUNCE;
                self.tell(Event::Bumped);
            }
        }
        body.speed = carried + normal * away + normal.right() * along;
    }

    /// Lets the pieces that are not solid act on what touches them.
    fn touch(&mut self, layout: &Layout) {
        let touched = self.touched(layout);
        let fresh = touched - self.marks;
        let fleeting = layout.all(Kind::Pedal) | layout.all(Kind::Teleporter);
        self.marks = (self.marks - fleeting) | touched;
        for index in fresh.indices() {
            let event = match layout.piece(index).kind {
                Kind::Spikes => Event::Ended(Outcome::Burst),
                Kind::Exit => Event::Ended(Outcome::Won),
                Kind::Star => {
                    self.stars += 1;
                    Event::TookStar
                }
                Kind::Teleporter => {
                    self.teleport(layout, index);
                    Event::Teleported
                }
                _ => Event::Pressed,
            };
            self.tell(event);
        }
    }

    /// Of those pieces, all that the plum touches, and the buttons that a crate does.
    fn touched(&self, layout: &Layout) -> PieceSet {
        let mut touched = PieceSet::EMPTY;
        for faller in layout.fallers().indices().map(|index| layout.piece(index)) {
            let at = self.body(faller).at;
            let mut near = layout.around(faller, at) - layout.solids();
            if faller.kind == Kind::Crate {
                near = near & (layout.all(Kind::Button) | layout.all(Kind::Pedal));
            }
            for index in near.indices() {
                let piece = layout.piece(index);
                if piece.shape.contact(&faller.shape, at - piece.at).is_some() {
                    touched.insert(index);
                }
            }
        }
        touched
    }

    fn teleport(&mut self, layout: &Layout, from: usize) {
        let is_twin = |&to: &usize| to != from && layout.piece(to).link == layout.piece(from).link;
        if let Some(to) = layout.all(Kind::Teleporter).indices().find(is_twin) {
            self.marks.insert(to);
            // Setting `before` by the speed keeps a plum that has just arrived from seeming at rest.
            let (plum, at) = (&mut self.bodies[0], layout.piece(to).at);
            (plum.at, plum.before) = (at, at - plum.speed);
        }
    }

    fn tell(&mut self, event: Event) {
        self.event = self.event.max(Some(event));
    }
}
