//! A game whose cheats are shown, and whose ticks are remembered.

use crate::cheats::CheatTable;
use crate::jobs::CarriedGame;
use crate::jobs::loading::GameRow;
use crate::settings::Choices;
use crate::widgets::line;
use eframe::egui::{RichText, Ui};
use ps2cheat_game::Profile;
use ps2cheat_list::counted;

pub struct OpenGame {
    pub row: GameRow,
    pub cheats: CheatTable,
    /// How any of its lists differ from its disc.
    misfits: Vec<String>,
    /// The choices that its ticks agree with.
    seen: Choices,
}

impl OpenGame {
    pub fn new(row: GameRow, game: CarriedGame, choices: &Choices) -> Self {
        let misfits = game.misfits.clone();
        let mut cheats = CheatTable::new(game.into_game());
        cheats.recall(&choices.0);
        Self { row, cheats, misfits, seen: choices.clone() }
    }

    /// Takes over what has been ticked elsewhere. Returns whether that was anything.
    pub fn catch_up(&mut self, choices: &Choices) -> bool {
        if self.seen == *choices {
            return false;
        }
        self.seen = choices.clone();
        self.cheats.recall(&choices.0)
    }

    /// Returns whether what is ticked has changed.
    pub fn show(&mut self, ui: &mut Ui, choices: &mut Choices) -> bool {
        let was_behind = self.catch_up(choices);
        line(ui, RichText::new(&self.row.title).heading());
        ui.weak(findings(&self.row));
        for misfit in &self.misfits {
            line(ui, RichText::new(misfit).color(ui.visuals().warn_fg_color));
        }
        let is_changed = self.cheats.show(ui, true);
        if is_changed {
            choices.0.remember(&mut self.cheats.game);
            choices.0.games.retain(Profile::has_choices);
            self.seen = choices.clone();
        }
        is_changed || was_behind
    }
}

/// What was found for a game.
fn findings(row: &GameRow) -> String {
    let mut parts = Vec::from_iter((!row.serial.is_empty()).then(|| row.serial.clone()));
    parts.extend(row.checksum.map(|crc| format!("CRC {crc:08X}")));
    parts.push(match (row.cheats, &row.proofs[..]) {
        (0, _) => "No list matches this disc".into(),
        (count, []) => counted(count, "cheat").to_string(),
        (count, proofs) => {
            format!("{}, matched by {}", counted(count, "cheat"), proofs.join(", "))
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
