//! The form's controls.

use super::opened::Opened;
use super::values::{LONGEST_MENU, ValuePicker, answer_for};
use crate::jobs::edit::{Answer, Edited, OpenForm};
use crate::platform::WantedFiles;
use crate::shell::Shell;
use crate::widgets::{field, focus};
use crate::wording::sentence;
use eframe::egui::{Button, ComboBox, DragValue, Grid, Ui};
use ps2cheat_stat::{Checksums, StatForm};

const CONTROL_WIDTH: f32 = 142.0;

/// What the controls of the stats change.
struct Filling<'a> {
    answers: &'a mut Vec<Answer>,
    picker: &'a mut Option<ValuePicker>,
    wants_focus: &'a mut bool,
}

fn warn(ui: &mut Ui, warning: &str) {
    ui.colored_label(ui.visuals().warn_fg_color, format!("Warning: {warning}"));
}

impl Opened {
    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.set_max_width(ui.clip_rect().width() - 20.0);
        self.show_notes(ui);
        self.show_file_chooser(ui, shell);
        self.show_remarks(ui, shell);
        let Some(file) = &self.file else { return };
        // The fields take any number, so that one that is no record is refused and not changed.
        for (record, number) in self.editor.records.iter().zip(&mut self.choices.records) {
            ui.horizontal(|ui| {
                let label = ui.label(&record.question);
                ui.add(DragValue::new(number).speed(0.05)).labelled_by(label.id);
            });
        }
        let Ok(form) = StatForm::new(&self.editor, file, &self.choices.records) else { return };
        if let Some(misfit) = form.misfit() {
            warn(ui, &format!("{misfit}."));
            if misfit.is_grave {
                ui.checkbox(&mut self.choices.accepts_misfit, "It is the right save");
            }
        }
        let mut filling = Filling {
            answers: &mut self.answers,
            picker: &mut self.picker,
            wants_focus: &mut self.wants_focus,
        };
        Grid::new("stats").max_col_width(ui.available_width() / 2.0).show(ui, |ui| {
            for stat in 0..self.editor.stats.len() {
                ui.label(&self.editor.stats[stat].name);
                filling.show_stat(ui, &form, stat);
                ui.end_row();
            }
        });
    }

    fn show_notes(&self, ui: &mut Ui) {
        let mut notes = self.editor.plain_notes();
        if let Some(title) = notes.next() {
            ui.heading(title);
        }
        for note in notes.filter(|note| !note.is_empty()) {
            ui.weak(note);
        }
        for warning in self.editor.warnings() {
            warn(ui, warning);
        }
    }

    fn show_file_chooser(&self, ui: &mut Ui, shell: &mut Shell) {
        ui.horizontal(|ui| {
            let label = ui.label("File to edit");
            let now = self.file.as_ref().map_or("Choose one", |file| &file.name);
            let menu = ComboBox::from_id_salt("file").selected_text(now).show_ui(ui, |ui| {
                for name in &self.files {
                    if ui.selectable_label(name == now, name).clicked() {
                        shell.clear_messages();
                        let OpenForm { editor, save, .. } = self.job.clone();
                        Self::ask_for(OpenForm::new(editor, save, Some(name.clone())), shell);
                    }
                }
            });
            menu.response.labelled_by(label.id);
        });
    }

    /// What is known of the file's checksum.
    fn show_remarks(&self, ui: &mut Ui, shell: &mut Shell) {
        for remark in &self.remarks {
            if remark.is_warning {
                warn(ui, &format!("{}.", remark.text));
            } else {
                ui.weak(sentence(&remark.text));
            }
        }
        let is_save = matches!(self.job.save, Edited::Save(_));
        if is_save
            && self.job.checksums != Checksums::Ignore
            && self.remarks.iter().any(|remark| remark.is_warning)
            && ui.button("Compare with another save…").clicked()
        {
            shell.pick(WantedFiles::Files, |app, paths| {
                let Some(open) = &app.editor.open else { return };
                let mut job = open.job.clone();
                job.other_saves.extend(paths);
                app.shell.clear_messages();
                Self::ask_keeping(job, open.answers.clone(), &mut app.shell);
            });
        }
    }
}

impl Filling<'_> {
    /// The control for stat `number`, and a remark on it.
    fn show_stat(&mut self, ui: &mut Ui, form: &StatForm, number: usize) {
        let stat = &form.editor.stats[number];
        let error_colour = ui.visuals().error_fg_color;
        let Ok(reading) = form.inside(stat) else {
            ui.colored_label(error_colour, "It lies past the end. Is this the right save?");
            return;
        };
        let now = form.label(stat, reading.value(&form.file.bytes));
        let records = &form.records()[..stat.depth];
        let is_own = |answer: &Answer| answer.stat == number && answer.records == records;
        let place = self.answers.iter().position(is_own);
        let mut text = place.map_or(now.clone(), |place| self.answers.remove(place).text);
        let has_map = !form.editor.choices(stat).is_empty();
        ui.push_id(number, |ui| {
            if has_map {
                self.show_map(ui, form, number, &mut text);
            } else {
                let field = field(ui, &stat.name, &mut text, "", 130.0);
                *self.wants_focus = *self.wants_focus && !focus(&field, &text);
            }
        });
        match form.editor.value(stat, &text) {
            _ if text == now && has_map => ui.label(""),
            _ if text == now => ui.weak(form.limits(stat)),
            Ok(_) => ui.strong(format!("was {now}")),
            Err(complaint) => ui.colored_label(error_colour, complaint),
        };
        if text != now {
            let answer = Answer { stat: number, records: records.into(), text };
            self.answers.insert(place.unwrap_or(self.answers.len()), answer);
        }
    }

    fn show_map(&mut self, ui: &mut Ui, form: &StatForm, number: usize, text: &mut String) {
        let editor = form.editor;
        let stat = &editor.stats[number];
        let choices = editor.choices(stat);
        let shown =
            editor.value(stat, text).map_or(text.clone(), |own| form.label(stat, Some(own)));
        if choices.len() > LONGEST_MENU {
            let button = Button::new(shown).min_size([CONTROL_WIDTH, 0.0].into());
            if ui.add(button).accessible_name(&stat.name).clicked() {
                *self.picker = Some(ValuePicker::new(number));
            }
            self.picker
                .take_if(|picker| picker.stat == number && !picker.show(ui.ctx(), editor, text));
            return;
        }
        let menu = ComboBox::from_id_salt("value").selected_text(shown).width(CONTROL_WIDTH);
        let menu = menu.show_ui(ui, |ui| {
            for &(value, label) in &choices {
                if ui.selectable_label(text == label, label).clicked() {
                    *text = answer_for(editor, stat, value, label);
                }
            }
        });
        menu.response.accessible_name(&stat.name);
    }
}
