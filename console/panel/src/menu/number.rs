//! Setting a number, by steps of any power of ten.

use super::{Next, State, Target};
use crate::input::Press;
use crate::row::{Row, Style};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_list::{Dial, Pick};

pub struct Number {
    pub target: Target,
    pub dial: Dial,
}

impl Number {
    pub fn press(&mut self, press: Press, state: &mut State) -> Next {
        match press.button {
            Buttons::CROSS => return state.choose(self.target, self.dial.pick.0),
            Buttons::CIRCLE => return Next::Back,
            _ => press.turn(&mut self.dial),
        }
        Next::Stay
    }

    pub fn draw(&self, state: &State, rows: &mut [Row]) -> &'static [u8] {
        let catalogue = state.catalogue();
        let name = catalogue.parameter(self.target.entry, state.pick_of(self.target).0).name;
        let range = self.dial.range;
        let line = |title: &[u8], units| {
            state.row(Style::Plain, [b" ", title, range.spell(units).as_bytes()])
        };
        rows[0] = state.row(Style::Heading, [b"", catalogue.text(self.target.entry), b""]);
        rows[1] = Row { is_current: 1, ..line(catalogue.text(name), range.number(self.dial.pick)) };
        rows[2] = line(b"L1 R1: step size", self.dial.step_size());
        rows[3] = line(b"L2: lowest", range.number(Pick(0)));
        rows[4] = line(b"R2: highest", range.number(range.last));
        b"\xAB \xBB Step  \x01 Set  \x04 Default  \x02 Back"
    }
}
