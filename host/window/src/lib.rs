//! ps2cheat as a window and as a web page. `docs/reference/window.md` shows how it is used.
//!
//! Each tab draws its own state, and asks the shell for anything that takes time. That is a job: a
//! thread does it in the window, and a worker in the page. All rules are in the libraries that the command and the
//! console menu use too.

mod cheats;
mod editor;
#[cfg(not(target_family = "wasm"))]
mod find;
mod games;
mod jobs;
#[cfg(not(target_family = "wasm"))]
mod live;
mod paste;
mod platform;
mod settings;
mod shell;
mod store;
mod task;
mod theme;
mod widgets;
mod wording;

pub use platform::Platform;

use eframe::egui::{
    self, Align, CentralPanel, Context, Id, Key, Layout, Modifiers, Panel, Ui, UiBuilder,
};
use jobs::sort::{Sort, Sorted};
use shell::Shell;
use std::path::PathBuf;

/// The whole interface.
pub struct App {
    shell: Shell,
    tab: Tab,
    games: games::Games,
    paste: paste::Paste,
    #[cfg(not(target_family = "wasm"))]
    live: live::LiveTab,
    #[cfg(not(target_family = "wasm"))]
    find: find::Find,
    editor: editor::SaveEditor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Games,
    Paste,
    #[cfg(not(target_family = "wasm"))]
    Live,
    #[cfg(not(target_family = "wasm"))]
    Find,
    Edit,
}

const TABS: &[(Tab, &str, Key)] = &[
    (Tab::Games, "My games", Key::F1),
    (Tab::Paste, "Paste a code", Key::F2),
    #[cfg(not(target_family = "wasm"))]
    (Tab::Live, "Live", Key::F3),
    #[cfg(not(target_family = "wasm"))]
    (Tab::Find, "Find a stat", Key::F4),
    (Tab::Edit, "Edit a save", Key::F6),
];

impl App {
    /// Starts with what `platform` remembers.
    pub fn new(context: &Context, platform: Platform) -> Self {
        theme::apply(context);
        let mut shell = Shell::new(context, platform);
        let mut games = games::Games::default();
        games.reload(&mut shell);
        Self {
            shell,
            tab: Tab::Games,
            games,
            paste: Default::default(),
            #[cfg(not(target_family = "wasm"))]
            live: Default::default(),
            #[cfg(not(target_family = "wasm"))]
            find: Default::default(),
            editor: Default::default(),
        }
    }

    /// Whether any work is going on.
    pub fn is_busy(&self) -> bool {
        self.shell.tasks.are_running()
    }

    /// Takes dropped files and folders, each for what it is.
    pub fn take_files(&mut self, paths: Vec<PathBuf>) {
        if !paths.is_empty() {
            Self::sort(paths, &mut self.shell);
        }
    }

    fn sort(paths: Vec<PathBuf>, shell: &mut Shell) {
        shell.ask("Looking at the files", Sort(paths), Self::take_sorted);
    }

    fn take_sorted(&mut self, Sorted { lists, games, editors, mut saves }: Sorted) {
        #[cfg(not(target_family = "wasm"))]
        if self.tab == Tab::Find
            && let Some(path) = saves.first().or(lists.first())
        {
            self.find.take(path, &mut self.shell);
            return;
        }
        // A game's own file may look like anything.
        let is_for_editor = self.tab == Tab::Edit || !editors.is_empty() && lists.len() == 1;
        if is_for_editor && saves.is_empty() {
            saves.extend(lists.first().cloned());
        }
        if !editors.is_empty() || !saves.is_empty() {
            let is_shown = std::mem::replace(&mut self.tab, Tab::Edit) == Tab::Edit;
            self.editor.take(editors, saves, is_shown, &mut self.shell);
        } else {
            self.tab = Tab::Games;
        }
        if !is_for_editor {
            self.games.add(lists, games, &mut self.shell);
        }
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        task::finish(self);
        self.games.follow(&mut self.shell);
        #[cfg(not(target_family = "wasm"))]
        self.live.follow(&mut self.shell);
        self.take_files(self.shell.platform.dropped(ui.ctx()));
        Panel::top("tabs").frame(theme::bar(ui)).show(ui, |ui| self.show_tabs(ui));
        self.shell.show_status(ui);
        // Without an id of its own, a control would lose the focus whenever a message came or went.
        let contents = UiBuilder::new().scope_id(Id::unique("tab"));
        CentralPanel::no_frame().show(ui, |ui| ui.scope_builder(contents, |ui| self.show_tab(ui)));
        self.shell.share_settings_when_due(ui.ctx());
    }

    fn show_tab(&mut self, ui: &mut Ui) {
        match self.tab {
            Tab::Games => self.games.show(ui, &mut self.shell),
            Tab::Paste => self.paste.show(ui, &mut self.games, &mut self.shell),
            #[cfg(not(target_family = "wasm"))]
            Tab::Live => self.live.show(ui, &self.games, &mut self.shell),
            #[cfg(not(target_family = "wasm"))]
            Tab::Find => self.find.show(ui, &mut self.shell),
            Tab::Edit => self.editor.show(ui, &mut self.shell),
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for &(tab, title, key) in TABS {
                let is_pressed = ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
                let button = ui.selectable_label(self.tab == tab, title).on_hover_text(key.name());
                if button.clicked() || is_pressed {
                    self.tab = tab;
                    self.shell.clear_reports();
                    self.paste.wants_focus = tab == Tab::Paste;
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                theme::chooser(ui, &mut self.shell.settings.theme);
            });
        });
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
