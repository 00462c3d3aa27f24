//! The dialog that makes a cheat or an editor's stat of a candidate.

use super::step::SearchStep;
use crate::App;
use crate::jobs::Workshop;
use crate::platform::{self, WantedFiles};
use crate::settings::typed_path;
use crate::shell::Shell;
use crate::task::Watch;
use crate::widgets::{PathField, dialog, field, focus, is_entered};
use crate::wording::{Failure, Outcome};
use eframe::egui::{Button, Context, DragValue, Grid, Ui};
use ps2cheat_files::Tone;
use ps2cheat_files::collection::has_suffix;
use ps2cheat_stat::{Checksums, KeepRequest, Kept, Shown};
use std::path::{Path, PathBuf};

const KEEPING: &str = "Keeping the stat";

pub struct Keeping {
    /// What has been said so far, but for the fields below.
    keep: KeepRequest,
    title: &'static str,
    usual_name: &'static str,
    least: String,
    greatest: String,
    game: String,
    /// Which character it is of, from 1.
    character: u16,
    wants_focus: bool,
}

fn is_editor(path: &Path) -> bool {
    has_suffix(path, &["cht"])
}

impl Keeping {
    pub fn new(
        step: &SearchStep,
        candidate: usize,
        checksums: Checksums,
        shell: &mut Shell,
    ) -> Self {
        let (title, usual_name) = if step.is_memory {
            ("Keep it as a cheat", "My cheats.txt")
        } else {
            ("Keep it in an editor", "GAME.CHT")
        };
        let kept_in = &mut shell.settings.kept_in;
        if kept_in.is_empty() || step.is_memory == is_editor(Path::new(kept_in)) {
            *kept_in = platform::usual_folder().join(usual_name).display().to_string();
        }
        Self {
            keep: KeepRequest {
                candidates: vec![candidate + 1],
                checksums,
                ..KeepRequest::default()
            },
            title,
            usual_name,
            least: String::new(),
            greatest: String::new(),
            game: String::new(),
            character: 1,
            wants_focus: true,
        }
    }

    /// False once it is closed. After a failure it stays open, so that the user can mend that.
    pub fn show(&mut self, context: &Context, shell: &mut Shell) -> bool {
        dialog(context, self.title, 540.0, |ui| {
            let mut is_confirmed = false;
            ui.horizontal(|ui| {
                ui.label("Name");
                let name = field(ui, "Name", &mut self.keep.name, "Such as Gold", f32::INFINITY);
                self.wants_focus = self.wants_focus && !focus(&name, "");
                is_confirmed = is_entered(ui, &name);
            });
            let wanted = WantedFiles::NewFile(self.usual_name);
            let file = PathField {
                name: "Add it to",
                hint: "",
                wanted,
                text: |settings| &mut settings.kept_in,
                then: |_| {},
            };
            is_confirmed |= file.show(ui, shell);
            ui.weak("The file is made if need be. What it has already is kept.");
            ui.collapsing("More", |ui| self.show_more(ui));
            let path = typed_path(&shell.settings.kept_in);
            let is_ready =
                path.is_some() && !self.keep.name.trim().is_empty() && !shell.tasks.has(KEEPING);
            let mut is_cancelled = false;
            ui.horizontal(|ui| {
                is_confirmed |= ui.add_enabled(is_ready, Button::new("Keep")).clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
            if let Some(path) = path
                && is_confirmed
                && is_ready
            {
                shell.clear_messages();
                if let Err(failure) = self.start(path, shell) {
                    shell.fail(failure);
                }
            }
            !is_cancelled
        })
    }

    fn show_more(&mut self, ui: &mut Ui) {
        Grid::new("more").show(ui, |ui| {
            for (name, text) in [
                ("Least value", &mut self.least),
                ("Greatest value", &mut self.greatest),
                ("Game", &mut self.game),
            ] {
                ui.label(name);
                field(ui, name, text, "", 200.0);
                ui.end_row();
            }
            let label = ui.label("Character");
            ui.add(DragValue::new(&mut self.character).speed(0.05).range(1..=999))
                .labelled_by(label.id);
        });
        ui.checkbox(&mut self.keep.replace, "It was kept before, and has moved");
    }

    fn start(&self, to: PathBuf, shell: &mut Shell) -> Outcome<()> {
        let given = |text: &str| (!text.trim().is_empty()).then(|| text.trim().to_owned());
        let limit =
            |text| given(text).map(|text| text.parse::<Shown>()).transpose().map_err(Failure::of);
        let keep = KeepRequest {
            to: to.clone(),
            min: limit(&self.least)?,
            max: limit(&self.greatest)?,
            game: given(&self.game),
            record: (self.character > 1).then_some(self.character),
            ..self.keep.clone()
        };
        let saved = super::saved(shell);
        let work = move |_: &Workshop, watch: &Watch| Ok(keep.keep(&saved, watch)?);
        shell.spawn(KEEPING, work, |app, kept| hand_over(app, kept, to));
        Ok(())
    }
}

/// Gives the file to the tab that uses it.
fn hand_over(app: &mut App, kept: Kept, file: PathBuf) {
    let shell = &mut app.shell;
    app.find.keeping = None;
    if let Some(kind) = kept.narrower {
        shell.tell(Tone::Note, &format!("it may be as narrow as {kind}; “Try them all” tells"));
    }
    if is_editor(&file) {
        shell.settings.editor = file.display().to_string();
        shell.settings.edited = shell.settings.searched.clone();
        app.editor.open_anew(shell);
        shell.tell(Tone::Report, "you can now change it under “Edit a save”");
    } else {
        if !shell.settings.sources.lists.contains(&file) {
            shell.settings.sources.lists.push(file);
        }
        app.games.reload(shell);
        shell.tell(Tone::Report, "you can now tick it under “My games” and “Live”");
    }
}
