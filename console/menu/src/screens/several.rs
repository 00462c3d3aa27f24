//! The values of a cheat that takes any number of them.

use super::details::DetailsScreen;
use super::values::TOO_LARGE;
use super::{Context, Screen, Transition, cheat_row};
use crate::draw::{Mark, Note, Painter, Row, atlas};
use crate::input::Press;
use crate::state::State;
use crate::widgets::{Finder, Found, meter};
use alloc::{format, vec, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::rows::Node;
use ps2cheat_game::{EntryId, Game};
use ps2cheat_list::search::{Query, fold};
use ps2cheat_list::{MapEntry, Pick};

pub struct Several {
    place: EntryId,
    finder: Finder,
    /// "All" and "None", and then the values that match the search. Empty if none does.
    rows: Vec<SeveralRow>,
}

#[derive(Clone, Copy, PartialEq)]
enum SeveralRow {
    All,
    None,
    Value(Pick),
}

impl SeveralRow {
    fn pick(self) -> Option<Pick> {
        if let Self::Value(pick) = self { Some(pick) } else { None }
    }
}

impl Several {
    /// Opens with the cursor on the value `at`, or else on "All".
    pub fn new(game: &Game, place: EntryId, at: Option<Pick>) -> Self {
        let mut screen = Self { place, finder: Finder::default(), rows: Vec::new() };
        screen.refresh(game, at.map_or(SeveralRow::All, SeveralRow::Value));
        screen
    }

    fn values<'a>(&self, game: &'a Game) -> &'a [MapEntry] {
        game.lists[self.place.list].any_number_of(self.place.entry).unwrap_or_default()
    }

    fn refresh(&mut self, game: &Game, at: SeveralRow) {
        let mut query = Query::new(&self.finder.search);
        self.rows = vec![SeveralRow::All, SeveralRow::None];
        for (value, pick) in self.values(game).iter().zip(0..) {
            if query.matches(&value.label) {
                self.rows.push(SeveralRow::Value(Pick(pick)));
            }
        }
        let first_value = self.rows.iter().position(|row| row.pick().is_some());
        if first_value.is_none() {
            self.rows.clear();
        }
        let found = self.rows.iter().position(|&row| row == at);
        self.finder.cursor.index = found.or(first_value).unwrap_or(0);
    }

    fn current(&self) -> Option<SeveralRow> {
        self.rows.get(self.finder.cursor.index).copied()
    }

    /// The choice of the value under the cursor, if that is on.
    fn current_copy(&self, game: &Game) -> Option<Node> {
        let list = &game.lists[self.place.list];
        let choice = list.chosen_value(self.place.entry, self.current()?.pick()?)?;
        let copy = choice - list.chosen(self.place.entry).start;
        Some(Node { copy: Some(copy), ..self.place.into() })
    }

    fn act(&self, row: SeveralRow, state: &mut State) {
        let EntryId { list, entry } = self.place;
        if row.pick().is_some_and(|pick| !state.game.lists[list].fits(entry, &[pick])) {
            state.notice = Some(Note::warning(TOO_LARGE));
            return;
        }
        let shown = self.rows.iter().filter_map(|row| row.pick());
        state.game.change(list, |list| match row {
            SeveralRow::All => list.add_values(entry, shown),
            SeveralRow::None => list.remove_values(entry, shown),
            SeveralRow::Value(pick) => list.toggle_value(entry, pick),
        });
    }

    fn row<'a>(&self, line: SeveralRow, game: &'a Game) -> Row<'a> {
        let list = &game.lists[self.place.list];
        let scope = if self.finder.search.is_empty() { "" } else { "of these" };
        match line {
            SeveralRow::All => Row::new(Mark::Icon(atlas::PLUS), "All", scope),
            SeveralRow::None => Row::new(Mark::Icon(atlas::BARRED), "None", scope),
            SeveralRow::Value(pick) => {
                let choice = list.chosen_value(self.place.entry, pick);
                let switch = choice.map(|at| cheat_row::with_switch(game, &list.choices[at], ""));
                let label = &self.values(game)[pick.0 as usize].label;
                let row =
                    Row::new(Mark::Check(choice.is_some()), label, switch.unwrap_or_default());
                Row { is_lit: true, ..row }
            }
        }
    }
}

impl Screen for Several {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let game = &context.state.game;
        let current = self.current();
        match (self.finder.press(press, self.rows.len()), press.button, current) {
            (Found::Taken, ..) => {}
            (Found::Changed, ..) => {
                let kept = if self.finder.is_typing() { None } else { current };
                self.refresh(game, kept.unwrap_or(SeveralRow::Value(Pick(0))));
            }
            (_, Buttons::CROSS, Some(row)) => self.act(row, context.state),
            (_, Buttons::CIRCLE, _) => return Transition::BACK,
            (_, Buttons::TRIANGLE, _) => {
                if let Some(copy) = self.current_copy(game) {
                    return Transition::push(DetailsScreen::new(copy));
                }
            }
            _ => {
                let values = self.values(game);
                let letter = |row: usize| {
                    values[self.rows[row].pick()?.0 as usize].label.chars().next().map(fold)
                };
                let starts = |row| row == 0 || letter(row - 1) != letter(row);
                self.finder.cursor.jump(press, self.rows.len(), starts);
            }
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let game = &state.game;
        let on = game.lists[self.place.list].chosen(self.place.entry).len();
        let subtitle = Note::plain(format!("{on} of {} on", self.values(game).len()));
        let position = self.finder.position(self.rows.len());
        painter.heading(&game.entry(self.place).title, &subtitle, &position);
        let row = |index: usize| self.row(self.rows[index], game);
        if self.finder.draw(painter, self.rows.len(), "", row) {
            let refusal = game.usage.as_ref().err().map(Note::warning);
            let note = refusal.or_else(|| cheat_row::note(game, self.place.into()));
            let right = meter(game, painter) - 16;
            painter.status(&note.unwrap_or_default(), right);
            let details = self.current_copy(game).map_or("", |_| "{TRIANGLE} Details");
            let back = self.finder.back_hint("{CIRCLE} Done");
            painter.hints([
                &["{CROSS} Switch", details, "{SQUARE} Search", back],
                &["{L1}{R1} Page", "{L2}{R2} Letter"],
            ]);
        }
    }
}
