//! Listing the saves of a card, changing them, and making cards.

use super::edit::read_editor;
use super::{Job, Workshop};
use crate::platform::{self, Files};
use crate::wording::{Failure, Outcome};
use ps2cheat_files::collection::has_suffix;
use ps2cheat_files::saves::{CardChange, HeldSave, HolderKind, SaveError, SaveHolder, distinct};
use ps2cheat_files::{Drive, Error, Observer};
use ps2cheat_saves::card::CardRefusal;
use ps2cheat_stat::editor::Editor;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Gives nothing if the path is a game's own file.
#[derive(Serialize, Deserialize)]
pub struct ListSaves {
    pub path: PathBuf,
    /// Editors to offer, beside those in their folders and in the card's.
    pub editors: Vec<PathBuf>,
    /// Whether a failure goes unmentioned, because an editor's form will report it.
    pub is_quiet: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SaveListing {
    pub path: PathBuf,
    pub is_card: bool,
    pub free_kilobytes: Option<usize>,
    pub saves: Vec<ListedSave>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ListedSave {
    /// What names it within its card or ZIP.
    pub label: String,
    /// The name of its folder.
    pub name: String,
    /// What is wrong with it, if it cannot be read.
    pub details: Result<SaveDetails, String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SaveDetails {
    pub title: String,
    pub kilobytes: usize,
    pub date: String,
    pub editors: Vec<FittingEditor>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FittingEditor {
    pub path: PathBuf,
    /// The file of the save that it edits.
    pub file: String,
}

impl ListSaves {
    fn editors(&self) -> Vec<(PathBuf, Editor)> {
        let folders = self.editors.iter().chain([&self.path]).filter_map(|path| path.parent());
        let folders: BTreeSet<&Path> = folders.collect();
        let beside = folders.into_iter().flat_map(|folder| Files.files_in(folder)).flatten();
        let mut paths: BTreeSet<_> = beside.filter(|path| has_suffix(path, &["cht"])).collect();
        paths.extend(self.editors.iter().cloned());
        let read = |path: PathBuf| read_editor(&path).ok().map(|(_, editor)| (path, editor));
        paths.into_iter().filter_map(read).collect()
    }
}

fn listed(holder: &SaveHolder, held: &HeldSave, editors: &[(PathBuf, Editor)]) -> ListedSave {
    let details = held.save.as_ref().map_err(ToString::to_string).map(|save| {
        let fitting = |(path, editor): &(PathBuf, Editor)| {
            Some(FittingEditor { path: path.clone(), file: editor.file_in(save)? })
        };
        SaveDetails {
            title: save.title(),
            kilobytes: save.kilobytes(),
            date: save.folder.modified.to_string(),
            editors: editors.iter().filter_map(fitting).collect(),
        }
    });
    ListedSave { label: holder.label(held), name: held.name.clone(), details }
}

impl Job for ListSaves {
    type Output = Option<SaveListing>;

    fn run(self, _: &Workshop, observer: &dyn Observer) -> Outcome<Self::Output> {
        let holder = match platform::open_saves(&self.path, observer) {
            Err(_) if self.is_quiet => return Ok(None),
            Err(error) if matches!(error.root(), Error::Save(SaveError::Unknown)) => {
                return Ok(None);
            }
            holder => holder?,
        };
        let editors = if holder.kind == HolderKind::Zip { Vec::new() } else { self.editors() };
        let saves = holder.saves.iter().map(|held| listed(&holder, held, &editors)).collect();
        let (is_card, free_kilobytes) = match holder.kind {
            HolderKind::Card { free_kilobytes } => (true, free_kilobytes),
            _ => (false, None),
        };
        Ok(Some(SaveListing { path: self.path, is_card, free_kilobytes, saves }))
    }
}

/// Gives the names of the saves that it would have to replace and may not. It has then done nothing.
#[derive(Clone, Serialize, Deserialize)]
pub struct ImportSaves {
    pub card: PathBuf,
    pub from: Vec<PathBuf>,
    pub may_replace: bool,
}

impl Job for ImportSaves {
    type Output = Vec<String>;

    fn run(self, _: &Workshop, observer: &dyn Observer) -> Outcome<Vec<String>> {
        let holders = self.from.iter().map(|path| platform::open_saves(path, observer));
        let saves = distinct(holders.collect::<Result<_, _>>()?, platform::now())?;
        let saves = saves.into_iter().map(|(_, save)| save).collect();
        let change = CardChange::Add { saves, may_replace: self.may_replace };
        let Err(error) = platform::change_card(&self.card, &change, observer) else {
            return Ok(Vec::new());
        };
        match error.root() {
            Error::Save(SaveError::Card(CardRefusal::Taken(names))) => Ok(names.clone()),
            _ => Err(error.into()),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct DeleteSave {
    pub card: PathBuf,
    pub name: String,
}

impl Job for DeleteSave {
    type Output = ();

    fn run(self, _: &Workshop, observer: &dyn Observer) -> Outcome<()> {
        Ok(platform::change_card(&self.card, &CardChange::Delete(vec![self.name]), observer)?)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ExportSave {
    pub holder: PathBuf,
    pub label: String,
    pub to: PathBuf,
}

impl Job for ExportSave {
    type Output = ();

    fn run(self, _: &Workshop, observer: &dyn Observer) -> Outcome<()> {
        let save = platform::open_saves(&self.holder, observer)?.part(&self.label)?;
        Ok(platform::export_save(save, &self.to, observer)?)
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakeCard {
    pub path: PathBuf,
    pub megabytes: usize,
}

impl Job for MakeCard {
    type Output = ();

    fn run(self, _: &Workshop, observer: &dyn Observer) -> Outcome<()> {
        let size = self.megabytes.try_into().map_err(Failure::of)?;
        Ok(platform::new_card(&self.path, size, observer)?)
    }
}
