//! Neighbours that belong together: those that share words, and those that make up their heading.

use super::alternatives::differ_only_in_values;
use super::footprint::target;
use super::source::Source;
use super::title::FEWEST_UNDER_A_VERB;
use super::words::{End, Meaning, meaning, names_buttons, shared_words, words_at};
use super::{FoldKind, FoldedRow, Section};
use foldhash::{HashMap, HashMapExt};
use std::cell::LazyCell;
use std::ops::Range;

/// The fewest cheats that are worth a row if they lie together in memory.
const SHORT: usize = 4;
/// The fewest that are worth a row wherever they lie.
const LONG: usize = 8;
/// Bytes between two cheats' addresses, up to which they are taken for parts of one table.
const NEAR: u32 = 0x400;
/// The most words that are compared at one end of titles.
const MOST_WORDS: usize = 4;

/// The rows of `section`, with each run as one.
pub fn find(source: &Source, section: &Section) -> Vec<FoldedRow> {
    let under_heading =
        LazyCell::new(|| section.subject().map(|_| section.count_without_totals(source)));
    let mut rows = Vec::new();
    for neighbours in section.rows.chunk_by(|one, next| can_share_a_row(source, one, next)) {
        if neighbours.len() < SHORT {
            rows.extend_from_slice(neighbours);
            continue;
        }
        let start = neighbours[0].first();
        let stretch = Stretch::new(source, start..start + neighbours.len());
        if under_heading.is_some_and(|count| stretch.is_one_list(count)) {
            rows.push(FoldedRow::new(FoldKind::AnyOf, start..start + neighbours.len()));
            continue;
        }
        let mut at = 0;
        while at < neighbours.len() {
            let length = stretch.run_at(at).unwrap_or(1);
            let kind = if length == 1 { FoldKind::Single } else { FoldKind::AnyOf };
            rows.push(FoldedRow::new(kind, start + at..start + at + length));
            at += length;
        }
    }
    rows
}

fn can_share_a_row(source: &Source, one: &FoldedRow, next: &FoldedRow) -> bool {
    is_free(source, one)
        && is_free(source, next)
        && source.are_compatible(one.first(), next.first())
}

fn is_free(source: &Source, row: &FoldedRow) -> bool {
    row.kind == FoldKind::Single && row.owner.is_none() && !source.is_exclusive(row.first())
}

/// Cheats that could all be values of one.
struct Stretch<'a> {
    titles: Vec<&'a str>,
    /// How each compares with the one before.
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Default)]
struct Step {
    /// How many words the two titles share at each [`End`].
    shared_words: [usize; 2],
    /// It lies near, or as far on as its neighbour did.
    is_near: bool,
    /// It stores something else in the same place.
    is_rival: bool,
    /// Only one of the two has buttons to press.
    changes_kind: bool,
    /// The last cheat before it that has its title.
    namesake: Option<usize>,
}

impl<'a> Stretch<'a> {
    fn new(source: &Source<'a>, cheats: Range<usize>) -> Self {
        let lines: Vec<_> = cheats.clone().map(|entry| source.lines(entry)).collect();
        let titles: Vec<_> = cheats.map(|entry| source.title(entry)).collect();
        let targets: Vec<_> = lines.iter().map(|lines| target(lines)).collect();
        let distances: Vec<_> = targets.windows(2).map(|pair| pair[1].abs_diff(pair[0])).collect();
        // Buttons take a line to test them.
        let has_buttons: Vec<_> =
            titles.iter().map(|title| lines[0].len() > 1 && names_buttons(title)).collect();
        let mut places = HashMap::with_capacity(titles.len());
        places.insert(titles[0], 0);
        let mut steps = vec![Step::default()];
        for (at, distance) in distances.iter().enumerate() {
            let before = at.checked_sub(1).map(|before| &distances[before]);
            let is_regular = before == Some(distance) || distances.get(at + 1) == Some(distance);
            steps.push(Step {
                shared_words: [End::Start, End::End]
                    .map(|end| shared_words(titles[at], titles[at + 1], end)),
                is_near: *distance <= NEAR || is_regular,
                is_rival: lines[at] != lines[at + 1]
                    && differ_only_in_values(lines[at], lines[at + 1]),
                changes_kind: has_buttons[at] != has_buttons[at + 1],
                namesake: places.insert(titles[at + 1], at + 1),
            });
        }
        Self { titles, steps }
    }

    /// Whether it is the list that a heading over `count` cheats names: most of them, mostly in one
    /// table, and not several lists with names of their own.
    fn is_one_list(&self, count: usize) -> bool {
        let length = self.titles.len();
        let is_most = length >= count || length >= LONG && 4 * length >= 3 * count;
        let breaks = self.steps[1..].iter().filter(|step| !step.is_near || step.is_rival).count();
        is_most && LONG * breaks < length && self.first_of_several(0, LONG).is_none()
    }

    /// How many cheats from `at` share words that name them.
    fn run_at(&self, at: usize) -> Option<usize> {
        if let Some(length) = self.first_of_several(at, SHORT) {
            return Some(length);
        }
        ends_and_counts().filter_map(|(end, count)| self.named_run(at, end, count)).max()
    }

    /// The run from `at`, if another follows that shares as many words, and both have `fewest` cheats.
    /// "Car 1 ..." and "Car 2 ..." are two lists, and not one of "Car".
    fn first_of_several(&self, at: usize, fewest: usize) -> Option<usize> {
        ends_and_counts().find_map(|(end, count)| {
            let length = self.named_run(at, end, count).filter(|&length| length >= fewest)?;
            self.named_run(at + length, end, count).filter(|&next| next >= fewest)?;
            Some(length)
        })
    }

    /// How many titles from `at` share `count` words at one `end`, if that is worth a row.
    fn named_run(&self, at: usize, end: End, count: usize) -> Option<usize> {
        let goes_on = |&next: &usize| {
            let step = self.steps[next];
            step.shared_words[end as usize] >= count
                && step.namesake < Some(at)
                && step.is_rival == self.steps[at + 1].is_rival
                && !step.changes_kind
        };
        let followers = (at + 1..self.titles.len()).take_while(goes_on);
        followers.clone().nth(SHORT - 2)?;
        let is_together = self.steps[at + 1..at + SHORT].iter().all(|step| step.is_near);
        let fewest = match meaning(words_at(self.titles[at], end, count)?) {
            Meaning::Nothing => return None,
            Meaning::Verb => FEWEST_UNDER_A_VERB,
            Meaning::Subject if is_together => SHORT,
            Meaning::Subject => LONG,
        };
        Some(1 + followers.count()).filter(|&length| length >= fewest)
    }
}

/// The ways in which titles may share words, from the most words to the fewest.
fn ends_and_counts() -> impl Iterator<Item = (End, usize)> {
    (1..=MOST_WORDS).rev().flat_map(|count| [(End::Start, count), (End::End, count)])
}
