//! The open game's cheats.

mod margins;

use super::details::DetailsScreen;
use super::launch::Launching;
use super::options::OptionsScreen;
use super::several::Several;
use super::values::Picking;
use super::{Context, Screen, Transition, cheat_row};
use crate::draw::{Mark, Note, Painter, Row};
use crate::input::Press;
use crate::state::State;
use crate::widgets::{Finder, Found, meter};
use alloc::{format, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::rows::{self, FoundValues, Node};
use ps2cheat_game::{EntryId, Game};
use ps2cheat_list::Choice;
use ps2cheat_list::search::FoundValue;

#[derive(Default)]
pub struct CheatsScreen {
    finder: Finder,
    only_on: bool,
    rows: Vec<Node>,
    found: FoundValues,
}

/// Switches the cheat of a row on or off, or asks for its values.
pub fn toggle(game: &mut Game, node: Node, place: EntryId) -> Transition {
    if let Some(choice) = cheat_row::choice_of(game, node) {
        game.change(place.list, |list| list.remove(choice..choice + 1));
        return Transition::Stay;
    }
    if game.lists[place.list].any_number_of(place.entry).is_some() {
        return Transition::push(Several::new(game, place, None));
    }
    Picking::new(game, place).next(game).map_or(Transition::Stay, Transition::Push)
}

/// Opens a cheat on the value that a search found.
fn open_on(game: &mut Game, place: EntryId, value: FoundValue) -> Transition {
    if game.lists[place.list].any_number_of(place.entry).is_some() {
        return Transition::push(Several::new(game, place, Some(value.pick)));
    }
    Picking::on(game, place, value).next(game).map_or(Transition::Stay, Transition::Push)
}

impl CheatsScreen {
    fn current(&self) -> Option<Node> {
        self.rows.get(self.finder.cursor.index).copied()
    }

    /// The value by whose label the search found a row.
    fn found_value(&self, node: Node) -> Option<FoundValue> {
        if node.copy.is_some() { None } else { self.found.of(node.place()?) }
    }

    /// A row, which names the value that the search found unless it is on already.
    fn row<'a>(&self, game: &'a Game, node: Node) -> Row<'a> {
        let mut row = cheat_row::row(game, node, self.is_filtered());
        if let Some((value, entry)) = self.found_value(node).zip(node.entry) {
            let list = &game.lists[node.list];
            let has_it = |choice: &Choice| choice.picks.get(value.position) == Some(&value.pick);
            if !list.choices[list.chosen(entry)].iter().any(has_it) {
                row.value =
                    format!("{}…", list.parameters(entry)[value.position].label(value.pick)).into();
                row.is_lit = false;
            }
        }
        row
    }

    fn is_filtered(&self) -> bool {
        self.only_on || !self.finder.search.is_empty()
    }

    /// Finds the rows again, and puts the cursor on `node` or as near as it can.
    fn refresh(&mut self, game: &Game, node: Option<Node>) {
        (self.rows, self.found) = rows::rows_and_values(game, &self.finder.search, self.only_on);
        self.finder.cursor.index = match node {
            Some(node) => self.rows.partition_point(|&row| row <= node).saturating_sub(1),
            None if self.is_filtered() => {
                let is_cheat =
                    |row: &Node| row.place().is_some_and(|p| game.entry(p).is_tickable());
                self.rows.iter().position(is_cheat).unwrap_or(0)
            }
            None => 0,
        };
    }

    /// Ends a search or a filter, with the row that the cursor is on still in sight.
    fn reveal(&mut self, game: &mut Game) {
        if let Some(EntryId { list, entry }) = self.current().and_then(Node::place) {
            let list = &mut game.lists[list];
            for g in list.groups(entry).collect::<Vec<_>>() {
                list.closed[g] = false;
            }
            list.is_closed = false;
        }
        self.refresh(game, self.current());
    }

    fn fold(&mut self, game: &mut Game, node: Node, closed: bool) {
        let list = &mut game.lists[node.list];
        if !self.is_filtered() {
            *node.entry.map_or(&mut list.is_closed, |entry| &mut list.closed[entry]) = closed;
        }
        self.refresh(game, Some(node));
    }

    /// Cross, left or right on a row.
    fn act(&mut self, press: Press, node: Node, state: &mut State) -> Transition {
        let game = &mut state.game;
        let list = &game.lists[node.list];
        let choice = cheat_row::choice_of(game, node);
        let is_one_of_several = node.entry.is_some_and(|at| list.any_number_of(at).is_some());
        let stepped = choice.filter(|&c| !is_one_of_several && !list.choices[c].picks.is_empty());
        let is_patch = node.place().is_some_and(|at| game.entry(at).item.goes_on_together());
        match (press.button, cheat_row::row(game, node, false).mark, node.place()) {
            (Buttons::CROSS, Mark::Unusable, _) => {
                return Transition::push(DetailsScreen::new(node));
            }
            (Buttons::CROSS, _, Some(place)) if is_patch => {
                game.change(place.list, |list| list.toggle_group(place.entry));
            }
            (Buttons::RIGHT, ..) if is_patch => self.fold(game, node, false),
            (Buttons::LEFT, _, Some(place)) if is_patch && !list.closed[place.entry] => {
                self.fold(game, node, true);
            }
            (Buttons::CROSS, Mark::Group(is_open), _) => self.fold(game, node, is_open),
            (Buttons::RIGHT, Mark::Group(_), _) => self.fold(game, node, false),
            (Buttons::LEFT, Mark::Group(true), _) => self.fold(game, node, true),
            (Buttons::CROSS, Mark::Label, _) => {}
            (Buttons::CROSS, _, Some(place)) if let Some(value) = self.found_value(node) => {
                return open_on(game, place, value);
            }
            (Buttons::CROSS, _, Some(place)) => {
                let step = toggle(game, node, place);
                // With only what is on in view, a cheat that goes off stays for a second thought.
                if node.copy.is_some() {
                    self.refresh(game, Some(node));
                }
                return step;
            }
            _ if let Some(choice) = stepped => {
                game.change(node.list, |list| list.step(choice, press.towards()));
            }
            (Buttons::LEFT, _, Some(place)) if !press.is_repeat => {
                let entry = list.groups(place.entry).next();
                if entry.is_some() || rows::has_headings(game) {
                    self.fold(game, Node { entry, copy: None, ..node }, true);
                }
            }
            _ => {}
        }
        Transition::Stay
    }
}

impl Screen for CheatsScreen {
    fn show(&mut self, context: &mut Context) {
        self.refresh(&context.state.game, self.current());
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let state = &mut *context.state;
        let current = self.current();
        // A digital pad has no R3.
        let is_chord = context.held.contains(Buttons::L2 | Buttons::R2) && !self.finder.is_typing();
        if is_chord && press.is_repeat {
            return Transition::Stay;
        }
        let press = if is_chord { Press { button: Buttons::R3, ..press } } else { press };
        match (self.finder.press(press, self.rows.len()), press.button, current) {
            (Found::Taken, ..) => {}
            (Found::Changed, ..) if self.finder.is_typing() => self.refresh(&state.game, None),
            (Found::Changed, ..) => self.reveal(&mut state.game),
            (_, Buttons::R3 | Buttons::CIRCLE, _) if self.only_on => {
                self.only_on = false;
                self.reveal(&mut state.game);
            }
            (_, Buttons::R3, _) => {
                self.only_on = true;
                self.refresh(&state.game, None);
            }
            (_, Buttons::CIRCLE, _) => {
                state.save(context.machine);
                return Transition::BACK;
            }
            (_, Buttons::START, _) => return Transition::push(Launching::new(state)),
            (_, Buttons::SELECT, _) => return Transition::push(OptionsScreen::default()),
            (_, Buttons::TRIANGLE, Some(node)) if node.entry.is_some() => {
                return Transition::push(DetailsScreen::new(node));
            }
            (_, Buttons::CROSS | Buttons::LEFT | Buttons::RIGHT, Some(node)) => {
                return self.act(press, node, state);
            }
            _ => self.finder.cursor.jump(press, self.rows.len(), |row| {
                self.rows[row].place().is_none_or(|at| state.game.entry(at).cheat().is_none())
            }),
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let game = &state.game;
        let count = self.rows.len();
        painter.heading(&game.profile.title, &self.subtitle(state), &self.finder.position(count));
        let empty = match self.only_on {
            true => "No cheat is on.",
            false => "No cheats yet. Add a list or a code with {SELECT}",
        };
        let row = |index: usize| self.row(game, self.rows[index]);
        if self.finder.draw(painter, count, empty, row) {
            let refusal = game.usage.as_ref().err().map(Note::warning);
            let note = refusal.or_else(|| cheat_row::note(game, self.current()?));
            let trouble = || {
                state.cards.trouble.map(|why| Note::plain(format!("Choices are not saved: {why}.")))
            };
            let right = meter(game, painter) - 16;
            painter.status(&note.or_else(trouble).unwrap_or_default(), right);
            self.hints(state, painter);
        }
    }

    fn is_home(&self) -> bool {
        true
    }
}
