//! Every list that the menu has: those built in, and those in blobs that it found.

use crate::save::ListKey;
use alloc::vec::Vec;
use core::cmp::Ordering;
use ps2cheat_blob::search::{Query, append_folded};
use ps2cheat_blob::{Blob, BlobError, Serial, plain_letter};

/// A list: its blob in the top byte, and its number there below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ListId(u32);

#[derive(Default)]
pub struct Library {
    blobs: Vec<(&'static [u8], Blob<'static>)>,
    /// By title.
    pub order: Vec<ListId>,
    /// The titles and serials of the first of those as they are searched, and where each ends.
    searchable: (Vec<u8>, Vec<u32>),
}

impl Library {
    /// Adds the lists of a blob, unless the very same blob is there already.
    pub fn add(&mut self, bytes: &'static [u8]) -> Result<(), BlobError> {
        if self.blobs.iter().any(|(known, _)| *known == bytes) {
            return Ok(());
        }
        let blob = Blob::open(bytes)?;
        let first = (self.blobs.len() as u32) << 24;
        let added = (first..).map(ListId).take(blob.game_count());
        self.blobs.push((bytes, blob));
        let mut earlier = &core::mem::take(&mut self.order)[..];
        for id in added {
            let before = earlier.partition_point(|&other| self.compare(other, id).is_le());
            self.order.extend(earlier.split_off(..before).unwrap_or_default());
            self.order.push(id);
        }
        self.order.extend(earlier);
        self.searchable = Default::default();
        Ok(())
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

    fn compare(&self, a: ListId, b: ListId) -> Ordering {
        let letters = |id| self.ask(id, Blob::title).chars().map(plain_letter);
        letters(a).cmp(letters(b))
    }

    /// Puts one of [`Blob`]'s questions about a game to the blob that has it.
    pub fn ask<'a, T>(
        &'a self,
        ListId(id): ListId,
        question: impl FnOnce(&'a Blob<'static>, usize) -> T,
    ) -> T {
        question(&self.blobs[id as usize >> 24].1, id as usize & 0xFF_FFFF)
    }

    pub fn key(&self, id: ListId) -> ListKey {
        ListKey::of(&self.ask(id, Blob::identity))
    }

    pub fn with_serial(&self, serial: Option<Serial>) -> impl Iterator<Item = ListId> {
        let all = if serial.is_some() { &self.order[..] } else { &[] };
        all.iter().copied().filter(move |&id| self.ask(id, Blob::serial) == serial)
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
