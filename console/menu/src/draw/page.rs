//! What every screen has: a backdrop, a heading, a panel, a status line and button hints.

use super::atlas::{self, Icon, SMALL, TITLE};
use super::theme::*;
use super::{Colour, Painter, Rect, text};
use alloc::string::String;

/// A line for the player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub is_warning: bool,
}

impl Note {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: false }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: true }
    }
}

impl Painter<'_> {
    /// Lines that a TV may hide, at the top and at the bottom.
    fn margin(&self) -> i32 {
        self.canvas.height() / 18
    }

    /// The room between the heading and the status line.
    pub fn body(&self) -> Rect {
        let top = self.margin() + 52;
        Rect::between([LEFT, RIGHT], top, self.canvas.height() - self.margin() - 78 - top)
    }

    pub fn backdrop(&mut self) {
        const BAND: i32 = 8;
        let height = self.canvas.height();
        for y in (0..height).step_by(BAND as usize) {
            let mix = |i: usize| {
                let top = i32::from(SKY.0[i]);
                let bottom = i32::from(NIGHT.0[i]);
                (top + (bottom - top) * y / height) as u8
            };
            self.fill(Rect::between([0, 640], y, BAND), Colour(core::array::from_fn(mix)));
        }
    }

    /// Starts a screen with its title, and a smaller line that has `corner` at its right.
    pub fn heading(&mut self, title: &str, subtitle: &Note, corner: &str) {
        self.backdrop();
        let y = self.margin() + 21;
        self.scrolling(title, (&TITLE, TEXT), [LEFT + 4, RIGHT - 4], y);
        let end = self.text_before(corner, (&SMALL, SOFT), [RIGHT - 4, y + 22]);
        self.note(subtitle, ACCENT, end - 16, y + 22);
    }

    /// Draws an empty panel over the whole body.
    pub fn panel(&mut self) -> Rect {
        self.rounded(self.body(), PANEL);
        self.body()
    }

    fn note(&mut self, note: &Note, colour: Colour, right: i32, y: i32) {
        if note.is_warning {
            self.icon(atlas::WARNING, [LEFT + 13, y - 7], CAUTION);
            self.scrolling(&note.text, (&SMALL, CAUTION), [LEFT + 28, right], y);
        } else {
            self.scrolling(&note.text, (&SMALL, colour), [LEFT + 4, right], y);
        }
    }

    /// The baseline of the status line.
    pub fn status_line(&self) -> i32 {
        self.body().bottom() + 20
    }

    /// Draws the status line up to `right`, unless the menu has something more pressing to say.
    pub fn status(&mut self, note: &Note, right: i32) {
        self.note(self.notice.unwrap_or(note), SOFT, right, self.status_line());
    }

    /// Says what the buttons do, in two rows. Empty hints are left out.
    pub fn hints(&mut self, rows: [&[&str]; 2]) {
        let y = self.status_line() + 30;
        self.fill(Rect::between([LEFT, RIGHT], y - 21, 2), FAINT);
        for (hints, (y, colour)) in rows.into_iter().zip([(y, TEXT), (y + 24, SOFT)]) {
            let hints = hints.iter().filter(|hint| !hint.is_empty());
            let used: i32 = hints.clone().map(|hint| text::width(hint, &SMALL)).sum();
            let gap =
                ((RIGHT - LEFT - 8 - used) / (hints.clone().count() as i32 - 1).max(1)).min(22);
            hints.fold(LEFT + 4, |x, hint| self.text(hint, (&SMALL, colour), [x, y]) + gap);
        }
    }

    /// A whole screen that says one thing.
    pub fn message(&mut self, (icon, colour): (Icon, Colour), title: &str, text: &str) {
        const LINE: i32 = 25;
        self.heading("ps2cheat", &Note::default(), "");
        let body = self.body();
        let edges = [LEFT + 52, RIGHT - 28];
        let mut lines = text::wrap(text, &atlas::BODY, edges[1] - edges[0]);
        lines.truncate(((body.height - 66) / LINE) as usize);
        let height = 66 + LINE * lines.len() as i32;
        let area = Rect { y: body.y + (body.height - height) / 2, height, ..body };
        self.rounded(area, PANEL);
        self.icon(icon, [LEFT + 29, area.y + 28], colour);
        self.scrolling(title, (&TITLE, colour), edges, area.y + 37);
        for (line, y) in lines.into_iter().zip((area.y + 68..).step_by(LINE as usize)) {
            self.text(line, (&atlas::BODY, TEXT), [edges[0], y]);
        }
    }
}
