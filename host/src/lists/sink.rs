//! Gathering finished games, within the limits.

use super::Options;
use super::cipher::Cipher;
use super::diagnostic::{Findings, Problem, Reporter};
use super::draft::Source;
use anyhow::{Result, ensure};
use ps2cheat_blob::{GAME_SIZE_LIMIT, Game};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The most that the sizes of all games may add up to, counting [`GAME_OVERHEAD`] for each.
const LIBRARY_SIZE_LIMIT: usize = 768 << 20;
const GAME_OVERHEAD: usize = 512;
/// Titles and lines in a game. Even the smallest of them would make it too large.
const COUNT_LIMIT: usize = GAME_SIZE_LIMIT / 32;
const TOO_LARGE: &str = "is past the limit for one game, about 100,000 cheats or 500,000 lines";

/// Where a reader puts the games of one file.
pub struct Sink<'a> {
    pub games: &'a mut Vec<Game>,
    pub reporter: Reporter<'a>,
    /// The cipher of lists that name none.
    pub cipher: Option<Cipher>,
    pub options: &'a Options,
    /// The size of all games so far.
    pub size: &'a AtomicUsize,
}

impl Sink<'_> {
    /// Stops a reader that has gathered `count` things for one game before memory runs out.
    pub fn check_count(count: usize) -> Result<()> {
        ensure!(count <= COUNT_LIMIT, "a list {TOO_LARGE}");
        Ok(())
    }

    /// Reads the parts of one file on every core. `read` says how many lines its part had.
    pub fn read_parts(
        &mut self,
        parts: &[&str],
        read: impl Fn(&str, &mut Sink) -> Result<usize> + Sync,
    ) -> Result<()> {
        let (file, cipher, options, size) =
            (self.reporter.file, self.cipher, self.options, self.size);
        let read_part = |part: &&str| {
            let (mut games, mut findings) = (Vec::new(), Findings::default());
            let reporter = Reporter::new(file, &mut findings);
            let lines =
                read(part, &mut Sink { games: &mut games, reporter, cipher, options, size })?;
            Ok((games, findings, lines))
        };
        let mut lines_before = 0;
        for (games, findings, lines) in
            parts.par_iter().map(read_part).collect::<Result<Vec<_>>>()?
        {
            self.games.extend(games);
            self.reporter.append(findings, lines_before);
            lines_before += lines;
        }
        Ok(())
    }

    /// Adds a game from a blob, and repeats the faults that it carries.
    pub fn add_compiled(&mut self, game: Game) -> Result<()> {
        for entry in &game.entries {
            if let Some(fault) = entry.cheat().and_then(|cheat| cheat.fault.as_ref()) {
                let problem = Problem::new(fault, "repair the list that this blob was made from");
                self.reporter.unusable(
                    Source::default(),
                    &game.identity.title,
                    &entry.title,
                    &problem,
                );
            }
        }
        self.keep(game)
    }

    pub fn keep(&mut self, mut game: Game) -> Result<()> {
        let size = check_size(&game)? + GAME_OVERHEAD;
        let total = self.size.fetch_add(size, Relaxed) + size;
        ensure!(
            total <= LIBRARY_SIZE_LIMIT,
            "the input is past the limit of about 5 million cheats"
        );
        let counts = &mut self.reporter.findings.counts;
        counts.cheats += game.cheats().count();
        counts.hooks += game.identity.hooks.len();
        // Only merging would look at the entries again, and keeping them takes most of the memory.
        if self.options.report_only
            && self.options.links.is_empty()
            && game.identity.checksum.is_none()
        {
            game.entries = Vec::new();
        }
        self.games.push(game);
        Ok(())
    }
}

/// A game's size with its identity, unless a blob could not hold it.
pub fn check_size(game: &Game) -> Result<usize> {
    let size = game.size() + game.identity.title.len() + 8 * game.identity.hooks.len();
    ensure!(size <= GAME_SIZE_LIMIT, "\"{}\" {TOO_LARGE}", game.identity.title);
    Ok(size)
}
