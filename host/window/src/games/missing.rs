//! The ticks whose cheats are in none of the games that are shown.

use crate::settings::Choices;
use crate::widgets::{dialog, line, room_in_dialog};
use eframe::egui::{Context, ScrollArea};
use ps2cheat_game::Saved;

const EXPLANATION: &str = "These cheats were ticked, but are in none of the lists for the games that are shown. \
    They are not written anywhere. They come back when their lists or discs do.";

pub fn count(missing: &Choices) -> usize {
    missing.0.games.iter().map(|game| game.choices.len()).sum()
}

/// Shows the `missing` ones of `choices`. False once it is closed.
pub fn show(context: &Context, missing: &Choices, choices: &mut Choices) -> bool {
    dialog(context, "Missing cheats", 560.0, |ui| {
        ui.label(EXPLANATION);
        let area = ScrollArea::vertical().max_height(room_in_dialog(ui, 200.0));
        area.auto_shrink([false, true]).show(ui, |ui| {
            for game in &missing.0.games {
                for choice in &game.choices {
                    line(ui, format!("{}: {}", game.title, choice.name()));
                }
            }
        });
        let buttons =
            ui.horizontal(|ui| (ui.button("Close").clicked(), ui.button("Forget them").clicked()));
        let (is_closed, forgets) = buttons.inner;
        if forgets {
            choices.0.follow_changes(&missing.0, &Saved::default());
        }
        !is_closed && !forgets
    })
}
