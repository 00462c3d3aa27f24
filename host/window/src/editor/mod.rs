//! "Edit a save": the saves of a card, and a `.CHT` editor shown as a form.

mod card;
mod dialogs;
mod form;
mod opened;
mod values;

use crate::jobs::cards::{ListSaves, SaveListing};
use crate::jobs::edit::{Edited, OpenForm};
use crate::platform::{IS_WEB, WantedFiles};
use crate::settings::{Place, typed_path};
use crate::shell::Shell;
use crate::widgets::{PathField, place_chooser};
use crate::{App, theme};
use dialogs::CardDialog;
use eframe::egui::{CentralPanel, Panel, ScrollArea, Ui};
use opened::Opened;
use std::path::PathBuf;

const LISTING: &str = "Reading the saves";

#[derive(Default)]
pub struct SaveEditor {
    /// The form. It is shown in place of the listing.
    open: Option<Opened>,
    listing: Option<SaveListing>,
    dialog: Option<CardDialog>,
    /// Every editor that has been dropped, to offer for the saves that it fits.
    editors: Vec<PathBuf>,
}

impl SaveEditor {
    /// Takes dropped editors and saves. Saves that land on a card that `is_shown`, or come with a card,
    /// are offered to it.
    pub fn take(
        &mut self,
        editors: Vec<PathBuf>,
        mut saves: Vec<PathBuf>,
        is_shown: bool,
        shell: &mut Shell,
    ) {
        if let Some(card) = &self.listing
            && card.is_card
            && is_shown
            && self.open.is_none()
            && editors.is_empty()
            && !saves.contains(&card.path)
        {
            self.dialog = Some(CardDialog::Dropped(saves));
            return;
        }
        match &editors[..] {
            [] => {}
            [only] => shell.settings.editor = only.display().to_string(),
            _ => shell.settings.editor.clear(),
        }
        self.editors.extend(editors);
        if !saves.is_empty() {
            shell.settings.edited = Place::of_save(&saves.remove(0));
        }
        self.start_afresh(shell);
        self.dialog = (!saves.is_empty()).then_some(CardDialog::Dropped(saves));
    }

    /// Opens the files that the user has just chosen. What was said of earlier ones no longer holds.
    fn start_afresh(&mut self, shell: &mut Shell) {
        shell.clear_messages();
        self.open_anew(shell);
    }

    pub fn open_anew(&mut self, shell: &mut Shell) {
        self.open = None;
        self.listing = None;
        self.dialog = None;
        let settings = &shell.settings;
        let Some(save) = settings.edited.named(settings.pine_slot) else { return };
        let editor = typed_path(&settings.editor);
        if let Edited::Save(path) = &save {
            self.list(path.clone(), editor.is_some(), shell);
        }
        if let Some(editor) = editor {
            Opened::ask_for(OpenForm::new(editor, save, None), shell);
        }
    }

    fn list(&self, path: PathBuf, is_quiet: bool, shell: &mut Shell) {
        let mut editors = self.editors.clone();
        editors.extend(typed_path(&shell.settings.editor));
        shell.ask_instead(LISTING, ListSaves { path, editors, is_quiet }, |app, listing| {
            if let Some(listing) = &listing {
                app.shell.platform.announce(&card::heading(listing));
            }
            app.editor.listing = listing;
        });
    }

    /// Reads the saves again, which may have changed.
    fn list_again(&self, shell: &mut Shell) {
        if let Some(listing) = &self.listing {
            self.list(listing.path.clone(), false, shell);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        Panel::top("editor").frame(theme::bar(ui)).show(ui, |ui| {
            if show_files(ui, shell) {
                self.start_afresh(shell);
            }
        });
        if let Some(open) = &mut self.open {
            let has_listing = self.listing.is_some();
            let bar = Panel::bottom("save").frame(theme::bar(ui));
            if !bar.show(ui, |ui| open.show_buttons(ui, has_listing, shell)).inner {
                self.open = None;
                shell.clear_messages();
                self.list_again(shell);
            }
        }
        CentralPanel::default().frame(theme::bar(ui)).show(ui, |ui| {
            if let Some(open) = &mut self.open {
                ScrollArea::both().auto_shrink(false).show(ui, |ui| open.show(ui, shell));
            } else if let Some(listing) = &self.listing {
                if card::show(ui, listing, &mut self.dialog, shell) {
                    shell.clear_messages();
                    self.list_again(shell);
                }
            } else {
                self.show_welcome(ui, shell);
            }
        });
        let listing = self.listing.as_ref();
        let earlier = shell.settings.edited.path.clone();
        self.dialog.take_if(|dialog| !dialog.show(ui.ctx(), listing, shell));
        // A dialog may have chosen another save.
        if shell.settings.edited.path != earlier {
            self.start_afresh(shell);
        }
    }

    fn show_welcome(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.label(
            "Choose a memory card, a save in any format or a ZIP of saves, or drop it here. To change the \
             stats in a save, add an editor: a small .CHT file that names them for one game.",
        );
        if !IS_WEB {
            ui.weak("“Find a stat” makes editors.");
        }
        ui.horizontal(|ui| {
            if !IS_WEB && ui.button("Open").clicked() {
                self.start_afresh(shell);
            }
            if ui.button("New card…").clicked() {
                self.dialog = Some(CardDialog::new_card(None));
            }
        });
    }
}

/// Returns whether the user has named another.
fn show_files(ui: &mut Ui, shell: &mut Shell) -> bool {
    let then = |app: &mut App| app.editor.start_afresh(&mut app.shell);
    let editor = PathField {
        name: "Editor",
        hint: "A .CHT file for the game",
        wanted: WantedFiles::File,
        text: |settings| &mut settings.editor,
        then,
    };
    let save = PathField {
        name: "Save",
        hint: "A memory card, or a save in any format",
        wanted: WantedFiles::File,
        text: |settings| &mut settings.edited.path,
        then,
    };
    editor.show(ui, shell) | place_chooser(ui, shell, |settings| &mut settings.edited, save)
}
