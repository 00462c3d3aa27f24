//! Making the menu and other programs' files, with what is ticked.

use super::loading::LoadedGames;
use super::{Job, Workshop};
use crate::platform::{self, Files};
use crate::settings::{Choices, MenuOptions, Sources, typed_path};
use crate::wording::{Failure, Outcome, advised};
use ps2cheat_compiler::export::Omission;
use ps2cheat_compiler::{BootPath, ChosenGame, ConvertError, Exporter, Loaders, Recipient};
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_files::{Observer, Tone, start_of};
use ps2cheat_game::{ForAll, PlayedOn, Saved};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Each game that may have ticks.
fn recalled(loaded: &LoadedGames, choices: &Choices) -> impl Iterator<Item = ChosenGame> {
    loaded.games.iter().filter_map(|listed| {
        let game = loaded.library.recall(&listed.lineup, &choices.0)?;
        Some(ChosenGame::ticked(game, listed.copy.clone()))
    })
}

/// The menu's ELF, as the command builds it with the same cheats named.
pub fn menu(loaded: &LoadedGames, choices: &Choices, loaders: &Loaders) -> Outcome<Vec<u8>> {
    let games = recalled(loaded, choices).map(|chosen| chosen.game);
    let preset = Saved::preset(games, &choices.0.for_all());
    loaded.library.menu(loaders, &preset).map_err(Failure::of)
}

#[derive(Serialize, Deserialize)]
pub struct WriteMenu {
    pub sources: Sources,
    pub choices: Choices,
    pub options: MenuOptions,
    pub path: PathBuf,
}

impl Job for WriteMenu {
    type Output = ();

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<()> {
        let loaders = loaders(&self.options)?;
        let elf = menu(&*workshop.loaded(&self.sources, observer)?, &self.choices, &loaders)?;
        observer.progress("Writing the menu", 1, 2)?;
        platform::write_result(&self.path, &elf, &self.sources, observer)
    }
}

fn loaders(options: &MenuOptions) -> Outcome<Loaders> {
    let mut paths = Vec::new();
    let path = options.boot_path.trim();
    if !path.is_empty() {
        let refused = |error| Failure(format!("the loader's path {path} is not valid: {error}"));
        paths.push(path.parse::<BootPath>().map_err(refused)?);
    }
    let mut loaders = Loaders::at(&paths);
    let carried = typed_path(&options.loader);
    if let Some(path) = &carried {
        let refused = |error: &dyn std::fmt::Display| {
            Failure(format!(
                "cannot include {}: {error}; choose the loader again, or remove it",
                path.display()
            ))
        };
        let file = start_of(&Files, path, RAM_SIZE.into()).map_err(|error| refused(&error))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        loaders.carry(&name, file).map_err(|error| refused(&error))?;
    }
    loaders.starts_by_itself = options.starts_by_itself && (carried.is_some() || !paths.is_empty());
    Ok(loaders)
}

/// Writes a file for each game in which something is ticked.
#[derive(Serialize, Deserialize)]
pub struct WriteExports {
    pub sources: Sources,
    pub choices: Choices,
    #[serde(with = "CarriedRecipient")]
    pub recipient: Recipient,
    pub folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Recipient")]
enum CarriedRecipient {
    Opl,
    Neutrino,
    Pcsx2,
    AetherSx2,
    CodeBreaker,
}

impl Job for WriteExports {
    type Output = ();

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<()> {
        let loaded = workshop.loaded(&self.sources, observer)?;
        let ForAll { kinds, played_on } = self.choices.0.for_all();
        if !kinds.is_empty()
            && (played_on, self.recipient.played_on()) == (PlayedOn::Pcsx2, PlayedOn::Console)
        {
            return Err("the patches for all games are chosen for PCSX2, and some may not run on a PS2; choose “For a PS2” first".into());
        }
        if !kinds.is_empty() && played_on != self.recipient.played_on() {
            observer.tell(Tone::Note, "the patches for all games are those for a PS2; “For PCSX2”, above the games, chooses PCSX2's own");
        }
        let mut exporter = Exporter::new(self.recipient);
        let mut has_ticks = false;
        for (done, chosen) in recalled(&loaded, &self.choices).enumerate() {
            observer.progress("Converting", done, loaded.games.len())?;
            if chosen.game.count_on() > 0 {
                has_ticks = true;
                exporter.add(&chosen)?;
            } else {
                exporter.withdraw(chosen);
            }
        }
        let export = exporter.finish().inspect_err(|error| {
            if let ConvertError::Game { omissions, .. } = error {
                warn_of(omissions, observer);
            }
        })?;
        warn_of(&export.omissions, observer);
        for doubt in &export.doubts {
            observer.tell(Tone::Warning, doubt);
        }
        #[cfg(not(target_family = "wasm"))]
        ps2cheat_files::output::withdraw_exports(&self.folder, &export.withdrawn, observer)?;
        if !has_ticks {
            return Err("no cheat is ticked, and only ticked cheats are written".into());
        }
        if export.files.is_empty() {
            return Err("nothing was written".into());
        }
        platform::write_exports(&self.folder, &export.files, &self.sources, observer)
    }
}

fn warn_of(omissions: &[Omission], observer: &dyn Observer) {
    for omission in omissions {
        observer.tell(Tone::Warning, &advised(omission, omission.advice()));
    }
}
