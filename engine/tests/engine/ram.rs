//! Sparse memory that fails a test on any access that the engine must not make.

use ps2cheat_engine::{Conditions, Memory, Plan, WRITABLE, Width};
use std::collections::BTreeMap;

/// The words that are not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SparseRam(BTreeMap<u32, u32>);

impl SparseRam {
    pub fn with(words: impl IntoIterator<Item = (u32, u32)>) -> Self {
        Self(words.into_iter().filter(|&(_, word)| word != 0).collect())
    }

    pub fn get(&self, address: u32, bytes: u32) -> u32 {
        assert!(WRITABLE.contains(&address) && address.is_multiple_of(bytes), "{address:08X}");
        let word = self.0.get(&(address & !3)).unwrap_or(&0);
        word >> (8 * (address & 3)) & u32::MAX >> (32 - 8 * bytes)
    }

    pub fn set(&mut self, address: u32, bytes: u32, value: u32) {
        let flips = (self.get(address, bytes) ^ value) & u32::MAX >> (32 - 8 * bytes);
        match self.get(address & !3, 4) ^ flips << (8 * (address & 3)) {
            0 => self.0.remove(&(address & !3)),
            word => self.0.insert(address & !3, word),
        };
    }

    pub fn pass(&mut self, plan: &mut Plan) {
        plan.runner().pass(self, &Conditions::default());
    }
}

impl Memory for SparseRam {
    fn load(&mut self, address: u32, width: Width) -> u32 {
        self.get(address, width.bytes())
    }

    fn store(&mut self, address: u32, width: Width, value: u32) {
        assert_ne!(self.load(address, width), value & width.mask(), "a store changed nothing");
        self.set(address, width.bytes(), value);
    }
}
