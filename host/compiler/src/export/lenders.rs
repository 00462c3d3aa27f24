//! The lists of each serial, which lend one another their master codes.

use crate::lists::distinct;
use ps2cheat_disc::Disc;
use ps2cheat_engine::Hook;
use ps2cheat_list::{CheatList, Identity, Serial};
use std::collections::HashMap;

/// Master codes that are kept for lending to one revision. OPL takes only five.
const LENT_LIMIT: usize = 32;

/// The revisions that a master code is lent to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Borrowers {
    /// Lists that name no revision, which borrow from all.
    Unrevised,
    /// Lists that name any, which borrow from those that name none.
    Revised,
    Revision(u32),
}

/// The first master codes for each kind of borrower, each with its place among all.
pub struct Lenders(HashMap<(Serial, Borrowers), Vec<(usize, Hook)>>);

impl Lenders {
    /// Those that are in `disc` come first.
    pub fn new(games: &[CheatList], disc: Option<&Disc>) -> Self {
        let mut hooks = Vec::new();
        for CheatList { identity, .. } in games {
            let Some(serial) = identity.serial else { continue };
            hooks.extend(identity.hooks.iter().map(|&hook| (serial, identity.checksum, hook)));
        }
        if let Some(disc) = disc {
            hooks.sort_by_cached_key(|(.., hook)| !disc.program.has(hook));
        }
        let mut lent = HashMap::<_, Vec<_>>::new();
        for (place, (serial, checksum, hook)) in hooks.into_iter().enumerate() {
            for borrowers in
                [Borrowers::Unrevised, checksum.map_or(Borrowers::Revised, Borrowers::Revision)]
            {
                let known = lent.entry((serial, borrowers)).or_default();
                if known.len() < LENT_LIMIT && known.iter().all(|&(_, other)| other != hook) {
                    known.push((place, hook));
                }
            }
        }
        Self(lent)
    }

    /// Adds the master codes of the lists that are not known to be for another revision. A master code
    /// checks the word that it replaces, so a wrong one does no harm.
    pub fn lend_hooks(&self, identity: &mut Identity) {
        let Some(serial) = identity.serial else { return };
        let kinds = match identity.checksum {
            Some(checksum) => vec![Borrowers::Revised, Borrowers::Revision(checksum)],
            None => vec![Borrowers::Unrevised],
        };
        let lent = kinds.into_iter().filter_map(|kind| self.0.get(&(serial, kind)));
        let mut lent: Vec<_> = lent.flatten().collect();
        lent.sort_unstable();
        identity.hooks.extend(lent.into_iter().map(|&(_, hook)| hook));
        identity.hooks = distinct(std::mem::take(&mut identity.hooks));
    }
}
