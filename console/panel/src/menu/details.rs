//! The picks of a cheat that has several, or that is on several times.

use super::list::{Items, Scroll, Sought};
use super::{Next, PanelState, PickTarget};
use crate::input::Press;
use crate::row::{PanelRow, RowStyle};
use core::ops::Range;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_handover::catalogue::PackedKind;

pub struct DetailsPage {
    entry: u16,
    list: Scroll,
}

/// Its items are the places of the cheat's ticks, and for one that can be on again the place after those.
struct DetailsView<'a> {
    entry: u16,
    state: &'a PanelState<'a>,
}

impl DetailsPage {
    /// Opens on the tick at `place`, or on the cheat's next one.
    pub fn new(entry: u16, place: usize) -> Self {
        Self { entry, list: Scroll::at(place as u32) }
    }

    pub fn press(&mut self, press: Press, state: &mut PanelState) -> Next {
        let entry = self.entry;
        if self.list.press(press, &DetailsView { entry, state }) {
            return Next::Stay;
        }
        let place = self.list.current as usize;
        let is_tick = state.selection.chosen(entry).contains(&place);
        match press.button {
            Buttons::CIRCLE => return Next::Back,
            Buttons::CROSS if is_tick => {
                return Next::Pick(PickTarget { entry, place: Some(place) });
            }
            Buttons::CROSS if is_repeatable(entry, state) => {
                state.change(|all| all.add(entry, None))
            }
            Buttons::LEFT | Buttons::RIGHT if is_tick => {
                state.selection.step(place, press.towards())
            }
            Buttons::TRIANGLE if is_tick && is_repeatable(entry, state) => {
                let start = place - usize::from(state.selection.ticks()[place].position);
                state.selection.remove(start..start + state.selection.ticks_in_choice(entry));
            }
            _ => {}
        }
        Next::Stay
    }

    pub fn draw<'a>(&mut self, state: &PanelState<'a>, rows: &mut [PanelRow]) -> &'a [u8] {
        let hint: &[u8] = match is_repeatable(self.entry, state) {
            true => b"\x01 Choose  \xAB \xBB Step  \x04 Remove  \x02 Back",
            false => b"\x01 Choose  \xAB \xBB Step  \x02 Back  START Play",
        };
        let view = DetailsView { entry: self.entry, state };
        state.draw_list(&mut self.list, &view, [state.catalogue().text(self.entry), hint], rows)
    }
}

fn is_repeatable(entry: u16, state: &PanelState) -> bool {
    state.catalogue().entry(entry).kind() == PackedKind::Repeatable
}

impl Items for DetailsView<'_> {
    fn numbers(&self) -> Range<u32> {
        let chosen = self.state.selection.chosen(self.entry);
        chosen.start as u32..chosen.end as u32 + u32::from(is_repeatable(self.entry, self.state))
    }

    fn shows(&self, _: u32, sought: &Sought) -> bool {
        sought.is_empty()
    }

    fn row(&self, item: u32) -> PanelRow {
        let state = self.state;
        match state.selection.ticks().get(item as usize) {
            Some(&tick) if tick.entry == self.entry => {
                let name = state.catalogue().parameter(tick.entry, tick.position).name;
                let mark = if tick.position == 0 { b"[x] " } else { b"    " };
                state.row(RowStyle::On, [mark, state.catalogue().text(name), &state.label(tick)])
            }
            _ => state.row(RowStyle::Plain, [b"[+] ", b"Add another", b""]),
        }
    }
}
