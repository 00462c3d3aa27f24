//! Reading users' lists into the model.
//!
//! A format's reader produces drafts, and `finish` applies the rules that all formats share.

mod blanks;
mod cipher;
mod diagnostic;
mod draft;
mod finish;
mod lines;
mod naming;
mod portability;
mod references;
mod text;

pub use diagnostic::{Diagnostic, Severity};

use crate::output::counted;
use anyhow::{Context, Result, ensure};
use diagnostic::Reporter;
use ps2cheat_blob::{Blob, Game};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

/// The largest input file, in bytes.
const FILE_LIMIT: u64 = 256 << 20;

/// Everything that was read.
#[derive(Default)]
pub struct Library {
    /// The games, in input order.
    pub games: Vec<Game>,
    /// What was wrong or odd, in input order.
    pub diagnostics: Vec<Diagnostic>,
}

/// The size and health of a [`Library`].
pub struct Summary {
    games: usize,
    cheats: usize,
    /// Cheats with a fault.
    pub unusable: usize,
    warnings: usize,
}

/// Reads and merges files. It is an error if they hold no cheat.
pub fn load(paths: &[PathBuf]) -> Result<Library> {
    let mut library = Library::default();
    for path in paths {
        read_file(path)
            .and_then(|bytes| library.add(path, &bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    ensure!(
        library.games.iter().any(|game| game.cheats().next().is_some()),
        "the input has no cheats. A list is a \"Game Title\" in quotes, then each cheat's title \
         followed by its code lines, such as 20123456 00000063"
    );
    Ok(library)
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let too_large = format!("it is larger than the limit of {} MB", FILE_LIMIT >> 20);
    ensure!(file.metadata()?.len() <= FILE_LIMIT, too_large);
    let mut bytes = Vec::new();
    file.take(FILE_LIMIT + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= FILE_LIMIT, too_large);
    Ok(bytes)
}

impl Library {
    /// Adds the contents of the file `path`.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let reporter = Reporter::new(path, &mut self.diagnostics);
        let mut sink =
            finish::Sink { games: &mut self.games, reporter, cipher: None, portability: false };
        if ps2cheat_blob::is_blob(bytes) {
            let blob = Blob::open(bytes)?;
            for number in 0..blob.game_count() {
                sink.games.push(blob.game(number)?);
            }
        } else {
            let text = lines::decode(bytes);
            lines::check_lengths(&text)?;
            let file =
                naming::from_file_name(&path.file_name().unwrap_or_default().to_string_lossy());
            text::read(&text, &file, &mut sink);
        }
        Ok(())
    }

    /// Counts what was read.
    pub fn summary(&self) -> Summary {
        let cheats = || self.games.iter().flat_map(Game::cheats);
        Summary {
            games: self.games.len(),
            cheats: cheats().count(),
            unusable: cheats().filter(|(_, cheat)| cheat.fault.is_some()).count(),
            warnings: self.diagnostics.iter().filter(|d| d.severity == Severity::Warning).count(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, cheats) = (counted(self.games, "game"), counted(self.cheats, "cheat"));
        let warnings = counted(self.warnings, "warning");
        write!(f, "{games}, {cheats}, {} unusable, {warnings}", self.unusable)
    }
}
