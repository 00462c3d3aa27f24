//! One list of the open game.

use crate::library::ListId;
use crate::recognise::misfit_warning;
use crate::save::TypedCode;
use alloc::{string::String, vec, vec::Vec};
use core::ops::{Deref, DerefMut};
use ps2cheat_disc::Fit;
use ps2cheat_list::{Cheat, CheatList, Checklist, Entry, Item};

/// The groups of a list with more entries than this start closed.
const LONG: usize = 200;

/// A [`Checklist`], with where it is from and how it is shown.
pub struct List {
    /// Where it is from, unless it holds the typed codes.
    pub id: Option<ListId>,
    /// How it compares with the disc in the drive.
    pub fit: Fit,
    /// Whether only its title says that it is for the game.
    pub is_unproven: bool,
    /// Whether the whole list is folded away.
    pub is_closed: bool,
    /// Whether each entry is a group that is folded away.
    pub closed: Vec<bool>,
    checklist: Checklist,
}

impl List {
    pub fn new(id: Option<ListId>, game: CheatList) -> Self {
        let count = game.entries.len();
        Self {
            id,
            fit: Fit::default(),
            is_unproven: false,
            is_closed: false,
            closed: vec![count > LONG; count],
            checklist: Checklist::new(game),
        }
    }

    /// How it differs from the disc in the drive, if it does.
    pub fn misfit(&self) -> Option<String> {
        misfit_warning(&self.fit)
    }

    /// Switches on all that needs no choice, unless the list is unproven.
    pub fn add_all_if_proven(&mut self) {
        if !self.is_unproven {
            self.add_all();
        }
    }

    pub fn typed(codes: &[TypedCode]) -> Self {
        let entry = |code: &TypedCode| {
            let cheat = Cheat { lines: code.lines.clone(), ..Cheat::default() };
            Entry::new(&code.title, 0, Item::Cheat(cheat))
        };
        let mut game =
            CheatList { entries: codes.iter().map(entry).collect(), ..CheatList::default() };
        game.identity.title = "Typed codes".into();
        Self::new(None, game)
    }
}

impl Deref for List {
    type Target = Checklist;

    fn deref(&self) -> &Checklist {
        &self.checklist
    }
}

impl DerefMut for List {
    fn deref_mut(&mut self) -> &mut Checklist {
        &mut self.checklist
    }
}
