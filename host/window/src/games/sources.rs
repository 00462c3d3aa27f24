//! Adding and removing the lists and the games.

use super::{Dialog, Games};
use crate::App;
use crate::platform::{IS_WEB, WantedFiles};
use crate::settings::typed_path;
use crate::shell::Shell;
use crate::widgets::{PathField, dialog, field, is_entered, line, room_in_dialog, shortcut};
use eframe::egui::{Align, Context, Key, Layout, ScrollArea, Ui};
use std::path::PathBuf;

const STEPS: [&str; 3] = [
    "1. Add cheat lists: text files, OPL's .cht, PCSX2's .pnach, Cheat Device's or CodeBreaker's files, or \
     whole ZIPs and folders of them.",
    "2. Add the folder with your disc images, to see only the lists that fit them. You may skip this.",
    "3. Tick cheats and pick their values. Then make a menu for your PS2, or files for OPL or PCSX2.",
];

fn add_lists(wanted: WantedFiles, shell: &mut Shell) {
    shell.pick(wanted, |app, lists| app.games.add(lists, Vec::new(), &mut app.shell));
}

fn add_games(wanted: WantedFiles, shell: &mut Shell) {
    shell.pick(wanted, |app, games| app.games.add(Vec::new(), games, &mut app.shell));
}

impl Games {
    pub(super) fn show_welcome(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.set_max_width(ui.available_width().min(620.0));
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.add_space(12.0);
        ui.heading("Pick cheats for your PS2 games");
        for step in STEPS {
            ui.label(step);
        }
        ui.horizontal(|ui| self.show_source_buttons(ui, shell));
        ui.weak("You can also drop files and folders here. A single code from a forum goes under “Paste a code”.");
        if IS_WEB {
            ui.weak("Your files stay on this computer: the page sends nothing anywhere.");
        }
        if !shell.settings.sources.games.is_empty() {
            ui.strong("Your games have been added. They are shown once there is a list.");
        }
    }

    pub(super) fn show_source_buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if ui.button("Add lists…").on_hover_text("Ctrl+O").clicked() || shortcut(ui, Key::O) {
            add_lists(WantedFiles::Files, shell);
        }
        if ui.button("Add games folder…").clicked() {
            add_games(WantedFiles::Folder, shell);
        }
        if ui.button("Files").on_hover_text("See and change what is read").clicked() {
            self.dialog = Some(Dialog::Sources(String::new()));
        }
    }

    /// False once it is closed.
    pub(super) fn show_sources(&mut self, context: &Context, shell: &mut Shell) -> bool {
        let before = shell.settings.sources.clone();
        let mut reads_again = false;
        let is_open = dialog(context, "Files", 640.0, |ui| {
            let height = room_in_dialog(ui, 250.0);
            ScrollArea::vertical()
                .max_height(height)
                .auto_shrink([false, true])
                .show(ui, |ui| show_lists_and_games(ui, shell));
            ui.separator();
            if !IS_WEB && let Some(Dialog::Sources(typed)) = &mut self.dialog {
                show_paths(ui, typed, shell);
            }
            let mut folds = !shell.settings.sources.is_unfolded;
            ui.checkbox(&mut folds, "Combine similar cheats into one list");
            shell.settings.sources.is_unfolded = !folds;
            let mut is_closed = false;
            ui.horizontal(|ui| {
                is_closed = ui.button("Close").clicked();
                reads_again =
                    ui.button("Read again").on_hover_text("After files have changed").clicked();
            });
            !is_closed
        });
        if reads_again || shell.settings.sources != before {
            shell.clear_messages();
            self.reload(shell);
        }
        is_open
    }
}

fn show_lists_and_games(ui: &mut Ui, shell: &mut Shell) {
    let name = |path: &PathBuf| path.display().to_string();
    show_heading(ui, "Cheat lists", "lists", |wanted| add_lists(wanted, shell));
    show_removable(ui, &mut shell.settings.sources.lists, name);
    show_heading(ui, "Games", "discs", |wanted| add_games(wanted, shell));
    show_removable(ui, &mut shell.settings.sources.games, name);
    let added = &mut shell.settings.sources.added;
    if !added.is_empty() {
        ui.strong("Codes that you pasted");
        show_removable(ui, added, |added| added.summary.clone());
    }
}

fn show_heading(ui: &mut Ui, title: &str, things: &str, mut add: impl FnMut(WantedFiles)) {
    ui.horizontal(|ui| {
        ui.strong(title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button(format!("Add a folder of {things}…")).clicked() {
                add(WantedFiles::Folder);
            }
            if ui.button(format!("Add {things}…")).clicked() {
                add(WantedFiles::Files);
            }
        });
    });
}

fn show_removable<T>(ui: &mut Ui, items: &mut Vec<T>, name: impl Fn(&T) -> String) {
    items.retain(|item| {
        let name = name(item);
        let mut is_removed = false;
        ui.horizontal(|ui| {
            is_removed = ui.button("Remove").accessible_name(format!("Remove {name}")).clicked();
            line(ui, name);
        });
        !is_removed
    });
}

fn show_paths(ui: &mut Ui, typed: &mut String, shell: &mut Shell) {
    ui.horizontal(|ui| {
        ui.label("Add by path");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_clicked = ui.button("Add").clicked();
            let field =
                field(ui, "Add by path", typed, "A list, a disc or a folder", f32::INFINITY);
            if (is_clicked || is_entered(ui, &field))
                && let Some(path) = typed_path(&std::mem::take(typed))
            {
                App::sort(vec![path], shell);
            }
        });
    });
    let emulator = PathField {
        name: "PCSX2's program",
        hint: "It is looked for in the usual places",
        wanted: WantedFiles::File,
        text: |settings| &mut settings.emulator,
        then: |_| {},
    };
    emulator.show(ui, shell);
}
