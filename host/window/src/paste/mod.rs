//! "Paste a code": how some text is read, and taking it further.

mod adding;
mod codes;

use crate::games::Games;
use crate::jobs::ListProblem;
use crate::jobs::paste::ReadPaste;
use crate::shell::Shell;
use crate::theme;
use crate::widgets::show_fault;
use adding::Adding;
use codes::Codes;
use eframe::egui::{
    CentralPanel, ComboBox, Frame, Panel, ScrollArea, TextEdit, TextStyle, Ui, vec2,
};
use ps2cheat_compiler::Cipher;

const HINT: &str = "Paste codes here, as a forum or a page has them: raw, CodeBreaker, Action Replay, \
    GameShark, Xploder or pnach, with their titles.";
const FAULTS_SHOWN: usize = 50;
/// More raw text than this is copied, but not shown.
const PREVIEW_LIMIT: usize = 20_000;

#[derive(Default)]
pub struct Paste {
    pub wants_focus: bool,
    text: String,
    cipher: Option<Cipher>,
    /// What the text comes to, if it has any code.
    read: Option<Codes>,
    faults: Vec<ListProblem>,
    adding: Option<Adding>,
}

impl Paste {
    pub fn show(&mut self, ui: &mut Ui, games: &mut Games, shell: &mut Shell) {
        let width = ui.available_width() * 0.42;
        let side = Panel::left("pasted").resizable(false).exact_size(width);
        side.frame(theme::bar(ui)).show(ui, |ui| self.show_text(ui, shell));
        CentralPanel::default().frame(theme::bar(ui)).show(ui, |ui| self.show_result(ui, shell));
        self.adding.take_if(|adding| !adding.show(ui.ctx(), games, shell));
    }

    fn show_text(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut is_changed = false;
        ui.horizontal(|ui| {
            let label = ui.label("Device");
            let name =
                |cipher: Option<Cipher>| cipher.map_or("Detect automatically", Cipher::description);
            let menu = ComboBox::from_id_salt("cipher").selected_text(name(self.cipher)).truncate();
            let menu = menu.width(ui.available_width()).show_ui(ui, |ui| {
                for cipher in [None].into_iter().chain(Cipher::ALL.map(Some)) {
                    is_changed |=
                        ui.selectable_value(&mut self.cipher, cipher, name(cipher)).changed();
                }
            });
            menu.response.labelled_by(label.id);
        });
        let size = ui.available_size();
        ScrollArea::vertical().show(ui, |ui| {
            let edit = TextEdit::multiline(&mut self.text).font(TextStyle::Monospace);
            let edit = ui
                .add(edit.hint_text(HINT).desired_width(f32::INFINITY).min_size(size))
                .accessible_name("Codes");
            if std::mem::take(&mut self.wants_focus) {
                edit.request_focus();
            }
            is_changed |= edit.changed();
        });
        if is_changed {
            let job = ReadPaste {
                text: self.text.clone(),
                cipher: self.cipher.map(|cipher| cipher.name().into()),
            };
            shell.ask_instead("Reading the codes", job, |app, reading| {
                app.paste.read = Codes::of(&reading, app.paste.read.as_ref());
                app.paste.faults = reading.faults;
                app.shell
                    .platform
                    .announce(app.paste.read.as_ref().map_or("", |read| &read.verdict));
            });
        }
    }

    fn show_result(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.text.trim().is_empty() {
            ui.weak("What is read from your text is shown here.");
            return;
        }
        let third = ui.available_height() / 3.5;
        let verdict = self
            .read
            .as_ref()
            .map_or("There is no code in this. One looks like 20123456 00000063.", |read| {
                &read.verdict
            });
        ui.strong(verdict);
        if !self.faults.is_empty() {
            ScrollArea::vertical().id_salt("faults").max_height(third).show(ui, |ui| {
                for fault in self.faults.iter().take(FAULTS_SHOWN) {
                    show_fault(ui, fault);
                }
            });
        }
        let Some(read) = &mut self.read else { return };
        Panel::bottom("raw").resizable(false).frame(Frame::NONE.inner_margin(vec2(0.0, 4.0))).show(
            ui,
            |ui| {
                let area = ScrollArea::vertical().max_height(third).min_scrolled_height(third);
                area.auto_shrink(false).show(ui, |ui| match read.raw.as_str() {
                    "" => ui.weak("Tick a cheat, or pick its value, to see its raw codes."),
                    raw => ui.monospace(&raw[..raw.floor_char_boundary(PREVIEW_LIMIT)]),
                });
                ui.horizontal_wrapped(|ui| {
                    read.show_copy_buttons(ui, shell);
                    if ui.button("Add to a game…").clicked() {
                        self.adding = Some(Adding::new(read));
                    }
                });
            },
        );
        read.show(ui);
    }
}
