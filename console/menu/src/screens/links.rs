//! Choosing by hand which lists make up the open game.

use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row};
use crate::input::Press;
use crate::library::Blobs;
use crate::state::State;
use crate::widgets::{Finder, Found, jump_to_letter, list_row};
use alloc::{format, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::Link;
use ps2cheat_game::ListId;
use ps2cheat_list::counted;

#[derive(Default)]
pub struct Links {
    finder: Finder,
    lists: Vec<ListId>,
}

fn linked(state: &State) -> Vec<ListId> {
    state.game.lists.iter().filter_map(|list| list.id).collect()
}

/// The lists beside the `linked` that have the most of the first words of `title`.
fn similar_lists(title: &str, linked: &[ListId], library: &mut Blobs) -> Vec<ListId> {
    const MOST_WORDS: usize = 3;
    let words = title.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '\'');
    let is_telling = |word: &&str| word.len() > 1 && !word.eq_ignore_ascii_case("the");
    let words = Vec::from_iter(words.filter(is_telling).take(MOST_WORDS));
    for count in (1..=words.len()).rev() {
        let mut found = library.search(&words[..count].join(" "));
        found.retain(|id| !linked.contains(id));
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

impl Screen for Links {
    /// The game's own lists come first, and then those with a similar title.
    fn show(&mut self, context: &mut Context) {
        let state = &mut *context.state;
        let linked = linked(state);
        let mut similar = Vec::new();
        if self.finder.search.is_empty() {
            similar = similar_lists(&state.game.profile.title, &linked, &mut state.library);
        }
        let mut others = state.library.search(&self.finder.search);
        self.lists = others.extract_if(.., |id| linked.contains(id)).collect();
        self.lists.extend(&similar);
        similar.sort_unstable();
        self.lists.extend(others.into_iter().filter(|id| similar.binary_search(id).is_err()));
        self.finder.cursor.index = 0;
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let count = self.lists.len();
        let current = self.lists.get(self.finder.cursor.index).copied();
        match (self.finder.press(press, count), press.button, current) {
            (Found::Taken, ..) => {}
            (Found::Changed, ..) => self.show(context),
            (_, Buttons::CIRCLE, _) => return Transition::ShowCheats,
            (_, Buttons::CROSS, Some(id)) => {
                let state = &mut *context.state;
                let link = if linked(state).contains(&id) { Link::Removed } else { Link::Added };
                if let Err(error) = state.link(id, link) {
                    state.notice = Some(Note::warning(format!("Not added: {error}.")));
                }
            }
            _ => {
                let list = |row: usize| self.lists.get(row).copied();
                jump_to_letter(&mut self.finder.cursor, press, count, &context.state.library, list);
            }
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let linked = linked(state);
        let finder = &self.finder;
        let count = self.lists.len();
        let subtitle = format!("{} in {}", counted(linked.len(), "list"), state.game.profile.title);
        painter.heading("Lists", &Note::plain(subtitle), &finder.position(count));
        let row = |index: usize| Row {
            mark: Mark::Check(linked.contains(&self.lists[index])),
            ..list_row(self.lists[index], &state.library)
        };
        if finder.draw(painter, count, "There are no lists.", row) {
            painter.status(&Note::plain("The lists that you tick are shown as one game."), RIGHT);
            painter.hints([
                &["{CROSS} Add or remove", "{SQUARE} Search", finder.back_hint("{CIRCLE} Done")],
                &["{L1}{R1} Page", "{L2}{R2} Letter"],
            ]);
        }
    }
}
