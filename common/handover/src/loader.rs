//! The low memory that a loader keeps for itself while its game runs.

use core::ops::Range;
use ps2cheat_abi::map::LOADERS;

/// A program that starts games from a drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loader {
    /// Open PS2 Loader.
    Opl,
    /// Neutrino, or its front end NHDDL.
    Neutrino,
    /// One whose file name does not tell.
    Unknown,
}

impl Loader {
    /// The loader at `path`. They are packed, so only the name tells them apart.
    pub fn at(path: &str) -> Self {
        let mut name = ps2cheat_disc::file_name(path).to_ascii_lowercase();
        name.retain(|letter| letter.is_ascii_alphanumeric());
        if name.contains("neutrino") || name.contains("nhddl") {
            Self::Neutrino
        } else if ["opl", "opnps2ld", "openps2loader"].iter().any(|start| name.starts_with(start)) {
            Self::Opl
        } else {
            Self::Unknown
        }
    }

    /// What it is called in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Opl => "OPL",
            Self::Neutrino => "neutrino",
            Self::Unknown => "this loader",
        }
    }

    /// The memory that it always takes. With more drivers it takes more, which the engine sees when the
    /// game starts.
    pub fn memory(self) -> Range<u32> {
        match self {
            // Its core, and the modules for a USB drive, which are larger in its betas than in 1.1.0.
            Self::Opl => LOADERS..0xA_C000,
            // It checks a fixed 128 KiB from 0x95000 at each reset of the IOP, blank pages too.
            Self::Neutrino | Self::Unknown => LOADERS..0xB_5000,
        }
    }
}
