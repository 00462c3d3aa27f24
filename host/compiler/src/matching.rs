//! Comparing lists with the user's disc. `ps2cheat-game` has the rule; this says what it found.

use crate::Library;
use crate::select::describe_game;
use ps2cheat_disc::{Disc, Misfit, Proof};
use ps2cheat_game::KnownDisc;
use ps2cheat_list::{CheatList, Identity};
use std::fmt;

/// Up to this many lists are each commented on. Of more, only those with something in their favour are.
const FEW_LISTS: usize = 10;

/// How some lists compare with a disc.
#[derive(Clone, Debug, Default)]
pub struct DiscComparison {
    /// Each list that is for the disc, by name, with what proves it.
    pub fitting: Vec<(String, Vec<Proof>)>,
    /// What to warn of.
    pub doubts: Vec<Doubt>,
}

/// A reason to think that lists are not for a disc.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// A list says something else of its disc.
    Misfit {
        /// The list's name.
        game: String,
        /// What differs.
        misfit: Misfit,
        /// For a master code, the word that the disc's program has in its place.
        found: Option<u32>,
    },
    /// The list of this name says nothing of its disc.
    NothingToCompare(String),
    /// There are many lists, and none is for the disc.
    NoneFits,
}

/// Compares the serial, the checksum and the master codes of each list with a disc's.
///
/// ```no_run
/// # use ps2cheat_compiler::{Library, compare};
/// # let (list, image) = (vec![], vec![]);
/// let library = Library::from_file("list.txt", &list)?;
/// let disc = ps2cheat_disc::Disc::read(&mut image.as_slice(), "game.iso")?;
/// for doubt in compare(&library, &disc).doubts {
///     println!("{doubt}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare(library: &Library, disc: &Disc) -> DiscComparison {
    let known = KnownDisc::read("", disc, library.master_codes());
    let are_few = library.lists.len() <= FEW_LISTS;
    let mut comparison = DiscComparison::default();
    for CheatList { identity, .. } in &library.lists {
        let fit = known.fit(identity);
        if fit.is_proven() {
            comparison.fitting.push((describe_game(identity), fit.proofs));
        } else if are_few && fit.misfits.is_empty() {
            comparison.doubts.push(Doubt::NothingToCompare(describe_game(identity)));
        } else if are_few || !fit.proofs.is_empty() {
            for misfit in fit.misfits {
                comparison.doubts.push(Doubt::of(identity, misfit, disc));
            }
        }
    }
    if comparison.fitting.is_empty() && !are_few {
        comparison.doubts.push(Doubt::NoneFits);
    }
    comparison
}

impl Doubt {
    /// Whether it is about a list that may be for the same game as the disc.
    pub fn is_of_another_revision(&self) -> bool {
        matches!(
            self,
            Self::Misfit { misfit: Misfit::Checksum { .. } | Misfit::MasterCode { .. }, .. }
        )
    }

    pub(crate) fn of(list: &Identity, misfit: Misfit, disc: &Disc) -> Self {
        let found = match misfit {
            Misfit::MasterCode { address, .. } => disc.program.word_at(address),
            _ => None,
        };
        Self::Misfit { game: describe_game(list), misfit, found }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Misfit { game, misfit: Misfit::Serial { disc, .. }, .. } => {
                write!(f, "\"{game}\" is for another disc or region: this is {disc}")
            }
            Self::Misfit { game, misfit: Misfit::Checksum { disc }, .. } => {
                write!(f, "\"{game}\" is for another revision: this one has CRC {disc:08X}")
            }
            Self::Misfit { game, misfit: Misfit::MasterCode { address, word }, found } => {
                let found = found.map_or("nothing".into(), |found| format!("{found:08X}"));
                write!(
                    f,
                    "\"{game}\" has a master code that expects {word:08X} at {address:08X}, \
                     where this game has {found}"
                )
            }
            Self::NothingToCompare(game) => {
                write!(f, "\"{game}\" has no serial, CRC or master code to compare")
            }
            Self::NoneFits => f.write_str("none of the lists matches this game"),
        }
    }
}

impl std::error::Error for Doubt {}
