//! "Edit a save": a `.CHT` editor, shown as a form.

use crate::jobs::edit::{Answer, Apply, OpenForm, OpenedForm};
use crate::platform::{IS_WEB, Wanted};
use crate::settings::{Place, typed_path};
use crate::shell::Shell;
use crate::widgets::{PathField, checksum_chooser, field, focus, place_chooser, shortcut};
use crate::wording::{Failure, sentence};
use crate::{App, theme};
use eframe::egui::{Button, CentralPanel, ComboBox, DragValue, Grid, Key, Panel, ScrollArea, Ui};
use ps2cheat_pc::stats::{Checksums, Form};
use ps2cheat_stat::File;
use ps2cheat_stat::editor::Editor;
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
    file: Option<File>,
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
        wanted: Wanted::File,
        text: |settings| &mut settings.editor,
        then,
    };
    let save = PathField {
        name: "Save",
        hint: "A memory card, or a save in any format",
        wanted: Wanted::File,
        text: |settings| &mut settings.edited.path,
        then,
    };
    editor.show(ui, shell) | place_chooser(ui, shell, |settings| &mut settings.edited, save)
}

fn open(job: OpenForm, shell: &mut Shell) {
    if !shell.can_reach(&shell.settings.edited.clone()) {
        return;
    }
    shell.ask(OPENING, job.clone(), |app, OpenedForm { editor_text, files, file }| {
        let editor: Editor = match editor_text.parse() {
            Ok(editor) => editor,
            Err(error) => return app.shell.fail(Failure::of(error)),
        };
        let mut records = app.editor.open.take().map(|earlier| earlier.records).unwrap_or_default();
        records.resize(editor.records.len(), 1);
        let file = file.map(|(name, bytes)| File { name, bytes: bytes.into() });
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
        if !shell.can_reach(&shell.settings.edited.clone()) {
            return;
        }
        let form = self.job.clone();
        let job = Apply {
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

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.set_max_width(ui.clip_rect().width() - 20.0);
        if let Some((title, notes)) = self.editor.notes.split_first() {
            ui.heading(title);
            for note in notes.iter().filter(|note| !note.is_empty()) {
                ui.weak(note);
            }
        }
        if self.files.len() > 1 || self.file.is_none() {
            self.show_file_chooser(ui, shell);
        }
        let Some(file) = &self.file else { return };
        for (record, number) in self.editor.records.iter().zip(&mut self.records) {
            ui.horizontal(|ui| {
                let label = ui.label(&record.question);
                ui.add(
                    DragValue::new(number)
                        .speed(0.05)
                        .range(1..=record.count().unwrap_or(usize::MAX)),
                )
                .labelled_by(label.id);
            });
        }
        match Form::new(&self.editor, file, &self.records) {
            Ok(form) => {
                _ = Grid::new("stats").striped(true).show(ui, |ui| {
                    for stat in 0..self.editor.stats.len() {
                        ui.label(&self.editor.stats[stat].name);
                        show_stat(ui, &form, stat, &mut self.answers, &mut self.wants_focus);
                        ui.end_row();
                    }
                })
            }
            Err(error) => {
                _ = ui.colored_label(ui.visuals().error_fg_color, sentence(&error.to_string()))
            }
        }
    }

    fn show_file_chooser(&self, ui: &mut Ui, shell: &mut Shell) {
        ui.horizontal(|ui| {
            let label = ui.label("File to edit");
            let now = self.file.as_ref().map_or("Choose one", |file| &file.name);
            let menu = ComboBox::from_id_salt("file").selected_text(now).show_ui(ui, |ui| {
                for name in &self.files {
                    if ui.selectable_label(name == now, name).clicked() {
                        open(OpenForm { file: Some(name.clone()), ..self.job.clone() }, shell);
                    }
                }
            });
            menu.response.labelled_by(label.id);
        });
    }
}

/// The control for stat `number`, and a remark on it.
fn show_stat(
    ui: &mut Ui,
    form: &Form,
    number: usize,
    answers: &mut Vec<Answer>,
    wants_focus: &mut bool,
) {
    let stat = &form.editor.stats[number];
    let error_colour = ui.visuals().error_fg_color;
    let now = match form.inside(stat) {
        Ok(reading) => form.label(stat, reading.value(&form.file.bytes)),
        Err(_) => {
            ui.colored_label(error_colour, "It lies past the end. Is this the right save?");
            return;
        }
    };
    let records = &form.records()[..stat.depth];
    let place =
        answers.iter().position(|answer| answer.stat == number && answer.records == records);
    let mut text = place.map_or(now.clone(), |place| answers.remove(place).text);
    let choices = form.editor.choices(stat);
    ui.push_id(number, |ui| {
        if choices.is_empty() {
            let field = field(ui, &stat.name, &mut text, "", 130.0);
            *wants_focus = *wants_focus && !focus(&field, &text);
            return;
        }
        let shown = form
            .editor
            .value(stat, &text)
            .map_or(text.clone(), |value| form.label(stat, Some(value)));
        let menu =
            ComboBox::from_id_salt("value").selected_text(shown).width(142.0).show_ui(ui, |ui| {
                for &(value, label) in &choices {
                    if ui.selectable_label(text == label, label).clicked() {
                        // Where a label repeats, only the number tells which is meant.
                        let is_plain = form.editor.value(stat, label) == Ok(value);
                        text = if is_plain { label.into() } else { value.to_string() };
                    }
                }
            });
        menu.response.accessible_name(&stat.name);
    });
    match form.editor.value(stat, &text) {
        _ if text == now && !choices.is_empty() => ui.label(""),
        _ if text == now => ui.weak(form.limits(stat)),
        Ok(_) => ui.strong(format!("was {now}")),
        Err(complaint) => ui.colored_label(error_colour, complaint),
    };
    if text != now {
        answers.insert(
            place.unwrap_or(answers.len()),
            Answer { stat: number, records: records.into(), text },
        );
    }
}
