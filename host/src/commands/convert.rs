//! `convert`.

use crate::inputs::InputsToWrite;
use crate::output::{Terminal, write_whole};
use crate::selection::Selections;
use crate::{collection, wording};
use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use ps2cheat_compiler::export::Omission;
use ps2cheat_compiler::select::Runner;
use ps2cheat_compiler::{ConvertError, ConvertedText, Export, Exporter, Library, Recipient};
use ps2cheat_files::output::{withdraw_exports, write_exports};
use ps2cheat_list::counted;
use std::path::PathBuf;

/// Omissions shown in full before the summary.
const OMISSIONS_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum OutputFormat {
    /// Our own syntax, which loses nothing
    Text,
    /// CHT/SLUS_123.45.cht, for Open PS2 Loader
    Opl,
    /// config/SLUS-12345.toml, for Neutrino builds after 1.8.0
    Neutrino,
    /// SLUS-12345_89ABCDEF_ps2cheat.pnach, for PCSX2
    Pnach,
    /// 89ABCDEF_ps2cheat.pnach, for AetherSX2, NetherSX2 and PCSX2 1.6
    #[value(alias = "nethersx2")]
    Aethersx2,
    /// SLUS-12345_89ABCDEF.txt, with encrypted codes for a CodeBreaker 7 or later
    Codebreaker,
}

impl OutputFormat {
    fn recipient(self) -> Option<Recipient> {
        match self {
            Self::Text => None,
            Self::Opl => Some(Recipient::Opl),
            Self::Neutrino => Some(Recipient::Neutrino),
            Self::Pnach => Some(Recipient::Pcsx2),
            Self::Aethersx2 => Some(Recipient::AetherSx2),
            Self::Codebreaker => Some(Recipient::CodeBreaker),
        }
    }
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    lists: InputsToWrite,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: OutputFormat,
    /// A file for text; otherwise a folder, unless it ends in .cht, .toml, .pnach or .txt
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    #[command(flatten)]
    chosen: Selections,
    /// Give those patches to the games that --game does not name, too
    #[arg(long, requires_all = ["games", "for_all"])]
    all_games: bool,
}

impl Convert {
    pub fn run(mut self) -> Result<()> {
        self.chosen.run_by(self.to.recipient().map(Runner::Other).unwrap_or_default());
        let inputs = &self.lists.inputs;
        inputs.protect(&self.output)?;
        let names = self.chosen.game_names();
        let mut library = inputs.load_quietly(Some(&self.output))?;
        match inputs.only_game() {
            Some(disc) => collection::keep_for_one(&mut library, disc, &self.chosen)?,
            None => self.lists.narrow(&mut library, &self.chosen)?,
        }
        inputs.fold(&mut library);
        let checked = self.chosen.resolve(&library, self.all_games);
        // Files that were left out matter only if no game that is there is named.
        if names.is_empty() || checked.is_err() || library.games.len() == 1 {
            self.lists.account_for_files(&library)?;
        }
        checked?;
        match self.to.recipient() {
            Some(recipient) => self.export(&library, recipient),
            None => self.write_text(&library),
        }
    }

    fn write_text(&self, library: &Library) -> Result<()> {
        let converted = ConvertedText::of(library, &self.chosen.each)?;
        ensure!(!converted.text.is_empty(), "nothing can be exported");
        self.lists.account_for(library, &converted.unusable)?;
        write_whole(&self.output, converted.text.as_bytes())?;
        eprintln!("wrote {}: {}", self.output.display(), counted(converted.games, "game"));
        Ok(())
    }

    fn export(&self, library: &Library, recipient: Recipient) -> Result<()> {
        let mut exporter = Exporter::new(recipient);
        for selection in &self.chosen.each {
            exporter.add_selection(library, selection)?;
        }
        let export = exporter.finish();
        if let Err(ConvertError::Game { omissions, .. }) = &export {
            self.warn_of(omissions);
        }
        let Export { files, withdrawn, omissions, doubts } = export?;
        self.warn_of(&omissions);
        for doubt in doubts {
            eprintln!("warning: {doubt}");
        }
        ensure!(!files.is_empty() || !withdrawn.is_empty(), "nothing can be exported");
        ensure!(omissions.is_empty() || !self.lists.strict, "not everything can be exported");
        withdraw_exports(&self.output, &withdrawn, &Terminal)?;
        if files.is_empty() {
            return Ok(());
        }
        write_exports(&self.output, &files, |path| self.lists.inputs.protect(path), &Terminal)?;
        if let Some(requirement) = recipient.requirement() {
            eprintln!("note: {requirement}, or start it from the menu with `build --loader`");
        }
        Ok(())
    }

    fn warn_of(&self, omissions: &[Omission]) {
        let most = if self.chosen.game_names().is_empty() { OMISSIONS_SHOWN } else { usize::MAX };
        for omission in omissions.iter().take(most) {
            eprintln!("warning: {}", wording::omission(omission));
        }
        if omissions.len() > most {
            eprintln!("and {} more; --game shows all of one game's", omissions.len() - most);
        }
    }
}
