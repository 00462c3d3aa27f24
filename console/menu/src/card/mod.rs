//! Keeping the state on a memory card, so that no failure loses the last one.
//!
//! Two files take turns. A save goes to the one that does not hold the latest state, and a load takes
//! the one with the highest generation. A file that cannot be read may still be someone's choices, so
//! it is left as it is, and a file with the next free number takes its turn.

mod icon;

use crate::{FileError, Machine};
use alloc::{format, string::String, vec::Vec};
use ps2cheat_game::{Saved, SavedFile, decode, encode};
use thiserror::Error;

/// The folder on each card that players put their own files in. Release 0.1.0 saved there, and its choices
/// count until the card has others.
pub const FOLDERS: [&str; 2] = ["mc0:/PS2CHEAT", "mc1:/PS2CHEAT"];
/// The save folder on each card. PCSX2's folder cards hide any whose name has neither the disc's serial
/// nor `DATA-SYSTEM` in it.
const SAVE_FOLDERS: [&str; 2] = ["mc0:/PS2CHEAT-DATA-SYSTEM", "mc1:/PS2CHEAT-DATA-SYSTEM"];
/// The files that a folder may have, from `choices0.sav` on.
const FILE_COUNT: usize = 8;
/// All that a card holds.
const SIZE_LIMIT: u32 = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum SaveError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the memory card has the choices of a newer ps2cheat")]
    Newer,
    #[error("the memory card did not keep what was written")]
    Lost,
    #[error("the memory card is for PS1 games")]
    Ps1Card,
    #[error("the save folder is full of damaged files")]
    NoFreeFile,
}

impl SaveError {
    pub const NO_CARD: Self = Self::File(FileError::NoCard);

    /// The more telling of two cards' failures.
    fn or_else(self, other: Self) -> Self {
        if self == Self::NO_CARD { other } else { self }
    }
}

/// One of the numbered files of a folder.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SaveFile {
    folder: &'static str,
    number: usize,
}

impl SaveFile {
    fn path(self) -> String {
        format!("{}/choices{}.sav", self.folder, self.number)
    }
}

/// A file that was decoded.
struct Whole {
    file: SaveFile,
    generation: u32,
    saved: Saved,
}

/// The latest state on a card, and the files that may have held a later one.
struct Latest {
    whole: Option<Whole>,
    newly_damaged: Vec<SaveFile>,
}

/// What the files of one folder hold.
#[derive(Default)]
struct FolderContents {
    /// The latest last.
    whole: Vec<Whole>,
    damaged: Vec<SaveFile>,
    /// Those that are missing or empty.
    free: Vec<SaveFile>,
}

impl FolderContents {
    /// Fails on a file that may be the latest, since nothing can be decided without it.
    fn of(folder: &'static str, machine: &mut dyn Machine) -> Result<Self, SaveError> {
        let mut survey = Self::default();
        for number in 0..FILE_COUNT {
            let file = SaveFile { folder, number };
            match machine.read_whole(&file.path(), SIZE_LIMIT) {
                Ok(bytes) if bytes.is_empty() => survey.free.push(file),
                Ok(bytes) => match decode(&bytes) {
                    SavedFile::Whole { generation, saved } => {
                        survey.whole.push(Whole { file, generation, saved });
                    }
                    SavedFile::Newer => return Err(SaveError::Newer),
                    SavedFile::Damaged => survey.damaged.push(file),
                },
                Err(FileError::NotFound) => survey.free.push(file),
                Err(FileError::TooLarge) => survey.damaged.push(file),
                Err(FileError::NoDriver) => return Err(SaveError::NO_CARD),
                Err(error) => return Err(error.into()),
            }
        }
        survey.whole.sort_unstable_by_key(|whole| whole.generation);
        Ok(survey)
    }

    /// Takes out the latest state of the card whose save folder this is. If it has none, that is what
    /// release 0.1.0 left.
    fn take_latest(&mut self, card: usize, machine: &mut dyn Machine) -> Result<Latest, SaveError> {
        let mut newly_damaged = self.newly_damaged().to_vec();
        let mut whole = self.whole.pop();
        if whole.is_none() {
            let mut earlier = Self::of(FOLDERS[card], machine)?;
            newly_damaged.extend(earlier.newly_damaged());
            whole = earlier.whole.pop();
        }
        Ok(Latest { whole, newly_damaged })
    }

    /// The damaged files that are news. Once two whole files take turns again, the player has been
    /// told, and has saved since.
    fn newly_damaged(&self) -> &[SaveFile] {
        if self.whole.len() < 2 { &self.damaged } else { &[] }
    }
}

/// What was last read from the cards or written to them.
#[derive(Default)]
pub struct Cards {
    /// The card that is tried first.
    home: usize,
    /// The generation on each.
    generations: [u32; 2],
    kept: Saved,
    /// The file that the last attempt to save left unfinished, with the bytes that were meant for it.
    unfinished: Option<(SaveFile, Vec<u8>)>,
    /// Why nothing could be read or saved the last time.
    pub trouble: Option<SaveError>,
}

/// What the cards held when the menu started.
pub struct Loaded {
    pub cards: Cards,
    pub saved: Saved,
    /// A sentence for each thing that could not be read.
    pub problems: Vec<String>,
}

impl Cards {
    pub fn load(machine: &mut dyn Machine) -> Loaded {
        let mut cards = Self::default();
        let mut problems = Vec::new();
        let mut latest = [None, None];
        let mut errors = Vec::new();
        for (card, folder) in SAVE_FOLDERS.into_iter().enumerate() {
            match FolderContents::of(folder, machine)
                .and_then(|mut files| files.take_latest(card, machine))
            {
                Ok(Latest { whole, newly_damaged }) => {
                    for file in newly_damaged {
                        let path = file.path();
                        problems.push(format!(
                            "{path} is damaged, so your latest choices may be missing. It is kept."
                        ));
                    }
                    if let Some(whole) = whole {
                        cards.generations[card] = whole.generation;
                        latest[card] = Some(whole.saved);
                    }
                }
                Err(error) => {
                    if matches!(error, SaveError::File(_))
                        && let Some(folder) = folder_with_icon(card, machine)
                    {
                        problems.push(format!(
                            "The choices in {folder} cannot be read: {error}. They are kept."
                        ));
                    }
                    errors.push(error);
                }
            }
        }
        cards.trouble = match errors[..] {
            [first, second] => Some(first.or_else(second)),
            [SaveError::Newer] => Some(SaveError::Newer),
            _ => None,
        };
        if cards.generations[1] > cards.generations[0] {
            cards.home = 1;
            latest.reverse();
        }
        for saved in latest.into_iter().flatten() {
            cards.kept.add_other_games(saved);
        }
        Loaded { saved: cards.kept.clone(), cards, problems }
    }

    /// Saves to the first card that takes it, unless nothing has changed. What a card that was put
    /// in since has to add is added to `saved`.
    pub fn save(&mut self, saved: &mut Saved, machine: &mut dyn Machine) -> Result<(), SaveError> {
        if *saved == self.kept {
            return Ok(());
        }
        let result = self.save_to(self.home, saved, machine).or_else(|first| {
            self.save_to(1 - self.home, saved, machine).map_err(|second| first.or_else(second))
        });
        self.trouble = result.err();
        result
    }

    fn save_to(
        &mut self,
        card: usize,
        saved: &mut Saved,
        machine: &mut dyn Machine,
    ) -> Result<(), SaveError> {
        let mut survey = FolderContents::of(SAVE_FOLDERS[card], machine)?;
        if let Some(latest) = survey.take_latest(card, machine)?.whole
            && latest.generation != self.generations[card]
        {
            saved.add_unseen(latest.saved);
            self.generations[card] = latest.generation;
        }
        let oldest = survey.whole.first().map(|whole| whole.file);
        let file = oldest
            .or_else(|| self.own_unfinished_file(&survey, machine))
            .or(survey.free.first().copied())
            .ok_or(SaveError::NoFreeFile)?;
        prepare_folder(SAVE_FOLDERS[card], machine)?;

        let generation = self.generations[0].max(self.generations[1]).saturating_add(1);
        let (_, bytes) = self.unfinished.insert((file, encode(generation, saved)));
        machine.write(&file.path(), bytes)?;
        match decode(&machine.read_whole(&file.path(), SIZE_LIMIT)?) {
            SavedFile::Whole { generation: read, saved: decoded }
                if read == generation && decoded == *saved =>
            {
                self.kept = decoded;
            }
            _ => return Err(SaveError::Lost),
        }
        self.unfinished = None;
        self.home = card;
        self.generations[card] = generation;
        Ok(())
    }

    /// A damaged file that is only the start of what the last attempt wrote, as on a full card. It
    /// holds nothing that is not still in memory.
    fn own_unfinished_file(
        &self,
        survey: &FolderContents,
        machine: &mut dyn Machine,
    ) -> Option<SaveFile> {
        let (file, meant) = self.unfinished.as_ref()?;
        let is_ours = survey.damaged.contains(file)
            && meant.starts_with(&machine.read_whole(&file.path(), SIZE_LIMIT).ok()?);
        is_ours.then_some(*file)
    }
}

fn folder_with_icon(card: usize, machine: &mut dyn Machine) -> Option<&'static str> {
    let mut folders = [SAVE_FOLDERS[card], FOLDERS[card]].into_iter();
    folders.find(|folder| machine.size(&format!("{folder}/icon.sys")).is_ok())
}

/// Makes the save folder with its icon. The console's browser shows a folder without one as corrupted,
/// so if the icon does not fit, the folder goes again unless it holds something else.
fn prepare_folder(folder: &str, machine: &mut dyn Machine) -> Result<(), SaveError> {
    let files = icon::files().map(|(name, bytes)| (format!("{folder}/{name}"), bytes));
    for (path, bytes) in &files {
        if machine.size(path) == Ok(bytes.len() as u32) {
            continue;
        }
        // A PS1 card has no folders, and would take each path as the name of a new save.
        match machine.make_folder(folder) {
            Err(FileError::NotFound) => return Err(SaveError::Ps1Card),
            other => other?,
        }
        if let Err(error) = machine.write(path, bytes) {
            for made in files.iter().map(|(path, _)| path.as_str()).chain([folder]) {
                // What is not there need not go, and the first failure is the one to tell of.
                let _ = machine.remove(made);
            }
            return Err(error.into());
        }
    }
    Ok(())
}
