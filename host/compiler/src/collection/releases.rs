//! The games that lists are for, going by the lists alone.

use super::attribution::{Attributed, Witnesses};
use super::title::Title;
use crate::Library;
use ps2cheat_blob::Listed;
use ps2cheat_disc::signatures;
use ps2cheat_game::{Hint, KnownDisc, Lineup, ListId, assemble};
use ps2cheat_list::Serial;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The lists that are known or taken to be for one serial.
#[derive(Default)]
struct SerialLists {
    own: Vec<usize>,
    /// By the revision that they are for, if that is known.
    attributed: BTreeMap<Option<u32>, Vec<(ListId, Hint)>>,
}

/// The game of each disc or revision that some list of `library` is for. Every list with cheats is in one.
pub fn games_of(library: &Library<impl Listed>) -> Vec<Lineup> {
    let lists = &library.lists[..];
    let witnesses = Witnesses::new(lists, []);
    let titled = TitledLists { lists, titles: &witnesses.titles };
    let mut by_serial = BTreeMap::<Serial, SerialLists>::new();
    let mut strays = BTreeSet::new();
    for (index, discs) in witnesses.attribute().into_iter().enumerate() {
        if let Some(serial) = lists[index].identity().serial {
            by_serial.entry(serial).or_default().own.push(index);
        } else {
            strays.insert(index);
        }
        for Attributed { serial, checksum, is_by_title } in discs {
            let hint = if is_by_title { Hint::Unproven } else { Hint::Fits };
            let attributed = &mut by_serial.entry(serial).or_default().attributed;
            attributed.entry(checksum).or_default().push((ListId(index), hint));
        }
    }
    let games_of_discs = |discs: Vec<KnownDisc>| -> Vec<Lineup> {
        discs.par_iter().map(|disc| assemble(library, disc)).collect()
    };
    let discs = by_serial.iter().flat_map(|(&serial, lists)| titled.revisions_of(serial, lists));
    let with_serial = games_of_discs(discs.collect());
    for member in with_serial.iter().flat_map(|game| &game.members) {
        strays.remove(&member.id.0);
    }
    let mut games = games_of_discs(titled.discs_without_serial(Vec::from_iter(strays)));
    games.extend(with_serial);
    games
}

struct TitledLists<'a, L> {
    lists: &'a [L],
    titles: &'a [Title],
}

impl<L: Listed> TitledLists<'_, L> {
    fn checksum(&self, list: usize) -> Option<u32> {
        self.lists[list].identity().checksum
    }

    fn title(&self, list: usize) -> &str {
        &self.lists[list].identity().title
    }

    /// Each revision of a disc that has cheats, or without any cheats each that has a list.
    fn revisions_of(&self, serial: Serial, lists: &SerialLists) -> Vec<KnownDisc> {
        let with_cheats = lists.own.iter().filter(|&&list| self.lists[list].cheat_count() > 0);
        let mut revisions: BTreeSet<_> = with_cheats.map(|&list| self.checksum(list)).collect();
        revisions.extend(lists.attributed.keys());
        if revisions.is_empty() {
            revisions.extend(lists.own.iter().map(|&list| self.checksum(list)));
        }
        if revisions.len() > 1 {
            revisions.remove(&None);
        }
        let by_title = self.best_titled_first(&lists.own);
        let namers: HashMap<_, _> =
            by_title.iter().rev().map(|&list| (self.checksum(list), list)).collect();
        let best = by_title[0];
        let mut discs = Vec::new();
        for &checksum in &revisions {
            let is_only =
                revisions.len() == 1 && (checksum.is_none() || self.checksum(best).is_none());
            let namer = if is_only { best } else { namers[&checksum] };
            let attributed = BTreeSet::from([None, checksum]).into_iter();
            let hints = attributed.filter_map(|revision| lists.attributed.get(&revision));
            discs.push(KnownDisc {
                title: self.title(namer).into(),
                serial: Some(serial),
                checksum,
                program: None,
                hints: hints.flatten().copied().collect(),
            });
        }
        discs
    }

    /// `lists` by how many of them agree on their title, and then by its length.
    fn best_titled_first(&self, lists: &[usize]) -> Vec<usize> {
        let mut votes = HashMap::<_, usize>::new();
        for &list in lists {
            *votes.entry(&self.titles[list].key).or_default() += 1;
        }
        let mut lists = lists.to_vec();
        lists.sort_by_key(|&list| {
            let key = &self.titles[list].key;
            (key.is_empty(), Reverse(votes[key]), self.title(list).len(), self.title(list))
        });
        lists
    }

    /// Lists for no known serial are for one disc if they have one checksum, or else one title, region and
    /// master code.
    fn discs_without_serial(&self, mut strays: Vec<usize>) -> Vec<KnownDisc> {
        let disc_of = |&list: &usize| {
            let Title { key, regions, .. } = &self.titles[list];
            let name = if key.is_empty() { self.title(list) } else { key };
            let signature = signatures(&self.lists[list].identity().hooks).next();
            self.checksum(list).ok_or((name, regions.first(), signature))
        };
        strays.sort_by_key(|list| (disc_of(list), self.title(*list).len(), self.title(*list)));
        let disc = |lists: &[usize]| KnownDisc {
            title: self.title(lists[0]).into(),
            checksum: self.checksum(lists[0]),
            hints: lists.iter().map(|&list| (ListId(list), Hint::Fits)).collect(),
            ..KnownDisc::default()
        };
        strays.chunk_by(|first, next| disc_of(first) == disc_of(next)).map(disc).collect()
    }
}
