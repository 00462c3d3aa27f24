//! Finding a saved choice in the copy of its patch that another list has, whose comments cut it otherwise.

use super::SavedChoice;
use super::print::{SEED, mix_line, whole_lines};
use crate::{EntryId, Game};
use alloc::{collections::BTreeMap, vec::Vec};

/// The longest patch in which every run of lines is tried.
const LINE_LIMIT: usize = 1000;

/// For each of `choices`, the usable cheats and patches of `game` that it may be a part or a copy of.
pub fn find(choices: &[&SavedChoice], game: &Game) -> Vec<Vec<EntryId>> {
    let mut by_whole = BTreeMap::<_, Vec<_>>::new();
    // Files before version 3 have only the hash of a part.
    let mut by_part = BTreeMap::<_, Vec<_>>::new();
    for (place, choice) in choices.iter().enumerate().filter(|(_, choice)| choice.picks.is_empty())
    {
        match &choice.source {
            Some(source) => source
                .whole
                .into_iter()
                .for_each(|hash| by_whole.entry(hash).or_default().push(place)),
            None => by_part.entry(choice.print.lines).or_default().push(place),
        }
    }
    let mut found = alloc::vec![Vec::new(); choices.len()];
    for (number, list) in game.lists.iter().enumerate() {
        let is_plain = |&whole: &usize| {
            list.parts(whole).all(|(_, part)| part.fault.is_none() && part.references.is_empty())
        };
        for entry in list.wholes().filter(is_plain) {
            let mut note = |places: Option<&Vec<usize>>| {
                for &place in places.into_iter().flatten() {
                    found[place].push(EntryId { list: number, entry });
                }
            };
            note(by_whole.get(&whole_lines(list, entry)));
            if by_part.is_empty() || list.entries[entry].patch_kind().is_none() {
                continue;
            }
            let lines: Vec<_> =
                list.parts(entry).flat_map(|(_, part)| &part.lines).take(LINE_LIMIT).collect();
            for start in 0..lines.len() {
                let mut hash = SEED;
                for line in &lines[start..] {
                    hash = mix_line(hash, line);
                    note(by_part.get(&hash));
                }
            }
        }
    }
    found
}
