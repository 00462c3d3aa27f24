//! `build` and `compile`.

use crate::inputs::InputsToWrite;
use crate::output::{refuse_to_overwrite, write_whole};
use crate::selection::Selections;
use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use ps2cheat_blob::Stored;
use ps2cheat_compiler::select::Runner;
use ps2cheat_compiler::{BootPath, Library, Loaders};
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_game::PlayedOn;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(group = ArgGroup::new("loaders").multiple(true))]
pub struct Build {
    #[command(flatten)]
    lists: InputsToWrite,
    #[command(flatten)]
    chosen: Selections,
    /// Choose those patches for PCSX2, and not for a PS2
    #[arg(long, requires = "for_all")]
    for_pcsx2: bool,
    /// Keep the games that --game does not name, too
    #[arg(long, requires = "games")]
    all_games: bool,
    /// The ELF to write
    #[arg(short, long, default_value = "CHEATS.ELF")]
    output: PathBuf,
    /// A loader for the menu to offer, by its path on the console, such as mc0:/APPS/OPL.ELF
    /// (mc?: is either card; may be repeated)
    #[arg(long = "boot", value_name = "PATH", group = "loaders")]
    boot_paths: Vec<BootPath>,
    /// A loader on this computer, such as OPNPS2LD.ELF, to include in the menu
    #[arg(long, value_name = "FILE.ELF", group = "loaders")]
    loader: Option<PathBuf>,
    /// An argument for those loaders, such as -mode=usb (may be repeated)
    #[arg(long = "arg", value_name = "ARGUMENT", allow_hyphen_values = true, requires = "loaders")]
    arguments: Vec<String>,
    /// Start the loader after two seconds, unless a button is pressed
    #[arg(long, requires = "loaders")]
    auto_start: bool,
}

#[derive(Args)]
pub struct Compile {
    #[command(flatten)]
    lists: InputsToWrite,
    /// Keep only this game, by title or serial (may be repeated)
    #[arg(long = "game", value_name = "TITLE|SERIAL")]
    games: Vec<String>,
    /// The blob to write
    #[arg(short, long, default_value = "cheats.blob")]
    output: PathBuf,
}

impl Build {
    pub fn run(mut self) -> Result<()> {
        if self.for_pcsx2 {
            self.chosen.run_by(Runner::Engine(PlayedOn::Pcsx2));
        }
        let mut loaders = Loaders::at(&self.boot_paths);
        if let Some(path) = &self.loader {
            refuse_to_overwrite(path, &self.output)?;
            carry(path, &mut loaders)
                .with_context(|| format!("cannot include {}", path.display()))?;
        }
        loaders.pass(self.arguments)?;
        loaders.starts_by_itself = self.auto_start;
        let (library, preset) = self.lists.load(&self.output, &mut self.chosen, self.all_games)?;
        let elf = library.menu(&loaders, &preset)?;
        write(&self.output, &elf, library)
    }
}

impl Compile {
    pub fn run(self) -> Result<()> {
        let mut chosen = Selections::of_games(&self.games);
        let (library, _) = self.lists.load(&self.output, &mut chosen, false)?;
        let blob = library.blob();
        write(&self.output, &blob, library)
    }
}

fn carry(path: &Path, loaders: &mut Loaders) -> Result<()> {
    let size = std::fs::metadata(path)?.len();
    ensure!(size <= RAM_SIZE.into(), "it is larger than a PS2's memory, so it is not a loader");
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(loaders.carry(&name, std::fs::read(path)?)?)
}

fn write(output: &Path, bytes: &[u8], library: Library<Stored>) -> Result<()> {
    write_whole(output, bytes)?;
    eprintln!("wrote {} ({} bytes): {}", output.display(), bytes.len(), library.summary);
    // Freeing every cheat one by one would only take time.
    std::mem::forget(library);
    Ok(())
}
