//! Storing the settings, which several windows or browser tabs may change.

use crate::platform::Platform;
use crate::settings::Settings;
use crate::wording::{Failure, Outcome};
use eframe::egui::Context;
use std::time::Duration;

/// Seconds after a change at which the settings are stored.
const STORE_DELAY: f64 = 0.3;
/// Seconds between looks at what others have stored. No frame is drawn just for that.
const LOOK_INTERVAL: f64 = 1.0;

pub struct SettingsStore {
    /// The settings as they were when they were last shared.
    shared: Settings,
    /// What the platform gave back then. A page is not given back its files.
    recalled: Settings,
    shared_at: f64,
    /// When the settings were first seen to differ from [`Self::shared`].
    changed_at: Option<f64>,
}

impl SettingsStore {
    /// For settings that have just been `recalled`.
    pub fn new(recalled: &Settings) -> Self {
        Self {
            shared: recalled.clone(),
            recalled: recalled.clone(),
            shared_at: 0.0,
            changed_at: None,
        }
    }

    /// Whether it is time to [share](Self::share) `settings`.
    pub fn is_due(&mut self, settings: &Settings, context: &Context) -> bool {
        let now = context.input(|input| input.time);
        let is_due = if *settings == self.shared {
            self.changed_at = None;
            now - self.shared_at >= LOOK_INTERVAL
        } else {
            context.request_repaint_after(Duration::from_secs_f64(STORE_DELAY));
            now - *self.changed_at.get_or_insert(now) >= STORE_DELAY
        };
        if is_due {
            self.shared_at = now;
        }
        is_due
    }

    /// Takes into `settings` what others have stored, and stores them if they have changes of their own.
    pub fn share(&mut self, settings: &mut Settings, platform: &Platform) -> Outcome<()> {
        let has_changes = *settings != self.shared;
        let lock = has_changes.then(|| platform.lock_settings());
        if let Ok(Some(theirs)) = platform.recall() {
            settings.follow(&self.recalled, &theirs);
            self.recalled = theirs;
        }
        self.shared = settings.clone();
        if let Some(lock) = lock {
            let _held = lock?;
            platform.remember(&serde_json::to_string(settings).map_err(Failure::of)?)?;
            self.recalled = platform.recall()?.unwrap_or_default();
        }
        Ok(())
    }
}
