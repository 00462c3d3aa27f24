//! Paths on the console, of loaders for the menu to offer.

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
    pub(crate) fn on_each_card(&self) -> Vec<String> {
        match self.0.strip_prefix("mc?") {
            Some(rest) => vec![format!("mc0{rest}"), format!("mc1{rest}")],
            None => vec![self.0.clone()],
        }
    }
}
