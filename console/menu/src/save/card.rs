//! Keeping the state on a memory card, so that no failure loses the last one.
//!
//! A card has two files. A save goes to the one that does not hold the latest whole state, and a
//! load takes the whole one with the higher generation.

use super::format::{Contents, decode, encode};
use super::{Saved, icon};
use crate::{FileError, Machine};
use alloc::{format, vec::Vec};
use thiserror::Error;

/// The save folder on each card.
pub const FOLDERS: [&str; 2] = ["mc0:/PS2CHEAT", "mc1:/PS2CHEAT"];
const FILES: [&str; 2] = ["choices0.sav", "choices1.sav"];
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
}

impl SaveError {
    pub const NO_CARD: Self = Self::File(FileError::NoCard);
}

/// The latest whole state on a card.
struct Latest {
    file: usize,
    generation: u32,
    saved: Saved,
}

/// What was last read from the cards or written to them.
#[derive(Default)]
pub struct Cards {
    /// The card that is tried first.
    home: usize,
    /// The generation on each.
    generations: [u32; 2],
    kept: Saved,
    /// Why nothing could be read or saved the last time.
    pub trouble: Option<SaveError>,
}

fn latest(machine: &mut dyn Machine, card: usize) -> Result<Option<Latest>, SaveError> {
    let mut whole = Vec::new();
    for (file, name) in FILES.iter().enumerate() {
        match machine.read_whole(&format!("{}/{name}", FOLDERS[card]), SIZE_LIMIT) {
            Ok(bytes) => match decode(&bytes) {
                Contents::Whole { generation, saved } => {
                    whole.push(Latest { file, generation, saved });
                }
                Contents::Newer => return Err(SaveError::Newer),
                Contents::Damaged => {}
            },
            Err(FileError::NotFound | FileError::TooLarge) => {}
            Err(FileError::NoDriver) => return Err(SaveError::NO_CARD),
            // The file may be the latest, so nothing may be decided without it.
            Err(error) => return Err(error.into()),
        }
    }
    Ok(whole.into_iter().max_by_key(|latest| latest.generation))
}

/// The more telling of two cards' failures.
fn worse(first: SaveError, second: SaveError) -> SaveError {
    if first == SaveError::NO_CARD { second } else { first }
}

impl Saved {
    /// Takes the games that only `other` has. If it `is_unseen`, this also takes its typed codes,
    /// and its choices for a game that has none here.
    fn absorb(&mut self, other: Self, is_unseen: bool) {
        self.loader = self.loader.take().or(other.loader);
        for mut theirs in other.games {
            match self.games.iter_mut().find(|ours| ours.is_same_game(&theirs)) {
                None => self.games.push(theirs),
                Some(ours) if is_unseen => {
                    if ours.choices.is_empty() {
                        ours.choices = theirs.choices;
                    }
                    theirs.typed.retain(|code| !ours.typed.contains(code));
                    ours.typed.append(&mut theirs.typed);
                }
                Some(_) => {}
            }
        }
    }
}

impl Cards {
    pub fn load(machine: &mut dyn Machine) -> (Self, Saved) {
        let mut cards = Self::default();
        let found = [0, 1].map(|card| latest(machine, card));
        cards.trouble = match found {
            [Err(first), Err(second)] => Some(worse(first, second)),
            [Err(error), _] | [_, Err(error)] => Some(error).filter(|&e| e == SaveError::Newer),
            _ => None,
        };
        let mut found = found.map(|latest| latest.ok().flatten());
        cards.generations = found.each_ref().map(|l| l.as_ref().map_or(0, |l| l.generation));
        cards.home = usize::from(cards.generations[1] > cards.generations[0]);
        found.rotate_left(cards.home);
        found.into_iter().flatten().for_each(|latest| cards.kept.absorb(latest.saved, false));
        let saved = cards.kept.clone();
        (cards, saved)
    }

    /// Saves to the first card that takes it, unless nothing has changed. What a card that was put
    /// in since has to add is added to `saved`.
    pub fn save(&mut self, saved: &mut Saved, machine: &mut dyn Machine) -> Result<(), SaveError> {
        if *saved == self.kept {
            return Ok(());
        }
        let result = self.save_to(self.home, saved, machine).or_else(|first| {
            self.save_to(1 - self.home, saved, machine).map_err(|second| worse(first, second))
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
        let mut file = 0;
        if let Some(latest) = latest(machine, card)? {
            file = 1 - latest.file;
            if latest.generation != self.generations[card] {
                saved.absorb(latest.saved, true);
                self.generations[card] = latest.generation;
            }
        }
        // Without its icon, the console's browser shows a folder as corrupted data.
        for (name, bytes) in icon::files() {
            let path = format!("{}/{name}", FOLDERS[card]);
            if machine.size(&path) != Ok(bytes.len() as u32) {
                // A PS1 card has no folders, and would take each path as the name of a new save.
                machine.make_folder(FOLDERS[card]).map_err(|error| match error {
                    FileError::NotFound => SaveError::Ps1Card,
                    _ => error.into(),
                })?;
                machine.write(&path, &bytes)?;
            }
        }
        let generation = self.generations[0].max(self.generations[1]).saturating_add(1);
        let (path, bytes) =
            (format!("{}/{}", FOLDERS[card], FILES[file]), encode(generation, saved));
        machine.write(&path, &bytes)?;
        if machine.read_whole(&path, SIZE_LIMIT)? != bytes {
            return Err(SaveError::Lost);
        }
        (self.home, self.generations[card], self.kept) = (card, generation, saved.clone());
        Ok(())
    }
}
