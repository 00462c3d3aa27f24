//! Writing whole libraries, or what the user chose of them, for other programs.

use crate::export::opl::OplListing;
use crate::export::{
    ExportError, Omission, Recipient, aethersx2, codebreaker, neutrino, pnach, revisions,
};
use crate::select::{Asked, describe_game};
use crate::{Advice, ChosenGame, Library, SelectError, Selection};
use ps2cheat_game::{EntryId, Game};
use ps2cheat_list::Serial;
use std::collections::BTreeMap;
use thiserror::Error;

/// Bytes that one conversion may make for other programs.
const EXPORT_LIMIT: usize = 256 << 20;

/// Files for another program.
#[derive(Default)]
pub struct Export {
    /// Each file's text, by its path from that program's folder.
    pub files: BTreeMap<String, String>,
    /// The files that games would have if they did not do without their patches. An earlier export may have left them.
    pub withdrawn: BTreeMap<String, String>,
    /// What had to be left out of them, the gravest first.
    pub omissions: Vec<Omission>,
    /// The [doubts](ChosenGame::doubts) about what is in them.
    pub doubts: Vec<String>,
}

/// Why nothing is converted.
#[derive(Clone, Debug, Error)]
pub enum ConvertError {
    /// The selection names what is not there.
    #[error(transparent)]
    Select(#[from] SelectError),
    /// The only game to convert cannot be.
    #[error("cannot export {game}: {error}")]
    Game {
        /// Its name.
        game: String,
        /// Why not.
        error: Box<ExportError>,
        /// What had been left out of it by then.
        omissions: Vec<Omission>,
    },
    /// The files are too large together.
    #[error("the files would pass the limit of {} MB", EXPORT_LIMIT >> 20)]
    TooLarge,
}

impl ConvertError {
    /// What the user can do about it.
    pub fn advice(&self) -> Option<Advice> {
        if let Self::Game { error, .. } = self { error.advice() } else { None }
    }
}

/// Makes a file for each game that it is given.
///
/// ```
/// # use ps2cheat_compiler::{Exporter, Library, Recipient, Selection};
/// let list = b"\"Quay /ID SLUS_200.62\"\n//ELF CRC 7EA439F5\nMoney\n20300000 00000063\n";
/// let mut exporter = Exporter::new(Recipient::Pcsx2);
/// exporter.add_selection(&Library::from_file("list.txt", list)?, &Selection::default())?;
/// let files = exporter.finish()?.files;
/// assert!(files["SLUS-20062_7EA439F5_ps2cheat.pnach"].contains("patch=1,EE,20300000,extended,00000063"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Exporter {
    recipient: Recipient,
    export: Export,
    /// For OPL's engine, the revisions of each disc.
    listings: BTreeMap<Serial, Vec<OplListing>>,
    games: usize,
    size: usize,
}

impl Exporter {
    /// One that has no game yet.
    pub fn new(recipient: Recipient) -> Self {
        Self { recipient, export: Export::default(), listings: BTreeMap::new(), games: 0, size: 0 }
    }

    /// Adds the games of `selection`. A cheat that it names must be exported; others may be left out.
    pub fn add_selection(
        &mut self,
        library: &Library,
        selection: &Selection,
    ) -> Result<(), ConvertError> {
        for named in selection.named_games(library, &mut Vec::new())? {
            let games = selection.choose_among(library, &named, &mut Vec::new())?;
            // A list that has only its title to go by is for one of these discs at most.
            if games.iter().any(|game| game.doubts().next().is_some())
                && !named.are_one_disc(library)
            {
                return Err(SelectError::SeveralGames(named.candidates(library)).into());
            }
            for chosen in games {
                self.note_unproven(&chosen);
                // The table of patches has told of a game that gets none.
                let is_named = library.games.len() == 1 || !selection.games.is_empty();
                if chosen.is_anything_wanted() || is_named && selection.for_all.is_empty() {
                    self.add(&chosen)?;
                } else {
                    self.withdraw(chosen);
                }
            }
        }
        Ok(())
    }

    /// With a disc at hand, the table of discs has told of these.
    fn note_unproven(&mut self, chosen: &ChosenGame) {
        if chosen.asked != Asked::Everything || chosen.copy.is_some() {
            return;
        }
        for (number, list) in chosen.game.lists.iter().enumerate() {
            if list.cheats().next().is_some() && chosen.requests(number).is_empty() {
                let game = describe_game(&chosen.game.identity);
                let list = list.identity.title.clone();
                self.export.omissions.push(Omission::Unproven { game, list });
            }
        }
    }

    /// Takes note of a game in which nothing is ticked, in case that is because it does without its patches.
    pub fn withdraw(&mut self, mut chosen: ChosenGame) {
        let mut alone = Self::new(self.recipient);
        if chosen.game.tick_declined() && alone.write(&chosen).is_ok() {
            self.export
                .withdrawn
                .extend(alone.finish().map(|export| export.files).unwrap_or_default());
        }
    }

    /// Adds one game.
    pub fn add(&mut self, chosen: &ChosenGame) -> Result<(), ConvertError> {
        self.games += 1;
        self.export.doubts.extend(chosen.doubts());
        if let Err(error) = self.write(chosen) {
            let game = describe_game(&chosen.game.identity);
            self.export.omissions.push(Omission::Game { game, error });
        }
        if self.size > EXPORT_LIMIT { Err(ConvertError::TooLarge) } else { Ok(()) }
    }

    fn write(&mut self, chosen: &ChosenGame) -> Result<(), ExportError> {
        let Export { files, omissions, .. } = &mut self.export;
        let (name, text) = match self.recipient {
            Recipient::Pcsx2 => pnach::file(chosen, omissions)?,
            Recipient::AetherSx2 => aethersx2::file(chosen, omissions)?,
            Recipient::CodeBreaker => codebreaker::file(chosen, omissions)?,
            Recipient::Opl | Recipient::Neutrino => {
                let listing = OplListing::of(chosen, omissions)?;
                self.listings.entry(listing.serial).or_default().push(listing);
                return Ok(());
            }
        };
        self.size += text.len();
        files.insert(name, text);
        Ok(())
    }

    /// Why `recipient` cannot have `patch` of `game`, if it cannot.
    pub(crate) fn obstacle(recipient: Recipient, game: &Game, patch: EntryId) -> Option<String> {
        let mut alone = ChosenGame::ticked(game.clone(), None);
        alone.asked = Asked::Named;
        for list in &mut alone.game.lists {
            list.choices.clear();
        }
        alone.game.tick_patch(patch);
        Some(match Self::new(recipient).write(&alone).err()? {
            ExportError::Cheat { obstacle, .. } => obstacle.to_string(),
            error => error.to_string(),
        })
    }

    /// The files. It is an error if there was one game, and that has none.
    pub fn finish(self) -> Result<Export, ConvertError> {
        let Export { mut files, mut withdrawn, mut omissions, doubts } = self.export;
        for revisions in self.listings.into_values() {
            let write =
                if self.recipient == Recipient::Opl { OplListing::file } else { neutrino::file };
            files.extend(revisions::unite(revisions, &mut omissions).as_ref().map(write));
        }
        omissions.sort_by_key(Omission::rank);
        if self.games == 1
            && let Some(Omission::Game { game, error }) = omissions.first().cloned()
        {
            return Err(ConvertError::Game {
                game,
                error: error.into(),
                omissions: omissions.split_off(1),
            });
        }
        withdrawn.retain(|name, _| !files.contains_key(name));
        Ok(Export { files, withdrawn, omissions, doubts })
    }
}
