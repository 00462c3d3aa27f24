//! "Edit a save": a `.CHT` editor, shown as a form.

mod form;

use crate::jobs::edit::{Answer, ApplyEdit, OpenForm, OpenedForm};
use crate::platform::{IS_WEB, WantedFiles};
use crate::settings::{Place, typed_path};
use crate::shell::Shell;
use crate::widgets::{PathField, checksum_chooser, place_chooser, shortcut};
use crate::wording::Failure;
use crate::{App, theme};
use eframe::egui::{Button, CentralPanel, Key, Panel, ScrollArea, Ui};
use ps2cheat_stat::editor::Editor;
use ps2cheat_stat::{Checksums, SearchedFile};
use std::path::PathBuf;

const OPENING: &str = "Opening the save";
const SAVING: &str = "Saving";

#[derive(Default)]
pub struct SaveEditor {
    open: Option<Opened>,
    checksums: Checksums,
}

struct Opened {
    job: OpenForm,
    editor_text: String,
    editor: Editor,
    files: Vec<String>,
    file: Option<SearchedFile>,
    /// The answer to each of the editor's `RECORD` lines.
    records: Vec<usize>,
    answers: Vec<Answer>,
    /// Whether the first field is to be typed in next.
    wants_focus: bool,
}

impl SaveEditor {
    /// Takes an editor, a save or both, and opens the form if it now has both.
    pub fn take(&mut self, editor: Option<PathBuf>, save: Option<PathBuf>, shell: &mut Shell) {
        if let Some(editor) = editor {
            shell.settings.editor = editor.display().to_string();
        }
        if let Some(save) = save {
            shell.settings.edited = Place::of_save(&save);
        }
        self.open_anew(shell);
    }

    pub fn open_anew(&mut self, shell: &mut Shell) {
        self.open = None;
        let settings = &shell.settings;
        let save = settings.edited.named(settings.pine_slot);
        if let Some((editor, save)) = typed_path(&settings.editor).zip(save) {
            open(OpenForm { editor, save, file: None }, shell);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        Panel::top("editor").frame(theme::bar(ui)).show(ui, |ui| {
            if show_files(ui, shell) {
                shell.clear_messages();
                self.open_anew(shell);
            }
        });
        if self.open.as_ref().is_some_and(|open| open.file.is_some()) {
            Panel::bottom("save").frame(theme::bar(ui)).show(ui, |ui| self.show_buttons(ui, shell));
        }
        CentralPanel::default().frame(theme::bar(ui)).show(ui, |ui| match &mut self.open {
            Some(open) => _ = ScrollArea::both().auto_shrink(false).show(ui, |ui| open.show(ui, shell)),
            None => {
                ui.label(
                    "An editor is a small .CHT file that names the stats in one game's saves. Choose one, and a \
                     memory card or a save in any format, or drop both here.",
                );
                if !IS_WEB {
                    ui.weak("“Find a stat” makes editors.");
                    if ui.button("Open").clicked() {
                        self.open_anew(shell);
                    }
                }
            }
        });
    }

    fn show_buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(open) = &mut self.open else { return };
        let is_valid = |answer: &Answer| {
            open.editor.value(&open.editor.stats[answer.stat], &answer.text).is_ok()
        };
        let can_save = !open.answers.is_empty()
            && open.answers.iter().all(is_valid)
            && !shell.tasks.has(SAVING);
        ui.horizontal(|ui| {
            let title = if IS_WEB { "Download the edited save" } else { "Save changes" };
            let button = ui.add_enabled(can_save, Button::new(title)).on_hover_text("Ctrl+S");
            if button.clicked() || can_save && shortcut(ui, Key::S) {
                open.save(self.checksums, shell);
            }
            if ui.button("Read again").on_hover_text("This forgets what you have typed").clicked() {
                self::open(open.job.clone(), shell);
            }
            checksum_chooser(ui, &mut self.checksums);
        });
    }
}

/// Returns whether the user has named another.
fn show_files(ui: &mut Ui, shell: &mut Shell) -> bool {
    let then = |app: &mut App| app.editor.open_anew(&mut app.shell);
    let editor = PathField {
        name: "Editor",
        hint: "GAME.CHT",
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

fn open(job: OpenForm, shell: &mut Shell) {
    if !shell.can_reach(|settings| &settings.edited) {
        return;
    }
    shell.ask_instead(OPENING, job.clone(), |app, OpenedForm { editor_text, files, file }| {
        let editor: Editor = match editor_text.parse() {
            Ok(editor) => editor,
            Err(error) => return app.shell.fail(Failure::of(error)),
        };
        let mut records = app.editor.open.take().map(|earlier| earlier.records).unwrap_or_default();
        records.resize(editor.records.len(), 1);
        let file = file.map(|(name, bytes)| SearchedFile { name, bytes: bytes.into() });
        app.shell.platform.announce("Opened the save.");
        app.editor.open = Some(Opened {
            job,
            editor_text,
            editor,
            files,
            file,
            records,
            answers: Vec::new(),
            wants_focus: true,
        });
    });
}

impl Opened {
    fn save(&self, checksums: Checksums, shell: &mut Shell) {
        if !shell.can_reach(|settings| &settings.edited) {
            return;
        }
        let form = self.job.clone();
        let job = ApplyEdit {
            form: form.clone(),
            editor_text: self.editor_text.clone(),
            answers: self.answers.clone(),
            checksums,
        };
        shell.clear_messages();
        shell.ask(SAVING, job, |app, ()| {
            // The page has left the save as it was, so the answers still apply to it.
            if !IS_WEB {
                open(form, &mut app.shell);
            }
        });
    }
}
