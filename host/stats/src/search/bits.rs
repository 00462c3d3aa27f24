//! A set of numbers that is small in memory whether it has few members or nearly all.

use std::ops::Range;

/// Words that follow each other.
#[derive(Clone, Copy, Debug)]
pub struct WordSpan {
    pub start: u32,
    pub length: u32,
    /// Whether all their bits are set, in which case they are not stored.
    pub full: bool,
}

/// A bitmap without its empty words. Bit `b` of word `w` is the number `64 * w + b`.
#[derive(Clone, Debug, Default)]
pub struct Bits {
    pub spans: Vec<WordSpan>,
    /// The words of the spans that are not full.
    pub stored: Vec<u64>,
}

/// The numbers of the set bits of `word`, in rising order.
pub fn ones(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

impl Bits {
    /// Every number of a range that starts at a multiple of 64.
    pub fn within(Range { start, end }: Range<usize>) -> Self {
        let whole = WordSpan {
            start: (start / 64) as u32,
            length: ((end - start) / 64) as u32,
            full: true,
        };
        let spans = Vec::from_iter((whole.length > 0).then_some(whole));
        let mut bits = Self { spans, stored: Vec::new() };
        bits.push(end / 64, (1 << (end % 64)) - 1);
        bits
    }

    /// The numbers of `members`, which must rise.
    pub fn of(members: &[usize]) -> Self {
        let mut bits = Self::default();
        for word in members.chunk_by(|a, b| a / 64 == b / 64) {
            bits.push(word[0] / 64, word.iter().fold(0, |all, member| all | 1 << (member % 64)));
        }
        bits
    }

    /// Sets word `index`, which must lie after all that are set.
    #[inline]
    pub fn push(&mut self, index: usize, word: u64) {
        if word == 0 {
            return;
        }
        let start = index as u32;
        let full = word == u64::MAX;
        match self.spans.last_mut() {
            Some(last) if last.full == full && last.start + last.length == start => {
                last.length += 1
            }
            _ => self.spans.push(WordSpan { start, length: 1, full }),
        }
        if !full {
            self.stored.push(word);
        }
    }

    /// Adds members that all lie after those it has.
    pub fn append(&mut self, later: &Self) {
        let mut spans = &later.spans[..];
        let mut stored = &later.stored[..];
        if let (Some(last), Some(first), Some(word)) =
            (self.spans.last(), spans.first(), self.stored.last_mut())
            && last.start + last.length > first.start
        {
            // The two meet within a word, which is therefore full in neither.
            *word |= stored[0];
            let rest = WordSpan { start: first.start + 1, length: first.length - 1, full: false };
            self.spans.extend((rest.length > 0).then_some(rest));
            spans = &spans[1..];
            stored = &stored[1..];
        }
        self.spans.extend(spans);
        self.stored.extend(stored);
    }

    /// Visits each word that is not empty, with its index.
    #[inline]
    pub fn each_word(&self, mut visit: impl FnMut(usize, u64)) {
        let mut stored = self.stored.iter();
        for span in &self.spans {
            for index in span.start..span.start + span.length {
                let word = if span.full { None } else { stored.next() };
                visit(index as usize, word.copied().unwrap_or(u64::MAX));
            }
        }
    }

    /// Visits each member that is not in a full word.
    #[inline]
    pub fn each_scattered(&self, mut visit: impl FnMut(usize)) {
        let spans = self.spans.iter().filter(|span| !span.full);
        let mut stored = self.stored.iter();
        for span in spans {
            for (index, &word) in (span.start..span.start + span.length).zip(&mut stored) {
                for bit in ones(word) {
                    visit(64 * index as usize + bit);
                }
            }
        }
    }

    /// The members that lie beyond the first so many `words`.
    pub fn without_first(&self, words: usize) -> Self {
        let mut rest = Self::default();
        self.each_word(|index, word| rest.push(index, if index < words { 0 } else { word }));
        rest
    }

    /// The members less `distance`, which is below 64. Those that would be negative are lost.
    pub fn lowered(&self, distance: usize) -> Self {
        let mut lowered = Self::default();
        let mut pending = (0, 0);
        self.each_word(|index, word| {
            let spilled = word.unbounded_shl(64 - distance as u32);
            if pending.0 + 1 == index {
                lowered.push(pending.0, pending.1 | spilled);
            } else if index > 0 {
                lowered.push(pending.0, pending.1);
                lowered.push(index - 1, spilled);
            }
            pending = (index, word >> distance);
        });
        lowered.push(pending.0, pending.1);
        lowered
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn count(&self) -> usize {
        let full = self.spans.iter().filter(|span| span.full).map(|span| 64 * span.length as usize);
        full.chain(self.stored.iter().map(|word| word.count_ones() as usize)).sum()
    }
}
