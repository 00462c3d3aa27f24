//! `save list`, `save copy`, `save delete` and `save new-card`.

use crate::output::{Terminal, print};
use anyhow::{Result, bail};
use clap::Args;
use ps2cheat_files::saves::{
    self, CardChange, HeldSave, HolderKind, InnerPath, SaveHolder, is_folder_card,
};
use ps2cheat_list::counted;
use ps2cheat_saves::card::CardSize;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ListSaves {
    /// A memory card, a folder card, a ZIP, or a save in any format. Name a save on a card to see its files
    #[arg(value_name = "CARD")]
    path: PathBuf,
}

#[derive(Args)]
pub struct Copy {
    /// Saves in any format, whole cards or ZIPs, or saves within those, as in Mcd001.ps2/BASLUS-20062
    #[arg(required = true)]
    from: Vec<PathBuf>,
    /// A formatted card or folder card. For one save, also a file that ends in .psu, .max, .cbs, .xps,
    /// .sps or .psv
    to: PathBuf,
    /// Replace saves that are there already
    #[arg(long)]
    replace: bool,
}

#[derive(Args)]
pub struct Delete {
    /// A save on a card, as in Mcd001.ps2/BASLUS-20062; may repeat
    #[arg(value_name = "CARD/SAVE", required = true)]
    saves: Vec<PathBuf>,
}

#[derive(Args)]
pub struct NewCard {
    /// The card to make: NAME.ps2 for PCSX2, NAME.bin for OPL, or NAME.mc2 or NAME.mcd for a memory
    /// card emulator
    #[arg(value_name = "CARD")]
    path: PathBuf,
    /// Its size: 1, 2, 4, 8, 16, 32 or 64. Some games take only 8
    #[arg(long, value_name = "MB", default_value = "8")]
    size: CardSize,
}

impl ListSaves {
    pub fn run(self) -> Result<()> {
        let holder = SaveHolder::open(&self.path, &Terminal)?;
        let widths = holder.saves.iter().map(|held| holder.label(held).chars().count());
        let width = widths.max().unwrap_or(0);
        let count = counted(holder.saves.len(), "save");
        print(|out| {
            for held in &holder.saves {
                write!(out, "{:width$}  ", holder.label(held))?;
                describe(out, held, holder.kind == HolderKind::Save)?;
            }
            match holder.kind {
                HolderKind::Save => Ok(()),
                HolderKind::Card { free_kilobytes: Some(free) } => {
                    writeln!(out, "{count}, {free} KB free")
                }
                _ => writeln!(out, "{count}"),
            }
        })
    }
}

fn describe(out: &mut dyn Write, held: &HeldSave, with_files: bool) -> io::Result<()> {
    let save = match &held.save {
        Ok(save) => save,
        Err(damage) => return writeln!(out, "cannot be read: {damage}"),
    };
    let line = format!("{:>5} KB  {:10}  {}", save.kilobytes(), save.folder.modified, save.title());
    writeln!(out, "{}", line.trim_end())?;
    for file in save.files.iter().filter(|_| with_files) {
        writeln!(out, "  {:32}  {:>8} bytes", file.details.shown_name(), file.contents.len())?;
    }
    Ok(())
}

impl Copy {
    pub fn run(self) -> Result<()> {
        let holders = self.from.iter().map(|path| SaveHolder::open(path, &Terminal));
        Ok(saves::copy(holders.collect::<Result<_, _>>()?, &self.to, self.replace, &Terminal)?)
    }
}

impl Delete {
    pub fn run(self) -> Result<()> {
        let mut cards = BTreeMap::<&Path, BTreeSet<String>>::new();
        for path in &self.saves {
            let InnerPath { file, inner } = InnerPath::of(path);
            let (card, name) = match (path.parent(), path.file_name()) {
                _ if !inner.is_empty() => (file, inner),
                (Some(card), Some(name)) if is_folder_card(card) => {
                    (card, name.to_string_lossy().into())
                }
                _ => bail!(
                    "{} is no save on a card; name one as in Mcd001.ps2/BASLUS-20062",
                    path.display()
                ),
            };
            let card = if card.as_os_str().is_empty() { Path::new(".") } else { card };
            cards.entry(card).or_default().insert(name);
        }
        for (card, names) in cards {
            CardChange::Delete(names.into_iter().collect()).commit(card, &Terminal)?;
        }
        Ok(())
    }
}

impl NewCard {
    pub fn run(self) -> Result<()> {
        Ok(saves::new_card(&self.path, self.size, &Terminal)?)
    }
}
