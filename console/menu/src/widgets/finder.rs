//! A list that can be searched. It narrows with each letter, above the keyboard.

use super::{Cursor, KeyLayout, Keyboard, Typed};
use crate::draw::atlas::{BODY, LENS};
use crate::draw::theme::{INSIDE, MIDDLE, PANEL, SOFT};
use crate::draw::{Painter, Rect, Row};
use crate::input::Press;
use alloc::{format, string::String};
use ps2cheat_abi::pad::Buttons;

const LONGEST_SEARCH: usize = 32;

#[derive(Default)]
pub struct Finder {
    pub cursor: Cursor,
    pub search: String,
    keyboard: Option<Keyboard>,
}

/// What became of a press.
#[derive(PartialEq, Eq)]
pub enum Found {
    /// The screen may have a use for it.
    Passed,
    Taken,
    /// The search has changed, so the rows must be found again.
    Changed,
}

impl Finder {
    pub fn press(&mut self, press: Press, count: usize) -> Found {
        let length = self.search.len();
        match (self.keyboard.as_mut().map(|keyboard| keyboard.press(press)), press.button) {
            (Some(Typed::Symbol(symbol)), _) if length < LONGEST_SEARCH => self.search.push(symbol),
            (Some(Typed::Delete), _) => drop(self.search.pop()),
            (Some(Typed::Done), _) => self.keyboard = None,
            (Some(Typed::Cancel), _) => {
                self.keyboard = None;
                self.search = String::new();
            }
            (Some(_), _) => {}
            (None, Buttons::SQUARE) => self.keyboard = Some(Keyboard::new(KeyLayout::SEARCH)),
            (None, Buttons::CIRCLE) if length > 0 => self.search.clear(),
            (None, _) => {
                self.cursor.press(press, count);
                return Found::Passed;
            }
        }
        if self.search.len() == length { Found::Taken } else { Found::Changed }
    }

    pub fn is_typing(&self) -> bool {
        self.keyboard.is_some()
    }

    /// What circle does: `otherwise`, once there is no search to end.
    pub fn back_hint<'a>(&self, otherwise: &'a str) -> &'a str {
        if self.search.is_empty() { otherwise } else { "{CIRCLE} Show all" }
    }

    /// Where the cursor is among `count` rows.
    pub fn position(&self, count: usize) -> String {
        match (self.search.trim(), self.is_typing()) {
            (_, false) if count == 0 => String::new(),
            ("", false) => format!("{} / {count}", self.cursor.index + 1),
            (search, false) => format!("“{search}”   {} / {count}", self.cursor.index + 1),
            (_, true) => String::new(),
        }
    }

    /// Draws the list, or says `empty` of it. While the player types it draws the hints too, and
    /// returns false.
    pub fn draw<'a>(
        &self,
        painter: &mut Painter,
        count: usize,
        empty: &str,
        row: impl Fn(usize) -> Row<'a>,
    ) -> bool {
        let mut area = painter.body();
        if let Some(keyboard) = &self.keyboard {
            let height = keyboard.height() + 46;
            let top = painter.status_line() + 2 - height;
            painter.rounded(Rect { y: top, height, ..area }, PANEL);
            let field = Rect::between(INSIDE, top + 8, 28);
            Keyboard::field(painter, field, Some(LENS), [&self.search, "Search"]);
            keyboard.draw(painter, INSIDE, top + 42);
            painter.hints([
                &["{CROSS} Type", "{SQUARE} Delete", "{TRIANGLE} Space", "{CIRCLE} Cancel"],
                &["{START} Go to the results"],
            ]);
            area.height = top - 6 - area.y;
        }
        painter.rounded(area, PANEL);
        let current = if self.is_typing() { usize::MAX } else { self.cursor.index };
        self.cursor.draw(painter, area, [count, current], row);
        if count == 0 {
            let text = if self.search.is_empty() { empty } else { "Nothing matches." };
            painter.text_around(text, (&BODY, SOFT), [MIDDLE, area.y + area.height / 2 + 6]);
        }
        !self.is_typing()
    }
}
