//! A row of a list.

use super::atlas::{self, BODY, Icon, SMALL, STRONG};
use super::theme::*;
use super::{Colour, Painter, Rect, text};
use alloc::{borrow::Cow, format};

/// What stands before a row's title.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    None,
    Check(bool),
    Radio(bool),
    /// A group, and whether it is open.
    Group(bool),
    /// A heading with nothing under it.
    Label,
    Unusable,
    Icon(Icon),
}

#[derive(Default)]
pub struct Row<'a> {
    pub mark: Mark,
    pub depth: u8,
    pub title: Cow<'a, str>,
    /// What stands at the right.
    pub value: Cow<'a, str>,
    /// Whether the value tells of something that is on.
    pub is_lit: bool,
    pub has_warning: bool,
}

impl<'a> Row<'a> {
    pub fn new(mark: Mark, title: impl Into<Cow<'a, str>>, value: impl Into<Cow<'a, str>>) -> Self {
        Self { mark, title: title.into(), value: value.into(), ..Self::default() }
    }
}

impl Painter<'_> {
    pub fn row(&mut self, row: &Row, area: Rect, is_current: bool) {
        if is_current {
            self.rounded(area, CURSOR);
            self.transcribe_cursor(&row.title);
        } else if matches!(row.mark, Mark::Group(_)) {
            self.rounded(Rect { y: area.y + 1, height: area.height - 2, ..area }, FAINT);
        }
        let middle = area.y + area.height / 2;
        let baseline = area.y + area.height / 2 + 7;
        let quiet = if is_current { TEXT } else { DIM };
        let mut left = area.x + 10 + 18 * i32::from(row.depth.min(6));
        if row.mark != Mark::None {
            self.mark(row.mark, [left + 8, middle], quiet);
            left += 26;
        }
        if matches!(row.mark, Mark::Check(true) | Mark::Radio(true)) {
            self.canvas.transcribe(&format!("* {}", row.title));
        }

        let style = match row.mark {
            Mark::Group(_) | Mark::Label => (&STRONG, if is_current { TEXT } else { ACCENT }),
            Mark::Unusable => (&BODY, if is_current { SOFT } else { DIM }),
            _ => (&BODY, TEXT),
        };
        let mut right = area.x + area.width - 10;
        if row.has_warning {
            self.icon(atlas::WARNING, [right - 9, middle], CAUTION);
            right -= 26;
        }
        // A long value takes what the title leaves, and up to half of the row anyway.
        let room = (right - left - text::width(&row.title, style.0) - 16).max((right - left) / 2);
        let split = right - text::width(&row.value, &SMALL).min(room);
        let soft = if is_current { TEXT } else { SOFT };
        let value = (&SMALL, if row.is_lit { GOOD } else { soft });
        let draw = if is_current { Self::scrolling } else { Self::shortened };
        let gap = if row.value.is_empty() { 0 } else { 14 };
        draw(self, &row.title, style, [left, split - gap], baseline);
        draw(self, &row.value, value, [split, right], baseline - 1);
    }

    fn mark(&mut self, mark: Mark, at: [i32; 2], quiet: Colour) {
        let layers: &[_] = match mark {
            Mark::None | Mark::Label => &[],
            Mark::Check(false) => &[(atlas::BOX, quiet)],
            Mark::Check(true) => &[(atlas::FULL_BOX, GOOD), (atlas::TICK, NIGHT)],
            Mark::Radio(false) => &[(atlas::RING, quiet)],
            Mark::Radio(true) => &[(atlas::RING, GOOD), (atlas::DOT, GOOD)],
            Mark::Group(true) => &[(atlas::DOWN, ACCENT)],
            Mark::Group(false) => &[(atlas::RIGHT, ACCENT)],
            Mark::Unusable => &[(atlas::BARRED, quiet)],
            Mark::Icon(icon) => &[(icon, ACCENT)],
        };
        for &(icon, colour) in layers.iter() {
            self.icon(icon, at, colour);
        }
    }
}
