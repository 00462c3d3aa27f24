//! `icon.sys`, which gives a save its title and its icons in the console's browser.

use super::{GameSave, field, terminated};
use encoding_rs::SHIFT_JIS;
use std::ops::Range;

/// The file that every save has for the console's browser.
pub const ICON_SYS: &str = "icon.sys";
/// Offsets in it.
const SECOND_LINE: usize = 0x06;
const TITLE: Range<usize> = 0xC0..0x104;
const ICON_NAMES: [usize; 3] = [0x104, 0x144, 0x184];
const ICON_NAME_LENGTH: usize = 64;

/// Whether a file of a save is for the console's browser, and so holds nothing of the game's state.
pub fn is_icon(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [ICON_SYS, ".ico", ".icn"].iter().any(|ending| name.ends_with(ending))
}

impl GameSave {
    /// The title that the console's browser shows, on one line. It may be empty.
    pub fn title(&self) -> String {
        let stored = self.stored_title();
        let second = field(self.icon_sys(), SECOND_LINE).map_or(0, u16::from_le_bytes);
        let (first, second) = stored.split_at(stored.len().min(second.into()));
        let lines = [first, second].map(|line| SHIFT_JIS.decode_without_bom_handling(line).0);
        let title: String = lines.join(" ").chars().map(narrowed).collect();
        Vec::from_iter(title.split_whitespace()).join(" ").replace(char::is_control, "?")
    }

    /// The title for a header's field of `room` bytes, which ends in a zero.
    pub(super) fn ascii_title(&self, room: usize) -> Vec<u8> {
        let byte = |c: char| if c.is_ascii() { c as u8 } else { b'?' };
        self.title().chars().map(byte).take(room - 1).collect()
    }

    /// The title in Shift JIS.
    pub(super) fn stored_title(&self) -> &[u8] {
        terminated(self.icon_sys().get(TITLE).unwrap_or_default())
    }

    /// The indices of `icon.sys`, and of the icons for showing, copying and deleting.
    pub(super) fn icon_files(&self) -> [Option<usize>; 4] {
        let [shown, copied, deleted] = ICON_NAMES.map(|offset| {
            self.position(terminated(self.icon_sys().get(offset..offset + ICON_NAME_LENGTH)?))
        });
        [self.position(ICON_SYS.as_bytes()), shown, copied, deleted]
    }

    fn position(&self, name: &[u8]) -> Option<usize> {
        self.files.iter().position(|file| file.details.name == name)
    }

    fn icon_sys(&self) -> &[u8] {
        self.position(ICON_SYS.as_bytes()).map_or(&[], |index| &self.files[index].contents)
    }
}

/// Titles are written in the full-width forms of ASCII's characters.
fn narrowed(wide: char) -> char {
    match wide {
        '！'..='～' => char::from((u32::from(wide) - u32::from('！')) as u8 + b'!'),
        '’' => '\'',
        '”' | '“' => '"',
        '‐' | '−' => '-',
        other => other,
    }
}
