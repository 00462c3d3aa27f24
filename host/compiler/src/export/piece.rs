//! Exporting one list of a game, so that what is written runs as it would under the menu.

use super::lower::enabling_tests;
use super::{ExportError, Obstacle, Omission};
use crate::ChosenGame;
use crate::select::{Asked, WantedCheat, describe_game};
use ps2cheat_engine::Line;
use ps2cheat_list::{Cheat, Checklist};
use std::collections::HashSet;

/// A cheat in another program's form, or why it has none.
pub struct Piece<T> {
    pub entry: usize,
    pub form: Result<T, Obstacle>,
}

/// The export of one list.
pub struct ListExport<'a> {
    pub list: &'a Checklist,
    /// Its index among its game's lists.
    pub number: usize,
    pub asked: Asked,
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

    /// Leaves out each cheat that needs one which is left out. Every cheat needs the enable code.
    pub fn follow_needs<T>(&self, pieces: &mut [Piece<T>]) {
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
    }

    /// The forms that go into the file. The others are noted, or are a failure if they were named.
    pub fn finish<T>(mut self, mut pieces: Vec<Piece<T>>) -> Result<Vec<T>, ExportError> {
        self.follow_needs(&mut pieces);
        let wanted = pieces.len();
        let mut kept = Vec::new();
        for Piece { entry, form } in pieces {
            match form {
                Ok(form) => kept.push((entry, form)),
                Err(obstacle) if self.asked == Asked::Named => {
                    return Err(ExportError::Cheat { title: self.title(entry), obstacle });
                }
                Err(obstacle) => self.note(entry, obstacle),
            }
        }
        if wanted > 1 && kept.iter().all(|&(entry, _)| self.cheat(entry).enables) {
            kept.clear();
        }
        Ok(kept.into_iter().map(|(_, form)| form).collect())
    }
}
