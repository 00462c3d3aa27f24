//! The form's controls.

use super::{Opened, open};
use crate::jobs::edit::{Answer, OpenForm};
use crate::shell::Shell;
use crate::widgets::{field, focus};
use crate::wording::sentence;
use eframe::egui::{ComboBox, DragValue, Grid, Ui};
use ps2cheat_stat::StatForm;

impl Opened {
    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.set_max_width(ui.clip_rect().width() - 20.0);
        if let Some((title, notes)) = self.editor.notes.split_first() {
            ui.heading(title);
            for note in notes.iter().filter(|note| !note.is_empty()) {
                ui.weak(note);
            }
        }
        self.show_file_chooser(ui, shell);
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
        match StatForm::new(&self.editor, file, &self.records) {
            Ok(form) => {
                _ = Grid::new("stats").max_col_width(ui.available_width() / 2.0).show(ui, |ui| {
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
    form: &StatForm,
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
