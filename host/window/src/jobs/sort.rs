//! Telling what dropped files are.

use super::{Job, Workshop};
use crate::platform::Files;
use crate::wording::Outcome;
use ps2cheat_compiler::Library;
use ps2cheat_files::collection::{has_suffix, is_image};
use ps2cheat_files::{Drive, Observer, disc, start_of};
use ps2cheat_stat::format_for;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// No editor is larger.
pub const EDITOR_LIMIT: u64 = 4 << 20;
/// How the names of memory cards and savestates end.
const SAVE_SUFFIXES: [&str; 5] = ["ps2", "mc2", "mcd", "vmc", "p2s"];

#[derive(Serialize, Deserialize)]
pub struct Sort(pub Vec<PathBuf>);

/// What is nothing else is taken for a list.
#[derive(Default, Serialize, Deserialize)]
pub struct Sorted {
    pub lists: Vec<PathBuf>,
    pub games: Vec<PathBuf>,
    pub editor: Option<PathBuf>,
    pub save: Option<PathBuf>,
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
            } else if has_suffix(&path, &SAVE_SUFFIXES) || format_for(&path).is_some() {
                sorted.save = Some(path);
            } else if is_editor(&path) {
                sorted.editor = Some(path);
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

/// OPL's lists end in `.cht` too. One with no codes is an editor, if perhaps a faulty one.
fn is_editor(path: &Path) -> bool {
    let has_no_codes =
        |bytes: Vec<u8>| Library::from_file(&path.to_string_lossy(), &bytes).is_err();
    has_suffix(path, &["cht"]) && start_of(&Files, path, EDITOR_LIMIT).is_ok_and(has_no_codes)
}
