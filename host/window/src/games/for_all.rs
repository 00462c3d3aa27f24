//! The patches that every game gets, and what each has got.

use crate::jobs::loading::GameRow;
use crate::jobs::tally::Tally;
use crate::settings::Choices;
use crate::widgets::{dialog, line, room_in_dialog};
use eframe::egui::{Context, RichText, ScrollArea, Ui};
use ps2cheat_game::{ForAll, PlayedOn};
use ps2cheat_list::counted;

const ROW: f32 = 20.0;

/// Shows the setting. Returns whether the table of patches is asked for.
pub fn show_setting(ui: &mut Ui, choices: &mut Choices) -> bool {
    let before = choices.0.for_all();
    let mut for_all = before.clone();
    let mut wants_table = false;
    ui.horizontal_wrapped(|ui| {
        ui.label("For all games:");
        for kind in ForAll::KINDS {
            let mut is_on = for_all.kinds.contains(&kind);
            let hint = "Each game gets its best patch, also those that you add later. Untick it in a game to do without.";
            ui.checkbox(&mut is_on, kind.title()).on_hover_text(hint);
            for_all.set(kind, is_on);
        }
        if !for_all.kinds.is_empty() {
            for place in [PlayedOn::Console, PlayedOn::Pcsx2] {
                ui.radio_value(&mut for_all.played_on, place, format!("For {}", place.name()));
            }
            wants_table = ui.button("What each game gets").clicked();
        }
    });
    if for_all != before {
        choices.0.for_all = Some(for_all);
    }
    wants_table
}

/// False once it is closed.
pub fn show_table(context: &Context, rows: &[GameRow], tally: &Tally) -> bool {
    dialog(context, "Patches for all games", 860.0, |ui| {
        let kinds = tally.choices.0.for_all().kinds;
        // They are empty while they are counted.
        let games = if tally.patches.iter().all(|own| own.len() == kinds.len()) {
            &tally.patches[..]
        } else {
            &[]
        };
        for (place, kind) in kinds.iter().enumerate() {
            let count = games.iter().filter(|own| own[place].0).count();
            ui.label(format!("{}: {count} of {}", kind.title(), counted(games.len(), "game")));
        }
        ui.separator();
        ui.columns(1 + kinds.len(), |columns| {
            let titles = ["Game"].into_iter().chain(kinds.iter().map(|kind| kind.title()));
            for (column, title) in columns.iter_mut().zip(titles) {
                column.strong(title);
            }
        });
        let area =
            ScrollArea::vertical().max_height(room_in_dialog(ui, 260.0)).auto_shrink([false, true]);
        area.show_rows(ui, ROW, games.len(), |ui, shown| {
            for (row, patches) in rows.iter().zip(games).take(shown.end).skip(shown.start) {
                ui.columns(1 + patches.len(), |columns| {
                    columns[0].set_min_height(ROW);
                    line(&mut columns[0], format!("{}  {}", row.title, row.serial));
                    for (column, (is_on, text)) in columns[1..].iter_mut().zip(patches) {
                        line(
                            column,
                            if *is_on { RichText::new(text) } else { RichText::new(text).weak() },
                        );
                    }
                });
            }
        });
        !ui.button("Close").clicked()
    })
}
