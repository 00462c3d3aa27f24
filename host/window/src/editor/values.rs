//! Searching a long value map of an editor.

use crate::theme;
use crate::widgets::{SearchField, dialog, line, room_in_dialog};
use eframe::egui::{Context, vec2};
use ps2cheat_list::search::Query;
use ps2cheat_stat::PrintedNumber;
use ps2cheat_stat::editor::{Editor, EditorStat};

/// A map with more values is searched, and not shown as a menu.
pub const LONGEST_MENU: usize = 12;

pub struct ValuePicker {
    /// The stat's place in the editor.
    pub stat: usize,
    finder: SearchField,
}

/// The answer that means `value`. Where a label repeats, only the number tells which is meant.
pub fn answer_for(editor: &Editor, stat: &EditorStat, value: f64, label: &str) -> String {
    if editor.value(stat, label) == Ok(value) { label.into() } else { value.to_string() }
}

impl ValuePicker {
    pub fn new(stat: usize) -> Self {
        Self { stat, finder: SearchField::focused() }
    }

    /// Puts a value that is picked into `answer`. False once it is closed.
    pub fn show(&mut self, context: &Context, editor: &Editor, answer: &mut String) -> bool {
        let stat = &editor.stats[self.stat];
        let mut query = Query::new(&self.finder.text);
        let mut found = editor.choices(stat);
        found.retain(|&(value, label)| query.matches(&format!("{label} {}", PrintedNumber(value))));
        dialog(context, &stat.name, 440.0, |ui| {
            let typing = self.finder.show_field(ui, "Search the values", found.len());
            if typing.is_changed {
                self.finder.move_to(0);
            }
            let room = vec2(ui.available_width(), room_in_dialog(ui, 200.0));
            let rows = ui.allocate_ui(room, |ui| {
                self.finder.show_rows(ui, found.len(), theme::ROW, |ui, row| {
                    line(ui, found[row].1);
                })
            });
            let picked = rows.inner.or(typing.is_entered.then_some(self.finder.cursor));
            if let Some(&(value, label)) = picked.and_then(|row| found.get(row)) {
                *answer = answer_for(editor, stat, value, label);
                return false;
            }
            !ui.button("Cancel").clicked()
        })
    }
}
