//! Naming a file: by typing its path, or in the system's dialog.

use super::{field, is_entered, line};
use crate::App;
use crate::jobs::edit::Edited;
use crate::platform::{IS_WEB, WantedFiles};
use crate::settings::{Place, Settings, typed_path};
use crate::shell::Shell;
use eframe::egui::{Align, DragValue, Layout, RichText, Ui};

/// One of the paths in the settings.
pub struct PathField {
    pub name: &'static str,
    pub hint: &'static str,
    pub wanted: WantedFiles,
    pub text: fn(&mut Settings) -> &mut String,
    /// What follows when a file has been picked in the dialog.
    pub then: fn(&mut App),
}

impl PathField {
    /// Returns whether Enter is pressed in it.
    pub fn show(self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let mut is_done = false;
        ui.horizontal(|ui| {
            ui.label(self.name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Choose…").accessible_name(format!("Choose: {}", self.name)).clicked()
                {
                    shell.pick(self.wanted, move |app, paths| {
                        *(self.text)(&mut app.shell.settings) = paths[0].display().to_string();
                        (self.then)(app);
                    });
                }
                let text = (self.text)(&mut shell.settings);
                if IS_WEB {
                    let shown = if text.is_empty() {
                        RichText::new(self.hint).weak()
                    } else {
                        RichText::new(&*text)
                    };
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| line(ui, shown));
                } else {
                    let field = field(ui, self.name, text, self.hint, f32::INFINITY);
                    is_done = is_entered(ui, &field);
                }
            });
        });
        is_done
    }
}

/// Lets the user choose between the save that `save` names and the running game. Returns whether they
/// have.
pub fn place_chooser(
    ui: &mut Ui,
    shell: &mut Shell,
    place: fn(&mut Settings) -> &mut Place,
    save: PathField,
) -> bool {
    let mut is_done = false;
    if !IS_WEB {
        ui.horizontal(|ui| {
            let is_live = &mut place(&mut shell.settings).is_live;
            is_done |= ui.radio_value(is_live, false, "A save").clicked();
            is_done |= ui.radio_value(is_live, true, "The game in PCSX2").clicked();
            if *is_live {
                slot_chooser(ui, &mut shell.settings.pine_slot);
            }
        });
    }
    if !place(&mut shell.settings).is_live {
        is_done |= save.show(ui, shell);
    }
    is_done
}

pub fn slot_chooser(ui: &mut Ui, slot: &mut u16) {
    let label = ui.weak("PINE slot");
    ui.add(DragValue::new(slot).speed(0.1)).labelled_by(label.id);
}

impl Place {
    /// What it names, if anything.
    pub fn named(&self, pine_slot: u16) -> Option<Edited> {
        if self.is_live {
            Some(Edited::Game(pine_slot))
        } else {
            typed_path(&self.path).map(Edited::Save)
        }
    }
}
