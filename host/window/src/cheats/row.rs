//! One row of the list of cheats.

use crate::widgets::line;
use eframe::egui::collapsing_header::paint_default_icon;
use eframe::egui::{
    Align, Button, Checkbox, Label, Layout, RichText, Sense, TextWrapMode, Ui, vec2,
};
use ps2cheat_game::rows::{FoundValues, Node, has_headings};
use ps2cheat_game::{EntryId, Game, GameList};
use ps2cheat_list::counted;
use ps2cheat_list::search::FoundValue;

const INDENT: f32 = 18.0;
const DEEPEST_INDENT: usize = 8;

/// What the user has done to a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowAction {
    /// Its box was clicked.
    Tick,
    /// Its values, or what it holds, were asked for.
    Open,
    /// Enter was pressed on it.
    Enter,
}

pub fn show(
    ui: &mut Ui,
    game: &Game,
    node: Node,
    found: &FoundValues,
    is_filtered: bool,
) -> Option<RowAction> {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    let list = &game.lists[node.list];
    let Some(id) = node.place() else {
        let doubt = if list.is_unproven { "Unproven: " } else { "" };
        let title = format!("{doubt}{}", list.identity.title);
        let size = counted(list.wholes().count(), "cheat").to_string();
        return heading(ui, &title, list.is_closed && !is_filtered, list.count_on(), &size);
    };
    let entry = game.entry(id);
    let depth = usize::from(entry.depth)
        + usize::from(has_headings(game))
        + usize::from(node.copy.is_some());
    ui.add_space(INDENT * depth.min(DEEPEST_INDENT) as f32);
    if entry.cheat().is_some() {
        return cheat(ui, game, id, values(list, id.entry, node.copy, found.of(id)));
    }
    let members = list.members(id.entry);
    let ticked = list.count_on_among(members.clone());
    if members.is_empty() {
        line(ui, RichText::new(&entry.title).weak());
        return None;
    }
    // What a search finds is shown, even in a closed group.
    let is_closed = list.closed[id.entry] && !is_filtered;
    if !entry.item.goes_on_together() {
        return heading(ui, &entry.title, is_closed, ticked, "");
    }
    let is_opened = arrow(ui, list.closed[id.entry] || is_filtered);
    if list.fault(id.entry).is_some() {
        line(ui, RichText::new(format!("{} (cannot be used)", entry.title)).weak());
        return is_opened.then_some(RowAction::Open);
    }
    let mut is_on = ticked > 0;
    let tick = Checkbox::new(&mut is_on, &entry.title).indeterminate(list.is_partly_on(id.entry));
    let is_ticked = ui.add(tick).clicked();
    is_ticked.then_some(RowAction::Tick).or(is_opened.then_some(RowAction::Open))
}

/// Whether it is clicked.
fn arrow(ui: &mut Ui, is_closed: bool) -> bool {
    let (_, response) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::CLICK);
    paint_default_icon(ui, if is_closed { 0.0 } else { 1.0 }, &response);
    response.clicked()
}

fn heading(
    ui: &mut Ui,
    title: &str,
    is_closed: bool,
    ticked: usize,
    size: &str,
) -> Option<RowAction> {
    let mut is_clicked = arrow(ui, is_closed);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ticked > 0 {
            line(ui, RichText::new(format!("{ticked} ticked")).weak());
        } else if !size.is_empty() {
            line(ui, RichText::new(size).weak());
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let title = Label::new(RichText::new(title).strong()).selectable(false);
            is_clicked |= ui.add(title.sense(Sense::CLICK)).clicked();
        });
    });
    is_clicked.then_some(RowAction::Open)
}

fn cheat(ui: &mut Ui, game: &Game, id: EntryId, values: Option<String>) -> Option<RowAction> {
    let list = &game.lists[id.list];
    let entry = game.entry(id);
    let is_usable = entry.cheat()?.fault.is_none();
    let mut is_on = !list.chosen(id.entry).is_empty() || list.is_implied(id.entry);
    let mut action = None;
    let room = vec2(ui.available_width() / 2.0, ui.available_height());
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if !is_usable {
            line(ui, RichText::new("cannot be used").small().color(ui.visuals().error_fg_color));
        } else if let Some(values) = values {
            let name = format!("{}: {values}", entry.title);
            let button = |ui: &mut Ui| ui.add(Button::new(values).truncate()).accessible_name(name);
            if ui.allocate_ui(room, button).inner.clicked() {
                action = Some(RowAction::Open);
            }
        }
        if game.rival(id).is_some() {
            line(ui, RichText::new("conflict").small().color(ui.visuals().warn_fg_color));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if !is_usable {
                // It takes no click, so that one selects its row and shows why.
                ui.add_space(ui.spacing().icon_width + ui.spacing().icon_spacing);
                line(ui, RichText::new(&entry.title).weak());
            } else if ui.checkbox(&mut is_on, &entry.title).clicked() {
                action = Some(RowAction::Tick);
            }
        });
    });
    action
}

/// What the button for a cheat's values says, if it has any.
fn values(
    list: &GameList,
    entry: usize,
    copy: Option<usize>,
    found: Option<FoundValue>,
) -> Option<String> {
    let parameters = list.parameters(entry);
    parameters.first()?;
    let chosen = &list.choices[list.chosen(entry)];
    Some(match (copy, chosen, list.any_number_of(entry)) {
        (Some(copy), ..) => list.labels(chosen.get(copy)?),
        (_, [], _) if let Some(found) = found => {
            format!("{}…", parameters[found.position].label(found.pick))
        }
        (_, [], Some(all)) => format!("Choose from {}…", all.len()),
        (_, [], None) => "Pick…".into(),
        (_, [only], Some(_)) => list.labels(only),
        (_, _, Some(all)) => format!("{} of {}", chosen.len(), counted(all.len(), "value")),
        (_, _, None) if list.is_repeatable(entry) => "Another…".into(),
        (_, [only, ..], None) => list.labels(only),
    })
}
