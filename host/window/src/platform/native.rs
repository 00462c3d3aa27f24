//! The window's threads, dialogs and files.

pub use ps2cheat_files::Disk as Files;
pub use ps2cheat_files::saves::{new_card, now};

use super::WantedFiles;
use crate::jobs::{Job, Workshop};
use crate::settings::{Settings, Sources, typed_path};
use crate::task::Watch;
use crate::wording::{Failure, Outcome};
use eframe::egui::Context;
use ps2cheat_files::output::{self, backup, whole};
use ps2cheat_files::saves::{self, CardChange, SaveHolder};
use ps2cheat_files::{Observer, Tone};
use ps2cheat_pcsx2::Install;
use ps2cheat_stat::{StatTarget, TargetSource};
use rfd::FileDialog;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const SETTINGS: &str = "settings.json";
/// No one closes a dialog this soon after asking for it.
const NO_DIALOG: Duration = Duration::from_millis(250);

/// The PC, as the window uses it.
pub struct Platform {
    /// Where the settings and the stat search are kept.
    pub(crate) folder: PathBuf,
    workshop: Arc<Workshop>,
}

impl Platform {
    /// Keeps the settings in `folder`.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, workshop: Arc::default() }
    }

    /// Keeps them where `PS2CHEAT_HOME` says, or else among the user's.
    pub fn of_user() -> Self {
        let usual = || dirs::config_local_dir().unwrap_or_default().join("ps2cheat");
        Self::in_folder(env::var_os("PS2CHEAT_HOME").map_or_else(usual, PathBuf::from))
    }

    /// The settings, if there are any. Ones that cannot be read are backed up, since new ones will take their place.
    pub(crate) fn recall(&self) -> Outcome<Option<Settings>> {
        let path = self.folder.join(SETTINGS);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => {
                read.map_err(|error| Failure(format!("cannot read {}: {error}", path.display())))?
            }
        };
        Settings::parse(&String::from_utf8_lossy(&bytes)).map(Some).or_else(|error| {
            let copy = match backup::latest_holding(&path, &bytes)? {
                Some(copy) => copy,
                None => backup::keep(&path, &bytes)?,
            };
            Err(Failure(format!(
                "the settings cannot be read ({error}). They are kept as {}",
                copy.display()
            )))
        })
    }

    /// Keeps other windows from storing settings until the result is dropped.
    pub(crate) fn lock_settings(&self) -> Outcome<fs::File> {
        fs::create_dir_all(&self.folder).map_err(Failure::of)?;
        let file = fs::File::create(self.folder.join("settings.lock")).map_err(Failure::of)?;
        file.lock().map_err(Failure::of)?;
        Ok(file)
    }

    pub(crate) fn remember(&self, settings: &str) -> Outcome<()> {
        whole::replace(&self.folder.join(SETTINGS), settings.as_bytes()).map_err(Failure::of)
    }

    pub(crate) fn start<J: Job>(&self, job: J, watch: Arc<Watch>) -> Receiver<Outcome<J::Output>> {
        self.spawn(|workshop, watch| job.run(workshop, watch), watch)
    }

    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Workshop, &Watch) -> Outcome<T> + Send + 'static,
        watch: Arc<Watch>,
    ) -> Receiver<Outcome<T>> {
        let (sender, receiver) = mpsc::channel();
        let workshop = self.workshop.clone();
        thread::spawn(move || {
            // Nobody listens to work that has been given up.
            let _ = sender.send(work(&workshop, &watch));
            watch.wake();
        });
        receiver
    }

    /// A thread sees by itself that it is cancelled.
    pub(crate) fn interrupt(&self) {}

    pub(crate) fn pick(
        &self,
        wanted: WantedFiles,
        watch: Arc<Watch>,
    ) -> Receiver<Outcome<Vec<PathBuf>>> {
        let ask = move |_: &Workshop, watch: &Watch| {
            let start = Instant::now();
            let dialog = FileDialog::new();
            let paths = match wanted {
                WantedFiles::File => Vec::from_iter(dialog.pick_file()),
                WantedFiles::Files => dialog.pick_files().unwrap_or_default(),
                WantedFiles::Folder => Vec::from_iter(dialog.pick_folder()),
                WantedFiles::NewFile(name) => {
                    Vec::from_iter(dialog.set_file_name(name).save_file())
                }
            };
            if paths.is_empty() && start.elapsed() < NO_DIALOG {
                let advice = "this desktop has no file dialog (it needs xdg-desktop-portal or \
                    zenity); drop files on the window, or type their paths";
                watch.tell(Tone::Warning, advice);
            }
            Ok(paths)
        };
        self.spawn(ask, watch)
    }

    pub(crate) fn dropped(&self, context: &Context) -> Vec<PathBuf> {
        let files = context.input(|input| input.raw.dropped_files.clone());
        files.iter().map(|file| file.path().into()).collect()
    }

    /// The window's messages are only drawn.
    pub(crate) fn announce(&self, _: &str) {}
}

/// Where the user's own files go, unless they say.
pub fn usual_folder() -> PathBuf {
    dirs::document_dir().or_else(env::home_dir).unwrap_or_default()
}

/// Where the user's PCSX2 looks for cheats, if it can be found.
pub fn pnach_folder(settings: &Settings) -> Option<PathBuf> {
    let data = Install::find(typed_path(&settings.emulator)).ok()?.data_folder(&[])?;
    Some(ps2cheat_pcsx2::Pcsx2Settings::read(&data).ok()?.cheats)
}

/// Writes a result to `path`, unless that is one of the `sources`.
pub fn write_result(
    path: &Path,
    bytes: &[u8],
    sources: &Sources,
    observer: &dyn Observer,
) -> Outcome<()> {
    protect(sources, path)?;
    output::write_whole(path, bytes, observer)?;
    observer.tell(Tone::Report, &format!("wrote {}", path.display()));
    Ok(())
}

/// Writes another program's `files` into its `folder`.
pub fn write_exports(
    folder: &Path,
    files: &BTreeMap<String, String>,
    sources: &Sources,
    observer: &dyn Observer,
) -> Outcome<()> {
    Ok(output::write_exports(folder, files, |path| protect(sources, path), observer)?)
}

fn protect(sources: &Sources, output: &Path) -> ps2cheat_files::Result<()> {
    for game in &sources.games {
        output::refuse_to_overwrite(game, output)?;
    }
    output::protect_inputs(&sources.lists, output)
}

/// A save or the running game, to be edited where it is.
pub fn open_target(source: &TargetSource, observer: &dyn Observer) -> Outcome<StatTarget> {
    Ok(StatTarget::open(source, observer)?)
}

/// An edit has been made in place, so there is nothing to hand over.
pub fn deliver_target(_: &StatTarget, _: &dyn Observer) {}

/// The saves that `path` leads to.
pub fn open_saves(path: &Path, observer: &dyn Observer) -> ps2cheat_files::Result<SaveHolder> {
    SaveHolder::open(path, observer)
}

/// Changes `card` where it is.
pub fn change_card(
    card: &Path,
    change: &CardChange,
    observer: &dyn Observer,
) -> ps2cheat_files::Result<()> {
    change.commit(card, observer)
}

/// Writes the only save of `holder` to the new file `to`.
pub fn export_save(
    holder: SaveHolder,
    to: &Path,
    observer: &dyn Observer,
) -> ps2cheat_files::Result<()> {
    saves::copy(vec![holder], to, false, observer)
}
