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
    /// Whether it also has nothing to unpack.
    pub is_plain: bool,
    /// Whether it was started from a device that is not the disc, as a loader is.
    pub is_from_elsewhere: bool,
}

/// The file name in a program's first argument, in capitals and padded with zeros.
pub type ProgramName = [u8; 32];

impl Program {
    /// The program that is starting, unless that is the kernel's loader or a loader's core. Those
    /// live in low memory, and have the game's image in RAM before they start it. Its `name` is filled in.
    pub fn starting(anchor: &Anchor, name: &mut ProgramName) -> Option<Self> {
        let code = GamePointer::new(anchor.start_up)?;
        if code.at(0) < LOWEST_GAME {
            return None;
        }
        let mut sum = anchor.arguments ^ anchor.start_up;
        for index in 0..FINGERPRINT_WORDS {
            sum = checksum(&[sum, code.word(index)]);
        }
        // The arguments go among its variables, which follow its code and data.
        let bytes = anchor.arguments.saturating_sub(anchor.start_up);
        let mut program = Self {
            fingerprint: sum | 1,
            start_up: code.at(0),
            is_large: bytes >= GAME_BYTES,
            is_plain: bytes >= GAME_BYTES && !looks_packed(code.at(0), bytes),
            is_from_elsewhere: false,
        };
        program.read_path(anchor.arguments, name);
        Some(program)
    }

    fn read_path(&mut self, arguments: u32, name: &mut ProgramName) -> Option<()> {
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
                        self.is_from_elsewhere |= !matches!(name, [b'C', b'D', b'R', ..]);
                    }
                    *name = [0; 32];
                    length = 0;
                }
                byte => {
                    if let Some(slot) = name.get_mut(length) {
                        *slot = byte.to_ascii_uppercase();
                    }
                    length += 1;
                }
            }
        }
        Some(())
    }
}

/// Whether a program's `name` is the one that a game's rules want, if they want one.
pub fn is_named(name: &ProgramName, wanted: &ProgramName) -> bool {
    wanted[0] != 0 && name.iter().zip(wanted).all(|(found, wanted)| found == wanted)
}

/// Whether most of the `bytes` from `start` look compressed. Code and tables are full of zero bytes and of
/// repeated words, and compressed data has hardly any.
fn looks_packed(start: u32, bytes: u32) -> bool {
    const SAMPLES: u32 = 32;
    const SAMPLE_WORDS: u32 = 64;
    /// One byte in 16. Ordinary code has three times as many, and random data a sixteenth as many.
    const MOST_PLAIN_BYTES: u32 = SAMPLE_WORDS / 4;
    let mut packed = 0;
    let mut address = start;
    for _ in 0..SAMPLES {
        let Some(sample) = GamePointer::new(address & !3) else { break };
        address += bytes / SAMPLES;
        let mut plain_bytes = 0;
        for offset in 0..4 * SAMPLE_WORDS {
            let is_repeated = sample.word(offset / 4) == sample.word(offset / 4 + 1);
            plain_bytes += u32::from(is_repeated || sample.load(offset, Width::Byte) == 0);
        }
        packed += u32::from(plain_bytes <= MOST_PLAIN_BYTES);
    }
    packed > SAMPLES / 2
}
