//! Turning the in-game menu on, and seeing what it will hold.

use super::combination::{Combination, Switched};
use super::marking::Marking;
use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row, atlas};
use crate::in_game::{arm, describe};
use crate::input::Press;
use crate::preparing::room;
use crate::state::State;
use crate::widgets::Cursor;
use alloc::{format, string::String};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_handover::{MenuContents, NoMenu, Route};

const THIS_GAME: usize = 0;
const ALL_GAMES: usize = 1;
const COMBINATION: usize = 2;
const TAKE_ALONG: usize = 3;
const COUNT: usize = 4;

#[derive(Default)]
pub struct InGame {
    cursor: Cursor,
    menu: Option<Result<MenuContents, NoMenu>>,
}

/// What the open game's menu would hold if it were started alone, unless it is to have none.
pub fn preview(context: &mut Context) -> Option<Result<MenuContents, NoMenu>> {
    let state = &*context.state;
    if !state.saved.has_menu(&state.game.profile) {
        return None;
    }
    match arm(&state.game, state, Route::Loader(state.game.profile.serial)) {
        Ok(game) => game.menu_alone(room(context.machine)),
        Err(_) => Some(Err(NoMenu::NoRoom)),
    }
}

/// What the options say of it.
pub fn summary(state: &State) -> &'static str {
    match (state.saved.has_menu(&state.game.profile), state.saved.has_menus()) {
        (true, true) => "On for all games",
        (true, false) => "On",
        (false, _) => "Off",
    }
}

impl Screen for InGame {
    fn show(&mut self, context: &mut Context) {
        self.menu = preview(context);
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        self.cursor.press(press, COUNT);
        let State { saved, game, .. } = &mut *context.state;
        match (press.button, self.cursor.index) {
            (Buttons::CIRCLE, _) => return Transition::BACK,
            (Buttons::CROSS, THIS_GAME) => {
                let is_on = !saved.has_menu(&game.profile);
                game.profile.menu.is_on = (is_on != saved.has_menus()).then_some(is_on);
            }
            (Buttons::CROSS, ALL_GAMES) => {
                saved.has_menus = Some(!saved.has_menus());
                game.profile.menu.is_on = None;
            }
            (Buttons::CROSS, COMBINATION) => {
                return Transition::push(Combination::new(Switched::Menu));
            }
            (Buttons::CROSS, _) if self.menu.is_some() => {
                return Transition::push(Marking::default());
            }
            _ => return Transition::Stay,
        }
        self.show(context);
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let profile = &state.game.profile;
        painter.heading("In-game menu", &Note::plain(&profile.title), "");
        let row = |index: usize| match index {
            THIS_GAME => Row::new(Mark::Check(state.saved.has_menu(profile)), "For this game", ""),
            ALL_GAMES => Row::new(Mark::Check(state.saved.has_menus()), "For all games", ""),
            COMBINATION => Row::new(
                Mark::Icon(atlas::POWER),
                "Opens with",
                Combination::spell(profile.menu.buttons),
            ),
            _ => {
                let count = match &self.menu {
                    Some(Ok(contents)) => format!("{} of {}", contents.cheats, contents.of),
                    _ => String::new(),
                };
                Row::new(Mark::Icon(atlas::SLIDERS), "Cheats to take along", count)
            }
        };
        self.cursor.fill(painter, COUNT, row);
        let note = match &self.menu {
            None if self.cursor.index == TAKE_ALONG => Note::plain("Turn the menu on first."),
            None => {
                Note::plain("It pauses the game to change cheats. Some games may not like that.")
            }
            Some(menu) if menu.as_ref().is_ok_and(MenuContents::is_whole) => {
                Note::plain(format!("It {}.", describe(menu)))
            }
            Some(menu) => Note::warning(format!("It {}.", describe(menu))),
        };
        painter.status(&note, RIGHT);
        painter.hints([&["{CROSS} Choose", "{CIRCLE} Back"], &[]]);
    }
}
