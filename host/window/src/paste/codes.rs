//! The cheats that were read from pasted text, and copying them out.

use crate::cheats::{CheatTable, session};
use crate::jobs::Carried;
use crate::jobs::paste::Reading;
use crate::shell::Shell;
use crate::wording::{Failure, Outcome, advised};
use eframe::egui::{Button, Ui};
use ps2cheat_compiler::{Conversion, Recipient, Selection, settled};
use ps2cheat_files::Tone;
use ps2cheat_list::{CheatList, Identity, counted};
use ps2cheat_menu::save::Profile;

pub struct Codes {
    /// How many there are, and how they were read.
    pub verdict: String,
    pub cheats: CheatTable,
    /// Those that are ticked, as raw codes.
    pub raw: String,
}

impl Codes {
    /// None if there is no code. All that needs no value is ticked.
    pub fn of(reading: &Reading) -> Option<Self> {
        let games = Vec::from_iter(reading.games.iter().map(|Carried(game)| game.clone()));
        games.first()?;
        let cheats = || games.iter().flat_map(CheatList::cheats);
        let mut verdict = counted(cheats().count(), "cheat").to_string();
        let unusable = cheats().filter(|(_, cheat)| cheat.fault.is_some()).count();
        if !reading.devices.is_empty() {
            verdict += &format!(", deciphered as {} codes", reading.devices.join(" and "));
        } else if unusable < cheats().count() {
            verdict += ", read as raw codes";
        }
        if unusable > 0 {
            verdict += &format!("; {unusable} cannot be used");
        }
        let mut session = session(Profile::default(), games, usize::MAX);
        session.change_all(|list| list.add_all());
        let mut codes = Self { verdict, cheats: CheatTable::new(session), raw: String::new() };
        codes.raw = raw_codes(&codes.settled());
        Some(codes)
    }

    pub fn identity(&self) -> Identity {
        self.cheats.session.lists[0].list.identity.clone()
    }

    fn settled(&self) -> CheatList {
        settled(self.identity(), &self.cheats.session.picked())
    }

    pub fn show_copy_buttons(&self, ui: &mut Ui, shell: &mut Shell) {
        for (title, is_pnach) in [("Copy raw codes", false), ("Copy as pnach", true)] {
            if !ui.add_enabled(!self.raw.is_empty(), Button::new(title)).clicked() {
                continue;
            }
            shell.clear_messages();
            let text = if is_pnach { pnach(self.settled(), shell) } else { Ok(self.raw.clone()) };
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
            self.raw = raw_codes(&self.settled());
        }
    }
}

/// Each cheat's title and lines, after the master codes.
fn raw_codes(game: &CheatList) -> String {
    let mut lines = Vec::new();
    if !game.identity.hooks.is_empty() {
        lines.push("Mastercode".to_owned());
        lines.extend(game.identity.hooks.iter().map(|hook| hook.line().to_string()));
    }
    for (entry, cheat) in game.cheats() {
        lines.push(game.entries[entry].title.clone());
        lines.extend(cheat.lines.iter().map(ToString::to_string));
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// The sections to put into a pnach.
fn pnach(mut game: CheatList, shell: &mut Shell) -> Outcome<String> {
    // Only the file's name needs it.
    game.identity.checksum.get_or_insert(0);
    let conversion = Conversion { games: &[game], selection: &Selection::default(), disc: None };
    let export = conversion.to_files(Recipient::Pcsx2)?;
    for omission in &export.omissions {
        shell.tell(Tone::Warning, &advised(omission, omission.advice()));
    }
    let file = export.files.into_values().next().ok_or(Failure::from("nothing can be exported"))?;
    let (_game_title, sections) = file.split_once('\n').unwrap_or_default();
    Ok(sections.trim_start().into())
}
