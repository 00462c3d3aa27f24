//! What is remembered of games: on a memory card, in the window's settings, and built into a menu.

mod claims;
mod copies;
mod format;
mod merge;
mod missing;
mod preset;
pub mod print;
mod recall;
mod values;

pub(crate) use claims::Claim;
pub use format::{SavedFile, decode, encode};
pub use missing::FoundChoices;

use crate::{ForAll, GameList};
use alloc::{string::String, string::ToString, vec::Vec};
use print::{SEED, hash, mix};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::Mode;
use ps2cheat_disc::signatures;
use ps2cheat_engine::Line;
use ps2cheat_list::{Identity, PatchKind, Serial};

/// Everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    /// The loader that was chosen last.
    pub loader: Option<String>,
    /// The latest first.
    pub games: Vec<Profile>,
    /// Whether the loader starts without being asked for, if the player has said.
    pub starts_by_itself: Option<bool>,
    /// For each game that has had choices from a PC, its serial or title, and the hash of the latest.
    pub presets: Vec<(String, u32)>,
    /// Whether games have the in-game menu, if the player has said.
    pub has_menus: Option<bool>,
    /// The patches for all games, if the player has said.
    pub for_all: Option<ForAll>,
    /// What the latest choices from a PC said of those.
    pub preset_for_all: ForAll,
    /// The games that they had do without.
    pub preset_exceptions: Vec<Profile>,
}

/// What is remembered of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// The game's title.
    pub title: String,
    /// Its serial. All revisions of a disc share one profile.
    pub serial: Option<Serial>,
    /// The revision that was used last.
    pub checksum: Option<u32>,
    /// The lists that its serial does not find, and those that the player has taken out.
    pub links: Vec<(ListKey, Link)>,
    /// What START starts, if the player has said.
    pub start: Option<Start>,
    /// When the engine runs its cheats.
    pub mode: Mode,
    /// The buttons that turn all of them off and on.
    pub master_switch: Buttons,
    /// The codes that were typed in for it.
    pub typed: Vec<TypedCode>,
    /// The cheats that were ticked in it, the oldest first.
    pub choices: Vec<SavedChoice>,
    /// Its in-game menu.
    pub menu: MenuSettings,
    /// The kinds of patch that it does without, even if they are for all games.
    pub declined: Vec<PatchKind>,
}

/// A game's in-game menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuSettings {
    /// Whether it has one, if that differs from other games.
    pub is_on: Option<bool>,
    /// The buttons that open it.
    pub buttons: Buttons,
    /// The keys of the cheats to take along before others, ascending.
    pub marked: Vec<u32>,
}

impl Default for MenuSettings {
    fn default() -> Self {
        let buttons = Buttons::L1 | Buttons::SELECT | Buttons::TRIANGLE;
        Self { is_on: None, buttons, marked: Vec::new() }
    }
}

/// Names a list in a way that outlasts the blob it is in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ListKey {
    /// Its title.
    pub title: String,
    /// Its serial.
    pub serial: Option<Serial>,
    /// Its checksum.
    pub checksum: Option<u32>,
}

/// How a list came to be part of a game, or not to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// It fitted the disc.
    Matched,
    /// The player added it.
    Added,
    /// The player took it out.
    Removed,
}

/// What START starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// The disc in the drive.
    Disc,
    /// The loader at this path.
    Loader(String),
}

/// A code that was typed in on the console.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedCode {
    /// Its name.
    pub title: String,
    /// Its raw lines.
    pub lines: Vec<Line>,
}

/// A cheat that is on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SavedChoice {
    print: Print,
    /// One for each of its parameters.
    picks: Vec<SavedPick>,
    switch: Buttons,
    /// Files before version 3 do not say.
    source: Option<SavedSource>,
}

/// Where a cheat was ticked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SavedSource {
    /// The [`ListKey::hash_of`] its list.
    list: u32,
    /// The checksum of that list.
    revision: Option<u32>,
    /// The checksum of the game.
    disc: Option<u32>,
    /// How well the list fitted that game.
    trust: Trust,
    /// The [edition](print::edition) of its cheat.
    edition: u32,
    /// The [hash](print::whole_lines) of its cheat or patch, if all of that was on and has no values.
    whole: Option<u32>,
    /// Whether no other cheat there had its title, and it has never been missing.
    may_follow_title: bool,
    /// Whether its print has the lines of its values, and not lines with blanks in them.
    is_filled_in: bool,
    /// Its title and values.
    name: String,
}

/// How well a list fits its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    Proven,
    Unproven,
    Contradicted,
}

impl Trust {
    fn of(list: &GameList) -> Self {
        match (list.is_contradicted, list.is_unproven) {
            (true, _) => Self::Contradicted,
            (false, true) => Self::Unproven,
            (false, false) => Self::Proven,
        }
    }
}

/// Hashes of what tells a cheat from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Print {
    /// Of its lines.
    pub lines: u32,
    /// Of its title.
    pub title: u32,
    /// Of the titles of the groups around it.
    pub groups: u32,
}

/// A value that was picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SavedPick {
    value: u32,
    /// The hash of its label.
    label: u32,
}

impl SavedChoice {
    /// The cheat's title and values, for telling the player that it is missing.
    pub fn name(&self) -> &str {
        self.source.as_ref().map_or("cheats ticked in an earlier version", |source| &source.name)
    }

    /// Whether its print is of the lines as they run, with no blank for a value.
    fn has_all_its_lines(&self) -> bool {
        let source = self.source.as_ref();
        self.picks.is_empty() || source.map_or(self.picks.len() == 1, |source| source.is_filled_in)
    }
}

impl Saved {
    /// Whether games have the in-game menu, unless they say otherwise.
    pub fn has_menus(&self) -> bool {
        self.has_menus == Some(true)
    }

    /// The patches for all games.
    pub fn for_all(&self) -> ForAll {
        self.for_all.clone().unwrap_or_default()
    }

    /// Whether `game` has the in-game menu.
    pub fn has_menu(&self, game: &Profile) -> bool {
        game.menu.is_on.unwrap_or(self.has_menus())
    }

    fn take_profile_like(&mut self, game: &Profile) -> Option<Profile> {
        let place = self.games.iter().position(|known| known.is_same_game(game))?;
        Some(self.games.remove(place))
    }
}

impl ListKey {
    /// The key of `list`.
    pub fn of(list: &Identity) -> Self {
        Self { title: list.title.clone(), serial: list.serial, checksum: list.checksum }
    }

    /// What a choice knows its list by. It does not depend on the other files: lists that have one checksum
    /// are merged, and take the title of whichever comes first.
    pub(crate) fn hash_of(list: &Identity) -> u32 {
        let disc = hash(SEED, list.serial.as_ref().map_or("", Serial::symbols));
        match (list.checksum, list.serial, signatures(&list.hooks).next()) {
            (Some(checksum), ..) => mix(disc, checksum),
            (None, None, Some(master_code)) => {
                master_code.into_iter().fold(hash(disc, &list.title), mix)
            }
            (None, ..) => hash(disc, &list.title),
        }
    }

    fn hash_of_title(title: &str) -> u32 {
        hash(!SEED, title)
    }
}

impl Default for Profile {
    fn default() -> Self {
        let controls = ps2cheat_handover::Controls::default();
        Self {
            title: String::new(),
            serial: None,
            checksum: None,
            links: Vec::new(),
            start: None,
            mode: controls.mode,
            master_switch: controls.master_switch,
            typed: Vec::new(),
            choices: Vec::new(),
            menu: MenuSettings::default(),
            declined: Vec::new(),
        }
    }
}

impl Profile {
    /// The profile of `game` before anything is chosen.
    pub fn blank(game: &Identity) -> Self {
        let Identity { title, serial, checksum, .. } = game.clone();
        Self { title, serial, checksum, ..Self::default() }
    }

    /// Whether anything is ticked in it, or declined.
    pub fn has_choices(&self) -> bool {
        !self.choices.is_empty() || !self.declined.is_empty()
    }

    /// What tells it from other games: its serial, or else its title.
    pub fn name(&self) -> String {
        self.serial.map_or_else(|| self.title.clone(), |serial| serial.to_string())
    }

    /// Whether both have one [name](Self::name).
    pub fn is_same_game(&self, other: &Self) -> bool {
        self.is_named(other.serial, &other.title)
    }

    /// Whether it is the profile of `game`.
    pub fn is_for(&self, game: &Identity) -> bool {
        self.is_named(game.serial, &game.title)
    }

    fn is_named(&self, serial: Option<Serial>, title: &str) -> bool {
        self.serial == serial && (serial.is_some() || self.title == title)
    }

    /// What it says of a list.
    pub fn link(&self, key: &ListKey) -> Option<Link> {
        self.links.iter().find(|(known, _)| known == key).map(|&(_, link)| link)
    }

    /// Changes what it says of a list.
    pub fn set_link(&mut self, key: ListKey, link: Link) {
        match self.links.iter_mut().find(|(known, _)| *known == key) {
            Some(known) => known.1 = link,
            None => self.links.push((key, link)),
        }
    }
}
