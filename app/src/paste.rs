//! "Paste a code": how some text is read, and taking it further.

use crate::cheats::{CheatList, profile_of, remember, session};
use crate::games::{Catalogue, Games};
use crate::jobs::paste::{PASTED, Read, Reading};
use crate::jobs::shelf::GameRow;
use crate::jobs::{Carried, Fault};
use crate::settings::Added;
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{dialog, field, room_in_dialog, show_fault};
use crate::wording::{Failure, Outcome, advised};
use eframe::egui::{
    Button, CentralPanel, ComboBox, Context, Frame, Panel, ScrollArea, TextEdit, Ui, vec2,
};
use ps2cheat_blob::{Game, Identity, counted};
use ps2cheat_compiler::export::text;
use ps2cheat_compiler::{Cipher, Conversion, Recipient, Selection, settled};
use ps2cheat_menu::save::Profile;
use ps2cheat_pc::Tone;

const HINT: &str = "Paste codes here, as a forum or a page has them: raw, CodeBreaker, Action Replay, \
    GameShark, Xploder or pnach, with their titles.";
const FAULTS_SHOWN: usize = 50;
/// More raw text than this is copied, but not shown.
const PREVIEW_LIMIT: usize = 20_000;

#[derive(Default)]
pub struct Paste {
    pub wants_focus: bool,
    text: String,
    cipher: Option<Cipher>,
    /// What the text comes to, if it has any code.
    read: Option<Codes>,
    faults: Vec<Fault>,
    adding: Option<Adding>,
}

struct Codes {
    verdict: String,
    cheats: CheatList,
    /// Those that are ticked, as raw codes.
    raw: String,
}

/// The dialog that asks which game they are for.
struct Adding {
    catalogue: Catalogue,
    new_title: String,
}

impl Paste {
    pub fn show(&mut self, ui: &mut Ui, games: &mut Games, shell: &mut Shell) {
        let width = ui.available_width() * 0.42;
        let side = Panel::left("pasted").resizable(false).exact_size(width);
        side.frame(theme::bar(ui)).show(ui, |ui| self.show_text(ui, shell));
        CentralPanel::default().frame(theme::bar(ui)).show(ui, |ui| self.show_result(ui, shell));
        if !self.show_adding(ui.ctx(), games, shell) {
            self.adding = None;
        }
    }

    fn show_text(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut is_changed = false;
        ui.horizontal(|ui| {
            let label = ui.label("Device");
            let name =
                |cipher: Option<Cipher>| cipher.map_or("Tell by the codes", Cipher::description);
            let menu = ComboBox::from_id_salt("cipher").selected_text(name(self.cipher)).truncate();
            let menu = menu.width(ui.available_width()).show_ui(ui, |ui| {
                for cipher in [None].into_iter().chain(Cipher::ALL.map(Some)) {
                    is_changed |=
                        ui.selectable_value(&mut self.cipher, cipher, name(cipher)).changed();
                }
            });
            menu.response.labelled_by(label.id);
        });
        let size = ui.available_size();
        ScrollArea::vertical().show(ui, |ui| {
            let edit = TextEdit::multiline(&mut self.text).font(eframe::egui::TextStyle::Monospace);
            let edit = ui
                .add(edit.hint_text(HINT).desired_width(f32::INFINITY).min_size(size))
                .accessible_name("Codes");
            if std::mem::take(&mut self.wants_focus) {
                edit.request_focus();
            }
            is_changed |= edit.changed();
        });
        if is_changed {
            let job = Read {
                text: self.text.clone(),
                cipher: self.cipher.map(|cipher| cipher.name().into()),
            };
            shell.ask("Reading the codes", job, |app, reading| {
                app.paste.read = Codes::of(&reading);
                app.paste.faults = reading.faults;
                app.shell
                    .platform
                    .announce(app.paste.read.as_ref().map_or("", |read| &read.verdict));
            });
        }
    }

    fn show_result(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.text.trim().is_empty() {
            ui.weak("What is read from your text is shown here.");
            return;
        }
        let third = ui.available_height() / 3.5;
        let verdict = self
            .read
            .as_ref()
            .map_or("There is no code in this. One looks like 20123456 00000063.", |read| {
                &read.verdict
            });
        ui.strong(verdict);
        if !self.faults.is_empty() {
            ScrollArea::vertical().id_salt("faults").max_height(third).show(ui, |ui| {
                for fault in self.faults.iter().take(FAULTS_SHOWN) {
                    show_fault(ui, fault);
                }
            });
        }
        let Some(read) = &mut self.read else { return };
        Panel::bottom("raw").resizable(false).frame(Frame::NONE.inner_margin(vec2(0.0, 4.0))).show(
            ui,
            |ui| {
                let area = ScrollArea::vertical().max_height(third).min_scrolled_height(third);
                area.auto_shrink(false).show(ui, |ui| match read.raw.as_str() {
                    "" => ui.weak("Tick a cheat, or pick its value, to see its raw codes."),
                    raw => ui.monospace(&raw[..raw.floor_char_boundary(PREVIEW_LIMIT)]),
                });
                ui.horizontal_wrapped(|ui| {
                    read.show_copy_buttons(ui, shell);
                    if ui.button("Add to a game…").clicked() {
                        let mut catalogue = Catalogue::default();

                        catalogue.finder.wants_focus = true;
                        let own_title = Some(read.identity().title).filter(|title| title != PASTED);
                        self.adding =
                            Some(Adding { catalogue, new_title: own_title.unwrap_or_default() });
                    }
                });
            },
        );
        if read.cheats.show(ui, false) {
            read.raw = raw_codes(&read.settled());
        }
    }

    /// False once it is closed.
    fn show_adding(&mut self, context: &Context, games: &mut Games, shell: &mut Shell) -> bool {
        let (Some(adding), Some(read)) = (&mut self.adding, &self.read) else { return false };
        dialog(context, "Which game are they for?", 460.0, |ui| {
            let mut row = None;
            if !games.rows.is_empty() {
                ui.allocate_ui([ui.available_width(), room_in_dialog(ui, 180.0)].into(), |ui| {
                    let chosen = adding.catalogue.show(ui, &games.rows, &shell.settings.choices);
                    row = chosen.map(|chosen| games.rows[chosen.row].clone());
                });
            }
            let mut is_cancelled = false;
            ui.horizontal(|ui| {
                field(ui, "Another game", &mut adding.new_title, "Another game's title", 230.0);
                let title = adding.new_title.trim();
                if ui.add_enabled(!title.is_empty(), Button::new("Add to that")).clicked() {
                    let Identity { serial, checksum, .. } = read.identity();
                    let serial = serial.map(|serial| serial.to_string()).unwrap_or_default();
                    row = Some(GameRow {
                        title: title.into(),
                        serial,
                        checksum,
                        ..GameRow::default()
                    });
                }
                is_cancelled = ui.button("Cancel").clicked();
            });
            let Some(row) = row else { return !is_cancelled };
            read.add_to(&row, shell);
            games.wanted = Some(row);
            games.reload(shell);
            false
        })
    }
}

impl Codes {
    fn of(reading: &Reading) -> Option<Self> {
        let games = Vec::from_iter(reading.games.iter().map(|Carried(game)| game.clone()));
        games.first()?;
        let cheats = || games.iter().flat_map(Game::cheats);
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
        let mut codes = Self { verdict, cheats: CheatList::new(session), raw: String::new() };
        codes.raw = raw_codes(&codes.settled());
        Some(codes)
    }

    fn identity(&self) -> Identity {
        self.cheats.session.lists[0].game.identity.clone()
    }

    fn settled(&self) -> Game {
        settled(self.identity(), &self.cheats.session.picked())
    }

    fn show_copy_buttons(&self, ui: &mut Ui, shell: &mut Shell) {
        for (title, is_pnach) in [("Copy raw codes", false), ("Copy as pnach", true)] {
            if !ui.add_enabled(!self.raw.is_empty(), Button::new(title)).clicked() {
                continue;
            }
            shell.clear_messages();
            match if is_pnach { pnach(self.settled(), shell) } else { Ok(self.raw.clone()) } {
                Ok(text) => {
                    ui.ctx().copy_text(text);
                    shell.tell(Tone::Report, "copied");
                }
                Err(failure) => shell.fail(failure),
            }
        }
    }

    /// Makes all of them, with their value maps, one more list of `row`. What is ticked stays so.
    fn add_to(&self, row: &GameRow, shell: &mut Shell) {
        let session = &self.cheats.session;
        let mut list = String::new();
        let mut titles = Vec::new();
        for game in
            session.lists.iter().map(|list| &list.game).filter(|game| !game.entries.is_empty())
        {
            let hooks = game.identity.hooks.clone();
            text::write(
                &mut list,
                &Game { identity: Identity { hooks, ..row.identity() }, ..game.clone() },
            );
            titles.extend(game.cheats().map(|(entry, _)| game.entries[entry].title.as_str()));
        }
        let summary = format!("{}: {}", row.title, titles.join(", "));
        shell.settings.sources.added.push(Added { summary, text: list });
        let mut profile = profile_of(row, &shell.settings.choices);
        profile.choices.extend(session.snapshot().choices);
        remember(profile, &mut shell.settings.choices);
        shell.clear_messages();
        let count = counted(titles.len(), "cheat");
        shell.tell(Tone::Report, &format!("added {count} to {}, under My games", row.title));
    }
}

/// Each cheat's title and lines, after the master codes.
fn raw_codes(game: &Game) -> String {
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
fn pnach(mut game: Game, shell: &mut Shell) -> Outcome<String> {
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
