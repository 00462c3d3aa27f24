//! The menu's screens, and what they share.

mod cheats;
mod details;
mod labels;
mod list;
mod number;
mod values;

use crate::input::Press;
use crate::row::{PanelRow, RowStyle};
use alloc::vec::Vec;
use cheats::CheatsPage;
use details::DetailsPage;
use labels::LabelSearch;
use list::{Items, Scroll};
use number::NumberPage;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_handover::catalogue::{Catalogue, Full, PackedSelection, Tick};
use ps2cheat_list::{Dial, Pick, decimal};
use values::ValuesPage;

/// What the player's switches have done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Switching {
    /// Whether all cheats are off.
    pub is_all_off: bool,
    /// The switches that are off, a bit each.
    pub off: u8,
}

/// Where the menu was closed, so that it opens there again. All zeros mean nowhere.
#[derive(Clone, Copy, Default)]
pub struct Bookmark {
    is_set: bool,
    cheats: CheatsPage,
}

/// What a press leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterPress {
    /// The menu goes on.
    Stay,
    /// The game is to.
    Resume,
    /// The player sees no menu, so it is to be painted elsewhere.
    TryAnotherPicture,
}

/// What all screens work on.
struct PanelState<'a> {
    selection: PackedSelection<'a>,
    /// What was on when the menu opened.
    earlier: &'a [Tick],
    switching: Switching,
    columns: usize,
    /// Shown until the next press.
    warning: Option<&'static str>,
    labels: LabelSearch,
}

/// A screen for one pick.
enum PickPage {
    Values(ValuesPage),
    Number(NumberPage),
}

/// The pick that a [`PickPage`] is for.
#[derive(Clone, Copy)]
struct PickTarget {
    entry: u16,
    /// Where its tick is, unless the cheat is still off.
    place: Option<usize>,
}

/// Where a press on a screen leads.
enum Next {
    Stay,
    Back,
    Details(DetailsPage),
    Pick(PickTarget),
    /// To the values of a map, with the cursor on one that a search has found.
    PickFound(PickTarget, u32),
}

/// The whole menu.
pub struct InGameMenu<'a> {
    state: PanelState<'a>,
    cheats: CheatsPage,
    details: Option<DetailsPage>,
    picker: Option<PickPage>,
}

impl<'a> InGameMenu<'a> {
    /// Opens on `selection`, which is as `earlier` so far.
    pub fn new(
        selection: PackedSelection<'a>,
        earlier: &'a [Tick],
        switching: Switching,
        bookmark: Bookmark,
    ) -> Self {
        let labels = LabelSearch::default();
        let state = PanelState { selection, earlier, switching, columns: 0, warning: None, labels };
        let cheats = if bookmark.is_set { bookmark.cheats } else { CheatsPage::first(&state) };
        Self { state, cheats, details: None, picker: None }
    }

    /// What is on.
    pub fn ticks(&self) -> &[Tick] {
        self.state.selection.ticks()
    }

    /// The switches as they now are.
    pub fn switching(&self) -> Switching {
        self.state.switching
    }

    /// Where it is.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { is_set: true, cheats: self.cheats }
    }

    /// Goes back to what was on when it opened, and says why.
    pub fn refuse(&mut self, why: &'static str) {
        self.state.selection.reset(self.state.earlier);
        self.state.warning = Some(why);
        self.details = None;
        self.picker = None;
    }

    /// Takes a press. [`Self::draw`] comes before each.
    pub fn press(&mut self, press: Press) -> AfterPress {
        let state = &mut self.state;
        state.warning = None;
        let next = match (press.button, &mut self.picker, &mut self.details) {
            (Buttons::START, ..) => return AfterPress::Resume,
            (Buttons::SELECT, ..) => return AfterPress::TryAnotherPicture,
            (_, Some(PickPage::Values(values)), _) => values.press(press, state),
            (_, Some(PickPage::Number(number)), _) => number.press(press, state),
            (_, None, Some(details)) => details.press(press, state),
            (_, None, None) => self.cheats.press(press, state),
        };
        match next {
            Next::Stay => {}
            Next::Back if self.picker.is_some() => self.picker = None,
            Next::Back if self.details.is_some() => self.details = None,
            Next::Back => return AfterPress::Resume,
            Next::Details(details) => self.details = Some(details),
            Next::PickFound(target, pick) => {
                self.picker = Some(PickPage::Values(ValuesPage::new(target, pick)))
            }
            Next::Pick(target) => {
                let (position, pick) = state.pick_of(target);
                self.picker =
                    Some(match state.catalogue().parameter(target.entry, position).range() {
                        Some(range) => PickPage::Number(NumberPage {
                            target,
                            dial: Dial::new(range, Pick(pick)),
                        }),
                        None => PickPage::Values(ValuesPage::new(target, pick)),
                    });
            }
        }
        AfterPress::Stay
    }

    /// Fills `rows`, which have `columns` letters.
    pub fn draw(&mut self, rows: &mut [PanelRow], columns: usize) {
        self.state.columns = columns;
        let state = &self.state;
        rows.fill(PanelRow::BLANK);
        let hint = match (&mut self.picker, &mut self.details) {
            (Some(PickPage::Values(values)), _) => values.draw(state, rows),
            (Some(PickPage::Number(number)), _) => number.draw(state, rows),
            (None, Some(details)) => details.draw(state, rows),
            (None, None) => self.cheats.draw(state, rows),
        };
        rows[rows.len() - 1] = state.row(RowStyle::Hint, [b"", hint, b""]);
        if let Some(warning) = state.warning {
            rows[0] = state.row(RowStyle::Warning, [b"", warning.as_bytes(), b""]);
        }
    }
}

impl<'a> PanelState<'a> {
    fn catalogue(&self) -> Catalogue<'a> {
        self.selection.catalogue
    }

    fn row(&self, style: RowStyle, parts: [&[u8]; 3]) -> PanelRow {
        PanelRow::new(style, self.columns, parts)
    }

    /// Draws a list under its heading. Returns the hints, which are those for a search during one.
    fn draw_list(
        &self,
        list: &mut Scroll,
        items: &dyn Items,
        [title, hint]: [&'a [u8]; 2],
        rows: &mut [PanelRow],
    ) -> &'a [u8] {
        let page = rows.len() - 2;
        list.settle(items, page);
        let [place, count] = list.draw(items, &mut rows[1..=page]);
        let position = [&digits(place)[..], b"/", &digits(count)].concat();
        if list.sought.is_empty() {
            rows[0] = self.row(RowStyle::Heading, [b"", title, &position]);
            return hint;
        }
        let letters = list.sought.letters().to_ascii_uppercase();
        rows[0] = self.row(RowStyle::Heading, [b"Find: ", &letters, &position]);
        b"L2 R2 Letter  \x03 Add  \x02 Delete  \x01 Choose"
    }

    /// Which of its cheat's picks a target is, and what that is now.
    fn pick_of(&self, target: PickTarget) -> (u8, u32) {
        match target.place.map(|place| self.selection.ticks()[place]) {
            Some(tick) => (tick.position, tick.pick),
            None => (0, self.catalogue().parameter(target.entry, 0).default),
        }
    }

    /// Gives a target its pick, which switches its cheat on.
    fn choose(&mut self, target: PickTarget, pick: u32) -> Next {
        let (position, _) = self.pick_of(target);
        if !self.catalogue().fits(target.entry, position, pick) {
            self.warning = Some("That value is too large.");
            return Next::Stay;
        }
        match target.place {
            Some(place) => self.selection.repick(place, pick),
            None => self.change(|selection| selection.add(target.entry, Some(pick))),
        }
        Next::Back
    }

    fn change(&mut self, change: impl FnOnce(&mut PackedSelection) -> Result<(), Full>) {
        if change(&mut self.selection).is_err() {
            self.warning = Some("Too many cheats are on.");
        }
    }

    /// What the player sees for a tick's pick.
    fn label(&self, tick: Tick) -> Vec<u8> {
        let parameter = self.catalogue().parameter(tick.entry, tick.position);
        match parameter.range() {
            Some(range) => range.label(Pick(tick.pick)).into_bytes(),
            None => self.catalogue().label(parameter, tick.pick).into(),
        }
    }
}

fn digits(count: usize) -> Vec<u8> {
    decimal::spell(count as i64, 0).into_bytes()
}

/// The row that says what a combination has just done: to the `switched` cheats, or else to all.
pub fn sign(
    catalogue: &Catalogue,
    ticks: &[Tick],
    switched: Option<u8>,
    now: Switching,
    columns: usize,
) -> PanelRow {
    let is_off = switched.map_or(now.is_all_off, |switched| now.off & switched != 0);
    let is_switched = |tick: &&Tick| {
        tick.switch().is_some_and(|own| switched.unwrap_or(0) >> own.index() & 1 != 0)
    };
    let mut entries = ticks.iter().filter(is_switched).map(|tick| tick.entry);
    let title = match entries.next() {
        _ if switched.is_none() => b"All cheats",
        Some(first) if entries.all(|other| other == first) => catalogue.text(first),
        _ => &b"Cheats"[..],
    };
    let (style, word) =
        if is_off { (RowStyle::Warning, &b"OFF "[..]) } else { (RowStyle::On, &b"ON "[..]) };
    PanelRow::new(style, columns, [b" ", title, word])
}
