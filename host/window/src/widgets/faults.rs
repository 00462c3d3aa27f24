//! Faults in lists, each with its line and what to do.

use super::{SearchField, dialog, line, room_in_dialog};
use crate::jobs::ListProblem;
use crate::wording::sentence;
use eframe::egui::{Context, RichText, ScrollArea, Ui, vec2};
use ps2cheat_list::search::Query;

const ROW: f32 = 40.0;
/// The height of the chosen fault, shown in full.
const DETAILS: f32 = 110.0;

fn message(ui: &Ui, fault: &ListProblem) -> RichText {
    let visuals = ui.visuals();
    let colour = if fault.is_grave { visuals.error_fg_color } else { visuals.warn_fg_color };
    RichText::new(sentence(&fault.message)).color(colour)
}

/// All of a fault but its file.
pub fn show_fault(ui: &mut Ui, fault: &ListProblem) {
    ui.label(message(ui, fault));
    if let Some((number, text)) = &fault.line {
        ui.monospace(format!("Line {number}: {text}"));
    }
    if let Some(advice) = &fault.advice {
        ui.label(format!("What to do: {advice}."));
    }
}

/// A dialog in which to search many faults.
pub struct FaultList {
    finder: SearchField,
    shown: Vec<usize>,
}

impl FaultList {
    pub fn new(faults: &[ListProblem]) -> Self {
        Self { finder: SearchField::focused(), shown: (0..faults.len()).collect() }
    }

    /// False once it is closed.
    pub fn show(&mut self, context: &Context, faults: &[ListProblem]) -> bool {
        dialog(context, "Problems in the lists", 860.0, |ui| {
            ui.weak("An error, in red, disables one cheat or file. The rest are warnings.");
            if self.finder.show_field(ui, "Search the problems", self.shown.len()).is_changed {
                self.search(faults);
            }
            ui.allocate_ui(vec2(ui.available_width(), room_in_dialog(ui, 190.0 + DETAILS)), |ui| {
                self.finder.show_rows(ui, self.shown.len(), ROW, |ui, row| {
                    let fault = &faults[self.shown[row]];
                    ui.vertical(|ui| {
                        ui.add_space(3.0);
                        line(ui, message(ui, fault));
                        line(ui, RichText::new(place(fault)).small().weak());
                    });
                });
            });
            ui.separator();
            let details = ScrollArea::vertical().id_salt("details").auto_shrink(false);
            details.max_height(DETAILS).min_scrolled_height(DETAILS).show(ui, |ui| {
                if let Some(&index) = self.shown.get(self.finder.cursor) {
                    show_fault(ui, &faults[index]);
                    ui.weak(&faults[index].file);
                }
            });
            !ui.button("Close").clicked()
        })
    }

    fn search(&mut self, faults: &[ListProblem]) {
        let mut query = Query::new(&self.finder.text);
        self.shown.clear();
        for (index, fault) in faults.iter().enumerate() {
            let missing = query.missing(query.all(), &fault.message);
            if query.missing(missing, &fault.file) == 0 {
                self.shown.push(index);
            }
        }
        self.finder.move_to(0);
    }
}

/// The file's own name, and the line.
fn place(fault: &ListProblem) -> String {
    let name = fault.file.rsplit(['/', '\\']).next().unwrap_or_default();
    match &fault.line {
        Some((number, _)) => format!("{name}, line {number}"),
        None => name.into(),
    }
}
