//! Action Replay MAX's outer layers: its alphabet, DES, and the verifier that opens each cheat.

use super::{ar2::Key, max_codes};
use crate::lists::draft::{Content, DraftEntry, DraftGame, DraftLine, EntryKind};
use crate::lists::problem::Problem;
use des::Des;
use des::cipher::{BlockCipherDecrypt, KeyInit};

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRTUVWXYZ";
const DES_KEY: u64 = 0x1D2E_7A85_3FAB_D946;
/// The bit of the verifier at which its extensions start, and their sizes by kind.
const EXTENSIONS_START: usize = 40;
const EXTENSION_BITS: [usize; 8] = [6, 10, 12, 19, 19, 8, 7, 32];
const KEY_CHANGE: u32 = 0xDEAD_FACE;
const RETYPE: &str = "compare it with where it came from; every line of the cheat is needed";

/// Reads a word of the form `XXXX-XXXX-XXXXX`.
pub fn line(word: &str) -> Option<Content<'static>> {
    let bytes = word.as_bytes();
    if !matches!(bytes.len(), 14..=16) || bytes[4] != b'-' || bytes[9] != b'-' {
        return None;
    }
    let symbols = || [&bytes[..4], &bytes[5..9], &bytes[10..]].into_iter().flatten();
    let bits = symbols().try_fold(0_u128, |bits, symbol| {
        let value = ALPHABET.iter().position(|known| known.eq_ignore_ascii_case(symbol))?;
        Some(bits << 5 | value as u128)
    });
    let valid = bits.filter(|bits| bytes.len() == 15 && bits.count_ones().is_multiple_of(2));
    // A title such as `Walk-Thru-Water` has the shape too, but not the capitals or digits.
    let shouts = symbols().all(|s| s.is_ascii_uppercase() || s.is_ascii_digit());
    let has_digit = symbols().any(u8::is_ascii_digit);
    match valid {
        Some(bits) if shouts || has_digit => Some(Content::Max((bits >> 1) as u64)),
        _ if shouts && (has_digit || bits.is_some()) => Some(
            Problem::new(format!("{word} is a mistyped Action Replay MAX line"), RETYPE).into(),
        ),
        _ => None,
    }
}

pub fn translate(game: &mut DraftGame) {
    let is_max = |line: &DraftLine| matches!(line.content, Content::Max(_));
    let mut spent = false;
    for entry in game.entries.iter_mut().filter(|entry| entry.lines.iter().any(is_max)) {
        let broken = entry.lines.iter().find_map(|line| match &line.content {
            Content::Broken(problem) => Some((line.source, (**problem).clone())),
            _ => None,
        });
        let outcome = match broken {
            Some(fault) => Err(fault),
            None => translate_cheat(entry).map_err(|problem| (entry.lines[0].source, problem)),
        };
        outcome.unwrap_or_else(|(source, problem)| entry.refuse(source, problem));
        spent |= entry.kind == EntryKind::Spent;
    }
    if spent {
        game.entries.retain(|entry| entry.kind != EntryKind::Spent);
    }
}

/// A verifier with no codes is one of the device's folders, and is left as a heading.
fn translate_cheat(entry: &mut DraftEntry) -> Result<(), Problem> {
    let des = Des::new(&DES_KEY.to_be_bytes().into());
    let blocks = entry.lines.iter().map(|line| match line.content {
        Content::Max(bits) => {
            let mut block = bits.rotate_left(32).to_le_bytes().into();
            des.decrypt_block(&mut block);
            let bits = u64::from_le_bytes(block.into());
            Ok([bits as u32, (bits >> 32) as u32])
        }
        _ => Err(Problem::new("it mixes Action Replay MAX and raw lines", "give each a title")),
    });
    let blocks = blocks.collect::<Result<Vec<_>, _>>()?;
    let verifier = match verifier_length(blocks.as_flattened()) {
        Some(length) if is_intact(&blocks) => length,
        _ => return Err(Problem::new("its Action Replay MAX checksum is wrong", RETYPE)),
    };
    let mut key = Key::MAX;
    let mut lines = Vec::new();
    for block in &blocks[verifier..] {
        match key.decipher(block.map(u32::swap_bytes)) {
            [KEY_CHANGE, new] => key = Key(new),
            line => lines.push(line),
        }
    }
    let raw = max_codes::to_raw(&lines).map_err(|what| {
        Problem::new(
            format!("this Action Replay MAX code has no exact raw form: {what}"),
            "look for a raw code",
        )
    })?;
    if raw.is_empty() && !lines.is_empty() {
        entry.kind = EntryKind::Spent;
    }
    let source = entry.lines[0].source;
    entry.lines = raw.into_iter().map(|line| DraftLine { source, content: line.into() }).collect();
    Ok(())
}

/// The top digit is the XOR of the digits of a CRC-16 of all the rest.
fn is_intact(blocks: &[[u32; 2]]) -> bool {
    let mut words = blocks.as_flattened().to_vec();
    let expected = words[0] >> 28;
    words[0] &= 0x0FFF_FFFF;
    let shift = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0x8408 } else { 0 };
    let bytes = words.iter().flat_map(|word| word.to_le_bytes());
    let crc = bytes.fold(0, |crc, byte| (0..8).fold(crc ^ u32::from(byte), shift));
    (crc ^ crc >> 4 ^ crc >> 8 ^ crc >> 12) & 0xF == expected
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
