//! Whether a value fits the code that it goes into.

use crate::{Cheat, CheatList, Pick};
use ps2cheat_engine::{Action, Placement, Reference, Width, Word, codes};

impl Cheat {
    /// The narrowest store whose value is `column` of the game's parameter `index`.
    pub fn room_for(&self, index: usize, column: u8) -> Width {
        let mut narrowest = Width::Word;
        for code in codes(&self.lines) {
            let Ok(
                Action::Store { width, .. }
                | Action::StoreOnce { width, .. }
                | Action::PointerStore { width, .. },
            ) = code.action
            else {
                continue;
            };
            let start = self.references.partition_point(|other| other.line < code.lines.start);
            let on_line = self.references[start..].iter();
            let takes_it = on_line.take_while(|other| other.line == code.lines.start).any(|own| {
                let is_lowest = matches!(
                    own.placement,
                    Placement::LowBytes | Placement::Field { shift: 0, .. }
                );
                (own.parameter, own.column) == (index, column)
                    && own.word == Word::Second
                    && is_lowest
            });
            if takes_it && width.bytes() < narrowest.bytes() {
                narrowest = width;
            }
        }
        narrowest
    }
}

impl CheatList {
    /// The position of the first of `picks` that `cheat` would have to cut short.
    pub fn too_wide(&self, cheat: &Cheat, picks: &[Pick]) -> Option<usize> {
        let mut chosen = cheat.parameters().into_iter().zip(picks);
        chosen.position(|(index, &pick)| self.lacking_room(cheat, index, pick).is_some())
    }

    /// The store of `cheat` that is too narrow for the value `pick` of the parameter `index`.
    pub fn lacking_room(&self, cheat: &Cheat, index: usize, pick: Pick) -> Option<Width> {
        let is_record = |own: &Reference| matches!(own.placement, Placement::Record { .. });
        if cheat.references.iter().all(is_record) {
            return None;
        }
        for (column, value) in (0..).zip(self.parameters[index].row(pick)) {
            let room = cheat.room_for(index, column);
            if !room.holds(value) {
                return Some(room);
            }
        }
        None
    }
}
