//! What all screens share, and opening and remembering games.

use crate::Machine;
use crate::draw::Note;
use crate::game::{List, Session};
use crate::handover::file_name;
use crate::library::{Library, ListId};
use crate::recognise::Disc;
use crate::save::{Cards, Link, ListKey, Profile, SaveError, Saved, Start};
use alloc::{format, string::String, vec::Vec};
use ps2cheat_blob::{Blob, BlobError};

#[derive(Default)]
pub struct State {
    /// The folder that the menu was started from, up to its last separator.
    pub home: String,
    /// The loaders that were named when the ELF was built.
    pub boot_paths: Vec<String>,
    pub library: Library,
    pub disc: Option<Disc>,
    pub saved: Saved,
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

/// `count` and a noun that is made plural with an s.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl State {
    /// A profile for the disc with nothing in it yet, and its lists.
    pub fn disc_game(&self) -> Option<(Profile, Vec<ListId>)> {
        let disc = self.disc.as_ref()?;
        let lists = disc.lists.clone();
        let title = match lists.first() {
            Some(&id) => self.library.ask(id, Blob::title).into(),
            None => disc.serial.map_or(file_name(&disc.boot_path).into(), |s| format!("{s}")),
        };
        Some((Profile { title, serial: disc.serial, ..Profile::default() }, lists))
    }

    /// What is remembered of the game that `blank` names. If nothing is, one of its lists may have
    /// been used where the game's serial was not known, or is not now.
    fn recall(&self, blank: Profile, lists: &[ListId]) -> Profile {
        let shares_a_list = |known: &&Profile| {
            let is_linked =
                |&id| known.link(&self.library.key(id)).is_some_and(|l| l != Link::Removed);
            let became = |key: &ListKey, id| {
                key.title == self.library.ask(id, Blob::title)
                    && self.library.find(key).contains(&id)
            };
            let is_successor = |&id| known.links.iter().any(|(key, _)| became(key, id));
            match (known.serial, blank.serial) {
                (None, _) => lists.iter().any(|id| is_linked(id) || is_successor(id)),
                (_, serial) => serial.is_none() && lists.iter().any(is_linked),
            }
        };
        let games = || self.saved.games.iter();
        let same = games().find(|known| known.is_same_game(&blank));
        match same.or_else(|| games().find(shares_a_list)) {
            Some(known) if blank.serial.is_none() || lists.is_empty() => known.clone(),
            Some(known) => Profile { title: blank.title, serial: blank.serial, ..known.clone() },
            None => blank,
        }
    }

    pub fn open(&mut self, wanted: Wanted) -> Result<(), BlobError> {
        let disc = self.disc_game();
        let (profile, asked) = match (wanted, disc) {
            (Wanted::Recent(index), _) => (self.saved.games[index].clone(), None),
            (Wanted::Disc, None) => return Ok(()),
            (Wanted::Disc, Some((blank, lists))) => (self.recall(blank, &lists), None),
            (Wanted::List(id), Some((blank, lists))) if lists.contains(&id) => {
                (self.recall(blank, &lists), Some(id))
            }
            (Wanted::List(id), _) => {
                let key = self.library.key(id);
                let blank = Profile { title: key.title, serial: key.serial, ..Profile::default() };
                (self.recall(blank, &[id]), Some(id))
            }
        };
        self.load(profile, asked)?;
        self.baseline = self.session.snapshot();
        let lost = self.session.profile.choices.len();
        if lost > 0 {
            let cheats = counted(lost, "saved cheat");
            self.notice = Some(Note::warning(format!("No longer in the list: {cheats}.")));
        }
        Ok(())
    }

    /// Adds a list to the open game, or takes one out.
    pub fn link(&mut self, id: ListId, link: Link) -> Result<(), BlobError> {
        let before = self.session.snapshot();
        let mut profile = before.clone();
        profile.set_link(self.library.key(id), link);
        self.load(profile, None).or_else(|error| self.load(before, None).and(Err(error)))
    }

    /// The lists of a game: those that match it, and those that the player linked.
    fn lists_of(&self, profile: &Profile, asked: Option<ListId>) -> Vec<ListId> {
        let library = &self.library;
        let disc = self.disc_game().filter(|(blank, _)| blank.is_same_game(profile));
        let is_in_drive = disc.is_some();
        let mut lists = disc.map(|(_, lists)| lists).unwrap_or_else(|| {
            let matched = profile.links.iter().filter(|(_, link)| *link == Link::Matched);
            let used = || matched.clone().find_map(|(key, _)| key.checksum);
            let checksum = asked.and_then(|id| library.key(id).checksum).or_else(used);
            let agrees =
                |&id: &ListId| library.key(id).checksum.zip(checksum).is_none_or(|(a, b)| a == b);
            library.with_serial(profile.serial).filter(agrees).collect()
        });
        lists.extend(asked);
        for (key, link) in &profile.links {
            let is_wanted = *link == Link::Added || *link == Link::Matched && key.serial.is_none();
            if is_wanted && !lists.iter().any(|&id| library.key(id) == *key) {
                // A list that once matched may be for another revision than today's disc.
                let fits = |&id: &ListId| {
                    let misfit = |disc: &Disc| disc.misfit(id, &library.ask(id, Blob::identity));
                    *link == Link::Added
                        || !is_in_drive
                        || self.disc.as_ref().and_then(misfit).is_none()
                };
                lists.extend(library.find(key).into_iter().filter(fits));
            }
        }
        let mut kept = Vec::new();
        for id in lists {
            let is_removed = profile.link(&library.key(id)) == Some(Link::Removed);
            if !kept.contains(&id) && (!is_removed || asked == Some(id)) {
                kept.push(id);
            }
        }
        kept
    }

    fn load(&mut self, mut profile: Profile, asked: Option<ListId>) -> Result<(), BlobError> {
        let ids = self.lists_of(&profile, asked);
        // The game before may be large, so it goes first.
        self.session = Session::default();
        // Lists with the game's serial are found afresh each time.
        profile.links.retain(|(key, link)| *link != Link::Matched || key.serial.is_none());
        let mut lists = Vec::new();
        for id in ids {
            let (game, key) = (self.library.ask(id, Blob::game)?, self.library.key(id));
            if profile.link(&key) != Some(Link::Added) {
                profile.set_link(key, Link::Matched);
            }
            lists.push(List::new(Some(id), game, None));
        }
        self.session = Session::new(profile, lists);
        self.compare_with_disc();
        Ok(())
    }

    /// Takes note of what is in the drive.
    pub fn set_disc(&mut self, mut disc: Option<Disc>) {
        disc.iter_mut().for_each(|disc| disc.find_lists(&self.library));
        self.disc = disc;
        self.compare_with_disc();
    }

    /// Notes how each of the open game's lists differs from the disc.
    fn compare_with_disc(&mut self) {
        for list in &mut self.session.lists {
            let both = self.disc.as_ref().zip(list.id);
            list.misfit = both.and_then(|(disc, id)| disc.misfit(id, &list.game.identity));
        }
    }

    /// What START starts: what it did for this game before, or else the disc if it is this game's,
    /// or else the loader that was used last.
    pub fn start(&self) -> Start {
        let serial = self.session.profile.serial;
        let is_in_drive =
            serial.is_some() && self.disc.as_ref().is_some_and(|d| d.serial == serial);
        let loader = || self.saved.loader.clone().filter(|_| !is_in_drive).map(Start::Loader);
        self.session.profile.start.clone().or_else(loader).unwrap_or(Start::Disc)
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
            // What was saved before the game's serial was known has been taken over.
            let is_taken_over = |known: &Profile| {
                known.serial.is_none()
                    && known.links.iter().any(|(key, link)| {
                        *link == Link::Matched && profile.link(key) == Some(Link::Matched)
                    })
                    && known.typed.iter().all(|code| self.baseline.typed.contains(code))
                    && known.choices.iter().all(|choice| self.baseline.choices.contains(choice))
            };
            self.saved.games.retain(|known| !known.is_same_game(&profile) && !is_taken_over(known));
            self.saved.games.insert(0, profile.clone());
            self.baseline = profile;
        }
        let result = self.cards.save(&mut self.saved, machine);
        // A card that was put in late may have brought more. Its choices are kept, and stay off.
        let known = self.saved.games.iter().find(|known| known.is_same_game(&self.baseline));
        if let Some(known) = known.filter(|_| self.session.is_open()) {
            if self.baseline.choices.is_empty() {
                self.session.profile.choices.clone_from(&known.choices);
            }
            for code in &known.typed {
                if !self.session.profile.typed.contains(code) {
                    self.session.set_typed(self.session.profile.typed.len(), Some(code.clone()));
                }
            }
        }
        result
    }

    /// As [`Self::remember`], with a notice if it fails.
    pub fn save(&mut self, machine: &mut dyn Machine) {
        if let Err(error) = self.remember(false, machine) {
            self.notice = Some(Note::warning(format!("Not saved: {error}.")));
        }
    }
}
