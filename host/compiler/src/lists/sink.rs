//! Gathering finished games, within the limits.

use super::lines::SourceLine;
use super::problem::Problem;
use super::reporter::{Findings, Reporter};
use crate::Cipher;
use crate::Options;
use crate::ReadError;
use ps2cheat_blob::{LIST_SIZE_LIMIT, Stored};
use ps2cheat_list::{Cheat, CheatList, Entry, Identity, Item};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The most that the sizes of all games may add up to, counting [`GAME_OVERHEAD`] for each.
const LIBRARY_SIZE_LIMIT: usize = 768 << 20;
const GAME_OVERHEAD: usize = 512;
/// Titles and lines in a game. Even the smallest of them would make it too large.
const COUNT_LIMIT: usize = LIST_SIZE_LIMIT / 32;

/// Where a reader puts the games of one file.
pub struct Sink<'a> {
    pub lists: &'a mut Vec<Stored>,
    pub reporter: Reporter<'a>,
    /// The cipher of lists that name none.
    pub cipher: Option<Cipher>,
    pub options: &'a Options,
    /// The size of the games of this file so far.
    pub size: &'a AtomicUsize,
    /// That of the other files' games.
    pub others_size: &'a AtomicUsize,
}

/// Entries that were only counted.
#[derive(Default)]
pub struct Unkept {
    cheats: usize,
    size: usize,
}

impl Unkept {
    pub fn count(&mut self, entry: &Entry) {
        self.cheats += usize::from(entry.cheat().is_some());
        self.size += entry.size();
    }
}

impl Sink<'_> {
    /// Stops a reader that has gathered `count` things for one game before memory runs out.
    pub fn check_count(count: usize) -> Result<(), ReadError> {
        if count > COUNT_LIMIT {
            return Err(ReadError::TooManyLines);
        }
        Ok(())
    }

    /// Reads the parts of one file on every core. `read` says how many lines its part had.
    pub fn read_parts(
        &mut self,
        parts: &[&str],
        read: impl Fn(&str, &mut Sink) -> Result<usize, ReadError> + Sync,
    ) -> Result<(), ReadError> {
        let file = self.reporter.file;
        let cipher = self.cipher;
        let options = self.options;
        let size = self.size;
        let others_size = self.others_size;
        let read_part = |part: &&str| {
            let mut lists = Vec::new();
            let mut findings = Findings::default();
            let reporter = Reporter::new(file, &mut findings);
            let lines = read(
                part,
                &mut Sink { lists: &mut lists, reporter, cipher, options, size, others_size },
            )?;
            Ok((lists, findings, lines))
        };
        let mut lines_before = 0;
        for (lists, findings, lines) in
            parts.par_iter().map(read_part).collect::<Result<Vec<_>, ReadError>>()?
        {
            self.lists.extend(lists);
            self.reporter.append(findings, lines_before);
            lines_before += lines;
        }
        Ok(())
    }

    /// Adds a game from a blob, and repeats the faults that it carries.
    pub fn add_compiled(&mut self, list: CheatList) -> Result<(), ReadError> {
        for entry in &list.entries {
            if let Some(fault) = entry.cheat().and_then(|cheat| cheat.fault.as_ref()) {
                let problem = Problem::new(fault, "repair the list that this blob was made from");
                self.reporter.unusable(
                    SourceLine::default(),
                    &list.identity,
                    &entry.title,
                    &problem,
                );
            }
        }
        self.keep(list, Unkept::default())
    }

    /// Whether a game's entries matter. For a report, only merging would look at them again, and keeping
    /// them takes most of the memory.
    pub fn wants_entries(&self, list: &Identity) -> bool {
        !self.options.report_only || !self.options.links.is_empty() || list.checksum.is_some()
    }

    /// Adds `list`, which has the `unkept` entries too.
    pub fn keep(&mut self, mut list: CheatList, unkept: Unkept) -> Result<(), ReadError> {
        let size = check_size(&list, unkept.size)? + GAME_OVERHEAD;
        let total = self.size.fetch_add(size, Relaxed) + size + self.others_size.load(Relaxed);
        if total > LIBRARY_SIZE_LIMIT {
            return Err(ReadError::TooManyCheats);
        }
        let counts = &mut self.reporter.findings.counts;
        let cheats = list.cheats().count() + unkept.cheats;
        counts.cheats += cheats;
        counts.hooks += list.identity.hooks.len();
        if !self.wants_entries(&list.identity) {
            // Which game it belongs to depends on whether it has any cheat.
            let stand_in = Entry::new("", 0, Item::Cheat(Cheat::default()));
            list.entries = Vec::from_iter((cheats > 0).then_some(stand_in));
        }
        self.lists.push(if self.options.packs { Stored::pack(list) } else { list.into() });
        Ok(())
    }
}

/// A game's size with its identity and `more`, unless a blob could not hold it.
pub fn check_size(list: &CheatList, more: usize) -> Result<usize, ReadError> {
    let size = list.size() + more + list.identity.title.len() + 8 * list.identity.hooks.len();
    if size > LIST_SIZE_LIMIT {
        return Err(ReadError::GameTooLarge { title: list.identity.title.clone() });
    }
    Ok(size)
}
