//! Exporting one list of a game, so that what is written runs as it would under the menu.

use super::lower::enabling_tests;
use super::{ExportError, Obstacle, Omission};
use crate::ChosenGame;
use crate::select::{Asked, WantedCheat, describe_game};
use ps2cheat_engine::Line;
use ps2cheat_list::{Cheat, Checklist, Origin, PatchKind};
use std::collections::{HashMap, HashSet};

/// A cheat in another program's form, or why it has none.
pub struct Piece<T> {
    pub entry: usize,
    pub form: Result<T, Obstacle>,
}

/// A cheat in another program's form. The parts of a patch become one.
pub trait Form {
    /// This first part, under the name of its patch, which is entry `patch` of `list`.
    fn start_patch(self, list: &Checklist, patch: usize) -> Self;
    /// Adds the next part.
    fn append(&mut self, part: Self);
}

/// The export of one list.
pub struct ListExport<'a> {
    pub list: &'a Checklist,
    /// Its index among its game's lists.
    pub number: usize,
    pub asked: Asked,
    pub has_widescreen_for_all: bool,
    /// What is wanted of it, in the order that it runs.
    pub requests: Vec<WantedCheat>,
    /// The type C lines of its enable code, which guard its other cheats.
    tests: Result<Vec<Line>, Obstacle>,
    /// The game's name.
    pub game: String,
    /// What is left out or narrowed.
    pub omissions: &'a mut Vec<Omission>,
}

impl<'a> ListExport<'a> {
    /// For list number `number` of `chosen`.
    pub fn new(chosen: &'a ChosenGame, number: usize, omissions: &'a mut Vec<Omission>) -> Self {
        let list = &chosen.game.lists[number];
        Self {
            list,
            number,
            asked: chosen.asked,
            has_widescreen_for_all: chosen.game.is_for_all(PatchKind::Widescreen),
            requests: chosen.requests(number),
            tests: enabling_tests(list),
            game: describe_game(&chosen.game.identity),
            omissions,
        }
    }

    pub fn cheat(&self, entry: usize) -> &'a Cheat {
        self.list.entries[entry].cheat().expect("a request names a cheat")
    }

    pub fn title(&self, entry: usize) -> String {
        self.list.entries[entry].title.clone()
    }

    /// The tests that each of its cheats must be put under.
    pub fn tests(&self) -> Result<Vec<Line>, Obstacle> {
        self.tests.clone()
    }

    /// Takes note of what the cheat at `entry` lacks, or of why it is left out.
    pub fn note(&mut self, entry: usize, obstacle: Obstacle) {
        let title = self.title(entry);
        self.omissions.push(Omission::Cheat { game: self.game.clone(), title, obstacle });
    }

    /// Leaves out each patch that has lost a part, and each cheat that needs one which is left out. Every cheat
    /// needs the enable code.
    pub fn follow_needs<T>(&self, pieces: &mut [Piece<T>]) {
        self.keep_patches_whole(pieces);
        let mut lost: HashSet<_> = pieces.iter().map(|piece| piece.entry).collect();
        for piece in pieces.iter().filter(|piece| piece.form.is_ok()) {
            lost.remove(&piece.entry);
        }
        let enable_code = self.list.enable_code();
        for piece in pieces.iter_mut().filter(|piece| piece.form.is_ok()) {
            let mut needed = enable_code.into_iter().chain(self.list.needed_by(piece.entry));
            if let Some(needed) = needed.find(|needed| lost.contains(needed)) {
                piece.form = Err(Obstacle::NeedsLost(self.title(needed)));
            }
        }
        self.keep_patches_whole(pieces);
    }

    /// The patch that the cheat at `entry` is a part of, if it is one.
    pub fn patch_of(&self, entry: usize) -> Option<usize> {
        let whole = self.list.whole_of(entry);
        (whole != entry && self.cheat(entry).origin != Origin::SwitchedOff).then_some(whole)
    }

    fn keep_patches_whole<T>(&self, pieces: &mut [Piece<T>]) {
        let mut obstacles = HashMap::new();
        for piece in pieces.iter() {
            if let (Some(patch), Err(obstacle)) = (self.patch_of(piece.entry), &piece.form) {
                obstacles.entry(patch).or_insert_with(|| obstacle.clone());
            }
        }
        for piece in pieces {
            if let Some(obstacle) =
                self.patch_of(piece.entry).and_then(|patch| obstacles.get(&patch))
            {
                piece.form = Err(obstacle.clone());
            }
        }
    }

    /// The forms that go into the file. The others are noted, or are a failure if they were named.
    pub fn finish<T: Form>(mut self, mut pieces: Vec<Piece<T>>) -> Result<Vec<T>, ExportError> {
        self.follow_needs(&mut pieces);
        let wanted = pieces.len();
        let mut kept = Vec::new();
        let mut lost_patches = HashSet::new();
        for Piece { entry, form } in pieces {
            let patch = self.patch_of(entry);
            match form {
                Ok(form) => kept.push((entry, form)),
                Err(obstacle) if self.asked == Asked::Named => {
                    let title = self.title(patch.unwrap_or(entry));
                    return Err(ExportError::Cheat { title, obstacle });
                }
                // A patch's scraps are in its details, and nobody misses them.
                Err(Obstacle::SwitchedOff { .. }) if self.list.whole_of(entry) != entry => {}
                Err(_) if patch.is_some_and(|patch| !lost_patches.insert(patch)) => {}
                Err(obstacle) => self.note(patch.unwrap_or(entry), obstacle),
            }
        }
        if wanted > 1 && kept.iter().all(|&(entry, _)| self.cheat(entry).enables) {
            kept.clear();
        }
        let entries: HashSet<_> = kept.iter().map(|&(entry, _)| entry).collect();
        let mut wholes: Vec<(Option<usize>, T)> = Vec::new();
        for (entry, form) in kept {
            let patch = self.patch_of(entry).filter(|&patch| self.is_wanted_whole(patch, &entries));
            match (wholes.last_mut(), patch) {
                (Some((last, parts)), Some(_)) if *last == patch => parts.append(form),
                (_, Some(whole)) => wholes.push((patch, form.start_patch(self.list, whole))),
                (_, None) => wholes.push((None, form)),
            }
        }
        Ok(wholes.into_iter().map(|(_, form)| form).collect())
    }

    /// Whether all the parts of `patch` are among `entries`, and none has a value to pick.
    fn is_wanted_whole(&self, patch: usize, entries: &HashSet<usize>) -> bool {
        self.list
            .parts(patch)
            .all(|(entry, part)| entries.contains(&entry) && part.references.is_empty())
    }
}
