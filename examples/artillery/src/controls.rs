//! Turns keys and fingers into orders.

use dropfit_engine::{Context, Controller, Input};
#[cfg(feature = "touch")]
use dropfit_engine::{Point, Screen};

use crate::Saved;
use crate::rules::{Battle, Order, Orders, PLAYERS};

/// On a keypad or by touch, one person plays against rivals.
pub fn most_people(input: &Input) -> i32 {
    if input.controller() == Controller::Touch { 1 } else { input.pads().min(PLAYERS) as i32 }
}

/// The orders that mean something in a battle.
pub fn in_use(battle: &Battle) -> &'static [Order] {
    match battle {
        Battle::Duel(_) => &Order::ALL,
        Battle::Defence(_) => &Order::ALL[..Order::Jump as usize],
    }
}

pub fn orders(context: &Context, saved: &Saved, battle: &Battle) -> [Orders; PLAYERS] {
    let mut orders = [Orders::NONE; PLAYERS];
    for (player, keys) in saved.keys.iter().enumerate().take(context.input.pads()) {
        // Someone who plays alone may use either half of the keyboard, or any gamepad.
        orders[if battle.people() == 1 { 0 } else { player }].0 |= keys.held(&context.input);
    }
    #[cfg(feature = "touch")]
    for finger in context.input.pointers().chain(context.input.tap()) {
        if let Some(order) = touched(&context.screen, battle, finger) {
            orders[0] = orders[0].with(order, true);
        }
    }
    orders
}

/// The centre of an order's pad. Each thumb has a cluster in its corner.
#[cfg(feature = "touch")]
pub fn pad(screen: &Screen, order: Order) -> Point {
    let (x, height) = match order {
        Order::Left => (46, 98),
        Order::Right => (174, 98),
        Order::Up => (110, 150),
        Order::Down => (110, 46),
        Order::Fire => (-50, 50),
        Order::Jump => (-130, 50),
        Order::Rope => (-50, 130),
        Order::Weapon => (-130, 130),
        Order::Dig => (-210, 50),
    };
    Point::new(
        screen.px(x) + if x < 0 { screen.width } else { 0 },
        screen.height - screen.px(height),
    )
}

/// The nearest pad, which reaches well beyond its picture because a thumb cannot feel it.
#[cfg(feature = "touch")]
fn touched(screen: &Screen, battle: &Battle, finger: Point) -> Option<Order> {
    let far = |&order: &Order| crate::rules::distance(pad(screen, order), finger);
    in_use(battle).iter().copied().min_by_key(far).filter(|it| far(it) < screen.px(70))
}
