//! Loaders for the menu to offer, and their paths on the console.

use ps2cheat_handover::{Executable, ExecutableError, arguments_fit};
use ps2cheat_linker::LoaderParts;
use std::convert::Infallible;
use std::str::FromStr;
use thiserror::Error;

const DEVICES: [&str; 9] =
    ["mc0", "mc1", "mc?", "mass", "mass0", "mass1", "host", "host0", "cdrom0"];
const LENGTH_LIMIT: usize = 255;

/// A file's path as the console's drivers spell it. The device `mc?:` is either memory card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BootPath(String);

/// Why text is not a [`BootPath`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum BootPathError {
    #[error(
        "give a file's path on the console, starting with mc0:, mc1:, mc?:, mass:, host: or cdrom0:"
    )]
    NotAFile,
    #[error("the console takes paths of up to {LENGTH_LIMIT} bytes")]
    TooLong,
    #[error("a path cannot hold control characters")]
    ControlCharacter,
}

impl FromStr for BootPath {
    type Err = BootPathError;

    fn from_str(text: &str) -> Result<Self, BootPathError> {
        let (device, file) = text.trim().split_once(':').unwrap_or_default();
        let device = device.to_ascii_lowercase();
        if !DEVICES.contains(&device.as_str()) || file.is_empty() || file.ends_with(['/', '\\']) {
            return Err(BootPathError::NotAFile);
        }
        let path = if device == "cdrom0" {
            let file = file.trim_end_matches(";1").replace('/', "\\").to_ascii_uppercase();
            format!("cdrom0:\\{};1", file.trim_start_matches('\\'))
        } else {
            format!("{device}:{}", file.replace('\\', "/"))
        };
        if path.len() > LENGTH_LIMIT {
            return Err(BootPathError::TooLong);
        }
        if path.contains(char::is_control) {
            return Err(BootPathError::ControlCharacter);
        }
        Ok(Self(path))
    }
}

impl BootPath {
    /// The paths that it stands for.
    fn on_each_card(&self) -> Vec<String> {
        match self.0.strip_prefix("mc?") {
            Some(rest) => vec![format!("mc0{rest}"), format!("mc1{rest}")],
            None => vec![self.0.clone()],
        }
    }
}

/// The loaders that a menu offers, and how it starts them.
#[derive(Clone, Debug, Default)]
pub struct Loaders {
    paths: Vec<String>,
    /// The file name of the one that the menu carries; empty for none.
    name: String,
    file: Vec<u8>,
    arguments: Vec<String>,
    /// Whether the loader starts by itself after two seconds, unless a button is pressed.
    pub starts_by_itself: bool,
}

/// Why a loader, or its arguments, cannot go into the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum LoaderError {
    #[error("{0}")]
    Program(ExecutableError<Infallible>),
    #[error("a loader's name or argument cannot hold control characters")]
    ControlCharacter,
    #[error(
        "the console passes on 14 arguments at most, which share 256 bytes with the loader's path"
    )]
    ArgumentsTooLong,
}

impl Loaders {
    /// The loaders at `paths` on the console.
    pub fn at(paths: &[BootPath]) -> Self {
        Self { paths: paths.iter().flat_map(BootPath::on_each_card).collect(), ..Self::default() }
    }

    /// Has the menu carry the program `file`. It is started under the file name `name`, in the
    /// menu's own folder.
    pub fn carry(&mut self, name: &str, file: Vec<u8>) -> Result<(), LoaderError> {
        Executable::load(&mut file.as_slice(), name).map_err(LoaderError::Program)?;
        self.name = name.into();
        self.file = file;
        self.check()
    }

    /// Gives each of the loaders `arguments` after its path.
    pub fn pass(&mut self, arguments: Vec<String>) -> Result<(), LoaderError> {
        self.arguments = arguments;
        self.check()
    }

    fn check(&self) -> Result<(), LoaderError> {
        if self.arguments.iter().chain([&self.name]).any(|text| text.contains(char::is_control)) {
            return Err(LoaderError::ControlCharacter);
        }
        if !self.paths.iter().chain([&self.name]).all(|path| arguments_fit(path, &self.arguments)) {
            return Err(LoaderError::ArgumentsTooLong);
        }
        Ok(())
    }

    pub(crate) fn parts(&self) -> LoaderParts<'_> {
        LoaderParts {
            paths: self.paths.clone(),
            arguments: &self.arguments,
            name: &self.name,
            file: &self.file,
            starts_by_itself: self.starts_by_itself,
        }
    }
}
