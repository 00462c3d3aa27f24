//! Keeping, of many lists, those for the games that somebody owns.
//!
//! [`Owned::examine`] compares one disc with every list, and keeps nothing of its program, so that
//! discs can be read one after another or side by side. [`keep`] then makes one game of each.

mod attribution;
mod catalogue;
pub(crate) mod likeness;
pub(crate) mod shelf;
pub(crate) mod title;

pub use catalogue::Catalogue;

use crate::lists::merge::merge_lists;
use crate::{Library, LoadError};
use attribution::{Witnesses, can_be_compared};
use ps2cheat_disc::{Disc, Fit, Misfit, Proof};
use ps2cheat_engine::Hook;
use ps2cheat_list::{CheatList, Identity, Serial};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

/// One of the user's games, and how the lists compare with it.
pub struct Owned {
    /// What the user calls it.
    name: String,
    serial: Option<Serial>,
    checksum: u32,
    pcsx2_serial: Option<String>,
    /// The master codes of the lists for it that are in its program, or else one that was found there.
    hooks: Vec<Hook>,
    /// Each list that has something in its favour, by its place in the library.
    fits: Vec<(usize, Fit)>,
}

/// What was found for one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What the user calls it.
    pub name: String,
    /// Its serial.
    pub serial: Option<Serial>,
    /// PCSX2's checksum of its program.
    pub checksum: u32,
    /// Its serial as PCSX2 writes it, which may end in a letter.
    pub pcsx2_serial: Option<String>,
    /// The cheats that are known to be for it, each counted once.
    pub cheats: usize,
    /// What shows that.
    pub proofs: Vec<Proof>,
    /// The cheats of lists that may be for it: they have its title and nothing to compare, or its serial
    /// and a master code that is not in its boot program.
    pub unproven: usize,
    /// The cheats of lists for another revision of it.
    pub of_other_revisions: usize,
    /// Its place among the games that were examined.
    pub disc: usize,
    /// Where the lists that are known to be for it now are in the library.
    pub lists: Range<usize>,
    /// Where those that may be for it are, if they are offered.
    pub offered: Vec<usize>,
}

/// What becomes of the lists that may be for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unproven {
    /// They stay as lists of their own, for the player to open.
    Offered,
    /// They are left out.
    LeftOut,
}

impl Owned {
    /// Compares the `disc` that the user calls `name` with each of `lists`.
    pub fn examine(name: &str, disc: &Disc, lists: &[CheatList]) -> Self {
        let fits = lists.iter().map(|list| disc.fit(&list.identity)).enumerate();
        let fits: Vec<_> = fits.filter(|(_, fit)| !fit.proofs.is_empty()).collect();
        let proven = fits.iter().filter(|(_, fit)| fit.is_proven());
        let listed = proven.flat_map(|&(index, _)| &lists[index].identity.hooks);
        let mut hooks: Vec<_> = listed.filter(|hook| disc.program.has(hook)).copied().collect();
        if hooks.is_empty() {
            hooks.extend(disc.program.usual_hook());
        }
        Self {
            name: name.into(),
            serial: disc.serial,
            checksum: disc.program.checksum(),
            pcsx2_serial: ps2cheat_disc::pcsx2_serial(&disc.boot_path),
            hooks,
            fits,
        }
    }

    fn identity(&self) -> Identity {
        Identity {
            title: self.name.clone(),
            serial: self.serial,
            checksum: Some(self.checksum),
            hooks: self.hooks.clone(),
        }
    }

    fn proven(&self) -> impl Iterator<Item = usize> {
        self.fits.iter().filter(|(_, fit)| fit.is_proven()).map(|&(index, _)| index)
    }

    /// The lists that differ from it as `test` says, and have its serial.
    fn differing(&self, test: impl Fn(&[Misfit]) -> bool) -> impl Iterator<Item = usize> {
        let of_serial = self.fits.iter().filter(|(_, fit)| fit.proofs.contains(&Proof::Serial));
        of_serial.filter(move |(_, fit)| test(&fit.misfits)).map(|&(index, _)| index)
    }

    /// The lists that are known to be for it, as one game. Those with different enable codes stay apart.
    fn games(&self, lists: &[CheatList]) -> Result<Vec<CheatList>, LoadError> {
        let mut games: Vec<_> = self.proven().map(|index| lists[index].clone()).collect();
        for CheatList { identity, .. } in &mut games {
            let hooks = crate::lists::distinct([self.hooks.as_slice(), &identity.hooks].concat());
            *identity = Identity { hooks, ..self.identity() };
        }
        let mut games = merge_lists(games)?;
        games.retain(|game| game.cheats().next().is_some());
        Ok(games)
    }
}

/// Leaves in `library` only what is for the `owned` games, and says what that is for each. Two images of
/// one disc count once.
pub fn keep(
    library: &mut Library,
    owned: &[Owned],
    unproven: Unproven,
) -> Result<Vec<Finding>, LoadError> {
    let lists = std::mem::take(&mut library.lists);
    let by_title = lists_by_title(&lists, owned);
    let count =
        |indices: &[usize]| indices.iter().map(|&index| lists[index].cheats().count()).sum();
    let mut findings = Vec::new();
    let mut seen = HashSet::new();
    for (place, game) in owned.iter().enumerate() {
        if !seen.insert((game.serial, game.checksum)) {
            continue;
        }
        let games = game.games(&lists)?;
        let mut possible: Vec<_> =
            game.differing(|misfits| matches!(misfits, [Misfit::MasterCode { .. }])).collect();
        possible.extend(game.serial.and_then(|serial| by_title.get(&serial)).into_iter().flatten());
        let revisions: Vec<_> =
            game.differing(|misfits| matches!(misfits, [Misfit::Checksum { .. }, ..])).collect();
        possible.retain(|&index| count(&[index]) > 0);
        let first = library.lists.len();
        findings.push(Finding {
            name: game.name.clone(),
            serial: game.serial,
            checksum: game.checksum,
            pcsx2_serial: game.pcsx2_serial.clone(),
            cheats: games.iter().map(|game| game.cheats().count()).sum(),
            proofs: proofs_of_cheats(game, &lists),
            unproven: count(&possible),
            of_other_revisions: count(&revisions),
            disc: place,
            lists: first..first + games.len(),
            offered: if unproven == Unproven::Offered { possible } else { Vec::new() },
        });
        library.lists.extend(games);
    }
    let offered = offer(library, &mut findings, owned, &lists);
    let sources = owned.iter().flat_map(Owned::proven).chain(offered);
    let sources: Vec<_> = sources.map(|index| &lists[index].identity).collect();
    library.recount(&sources);
    Ok(findings)
}

/// Adds to `library` the `lists` that `findings` offer, each once, and has those name them by their new
/// places. Returns their places in `lists`.
fn offer(
    library: &mut Library,
    findings: &mut [Finding],
    owned: &[Owned],
    lists: &[CheatList],
) -> Vec<usize> {
    let offered: BTreeSet<_> = findings.iter().flat_map(|found| &found.offered).copied().collect();
    let offered = Vec::from_iter(offered);
    let first = library.lists.len();
    library.lists.extend(offered.iter().map(|&index| lists[index].clone()));
    for finding in findings.iter_mut().filter(|finding| !finding.offered.is_empty()) {
        if finding.lists.is_empty() {
            // The menu knows a disc by a list that has its serial.
            library.lists.push(CheatList {
                identity: owned[finding.disc].identity(),
                ..CheatList::default()
            });
        }
        for index in &mut finding.offered {
            let title = &lists[*index].identity.title;
            library.aliases.extend(finding.serial.map(|serial| (title.clone(), serial)));
            *index = first + offered.partition_point(|other| other < index);
        }
    }
    offered
}

fn proofs_of_cheats(game: &Owned, lists: &[CheatList]) -> Vec<Proof> {
    let shows = |proof: &Proof| {
        game.fits.iter().any(|(index, fit)| {
            fit.is_proven() && fit.proofs.contains(proof) && lists[*index].cheats().next().is_some()
        })
    };
    [Proof::Serial, Proof::Checksum, Proof::MasterCode].into_iter().filter(shows).collect()
}

/// The lists that say nothing of their disc, by each serial that their titles may mean.
fn lists_by_title(lists: &[CheatList], owned: &[Owned]) -> HashMap<Serial, Vec<usize>> {
    let images = owned.iter().filter_map(|game| Some((game.name.as_str(), game.serial?)));
    let mut by_serial = HashMap::<_, Vec<_>>::new();
    for (index, discs) in Witnesses::new(lists, images).attribute().into_iter().enumerate() {
        if !can_be_compared(&lists[index].identity) {
            for disc in discs {
                by_serial.entry(disc.serial).or_default().push(index);
            }
        }
    }
    by_serial
}
