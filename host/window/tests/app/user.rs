//! Somebody at the window, who finds each control by its label.

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Event, Key, Modifiers, OutputCommand};
use egui_kittest::kittest::{NodeT, Queryable, by};
use egui_kittest::{Harness, Node};
use ps2cheat_app::{App, Platform};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);

/// The text of each file, by its name.
pub type Files = BTreeMap<String, String>;

pub struct User {
    pub harness: Harness<'static, Option<App>>,
    pub folder: Arc<TempDir>,
    pub clipboard: String,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl User {
    /// Starts the app for the first time, with a folder of its own.
    pub fn new() -> Self {
        Self::in_folder(Arc::new(TempDir::new().unwrap()))
    }

    /// Opens a second window beside this one.
    pub fn second_window(&self) -> Self {
        let mut second = Self::in_folder(self.folder.clone());
        second.settle();
        second
    }

    fn in_folder(folder: Arc<TempDir>) -> Self {
        let home = folder.path().join("home");
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            app.get_or_insert_with(|| App::new(ui.ctx(), Platform::in_folder(home.clone())))
                .show(ui);
        };
        // Japanese takes the system's fonts, which only the real window looks for.
        let builder = Harness::builder().with_size([1100.0, 720.0]).allow_missing_glyphs();
        Self { harness: builder.build_ui_state(show, None), folder, clipboard: String::new() }
    }

    /// Closes the app and starts it again.
    pub fn restart(&mut self) {
        *self.harness.state_mut() = None;
        self.settle();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn step(&mut self) {
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    /// Draws until no work has gone on for a few frames. The end of one job may start another.
    pub fn settle(&mut self) {
        let mut idle_frames = 0;
        while idle_frames < 4 {
            self.step();
            idle_frames = if self.is_busy() { 0 } else { idle_frames + 1 };
            self.wait("the work to end", |user| !user.is_busy());
        }
    }

    fn is_busy(&self) -> bool {
        self.harness.state().as_ref().is_some_and(App::is_busy)
    }

    #[track_caller]
    pub fn wait(&mut self, what: &str, mut is_done: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}:\n{}", self.text());
            thread::sleep(Duration::from_millis(5));
            self.step();
        }
    }

    /// All that is written in the window.
    pub fn text(&self) -> String {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let shown = nodes.filter(|node| node.role() != Role::TextRun);
        Vec::from_iter(shown.flat_map(|node| [node.label(), node.value()]).flatten()).join("\n")
    }

    #[track_caller]
    pub fn sees(&self, text: &str) {
        assert!(self.text().contains(text), "\"{text}\" is not in:\n{}", self.text());
    }

    #[track_caller]
    pub fn sees_no(&self, text: &str) {
        assert!(!self.text().contains(text), "\"{text}\" is in:\n{}", self.text());
    }

    /// The last control with this label, since a dialog comes after what it covers.
    #[track_caller]
    fn control<'a>(&'a self, label: &'a str) -> Node<'a> {
        let mut found = Vec::from_iter(self.harness.query_all(by().label(label).include_labels()));
        found.sort_by_key(|node| node.accesskit_node().role() != Role::Label);
        found.pop().unwrap_or_else(|| panic!("there is no \"{label}\" in:\n{}", self.text()))
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.control(label).click();
        self.settle();
    }

    /// Replaces what the field `label` holds.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.control(label).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.types(text);
    }

    #[track_caller]
    pub fn fill_path(&mut self, label: &str, name: &str) {
        self.fill(label, &self.path(name).display().to_string());
    }

    pub fn types(&mut self, text: &str) {
        self.harness.event(Event::Paste(text.into()));
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn enter(&mut self) {
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn drops(&mut self, paths: &[PathBuf]) {
        for path in paths {
            self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.clone())));
        }
        self.settle();
    }

    /// Takes a list, a disc or pasted codes out of what is read.
    #[track_caller]
    pub fn remove(&mut self, name: impl Display) {
        self.click("Files");
        self.click(&format!("Remove {name}"));
        self.click("Close");
    }

    pub fn toggle_folding(&mut self) {
        self.click("Files");
        self.click("Combine similar cheats into one list");
        self.click("Close");
    }

    /// Opens the game at `place` among those that `search` finds.
    pub fn open_game(&mut self, search: &str, place: usize) {
        self.fill("Search games", " ");
        self.types(search);
        for _ in 0..place {
            self.harness.key_press(Key::ArrowDown);
        }
        self.enter();
    }

    /// Switches the first cheat that `search` finds, or picks the value that it finds.
    pub fn switch(&mut self, search: &str) {
        self.fill("Search cheats and values", search);
        self.enter();
        for key in [Key::Enter, Key::Escape] {
            if self.text().contains("Search the values") {
                self.press(Modifiers::NONE, key);
            }
        }
    }

    /// Exports for OPL, and returns the files.
    pub fn export_for_opl(&mut self) -> Files {
        self.export("For OPL…", "OPL's folder")
    }

    /// Exports for PCSX2, and returns the files.
    pub fn export_for_pcsx2(&mut self) -> Files {
        self.export("For PCSX2…", "Cheats folder")
    }

    pub fn export(&mut self, button: &str, field: &str) -> Files {
        let folder = TempDir::new_in(self.folder.path()).unwrap();
        self.click(button);
        self.fill(field, &folder.path().display().to_string());
        self.click("Write");
        files_below(folder.path())
    }

    /// Writes the menu into the folder, and returns it.
    pub fn write_menu(&mut self) -> Vec<u8> {
        self.click("Write CHEATS.ELF…");
        self.fill_path("File", "CHEATS.ELF");
        self.click("Write");
        self.sees("Wrote ");
        fs::read(self.path("CHEATS.ELF")).unwrap()
    }
}

pub fn files_below(folder: &Path) -> Files {
    let mut files = Files::new();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        if entry.path().is_dir() {
            files.extend(files_below(&entry.path()));
        } else {
            let text = fs::read_to_string(entry.path()).unwrap();
            files.insert(entry.file_name().into_string().unwrap(), text);
        }
    }
    files
}
