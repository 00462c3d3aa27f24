//! Turning runs of cheats that differ in one value into one cheat with a map.

use crate::lists::references::Names;
use ps2cheat_blob::{Cheat, Entry, Game, Item, MapEntry, Origin, Parameter, Values};
use ps2cheat_engine::{Action, Line, Placement, Reference, Word, codes};
use std::collections::HashMap;

/// The fewest cheats that are worth a map.
const SMALLEST_FAMILY: usize = 3;

/// A word of a cheat.
type Slot = (usize, Word);

/// Folds every family of `game`, and returns how many cheats were in them.
///
/// A family's cheats write different values to the same places, so only one of them could ever take
/// effect: nothing that the player could choose is lost.
pub fn fold(game: &mut Game) -> usize {
    if game.bound_by_needs().contains(&true) {
        return 0;
    }
    let entries = std::mem::take(&mut game.entries);
    let mut names = Names::new(&game.parameters);
    let mut maps = HashMap::new();
    let mut at = 0;
    let mut folded = 0;
    while at < entries.len() {
        let Some((slots, family)) = family(&entries[at..]) else {
            game.entries.push(entries[at].clone());
            at += 1;
            continue;
        };
        let fills_its_group =
            entries.get(at + family.len()).is_none_or(|next| next.depth < family[0].depth);
        let group =
            game.entries.last().filter(|last| last.depth < family[0].depth && fills_its_group);
        let (title, labels) = name(family, group);
        let values: Vec<_> = family.iter().map(|entry| word(lines(entry), slots[0])).collect();
        let differing = values.iter().fold(0, |bits, value| bits | value ^ values[0]);
        let mask = u32::MAX >> (differing.leading_zeros() / 8 * 8);
        let map: Vec<_> = values.iter().map(|value| value & mask).zip(labels).collect();
        let parameter = *maps.entry(map).or_insert_with_key(|map| {
            let entries =
                map.iter().map(|(value, label)| MapEntry { value: *value, label: label.clone() });
            let values = Values::Map(entries.collect());
            game.parameters.push(Parameter::new(names.for_title(&title), values));
            game.parameters.len() - 1
        });
        let mut cheat = Cheat { lines: lines(&family[0]).into(), ..Cheat::default() };
        for (line, word) in slots {
            let Line { first, second } = &mut cheat.lines[line];
            *if word == Word::First { first } else { second } &= !mask;
            cheat.references.push(Reference {
                line,
                word,
                parameter,
                column: 0,
                placement: Placement::LowBytes,
            });
        }
        game.entries.push(Entry { title, item: Item::Cheat(cheat), ..family[0].clone() });
        at += family.len();
        folded += family.len();
    }
    folded
}

/// The lines of a cheat that can be folded, or none.
fn lines(entry: &Entry) -> &[Line] {
    let is_plain = |cheat: &&Cheat| {
        cheat.fault.is_none()
            && cheat.references.is_empty()
            && !cheat.enables
            && cheat.origin == Origin::Titled
            && cheat.pcsx2_lines.is_empty()
    };
    entry.cheat().filter(is_plain).map_or(&[], |cheat| &cheat.lines)
}

fn word(lines: &[Line], (line, word): Slot) -> u32 {
    if word == Word::First { lines[line].first } else { lines[line].second }
}

/// The words in which `other` differs from `first`, if it could stand in the same family.
fn differences(first: &Entry, other: &Entry) -> Option<Vec<Slot>> {
    let one = lines(first);
    let two = lines(other);
    let alike =
        (first.depth, &first.note, &first.author) == (other.depth, &other.note, &other.author);
    let slots = (0..one.len()).flat_map(|line| [(line, Word::First), (line, Word::Second)]);
    (alike && !one.is_empty() && one.len() == two.len())
        .then(|| slots.filter(|&slot| word(one, slot) != word(two, slot)).collect())
}

/// The family that `entries` start with, and the words that hold its value.
fn family(entries: &[Entry]) -> Option<(Vec<Slot>, &[Entry])> {
    let first = &entries[0];
    let slots = differences(first, entries.get(1)?).filter(|slots| !slots.is_empty())?;
    let mut value_slots = codes(lines(first)).filter_map(|code| match code.action {
        Ok(Action::Store { .. } | Action::StoreOnce { .. } | Action::PointerStore { .. }) => {
            Some((code.lines.start, Word::Second))
        }
        Ok(Action::Series(_)) => Some((code.lines.start + 1, Word::First)),
        _ => None,
    });
    if !slots.iter().all(|slot| value_slots.any(|value| value == *slot)) {
        return None;
    }
    let belongs = |entry: &&Entry| {
        let is_uniform =
            || slots.iter().all(|&slot| word(lines(entry), slot) == word(lines(entry), slots[0]));
        differences(first, entry)
            .is_some_and(|own| (own.is_empty() || own == slots) && is_uniform())
    };
    let family = &entries[..entries.iter().take_while(belongs).count()];
    (family.len() >= SMALLEST_FAMILY).then_some((slots, family))
}

/// A title for the family, and a label for each cheat: its title less the words that all start with.
fn name(family: &[Entry], group: Option<&Entry>) -> (String, Vec<String>) {
    const BREAKS: [char; 3] = [' ', '-', ':'];
    let first = &family[0].title;
    let everywhere = |test: &dyn Fn(&str) -> bool| family.iter().all(|entry| test(&entry.title));
    let starts = first.rmatch_indices(BREAKS).map(|(at, _)| &first[..=at]);
    let is_shared =
        |start: &&str| everywhere(&|title| title.len() > start.len() && title.starts_with(start));
    let start = starts.clone().find(is_shared).unwrap_or_default();
    let mut ends = first.match_indices(BREAKS).map(|(at, _)| &first[at..]);
    let is_shared = |end: &&str| everywhere(&|title| title[start.len()..].ends_with(end));
    let shared = format!("{start}{}", ends.find(is_shared).unwrap_or_default());
    let shared = shared.split_whitespace().collect::<Vec<_>>().join(" ");
    let labels: Vec<_> = family.iter().map(|entry| entry.title[start.len()..].to_owned()).collect();
    let title = match (shared.trim_matches(BREAKS), group) {
        ("", Some(group)) => group.title.trim_end_matches(" Codes").into(),
        ("", None) => format!("{}, {}, ...", labels[0], labels[1]),
        (shared, _) => shared.into(),
    };
    (title, labels)
}
