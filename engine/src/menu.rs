//! A column of choices, for keys and for touch.

use core::ops::Range;

use crate::{Action, Canvas, Color, Input, Label, Rect, TextStyle};

/// Where a [`Menu`] lies, and how it looks.
#[derive(Clone, Copy, Debug)]
pub struct MenuStyle {
    /// The rows are as wide as this, and lie in its middle. Those with no room scroll into it.
    pub area: Rect,
    /// In pixels, with the gap to the next row.
    pub row_height: i32,
    /// For the labels, each of which is drawn at the centre of its row.
    pub text: TextStyle,
    /// The colour of the selected label.
    pub selected_text: Color,
    /// The colour behind a label.
    pub row: Color,
    /// The colour behind the selected label.
    pub selected_row: Color,
}

/// What the player did in a [`Menu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuEvent {
    /// Selected another choice.
    Moved,
    /// Fired on this choice, or tapped it.
    Chosen(usize),
    /// Pressed left (-1) or right (1) on this choice.
    Adjusted(usize, i32),
    /// Asked to go back.
    Back,
}

/// A column of choices, of which it shows as many as there is room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Menu {
    /// The choice that firing takes, from 0.
    pub selected: usize,
}

impl Menu {
    /// Follows a step's input, among `count` choices. Up and down go round. A tap chooses the row
    /// under it, and one just above or below the rows scrolls to any that are hidden there.
    pub fn step(&mut self, input: &Input, style: &MenuStyle, count: usize) -> Option<MenuEvent> {
        let last = count.saturating_sub(1);
        self.selected = self.selected.min(last);
        let pressed = |action| input.pressed(action);
        self.selected = match input.tap() {
            _ if pressed(Action::Back) => return Some(MenuEvent::Back),
            _ if count == 0 => return None,
            Some(tap) => {
                let shown = self.shown(style, count);
                let mut reach = shown.start.saturating_sub(1)..count.min(shown.end + 1);
                self.selected = reach.find(|&index| row(style, &shown, index).contains(tap))?;
                if shown.contains(&self.selected) {
                    return Some(MenuEvent::Chosen(self.selected));
                }
                self.selected
            }
            None if pressed(Action::Fire) => return Some(MenuEvent::Chosen(self.selected)),
            None if pressed(Action::Left) => return Some(MenuEvent::Adjusted(self.selected, -1)),
            None if pressed(Action::Right) => return Some(MenuEvent::Adjusted(self.selected, 1)),
            None if pressed(Action::Up) => self.selected.checked_sub(1).unwrap_or(last),
            None if pressed(Action::Down) => (self.selected + 1) % count,
            None => return None,
        };
        Some(MenuEvent::Moved)
    }

    /// Each choice that is shown, with its row, for a game that draws its own.
    pub fn rows(&self, style: &MenuStyle, count: usize) -> impl Iterator<Item = (usize, Rect)> {
        let shown = self.shown(style, count);
        shown.clone().map(move |index| (index, row(style, &shown, index)))
    }

    /// Draws the rows, with an arrow above or below them where more are hidden.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        style: &MenuStyle,
        count: usize,
        label: &dyn Fn(usize) -> Label,
    ) {
        let (shown, gap) = (self.shown(style, count), 1 + style.row_height / 16);
        for index in shown.clone() {
            let (back, color) = match index == self.selected {
                true => (style.selected_row, style.selected_text),
                false => (style.row, style.text.color),
            };
            let row = row(style, &shown, index).grown(-gap);
            canvas.round_rect(row, row.height / 3, back);
            canvas.text(label(index), row.center(), TextStyle { color, ..style.text });

            let size = 2 + style.row_height / 8;
            for (has_more, edge, outwards) in [
                (index == shown.start && index > 0, row.y - 2, -1),
                (index + 1 == shown.end && shown.end < count, row.y + row.height + 1, 1),
            ] {
                for step in 0..if has_more { size } else { 0 } {
                    let (half, y) = (size - step, edge + step * outwards);
                    canvas
                        .rect(Rect::new(row.center().x - half, y, 2 * half, 1), style.selected_row);
                }
            }
        }
    }

    /// The choices that have room, with the selected one as near their middle as can be.
    fn shown(&self, style: &MenuStyle, count: usize) -> Range<usize> {
        let room = count.min((style.area.height / style.row_height.max(1)).max(1) as usize);
        let first = self.selected.saturating_sub(room / 2).min(count - room);
        first..first + room
    }
}

fn row(style: &MenuStyle, shown: &Range<usize>, index: usize) -> Rect {
    let MenuStyle { area, row_height: height, .. } = *style;
    let top = area.y + (area.height - shown.len() as i32 * height) / 2;
    Rect { y: top + (index as i32 - shown.start as i32) * height, height, ..area }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::pack::{Device, ability};
    use crate::testing::device;
    use crate::{Controls, Fixed, Screen};

    /// Room for three rows, from 20% to 80% of the screen's height.
    const STYLE: MenuStyle = MenuStyle {
        area: Rect::new(10, 20, 80, 60),
        row_height: 20,
        text: TextStyle::new(1, Color::WHITE),
        selected_text: Color::BLACK,
        row: Color::BLACK,
        selected_row: Color::WHITE,
    };

    fn step(menu: &mut Menu, count: usize, controls: Controls) -> Option<MenuEvent> {
        let device = Device { abilities: ability::TOUCH, ..device(100, 100) };
        let mut input = Input::new(&device, Screen::new(&device));
        input.update(&controls);
        menu.step(&input, &STYLE, count)
    }

    fn key(action: Action) -> Controls {
        Controls { buttons: 1 << action as u32, ..Controls::default() }
    }

    fn tap(x: i32, y: i32) -> Controls {
        let place = [2 * x - 100, 100 - 2 * y].map(Fixed::percent);
        Controls { pointers: [Some(place), None, None, None], ..Controls::default() }
    }

    #[test]
    fn keys_go_round_and_the_selected_choice_is_always_shown() {
        let mut menu = Menu::default();
        for expected in [4, 3, 2, 1, 0, 4] {
            assert_eq!(step(&mut menu, 5, key(Action::Up)), Some(MenuEvent::Moved));
            let shown = Vec::from_iter(menu.rows(&STYLE, 5).map(|(index, _)| index));
            assert!(menu.selected == expected && shown.len() == 3 && shown.contains(&expected));
        }
        assert_eq!(step(&mut menu, 5, key(Action::Left)), Some(MenuEvent::Adjusted(4, -1)));
        assert_eq!(step(&mut menu, 2, key(Action::Fire)), Some(MenuEvent::Chosen(1)));
        assert_eq!(step(&mut menu, 0, key(Action::Down)), None);
    }

    #[test]
    fn a_tap_counts_for_the_row_under_it_and_not_for_its_third_of_the_screen() {
        let mut menu = Menu::default();
        assert_eq!(step(&mut menu, 3, tap(15, 70)), Some(MenuEvent::Chosen(2)));
        assert_eq!([10, 90].map(|y| step(&mut menu, 3, tap(50, y))), [None, None]);
        assert_eq!(step(&mut menu, 3, tap(99, 1)), Some(MenuEvent::Back));
    }

    #[test]
    fn a_tap_below_the_rows_scrolls_to_those_that_are_hidden() {
        let mut menu = Menu::default();
        assert_eq!(step(&mut menu, 5, tap(50, 90)), Some(MenuEvent::Moved));
        assert_eq!(step(&mut menu, 5, tap(50, 70)), Some(MenuEvent::Chosen(4)));
    }
}
