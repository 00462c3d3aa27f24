//! The on-screen keyboard.

use crate::draw::atlas::{BODY, Icon, STRONG};
use crate::draw::theme::*;
use crate::draw::{Painter, Rect, text};
use crate::input::Press;
use alloc::string::ToString;
use ps2cheat_abi::pad::Buttons;

/// Rows of equally many keys, and the pixels that each row takes.
#[derive(Clone, Copy)]
pub struct KeyLayout(&'static [&'static str], i32);

impl KeyLayout {
    pub const SEARCH: Self = Self(&["abcdefghijkl", "mnopqrstuvwx", "yz0123456789"], 28);
    pub const NAME: Self =
        Self(&["abcdefghijklm", "nopqrstuvwxyz", "0123456789-.'", "!?&+#%$()/:,="], 40);
    pub const HEX: Self = Self(&["0123", "4567", "89AB", "CDEF"], 50);
    /// The alphabet of Action Replay MAX codes.
    pub const MAX: Self = Self(&["01234567", "89ABCDEF", "GHJKMNPQ", "RTUVWXYZ"], 50);
    pub const NUMBER: Self = Self(&["123", "456", "789", "-0."], 40);
}

/// What a press on the keyboard asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typed {
    Nothing,
    Symbol(char),
    Delete,
    Done,
    Cancel,
}

pub struct Keyboard {
    layout: KeyLayout,
    row: usize,
    column: usize,
    pub capitals: bool,
}

impl Keyboard {
    pub fn new(layout: KeyLayout) -> Self {
        Self { layout, row: 0, column: 0, capitals: true }
    }

    pub fn height(&self) -> i32 {
        self.layout.0.len() as i32 * self.layout.1
    }

    fn key(&self, row: usize, column: usize) -> char {
        let key = char::from(self.layout.0[row].as_bytes()[column]);
        if self.capitals { key.to_ascii_uppercase() } else { key }
    }

    pub fn press(&mut self, press: Press) -> Typed {
        let rows = self.layout.0.len();
        let columns = self.layout.0[0].len();
        match press.button {
            Buttons::UP => self.row = (self.row + rows - 1) % rows,
            Buttons::DOWN => self.row = (self.row + 1) % rows,
            Buttons::LEFT => self.column = (self.column + columns - 1) % columns,
            Buttons::RIGHT => self.column = (self.column + 1) % columns,
            Buttons::CROSS => return Typed::Symbol(self.key(self.row, self.column)),
            Buttons::TRIANGLE => return Typed::Symbol(' '),
            Buttons::SQUARE => return Typed::Delete,
            Buttons::START => return Typed::Done,
            Buttons::CIRCLE => return Typed::Cancel,
            _ => {}
        }
        Typed::Nothing
    }

    /// Draws the keys between two edges, from `top` down.
    pub fn draw(&self, painter: &mut Painter, [left, right]: [i32; 2], top: i32) {
        let columns = self.layout.0[0].len();
        let pitch = (right - left + 4) / columns as i32;
        let left = left + (right - left + 4 - pitch * columns as i32) / 2;
        for (row, keys) in self.layout.0.iter().enumerate() {
            painter.transcribe_keys(keys);
            for column in 0..columns {
                let x = left + pitch * column as i32;
                let y = top + self.layout.1 * row as i32;
                let key = self.key(row, column).to_string();
                let is_current = (row, column) == (self.row, self.column);
                let area = Rect { x, y, width: pitch - 4, height: self.layout.1 - 4 };
                painter.rounded(area, if is_current { CURSOR } else { FAINT });
                let x = x + (area.width - text::width(&key, &STRONG)) / 2;
                painter.letters(
                    &key,
                    (&STRONG, if is_current { TEXT } else { SOFT }),
                    [x, y + area.height / 2 + 6],
                );
                if is_current {
                    painter.transcribe_cursor(&key);
                }
            }
        }
    }

    /// Draws the line that is being typed, 28 pixels high, or `prompt` while it is empty.
    pub fn field(
        painter: &mut Painter,
        area: Rect,
        icon: Option<Icon>,
        [typed, prompt]: [&str; 2],
    ) {
        painter.rounded(area, RAISED);
        let x = area.x + if icon.is_some() { 36 } else { 12 };
        let y = area.y + 21;
        if let Some(icon) = icon {
            painter.icon(icon, [area.x + 18, area.y + 14], ACCENT);
        }
        let fits = |tail: &&str| text::width(tail, &BODY) < area.x + area.width - 12 - x;
        let tail = typed.char_indices().map(|(at, _)| &typed[at..]).find(fits);
        let end = painter.text(tail.unwrap_or_default(), (&BODY, TEXT), [x, y]);
        if typed.is_empty() {
            painter.text(prompt, (&BODY, DIM), [x + 6, y]);
        }
        if painter.age % 60 < 36 {
            painter.fill(Rect { x: end + 1, y: area.y + 5, width: 2, height: 18 }, ACCENT);
        }
    }
}
