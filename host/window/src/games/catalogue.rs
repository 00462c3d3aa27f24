//! The list of games.

use crate::jobs::loading::GameRow;
use crate::widgets::{SearchField, line};
use eframe::egui::{RichText, Ui};
use ps2cheat_list::counted;
use ps2cheat_list::search::{Query, append_folded};
use std::collections::HashSet;

const ROW: f32 = 40.0;

#[derive(Default)]
pub struct GameFinder {
    pub finder: SearchField,
    /// Each game's titles and serial, as they are searched.
    names: Vec<Vec<u8>>,
    serials_with_revisions: HashSet<String>,
    shown: Vec<usize>,
}

/// A game that the user has asked for.
pub struct ClickedRow {
    pub row: usize,
    pub is_by_key: bool,
}

impl GameFinder {
    pub fn take_rows(&mut self, rows: &[GameRow]) {
        let name = |row: &GameRow| {
            let mut name = Vec::new();
            append_folded(&mut name, &row.searched);
            name
        };
        self.names = rows.iter().map(name).collect();
        let mut seen = HashSet::new();
        let repeated =
            rows.iter().filter(|row| !row.serial.is_empty() && !seen.insert(&row.serial));
        self.serials_with_revisions = repeated.map(|row| row.serial.clone()).collect();
        self.search();
    }

    /// Puts the cursor on a game, if that is shown.
    pub fn move_to(&mut self, row: usize) {
        if let Ok(place) = self.shown.binary_search(&row) {
            self.finder.move_to(place);
        }
    }

    fn search(&mut self) {
        let query = Query::new(&self.finder.text);
        self.shown = (0..self.names.len()).filter(|&row| query.is_in(&self.names[row])).collect();
        self.finder.move_to(0);
    }

    /// `ticks` says how many cheats are ticked in each of `rows`.
    pub fn show(&mut self, ui: &mut Ui, rows: &[GameRow], ticks: &[usize]) -> Option<ClickedRow> {
        let typing = self.finder.show_field(ui, "Search games", self.shown.len());
        // Another tab may have had the lists read again.
        if self.names.len() != rows.len() {
            self.take_rows(rows);
        }
        if typing.is_changed {
            self.search();
        }
        if self.shown.is_empty() {
            ui.weak("No game matches.");
        }
        let clicked = self.finder.show_rows(ui, self.shown.len(), ROW, |ui, place| {
            let row = &rows[self.shown[place]];
            ui.vertical(|ui| {
                ui.add_space(3.0);
                let title = RichText::new(&row.title);
                line(ui, if row.cheats + row.unproven_cheats == 0 { title.weak() } else { title });
                let has_revisions = self.serials_with_revisions.contains(&row.serial);
                let ticked = ticks.get(self.shown[place]).copied().unwrap_or_default();
                line(ui, RichText::new(summary(row, ticked, has_revisions)).small().weak());
            });
        });
        let place = clicked.or(typing.is_entered.then_some(self.finder.cursor))?;
        Some(ClickedRow { row: *self.shown.get(place)?, is_by_key: typing.is_entered })
    }
}

fn summary(row: &GameRow, ticked: usize, has_revisions: bool) -> String {
    let mut parts = Vec::new();
    if ticked > 0 {
        parts.push(format!("{ticked} ticked"));
    }
    if !row.serial.is_empty() {
        parts.push(row.serial.clone());
    }
    parts.extend(row.checksum.filter(|_| has_revisions).map(|crc| format!("CRC {crc:08X}")));
    if row.cheats > 0 || row.unproven_cheats == 0 {
        parts.push(counted(row.cheats, "cheat").to_string());
    }
    if row.unproven_cheats > 0 {
        parts.push(format!("{} unproven", row.unproven_cheats));
    }
    parts.join(" · ")
}
