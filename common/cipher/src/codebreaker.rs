//! CodeBreaker's two ciphers, and the key lines by which a list goes from the first to the second.

use crate::evidence::is_in_range;
use alloc::{boxed::Box, vec::Vec};
use codebreaker::{Codebreaker, cb1, cb7::is_beefcode};
use ps2cheat_engine::{Line, codes};

/// What the first cipher leaves in the spare bits of each code.
pub const MARK: u32 = 0x0A00_0000;

/// The line that starts a master code of version 7, and gives the common key.
pub const CODEBREAKER_KEY_LINE: Line = Line::new(0xB433_6FA9, 0x4DFE_FB79);

/// `raw` lines as a CodeBreaker takes them after [`CODEBREAKER_KEY_LINE`].
pub fn encrypt_for_codebreaker(raw: &[Line]) -> Vec<Line> {
    let mut device = with_common_key();
    let encrypted = raw.iter().map(|line| device.encrypt_code(line.first, line.second));
    encrypted.map(|(first, second)| Line::new(first, second)).collect()
}

pub fn read_v1(written: &[Line]) -> Vec<Option<Line>> {
    without_switch(transform_marked(written, cb1::decrypt_code).into_iter().map(Some).collect())
}

pub fn restore_v1(written: &[Line]) -> Vec<Option<Line>> {
    transform_marked(written, cb1::encrypt_code).into_iter().map(Some).collect()
}

/// Transforms each code that bears the mark, with its operands.
fn transform_marked(written: &[Line], transform: fn(u32, u32) -> (u32, u32)) -> Vec<Line> {
    let mut transformed = Vec::with_capacity(written.len());
    for line in written {
        let (first, second) = transform(line.first, line.second);
        transformed.push(Line::new(first, second));
    }
    let mut lines = Vec::with_capacity(written.len());
    while let Some(head) = written.get(lines.len()) {
        let version = if head.first & Line::SPARE_BITS == MARK { &transformed } else { written };
        let rest = &version[lines.len()..];
        let length = codes(rest).next().map_or(1, |code| code.lines.end);
        lines.extend(&rest[..length]);
    }
    lines
}

/// The second cipher, whose key a list may change as it goes.
#[derive(Default)]
pub struct V7 {
    /// Its tables take long to make, so that waits until they are needed.
    device: Option<Box<Codebreaker>>,
    has_seen_key: bool,
}

impl V7 {
    /// The lines of a cheat, and whether the list has had a key line.
    pub fn read(&mut self, written: &[Line]) -> (Vec<Option<Line>>, bool) {
        // The first key line is written in the first cipher.
        let is_key = |line: &Line| is_beefcode(cb1::decrypt_code(line.first, line.second).0);
        // Noise must not disturb the device's state, so each cheat is tried on a copy.
        let mut trial = if written.iter().any(is_key) {
            Box::new(Codebreaker::new())
        } else {
            self.device.get_or_insert_with(|| Box::new(with_common_key())).clone()
        };
        let mut lines = Vec::with_capacity(written.len());
        for line in written {
            let (first, second) = trial.auto_decrypt_code(line.first, line.second);
            lines.push(Line::new(first, second));
        }
        let lines = without_switch(without_keys(lines));
        let kept: Vec<_> = lines.iter().flatten().copied().collect();
        let speaks_to_device = kept.len() < lines.len();
        self.has_seen_key |= speaks_to_device;
        if speaks_to_device || self.has_seen_key && is_in_range(&kept) {
            self.device = Some(trial);
        }
        (lines, self.has_seen_key)
    }
}

/// A device for the second cipher. A PC reads thousands of lists, and makes its tables only once.
fn with_common_key() -> Codebreaker {
    #[cfg(feature = "std")]
    {
        static DEVICE: std::sync::LazyLock<Codebreaker> =
            std::sync::LazyLock::new(Codebreaker::new_v7);
        DEVICE.clone()
    }
    #[cfg(not(feature = "std"))]
    Codebreaker::new_v7()
}

/// A code that starts FFFFFFFF switches the cipher, and does nothing else.
fn without_switch(mut lines: Vec<Option<Line>>) -> Vec<Option<Line>> {
    let kept: Vec<_> = lines.iter().flatten().copied().collect();
    let is_switch = |line: Line| line.first == u32::MAX && line.second >> 18 == 0;
    let switch = codes(&kept).map(|code| code.lines.start).find(|&at| is_switch(kept[at]));
    if let Some(at) = switch
        && let Some(line) = lines.iter_mut().filter(|line| line.is_some()).nth(at)
    {
        *line = None;
    }
    lines
}

/// Takes out each key line, the seed that follows an odd key, and up to two lines after those that tell
/// a CodeBreaker its version.
fn without_keys(lines: Vec<Line>) -> Vec<Option<Line>> {
    const VERSION_LINE: u32 = 0x000F_FFFF;
    let mut seed_follows = false;
    let mut version_lines_left = 0;
    let mut kept = Vec::with_capacity(lines.len());
    for line in lines {
        if seed_follows {
            seed_follows = false;
            kept.push(None);
        } else if is_beefcode(line.first) {
            seed_follows = line.first & 1 == 1;
            version_lines_left = 2;
            kept.push(None);
        } else if version_lines_left > 0 && line.first | 1 == VERSION_LINE {
            version_lines_left -= 1;
            kept.push(None);
        } else {
            version_lines_left = 0;
            kept.push(Some(line));
        }
    }
    kept
}
