//! "Find a stat": a search from its first number to its last candidates.

mod keep;
mod step;

use crate::jobs::Workshop;
use crate::platform::WantedFiles;
use crate::settings::Place;
use crate::shell::Shell;
use crate::task::Watch;
use crate::theme;
use crate::widgets::{
    PathField, SearchField, checksum_chooser, field, is_entered, line, place_chooser,
};
use crate::wording::{Failure, Outcome};
use eframe::egui::{Button, CentralPanel, Panel, RichText, Ui};
use keep::Keeping;
use ps2cheat_files::Observer;
use ps2cheat_stat::{Checksums, Clue, First, Later, SavedSearch, Shown, TargetSource};
use std::path::Path;
use step::SearchStep;

const SEARCHING: &str = "Searching";
const CHANGES: [(&str, Clue); 4] = [
    ("Increased", Clue::Increased),
    ("Decreased", Clue::Decreased),
    ("Changed", Clue::Changed),
    ("Unchanged", Clue::Unchanged),
];

#[derive(Default)]
pub struct Find {
    /// Whether the search of last time has been looked for.
    has_started: bool,
    /// How far the search is, unless a new one is to be begun.
    step: Option<SearchStep>,
    value: String,
    candidates: SearchField,
    keeping: Option<Keeping>,
    checksums: Checksums,
}

fn saved(shell: &Shell) -> SavedSearch {
    SavedSearch { folder: shell.platform.folder.join("search") }
}

fn source(shell: &Shell) -> Option<TargetSource> {
    shell.settings.searched.named(shell.settings.pine_slot).map(TargetSource::from)
}

/// Does `work`, which looks at the save or the game, if that can be done now.
fn look<T>(
    shell: &mut Shell,
    work: impl FnOnce(&SavedSearch, &dyn Observer) -> Outcome<T> + Send + 'static,
) {
    if shell.can_reach(|settings| &settings.searched) {
        advance(shell, work);
    }
}

/// Does `work` on the search unless other work is being done on it, and shows where that leaves it.
fn advance<T>(
    shell: &mut Shell,
    work: impl FnOnce(&SavedSearch, &dyn Observer) -> Outcome<T> + Send + 'static,
) {
    if shell.tasks.has(SEARCHING) {
        return;
    }
    let saved = saved(shell);
    let work = move |_: &Workshop, watch: &Watch| {
        work(&saved, watch)?;
        SearchStep::of(&saved)
    };
    shell.clear_messages();
    shell.spawn(SEARCHING, work, |app, step| {
        app.find.step = step;
        app.find.value.clear();
        app.find.candidates.move_to(0);
    });
}

impl Find {
    /// Takes a dropped save as the one to look at.
    pub fn take(&mut self, save: &Path, shell: &mut Shell) {
        shell.settings.searched = Place::of_save(save);
        self.checksums = Checksums::default();
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !std::mem::replace(&mut self.has_started, true) {
            advance(shell, |_, _| Ok(()));
        }
        Panel::top("search").frame(theme::bar(ui)).show(ui, |ui| {
            let save = PathField {
                name: "Save",
                hint: "A memory card, a save in any format, or a savestate",
                wanted: WantedFiles::File,
                text: |settings| &mut settings.searched.path,
                then: |app| app.find.checksums = Checksums::default(),
            };
            let earlier = shell.settings.searched.path.clone();
            place_chooser(ui, shell, |settings| &mut settings.searched, save);
            if shell.settings.searched.path != earlier {
                self.checksums = Checksums::default();
            }
            ui.separator();
            match &self.step {
                None => self.show_beginning(ui, shell),
                Some(step) if step.is_trial => self.show_trial(ui, shell),
                Some(_) => self.show_narrowing(ui, shell),
            }
        });
        CentralPanel::default()
            .frame(theme::bar(ui))
            .show(ui, |ui| self.show_candidates(ui, shell));
        self.keeping.take_if(|keeping| !keeping.show(ui.ctx(), shell));
    }

    /// The field for a number, and a button. Returns what is typed, once the user confirms it.
    fn ask_number(&mut self, ui: &mut Ui, button: &str, is_possible: bool) -> Option<String> {
        let number = field(ui, "The game shows", &mut self.value, "The number", 130.0);
        let count = self.step.as_ref().map_or(0, |step| step.rows.len());
        self.candidates.follow_keys(ui, &number, count);
        let is_possible = is_possible && !self.value.trim().is_empty();
        let is_clicked = ui.add_enabled(is_possible, Button::new(button)).clicked();
        (is_clicked || is_possible && is_entered(ui, &number)).then(|| self.value.trim().into())
    }

    fn show_beginning(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.label("Which number does the game show for the stat? A range such as 100..200 will do.");
        ui.horizontal(|ui| {
            let source = source(shell);
            let mut first =
                self.ask_number(ui, "Search", source.is_some()).map(|text| text.parse());
            let unknown = ui.add_enabled(source.is_some(), Button::new("It shows no number"));
            if unknown.on_hover_text("For a bar, such as of health").clicked() {
                first = Some(Ok(First::Unknown));
            }
            if let Some((first, source)) = first.zip(source) {
                look(shell, move |saved, observer| {
                    Ok(saved.begin(first.map_err(Failure::of)?, &[], &source, observer)?)
                });
            }
        });
    }

    fn show_narrowing(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let and_save = if shell.settings.searched.is_live { "" } else { ", and save" };
        ui.label(format!(
            "Change the stat in the game{and_save}. Then give its new number, or say what it did."
        ));
        ui.horizontal_wrapped(|ui| {
            let mut test = self.ask_number(ui, "Narrow", true).map(|text| text.parse());
            for (title, change) in CHANGES {
                if ui.button(title).clicked() {
                    test = Some(Ok(change));
                }
            }
            if let Some(test) = test {
                let source = source(shell);
                look(shell, move |saved, observer| {
                    Ok(saved.narrow(Later::Test(test.map_err(Failure::of)?), source, observer)?)
                });
            }
        });
    }

    fn show_trial(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let load = if shell.settings.searched.is_live { "Look" } else { "Load the save, and look" };
        ui.label(format!(
            "Each candidate now has its own number. {load} at the stat: which does it show?"
        ));
        ui.horizontal(|ui| {
            let saw = self.ask_number(ui, "That is it", true).map(|text| text.parse::<Shown>());
            if ui.button("Put everything back").clicked() || saw.is_some() {
                look(shell, move |saved, observer| {
                    Ok(saved.end_trial(saw.transpose().map_err(Failure::of)?, observer)?)
                });
            }
        });
    }

    fn show_candidates(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(step) = &self.step else {
            ui.weak("A few looks at a stat show where the game keeps it. You can then make a cheat or an editor of it.");
            return;
        };
        ui.heading(&step.heading);
        if !step.is_trial {
            ui.horizontal_wrapped(|ui| self.show_actions(ui, shell));
        }
        let rows = self.step.as_ref().map_or(&[][..], |step| &step.rows);
        self.candidates.show_rows(ui, rows.len(), theme::ROW, |ui, row| {
            line(ui, RichText::new(&rows[row]).monospace());
        });
    }

    fn show_actions(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(step) = &self.step else { return };
        if ui
            .add_enabled(step.is_listed, Button::new("Keep…"))
            .on_hover_text("The one that is selected")
            .clicked()
        {
            self.keeping = Some(Keeping::new(step, self.candidates.cursor, self.checksums, shell));
        }
        let trial = ui.add_enabled(step.is_listed, Button::new("Try them all"));
        if trial
            .on_hover_text(
                "Gives each its own number, so that one look at the game tells which is real",
            )
            .clicked()
        {
            let source = source(shell);
            let checksums = self.checksums;
            look(shell, move |saved, observer| Ok(saved.start_trial(source, checksums, observer)?));
        }
        if ui.button("Undo").clicked() {
            advance(shell, |saved, _| Ok(saved.undo()?));
        }
        let is_ended = ui.button("New search").clicked();
        if !step.is_memory {
            checksum_chooser(ui, &mut self.checksums);
        }
        if is_ended {
            self.step = None;
            self.checksums = Checksums::default();
        }
    }
}
