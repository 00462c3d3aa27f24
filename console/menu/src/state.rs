//! What all screens share, and remembering the open game.

use crate::card::{Cards, SaveError};
use crate::draw::Note;
use crate::library::Blobs;
use crate::platform::BUILT_IN;
use crate::recognise::InsertedDisc;
use crate::{BuiltInLoaders, ConsolePlatform, Machine};
use alloc::{boxed::Box, format, string::String};
use ps2cheat_game::{Game, Profile, Saved, Start};

#[derive(Default)]
pub struct State {
    /// The folder that the menu was started from, up to its last separator.
    pub home: String,
    pub loaders: BuiltInLoaders,
    pub platform: Box<dyn ConsolePlatform>,
    pub library: Blobs,
    pub disc: Option<InsertedDisc>,
    pub saved: Saved,
    /// The choices that were built in, as a save file.
    pub preset: &'static [u8],
    pub cards: Cards,
    pub game: Game,
    /// The open game as it was when it was opened or last remembered.
    pub baseline: Profile,
    /// Shown until the next press.
    pub notice: Option<Note>,
}

impl State {
    /// What START starts: what it did for this game before, or else the disc if it is this game's,
    /// or else the loader that was used last.
    pub fn start(&self) -> Start {
        let profile = &self.game.profile;
        let disc_serial = self.disc.as_ref().and_then(|disc| disc.known.serial);
        let is_in_drive = profile.serial.is_some() && disc_serial == profile.serial;
        match (&profile.start, self.loader()) {
            (Some(Start::Loader(path)), _) => {
                self.at_present(path).map_or(Start::Disc, Start::Loader)
            }
            (None, Some(loader)) if !is_in_drive => Start::Loader(loader),
            (Some(Start::Disc) | None, _) => Start::Disc,
        }
    }

    /// The loader that was chosen last, or else the one that is built in.
    pub fn loader(&self) -> Option<String> {
        self.at_present(self.saved.loader.as_deref().unwrap_or(BUILT_IN))
    }

    /// The loader that a saved `path` means now: a later build may have another inside it, or none.
    fn at_present(&self, path: &str) -> Option<String> {
        if path.starts_with(BUILT_IN) {
            self.loaders.all().find(|known| known.starts_with(BUILT_IN))
        } else {
            Some(path.into())
        }
    }

    /// Whether the loader starts without being asked for.
    pub fn starts_by_itself(&self) -> bool {
        self.saved.starts_by_itself.unwrap_or(self.loaders.starts_by_itself)
    }

    /// The loader that would start by itself: the usual one, or else the first named one that is there.
    pub fn unattended_loader(&self, machine: &mut dyn Machine) -> Option<String> {
        self.loader().or_else(|| self.loaders.all().find(|path| machine.size(path).is_ok()))
    }

    pub fn choose_start(&mut self, start: Start) {
        if let Start::Loader(path) = &start {
            self.saved.loader = Some(path.clone());
        }
        self.game.profile.start = Some(start);
    }

    /// Saves the open game as the latest, if it has changed or `is_played`.
    pub fn remember(
        &mut self,
        is_played: bool,
        machine: &mut dyn Machine,
    ) -> Result<(), SaveError> {
        let profile = self.game.snapshot();
        if self.game.is_open() && (is_played || profile != self.baseline) {
            self.saved.remember(&mut self.game);
            self.baseline = profile;
        } else {
            self.saved.renew(&mut self.game);
        }
        let result = self.cards.save(&mut self.saved, machine);
        if self.game.is_open() {
            self.take_in_late_card();
        }
        result
    }

    /// A card that was put in late may have brought more of the open game. Its choices are kept, and
    /// stay off.
    fn take_in_late_card(&mut self) {
        let known = self.saved.games.iter().find(|known| known.is_same_game(&self.baseline));
        let Some(known) = known else { return };
        for code in &known.typed {
            if !self.game.profile.typed.contains(code) {
                self.game.set_typed(self.game.profile.typed.len(), Some(code.clone()));
            }
        }
    }

    /// As [`Self::remember`], with a notice if it fails.
    pub fn save(&mut self, machine: &mut dyn Machine) {
        if let Err(error) = self.remember(false, machine) {
            self.notice = Some(Note::warning(format!("Not saved: {error}.")));
        }
    }
}
