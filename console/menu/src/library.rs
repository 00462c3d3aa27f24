//! Every list that the menu has: those built in, and those in blobs that it found.

use crate::releases::{self, GameId};
use alloc::{borrow::Cow, vec, vec::Vec};
use core::cmp::Ordering;
use ps2cheat_blob::{Blob, BlobError};
use ps2cheat_game::{KnownDisc, ListId, ListKey, Lists};
use ps2cheat_list::search::{Query, append_folded};
use ps2cheat_list::{CheatList, Identity, plain_letter};

/// A [`ListId`] has its blob's index above this many bits, and its number in that blob below.
const NUMBER_BITS: u32 = 24;

fn first_of(blob: usize) -> ListId {
    ListId(blob << NUMBER_BITS)
}

fn blob_of(list: ListId) -> usize {
    list.0 >> NUMBER_BITS
}

fn number_of(list: ListId) -> usize {
    list.0 & ((1 << NUMBER_BITS) - 1)
}

/// The list with that `number` in the same blob as `list`.
pub fn beside(list: ListId, number: usize) -> ListId {
    ListId(first_of(blob_of(list)).0 | number)
}

#[derive(Default)]
pub struct Blobs {
    blobs: Vec<(&'static [u8], Blob<'static>)>,
    /// By title.
    pub order: Vec<ListId>,
    /// By title.
    games: Vec<GameId>,
    /// The titles and serials of the first lists as they are searched, and where each ends.
    searchable: (Vec<u8>, Vec<u32>),
}

impl Blobs {
    /// Adds the lists of a blob, unless the very same blob is there already.
    pub fn add(&mut self, bytes: &'static [u8]) -> Result<(), BlobError> {
        if self.blobs.iter().any(|(known, _)| *known == bytes) {
            return Ok(());
        }
        let blob = Blob::open(bytes)?;
        let first = first_of(self.blobs.len());
        let lists = Vec::from_iter((0..blob.list_count()).map(|number| beside(first, number)));
        let games = Vec::from_iter(releases::games_in(&blob, first));
        self.blobs.push((bytes, blob));
        self.order = self.merged(&self.order, lists, |&id| id);
        self.games = self.merged(&self.games, games, |game| game.list);
        self.searchable = Default::default();
        Ok(())
    }

    /// Two runs that are in order of their `list`'s title, as one.
    fn merged<T: Copy>(&self, mut earlier: &[T], added: Vec<T>, list: fn(&T) -> ListId) -> Vec<T> {
        if earlier.is_empty() {
            return added;
        }
        let mut all = Vec::with_capacity(earlier.len() + added.len());
        for item in added {
            let before =
                earlier.partition_point(|other| self.compare(list(other), list(&item)).is_le());
            all.extend(earlier.split_off(..before).unwrap_or_default());
            all.push(item);
        }
        all.extend(earlier);
        all
    }

    /// Each blob, with its first list.
    pub fn blobs(&self) -> impl Iterator<Item = (ListId, &Blob<'static>)> {
        self.blobs.iter().enumerate().map(|(index, (_, blob))| (first_of(index), blob))
    }

    /// Gets `count` more lists ready to be searched. Spare frames do this ahead of the first search.
    pub fn prepare(&mut self, count: usize) {
        let (mut text, mut ends) = core::mem::take(&mut self.searchable);
        for &id in self.order[ends.len()..].iter().take(count) {
            append_folded(&mut text, self.ask(id, Blob::title));
            if let Some(serial) = self.ask(id, Blob::serial) {
                text.push(b' ');
                append_folded(&mut text, serial.symbols());
            }
            ends.push(text.len() as u32);
        }
        self.searchable = (text, ends);
    }

    /// The lists that have every word of `search` in their title or serial.
    pub fn search(&mut self, search: &str) -> Vec<ListId> {
        let query = Query::new(search);
        if query.all() == 0 {
            return self.order.clone();
        }
        self.prepare(usize::MAX);
        let (text, ends) = &self.searchable;
        let mut start = 0;
        let mut matches = |end| query.is_in(&text[core::mem::replace(&mut start, end)..end]);
        let found = self.order.iter().zip(ends).filter(|&(_, &end)| matches(end as usize));
        found.map(|(&id, _)| id).collect()
    }

    /// The games that have a list which [`Self::search`] finds.
    pub fn search_games(&mut self, search: &str) -> Vec<GameId> {
        if Query::new(search).all() == 0 {
            return self.games.clone();
        }
        let mut is_found =
            Vec::from_iter(self.blobs().map(|(_, blob)| vec![false; blob.list_count()]));
        for id in self.search(search) {
            is_found[blob_of(id)][number_of(id)] = true;
        }
        let passes =
            |&game: &GameId| self.has_list(game, |id| is_found[blob_of(id)][number_of(id)]);
        self.games.iter().copied().filter(passes).collect()
    }

    fn compare(&self, a: ListId, b: ListId) -> Ordering {
        let letters = |id| self.ask(id, Blob::title).chars().map(plain_letter);
        letters(a).cmp(letters(b))
    }

    /// Puts one of [`Blob`]'s questions about a game to the blob that has it.
    pub fn ask<'a, T>(
        &'a self,
        id: ListId,
        question: impl FnOnce(&'a Blob<'static>, usize) -> T,
    ) -> T {
        question(&self.blobs[blob_of(id)].1, number_of(id))
    }

    pub fn key(&self, id: ListId) -> ListKey {
        ListKey::of(&self.ask(id, Blob::identity))
    }

    /// Whether `key` names the list `id`, which may have been given a serial or a checksum since.
    pub fn is_named(&self, id: ListId, key: &ListKey) -> bool {
        self.ask(id, Blob::title) == key.title && self.find(key).contains(&id)
    }

    /// The lists that `key` names, even if they were renamed or given a serial since.
    pub fn find(&self, key: &ListKey) -> Vec<ListId> {
        let all = self.order.iter().copied();
        let mut found: Vec<_> = all
            .filter(|&id| match self.ask(id, Blob::serial) {
                serial @ Some(_) if key.serial.is_some() => serial == key.serial,
                _ => self.ask(id, Blob::title) == key.title,
            })
            .collect();
        let distance = |&id: &ListId| {
            let other = self.key(id);
            (other.serial != key.serial, other.checksum != key.checksum, other.title != key.title)
        };
        let least = found.iter().map(distance).min();
        found.retain(|id| Some(distance(id)) == least);
        found
    }
}

impl Lists for Blobs {
    type Error = BlobError;

    fn naming(&self, disc: &KnownDisc) -> Vec<ListId> {
        let program = disc.program.as_ref().filter(|program| !program.master_codes.is_empty());
        let mut found = Vec::new();
        for (first, blob) in self.blobs() {
            let mut numbers =
                disc.serial.map(|serial| blob.with_serial(serial)).unwrap_or_default();
            let all = 0..blob.list_count();
            if disc.checksum.is_some() {
                numbers
                    .extend(all.clone().filter(|&number| blob.checksum(number) == disc.checksum));
            }
            if let Some(program) = program {
                numbers.extend(
                    all.filter(|&number| blob.hooks(number).any(|hook| program.has(&hook))),
                );
            }
            found.extend(numbers.into_iter().map(|number| beside(first, number)));
        }
        found
    }

    fn identity(&self, list: ListId) -> Cow<'_, Identity> {
        Cow::Owned(self.ask(list, Blob::identity))
    }

    fn has_cheats(&self, list: ListId) -> bool {
        self.ask(list, Blob::has_cheats)
    }

    fn read(&self, list: ListId) -> Result<Cow<'_, CheatList>, BlobError> {
        self.ask(list, Blob::list).map(Cow::Owned)
    }
}
