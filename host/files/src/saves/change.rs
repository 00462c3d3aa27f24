//! Making and changing cards, and writing a save to a file of its own.

use super::{HolderKind, SaveError, SaveHolder, distinct, folder, format_for, is_folder_card, now};
use crate::output::{
    Change, FolderChange, backup, commit, commit_folders, in_use, lock, until_fresh,
};
use crate::{Attempt, Error, Observer, Result, Tone};
use ps2cheat_saves::card::{self, CardFormat, CardRefusal, CardSize};
use ps2cheat_saves::folder_card::{self, PCSX2_PREFIX, SUPERBLOCK};
use ps2cheat_saves::{
    Container, Damage, ForeignFile, GameSave, SaveFormat, psv_file_name, recognise,
};
use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// Something to do to a card, whole or not at all.
pub enum CardChange {
    /// Puts saves on it.
    Add {
        /// The saves, as [`distinct`] gives them.
        saves: Vec<GameSave>,
        /// Whether they may take the place of saves with their names.
        may_replace: bool,
    },
    /// Deletes the saves of these names.
    Delete(Vec<String>),
}

impl CardChange {
    /// The card `image` after the change.
    pub fn applied_to(&self, image: &[u8]) -> Result<Vec<u8>> {
        if recognise(image) != Some(Container::Card) {
            return Err(ForeignFile::of(image).map_or(SaveError::NoCard, SaveError::from).into());
        }
        Ok(match self {
            Self::Add { saves, may_replace } => card::add(image, saves, *may_replace)?,
            Self::Delete(names) => card::delete(image, names)?,
        })
    }

    /// Changes the card or folder card `card`, after backing up what that replaces.
    pub fn commit(&self, card: &Path, observer: &dyn Observer) -> Result<()> {
        let reports = if card.is_dir() {
            self.commit_to_folder(card)
        } else {
            until_fresh(|| self.commit_to_image(card), Error::is_stale)
        };
        for report in reports.or_cannot("change", card)? {
            observer.tell(Tone::Report, &report);
        }
        observer.tell(Tone::Report, &self.report());
        Ok(())
    }

    /// What to tell the user once it is done.
    pub fn report(&self) -> String {
        match self {
            Self::Add { saves, .. } => {
                let names: Vec<_> = saves.iter().map(|save| save.folder.shown_name()).collect();
                format!("copied {}", names.join(", "))
            }
            Self::Delete(names) => format!("deleted {}", names.join(", ")),
        }
    }

    fn commit_to_image(&self, card: &Path) -> Result<Vec<String>> {
        let old = super::read(card)?;
        in_use::check(card, &old)?;
        let new = self.applied_to(&old)?;
        Ok(vec![write(card, &old, &new)?])
    }

    fn commit_to_folder(&self, card: &Path) -> Result<Vec<String>> {
        ensure!(is_folder_card(card), SaveError::NoCard);
        folder::check_formatted(card)?;
        let changes = self.folder_changes(card)?;
        // A lock is on the folder that a path is in.
        let within: Vec<_> = changes.iter().map(|change| change.path.join(SUPERBLOCK)).collect();
        let _held = lock(within.iter().map(|path| &**path).chain([&*card.join(SUPERBLOCK)]))?;
        in_use::check(card, &[])?;
        if let Self::Add { saves, may_replace: false } = self {
            let taken = saves.iter().zip(&changes).filter(|(_, change)| change.path.exists());
            let taken: Vec<_> = taken.map(|(save, _)| save.folder.shown_name()).collect();
            ensure!(taken.is_empty(), CardRefusal::Taken(taken));
        }
        let backups = commit_folders(card, &changes)?;
        let report = |(change, backup): (&FolderChange, Option<PathBuf>)| match backup {
            Some(backup) if change.files.is_none() => {
                format!("moved {} to {}", change.path.display(), backup.display())
            }
            _ => backup::written(&change.path, backup),
        };
        Ok(changes.iter().zip(backups).map(report).collect())
    }

    fn folder_changes(&self, card: &Path) -> Result<Vec<FolderChange>> {
        let mut changes = Vec::new();
        let mut seen = HashSet::new();
        match self {
            Self::Add { saves, .. } => {
                for save in saves {
                    let (name, files) = folder_card::write(save)?;
                    // To Windows, names that differ only in case are one.
                    ensure!(seen.insert(name.to_lowercase()), Damage::Name(name));
                    changes.push(FolderChange { path: card.join(name), files: Some(files) });
                }
            }
            Self::Delete(names) => {
                for name in names.iter().filter(|name| seen.insert(name.to_string())) {
                    let parts: Vec<_> = Path::new(name).components().collect();
                    let is_save = matches!(parts[..], [Component::Normal(_)])
                        && !name.starts_with(PCSX2_PREFIX)
                        && card.join(name).is_dir();
                    ensure!(is_save, CardRefusal::Missing(name.clone()));
                    changes.push(FolderChange { path: card.join(name), files: None });
                }
            }
        }
        Ok(changes)
    }
}

/// Copies all the saves of `holders` onto the card `to`, or their only save into the file `to`.
pub fn copy(
    holders: Vec<SaveHolder>,
    to: &Path,
    may_replace: bool,
    observer: &dyn Observer,
) -> Result<()> {
    let is_source = |holder: &SaveHolder| {
        matches!(holder.kind, HolderKind::Card { .. })
            && (to.is_file() || to.is_dir())
            && same_file::is_same_file(&holder.path, to).unwrap_or(false)
    };
    if holders.iter().any(is_source) {
        return Err(SaveError::SameCard).or_cannot("copy onto", to);
    }
    let (paths, saves): (Vec<_>, Vec<_>) = distinct(holders, now())?.into_iter().unzip();
    let is_card = || super::read(to).is_ok_and(|old| recognise(&old) == Some(Container::Card));
    if to.exists() && (to.is_dir() || format_for(to).is_none() || is_card()) {
        return CardChange::Add { saves, may_replace }.commit(to, observer);
    }
    let export = || -> Result<String> {
        ensure!(format_for(to).is_some(), SaveError::NoFormat);
        check_is_off_cards(to)?;
        let listing = paths.iter().map(|path| format!("\n  {}", path.display())).collect();
        let [save] = &saves[..] else { return Err(SaveError::Several { listing }.into()) };
        let old = if to.exists() { super::read(to)? } else { Vec::new() };
        ensure!(old.is_empty() || recognise(&old).is_some(), SaveError::NotASave);
        ensure!(old.is_empty() || may_replace, SaveError::SaveExists);
        write(to, &old, &packed_for(to, save, observer)?)
    };
    observer.tell(Tone::Report, &until_fresh(export, Error::is_stale).or_cannot("write", to)?);
    Ok(())
}

/// `save` in the format that the name of `path` calls for.
pub fn packed_for(path: &Path, save: &GameSave, observer: &dyn Observer) -> Result<Vec<u8>> {
    let format = format_for(path).ok_or(SaveError::NoFormat)?;
    let wanted = psv_file_name(save);
    if format == SaveFormat::Psv && path.file_name().is_none_or(|name| *name != *wanted) {
        observer.tell(Tone::Note, &format!("for a PlayStation 3, name it {wanted}"));
    }
    Ok(format.write(save))
}

/// The format that the name of a new card calls for.
pub fn card_format_for(path: &Path) -> Result<CardFormat> {
    let suffix = path.extension().unwrap_or_default().to_string_lossy();
    Ok(CardFormat::with_suffix(&suffix).ok_or(SaveError::NoCardFormat)?)
}

/// Makes the formatted, empty card `path`, and its folder. It never replaces a file.
pub fn new_card(path: &Path, size: CardSize, observer: &dyn Observer) -> Result<()> {
    let make = || -> Result<String> {
        let format = card_format_for(path)?;
        ensure!(!path.exists(), SaveError::Exists);
        check_is_off_cards(path)?;
        // OPL's `VMC` folder is not there before its first card.
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        write(path, &[], &card::blank(size, format, now()))
    };
    observer.tell(Tone::Report, &make().or_cannot("make", path)?);
    Ok(())
}

fn check_is_off_cards(path: &Path) -> Result<()> {
    ensure!(in_use::folder_card_of(path).is_none(), SaveError::OnCard);
    Ok(())
}

/// Returns what to tell the user.
fn write(path: &Path, old: &[u8], new: &[u8]) -> Result<String> {
    let mut backups = commit(&[Change { path, old, new }])?;
    Ok(backup::written(path, backups.remove(0)))
}
