//! The menu's rows: one for each game and region, with the releases of it that have cheats.

use super::attribution::{Attributed, Witnesses};
use super::title::{Region, Title};
use ps2cheat_blob::{Attribution, Listed, Release};
use ps2cheat_disc::signatures;
use ps2cheat_list::{Serial, repeats};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The lists that are known or taken to be for one serial.
#[derive(Default)]
struct DiscLists {
    own: Vec<usize>,
    attributed: Vec<(usize, Attributed)>,
}

/// A release, before its cheats are counted.
struct Draft<'a> {
    /// What its game's title comes to, or else its serial.
    name: &'a str,
    region: Option<Region>,
    release: Release,
    /// Those of its lists that are not attributed to it.
    own: Vec<usize>,
}

/// The releases of each game in `lists`. Discs are also known by their `aliases`.
pub fn games(lists: &[impl Listed], aliases: &[(String, Serial)]) -> Vec<Vec<Release>> {
    let aliases = aliases.iter().map(|(title, serial)| (title.as_str(), *serial));
    let witnesses = Witnesses::new(lists, aliases);
    let shelf = Shelf { lists, titles: &witnesses.titles };
    let mut by_serial = BTreeMap::<Serial, DiscLists>::new();
    let mut strays = Vec::new();
    for (index, discs) in witnesses.attribute().into_iter().enumerate() {
        match lists[index].identity().serial {
            Some(serial) => by_serial.entry(serial).or_default().own.push(index),
            None if discs.is_empty() && shelf.has_cheats(index) => strays.push(index),
            None => {}
        }
        for disc in discs {
            by_serial.entry(disc.serial).or_default().attributed.push((index, disc));
        }
    }
    let mut drafts = shelf.releases_without_serial(strays);
    for (serial, disc) in &by_serial {
        drafts.extend(shelf.releases_of(serial, disc));
    }
    drafts.par_iter_mut().for_each(|draft| draft.release.cheats = shelf.count(draft));

    // The plainest title comes first, and is the row's.
    let title = |draft: &Draft| &lists[draft.release.list].identity().title;
    drafts.sort_by_key(|draft| (draft.name, draft.region, title(draft).len()));
    let mut games = Vec::new();
    for game in
        drafts.chunk_by(|first, next| (first.name, first.region) == (next.name, next.region))
    {
        let release = |(place, draft): (usize, &Draft)| Release {
            is_sibling: place > 0,
            ..draft.release.clone()
        };
        games.push(game.iter().enumerate().map(release).collect());
    }
    games
}

struct Shelf<'a, L> {
    lists: &'a [L],
    titles: &'a [Title],
}

impl<'a, L: Listed> Shelf<'a, L> {
    fn has_cheats(&self, list: usize) -> bool {
        self.lists[list].cheat_count() > 0
    }

    fn checksum(&self, list: usize) -> Option<u32> {
        self.lists[list].identity().checksum
    }

    /// A release for each revision of a disc that has cheats.
    fn releases_of(&self, serial: &'a Serial, disc: &DiscLists) -> Vec<Draft<'a>> {
        let with_cheats =
            Vec::from_iter(disc.own.iter().copied().filter(|&own| self.has_cheats(own)));
        let of_own = with_cheats.iter().map(|&list| self.checksum(list));
        let of_attributed = disc.attributed.iter().map(|(_, found)| found.checksum);
        let mut revisions: BTreeSet<_> = of_own.chain(of_attributed).collect();
        if revisions.len() > 1 {
            revisions.remove(&None);
        }
        let by_title = self.best_titled_first(&disc.own);
        let mut drafts = Vec::new();
        let mut own_by_revision = HashMap::<_, Vec<_>>::new();
        for list in with_cheats {
            own_by_revision.entry(self.checksum(list)).or_default().push(list);
        }
        let mut namers = HashMap::new();
        for &list in by_title.iter().rev() {
            namers.insert(self.checksum(list), list);
        }
        for &revision in &revisions {
            let Some(&best) = by_title.first() else { break };
            let is_only =
                revisions.len() == 1 && (revision.is_none() || self.checksum(best).is_none());
            let list = if is_only { best } else { namers[&revision] };
            let mut attributed = Vec::new();
            for &(list, found) in &disc.attributed {
                if found.checksum.is_none() || found.checksum == revision {
                    attributed.push(Attribution { list, is_by_title: found.is_by_title });
                }
            }
            attributed.sort_by_key(|found| found.is_by_title);
            let own = BTreeSet::from([None, revision])
                .into_iter()
                .flat_map(|of| own_by_revision.get(&of));
            let key = self.titles[best].key.as_str();
            drafts.push(Draft {
                name: if key.is_empty() { serial.symbols() } else { key },
                region: Region::of_serial(*serial),
                release: Release { list, attributed, ..Release::default() },
                own: own.flatten().copied().collect(),
            });
        }
        drafts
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
            (key.is_empty(), Reverse(votes[key]), self.lists[list].identity().title.len())
        });
        lists
    }

    /// Lists for no known disc. Those with one title, region and master code are one release.
    fn releases_without_serial(&self, mut strays: Vec<usize>) -> Vec<Draft<'a>> {
        let name = |list: usize| match self.titles[list].key.as_str() {
            "" => self.lists[list].identity().title.as_str(),
            key => key,
        };
        let region = |list: usize| self.titles[list].regions.first().copied();
        let release_of = |&list: &usize| {
            let signature = signatures(&self.lists[list].identity().hooks).next();
            (name(list), region(list), self.checksum(list), signature)
        };
        strays.sort_by_key(release_of);
        let draft = |lists: &[usize]| {
            let others = lists[1..].iter().map(|&list| Attribution { list, is_by_title: false });
            Draft {
                name: name(lists[0]),
                region: region(lists[0]),
                release: Release {
                    list: lists[0],
                    attributed: others.collect(),
                    ..Release::default()
                },
                own: vec![lists[0]],
            }
        };
        strays.chunk_by(|first, next| release_of(first) == release_of(next)).map(draft).collect()
    }

    /// The cheats that the menu will show for a release.
    fn count(&self, draft: &Draft) -> usize {
        let attributed = &draft.release.attributed;
        let all = draft.own.iter().copied().chain(attributed.iter().map(|found| found.list));
        let lists = Vec::from_iter(all.map(|list| &self.lists[list]));
        if let [only] = lists[..] {
            return only.cheat_count();
        }
        let opened = Vec::from_iter(lists.into_iter().map(L::open));
        let lists = Vec::from_iter(opened.iter().map(|list| &**list));
        let unproven = attributed.iter().filter(|found| found.is_by_title).count();
        let cheats: usize = lists.iter().map(|list| list.cheats().count()).sum();
        cheats - repeats(&lists, lists.len() - unproven).len()
    }
}
