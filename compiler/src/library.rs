//! Everything that was read.

use crate::Diagnostic;
use crate::boot_path::{BootPath, Loaders};
use ps2cheat_blob::{Game, counted};
use ps2cheat_linker::JoinError;
use std::fmt;

/// The games of all the inputs, and what was wrong with them.
pub struct Library {
    /// The games, in input order.
    pub games: Vec<Game>,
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
    /// How much was read.
    pub summary: Summary,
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
    /// The compiled database alone.
    pub fn blob(&self) -> Vec<u8> {
        ps2cheat_blob::write(&self.games)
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
        ps2cheat_linker::join(&self.blob(), &loaders.parts())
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
