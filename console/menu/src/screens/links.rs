//! Choosing by hand which lists make up the open game.

use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row};
use crate::input::Press;
use crate::library::ListId;
use crate::save::Link;
use crate::state::State;
use crate::widgets::{Catalogue, Found};
use alloc::{format, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_blob::counted;

#[derive(Default)]
pub struct Links {
    catalogue: Catalogue,
}

fn linked(state: &State) -> Vec<ListId> {
    state.session.lists.iter().filter_map(|list| list.id).collect()
}

impl Screen for Links {
    /// The game's own lists come first.
    fn show(&mut self, context: &mut Context) {
        let linked = linked(context.state);
        self.catalogue.refresh(&mut context.state.library);
        let own: Vec<_> = self.catalogue.lists.extract_if(.., |id| linked.contains(id)).collect();
        self.catalogue.lists.splice(..0, own);
        self.catalogue.finder.cursor.index = 0;
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let count = self.catalogue.lists.len();
        let current = self.catalogue.lists.get(self.catalogue.finder.cursor.index).copied();
        match (self.catalogue.finder.press(press, count), press.button, current) {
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
            _ => self.catalogue.jump(press, 0, &context.state.library),
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let catalogue = &self.catalogue;
        let linked = linked(state);
        let finder = &catalogue.finder;
        let count = catalogue.lists.len();
        let subtitle =
            format!("{} in {}", counted(linked.len(), "list"), state.session.profile.title);
        painter.heading("Lists", &Note::plain(subtitle), &finder.position(count));
        let row = |index: usize| Row {
            mark: Mark::Check(linked.contains(&catalogue.lists[index])),
            ..catalogue.row(index, &state.library)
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
