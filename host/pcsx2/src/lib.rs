//! The user's PCSX2: where it is, what its settings say, and starting the menu in it.

mod install;
mod launch;
mod settings;
mod started;

pub use install::Install;
pub use launch::{Pcsx2Launch, disguised};
pub use settings::Pcsx2Settings;
pub use started::StartedMenu;

use std::path::PathBuf;
use std::process::ExitStatus;
use thiserror::Error;

type Result<T> = std::result::Result<T, LaunchError>;

/// Why a game is not played.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum LaunchError {
    #[error("cannot find PCSX2")]
    NotFound,
    #[error("there is no disc image {}", .0.display())]
    NoDisc(PathBuf),
    #[error(
        "RetroAchievements' hardcore mode is on in PCSX2, and allows no cheats; turn it off under \
         Settings > Achievements, or in this game's properties"
    )]
    Hardcore,
    #[error("cannot read {}: {cause}", path.display())]
    Settings { path: PathBuf, cause: ini::Error },
    #[error("PCSX2 ended with {0}")]
    Ended(ExitStatus),
    #[error(transparent)]
    Files(#[from] ps2cheat_files::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
