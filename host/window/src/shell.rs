//! What all tabs share: the settings, the work that is going on, and the messages.

use crate::jobs::Job;
use crate::platform::{Platform, WantedFiles};
use crate::settings::{Place, Settings};
use crate::store::SettingsStore;
use crate::task::{Tasks, Watch};
use crate::wording::{Failure, sentence};
use crate::{App, theme};
use eframe::egui::{
    Align, Context, Key, Layout, Modifiers, Panel, ProgressBar, RichText, ScrollArea, Ui,
};
use ps2cheat_files::Tone;
use std::path::PathBuf;
use std::time::Duration;

/// Seconds for which work goes unmentioned, so that quick work does not make the window flicker.
const GRACE: f64 = 0.25;
/// Messages that are kept.
const MESSAGE_LIMIT: usize = 200;

pub struct Shell {
    pub settings: Settings,
    pub platform: Platform,
    pub tasks: Tasks,
    pub context: Context,
    /// Whether the Live tab has PCSX2's one connection.
    pub has_pcsx2: bool,
    messages: Vec<Message>,
    store: SettingsStore,
}

struct Message {
    text: String,
    /// None for a failure.
    tone: Option<Tone>,
}

impl Shell {
    pub fn new(context: &Context, platform: Platform) -> Self {
        let recalled = platform.recall();
        let settings = recalled.clone().ok().flatten().unwrap_or_default();
        let mut shell = Self {
            store: SettingsStore::new(&settings),
            settings,
            platform,
            tasks: Tasks::default(),
            context: context.clone(),
            has_pcsx2: false,
            messages: Vec::new(),
        };
        if let Err(failure) = recalled {
            shell.fail(failure);
        }
        shell
    }

    /// Has `job` done, and `then` carries on with its result.
    pub fn ask<J: Job>(
        &mut self,
        label: &'static str,
        job: J,
        then: impl FnOnce(&mut App, J::Output) + 'static,
    ) {
        let watch = Watch::new(&self.context);
        let outcome = self.platform.start(job, watch.clone());
        self.tasks.add(label, watch, outcome, then);
    }

    /// As [`Self::ask`], where the answer to any earlier such question is no longer wanted.
    pub fn ask_instead<J: Job>(
        &mut self,
        label: &'static str,
        job: J,
        then: impl FnOnce(&mut App, J::Output) + 'static,
    ) {
        self.tasks.give_up(label);
        self.ask(label, job, then);
    }

    /// As [`Self::ask`], for work that only a PC can do.
    #[cfg(not(target_family = "wasm"))]
    pub fn spawn<T: Send + 'static>(
        &mut self,
        label: &'static str,
        work: impl FnOnce(&crate::jobs::Workshop, &Watch) -> crate::wording::Outcome<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + 'static,
    ) -> &mut crate::task::Task {
        let watch = Watch::new(&self.context);
        let outcome = self.platform.spawn(work, watch.clone());
        self.tasks.add(label, watch, outcome, then)
    }

    /// Lets the user pick files or a folder, and `then` carries on if they do.
    pub fn pick(
        &mut self,
        wanted: WantedFiles,
        then: impl FnOnce(&mut App, Vec<PathBuf>) + 'static,
    ) {
        const PICKING: &str = "Waiting for your choice";
        if self.tasks.has(PICKING) {
            return;
        }
        let watch = Watch::new(&self.context);
        let outcome = self.platform.pick(wanted, watch.clone());
        let then = |app: &mut App, paths: Vec<PathBuf>| {
            if !paths.is_empty() {
                then(app, paths);
            }
        };
        self.tasks.add(PICKING, watch, outcome, then).can_be_cancelled = false;
    }

    /// Whether work on `place` can begin. If not, this says why.
    pub fn can_reach(&mut self, place: fn(&Settings) -> &Place) -> bool {
        let is_taken = place(&self.settings).is_live && self.has_pcsx2;
        if is_taken {
            self.fail(
                "PCSX2 serves one connection at a time; disconnect under “Live” first".into(),
            );
        }
        !is_taken
    }

    pub fn tell(&mut self, tone: Tone, message: &str) {
        self.add_message(Some(tone), message);
    }

    pub fn fail(&mut self, failure: Failure) {
        self.add_message(None, &failure.0);
    }

    /// Takes away what was said of earlier work.
    pub fn clear_messages(&mut self) {
        self.messages.clear();
    }

    /// Takes away what was said of work that went well.
    pub fn clear_reports(&mut self) {
        self.messages.retain(|message| message.tone != Some(Tone::Report));
    }

    fn add_message(&mut self, tone: Option<Tone>, message: &str) {
        let text = sentence(message);
        self.platform.announce(&text);
        self.messages.retain(|earlier| earlier.text != text);
        if self.messages.len() == MESSAGE_LIMIT {
            self.messages.remove(0);
        }
        self.messages.push(Message { text, tone });
        self.context.request_repaint();
    }

    /// Shows the messages and the work, if there are any.
    pub fn show_status(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        let mut has_slow_task = false;
        for task in &mut self.tasks.0 {
            has_slow_task |= now - *task.since.get_or_insert(now) > GRACE;
            ui.ctx().request_repaint_after(Duration::from_secs_f64(GRACE / 2.0));
        }
        if has_slow_task {
            Panel::bottom("work").frame(theme::bar(ui)).show(ui, |ui| self.show_tasks(ui));
        }
        if !self.messages.is_empty() {
            Panel::bottom("messages").frame(theme::bar(ui)).show(ui, |ui| self.show_messages(ui));
        }
    }

    fn show_tasks(&mut self, ui: &mut Ui) {
        for task in &self.tasks.0 {
            ui.horizontal(|ui| {
                if task.can_be_cancelled && ui.button("Cancel").clicked() {
                    task.watch.cancel();
                    self.platform.interrupt();
                }
                match task.watch.share_done() {
                    _ if task.watch.is_cancelled() => ui.label("Stopping…"),
                    Some((step, share)) => ui.add(ProgressBar::new(share).text(format!("{step}…"))),
                    None => ui.label(format!("{}…", task.label)),
                };
            });
        }
    }

    fn show_messages(&mut self, ui: &mut Ui) {
        let mut is_dismissed = false;
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            is_dismissed = ui.button("Dismiss").on_hover_text("Ctrl+D").clicked();
            ui.vertical(|ui| {
                let height = ui.ctx().content_rect().height() / 5.0;
                let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                area.auto_shrink([false, true]).stick_to_bottom(true).show(ui, |ui| {
                    for Message { text, tone } in &self.messages {
                        ui.label(RichText::new(text).color(theme::of_tone(ui, *tone)));
                    }
                });
            });
        });
        if is_dismissed || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::D)) {
            self.clear_messages();
        }
    }

    /// Stores the settings soon after they change, and takes in what other windows have stored.
    pub fn share_settings_when_due(&mut self, context: &Context) {
        if self.store.is_due(&self.settings, context)
            && let Err(Failure(cause)) = self.store.share(&mut self.settings, &self.platform)
        {
            self.fail(Failure(format!("your choices cannot be remembered: {cause}")));
        }
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        // Nobody is left to be told of a failure.
        let _ = self.store.share(&mut self.settings, &self.platform);
    }
}
