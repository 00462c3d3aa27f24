//! Finding the user's PCSX2 and its data folder.

use crate::settings::MAIN_FILE;
use crate::{LaunchError, Result};
use std::env::{self, consts};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FLATPAK: &str = "net.pcsx2.PCSX2";
const PROGRAM_NAMES: [&str; 3] = ["pcsx2-qt", "pcsx2", "PCSX2"];
/// Where the program is in a macOS application.
const IN_BUNDLE: &str = "Contents/MacOS/PCSX2";

/// A PCSX2 on this computer.
pub enum Install {
    /// One that is started by this file.
    Program(PathBuf),
    /// The Flatpak.
    Flatpak,
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn in_home(path: &str) -> Option<PathBuf> {
    Some(env::home_dir()?.join(path))
}

fn on_path(name: &Path) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|file| file.is_file())
}

impl Install {
    /// The one that the user `named`, or else the first in the usual places.
    pub fn find(named: Option<PathBuf>) -> Result<Self> {
        if let Some(path) = named.or_else(|| variable("PS2CHEAT_PCSX2")) {
            return Ok(match path {
                path if path == Path::new("flatpak") => Self::Flatpak,
                bundle if bundle.is_dir() => Self::Program(bundle.join(IN_BUNDLE)),
                file if file.is_file() => Self::Program(std::path::absolute(file)?),
                name => Self::Program(on_path(&name).unwrap_or(name)),
            });
        }
        let path = env::var_os("PATH").unwrap_or_default();
        let installers = [
            Some("/usr/games".into()),
            variable("ProgramFiles").map(|folder| folder.join("PCSX2")),
            variable("LOCALAPPDATA").map(|folder| folder.join("Programs/PCSX2")),
        ];
        let folders = env::split_paths(&path).chain(installers.into_iter().flatten());
        let programs = folders.flat_map(|folder| {
            PROGRAM_NAMES.map(|name| folder.join(name).with_extension(consts::EXE_EXTENSION))
        });
        // Downloads carry their version in their name, as in `PCSX2-v2.4.0.app`.
        let applications =
            [Some("/Applications".into()), in_home("Applications")].into_iter().flatten();
        let entries = applications
            .filter_map(|folder: PathBuf| fs::read_dir(folder).ok())
            .flatten()
            .flatten();
        let downloads = entries
            .filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with("pcsx2"))
            .map(|entry| {
                Some(entry.path())
                    .filter(|path| path.is_file())
                    .unwrap_or(entry.path().join(IN_BUNDLE))
            });
        let mut flatpaks = [Some("/var/lib/flatpak".into()), in_home(".local/share/flatpak")]
            .into_iter()
            .flatten();
        (programs.chain(downloads).find(|program| program.is_file()).map(Self::Program))
            .or_else(|| {
                flatpaks
                    .any(|root: PathBuf| root.join("app").join(FLATPAK).is_dir())
                    .then_some(Self::Flatpak)
            })
            .ok_or(LaunchError::NotFound)
    }

    /// The command that starts it, and lets it see the `folders`.
    pub(crate) fn command(&self, folders: &[&Path]) -> Command {
        match self {
            Self::Program(path) => Command::new(path),
            Self::Flatpak => {
                let mut command = Command::new("flatpak");
                // Flatpak takes what follows a colon for the kind of access.
                let escaped = |folder: &&Path| {
                    folder.to_string_lossy().replace('\\', "\\\\").replace(':', "\\:")
                };
                command
                    .arg("run")
                    .args(folders.iter().map(|folder| format!("--filesystem={}", escaped(folder))));
                command.arg(FLATPAK);
                command
            }
        }
    }

    /// The folder that holds its settings when it is started with `options`, if it has been set up.
    pub fn data_folder(&self, options: &[OsString]) -> Option<PathBuf> {
        let is_told_portable = options.iter().any(|option| option == "-portable");
        let named = options.iter().skip_while(|&option| option != "-datapath").nth(1);
        let roots = match (self.portable_root(is_told_portable), named) {
            (Some(root), _) => vec![root],
            (None, Some(folder)) => vec![Path::new(folder).join("PCSX2")],
            (None, None) => self.usual_roots(),
        };
        roots.into_iter().find(|root| root.join(MAIN_FILE).is_file())
    }

    fn usual_roots(&self) -> Vec<PathBuf> {
        let usual = match (self, consts::OS) {
            (Self::Flatpak, _) => vec![in_home(&format!(".var/app/{FLATPAK}/config"))],
            (_, "windows") => vec![
                variable("OneDrive").map(|folder| folder.join("Documents")),
                in_home("Documents"),
            ],
            (_, "macos") => vec![in_home("Library/Application Support")],
            _ => vec![variable("XDG_CONFIG_HOME").or(in_home(".config"))],
        };
        usual.into_iter().flatten().map(|folder| folder.join("PCSX2")).collect()
    }

    /// A portable PCSX2 keeps its data beside itself, or where its `portable.txt` says.
    fn portable_root(&self, is_told_portable: bool) -> Option<PathBuf> {
        let Self::Program(program) = self else { return None };
        // It looks beside its own file, and not beside a link to that.
        let program = fs::canonicalize(program).ok()?;
        let folder = program.parent()?;
        match fs::read_to_string(folder.join("portable.txt")) {
            Ok(elsewhere) => Some(folder.join(elsewhere.trim())),
            Err(_) => {
                (is_told_portable || folder.join("portable.ini").exists()).then(|| folder.into())
            }
        }
    }
}
