//! Reads a level's file for the rules. The README lists the parameters.

use dropfit_engine::{Fixed, Level, LevelObject, Parameters, Resources, Sprite, Vector};

use crate::art::{self, frost, garden, orbit, things};
use crate::rules::{Kind, Law, Layout, Piece, Shape, Steering};

/// How many there are.
pub const COUNT: usize = art::LEVELS.len();
/// Each setting has so many, in a row.
pub const PER_SETTING: usize = 8;
/// Each level has so many.
pub const STARS: u8 = 3;

/// An asset's shape before it is turned and scaled: half its box's width and height, the radius
/// around that box, and how far its middle lies below the picture's.
type Outline = [u8; 4];

const BLOCK: Outline = [20, 20, 0, 0];
const BEAM: Outline = [60, 20, 0, 0];
const PLANK: Outline = [49, 0, 7, 0];

/// Any other asset is decoration.
const PARTS: [(Sprite, Kind, Outline); 22] = [
    (garden::BLOCK, Kind::Stone, BLOCK),
    (garden::BEAM, Kind::Stone, BEAM),
    (garden::PLANK, Kind::Stone, PLANK),
    (frost::BLOCK, Kind::Stone, BLOCK),
    (frost::BEAM, Kind::Stone, BEAM),
    (frost::PLANK, Kind::Stone, PLANK),
    (orbit::BLOCK, Kind::Stone, BLOCK),
    (orbit::BEAM, Kind::Stone, BEAM),
    (orbit::PLANK, Kind::Stone, PLANK),
    (orbit::PLANET, Kind::Stone, [0, 0, 40, 0]),
    (things::ICE, Kind::Ice, BLOCK),
    (things::ICICLE, Kind::Ice, PLANK),
    (things::SPRING, Kind::Spring, [19, 14, 0, 6]),
    (things::WALL, Kind::Wall, [40, 20, 0, 0]),
    (things::CRATE, Kind::Crate, [14, 14, 5, 0]),
    (things::PLUM, Kind::Plum, [0, 0, 15, 0]),
    (things::SPIKES, Kind::Spikes, [14, 8, 0, 11]),
    (things::BUTTON, Kind::Button, [12, 8, 0, 11]),
    (things::PEDAL, Kind::Pedal, [12, 8, 0, 11]),
    (things::TELEPORTER, Kind::Teleporter, [0, 0, 6, 0]),
    (things::STAR, Kind::Star, [0, 0, 13, 0]),
    (things::EXIT, Kind::Exit, [0, 0, 8, 0]),
];

/// The file of the level with this index.
pub fn file<'a>(resources: &Resources<'a>, index: usize) -> Option<Level<'a>> {
    resources.level(art::LEVELS.get(index)?.1)
}

/// Fills `layout` from `level`, and returns whether there was room for all its pieces.
pub fn read(level: &Level, layout: &mut Layout) -> bool {
    let (width, height) = (level.size.x * level.cell.x, level.size.y * level.cell.y);
    layout.clear(law(level.parameters()), width, height);
    level.objects().all(|object| layout.add(piece(&object)))
}

fn law(parameters: Parameters) -> Law {
    let number = |name, default| parameters.int(name).unwrap_or(default);
    Law {
        steering: match parameters.text("gravity") {
            Some("flip") => Steering::Flip,
            Some("lean") => Steering::Lean,
            Some("wheel") => Steering::Wheel,
            Some("planet") => Steering::Planet,
            _ => Steering::Sides,
        },
        angle: number("angle", 45),
        strength: Fixed::percent(number("strength", 100)) / 4,
        drag: Fixed::percent(number("drag", 0)),
        lasts: number("lasts", 0),
        turns: number("turns", 0),
        is_patient: parameters.flag("patient"),
        crates_float: parameters.flag("crates_float"),
    }
}

fn piece(object: &LevelObject) -> Piece {
    let part = PARTS.iter().find(|(asset, ..)| object.is(*asset));
    let (kind, outline) = part.map_or((Kind::Decoration, [0; 4]), |it| (it.1, it.2));
    let [x, y, radius, sink] = outline.map(|units| object.scale() * i32::from(units));
    let shape = Shape::new(Vector { x, y }, radius, object.turn());
    let number = |name| object.parameters().int(name).unwrap_or(0);
    Piece {
        kind,
        at: Vector::int(object.x, object.y) - shape.up * sink,
        shape,
        link: number("link") as usize,
        travel: Vector::int(number("right"), number("down")),
        period: number("period"),
        body: None,
        look: object.sprite().map(|sprite| (sprite, sink)),
    }
}
