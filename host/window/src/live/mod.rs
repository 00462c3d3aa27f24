//! "Live": changing cheats and their values while the game runs in PCSX2.

mod link;

use crate::games::{GameFinder, Games, OpenGame};
use crate::jobs::loading::{GameRow, OpenRow};
use crate::jobs::{CarriedGame, Workshop};
use crate::shell::Shell;
use crate::task::Watch;
use crate::widgets::{line, slot_chooser};
use crate::wording::{Failure, sentence};
use crate::{App, theme};
use eframe::egui::{Button, CentralPanel, Panel, Ui};
use link::{LiveLink, News};
use ps2cheat_files::Tone;
use ps2cheat_live::{Live, LiveState};
use ps2cheat_pine::Pine;

const CONNECTING: &str = "Connecting to PCSX2";
const HOW: [&str; 3] = [
    "Change cheats and their values while you play in PCSX2.",
    "1. In PCSX2, tick Tools > Show Advanced Settings. Under Settings > Advanced > PINE Settings, tick Enable.",
    "2. Start the game, and connect. Its cheats come from the lists under “My games”.",
];

#[derive(Default)]
pub struct LiveTab(Option<Connected>);

struct Connected {
    link: LiveLink,
    state: LiveState,
    /// What PCSX2 calls the game.
    title: String,
    /// None while the user chooses it, since no list is known to fit.
    game: Option<OpenGame>,
    catalogue: GameFinder,
}

impl LiveTab {
    pub fn is_connected(&self) -> bool {
        self.0.is_some()
    }

    /// Keeps up with PCSX2 and with what other tabs tick, whichever tab is shown.
    pub fn follow(&mut self, shell: &mut Shell) {
        if let Some(connected) = &mut self.0 {
            if connected.game.as_mut().is_some_and(|game| game.catch_up(&shell.settings.choices)) {
                connected.select();
            }
            while let Some(news) = connected.link.news() {
                match news {
                    News::State(state) => connected.state = state,
                    News::Failure(failure) => shell.fail(failure),
                }
            }
            if connected.state == LiveState::Ended {
                shell.tell(Tone::Note, "the game in PCSX2 has ended");
                self.0 = None;
            }
        }
        shell.has_pcsx2 = self.is_connected();
    }

    pub fn show(&mut self, ui: &mut Ui, games: &Games, shell: &mut Shell) {
        if let Some(connected) = &self.0 {
            let mut is_ended = false;
            Panel::top("live").frame(theme::bar(ui)).show(ui, |ui| {
                ui.horizontal(|ui| {
                    is_ended = ui
                        .button("Disconnect")
                        .on_hover_text("Code that was patched is put back")
                        .clicked();
                    line(ui, describe(connected.state));
                });
            });
            self.0.take_if(|_| is_ended);
        }
        CentralPanel::default().frame(theme::bar(ui)).show(ui, |ui| match &mut self.0 {
            Some(connected) => connected.show(ui, games, shell),
            None => show_instructions(ui, shell),
        });
    }
}

fn describe(state: LiveState) -> String {
    match state {
        LiveState::Idle => "Connected. Tick a cheat, and it takes effect at once.".into(),
        LiveState::Applying => {
            "What is ticked is in effect, for as long as you stay connected.".into()
        }
        LiveState::Offered => "The engine in the game is taking what is ticked.".into(),
        LiveState::Resident { had_menu: false } => {
            "What is ticked is in effect. The engine in the game keeps it so.".into()
        }
        LiveState::Resident { had_menu: true } => {
            "What is ticked has replaced the in-game menu's choices. That menu is now off.".into()
        }
        LiveState::Waiting(absence) => sentence(&absence.to_string()),
        LiveState::Paused => "PCSX2 is paused.".into(),
        LiveState::Ended => "The game has ended.".into(),
    }
}

fn show_instructions(ui: &mut Ui, shell: &mut Shell) {
    ui.spacing_mut().item_spacing.y = 12.0;
    for step in HOW {
        ui.label(step);
    }
    let has_lists = shell.settings.sources.has_lists();
    ui.horizontal(|ui| {
        if ui
            .add_enabled(has_lists && !shell.tasks.has(CONNECTING), Button::new("Connect"))
            .clicked()
        {
            connect(shell);
        }
        slot_chooser(ui, &mut shell.settings.pine_slot);
    });
    if !has_lists {
        ui.strong("Add a list under “My games” first.");
    }
}

fn connect(shell: &mut Shell) {
    let sources = shell.settings.sources.clone();
    let slot = shell.settings.pine_slot;
    let work = move |workshop: &Workshop, watch: &Watch| {
        let loaded = workshop.loaded(&sources, watch)?;
        let mut pine = Pine::connect(slot).map_err(Failure::of)?;
        let title = pine.title().map_err(Failure::of)?;
        let mut live = Live::new(pine).map_err(Failure::of)?;
        let game =
            loaded.open_running(live.known_disc(&loaded.library.lists).map_err(Failure::of)?);
        Ok((live, title, game))
    };
    shell.clear_messages();
    shell.spawn(CONNECTING, work, |app, (live, title, game)| {
        let link = LiveLink::new(live, app.shell.context.clone());
        let catalogue = GameFinder::default();
        app.live.0 = Some(Connected { link, state: LiveState::Idle, title, game: None, catalogue });
        if let Some(game) = game {
            take_game(app, game);
        }
    });
}

fn take_game(app: &mut App, (row, game): (GameRow, CarriedGame)) {
    let Some(connected) = &mut app.live.0 else { return };
    let game = connected.game.insert(OpenGame::new(row, game, &app.shell.settings.choices));
    // With nothing ticked, a game that was started from the menu keeps what it has.
    if game.cheats.game.count_on() > 0 {
        connected.select();
    }
}

impl Connected {
    fn select(&self) {
        if let Some(game) = &self.game {
            self.link.select(&game.cheats.game);
        }
    }

    fn show(&mut self, ui: &mut Ui, games: &Games, shell: &mut Shell) {
        if let Some(game) = &mut self.game {
            if game.show(ui, &mut shell.settings.choices) {
                shell.clear_messages();
                self.select();
            }
            return;
        }
        ui.label(format!("No list matches “{}”. If you know that one is, choose it.", self.title));
        if !shell.settings.sources.games.is_empty() {
            ui.weak("Only the lists for the discs under “My games” are looked at.");
        }
        if let Some(chosen) = self.catalogue.show(ui, &games.rows, &games.tally.ticks) {
            shell.ask_instead(
                "Opening its cheats",
                OpenRow { sources: shell.settings.sources.clone(), row: chosen.row },
                take_game,
            );
        }
    }
}
