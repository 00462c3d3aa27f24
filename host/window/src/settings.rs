//! What is remembered from one run to the next.

use ps2cheat_game::{Saved, SavedFile, decode, encode};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

/// Everything. A path that the user types is kept as typed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub sources: Sources,
    pub choices: Choices,
    pub theme: Theme,
    pub menu: MenuOptions,
    /// Where each sort of result was written last.
    pub menu_file: String,
    pub opl_folder: String,
    pub pnach_folder: String,
    pub phone_folder: String,
    /// PCSX2's program, unless it is in a usual place.
    pub emulator: String,
    pub pine_slot: u16,
    /// What stats are looked for in, and where they are kept.
    pub searched: Place,
    pub kept_in: String,
    pub editor: String,
    pub edited: Place,
}

/// What the games and their cheats are read from.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sources {
    pub lists: Vec<PathBuf>,
    pub games: Vec<PathBuf>,
    pub added: Vec<Added>,
    /// Whether long runs of like cheats stay as their lists have them.
    pub is_unfolded: bool,
}

/// Pasted codes that were added to a game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Added {
    /// What they are shown as.
    pub summary: String,
    /// A list in our own syntax.
    pub text: String,
}

/// How the menu starts a game from a drive.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MenuOptions {
    /// A loader's path on the console.
    pub boot_path: String,
    /// A loader to include in the menu.
    pub loader: String,
    pub starts_by_itself: bool,
}

/// A save, or the running game.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub is_live: bool,
    pub path: String,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// What is ticked in each game. It is stored as the console's menu stores it.
#[derive(Clone, Default, PartialEq)]
pub struct Choices(pub Saved);

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            sources: Sources::default(),
            choices: Choices::default(),
            theme: Theme::default(),
            menu: MenuOptions::default(),
            menu_file: String::new(),
            opl_folder: String::new(),
            pnach_folder: String::new(),
            phone_folder: String::new(),
            emulator: String::new(),
            pine_slot: ps2cheat_pine::DEFAULT_SLOT,
            searched: Place::default(),
            kept_in: String::new(),
            editor: String::new(),
            edited: Place::default(),
        }
    }
}

impl Place {
    pub fn of_save(path: &Path) -> Self {
        Self { is_live: false, path: path.display().to_string() }
    }
}

impl Sources {
    pub fn has_lists(&self) -> bool {
        !self.lists.is_empty() || !self.added.is_empty()
    }
}

impl Settings {
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let settings: Self = serde_json::from_str(text.trim_start_matches('\u{FEFF}'))?;
        if settings.version > VERSION {
            return Err(serde_json::Error::custom("a later release wrote them"));
        }
        Ok(settings)
    }

    /// Makes here the changes to files and ticks that another window has made, from `before` to `after`.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        self.choices.0.follow_changes(&before.choices.0, &after.choices.0);
        follow(&mut self.sources.lists, &before.sources.lists, &after.sources.lists);
        follow(&mut self.sources.games, &before.sources.games, &after.sources.games);
        follow(&mut self.sources.added, &before.sources.added, &after.sources.added);
    }
}

fn follow<T: Clone + PartialEq>(own: &mut Vec<T>, before: &[T], after: &[T]) {
    own.retain(|item| after.contains(item) || !before.contains(item));
    for item in after {
        if !before.contains(item) && !own.contains(item) {
            own.push(item.clone());
        }
    }
}

impl Serialize for Choices {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        encode(0, &self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Choices {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match decode(&Vec::deserialize(deserializer)?) {
            SavedFile::Whole { saved, .. } => Ok(Self(saved)),
            SavedFile::Newer => Err(D::Error::custom("a later release wrote the choices")),
            SavedFile::Damaged => Err(D::Error::custom("the choices are damaged")),
        }
    }
}

/// The path that the user typed or pasted. Windows copies one with quotes around it.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches('"');
    // A page has no current folder.
    (!text.is_empty()).then(|| std::path::absolute(text).unwrap_or(text.into()))
}
