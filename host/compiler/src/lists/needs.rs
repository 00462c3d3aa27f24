//! Finding the cheats that `//@needs` names, and naming them for it.

use super::lines::SourceLine;
use super::markup::narrowed;
use super::problem::Problem;
use super::reporter::Reporter;
use super::text::without_comment;
use crate::select::{paths, tails};
use ps2cheat_list::{CheatList, Item, Origin, Outline};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

/// Cheats that one cheat may need, directly or through one another.
const NEED_LIMIT: usize = 32;

/// One `//@needs` line.
pub struct NeedsLine<'a> {
    /// The cheat that has the need, or the group all of whose cheats do.
    pub entry: usize,
    pub source: SourceLine<'a>,
    pub name: Cow<'a, str>,
}

/// A game's cheats, by the [`key`] of each of their names.
pub struct Directory {
    outline: Outline,
    paths: Vec<String>,
    cheats: HashMap<String, Vec<usize>>,
}

impl Directory {
    pub fn new(list: &CheatList) -> Self {
        let paths = paths(list, "/", str::to_owned);
        let mut cheats = HashMap::<_, Vec<_>>::new();
        for (entry, _) in list.cheats() {
            for name in tails(&paths[entry], &list.entries[entry].title) {
                cheats.entry(key(name)).or_default().push(entry);
            }
            cheats.entry(format!("@{}", entry + 1)).insert_entry(vec![entry]);
        }
        Self { outline: Outline::of(list), paths, cheats }
    }

    /// The cheat of that name which shares the innermost group with the entry `from`: the nearest above
    /// it, or else the nearest below.
    fn find(&self, name: &str, from: usize) -> Option<usize> {
        let named =
            self.cheats.get(&key(name)).or_else(|| self.cheats.get(&key(without_comment(name))))?;
        let (above, rest) = named.split_at(named.partition_point(|&entry| entry < from));
        let below = rest.iter().find(|&&entry| entry != from);
        let nearest = || above.last().into_iter().chain(below).copied();
        for group in [from].into_iter().chain(self.outline.groups(from)) {
            if let Some(entry) = nearest().find(|entry| self.outline.members(group).contains(entry))
            {
                return Some(entry);
            }
        }
        nearest().next()
    }

    /// The shortest name by which the cheat `from` finds the one at `needed`.
    pub fn name(&self, list: &CheatList, needed: usize, from: usize) -> String {
        let mut names = tails(&self.paths[needed], &list.entries[needed].title);
        let name = names.find(|name| self.find(name, from) == Some(needed));
        name.map_or_else(|| format!("@{}", needed + 1), String::from)
    }
}

/// A name without what nobody sees in it: case, kinds of space, and how its accents are stored.
fn key(name: &str) -> String {
    narrowed(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Gives the cheats of `list` their needs. One whose need cannot be met becomes unusable.
pub fn resolve(list: &mut CheatList, wishes: &[NeedsLine], reporter: &mut Reporter) {
    if wishes.is_empty() {
        return;
    }
    let directory = Directory::new(list);
    let mut sources = BTreeMap::new();
    for wish in wishes {
        let needed = directory.find(&wish.name, wish.entry);
        for entry in wish.entry..directory.outline.members(wish.entry).end {
            let Item::Cheat(cheat) = &mut list.entries[entry].item else { continue };
            sources.entry(entry).or_insert(wish.source);
            match needed {
                Some(needed) if needed == entry || cheat.needs.contains(&needed) => {}
                Some(_) if cheat.needs.len() > NEED_LIMIT => {}
                Some(needed) => cheat.needs.push(needed),
                None => {
                    let reason = format!("it needs \"{}\", which is not in its list", wish.name);
                    let advice = "give //@needs another cheat's title, or Group/Title";
                    refuse(list, entry, wish.source, Problem::new(reason, advice), reporter);
                }
            }
        }
    }
    let verdicts: Vec<_> =
        sources.keys().map(|&entry| judge(list, &directory.outline, entry)).collect();
    for ((entry, source), verdict) in sources.into_iter().zip(verdicts) {
        if let Err(problem) = verdict {
            refuse(list, entry, source, problem, reporter);
        }
        if let Item::Cheat(cheat) = &mut list.entries[entry].item
            && cheat.fault.is_some()
        {
            cheat.needs.clear();
        }
    }
}

/// Checks that the cheat at `entry` can be on with all that it needs, and with nothing left to pick.
fn judge(list: &CheatList, outline: &Outline, entry: usize) -> Result<(), Problem> {
    let needed: Vec<_> = list.needed_by(entry).take(NEED_LIMIT + 1).collect();
    if needed.len() > NEED_LIMIT {
        let reason = format!("it needs more than {NEED_LIMIT} other cheats");
        return Err(Problem::new(reason, "join some of them into one"));
    }
    if list.entries[entry].cheat().is_some_and(|cheat| cheat.enables) && !needed.is_empty() {
        return Err(Problem::new("it is an enable code with a need", "give it those lines itself"));
    }
    let mut groups = Vec::from_iter(outline.exclusive_group(list, entry));
    for other in needed {
        let Some(cheat) = list.entries[other].cheat() else { continue };
        let needs = |which| format!("it needs \"{}\", which {which}", list.entries[other].title);
        if cheat.fault.is_some() {
            return Err(Problem::new(needs("cannot be used"), "repair that cheat"));
        }
        if cheat.parameters().into_iter().any(|index| list.parameters[index].needs_pick()) {
            return Err(Problem::new(needs("has a value to pick"), "let that cheat need this one"));
        }
        if let Some(group) = outline.exclusive_group(list, other) {
            if groups.contains(&group) {
                let advice = "move one of them out of //@either";
                return Err(Problem::new(needs("cannot be on with it"), advice));
            }
            groups.push(group);
        }
    }
    Ok(())
}

fn refuse(
    list: &mut CheatList,
    entry: usize,
    source: SourceLine,
    problem: Problem,
    reporter: &mut Reporter,
) {
    let entry = &mut list.entries[entry];
    if let Item::Cheat(cheat) = &mut entry.item
        && cheat.fault.is_none()
    {
        reporter.unusable(source, &list.identity, &entry.title, &problem);
        cheat.fault = Some(problem.reason);
        // Faulty codes that are switched off would be read back as mere comments.
        if cheat.origin == Origin::SwitchedOff {
            cheat.origin = Origin::Titled;
        }
    }
}
