//! A game whose cheats are shown, and whose ticks are remembered.

use crate::cheats::{CheatTable, profile_of, remember, session};
use crate::jobs::Carried;
use crate::jobs::shelf::GameRow;
use crate::settings::Choices;
use crate::widgets::line;
use eframe::egui::{RichText, Ui};
use ps2cheat_list::{CheatList, counted};
use ps2cheat_menu::save::Profile;

pub struct OpenGame {
    pub row: GameRow,
    pub cheats: CheatTable,
    /// What was remembered of it when it was last drawn.
    remembered: Profile,
}

impl OpenGame {
    pub fn new(row: GameRow, lists: Vec<Carried>, choices: &Choices) -> Self {
        Self::of_lists(row, lists.into_iter().map(|Carried(list)| list).collect(), choices)
    }

    fn of_lists(row: GameRow, lists: Vec<CheatList>, choices: &Choices) -> Self {
        let remembered = profile_of(&row, choices);
        Self {
            cheats: CheatTable::new(session(remembered.clone(), lists, row.proven)),
            row,
            remembered,
        }
    }

    /// Takes over what another tab has ticked. Returns whether that was anything.
    pub fn catch_up(&mut self, choices: &Choices) -> bool {
        let is_behind = profile_of(&self.row, choices) != self.remembered;
        if is_behind {
            let lists = self.cheats.session.lists.iter().take(self.row.lists.len());
            *self = Self::of_lists(
                self.row.clone(),
                lists.map(|list| list.list.clone()).collect(),
                choices,
            );
        }
        is_behind
    }

    /// Returns whether what is ticked has changed.
    pub fn show(&mut self, ui: &mut Ui, choices: &mut Choices) -> bool {
        let was_behind = self.catch_up(choices);
        line(ui, RichText::new(&self.row.title).heading());
        ui.weak(findings(&self.row));
        let is_changed = self.cheats.show(ui, true);
        if is_changed {
            remember(self.cheats.session.snapshot(), choices);
            self.remembered = profile_of(&self.row, choices);
        }
        is_changed || was_behind
    }
}

/// What was found for a game.
fn findings(row: &GameRow) -> String {
    let mut parts = Vec::from_iter((!row.serial.is_empty()).then(|| row.serial.clone()));
    parts.push(match (row.cheats, &row.proofs[..]) {
        (0, _) => "No list is known to be for this disc".into(),
        (count, []) => counted(count, "cheat").to_string(),
        (count, proofs) => {
            format!("{}, known to fit by {}", counted(count, "cheat"), proofs.join(", "))
        }
    });
    if row.unproven_cheats > 0 {
        parts.push(format!("{} unproven", row.unproven_cheats));
    }
    if row.of_other_revisions > 0 {
        parts.push(format!(
            "{} for other revisions of the disc are left out",
            row.of_other_revisions
        ));
    }
    parts.join("  ·  ")
}
