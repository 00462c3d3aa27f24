//! From the open game and what is to be started to a launch.

use crate::in_game::arm;
use crate::machine::OpenFile;
use crate::platform::BUILT_IN;
use crate::state::State;
use crate::{FileError, Machine};
use alloc::{format, string::String, string::ToString, vec::Vec};
use ps2cheat_disc::{Misfit, Proof, ReadAt};
use ps2cheat_game::Start;
use ps2cheat_handover::{
    Caution, Crowding, Executable, ExecutableError, Launch, Refusal, Room, Route,
};

/// Plans the open game for `executable`.
pub fn prepare(
    start: &Start,
    executable: Executable,
    state: &State,
    machine: &mut dyn Machine,
) -> Result<Launch, Refusal> {
    let game = &state.game;
    let route = match start {
        Start::Disc => Route::Direct(&executable),
        Start::Loader(_) => Route::Loader(game.profile.serial),
    };
    let armed = arm(game, state, route)?;
    let arguments = match start {
        Start::Loader(path) if state.loaders.all().any(|named| named == *path) => {
            state.loaders.arguments.clone()
        }
        _ => Vec::new(),
    };
    Launch::new(executable, arguments, armed, room(machine))
}

/// The memory that this console has for plans.
pub fn room(machine: &mut dyn Machine) -> Room {
    Room::under_rom(machine.facts().rom_version.unwrap_or_default().as_bytes())
}

/// Reads the program at `path`.
pub fn load(
    path: &str,
    state: &State,
    machine: &mut dyn Machine,
) -> Result<Executable, ExecutableError<FileError>> {
    match &state.loaders.built_in {
        // A loader looks for its settings beside itself, so it is told that it lies beside the menu.
        Some((name, file)) if path.starts_with(BUILT_IN) => {
            Executable::load(&mut BuiltIn(file), &format!("{}{name}", state.home))
        }
        _ => Executable::load(&mut OpenFile { machine, path }, path),
    }
}

/// The file of the loader that is built in.
struct BuiltIn(&'static [u8]);

impl ReadAt for BuiltIn {
    type Error = FileError;

    fn size(&mut self) -> Result<u64, FileError> {
        Ok(self.0.len() as u64)
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, FileError> {
        let Ok(count) = self.0.read_at(offset, buffer);
        Ok(count)
    }
}

/// What the player should know before `launch`, each thing once.
pub fn cautions(launch: &Launch, start: &Start, state: &State) -> Vec<String> {
    let lists = &state.game.lists;
    let mut cautions = Vec::new();
    for (number, list) in lists.iter().enumerate() {
        let is_held_back = launch.cautions.contains(&Caution::ForeignList { list: number });
        let is_for_another_disc = matches!(list.fit.misfits[..], [Misfit::Serial { .. }, ..]);
        if let Some(misfit) = list.misfit()
            && *start == Start::Disc
            && !list.choices.is_empty()
            && (is_for_another_disc || !is_held_back)
        {
            cautions.push(format!("{misfit} Its cheats may do nothing, or crash the game."));
            break;
        }
    }
    for caution in &launch.cautions {
        // The right checksum shows that the master code is in a later program of this very disc.
        let is_groundless = matches!(*caution, Caution::ForeignList { list }
            if lists[list].fit.proofs.contains(&Proof::Checksum));
        if !is_groundless {
            cautions.push(caution.to_string());
        }
    }
    cautions.dedup();
    let Crowding { off, at_risk } = launch.crowding();
    let loader = launch.loader().name();
    cautions.extend(naming(&memory_taken(launch), &off));
    let reason = format!(
        "You can play on. But if the picture jumps three times, {loader} needs more memory than usual, \
         and these cheats may be off"
    );
    cautions.extend(naming(&reason, &at_risk));
    cautions
}

/// Why cheats that need the loader's memory are named.
pub fn memory_taken(launch: &Launch) -> String {
    format!("These cheats will stay off, because {} uses their memory", launch.loader().name())
}

/// `reason` followed by `titles`, in as many messages as that takes.
pub fn naming(reason: &str, titles: &[impl AsRef<str>]) -> Vec<String> {
    /// What a message has room for, in bytes.
    const LENGTH: usize = 270;
    let mut pages: Vec<String> = Vec::new();
    for title in titles.iter().map(AsRef::as_ref) {
        match pages.last_mut() {
            Some(page) if reason.len() + page.len() + title.len() < LENGTH => {
                page.extend(["; ", title])
            }
            _ => pages.push(title.into()),
        }
    }
    pages.iter().map(|page| format!("{reason}: {page}.")).collect()
}
