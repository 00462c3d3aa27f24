//! What each family is called. One that has no good name stays unfolded.

use super::naming::{self, FamilyName};
use super::source::Source;
use super::words::{self, Meaning, meaning};
use super::{FoldKind, FoldedRow, Section, strays};
use foldhash::{HashMap, HashSet};
use std::cell::LazyCell;

/// The fewest cheats that a verb such as "Unlock..." is a name for.
pub const FEWEST_UNDER_A_VERB: usize = 8;
/// A family of this size is worth its row even if it has to leave out a sibling.
const LARGE: usize = 16;

/// For each row of `section`, its name if it is to be folded. No two have the same title.
pub fn of_rows(source: &Source, section: &Section) -> Vec<Option<FamilyName>> {
    let count = LazyCell::new(|| section.count_without_totals(source));
    let mut names = Vec::with_capacity(section.rows.len());
    for (index, row) in section.rows.iter().enumerate() {
        let name = match &row.kind {
            FoldKind::Single => None,
            FoldKind::Across(blocks) => across(source.title(row.first()), blocks),
            FoldKind::OneOf | FoldKind::AnyOf => {
                of_family(source, section, index, *count).and_then(with_distinct_labels)
            }
        };
        names.push(name.map(|name| with_owner(name, row)));
    }
    tell_apart(&mut names);
    names
}

fn across(title: &str, blocks: &[String]) -> Option<FamilyName> {
    (!words::is_remark(title)).then(|| FamilyName::whole(title, blocks))
}

/// The first name that row `index` has, in a `section` of `count` cheats.
fn of_family(source: &Source, section: &Section, index: usize, count: usize) -> Option<FamilyName> {
    let row = &section.rows[index];
    let titles = source.titles(&row.members);
    let heading = section.subject().filter(|_| row.owner.is_none());
    let held = source.count_without_totals(&row.members);
    let own = naming::from_titles(&titles);
    let fills_heading = held == count && (held > 0 || section.rows.len() == 1);
    if let Some(heading) = heading
        && (fills_heading || index == 0 && is_short_for(&own.title, heading))
    {
        return Some(naming::with_heading(heading, &titles));
    }
    let may_leave_strays = titles.len() >= LARGE && meaning(&own.title) == Meaning::Subject;
    if stands_alone(&own, row, heading)
        && !is_a_chance_ending(&own, row, titles[0])
        && (may_leave_strays || !strays::remain(source, &section.rows, index))
    {
        return Some(own);
    }
    if let Some(trigger) = source.trigger(row.first(), row.kind == FoldKind::OneOf)
        && naming::is_like_a_heading(source.title(trigger))
    {
        return Some(FamilyName::whole(&naming::from_trigger(source.title(trigger)), &titles));
    }
    let heading = heading.filter(|_| 4 * held >= 3 * count && held > 0)?;
    Some(naming::with_heading(heading, &titles))
}

/// Whether `title` is one word of `heading`, as "Hole" is of "Always Hole In One".
fn is_short_for(title: &str, heading: &str) -> bool {
    words::words(title).count() == 1
        && meaning(title) == Meaning::Subject
        && naming::has_all_words(heading, title)
}

/// Whether the words that a family shares say what it holds.
fn stands_alone(name: &FamilyName, row: &FoldedRow, heading: Option<&str>) -> bool {
    // "Slot" 1 to 5 does not say what happens to a slot.
    let only_counts =
        row.kind == FoldKind::AnyOf && words::words(&name.title).count() == 1 && name.is_numbered();
    match meaning(&name.title) {
        Meaning::Nothing => false,
        Meaning::Verb => name.labels.len() >= FEWEST_UNDER_A_VERB,
        Meaning::Subject => !only_counts || heading.is_some() || row.owner.is_some(),
    }
}

/// Whether the titles of a checklist, of which one is `title`, are sentences that merely end in one noun.
fn is_a_chance_ending(name: &FamilyName, row: &FoldedRow, title: &str) -> bool {
    let nouns = words::words(&name.title).filter(|word| meaning(word) > Meaning::Nothing);
    let sentences = name.labels.iter().filter(|label| words::words(label).count() > 2);
    row.kind == FoldKind::AnyOf
        && title.starts_with(&name.labels[0])
        && nouns.count() == 1
        && 2 * sentences.count() > name.labels.len()
}

/// Numbers the labels that come again. `None` if half of them do.
fn with_distinct_labels(mut name: FamilyName) -> Option<FamilyName> {
    let mut taken: HashSet<_> = name.labels.iter().map(|label| label.to_lowercase()).collect();
    if taken.len() == name.labels.len() {
        return Some(name);
    }
    if 2 * taken.len() <= name.labels.len() {
        return None;
    }
    let mut counts = HashMap::<_, usize>::default();
    for label in &mut name.labels {
        let count = counts.entry(label.to_lowercase()).or_default();
        *count += 1;
        if *count > 1 {
            while !taken.insert(format!("{label} ({count})").to_lowercase()) {
                *count += 1;
            }
            *label = format!("{label} ({count})");
        }
    }
    Some(name)
}

fn with_owner(name: FamilyName, row: &FoldedRow) -> FamilyName {
    match &row.owner {
        Some(owner) => FamilyName { title: format!("{owner}: {}", name.title), ..name },
        None => name,
    }
}

/// Adds their first and last labels to families that have one title. Those that also start with the same
/// label have lost the headings that told them apart, and so have no name.
fn tell_apart(names: &mut [Option<FamilyName>]) {
    let mut by_title = HashMap::<_, Vec<usize>>::default();
    for (index, name) in names.iter().enumerate() {
        if let Some(name) = name {
            by_title.entry(name.title.clone()).or_default().push(index);
        }
    }
    for namesakes in by_title.into_values().filter(|rows| rows.len() > 1) {
        let own_names = namesakes.iter().flat_map(|&index| &names[index]);
        let firsts: HashSet<_> = own_names.map(|name| &name.labels[0]).collect();
        let are_distinct = firsts.len() == namesakes.len();
        for index in namesakes {
            names[index] = names[index].take().filter(|_| are_distinct).map(naming::spanning);
        }
    }
}
