//! What the user says about how to read lists.

use ps2cheat_cipher::Scheme;

/// How to read the inputs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The cipher of lists that name none.
    pub cipher: Option<Cipher>,
    /// Sets of lists that are for one disc. A list is named by its title, its serial, or `@` and its
    /// number. A serial that no list has, perhaps with `_` and a checksum, is given to the others.
    pub links: Vec<Vec<String>>,
    /// Whether only the diagnostics and the games' identities are wanted.
    pub report_only: bool,
    /// Whether games are packed as they are read, for [`Loader::finish_stored`](crate::LibraryReader::finish_stored).
    pub packs: bool,
    /// Whether to warn of what OPL or PCSX2 would run differently.
    pub checks_portability: bool,
}

/// How a list's codes are written, when someone says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cipher {
    /// Not enciphered.
    Raw,
    /// CodeBreaker 1 to 6.
    Cb1,
    /// CodeBreaker 7 and later.
    Cb7,
    /// Action Replay 1 and GameShark 1.
    Ar1,
    /// Action Replay 2 and GameShark 2.
    Ar2,
    /// GameShark 3 to 5, and Xploder 4 and 5.
    Gs3,
}

impl Cipher {
    /// Every cipher.
    pub const ALL: [Self; 6] = [Self::Raw, Self::Cb1, Self::Cb7, Self::Ar1, Self::Ar2, Self::Gs3];

    pub(crate) fn scheme(self) -> Option<Scheme> {
        match self {
            Self::Raw => None,
            Self::Cb1 => Some(Scheme::CodeBreaker1),
            Self::Cb7 => Some(Scheme::CodeBreaker7),
            Self::Ar1 => Some(Scheme::ActionReplay1),
            Self::Ar2 => Some(Scheme::ActionReplay2),
            Self::Gs3 => Some(Scheme::GameShark3),
        }
    }

    /// The one to name for `scheme`.
    pub(crate) fn of(scheme: Scheme) -> Option<Self> {
        let scheme = if scheme == Scheme::GameShark3Disc { Scheme::GameShark3 } else { scheme };
        Self::ALL.into_iter().find(|cipher| cipher.scheme() == Some(scheme))
    }

    /// The cipher called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|cipher| cipher.name().eq_ignore_ascii_case(name))
    }

    /// What a list calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Raw => "raw",
            Self::Cb1 => "cb1",
            Self::Cb7 => "cb7",
            Self::Ar1 => "ar1",
            Self::Ar2 => "ar2",
            Self::Gs3 => "gs3",
        }
    }

    /// What naming it does.
    pub fn description(self) -> &'static str {
        match self {
            Self::Raw => "Raw (not encrypted)",
            Self::Cb1 => "CodeBreaker 1 to 6, and 7 after a key line",
            Self::Cb7 => "CodeBreaker 7 and later, with the common key",
            Self::Ar1 => "Action Replay 1 and GameShark 1",
            Self::Ar2 => "Action Replay 2 and GameShark 2, with the common key",
            Self::Gs3 => "GameShark 3 to 5, and Xploder 4 and 5",
        }
    }
}
