//! Keeping the state on a memory card, so that no failure loses the last one.
//!
//! Two files take turns. A save goes to the one that does not hold the latest state, and a load takes
//! the one with the highest generation. A file that cannot be read may still be someone's choices, so
//! it is left as it is, and a file with the next free number takes its turn.

use super::format::{Contents, decode, encode};
use super::{Saved, icon};
use crate::{FileError, Machine};
use alloc::{format, string::String, vec::Vec};
use thiserror::Error;

/// The save folder on each card.
pub const FOLDERS: [&str; 2] = ["mc0:/PS2CHEAT", "mc1:/PS2CHEAT"];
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

/// One of the numbered files of one of the cards.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SaveFile {
    card: usize,
    number: usize,
}

impl SaveFile {
    fn path(self) -> String {
        format!("{}/choices{}.sav", FOLDERS[self.card], self.number)
    }
}

/// A file that was decoded.
struct Whole {
    file: SaveFile,
    generation: u32,
    saved: Saved,
}

/// What the files of one card hold.
#[derive(Default)]
struct Survey {
    /// The latest last.
    whole: Vec<Whole>,
    damaged: Vec<SaveFile>,
    /// Those that are missing or empty.
    free: Vec<SaveFile>,
}

impl Survey {
    /// Fails on a file that may be the latest, since nothing can be decided without it.
    fn of(card: usize, machine: &mut dyn Machine) -> Result<Self, SaveError> {
        let mut survey = Self::default();
        for number in 0..FILE_COUNT {
            let file = SaveFile { card, number };
            match machine.read_whole(&file.path(), SIZE_LIMIT) {
                Ok(bytes) if bytes.is_empty() => survey.free.push(file),
                Ok(bytes) => match decode(&bytes) {
                    Contents::Whole { generation, saved } => {
                        survey.whole.push(Whole { file, generation, saved });
                    }
                    Contents::Newer => return Err(SaveError::Newer),
                    Contents::Damaged => survey.damaged.push(file),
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
        for (card, folder) in FOLDERS.into_iter().enumerate() {
            match Survey::of(card, machine) {
                Ok(mut survey) => {
                    for file in survey.newly_damaged() {
                        let path = file.path();
                        problems.push(format!(
                            "{path} is damaged, so your latest choices may be missing. It is kept."
                        ));
                    }
                    if let Some(whole) = survey.whole.pop() {
                        cards.generations[card] = whole.generation;
                        latest[card] = Some(whole.saved);
                    }
                }
                Err(error) => {
                    if matches!(error, SaveError::File(_)) && has_folder(card, machine) {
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
        let mut survey = Survey::of(card, machine)?;
        if let Some(latest) = survey.whole.pop()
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
        prepare_folder(card, machine)?;

        let generation = self.generations[0].max(self.generations[1]).saturating_add(1);
        let (_, bytes) = self.unfinished.insert((file, encode(generation, saved)));
        machine.write(&file.path(), bytes)?;
        match decode(&machine.read_whole(&file.path(), SIZE_LIMIT)?) {
            Contents::Whole { generation: read, saved: decoded }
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
    fn own_unfinished_file(&self, survey: &Survey, machine: &mut dyn Machine) -> Option<SaveFile> {
        let (file, meant) = self.unfinished.as_ref()?;
        let is_ours = survey.damaged.contains(file)
            && meant.starts_with(&machine.read_whole(&file.path(), SIZE_LIMIT).ok()?);
        is_ours.then_some(*file)
    }
}

fn has_folder(card: usize, machine: &mut dyn Machine) -> bool {
    machine.size(&format!("{}/icon.sys", FOLDERS[card])).is_ok()
}

/// Makes the save folder with its icon, without which the console's browser shows it as corrupted.
fn prepare_folder(card: usize, machine: &mut dyn Machine) -> Result<(), SaveError> {
    for (name, bytes) in icon::files() {
        let path = format!("{}/{name}", FOLDERS[card]);
        if machine.size(&path) == Ok(bytes.len() as u32) {
            continue;
        }
        // A PS1 card has no folders, and would take each path as the name of a new save.
        match machine.make_folder(FOLDERS[card]) {
            Err(FileError::NotFound) => return Err(SaveError::Ps1Card),
            other => other?,
        }
        machine.write(&path, &bytes)?;
    }
    Ok(())
}
