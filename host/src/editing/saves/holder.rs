//! The whole saves that a path leads to.

use super::folder_card;
use crate::output::Terminal;
use anyhow::{Context, Result, bail, ensure};
use ps2cheat_saves::folder_card::SUPERBLOCK;
use ps2cheat_saves::{Container, FoundSave, GameSave, card};
use ps2cheat_stat::{DiskFile, is_save_folder};
use std::path::{Path, PathBuf};

pub struct SaveHolder {
    path: PathBuf,
    pub saves: Vec<FoundSave>,
    /// Whether the path names a save, and not a card.
    pub is_one_save: bool,
    pub free_kilobytes: Option<usize>,
}

impl SaveHolder {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(path).with_context(|| format!("cannot read {}", path.display()))
    }

    fn read(path: &Path) -> Result<Self> {
        let mut holder =
            Self { path: path.into(), saves: Vec::new(), is_one_save: true, free_kilobytes: None };
        if path.join(SUPERBLOCK).is_file() {
            holder.saves = folder_card::saves(path)?;
            holder.is_one_save = false;
            return Ok(holder);
        }
        if path.is_dir() {
            ensure!(
                is_save_folder(path),
                "it is not a folder card of PCSX2's, or a save with its icon.sys"
            );
            holder.saves.push(folder_card::save(path)?);
            return Ok(holder);
        }
        let DiskFile { path: outer, inner, bytes, container } = DiskFile::open(path, &Terminal)?;
        let container =
            container.context("it is not a memory card, or a save in a known format")?;
        holder.saves = container.saves(&bytes)?;
        if !inner.is_empty() {
            holder.path = outer;
            let listing = holder.listing();
            holder.saves.retain(|found| found.name == inner);
            ensure!(!holder.saves.is_empty(), "there is no such save; there are:{listing}");
        } else if container == Container::Card {
            holder.is_one_save = false;
            holder.free_kilobytes = card::free_kilobytes(&bytes).ok();
        }
        Ok(holder)
    }

    /// The only save.
    pub fn single(mut self) -> Result<GameSave> {
        let path = self.path.display();
        match self.saves.len() {
            0 => bail!("{path} holds no save"),
            1 => self.saves.remove(0).save.with_context(|| format!("cannot read {path}")),
            _ => bail!("{path} holds several saves; name one of them:{}", self.listing()),
        }
    }

    fn listing(&self) -> String {
        let line = |found: &FoundSave| format!("\n  {}", self.path.join(&found.name).display());
        self.saves.iter().map(line).collect()
    }
}
