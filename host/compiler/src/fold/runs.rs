//! Neighbours that belong together, such as an inventory.

use super::footprint::target;
use super::naming::{End, has_words, words_at};
use super::source::Source;
use super::{FoldKind, FoldedRow, Section};
use foldhash::{HashMap, HashMapExt};
use std::ops::Range;

/// The fewest cheats that are worth a row if they have a name and lie together in memory.
const SHORTEST: usize = 4;
/// The fewest that shared words alone make a row.
const SHORTEST_SCATTERED: usize = 8;
/// The fewest that are worth a row which has no name but their first labels.
const SHORTEST_UNNAMED: usize = 16;
/// Bytes between two cheats' addresses, up to which they are taken for parts of one table.
const NEAR: u32 = 0x400;
/// The code type that changes single bits.
const BITWISE: u32 = 7;
/// The most words that are compared at one end of titles.
const MOST_WORDS: usize = 4;

/// The rows of `section`, with each run as one.
pub fn find(source: &Source, section: &Section) -> Vec<FoldedRow> {
    let is_free = |row: &FoldedRow| {
        row.kind == FoldKind::Single
            && row.owner.is_none()
            && !source.is_exclusive(row.entries.start)
    };
    let joins = |one: &FoldedRow, next: &FoldedRow| {
        is_free(one)
            && is_free(next)
            && source.are_compatible(one.entries.start, next.entries.start)
    };
    let mut rows = Vec::new();
    for stretch in section.rows.chunk_by(joins) {
        if stretch.len() < SHORTEST {
            rows.extend_from_slice(stretch);
            continue;
        }
        let start = stretch[0].entries.start;
        let stretch = Stretch::new(source, start..start + stretch.len());
        let under_heading = section.heading.as_ref().map(|_| section.rows.len());
        let mut at = 0;
        while at < stretch.titles.len() {
            let length = stretch.run_at(at, under_heading);
            let kind = if length == 1 { FoldKind::Single } else { FoldKind::AnyOf };
            rows.push(FoldedRow::new(kind, start + at..start + at + length));
            at += length;
        }
    }
    rows
}

/// Cheats that could all be values of one.
struct Stretch<'a> {
    titles: Vec<&'a str>,
    /// How each compares with the one before.
    steps: Vec<Stride>,
}

#[derive(Clone, Copy, Default)]
struct Stride {
    /// It lies near, or as far on as its neighbour did.
    is_near: bool,
    /// It does the same to another place, or to another bit.
    is_like: bool,
    /// It stores something else in the same place.
    is_rival: bool,
    /// The last cheat before it that has its title.
    namesake: Option<usize>,
}

impl<'a> Stretch<'a> {
    fn new(source: &Source<'a>, cheats: Range<usize>) -> Self {
        let targets: Vec<_> = cheats.clone().map(|entry| target(source.lines(entry))).collect();
        let distances: Vec<_> = targets.windows(2).map(|pair| pair[1].abs_diff(pair[0])).collect();
        let titles: Vec<_> = cheats.clone().map(|entry| source.title(entry)).collect();
        let mut places = HashMap::with_capacity(titles.len());
        places.insert(titles[0], 0);
        let mut steps = vec![Stride::default()];
        for (at, distance) in distances.iter().enumerate() {
            let before = at.checked_sub(1).map(|before| &distances[before]);
            let is_regular = before == Some(distance) || distances.get(at + 1) == Some(distance);
            let lines = source.lines(cheats.start + at);
            let mut pairs = lines.iter().zip(source.lines(cheats.start + at + 1));
            let sets_bits = lines.iter().any(|line| line.first >> 28 == BITWISE);
            let is_like = sets_bits
                || pairs.any(|(one, next)| one.first != next.first && one.second == next.second);
            let is_near = *distance <= NEAR || is_regular;
            let namesake = places.insert(titles[at + 1], at + 1);
            steps.push(Stride { is_near, is_like, is_rival: *distance == 0 && !is_like, namesake });
        }
        Self { titles, steps }
    }

    /// How many cheats from `at` make one row. `under_heading` counts the rows of their heading.
    fn run_at(&self, at: usize, under_heading: Option<usize>) -> usize {
        let by_words = self.by_words(at, End::Start).max(self.by_words(at, End::End));
        // One table in memory may still be several lists to the player.
        if by_words >= SHORTEST_SCATTERED && self.starts_named_run(at + by_words) {
            return by_words;
        }
        let rest = self.titles.len() - at;
        if under_heading == Some(rest)
            && self.while_steps(at, |step| step.is_near && !step.is_rival) == rest
        {
            return rest;
        }
        let in_table = self.while_steps(at, |step| step.is_near && step.is_like);
        let is_bulk = under_heading.is_some_and(|rows| 2 * in_table > rows);
        let shortest = if is_bulk { SHORTEST_SCATTERED } else { SHORTEST_UNNAMED };
        // Shared words are the better name, unless they leave much out.
        if in_table >= shortest && (by_words < SHORTEST_SCATTERED || is_bulk && in_table > by_words)
        {
            return in_table.max(by_words);
        }
        by_words
    }

    /// How many cheats from `at` have steps that pass `test`.
    fn while_steps(&self, at: usize, test: impl Fn(Stride) -> bool) -> usize {
        self.length(at, |next| test(self.steps[next]))
    }

    fn starts_named_run(&self, at: usize) -> bool {
        let is_long = |end| self.sharing(at, end, 1, SHORTEST_SCATTERED) >= SHORTEST_SCATTERED;
        at < self.titles.len() && (is_long(End::Start) || is_long(End::End))
    }

    /// The run from `at` whose titles share words at one `end`: as many words as the next run shares too.
    fn by_words(&self, at: usize, end: End) -> usize {
        let mut length = 1;
        for count in (1..=MOST_WORDS).rev() {
            length = self.sharing(at, end, count, usize::MAX);
            let next = at + length;
            let has_sibling = next < self.titles.len()
                && self.sharing(next, end, count, SHORTEST_SCATTERED) >= SHORTEST_SCATTERED;
            if length >= SHORTEST_SCATTERED && has_sibling {
                break;
            }
        }
        if length >= SHORTEST_SCATTERED {
            return length;
        }
        let near =
            length.min(self.length(at, |next| next < at + length && self.steps[next].is_near));
        if near >= SHORTEST { near } else { 1 }
    }

    /// How many titles from `at`, up to `limit`, have the same `count` words at one `end`.
    fn sharing(&self, at: usize, end: End, count: usize, limit: usize) -> usize {
        let Some(words) = words_at(self.titles[at], end, count) else { return 1 };
        self.length(at, |next| next - at < limit && has_words(self.titles[next], end, words))
    }

    /// How many cheats from `at` pass a test, up to the first whose title comes again.
    fn length(&self, at: usize, goes_on: impl Fn(usize) -> bool) -> usize {
        let is_in_run = |&next: &usize| self.steps[next].namesake < Some(at) && goes_on(next);
        1 + (at + 1..self.titles.len()).take_while(is_in_run).count()
    }
}
