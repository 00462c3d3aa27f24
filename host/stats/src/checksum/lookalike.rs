//! Bytes of a single save that look like a checksum, though no rule gives them.
//!
//! A header is mostly a name, versions, counts and zeros. A word that looks random among those is
//! seldom anything but a checksum. A shorter one looks like any small number, and cannot be told.

use super::{Suspect, USUAL_HEADER};
use crate::SearchedFile;
use std::ops::{Range, RangeInclusive};

const WORD: usize = 4;
/// A float of this size is taken for a time or a position, except straight after a file's first word.
const EVERYDAY_FLOATS: RangeInclusive<f32> = 1e-3..=1e5;
/// How many words at either end are the likeliest places of all.
const OUTER_WORDS: usize = 4;
/// The words of MD5 and SHA-1.
const HASH_WORDS: [usize; 2] = [4, 5];

/// The lone words near either end of the first file of `save` that look random, and hashes at its start.
pub fn lookalikes(save: &[SearchedFile]) -> Vec<Suspect> {
    let words = save[0].bytes.as_chunks::<WORD>().0;
    let filler = commonest(&save[0].bytes);
    let looks_random = |index: usize| words.get(index).is_some_and(|word| is_random(word, filler));
    // Packed data has a word that looks plain now and then.
    let goes_on = |run: &Range<usize>| {
        let before = [2, 3].map(|distance| run.start.wrapping_sub(distance));
        before.into_iter().all(looks_random) || (run.end + 1..run.end + 3).all(looks_random)
    };
    let mut found = Vec::new();
    let mut start = 0;
    for run in words.chunk_by(|one, other| is_random(one, filler) == is_random(other, filler)) {
        let place = start..start + run.len();
        let is_near_end = start < USUAL_HEADER / WORD || start + OUTER_WORDS >= words.len();
        let is_floats = run.iter().all(is_everyday_float);
        let is_likely = match run.len() {
            1 => (1..OUTER_WORDS).contains(&start) || is_near_end && !is_floats,
            length => start < OUTER_WORDS && HASH_WORDS.contains(&length) && !is_floats,
        };
        if is_likely && looks_random(start) && !goes_on(&place) && run.len() < words.len() {
            found.push(Suspect { file: 0, bytes: WORD * place.start..WORD * place.end });
        }
        start = place.end;
    }
    found
}

fn commonest(bytes: &[u8]) -> u8 {
    let mut counts = [0usize; 256];
    for &byte in bytes {
        counts[usize::from(byte)] += 1;
    }
    (0..=u8::MAX).max_by_key(|&byte| counts[usize::from(byte)]).unwrap_or(0)
}

/// Whether `word` is no small number, text, set of small fields, or `filler`.
fn is_random(word: &[u8; WORD], filler: u8) -> bool {
    let is_filler = |byte: &u8| [0, 0xFF, filler].contains(byte);
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || b"\0 _-.".contains(byte);
    let repeats = (1..WORD).filter(|&at| word[..at].contains(&word[at])).count();
    !is_filler(&word[WORD - 1])
        && word.iter().filter(|byte| is_filler(byte)).count() <= 1
        && repeats <= 1
        && !word.iter().all(is_letter)
        && word.iter().any(|&byte| byte >= 0x40)
}

fn is_everyday_float(word: &[u8; WORD]) -> bool {
    EVERYDAY_FLOATS.contains(&f32::from_le_bytes(*word).abs())
}
