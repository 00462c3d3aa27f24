//! The saves of a card or a ZIP, with what can be done to each.

use super::dialogs::{CardDialog, import};
use super::opened::Opened;
use crate::jobs::cards::{FittingEditor, ImportSaves, ListedSave, SaveListing};
use crate::jobs::edit::{Edited, OpenForm};
use crate::platform::WantedFiles;
use crate::shell::Shell;
use eframe::egui::{ScrollArea, Ui};
use ps2cheat_list::counted;

/// Such as `3 saves, 7896 KB free`.
pub fn heading(listing: &SaveListing) -> String {
    let free = listing.free_kilobytes.map(|free| format!(", {free} KB free"));
    format!("{}{}", counted(listing.saves.len(), "save"), free.unwrap_or_default())
}

/// Returns whether the user wants the saves read again.
pub fn show(
    ui: &mut Ui,
    listing: &SaveListing,
    dialog: &mut Option<CardDialog>,
    shell: &mut Shell,
) -> bool {
    let mut is_stale = false;
    ui.heading(heading(listing));
    ui.horizontal_wrapped(|ui| {
        if listing.is_card && ui.button("Import…").clicked() {
            let card = listing.path.clone();
            shell.pick(WantedFiles::Files, |app, from| {
                import(ImportSaves { card, from, may_replace: false }, &mut app.shell);
            });
        }
        if ui.button("New card…").clicked() {
            *dialog = Some(CardDialog::new_card(Some(&listing.path)));
        }
        is_stale = ui.button("Read again").clicked();
        if listing.is_card {
            ui.weak("You can also drop saves, ZIPs or another card here.");
        }
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, save) in listing.saves.iter().enumerate() {
            ui.separator();
            ui.push_id(index, |ui| show_save(ui, listing, save, dialog, shell));
        }
    });
    is_stale
}

fn show_save(
    ui: &mut Ui,
    listing: &SaveListing,
    save: &ListedSave,
    dialog: &mut Option<CardDialog>,
    shell: &mut Shell,
) {
    let label = &save.label;
    let details = match &save.details {
        Ok(details) => details,
        Err(damage) => {
            ui.strong(label);
            ui.colored_label(ui.visuals().error_fg_color, format!("It cannot be read: {damage}."));
            show_delete(ui, listing, save, dialog);
            return;
        }
    };
    ui.horizontal_wrapped(|ui| {
        ui.strong(if details.title.is_empty() { label } else { &details.title });
        let size = format!("{} KB", details.kilobytes);
        let facts = [&*size, &details.date, label].into_iter().filter(|fact| !fact.is_empty());
        ui.weak(facts.collect::<Vec<_>>().join("  ·  "));
    });
    ui.horizontal_wrapped(|ui| {
        if ui.button("Export…").accessible_name(format!("Export {label}")).clicked() {
            *dialog = Some(CardDialog::export(listing, save));
        }
        show_delete(ui, listing, save, dialog);
        for editor in &details.editors {
            let name = editor.path.file_name().unwrap_or_default().display();
            let button = ui.button(format!("Edit with {name}"));
            if button.accessible_name(format!("Edit {label} with {name}")).clicked() {
                edit(listing, editor.clone(), shell);
            }
        }
    });
}

fn show_delete(
    ui: &mut Ui,
    listing: &SaveListing,
    save: &ListedSave,
    dialog: &mut Option<CardDialog>,
) {
    let name = format!("Delete {}", save.label);
    if listing.is_card && ui.button("Delete…").accessible_name(name).clicked() {
        *dialog = Some(CardDialog::Delete(save.clone()));
    }
}

fn edit(listing: &SaveListing, FittingEditor { path, file }: FittingEditor, shell: &mut Shell) {
    shell.clear_messages();
    shell.settings.editor = path.display().to_string();
    let save = Edited::Save(listing.path.clone());
    Opened::ask_for(OpenForm::new(path, save, Some(file)), shell);
}
