//! The folder in which a search waits between commands: a file for each step, and one for a trial.

mod steps;
mod trial;

pub use steps::{First, Later, check_is_for_number, few};

use crate::error::Explain;
use crate::{Result, Search, SearchError, Trial};
use ps2cheat_files::ensure;
use ps2cheat_files::output::{outside, whole};
use std::fs;
use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

/// How many steps can be undone.
const HISTORY: usize = 20;
/// The most bytes that all steps together may take. Older ones make room for the latest.
const MOST_BYTES: u64 = 140 << 20;
const STEP: &str = ".step";
const BUFFER: usize = 1 << 16;

/// A search that outlasts the program.
#[derive(Clone)]
pub struct SavedSearch {
    /// Where it is kept. That is made when the search starts.
    pub folder: PathBuf,
}

impl SavedSearch {
    /// The search in `folder`. A new one that would lie in a save or on a card is kept beside that.
    pub fn at(folder: &Path) -> Self {
        let place = match (folder.parent(), folder.file_name()) {
            (Some(parent), Some(name)) if !folder.exists() => outside::nearest(parent).join(name),
            _ => folder.into(),
        };
        Self { folder: place }
    }

    /// The latest step.
    pub fn search(&self) -> Result<Search> {
        let last = self.steps().pop().ok_or(SearchError::NotStarted)?;
        self.load(last)
    }

    /// Fails during a trial, since its numbers are not the game's and must first be taken out.
    pub fn check_no_trial(&self) -> Result<()> {
        ensure!(!self.trial_path().exists(), SearchError::InTrial);
        Ok(())
    }

    /// Adds the first step of a new search. Of the old one, only its result can be gone back to.
    pub(crate) fn start(&self, search: &Search) -> Result<()> {
        self.add_keeping(search, 1)
    }

    pub(crate) fn add(&self, search: &Search) -> Result<()> {
        self.add_keeping(search, HISTORY)
    }

    /// Drops the latest step, and returns the one before it.
    pub fn undo(&self) -> Result<Search> {
        let steps = self.steps();
        let &[earlier, last] = steps.last_chunk().ok_or(SearchError::NothingToUndo)?;
        let search = self.load(earlier)?;
        fs::remove_file(self.step_path(last))?;
        Ok(search)
    }

    /// The trial that is under way, if any.
    pub fn trial(&self) -> Result<Option<Trial>> {
        let path = self.trial_path();
        let load = || Trial::load(&mut &fs::read(&path)?[..]);
        path.exists().then(load).transpose().or_cannot("read", &path)
    }

    pub(crate) fn store_trial(&self, trial: &Trial) -> Result<()> {
        let mut bytes = Vec::new();
        trial.save(&mut bytes)?;
        let path = self.trial_path();
        // A second trial must not take the place of what puts the first one back.
        let start = || -> std::io::Result<()> {
            whole::stage(&self.folder, &bytes, None)?.persist_noclobber(&path)?;
            Ok(())
        };
        start().or_cannot("write", &path)
    }

    pub(crate) fn forget_trial(&self) -> Result<()> {
        Ok(fs::remove_file(self.trial_path())?)
    }

    fn add_keeping(&self, search: &Search, kept: usize) -> Result<()> {
        let steps = self.steps();
        let add = || -> std::io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            // A step can be tens of megabytes and is cheap to repeat, so it is not forced to disk.
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            let mut out = BufWriter::with_capacity(BUFFER, &mut file);
            search.save(&mut out)?;
            out.flush()?;
            drop(out);
            let file = file.persist(self.step_path(steps.last().map_or(1, |last| last + 1)))?;
            let mut total = file.metadata()?.len();
            for (age, &old) in steps.iter().rev().enumerate() {
                total += fs::metadata(self.step_path(old))?.len();
                if age >= kept || total > MOST_BYTES {
                    fs::remove_file(self.step_path(old))?;
                }
            }
            Ok(())
        };
        add().or_cannot("save the search in", &self.folder)
    }

    fn load(&self, step: u64) -> Result<Search> {
        let path = self.step_path(step);
        File::open(&path)
            .and_then(|file| Search::load(&mut BufReader::with_capacity(BUFFER, file)))
            .or_cannot("read the search in", &path)
    }

    fn steps(&self) -> Vec<u64> {
        let number =
            |entry: fs::DirEntry| entry.file_name().to_str()?.strip_suffix(STEP)?.parse().ok();
        let mut steps: Vec<_> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(number).collect();
        steps.sort_unstable();
        steps
    }

    fn step_path(&self, step: u64) -> PathBuf {
        self.folder.join(format!("{step}{STEP}"))
    }

    fn trial_path(&self) -> PathBuf {
        self.folder.join("current.trial")
    }
}
