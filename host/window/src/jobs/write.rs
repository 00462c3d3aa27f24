//! Making the menu and other programs' files, with what is ticked.

use super::shelf::{GameRow, Shelf};
use super::{Job, Workshop};
use crate::cheats::{profile_of, session};
use crate::platform::{self, Files};
use crate::settings::{Choices, MenuOptions, Sources, typed_path};
use crate::wording::{Failure, Outcome, advised};
use ps2cheat_compiler::{BootPath, Conversion, Export, Loaders, Recipient, Selection, settled};
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_files::{Observer, Tone, disc, start_of};
use ps2cheat_list::{CheatList, Identity};
use ps2cheat_menu::game::Session;
use ps2cheat_menu::save::{Link, ListKey, Saved, encode};
use serde::{Deserialize, Serialize};
use std::collections::btree_map::{BTreeMap, Entry};
use std::path::PathBuf;

/// Each game in which something is ticked.
fn ticked<'a>(shelf: &'a Shelf, choices: &Choices) -> Vec<(&'a GameRow, Session)> {
    let mut games = Vec::new();
    for row in &shelf.rows {
        let profile = profile_of(row, choices);
        if !profile.choices.is_empty() {
            games.push((row, session(profile, shelf.lists_of(row), row.proven)));
        }
    }
    games.retain(|(_, session)| session.count_on() > 0);
    games
}

/// The menu's ELF. With nothing ticked, it is the command's.
pub fn menu(shelf: &Shelf, choices: &Choices, loaders: &Loaders) -> Outcome<Vec<u8>> {
    let mut saved = Saved::default();
    for (_, session) in ticked(shelf, choices) {
        let mut profile = session.snapshot();
        // A game without a serial is found again by its lists.
        for list in
            session.lists.iter().filter(|list| !list.choices.is_empty() && !list.is_unproven)
        {
            profile.set_link(ListKey::of(&list.identity), Link::Matched);
        }
        // Two revisions of a disc are one game to the menu.
        if !saved.games.iter().any(|known| known.is_same_game(&profile)) {
            saved.games.push(profile);
        }
    }
    let preset = if saved.games.is_empty() { Vec::new() } else { encode(0, &saved) };
    shelf.library.menu_with_choices(loaders, &preset).map_err(Failure::of)
}

#[derive(Serialize, Deserialize)]
pub struct WriteMenu {
    pub sources: Sources,
    pub choices: Choices,
    pub options: MenuOptions,
    pub path: PathBuf,
}

impl Job for WriteMenu {
    type Output = ();

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<()> {
        let loaders = loaders(&self.options)?;
        let elf = menu(&*workshop.shelf(&self.sources, observer)?, &self.choices, &loaders)?;
        observer.progress("Writing the menu", 1, 2)?;
        platform::write_result(&self.path, &elf, &self.sources, observer)
    }
}

fn loaders(options: &MenuOptions) -> Outcome<Loaders> {
    let mut paths = Vec::new();
    let path = options.boot_path.trim();
    if !path.is_empty() {
        let refused = |error| Failure(format!("the loader's path {path} will not do: {error}"));
        paths.push(path.parse::<BootPath>().map_err(refused)?);
    }
    let mut loaders = Loaders::at(&paths);
    let carried = typed_path(&options.loader);
    if let Some(path) = &carried {
        let refused = |error: &dyn std::fmt::Display| {
            Failure(format!("cannot carry {}: {error}", path.display()))
        };
        let file = start_of(&Files, path, RAM_SIZE.into()).map_err(|error| refused(&error))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        loaders.carry(&name, file).map_err(|error| refused(&error))?;
    }
    loaders.starts_by_itself = options.starts_by_itself && (carried.is_some() || !paths.is_empty());
    Ok(loaders)
}

/// Writes a file for each game in which something is ticked.
#[derive(Serialize, Deserialize)]
pub struct WriteExports {
    pub sources: Sources,
    pub choices: Choices,
    /// Otherwise it is for PCSX2.
    pub is_for_opl: bool,
    pub folder: PathBuf,
}

impl Job for WriteExports {
    type Output = ();

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<()> {
        let shelf = workshop.shelf(&self.sources, observer)?;
        let recipient = if self.is_for_opl { Recipient::Opl } else { Recipient::Pcsx2 };
        let games = ticked(&shelf, &self.choices);
        if games.is_empty() {
            return Err("no cheat is ticked, and only ticked cheats are written".into());
        }
        let mut files = BTreeMap::new();
        for (done, (row, session)) in games.iter().enumerate() {
            observer.progress("Converting", done, games.len())?;
            match export(row, session, recipient) {
                Ok(Export { files: own, omissions }) => {
                    for omission in omissions {
                        observer.tell(Tone::Warning, &advised(&omission, omission.advice()));
                    }
                    for (name, text) in own {
                        match files.entry(name) {
                            Entry::Vacant(free) => _ = free.insert(text),
                            Entry::Occupied(taken) => {
                                let warning = format!(
                                    "{} is for the first revision of {}",
                                    taken.key(),
                                    row.title
                                );
                                observer.tell(Tone::Warning, &warning);
                            }
                        }
                    }
                }
                Err(Failure(warning)) => observer.tell(Tone::Warning, &warning),
            }
        }
        if files.is_empty() {
            return Err("nothing was written".into());
        }
        platform::write_exports(&self.folder, &files, &self.sources, observer)
    }
}

fn export(row: &GameRow, session: &Session, recipient: Recipient) -> Outcome<Export> {
    let proven = session.lists[..row.proven].iter();
    let hooks = proven.flat_map(|list| list.identity.hooks.iter().copied()).collect();
    let games: [CheatList; 1] = [settled(Identity { hooks, ..row.identity() }, &session.picked())];
    let disc = row.image.as_ref().map(|image| disc::open_on(&Files, image)).transpose()?;
    let conversion =
        Conversion { games: &games, selection: &Selection::default(), disc: disc.as_ref() };
    Ok(conversion.to_files(recipient)?)
}
