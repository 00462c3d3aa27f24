//! Telling what dropped files are.

use super::{Job, Workshop};
use crate::platform::Files;
use crate::wording::Outcome;
use ps2cheat_compiler::Library;
use ps2cheat_files::collection::{has_suffix, is_image};
use ps2cheat_files::saves::{format_for, game_of, is_named_as_card, zip_has_saves};
use ps2cheat_files::{Drive, Observer, disc, start_of};
use ps2cheat_saves::folder_card::SUPERBLOCK;
use ps2cheat_saves::{ICON_SYS, card};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// No editor is larger.
pub const EDITOR_LIMIT: u64 = 4 << 20;
/// A larger ZIP is taken to hold lists.
const SAVE_ZIP_LIMIT: u64 = 80 << 20;
/// As much of a file as tells a card.
const CARD_START: u64 = 64;

#[derive(Serialize, Deserialize)]
pub struct Sort(pub Vec<PathBuf>);

/// What is nothing else is taken for a list.
#[derive(Default, Serialize, Deserialize)]
pub struct Sorted {
    pub lists: Vec<PathBuf>,
    pub games: Vec<PathBuf>,
    pub editors: Vec<PathBuf>,
    /// Cards first, then saves, ZIPs of saves and savestates.
    pub saves: Vec<PathBuf>,
}

impl Job for Sort {
    type Output = Sorted;

    fn run(self, _: &Workshop, observer: &dyn Observer) -> Outcome<Sorted> {
        let mut sorted = Sorted::default();
        for (done, path) in self.0.iter().enumerate() {
            observer.progress("Looking at the files", done, self.0.len())?;
            let path = path.clone();
            if has_game(&path) {
                sorted.games.push(path);
            } else if is_card(&path) {
                sorted.saves.insert(0, path);
            } else if has_saves(&path) {
                sorted.saves.push(path);
            } else if is_editor(&path) {
                sorted.editors.push(path);
            } else {
                sorted.lists.push(path);
            }
        }
        Ok(sorted)
    }
}

fn has_game(path: &Path) -> bool {
    let is_game = |file: &Path| disc::open_on(&Files, file).is_ok();
    if Files.is_folder(path) {
        return Files.files_below(path).flatten().any(|file| is_image(&file) && is_game(&file));
    }
    // A damaged image is better reported as one than as a list, but `.bin` may be anything.
    is_image(path) && !has_suffix(path, &["bin"]) || is_game(path)
}

fn is_card(path: &Path) -> bool {
    if Files.is_folder(path) {
        return Files.open(&path.join(SUPERBLOCK)).is_ok();
    }
    is_named_as_card(path)
        || start_of(&Files, path, CARD_START).is_ok_and(|start| card::is_formatted(&start))
}

fn has_saves(path: &Path) -> bool {
    if Files.is_folder(path) {
        // A program's folder on a card has an icon too, and may have lists.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        return game_of(&name).is_some() && Files.open(&path.join(ICON_SYS)).is_ok();
    }
    format_for(path).is_some()
        || has_suffix(path, &["p2s"])
        || has_suffix(path, &["zip"])
            && start_of(&Files, path, SAVE_ZIP_LIMIT).is_ok_and(|zip| zip_has_saves(&zip))
}

/// OPL's lists end in `.cht` too. One with no codes is an editor, if perhaps a faulty one.
fn is_editor(path: &Path) -> bool {
    let has_no_codes =
        |bytes: Vec<u8>| Library::from_file(&path.to_string_lossy(), &bytes).is_err();
    has_suffix(path, &["cht"]) && start_of(&Files, path, EDITOR_LIMIT).is_ok_and(has_no_codes)
}
