//! All that is known of the row that the cursor is on.

use crate::wording::sentence;
use eframe::egui::{ScrollArea, Ui};
use ps2cheat_game::rows::Node;
use ps2cheat_game::{EntryId, Game};
use ps2cheat_list::{Item, Origin};

const LINES_SHOWN: usize = 64;

pub fn show(ui: &mut Ui, game: &Game, node: Option<Node>) {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if let Err(refusal) = &game.usage {
            ui.colored_label(ui.visuals().error_fg_color, refusal);
        }
        let Some(node) = node else { return };
        if let Some(doubt) = game.lists[node.list].doubt() {
            ui.colored_label(ui.visuals().warn_fg_color, doubt);
        }
        if let Some(id) = node.place() {
            show_entry(ui, game, id, node.copy.unwrap_or(0));
        }
    });
}

fn show_entry(ui: &mut Ui, game: &Game, id: EntryId, copy: usize) {
    let list = &game.lists[id.list];
    let entry = game.entry(id);
    match entry.author.as_str() {
        "" => ui.strong(&entry.title),
        author => ui.strong(format!("{}, by {author}", entry.title)),
    };
    if !entry.note.is_empty() {
        ui.label(&entry.note);
    }
    for detail in game.patch_details(id) {
        ui.label(detail);
    }
    if let Some(fault) = list.fault(id.entry).filter(|_| entry.is_tickable()) {
        ui.colored_label(
            ui.visuals().error_fg_color,
            sentence(&format!("it cannot be used: {fault}")),
        );
    }
    let cheat = match &entry.item {
        Item::Cheat(cheat) => cheat,
        Item::Group(group) => {
            if group.exclusive {
                ui.label("Only one of its cheats can be on.");
            }
            if group.together {
                ui.label("The arrow shows its parts, and any that its author has commented out.");
            }
            return;
        }
    };
    if let Some(rival) = game.rival(id) {
        let clash =
            format!("“{}” writes to the same place. The later one wins.", game.entry(rival).title);
        ui.colored_label(ui.visuals().warn_fg_color, clash);
    }
    if cheat.enables {
        ui.label("It is switched on with any other cheat of its list.");
    }
    if cheat.origin == Origin::SwitchedOff {
        ui.label("Its author has it switched off.");
    }
    for needed in list.needed_by(id.entry) {
        ui.label(format!(
            "It needs “{}”, which is switched on with it.",
            list.entries[needed].title
        ));
    }
    let choice = list.choices[list.chosen(id.entry)].get(copy);
    if choice.is_some() || cheat.references.is_empty() {
        let lines = list.fill(cheat, choice.map_or(&[], |choice| &choice.picks));
        let mut texts = Vec::from_iter(lines.iter().take(LINES_SHOWN).map(ToString::to_string));
        texts.extend(cheat.unread.iter().take(LINES_SHOWN).map(|unread| unread.text.clone()));
        if lines.len() > LINES_SHOWN {
            texts.push(format!("and {} more", lines.len() - LINES_SHOWN));
        }
        ui.monospace(texts.join("\n"));
    }
}
