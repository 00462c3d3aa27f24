//! Finding saved choices again, in lists that may have changed since.

use super::print::{SEED, hash, mix, mix_line, prints};
use super::{EntryId, List, by_lines};
use crate::save::{Print, SavedChoice, SavedPick};
use alloc::vec::Vec;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_engine::Line;
use ps2cheat_list::{MapEntry, NumberKind, NumberRange, Parameter, Pick, Values};

/// What a cheat has in common with a saved one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    Everything,
    TitleAndLines,
    GroupsAndTitle,
    Lines,
}

impl Likeness {
    const SUREST_FIRST: [Self; 4] =
        [Self::Everything, Self::TitleAndLines, Self::GroupsAndTitle, Self::Lines];

    /// A hash of the parts of `print` that must agree.
    fn key(self, print: Print) -> u32 {
        let parts: &[u32] = match self {
            Self::Everything => &[print.groups, print.title, print.lines],
            Self::TitleAndLines => &[print.title, print.lines],
            Self::GroupsAndTitle => &[print.groups, print.title],
            Self::Lines => &[print.lines],
        };
        parts.iter().copied().fold(SEED, mix)
    }
}

/// A saved choice that was found.
pub struct Recalled {
    pub cheat: EntryId,
    pub picks: Vec<Pick>,
    pub switch: Buttons,
}

/// A usable cheat of today's lists.
pub struct Candidate {
    pub id: EntryId,
    pub print: Print,
    /// Whether a saved choice has been found to be this one.
    is_taken: bool,
}

impl Candidate {
    fn is_free(&self, lists: &[List]) -> bool {
        !self.is_taken || lists[self.id.list].is_repeatable(self.id.entry)
    }
}

/// Takes from `saved` the choices that `lists` have a cheat for.
pub fn take_found(saved: &mut Vec<SavedChoice>, lists: &[List]) -> Vec<Recalled> {
    let mut recalled = Vec::new();
    if saved.is_empty() {
        return recalled;
    }
    let mut candidates = candidates_in(lists);
    let namesakes = Index::new(Likeness::GroupsAndTitle, &candidates, saved);
    saved.retain(|choice| {
        let found = claim_value(choice, &namesakes, &mut candidates, lists);
        let is_lost = found.is_none();
        recalled.extend(found);
        is_lost
    });
    for likeness in Likeness::SUREST_FIRST {
        if saved.is_empty() {
            return recalled;
        }
        let index = Index::new(likeness, &candidates, saved);
        saved.retain(|choice| {
            let found = claim(choice, &index, &mut candidates, lists);
            let is_lost = found.is_none();
            recalled.extend(found.into_iter().flat_map(|found| parts(found, lists)));
            is_lost
        });
    }
    if !saved.is_empty() {
        recalled.extend(by_lines::take_found(saved, &candidates, lists));
    }
    recalled
}

fn candidates_in(lists: &[List]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (number, list) in lists.iter().enumerate() {
        let prints = prints(list);
        for (entry, cheat) in list.cheats() {
            if cheat.fault.is_none() {
                let id = EntryId { list: number, entry };
                candidates.push(Candidate { id, print: prints[entry], is_taken: false });
            }
        }
        // Such a group may have been one cheat when the choice was saved.
        for (entry, group) in list.entries.iter().enumerate() {
            if group.item.goes_on_together() {
                let print = Print { lines: joined_lines(list, entry), ..prints[entry] };
                let id = EntryId { list: number, entry };
                candidates.push(Candidate { id, print, is_taken: false });
            }
        }
    }
    candidates
}

/// The hash of a group's lines as one cheat would have them, with the stores for the game's start first.
fn joined_lines(list: &List, group: usize) -> u32 {
    let cheats = list.entries[list.members(group)].iter().filter_map(|entry| entry.cheat());
    let starts = |lines: &[Line]| lines.iter().take_while(|line| line.first >> 28 == 0xA).count();
    let halves = cheats.map(|cheat| cheat.lines.split_at(starts(&cheat.lines)));
    let once = halves.clone().flat_map(|(once, _)| once);
    once.chain(halves.flat_map(|(_, always)| always)).fold(SEED, mix_line)
}

/// A cheat that was found, or each cheat of a group that was.
fn parts(found: Recalled, lists: &[List]) -> Vec<Recalled> {
    let list = &lists[found.cheat.list];
    if list.entries[found.cheat.entry].cheat().is_some() {
        return alloc::vec![found];
    }
    let is_plain = |&entry: &usize| {
        let cheat = list.entries[entry].cheat();
        cheat.is_some_and(|cheat| cheat.fault.is_none() && cheat.references.is_empty())
    };
    let part = |entry| Recalled {
        cheat: EntryId { entry, ..found.cheat },
        picks: Vec::new(),
        switch: found.switch,
    };
    list.members(found.cheat.entry).filter(is_plain).map(part).collect()
}

/// The candidates that are like some saved choice in one way.
struct Index {
    likeness: Likeness,
    /// Each one's key and number, in order.
    rows: Vec<(u32, usize)>,
}

impl Index {
    fn new(likeness: Likeness, candidates: &[Candidate], saved: &[SavedChoice]) -> Self {
        let mut sought: Vec<_> = saved.iter().map(|choice| likeness.key(choice.print)).collect();
        sought.sort_unstable();
        let mut rows = Vec::new();
        for (number, candidate) in candidates.iter().enumerate() {
            let key = likeness.key(candidate.print);
            if sought.binary_search(&key).is_ok() {
                rows.push((key, number));
            }
        }
        rows.sort_unstable();
        Self { likeness, rows }
    }

    fn rows_like(&self, print: Print) -> &[(u32, usize)] {
        let wanted = self.likeness.key(print);
        let start = self.rows.partition_point(|&(key, _)| key < wanted);
        let end = self.rows.partition_point(|&(key, _)| key <= wanted);
        &self.rows[start..end]
    }
}

/// Finds, among its `namesakes`, the cheat that has the very value of a saved choice, and marks it as taken.
fn claim_value(
    choice: &SavedChoice,
    namesakes: &Index,
    candidates: &mut [Candidate],
    lists: &[List],
) -> Option<Recalled> {
    for &(_, number) in namesakes.rows_like(choice.print) {
        let candidate = &mut candidates[number];
        if candidate.is_free(lists)
            && let Some(pick) = by_lines::same_value(choice, candidate, lists)
        {
            candidate.is_taken = true;
            return Some(Recalled {
                cheat: candidate.id,
                picks: alloc::vec![pick],
                switch: choice.switch,
            });
        }
    }
    None
}

/// Finds the cheat and the values of a saved choice, and marks that cheat as taken.
fn claim(
    choice: &SavedChoice,
    index: &Index,
    candidates: &mut [Candidate],
    lists: &[List],
) -> Option<Recalled> {
    let rows = index.rows_like(choice.print);
    // Of several that merely resemble it, none is known to be the one.
    if index.likeness != Likeness::Everything && rows.len() > 1 {
        return None;
    }
    let &(_, number) = rows.iter().find(|&&(_, number)| candidates[number].is_free(lists))?;
    let cheat = candidates[number].id;

    let parameters = lists[cheat.list].parameters(cheat.entry);
    if parameters.len() != choice.picks.len() {
        return None;
    }
    let mut picks = Vec::new();
    for (parameter, &saved) in parameters.into_iter().zip(&choice.picks) {
        let pick = find_pick(parameter, saved)?;
        // Folding numbers its values anew each time, so there a number alone says nothing.
        let takes_several = lists[cheat.list].any_number_of(cheat.entry).is_some();
        let is_as_saved = choice.print.lines == candidates[number].print.lines;
        if takes_several && !is_as_saved && hash(SEED, &parameter.label(pick)) != saved.label {
            return None;
        }
        picks.push(pick);
    }
    candidates[number].is_taken = true;
    Some(Recalled { cheat, picks, switch: choice.switch })
}

fn find_pick(parameter: &Parameter, saved: SavedPick) -> Option<Pick> {
    match &parameter.values {
        Values::Map(entries) => find_map_entry(entries, saved),
        Values::Range(range) => {
            let pick = nearest_number(range, saved.value);
            (parameter.value(pick) == saved.value).then_some(pick)
        }
    }
}

/// The entry that has the saved label and value; failing that the label, failing that the value.
fn find_map_entry(entries: &[MapEntry], saved: SavedPick) -> Option<Pick> {
    let has_label = |entry: &MapEntry| hash(SEED, &entry.label) == saved.label;
    let has_value = |entry: &MapEntry| entry.value == saved.value;
    let position = (entries.iter().position(|entry| has_value(entry) && has_label(entry)))
        .or_else(|| entries.iter().position(has_label))
        .or_else(|| entries.iter().position(has_value))?;
    Some(Pick(position as u32))
}

fn nearest_number(range: &NumberRange, value: u32) -> Pick {
    let above_first = match range.kind {
        NumberKind::Integer => value.wrapping_sub(range.first as u32).into(),
        NumberKind::Float { .. } => {
            f64::from(f32::from_bits(value)) * range.scale() as f64 - range.first as f64
        }
    };
    Pick((above_first / range.step as f64 + 0.5) as u32).min(range.last)
}
