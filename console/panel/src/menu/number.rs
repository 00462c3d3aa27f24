//! Setting a number, by steps of any power of ten.

use super::{Next, State, Target};
use crate::input::Press;
use crate::row::{Row, Style};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_handover::catalogue::number_label;
use ps2cheat_list::NumberRange;

pub struct Number {
    target: Target,
    range: NumberRange,
    pick: u32,
    /// How many picks up and down move by.
    stride: u32,
}

impl Number {
    pub fn new(target: Target, range: NumberRange, pick: u32) -> Self {
        Self { target, range, pick, stride: 1 }
    }

    pub fn press(&mut self, press: Press, state: &mut State) -> Next {
        let last = self.range.last.0;
        match press.button {
            Buttons::UP => self.pick = self.pick.saturating_add(self.stride).min(last),
            Buttons::DOWN => self.pick = self.pick.saturating_sub(self.stride),
            Buttons::LEFT if self.stride <= last / 10 => self.stride *= 10,
            Buttons::RIGHT => self.stride = (self.stride / 10).max(1),
            Buttons::L1 => self.pick = 0,
            Buttons::R1 => self.pick = last,
            Buttons::CROSS => return state.choose(self.target, self.pick),
            Buttons::CIRCLE => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    pub fn draw(&self, state: &State, rows: &mut [Row]) -> &'static [u8] {
        let catalogue = state.catalogue();
        let name = catalogue.parameter(self.target.entry, state.pick_of(self.target).0).name;
        let line = |title: &[u8], range, pick| {
            state.row(Style::Plain, [b" ", title, number_label(range, pick).as_bytes()])
        };
        rows[0] = state.row(Style::Heading, [b"", catalogue.text(self.target.entry), b""]);
        rows[1] = Row { is_current: 1, ..line(catalogue.text(name), self.range, self.pick) };
        rows[2] =
            line(b"Up and down change it by", NumberRange { first: 0, ..self.range }, self.stride);
        rows[3] = line(b"L1: least", self.range, 0);
        rows[4] = line(b"R1: most", self.range, self.range.last.0);
        b"\xAB Larger  \xBB Smaller steps  \x01 Set  \x02 Back"
    }
}
