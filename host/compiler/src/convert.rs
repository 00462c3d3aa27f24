//! Writing whole libraries, or what the user chose of them, in other formats.

use crate::collection::Finding;
use crate::export::lenders::Lenders;
use crate::export::{self, ExportError, File, Job, Omission};
use crate::matching::completed;
use crate::select::describe_game;
use crate::{Advice, Doubt, SelectError, Selection};
use ps2cheat_disc::Disc;
use ps2cheat_list::{CheatList, Identity};
use std::borrow::Cow;
use std::collections::BTreeMap;
use thiserror::Error;

/// Bytes that one conversion may make for other programs.
const EXPORT_LIMIT: usize = 256 << 20;

/// What to convert.
///
/// ```
/// # use ps2cheat_compiler::{Conversion, Library, Recipient, Selection};
/// let list = b"\"Quay /ID SLUS_200.62\"\n//ELF CRC 7EA439F5\nMoney\n20300000 00000063\n";
/// let library = Library::from_file("list.txt", list)?;
/// let conversion = Conversion { games: &library.games, selection: &Selection::default(), disc: None };
///
/// let export = conversion.to_files(Recipient::Pcsx2)?;
/// assert!(export.files["SLUS-20062_7EA439F5.pnach"].contains("patch=1,EE,20300000,extended,00000063"));
/// assert_eq!(conversion.to_text()?.text.as_bytes(), list);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Conversion<'a> {
    /// Every list. Those that are not converted may still lend their master codes.
    pub games: &'a [CheatList],
    /// Which of them, and which cheats. The default is everything.
    pub selection: &'a Selection,
    /// The user's disc. Of several lists only those for it are kept, and it supplies their serial,
    /// their checksum and if need be a master code.
    pub disc: Option<&'a Disc>,
}

/// Another program that applies cheats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipient {
    /// Open PS2 Loader.
    Opl,
    /// Neutrino, which has the engine of Open PS2 Loader.
    Neutrino,
    /// PCSX2.
    Pcsx2,
}

impl Recipient {
    /// What must be so for its files to have any effect, if users cannot be expected to know.
    pub fn requirement(self) -> Option<&'static str> {
        (self == Self::Neutrino).then_some(export::neutrino::REQUIREMENT)
    }
}

/// Games in our own syntax.
pub struct Text {
    /// The list.
    pub text: String,
    /// How many games it has.
    pub games: usize,
}

/// Files for another program.
#[derive(Default)]
pub struct Export {
    /// Each file's text, by its path from that program's folder.
    pub files: BTreeMap<String, String>,
    /// What had to be left out of them.
    pub omissions: Vec<Omission>,
}

/// Why nothing is converted.
#[derive(Clone, Debug, Error)]
pub enum ConvertError {
    /// The selection names what is not there.
    #[error(transparent)]
    Select(#[from] SelectError),
    /// There are several lists, and nothing shows that any is for the disc.
    #[error("no list is known to suit that game")]
    NoListFits,
    /// The list contradicts the disc.
    #[error(transparent)]
    Misfit(#[from] Doubt),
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
        match self {
            Self::NoListFits => Some(Advice::ChooseGame),
            Self::Game { error, .. } => error.advice(),
            _ => None,
        }
    }
}

impl<'a> Conversion<'a> {
    /// Our own syntax, which loses nothing.
    pub fn to_text(&self) -> Result<Text, ConvertError> {
        let games = self.chosen_games()?;
        let mut text = String::new();
        for &game in &games {
            let mut game = Cow::Borrowed(game);
            if let Some(disc) = self.disc {
                game.to_mut().identity = completed(&game.identity, disc)?;
            }
            if self.selection.narrows() {
                game = Cow::Owned(export::excerpt(&game, self.selection.requests(&game)?));
            }
            export::text::write(&mut text, &game);
        }
        Ok(Text { text, games: games.len() })
    }

    /// A file for each game. A cheat that the selection names must be exported; others may be left out.
    pub fn to_files(&self, recipient: Recipient) -> Result<Export, ConvertError> {
        let mut games = self.chosen_games()?;
        if self.games.len() > 1 {
            games.retain(|game| game.cheats().next().is_some());
        }
        let lenders = Lenders::new(self.games, self.disc);
        let mut omissions = Vec::new();
        // By file name, each game that would be that file, with its text.
        let mut claims = BTreeMap::<String, Vec<(String, String)>>::new();
        let mut size = 0;
        for &game in &games {
            let mut job =
                Job::new(game, self.selection.requests(game)?, self.selection.names_cheats());
            let file = self.write(&mut job, &game.identity, &lenders, recipient);
            omissions.append(&mut job.omissions);
            let game = describe_game(&game.identity);
            match file {
                Ok(File { name, text }) => {
                    size += text.len();
                    claims.entry(name).or_default().push((game, text));
                }
                Err(error) if games.len() > 1 => omissions.push(Omission::Game { game, error }),
                Err(error) => {
                    return Err(ConvertError::Game { game, error: error.into(), omissions });
                }
            }
            if size > EXPORT_LIMIT {
                return Err(ConvertError::TooLarge);
            }
        }
        Ok(Export::of(claims, omissions))
    }

    /// The games that are converted.
    pub fn chosen_games(&self) -> Result<Vec<&'a CheatList>, ConvertError> {
        let mut games = self.selection.games(self.games)?;
        if let Some(disc) = self.disc
            && games.len() > 1
        {
            games.retain(|game| disc.fit(&game.identity).is_proven());
            if games.is_empty() {
                return Err(ConvertError::NoListFits);
            }
        }
        Ok(games)
    }

    fn write(
        &self,
        job: &mut Job,
        identity: &Identity,
        lenders: &Lenders,
        recipient: Recipient,
    ) -> Result<File, ExportError> {
        let mut identity = match self.disc {
            Some(disc) => completed(identity, disc)?,
            None => identity.clone(),
        };
        lenders.lend_hooks(&mut identity);
        if let Some(Disc { program, .. }) = self.disc {
            if !identity.hooks.iter().any(|hook| program.has(hook)) {
                identity.hooks.extend(program.usual_hook());
            }
            identity.hooks.sort_by_key(|hook| !program.has(hook));
        }
        match recipient {
            Recipient::Opl => export::opl::write(job, &identity),
            Recipient::Neutrino => export::neutrino::write(job, &identity),
            Recipient::Pcsx2 => export::pnach::write(
                job,
                &identity,
                self.disc.and_then(|disc| ps2cheat_disc::pcsx2_serial(&disc.boot_path)),
            ),
        }
    }
}

impl Export {
    /// Gives each pnach the name under which PCSX2 looks for it, where one of `findings` is its disc.
    pub fn name_after(&mut self, findings: &[Finding]) {
        for Finding { serial, checksum, pcsx2_serial, .. } in findings {
            let name = export::pnach::file_name(serial.map(|serial| serial.to_string()), *checksum);
            if pcsx2_serial.is_some()
                && let Some(text) = self.files.remove(&name)
            {
                self.files.insert(export::pnach::file_name(pcsx2_serial.clone(), *checksum), text);
            }
        }
    }

    /// Keeps the files that exactly one game claims.
    fn of(claims: BTreeMap<String, Vec<(String, String)>>, omissions: Vec<Omission>) -> Self {
        let mut export = Self { files: BTreeMap::new(), omissions };
        for (file, claimants) in claims {
            match <[_; 1]>::try_from(claimants) {
                Ok([(_, text)]) => _ = export.files.insert(file, text),
                Err(claimants) => {
                    let games = claimants.into_iter().map(|(game, _)| game).collect();
                    export.omissions.push(Omission::SameFile { games, file });
                }
            }
        }
        export
    }
}
