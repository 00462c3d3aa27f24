//! LZARI, the packing of `.max` saves: bytes and copies of earlier bytes, under an arithmetic code.
//!
//! A token is a byte, or the length of a copy, whose distance follows. Tokens cost less the more
//! often they have come, and distances the shorter they are.

use std::ops::Range;

/// How far back a copy can reach.
const WINDOW: usize = 4096;
const SHORTEST_COPY: usize = 3;
const LONGEST_COPY: usize = 60;
/// Before the first byte, the window holds this many spaces. No packer reaches further.
const REACH: usize = WINDOW - LONGEST_COPY;
const FIRST_COPY_TOKEN: usize = 256;
const TOKENS: usize = FIRST_COPY_TOKEN + LONGEST_COPY - SHORTEST_COPY + 1;
/// The coder's interval lies within four of these.
const QUARTER: u64 = 1 << 15;
const PRECISION: usize = 17;
/// Earlier places that are compared in looking for a copy.
const TRIES: usize = 64;

/// Shares of an interval. Choice `n` has those from `self.0[n + 1]` up to `self.0[n]`.
struct Shares(Vec<u64>);

impl Shares {
    fn of(weights: impl DoubleEndedIterator<Item = u64>) -> Self {
        let mut bounds = vec![0];
        for weight in weights.rev() {
            bounds.push(bounds[bounds.len() - 1] + weight);
        }
        bounds.reverse();
        Self(bounds)
    }

    fn of_distances() -> Self {
        Self::of((1..=WINDOW as u64).map(|distance| 10_000 / (200 + distance)))
    }

    fn total(&self) -> u64 {
        self.0[0]
    }

    fn weight(&self, choice: usize) -> u64 {
        self.0[choice] - self.0[choice + 1]
    }
}

/// The tokens, the commonest first, and their shares.
struct TokenModel {
    ranked: Vec<usize>,
    shares: Shares,
}

impl TokenModel {
    fn new() -> Self {
        Self { ranked: (0..TOKENS).collect(), shares: Shares::of((0..TOKENS).map(|_| 1)) }
    }

    fn count(&mut self, rank: usize) {
        if self.shares.total() >= QUARTER - 1 {
            self.shares = Shares::of((0..TOKENS).map(|rank| self.shares.weight(rank).div_ceil(2)));
        }
        let mut first = rank;
        while first > 0 && self.shares.weight(first - 1) == self.shares.weight(rank) {
            first -= 1;
        }
        self.ranked.swap(first, rank);
        for bound in &mut self.shares.0[..=first] {
            *bound += 1;
        }
    }
}

struct Interval(Range<u64>);

impl Interval {
    fn new() -> Self {
        Self(0..4 * QUARTER)
    }

    fn choose(&mut self, shares: &Shares, choice: usize) {
        let Range { start, end } = self.0;
        let bound = |index: usize| start + (end - start) * shares.0[index] / shares.total();
        self.0 = bound(choice + 1)..bound(choice);
    }

    /// If it lies within the lower, upper or middle half, stretches that half to the whole, and
    /// returns where the half started.
    fn stretch(&mut self) -> Option<u64> {
        let Range { start, end } = self.0;
        let holds_it = |&half: &u64| half <= start && end <= half + 2 * QUARTER;
        let half = [0, 2 * QUARTER, QUARTER].into_iter().find(holds_it)?;
        self.0 = 2 * (start - half)..2 * (end - half);
        Some(half)
    }
}

struct TokenReader<'a> {
    packed: &'a [u8],
    bits_read: usize,
    interval: Interval,
    /// Always within the interval.
    code: u64,
}

impl TokenReader<'_> {
    fn shift_in(&mut self) {
        let byte = self.packed.get(self.bits_read / 8).unwrap_or(&0);
        self.code = 2 * self.code + u64::from(byte >> (7 - self.bits_read % 8) & 1);
        self.bits_read += 1;
    }

    fn read(&mut self, shares: &Shares) -> usize {
        let Range { start, end } = self.interval.0;
        let share = ((self.code - start + 1) * shares.total() - 1) / (end - start);
        let choice = shares.0.partition_point(|&bound| bound > share) - 1;
        self.interval.choose(shares, choice);
        while let Some(half) = self.interval.stretch() {
            self.code -= half;
            self.shift_in();
        }
        choice
    }
}

/// The first `size` bytes that `packed` stands for, unless it ends before them.
pub fn unpack(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut reader = TokenReader { packed, bits_read: 0, interval: Interval::new(), code: 0 };
    for _ in 0..PRECISION {
        reader.shift_in();
    }
    let distances = Shares::of_distances();
    let mut model = TokenModel::new();
    let mut bytes = [&[0; WINDOW - REACH][..], &[b' '; REACH]].concat();
    while bytes.len() < WINDOW + size {
        if reader.bits_read > 8 * packed.len() + 2 * PRECISION {
            return None;
        }
        let rank = reader.read(&model.shares);
        let token = model.ranked[rank];
        model.count(rank);
        if let Ok(byte) = u8::try_from(token) {
            bytes.push(byte);
            continue;
        }
        let distance = reader.read(&distances) + 1;
        for _ in 0..token - FIRST_COPY_TOKEN + SHORTEST_COPY {
            bytes.push(bytes[bytes.len() - distance]);
        }
    }
    Some(bytes[WINDOW..][..size].into())
}

struct TokenWriter {
    packed: Vec<u8>,
    bits_written: usize,
    interval: Interval,
    /// Bits that will each be the opposite of the next that is settled.
    unsettled: usize,
}

impl TokenWriter {
    fn settle(&mut self, bit: bool) {
        for bit in [bit].into_iter().chain(std::iter::repeat_n(!bit, self.unsettled)) {
            self.packed.resize(self.bits_written / 8 + 1, 0);
            self.packed[self.bits_written / 8] |= u8::from(bit) << (7 - self.bits_written % 8);
            self.bits_written += 1;
        }
        self.unsettled = 0;
    }

    fn write(&mut self, shares: &Shares, choice: usize) {
        self.interval.choose(shares, choice);
        while let Some(half) = self.interval.stretch() {
            match half {
                QUARTER => self.unsettled += 1,
                _ => self.settle(half != 0),
            }
        }
    }

    fn write_token(&mut self, model: &mut TokenModel, token: usize) {
        let rank = model.ranked.iter().position(|&ranked| ranked == token);
        let rank = rank.expect("every token has a rank");
        self.write(&model.shares, rank);
        model.count(rank);
    }
}

pub fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut writer = TokenWriter {
        packed: Vec::new(),
        bits_written: 0,
        interval: Interval::new(),
        unsettled: 0,
    };
    let distances = Shares::of_distances();
    let mut model = TokenModel::new();
    let earlier = earlier_places(bytes);
    let mut at = 0;
    while at < bytes.len() {
        let (length, from) = longest_copy(bytes, &earlier, at);
        if length < SHORTEST_COPY {
            writer.write_token(&mut model, bytes[at].into());
            at += 1;
        } else {
            writer.write_token(&mut model, FIRST_COPY_TOKEN + length - SHORTEST_COPY);
            writer.write(&distances, at - from - 1);
            at += length;
        }
    }
    writer.unsettled += 1;
    writer.settle(writer.interval.0.start >= QUARTER);
    writer.packed
}

/// For each place, the last one before it that starts with the same two bytes.
fn earlier_places(bytes: &[u8]) -> Vec<Option<u32>> {
    let mut last = vec![None; 1 << 16];
    let pairs = bytes.windows(2).map(|pair| usize::from(u16::from_le_bytes([pair[0], pair[1]])));
    pairs.zip(0..).map(|(pair, at)| last[pair].replace(at)).chain([None]).collect()
}

/// The length and the source of the best copy for the bytes from `at`.
fn longest_copy(bytes: &[u8], earlier: &[Option<u32>], at: usize) -> (usize, usize) {
    let wanted = &bytes[at..bytes.len().min(at + LONGEST_COPY)];
    let sources = std::iter::successors(earlier[at], |&from| earlier[from as usize]);
    let mut best = (0, 0);
    for from in sources.map(|from| from as usize).take(TRIES) {
        if at - from > REACH || best.0 == wanted.len() {
            break;
        }
        let length = wanted.iter().zip(&bytes[from..]).take_while(|(a, b)| a == b).count();
        if length > best.0 {
            best = (length, from);
        }
    }
    best
}
