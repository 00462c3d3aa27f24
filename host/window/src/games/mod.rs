//! "My games": the games, the cheats of one, and what to make of them.

mod catalogue;
mod for_all;
mod missing;
mod open;
mod outputs;
#[cfg(not(target_family = "wasm"))]
mod play;
mod sources;

pub use catalogue::GameFinder;
pub use open::OpenGame;

use crate::jobs::ListProblem;
use crate::jobs::loading::{GameRow, LoadLibrary, OpenRow, Overview};
use crate::jobs::tally::{CountTicks, Tally};
use crate::settings::Sources;
use crate::shell::Shell;
use crate::widgets::{FaultList, line, shortcut};
use crate::{App, theme};
use eframe::egui::{Align, CentralPanel, Key, Layout, Panel, RichText, Ui};
use outputs::Output;
use ps2cheat_game::{FoundChoices, Profile};
use ps2cheat_list::counted;
use std::path::PathBuf;

const READING: &str = "Reading";
const COUNTING: &str = "Counting the ticks";
const OPENING: &str = "Opening the game";

#[derive(Default)]
pub struct Games {
    pub rows: Vec<GameRow>,
    /// What the rows are read from.
    sources: Sources,
    pub tally: Tally,
    faults: Vec<ListProblem>,
    catalogue: GameFinder,
    open: Option<OpenGame>,
    /// The game to open once the lists have been read again.
    pub wanted: Option<GameRow>,
    dialog: Option<Dialog>,
}

enum Dialog {
    /// With the path that is being typed.
    Sources(String),
    Faults(FaultList),
    Missing,
    Patches,
    Output(Output),
}

impl Games {
    /// Adds lists and places with games to those that are read.
    pub fn add(&mut self, lists: Vec<PathBuf>, games: Vec<PathBuf>, shell: &mut Shell) {
        if lists.is_empty() && games.is_empty() {
            return;
        }
        let sources = &mut shell.settings.sources;
        for (known, new) in [(&mut sources.lists, lists), (&mut sources.games, games)] {
            known.retain(|path| !new.contains(path));
            known.extend(new);
        }
        shell.clear_messages();
        self.reload(shell);
    }

    /// Reads the lists and the discs anew.
    pub fn reload(&mut self, shell: &mut Shell) {
        let was_open = self.open.take().map(|open| open.row);
        self.wanted = self.wanted.take().or(was_open);
        self.take_overview(Overview::default());
        shell.tasks.give_up(OPENING);
        shell.tasks.give_up(READING);
        shell.tasks.give_up(COUNTING);
        self.sources = shell.settings.sources.clone();
        if shell.settings.sources.has_lists() {
            shell.ask(READING, LoadLibrary(shell.settings.sources.clone()), Self::loaded);
        } else {
            shell.settings.choices.0.note_missing(&FoundChoices::default());
        }
    }

    /// Keeps up with the files and the ticks, which another tab or window may change.
    pub fn follow(&mut self, shell: &mut Shell) {
        if self.sources != shell.settings.sources {
            self.reload(shell);
        }
        let choices = &shell.settings.choices;
        if self.rows.is_empty() || self.tally.choices == *choices || shell.tasks.has(COUNTING) {
            return;
        }
        self.tally.choices = choices.clone();
        let job = CountTicks { sources: self.sources.clone(), choices: choices.clone() };
        shell.ask(COUNTING, job, |App { games, shell, .. }, tally| {
            // Otherwise something has been ticked meanwhile, and they are counted again.
            if games.tally.choices == shell.settings.choices {
                shell.settings.choices = tally.choices.clone();
                games.tally = tally;
            }
        });
    }

    fn take_overview(&mut self, Overview { rows, faults }: Overview) {
        self.catalogue.take_rows(&rows);
        self.rows = rows;
        self.tally = Tally::default();
        self.faults = faults;
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Faults(_)));
    }

    /// Opens the game that was open before, or was ticked last, or is the only one.
    fn loaded(App { games, shell, .. }: &mut App, overview: Overview) {
        games.take_overview(overview);
        shell.platform.announce(&format!("Read {}.", counted(games.rows.len(), "game")));
        let wanted = games.wanted.take().map(|row| Profile::blank(&row.identity()));
        let latest =
            wanted.as_ref().or(shell.settings.choices.0.games.first()).and_then(|latest| {
                let rows =
                    games.rows.iter().enumerate().filter(|(_, row)| latest.is_for(&row.identity()));
                Some(rows.min_by_key(|(_, row)| row.checksum != latest.checksum)?.0)
            });
        let only = (games.rows.len() == 1).then_some(0);
        if let Some(row) = latest.or(only) {
            games.catalogue.move_to(row);
            open(row, false, shell);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let has_lists = shell.settings.sources.has_lists();
        if has_lists {
            Panel::top("sources").frame(theme::bar(ui)).show(ui, |ui| self.show_bar(ui, shell));
        }
        if !self.rows.is_empty() {
            Panel::bottom("outputs")
                .frame(theme::bar(ui))
                .show(ui, |ui| self.show_outputs(ui, shell));
            let widest = (ui.available_width() * 0.36).max(180.0);
            let side = Panel::left("games").default_size(340.0).size_range(180.0..=widest);
            side.frame(theme::bar(ui)).show(ui, |ui| {
                self.catalogue.finder.wants_focus |= shortcut(ui, Key::G);
                if let Some(chosen) = self.catalogue.show(ui, &self.rows, &self.tally.ticks) {
                    open(chosen.row, chosen.is_by_key, shell);
                }
            });
        }
        CentralPanel::default().frame(theme::bar(ui)).show(ui, |ui| match &mut self.open {
            Some(open) => _ = open.show(ui, &mut shell.settings.choices),
            None if !has_lists => self.show_welcome(ui, shell),
            None if shell.tasks.has(READING) || shell.tasks.has(OPENING) => {}
            None if self.rows.is_empty() => {
                ui.label(
                    "No cheats have been read. Under Files you can add other lists, or try again.",
                );
            }
            None => _ = ui.weak("Choose a game on the left, and tick its cheats."),
        });
        let is_open = match &mut self.dialog {
            None => true,
            Some(Dialog::Sources(_)) => self.show_sources(ui.ctx(), shell),
            Some(Dialog::Faults(list)) => list.show(ui.ctx(), &self.faults),
            Some(Dialog::Missing) => {
                missing::show(ui.ctx(), &self.tally.missing, &mut shell.settings.choices)
            }
            Some(Dialog::Patches) => for_all::show_table(ui.ctx(), &self.rows, &self.tally),
            Some(Dialog::Output(output)) => output.show(ui.ctx(), shell),
        };
        if !is_open {
            self.dialog = None;
        }
    }

    fn show_bar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.horizontal(|ui| {
            self.show_source_buttons(ui, shell);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let faults = counted(self.faults.len(), "problem").to_string();
                if !self.faults.is_empty() && ui.button(faults).clicked() {
                    self.dialog = Some(Dialog::Faults(FaultList::new(&self.faults)));
                }
                if let count @ 1.. = missing::count(&self.tally.missing)
                    && ui.button(format!("{count} missing")).clicked()
                {
                    self.dialog = Some(Dialog::Missing);
                }
                if !self.rows.is_empty() {
                    line(ui, RichText::new(counted(self.rows.len(), "game").to_string()).weak());
                }
            });
        });
        if !self.rows.is_empty() && for_all::show_setting(ui, &mut shell.settings.choices) {
            self.dialog = Some(Dialog::Patches);
        }
    }
}

fn open(row: usize, takes_focus: bool, shell: &mut Shell) {
    let job = OpenRow { sources: shell.settings.sources.clone(), row };
    shell.ask_instead(OPENING, job, move |app, (row, game)| {
        app.shell.platform.announce(&format!("Opened {}.", row.title));
        let mut game = OpenGame::new(row, game, &app.shell.settings.choices);
        game.cheats.finder.wants_focus = takes_focus;
        app.games.open = Some(game);
    });
}
