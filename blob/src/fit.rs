//! Whether a value fits the code that it goes into.

use crate::{Cheat, Game, Pick};
use ps2cheat_engine::{Action, Placement, Width, Word, codes};

impl Cheat {
    /// The narrowest store whose value is the game's parameter `index`.
    pub fn room_for(&self, index: usize) -> Width {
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
                own.parameter == index && own.word == Word::Second && is_lowest
            });
            if takes_it && width.bytes() < narrowest.bytes() {
                narrowest = width;
            }
        }
        narrowest
    }
}

impl Game {
    /// The position of the first of `picks` that `cheat` would have to cut short.
    pub fn too_wide(&self, cheat: &Cheat, picks: &[Pick]) -> Option<usize> {
        let mut chosen = cheat.parameters().into_iter().zip(picks);
        chosen.position(|(index, &pick)| {
            !cheat.room_for(index).holds(self.parameters[index].value(pick))
        })
    }
}
