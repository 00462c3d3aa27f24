//! The programs that cheats are exported to, and what their engines can do.

use super::neutrino;
use ps2cheat_game::PlayedOn;

/// Another program that applies cheats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipient {
    /// Open PS2 Loader.
    Opl,
    /// Neutrino, which has the engine of Open PS2 Loader.
    Neutrino,
    /// PCSX2 2.0 and later.
    Pcsx2,
    /// AetherSX2, NetherSX2 and PCSX2 1.6.
    AetherSx2,
    /// A CodeBreaker of version 7 or later.
    CodeBreaker,
}

impl Recipient {
    /// What must be so for its files to have any effect, if users cannot be expected to know.
    pub fn requirement(self) -> Option<&'static str> {
        (self == Self::Neutrino).then_some(neutrino::REQUIREMENT)
    }

    /// Where its games are played.
    pub fn played_on(self) -> PlayedOn {
        match self {
            Self::Opl | Self::Neutrino | Self::CodeBreaker => PlayedOn::Console,
            Self::Pcsx2 | Self::AetherSx2 => PlayedOn::Pcsx2,
        }
    }

    /// The name of its engine.
    pub(super) fn engine(self) -> &'static str {
        match self {
            Self::Opl | Self::Neutrino => "OPL",
            Self::Pcsx2 => "PCSX2",
            Self::AetherSx2 => "AetherSX2",
            Self::CodeBreaker => "CodeBreaker",
        }
    }

    pub(super) fn has_opls_engine(self) -> bool {
        matches!(self, Self::Opl | Self::Neutrino)
    }
}
