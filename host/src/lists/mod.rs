//! Reading users' lists into the model.
//!
//! `input` finds the files and their formats. A format's reader produces drafts, `finish` applies
//! the rules that all formats share, and `merge` joins the lists of one disc.

mod binary;
mod blanks;
mod cipher;
mod diagnostic;
mod draft;
mod finish;
mod fold;
pub(crate) mod guards;
mod input;
mod lines;
mod merge;
mod naming;
mod pnach;
pub(crate) mod portability;
mod references;
mod sink;
pub(crate) mod text;

pub use cipher::Cipher;
pub use diagnostic::{Diagnostic, Severity};
pub(crate) use finish::distinct;
pub use fold::fold;
pub(crate) use lines::unmarked_encoding;
pub(crate) use naming::split_serial;
pub(crate) use pnach::is_pnach;
pub(crate) use references::origin;

use crate::output::counted;
use anyhow::{Result, bail};
use diagnostic::{Counts, Findings};
use ps2cheat_blob::Game;
use std::fmt;
use std::path::{Path, PathBuf};

/// How to read the inputs.
#[derive(Clone, Default)]
pub struct Options {
    /// The cipher of lists that name none.
    pub cipher: Option<Cipher>,
    /// Lists that are for one disc, each as `GAME=GAME…`.
    pub links: Vec<String>,
    /// Whether only the diagnostics and the games' identities are wanted. They then include what OPL
    /// or PCSX2 would run differently.
    pub report_only: bool,
    /// A file that is passed over in folders, because it is about to be replaced.
    pub output: Option<PathBuf>,
}

/// Everything that was read.
pub struct Library {
    /// The games, in input order.
    pub games: Vec<Game>,
    /// What was wrong or odd, in input order.
    pub diagnostics: Vec<Diagnostic>,
    /// How much was read.
    pub summary: Summary,
}

/// The size and health of a [`Library`].
#[derive(Clone, Copy)]
pub struct Summary {
    games: usize,
    cheats: usize,
    /// Cheats with a fault.
    pub unusable: usize,
    /// Warnings.
    pub warnings: usize,
}

/// Reads and merges files, folders and ZIPs. It is an error if they hold no code at all.
pub fn load(paths: &[PathBuf], options: &Options) -> Result<Library> {
    let mut loader = input::Loader::new(options);
    paths.iter().try_for_each(|path| loader.add_path(path))?;
    Library::new(loader.games, loader.findings, options)
}

/// The games in the contents of one file, unmerged. There need be none.
pub fn games_in(path: &Path, bytes: &[u8]) -> Result<Vec<Game>> {
    let options = Options::default();
    let mut loader = input::Loader::new(&options);
    loader.add_bytes(path, bytes, 0)?;
    Ok(loader.games)
}

impl Library {
    fn new(games: Vec<Game>, findings: Findings, options: &Options) -> Result<Self> {
        let Findings { diagnostics, counts } = findings;
        if counts.codes() == 0 {
            let reasons: String = diagnostics.iter().take(3).map(|d| format!("\n{d}")).collect();
            bail!(
                "the input has no cheats. A list is a \"Game Title\" in quotes, then each cheat's \
                 title followed by its code lines, such as 20123456 00000063{reasons}"
            );
        }
        let games = merge::merge(games, &options.links)?;
        let Counts { cheats, unusable, warnings, .. } = counts;
        let summary = Summary { games: games.len(), cheats, unusable, warnings };
        Ok(Self { games, diagnostics, summary })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, cheats) = (counted(self.games, "game"), counted(self.cheats, "cheat"));
        let warnings = counted(self.warnings, "warning");
        write!(f, "{games}, {cheats}, {} unusable, {warnings}", self.unusable)
    }
}
