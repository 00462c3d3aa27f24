//! The questions that come before a card is made or changed, or a save is exported.

use crate::jobs::cards::{DeleteSave, ExportSave, ImportSaves, ListedSave, MakeCard, SaveListing};
use crate::platform::{IS_WEB, usual_folder};
use crate::settings::{Place, typed_path};
use crate::shell::Shell;
use crate::widgets::{dialog, field, focus, is_entered};
use eframe::egui::{Context, Ui};
use ps2cheat_saves::card::CardSize;
use std::path::{Path, PathBuf};

const WIDTH: f32 = 540.0;
const CHANGING: &str = "Changing the card";
/// Suffixes, each with its label. The first is the usual one.
const SAVE_FORMATS: [(&str, &str); 5] =
    [("psu", ".psu"), ("max", ".max"), ("cbs", ".cbs"), ("xps", ".xps"), ("psv", ".psv")];
const CARD_FORMATS: [(&str, &str); 4] =
    [("ps2", "PCSX2"), ("bin", "OPL"), ("mc2", "MemCard PRO2"), ("mcd", "SD2PSX")];
const WAY_BACK: &str =
    if IS_WEB { "You get the card as a download." } else { "A backup is made first." };

pub enum CardDialog {
    /// Files that have been dropped on a card.
    Dropped(Vec<PathBuf>),
    /// An import, and the saves that it would replace.
    Replace(ImportSaves, Vec<String>),
    Delete(ListedSave),
    Export {
        label: String,
        file: NewFile,
    },
    NewCard {
        size: CardSize,
        file: NewFile,
    },
}

/// The name of a file to write, whose suffix is its format.
pub struct NewFile {
    path: String,
    wants_focus: bool,
}

impl NewFile {
    fn beside(other: Option<&Path>, name: &str) -> Self {
        let path = match other {
            Some(other) if !IS_WEB => other.with_file_name(name),
            _ => usual_folder().join(name),
        };
        Self { path: path.display().to_string(), wants_focus: true }
    }

    /// Returns whether Enter is pressed in it.
    fn show(&mut self, ui: &mut Ui, formats: &[(&str, &str)]) -> bool {
        ui.horizontal_wrapped(|ui| {
            let path = PathBuf::from(self.path.trim());
            for (suffix, label) in formats {
                let is_chosen =
                    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(suffix));
                if ui.radio(is_chosen, *label).clicked() {
                    self.path = path.with_extension(suffix).display().to_string();
                }
            }
        });
        let row = ui.horizontal(|ui| {
            ui.label("File");
            let name = field(ui, "File", &mut self.path, "", f32::INFINITY);
            self.wants_focus = self.wants_focus && !focus(&name, "");
            is_entered(ui, &name)
        });
        row.inner
    }
}

/// Shows a button for each of `actions`, and Cancel. Gives the place of the one that is clicked.
fn buttons(ui: &mut Ui, actions: &[&str]) -> Option<usize> {
    let row = ui.horizontal_wrapped(|ui| {
        let titles = actions.iter().chain(&["Cancel"]);
        let clicks: Vec<_> = titles.map(|title| ui.button(*title).clicked()).collect();
        clicks.iter().position(|&is_clicked| is_clicked)
    });
    row.inner
}

/// Copies saves onto a card, and asks first if that would replace any.
pub fn import(job: ImportSaves, shell: &mut Shell) {
    shell.clear_messages();
    shell.ask(CHANGING, job.clone(), |app, taken| {
        if taken.is_empty() {
            app.editor.list_again(&mut app.shell);
        } else {
            app.editor.dialog = Some(CardDialog::Replace(job, taken));
        }
    });
}

impl CardDialog {
    pub fn export(listing: &SaveListing, save: &ListedSave) -> Self {
        let name = save.name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let file = NewFile::beside(Some(&listing.path), &format!("{name}.psu"));
        Self::Export { label: save.label.clone(), file }
    }

    pub fn new_card(beside: Option<&Path>) -> Self {
        Self::NewCard { size: CardSize::USUAL, file: NewFile::beside(beside, "New card.ps2") }
    }

    /// False once it is closed. One that writes a file stays open until that has worked.
    pub fn show(
        &mut self,
        context: &Context,
        listing: Option<&SaveListing>,
        shell: &mut Shell,
    ) -> bool {
        match (self, listing) {
            (Self::NewCard { size, file }, _) => {
                dialog(context, "New memory card", WIDTH, |ui| show_new_card(ui, size, file, shell))
            }
            // Files that came with a card wait until that has been read.
            (_, None) => shell.tasks.are_running(),
            (Self::Dropped(from), Some(card)) => {
                card.is_card
                    && dialog(context, "Import saves", WIDTH, |ui| {
                        show_dropped(ui, from, card, shell)
                    })
            }
            (Self::Replace(job, taken), _) => dialog(context, "Replace saves", WIDTH, |ui| {
                ui.label(format!("The card has {} already. {WAY_BACK}", taken.join(", ")));
                let clicked = buttons(ui, &["Replace"]);
                if clicked == Some(0) {
                    import(ImportSaves { may_replace: true, ..job.clone() }, shell);
                }
                clicked.is_none()
            }),
            (Self::Delete(save), Some(card)) => {
                dialog(context, "Delete a save", WIDTH, |ui| show_delete(ui, save, card, shell))
            }
            (Self::Export { label, file }, Some(holder)) => {
                dialog(context, "Export a save", WIDTH, |ui| {
                    let clicked =
                        file.show(ui, &SAVE_FORMATS).then_some(0).or(buttons(ui, &["Export"]));
                    if let (Some(0), Some(to)) = (clicked, typed_path(&file.path)) {
                        let job =
                            ExportSave { holder: holder.path.clone(), label: label.clone(), to };
                        shell.clear_messages();
                        shell.ask("Exporting the save", job, |app, ()| app.editor.dialog = None);
                    }
                    clicked != Some(1)
                })
            }
        }
    }
}

fn show_dropped(ui: &mut Ui, from: &[PathBuf], card: &SaveListing, shell: &mut Shell) -> bool {
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let names: Vec<_> = from.iter().map(|path| name(path)).collect();
    let card_name = name(&card.path);
    ui.label(format!("Copy the saves of {} onto {card_name}? {WAY_BACK}", names.join(", ")));
    let clicked = buttons(ui, &["Import", &format!("Open {} instead", names[0])]);
    match clicked {
        Some(0) => {
            let card = card.path.clone();
            import(ImportSaves { card, from: from.into(), may_replace: false }, shell);
        }
        Some(1) => shell.settings.edited = Place::of_save(&from[0]),
        _ => {}
    }
    clicked.is_none()
}

fn show_delete(ui: &mut Ui, save: &ListedSave, card: &SaveListing, shell: &mut Shell) -> bool {
    let title = save.details.as_ref().map_or("", |details| &details.title);
    let title = if title.is_empty() { String::new() } else { format!(" ({title})") };
    ui.label(format!("Delete {}{title} from the card? {WAY_BACK}", save.name));
    let clicked = buttons(ui, &["Delete"]);
    if clicked == Some(0) {
        shell.clear_messages();
        let job = DeleteSave { card: card.path.clone(), name: save.name.clone() };
        shell.ask(CHANGING, job, |app, ()| app.editor.list_again(&mut app.shell));
    }
    clicked.is_none()
}

fn show_new_card(ui: &mut Ui, size: &mut CardSize, file: &mut NewFile, shell: &mut Shell) -> bool {
    ui.horizontal_wrapped(|ui| {
        for choice in CardSize::ALL {
            ui.radio_value(size, choice, format!("{} MB", choice.megabytes()));
        }
    });
    ui.weak("Some games take only a card of 8 MB.");
    let clicked = file.show(ui, &CARD_FORMATS).then_some(0).or(buttons(ui, &["Make it"]));
    if let (Some(0), Some(path)) = (clicked, typed_path(&file.path)) {
        shell.clear_messages();
        let job = MakeCard { path: path.clone(), megabytes: size.megabytes() };
        shell.ask("Making the card", job, move |app, ()| {
            app.shell.settings.edited = Place::of_save(&path);
            app.editor.dialog = None;
            app.editor.list(path, false, &mut app.shell);
        });
    }
    clicked != Some(1)
}
