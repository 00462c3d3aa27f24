//! Playing the open game in PCSX2.

use crate::jobs::Workshop;
use crate::jobs::loading::GameRow;
use crate::jobs::write::menu;
use crate::settings::{Settings, typed_path};
use crate::shell::Shell;
use crate::task::Watch;
use crate::widgets::shortcut;
use eframe::egui::{Button, Key, Ui};
use ps2cheat_compiler::Loaders;
use ps2cheat_pcsx2::Pcsx2Launch;

const PLAYING: &str = "Playing in PCSX2, where START in the menu begins the game";

pub fn show_button(ui: &mut Ui, open: Option<&GameRow>, shell: &mut Shell) {
    let image = open.and_then(|row| row.image.clone());
    let is_possible = image.is_some() && !shell.tasks.has(PLAYING);
    let button = ui.add_enabled(is_possible, Button::new("Play in PCSX2")).on_hover_text("Ctrl+P");
    let button = button.on_disabled_hover_text("Add your games folder, and open one of its games");
    if let Some(image) = image
        && (button.clicked() || is_possible && shortcut(ui, Key::P))
    {
        let Settings { sources, choices, emulator, .. } = shell.settings.clone();
        let play = move |workshop: &Workshop, watch: &Watch| {
            let launch = Pcsx2Launch::new(&image, typed_path(&emulator), Vec::new())?;
            let elf = menu(&*workshop.loaded(&sources, watch)?, &choices, &Loaders::default())?;
            Ok(launch.play(elf, watch)?)
        };
        shell.clear_messages();
        shell.spawn(PLAYING, play, |_, ()| {}).can_be_cancelled = false;
    }
}
