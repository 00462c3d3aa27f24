//! A long list under a search field. While that has the focus, the arrow keys move through the list.

use super::{field, focus, is_entered};
use eframe::egui::{
    Align, Key, Layout, Modifiers, Response, ScrollArea, Sense, Ui, UiBuilder, vec2,
};
use std::ops::Range;

#[derive(Default)]
pub struct SearchField {
    pub text: String,
    /// The row that the keys act on.
    pub cursor: usize,
    pub wants_focus: bool,
    /// Whether the cursor is to be brought into view.
    has_moved: bool,
    /// The rows that could be seen last time, with fractions.
    view: Range<f32>,
}

/// What has happened in the search field.
pub struct Typing {
    pub is_changed: bool,
    pub is_entered: bool,
}

impl SearchField {
    /// One whose field takes the focus.
    pub fn focused() -> Self {
        Self { wants_focus: true, ..Self::default() }
    }

    pub fn move_to(&mut self, row: usize) {
        self.cursor = row;
        self.has_moved = true;
    }

    /// Shows the field of a list with `count` rows.
    pub fn show_field(&mut self, ui: &mut Ui, name: &str, count: usize) -> Typing {
        let field = field(ui, name, &mut self.text, name, f32::INFINITY);
        self.wants_focus = self.wants_focus && !focus(&field, &self.text);
        self.follow_keys(ui, &field, count);
        Typing { is_changed: field.changed(), is_entered: is_entered(ui, &field) }
    }

    /// Moves through `count` rows by the keys that are pressed in `field`.
    pub fn follow_keys(&mut self, ui: &Ui, field: &Response, count: usize) {
        if !field.has_focus() {
            return;
        }
        let page = (self.view.end - self.view.start).max(2.0) as isize - 1;
        let steps =
            [(Key::ArrowUp, -1), (Key::ArrowDown, 1), (Key::PageUp, -page), (Key::PageDown, page)];
        for (key, step) in steps {
            let presses = ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
            if presses > 0 {
                let row = self.cursor.saturating_add_signed(step * presses as isize);
                self.move_to(row.min(count.saturating_sub(1)));
            }
        }
    }

    /// Fills `ui` with those of `count` rows that are in view. Returns one whose background is clicked.
    pub fn show_rows(
        &mut self,
        ui: &mut Ui,
        count: usize,
        height: f32,
        mut show_row: impl FnMut(&mut Ui, usize),
    ) -> Option<usize> {
        self.cursor = self.cursor.min(count.saturating_sub(1));
        let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height);
        if std::mem::take(&mut self.has_moved) {
            let cursor = self.cursor as f32;
            let seen = ui.available_height() / height;
            // The row above it, which may be its heading, is shown too.
            let top = self.view.start.min(cursor - 1.0).max(cursor + 1.0 - seen).max(0.0);
            area = area.vertical_scroll_offset(top * height);
        }
        let spacing = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
        let mut clicked = None;
        let output = area.show_rows(ui, height, count, |ui, rows| {
            for row in rows {
                let (_, place) = ui.allocate_space(vec2(ui.available_width(), height));
                let background = ui.interact(place, ui.scope_id().with(row), Sense::CLICK);
                let highlight = ui.visuals().selection.bg_fill;
                if row == self.cursor {
                    ui.painter().rect_filled(place, 3.0, highlight.gamma_multiply(0.45));
                } else if ui.rect_contains_pointer(place.shrink(0.5)) {
                    ui.painter().rect_filled(place, 3.0, highlight.gamma_multiply(0.15));
                }
                if background.clicked() {
                    clicked = Some(row);
                }
                let inside =
                    UiBuilder::new().id_salt(("row", row)).max_rect(place.shrink2(vec2(6.0, 0.0)));
                show_row(
                    &mut ui.new_child(inside.layout(Layout::left_to_right(Align::Center))),
                    row,
                );
            }
        });
        ui.spacing_mut().item_spacing.y = spacing;
        let top = output.state.clamped_offset().y / height;
        self.view = top..top + output.inner_rect.height() / height;
        self.cursor = clicked.unwrap_or(self.cursor);
        clicked
    }
}
