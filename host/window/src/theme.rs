//! Sizes and colours, light and dark.

use crate::settings::Theme;
use eframe::egui::{
    self, Color32, ComboBox, Context, FontId, Frame, Margin, Stroke, TextStyle, ThemePreference,
    Ui, vec2,
};
use ps2cheat_files::Tone;

/// The height of a row of a list.
pub const ROW: f32 = 26.0;

pub fn apply(context: &Context) {
    context.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Heading, FontId::proportional(20.0)),
            (TextStyle::Body, FontId::proportional(15.0)),
            (TextStyle::Button, FontId::proportional(15.0)),
            (TextStyle::Small, FontId::proportional(12.5)),
            (TextStyle::Monospace, FontId::monospace(13.5)),
        ]
        .into();
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.icon_width = 16.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        let visuals = &mut style.visuals;
        let text = Color32::from_gray(if visuals.dark_mode { 220 } else { 20 });
        visuals.widgets.noninteractive.fg_stroke.color = text;
        visuals.widgets.inactive.fg_stroke.color = text;
        visuals.weak_text_alpha = 0.7;
        visuals.widgets.inactive.bg_stroke = Stroke::new(1.0, text.gamma_multiply(0.25));
        visuals.widgets.inactive.fg_stroke.width = 1.8;
        if !visuals.dark_mode {
            visuals.warn_fg_color = Color32::from_rgb(160, 80, 0);
        }
        visuals.error_fg_color = match visuals.dark_mode {
            true => Color32::from_rgb(255, 130, 120),
            false => Color32::from_rgb(185, 20, 20),
        };
    });
}

/// The frame of a bar, or of a side of the window.
pub fn bar(ui: &Ui) -> Frame {
    Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(10, 7))
}

/// The colour of a message. One that has no tone is a failure.
pub fn of_tone(ui: &Ui, tone: Option<Tone>) -> Color32 {
    match tone {
        Some(Tone::Report | Tone::Note) => ui.visuals().text_color(),
        Some(Tone::Warning) => ui.visuals().warn_fg_color,
        None => ui.visuals().error_fg_color,
    }
}

/// Lets the user choose `theme`, and puts that into effect.
pub fn chooser(ui: &mut Ui, theme: &mut Theme) {
    let themes = [
        (Theme::System, "As the system", ThemePreference::System),
        (Theme::Light, "Light", ThemePreference::Light),
        (Theme::Dark, "Dark", ThemePreference::Dark),
    ];
    let menu = ComboBox::from_id_salt("theme").selected_text("Colours").width(0.0);
    let menu = menu.show_ui(ui, |ui| {
        for (value, name, _) in themes {
            ui.selectable_value(theme, value, name);
        }
    });
    menu.response.accessible_name("Colours");
    for (value, _, preference) in themes {
        if value == *theme {
            ui.ctx().set_theme(preference);
        }
    }
}
