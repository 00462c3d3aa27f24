//! Marking the cheats that the in-game menu is to have, where it has no room for all.

use super::in_game::preview;
use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row};
use crate::in_game::keys;
use crate::input::Press;
use crate::state::State;
use crate::widgets::{Finder, Found};
use alloc::{format, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::Game;
use ps2cheat_game::rows::{Node, rows};
use ps2cheat_handover::MenuContents;

#[derive(Default)]
pub struct Marking {
    finder: Finder,
    rows: Vec<Node>,
    /// By list and entry.
    keys: Vec<Vec<u32>>,
    contents: Option<MenuContents>,
}

/// The cheat of a row, or those under it.
fn cheats_of(node: Node, game: &Game) -> impl Iterator<Item = usize> {
    let list = &game.lists[node.list];
    let entries = node.entry.map_or(0..list.entries.len(), |entry| entry..list.members(entry).end);
    entries.filter(|&entry| list.entries[entry].cheat().is_some())
}

impl Marking {
    fn find_rows(&mut self, game: &Game) {
        self.rows = rows(game, &self.finder.search, false);
        self.rows.retain(|node| node.copy.is_none());
        self.finder.cursor.index = self.finder.cursor.index.min(self.rows.len().saturating_sub(1));
    }

    fn is_marked(&self, node: Node, game: &Game) -> bool {
        let marked = &game.profile.menu.marked;
        cheats_of(node, game)
            .any(|entry| marked.binary_search(&self.keys[node.list][entry]).is_ok())
    }

    fn toggle(&self, node: Node, game: &mut Game) {
        let was_marked = self.is_marked(node, game);
        let mut own =
            Vec::from_iter(cheats_of(node, game).map(|entry| self.keys[node.list][entry]));
        own.sort_unstable();
        let marked = &mut game.profile.menu.marked;
        if was_marked {
            marked.retain(|key| own.binary_search(key).is_err());
        } else {
            marked.extend(own);
            marked.sort_unstable();
        }
    }

    fn row<'a>(&self, node: Node, game: &'a Game) -> Row<'a> {
        let list = &game.lists[node.list].list;
        let entry = node.entry.map(|entry| &list.entries[entry]);
        let is_there =
            |&entry: &usize| self.contents.as_ref().is_some_and(|all| all.has(node.list, entry));
        let there = cheats_of(node, game).filter(is_there).count();
        let value = match entry.filter(|entry| entry.is_tickable()) {
            Some(_) if there == 0 => "Left out".into(),
            Some(_) => "Taken along".into(),
            None => format!("{there} of {} taken along", cheats_of(node, game).count()),
        };
        let title = entry.map_or(&list.identity.title, |entry| &entry.title);
        let row = Row::new(Mark::Check(self.is_marked(node, game)), title, value);
        Row { depth: entry.map_or(0, |entry| entry.depth), is_lit: there > 0, ..row }
    }
}

impl Screen for Marking {
    fn show(&mut self, context: &mut Context) {
        self.contents = preview(context).and_then(Result::ok);
        let game = &context.state.game;
        if self.keys.is_empty() {
            self.keys = game.lists.iter().map(|list| keys(list)).collect();
        }
        self.find_rows(game);
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let current = self.rows.get(self.finder.cursor.index).copied();
        let game = &mut context.state.game;
        match (self.finder.press(press, self.rows.len()), press.button, current) {
            (Found::Taken, ..) => {}
            (Found::Changed, ..) => {
                self.finder.cursor.index = 0;
                self.find_rows(game);
            }
            (_, Buttons::CIRCLE, _) => return Transition::BACK,
            (_, Buttons::CROSS, Some(node)) => {
                self.toggle(node, game);
                self.show(context);
            }
            (_, Buttons::LEFT | Buttons::RIGHT, Some(node)) => {
                let list = &mut game.lists[node.list];
                let is_closed = press.button == Buttons::LEFT;
                match node.entry {
                    Some(entry) => list.closed[entry] = is_closed,
                    None => list.is_closed = is_closed,
                }
                self.find_rows(game);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let game = &state.game;
        let count = self.rows.len();
        let subtitle = Note::plain(&game.profile.title);
        painter.heading("Cheats to take along", &subtitle, &self.finder.position(count));
        let row = |index: usize| self.row(self.rows[index], game);
        if self.finder.draw(painter, count, "There are no cheats.", row) {
            painter.status(
                &Note::plain("Those that are on go first, and then those that you mark."),
                RIGHT,
            );
            painter.hints([
                &["{CROSS} Mark", "{SQUARE} Search", self.finder.back_hint("{CIRCLE} Done")],
                &["{L1}{R1} Page", "{LEFT}{RIGHT} Close, open"],
            ]);
        }
    }
}
