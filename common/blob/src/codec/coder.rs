//! Numbers and guesses, in terms of single decisions.

/// Contexts in a table for [`Coder::number`].
pub const NUMBER: usize = 32 * 4;

/// The two logs of things that no guess foresaw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Escapes {
    Tokens,
    Values,
}

/// A range decoder, or what feeds a range encoder.
pub trait Coder {
    /// Whether the given values are blanks.
    const READS: bool;

    /// One decision, with the probability kept at `context`.
    fn bit(&mut self, context: usize, bit: bool) -> bool;

    /// The low `count` bits of `value`, each as likely to be 0 as 1.
    fn raw(&mut self, count: u32, value: u32) -> u32;

    /// For a writer: the token of `word`, which becomes `fresh` if it has none yet.
    fn token(&mut self, _word: &str, fresh: u32) -> u32 {
        fresh
    }

    /// For a writer: the place of `value` among the shared values.
    fn rank(&self, _value: u32) -> Option<u32> {
        None
    }

    /// For a writer: where `item` was last in a log, given that it now goes to `place`.
    fn relog(&mut self, _log: Escapes, _item: u32, _place: usize) -> Option<usize> {
        None
    }

    /// The low `bits` of `value`, in a table of `1 << bits` contexts.
    #[inline]
    fn tree(&mut self, table: usize, bits: u32, value: u32) -> u32 {
        let mut node = 1;
        for place in (0..bits).rev() {
            node = 2 * node + usize::from(self.bit(table + node, value >> place & 1 == 1));
        }
        node as u32 - (1 << bits)
    }

    /// A number's length in bits, then its top bits, then the rest raw.
    fn number(&mut self, table: usize, value: u32) -> u32 {
        let given = u32::BITS - value.leading_zeros();
        let length = self.tree(table, 5, given.min(31));
        let below = match length {
            0 | 1 => return length,
            31 => return self.raw(32, value),
            _ => length - 1,
        };
        // Each length has three contexts, after the 32 of the tree above.
        let modelled = below.min(2);
        let rest = below.saturating_sub(2);
        let top = self.tree(table + 31 + 3 * length as usize, modelled, value >> rest);
        (1 << modelled | top) << rest | self.raw(rest, value)
    }

    /// Asks of each different guess in turn whether it is `value`. Gives the one that is, with its
    /// index. A guess of `none` is not asked about.
    #[inline]
    fn guess<const N: usize>(
        &mut self,
        guesses: [u32; N],
        none: u32,
        context: impl Fn(usize, u32) -> usize,
        value: u32,
    ) -> Option<(usize, u32)> {
        for (index, &guess) in guesses.iter().enumerate() {
            let is_new = guess != none && guesses[..index].iter().all(|&earlier| earlier != guess);
            if is_new && self.bit(context(index, guess), guess == value) {
                return Some((index, guess));
            }
        }
        None
    }
}

/// A slot in a table of `1 << bits`.
#[inline]
pub fn slot(key: u32, bits: u32) -> usize {
    (key.wrapping_mul(0x9E37_79B1) >> (32 - bits)) as usize
}
