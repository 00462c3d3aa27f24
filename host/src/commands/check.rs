//! `check`.

use super::Inputs;
use crate::disc::Disc;
use crate::lists::{Library, Options};
use crate::output::{counted, messages, print};
use crate::select::describe_game;
use anyhow::{Result, ensure};
use clap::Args;
use ps2cheat_blob::Game;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Up to this many lists are each compared with the disc aloud. Of more, only the likely ones are.
const FEW_LISTS: usize = 10;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    /// Also compare serials, checksums and master codes with this disc image or ELF
    #[arg(long, value_name = "GAME")]
    against: Option<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let disc = self.against.as_deref().map(Disc::open).transpose()?;
        let library = self.inputs.load_with(Options { report_only: true, ..Options::default() })?;
        let reported = self.report(&library, disc);
        // The verdict stands even if the reader of the report, such as `head`, has gone.
        let unusable = library.summary.unusable;
        ensure!(unusable == 0, "{} cannot be used", counted(unusable, "cheat"));
        reported
    }

    fn report(&self, library: &Library, disc: Option<Disc>) -> Result<()> {
        let mut errors = messages();
        library.diagnostics.iter().try_for_each(|diagnostic| writeln!(errors, "{diagnostic}"))?;
        let mut summary = library.summary;
        let mut results = Vec::new();
        if let Some((path, disc)) = self.against.as_ref().zip(disc) {
            let doubts = compare(&library.games, &disc, path, &mut results);
            doubts
                .iter()
                .try_for_each(|doubt| writeln!(errors, "{}: warning: {doubt}", path.display()))?;
            summary.warnings += doubts.len();
        }
        errors.flush()?;
        results.push(summary.to_string());
        print(|out| writeln!(out, "{}", results.join("\n")))
    }
}

/// Adds the lists that suit the disc to `results`, and returns the warnings.
fn compare(games: &[Game], disc: &Disc, path: &Path, results: &mut Vec<String>) -> Vec<String> {
    let mut doubts = Vec::new();
    for Game { identity, .. } in games {
        let (fit, name) = (disc.fit(identity), describe_game(identity));
        match (fit.signs.is_empty(), fit.doubts.is_empty()) {
            (false, true) => results.push(format!(
                "\"{name}\" suits {}: {}",
                path.display(),
                fit.signs.join(", ")
            )),
            (true, _) if games.len() > FEW_LISTS => {}
            (true, true) => {
                doubts.push(format!("\"{name}\" has no serial, checksum or master code to compare"))
            }
            (_, false) => doubts.extend(fit.doubts),
        }
    }
    if results.is_empty() && games.len() > FEW_LISTS {
        doubts.push("none of the lists suits this game".into());
    }
    doubts
}
