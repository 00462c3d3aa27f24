//! Which file of a target to work on, and whether that is the right game's.

use super::{StatTarget, Store, ends_with_path};
use crate::checksum::worth_searching;
use crate::editor::Editor;
use crate::{Result, SearchedFile, TargetError, TargetSource};
use ps2cheat_files::ensure;
use ps2cheat_files::output::refuse_to_overwrite;
use ps2cheat_files::saves::{folder_name, game_of, slashed};
use ps2cheat_list::Serial;
use ps2cheat_saves::{ForeignFile, GameSave, is_icon};
use std::collections::BTreeSet;
use std::path::Path;

/// The game that the file `path` is named after, or the save that it is in.
fn game_in(path: &str) -> Option<Serial> {
    [1, 0].into_iter().find_map(|depth| game_of(path.rsplit('/').nth(depth)?))
}

impl Editor {
    /// Whether it says that it is for the save `folder`, or for another of the same game.
    fn is_for_save(&self, folder: &str) -> bool {
        let Some(usual) = self.file() else { return false };
        usual.rsplit('/').nth(1) == Some(folder)
            || game_in(usual).is_some_and(|game| game_of(folder) == Some(game))
    }

    /// The path of the file that it is for in `save`, if that is of its game and has the file.
    pub fn file_in(&self, save: &GameSave) -> Option<String> {
        let folder = save.folder.shown_name();
        let mut usual = self.file().filter(|_| self.is_for_save(&folder))?.rsplit('/');
        let name = usual.next()?;
        // Many games name the file after its folder, which differs from slot to slot.
        let name = if usual.next().is_none_or(|own| own == name) && game_of(name).is_some() {
            &folder
        } else {
            name
        };
        let has_it = save.files.iter().any(|file| file.details.shown_name() == name);
        has_it.then(|| format!("{folder}/{name}"))
    }

    /// Whether it says which game it is for.
    fn names_its_game(&self) -> bool {
        self.file().is_some_and(|usual| usual.contains('/') || game_in(usual).is_some())
    }
}

impl StatTarget {
    /// Fails if what is named as the `save` is the file `editor`.
    pub fn check_is_not_editor(editor: &Path, save: &Path) -> Result<()> {
        Ok(refuse_to_overwrite(editor, save).or(Err(TargetError::TheEditor(save.into())))?)
    }

    /// The file that `editor` is to work on: the one called `chosen`, or else the one that is meant.
    /// Fails if that is another game's, or no game's at all.
    pub fn file_for(&self, editor: &Editor, chosen: Option<&str>) -> Result<usize> {
        let found = match (chosen, editor.file()) {
            (Some(name), _) => self.position(name).ok_or_else(|| self.lacks(name).into()),
            (None, None) => self.game_data(None),
            (None, usual) => self.single(usual),
        };
        let file = found.map_err(|error| match editor.file() {
            Some(wanted) if self.files_for(editor).is_empty() => {
                TargetError::GameMissing { wanted: wanted.into(), listing: self.saves() }.into()
            }
            _ => error,
        })?;
        self.check_is_game_data(file)?;
        self.check_game(file, editor.file().unwrap_or_default())?;
        let name = self.files[file].name.clone();
        ensure!(!is_icon(&name) || editor.file().is_none_or(is_icon), TargetError::Icon(name));
        Ok(file)
    }

    /// The files among which a user could choose for `editor`: those of its game, if it names one.
    pub fn files_for(&self, editor: &Editor) -> Vec<usize> {
        let fits = |file: &SearchedFile| match file.name.rsplit('/').nth(1) {
            Some(folder) if editor.names_its_game() => editor.is_for_save(folder),
            _ => true,
        };
        let is_offered = |index: &usize| {
            let file = &self.files[*index];
            !is_icon(&file.name) && fits(file)
        };
        (0..self.named).filter(is_offered).collect()
    }

    /// This as another save of the file `name`, by which to tell that file's checksums.
    pub fn comparable(&self, name: &str) -> Result<Vec<SearchedFile>> {
        let file = self.game_data(Some(name))?;
        self.check_is_game_data(file)?;
        self.check_game(file, name)?;
        Ok(worth_searching(&self.files, file))
    }

    /// Fails if `file` is something that only looks like a save, such as a ZIP.
    pub(crate) fn check_is_game_data(&self, file: usize) -> Result<()> {
        let SearchedFile { name, bytes } = &self.files[file];
        let name = match (&self.store, &self.origin.source) {
            (Store::Live(_) | Store::Savestate, _) => return Ok(()),
            // A card of 32 MB that has lost its start has the size of the console's memory.
            (_, TargetSource::Path(path)) if self.origin.is_memory => path.display().to_string(),
            _ => name.clone(),
        };
        ForeignFile::of(bytes)
            .map_or(Ok(()), |what| Err(TargetError::Foreign { name, what }.into()))
    }

    /// Fails if `file` and the path `wanted` are named after different games.
    fn check_game(&self, file: usize, wanted: &str) -> Result<()> {
        let mut found = self.files[file].name.clone();
        if let Store::Disk(homes) = &self.store
            && let Some(folder) = homes[file].path.parent()
            && !found.contains('/')
        {
            found = format!("{}/{found}", folder_name(folder));
        }
        ensure!(
            game_in(&found).zip(game_in(wanted)).is_none_or(|(own, other)| own == other),
            TargetError::OtherGame { wanted: wanted.into(), found }
        );
        Ok(())
    }

    fn lacks(&self, name: &str) -> TargetError {
        TargetError::OtherFile { name: name.into(), listing: self.listing() }
    }

    /// Each save's name, on a line of its own.
    fn saves(&self) -> String {
        let folders =
            self.files[..self.named].iter().map(|file| file.folder().trim_end_matches('/'));
        folders.collect::<BTreeSet<_>>().iter().map(|folder| format!("\n  {folder}")).collect()
    }

    /// The one file to work on: the one that the user named, or the one called `usual`. The only
    /// file of a card or a folder may be another game's, so it does not stand in for `usual`.
    pub fn single(&self, usual: Option<&str>) -> Result<usize> {
        let only = (self.is_one_file || self.named == 1 && usual.is_none()).then_some(0);
        let called = |usual| {
            let index = self.position(usual)?;
            // A bare name, which many games may have, must be in a folder of the right name.
            let is_bare = self.files[index].folder().is_empty();
            let is_in_place = match &self.origin.source {
                TargetSource::Path(path) => {
                    ends_with_path(&slashed(&path.join(&self.files[index].name)), usual)
                }
                TargetSource::Pcsx2(_) => false,
            };
            (!is_bare || is_in_place).then_some(index)
        };
        let found = only.or_else(|| called(usual?)).ok_or_else(|| match usual {
            Some(name) => self.lacks(name),
            None => TargetError::SeveralFiles { listing: self.listing() },
        });
        Ok(found?)
    }

    /// As [`Self::single`], but of one save that has only one file beside its icons, that file.
    pub fn game_data(&self, usual: Option<&str>) -> Result<usize> {
        let files = &self.files[..self.named];
        let is_one_save = files.iter().all(|file| file.folder() == files[0].folder());
        match Vec::from_iter((0..self.named).filter(|&index| !is_icon(&files[index].name)))[..] {
            [only] if is_one_save => Ok(only),
            _ => self.single(usual),
        }
    }
}
