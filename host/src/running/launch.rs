//! `run`.
//!
//! PCSX2 picks a game's patches by the checksum of the program that the console's kernel last
//! loaded, and its settings by that of the ELF that it was told to boot. So the menu is given a
//! name that has it start the game through the kernel, and a checksum under which the game's
//! settings are then filed too.

use super::install::Install;
use super::settings::Settings;
use crate::inputs::Inputs;
use crate::output::write_whole;
use anyhow::{Context, Result, ensure};
use clap::Args;
use ps2cheat_abi::PCSX2_SUFFIX;
use ps2cheat_disc::Checksum;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    inputs: Inputs,
    /// The game's disc image
    #[arg(long, value_name = "GAME.iso")]
    disc: PathBuf,
    /// PCSX2's program, or `flatpak`; otherwise PS2CHEAT_PCSX2 names it, or it is looked for
    #[arg(long, value_name = "PROGRAM")]
    emulator: Option<PathBuf>,
    /// Options for PCSX2, such as -fullscreen
    #[arg(last = true, value_name = "OPTION")]
    options: Vec<OsString>,
}

/// The checksum that the menu is given for the game with `checksum`.
///
/// It stays the same from one build to the next, so PCSX2 finds its savestates again. It must not
/// be the game's own, or the game's patches would be written into the menu.
pub fn disguised(checksum: u32) -> u32 {
    !checksum
}

impl Run {
    pub fn run(self) -> Result<()> {
        let disc = std::path::absolute(&self.disc)?;
        ensure!(disc.is_file(), "there is no disc image {}", self.disc.display());
        let install = Install::find(self.emulator)?;
        let library = self.inputs.load()?;
        eprintln!("{}", library.summary);
        let mut elf = library.menu(&[])?;
        let settings = install.data_folder().map(Settings::new);
        let identity = crate::disc::open(&disc).map(|disc| (disc.serial, disc.program.checksum()));
        let identity = identity
            .or_else(|error| settings.as_ref().and_then(|all| all.listed(&disc)).ok_or(error));
        if let Ok((_, checksum)) = identity {
            set_checksum(&mut elf, disguised(checksum));
        }
        let lost = "note: any settings that PCSX2 has for this game do not apply";
        match (identity, settings) {
            (Ok((serial, checksum)), Some(all)) => {
                all.copy(serial, checksum, disguised(checksum))?
            }
            (Ok(_), None) => eprintln!("{lost}: its data folder was not found"),
            (Err(error), _) => eprintln!("{lost}: {error:#}"),
        }

        let folder = tempfile::Builder::new().prefix("ps2cheat-").tempdir()?;
        let menu = folder.path().join(format!("CHEATS{PCSX2_SUFFIX}"));
        write_whole(&menu, &elf)?;
        let mut command = install.command(&[folder.path(), disc.parent().unwrap_or(&disc)]);
        command.args(&self.options).arg("-elf").arg(&menu).arg("--").arg(&disc);
        let program = command.get_program().display().to_string();
        eprintln!("starting {program}");
        let status = command.status().with_context(|| format!("cannot start {program}"))?;
        ensure!(status.success(), "PCSX2 ended with {status}");
        Ok(())
    }
}

/// Appends the word that gives `elf` this `checksum`, which is the XOR of all its words.
fn set_checksum(elf: &mut Vec<u8>, checksum: u32) {
    elf.resize(elf.len().next_multiple_of(4), 0);
    let Checksum(present) = Checksum::of(elf);
    elf.extend((present ^ checksum).to_le_bytes());
}
