//! Finds a way through each level with all its stars, and writes it to `solutions/`.
//!
//! ```sh
//! cargo run --release --example solve   # or `solve 7`, for one level
//! ```

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::{env, fs};

use dropfit_engine::harness::Harness;
use plumb::rules::{Kind, Layout, Outcome, PieceSet, Side, World};
use plumb::{Plumb, levels};

/// The search decides only this often, so that its solutions need no quicker hands than a person's.
const STEPS_PER_CHOICE: usize = 10;
/// A turn costs as much as waiting for so many choices, which favours simple solutions.
const TURN_COST: usize = 3;
/// The same for each star or button that is left.
const GOAL_COST: usize = 16;
const MAX_STATES: usize = 600_000;
/// From the title through the map and the hint, to the level's first step.
const OPENING: &str = "2 = \"fire\"\n4 = []\n6 = \"fire\"\n8 = []\n10 = \"fire\"\n12 = []\n";
const FIRST_FRAME: usize = 12;

/// Each turn, with the step in which it is asked for.
type Turns = Vec<(usize, Side)>;

#[derive(Clone)]
struct Try {
    world: World,
    steps: usize,
    turns: Turns,
}

impl Try {
    /// Makes a choice, and goes on until the next is due.
    fn after(&self, layout: &Layout, mut side: Option<Side>) -> Self {
        let mut next = self.clone();
        next.turns.extend(side.map(|side| (self.steps, side)));
        while next.world.outcome.is_none()
            && (next.steps < self.steps + STEPS_PER_CHOICE || !next.world.is_ready(layout))
        {
            next.world.step(layout, side.take());
            next.steps += 1;
        }
        next
    }

    /// Patient gravity has so few states that the fewest turns can be found. For any other, what
    /// is still to be done counts too, which leads the search on.
    fn cost(&self, layout: &Layout) -> usize {
        let turning = self.turns.len() * TURN_COST;
        if layout.law.is_patient {
            return turning;
        }
        let goals = layout.pieces().iter().enumerate().filter(|(index, piece)| {
            matches!(piece.kind, Kind::Star | Kind::Button) && !self.world.marks.contains(*index)
        });
        turning + self.steps / STEPS_PER_CHOICE + goals.count() * GOAL_COST
    }

    /// Tries that agree in this are taken to have the same future.
    fn likeness(&self, layout: &Layout) -> (PieceSet, Vec<i32>) {
        let World { gravity, marks, .. } = self.world;
        let mut numbers = vec![gravity.heading, gravity.age.min(layout.law.lasts) / 10];
        for piece in layout.pieces().iter().filter(|it| it.body.is_some()) {
            let body = self.world.body(piece);
            let (grain, speed_grain) = if piece.kind == Kind::Wall { (60, 99) } else { (20, 2) };
            numbers.extend([body.at.x, body.at.y].map(|it| it.floor().div_euclid(grain)));
            numbers.extend([body.speed.x, body.speed.y].map(|it| (it / speed_grain).of(1)));
        }
        (marks, numbers)
    }
}

/// The cheapest tries go first.
fn solve(layout: &Layout) -> Option<Try> {
    let mut start = Try { world: World::new(layout), steps: 0, turns: Vec::new() };
    start = start.after(layout, None);
    let mut queue = BTreeMap::from([((0, 0), start)]);
    let mut seen = HashSet::new();
    while let Some((_, earlier)) = queue.pop_first().filter(|_| seen.len() < MAX_STATES) {
        for side in [None].into_iter().chain(Side::ALL.map(Some)) {
            let next = earlier.after(layout, side);
            let is_idle = side.is_some() && next.world.gravity.turns == earlier.world.gravity.turns;
            match next.world.outcome {
                _ if is_idle => {}
                Some(Outcome::Won) if next.world.stars == levels::STARS => return Some(next),
                None if seen.insert(next.likeness(layout)) => {
                    queue.insert((next.cost(layout), seen.len()), next);
                }
                _ => {}
            }
        }
    }
    None
}

/// A recording has two frames for each step.
fn recording(solution: &Try) -> String {
    let mut text = format!("format = 1\n\n[input]\n{OPENING}");
    for (step, side) in &solution.turns {
        let (frame, action) = (FIRST_FRAME + 2 * step, format!("{side:?}").to_lowercase());
        writeln!(text, "{frame} = \"{action}\"\n{} = []", frame + 4).unwrap();
    }
    writeln!(text, "{} = []", FIRST_FRAME + 2 * solution.steps + 60).unwrap();
    text
}

fn main() {
    let wanted = env::args().nth(1).map(|it| it.parse::<usize>().expect("name a level's number"));
    let mut harness = Harness::<Plumb>::new("desktop");
    let mut unsolved = Vec::new();
    for number in (1..=levels::COUNT).filter(|it| wanted.is_none_or(|wanted| wanted == *it)) {
        let mut layout = Layout::default();
        levels::read(&levels::file(&harness.context().resources, number - 1).unwrap(), &mut layout);
        let Some(solution) = solve(&layout) else {
            unsolved.push(number);
            continue;
        };
        println!("level {number}: {} turns in {} steps", solution.turns.len(), solution.steps);
        fs::write(format!("solutions/{number:02}.toml"), recording(&solution)).unwrap();
    }
    assert!(unsolved.is_empty(), "found no way through the levels {unsolved:?}");
}
