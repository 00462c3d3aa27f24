//! What the user says about how to read lists.

/// How to read the inputs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The cipher of lists that name none.
    pub cipher: Option<Cipher>,
    /// Sets of lists that are for one disc. A list is named by its title, its serial, or `@` and its
    /// number. A serial that no list has, perhaps with `_` and a checksum, is given to the others.
    pub links: Vec<Vec<String>>,
    /// Whether only the diagnostics and the games' identities are wanted. They then include what OPL
    /// or PCSX2 would run differently.
    pub report_only: bool,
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
}

impl Cipher {
    /// Every cipher.
    pub const ALL: [Self; 3] = [Self::Raw, Self::Cb1, Self::Cb7];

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
        }
    }

    /// What naming it does.
    pub fn description(self) -> &'static str {
        match self {
            Self::Raw => "Not enciphered: decipher nothing",
            Self::Cb1 => "CodeBreaker 1 to 6, and 7 after a key line",
            Self::Cb7 => "CodeBreaker 7 and later, with the common key",
        }
    }
}
