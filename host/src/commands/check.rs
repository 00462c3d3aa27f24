//! `check`.

use crate::inputs::Inputs;
use crate::output::{messages, print};
use crate::selection::{of_games, tell_guesses};
use crate::{disc, wording};
use anyhow::{Result, ensure};
use clap::Args;
use ps2cheat_compiler::{DiscComparison, Library, compare};
use ps2cheat_list::counted;
use std::io::Write;
use std::path::Path;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    /// Report on this game alone, by title or serial (may be repeated)
    #[arg(long = "game", value_name = "TITLE|SERIAL")]
    games: Vec<String>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let disc = self.inputs.only_game().map(disc::open).transpose()?;
        let mut library = self.inputs.load_for_report(!self.games.is_empty())?;
        if disc.is_none() {
            self.inputs.narrow(&mut library, false)?;
        }
        if !self.games.is_empty() {
            let selection = of_games(&self.games);
            tell_guesses(&selection, &library);
            library.keep_named(&[selection])?;
        }
        self.inputs.fold(&mut library);
        let comparison = disc.map(|disc| compare(&library, &disc)).unwrap_or_default();
        let reported = self.report(&library, &comparison);
        // The verdict stands even if the reader of the report, such as `head`, has gone.
        let unusable = library.summary.unusable;
        ensure!(unusable == 0, "{} cannot be used", counted(unusable, "cheat"));
        reported
    }

    fn report(&self, library: &Library, comparison: &DiscComparison) -> Result<()> {
        let disc = self.inputs.only_game().unwrap_or(Path::new("")).display();
        let mut errors = messages();
        for diagnostic in &library.diagnostics {
            writeln!(errors, "{}", wording::diagnostic(diagnostic))?;
        }
        for doubt in &comparison.doubts {
            writeln!(errors, "{disc}: warning: {doubt}")?;
        }
        errors.flush()?;

        let mut summary = library.summary;
        summary.warnings += comparison.doubts.len();
        print(|out| {
            for (game, proofs) in &comparison.fitting {
                let proofs: Vec<_> = proofs.iter().map(ToString::to_string).collect();
                writeln!(out, "\"{game}\" matches {disc}: {}", proofs.join(", "))?;
            }
            writeln!(out, "{summary}")
        })
    }
}
