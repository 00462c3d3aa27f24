//! A map's values, of which one is chosen, or any number.

use super::list::{Items, Scroll, Sought};
use super::{Next, PanelState, PickTarget};
use crate::input::Press;
use crate::row::{PanelRow, RowStyle};
use core::ops::Range;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_handover::catalogue::PackedKind;

const ALL: u32 = 0;
const NOTHING: u32 = 1;
/// The item of the first value.
const PICKS: u32 = 2;

pub struct ValuesPage {
    target: PickTarget,
    list: Scroll,
}

struct ValuesView<'a> {
    target: PickTarget,
    state: &'a PanelState<'a>,
}

impl ValuesPage {
    pub fn new(target: PickTarget, pick: u32) -> Self {
        Self { target, list: Scroll::at(PICKS + pick) }
    }

    pub fn press(&mut self, press: Press, state: &mut PanelState) -> Next {
        let entry = self.target.entry;
        let view = ValuesView { target: self.target, state };
        if self.list.press(press, &view) {
            return Next::Stay;
        }
        match (press.button, self.list.current) {
            (Buttons::CIRCLE, _) => return Next::Back,
            (Buttons::CROSS, _) if !self.list.is_on_item(&view) => {}
            (Buttons::CROSS, item) if !view.takes_any_number() => {
                return state.choose(self.target, item - PICKS);
            }
            (Buttons::CROSS, ALL) => {
                let last = state.catalogue().parameter(entry, 0).last;
                state.change(|all| (0..=last).try_for_each(|pick| all.add_value(entry, pick)));
            }
            (Buttons::CROSS, NOTHING) => state.selection.remove(state.selection.chosen(entry)),
            (Buttons::CROSS, item) => match state.selection.place_of_value(entry, item - PICKS) {
                Ok(place) => state.selection.remove(place..place + 1),
                Err(_) => state.change(|all| all.add_value(entry, item - PICKS)),
            },
            _ => {}
        }
        Next::Stay
    }

    pub fn draw<'a>(&mut self, state: &PanelState<'a>, rows: &mut [PanelRow]) -> &'a [u8] {
        let view = ValuesView { target: self.target, state };
        let title = state.catalogue().text(self.target.entry);
        state.draw_list(
            &mut self.list,
            &view,
            [title, b"\x01 Choose  L2 R2 Letter  \x02 Back"],
            rows,
        )
    }
}

impl ValuesView<'_> {
    fn takes_any_number(&self) -> bool {
        self.state.catalogue().entry(self.target.entry).kind() == PackedKind::AnyNumber
    }

    fn position(&self) -> u8 {
        self.state.pick_of(self.target).0
    }

    fn label(&self, pick: u32) -> &[u8] {
        let catalogue = self.state.catalogue();
        catalogue.label(catalogue.parameter(self.target.entry, self.position()), pick)
    }
}

impl Items for ValuesView<'_> {
    fn numbers(&self) -> Range<u32> {
        let last = self.state.catalogue().parameter(self.target.entry, self.position()).last;
        (if self.takes_any_number() { ALL } else { PICKS })..PICKS + last + 1
    }

    fn shows(&self, item: u32, sought: &Sought) -> bool {
        let Some(pick) = item.checked_sub(PICKS) else { return sought.is_empty() };
        (sought.is_empty() || sought.is_in(self.label(pick)))
            && self.state.catalogue().fits(self.target.entry, self.position(), pick)
    }

    fn row(&self, item: u32) -> PanelRow {
        let state = self.state;
        let Some(pick) = item.checked_sub(PICKS) else {
            return state
                .row(RowStyle::Plain, [b"    ", if item == ALL { b"All" } else { b"None" }, b""]);
        };
        let (is_on, [on, off]) = match self.takes_any_number() {
            true => (
                state.selection.place_of_value(self.target.entry, pick).is_ok(),
                [b"[x] ", b"[ ] "],
            ),
            false => {
                let is_chosen = self.target.place.is_some() && state.pick_of(self.target).1 == pick;
                (is_chosen, [b"(*) ", b"( ) "])
            }
        };
        let (style, mark) = if is_on { (RowStyle::On, on) } else { (RowStyle::Plain, off) };
        state.row(style, [mark, self.label(pick), b""])
    }
}
