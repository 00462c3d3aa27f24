//! PCSX2's memory as the engine sees it during one pass.
//!
//! A request for each access would be far too slow. So a pass starts by fetching every word that
//! the last one used, runs on those copies, and ends by sending its stores together.

use ps2cheat_engine::{Memory, RAM_SIZE, RamImage, Width};
use ps2cheat_pine::{AccessSize as Size, Batch, Pine, PineError as Error, direct};

/// Words that are fetched together when a pass needs one that the last did not.
const BLOCK: usize = 128;
const WORDS: usize = RAM_SIZE as usize / 4;

pub struct Mirror {
    pub pine: Pine,
    bytes: Vec<u8>,
    /// For each word, the latest pass in which it was fetched, and in which it was used.
    stamps: Vec<[u32; 2]>,
    pass: u32,
    used: Vec<usize>,
    stores: Batch,
    /// [`Memory`] cannot fail, so a failure waits here until the pass ends.
    failure: Option<Error>,
}

impl Mirror {
    pub fn new(pine: Pine) -> Self {
        let bytes = vec![0; RAM_SIZE as usize];
        let stamps = vec![[0; 2]; WORDS];
        Self {
            pine,
            bytes,
            stamps,
            pass: 0,
            used: Vec::new(),
            stores: Batch::default(),
            failure: None,
        }
    }

    /// Runs `pass` on fresh copies, and returns the stores that it made, not yet sent.
    pub fn run(&mut self, pass: impl FnOnce(&mut Self)) -> Result<Batch, Error> {
        self.pass += 1;
        let expected = std::mem::take(&mut self.used);
        self.fetch(&expected)?;
        pass(self);
        let stores = std::mem::take(&mut self.stores);
        self.failure.take().map_or(Ok(stores), Err)
    }

    fn fetch(&mut self, words: &[usize]) -> Result<(), Error> {
        let values = self.pine.read_words(words.iter().map(|&word| direct(4 * word as u32)))?;
        for (&word, value) in words.iter().zip(values) {
            self.bytes[4 * word..][..4].copy_from_slice(&value.to_le_bytes());
            self.stamps[word][0] = self.pass;
        }
        Ok(())
    }

    /// The copy, with the word at `address` up to date.
    fn at(&mut self, address: u32) -> RamImage<'_> {
        let word = address as usize / 4;
        let [fetched, used] = self.stamps[word];
        if used != self.pass {
            self.stamps[word][1] = self.pass;
            self.used.push(word);
        }
        if fetched != self.pass && self.failure.is_none() {
            let block = (word / BLOCK * BLOCK..).take(BLOCK);
            let stale: Vec<_> = block.filter(|&word| self.stamps[word][0] != self.pass).collect();
            self.failure = self.fetch(&stale).err();
        }
        RamImage::new(&mut self.bytes).expect("it has the size of RAM")
    }
}

impl Memory for Mirror {
    fn load(&mut self, address: u32, width: Width) -> u32 {
        self.at(address).load(address, width)
    }

    fn store(&mut self, address: u32, width: Width, value: u32) {
        let word = address & !3;
        let mut ram = self.at(address);
        let before = ram.load(word, Width::Word);
        ram.store(address, width, value);
        let after = ram.load(word, Width::Word);
        let (offset, size) = narrowest(before ^ after);
        self.stores.write(direct(word + offset), size, (after >> (8 * offset)).into());
    }
}

/// The offset and size of the smallest write that covers the `changed` bits of a word. The game
/// runs on during a pass, so a wider one could take back what it has just stored beside them.
fn narrowest(changed: u32) -> (u32, Size) {
    match [changed.trailing_zeros() / 8, changed.checked_ilog2().unwrap_or(0) / 8] {
        [first, last] if first == last => (first, Size::Byte),
        [first @ (0 | 2), last] if last == first + 1 => (first, Size::Half),
        _ => (0, Size::Word),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_leaves_the_bytes_beside_a_change_alone() {
        assert!(matches!(narrowest(0x0081_0000), (2, Size::Byte)));
        assert!(matches!(narrowest(0x0000_0180), (0, Size::Half)));
        assert!(matches!(narrowest(0x0101_0000), (2, Size::Half)));
        assert!(matches!(narrowest(0x0001_0100), (0, Size::Word)));
    }
}
