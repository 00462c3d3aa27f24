//! Saves on PCSX2's folder cards, where each is a folder of the PC.
//!
//! Beside its files, an index gives their order and times. A mode or a name that the PC cannot
//! keep is in a file that holds the whole directory entry.

use super::entry::DirectoryEntry;
use super::save::{NAME_LENGTH, USUAL_FILE, USUAL_FOLDER};
use super::{Damage, EntryDetails, GameSave, GameSaveFile, Stamp};
use std::collections::{HashMap, HashSet};

/// Marks a folder as a card, and holds the card's first pages.
pub const SUPERBLOCK: &str = "_pcsx2_superblock";
/// Starts the names that PCSX2 keeps from the game.
pub const PCSX2_PREFIX: &str = "_pcsx2_";
const INDEX: &str = "_pcsx2_index";
/// The index's name for the folder itself.
const ROOT: &str = "$ROOT";
const FOLDER_ENTRY: &str = "_pcsx2_meta_directory";
const FILE_ENTRIES: &str = "_pcsx2_meta/";
/// PCSX2 puts `_` for each of these in a file's name.
const FORBIDDEN: &str = "\\%:|\"<>*?/";

/// A file on the PC.
#[derive(Clone, Debug)]
pub struct FolderCardFile {
    /// Its path within the save's folder, with `/` between folders.
    pub path: String,
    /// Its bytes.
    pub contents: Vec<u8>,
}

/// The save in the folder `name`, which holds `stored`. Times that are not recorded are left out.
pub fn read(name: &str, stored: &[FolderCardFile]) -> Result<GameSave, Damage> {
    let by_path: HashMap<_, _> =
        stored.iter().map(|file| (&*file.path, &file.contents[..])).collect();
    let find = |path: &str| by_path.get(path).copied();
    let index = String::from_utf8_lossy(find(INDEX).unwrap_or_default());
    let index = parse_index(&index);
    let indexed = |name: &str, field: &str| index.get(&(name, field)).copied();
    let details = |name: &str, key: &str, entry: &str, mode| {
        if let Some(Ok(entry)) = find(entry).map(DirectoryEntry::parse) {
            return Ok(entry.details);
        }
        if name.len() > NAME_LENGTH {
            return Err(Damage::Name(name.into()));
        }
        let stamp = |field| indexed(key, field).map(Stamp::from_clock).unwrap_or_default();
        let created = stamp("timeCreated");
        Ok(EntryDetails { name: name.into(), mode, created, modified: stamp("timeModified") })
    };
    let mut own = Vec::from_iter(stored.iter().filter(|file| !file.path.starts_with(PCSX2_PREFIX)));
    own.sort_by_cached_key(|file| indexed(&file.path, "order"));
    let mut files = Vec::new();
    for FolderCardFile { path, contents } in own {
        if path.contains('/') {
            return Err(Damage::Nested);
        }
        let details = details(path, path, &format!("{FILE_ENTRIES}{path}"), USUAL_FILE)?;
        files.push(GameSaveFile { details, contents: contents.clone() });
    }
    Ok(GameSave { folder: details(name, ROOT, FOLDER_ENTRY, USUAL_FOLDER)?, files })
}

/// The numbers in an index, by name and field. It is YAML with a map of numbers for each name.
fn parse_index(index: &str) -> HashMap<(&str, &str), i64> {
    let words =
        index.split(['{', '}', ':', ',', '\n']).map(|word| word.trim().trim_matches(['"', '\'']));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let mut numbers = HashMap::new();
    let mut name = "";
    while let Some(word) = words.next() {
        if let Some(number) = words.peek().and_then(|next| next.parse().ok()) {
            numbers.insert((name, word), number);
            words.next();
        } else {
            name = word;
        }
    }
    numbers
}

/// The name of the folder for `save`, which must be [complete](GameSave::complete), and what it holds.
pub fn write(save: &GameSave) -> Result<(String, Vec<FolderCardFile>), Damage> {
    let times = |details: &EntryDetails| {
        let [created, modified] =
            [details.created, details.modified].map(|stamp| stamp.clock().unwrap_or(0));
        format!("timeCreated: {created},timeModified: {modified}")
    };
    let mut stored = Vec::new();
    let mut index = vec![format!("{ROOT}: {{{}}}", times(&save.folder))];
    let mut taken = HashSet::new();
    for (GameSaveFile { details, contents }, order) in save.files.iter().zip(1..) {
        let name = name_on_pc(details)?;
        if !taken.insert(name.to_lowercase()) {
            return Err(Damage::Name(name));
        }
        if details.mode != USUAL_FILE || name.as_bytes() != details.name {
            let entry = DirectoryEntry::loose(details, contents.len()).page();
            stored.push(FolderCardFile {
                path: format!("{FILE_ENTRIES}{name}"),
                contents: entry.into(),
            });
        }
        index.push(format!("\"{name}\": {{order: {order},{}}}", times(details)));
        stored.push(FolderCardFile { path: name, contents: contents.clone() });
    }
    let name = name_on_pc(&save.folder)?;
    if save.folder.mode != USUAL_FOLDER || name.as_bytes() != save.folder.name {
        let entry = DirectoryEntry::loose(&save.folder, save.files.len() + 2).page();
        stored.push(FolderCardFile { path: FOLDER_ENTRY.into(), contents: entry.into() });
    }
    stored.push(FolderCardFile {
        path: INDEX.into(),
        contents: format!("{{{}}}", index.join(",")).into(),
    });
    Ok((name, stored))
}

/// A name that leads nowhere but into its folder, on any system.
fn name_on_pc(details: &EntryDetails) -> Result<String, Damage> {
    let name = details.shown_name().replace(|c| FORBIDDEN.contains(c), "_");
    let stem = name.trim_end_matches(['.', ' ']);
    if name.is_empty() || name.starts_with(PCSX2_PREFIX) {
        return Err(Damage::Name(name));
    }
    Ok(format!("{stem}{}", "_".repeat(name.len() - stem.len())))
}
