//! A place in a list, and the window of it that is on screen.

use crate::draw::theme::{FAINT, ROW, SOFT};
use crate::draw::{Painter, Rect, Row};
use crate::input::Press;
use core::cell::Cell;
use ps2cheat_abi::pad::Buttons;

/// Rows that are kept in sight beyond the cursor.
const LOOKAHEAD: usize = 2;

#[derive(Default)]
pub struct Cursor {
    pub index: usize,
    /// The first row and the number of rows that were last drawn.
    window: Cell<(usize, usize)>,
}

impl Cursor {
    /// Moves by a row or a page among `count` rows, if that is what `press` asks.
    pub fn press(&mut self, Press { button, is_repeat }: Press, count: usize) {
        let last = count.saturating_sub(1);
        let (top, page) = self.window.get();
        self.index = match button {
            // A held button stops at the end, and a new press goes round.
            Buttons::UP if self.index == 0 && !is_repeat => last,
            Buttons::DOWN if self.index == last && !is_repeat => 0,
            Buttons::UP => self.index.saturating_sub(1),
            Buttons::DOWN => self.index + 1,
            Buttons::L1 => {
                self.window.set((top.saturating_sub(page), page));
                self.index.saturating_sub(page)
            }
            Buttons::R1 => {
                self.window.set((top + page, page));
                self.index + page
            }
            _ => self.index,
        }
        .min(last);
    }

    /// Moves to the previous or next row that starts a section, if that is what `press` asks.
    pub fn jump(&mut self, press: Press, count: usize, starts: impl Fn(usize) -> bool) {
        self.index = match press.button {
            Buttons::L2 => (0..self.index).rfind(|&row| starts(row)).unwrap_or(0),
            Buttons::R2 => {
                (self.index + 1..count).find(|&row| starts(row)).unwrap_or(count.saturating_sub(1))
            }
            _ => return,
        };
        self.window.set((self.index, self.window.get().1));
    }

    /// Draws the rows that fit `area`, and a scroll bar if not all do.
    pub fn draw<'a>(
        &self,
        painter: &mut Painter,
        area: Rect,
        [count, current]: [usize; 2],
        row: impl Fn(usize) -> Row<'a>,
    ) {
        let page = ((area.height - 8) / ROW).max(1) as usize;
        let margin = LOOKAHEAD.min((page - 1) / 2);
        let lowest = (self.index + margin + 1).saturating_sub(page);
        let top = self.window.get().0.clamp(lowest, self.index.saturating_sub(margin).max(lowest));
        let top = top.min(count.saturating_sub(page));
        self.window.set((top, page));

        let y = area.y + (area.height - page as i32 * ROW) / 2;
        let width = area.width - if count > page { 22 } else { 12 };
        for (index, y) in (top..count).take(page).zip((y..).step_by(ROW as usize)) {
            let area = Rect { x: area.x + 6, y, width, height: ROW };
            painter.row(&row(index), area, index == current);
        }
        if count > page {
            let track = Rect {
                x: area.x + area.width - 11,
                y: area.y + 8,
                width: 4,
                height: area.height - 16,
            };
            let height = (track.height * page as i32 / count as i32).max(16);
            let y = track.y + ((track.height - height) as usize * top / (count - page)) as i32;
            painter.fill(track, FAINT);
            painter.fill(Rect { y, height, ..track }, SOFT);
        }
    }

    /// Draws the rows on a panel that fills the screen's body.
    pub fn fill<'a>(&self, painter: &mut Painter, count: usize, row: impl Fn(usize) -> Row<'a>) {
        let area = painter.panel();
        self.draw(painter, area, [count, self.index], row);
    }
}
