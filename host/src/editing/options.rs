//! The options that several of these commands have.

use crate::output::Terminal;
use crate::pcsx2::Pcsx2;
use anyhow::Result;
use clap::{Args, ValueEnum};
use ps2cheat_stat::{Checksums, SavedSearch, StatTarget, TargetSource};
use std::path::PathBuf;

#[derive(Args)]
pub struct TargetArgs {
    /// A save in any format, memory card, folder, RAM dump or savestate. A path may lead on into a
    /// card, as in Mcd001.ps2/BASLUS-20062/data
    #[arg(value_name = "TARGET", conflicts_with = "pcsx2")]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pcsx2: Pcsx2,
}

impl TargetArgs {
    /// What was named, if anything.
    pub fn source(&self) -> Option<TargetSource> {
        self.pcsx2.slot().map(TargetSource::Pcsx2).or(self.path.clone().map(TargetSource::Path))
    }

    /// What was named, for a command that has no default.
    pub fn required(&self) -> TargetSource {
        self.source()
            .unwrap_or_else(|| super::wrong_call("name a save or other target, or give --pcsx2"))
    }

    pub fn open(&self) -> Result<StatTarget> {
        Ok(StatTarget::open(&self.required(), &Terminal)?)
    }
}

#[derive(Args)]
pub struct SearchArgs {
    /// Where the search is kept; name another to have several going
    #[arg(long = "search", value_name = "FOLDER", default_value = ".ps2cheat-search")]
    folder: PathBuf,
}

impl SearchArgs {
    pub fn saved(&self) -> SavedSearch {
        SavedSearch::at(&self.folder)
    }
}

#[derive(Args)]
pub struct ChecksumArgs {
    /// What to do with a checksum that the save seems to carry
    #[arg(long, value_name = "WHAT")]
    checksum: Option<Treatment>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Treatment {
    /// Keep it right, even if it may be chance, or is an editor's and is wrong now
    Keep,
    /// Leave those bytes as they are
    Ignore,
}

impl ChecksumArgs {
    pub fn treatment(&self) -> Checksums {
        match self.checksum {
            None => Checksums::Sure,
            Some(Treatment::Keep) => Checksums::Keep,
            Some(Treatment::Ignore) => Checksums::Ignore,
        }
    }
}
