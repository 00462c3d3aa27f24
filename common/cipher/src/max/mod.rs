//! Action Replay MAX's outer layers: its alphabet, DES, and the verifier that opens each cheat.

mod codes;

use crate::action_replay::{ActionReplayKey, KEY_CHANGE};
use alloc::vec::Vec;
use crc::{CRC_16_KERMIT, Crc};
use des::Des;
use des::cipher::{BlockCipherDecrypt, KeyInit};
use ps2cheat_engine::Line;
use thiserror::Error;

/// The symbols of a line, in order of value.
pub const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRTUVWXYZ";
/// Symbols in a line.
pub const SYMBOLS: usize = 13;
const DES_KEY: u64 = 0x1D2E_7A85_3FAB_D946;
/// The bit of the verifier at which its extensions start, and their sizes by kind.
const EXTENSIONS_START: usize = 40;
const EXTENSION_BITS: [usize; 8] = [6, 10, 12, 19, 19, 8, 7, 32];

/// Why a cheat has no raw form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum MaxError {
    #[error("its Action Replay MAX checksum is wrong")]
    Checksum,
    /// `line` is an index among the cheat's.
    #[error("this Action Replay MAX code has no exact raw form: {what}")]
    Untranslatable { line: usize, what: &'static str },
}

/// A cheat in raw codes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Translation {
    /// Its lines.
    pub lines: Vec<Line>,
    /// Whether it has no codes, and so is one of the device's folders.
    pub is_folder: bool,
    /// What was assumed, if it has a code on which descriptions of the device differ.
    pub assumption: Option<&'static str>,
}

/// The 64 bits of a line's symbols, without dashes. `None` if one is mistyped.
pub fn bits(symbols: &[u8]) -> Option<u64> {
    let mut bits = 0_u128;
    for symbol in symbols {
        let value = ALPHABET.iter().position(|known| known.eq_ignore_ascii_case(symbol))?;
        bits = bits << 5 | value as u128;
    }
    let is_whole = symbols.len() == SYMBOLS && bits.count_ones().is_multiple_of(2);
    is_whole.then_some((bits >> 1) as u64)
}

/// Translates the cheat whose lines have these [`bits`].
pub fn translate(written: &[u64]) -> Result<Translation, MaxError> {
    let des = Des::new(&DES_KEY.to_be_bytes().into());
    let mut blocks = Vec::with_capacity(written.len());
    for bits in written {
        let mut block = bits.rotate_left(32).to_le_bytes().into();
        des.decrypt_block(&mut block);
        let bits = u64::from_le_bytes(block.into());
        blocks.push([bits as u32, (bits >> 32) as u32]);
    }
    let verifier = match verifier_length(blocks.as_flattened()) {
        Some(length) if is_intact(blocks.as_flattened()) => length,
        _ => return Err(MaxError::Checksum),
    };
    let mut key = ActionReplayKey::COMMON;
    let mut lines = Vec::new();
    let mut places = Vec::new();
    for (place, block) in blocks.iter().enumerate().skip(verifier) {
        match key.decipher(block.map(u32::swap_bytes)) {
            [KEY_CHANGE, new] => key = ActionReplayKey(new),
            line => {
                lines.push(line);
                places.push(place);
            }
        }
    }
    codes::to_raw(&lines).map_err(|(at, what)| MaxError::Untranslatable { line: places[at], what })
}

/// The top digit is the XOR of the digits of a CRC-16 of all the rest.
fn is_intact(words: &[u32]) -> bool {
    static CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_KERMIT);
    let mut digest = CRC.digest();
    digest.update(&(words[0] & 0x0FFF_FFFF).to_le_bytes());
    for word in &words[1..] {
        digest.update(&word.to_le_bytes());
    }
    let crc = u32::from(digest.finalize());
    (crc ^ crc >> 4 ^ crc >> 8 ^ crc >> 12) & 0xF == words[0] >> 28
}

/// How many lines the verifier fills.
fn verifier_length(words: &[u32]) -> Option<usize> {
    let bit = |at: usize| Some((words.get(at / 32)? >> (31 - at % 32) & 1) as usize);
    let mut at = EXTENSIONS_START;
    while bit(at)? == 0 {
        at += 4 + EXTENSION_BITS[bit(at + 1)? << 2 | bit(at + 2)? << 1 | bit(at + 3)?];
    }
    Some(at / 64 + 1)
}
