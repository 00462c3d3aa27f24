//! What all the blocks of a blob have in common.

use alloc::{string::String, vec::Vec};

/// Numbered pieces of text.
#[derive(Default)]
pub struct Words {
    text: String,
    ends: Vec<u32>,
}

impl Words {
    /// The pieces of `text` that end at `ends`.
    pub fn new(text: String, ends: Vec<u32>) -> Self {
        Self { text, ends }
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len() as u32);
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&str> {
        let start = index.checked_sub(1).and_then(|before| self.ends.get(before));
        self.text.get(start.map_or(0, |&start| start as usize)..*self.ends.get(index)? as usize)
    }
}

/// Words and values that many games use, the commonest first, and where probabilities start.
#[derive(Default)]
pub struct Shared {
    pub words: Words,
    pub values: Vec<u32>,
    pub priors: Vec<u16>,
}
