//! `stat checksum`.

use crate::output::{Terminal, print_lines};
use anyhow::{Result, ensure};
use clap::Args;
use ps2cheat_stat::checksum::{FoundChecksum, worth_searching};
use ps2cheat_stat::{ChecksumSurvey, SearchedFile, StatTarget, TargetSource};
use std::path::PathBuf;

#[derive(Args)]
pub struct ShowChecksums {
    /// A file of a save, as in Mcd001.ps2/BASLUS-20062/data. More saves of the game confirm a rule
    #[arg(value_name = "SAVE", required = true)]
    saves: Vec<PathBuf>,
}

impl ShowChecksums {
    pub fn run(self) -> Result<()> {
        let mut saves = Vec::<Vec<SearchedFile>>::new();
        for path in self.saves {
            let target = StatTarget::open(&TargetSource::Path(path), &Terminal)?;
            ensure!(!target.origin.is_memory, "the console's memory has no checksum; name a save");
            saves.push(match saves.first() {
                Some(first) => target.comparable(&first[0].name)?,
                None => worth_searching(&target.files, target.game_data(None)?),
            });
        }
        let survey = ChecksumSurvey::new(&saves[0], &saves[1..], &[]);
        let line = |FoundChecksum { checksum, is_doubtful }: &FoundChecksum| {
            format!("{checksum}{}", if *is_doubtful { " ; may be chance" } else { "" })
        };
        print_lines(&Vec::from_iter(survey.findings.iter().map(line)))?;
        ensure!(!survey.findings.is_empty(), "no checksum was found: {}", survey.verdict(&[]));
        survey.warn(&Terminal);
        Ok(())
    }
}
