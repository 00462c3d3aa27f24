//! A save that is open in an editor: reading it, and saving the answers.

use super::values::ValuePicker;
use crate::jobs::edit::{Answer, ApplyEdit, OpenForm, OpenedForm, Remark};
use crate::platform::IS_WEB;
use crate::shell::Shell;
use crate::widgets::{checksum_chooser, shortcut};
use crate::wording::{Failure, sentence};
use eframe::egui::{Button, Key, Ui};
use ps2cheat_stat::editor::Editor;
use ps2cheat_stat::{SearchedFile, StatForm};

const OPENING: &str = "Opening the save";
const CHECKING: &str = "Looking at the checksum";
const SAVING: &str = "Saving";

pub struct Opened {
    pub job: OpenForm,
    editor_text: String,
    pub editor: Editor,
    pub files: Vec<String>,
    pub file: Option<SearchedFile>,
    pub remarks: Vec<Remark>,
    pub choices: FileChoices,
    pub answers: Vec<Answer>,
    pub picker: Option<ValuePicker>,
    /// Whether the first field is to be typed in next.
    pub wants_focus: bool,
}

/// What the user has said about one file, which holds until another is opened.
#[derive(Default)]
pub struct FileChoices {
    /// The answer to each of the editor's `RECORD` lines.
    pub records: Vec<usize>,
    pub accepts_misfit: bool,
}

impl Opened {
    /// Opens a form, in the place of any that is open.
    pub fn ask_for(job: OpenForm, shell: &mut Shell) {
        Self::ask_keeping(job, Vec::new(), shell);
    }

    /// The same, with these `answers` filled in.
    pub fn ask_keeping(job: OpenForm, answers: Vec<Answer>, shell: &mut Shell) {
        if !shell.can_reach(|settings| &settings.edited) {
            return;
        }
        shell.ask_instead(OPENING, job.clone(), |app, opened| {
            let OpenedForm { editor_text, files, file, remarks } = opened;
            let editor: Editor = match editor_text.parse() {
                Ok(editor) => editor,
                Err(error) => return app.shell.fail(Failure::of(error)),
            };
            let earlier = app.editor.open.take().filter(|earlier| earlier.job.file == job.file);
            let is_same_editor = earlier.as_ref().is_some_and(|own| own.editor_text == editor_text);
            let mut choices = earlier.map(|earlier| earlier.choices).unwrap_or_default();
            choices.records.resize(editor.records.len(), 1);
            app.shell.platform.announce("Opened the save.");
            app.editor.open = Some(Self {
                job,
                editor_text,
                editor,
                files,
                file: file.map(|(name, bytes)| SearchedFile { name, bytes: bytes.into() }),
                remarks,
                choices,
                answers: if is_same_editor { answers } else { Vec::new() },
                picker: None,
                wants_focus: true,
            });
        });
    }

    /// Why the answers cannot be saved. One may be of another record, or out of view.
    fn obstacle(&self) -> Option<String> {
        if let Err(error) = StatForm::new(&self.editor, self.file.as_ref()?, &self.choices.records)
        {
            return Some(error.to_string());
        }
        self.answers.iter().find_map(|answer| {
            let stat = &self.editor.stats[answer.stat];
            self.editor.value(stat, &answer.text).err()?;
            let name = self.editor.name_in(stat, &answer.records);
            Some(format!("nothing can be saved until {name} is put right"))
        })
    }

    /// False if the user has asked for the list of saves instead.
    pub fn show_buttons(&mut self, ui: &mut Ui, has_listing: bool, shell: &mut Shell) -> bool {
        let obstacle = self.obstacle();
        if let Some(obstacle) = &obstacle {
            ui.colored_label(ui.visuals().error_fg_color, sentence(obstacle));
        }
        let can_save = !self.answers.is_empty() && obstacle.is_none() && !shell.tasks.has(SAVING);
        let row = ui.horizontal_wrapped(|ui| {
            let title = if IS_WEB { "Download the edited save" } else { "Save changes" };
            let button = ui.add_enabled(can_save, Button::new(title)).on_hover_text("Ctrl+S");
            if button.clicked() || can_save && shortcut(ui, Key::S) {
                self.save(shell);
            }
            if ui.button("Read again").on_hover_text("This forgets what you have typed").clicked() {
                shell.clear_messages();
                Self::ask_for(self.job.clone(), shell);
            }
            let is_left = has_listing && ui.button("Show all saves").clicked();
            let earlier = self.job.checksums;
            checksum_chooser(ui, &mut self.job.checksums);
            if self.job.checksums != earlier {
                self.renew_remarks(shell);
            }
            !is_left
        });
        row.inner
    }

    /// Finds out what now becomes of the checksum, and leaves the rest of the form as it is.
    fn renew_remarks(&mut self, shell: &mut Shell) {
        self.remarks.clear();
        let job = self.job.clone();
        shell.ask_instead(CHECKING, job.clone(), move |app, opened| {
            if let Some(open) = app.editor.open.as_mut().filter(|open| open.job == job) {
                open.remarks = opened.remarks;
            }
        });
    }

    fn save(&self, shell: &mut Shell) {
        if !shell.can_reach(|settings| &settings.edited) {
            return;
        }
        let form = self.job.clone();
        let job = ApplyEdit {
            form: form.clone(),
            editor_text: self.editor_text.clone(),
            answers: self.answers.clone(),
            records: self.choices.records.clone(),
            accepts_misfit: self.choices.accepts_misfit,
        };
        shell.clear_messages();
        shell.ask(SAVING, job, |app, ()| {
            // Unless the user has gone on to something else.
            if app.editor.open.as_ref().is_some_and(|open| open.job == form) {
                Self::ask_for(form, &mut app.shell);
            }
        });
    }
}
