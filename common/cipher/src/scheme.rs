//! The ciphers that look like raw codes, and reading a list in one of them.

use crate::action_replay::ActionReplayKey;
use crate::{action_replay, codebreaker, gameshark};
use alloc::vec::Vec;
use ps2cheat_engine::Line;

/// One way in which codes may be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scheme {
    /// CodeBreaker 1 to 6, and Xploder 1 to 3.
    CodeBreaker1,
    /// Raw codes that some tool "deciphered" as the above, so that it takes enciphering to restore them.
    CodeBreaker1Reversed,
    /// CodeBreaker 7 and later.
    CodeBreaker7,
    /// Action Replay 1 and GameShark 1.
    ActionReplay1,
    /// Action Replay 2, Pro Action Replay 2 and GameShark 2.
    ActionReplay2,
    /// GameShark 3 to 5, and Xploder 4 and 5.
    GameShark3,
    /// The same, with the keys that leave values as they are. These were not used in print.
    GameShark3Disc,
}

/// A cheat as one scheme gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The scheme.
    pub scheme: Scheme,
    /// A raw line for each written one. Those that only speak to the device, such as keys, are `None`.
    pub lines: Vec<Option<Line>>,
    /// Whether a key line in this cheat or an earlier one, or a checksum, bears the scheme out.
    pub is_declared: bool,
}

impl Scheme {
    pub(crate) const ALL: [Self; 7] = [
        Self::CodeBreaker1,
        Self::CodeBreaker1Reversed,
        Self::CodeBreaker7,
        Self::ActionReplay1,
        Self::ActionReplay2,
        Self::GameShark3,
        Self::GameShark3Disc,
    ];

    /// The device whose codes these are.
    pub fn device(self) -> &'static str {
        match self {
            Self::CodeBreaker1 => "CodeBreaker 1",
            Self::CodeBreaker1Reversed => "wrongly decrypted raw",
            Self::CodeBreaker7 => "CodeBreaker 7",
            Self::ActionReplay1 => "Action Replay 1",
            Self::ActionReplay2 => "Action Replay 2",
            Self::GameShark3 | Self::GameShark3Disc => "GameShark 3",
        }
    }
}

impl Reading {
    /// Its lines, without the device's own.
    pub fn raw_lines(&self) -> Vec<Line> {
        self.lines.iter().flatten().copied().collect()
    }
}

/// Reads the cheats of a list in order, since keys carry over from one to the next.
pub struct SchemeReader {
    codebreaker: codebreaker::V7,
    action_replay: [action_replay::Device; 2],
}

impl SchemeReader {
    pub fn new() -> Self {
        Self {
            codebreaker: codebreaker::V7::default(),
            action_replay: [ActionReplayKey::FIRST, ActionReplayKey::COMMON]
                .map(action_replay::Device::new),
        }
    }

    /// `None` if the cheat cannot be in this scheme, or would stay as it is.
    pub fn read(&mut self, scheme: Scheme, written: &[Line]) -> Option<Reading> {
        let (lines, is_declared) = match scheme {
            Scheme::CodeBreaker1 => (codebreaker::read_v1(written), false),
            Scheme::CodeBreaker1Reversed => (codebreaker::restore_v1(written), false),
            Scheme::CodeBreaker7 => self.codebreaker.read(written),
            Scheme::ActionReplay1 => self.action_replay[0].read(written)?,
            Scheme::ActionReplay2 => self.action_replay[1].read(written)?,
            Scheme::GameShark3 | Scheme::GameShark3Disc => {
                let (lines, is_verified, hides_values) = gameshark::read(written)?;
                if (hides_values || is_verified) != (scheme == Scheme::GameShark3) {
                    return None;
                }
                (lines, is_verified)
            }
        };
        let is_unchanged = lines.iter().copied().eq(written.iter().copied().map(Some));
        (!is_unchanged).then_some(Reading { scheme, lines, is_declared })
    }
}
