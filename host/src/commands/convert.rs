//! `convert`.

use crate::inputs::InputsToWrite;
use crate::output::{Terminal, write_whole};
use crate::selection::{SelectionArgs, tell_guesses};
use crate::{collection, disc, wording};
use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use ps2cheat_compiler::collection::{Finding, Owned, Unproven};
use ps2cheat_compiler::export::Omission;
use ps2cheat_compiler::{Conversion, ConvertError, Export, Recipient, Text};
use ps2cheat_files::Disk;
use ps2cheat_files::output::write_exports;
use ps2cheat_list::counted;
use std::path::PathBuf;

/// Omissions shown in full before the summary.
const OMISSIONS_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Our own syntax, which loses nothing
    Text,
    /// CHT/SLUS_123.45.cht, for Open PS2 Loader
    Opl,
    /// config/SLUS-12345.toml, for Neutrino builds after 1.8.0
    Neutrino,
    /// SLUS-12345_89ABCDEF.pnach, for PCSX2
    Pnach,
}

#[derive(Args)]
#[command(mut_arg("cheats", |cheats| cheats.required(false)))]
pub struct Convert {
    #[command(flatten)]
    lists: InputsToWrite,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// A file for text; otherwise a folder, unless it ends in .cht, .toml or .pnach
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    #[command(flatten)]
    chosen: SelectionArgs,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let inputs = &self.lists.inputs;
        let selection = &self.chosen.selection();
        inputs.protect(&self.output)?;
        let disc = inputs.only_game().map(disc::open).transpose()?;
        let mut library = inputs.load_quietly(Some(&self.output))?;
        // One list is for the one disc by the user's word, unless it says otherwise.
        let is_vouched_for = !selection.games.is_empty() || library.lists.len() == 1;
        let findings = match inputs.only_game().zip(disc.as_ref()) {
            Some(_) if is_vouched_for => Vec::new(),
            Some((path, disc)) => {
                let owned = Owned::examine(&disc::title_on(&Disk, path), disc, &library.lists);
                collection::keep_owned(&mut library, &[owned], Unproven::LeftOut)?
            }
            None => inputs.narrow(&mut library, Unproven::LeftOut)?,
        };
        inputs.fold(&mut library);
        tell_guesses(selection, &library.lists);
        let conversion = Conversion { games: &library.lists, selection, disc: disc.as_ref() };
        let games = conversion.chosen_games();
        if games.as_ref().ok().is_none_or(|games| games.len() == library.lists.len()) {
            self.lists.account_for_files(&library)?;
        }
        match self.to {
            Format::Text => {
                let mut chosen = Vec::new();
                for game in games? {
                    chosen.push((game, selection.entries(game)?));
                }
                self.lists.account_for(&library, &chosen)?;
                self.write_text(conversion)
            }
            Format::Neutrino => self.export(conversion, Recipient::Neutrino, &findings),
            Format::Opl => self.export(conversion, Recipient::Opl, &findings),
            Format::Pnach => self.export(conversion, Recipient::Pcsx2, &findings),
        }
    }

    fn write_text(&self, conversion: Conversion) -> Result<()> {
        let Text { text, games } = conversion.to_text()?;
        write_whole(&self.output, text.as_bytes())?;
        eprintln!("wrote {}: {}", self.output.display(), counted(games, "game"));
        Ok(())
    }

    fn export(
        &self,
        conversion: Conversion,
        recipient: Recipient,
        findings: &[Finding],
    ) -> Result<()> {
        let export = conversion.to_files(recipient);
        if let Err(ConvertError::Game { omissions, .. }) = &export {
            warn_of(omissions);
        }
        let mut export = export?;
        export.name_after(findings);
        let Export { files, omissions } = export;
        warn_of(&omissions);
        if omissions.len() > OMISSIONS_SHOWN {
            let hidden = omissions.len() - OMISSIONS_SHOWN;
            eprintln!("and {hidden} more; --game shows those of one game");
        }
        ensure!(!files.is_empty(), "nothing can be exported");
        ensure!(omissions.is_empty() || !self.lists.strict, "not everything can be exported");
        write_exports(&self.output, &files, |path| self.lists.inputs.protect(path), &Terminal)?;
        if let Some(requirement) = recipient.requirement() {
            eprintln!("note: {requirement}, or start it from the menu with `build --loader`");
        }
        Ok(())
    }
}

fn warn_of(omissions: &[Omission]) {
    for omission in omissions.iter().take(OMISSIONS_SHOWN) {
        eprintln!("warning: {}", wording::omission(omission));
    }
}
