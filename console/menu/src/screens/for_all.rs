//! The patches that every game gets.

use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row, atlas};
use crate::input::Press;
use crate::state::State;
use crate::widgets::Cursor;
use alloc::{format, string::String, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::{ForAll, PlayedOn};

/// One for each kind, and one for where games are played.
const ROWS: usize = ForAll::KINDS.len() + 1;

#[derive(Default)]
pub struct ForAllScreen {
    cursor: Cursor,
}

/// What the options say of it.
pub fn summary(state: &State) -> String {
    let kinds: Vec<_> = state.saved.for_all().kinds.iter().map(|kind| kind.title()).collect();
    if kinds.is_empty() { "Off".into() } else { kinds.join(", ") }
}

impl Screen for ForAllScreen {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        self.cursor.press(press, ROWS);
        let mut for_all = context.state.saved.for_all();
        match (press.button, ForAll::KINDS.get(self.cursor.index), for_all.played_on) {
            (Buttons::CIRCLE, ..) => return Transition::BACK,
            (Buttons::CROSS, Some(&kind), _) => for_all.set(kind, !for_all.kinds.contains(&kind)),
            (Buttons::CROSS, None, PlayedOn::Console) => for_all.played_on = PlayedOn::Pcsx2,
            (Buttons::CROSS, None, PlayedOn::Pcsx2) => for_all.played_on = PlayedOn::Console,
            _ => return Transition::Stay,
        }
        let State { saved, game, .. } = &mut *context.state;
        saved.remember(game);
        saved.for_all = Some(for_all);
        game.recall(saved);
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let for_all = state.saved.for_all();
        let subtitle =
            Note::plain("Each game gets its best patch. Untick it in a game to do without.");
        painter.heading("For all games", &subtitle, "");
        let row = |index: usize| match ForAll::KINDS.get(index) {
            Some(kind) => Row::new(Mark::Check(for_all.kinds.contains(kind)), kind.title(), ""),
            None => {
                Row::new(Mark::Icon(atlas::DISC), "Choose patches for", for_all.played_on.name())
            }
        };
        self.cursor.fill(painter, ROWS, row);
        let note = match ForAll::KINDS.get(self.cursor.index) {
            Some(&kind) if for_all.kinds.contains(&kind) => {
                format!("This game: {}.", state.game.describe_patch(kind))
            }
            Some(_) => "It covers games that you add later, too.".into(),
            None => "A PS2 gets no patch that needs an overclock.".into(),
        };
        painter.status(&Note::plain(note), RIGHT);
        painter.hints([&["{CROSS} Choose", "{CIRCLE} Back"], &[]]);
    }
}
