//! What a player asks for in one step, be it by keys, by touch or as a rival.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Left,
    Right,
    Up,
    Down,
    Fire,
    Jump,
    Rope,
    Weapon,
    Dig,
}

impl Order {
    pub const COUNT: usize = Self::Dig as usize + 1;
    pub const ALL: [Self; Self::COUNT] = {
        use Order::*;
        [Left, Right, Up, Down, Fire, Jump, Rope, Weapon, Dig]
    };
}

/// A set of orders, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orders(pub u32);

impl Orders {
    pub const NONE: Self = Self(0);

    pub fn has(self, order: Order) -> bool {
        self.0 >> order as u32 & 1 != 0
    }

    /// These orders, and also `order` if it `is_given`.
    pub fn with(self, order: Order, is_given: bool) -> Self {
        Self(self.0 | u32::from(is_given) << order as u32)
    }

    /// Those that were not among the orders of the step `before`.
    pub fn since(self, before: Self) -> Self {
        Self(self.0 & !before.0)
    }

    /// -1 for left, 1 for right, and 0 for both or neither.
    pub fn rightwards(self) -> i32 {
        i32::from(self.has(Order::Right)) - i32::from(self.has(Order::Left))
    }

    /// -1 for down, 1 for up, and 0 for both or neither.
    pub fn upwards(self) -> i32 {
        i32::from(self.has(Order::Up)) - i32::from(self.has(Order::Down))
    }
}
