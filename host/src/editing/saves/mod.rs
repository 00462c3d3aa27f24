//! `save list` and `save copy`.

mod folder_card;
mod holder;

use crate::output::{print, until_fresh};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use holder::SaveHolder;
use ps2cheat_files::output::{Change, backup, commit, in_use};
use ps2cheat_list::counted;
use ps2cheat_saves::card::{self, NotAdded};
use ps2cheat_saves::{Container, FoundSave, GameSave, SaveFormat, Stamp, psv_file_name};
use ps2cheat_stat::{format_for, read_whole};
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

const REPLACE: &str = "give --replace to put this one in its place, which keeps a backup";

#[derive(Args)]
pub struct ListSaves {
    /// A memory card, a folder card, or a save in any format. Name a save on a card to see its files
    #[arg(value_name = "CARD")]
    path: PathBuf,
}

#[derive(Args)]
pub struct Copy {
    /// A save in any format, or one on a card, as in Mcd001.ps2/BASLUS-20062
    from: PathBuf,
    /// A formatted card or folder card, or a file that ends in .psu, .max, .cbs, .xps, .sps or .psv
    to: PathBuf,
    /// Replace a save that is there already
    #[arg(long)]
    replace: bool,
}

impl ListSaves {
    pub fn run(self) -> Result<()> {
        let holder = SaveHolder::open(&self.path)?;
        let width = holder.saves.iter().map(|found| found.name.chars().count()).max().unwrap_or(0);
        print(|out| {
            for FoundSave { name, save } in &holder.saves {
                let save = match save {
                    Ok(save) => save,
                    Err(damage) => {
                        writeln!(out, "{name:width$}  cannot be read: {damage}")?;
                        continue;
                    }
                };
                let size = save.kilobytes();
                let line = format!(
                    "{name:width$}  {size:>5} KB  {:10}  {}",
                    save.folder.modified,
                    save.title()
                );
                writeln!(out, "{}", line.trim_end())?;
                if holder.is_one_save {
                    for file in &save.files {
                        writeln!(
                            out,
                            "  {:32}  {:>8} bytes",
                            file.details.shown_name(),
                            file.contents.len()
                        )?;
                    }
                }
            }
            if !holder.is_one_save {
                let free = holder.free_kilobytes.map(|free| format!(", {free} KB free"));
                writeln!(
                    out,
                    "{}{}",
                    counted(holder.saves.len(), "save"),
                    free.unwrap_or_default()
                )?;
            }
            Ok(())
        })
    }
}

impl Copy {
    pub fn run(self) -> Result<()> {
        let now = Stamp::at(UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64));
        let save = SaveHolder::open(&self.from)?.single()?.complete(now);
        let save = save.with_context(|| format!("cannot read {}", self.from.display()))?;
        let name = save.folder.shown_name();
        let written = until_fresh(|| self.put(&save));
        eprintln!(
            "{}",
            written.with_context(|| format!("cannot copy {name} to {}", self.to.display()))?
        );
        Ok(())
    }

    /// Returns what to tell the user.
    fn put(&self, save: &GameSave) -> Result<String> {
        if self.to.is_dir() {
            return folder_card::add(&self.to, save, self.replace);
        }
        let old = if self.to.exists() { read_whole(&self.to)? } else { Default::default() };
        let new = match (ps2cheat_saves::recognise(&old), format_for(&self.to)) {
            (Some(Container::Card), _) => {
                in_use::check(&self.to, &old)?;
                match card::add(&old, save, self.replace) {
                    Err(taken @ NotAdded::Taken(_)) => bail!("{taken}; {REPLACE}"),
                    added => added?,
                }
            }
            (found, Some(format)) => {
                let advice = "so it is left as it is; choose another name";
                ensure!(found.is_some() || old.is_empty(), "that file is not a save, {advice}");
                ensure!(found.is_none() || self.replace, "that file exists; {REPLACE}");
                self.note_name(format, save);
                format.write(save)
            }
            (_, None) => bail!(
                "name a memory card that exists, or a file that ends in .psu, .max, .cbs, .xps, .sps or .psv"
            ),
        };
        let mut backups = commit(&[Change { path: &self.to, old: &old, new: &new }])?;
        Ok(backup::written(&self.to, backups.remove(0)))
    }

    fn note_name(&self, format: SaveFormat, save: &GameSave) {
        let wanted = psv_file_name(save);
        if format == SaveFormat::Psv && self.to.file_name().is_none_or(|name| *name != *wanted) {
            eprintln!("note: for a PlayStation 3, name it {wanted}");
        }
    }
}
