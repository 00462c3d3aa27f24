//! The dialog in which a cheat's values are picked, one after another.

use crate::theme;
use crate::widgets::{SearchField, dialog, field, focus, is_entered, line, room_in_dialog};
use crate::wording::sentence;
use eframe::egui::{Context, RichText, Ui, vec2};
use ps2cheat_compiler::select::find_number;
use ps2cheat_game::{EntryId, Game, GameList};
use ps2cheat_list::search::{FoundValue, Query};
use ps2cheat_list::{Choice, NumberRange, Parameter, Pick, Values};

pub struct Picker {
    cheat: EntryId,
    /// Where the choice that is being changed is among its list's, unless it is new.
    place: Option<usize>,
    picks: Vec<Pick>,
    /// Which of those is being picked.
    position: usize,
    /// Searches a map's labels, or holds a number as it is typed.
    finder: SearchField,
    /// The values of a map that match.
    shown: Vec<Pick>,
}

/// What a frame of the dialog has come to.
pub struct PickerOutcome {
    pub is_open: bool,
    /// Whether what is ticked has changed.
    pub is_changed: bool,
}

/// What the user has done in it.
#[derive(Clone, Copy)]
enum PickerAction {
    Pick(Pick),
    All,
    None,
    SwitchOff,
    Close,
}

impl Picker {
    /// It opens on the value that a search has `found` the cheat by, if there is one.
    pub fn new(
        list: &GameList,
        cheat: EntryId,
        place: Option<usize>,
        found: Option<FoundValue>,
    ) -> Self {
        let mut picks = place
            .map_or(list.default_choice(cheat.entry), |place| list.choices[place].clone())
            .picks;
        if let Some(found) = found {
            picks[found.position] = found.pick;
        }
        let mut picker = Self {
            cheat,
            place,
            picks,
            position: 0,
            finder: SearchField::default(),
            shown: Vec::new(),
        };
        picker.begin(list);
        picker
    }

    fn parameter<'a>(&self, list: &'a GameList) -> &'a Parameter {
        list.parameters(self.cheat.entry)[self.position]
    }

    /// Starts on the parameter at the present position.
    fn begin(&mut self, list: &GameList) {
        let parameter = self.parameter(list);
        let pick = self.picks[self.position];
        self.finder = SearchField::focused();
        self.search(parameter);
        self.finder.move_to(pick.0 as usize);
        if let Values::Range(range) = parameter.values
            && (range.default.is_some() || self.place.is_some())
        {
            self.finder.text = parameter.label(pick).into();
        }
    }

    fn search(&mut self, parameter: &Parameter) {
        let Values::Map(entries) = &parameter.values else { return };
        let mut query = Query::new(&self.finder.text);
        let matching = (0..).zip(entries).filter(|(_, entry)| query.matches(&entry.label));
        self.shown = matching.map(|(number, _)| Pick(number)).collect();
        self.finder.move_to(0);
    }

    pub fn show(&mut self, context: &Context, game: &mut Game) -> PickerOutcome {
        let list = &game.lists[self.cheat.list];
        let takes_any_number = list.any_number_of(self.cheat.entry).is_some();
        // After a click, typing goes on in the field.
        self.finder.wants_focus |= context.memory(|memory| memory.focused().is_none());
        let mut request = None;
        let is_open = dialog(context, &game.entry(self.cheat).title, 440.0, |ui| {
            let parameter = self.parameter(list);
            if self.picks.len() > 1 {
                ui.label(format!(
                    "{} ({} of {})",
                    parameter.name,
                    self.position + 1,
                    self.picks.len()
                ));
            }
            let picked = match &parameter.values {
                Values::Map(_) => self.show_map(ui, list, takes_any_number),
                Values::Range(range) => self.show_range(ui, list, range),
            };
            request = self.show_buttons(ui, takes_any_number).or(picked.map(PickerAction::Pick));
            true
        });
        match request {
            Some(PickerAction::Close) => PickerOutcome { is_open: false, is_changed: false },
            Some(PickerAction::Pick(pick)) if self.position + 1 < self.picks.len() => {
                self.picks[self.position] = pick;
                self.position += 1;
                self.begin(list);
                PickerOutcome { is_open, is_changed: false }
            }
            Some(request) => {
                game.change(self.cheat.list, |list| self.carry_out(request, list));
                PickerOutcome { is_open: takes_any_number, is_changed: true }
            }
            None => PickerOutcome { is_open, is_changed: false },
        }
    }

    fn show_buttons(&self, ui: &mut Ui, takes_any_number: bool) -> Option<PickerAction> {
        let buttons: &[_] = match (takes_any_number, self.place) {
            (true, _) => &[
                ("Done", PickerAction::Close),
                ("All", PickerAction::All),
                ("None", PickerAction::None),
            ],
            (false, Some(_)) => {
                &[("Cancel", PickerAction::Close), ("Switch off", PickerAction::SwitchOff)]
            }
            (false, None) => &[("Cancel", PickerAction::Close)],
        };
        let mut clicked = None;
        ui.horizontal(|ui| {
            for &(title, request) in buttons {
                if ui.button(title).clicked() {
                    clicked = Some(request);
                }
            }
        });
        clicked
    }

    fn carry_out(&self, request: PickerAction, list: &mut GameList) {
        let entry = self.cheat.entry;
        match request {
            PickerAction::All => list.add_values(entry, self.shown.iter().copied()),
            PickerAction::None => list.remove_values(entry, self.shown.iter().copied()),
            PickerAction::SwitchOff => {
                list.remove(self.place.map_or(0..0, |place| place..place + 1))
            }
            PickerAction::Pick(pick) if list.any_number_of(entry).is_some() => {
                list.toggle_value(entry, pick)
            }
            PickerAction::Pick(pick) => match self.place {
                Some(place) => list.repick(place, &self.picks_with(pick)),
                None => list.add(Choice { picks: self.picks_with(pick), ..Choice::new(entry) }),
            },
            PickerAction::Close => {}
        }
    }

    /// The picks so far, and `pick` at the present position.
    fn picks_with(&self, pick: Pick) -> Vec<Pick> {
        [&self.picks[..self.position], &[pick]].concat()
    }

    fn fits(&self, list: &GameList, pick: Pick) -> bool {
        list.fits(self.cheat.entry, &self.picks_with(pick))
    }

    fn show_map(&mut self, ui: &mut Ui, list: &GameList, takes_any_number: bool) -> Option<Pick> {
        let parameter = self.parameter(list);
        let typing = self.finder.show_field(ui, "Search the values", self.shown.len());
        if typing.is_changed {
            self.search(parameter);
        }
        let mut finder = std::mem::take(&mut self.finder);
        let mut chosen = typing.is_entered.then_some(finder.cursor);
        let needed = theme::ROW * (parameter.last_pick().0 + 1) as f32;
        ui.allocate_ui(vec2(ui.available_width(), room_in_dialog(ui, 190.0).min(needed)), |ui| {
            let clicked = finder.show_rows(ui, self.shown.len(), theme::ROW, |ui, row| {
                let pick = self.shown[row];
                let label = parameter.label(pick);
                if !self.fits(list, pick) {
                    line(ui, RichText::new(format!("{label} (too large for this code)")).weak());
                } else if !takes_any_number {
                    line(ui, label);
                } else if ui
                    .checkbox(&mut list.chosen_value(self.cheat.entry, pick).is_some(), label)
                    .clicked()
                {
                    chosen = Some(row);
                }
            });
            chosen = chosen.or(clicked);
        });
        finder.cursor = chosen.unwrap_or(finder.cursor);
        self.finder = finder;
        self.shown.get(chosen?).copied().filter(|&pick| self.fits(list, pick))
    }

    fn show_range(&mut self, ui: &mut Ui, list: &GameList, range: &NumberRange) -> Option<Pick> {
        let parameter = self.parameter(list);
        let greatest = parameter.label(range.last);
        ui.label(format!("A number from {}", range.describe()));
        let mut is_done = false;
        ui.horizontal(|ui| {
            let SearchField { text, wants_focus, .. } = &mut self.finder;
            let number = field(ui, "Number", text, "", 160.0);
            *wants_focus = *wants_focus && !focus(&number, text);
            is_done = is_entered(ui, &number) | ui.button("Use it").clicked();
            if ui.button("Greatest").clicked() {
                *text = greatest.into();
            }
        });
        let complaint = match find_number(parameter, range, self.finder.text.trim()) {
            Ok(pick) if self.fits(list, pick) => return is_done.then_some(pick),
            Ok(_) => "That is too large for this code.".into(),
            Err(_) if self.finder.text.is_empty() => return None,
            Err(error) => sentence(&error.to_string()),
        };
        ui.colored_label(ui.visuals().error_fg_color, complaint);
        None
    }
}
