//! Going over from one plan to another while the game runs.

use crate::journal::{Journal, place_of, take_over};
use crate::op::{DONE, Opcode};
use crate::{Action, Line, Memory, Runner, codes};

impl Runner<'_> {
    /// Puts back what the cheat with these `lines` has patched, as its switch would.
    pub fn undo_lines(&mut self, memory: &mut impl Memory, lines: &[Line]) {
        let mut undo = |address: u32| {
            if let Some(place) = place_of(self.journal, address) {
                Journal(&mut self.journal[place..=place]).undo(memory, None);
            }
        };
        for code in codes(lines) {
            match code.action {
                Ok(
                    Action::Store { address, .. }
                    | Action::Modify { address, .. }
                    | Action::StoreOnce { address, .. },
                ) => undo(address),
                Ok(Action::Series(series)) => {
                    for (address, _) in series.stores() {
                        undo(address);
                    }
                }
                _ => {}
            }
        }
    }

    /// Goes on where `earlier` has left off, so that a cheat which both have does not start again. It
    /// keeps what its stores displaced, its delay stays run out, and what it writes once stays written.
    pub fn take_over(&mut self, mut earlier: Runner) {
        take_over(self.journal, earlier.journal);
        self.each_operation(&mut |_, header, [first, second, _]| {
            let opcode = header.opcode();
            if !matches!(opcode, Opcode::Once | Opcode::Delay) {
                return;
            }
            earlier.each_operation(&mut |_, old_header, &mut [old_first, old_second, _]| {
                let is_alike =
                    old_header.opcode() == opcode && old_header.width() == header.width();
                match opcode {
                    Opcode::Once
                        if is_alike && old_first == *first | DONE && old_second == *second =>
                    {
                        *first = old_first;
                    }
                    Opcode::Delay if is_alike && old_first == *first => {
                        *second = old_second.max(*second);
                    }
                    _ => {}
                }
            });
        });
    }
}
