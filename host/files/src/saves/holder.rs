//! The whole saves that a path leads to.

use super::{InnerPath, SaveError, folder, format_for, is_folder_card, is_save_folder, zip};
use crate::{Attempt, Observer, Result, Tone};
use ps2cheat_archive::is_zip;
use ps2cheat_saves::{Container, Damage, ForeignFile, FoundSave, GameSave, Stamp, card};
use std::path::{Path, PathBuf};

/// A card, a save or a ZIP, with the saves in it.
pub struct SaveHolder {
    /// What was named.
    pub path: PathBuf,
    /// What that is.
    pub kind: HolderKind,
    /// Its saves.
    pub saves: Vec<HeldSave>,
}

/// What has saves in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HolderKind {
    /// A memory card.
    Card {
        /// The room that it has left. A folder card has no limit.
        free_kilobytes: Option<usize>,
    },
    /// One save.
    Save,
    /// A ZIP, or a part of one.
    Zip,
}

/// A save, and where it was found.
#[derive(Clone)]
pub struct HeldSave {
    /// A path that names this save and no other.
    pub path: PathBuf,
    /// The name of its folder.
    pub name: String,
    /// All of it.
    pub save: Result<GameSave, Damage>,
}

impl SaveHolder {
    /// Reads what `path` names on the PC. It may lead on to a save on a card or in a ZIP.
    pub fn open(path: &Path, observer: &dyn Observer) -> Result<Self> {
        let read = || -> Result<Self> {
            if is_folder_card(path) {
                let kind = HolderKind::Card { free_kilobytes: None };
                Ok(Self { path: path.into(), kind, saves: folder::saves_on(path, observer)? })
            } else if path.is_dir() {
                ensure!(is_save_folder(path), SaveError::OtherFolder);
                let saves = vec![folder::save_in(path, observer)?];
                Ok(Self { path: path.into(), kind: HolderKind::Save, saves })
            } else {
                let parts = InnerPath::of(path);
                Self::of(parts.file, &super::read(&parts.latest())?, observer)?.part(&parts.inner)
            }
        };
        read().or_cannot("read", path)
    }

    /// The file `path`, which holds `bytes`.
    pub fn of(path: &Path, bytes: &[u8], observer: &dyn Observer) -> Result<Self> {
        if is_zip(bytes) {
            let saves = zip::saves(path, bytes, observer)?;
            return Ok(Self { path: path.into(), kind: HolderKind::Zip, saves });
        }
        let Some(container) = container_of(path, bytes, observer)? else {
            return Err(ForeignFile::of(bytes).map_or(SaveError::Unknown, SaveError::from).into());
        };
        let kind = match container {
            Container::Card => {
                HolderKind::Card { free_kilobytes: card::free_kilobytes(bytes).ok() }
            }
            Container::Save(_) => HolderKind::Save,
        };
        Ok(Self { path: path.into(), kind, saves: saves_in(path, container, bytes)? })
    }

    /// What tells `held` from the other saves here, and is its [part](Self::part). In a ZIP, several
    /// may have one name.
    pub fn label(&self, held: &HeldSave) -> String {
        match held.path.strip_prefix(&self.path) {
            Ok(within) if self.kind == HolderKind::Zip => super::slashed(within),
            _ => held.name.clone(),
        }
    }

    /// The saves that lie under the path `inner` within this, or else those that have that name.
    pub fn part(mut self, inner: &str) -> Result<Self> {
        if inner.is_empty() {
            return Ok(self);
        }
        let listing = listing(&self.saves);
        self.path.push(inner);
        let is_file = |held: &HeldSave| {
            let names = held.save.iter().flat_map(|save| &save.files);
            names.map(|file| file.details.shown_name()).any(|name| {
                [held.path.join(&name), held.path.join(&held.name).join(name)].contains(&self.path)
            })
        };
        let names_a_file = self.saves.iter().any(is_file);
        let is_there = |held: &HeldSave| {
            held.path.starts_with(&self.path) || held.path.join(&held.name) == self.path
        };
        // A folder at the top of a ZIP has no other path than the name that its rivals share.
        let is_path = self.saves.iter().any(is_there);
        self.saves.retain(|held| if is_path { is_there(held) } else { held.name == inner });
        if self.saves.is_empty() {
            let missing = SaveError::NoSuchSave { listing };
            return Err(if names_a_file { SaveError::FileOfSave } else { missing }.into());
        }
        self.kind = if self.saves.len() == 1 { HolderKind::Save } else { HolderKind::Zip };
        Ok(self)
    }
}

/// What sort of card or packed save the file `path` is, which holds `bytes`. Fails if it is not what
/// its name promises.
pub fn container_of(
    path: &Path,
    bytes: &[u8],
    observer: &dyn Observer,
) -> Result<Option<Container>> {
    let container = ps2cheat_saves::recognise(bytes);
    match (container, format_for(path)) {
        (Some(container), _) if !container.is_sealed(bytes) => {
            let warning = format!(
                "the sum or signature of {} is wrong, so it is damaged or was edited by hand",
                path.display()
            );
            observer.tell(Tone::Warning, &warning);
        }
        // A game may call its own files what it likes.
        (None, Some(format)) if !path.parent().is_some_and(is_save_folder) => {
            let foreign = ForeignFile::of(bytes);
            return Err(foreign.map_or(SaveError::NotOfFormat(format), SaveError::from).into());
        }
        _ => {}
    }
    Ok(container)
}

pub(super) fn saves_in(
    path: &Path,
    container: Container,
    bytes: &[u8],
) -> Result<Vec<HeldSave>, Damage> {
    let held = |FoundSave { name, save }| {
        let path = if container == Container::Card { path.join(&name) } else { path.into() };
        HeldSave { path, name, save }
    };
    Ok(container.saves(bytes)?.into_iter().map(held).collect())
}

/// The saves of all the `holders`, each [complete](GameSave::complete) and with a name of its own.
///
/// A download often has one save in several formats. It counts once, with its times if any has them.
pub fn distinct(holders: Vec<SaveHolder>, now: Stamp) -> Result<Vec<(PathBuf, GameSave)>> {
    let mut saves = Vec::<(PathBuf, GameSave)>::new();
    for holder in holders {
        ensure!(!holder.saves.is_empty(), SaveError::Empty(holder.path));
        for HeldSave { path, name, save } in holder.saves {
            let save = save.or_cannot("read", &path)?;
            match saves.iter_mut().find(|(_, other)| other.folder.name == save.folder.name) {
                None => saves.push((path, save)),
                Some((first, other)) if contents(other) != contents(&save) => {
                    let listing = format!("\n  {}\n  {}", first.display(), path.display());
                    return Err(SaveError::Rivals { name, listing }.into());
                }
                Some((_, other)) if other.folder.modified == Stamp::default() => *other = save,
                Some(_) => {}
            }
        }
    }
    let complete = |(path, save): (PathBuf, GameSave)| {
        let save = save.complete(now).or_cannot("read", &path)?;
        Ok((path, save))
    };
    saves.into_iter().map(complete).collect()
}

/// The names and bytes of a save's files, in order of name.
fn contents(save: &GameSave) -> Vec<(&[u8], &[u8])> {
    let mut files: Vec<_> =
        save.files.iter().map(|file| (&file.details.name[..], &file.contents[..])).collect();
    files.sort();
    files
}

fn listing(saves: &[HeldSave]) -> String {
    saves.iter().map(|held| format!("\n  {}", held.path.display())).collect()
}
