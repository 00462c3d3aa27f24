//! `stat trial`.

use super::options::{ChecksumArgs, SearchArgs, TargetArgs};
use super::report::{ReportArgs, SHOWN};
use crate::output::{Terminal, print_lines};
use anyhow::Result;
use clap::Args;
use ps2cheat_stat::{CandidateListing, Shown};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Try {
    #[command(flatten)]
    place: TargetArgs,
    /// End the trial: the game showed this number
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["path", "pcsx2", "cancel"])]
    saw: Option<Shown>,
    /// End the trial without a result
    #[arg(long, conflicts_with_all = ["path", "pcsx2"])]
    cancel: bool,
    #[command(flatten)]
    checksums: ChecksumArgs,
    #[command(flatten)]
    state: SearchArgs,
}

impl Try {
    pub fn run(self) -> Result<()> {
        if self.saw.is_none() && !self.cancel {
            return self.start();
        }
        match self.state.saved().end_trial(self.saw, &Terminal)? {
            Some(search) => ReportArgs::default().show(&search, SHOWN),
            None => Ok(()),
        }
    }

    fn start(self) -> Result<()> {
        let checksums = self.checksums.treatment();
        let (search, trial) =
            self.state.saved().start_trial(self.place.source(), checksums, &Terminal)?;
        print_lines(&CandidateListing::of(&search).trial(&trial))?;
        eprintln!("next: look at the stat in the game, then `ps2cheat stat trial --saw NUMBER`");
        Ok(())
    }
}
