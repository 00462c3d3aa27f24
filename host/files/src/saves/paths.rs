//! What the path of a card or a save tells.

use crate::output::in_use;
use ps2cheat_list::Serial;
use ps2cheat_saves::card::CardFormat;
use ps2cheat_saves::folder_card::SUPERBLOCK;
use ps2cheat_saves::{ICON_SYS, SaveFormat};
use std::fs;
use std::path::{Path, PathBuf};

/// A path that may lead on into a file, as `Mcd001.ps2/BASLUS-20062` does.
pub struct InnerPath<'a> {
    /// The file on disk.
    pub file: &'a Path,
    /// The rest of the path, with `/` between its parts.
    pub inner: String,
}

impl<'a> InnerPath<'a> {
    /// Splits `whole` at the file that it names or starts with.
    pub fn of(whole: &'a Path) -> Self {
        let file = whole.ancestors().find(|outer| outer.is_file()).unwrap_or(whole);
        Self { file, inner: slashed(whole.strip_prefix(file).unwrap_or(whole)) }
    }

    /// The file to read. While PCSX2 runs a card from a copy, the game saves there.
    pub fn latest(&self) -> PathBuf {
        in_use::working_copy(self.file)
            .filter(|copy| in_use::is_open(copy))
            .unwrap_or(self.file.into())
    }
}

/// The format that the name of `path` promises.
pub fn format_for(path: &Path) -> Option<SaveFormat> {
    SaveFormat::with_suffix(path.extension()?.to_str()?)
}

/// Whether the name of `path` promises a card. One in `.bin` may be anything.
pub fn is_named_as_card(path: &Path) -> bool {
    let suffix = path.extension().unwrap_or_default().to_string_lossy();
    CardFormat::with_suffix(&suffix).is_some() && !suffix.eq_ignore_ascii_case("bin")
}

/// Whether `folder` is one of PCSX2's folder cards.
pub fn is_folder_card(folder: &Path) -> bool {
    folder.join(SUPERBLOCK).is_file()
}

/// Whether `folder` holds the files of one save.
pub fn is_save_folder(folder: &Path) -> bool {
    let folder = folder.join(".");
    folder.join(ICON_SYS).is_file() || is_folder_card(&folder.join(".."))
}

/// The game that a save or a file of it is named after, as in `BASLUS-20062GAME1`.
pub fn game_of(name: &str) -> Option<Serial> {
    Serial::parse(name.strip_prefix('B')?.get(1..11)?)
}

/// The name of `folder`, even if it is given as `.`.
pub fn folder_name(folder: &Path) -> String {
    let whole = fs::canonicalize(folder.join(".")).unwrap_or_default();
    whole.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A relative path, with `/` between its parts.
pub fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
