//! Sections that repeat the same cheats for each character, player or garage.

use super::naming::{self, FamilyName, subject};
use super::source::Source;
use super::words::{Meaning, meaning};
use super::{FoldKind, FoldedRow, Heading, Section, footprint, runs};
use foldhash::{HashMap, HashMapExt, HashSet};

/// The fewest blocks that are worth joining.
const FEWEST_BLOCKS: usize = 3;
/// How many sections on a block may repeat. Each character may have several.
const LONGEST_PERIOD: usize = 8;
/// The share of their cheats that two blocks have in common at least, in tenths.
const LIKENESS: usize = 6;

/// A cheat's title, and how often that came before it in its section.
type Key<'a> = (&'a str, usize);

/// Makes one section of each set of blocks, where that saves rows and changes nothing that runs.
pub fn join(source: &Source, sections: Vec<Section>) -> Vec<Section> {
    let depth = |section: &Section| {
        let heading = section.heading.as_ref()?;
        let is_block =
            heading.is_plain && !section.rows.is_empty() && !source.is_exclusive(heading.entry);
        is_block.then_some(source.list.entries[heading.entry].depth)
    };
    let are_siblings =
        |one: &Section, next: &Section| depth(one).is_some() && depth(one) == depth(next);
    let lengths: Vec<_> = sections.chunk_by(are_siblings).map(<[_]>::len).collect();
    let mut rest = sections.into_iter();
    let mut joined = Vec::new();
    for length in lengths {
        let mut siblings: Vec<_> = rest.by_ref().take(length).collect();
        if length >= FEWEST_BLOCKS {
            join_siblings(source, &mut siblings);
        }
        joined.extend(siblings);
    }
    joined
}

fn title(section: &Section) -> &str {
    section.heading.as_ref().map_or("", |heading| &heading.title)
}

fn join_siblings(source: &Source, sections: &mut Vec<Section>) {
    let owners = owners(sections);
    let names: Vec<_> = sections.iter().map(|section| subject(title(section)).to_owned()).collect();
    let mut is_joined = vec![false; sections.len()];
    for set in sets(source, sections).into_iter().filter(|set| set.len() >= FEWEST_BLOCKS) {
        let are_namesakes = set.iter().all(|&block| names[block] == names[set[0]]);
        let name = |&block: &usize| &names[if are_namesakes { owners[block] } else { block }];
        let own_names: Vec<_> = set.iter().map(name).map(String::as_str).collect();
        if own_names.iter().collect::<HashSet<_>>().len() < set.len() {
            continue;
        }
        let FamilyName { title: shared_title, labels } = naming::blocks(&own_names);
        let rows = transposed(source, sections, &set, &labels);
        let apart = set.iter().map(|&block| runs::find(source, &sections[block]).len() + 1);
        let odd = rows.iter().filter(|row| row.owner.is_some()).count();
        let is_better = rows.len() + 1 < apart.sum() && 2 * odd <= rows.len();
        if !is_better || !have_names(source, &rows) || !keeps_effect(source, sections, &set, &rows)
        {
            continue;
        }
        for &block in &set {
            sections[block].rows.clear();
            is_joined[block] = true;
        }
        let first = &mut sections[set[0]];
        first.rows = rows;
        if let Some(Heading { title, .. }) = &mut first.heading
            && !are_namesakes
        {
            *title = shared_title;
        }
    }
    // A heading that repeats was told from the others by a block above it, which is now gone.
    for (index, section) in sections.iter_mut().enumerate() {
        let mut above = (index.saturating_sub(LONGEST_PERIOD)..index).rev().chain([owners[index]]);
        if let Some(heading) = &mut section.heading
            && !is_joined[index]
            && owners[index] != index
            && let Some(block) = above.find(|&other| is_joined[other] && owners[other] == other)
        {
            heading.title = format!("{}: {}", names[block], heading.title);
        }
    }
    sections.retain(|section| !section.rows.is_empty());
}

/// Whether the titles of most `rows` say something. Over "P1" and "P2", the headings are the better names.
fn have_names(source: &Source, rows: &[FoldedRow]) -> bool {
    let is_named = |row: &&FoldedRow| meaning(source.title(row.first())) > Meaning::Nothing;
    rows.iter().filter(is_named).nth(rows.len() / 2).is_some()
}

/// For each section, the last up to it whose heading does not repeat.
fn owners(sections: &[Section]) -> Vec<usize> {
    let mut counts = HashMap::<_, usize>::default();
    for section in sections {
        *counts.entry(title(section)).or_default() += 1;
    }
    let mut owners = Vec::new();
    let mut owner = None;
    for (index, section) in sections.iter().enumerate() {
        if counts[title(section)] < FEWEST_BLOCKS {
            owner = Some(index);
        }
        owners.push(owner.unwrap_or(index));
    }
    owners
}

fn keys<'a>(source: &Source<'a>, section: &Section) -> Vec<Key<'a>> {
    let mut counts = HashMap::<_, usize>::with_capacity(section.rows.len());
    let mut keys = Vec::with_capacity(section.rows.len());
    for row in &section.rows {
        let title = source.title(row.first());
        let count = counts.entry(title).or_default();
        keys.push((title, *count));
        *count += 1;
    }
    keys
}

/// The sections that have much the same cheats, in sets.
fn sets(source: &Source, sections: &[Section]) -> Vec<Vec<usize>> {
    let keys: Vec<HashSet<_>> =
        sections.iter().map(|s| keys(source, s).into_iter().collect()).collect();
    let are_alike = |one: usize, other: usize| {
        let larger = keys[one].len().max(keys[other].len());
        10 * keys[one].intersection(&keys[other]).count() >= LIKENESS * larger
    };
    let mut sets = Vec::<Vec<usize>>::new();
    let mut set_of = Vec::new();
    for index in 0..sections.len() {
        let mut earlier = (index.saturating_sub(LONGEST_PERIOD)..index).rev();
        let set = earlier.find(|&other| are_alike(other, index)).map_or(sets.len(), |o| set_of[o]);
        if set == sets.len() {
            sets.push(Vec::new());
        }
        sets[set].push(index);
        set_of.push(set);
    }
    sets
}

/// A row for each cheat that the blocks of `set` share, and one for each that they do not.
fn transposed(
    source: &Source,
    sections: &[Section],
    set: &[usize],
    labels: &[String],
) -> Vec<FoldedRow> {
    struct Column<'a> {
        /// Where it goes: after which cheat of the first block.
        place: usize,
        members: Vec<(&'a FoldedRow, &'a String)>,
    }
    let mut columns = Vec::<Column>::new();
    let mut by_key = HashMap::default();
    for (&block, label) in set.iter().zip(labels) {
        let mut place = 0;
        for (row, key) in sections[block].rows.iter().zip(keys(source, &sections[block])) {
            let index = *by_key.entry(key).or_insert_with(|| {
                let place = if block == set[0] { columns.len() } else { place };
                columns.push(Column { place, members: Vec::new() });
                columns.len() - 1
            });
            place = columns[index].place;
            columns[index].members.push((row, label));
        }
    }
    columns.sort_by_key(|column| column.place);

    columns.iter().flat_map(|column| column_rows(source, &column.members)).collect()
}

/// One row for those `members` that are like the middle one, and a row for each that is odd.
fn column_rows(source: &Source, members: &[(&FoldedRow, &String)]) -> Vec<FoldedRow> {
    let (model, _) = members[members.len() / 2];
    let is_usual = |(row, _): &&(&FoldedRow, &String)| {
        row.kind == FoldKind::Single && source.are_compatible(model.first(), row.first())
    };
    let (mut usual, mut odd): (Vec<(_, _)>, Vec<(_, _)>) = members.iter().partition(is_usual);
    let mut rows = Vec::new();
    if usual.len() > 1 {
        let labels = usual.iter().map(|(_, label)| String::clone(label)).collect();
        rows.push(FoldedRow::new(
            FoldKind::Across(labels),
            usual.iter().map(|(row, _)| row.first()),
        ));
    } else {
        odd.append(&mut usual);
        odd.sort_by_key(|(row, _)| row.first());
    }
    for (row, label) in odd {
        rows.push(FoldedRow { owner: Some(label.clone()), ..row.clone() });
    }
    rows
}

/// Whether `rows`, in the place of the first block of `set`, do what the blocks did where they stood.
fn keeps_effect(source: &Source, sections: &[Section], set: &[usize], rows: &[FoldedRow]) -> bool {
    let between = (set[0]..set[set.len() - 1]).filter(|index| set.binary_search(index).is_err());
    let passed = between.flat_map(|index| &sections[index].rows);
    let order: Vec<_> = rows.iter().chain(passed).flat_map(|row| &row.members).copied().collect();
    footprint::may_run_in(source, &order)
}
