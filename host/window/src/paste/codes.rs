//! The cheats that were read from pasted text, and copying them out.

use crate::cheats::CheatTable;
use crate::jobs::Carried;
use crate::jobs::paste::{PASTED, PasteReading};
use crate::shell::Shell;
use crate::wording::{Failure, Outcome, advised};
use eframe::egui::{Button, Ui};
use ps2cheat_compiler::ChosenGame;
use ps2cheat_compiler::export::{pnach_sections, raw_codes};
use ps2cheat_files::Tone;
use ps2cheat_game::{Game, GameList};
use ps2cheat_list::{CheatList, Identity, counted};

pub struct Codes {
    /// How many there are, and how they were read.
    pub verdict: String,
    pub cheats: CheatTable,
    /// Those that are ticked, as raw codes.
    pub raw: String,
}

impl Codes {
    /// None if there is no code. The cheats that an `earlier` reading had stay as they were, and of the others
    /// all are ticked that need no value.
    pub fn of(reading: &PasteReading, earlier: Option<&Self>) -> Option<Self> {
        let lists: Vec<_> = reading.lists.iter().map(|Carried(list)| list.clone()).collect();
        let hooks = lists.first()?.identity.hooks.clone();
        let cheats = || lists.iter().flat_map(CheatList::cheats);
        let mut verdict = counted(cheats().count(), "cheat").to_string();
        let unusable = cheats().filter(|(_, cheat)| cheat.fault.is_some()).count();
        if !reading.devices.is_empty() {
            verdict += &format!(", decrypted as {} codes", reading.devices.join(" and "));
        } else if unusable < cheats().count() {
            verdict += ", read as raw codes";
        }
        if unusable > 0 {
            verdict += &format!("; {unusable} cannot be used");
        }
        let identity = Identity { title: PASTED.into(), hooks, ..Identity::default() };
        let mut game = Game::new(identity, lists.into_iter().map(GameList::new).collect());
        game.tick_all_since(earlier.map_or(&Game::default(), |earlier| &earlier.cheats.game));
        let mut codes = Self { verdict, cheats: CheatTable::new(game), raw: String::new() };
        codes.raw = raw_codes(&codes.chosen());
        Some(codes)
    }

    fn chosen(&self) -> ChosenGame {
        ChosenGame::ticked(self.cheats.game.clone(), None)
    }

    pub fn show_copy_buttons(&self, ui: &mut Ui, shell: &mut Shell) {
        for (title, is_pnach) in [("Copy raw codes", false), ("Copy as pnach", true)] {
            if !ui.add_enabled(!self.raw.is_empty(), Button::new(title)).clicked() {
                continue;
            }
            shell.clear_messages();
            let text = if is_pnach { pnach(&self.chosen(), shell) } else { Ok(self.raw.clone()) };
            match text {
                Ok(text) => {
                    ui.ctx().copy_text(text);
                    shell.tell(Tone::Report, "copied");
                }
                Err(failure) => shell.fail(failure),
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if self.cheats.show(ui, false) {
            self.raw = raw_codes(&self.chosen());
        }
    }
}

fn pnach(chosen: &ChosenGame, shell: &mut Shell) -> Outcome<String> {
    let mut omissions = Vec::new();
    let sections = pnach_sections(chosen, &mut omissions);
    for omission in &omissions {
        shell.tell(Tone::Warning, &advised(omission, omission.advice()));
    }
    sections.map_err(Failure::of)
}
