//! Writing sections back as a list, with a name and a map for each family.

use super::naming::{self, FamilyName, subject};
use super::source::Source;
use super::table::{FoldedCheat, tabulate};
use super::{FoldKind, FoldedRow, Heading, Section};
use crate::lists::references::Names;
use foldhash::HashMap;
use ps2cheat_list::{CheatList, Entry, Item, Parameter, Pick};

/// Fewer cheats than this say more as they are than under a title made of their first labels.
const FEWEST_UNNAMED: usize = 8;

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
    /// What the player should know of it.
    note: Option<String>,
}

pub fn plan(source: &Source, sections: &[Section]) -> Vec<Planned> {
    let mut planned = Vec::new();
    for section in sections {
        let start = planned.len();
        if let Some(heading) = &section.heading {
            planned.push(Planned {
                entry: heading.entry,
                title: Some(heading.title.clone()),
                family: None,
            });
        }
        for index in 0..section.rows.len() {
            let row = &section.rows[index];
            match family(source, section, index) {
                Some(folded) => {
                    if folded.family.as_ref().is_some_and(|family| family.is_raised) {
                        planned.pop();
                    }
                    planned.push(folded);
                }
                None => planned.extend(singles(source, row)),
            }
        }
        tell_apart(&mut planned[start..]);
    }
    planned
}

/// The cheats of a row that does not fold.
fn singles(source: &Source, row: &FoldedRow) -> Vec<Planned> {
    let single = |entry: usize, owner: Option<&String>| {
        let title = owner.map(|owner| format!("{owner}: {}", source.title(entry)));
        Planned { entry, title, family: None }
    };
    match &row.kind {
        FoldKind::Across(members) => {
            members.iter().map(|(entry, owner)| single(*entry, Some(owner))).collect()
        }
        _ => row.entries.clone().map(|entry| single(entry, row.owner.as_ref())).collect(),
    }
}

/// Row `index` of `section` as one cheat.
fn family(source: &Source, section: &Section, index: usize) -> Option<Planned> {
    let row = &section.rows[index];
    let entry = row.entries.start;
    let heading = section.heading.as_ref();
    let is_raised = section.rows.len() == 1
        && !matches!(row.kind, FoldKind::Across(_))
        && heading.is_some_and(|heading| heading.is_plain && !source.is_exclusive(heading.entry));
    let mut note = None;
    let titles: Vec<_> = row.entries.clone().map(|at| source.title(at)).collect();
    let FamilyName { mut title, labels } = match (&row.kind, heading) {
        (FoldKind::Single, _) => return None,
        (FoldKind::Across(members), _) => {
            let labels = members.iter().map(|(_, label)| label.clone()).collect();
            FamilyName { title: titles[0].into(), labels }
        }
        (_, Some(heading)) if is_raised => naming::with_heading(&heading.title, &titles),
        _ => naming::from_titles(&titles),
    };
    if title.is_empty() {
        let above = index.checked_sub(1).map(|above| &section.rows[above]);
        let above = above
            .filter(|row| row.kind == FoldKind::Single)
            .map(|row| source.title(row.entries.start));
        let is_bulk = |heading: &Heading| 2 * titles.len() > source.count_under(heading.entry);
        title = match (above.and_then(naming::from_trigger), heading) {
            (Some(title), _) => {
                note = Some("Switch on the cheat above this one too.".into());
                title
            }
            (None, Some(heading)) if is_bulk(heading) => subject(&heading.title).into(),
            (None, _) if labels.len() < FEWEST_UNNAMED => return None,
            (None, Some(heading)) => {
                naming::spanning(subject(&heading.title), &labels[0], &labels[labels.len() - 1])
            }
            (None, None) => naming::first_of(&labels),
        };
    }
    let subject = match (&row.kind, heading) {
        (FoldKind::Across(_), Some(heading)) => naming::of_block(&heading.title).into(),
        _ => title.clone(),
    };
    if let Some(owner) = &row.owner {
        title = format!("{owner}: {title}");
    }
    let lines: Vec<_> = row.members().into_iter().map(|member| source.lines(member)).collect();
    let table = tabulate(&lines, labels, row.kind != FoldKind::OneOf)?;
    let family = Family { table, subject, is_raised, note };
    Some(Planned { entry, title: Some(title), family: Some(family.into()) })
}

/// Adds their first and last labels to families of one section that have the same title.
fn tell_apart(planned: &mut [Planned]) {
    let mut counts = HashMap::<String, usize>::default();
    for title in planned.iter().filter(|one| one.family.is_some()).flat_map(|one| &one.title) {
        *counts.entry(title.clone()).or_default() += 1;
    }
    for Planned { title, family, .. } in planned {
        if let (Some(title), Some(family)) = (title, family)
            && counts[title.as_str()] > 1
        {
            let map = &family.table.parameter;
            *title = naming::spanning(title, &map.label(Pick(0)), &map.label(map.last_pick()));
        }
    }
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
            let Family { table, subject, is_raised, note } = *family;
            folded += table.parameter.last_pick().0 as usize + 1;
            let parameter = maps.index(&mut list.parameters, table.parameter, &subject);
            cheat.lines = table.cheat.lines;
            cheat.references = table.cheat.references;
            for reference in &mut cheat.references {
                reference.parameter = parameter;
            }
            entry.depth -= u8::from(is_raised);
            if entry.note.is_empty() && cheat.needs.is_empty() {
                entry.note = note.unwrap_or_default();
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
            parameters.push(Parameter { name: self.names.for_title(subject), ..map.clone() });
            parameters.len() - 1
        })
    }
}
