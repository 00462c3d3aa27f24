//! Everything that was read.

use crate::boot_path::Loaders;
use crate::collection::index::ListIndex;
use crate::diagnostic::ListName;
use crate::{Diagnostic, LibraryGame, SelectError, Selection, Severity, fold};
use ps2cheat_blob::{Listed, Stored};
use ps2cheat_linker::JoinError;
use ps2cheat_list::{CheatList, counted};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::fmt;

/// The lists of all the inputs, the games that they make, and what was wrong with them.
///
/// Its lists are [`Stored`] if they are only to be compiled; see [`LibraryReader::finish_stored`](crate::LibraryReader::finish_stored).
pub struct Library<L = CheatList> {
    /// The lists, in input order.
    pub lists: Vec<L>,
    /// The games. `@1` names the first.
    pub games: Vec<LibraryGame>,
    pub(crate) index: ListIndex,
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
}

/// The size and health of a [`Library`].
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// Games that have a list.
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
    /// Keeps only the games that `selections` name, as if they had been read alone.
    pub fn keep_named(&mut self, selections: &[Selection]) -> Result<(), SelectError> {
        let named = Selection::games_of_all(selections, self)?;
        self.diagnostics.retain(|found| found.subject.is_some());
        self.summary.unreadable = 0;
        self.keep(named.into_iter().map(|index| self.games[index].clone()).collect());
        Ok(())
    }

    /// Keeps the diagnostics that are about files or its lists, and counts what is left.
    pub(crate) fn recount(&mut self) {
        let names: HashSet<_> =
            self.lists.iter().flat_map(|list| ListName::all_of(&list.identity)).collect();
        self.diagnostics.retain(|found| {
            found.subject.as_ref().is_none_or(|subject| names.contains(&subject.list_name()))
        });
        let cheats = || self.lists.iter().flat_map(CheatList::cheats);
        let is_warning = |found: &&Diagnostic| found.severity != Severity::Unusable;
        let games = self.games.iter().filter(|game| !game.lineup.members.is_empty());
        self.summary.games = games.count();
        self.summary.cheats = cheats().count();
        self.summary.unusable = cheats().filter(|(_, cheat)| cheat.fault.is_some()).count();
        self.summary.warnings = self.diagnostics.iter().filter(is_warning).count();
    }

    /// The same, for what takes stored lists.
    pub fn stored(self) -> Library<Stored> {
        self.converted()
    }
}

impl<L: Listed> Library<L> {
    pub(crate) fn converted<T: From<L>>(self) -> Library<T> {
        let Self { lists, games, index, diagnostics, devices, summary } = self;
        let lists = lists.into_iter().map(T::from).collect();
        Library { lists, games, index, diagnostics, devices, summary }
    }

    /// [Folds](fold()) every list, and returns how many cheats became values of others.
    pub fn fold(&mut self) -> usize {
        let folded = self.lists.par_iter_mut().map(|list| list.edit(fold)).sum();
        self.summary.cheats = self.lists.iter().map(L::cheat_count).sum();
        folded
    }

    /// The compiled database alone.
    pub fn blob(&self) -> Vec<u8> {
        let mut blob = ps2cheat_blob::write(&self.lists);
        ps2cheat_blob::shelve(&mut blob, &self.lists, self.menu_rows());
        blob
    }

    /// The bootable menu with the cheats inside. It offers `loaders` as ways to start a game, and starts with
    /// the ticks of `preset`, which [`Saved::preset`](ps2cheat_game::Saved::preset) makes.
    ///
    /// ```
    /// # use ps2cheat_compiler::{Library, Loaders};
    /// let library = Library::from_file("list.txt", b"\"Quay\"\nMoney\n20300000 00000063\n")?;
    /// let elf = library.menu(&Loaders::at(&["mc?:/APPS/OPL.ELF".parse()?]), &[])?;
    /// assert!(elf.starts_with(b"\x7FELF"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn menu(&self, loaders: &Loaders, preset: &[u8]) -> Result<Vec<u8>, JoinError> {
        ps2cheat_linker::join(&self.blob(), &loaders.parts(), preset)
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
