//! One game's cheats, to search and tick.

mod details;
mod picker;
mod row;

use crate::theme;
use crate::widgets::{SearchField, shortcut};
use eframe::egui::{Align, Frame, Key, Layout, Panel, Ui, vec2};
use picker::Picker;
use ps2cheat_game::rows::{FoundValues, Node, rows_and_values};
use ps2cheat_game::{EntryId, Game, Saved};
use ps2cheat_list::search::Query;
use row::RowAction;

pub struct CheatTable {
    pub game: Game,
    pub finder: SearchField,
    shows_only_ticked: bool,
    rows: Vec<Node>,
    found: FoundValues,
    picker: Option<Picker>,
}

impl CheatTable {
    pub fn new(game: Game) -> Self {
        let (rows, found) = rows_and_values(&game, "", false);
        Self {
            game,
            finder: SearchField::default(),
            shows_only_ticked: false,
            rows,
            found,
            picker: None,
        }
    }

    /// Takes its ticks from `saved`. Returns whether they have changed.
    pub fn recall(&mut self, saved: &Saved) -> bool {
        let ticks =
            |game: &Game| Vec::from_iter(game.lists.iter().map(|list| list.choices.clone()));
        let before = ticks(&self.game);
        self.game.recall(saved);
        let is_changed = ticks(&self.game) != before;
        if is_changed {
            self.picker = None;
            self.refresh();
        }
        is_changed
    }

    fn refresh(&mut self) {
        (self.rows, self.found) =
            rows_and_values(&self.game, &self.finder.text, self.shows_only_ticked);
    }

    /// Fills `ui`. Returns whether what is ticked has changed.
    pub fn show(&mut self, ui: &mut Ui, has_details: bool) -> bool {
        let mut action = self.show_search(ui).then_some((self.finder.cursor, RowAction::Enter));
        if has_details {
            let height = (ui.available_height() / 4.0).min(130.0);
            let panel = Panel::bottom("details").resizable(false).exact_size(height);
            panel.frame(Frame::NONE.inner_margin(vec2(0.0, 4.0))).show(ui, |ui| {
                details::show(ui, &self.game, self.rows.get(self.finder.cursor).copied());
            });
        }
        let is_filtered = self.shows_only_ticked || Query::new(&self.finder.text).all() != 0;
        if self.rows.is_empty() {
            ui.weak(if is_filtered { "No cheat matches." } else { "There are no cheats." });
        }
        self.finder.show_rows(ui, self.rows.len(), theme::ROW, |ui, index| {
            if let Some(wanted) =
                row::show(ui, &self.game, self.rows[index], &self.found, is_filtered)
            {
                action = Some((index, wanted));
            }
        });
        let mut is_changed = false;
        if let Some((index, action)) = action
            && let Some(&node) = self.rows.get(index)
        {
            self.finder.cursor = index;
            is_changed = self.act(node, action);
            self.refresh();
            ui.ctx().request_repaint();
        } else if let Some(picker) = &mut self.picker {
            let step = picker.show(ui.ctx(), &mut self.game);
            is_changed = step.is_changed;
            if !step.is_open {
                self.picker = None;
                self.finder.wants_focus = true;
            }
            if is_changed {
                self.refresh();
            }
        }
        is_changed
    }

    /// Returns whether Enter is pressed.
    fn show_search(&mut self, ui: &mut Ui) -> bool {
        self.finder.wants_focus |= shortcut(ui, Key::F);
        let mut is_entered = false;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let ticked = format!("Only ticked ({})", self.game.count_on());
                let is_toggled = ui.checkbox(&mut self.shows_only_ticked, ticked).changed();
                let typing =
                    self.finder.show_field(ui, "Search cheats and values", self.rows.len());
                if is_toggled || typing.is_changed {
                    self.refresh();
                    let is_cheat = |id| self.game.entry(id).is_tickable();
                    let first =
                        self.rows.iter().position(|node| node.place().is_some_and(is_cheat));
                    self.finder.move_to(first.unwrap_or(0));
                }
                is_entered = typing.is_entered;
            });
        });
        is_entered
    }

    /// Returns whether what is ticked has changed.
    fn act(&mut self, node: Node, action: RowAction) -> bool {
        let list = &mut self.game.lists[node.list];
        let Some(id @ EntryId { entry, .. }) = node.place() else {
            list.is_closed = !list.is_closed;
            return false;
        };
        let item = &list.entries[entry];
        let Some(cheat) = item.cheat() else {
            if action == RowAction::Open || !item.item.goes_on_together() {
                list.closed[entry] = !list.closed[entry];
                return false;
            }
            self.game.change(node.list, |list| list.toggle_group(entry));
            return true;
        };
        if cheat.fault.is_some() {
            return false;
        }
        let all = list.chosen(entry);
        let places = node.copy.map_or(all.clone(), |copy| all.start + copy..all.start + copy + 1);
        if !cheat.references.is_empty() && (action != RowAction::Tick || places.is_empty()) {
            // The row of a cheat that can be on several times adds another.
            let is_new = places.is_empty() || list.is_repeatable(entry) && node.copy.is_none();
            let place = (!is_new).then_some(places.start);
            self.picker = Some(Picker::new(list, id, place, self.found.of(id)));
            return false;
        }
        self.game.change(node.list, |list| {
            if places.is_empty() {
                let choice = list.default_choice(entry);
                list.add(choice);
            } else {
                list.remove(places);
            }
        });
        true
    }
}
