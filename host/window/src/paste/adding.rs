//! The dialog that adds pasted codes to a game.

use super::codes::Codes;
use crate::games::{GameFinder, Games};
use crate::jobs::loading::{GameRow, OpenRow};
use crate::jobs::paste::PASTED;
use crate::settings::Added;
use crate::shell::Shell;
use crate::widgets::{dialog, field, room_in_dialog};
use eframe::egui::{Button, Context, Ui, vec2};
use ps2cheat_compiler::export::text;
use ps2cheat_engine::Hook;
use ps2cheat_files::Tone;
use ps2cheat_game::{Game, Profile};
use ps2cheat_list::{Identity, counted};

pub struct Adding {
    addition: Addition,
    catalogue: GameFinder,
    /// The game that the codes name themselves, or that the user types.
    other: GameRow,
}

/// All the pasted cheats with their value maps, and what is ticked among them.
#[derive(Clone)]
struct Addition(Game);

impl Adding {
    pub fn new(codes: &Codes) -> Self {
        let game = &codes.cheats.game;
        let Identity { title, serial, checksum, .. } = game.lists[0].identity.clone();
        let other = GameRow {
            title: if title == PASTED { String::new() } else { title },
            serial: serial.map(|serial| serial.to_string()).unwrap_or_default(),
            checksum,
            ..GameRow::default()
        };
        let mut catalogue = GameFinder::default();
        catalogue.finder.wants_focus = true;
        Self { addition: Addition(game.clone()), catalogue, other }
    }

    /// False once it is closed.
    pub fn show(&mut self, context: &Context, games: &mut Games, shell: &mut Shell) -> bool {
        dialog(context, "Which game are they for?", 460.0, |ui| {
            let mut is_open = games.rows.is_empty() || !self.show_games(ui, games, shell);
            ui.horizontal(|ui| {
                // With discs, only lists for those are shown.
                if games.rows.iter().all(|row| row.image.is_none()) {
                    is_open &= !self.show_other(ui, games, shell);
                }
                is_open &= !ui.button("Cancel").clicked();
            });
            is_open
        })
    }

    /// Returns whether one is chosen.
    fn show_games(&mut self, ui: &mut Ui, games: &Games, shell: &mut Shell) -> bool {
        let size = vec2(ui.available_width(), room_in_dialog(ui, 180.0));
        let shown =
            ui.allocate_ui(size, |ui| self.catalogue.show(ui, &games.rows, &games.tally.ticks));
        let Some(chosen) = shown.inner else { return false };
        let addition = self.addition.clone();
        let job = OpenRow { sources: shell.settings.sources.clone(), row: chosen.row };
        shell.ask("Adding the codes", job, |app, (row, game)| {
            // A game that has no serial is known by its master codes.
            let hooks =
                if row.serial.is_empty() { game.into_game().identity.hooks } else { Vec::new() };
            addition.add_to(row, &hooks, &mut app.games, &mut app.shell);
        });
        true
    }

    /// Returns whether they are added to it.
    fn show_other(&mut self, ui: &mut Ui, games: &mut Games, shell: &mut Shell) -> bool {
        field(ui, "Another game", &mut self.other.title, "Another game's title", 230.0);
        let row = GameRow { title: self.other.title.trim().into(), ..self.other.clone() };
        let is_clicked =
            ui.add_enabled(!row.title.is_empty(), Button::new("Add to that")).clicked();
        if is_clicked {
            self.addition.clone().add_to(row, &[], games, shell);
        }
        is_clicked
    }
}

impl Addition {
    /// Makes it one more list of `row`, whose master codes are `hooks`.
    fn add_to(self, row: GameRow, hooks: &[Hook], games: &mut Games, shell: &mut Shell) {
        let mut text = String::new();
        let mut titles = Vec::new();
        let Self(mut game) = self;
        for list in game.lists.iter_mut().filter(|list| !list.entries.is_empty()) {
            let hooks = if hooks.is_empty() { &list.identity.hooks } else { hooks }.into();
            list.list.identity = Identity { hooks, ..row.identity() };
            text::write(&mut text, list);
            titles.extend(list.cheats().map(|(entry, _)| list.entries[entry].title.clone()));
        }
        let summary = format!("{}: {}", row.title, titles.join(", "));
        let added = &mut shell.settings.sources.added;
        added.retain(|earlier| earlier.text != text);
        added.push(Added { summary, text });
        let choices = game.snapshot().choices;
        shell
            .settings
            .choices
            .0
            .add_choices(Profile { choices, ..Profile::blank(&row.identity()) });
        shell.clear_messages();
        let count = counted(titles.len(), "cheat");
        shell.tell(Tone::Report, &format!("added {count} to {}, under “My games”", row.title));
        games.wanted = Some(row);
        games.reload(shell);
    }
}
