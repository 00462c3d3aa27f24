//! Reading the lists and the discs, and saying what there is for each game.

use super::{CarriedGame, Job, ListProblem, Workshop};
use crate::platform::Files;
use crate::settings::Sources;
use crate::wording::{Failure, Outcome};
use ps2cheat_compiler::collection::OwnedDisc;
use ps2cheat_compiler::{Library, LibraryGame, LibraryReader, Options, Provenance};
use ps2cheat_files::collection::examine;
use ps2cheat_files::{Error, Observer, Tone, lists};
use ps2cheat_game::Lineup;
use ps2cheat_list::{Identity, Serial, plain_letter};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::slice;

/// The lists, and the games that are shown.
pub struct LoadedGames {
    pub sources: Sources,
    pub library: Library,
    /// The user's discs, or without those the games that have cheats, by title.
    pub games: Vec<LibraryGame>,
}

/// What is shown of a game before it is opened.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GameRow {
    pub title: String,
    /// Empty if it is not known.
    pub serial: String,
    pub checksum: Option<u32>,
    /// What a search finds it by.
    pub searched: String,
    pub image: Option<PathBuf>,
    pub cheats: usize,
    /// What shows that those are for its disc.
    pub proofs: Vec<String>,
    /// Cheats that may be for its disc, and ones that are for another revision.
    pub unproven_cheats: usize,
    pub of_other_revisions: usize,
}

impl GameRow {
    pub fn of(LibraryGame { lineup, copy }: &LibraryGame, library: &Library) -> Self {
        let count = library.count(lineup);
        Self {
            title: lineup.identity.title.clone(),
            serial: lineup.identity.serial.map(|serial| serial.to_string()).unwrap_or_default(),
            checksum: lineup.identity.checksum,
            searched: library.searched_text(lineup),
            image: copy.as_ref().map(|copy| copy.path.clone()),
            cheats: count.proven,
            proofs: if copy.is_some() { proofs(lineup, library) } else { Vec::new() },
            unproven_cheats: count.unproven,
            of_other_revisions: copy.as_ref().map_or(0, |copy| copy.cheats_of_other_revisions),
        }
    }

    /// What a list needs in order to be for it.
    pub fn identity(&self) -> Identity {
        let serial = Serial::parse(&self.serial);
        Identity { title: self.title.clone(), serial, checksum: self.checksum, hooks: Vec::new() }
    }
}

fn proofs(lineup: &Lineup, library: &Library) -> Vec<String> {
    lineup.proofs(library).iter().map(ToString::to_string).collect()
}

impl LoadedGames {
    /// A file or a folder that cannot be read costs only itself, since a drive may be unplugged.
    pub fn read(sources: &Sources, observer: &dyn Observer) -> Outcome<Self> {
        let mut library = read_lists(sources, observer)?;
        let discs = read_discs(sources, &library, observer)?;
        if !discs.is_empty() {
            library.keep_for(discs);
        }
        observer.progress("Sorting the games", 1, 2)?;
        if !sources.is_unfolded {
            library.fold();
        }
        let mut games = library.games.clone();
        games.retain(|game| game.copy.is_some() || game.lineup.has_cheats(&library));
        games.sort_by_cached_key(|game| {
            let Identity { title, serial, checksum, .. } = &game.lineup.identity;
            (title.chars().map(plain_letter).collect::<String>(), *serial, *checksum)
        });
        Ok(Self { sources: sources.clone(), library, games })
    }

    /// `game` with its lists.
    pub fn open(&self, game: &LibraryGame) -> (GameRow, CarriedGame) {
        (GameRow::of(game, &self.library), CarriedGame::of(self.library.open(&game.lineup)))
    }

    /// The game of a `disc` that is running, if any list has cheats for it.
    #[cfg(not(target_family = "wasm"))]
    pub fn open_running(&self, disc: ps2cheat_game::KnownDisc) -> Option<(GameRow, CarriedGame)> {
        let game = LibraryGame { lineup: self.library.game_of(disc), copy: None };
        game.lineup.has_cheats(&self.library).then(|| {
            let (row, lists) = self.open(&game);
            (GameRow { proofs: proofs(&game.lineup, &self.library), ..row }, lists)
        })
    }
}

fn read_lists(sources: &Sources, observer: &dyn Observer) -> Outcome<Library> {
    let options = Options::default();
    let mut loader = LibraryReader::new(&options);
    for (done, path) in sources.lists.iter().enumerate() {
        observer.progress("Reading lists", done, sources.lists.len())?;
        if let Err(error) =
            lists::add_all(&mut loader, &Files, slice::from_ref(path), None, observer)
        {
            observer.progress("Reading lists", done, sources.lists.len())?;
            observer.tell(Tone::Warning, &error.to_string());
        }
    }
    for added in &sources.added {
        loader.add("added codes", added.text.as_bytes(), Provenance::Named)?;
    }
    Ok(loader.finish()?)
}

fn read_discs(
    sources: &Sources,
    library: &Library,
    observer: &dyn Observer,
) -> Outcome<Vec<OwnedDisc>> {
    let mut discs = Vec::new();
    for place in &sources.games {
        match examine(&Files, slice::from_ref(place), library, observer) {
            Ok(examined) => discs.extend(examined.discs),
            Err(Error::Cancelled(cancelled)) => return Err(cancelled.into()),
            Err(error) => observer.tell(Tone::Warning, &error.to_string()),
        }
    }
    Ok(discs)
}

/// Reads everything anew.
#[derive(Serialize, Deserialize)]
pub struct LoadLibrary(pub Sources);

#[derive(Default, Serialize, Deserialize)]
pub struct Overview {
    pub rows: Vec<GameRow>,
    pub faults: Vec<ListProblem>,
}

impl Job for LoadLibrary {
    type Output = Overview;

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<Overview> {
        workshop.forget();
        let loaded = workshop.loaded(&self.0, observer)?;
        let mut faults = Vec::from_iter(loaded.library.diagnostics.iter().map(ListProblem::from));
        faults.sort_by_key(|fault| !fault.is_grave);
        let rows = loaded.games.iter().map(|game| GameRow::of(game, &loaded.library)).collect();
        Ok(Overview { rows, faults })
    }
}

/// Fetches the lists of one row.
#[derive(Serialize, Deserialize)]
pub struct OpenRow {
    pub sources: Sources,
    pub row: usize,
}

impl Job for OpenRow {
    type Output = (GameRow, CarriedGame);

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<Self::Output> {
        let loaded = workshop.loaded(&self.sources, observer)?;
        let game = loaded.games.get(self.row);
        Ok(loaded.open(game.ok_or(Failure::from("the files have changed; read them again"))?))
    }
}
