//! `stat keep`.

use super::options::{ChecksumArgs, SearchArgs};
use crate::output::{Terminal, print_lines};
use anyhow::Result;
use clap::{Args, value_parser};
use ps2cheat_stat::{Shown, StatKind};
use std::path::PathBuf;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Keep {
    /// What to call the stat
    name: String,
    /// A .CHT editor, or for a find in memory a cheat list; it is made if it does not exist
    #[arg(long, short = 'o', value_name = "FILE")]
    to: PathBuf,
    /// Which candidate, if several are left. Give two for the same stat of two characters
    #[arg(long = "candidate", value_name = "N", value_delimiter = ',')]
    candidates: Vec<usize>,
    /// Which of the candidate's types, if not the first
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<StatKind>,
    /// The least value to offer
    #[arg(long, value_name = "NUMBER")]
    min: Option<Shown>,
    /// The greatest value to offer
    #[arg(long, value_name = "NUMBER")]
    max: Option<Shown>,
    /// Take the values from this value map
    #[arg(long, value_name = "NAME", conflicts_with_all = ["min", "max"])]
    map: Option<String>,
    /// The cheat list to copy that map from
    #[arg(long, value_name = "LIST", requires = "map")]
    from: Option<PathBuf>,
    /// The find belongs to this character, counted from 1; keep the first one's without this
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    record: Option<u16>,
    /// Move a stat of this name that was kept before
    #[arg(long)]
    replace: bool,
    /// The game's title, for a new editor or to choose in a list
    #[arg(long, value_name = "TITLE")]
    game: Option<String>,
    #[command(flatten)]
    checksums: ChecksumArgs,
    #[command(flatten)]
    state: SearchArgs,
}

impl Keep {
    pub fn run(self) -> Result<()> {
        let keep = ps2cheat_stat::KeepRequest {
            name: self.name,
            to: self.to,
            candidates: self.candidates,
            kind: self.kind,
            min: self.min,
            max: self.max,
            map: self.map,
            from: self.from,
            record: self.record,
            replace: self.replace,
            game: self.game,
            checksums: self.checksums.treatment(),
        };
        let kept = keep.keep(&self.state.saved(), &Terminal)?;
        print_lines(&[kept.lines])?;
        if let Some(kind) = kept.narrower {
            eprintln!(
                "note: it may be as narrow as {kind}; `ps2cheat stat trial` tells, and --type chooses"
            );
        }
        Ok(())
    }
}
