//! Finding the cheats that the user names.

use super::near::{Closeness, Guess, Lookup, Nameable};
use super::{JoinedLists, Named, SelectError};
use crate::Library;
use crate::lists::comments::STAND_INS;
use ps2cheat_game::{Game, GameList, ListId, rows::has_headings};
use ps2cheat_list::{CheatList, Entry, FoundIn, Origin, Pick, Values};
use std::collections::{HashMap, HashSet};

/// A cheat that was named.
#[derive(Clone, Copy)]
pub struct NamedCheat {
    /// Its index in the [`JoinedLists`].
    pub entry: usize,
    /// The value of its first map, if it was named by that label.
    pub value: Option<Pick>,
}

/// All that the cheats of a game can be called.
pub struct CheatNames<'a> {
    game: &'a Game,
    joined: &'a JoinedLists,
    paths: Vec<String>,
    /// The rank of each of the game's lists, which its groups have. Its cheats have the next.
    ranks: Vec<u8>,
    /// The cheats, the patches, and the headings of codes that had no titles.
    things: Vec<Nameable>,
}

impl<'a> CheatNames<'a> {
    /// A name means a cheat of the `named` lists before any other, and a proven one before an unproven one.
    pub fn new(
        library: &Library,
        game: &'a Game,
        joined: &'a JoinedLists,
        named: &[ListId],
    ) -> Self {
        let rank = |list: &GameList| match list.id {
            Some(id) if named.contains(&id) => 0,
            _ if list.is_unproven => 4,
            _ => 2,
        };
        let ranks: Vec<_> = game.lists.iter().map(rank).collect();
        let paths = paths(&joined.list, "/", str::to_owned);
        let mut things = Vec::new();
        for (index, entry) in joined.list.entries.iter().enumerate() {
            let mut names: Vec<_> = tails(&paths[index], &entry.title).map(String::from).collect();
            // A patch that was in several files has the title of one, and may have had its kind's in another.
            if entry.found_in.words().len() > 1 {
                names.splice(0..0, entry.patch_kind().map(|kind| kind.title().to_owned()));
            }
            // A part that has no title of its own has its group's, and the name means the group.
            let rank = ranks[joined.place(index).list] + u8::from(entry.cheat().is_some());
            if entry.is_tickable() || heads_untitled(&joined.list, index) {
                things.push(Nameable { index, names, rank });
            }
        }
        let mut names = Self { game, joined, paths, ranks, things };
        names.add_titles_of_repeats(library);
        names
    }

    /// A cheat that several lists have is shown once, and answers to its title in each of them.
    fn add_titles_of_repeats(&mut self, library: &Library) {
        let mut by_lines = HashMap::new();
        for entry in self.joined.list.wholes() {
            by_lines.entry(sorted_lines(&self.joined.list, entry)).or_insert(entry);
        }
        for (list, &rank) in self.game.lists.iter().zip(&self.ranks) {
            let Some(read) = list.id.map(|id| &library.lists[id.0]) else { continue };
            if read.entries.len() == list.entries.len() {
                continue;
            }
            let shown: HashSet<_> = list.wholes().map(|entry| sorted_lines(list, entry)).collect();
            let paths = paths(read, "/", str::to_owned);
            for entry in read.wholes() {
                let lines = sorted_lines(read, entry);
                if !shown.contains(&lines) {
                    let names = tails(&paths[entry], &read.entries[entry].title).map(String::from);
                    let index = by_lines[&lines];
                    self.things.push(Nameable { index, names: names.collect(), rank: rank + 1 });
                }
            }
        }
    }

    fn describe(&self, entry: usize) -> String {
        let list = &self.game.lists[self.joined.place(entry).list];
        match has_headings(self.game) {
            true => format!("{} (in {})", self.paths[entry], list.identity.title),
            false => self.paths[entry].clone(),
        }
    }

    /// The cheat called `wanted`, or the cheats of a group that goes on together. A cheat that has been
    /// folded into a value is found by its label.
    pub fn find(
        &self,
        wanted: &str,
        guesses: &mut Vec<Guess>,
    ) -> Result<Vec<NamedCheat>, SelectError> {
        let describe = |entry| self.describe(entry);
        let lookup =
            Lookup { what: Named::Cheat, wanted, things: &self.things, describe: &describe };
        if let Some(entry) = lookup.surely()? {
            return Ok(self.whole(entry));
        }
        if let Some(wholes) = untitled(self.joined, wanted) {
            return Ok(wholes.into_iter().flat_map(|entry| self.whole(entry)).collect());
        }
        let (values, labelled) = self.values();
        let describe_value =
            |value: usize| labelled[value].names.last().cloned().unwrap_or_default();
        for closeness in [Closeness::SameWords, Closeness::Stems] {
            if let Some(entry) = lookup.guess(closeness.among(lookup.things, wanted), guesses)? {
                return Ok(self.whole(entry));
            }
            match closeness.among(&labelled, wanted)[..] {
                [] => {}
                [only] => {
                    guesses.push(Guess { wanted: wanted.into(), taken: describe_value(only) });
                    return Ok(vec![values[only]]);
                }
                ref found => {
                    let found =
                        found.iter().map(|&value| (values[value].entry, describe_value(value)));
                    let candidates = found.collect();
                    return Err(SelectError::AmbiguousValue { name: wanted.into(), candidates });
                }
            }
        }
        Err(lookup.unknown())
    }

    /// The cheat at `entry`, or those of that group.
    fn whole(&self, entry: usize) -> Vec<NamedCheat> {
        self.joined.list.parts(entry).map(|(entry, _)| NamedCheat { entry, value: None }).collect()
    }

    /// Each value of the cheats that start with a map, and its names.
    fn values(&self) -> (Vec<NamedCheat>, Vec<Nameable>) {
        let list = &self.joined.list;
        let mut values = Vec::new();
        let mut labelled = Vec::new();
        for (entry, cheat) in list.cheats() {
            let Some(reference) = cheat.references.first() else { continue };
            let Values::Map(entries) = &list.parameters[reference.parameter].values else {
                continue;
            };
            let title = &list.entries[entry].title;
            let rank = self.ranks[self.joined.place(entry).list];
            for (label, pick) in entries.iter().map(|entry| &entry.label).zip(0..) {
                let names = vec![
                    label.clone(),
                    format!("{title} {label}"),
                    // As it was under a heading of its own.
                    format!("{label} Codes/{title}"),
                    format!("{title} Codes/{label}"),
                    format!("{}: {label}", self.paths[entry]),
                ];
                labelled.push(Nameable { index: values.len(), names, rank });
                values.push(NamedCheat { entry, value: Some(Pick(pick)) });
            }
        }
        (values, labelled)
    }
}

fn sorted_lines(list: &CheatList, whole: usize) -> Vec<[u32; 2]> {
    let lines = list.parts(whole).flat_map(|(_, part)| &part.lines);
    let mut lines: Vec<_> = lines.map(|line| [line.first, line.second]).collect();
    lines.sort_unstable();
    lines
}

/// Whether `entry` is a heading over nothing but codes that had no titles.
fn heads_untitled(list: &CheatList, entry: usize) -> bool {
    let mut parts = list.parts(entry).peekable();
    parts.peek().is_some() && parts.all(|(_, cheat)| cheat.origin == Origin::Untitled)
}

/// What stood in a list without a title, if `wanted` is a name for that and only one list has any.
fn untitled(joined: &JoinedLists, wanted: &str) -> Option<Vec<usize>> {
    STAND_INS.iter().find(|name| name.eq_ignore_ascii_case(wanted))?;
    let list = &joined.list;
    let is_untitled = |&whole: &usize| {
        let entry = &list.entries[whole];
        entry.cheat().is_none()
            || entry.found_in.contains(FoundIn::OPL) && entry.found_in != FoundIn::OPL
            || heads_untitled(list, whole)
    };
    let wholes: Vec<_> = list.wholes().filter(is_untitled).collect();
    let [first, last] = [wholes.first()?, wholes.last()?].map(|&entry| joined.place(entry).list);
    (first == last).then_some(wholes)
}

/// The path of every entry, with each title passed through `spell`.
pub fn paths(list: &CheatList, separator: &str, spell: impl Fn(&str) -> String) -> Vec<String> {
    let mut titles = Vec::new();
    let path = |entry: &Entry| {
        titles.truncate(entry.depth.into());
        titles.push(spell(&entry.title));
        titles.join(separator)
    };
    list.entries.iter().map(path).collect()
}

/// `Ice`, `Handling/Ice` and `Vehicles/Handling/Ice`, for that `path` to the cheat `title`.
pub fn tails<'a>(path: &'a str, title: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let groups = &path[..path.len() - title.len()];
    groups.rmatch_indices('/').map(|(at, _)| &path[at + 1..]).chain([path])
}
