//! What the menu remembers, and how it is kept on a memory card.

mod card;
mod format;
mod icon;
mod preset;

pub use card::{Cards, FOLDERS, SaveError};
pub use format::{Contents, decode, encode};

use alloc::{string::String, string::ToString, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::Mode;
use ps2cheat_engine::Line;
use ps2cheat_list::{Identity, Serial};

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
}

/// What is remembered of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub title: String,
    pub serial: Option<Serial>,
    pub links: Vec<(ListKey, Link)>,
    pub start: Option<Start>,
    pub mode: Mode,
    pub master_switch: Buttons,
    pub typed: Vec<TypedCode>,
    pub choices: Vec<SavedChoice>,
    pub menu: MenuSettings,
}

/// A game's in-game menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuSettings {
    /// Whether it has one, if that differs from other games.
    pub is_on: Option<bool>,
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListKey {
    pub title: String,
    pub serial: Option<Serial>,
    pub checksum: Option<u32>,
}

/// How a list came to be part of a game, or not to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Matched,
    Added,
    Removed,
}

/// What START starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    Disc,
    Loader(String),
}

/// A code that was typed in on the console.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedCode {
    pub title: String,
    pub lines: Vec<Line>,
}

/// A cheat that is on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedChoice {
    pub print: Print,
    /// One for each of its parameters.
    pub picks: Vec<SavedPick>,
    pub switch: Buttons,
}

/// Hashes of what tells a cheat from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Print {
    /// Of the titles of the groups around it.
    pub groups: u32,
    pub title: u32,
    pub lines: u32,
}

/// A value that was picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedPick {
    pub value: u32,
    /// The hash of its label.
    pub label: u32,
}

impl Saved {
    /// Whether games have the in-game menu, unless they say otherwise.
    pub fn has_menus(&self) -> bool {
        self.has_menus == Some(true)
    }

    /// Whether `game` has the in-game menu.
    pub fn has_menu(&self, game: &Profile) -> bool {
        game.menu.is_on.unwrap_or(self.has_menus())
    }

    /// Takes the games that only `other` has.
    fn add_other_games(&mut self, other: Self) {
        self.loader = self.loader.take().or(other.loader);
        self.starts_by_itself = self.starts_by_itself.or(other.starts_by_itself);
        self.has_menus = self.has_menus.or(other.has_menus);
        for theirs in other.presets {
            if self.presets.iter().all(|(game, _)| *game != theirs.0) {
                self.presets.push(theirs);
            }
        }
        for theirs in other.games {
            if !self.games.iter().any(|ours| ours.is_same_game(&theirs)) {
                self.games.push(theirs);
            }
        }
    }

    /// Takes what the player has not seen, because its card was put in late: other games, typed
    /// codes, and the choices of a game that has none here.
    fn add_unseen(&mut self, other: Self) {
        for theirs in &other.games {
            let Some(ours) = self.games.iter_mut().find(|ours| ours.is_same_game(theirs)) else {
                continue;
            };
            if ours.choices.is_empty() {
                ours.choices.clone_from(&theirs.choices);
            }
            let mut unknown = theirs.typed.clone();
            unknown.retain(|code| !ours.typed.contains(code));
            ours.typed.append(&mut unknown);
        }
        self.add_other_games(other);
    }
}

impl ListKey {
    pub fn of(list: &Identity) -> Self {
        Self { title: list.title.clone(), serial: list.serial, checksum: list.checksum }
    }
}

impl Default for Profile {
    fn default() -> Self {
        let controls = ps2cheat_handover::Controls::default();
        Self {
            title: String::new(),
            serial: None,
            links: Vec::new(),
            start: None,
            mode: controls.mode,
            master_switch: controls.master_switch,
            typed: Vec::new(),
            choices: Vec::new(),
            menu: MenuSettings::default(),
        }
    }
}

impl Profile {
    /// What tells it from other games: its serial, or else its title.
    pub fn name(&self) -> String {
        self.serial.map_or_else(|| self.title.clone(), |serial| serial.to_string())
    }

    pub fn is_same_game(&self, other: &Self) -> bool {
        self.serial == other.serial && (self.serial.is_some() || self.title == other.title)
    }

    pub fn link(&self, key: &ListKey) -> Option<Link> {
        self.links.iter().find(|(known, _)| known == key).map(|&(_, link)| link)
    }

    pub fn set_link(&mut self, key: ListKey, link: Link) {
        match self.links.iter_mut().find(|(known, _)| *known == key) {
            Some(known) => known.1 = link,
            None => self.links.push((key, link)),
        }
    }
}
