//! Choosing a cheat's values, one parameter after another, and the list of a value map.

use super::number::NumberScreen;
use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row};
use crate::input::Press;
use crate::state::State;
use crate::widgets::{Finder, Found};
use alloc::{boxed::Box, format, vec::Vec};
use core::ops::Range;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::{EntryId, Game};
use ps2cheat_list::search::{FoundValue, Query, fold};
use ps2cheat_list::{Choice, Parameter, Pick, Values};

pub const TOO_LARGE: &str = "That value is too large for what this cheat writes.";

/// A choice in the making. Nothing changes until its last value is picked.
#[derive(Clone)]
pub struct Picking {
    place: EntryId,
    choice: Choice,
    /// The parameters that are asked for, and the one whose turn it is.
    asked: Range<usize>,
    turn: usize,
    /// Where in its list's choices the one that it changes is.
    replaces: Option<usize>,
}

impl Picking {
    /// Asks for every value of a cheat. Another copy starts from the values of the last.
    pub fn new(game: &Game, place: EntryId) -> Self {
        let list = &game.lists[place.list];
        let last = list.choices[list.chosen(place.entry)].last();
        let choice =
            last.map_or(list.default_choice(place.entry), |c| Choice { switch: None, ..c.clone() });
        Self { place, asked: 0..choice.picks.len(), turn: 0, choice, replaces: None }
    }

    /// As [`Self::new`], offering first the `value` that a search found. A cheat that is on keeps its switch.
    pub fn on(game: &Game, place: EntryId, value: FoundValue) -> Self {
        let list = &game.lists[place.list];
        let mut picking = match list.chosen(place.entry).next() {
            Some(choice) if !list.is_repeatable(place.entry) => {
                Self::again(game, place, choice, value.position)
            }
            _ => Self::new(game, place),
        };
        picking.choice.picks[value.position] = value.pick;
        picking
    }

    /// Asks anew for one value of a list's choice number `choice`.
    pub fn again(game: &Game, place: EntryId, choice: usize, turn: usize) -> Self {
        let replaces = Some(choice);
        let choice = game.lists[place.list].choices[choice].clone();
        Self { place, choice, asked: turn..turn + 1, turn, replaces }
    }

    /// The screen that asks for the next value, or `None` once the cheat is on.
    pub fn next(self, game: &mut Game) -> Option<Box<dyn Screen>> {
        if !self.asked.contains(&self.turn) {
            game.change(self.place.list, |list| match self.replaces {
                Some(choice) => list.choices[choice] = self.choice,
                None => list.add(self.choice),
            });
            return None;
        }
        Some(match self.parameter(game).values {
            Values::Range(range) => Box::new(NumberScreen::new(self, range)),
            Values::Map(_) => {
                Box::new(Map { picking: self, finder: Finder::default(), rows: Vec::new() })
            }
        })
    }

    pub fn parameter<'a>(&self, game: &'a Game) -> &'a Parameter {
        game.lists[self.place.list].parameters(self.place.entry)[self.turn]
    }

    pub fn pick(&self) -> Pick {
        self.choice.picks[self.turn]
    }

    /// The value that is on now, if this changes one.
    fn replaced(&self, game: &Game) -> Option<Pick> {
        Some(game.lists[self.place.list].choices[self.replaces?].picks[self.turn])
    }

    pub fn accept(&self, pick: Pick, state: &mut State) -> Transition {
        let game = &mut state.game;
        let mut picks = self.choice.picks[..self.turn].to_vec();
        picks.push(pick);
        if !game.lists[self.place.list].fits(self.place.entry, &picks) {
            state.notice = Some(Note::warning(TOO_LARGE));
            return Transition::Stay;
        }
        let mut next = Self { turn: self.turn + 1, ..self.clone() };
        next.choice.picks[self.turn] = pick;
        next.next(game).map_or(Transition::BACK, Transition::Replace)
    }

    /// Goes back to the value before, or gives up.
    pub fn retreat(&self, game: &mut Game) -> Transition {
        match self.turn > self.asked.start {
            true => Self { turn: self.turn - 1, ..self.clone() }
                .next(game)
                .map_or(Transition::BACK, Transition::Replace),
            false => Transition::BACK,
        }
    }

    pub fn heading(&self, game: &Game, corner: &str, painter: &mut Painter) {
        let name = &self.parameter(game).name;
        let subtitle = match self.asked.len() {
            1 => name.clone(),
            count => format!("{name}  ·  Step {} of {count}", self.turn + 1),
        };
        painter.heading(&game.entry(self.place).title, &Note::plain(subtitle), corner);
    }

    /// The values that are picked so far, or else the cheat's note.
    pub fn status(&self, game: &Game) -> Note {
        let earlier =
            Choice { picks: self.choice.picks[..self.turn].to_vec(), ..self.choice.clone() };
        Note::plain(match self.turn > self.asked.start {
            true => format!("So far: {}", game.lists[self.place.list].labels(&earlier)),
            false => game.entry(self.place).note.clone(),
        })
    }
}

struct Map {
    picking: Picking,
    finder: Finder,
    rows: Vec<Pick>,
}

impl Map {
    fn refresh(&mut self, game: &Game, near: Pick) {
        let parameter = self.picking.parameter(game);
        let mut query = Query::new(&self.finder.search);
        let picks = (0..=parameter.last_pick().0).map(Pick);
        self.rows = picks.filter(|&pick| query.matches(&parameter.label(pick))).collect();
        self.finder.cursor.index = self.rows.binary_search(&near).unwrap_or(0);
    }
}

impl Screen for Map {
    fn show(&mut self, context: &mut Context) {
        self.refresh(&context.state.game, self.picking.pick());
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let game = &mut context.state.game;
        let current = self.rows.get(self.finder.cursor.index).copied();
        match (self.finder.press(press, self.rows.len()), press.button, current) {
            (Found::Taken, ..) => {}
            (Found::Changed, ..) => {
                let kept = if self.finder.is_typing() { None } else { current };
                self.refresh(game, kept.unwrap_or_default());
            }
            (_, Buttons::CROSS, Some(pick)) => return self.picking.accept(pick, context.state),
            (_, Buttons::CIRCLE, _) => return self.picking.retreat(game),
            _ => {
                let parameter = self.picking.parameter(game);
                let letter = |row: usize| parameter.label(self.rows[row]).chars().next().map(fold);
                let starts = |row| row == 0 || letter(row - 1) != letter(row);
                self.finder.cursor.jump(press, self.rows.len(), starts);
            }
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let picking = &self.picking;
        let count = self.rows.len();
        let parameter = picking.parameter(&state.game);
        picking.heading(&state.game, &self.finder.position(count), painter);
        let row = |index: usize| {
            let pick = self.rows[index];
            let mark = Mark::Radio(Some(pick) == picking.replaced(&state.game));
            Row::new(mark, parameter.label(pick), format!("{:02X}", parameter.value(pick)))
        };
        if self.finder.draw(painter, count, "", row) {
            painter.status(&picking.status(&state.game), RIGHT);
            painter.hints([
                &["{CROSS} Choose", "{SQUARE} Search", self.finder.back_hint("{CIRCLE} Back")],
                &["{L1}{R1} Page", "{L2}{R2} Letter"],
            ]);
        }
    }
}
