//! Matching what the player typed, whatever its order, case and accents.

use alloc::vec::Vec;
use ps2cheat_blob::plain_letter;

/// The letter that `symbol` is found under.
pub fn fold(symbol: char) -> u8 {
    let letter = plain_letter(symbol);
    if letter.is_ascii() { letter as u8 } else { b'?' }
}

/// Adds `text` as it is searched. That leaves out punctuation, so that `xmen` finds `X-Men` and
/// `slus20062` finds `SLUS-20062`.
pub fn append_folded(folded: &mut Vec<u8>, text: &str) {
    let letters = text.chars().map(fold);
    folded.extend(letters.filter(|letter| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b' ')));
}

fn contains(folded: &[u8], word: &[u8]) -> bool {
    folded.windows(word.len()).any(|part| part[0] == word[0] && part.iter().eq(word))
}

/// A set of a query's words.
pub type Words = u32;

pub struct Query {
    words: Vec<Vec<u8>>,
    scratch: Vec<u8>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let mut folded = Vec::new();
        append_folded(&mut folded, text);
        let words = folded.split(|&letter| letter == b' ').filter(|word| !word.is_empty());
        let words = words.map(Vec::from).take(Words::BITS as usize - 1);
        Self { words: words.collect(), scratch: Vec::new() }
    }

    /// Every word: what is missing before any text is looked at.
    pub fn all(&self) -> Words {
        (1 << self.words.len()) - 1
    }

    /// Those of the words in `wanted` that `text` does not have.
    pub fn missing(&mut self, mut wanted: Words, text: &str) -> Words {
        if wanted == 0 {
            return 0;
        }
        self.scratch.clear();
        append_folded(&mut self.scratch, text);
        for (index, word) in self.words.iter().enumerate() {
            if wanted >> index & 1 != 0 && contains(&self.scratch, word) {
                wanted &= !(1 << index);
            }
        }
        wanted
    }

    /// Whether text that is folded already has every word.
    pub fn is_in(&self, folded: &[u8]) -> bool {
        self.words.iter().all(|word| contains(folded, word))
    }

    pub fn matches(&mut self, text: &str) -> bool {
        self.missing(self.all(), text) == 0
    }
}
