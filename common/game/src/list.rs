//! One list of a game.

use crate::{ListId, Member, TypedCode};
use alloc::{format, string::String, vec::Vec};
use core::ops::{Deref, DerefMut};
use ps2cheat_disc::{Fit, Misfit, Proof, territory};
use ps2cheat_list::{Cheat, CheatList, Checklist, Entry, Item};

/// The groups of a list with more entries than this start closed. A patch always does.
const LONG: usize = 200;

/// A [`Checklist`], with where it is from and how it is shown.
#[derive(Clone)]
pub struct GameList {
    /// Where it is from, unless it was typed or pasted.
    pub id: Option<ListId>,
    /// How it compares with the disc.
    pub fit: Fit,
    /// Whether it is only offered: nothing in it is ticked or exported unasked.
    pub is_unproven: bool,
    /// Whether it is unproven because it names another revision, or a master code that the disc does not have.
    pub is_contradicted: bool,
    /// Whether the whole list is folded away.
    pub is_closed: bool,
    /// Whether each entry is a group that is folded away.
    pub closed: Vec<bool>,
    checklist: Checklist,
}

impl GameList {
    /// `list` with nothing ticked.
    pub fn new(list: CheatList) -> Self {
        let is_long = list.entries.len() > LONG;
        Self {
            id: None,
            fit: Fit::default(),
            is_unproven: false,
            is_contradicted: false,
            is_closed: false,
            closed: list
                .entries
                .iter()
                .map(|entry| is_long || entry.item.goes_on_together())
                .collect(),
            checklist: Checklist::new(list),
        }
    }

    pub(crate) fn of_member(member: &Member, list: CheatList) -> Self {
        let Member { id, is_unproven, fit } = member.clone();
        let is_contradicted = is_unproven && !fit.misfits.is_empty();
        Self { id: Some(id), fit, is_unproven, is_contradicted, ..Self::new(list) }
    }

    pub(crate) fn typed(codes: &[TypedCode]) -> Self {
        let mut list = CheatList::default();
        list.identity.title = "Typed codes".into();
        for code in codes {
            let cheat = Cheat { lines: code.lines.clone(), ..Cheat::default() };
            list.entries.push(Entry::new(&code.title, 0, Item::Cheat(cheat)));
        }
        Self::new(list)
    }

    /// How it differs from the disc, if it does.
    pub fn misfit(&self) -> Option<String> {
        Some(match *self.fit.misfits.first()? {
            Misfit::Serial { list, disc } if territory(list) != territory(disc) => {
                format!("This list is for {list}, from another region. The disc is {disc}.")
            }
            Misfit::Serial { list, disc } => {
                format!("This list is for {list}, and the disc is {disc}.")
            }
            Misfit::MasterCode { .. } if !self.fit.proofs.contains(&Proof::Serial) => {
                "This list is for another game, revision or region than the disc.".into()
            }
            Misfit::Checksum { .. } | Misfit::MasterCode { .. } => {
                "This list is for another revision of the disc.".into()
            }
        })
    }

    /// Why it may not be for the disc, if there is a reason.
    pub fn doubt(&self) -> Option<String> {
        let unproven = "Only the title of this list matches the game.";
        self.misfit().or(self.is_unproven.then(|| unproven.into()))
    }

    /// Switches on all that needs no choice, unless the list is unproven.
    pub fn add_all_if_proven(&mut self) {
        if !self.is_unproven {
            self.add_all();
        }
    }
}

impl Deref for GameList {
    type Target = Checklist;

    fn deref(&self) -> &Checklist {
        &self.checklist
    }
}

impl DerefMut for GameList {
    fn deref_mut(&mut self) -> &mut Checklist {
        &mut self.checklist
    }
}
