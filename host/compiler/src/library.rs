//! Everything that was read.

use crate::boot_path::{BootPath, Loaders};
use crate::collection::shelf;
use crate::select::game_indices;
use crate::{Diagnostic, SelectError, Severity, fold};
use ps2cheat_blob::{Listed, Release, Stored};
use ps2cheat_linker::JoinError;
use ps2cheat_list::{CheatList, Identity, Serial, counted};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fmt;

/// The games of all the inputs, and what was wrong with them.
///
/// Its games are [`Stored`] if they are only to be compiled; see [`Loader::finish_stored`](crate::Loader::finish_stored).
pub struct Library<L = CheatList> {
    /// The games, in input order.
    pub lists: Vec<L>,
    /// What was wrong or odd, in input order.
    ///
    /// ```
    /// # use ps2cheat_compiler::{Library, Severity};
    /// let library = Library::from_file("list.txt", b"\"Quay\"\nMoney\n20300002 00000063\n")?;
    /// let [fault] = &library.diagnostics[..] else { panic!() };
    /// assert_eq!(fault.severity, Severity::Unusable);
    /// assert!(fault.to_string().starts_with("list.txt:3: error: \"Money\" cannot be used"));
    /// # Ok::<(), ps2cheat_compiler::LoadError>(())
    /// ```
    pub diagnostics: Vec<Diagnostic>,
    /// The devices whose ciphers or code types were undone in any cheat. Empty if all was raw.
    pub devices: BTreeSet<&'static str>,
    /// How much was read.
    pub summary: Summary,
    /// Titles by which discs are known, beside those of the lists that have their serials.
    pub aliases: Vec<(String, Serial)>,
}

/// The size and health of a [`Library`].
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// Games.
    pub games: usize,
    /// Cheats, usable or not.
    pub cheats: usize,
    /// Cheats with a fault.
    pub unusable: usize,
    /// Files that were left out because they cannot be read. Each is also a warning.
    pub unreadable: usize,
    /// Warnings.
    pub warnings: usize,
}

impl Library {
    /// Keeps only the games that have these `names`, as if they had been read alone.
    pub fn keep_named(&mut self, names: &[String]) -> Result<(), SelectError> {
        let named = game_indices(&self.lists, names, &mut Vec::new())?;
        self.lists =
            named.into_iter().map(|index| std::mem::take(&mut self.lists[index])).collect();
        self.diagnostics.retain(|found| found.subject.is_some());
        self.summary.unreadable = 0;
        let sources: Vec<_> = self.lists.iter().map(|game| game.identity.clone()).collect();
        self.recount(&Vec::from_iter(&sources));
        Ok(())
    }

    /// Keeps the diagnostics that are about files or the lists in `sources`, and counts what is left.
    pub(crate) fn recount(&mut self, sources: &[&Identity]) {
        self.diagnostics.retain(|found| {
            let subject = found.subject.as_ref();
            subject.is_none_or(|subject| sources.iter().any(|list| subject.is_in(list)))
        });
        let cheats = || self.lists.iter().flat_map(CheatList::cheats);
        let is_warning = |found: &&Diagnostic| found.severity != Severity::Unusable;
        self.summary.games = self.lists.len();
        self.summary.cheats = cheats().count();
        self.summary.unusable = cheats().filter(|(_, cheat)| cheat.fault.is_some()).count();
        self.summary.warnings = self.diagnostics.iter().filter(is_warning).count();
    }

    /// The same, for what takes stored games.
    pub fn stored(self) -> Library<Stored> {
        self.converted()
    }
}

impl<L: Listed> Library<L> {
    pub(crate) fn converted<T: From<L>>(self) -> Library<T> {
        let Self { lists, diagnostics, devices, summary, aliases } = self;
        let lists = lists.into_iter().map(T::from).collect();
        Library { lists, diagnostics, devices, summary, aliases }
    }

    /// [Folds](fold()) every game, and returns how many cheats became values of others.
    pub fn fold(&mut self) -> usize {
        let folded = self.lists.par_iter_mut().map(|game| game.edit(fold)).sum();
        self.summary.cheats = self.lists.iter().map(L::cheat_count).sum();
        folded
    }

    /// The menu's rows: for each game and region, its releases that have cheats. They name lists by their
    /// places in [`Self::lists`].
    pub fn releases(&self) -> Vec<Vec<Release>> {
        shelf::games(&self.lists, &self.aliases)
    }

    /// The compiled database alone.
    pub fn blob(&self) -> Vec<u8> {
        let mut blob = ps2cheat_blob::write(&self.lists);
        ps2cheat_blob::shelve(&mut blob, &self.lists, self.releases());
        blob
    }

    /// The bootable menu with the cheats inside. It offers `loaders` as ways to start a game.
    ///
    /// ```
    /// # use ps2cheat_compiler::Library;
    /// let library = Library::from_file("list.txt", b"\"Quay\"\nMoney\n20300000 00000063\n")?;
    /// let elf = library.menu(&["mc?:/APPS/OPL.ELF".parse()?])?;
    /// assert!(elf.starts_with(b"\x7FELF"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn menu(&self, loaders: &[BootPath]) -> Result<Vec<u8>, JoinError> {
        self.menu_with(&Loaders::at(loaders))
    }

    /// As [`Self::menu`], with a loader inside it, arguments, or a start that needs no press.
    pub fn menu_with(&self, loaders: &Loaders) -> Result<Vec<u8>, JoinError> {
        self.menu_with_choices(loaders, &[])
    }

    /// As [`Self::menu_with`], with `choices` already made. They are the bytes of a file of saved choices.
    pub fn menu_with_choices(
        &self,
        loaders: &Loaders,
        choices: &[u8],
    ) -> Result<Vec<u8>, JoinError> {
        ps2cheat_linker::join(&self.blob(), &loaders.parts(), choices)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = counted(self.games, "game");
        let cheats = counted(self.cheats, "cheat");
        let warnings = counted(self.warnings, "warning");
        write!(f, "{games}, {cheats}, {} unusable, {warnings}", self.unusable)
    }
}
