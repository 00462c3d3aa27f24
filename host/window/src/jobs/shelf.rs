//! Reading the lists and the discs, and saying what there is for each game.

use super::{Carried, Fault, Job, Workshop};
use crate::platform::Files;
use crate::settings::Sources;
use crate::wording::{Failure, Outcome};
use ps2cheat_blob::Release;
use ps2cheat_compiler::collection::{self, Finding, Unproven};
use ps2cheat_compiler::{Library, Loader, Options, Provenance};
use ps2cheat_files::collection::{Examined, examine};
use ps2cheat_files::{Error, Observer, Tone, lists};
use ps2cheat_list::{CheatList, Identity, Serial, remove_repeats};
use ps2cheat_menu::save::Profile;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::PathBuf;
use std::slice;

/// The lists, and the games that they are for.
pub struct Shelf {
    pub sources: Sources,
    pub library: Library,
    pub rows: Vec<GameRow>,
}

/// A game as the user knows it: one of their discs, or without those a release that some list is for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GameRow {
    pub title: String,
    /// Empty if it is not known.
    pub serial: String,
    pub checksum: Option<u32>,
    pub image: Option<PathBuf>,
    pub cheats: usize,
    /// What shows that those are for its disc.
    pub proofs: Vec<String>,
    /// Cheats that may be for its disc, and ones that are for another revision.
    pub unproven_cheats: usize,
    pub of_other_revisions: usize,
    /// Its lists, by their places in the library. The first `proven` are known to be for it.
    pub lists: Vec<usize>,
    pub proven: usize,
}

impl GameRow {
    /// What the menu would remember it as, with nothing ticked.
    pub fn blank_profile(&self) -> Profile {
        Profile {
            title: self.title.clone(),
            serial: Serial::parse(&self.serial),
            ..Profile::default()
        }
    }

    /// What a list needs in order to be for it.
    pub fn identity(&self) -> Identity {
        let Profile { title, serial, .. } = self.blank_profile();
        Identity { title, serial, checksum: self.checksum, hooks: Vec::new() }
    }

    fn of_disc(finding: Finding, examined: &Examined) -> Self {
        Self {
            title: finding.name,
            serial: finding.serial.map(|serial| serial.to_string()).unwrap_or_default(),
            checksum: Some(finding.checksum),
            image: Some(examined.images[finding.disc].clone()),
            cheats: finding.cheats,
            proofs: finding.proofs.iter().map(ToString::to_string).collect(),
            unproven_cheats: finding.unproven,
            of_other_revisions: finding.of_other_revisions,
            proven: finding.lists.len(),
            lists: finding.lists.chain(finding.offered).collect(),
        }
    }

    /// `by_serial` has the places in `games` of the lists of each serial.
    fn of_release(
        release: Release,
        games: &[CheatList],
        by_serial: &HashMap<Serial, Vec<usize>>,
    ) -> Self {
        let Identity { title, serial, checksum, .. } = &games[release.list].identity;
        let mut lists = serial.map_or(vec![release.list], |serial| by_serial[&serial].clone());
        // Where a disc has one revision, the list that names it need not have its checksum.
        let checksum_of = |&list: &usize| games[list].identity.checksum;
        let with_cheats = lists.iter().filter(|&&list| games[list].cheats().next().is_some());
        let checksum = checksum.or_else(|| with_cheats.chain(&lists).find_map(checksum_of));
        lists.retain(|list| checksum_of(list).is_none_or(|own| Some(own) == checksum));
        let (by_title, sure): (Vec<_>, Vec<_>) =
            release.attributed.into_iter().partition(|found| found.is_by_title);
        lists.extend(sure.iter().map(|found| found.list));
        let proven = lists.len();
        lists.extend(by_title.iter().map(|found| found.list));
        Self {
            title: title.clone(),
            serial: serial.map(|serial| serial.to_string()).unwrap_or_default(),
            checksum,
            cheats: release.cheats,
            lists,
            proven,
            ..Self::default()
        }
    }
}

impl Shelf {
    /// A file or a folder that cannot be read costs only itself, since a drive may be unplugged.
    pub fn read(sources: &Sources, observer: &dyn Observer) -> Outcome<Self> {
        let mut library = read_lists(sources, observer)?;
        let examined = read_discs(sources, &library.lists, observer)?;
        let mut findings = Vec::new();
        if !examined.owned.is_empty() {
            findings = collection::keep(&mut library, &examined.owned, Unproven::Offered)?;
        }
        observer.progress("Sorting the games", 1, 2)?;
        if !sources.is_unfolded {
            library.fold();
        }
        let mut rows =
            Vec::from_iter(findings.into_iter().map(|found| GameRow::of_disc(found, &examined)));
        if rows.is_empty() {
            rows = releases(&library);
        }
        rows.sort_by_cached_key(|row| {
            String::from_iter(row.title.chars().map(ps2cheat_list::plain_letter))
        });
        let mut shelf = Self { sources: sources.clone(), library, rows: Vec::new() };
        // The discs' cheats were counted before folding made one of many.
        for row in rows.iter_mut().filter(|row| row.image.is_some()) {
            row.cheats = shelf.count(&row.lists[..row.proven]);
            row.unproven_cheats = shelf.count(&row.lists[row.proven..]);
        }
        shelf.rows = rows;
        Ok(shelf)
    }

    /// The cheats of the lists at these places in the library.
    pub fn count(&self, lists: &[usize]) -> usize {
        lists.iter().map(|&list| self.library.lists[list].cheats().count()).sum()
    }

    /// The lists of `row`, in which a cheat that several have is left once.
    pub fn lists_of(&self, row: &GameRow) -> Vec<CheatList> {
        let mut lists =
            Vec::from_iter(row.lists.iter().map(|&list| self.library.lists[list].clone()));
        remove_repeats(&mut Vec::from_iter(&mut lists), row.proven);
        lists
    }
}

fn read_lists(sources: &Sources, observer: &dyn Observer) -> Outcome<Library> {
    let options = Options::default();
    let mut loader = Loader::new(&options);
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
    lists: &[CheatList],
    observer: &dyn Observer,
) -> Outcome<Examined> {
    let mut all = Examined::default();
    for place in &sources.games {
        match examine(&Files, slice::from_ref(place), lists, observer) {
            Ok(mut examined) => {
                all.images.append(&mut examined.images);
                all.owned.append(&mut examined.owned);
            }
            Err(Error::Cancelled(cancelled)) => return Err(cancelled.into()),
            Err(error) => observer.tell(Tone::Warning, &error.to_string()),
        }
    }
    Ok(all)
}

fn releases(library: &Library) -> Vec<GameRow> {
    let mut by_serial = HashMap::<_, Vec<_>>::new();
    for (index, game) in library.lists.iter().enumerate() {
        if let Some(serial) = game.identity.serial {
            by_serial.entry(serial).or_default().push(index);
        }
    }
    let releases = library.releases().into_iter().flatten();
    releases.map(|release| GameRow::of_release(release, &library.lists, &by_serial)).collect()
}

/// Reads everything anew.
#[derive(Serialize, Deserialize)]
pub struct Load(pub Sources);

#[derive(Default, Serialize, Deserialize)]
pub struct Overview {
    pub rows: Vec<GameRow>,
    pub faults: Vec<Fault>,
}

impl Job for Load {
    type Output = Overview;

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<Overview> {
        workshop.forget();
        let shelf = workshop.shelf(&self.0, observer)?;
        let mut faults = Vec::from_iter(shelf.library.diagnostics.iter().map(Fault::from));
        faults.sort_by_key(|fault| !fault.is_grave);
        Ok(Overview { rows: shelf.rows.clone(), faults })
    }
}

/// Fetches the lists of one row.
#[derive(Serialize, Deserialize)]
pub struct Open {
    pub sources: Sources,
    pub row: usize,
}

impl Job for Open {
    type Output = (GameRow, Vec<Carried>);

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<Self::Output> {
        let shelf = workshop.shelf(&self.sources, observer)?;
        let row = shelf
            .rows
            .get(self.row)
            .ok_or(Failure::from("the files have changed; read them again"))?;
        Ok((row.clone(), shelf.lists_of(row).into_iter().map(Carried).collect()))
    }
}
