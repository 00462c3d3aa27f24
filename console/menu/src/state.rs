//! What all screens share, and opening and remembering games.

use crate::draw::Note;
use crate::game::joining::{Found, Standing, one_game};
use crate::game::{Session, profiles};
use crate::library::{Library, ListId};
use crate::platform::BUILT_IN;
use crate::recognise::Disc;
use crate::save::{Cards, Link, Profile, SaveError, Saved, Start};
use crate::{Loaders, Machine, Platform};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use ps2cheat_blob::{Blob, BlobError};
use ps2cheat_disc::{Fit, file_name};
use ps2cheat_list::counted;

#[derive(Default)]
pub struct State {
    /// The folder that the menu was started from, up to its last separator.
    pub home: String,
    pub loaders: Loaders,
    pub platform: Box<dyn Platform>,
    pub library: Library,
    pub disc: Option<Disc>,
    pub saved: Saved,
    /// The choices that were built in, as a save file.
    pub preset: &'static [u8],
    pub cards: Cards,
    pub session: Session,
    /// The open game as it was when it was opened or last remembered.
    baseline: Profile,
    /// Shown until the next press.
    pub notice: Option<Note>,
}

/// A game to open.
pub enum Wanted {
    Disc,
    /// By its place in [`Saved::games`].
    Recent(usize),
    List(ListId),
}

impl State {
    /// A profile for the disc with nothing in it yet, and its lists.
    pub fn disc_game(&self) -> Option<(Profile, Vec<ListId>)> {
        let disc = self.disc.as_ref()?;
        let title = match (
            self.library.naming_list(disc.serial).or(disc.lists.first().copied()),
            disc.serial,
        ) {
            (Some(id), _) => self.library.ask(id, Blob::title).into(),
            (None, Some(serial)) => format!("{serial}"),
            (None, None) => file_name(&disc.boot_path).into(),
        };
        Some((Profile { title, serial: disc.serial, ..Profile::default() }, disc.lists.clone()))
    }

    pub fn open(&mut self, wanted: Wanted) -> Result<(), BlobError> {
        let recall =
            |blank, lists: &[_]| profiles::recall(&self.saved, &self.library, blank, lists);
        let profile = match (&wanted, self.disc_game()) {
            (&Wanted::Recent(index), _) => self.saved.games[index].clone(),
            (Wanted::Disc, None) => return Ok(()),
            (Wanted::Disc, Some((blank, lists))) => recall(blank, &lists),
            (Wanted::List(id), Some((blank, lists))) if lists.contains(id) => recall(blank, &lists),
            (&Wanted::List(id), _) => {
                let key = self.library.key(id);
                recall(
                    Profile { title: key.title, serial: key.serial, ..Profile::default() },
                    &[id],
                )
            }
        };
        let asked = if let Wanted::List(id) = wanted { Some(id) } else { None };
        self.load(profile, asked)?;
        self.baseline = self.session.snapshot();
        let lost = self.session.profile.choices.len();
        if lost > 0 {
            let cheats = counted(lost, "saved cheat");
            self.notice = Some(Note::warning(format!("No longer in the list: {cheats}.")));
        }
        Ok(())
    }

    /// Adds a list to the open game, or takes one out. After a failure the game is as it was.
    pub fn link(&mut self, id: ListId, link: Link) -> Result<(), BlobError> {
        let before = self.session.snapshot();
        let mut profile = before.clone();
        profile.set_link(self.library.key(id), link);
        let result = self.load(profile, None);
        if result.is_err() {
            self.load(before, None)?;
        }
        result
    }

    /// Opens the game of `profile`, with the list that the player `asked` for among its lists.
    fn load(&mut self, profile: Profile, asked: Option<ListId>) -> Result<(), BlobError> {
        // The game before may be large, so it goes first.
        self.session = Session::default();
        self.session = self.session_of(profile, asked)?;
        self.compare_with_disc();
        Ok(())
    }

    /// The game of `profile` with its choices switched on, and with the `asked` list.
    pub fn session_of(
        &self,
        mut profile: Profile,
        asked: Option<ListId>,
    ) -> Result<Session, BlobError> {
        let is_in_drive = self.disc_game().is_some_and(|(blank, _)| blank.is_same_game(&profile));
        let own_disc = if is_in_drive { self.disc.as_ref() } else { None };
        let ids = profiles::lists_of(&profile, &self.library, own_disc, asked);
        // Lists with the game's serial are found afresh each time.
        profile.links.retain(|(key, link)| *link != Link::Matched || key.serial.is_none());
        let attributed = self.library.attributed_to(profile.serial, None);
        let mut found = Vec::new();
        for id in ids {
            let game = self.library.ask(id, Blob::list)?;
            let key = self.library.key(id);
            let is_added = profile.link(&key) == Some(Link::Added);
            if !is_added {
                profile.set_link(key, Link::Matched);
            }
            let fit = own_disc.map(|disc| disc.fit(id, &game.identity)).unwrap_or_default();
            let is_by_title = attributed.iter().any(|found| found.list == id && found.is_by_title);
            let standing = match () {
                _ if !fit.misfits.is_empty() => Standing::Foreign,
                _ if is_by_title && fit.proofs.is_empty() => Standing::Unproven,
                _ => Standing::Proven,
            };
            found.push(Found { standing, id, game });
        }
        Ok(Session::new(profile, one_game(found)))
    }

    /// Takes note of what is in the drive.
    pub fn set_disc(&mut self, mut disc: Option<Disc>) {
        if let Some(disc) = &mut disc {
            disc.find_lists(&self.library);
        }
        self.disc = disc;
        self.compare_with_disc();
    }

    /// Notes how each of the open game's lists fits the disc.
    fn compare_with_disc(&mut self) {
        for list in &mut self.session.lists {
            list.fit = match (&self.disc, list.id) {
                (Some(disc), Some(id)) => disc.fit(id, &list.identity),
                _ => Fit::default(),
            };
        }
    }

    /// What START starts: what it did for this game before, or else the disc if it is this game's,
    /// or else the loader that was used last.
    pub fn start(&self) -> Start {
        let profile = &self.session.profile;
        let disc_serial = self.disc.as_ref().and_then(|disc| disc.serial);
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
        self.session.profile.start = Some(start);
    }

    /// Saves the open game as the latest, if it has changed or `is_played`.
    pub fn remember(
        &mut self,
        is_played: bool,
        machine: &mut dyn Machine,
    ) -> Result<(), SaveError> {
        let profile = self.session.snapshot();
        if self.session.is_open() && (is_played || profile != self.baseline) {
            self.saved.games.retain(|known| {
                !known.is_same_game(&profile)
                    && !profiles::is_taken_over(known, &profile, &self.baseline)
            });
            self.saved.games.insert(0, profile.clone());
            self.baseline = profile;
        }
        let result = self.cards.save(&mut self.saved, machine);
        if self.session.is_open() {
            self.take_in_late_card();
        }
        result
    }

    /// A card that was put in late may have brought more of the open game. Its choices are kept, and
    /// stay off.
    fn take_in_late_card(&mut self) {
        let known = self.saved.games.iter().find(|known| known.is_same_game(&self.baseline));
        let Some(known) = known else { return };
        if self.baseline.choices.is_empty() {
            self.session.profile.choices.clone_from(&known.choices);
        }
        for code in &known.typed {
            if !self.session.profile.typed.contains(code) {
                self.session.set_typed(self.session.profile.typed.len(), Some(code.clone()));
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
