//! The folder in which a search waits between commands: a file for each step, and one for a trial.

use crate::output::whole;
use anyhow::{Context, Result, ensure};
use clap::Args;
use ps2cheat_stat::{Search, Trial};
use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Write};
use std::path::PathBuf;

/// How many steps can be undone.
const HISTORY: usize = 20;
const STEP: &str = ".step";
const BUFFER: usize = 1 << 16;

#[derive(Args)]
pub struct State {
    /// Where the search is kept; name another to have several going
    #[arg(long = "search", value_name = "FOLDER", default_value = ".ps2cheat-search")]
    pub folder: PathBuf,
}

impl State {
    /// The latest step.
    pub fn search(&self) -> Result<Search> {
        let last = self
            .steps()
            .pop()
            .context("there is no search yet; start one with `ps2cheat stat search`")?;
        self.load(last)
    }

    /// Fails during a trial, since its numbers are not the game's and must first be taken out.
    pub fn check_no_trial(&self) -> Result<()> {
        let advice = "end it with `ps2cheat stat trial --saw NUMBER`, or with --cancel";
        ensure!(!self.trial_path().exists(), "a trial is under way; {advice}");
        Ok(())
    }

    /// Adds the first step of a new search. Of the old one, only its result can be gone back to.
    pub fn start(&self, search: &Search) -> Result<()> {
        self.add_keeping(search, 1)
    }

    pub fn add(&self, search: &Search) -> Result<()> {
        self.add_keeping(search, HISTORY)
    }

    /// Drops the latest step, and returns the one before it.
    pub fn undo(&self) -> Result<Search> {
        let steps = self.steps();
        let &[earlier, last] = steps.last_chunk().context("there is no step to undo")?;
        let search = self.load(earlier)?;
        fs::remove_file(self.step_path(last))?;
        Ok(search)
    }

    pub fn trial(&self) -> Result<Option<Trial>> {
        let path = self.trial_path();
        let load = || Trial::load(&mut &fs::read(&path)?[..]);
        path.exists()
            .then(load)
            .transpose()
            .with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn start_trial(&self, trial: &Trial) -> Result<()> {
        let mut bytes = Vec::new();
        trial.save(&mut bytes)?;
        let path = self.trial_path();
        // A second trial must not take the place of what puts the first one back.
        let start = || -> std::io::Result<()> {
            whole::stage(&self.folder, &bytes, None)?.persist_noclobber(&path)?;
            Ok(())
        };
        start().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn end_trial(&self) -> Result<()> {
        Ok(fs::remove_file(self.trial_path())?)
    }

    fn add_keeping(&self, search: &Search, kept: usize) -> Result<()> {
        let steps = self.steps();
        let add = || -> Result<()> {
            fs::create_dir_all(&self.folder)?;
            // A step can be tens of megabytes and is cheap to repeat, so it is not forced to disk.
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            let mut out = BufWriter::with_capacity(BUFFER, &mut file);
            search.save(&mut out)?;
            out.flush()?;
            drop(out);
            file.persist(self.step_path(steps.last().map_or(1, |last| last + 1)))?;
            for &old in steps.iter().rev().skip(kept) {
                fs::remove_file(self.step_path(old))?;
            }
            Ok(())
        };
        add().with_context(|| format!("cannot save the search in {}", self.folder.display()))
    }

    fn load(&self, step: u64) -> Result<Search> {
        let path = self.step_path(step);
        File::open(&path)
            .and_then(|file| Search::load(&mut BufReader::with_capacity(BUFFER, file)))
            .with_context(|| format!("cannot read the search in {}", path.display()))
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
