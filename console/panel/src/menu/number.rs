//! Setting a number, by steps of any power of ten.

use super::{Next, PanelState, PickTarget};
use crate::input::Press;
use crate::row::{PanelRow, RowStyle};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_list::{Dial, Pick};

pub struct NumberPage {
    pub target: PickTarget,
    pub dial: Dial,
}

impl NumberPage {
    pub fn press(&mut self, press: Press, state: &mut PanelState) -> Next {
        match press.button {
            Buttons::CROSS => return state.choose(self.target, self.dial.pick.0),
            Buttons::CIRCLE => return Next::Back,
            _ => press.turn(&mut self.dial),
        }
        Next::Stay
    }

    pub fn draw(&self, state: &PanelState, rows: &mut [PanelRow]) -> &'static [u8] {
        let catalogue = state.catalogue();
        let name = catalogue.parameter(self.target.entry, state.pick_of(self.target).0).name;
        let range = self.dial.range;
        let line = |title: &[u8], units| {
            state.row(RowStyle::Plain, [b" ", title, range.spell(units).as_bytes()])
        };
        rows[0] = state.row(RowStyle::Heading, [b"", catalogue.text(self.target.entry), b""]);
        rows[1] =
            PanelRow { is_current: 1, ..line(catalogue.text(name), range.number(self.dial.pick)) };
        rows[2] = line(b"L1 R1: step size", self.dial.step_size());
        rows[3] = line(b"L2: lowest", range.number(Pick(0)));
        rows[4] = line(b"R2: highest", range.number(range.last));
        b"\xAB \xBB Step  \x01 Set  \x04 Default  \x02 Back"
    }
}
