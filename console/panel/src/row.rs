//! A row of the panel's text.

use bytemuck::{Pod, Zeroable};

/// The most letters in a row.
pub const COLUMNS: usize = 42;
/// The most rows in the menu.
pub const ROWS: usize = 8;
/// The fewest.
pub const LEAST_ROWS: usize = 6;

/// What a row is, which decides its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowStyle {
    /// An item.
    Plain,
    /// An item that is on.
    On,
    /// The first row.
    Heading,
    /// The last.
    Hint,
    /// Something that went wrong, or is off.
    Warning,
}

/// Letters in Latin-1, where bytes 1 to 4 are cross, circle, square and triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct PanelRow {
    /// The letters, padded with spaces.
    pub text: [u8; COLUMNS],
    /// A [`RowStyle`].
    pub style: u8,
    /// Non-zero under the cursor.
    pub is_current: u8,
}

impl PanelRow {
    /// A row with nothing in it.
    pub const BLANK: Self = Self { text: [b' '; COLUMNS], style: 0, is_current: 0 };

    /// `mark` and `title` at the left of `columns`, and `value` at the right.
    pub(crate) fn new(style: RowStyle, columns: usize, [mark, title, value]: [&[u8]; 3]) -> Self {
        let mut row = Self { style: style as u8, ..Self::BLANK };
        let (place, rest) = row.text[..columns].split_at_mut(mark.len());
        place.copy_from_slice(mark);
        // The title keeps half of the row if it needs that.
        let value_room = rest.len() - (title.len() + 1).min(rest.len() / 2);
        let value_start = rest.len() - value.len().min(value_room);
        let (left, right) = rest.split_at_mut(value_start);
        fit(value, right);
        fit(title, &mut left[..value_start - usize::from(!value.is_empty())]);
        row
    }
}

/// Writes `text` at the start of `place`. A long one loses its middle, since titles often differ only
/// at the end.
fn fit(text: &[u8], place: &mut [u8]) {
    if let Some(place) = place.get_mut(..text.len()) {
        return place.copy_from_slice(text);
    }
    let (head, tail) = place.split_at_mut(2 * place.len() / 3);
    head.copy_from_slice(&text[..head.len()]);
    tail.copy_from_slice(&text[text.len() - tail.len()..]);
    if let Some(last) = head.last_mut() {
        *last = b'~';
    }
}
