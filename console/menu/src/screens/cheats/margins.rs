//! What stands above and below the list of cheats.

use super::CheatsScreen;
use crate::draw::{Mark, Note, Painter};
use crate::screens::cheat_row;
use crate::screens::launch::play_hint;
use crate::state::State;
use alloc::{format, string::String, vec::Vec};
use ps2cheat_game::Game;
use ps2cheat_game::Start;
use ps2cheat_game::rows::Node;

impl CheatsScreen {
    pub(super) fn subtitle(&self, state: &State) -> Note {
        let game = &state.game;
        let mut misfits =
            game.lists.iter().filter(|list| !list.entries.is_empty()).map(|l| l.misfit());
        if let Some(Some(misfit)) = misfits.next()
            && misfits.all(|m| m.is_some())
            && state.start() == Start::Disc
        {
            return Note::warning(misfit);
        }
        let serial = game.profile.serial;
        let parts = [
            serial.map(|serial| format!("{serial}")),
            state
                .disc
                .as_ref()
                .filter(|d| serial.is_some() && d.known.serial == serial)
                .map(|_| "In the drive".into()),
            Some(format!("{} on", game.count_on())),
            self.only_on.then(|| "Showing only these".into()),
        ];
        Note::plain(parts.into_iter().flatten().collect::<Vec<String>>().join("  ·  "))
    }

    /// Whether cross on a row opens a list of values, whether or not the row is on.
    fn opens(&self, game: &Game, node: Node) -> bool {
        let values = node.entry.and_then(|at| game.lists[node.list].any_number_of(at));
        values.is_some() || self.found_value(node).is_some()
    }

    pub(super) fn hints(&self, state: &State, painter: &mut Painter) {
        let row = self.current().map(|node| (node, cheat_row::row(&state.game, node, false)));
        let place = self.current().and_then(Node::place);
        let cross = match row.as_ref().map(|(node, row)| (node.copy, row.mark)) {
            None | Some((_, Mark::Label)) => "",
            _ if place.is_some_and(|at| state.game.entry(at).item.goes_on_together()) => {
                "{CROSS} Switch all"
            }
            Some((_, Mark::Group(_))) if self.is_filtered() => "",
            Some((_, Mark::Group(true))) => "{CROSS} Close",
            Some((_, Mark::Group(false))) => "{CROSS} Open",
            Some((_, Mark::Unusable)) => "{CROSS} Why?",
            Some((None, _)) if self.current().is_some_and(|node| self.opens(&state.game, node)) => {
                "{CROSS} Choose"
            }
            Some((_, Mark::Icon(_))) => "{CROSS} Add",
            Some((Some(_), _)) => "{CROSS} Remove",
            Some(_) => "{CROSS} Switch",
        };
        let back = self.finder.back_hint(if self.only_on {
            "{CIRCLE} Show all"
        } else {
            "{CIRCLE} Games"
        });
        let details = self.current().and_then(Node::place).map_or("", |_| "{TRIANGLE} Details");
        let view = if self.only_on { "{R3} All cheats" } else { "{R3} Only on" };
        painter.hints([
            &[cross, details, "{SQUARE} Search", back, &play_hint(state)],
            &["{L1}{R1} Page", "{L2}{R2} Section", view, "{SELECT} Options"],
        ]);
    }
}
