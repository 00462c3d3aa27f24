//! Controls that several tabs have.

mod faults;
mod finder;
mod paths;

pub use faults::{FaultList, show_fault};
pub use finder::SearchField;
pub use paths::*;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    ComboBox, Context, Id, Key, Label, Modal, Modifiers, Response, RichText, TextEdit, Ui, vec2,
};
use ps2cheat_stat::Checksums;

/// Shows a dialog that is at most `width` wide. False once the user has closed it, or `contents` gives
/// false.
pub fn dialog(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let modal = Modal::new(Id::unique(title)).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 50.0));
        line(ui, RichText::new(title).heading());
        contents(ui)
    });
    modal.inner && !modal.should_close()
}

/// The height that a list in a dialog may have, if `others` is taken by the rest of it.
pub fn room_in_dialog(ui: &Ui, others: f32) -> f32 {
    (ui.ctx().content_rect().height() - others).clamp(100.0, 520.0)
}

/// Whether Ctrl and `key` have been pressed, outside any dialog.
pub fn shortcut(ui: &Ui, key: Key) -> bool {
    let has_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
    !has_dialog && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))
}

/// A line of text to type, called `name`. Enter leaves it the focus.
pub fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).hint_text(hint.to_owned()).return_key(None);
    ui.add(edit.id_salt(name).desired_width(width).margin(vec2(6.0, 3.0))).accessible_name(name)
}

/// Gives the focus to a `field` that holds `text`, so that typing replaces that. False if it must be
/// tried again, since a dialog is only measured in its first frame.
pub fn focus(field: &Response, text: &str) -> bool {
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(&field.ctx, field.id);
    field.enabled()
}

/// Whether Enter has been pressed in `field`.
pub fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.has_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
}

/// One line of text, cut short if need be.
pub fn line(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.add(Label::new(text.into()).truncate().selectable(false))
}

/// Lets the user say what becomes of a save's checksum.
pub fn checksum_chooser(ui: &mut Ui, checksums: &mut Checksums) {
    let name = |checksums| match checksums {
        Checksums::Sure => "Detect automatically",
        Checksums::Keep => "Update it",
        Checksums::Ignore => "Leave it",
    };
    let label = ui.label("Checksum");
    let menu =
        ComboBox::from_id_salt("checksum").selected_text(name(*checksums)).show_ui(ui, |ui| {
            for choice in [Checksums::Sure, Checksums::Keep, Checksums::Ignore] {
                ui.selectable_value(checksums, choice, name(choice));
            }
        });
    menu.response.labelled_by(label.id);
}
