//! `stat recheck`.

use super::options::{SearchArgs, TargetArgs};
use super::report::{ReportArgs, SHOWN};
use super::session::Session;
use crate::output::print_lines;
use anyhow::{Result, bail};
use clap::Args;
use ps2cheat_list::counted;
use ps2cheat_stat::TextFile;
use std::path::PathBuf;

#[derive(Args)]
pub struct Recheck {
    /// A .CHT editor, or a cheat list that `stat keep` has added to
    #[arg(value_name = "KEPT")]
    kept: PathBuf,
    #[command(flatten)]
    place: TargetArgs,
    /// A stat and what the game shows for it now; may repeat
    #[arg(long, value_name = "NAME=VALUE", required = true)]
    shows: Vec<String>,
    /// The record, such as a character, counted from 1; once for each RECORD line
    #[arg(long = "record", value_name = "N")]
    records: Vec<usize>,
    #[command(flatten)]
    state: SearchArgs,
}

impl Recheck {
    pub fn run(self) -> Result<()> {
        let saved = self.state.saved();
        saved.check_no_trial()?;
        let kept = TextFile::open(&self.kept)?;
        let target = self.place.open()?;
        let editor = kept.kept_stats(&target.origin)?;
        let file = &target.files[target.file_for(&editor, None)?];
        let mut session = Session::new(&editor, file, &self.records)?;
        let mut seen = Vec::new();
        for setting in &self.shows {
            let (stat, text) = session.named(setting)?;
            session.locate(stat)?;
            seen.push(session.form.seen(stat, text)?);
        }
        let form = &session.form;
        print_lines(&seen.iter().map(|seen| form.whereabouts(seen)).collect::<Vec<_>>())?;

        seen.retain(|seen| form.has_moved(seen));
        let Some((lost, others)) = seen.split_first() else { return Ok(()) };
        ReportArgs::default().show(&saved.find_again(lost, others, form, &target)?, SHOWN)?;
        bail!(
            "{} moved. The search is now for {}; `ps2cheat stat keep` with --replace stores its new place",
            counted(seen.len(), "stat"),
            lost.stat.name
        )
    }
}
