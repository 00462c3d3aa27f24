//! The cheats: those that are on, or one group's.

use super::details::DetailsPage;
use super::labels::FoundPick;
use super::list::{Items, Scroll, Sought};
use super::{Next, PanelState, PickTarget, digits};
use crate::input::Press;
use crate::row::{PanelRow, RowStyle};
use alloc::vec::Vec;
use core::ops::Range;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_handover::catalogue::{NONE, PackedKind, Tick};

/// The item that switches all cheats.
const MASTER: u32 = 0;
/// The one that leads from the cheats that are on to all, and back.
const OTHER_VIEW: u32 = 1;
/// The first entry's.
const ENTRIES: u32 = 2;

#[derive(Clone, Copy, Default)]
pub struct CheatsPage {
    shows_those_on: bool,
    /// The group that is open, or [`NONE`].
    group: u16,
    list: Scroll,
}

struct CheatsView<'a> {
    cheats: CheatsPage,
    state: &'a PanelState<'a>,
}

impl CheatsPage {
    pub fn first(state: &PanelState) -> Self {
        Self::top(!state.earlier.is_empty())
    }

    fn top(shows_those_on: bool) -> Self {
        Self { shows_those_on, group: NONE, list: Scroll::at(ENTRIES) }
    }

    pub fn press(&mut self, press: Press, state: &mut PanelState) -> Next {
        let view = CheatsView { cheats: *self, state };
        if self.list.press(press, &view) {
            return Next::Stay;
        }
        match (press.button, self.list.current) {
            (Buttons::CIRCLE, _) if self.group == NONE => return Next::Back,
            (Buttons::CIRCLE, _) => {
                self.list = Scroll::at(ENTRIES + u32::from(self.group));
                self.group = state.catalogue().entry(self.group).parent;
            }
            (Buttons::CROSS, MASTER) => state.switching.is_all_off ^= true,
            (Buttons::CROSS, OTHER_VIEW) => *self = Self::top(!self.shows_those_on),
            (_, item @ ENTRIES..) if self.list.is_on_item(&view) => {
                return self.press_on(press, (item - ENTRIES) as u16, state);
            }
            _ => {}
        }
        Next::Stay
    }

    fn press_on(&mut self, press: Press, entry: u16, state: &mut PanelState) -> Next {
        let record = state.catalogue().entry(entry);
        let chosen = state.selection.chosen(entry);
        let first_place = (!chosen.is_empty()).then_some(chosen.start);
        let has_one_pick = record.picks == 1 && record.kind() == PackedKind::Single;
        let found = state.labels.find(&state.catalogue(), entry, &self.list.sought);
        match (press.button, record.kind()) {
            (Buttons::CROSS, PackedKind::Together) => state.change(|all| all.toggle_group(entry)),
            (
                Buttons::CROSS | Buttons::TRIANGLE | Buttons::RIGHT,
                PackedKind::Group | PackedKind::Together,
            ) => {
                self.group = entry;
                self.list = Scroll::at(ENTRIES);
            }
            (Buttons::CROSS, _) if switches_off(entry, state) != 0 => {
                state.switching.off &= !switches_off(entry, state);
            }
            (Buttons::CROSS, _) if let Some(found) = found => return open_on(entry, found, state),
            (Buttons::CROSS | Buttons::TRIANGLE, PackedKind::AnyNumber) => {
                return Next::Pick(PickTarget { entry, place: None });
            }
            (Buttons::CROSS, _) if !chosen.is_empty() => state.selection.remove(chosen),
            (Buttons::CROSS | Buttons::TRIANGLE, _) if has_one_pick => {
                return Next::Pick(PickTarget { entry, place: first_place });
            }
            (Buttons::CROSS, _) if record.picks == 0 => state.change(|all| all.add(entry, None)),
            (Buttons::CROSS | Buttons::TRIANGLE, _) if record.picks != 0 => {
                if chosen.is_empty() {
                    state.change(|all| all.add(entry, None));
                }
                return Next::Details(DetailsPage::new(entry, 0));
            }
            (Buttons::LEFT | Buttons::RIGHT, PackedKind::Single | PackedKind::Repeatable)
                if record.picks != 0 && !chosen.is_empty() =>
            {
                state.selection.step(chosen.end - 1, press.towards());
            }
            _ => {}
        }
        Next::Stay
    }

    pub fn draw<'a>(&mut self, state: &PanelState<'a>, rows: &mut [PanelRow]) -> &'a [u8] {
        let view = CheatsView { cheats: *self, state };
        let title: &[u8] = match self.group {
            NONE if self.shows_those_on => b"Active cheats",
            NONE => b"Cheats",
            group => state.catalogue().text(group),
        };
        let hint = b"\x01 Switch  \x04 Values  \x03 Find  START Play";
        state.draw_list(&mut self.list, &view, [title, hint], rows)
    }
}

/// Opens a cheat on the value that the search has found. One that has details goes on with that value.
fn open_on(entry: u16, found: FoundPick, state: &mut PanelState) -> Next {
    let record = state.catalogue().entry(entry);
    let mut chosen = state.selection.chosen(entry);
    match record.kind() {
        PackedKind::AnyNumber => {
            return Next::PickFound(PickTarget { entry, place: None }, found.pick);
        }
        PackedKind::Single if record.picks == 1 => {
            return Next::PickFound(PickTarget { entry, place: chosen.next() }, found.pick);
        }
        _ => {}
    }
    let place = place_with(entry, found, state);
    if place.is_none() && (chosen.is_empty() || record.kind() == PackedKind::Repeatable) {
        state.change(|all| all.add(entry, None));
    }
    if state.warning.is_some() {
        return Next::Stay;
    }
    let last_choice = state.selection.chosen(entry).end - usize::from(record.picks);
    let place = place.unwrap_or(last_choice + usize::from(found.position));
    state.selection.repick(place, found.pick);
    Next::Details(DetailsPage::new(entry, place))
}

/// Where a tick of a cheat has the `found` value, if one has.
fn place_with(entry: u16, found: FoundPick, state: &PanelState) -> Option<usize> {
    let ticks = state.selection.ticks();
    let mut places = state.selection.chosen(entry);
    places.find(|&place| ticks[place].position == found.position && ticks[place].pick == found.pick)
}

/// The switches that keep a cheat off though it is ticked.
fn switches_off(entry: u16, state: &PanelState) -> u8 {
    let ticks = &state.selection.ticks()[state.selection.chosen(entry)];
    let own =
        ticks.iter().filter_map(Tick::switch).fold(0, |own, switch| own | 1 << switch.index());
    own & state.switching.off
}

impl Items for CheatsView<'_> {
    fn numbers(&self) -> Range<u32> {
        0..ENTRIES + u32::from(self.state.catalogue().all().end)
    }

    fn shows(&self, item: u32, sought: &Sought) -> bool {
        let Some(entry) = item.checked_sub(ENTRIES).map(|entry| entry as u16) else {
            return self.cheats.group == NONE && sought.is_empty();
        };
        let catalogue = self.state.catalogue();
        let record = catalogue.entry(entry);
        let is_part =
            record.parent != NONE && catalogue.entry(record.parent).kind() == PackedKind::Together;
        if is_part {
            record.parent == self.cheats.group && sought.is_empty()
        } else if !sought.is_empty() {
            record.kind() != PackedKind::Group && sought.is_in(catalogue.text(entry))
                || self.state.labels.find(&catalogue, entry, sought).is_some()
        } else if self.cheats.shows_those_on && self.cheats.group == NONE {
            // One that was just switched off stays, so that it can be switched on again.
            record.kind() != PackedKind::Group && self.state.selection.is_on(entry)
                || !Tick::places(self.state.earlier, entry).is_empty()
        } else {
            record.parent == self.cheats.group
        }
    }

    fn row(&self, item: u32) -> PanelRow {
        let state = self.state;
        match item {
            MASTER if state.switching.is_all_off => {
                state.row(RowStyle::Warning, [b"[ ] ", b"All cheats are off", b""])
            }
            MASTER => state.row(RowStyle::Plain, [b"[x] ", b"Cheats are running", b""]),
            OTHER_VIEW if self.cheats.shows_those_on => {
                state.row(RowStyle::Plain, [b" \xBB  ", b"Show all", b""])
            }
            OTHER_VIEW => state.row(RowStyle::Plain, [b" \xBB  ", b"Show active cheats", b""]),
            _ => entry_row((item - ENTRIES) as u16, &self.cheats.list.sought, state),
        }
    }
}

/// A row. It names the value that `sought` has found, unless that is on already.
fn entry_row(entry: u16, sought: &Sought, state: &PanelState) -> PanelRow {
    let catalogue = state.catalogue();
    let record = catalogue.entry(entry);
    let is_on = state.selection.is_on(entry);
    let ticks = &state.selection.ticks()[state.selection.chosen(entry)];
    let mark = match (record.kind(), record.exclusive_group, is_on) {
        (PackedKind::Group, ..) => b" \xBB  ",
        _ if switches_off(entry, state) != 0 => b"[-] ",
        (_, NONE, true) => b"[x] ",
        (_, NONE, false) => b"[ ] ",
        (.., true) => b"(*) ",
        (.., false) => b"( ) ",
    };
    let found = state.labels.find(&catalogue, entry, sought);
    let offered = found.filter(|&found| place_with(entry, found, state).is_none());
    let value = match (record.kind(), Tick::choices(ticks).count()) {
        _ if let Some(FoundPick { position, pick }) = offered => {
            [catalogue.label(catalogue.parameter(entry, position), pick), b"..."].concat()
        }
        (PackedKind::AnyNumber, count) => {
            let all = catalogue.parameter(entry, 0).last as usize + 1;
            [&digits(count)[..], b" of ", &digits(all)].concat()
        }
        (_, count @ 2..) => [&digits(count)[..], b" times"].concat(),
        _ if record.picks == 0 => Vec::new(),
        (_, 0) => b"...".into(),
        _ => Vec::from_iter(ticks.iter().map(|&tick| state.label(tick))).join(&b", "[..]),
    };
    state.row(
        if is_on { RowStyle::On } else { RowStyle::Plain },
        [mark, catalogue.text(entry), &value],
    )
}
