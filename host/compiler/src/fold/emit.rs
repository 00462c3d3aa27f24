//! Writing sections back as a list, with a name and a map for each family.

use super::naming::{self, FamilyName};
use super::source::Source;
use super::table::{FoldedCheat, tabulate};
use super::{FoldKind, FoldedRow, Heading, Section, title, words};
use crate::lists::references::Names;
use foldhash::HashMap;
use ps2cheat_list::{CheatList, Entry, Item, Parameter};

/// An entry of the folded list.
pub struct Planned {
    /// The entry that it is, or that it takes its place, note and author from.
    entry: usize,
    /// Its title, unless it keeps that entry's.
    title: Option<String>,
    family: Option<Box<Family>>,
}

struct Family {
    table: FoldedCheat,
    /// What its map is to be named after.
    subject: String,
    /// Whether it takes the place of its heading.
    is_raised: bool,
    /// The cheat that it does nothing without.
    trigger: Option<usize>,
}

pub fn plan(source: &Source, sections: &[Section]) -> Vec<Planned> {
    let mut planned = Vec::new();
    for section in sections {
        if let Some(heading) = &section.heading {
            let title = Some(heading.title.clone());
            planned.push(Planned { entry: heading.entry, title, family: None });
        }
        for (row, name) in section.rows.iter().zip(title::of_rows(source, section)) {
            let Some(folded) = name.and_then(|name| family(source, section, row, name)) else {
                planned.extend(singles(source, row));
                continue;
            };
            if folded.family.as_ref().is_some_and(|family| family.is_raised) {
                planned.pop();
            }
            planned.push(folded);
        }
    }
    planned
}

/// The cheats of a row that does not fold.
fn singles(source: &Source, row: &FoldedRow) -> impl Iterator<Item = Planned> {
    row.members.iter().enumerate().map(|(index, &entry)| {
        let owner = match &row.kind {
            FoldKind::Across(owners) => owners.get(index),
            _ => row.owner.as_ref(),
        };
        let title = owner.map(|owner| format!("{owner}: {}", source.title(entry)));
        Planned { entry, title, family: None }
    })
}

/// A `row` of `section` as one cheat.
fn family(
    source: &Source,
    section: &Section,
    row: &FoldedRow,
    name: FamilyName,
) -> Option<Planned> {
    let lines: Vec<_> = row.members.iter().map(|&member| source.lines(member)).collect();
    let table = tabulate(&lines, name.labels, row.kind != FoldKind::OneOf)?;
    let family = match (&row.kind, &section.heading) {
        (FoldKind::Across(_), Some(heading)) => {
            let subject = naming::of_block(&heading.title).into();
            Family { table, subject, is_raised: false, trigger: None }
        }
        (_, heading) => {
            let can_go =
                |heading: &Heading| heading.is_plain && !source.is_exclusive(heading.entry);
            let is_raised = section.rows.len() == 1
                && section.subject().is_some()
                && heading.as_ref().is_some_and(can_go);
            let trigger = source.trigger(row.first(), row.kind == FoldKind::OneOf);
            Family { table, subject: name.title.clone(), is_raised, trigger }
        }
    };
    Some(Planned { entry: row.first(), title: Some(name.title), family: Some(family.into()) })
}

/// Makes `list` the list that is `planned`, and returns how many cheats are now values.
pub fn apply(list: &mut CheatList, planned: Vec<Planned>) -> usize {
    let mut old: Vec<_> = std::mem::take(&mut list.entries).into_iter().map(Some).collect();
    let mut places = vec![0; old.len()];
    let mut maps = Maps { names: Names::new(&list.parameters), known: HashMap::default() };
    let mut folded = 0;
    list.entries.reserve_exact(planned.len());
    for Planned { entry: index, title, family } in planned {
        let mut entry: Entry = old[index].take().expect("an entry is planned once");
        if let Some(title) = title {
            entry.title = title;
        }
        if let (Some(family), Item::Cheat(cheat)) = (family, &mut entry.item) {
            let Family { table, subject, is_raised, trigger } = *family;
            folded += table.parameter.last_pick().0 as usize + 1;
            let parameter = maps.index(&mut list.parameters, table.parameter, &subject);
            cheat.lines = table.cheat.lines;
            cheat.references = table.cheat.references;
            for reference in &mut cheat.references {
                reference.parameter = parameter;
            }
            entry.depth -= u8::from(is_raised);
            if cheat.needs.is_empty() {
                cheat.needs.extend(trigger);
            }
        }
        places[index] = list.entries.len();
        list.entries.push(entry);
    }
    list.renumber_needs(|needed| places[needed]);
    folded
}

/// The maps that folding has made. Families that have the same values share one.
struct Maps {
    names: Names,
    /// Each without its name.
    known: HashMap<Parameter, usize>,
}

impl Maps {
    fn index(&mut self, parameters: &mut Vec<Parameter>, map: Parameter, subject: &str) -> usize {
        *self.known.entry(map).or_insert_with_key(|map| {
            // With a serial in its name, a map's first line would be read as the start of a game.
            let is_safe = |word: &&str| word.bytes().filter(u8::is_ascii_digit).count() < 3;
            let words: Vec<_> = words::words(subject).filter(is_safe).collect();
            parameters
                .push(Parameter { name: self.names.for_title(&words.join(" ")), ..map.clone() });
            parameters.len() - 1
        })
    }
}
