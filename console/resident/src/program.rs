//! What can be told of a program when it calls `SetupThread`.

use crate::ram::GamePointer;
use ps2cheat_abi::map::LOWEST_GAME;
use ps2cheat_abi::resident::{Anchor, checksum};
use ps2cheat_engine::Width;

/// Words of start-up code that a fingerprint covers.
const FINGERPRINT_WORDS: u32 = 32;
/// The least code and data that a game has. Launchers have a few hundred kilobytes.
const GAME_BYTES: u32 = 1 << 20;

/// A program. All zeros mean none.
#[derive(Clone, Copy)]
pub struct Program {
    /// A sum over its start-up code, which tells it from others.
    pub fingerprint: u32,
    /// Where that code is.
    pub start_up: u32,
    /// Whether it has the size of a game.
    pub is_large: bool,
    /// Whether it was started from a device that is not the disc, as a loader is.
    pub is_from_elsewhere: bool,
    /// The file name in its first argument, in capitals and padded with zeros.
    name: [u8; 32],
}

impl Program {
    /// The program that is starting, unless that is the kernel's loader or a loader's core. Those
    /// live in low memory, and have the game's image in RAM before they start it.
    #[optimize(size)]
    pub fn starting(anchor: &Anchor) -> Option<Self> {
        let code = GamePointer::new(anchor.start_up)?;
        if code.at(0) < LOWEST_GAME {
            return None;
        }
        let mut sum = anchor.arguments ^ anchor.start_up;
        for index in 0..FINGERPRINT_WORDS {
            sum = checksum(&[sum, code.word(index)]);
        }
        let mut program = Self {
            fingerprint: sum | 1,
            start_up: code.at(0),
            // The arguments go among its variables, which follow its code and data.
            is_large: anchor.arguments.saturating_sub(anchor.start_up) >= GAME_BYTES,
            is_from_elsewhere: false,
            name: [0; 32],
        };
        program.read_path(anchor.arguments);
        Some(program)
    }

    #[optimize(size)]
    fn read_path(&mut self, arguments: u32) -> Option<()> {
        // The kernel's block has the number of arguments, and then a pointer to each.
        let arguments = GamePointer::new(arguments)?;
        if arguments.word(0) == 0 {
            return None;
        }
        let first = arguments.word(1);
        let path = GamePointer::new(first & !3)?;
        let mut length = 0;
        for offset in 0..256 {
            match path.load((first & 3) + offset, Width::Byte) as u8 {
                0 | b';' => break,
                separator @ (b'\\' | b'/' | b':') => {
                    if separator == b':' {
                        self.is_from_elsewhere |= !matches!(self.name, [b'C', b'D', b'R', ..]);
                    }
                    self.name = [0; 32];
                    length = 0;
                }
                byte => {
                    if let Some(slot) = self.name.get_mut(length) {
                        *slot = byte.to_ascii_uppercase();
                    }
                    length += 1;
                }
            }
        }
        Some(())
    }

    /// Whether it was started under the file name `name`.
    #[optimize(size)]
    pub fn is_named(&self, name: &[u8; 32]) -> bool {
        name[0] != 0 && self.name.iter().zip(name).all(|(ours, theirs)| ours == theirs)
    }
}
