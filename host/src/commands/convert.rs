//! `convert`.

use crate::inputs::InputsToWrite;
use crate::output::write_whole;
use crate::selection::SelectionArgs;
use crate::{disc, wording};
use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use ps2cheat_blob::counted;
use ps2cheat_compiler::collection::Unproven;
use ps2cheat_compiler::export::Omission;
use ps2cheat_compiler::{Conversion, ConvertError, Export, Recipient, Text, fold};
use rayon::{ThreadPoolBuilder, prelude::*};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Omissions shown in full before the summary.
const OMISSIONS_SHOWN: usize = 10;
/// Files written at once. Each mostly waits for the disk.
const WRITERS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Our own syntax, which loses nothing
    Text,
    /// CHT/SLUS_123.45.cht, for Open PS2 Loader
    Opl,
    /// config/SLUS-12345.toml, for Neutrino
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
    /// Turn runs of cheats that differ in one value into one cheat with a map
    #[arg(long)]
    fold: bool,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let inputs = &self.lists.inputs;
        let selection = &self.chosen.selection();
        inputs.protect(&self.output)?;
        let disc = inputs.only_game().map(disc::open).transpose()?;
        let mut library = inputs.load_quietly(Some(&self.output))?;
        // One list is for the one disc by the user's word, unless it says otherwise.
        let is_vouched_for =
            disc.is_some() && (selection.game.is_some() || library.games.len() == 1);
        if !is_vouched_for {
            inputs.narrow(&mut library, Unproven::LeftOut)?;
        }
        if self.fold {
            let folded: usize = library.games.iter_mut().map(fold).sum();
            eprintln!("folded {} into maps", counted(folded, "cheat"));
        }
        let conversion = Conversion { games: &library.games, selection, disc: disc.as_ref() };
        let games = conversion.chosen_games();
        if games.as_ref().ok().is_none_or(|games| games.len() == library.games.len()) {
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
            Format::Neutrino => self.export(conversion, Recipient::Neutrino),
            Format::Opl => self.export(conversion, Recipient::Opl),
            Format::Pnach => self.export(conversion, Recipient::Pcsx2),
        }
    }

    fn write_text(&self, conversion: Conversion) -> Result<()> {
        let Text { text, games } = conversion.to_text()?;
        write_whole(&self.output, text.as_bytes())?;
        eprintln!("wrote {}: {}", self.output.display(), counted(games, "game"));
        Ok(())
    }

    fn export(&self, conversion: Conversion, recipient: Recipient) -> Result<()> {
        let export = conversion.to_files(recipient);
        if let Err(ConvertError::Game { omissions, .. }) = &export {
            warn_of(omissions);
        }
        let Export { files, omissions } = export?;
        warn_of(&omissions);
        if omissions.len() > OMISSIONS_SHOWN {
            let hidden = omissions.len() - OMISSIONS_SHOWN;
            eprintln!("and {hidden} more; --game shows those of one game");
        }
        ensure!(!files.is_empty(), "nothing can be exported");
        ensure!(omissions.is_empty() || !self.lists.strict, "not everything can be exported");
        self.write_files(&files)
    }

    fn write_files(&self, files: &BTreeMap<String, String>) -> Result<()> {
        let suffix = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let is_file =
            ["cht", "toml", "pnach"].iter().any(|known| suffix == *known) && !self.output.is_dir();
        ensure!(
            !is_file || files.len() == 1,
            "there are {} files to write; give a folder",
            files.len()
        );
        // The folder given may be the one that the files go in, such as CHT.
        let path = |name: &str| match (name.split_once('/'), self.output.file_name()) {
            _ if is_file => self.output.clone(),
            (Some((folder, file)), Some(own)) if own.eq_ignore_ascii_case(folder) => {
                self.output.join(file)
            }
            _ => self.output.join(name),
        };
        let paths: Vec<_> = files.keys().map(|name| path(name)).collect();
        for path in paths.iter() {
            self.lists.inputs.protect(path)?;
        }
        let texts: Vec<_> = files.values().collect();
        let write = |(path, text): (&PathBuf, &String)| write_file(path, text);
        let writers = ThreadPoolBuilder::new().num_threads(WRITERS.min(paths.len())).build()?;
        writers.install(|| paths.par_iter().zip(texts).try_for_each(write))?;
        match &paths[..] {
            [path] => eprintln!("wrote {}", path.display()),
            _ => eprintln!("wrote {} files in {}", paths.len(), self.output.display()),
        }
        Ok(())
    }
}

fn warn_of(omissions: &[Omission]) {
    for omission in omissions.iter().take(OMISSIONS_SHOWN) {
        eprintln!("warning: {}", wording::omission(omission));
    }
}

fn write_file(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    write_whole(path, text.as_bytes())
}
